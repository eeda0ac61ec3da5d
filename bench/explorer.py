"""How quickly `python -m life` answers, in a real 200x50 pseudo-terminal. It needs Golly's patterns.

Each key is followed by `g`, whose prompt is the last thing that its frame draws. So a frame is timed from the
key to its last byte, and the game plays on in between.
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean

from bench.contenders import golly_pattern

COLUMNS, ROWS = 200, 50
PATIENCE = 20
UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
HINTS, PROMPT = b"quit", b"generation:"

ZOOM_LEVELS = 10  # from the whole galaxy to single cells
SECONDS_BETWEEN_KEYS = 0.03  # as when a key is held down
JUMP_SECONDS = 4
# Neither can finish: Seeds is chaotic, on the plane and on a field.
ENDLESS_JUMPS = (
    ("gosper_gun", "--rule", "B2/S", "--engine", "hashlife"),
    ("--random", "0.3", "--rng", "1", "--size", "2048x2048", "--rule", "B2/S"),
)


class Screen:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def seconds_until(self, text: bytes, keys: str = "") -> float:
        started, output = time.perf_counter(), b""
        os.write(self._descriptor, keys.encode())
        while text not in output:
            if time.perf_counter() > started + PATIENCE:
                raise TimeoutError(f"the player never showed {text!r}")
            output = output[-len(text) :] + self._read(1)
        return time.perf_counter() - started

    def seconds_to_answer(self, key: str) -> float:
        seconds = self.seconds_until(PROMPT, key + "g")
        self.seconds_until(HINTS, "\n")
        deadline = time.perf_counter() + SECONDS_BETWEEN_KEYS
        while (left := deadline - time.perf_counter()) > 0:
            self._read(left)
        return seconds

    def _read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self._descriptor], [], [], seconds)
        return os.read(self._descriptor, 1 << 16) if ready else b""


@contextmanager
def playing(*arguments: str) -> Iterator[Screen]:
    ours, theirs = os.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    player = subprocess.Popen(
        [sys.executable, "-m", "life", *arguments],
        stdin=theirs,
        stdout=theirs,
        env={**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"},
        start_new_session=True,
    )
    os.close(theirs)
    try:
        yield Screen(ours)
    finally:
        player.kill()
        player.wait()
        os.close(ours)


def explore(style: str) -> tuple[float, float, float]:
    """Seconds to open, from the start of Python; then the mean seconds a frame, panning and zooming."""
    pans, zooms = [], []
    with playing(str(golly_pattern("metapixel-galaxy.mc.gz")), "--style", style) as screen:
        opening = screen.seconds_until(HINTS)
        for zoom in "i" * ZOOM_LEVELS + "o" * ZOOM_LEVELS:
            pans += [screen.seconds_to_answer(arrow) for arrow in (RIGHT, DOWN, LEFT, UP)]
            zooms.append(screen.seconds_to_answer(zoom))
    return opening, mean(pans), mean(zooms)


def slowest_answer_in_jump(arguments: tuple[str, ...]) -> float:
    with playing(*arguments) as screen:
        screen.seconds_until(HINTS)
        answers = [screen.seconds_until(PROMPT, "g"), screen.seconds_until(b"cancel", "1e12\n")]
        deadline = time.perf_counter() + JUMP_SECONDS
        while time.perf_counter() < deadline:
            answers.append(screen.seconds_to_answer(""))
        screen.seconds_until(b"cancelled", "\x1b")  # which proves that it was still jumping
    return max(answers)


def measure() -> dict[str, float]:
    """Each figure is that of the worst style, or the worst jump."""
    opening, pan, zoom = map(max, zip(*map(explore, ("ascii", "blocks", "braille")), strict=True))
    return {
        "open_seconds": opening,
        "pan_frames_per_second": 1 / pan,
        "zoom_frames_per_second": 1 / zoom,
        "slowest_key_in_jump_ms": 1000 * max(map(slowest_answer_in_jump, ENDLESS_JUMPS)),
    }
