"""Seeds that are a rectangle of numbers, and NumPy's .npy files, in which nothing is ever unpickled."""

from __future__ import annotations

import io
import math
import tokenize
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib import format as numpy_format

from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import MAX_RASTER_CELLS, MAX_RASTER_SIDE, MAX_SEED_BYTES, Raster, Request, Seed
from life._binding.rules import LIFE
from life._binding.values import MIB
from life._errors import LifeValueError, SeedError, TooBigError, located
from life._geometry import window_of
from life._ndarrays import as_bytes, has_dead_marks, without_marks

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from numpy.typing import NDArray

    from life._binding.calls import Notes
    from life._binding.handle import Handle
    from life._binding.values import Settings
    from life._geometry import Window

MAX_HEADER_BYTES = 1 << 16
HEADER_BYTES = 128  # NumPy pads the header of any two-dimensional array to this
BAND_BYTES = MIB


def load(raster: Raster, seed: Seed, request: Request, settings: Settings, notes: Notes) -> Handle:
    """Whether a number is a state, or just alive, is known only once the rule is."""
    cells = raster.cells
    if max(cells.shape) > MAX_RASTER_SIDE:
        raise TooBigError(located(seed.source, 0, f"a side is over the limit of {MAX_RASTER_SIDE:,} cells"))
    try:
        states, are_states = as_bytes(cells, 256), True
    except LifeValueError:
        states, are_states = _as_states(cells, 2, seed.source), False
    handle = formats.load(seed, request, settings, notes, raster._replace(cells=states))
    rule = handle.rule()
    if rule.states > 2 and not are_states:
        _as_states(cells, rule.states, seed.source)
    elif rule.marked_states and has_dead_marks(cells, rule.marked_states):
        live = _as_states(cells, 2, seed.source, rule.marked_states)
        handle = formats.load(seed, request, settings, ignore, raster._replace(cells=live))
    elif rule.states == 2 and request.rule is None and not rule.marked_states:
        _check_is_mask(cells, seed.source)
    return handle


def _as_states(cells: NDArray[Any], states: int, source: str, marked_states: int = 0) -> NDArray[Any]:
    try:
        return as_bytes(without_marks(cells, marked_states), states)
    except LifeValueError as error:
        raise SeedError(located(source, 0, str(error))) from None


def _check_is_mask(cells: NDArray[Any], source: str) -> None:
    """With no rule to go by, any one number may stand for alive. Several are some rule's states."""
    highest = 1 if cells.dtype.kind == "b" else cells.max(initial=0)
    if highest > 1 and (other := cells.max(initial=0, where=cells != highest)):
        fault = (
            f"the array holds states, such as {other:.0f} and {highest:.0f}, but no rule: "
            "name theirs, or name B3/S23 to take all but 0 as alive"
        )
        raise SeedError(located(source, 0, fault))


# ---- .npy ----


def read_npy(data: bytes | bytearray) -> Raster:
    """The array is a torus of its own size, as in Universe.from_array."""
    stream = io.BytesIO(data[:MAX_HEADER_BYTES])
    shape, is_fortran, dtype = _read_header(stream)
    if dtype.kind not in "biuf":
        held = "pickled Python objects, which are never opened" if dtype.hasobject else f"{dtype!s:.40}"
        raise SeedError(f"the array holds {held}: cells must be bools, integers or floats")
    if len(shape) != 2:
        advice = ": save one field of it" if len(shape) > 2 else ""
        raise SeedError(f"a seed has rows and columns, but the array's shape is {shape!s:.60}{advice}")
    if min(shape) < 1 and shape != (0, 0):  # which is the empty plane's
        raise SeedError(f"the array has no cells: its shape is {shape!s:.60}")
    promised, present = math.prod(shape) * dtype.itemsize, len(data) - stream.tell()
    if present < promised:
        raise SeedError(f"the file is cut short: {present:,} bytes do not fill an array of {shape!s:.60}")
    if present > promised:
        raise SeedError("more follows the array, perhaps another: save each in a file of its own")
    cells = np.frombuffer(memoryview(data)[stream.tell() :], dtype)
    heading = f"#R :T{shape[1]},{shape[0]}" if cells.size else ""
    return Raster(cells.reshape(shape, order="F" if is_fortran else "C"), heading)


def _read_header(stream: io.BytesIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        major, _ = numpy_format.read_magic(stream)
        if major == 1:
            return numpy_format.read_array_header_1_0(stream)
        return numpy_format.read_array_header_2_0(stream)  # version 3 differs only in the names of fields
    except (ValueError, TypeError, SyntaxError, RecursionError, tokenize.TokenError):
        raise SeedError("the array's header is damaged or cut short: save the file again") from None


def window_to_save(handle: Handle, path: str = "") -> Window:
    """The cells that numpy.asarray gives, if a file of them could be opened again."""
    box = handle.extent()
    _, _, width, height = window = window_of(box) if box else (0, 0, 0, 0)
    if HEADER_BYTES + width * height > MAX_SEED_BYTES or max(width, height) > MAX_RASTER_SIDE:
        limit = f"{MAX_SEED_BYTES // MIB} MiB and {MAX_RASTER_SIDE:,} cells a side"
        fits_pbm = max(width, height) <= MAX_RASTER_SIDE and width * height <= MAX_RASTER_CELLS
        suits_pbm = fits_pbm and all(handle.size()) and handle.states() == 2
        other = "packed PBM (.pbm)" if suits_pbm else "a macrocell (.mc)"
        fault = f"the pattern is too big for an array, whose limit is {limit}: save it as {other}"
        raise TooBigError(located(path, 0, fault))
    return window


def write_npy(handle: Handle, sink: Callable[[bytes], object], path: str, notes: Notes) -> None:
    """Hands the file to `sink` a band of rows at a time."""
    with handle:
        left, top, width, height = window_to_save(handle, path)
        dtype = np.dtype(np.uint8 if handle.states() > 2 else np.bool_)
        header = io.BytesIO()
        fields = {"descr": dtype.str, "fortran_order": False, "shape": (height, width)}
        numpy_format.write_array_header_1_0(header, fields)
        sink(header.getvalue())
        rows = max(1, BAND_BYTES // max(width, 1))
        for row in range(0, height, rows):
            sink(bytes(handle.get_cells((left, top + row, width, min(rows, height - row)))))
        for loss in _losses(handle, is_moved=bool(left or top)):
            notes(located(path, 0, f"an array drops {loss}: RLE keeps it"))


def _losses(handle: Handle, is_moved: bool) -> Iterator[str]:
    info = handle.info()
    if info.rule != LIFE:
        yield f"the rule {info.rule}"
    if (info.edges != "torus" or info.is_twisted or not info.is_field) and handle.extent():
        yield f"the {info.space}, and opens on a torus of its own size"
    if info.generation:
        yield "the generation, and opens at 0"
    if is_moved:
        yield "the position of the cells"
