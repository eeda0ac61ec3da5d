"""Numbers, texts, grids and settings, between Python and C."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from life._binding.calls import call, ffi, from_life_int, lib, text_of
from life._errors import LifeTypeError, LifeValueError, TooBigError, printable
from life._geometry import Box, Motion, Orientation, is_empty

MIB = 1 << 20
WORD_MASK = (1 << 64) - 1
INT64_MAX = (1 << 63) - 1
INT_BITS: int = 64 * lib.LIFE_INT_WORDS
MAX_DIGITS: int = lib.LIFE_MAX_GENERATION_DIGITS
COUNT_LIMIT: int = 10**MAX_DIGITS
EXACT_FLOAT_LIMIT = 2**53
MAX_THREADS = 1024
DEFAULT_WIDTH: int = lib.LIFE_DEFAULT_WIDTH
DEFAULT_HEIGHT: int = lib.LIFE_DEFAULT_HEIGHT

FIELD_EDGES = {
    "torus": lib.LIFE_EDGES_TORUS,
    "dead": lib.LIFE_EDGES_DEAD,
    "klein": lib.LIFE_EDGES_KLEIN,
    "cross": lib.LIFE_EDGES_CROSS,
    "sphere": lib.LIFE_EDGES_SPHERE,
}
EDGES = {**FIELD_EDGES, "tube": lib.LIFE_EDGES_TUBE, "plane": lib.LIFE_EDGES_PLANE}
EDGE_NAMES = {code: name for name, code in EDGES.items()} | {lib.LIFE_EDGES_SHIFTED: "torus"}
FIELD_NOUNS = {
    "torus": "torus",
    "dead": "field with dead edges",
    "klein": "Klein bottle",
    "cross": "cross-surface",
    "sphere": "sphere",
}
ENGINES = {
    "auto": lib.LIFE_ENGINE_AUTO,
    "field": lib.LIFE_ENGINE_FIELD,
    "tiles": lib.LIFE_ENGINE_TILES,
    "hashlife": lib.LIFE_ENGINE_HASHLIFE,
}
ENGINE_NAMES = {code: name for name, code in ENGINES.items()}


@cache
def default_memory() -> int:
    """In bytes: half of what the machine or its container has."""
    return int(lib.life_default_memory())


def parse_count(text: str) -> int:
    """Reads `1000`, `1_000`, `1e9`, `2.5e6`, `10^30` or `2**64` exactly."""
    count = ffi.new("life_int *")
    call(lib.life_count_parse, c_text(printable(text.strip()), "a count"), count)
    return from_life_int(count)


def whole_number(value: object, name: str, least: int | None = None) -> int:
    """Checks an argument. A float such as 1e9 passes only if it is surely the number that was written."""
    if type(value) is int and (least is None or value >= least):
        return value
    if isinstance(value, float) and value.is_integer():
        if abs(value) > EXACT_FLOAT_LIMIT:
            raise LifeValueError(f"{name} is a float too big to be exact: write 10**30 rather than 1e30")
        value = int(value)
    if not hasattr(value, "__index__") or getattr(value, "ndim", 0) != 0:
        raise LifeTypeError(f"{name} must be a whole number, not {value!r:.40}")
    number = int(value.__index__())
    if least is not None and number < least:
        raise LifeValueError(f"{name} must be {least} or more")
    return number


def generation_count(value: object) -> int:
    count = whole_number(value, "generations", least=0)
    if count >= COUNT_LIMIT:
        raise TooBigError(f"too many generations: a count must be below 10^{MAX_DIGITS}")
    return count


def check_state(value: float, states: int) -> None:
    if not 0 <= value < states or value != int(value):
        shown = "so large a number" if abs(value) > 1 << 64 and isinstance(value, int) else value
        raise LifeValueError(f"{shown} is not a state: this rule's are the whole numbers 0 to {states - 1}")


def parts_of(value: Any, name: str, parts: tuple[str, ...]) -> tuple[Any, ...]:
    """Checks an argument that has so many parts, in any kind of sequence."""
    is_sequence = hasattr(value, "__iter__") and getattr(value, "ndim", 1) > 0
    given = tuple(islice(value, len(parts) + 1)) if is_sequence and not isinstance(value, str | bytes) else ()
    if len(given) != len(parts):
        raise LifeTypeError(f"{name} must be ({', '.join(parts)}), not {value!r:.40}")
    return given


def box_of(value: object, name: str) -> Box:
    """Checks an argument."""
    sides = parts_of(value, name, ("left", "top", "right", "bottom"))
    left, top, right, bottom = (whole_number(side, f"each side of {name}") for side in sides)
    if is_empty(box := (left, top, right, bottom)):
        raise LifeValueError(f"{name} must be (left, top, right, bottom), but it ends before it starts")
    return box


def to_life_int(value: int) -> Any:
    """An initialiser, which cffi accepts wherever a life_int goes."""
    if -INT64_MAX <= value <= INT64_MAX:
        return lib.life_int_of(value)
    if value.bit_length() >= INT_BITS - 1:
        raise TooBigError(f"a number of {value.bit_length()} bits is too big for a generation or coordinate")
    return [[value >> shift & WORD_MASK for shift in range(0, INT_BITS, 64)]]


def c_text(text: str | None, name: str) -> Any:
    """A C string that lives as long as the result does, or NULL for None."""
    if text is None:
        return ffi.NULL
    if not isinstance(text, str):
        raise LifeTypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise LifeValueError(f"{name} cannot hold a NUL character")
    return ffi.new("char[]", text.encode("utf-8", "replace"))


def wrapping_of(data: bytes | bytearray) -> str:
    """Whatever is round a seed: "gzip", "npy", "png", an encoding such as "UTF-16", or nothing."""
    name = lib.life_seed_wrapping(ffi.from_buffer(data or b""), len(data))
    return text_of(name) if name else ""


def check_pickle_version(version: int, latest: int) -> None:
    if version > latest:
        raise LifeValueError("this pickle comes from a later life-engine: upgrade to open it")


def code_of(word: str, codes: Mapping[str, int], name: str) -> int:
    if not isinstance(word, str) or word not in codes:
        raise LifeValueError(f"{name} must be one of {', '.join(codes)}, not {word!r:.40}")
    return codes[word]


def field_side(value: object, name: str, *, is_array: bool = False) -> int:
    side = whole_number(value, name, least=1)
    kind, most = ("an array", lib.LIFE_MAX_RASTER_SIDE) if is_array else ("a field", lib.LIFE_MAX_FIELD_SIDE)
    if side > most:
        raise TooBigError(f"the {name} is too big: {kind}'s side is at most {most} cells")
    return side


class Settings:
    """How a universe is run. None of it changes the cells. `memory` is in MiB; None chooses a default."""

    def __init__(self, engine: str = "auto", threads: int | None = None, memory: int | None = None) -> None:
        code_of(engine, ENGINES, "engine")
        self.engine = engine
        self.threads = None if threads is None else whole_number(threads, "threads", least=1)
        self.memory = None if memory is None else whole_number(memory, "memory", least=1)

    def to_c(self) -> Any:
        memory = default_memory() if self.memory is None else min(self.memory * MIB, sys.maxsize)
        return _c_options(self.engine, self.threads or 0, memory)


@lru_cache(maxsize=16)  # C only reads them
def _c_options(engine: str, threads: int, memory: int) -> Any:
    return ffi.new("life_options *", [ENGINES[engine], min(threads, MAX_THREADS), memory])


USUAL_SETTINGS = Settings()


class DeviceName(NamedTuple):
    """Where to step. A GPU with no number is the one in use."""

    is_gpu: bool
    number: int | None = None


def parse_device(name: object) -> DeviceName:
    """Takes a torch.device too, whose text is the same."""
    kind, colon, number = str(name).lower().partition(":")
    has_number = number.isascii() and number.isdigit() and len(number) < 5
    if kind not in ("cpu", "cuda") or (colon and not has_number):
        raise LifeValueError(
            f"{str(name)!r:.40} is not a device: write cpu, cuda, or cuda:1 for a second GPU"
        )
    return DeviceName(kind == "cuda", int(number) if colon else None)


class Grid:
    """A size, and how the edges join. An open side is 0."""

    def __init__(self, edges: int, width: int, height: int, twists_x: bool = False, shift: int = 0) -> None:
        """From the fields of a life_grid."""
        self.fields = edges, width, height, twists_x, shift
        self.edges: str = EDGE_NAMES[edges]
        self.width = width
        self.height = height

    @staticmethod
    def from_c(grid: Any) -> Grid:
        return Grid(grid.edges, grid.width, grid.height, grid.twists_x, grid.shift)

    @staticmethod
    def of(edges: str, width: int, height: int) -> Grid:
        return Grid(EDGES[edges], width, height)

    @staticmethod
    def parse(suffix: str) -> Grid:
        grid = ffi.new("life_grid *")
        call(lib.life_grid_parse, c_text(suffix, "rule"), grid)
        return Grid.from_c(grid)

    def to_c(self) -> Any:
        return ffi.new("life_grid *", self.fields)

    def transposed(self) -> Grid:
        """A side takes its twist with it."""
        edges, width, height, twists_x, shift = self.fields
        return Grid(edges, height, width, not twists_x, shift)

    def seam(self, across: int, down: int) -> Motion:
        """See life_grid_seam."""
        move = lib.life_grid_seam(self.to_c(), across, down)
        turn = Orientation(move.transpose, move.negate_x, move.negate_y)
        return Motion(turn, from_life_int(move.dx), from_life_int(move.dy))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.fields == other.fields

    def __hash__(self) -> int:
        return hash(self.fields)

    @cached_property
    def suffix(self) -> str:
        """Golly's, which says all of it. The plane's is empty."""
        text = ffi.new("char[]", lib.LIFE_GRID_TEXT_SIZE)
        lib.life_grid_format(self.to_c(), text)
        return text_of(text)

    @property
    def is_twisted(self) -> bool:
        return self.fields[0] == lib.LIFE_EDGES_SHIFTED or self.edges in ("klein", "cross", "sphere")

    @property
    def is_field(self) -> bool:
        return bool(self.width and self.height)

    @property
    def has_fixed_edges(self) -> bool:
        """If not, a pattern that is moved keeps its future."""
        return self.is_twisted or self.edges == "dead"

    @property
    def wraps_plainly(self) -> bool:
        return self.edges in ("torus", "tube") and not self.is_twisted

    @property
    def space(self) -> str:
        """Where the cells live, in words."""
        if self.edges == "plane":
            return "plane"
        if self.is_field:
            words = f"{self.width}x{self.height} {FIELD_NOUNS[self.edges]}"
            return (
                f"{words} ({self.suffix})" if self.is_twisted and self.edges in ("torus", "klein") else words
            )
        breadth = f"{self.width}-column" if self.width else f"{self.height}-row"
        return f"{breadth} {'tube' if self.edges == 'tube' else 'strip with dead edges'}"


PLANE = Grid.of("plane", 0, 0)


class Info(Grid):
    """A universe's state at one moment, but for its cells."""

    def __init__(self, universe: Any) -> None:
        info = lib.life_get_info(universe)
        grid = info.grid
        super().__init__(grid.edges, grid.width, grid.height, grid.twists_x, grid.shift)
        self.rule = text_of(lib.life_get_rule(universe))
        self.states: int = lib.life_get_states(universe)
        self.engine = ENGINE_NAMES[info.engine]
        self.is_in_odd_phase: bool = info.is_in_odd_phase
        self.generation = from_life_int(info.generation)
        self.memory_used: int = info.memory_used
        self.name = text_of(info.name)
        self.comments = text_of(info.comments)
