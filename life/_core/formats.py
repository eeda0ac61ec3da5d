"""Seeds in and files out, as bytes."""

from __future__ import annotations

import os

from life._core.calls import Sink, ignore
from life._core.counts import whole_number
from life._core.handle import Handle
from life._core.native import ffi, lib
from life._core.rule_files import USUAL_SEARCH, KnownRule, RuleSearch
from life._core.rules import parse_rule, plain_rule, rule_text
from life._core.values import EDGES, Settings, c_text, code_of, field_side, text_of
from life._errors import LifeValueError, RuleError, TooBigError, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from life._core.calls import Notes
    from life._core.rules import RuleText

MAX_SEED_BYTES: int = lib.LIFE_MAX_SEED_BYTES
MAX_FIELD_SIDE: int = lib.LIFE_MAX_FIELD_SIDE

WRITABLE_FORMATS = {
    "board": lib.LIFE_FORMAT_BOARD,
    "rle": lib.LIFE_FORMAT_RLE,
    "cells": lib.LIFE_FORMAT_CELLS,
    "life105": lib.LIFE_FORMAT_LIFE105,
    "life106": lib.LIFE_FORMAT_LIFE106,
    "mc": lib.LIFE_FORMAT_MACROCELL,
    "pbm": lib.LIFE_FORMAT_PBM,
    "apgcode": lib.LIFE_FORMAT_APGCODE,
}
READABLE_FORMATS = {
    **WRITABLE_FORMATS,
    "rowcol": lib.LIFE_FORMAT_ROWCOL,
    "xy": lib.LIFE_FORMAT_XY,
    "dblife": lib.LIFE_FORMAT_DBLIFE,
    "mcell": lib.LIFE_FORMAT_MCELL,
}
SAVED_FORMATS = [*WRITABLE_FORMATS, "npy"]  # apgcodes and arrays are written in Python
HOMES = {None: lib.LIFE_HOME_BY_FORMAT, "field": lib.LIFE_HOME_FIELD, "plane": lib.LIFE_HOME_PLANE}


class Seed:
    """The starting cells as UTF-8 text in some format, and what is known from where they came."""

    def __init__(
        self,
        data: bytes | bytearray,
        source: str = "",
        *,
        file_name: str | None = None,
        format: str | None = None,
        home: str | None = None,
        folder: str | None = os.curdir,
    ) -> None:
        self.data = data
        self.source = source  # what messages call it
        self.file_name = file_name
        self.format = format
        self.home = home  # "field" or "plane": where it goes if nothing names its edges or size
        self.folder = folder  # where its rule's file is sought first


class Request:
    """What the user says of a seed. Each part overrides only its own part; None overrides nothing."""

    def __init__(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        edges: str | None = None,
        rule: RuleText | None = None,
        marks: bool = False,
        format: str | None = None,
        alive: str | None = None,
        pick: int | None = None,
        search: RuleSearch | None = None,
    ) -> None:
        if (width is None) != (height is None) and edges != "tube":
            raise LifeValueError("give both width and height, or neither; only a tube has just one")
        if width is not None and edges == "plane":
            raise LifeValueError("the plane has no size: leave out width and height")
        self.width = 0 if width is None else field_side(width, "width")
        self.height = 0 if height is None else field_side(height, "height")
        self.edges = lib.LIFE_EDGES_UNSET if edges is None else code_of(edges, EDGES, "edges")
        self.rule = None if rule is None else rule_text(rule)
        self.marks = bool(marks)
        self.search = search  # in place of the usual one
        self.format = format
        self.alive = alive
        self.pick = 0 if pick is None else whole_number(pick, "pick", least=1)
        if self.pick > MAX_SEED_BYTES:
            raise LifeValueError("there is no such pattern to pick: no seed holds so many")


def load(seed: Seed | None, request: Request, settings: Settings, notes: Notes = warn) -> Handle:
    """With no seed, makes the empty universe that the request describes."""
    known = seed or Seed(b"")
    format = known.format if request.format is None else request.format
    fields = [  # in the order of life_request, since cffi is slow to look names up
        lib.LIFE_FORMAT_AUTO if format is None else code_of(format, READABLE_FORMATS, "format"),
        c_text(request.alive, "alive"),
        c_text(known.file_name, "the file's name"),
        c_text(request.rule, "rule"),
        request.edges,
        request.width,
        request.height,
        HOMES[known.home],
    ]
    data = ffi.NULL if seed is None else ffi.from_buffer(seed.data or b"")
    beside = () if known.folder is None else (known.folder,)
    later = USUAL_SEARCH  # a rule that the user names, now or later, may be in the working folder too
    if request.marks or beside != later.near:
        later = RuleSearch(request.marks, (*beside, os.curdir))
    is_users = request.rule is not None or beside == later.near
    search = request.search or (later if is_users else RuleSearch(request.marks, beside))
    options = search.prepared()
    asked = request.pick, ffi.new("life_request *", fields)
    arguments = data, len(known.data), *asked, options[0], settings.to_c()
    try:
        handle = Handle.made_by(
            lib.life_load_pick, *arguments, settings=settings, source=known.source, notes=notes
        )
    except (RuleError, TooBigError) as error:
        if request.rule is not None and known.source:
            _blame_rule(request.rule, search, error)
        raise
    handle.search = later
    return handle


def _blame_rule(rule: str, search: RuleSearch, error: Exception) -> None:
    """Raises the error again without the seed's name, if the rule alone has it."""
    try:
        parse_rule(rule, search)
    except (RuleError, TooBigError) as own:
        if str(error).endswith(str(own)):
            raise own from None


def stand_in_for(rule: KnownRule, suffix: str) -> str:
    """Under a rule with a range, a suffix would have its sides raised to twice that. So the grid is made
    under this rule, and the true one comes later. It is empty where there is no need.
    """
    states = max(rule.states, 3)  # with two, a field would take its whole area
    return plain_rule(states) + suffix if suffix and rule.has_range else ""


def load_again(seed: Seed | None, rule: KnownRule, suffix: str, settings: Settings) -> Handle:
    """On just the grid that the suffix names. The plane's is empty."""
    if stand_in := stand_in_for(rule, suffix):
        handle = load(seed, Request(rule=stand_in), settings, ignore)
        handle.set_rule(rule.name, rule)
        return handle
    request = Request(rule=rule.name + suffix, edges=None if suffix else "plane", search=rule)
    return load(seed, request, settings, ignore)


def blank_like(handle: Handle, suffix: str, settings: Settings | None = None) -> Handle:
    """An empty universe under the same rule."""
    blank = load_again(None, handle.rule().search(), suffix, settings or handle.settings)
    blank.search = handle.search
    return blank


def wrapping_of(data: bytes | bytearray) -> str:
    """Whatever is round a seed: "gzip", "npy", "png", an encoding such as "UTF-16", or nothing."""
    name = lib.foreign_wrapping(ffi.from_buffer(data or b""), len(data))
    return text_of(name) if name else ""


def is_apgcode(text: str) -> bool:
    """Such as xq4_153, xq4_153/b3s23, or its address on Catagolue."""
    return text.isascii() and "\0" not in text and bool(lib.life_is_apgcode(text.encode()))


def packed_bytes(start: bytes | bytearray) -> int:
    """How much of a seed that starts so is exempt from MAX_SEED_BYTES: the cells of a packed PBM."""
    return int(lib.life_seed_limit(ffi.from_buffer(start or b""), len(start)) - lib.LIFE_MAX_SEED_BYTES)


def seed_end(text: bytes | bytearray) -> int:
    """How many bytes reach to the end of the line that closes a list with `-1 -1`; 0 if no line does."""
    return int(lib.life_seed_end(ffi.from_buffer(text), len(text)))


def plain_rows(text: bytes) -> bytes:
    """The same lines, without whatever decorates the cells: see life_plain_rows."""
    out = bytearray(2 * len(text) + 1)
    return bytes(out[: lib.life_plain_rows(ffi.from_buffer(text), len(text), ffi.from_buffer(out))])


def write(
    handle: Handle, format: str, sink: Callable[[bytes], object], source: str = "", notes: Notes = warn
) -> None:
    """Hands the file to `sink` piece by piece. Besides the writable formats there is "frame"."""
    if isinstance(format, str) and format == "apgcode":
        from life._core.apgcode import apgcode_of  # a plain run starts faster without it

        sink(f"{apgcode_of(handle, notes)}\n".encode())
        return
    code = lib.LIFE_FORMAT_FRAME if format == "frame" else code_of(format, WRITABLE_FORMATS, "format")
    listener = Sink(sink)
    handle.call(lib.life_save, code, listener.pointer, source=source, notes=notes)


class _Accepted(Exception):
    pass


def check_fits(handle: Handle, format: str) -> None:
    """Raises what saving would, if the format cannot hold the universe. That is known by the first piece."""

    def stop(piece: bytes) -> None:
        raise _Accepted

    try:
        write(handle, format, stop, notes=ignore)
    except _Accepted:
        return


def to_bytes(handle: Handle, format: str, notes: Notes = warn) -> bytes:
    pieces: list[bytes] = []
    write(handle, format, pieces.append, notes=notes)
    return b"".join(pieces)


def frame(handle: Handle) -> bytes:
    """What the players print for one generation."""
    return to_bytes(handle, "frame", ignore)
