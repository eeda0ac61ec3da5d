"""Seeds that are read from stdin a line at a time, because something must happen before it ends."""

from __future__ import annotations

import sys

from life import _seeds
from life._core import formats
from life._core.formats import Request, Seed
from life._errors import SeedError, file_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from life._core.calls import Notes
    from life._core.handle import Handle
    from life._core.values import Settings


def read_to_end_of_list(start: bytes = b"") -> Seed:
    """Leaves whatever follows a closing `-1 -1` in stdin."""
    data = bytearray(start)
    for line in _lines():
        data += line
        _seeds.check_size(len(data), _seeds.STDIN)
        if formats.seed_end(line) and formats.seed_end(data):
            break
    return _seeds.from_bytes(data, _seeds.STDIN)


def ask_for_seed(request: Request, settings: Settings, notes: Notes) -> Handle:
    """Takes pairs as they are typed, so that a bad one is answered at once and costs only its own line."""
    if request.format not in (None, "rowcol", "xy") or request.alive is not None:
        notes("type or paste the seed, then Ctrl-D")
        return formats.load(read_to_end_of_list(), request, settings, notes)
    universe = formats.load(None, request, settings, notes)
    print(_invitation(universe, request), file=sys.stderr, flush=True)
    typed_something = False
    for number, line in enumerate(_lines()):
        if not typed_something and request.format is None and _opens_a_file(line):
            notes("that is no pair, so this is taken for a pasted file: end it with Ctrl-D")
            return formats.load(read_to_end_of_list(line), request, settings, notes)
        if line.strip():
            typed_something = True
            in_place = Seed(b"\n" * number + line, _seeds.STDIN, format="rowcol")  # for its line number
            _add_pairs(universe, in_place, request, notes)
        if formats.seed_end(line):
            break
    if not typed_something:
        raise SeedError(f"{_seeds.STDIN}: nothing was typed")
    return universe


def _invitation(universe: Handle, request: Request) -> str:
    info = universe.info()
    pair = "x y" if request.format == "xy" else "row col"
    ranges = f" (rows 0-{info.height - 1}, columns 0-{info.width - 1})" if info.is_field else ""
    return f"Type each live cell as `{pair}`{ranges}, and -1 -1 to end."


def _opens_a_file(line: bytes) -> bool:
    """A mistyped pair still starts like one, and is short."""
    words = line.replace(b",", b" ").split()
    like_a_pair = 1 < len(words) <= 3 and words[0].lstrip(b"(-")[:1].isdigit()
    return bool(words) and not like_a_pair


def _add_pairs(universe: Handle, pairs: Seed, request: Request, notes: Notes) -> None:
    try:
        universe.place(formats.load(pairs, request, universe.settings, notes))
    except SeedError as error:
        notes(f"{error}; the line is skipped")


def _lines() -> Iterator[bytes]:
    try:
        while line := sys.stdin.buffer.readline(_seeds.CHUNK_BYTES):
            yield line
    except OSError as error:
        raise file_error(error, _seeds.STDIN, "read") from None
