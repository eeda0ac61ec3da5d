"""Universes from files, from text and from the library."""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING, Any, TypedDict

from life import _library as library
from life._binding.formats import Request, Seed, is_apgcode
from life._binding.rules import RuleLike
from life._binding.values import USUAL_SETTINGS, Settings
from life._errors import LifeFileNotFoundError, LifeTypeError, SeedError, located
from life._files import seeds
from life._paths import path_text
from life._universe.universe import Universe

if TYPE_CHECKING:
    from typing_extensions import Unpack

NO_REQUEST = Request()


class Options(TypedDict, total=False):
    width: int | None
    height: int | None
    edges: str | None
    rule: RuleLike | None
    marks: bool
    format: str | None
    alive: str | None
    pick: int | str | None
    engine: str
    threads: int | None
    memory: int | None


def load(file: str | os.PathLike[str] | IO[str] | IO[bytes], **options: Unpack[Options]) -> Universe:
    """Opens a path or an open file in any format, known by its content. It may be zipped, gzipped or UTF-16.

    That includes a .npy array and a black-and-white PNG.
    `width` with `height`, `edges` and `rule` each override their own part of the seed. `format` and `alive`
    say what an ambiguous seed is, and `pick` which pattern in a post or a zip, from 1 or by its file's name.
    `marks`, `engine`, `threads` and `memory` are as for Universe.
    """
    if not hasattr(file, "read"):
        return _universe_of(_read_path(path_text(file)), options)
    name = getattr(file, "name", "")
    source = name if isinstance(name, str) else ""
    try:
        data = seeds.read_limited(lambda size: _as_bytes(file.read(size)), source)
    except UnicodeDecodeError as error:
        fault = f'this is not {error.encoding} text: give its path, or open it with mode "rb"'
        raise SeedError(located(source, 0, fault)) from None
    return _universe_of(seeds.from_bytes(data, source, file_name=source), options)


def parse(text: str | bytes, **options: Unpack[Options]) -> Universe:
    """Reads a seed in any format, an apgcode too. The options are those of `load`.

    >>> life.parse("bo$2bo$3o!").step(4).bounds
    Bounds(left=1, top=1, right=3, bottom=3)
    """
    return _universe_of(seeds.from_bytes(_as_bytes(text)), options)


def pattern(name: str, **options: Unpack[Options]) -> Universe:
    """A pattern from the library, on the plane unless the options, which are those of `load`, say otherwise.

    >>> life.pattern("Gosper gun").population
    36
    """
    if not isinstance(name, str):
        raise LifeTypeError(f"a pattern's name must be a str, not {type(name).__name__}")
    return _universe_of(library.seed(name), options)


def patterns() -> list[str]:
    """The names in the library."""
    return library.names()


def _read_path(path: str) -> Seed:
    try:
        return seeds.read_file(path)
    except LifeFileNotFoundError as error:
        if name := library.find(path):
            error.args = (f'{error}; the library\'s pattern is life.pattern("{name}")',)
        elif is_apgcode(path):
            error.args = (f"{error}; life.parse reads an apgcode",)
        raise


def _as_bytes(text: object) -> bytes:
    if isinstance(text, str):
        return text.encode("utf-8", "replace")
    if isinstance(text, bytes | bytearray | memoryview):
        return bytes(text)
    raise LifeTypeError(f"a seed must be str or bytes, not {type(text).__name__}")


def _universe_of(seed: Seed, options: Options) -> Universe:
    if not options:
        return Universe._of(seeds.open_seed(seed, NO_REQUEST, USUAL_SETTINGS))
    known = Options.__annotations__
    for name in options:
        if name not in known:
            raise LifeTypeError(f"there is no option {name!r}, only {', '.join(known)}")
    request: dict[str, Any] = dict(options)
    running = {name: request.pop(name) for name in ("engine", "threads", "memory") if name in request}
    return Universe._of(seeds.open_seed(seed, Request(**request), Settings(**running)))
