"""Counts neighbours: gathers the cells round a window, across any seams, and adds up their weights."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import check_fits, new_array
from life._core.counting import Counting, Seam, seam_of
from life._core.handle import Handle, Window

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Reader = Callable[[Window], NDArray[np.uint8]]  # states, with any batch axes first

MOST_WEIGHTS_ADDED_IN_TURN = 200  # with more, a Fourier transform is quicker
TRANSFORM_BYTES_PER_CELL = 32


def states_in(handle: Handle, window: Window) -> NDArray[np.uint8]:
    states = new_array((window[3], window[2]), np.uint8)
    handle.read_cells(window, states)
    return states


def counts_in(window: Window, read: Reader, grid: Handle, counting: Counting) -> NDArray[Any]:
    """For each cell in a window, in the smallest type that holds every possible count.

    `read` gives the cells, and `grid` only how the edges join.
    """
    reach_x, reach_y = counting.reach
    x, y, width, height = window
    around = x - reach_x, y - reach_y, width + 2 * reach_x, height + 2 * reach_y
    cells = np.array(counting.state_weights, np.uint8)[_gathered(around, read, grid)]
    weights = np.reshape(counting.weights, (2 * reach_y + 1, 2 * reach_x + 1))
    dtype = _type_for(weights, max(counting.state_weights))
    counts = _weighted_sums(cells, weights, dtype)
    if counting.rule.is_triangular:  # every other triangle points down
        is_odd = (np.add.outer(np.arange(height), np.arange(width)) + (x + y) % 2) % 2 == 1
        counts = np.where(is_odd, _weighted_sums(cells, weights[::-1], dtype), counts)
    return counts


def _gathered(window: Window, read: Reader, grid: Handle) -> NDArray[np.uint8]:
    """The states in a window that may run past the edges, which cut it into as many as 3x3 pieces."""
    x, y, width, height = window
    info = grid.info()
    batch = read((0, 0, 1, 1)).shape[:-2]
    cells = new_array((*batch, height, width), np.uint8)
    for (across, xs), (down, ys) in product(_cut(x, width, info.width), _cut(y, height, info.height)):
        piece = cells[..., ys.start - y : ys.stop - y, xs.start - x : xs.stop - x]
        if not across and not down:
            piece[...] = read((xs.start, ys.start, len(xs), len(ys)))
        elif info.edges == "dead":
            piece[...] = 0
        else:
            piece[...] = _beyond(seam_of(grid, across, down), xs, ys, read, (info.width, info.height))
    return cells


def _cut(first: int, length: int, side: int) -> Iterator[tuple[int, range]]:
    """The coordinates before a side (-1), on it (0) and after it (1). An open side has them all."""
    end = first + length
    limits = [first, max(first, 0), min(end, side), end] if side else [first, first, end, end]
    pieces = map(range, limits, limits[1:])
    return ((where, piece) for where, piece in enumerate(pieces, start=-1) if piece)


def _beyond(seam: Seam, xs: range, ys: range, read: Reader, size: tuple[int, int]) -> NDArray[np.uint8]:
    xs, ys = (ys, xs) if seam.transposes else (xs, ys)
    columns = _wrapped([(-1 - x if seam.mirrors_x else x) + seam.dx for x in xs], size[0])
    rows = _wrapped([(-1 - y if seam.mirrors_y else y) + seam.dy for y in ys], size[1])
    left, top = min(columns), min(rows)
    source = read((left, top, max(columns) + 1 - left, max(rows) + 1 - top))
    picked = source.take([y - top for y in rows], axis=-2).take([x - left for x in columns], axis=-1)
    return picked.swapaxes(-1, -2) if seam.transposes else picked


def _wrapped(coordinates: list[int], side: int) -> list[int]:
    return [coordinate % side for coordinate in coordinates] if side else coordinates


def _type_for(weights: NDArray[Any], heaviest_state: int) -> np.dtype[Any]:
    greatest = int(np.abs(weights).sum(dtype=np.int64)) * heaviest_state
    return np.min_scalar_type(-greatest - 1 if weights.min() < 0 else greatest)


def _weighted_sums(cells: NDArray[np.uint8], weights: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """One for each place where the weights lie wholly on the cells."""
    height, width = cells.shape[-2] + 1 - weights.shape[0], cells.shape[-1] + 1 - weights.shape[1]
    if np.count_nonzero(weights) > MOST_WEIGHTS_ADDED_IN_TURN:
        # The greatest sum is below 2^40, so a double's rounding errors stay far short of a half.
        check_fits(cells.shape, TRANSFORM_BYTES_PER_CELL)
        size = cells.shape[-2:]
        spectrum = np.fft.rfft2(cells) * np.fft.rfft2(weights, size).conj()
        exact: NDArray[Any] = np.rint(np.fft.irfft2(spectrum, size)[..., :height, :width]).astype(dtype)
        return exact
    check_fits(cells.shape, dtype.itemsize)
    addends, sums = cells.astype(dtype, copy=False), np.zeros((*cells.shape[:-2], height, width), dtype)
    for y, x in np.argwhere(weights):
        shifted = addends[..., y : y + height, x : x + width]
        sums += shifted if weights[y, x] == 1 else shifted * dtype.type(weights[y, x])
    return sums
