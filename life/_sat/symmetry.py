"""The turns that a rule allows, and searching only one image of each pattern.

The turns and changes of phase that take every solution to another sort the cells into orbits. Read the cells
in a fixed order, and call the first of each orbit its leader. Of a solution's images, there is always one in
which the first orbit that has a live cell has a live leader. So only those are searched. If a pattern can be
moved until it touches the top, the leaders of the top row are all that need be tried. If it can be moved
into the corner, it may be taken to touch the left too: of its images in the corner, take the one whose first
live cell in the top row comes soonest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from life._geometry import Box, Cell
from life._sat.clauses import BITS, Clause, places_read
from life._sat.template import ALIVE, DEAD, NEIGHBOURHOOD, Cells, Table, Template, cells_in

Turn = tuple[int, int, int, int]  # a matrix, row by row; flips count as turns here
Permutation = dict[int, int]  # of literals

MIRROR: Turn = (-1, 0, 0, 1)  # left to right
FLIP: Turn = (1, 0, 0, -1)
HALF_TURN: Turn = (-1, 0, 0, -1)
QUARTER_TURN: Turn = (0, -1, 1, 0)
TRANSPOSE: Turn = (0, 1, 1, 0)
SQUARE: list[Turn] = [
    turn for one in (1, -1) for other in (1, -1) for turn in ((one, 0, 0, other), (0, one, other, 0))
]
HEXAGON: list[Turn] = [
    (sign * a, sign * b, sign * c, sign * d)
    for top, bottom in (((1, 0), (0, 1)), ((1, -1), (1, 0)), ((0, -1), (1, -1)))
    for a, b, c, d in (top + bottom, bottom + top)
    for sign in (1, -1)
]


def turned(cells: Iterable[Cell], turn: Turn) -> Cells:
    """About (0, 0)."""
    a, b, c, d = turn
    return frozenset((a * x + b * y, c * x + d * y) for x, y in cells)


def about_middle(turn: Turn, box: Box) -> Callable[[Cell], Cell]:
    a, b, c, d = turn
    twice_x, twice_y = box[0] + box[2], box[1] + box[3]
    dx, dy = (twice_x - a * twice_x - b * twice_y) // 2, (twice_y - c * twice_x - d * twice_y) // 2
    return lambda cell: (a * cell[0] + b * cell[1] + dx, c * cell[0] + d * cell[1] + dy)


@lru_cache(maxsize=8)
def turns_of(tables: tuple[Table, ...]) -> list[Turn]:
    """Those that make no difference to the rule: a hexagon's, or a square's."""
    groups = ([turn for turn in group if allows(tables, turn)] for group in (SQUARE, HEXAGON))
    return max(groups, key=len)


@lru_cache(maxsize=256)
def allows(tables: tuple[Table, ...], turn: Turn) -> bool:
    for table in tables:
        bits = {NEIGHBOURHOOD[place]: BITS[place] for place in places_read(table)}
        if turned(bits, turn) != bits.keys():
            return False
        images = [0]
        for cell in reversed(NEIGHBOURHOOD):
            bit = bits[min(turned([cell], turn))] if cell in bits else 0
            images += [image | bit for image in images]
        if bytes(table[image] for image in images) != table:
            return False
    return True


def orbits_of(template: Template, *, with_phases: bool) -> list[list[int]]:
    """Each has its leader first. A limit on the population of generation 0 must go without the phases."""
    if template.shift is None:
        return []
    permutations = [each for each in _permutations(template, with_phases) if each]
    if not permutations and not template.slides:
        return []
    seen, orbits = {ALIVE, DEAD}, []
    for cell in _edges(template)[0] if template.slides else cells_in(template.box):
        for leader in (frame[cell] for frame in template.frames if frame[cell] not in seen):
            seen.add(leader)
            orbits.append(orbit := [leader])
            for literal in orbit:  # it grows as it is read
                images = sorted({permutation[literal] for permutation in permutations} - seen)
                seen.update(images)
                orbit += images
    return orbits


def leading_clauses(
    template: Template, orbits: Sequence[list[int]], new_variable: Callable[[], int]
) -> Iterator[Clause]:
    none_so_far = ALIVE
    for leader, *others in orbits:
        yield from ([-none_so_far, leader, -other] for other in others)
        before, none_so_far = none_so_far, new_variable()
        yield [-before, leader, none_so_far]
    if template.slides:
        yield [-none_so_far]
    if template.slides_across:
        yield [frame[cell] for frame in template.frames for cell in _edges(template)[1]]


def _edges(template: Template) -> tuple[list[Cell], list[Cell]]:
    """The top row and the left column. If nothing moves they can swap roles, and the longer leads better."""
    left, top, right, bottom = template.box
    row, column = cells_in((left, top, right, top)), cells_in((left, top, left, bottom))
    is_swapped = template.slides_across and template.shift == (0, 0) and len(column) > len(row)
    return (column, row) if is_swapped else (row, column)


def _permutations(template: Template, with_phases: bool) -> Iterator[Permutation | None]:
    frames, tables, box = template.frames, template.tables, template.box
    dx, dy = template.shift or (0, 0)
    is_square = box[2] - box[0] == box[3] - box[1]
    for turn in SQUARE[1:]:
        if (is_square or turn[0]) and turned([(dx, dy)], turn) == {(dx, dy)} and allows(tables, turn):
            move = about_middle(turn, box)
            yield _permutation((each, frame[move(cell)]) for frame in frames for cell, each in frame.items())
    if with_phases and not (dx or dy):
        later = (frames[(time + len(tables)) % template.period] for time in range(len(frames)))
        pairs = zip(frames, later, strict=True)
        yield _permutation((each, other[cell]) for frame, other in pairs for cell, each in frame.items())


def _permutation(pairs: Iterable[tuple[int, int]]) -> Permutation | None:
    """None unless known cells go to their like, and cells that are tied stay so."""
    images = {ALIVE: ALIVE, DEAD: DEAD}
    is_function = all(images.setdefault(literal, image) == image for literal, image in pairs)
    return images if is_function and len(set(images.values())) == len(images) else None
