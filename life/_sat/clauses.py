"""A template as clauses, from the rule's table.

Where a rule only counts some neighbours in a row, as Life does, they are first added up in unary: one literal
for "at least one", one for "at least two", and so on. The cells above and below share that sum. The rule is
then a function of a few sums, and each of its prime implicants gives a clause: a range for each sum, as wide
as can be, within which the next state is certain. A rule that counts nothing has nine sums of one cell each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from operator import itemgetter
from typing import NamedTuple

from life._sat.template import ALIVE, DEAD, NEIGHBOURHOOD, Frame, Table, Template, moved

Clause = Sequence[int]
Ranges = tuple[tuple[int, int], ...]  # the least and the most of each sum
Picker = Callable[[Sequence[int]], Clause]

INDICES = range(512)
BITS = [1 << 8 - place for place in range(9)]
MAX_PRIMES = 200  # with more, only enough of them to cover the table are used


class Recipe(NamedTuple):
    """A picker takes its clause from a list: the sums' literals, the next state, then their negatives."""

    groups: list[list[int]]  # places in the neighbourhood that are added up
    deaths: list[Picker]
    births: list[Picker]


class Encoder:
    """Gives a template's clauses to `add`, at once. Variables of its own come after `taken`."""

    def __init__(self, template: Template, add: Callable[[Clause], object], taken: int = ALIVE) -> None:
        self._template, self._add = template, add
        self._variables = max(abs(each) for frame in template.frames for each in (taken, *frame.values()))
        self._sums: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._population: Sequence[int] | None = None
        self._most: int | None = None
        add([ALIVE])
        if template.is_contradictory:
            add([DEAD])
        if not template.may_be_empty:
            add([DEAD, *template.frames[0].values()])
        for generation in range(template.period):
            self._add_step(generation)
        first = template.frames[0]
        for time, (dx, dy) in template.early_returns():
            later = template.frames[time]
            cells = sorted(later.keys() | moved(first, (dx, dy)))
            self._add_difference(
                (first.get((x - dx, y - dy), DEAD), later.get((x, y), DEAD)) for x, y in cells
            )

    def new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def limit_population(self, most: int) -> None:
        """In generation 0. The limit can only fall."""
        if self._most is None or most < self._most:
            if self._population is None:
                self._population = self._counted(self._template.frames[0], most + 1)
            self._most = most
            for literal in self._population[most:] if most >= 0 else [ALIVE]:
                self._add([-literal])

    def _add_step(self, generation: int) -> None:
        groups, deaths, births = recipe_for(self._template.table(generation))
        before, seams = self._template.frames[generation], self._template.seams
        before = before | {beyond: before.get(cell, DEAD) for beyond, cell in seams}
        add, done, both = self._add, set(), deaths + births
        for (x, y), result in self._template.frames[generation + 1].items():
            around = [before.get((x + dx, y + dy), DEAD) for dx, dy in NEIGHBOURHOOD]
            literals = [each for group in groups for each in self._sum([around[place] for place in group])]
            literals.append(result)
            if (key := tuple(literals)) not in done:  # symmetry makes many of them the same
                done.add(key)
                literals += [-literal for literal in literals]
                for pick in deaths if result == ALIVE else births if result == DEAD else both:
                    if ALIVE not in (clause := pick(literals)):
                        add(clause)

    def _sum(self, literals: list[int]) -> Sequence[int]:
        """In unary: its first literal is true if any of these is, its second if two are, and so on."""
        key = tuple(sorted(literals))
        if key not in self._sums:
            free = [literal for literal in key if abs(literal) != ALIVE]
            total = free if len(set(free)) < 2 else [self.new_variable() for _ in free]
            for count, at_least in enumerate(total if total is not free else (), 1):
                for chosen in combinations(free, count):
                    self._add([at_least, *(-literal for literal in chosen)])
                for chosen in combinations(free, len(free) - count + 1):
                    self._add([-at_least, *chosen])
            self._sums[key] = (*[ALIVE] * key.count(ALIVE), *total, *[DEAD] * key.count(DEAD))
        return self._sums[key]

    def _add_difference(self, pairs: Iterable[tuple[int, int]]) -> None:
        """At least one pair is unequal."""
        differences = {pair: self.new_variable() for pair in dict.fromkeys(pairs) if pair[0] != pair[1]}
        for (one, other), differs in differences.items():
            self._add([-differs, one, other])
            self._add([-differs, -one, -other])
        self._add([DEAD, *differences.values()])

    def _counted(self, frame: Frame, cap: int) -> Sequence[int]:
        """A totalizer: unary sums merged in pairs, up to `cap`. They may be too high, but not too low."""
        sums = [[each] * min(times, cap) for each, times in Counter(frame.values()).items() if each != DEAD]
        while len(sums) > 1:
            merged = [
                self._merged(one, other, cap) for one, other in zip(sums[::2], sums[1::2], strict=False)
            ]
            sums = merged + sums[2 * len(merged) :]
        return sums[0] if sums else []

    def _merged(self, one: list[int], other: list[int], cap: int) -> list[int]:
        total = [ALIVE, *(self.new_variable() for _ in range(min(len(one) + len(other), cap)))]
        for i, first in enumerate([ALIVE, *one]):
            for j, second in enumerate([ALIVE, *other][: len(total) - i]):
                self._add([-first, -second, total[i + j]])
        return total[1:]


@lru_cache(maxsize=8)
def recipe_for(table: Table) -> Recipe:
    groups = _groups(table)
    boxes = _boxes(groups)
    pickers = []
    for state in (0, 1):
        wanted = sum(1 << index for index in INDICES if table[index] == state)
        certain = {ranges: members for ranges, members in boxes.items() if not members & ~wanted}
        primes = {ranges: members for ranges, members in certain.items() if not _can_widen(ranges, certain)}
        chosen = list(primes) if len(primes) <= MAX_PRIMES else _cover(primes, wanted)
        pickers.append([_picker(groups, ranges, state) for ranges in chosen])
    return Recipe(groups, *pickers)


def places_read(table: Table) -> list[int]:
    """Those of the neighbourhood that ever make a difference."""
    return [place for place, bit in enumerate(BITS) if any(table[n] != table[n ^ bit] for n in INDICES)]


def _groups(table: Table) -> list[list[int]]:
    """Places of one row go together if swapping their cells never makes a difference."""
    groups: list[list[int]] = []
    for place in places_read(table):
        for group in groups:
            both = BITS[place] | BITS[group[0]]
            unequal = (index for index in INDICES if index & both == BITS[place])
            if group[0] // 3 == place // 3 and all(table[index] == table[index ^ both] for index in unequal):
                group.append(place)
                break
        else:
            groups.append([place])
    return groups


def _boxes(groups: list[list[int]]) -> dict[Ranges, int]:
    """For each choice of ranges, the neighbourhoods that are within them, as the bits of a number."""
    boxes: dict[Ranges, int] = {(): (1 << len(INDICES)) - 1}
    for group in groups:
        mask = sum(BITS[place] for place in group)
        within = {
            (least, most): sum(1 << index for index in INDICES if least <= (index & mask).bit_count() <= most)
            for least, most in combinations_with_replacement(range(len(group) + 1), 2)
        }
        boxes = {(*ranges, span): boxes[ranges] & within[span] for ranges, span in product(boxes, within)}
    return boxes


def _can_widen(ranges: Ranges, certain: dict[Ranges, int]) -> bool:
    return any(
        (*ranges[:at], wider, *ranges[at + 1 :]) in certain
        for at, (least, most) in enumerate(ranges)
        for wider in ((least - 1, most), (least, most + 1))
    )


def _cover(primes: dict[Ranges, int], left: int) -> list[Ranges]:
    """Greedily."""
    chosen = []
    while left:
        gains = {ranges: (members & left).bit_count() for ranges, members in primes.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        left &= ~primes[chosen[-1]]
    return chosen


def _picker(groups: list[list[int]], ranges: Ranges, state: int) -> Picker:
    """Either a sum is out of its range, or the next state is this one."""
    result = sum(map(len, groups))
    negatives = result + 1
    picks, start = [], 0
    for group, (least, most) in zip(groups, ranges, strict=True):
        picks += [negatives + start + least - 1] * (least > 0) + [start + most] * (most < len(group))
        start += len(group)
    outcome = result if state else negatives + result
    return itemgetter(*picks or [outcome], outcome)  # with just one, it would give no tuple
