"""Life written the slow, obvious way, to check the fast ways against.

A cell is (x, y): x is the column and y the row. A universe is the set of its live cells.
"""

import re
from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from support.tables import OFFSETS, table_of

LIFE = "B3/S23"
NEIGHBOURS = [(dx, dy) for dx, dy in OFFSETS if dx or dy]
LETTERS = {"torus": "T", "dead": "P", "klein": "K", "cross": "C", "sphere": "S"}


def step(cells, generations=1, *, rule=LIFE, size=None, edges="torus"):
    """Advance cells by counting, on the plane, or, given size=(width, height), on torus or dead edges."""
    births, survivals = parse_rule(rule)
    assert edges in ("torus", "dead") or (edges == "plane" and not size)
    assert size or 0 not in births, "a B0 rule needs a field, or step_endless"
    field = set(product(range(size[0]), range(size[1]))) if size else None
    cells = set(cells)
    for _ in range(generations):
        touched = [(x + dx, y + dy) for x, y in cells for dx, dy in NEIGHBOURS]
        if size and edges == "torus":
            touched = [(x % size[0], y % size[1]) for x, y in touched]
        counts = Counter(touched)
        candidates = field or cells | counts.keys()
        cells = {cell for cell in candidates if counts[cell] in (survivals if cell in cells else births)}
    return cells


def parse_rule(rule):
    """The neighbour counts for birth and for survival: "B3/S23" gives ({3}, {2, 3})."""
    births, survivals = re.fullmatch(r"B([0-8]*)/S([0-8]*)", rule).groups()
    return set(map(int, births)), set(map(int, survivals))


def step_array(array, generations=1, *, rule=LIFE, edges="torus"):
    """Any rule on any field: a [row, column] array in, a new bool array out. A suffix beats `edges`."""
    alive = np.array(array, dtype=bool)
    rule, _, grid = rule.partition(":")
    grid = grid or f"{LETTERS[edges]}{alive.shape[1]},{alive.shape[0]}"
    for _ in range(generations):
        alive = table_of(rule)[_neighbourhoods(alive, grid)]
    return alive


def step_endless(cells, generations=1, *, rule=LIFE, odd=False):
    """Any rule on the plane, or on the tube of its suffix. Cells are those that differ from the background.

    `odd` says whether the first generation is an odd one, in which a blinking background is alive.
    """
    rule, _, grid = rule.partition(":")
    table = table_of(rule)
    sides = [int(side) for side in (grid or "P0,0")[1:].split(",")]
    box = bounds(cells) or (0, 0, 0, 0)
    # An open side gets so much room that nothing reaches its ends.
    left, top = (0 if sides[n] else box[n] - generations for n in (0, 1))
    size = (sides[0] or box[2] + generations + 1 - left, sides[1] or box[3] + generations + 1 - top)
    differs = array_from_cells(shifted(cells, -left, -top), size)
    background = table[0] and (table[511] or odd)
    for _ in range(generations):
        around = _neighbourhoods(differs, f"{grid[:1] or 'P'}{size[0]},{size[1]}")
        after = table[511 - around if background else around]
        background = table[511 if background else 0]
        differs = after != background
    return shifted(cells_from_array(differs), left, top)


def with_rim(cells, grid):
    """A field with the ring of cells that its edges put round it."""
    padded = np.pad(cells, 1)
    outside, inside = _joins(grid, *cells.shape[::-1])
    padded[outside] = cells[inside]
    return padded


def _neighbourhoods(alive, grid):
    """Each cell's entry in a table."""
    height, width = alive.shape
    padded = with_rim(alive, grid).astype(np.int16)
    return sum(
        padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] << (8 - place)
        for place, (dx, dy) in enumerate(OFFSETS)
    )


@cache
def _joins(grid, width, height):
    """Indices of the ring round a field in the padded array, and of the cells that those stand for."""
    ring = [(x, y) for x in range(-1, width + 1) for y in (-1, height)]
    ring += [(x, y) for x in (-1, width) for y in range(height)]
    joined = [] if grid[0] == "P" else [(x, y, *_cell_beyond(grid, x, y, width, height)) for x, y in ring]
    x, y, inner_x, inner_y = np.array(joined, dtype=int).reshape(-1, 4).T
    return (y + 1, x + 1), (inner_y, inner_x)


def _cell_beyond(grid, x, y, width, height):
    across, down = (x >= width) - (x < 0), (y >= height) - (y < 0)
    if grid[0] == "S":
        return (x - across, y - down) if across and down else (y - down, x - across)
    x_star, x_shift, y_star, y_shift = re.fullmatch(r".\d+(\*?)([+-]\d+|),\d+(\*?)([+-]\d+|)", grid).groups()
    x_shift, y_shift = int(x_shift or 0), int(y_shift or 0)
    if grid[0] == "T":
        return (x + down * x_shift) % width, (y + across * y_shift) % height
    if down and (grid[0] == "C" or x_star):
        x = width - 1 - x - x_shift
    if across and (grid[0] == "C" or y_star or not x_star):
        y = height - 1 - y - y_shift
    return x % width, y % height


def cells_from_picture(picture, alive="#O*"):
    """The live cells of rows separated by white space, such as "-#- --# ###"."""
    rows = picture.split()
    return {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in alive}


def picture_from_cells(cells, size):
    """A field as the rows of a frame, each ending in a newline."""
    width, height = size
    rows = ("".join("#" if (x, y) in cells else "-" for x in range(width)) for y in range(height))
    return "".join(row + "\n" for row in rows)


def cells_from_array(array):
    return {(x, y) for y, x in np.argwhere(array).tolist()}


def array_from_cells(cells, size):
    width, height = size
    array = np.zeros((height, width), dtype=bool)
    for x, y in cells:
        assert x in range(width) and y in range(height)
        array[y, x] = True
    return array


def bounds(cells):
    """(left, top, right, bottom), inclusive, or None if nothing lives."""
    if not cells:
        return None
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def at_origin(cells):
    """The same shape with the corner of its bounding box at (0, 0)."""
    left, top, _right, _bottom = bounds(cells) or (0, 0, 0, 0)
    return shifted(cells, -left, -top)
