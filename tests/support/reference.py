"""Life written the slow, obvious way, to check the fast ways against.

A cell is (x, y): x is the column and y the row. A universe is the set of its live cells.
"""

import re
from collections import Counter
from itertools import product

import numpy as np

LIFE = "B3/S23"
NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells, generations=1, *, rule=LIFE, size=None, edges="torus"):
    """Advance cells on the plane, or, given size=(width, height), on a field with torus or dead edges."""
    births, survivals = parse_rule(rule)
    assert edges in ("torus", "dead") or (edges == "plane" and not size)
    assert size or 0 not in births, "a B0 rule needs a field"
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


def step_array(array, generations=1, *, rule=LIFE, edges="torus"):
    """The same for larger fields: a [row, column] array in, a new array of booleans out."""
    births, survivals = parse_rule(rule)
    next_state = np.array([[count in counts for count in range(9)] for counts in (births, survivals)])
    alive = np.array(array, dtype=bool)
    height, width = alive.shape
    for _ in range(generations):
        states = alive.astype(np.uint8)
        padded = np.pad(states, 1, mode={"torus": "wrap", "dead": "constant"}[edges])
        counts = sum(padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] for dx, dy in NEIGHBOURS)
        alive = next_state[states, counts]
    return alive


def parse_rule(rule):
    """The neighbour counts for birth and for survival: "B3/S23" gives ({3}, {2, 3})."""
    births, survivals = re.fullmatch(r"B([0-8]*)/S([0-8]*)", rule).groups()
    return set(map(int, births)), set(map(int, survivals))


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
