"""Integers, texts, grids and settings, between Python and C."""

from __future__ import annotations

import sys

from life._core.counts import whole_number
from life._core.native import ffi, lib
from life._errors import LifeTypeError, LifeValueError, TooBigError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

MIB = 1 << 20
WORD_MASK = (1 << 64) - 1
INT_BITS: int = 64 * lib.LIFE_INT_WORDS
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


_measured: list[int] = []  # importing functools for its cache would slow every start


def default_memory() -> int:
    """In bytes: half of what the machine or its container has."""
    if not _measured:
        _measured.append(lib.machine_default_memory())
    return _measured[0]


def to_life_int(value: int) -> Any:
    """An initialiser, which cffi accepts wherever a life_int goes."""
    if 0 <= value <= WORD_MASK >> 1:
        return lib.life_int_of(value)
    if value.bit_length() >= INT_BITS - 1:
        raise TooBigError(f"a number of {value.bit_length()} bits is too big for a generation or coordinate")
    return [[value >> shift & WORD_MASK for shift in range(0, INT_BITS, 64)]]


def from_life_int(value: Any) -> int:
    if sys.byteorder == "little":
        return int.from_bytes(ffi.buffer(value.words), "little", signed=True)
    return int.from_bytes(b"".join(word.to_bytes(8, "little") for word in value.words), "little", signed=True)


def text_of(characters: Any) -> str:
    return str(ffi.string(characters), "utf-8", "replace")


def c_text(text: str | None, name: str) -> Any:
    """A C string that lives as long as the result does, or NULL for None."""
    if text is None:
        return ffi.NULL
    if not isinstance(text, str):
        raise LifeTypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise LifeValueError(f"{name} cannot hold a NUL character")
    return ffi.new("char[]", text.encode("utf-8", "replace"))


def code_of(word: str, codes: Mapping[str, int], name: str) -> int:
    if not isinstance(word, str) or word not in codes:
        raise LifeValueError(f"{name} must be one of {', '.join(codes)}, not {word!r:.40}")
    return codes[word]


def word_of(code: int, codes: Mapping[str, int]) -> str:
    return next(word for word in codes if codes[word] == code)


def field_side(value: object, name: str) -> int:
    side = whole_number(value, name, least=1)
    if side > lib.LIFE_MAX_FIELD_SIDE:
        raise TooBigError(f"the {name} is too big: a field's side is at most {lib.LIFE_MAX_FIELD_SIDE} cells")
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
        return ffi.new("life_options *", [ENGINES[self.engine], min(self.threads or 0, MAX_THREADS), memory])


class Grid:
    """A size, and how the edges join. An open side is 0. `suffix` is Golly's, which says all of it."""

    def __init__(self, shape: Any, suffix: str) -> None:
        is_shifted = shape.edges == lib.LIFE_EDGES_SHIFTED
        self.edges = "torus" if is_shifted else word_of(shape.edges, EDGES)
        self.is_twisted = is_shifted or self.edges in ("klein", "cross", "sphere")
        self.width: int = shape.width
        self.height: int = shape.height
        self.suffix = suffix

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


class Info(Grid):
    """A universe's state at one moment, but for its cells."""

    def __init__(self, universe: Any) -> None:
        info = lib.life_get_info(universe)
        super().__init__(info.shape, text_of(lib.life_get_grid(universe)))
        self.rule = text_of(lib.life_get_rule(universe))
        self.states: int = lib.life_get_states(universe)
        self.engine = word_of(info.engine, ENGINES)
        self.generation = from_life_int(info.generation)
        self.memory_used: int = info.memory_used
        self.name = text_of(info.name)
        self.comments = text_of(info.comments)
