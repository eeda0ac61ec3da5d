"""The full-screen player's main loop: draw, take the events, work a slice."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from life._files import saving
from life.player import commands, events, keys
from life.player.dialogs import Question
from life.player.draw import draw
from life.player.explorer import MOST_NOTES, Explorer, status_rows
from life.player.game import Game
from life.player.inbox import Inbox
from life.player.pacing import FRAME_SECONDS
from life.player.styles import ASCII, STYLES, Style
from life.player.terminal import FullScreen, Terminal, encoding, open_terminal

LONGEST_WAIT = 3600


def play(
    game: Game, style: str, name: str, notes: Sequence[str], say: Callable[[str], None], *, drawing: bool
) -> int:
    """Returns the signal that ended it, or 0. `notes` show at the start, and `say` is for afterwards."""
    styles = _styles_from(style)
    shown = list(notes[:MOST_NOTES])
    if len(notes) > MOST_NOTES:
        shown.append(f"and {len(notes) - MOST_NOTES} more, on stderr")
    if styles[0].name != style:
        shown.append(f"--style {style} needs a UTF-8 locale")
    with closing(Inbox()) as inbox:
        with closing(open_terminal(inbox.keyboard)) as terminal:
            terminal.take()
            styles = [replace(each, in_colour=terminal.has_colour) for each in styles]
            explorer = Explorer(game, terminal.size, styles, terminal.set_clipboard, name)
            explorer.say("; ".join(shown))
            if drawing:
                explorer.toggle_editing()
            status = _run(explorer, terminal, inbox)
        if explorer.saving:
            say(explorer.saving.finish())
        if status not in (0, signal.SIGINT) and explorer.game.unsaved:
            _rescue_drawing(explorer.game, say)  # with signals still caught: a hang-up comes twice
    if explorer.game.over and isinstance(terminal, FullScreen):
        _print_last_screen(explorer)
    return status


def _run(explorer: Explorer, terminal: Terminal, inbox: Inbox) -> int:
    terminal.show(draw(explorer))
    while not explorer.done and not explorer.game.over:
        event = inbox.read(max(0, min(explorer.due - time.monotonic(), LONGEST_WAIT)))
        changed = event is not None or explorer.work()
        deadline = time.monotonic() + FRAME_SECONDS
        while event is not None:  # all that has piled up makes one frame, so that a drag never lags
            if event == events.REDRAW:
                terminal.forget_screen()
            elif not isinstance(event, signal.Signals):
                keys.handle(explorer, event)
            elif not _survives(event, explorer, terminal, inbox):
                return event
            event = inbox.read(0) if time.monotonic() < deadline and not explorer.done else None
        if changed:
            terminal.show(draw(explorer))
    return 0


def _survives(number: signal.Signals, explorer: Explorer, terminal: Terminal, inbox: Inbox) -> bool:
    """Answers a signal. False if it ends the game."""
    if number == signal.SIGINT:
        explorer.abandon_saving()
    if number == signal.SIGINT and explorer.game.unsaved and not isinstance(explorer.dialog, Question):
        commands.leave(explorer)
    elif number == signal.SIGTSTP:
        terminal.close()
        inbox.release_signals()  # also so that `kill` can end the stopped job
        signal.raise_signal(signal.SIGTSTP)
        terminal.take()
        inbox.catch_signals()
    elif number != signal.SIGWINCH:
        return False
    terminal.forget_screen()  # after Ctrl-C too, since the terminal drops the output that it had not shown
    explorer.resize(terminal.size)
    explorer.settle()
    return True


def _rescue_drawing(game: Game, say: Callable[[str], None]) -> None:
    """After a hang-up or a kill there is nobody to ask."""
    drawing = game.history.origin
    say(f"your drawing is saved as {saving.rescue(drawing.universe, 'life.rle', say)}")


def _styles_from(first: str) -> list[Style]:
    """The styles that this terminal can show, in the order that the key cycles them."""
    if encoding() != "utf-8":
        return [ASCII]
    styles, start = list(STYLES.values()), list(STYLES).index(first)
    return styles[start:] + styles[:start]


def _print_last_screen(explorer: Explorer) -> None:
    """The full screen vanishes at exit, and someone who asked for N generations wants to see the last."""
    explorer.say("")
    rows = explorer.size[1]
    lines = str(draw(explorer)).split("\n")[: rows - status_rows(rows) + 1]
    print("\n".join(lines).strip("\n"))
