"""Seeds that come as a rectangle of numbers, from an array's file or a picture."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from life._cells.arrays import as_bytes
from life._core import formats
from life._core.formats import MAX_FIELD_SIDE, Request, Seed
from life._core.handle import window_of
from life._errors import LifeValueError, SeedError, TooBigError, located

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.calls import Notes
    from life._core.handle import Handle
    from life._core.values import Settings


class Raster(NamedTuple):
    """`heading` says the rest of the universe as a PBM's comments do, such as `#R B3/S23:T80,25`."""

    cells: NDArray[Any]
    heading: str = ""
    marks: bool = False  # whether a History or Super rule in the heading keeps its states


def load(raster: Raster, seed: Seed, request: Request, settings: Settings, notes: Notes) -> Handle:
    """The live cells go through the C reader as a PBM, so that every option means what it does for one.

    Any higher states are then written over them, wherever that put them.
    """
    height, width = raster.cells.shape
    if max(width, height) > MAX_FIELD_SIDE:
        raise TooBigError(located(seed.source, 0, f"a side is over the limit of {MAX_FIELD_SIDE:,} cells"))
    alive = _as_states(np.abs(raster.cells), 2, seed.source)  # negative numbers get the note below
    comments = "".join(f"#{line.lstrip('#')}\n" for line in raster.heading.splitlines())
    pbm = f"P4\n{comments}{width} {height}\n".encode(errors="replace") + np.packbits(alive, axis=1).tobytes()
    request = copy.copy(request)
    request.format = "pbm"
    request.marks |= raster.marks and request.rule is None
    handle = formats.load(Seed(pbm, seed.source, folder=seed.folder), request, settings, notes)
    if handle.states() > 2:
        _write_states(handle, _as_states(raster.cells, handle.states(), seed.source))
    elif raster.cells.dtype.kind != "b":
        _note_other_numbers(raster.cells, seed.source, notes)
    return handle


def _as_states(cells: NDArray[Any], states: int, source: str) -> NDArray[Any]:
    try:
        return as_bytes(cells, states)
    except LifeValueError as error:
        raise SeedError(located(source, 0, str(error))) from None


def _note_other_numbers(cells: NDArray[Any], source: str, notes: Notes) -> None:
    is_other = (cells != 0) & (cells != 1)
    if is_other.any():
        number = cells.flat[is_other.argmax()]
        way_out = "save array > 0 if that is dead" if number < 0 else "states need their --rule, or --marks"
        notes(located(source, 0, f"every cell that is not 0 is taken as alive, {number} too: {way_out}"))


def _write_states(handle: Handle, states: NDArray[Any]) -> None:
    if box := handle.bounds():
        _, _, width, height = window = window_of(box)
        top, left = states.any(axis=1).argmax(), states.any(axis=0).argmax()
        handle.set_cells(window, np.ascontiguousarray(states[top : top + height, left : left + width]))
