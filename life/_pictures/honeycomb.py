"""Lays cells out as hexagons.

A hexagonal rule ignores the north-east and south-west neighbours. So each row is drawn half a cell to the
left of the row above, and the other six then touch the cell:

    NW N  NE           NW  N
    W  .  E          W   .   E
    SW S  SE           S   SE
"""

import math

import numpy as np
from numpy.typing import NDArray

from life._pictures.view import Layout


def row_pitch(side: int) -> int:
    """The pixels from one row to the next."""
    return round(side * math.sqrt(3) / 2)


def paint(numbers: bytes | bytearray, layout: Layout, grid: int) -> NDArray[np.uint8]:
    view, side, has_grid = layout
    pixels = _hexagons(np.frombuffer(numbers, np.uint8).reshape(view.height, view.width), side)
    if has_grid:
        pixels = np.pad(pixels, (0, 1))
        np.copyto(pixels, np.uint8(grid), where=_outlines(view.width, view.height, side))
    return pixels


def _hexagons(cells: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    """Each cell becomes a hexagon that is `side` pixels wide, with a point at the top. Round them is 0."""
    height, width = cells.shape
    pitch = row_pitch(side)
    tip = round(pitch / 3)  # the pixel rows in which a row's points lie between those of the row above
    starts = np.arange(height - 1, -2, -1) * side // 2
    rows = np.zeros((height + 2, width * side + starts[0]), np.uint8)  # with an empty one at each end
    for row, start, drawn in zip(cells, starts, rows[1:], strict=False):
        drawn[start : start + width * side] = row.repeat(side)
    pixels = rows[1:].repeat(pitch, axis=0)
    for depth in range(tip):
        is_tip = np.abs(2 * np.arange(side) + 1 - side) * tip <= (depth + 0.5) * side
        for parity, start in enumerate(starts[:2]):
            is_above = ~np.resize(np.roll(is_tip, start), rows.shape[1])
            np.copyto(pixels[parity * pitch + depth :: 2 * pitch], rows[parity:-1:2], where=is_above)
    return pixels[: height * pitch + tip]


def _outlines(width: int, height: int, side: int) -> NDArray[np.bool_]:
    """Where the lines between the hexagons are. It is a pixel larger each way than their picture."""
    # No two cells that touch get the same one of these three numbers.
    numbers = (np.add.outer(np.arange(height), np.arange(width)) % 3 + 1).astype(np.uint8)
    pixels = np.pad(_hexagons(numbers, side), 1)
    differs: NDArray[np.bool_] = (pixels[1:, 1:] != pixels[:-1, 1:]) | (pixels[1:, 1:] != pixels[1:, :-1])
    return differs
