"""Searches that start no process, and brute force to hold them to."""

from concurrent.futures import Executor, Future

import numpy as np

from support.reference import at_origin
from support.tables import table_of

SQUARE = [(a, 0, 0, d) for a in (1, -1) for d in (1, -1)] + [(0, b, c, 0) for b in (1, -1) for c in (1, -1)]
IMAGES = {
    "C1": [],
    "C2": [lambda a: a[..., ::-1, ::-1]],
    "C4": [lambda a: np.rot90(a, axes=(-2, -1))],
    "D2_+": [lambda a: a[..., ::-1]],
    "D2_x": [lambda a: a.swapaxes(-1, -2)],
    "D4_+": [lambda a: a[..., ::-1], lambda a: a[..., ::-1, :]],
    "D4_x": [lambda a: a.swapaxes(-1, -2), lambda a: a[..., ::-1, ::-1]],
    "D8": [lambda a: a.swapaxes(-1, -2), lambda a: a[..., ::-1]],
}


class Inline(Executor):
    """Does each job as it is given."""

    def __init__(self):
        self.jobs = []

    def submit(self, function, job):
        self.jobs.append(job)
        future = Future()
        future.set_result(function(job))
        return future


def inline(workers=1):
    return {"executor": Inline(), "workers": workers}


def cells_of(universe):
    return frozenset((int(x), int(y)) for y, x in universe.live_cells())


def cells_in(array):
    return frozenset((int(x), int(y)) for y, x in np.argwhere(array))


def every_pattern(width, height):
    numbers = np.arange(1 << width * height)[:, None]
    return (numbers >> np.arange(width * height) & 1).astype(bool).reshape(-1, height, width)


def runs_in_box(patterns, rule, generations, *, every_length=False):
    """The runs, as [pattern, generation, row, column], of those that never leave their box on the plane."""
    table, (height, width) = table_of(rule), patterns.shape[1:]
    runs, background = patterns[:, None], False
    by_length = [runs]
    for _ in range(generations):
        padded = np.pad(runs[:, -1], [(0, 0), (2, 2), (2, 2)]).astype(np.uint16) ^ background
        parts = [padded[:, y : y + height + 2, x : x + width + 2] for y in range(3) for x in range(3)]
        background = bool(table[511 * background])
        after = table[sum(part << 8 - place for place, part in enumerate(parts))] != background
        inside = after[:, 1:-1, 1:-1]
        runs = np.concatenate([runs, inside[:, None]], axis=1)[after.sum((1, 2)) == inside.sum((1, 2))]
        by_length.append(runs)
    return by_length if every_length else runs


def shape_of(phases, turns=SQUARE):
    """The same for any turn, shift or phase."""
    images = ({(a * x + b * y, c * x + d * y) for x, y in cells} for cells in phases for a, b, c, d in turns)
    return min(tuple(sorted(at_origin(image))) for image in images)
