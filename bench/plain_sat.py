"""The usual encoding of a B/S rule, 190 clauses a cell for Life, on Kissat: `plain_sat SEED KIND ...`."""

import random
import sys
from collections.abc import Iterator
from itertools import combinations

from pysat.card import CardEnc
from pysat.solvers import Kissat404

from life._sat.template import ALIVE, DEAD, NEIGHBOURHOOD, Template
from life.cli import search
from life.search.problems import Parent, Recurring

AROUND = [step for step in NEIGHBOURHOOD if step != (0, 0)]


def rule_clauses(table: bytes, middle: int, around: list[int], result: int) -> Iterator[list[int]]:
    """For each run of counts with one outcome, any that many alive and the right number dead give it."""
    fates = [
        [table[16 * state + (ones := (1 << n) - 1) % 16 + ones // 16 * 32] for n in range(9)]
        for state in (0, 1)
    ]
    for state in (None, 0, 1):
        for outcome in (0, 1):
            holds = [
                all(fates[s][n] == outcome for s in ((0, 1) if state is None else [state])) for n in range(9)
            ]
            for least, most in runs_of(holds):
                if state is None or any(fates[0][n] != fates[1][n] for n in range(least, most + 1)):
                    ending = [result if outcome else -result, *{None: [], 0: [middle], 1: [-middle]}[state]]
                    for live in combinations(range(8), least):
                        for dead in combinations(sorted({*range(8)} - {*live}), 8 - most):
                            yield [*(-around[n] for n in live), *(around[n] for n in dead), *ending]


def runs_of(holds: list[bool]) -> list[tuple[int, int]]:
    starts = [n for n in range(9) if holds[n] and (n == 0 or not holds[n - 1])]
    ends = [n for n in range(9) if holds[n] and (n == 8 or not holds[n + 1])]
    return list(zip(starts, ends, strict=True))


def clauses_of(template: Template, most: int | None) -> Iterator[list[int]]:
    first, top = template.frames[0], max(max(frame.values()) for frame in template.frames)
    shapes = list(rule_clauses(template.tables[0], 9, list(range(1, 9)), 10))
    yield [ALIVE]
    for before, after in zip(template.frames, template.frames[1:], strict=False):
        before = before | {beyond: before[cell] for beyond, cell in template.seams}
        for (x, y), result in after.items():
            literals = [0, *(before.get((x + dx, y + dy), DEAD) for dx, dy in [*AROUND, (0, 0)]), result]
            literals += [-each for each in reversed(literals[1:])]
            yield from (clause for shape in shapes if ALIVE not in (clause := [literals[n] for n in shape]))
    if not template.may_be_empty:
        yield list(first.values())
    for time, (dx, dy) in template.early_returns():
        pairs = [(first.get((x - dx, y - dy), DEAD), each) for (x, y), each in template.frames[time].items()]
        yield list(range(top + 1, top + len(pairs) + 1))
        for differs, (one, other) in enumerate(pairs, top + 1):
            yield from ([-differs, one, other], [-differs, -one, -other])
        top += len(pairs)
    if most is not None:
        free = [each for each in first.values() if abs(each) != ALIVE]
        yield from CardEnc.atmost(free, most - list(first.values()).count(ALIVE), top).clauses


def main() -> None:
    options = search.make_parser().parse(sys.argv[2:])
    problem = search.problem_of(options)
    assert isinstance(problem, Recurring | Parent)
    clauses = list(clauses_of(problem.template, options.max_population))
    start = random.Random(int(sys.argv[1])).randrange(len(clauses))  # its luck; the binding takes no seed
    print("Satisfiable" if Kissat404(clauses[start:] + clauses[:start]).solve() else "Unsatisfiable")


if __name__ == "__main__":
    main()
