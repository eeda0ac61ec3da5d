"""Seeds that are read from stdin a line at a time, because something must happen before it ends."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.handle import Handle
from life._binding.values import Settings
from life._errors import SeedError, file_error, located
from life._files import seeds
from life._system import system

if TYPE_CHECKING:
    from life._binding.calls import Notes

FILLER = bytes(set(range(256)) - set(b"-123456789\n"))  # without it, any closing pair is `-1-1`
NUMBER = re.compile(rb"\d[\d.]*")
REMARK = re.compile(rb"[#!/].*")


def read_to_end_of_list(start: bytes = b"") -> Seed:
    """Leaves whatever follows a closing `-1 -1` in stdin. A list that ends so is the classroom's dialogue."""
    data = bytearray(start)
    is_closed = False
    stdin = cast(io.BufferedReader, sys.stdin.buffer)
    with _reading():
        # A line at a time, endless input would take minutes to refuse.
        while not is_closed and (ahead := stdin.peek()):
            whole_lines = ahead[: ahead.rfind(b"\n") + 1]
            lines = whole_lines or stdin.readline(seeds.CHUNK_BYTES)
            end = formats.seed_end(lines) if _may_close(lines) else 0
            data += stdin.read(end or len(lines)) if whole_lines else lines
            seeds.check_size(data, seeds.STDIN)
            is_closed = bool(end and formats.seed_end(data))
    seed = seeds.from_bytes(data, seeds.STDIN)
    seed.is_dialogue = is_closed
    return seed


def _may_close(lines: bytes) -> bool:
    return b"-" in lines and b"-1-1" in lines.translate(None, FILLER)


def ask_for_seed(request: Request, settings: Settings, notes: Notes) -> Handle:
    """Takes pairs as they are typed, so that a bad one is answered at once and costs only its own line."""
    if request.format not in (None, "rowcol", "xy") or request.alive is not None or request.pick:
        formats.load(None, request, settings, ignore)  # a bad rule is refused before anything is typed
        notes(f"type or paste the seed, then {system.END_OF_TYPING}")
        return formats.load(read_to_end_of_list(), request, settings, notes)
    universe = formats.load(None, request, settings, notes)
    print(_invitation(universe, request), file=sys.stderr, flush=True)
    has_pairs = False
    for count, (number, line) in enumerate(_filled_lines()):
        if count == 0 and request.format is None and _opens_a_file(line):
            notes(f"that is no pair, so this is taken for a pasted file: end it with {system.END_OF_TYPING}")
            return formats.load(read_to_end_of_list(line), request, settings, notes)
        try:
            universe.place(formats.load(_pairs_on(line, number), request, settings, notes))
        except SeedError as error:
            notes(f"{error}; the line is skipped")
            continue
        has_pairs = True
        if formats.seed_end(line):
            break
    if not has_pairs:
        raise SeedError(f"{seeds.STDIN}: no pairs were typed")
    return universe


def _invitation(universe: Handle, request: Request) -> str:
    info = universe.info()
    pair = "x y" if request.format == "xy" else "row col"
    sides = {"rows": info.height, "columns": info.width}
    ranges = ", ".join(f"{name} 0-{side - 1}" for name, side in sides.items() if side)
    return f"Type each live cell as `{pair}`{ranges and f' ({ranges})'}, and -1 -1 to end."


def _opens_a_file(line: bytes) -> bool:
    """A mistyped pair still starts like one, and is short."""
    words = line.replace(b",", b" ").split()
    return not (1 < len(words) <= 3 and words[0].lstrip(b"(-")[:1].isdigit())


def _pairs_on(line: bytes, number: int) -> Seed:
    if len(NUMBER.findall(REMARK.sub(b"", line))) % 2:  # in a file, `2 3 4 5 6` is a count and two pairs
        raise SeedError(
            located(seeds.STDIN, number, "a number has no partner: a cell is a pair, such as 3 14")
        )
    seed = Seed(b"\n" * (number - 1) + line, seeds.STDIN, format="rowcol")  # so that notes name its line
    seed.is_dialogue = True
    return seed


def _filled_lines() -> Iterator[tuple[int, bytes]]:
    with _reading():
        yield from ((number, line) for number, line in enumerate(sys.stdin.buffer, 1) if line.strip())


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise file_error(error, seeds.STDIN, "read") from None
