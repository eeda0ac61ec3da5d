"""Seeds in and files out, as bytes."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from life._binding.calls import Sink, ffi, ignore, lib
from life._binding.handle import Handle
from life._binding.rule_files import USUAL_SEARCH, PackedFolder, RuleSearch
from life._binding.rules import AnyRule, CompiledRule, Rule, read_rule, rule_text, suffix_of
from life._binding.values import EDGES, Grid, Settings, c_text, code_of, field_side, whole_number
from life._errors import LifeValueError, RuleError, SeedError, TooBigError, located, warn

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import Notes

MAX_SEED_BYTES: int = lib.LIFE_MAX_SEED_BYTES
MAX_RASTER_CELLS: int = 2**lib.LIFE_MAX_RASTER_CELL_BITS
MAX_RASTER_SIDE: int = lib.LIFE_MAX_RASTER_SIDE


WRITABLE_FORMATS = {
    "board": lib.LIFE_FORMAT_BOARD,
    "rle": lib.LIFE_FORMAT_RLE,
    "cells": lib.LIFE_FORMAT_CELLS,
    "life105": lib.LIFE_FORMAT_LIFE105,
    "life106": lib.LIFE_FORMAT_LIFE106,
    "mc": lib.LIFE_FORMAT_MACROCELL,
    "pbm": lib.LIFE_FORMAT_PBM,
}
INNER_FORMATS = {"frame": lib.LIFE_FORMAT_FRAME, "tags": lib.LIFE_FORMAT_TAGS}
READABLE_FORMATS = {
    **WRITABLE_FORMATS,
    "apgcode": lib.LIFE_FORMAT_APGCODE,
    "rowcol": lib.LIFE_FORMAT_ROWCOL,
    "xy": lib.LIFE_FORMAT_XY,
    "dblife": lib.LIFE_FORMAT_DBLIFE,
    "mcell": lib.LIFE_FORMAT_MCELL,
}
LEAST_TREE_BYTES_PER_CELL = 256  # a tree that takes more shares so little that a list of its cells is quicker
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
        self.packed: PackedFolder | None = None  # the zip that it is in, which comes even before that
        self.is_dialogue = False  # whether a listed pair that is off the field is only skipped


NO_SEED = Seed(b"")


class Request:
    """What the user says of a seed. Each part overrides only its own part; None overrides nothing."""

    def __init__(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        edges: str | None = None,
        rule: AnyRule | None = None,
        marks: bool = True,
        format: str | None = None,
        alive: str | None = None,
        pick: int | str | None = None,
        grid: Grid | None = None,
        hear_choice: Callable[[int, int], object] | None = None,
    ) -> None:
        if (width is None) != (height is None) and edges != "tube":
            raise LifeValueError("give both width and height, or neither; only a tube has just one")
        if width is not None and edges == "plane":
            raise LifeValueError("the plane has no size: leave out width and height")
        self.width = 0 if width is None else field_side(width, "width")
        self.height = 0 if height is None else field_side(height, "height")
        self.edges = lib.LIFE_EDGES_UNSET if edges is None else code_of(edges, EDGES, "edges")
        self.rule: str | None = None
        self.known_rule: CompiledRule | None = None
        if isinstance(rule, (Rule, CompiledRule)):
            self.known_rule, named = read_rule(rule)
            self.rule = suffix_of(named)
        elif rule is not None:
            self.rule = rule_text(rule)
        self.marks = bool(marks)
        self.grid = grid  # the very one to use
        self.hear_choice = hear_choice  # hears which pattern was read, and of how many, in place of a note
        self.format = format
        self.alive = alive
        self.member = pick if isinstance(pick, str) else ""  # the name of a file in a zip
        self.pick = 0 if pick is None or self.member else whole_number(pick, "pick", least=1)
        if self.pick > MAX_SEED_BYTES:
            raise LifeValueError("there is no such pattern to pick: no seed holds so many")

    def unpicked(self, hear_choice: Callable[[int, int], object]) -> Request:
        """The same, for the file that its pick chose in a zip."""
        rest = Request()
        vars(rest).update(vars(self), pick=0, member="", hear_choice=hear_choice)
        return rest


class Raster(NamedTuple):
    """A seed that Python has decoded. `heading` says the rest of the universe, as a life_raster's tags do."""

    cells: Any  # an array of rows
    heading: str = ""


def load(
    seed: Seed | None, request: Request, settings: Settings, notes: Notes = warn, raster: Raster | None = None
) -> Handle:
    """With no seed, makes the empty universe that the request describes.

    A raster, of contiguous bytes, stands for the seed's data.
    """
    known = seed or NO_SEED
    if request.member:
        fault = "only the files in a zip are picked by name: give --pick a number"
        raise SeedError(located(known.source, 0, fault))
    beside = () if known.folder is None else (known.folder,)
    marks = request.marks
    # A rule that the user names, now or later, may be in the working folder too.
    search = later = USUAL_SEARCH
    if not marks or beside != later.near or known.packed:
        later = RuleSearch(marks, (*beside, os.curdir), known.packed)
        search = later if request.rule is not None else later._replace(near=beside)
    choice = ffi.new("life_choice *") if request.hear_choice else ffi.NULL
    # Only a text can name a rule file.
    options = (ffi.NULL,) if seed is None and request.rule is None else search.to_c()
    fields = _request_fields(known, request, choice, options[0], is_raster=raster is not None)
    if raster is None:
        data = ffi.NULL if seed is None else ffi.from_buffer(seed.data or b"")
        start: tuple[Any, ...] = lib.life_load, data, len(known.data)
    else:
        cells, tags = ffi.from_buffer("uint8_t[]", raster.cells), c_text(raster.heading, "a heading")
        start = lib.life_load_raster, ffi.new("life_raster *", [cells, *raster.cells.shape[::-1], tags])
    arguments = *start, ffi.new("life_request *", fields), settings.to_c()
    try:
        handle = Handle.made_by(*arguments, settings=settings, source=known.source, notes=notes)
    except (RuleError, TooBigError) as error:
        if request.rule is not None and request.known_rule is None and known.source:
            _blame_rule(request.rule, search, error)
        raise
    finally:
        if request.hear_choice and choice.count:
            request.hear_choice(choice.number, choice.count)
    handle.search = later
    return handle


def _request_fields(seed: Seed, request: Request, choice: Any, rules: Any, is_raster: bool) -> list[Any]:
    """In the order of a life_request, since cffi is slow to look names up."""
    format = seed.format if request.format is None else request.format
    return [
        lib.LIFE_FORMAT_AUTO if format is None or is_raster else code_of(format, READABLE_FORMATS, "format"),
        c_text(request.alive, "alive"),
        c_text(seed.file_name, "the file's name"),
        request.pick,
        choice,
        c_text(request.rule, "rule"),
        request.edges,
        request.width,
        request.height,
        HOMES[seed.home],
        rules,
        request.known_rule.pointer if request.known_rule else ffi.NULL,
        request.grid.to_c() if request.grid else ffi.NULL,
        seed.is_dialogue,
    ]


def _blame_rule(rule: str, search: RuleSearch, error: Exception) -> None:
    """Raises the error again without the seed's name, if the rule alone has it."""
    try:
        read_rule(rule, search)
    except (RuleError, TooBigError) as own:
        if str(error).endswith(str(own)):
            raise own from None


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
    """Hands the file to `sink` piece by piece."""
    code = INNER_FORMATS.get(format) or code_of(format, WRITABLE_FORMATS, "format")
    listener = Sink(sink)
    handle.call(lib.life_save, code, listener.pointer, source=source, notes=notes)


def to_bytes(handle: Handle, format: str, notes: Notes = warn) -> bytes:
    pieces: list[bytes] = []
    write(handle, format, pieces.append, notes=notes)
    return b"".join(pieces)


def frame(handle: Handle) -> bytes:
    """What the players print for one generation."""
    return to_bytes(handle, "frame", ignore)


def own_rule_file(handle: Handle) -> bytes:
    """What follows the last frame, so that it opens anywhere. A standard rule needs nothing."""
    rule = handle.rule()
    return rule.file if rule.is_users_own else b""


def is_compact(handle: Handle) -> bool:
    """Whether its cells are in a tree that is smaller than a list of them."""
    info = handle.info()
    return info.engine == "hashlife" and info.memory_used < LEAST_TREE_BYTES_PER_CELL * handle.occupied()


def pack_as_file(handle: Handle) -> bytes:
    """In whichever format suits the cells, compressed by zlib."""
    preferred = ("mc", "rle") if is_compact(handle) else ("rle", "mc")
    *others, last = (*preferred, "pbm") if handle.states() == 2 else preferred
    for format in others:
        with suppress(TooBigError, MemoryError):
            return _compressed(handle, format)
    return _compressed(handle, last)


def _compressed(handle: Handle, format: str) -> bytes:
    compressor, pieces = zlib.compressobj(zlib.Z_BEST_SPEED), []
    write(handle, format, lambda piece: pieces.append(compressor.compress(piece)), notes=ignore)
    return b"".join([*pieces, compressor.flush()])
