"""Rules with many states or a long range, written the slow, obvious way, and made at random.

Each has a `text`, and `step`s a [row, column] array of states. Its grid is a suffix without the colon.
"""

import itertools

import numpy as np

from support import reference
from support.tables import OFFSETS, random_rule, table_of


def around(cells, grid, offsets):
    """For each offset, every cell's neighbour there."""
    height, width = cells.shape
    reach = max(max(map(abs, offset)) for offset in offsets)
    if reach > 1:
        padded = np.pad(cells, reach, mode="wrap" if grid[0] == "T" else "constant")
    else:
        padded, reach = reference.with_rim(cells, grid), 1
    return [padded[reach + dy :][:height, reach + dx :][:, :width] for dx, dy in offsets]


def decayed(cells, lives, states):
    return np.where(lives & (cells <= 1), 1, np.where(cells == 0, 0, (cells.astype(int) + 1) % states))


class Generations:
    reach = 1

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.base = random_rule(rng.choice(["B/S", "Hensel", "H", "V", "MAP"]), seed, b0=False)
        self.states = int(rng.choice([3, 4, 5, 8, 9, 200, 256]))
        ending = "" if self.base.startswith("MAP") else self.base[-1] * (self.base[-1] in "HV")
        self.text = f"{self.base.removesuffix(ending)}/{self.states}{ending}"

    def step(self, cells, grid):
        bits = around(cells == 1, grid, OFFSETS)
        entries = sum(alive.astype(int) << (8 - place) for place, alive in enumerate(bits))
        return decayed(cells, table_of(self.base)[entries], self.states)


class Table:
    """The first line that matches gives the next state. Each entry is a set of states."""

    reach = 1
    RINGS = (
        ("vonNeumann", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
        ("Moore", [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    )

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.states = int(rng.choice([2, 3, 4, 7, 20]))
        kind, self.ring = self.RINGS[rng.integers(2)]
        self.turns = int(rng.choice([1, 4]))

        def entry():
            size = rng.choice([1, self.states - 1, self.states], p=[0.15, 0.25, 0.6])
            return sorted(rng.choice(self.states, size, replace=False).tolist())

        self.lines = [([[0]] * (1 + len(self.ring)), 0)]
        self.lines += [
            ([entry() for _ in range(1 + len(self.ring))], rng.integers(self.states)) for _ in range(9)
        ]
        variables, transitions, names = [], [], (f"v{number}" for number in itertools.count())
        for entries, result in self.lines:
            named = {next(names): states for states in entries}
            variables += [f"var {name}={{{','.join(map(str, states))}}}" for name, states in named.items()]
            transitions.append(",".join([*named, str(result)]))
        symmetries = "rotate4" if self.turns == 4 else "none"
        heading = (
            f"@RULE Random\n@TABLE\nn_states:{self.states}\nneighborhood:{kind}\nsymmetries:{symmetries}"
        )
        self.text = "\n".join([heading, *variables, *transitions])

    def step(self, cells, grid):
        neighbours, after = around(cells, grid, self.ring), cells
        for entries, result in reversed(self.lines):
            masks = [np.uint32(sum(1 << state for state in states)) for states in entries]
            for start in range(0, len(self.ring), len(self.ring) // self.turns):
                seen = [cells, *neighbours[start:], *neighbours[:start]]
                matches = np.all([mask >> cell & 1 for mask, cell in zip(masks, seen, strict=True)], axis=0)
                after = np.where(matches, result, after)
        return after


class Range:
    SHAPES = (
        ("M", lambda x, y, r: True),
        ("N", lambda x, y, r: abs(x) + abs(y) <= r),
        ("C", lambda x, y, r: x * x + y * y <= r * r + r),
        ("B", lambda x, y, r: (x + y) % 2 == 1),
        ("H", lambda x, y, r: abs(x - y) <= r),
        ("3", lambda x, y, r: x == 0 > y or y == 0 > x or x == y > 0),
    )

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.reach, self.states = int(rng.choice([2, 3, 5])), int(rng.choice([2, 2, 3, 6]))
        letter, holds = self.SHAPES[rng.integers(len(self.SHAPES))]
        square = itertools.product(range(-self.reach, self.reach + 1), repeat=2)
        self.offsets = [(x, y) for x, y in square if (x or y) and holds(x, y, self.reach)]
        counts = np.arange(1, len(self.offsets) + 1)
        self.births, self.survivals = (counts[rng.random(len(counts)) < 0.4] for _ in range(2))
        survivals, births = (",".join(map(str, listed)) for listed in (self.survivals, self.births))
        self.text = f"R{self.reach},C{self.states},S{survivals},B{births},N{letter}"

    def step(self, cells, grid):
        counts = np.sum(around(cells == 1, grid, self.offsets), axis=0)
        lives = np.where(cells == 1, np.isin(counts, self.survivals), np.isin(counts, self.births))
        return decayed(cells, lives, self.states)
