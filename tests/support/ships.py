"""Spaceships found the slow, obvious ways: by every pattern in a box, and by a row of every phase at once.

A row is a number whose bit x is column x. A table is as in tables.py.
"""

from itertools import product

import numpy as np


def mirrored(row, width):
    return int(f"{row:0{width}b}"[::-1], 2)


def evolved(table, above, middle, below, width):
    """Rows, or arrays of them. A birth outside the width gives -1."""
    result, escapes = 0, False
    for x in range(-1, width + 1):
        cells = [row << 2 >> (x + dx + 2) & 1 for row in (above, middle, below) for dx in (-1, 0, 1)]
        alive = table[sum(cell << (8 - place) for place, cell in enumerate(cells))].astype(np.int64)
        if 0 <= x < width:
            result = result | alive << x
        else:
            escapes = escapes | (alive == 1)
    return np.where(escapes, -1, result)


def slabs_of(period, width, symmetry):
    """Every way to choose one row of each phase."""
    rows = range(1 << width)
    if symmetry == "glide":
        halves = product(rows, repeat=period // 2)
        return np.array([[*half, *(mirrored(row, width) for row in half)] for half in halves])
    if symmetry != "C1":
        rows = [row for row in rows if row == mirrored(row, width)]
    if symmetry == "gutter":
        rows = [row for row in rows if not row >> width // 2 & 1]
    return np.array(list(product(rows, repeat=period)))


def has_ship(table, period, shift, width, symmetry):
    """Of any length. Each phase's rows are taken as far up as the ship has moved by then."""
    slabs, every_row = slabs_of(period, width, symmetry), np.arange(1 << width)
    futures = evolved(table, *np.meshgrid(every_row, every_row, every_row, indexing="ij"), width)
    moves = np.diff(np.arange(period + 1) * shift // period) == 1
    later = np.roll(slabs, -1, axis=1)
    shorter = [time for time in range(1, period) if period % time == 0 and shift * time % period == 0]
    repeats = [{time for time in shorter if (slab == np.roll(slab, time)).all()} for slab in slabs]
    waiting = [(0, 0, frozenset(shorter))]
    seen = set(waiting)
    while waiting:
        above, middle, periods = waiting.pop()
        fits = futures[slabs[above], slabs[middle], slabs] == np.where(moves, later, later[middle])
        for below in np.flatnonzero(fits.all(axis=1)).tolist():
            state = middle, below, periods & repeats[below]
            if middle == below == 0:
                if above and not periods:
                    return True
            elif state not in seen:
                seen.add(state)
                waiting.append(state)
    return False


def phases_of(table, rows, period, width):
    """Generations 0 to the period, of arrays whose first axis is y. They get room above and below."""
    phases = [np.pad(rows, [(period + 1, period + 1)] + [(0, 0)] * (np.ndim(rows) - 1))]
    for _ in range(period):
        now = phases[-1]
        after = evolved(table, np.roll(now, 1, axis=0), now, np.roll(now, -1, axis=0), width)
        phases.append(np.where((now < 0).any(axis=0), -1, after))
    return phases


def are_ships(phases, shift):
    """Of exactly that period, and inside the width."""
    period = len(phases) - 1

    def has_moved(time):
        return (phases[time] == np.roll(phases[0], -shift * time // period, axis=0)).all(axis=0)

    sooner = [has_moved(time) for time in range(1, period) if shift * time % period == 0]
    return has_moved(period) & phases[0].any(axis=0) & ~np.any(sooner, axis=0)


def shape_of(rows):
    """Whatever its place."""
    rows = [int(row) for row in np.trim_zeros(np.array(rows))]
    return tuple(row // min(each & -each for each in rows if each) for row in rows)


def ships_in_box(table, period, shift, width, height):
    """The shapes of each one's phases. None has an empty row, so none is two ships."""
    rows = np.array(list(product(range(1, 1 << width), repeat=height))).T
    phases = phases_of(table, rows, period, width)
    return [[shape_of(phase[:, n]) for phase in phases] for n in np.flatnonzero(are_ships(phases, shift))]
