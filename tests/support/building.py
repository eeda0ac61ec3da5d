"""For the tests of building patterns. Here a cell is (row, col)."""

import life

FAR = 10**15


def cells_of(universe):
    return set(map(tuple, universe.live_cells().tolist()))


def states_of(universe):
    cells = universe[:, :]
    left, top, _, _ = universe.bounds or (0, 0, 0, 0)
    left, top = (0 if universe.width else left), (0 if universe.height else top)
    return {(row, col): int(cells[row - top, col - left]) for row, col in cells_of(universe)}


def views_of(universe):
    """By orientation, as a Match numbers them."""
    return [start.rotated(turns) for start in (universe, universe.flipped(1)) for turns in range(4)]


def gun_at(generation):
    return life.pattern("gosper_gun", engine="hashlife").step(generation)
