"""Integers, texts, shapes and settings, between Python and C."""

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

EDGES = {"torus": lib.LIFE_EDGES_TORUS, "dead": lib.LIFE_EDGES_DEAD, "plane": lib.LIFE_EDGES_PLANE}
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


def rule_text(rule: Any) -> str:
    text = ffi.new("char[]", lib.LIFE_RULE_TEXT_SIZE)
    lib.life_rule_format(rule, text)
    return text_of(text)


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


class Info:
    """A universe's state at one moment, but for its cells. The plane's width and height are 0."""

    def __init__(self, info: Any) -> None:
        self.rule = rule_text(info.shape.rule)
        self.edges = word_of(info.shape.edges, EDGES)
        self.width: int = info.shape.width
        self.height: int = info.shape.height
        self.engine = word_of(info.engine, ENGINES)
        self.generation = from_life_int(info.generation)
        self.memory_used: int = info.memory_used
        self.name = text_of(info.name)
        self.comments = text_of(info.comments)

    @property
    def is_field(self) -> bool:
        return self.edges != "plane"

    @property
    def space(self) -> str:
        """Where the cells live, in words."""
        if self.edges == "dead":
            return f"{self.width}x{self.height} field with dead edges"
        return f"{self.width}x{self.height} torus" if self.is_field else "plane"
