"""The full-screen player's main loop: draw, take the events, work a slice."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from life._system.terminal import RESIZED, SUSPEND, Console, encoding
from life.player import drawing, events, keys, saving
from life.player.events import EventReader
from life.player.explorer import Explorer
from life.player.game import FRAME_SECONDS, Game
from life.player.screen import draw
from life.player.styles import ASCII, STYLES, Style
from life.player.terminal import FullScreen, Terminal, open_terminal

LONGEST_WAIT = 3600


def play(
    game: Game, style: str, name: str, notes: Sequence[str], say: Callable[[str], None], *, blank: bool
) -> int:
    """Returns the signal that ended it, or 0. `notes` show at the start, and `say` is for afterwards."""
    styles = _styles_from(style)
    if styles[0].name != style:
        notes = [f"--style {style} needs a UTF-8 locale", *notes]
    with (
        closing(Console()) as console,
        ExitStack() as afterwards,  # with signals still caught: a hang-up comes twice
        closing(open_terminal(console)) as terminal,
    ):
        terminal.take()
        styles = [replace(each, in_colour=terminal.has_colour) for each in styles]
        explorer = Explorer(game, terminal.size, styles, terminal.set_clipboard, name)
        afterwards.callback(saving.keep_work, explorer, say)
        explorer.say(*notes)
        if blank:
            drawing.start_or_stop(explorer)
        ending = _run(explorer, terminal, console)
    if explorer.game.over and isinstance(terminal, FullScreen):
        _print_last_screen(explorer)
    return ending


def _run(explorer: Explorer, terminal: Terminal, console: Console) -> int:
    reader = EventReader(console)
    terminal.show(draw(explorer))
    while not explorer.done and not explorer.game.over:
        event = reader.read(max(0, min(explorer.due - time.monotonic(), LONGEST_WAIT)))
        changed = event is not None or explorer.work()
        deadline = time.monotonic() + FRAME_SECONDS
        while event is not None:  # all that has piled up makes one frame, so that a drag never lags
            if event == events.REDRAW:
                terminal.forget_screen()
            elif not isinstance(event, int):
                keys.handle(explorer, event)
            elif ending := _answer_signal(event, explorer, terminal, console):
                return ending
            event = reader.read(0) if time.monotonic() < deadline and not explorer.done else None
        if changed:
            terminal.show(draw(explorer))
    return 0


def _answer_signal(number: int, explorer: Explorer, terminal: Terminal, console: Console) -> int:
    """Returns the signal that ends the game, or 0."""
    if number == signal.SIGINT and explorer.saving:
        explorer.saving.cancel()
        explorer.saving.join()
        explorer.work()
    has_asked = isinstance(explorer.dialog, saving.QuitQuestion)
    if number == signal.SIGINT and explorer.game.unsaved and not has_asked:
        if explorer.dialog:
            explorer.dialog.close()
        saving.ask_to_quit(explorer)
    elif number == SUSPEND:
        terminal.close()
        if ending := console.suspend():
            return ending
        terminal.take()
    elif number != RESIZED:
        return number
    terminal.forget_screen()  # after Ctrl-C too, since the terminal drops the output that it had not shown
    explorer.size = terminal.size
    explorer.settle()
    return 0


def _styles_from(first: str) -> list[Style]:
    """The styles that this terminal can show, in the order that the key cycles them."""
    if encoding() != "utf-8":
        return [ASCII]
    styles, start = list(STYLES.values()), list(STYLES).index(first)
    return styles[start:] + styles[:start]


def _print_last_screen(explorer: Explorer) -> None:
    """The full screen vanishes at exit, and someone who asked for N generations wants to see the last."""
    explorer.say("")
    lines = str(draw(explorer)).split("\n")[: explorer.size[1] - explorer.status_rows + 1]
    print("\n".join(lines).strip("\n"))
