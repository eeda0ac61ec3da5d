"""A find without its bystanders, and all the places where it could be found again.

A solver that is asked for an oscillator may leave a block beside it, and one that is asked for every still
life would list each pair of them at each distance. So a find that recurs is cut down to a least piece: one
that cannot be parted into a solution and something else that runs by itself. A piece is then ruled out
wherever nothing else is near enough to touch it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product

from pysat.solvers import Cadical195

from life._geometry import Shift
from life._sat.clauses import Clause, Encoder
from life._sat.symmetry import turned, turns_of
from life._sat.template import ALIVE, DEAD, Frame, History, Template, moved, near

APART = 2  # dead cells between two patterns, for no cell to have a neighbour in both


def history_in(template: Template, model: list[int]) -> History:
    """A solver's model may leave out a variable that no clause has. Those are dead."""
    true = {literal for literal in model if literal > 0}
    return [
        frozenset(cell for cell, literal in frame.items() if (abs(literal) in true) == (literal > 0))
        for frame in template.frames
    ]


def least_piece(template: Template, find: History) -> History:
    while template.shift is not None and (smaller := _smaller_piece(template, find)):
        find = smaller
    return find


def stands_apart(piece: History, find: History) -> bool:
    return all(near(a, APART).isdisjoint(b - a) for a, b in zip(piece, find, strict=True))


def ruling_out(problem: Template, find: History, frames: list[Frame]) -> Iterator[Clause]:
    """Wherever it solves the problem. The literals are those of `frames`, which may be a guess's."""
    if problem.shift is None:
        yield [-literal if cell in find[0] else literal for cell, literal in frames[0].items()]
        return
    left, top, right, bottom = problem.box
    times = Counter(chain.from_iterable(frame.values() for frame in problem.frames))
    for image in _images(problem, find):
        live = [(time, *cell) for time, cells in enumerate(image) for cell in cells]
        dead = [(time, *cell) for time, cells in enumerate(image) for cell in near(cells, APART) - cells]
        _, xs, ys = zip(*live, strict=True)
        across, down = range(left - min(xs), right - max(xs) + 1), range(top - min(ys), bottom - max(ys) + 1)
        for shift in product(across, down):
            needed = _literals(problem.frames, live, shift) | {ALIVE}
            # It fits if none of its cells must be dead, and no other cell is known or tied to be alive.
            fits = DEAD not in needed and sum(times[each] for each in needed) == len(live)
            if fits and DEAD not in (own := _literals(frames, live, shift)):
                yield [*(-literal for literal in own), *_literals(frames, dead, shift)]


def _literals(frames: list[Frame], cells: list[tuple[int, int, int]], shift: Shift) -> set[int]:
    dx, dy = shift
    return {frames[time].get((x + dx, y + dy), DEAD) for time, x, y in cells}


def _images(template: Template, find: History) -> list[History]:
    """Turned, and from each phase on. Of those that differ only by a shift, one is kept."""
    shift, period = template.shift or (0, 0), template.period
    run = [*find, *(moved(cells, shift) for cells in find[1:])]
    images = {}
    for turn in turns_of(template.tables):
        if turned([shift], turn) == {shift}:
            for phase in range(0, period, len(template.tables)):
                x, y = min(turned(run[phase], turn))
                image = [moved(turned(cells, turn), (-x, -y)) for cells in run[phase : phase + period + 1]]
                images[image[0]] = image
    return list(images.values())


def _smaller_piece(template: Template, find: History) -> History | None:
    """This too is a search, with a variable for each island: whether the piece or the rest has it."""
    piece = _islands(template, find)
    islands = {literal for frame in piece.frames for literal in frame.values()} - {DEAD}
    if len(islands) < 2:
        return None
    others = [{cell: -abs(literal) for cell, literal in frame.items()} for frame in piece.frames]
    with Cadical195() as solver:
        taken = Encoder(piece, solver.add_clause).new_variable()
        Encoder(Template(template.tables, template.box, others, may_be_empty=True), solver.add_clause, taken)
        solver.add_clause([-island for island in islands])
        return history_in(piece, solver.get_model()) if solver.solve() else None


def _islands(template: Template, find: History) -> Template:
    """Only the find's cells may live, and those that touch, in one generation or the next, are tied."""
    frames: list[Frame] = []
    touching = []
    for time, (frame, cells) in enumerate(zip(template.frames, find, strict=True)):
        before = find[max(time - 1, 0)]
        frames.append(dict.fromkeys(near(before, 1), DEAD) | {cell: frame[cell] for cell in cells})
        for cell in cells:
            for other in near([cell], 1):
                touching += [(frame[cell], frame[other])] if other in cells else []
                touching += [(frame[cell], frames[max(time - 1, 0)][other])] if other in before else []
    return template._replace(frames=frames).tied(touching)
