"""The full-screen player's main loop: work a slice, draw, read the keys."""

import codecs
import locale
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from life._core.handle import Handle
from life.cli.messages import SIGNALLED
from life.player import keys
from life.player.draw import draw
from life.player.dumb_terminal import DumbTerminal
from life.player.explorer import STATUS_ROWS, Explorer
from life.player.game import Game
from life.player.pacing import FRAME_SECONDS
from life.player.styles import ASCII, STYLES, Style
from life.player.terminal import Terminal, has_full_screen

CAUGHT_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP)
LONGEST_WAIT = 0.5  # a signal that comes just before a wait does not end it
MOST_NOTES = 3


def play(
    universe: Handle,
    rate: float,
    generations: int | None,
    style: str,
    name: str,
    notes: Sequence[str],
    *,
    draw: bool = False,
) -> int:
    """Returns the exit status. `notes` are shown at the start, and with `draw` it starts by drawing."""
    styles = _styles_from(style)
    notes = [*notes[:MOST_NOTES], *([f"{len(notes) - MOST_NOTES} more notes"] if notes[MOST_NOTES:] else [])]
    if styles[0].name != style:
        notes.append(f"--style {style} needs a UTF-8 locale")
    _take_keys_from_terminal()
    with (
        _caught_signals() as signals,
        closing(Terminal() if has_full_screen() else DumbTerminal()) as terminal,
    ):
        explorer = Explorer(Game(universe, rate, generations), terminal.size, styles, name)
        explorer.say("; ".join(notes))
        if draw:
            explorer.toggle_editing()
        status = _run(explorer, terminal, signals)
    if status == 0 and not explorer.done and isinstance(terminal, Terminal):
        _leave_last_screen(explorer)
    return status


def _run(explorer: Explorer, terminal: Terminal | DumbTerminal, signals: list[int]) -> int:
    changed = True
    while not explorer.done:
        if changed or terminal.size != explorer.size:
            if terminal.size != explorer.size:
                explorer.resize(terminal.size)
                explorer.settle()
            terminal.show(draw(explorer))
        if explorer.game.over:
            break
        changed = _read_events(explorer, terminal) or explorer.work()
        while signals:
            if (number := signals.pop(0)) != signal.SIGTSTP:
                return SIGNALLED + number
            _suspend(terminal)
            changed = True
    return 0


def _read_events(explorer: Explorer, terminal: Terminal | DumbTerminal) -> bool:
    """Waits until work is due. It takes all the events that have piled up, so that a drag never lags."""
    event = terminal.read(max(0, min(explorer.due - time.monotonic(), LONGEST_WAIT)))
    if event is None:
        return False
    deadline = time.monotonic() + FRAME_SECONDS
    while event is not None:
        keys.handle(explorer, event)
        event = terminal.read(0) if time.monotonic() < deadline and not explorer.done else None
    return True


def _styles_from(first: str) -> list[Style]:
    """The styles that this terminal can show, in the order that the key cycles them."""
    if codecs.lookup(locale.nl_langinfo(locale.CODESET) or "ascii").name != "utf-8":
        return [ASCII]
    styles, start = list(STYLES.values()), list(STYLES).index(first)
    return styles[start:] + styles[:start]


def _take_keys_from_terminal() -> None:
    """curses reads descriptor 0, which may have been the seed's file."""
    try:
        descriptor = os.open("/dev/tty", os.O_RDWR)
    except OSError:  # there is no controlling terminal, but stdout is a terminal
        descriptor = os.dup(1)
    if descriptor != 0:
        os.dup2(descriptor, 0)
        os.close(descriptor)


@contextmanager
def _caught_signals() -> Iterator[list[int]]:
    """They are only listed here, so that none can interrupt the restoring of the terminal."""
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number)) for number in CAUGHT_SIGNALS
    }
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _suspend(terminal: Terminal | DumbTerminal) -> None:
    with terminal.released():
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


def _leave_last_screen(explorer: Explorer) -> None:
    """The full screen vanishes at exit, and someone who asked for N generations wants to see the last."""
    explorer.say("")
    lines = str(draw(explorer)).splitlines()[: 1 - STATUS_ROWS]
    sys.stdout.write("\n".join(lines).strip("\n") + "\n")
