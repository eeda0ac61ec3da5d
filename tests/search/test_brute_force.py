"""Every kind of search against all the patterns of a small box, in random rules."""

import random
from collections import Counter
from functools import partial

import numpy as np
import pytest
from support.reference import shifted, step_array, step_endless
from support.searching import (
    IMAGES,
    cells_in,
    cells_of,
    every_pattern,
    inline,
    runs_in_box,
    shape_of,
)
from support.tables import grid_of, letters_of, random_rule, table_of

import life
from life._universe.universe import handle_of
from life.search import likeness
from life.search.spaces import Space

pytestmark = pytest.mark.usefixtures("tiny_stints")

# The period, and how far left and up.
MOTIONS = {period: (period, 0, 0) for period in range(1, 7)}
MOTIONS |= {"c": (1, 0, 1), "c/2": (2, 0, 1), "2c/2": (2, 0, 2), "c/2d": (2, 1, 1), "c/3": (3, 0, 1)}
MOTIONS |= {"2c/4": (4, 0, 2), "c/4": (4, 0, 1), "c/3d": (3, 1, 1), "c/4d": (4, 1, 1), "(2,1)c/5": (5, 1, 2)}


def lively_rule(chance):
    """Unlike most random rules, these keep many patterns within a box."""

    def term(count):
        letters = "".join(letter for letter in letters_of(count) if chance.random() < 0.5)
        return f"{count}{letters}" * bool(letters)

    kind = chance.choice(["Hensel", "Hensel", "counts", "H", "V", "B0"])
    if kind == "B0":
        return (
            "B0"
            + "".join(n for n in "12345" if chance.random() < 0.7)
            + "/S"
            + chance.choice(["", "1", "01"])
        )
    if kind == "Hensel":
        return "B" + "".join(map(term, range(2, 6))) + "/S" + "".join(map(term, range(1, 6)))
    births, survivals = ("".join(n for n in counts if chance.random() < 0.6) for counts in ("234", "01234"))
    return f"B{births}/S{survivals}{kind.replace('counts', '')}"


def recurring_runs(runs, rule, period, left, up):
    """Those of the runs that come back so, and no sooner."""

    def returns(run, parts):
        is_whole = period % parts == left % parts == up % parts == 0
        if not is_whole or (table_of(rule)[0] and period // parts % 2):  # a background blinks
            return False
        return cells_in(run[period // parts]) == shifted(cells_in(run[0]), -left // parts, -up // parts)

    runs = runs[(np.roll(runs[:, 0], (-up, -left), (1, 2)) == runs[:, -1]).all(axis=(1, 2))]
    return [run for run in runs if returns(run, 1) and not any(returns(run, n) for n in range(2, period + 1))]


def is_one_island(run):
    """Then it cannot be parted, so it must be listed."""
    left = cells_in(run[0]) - {start := min(cells_in(run[0]))}
    island = [start]
    for x, y in island:
        island += (touching := {(a, b) for a, b in left if abs(a - x) < 2 and abs(b - y) < 2})
        left -= touching
    return not left


def recurring_cases(chance):
    """Each has a search's first argument, its options, and the runs that solve it. Most have few or none."""
    rule, (width, height) = lively_rule(chance), chance.choice([(4, 4), (4, 4), (5, 3), (3, 5), (3, 4)])
    by_length = runs_in_box(every_pattern(width, height)[1:], rule, 6, every_length=True)
    for what, (period, left, up) in MOTIONS.items():
        runs = recurring_runs(by_length[period], rule, period, left, up)
        if table_of(rule)[0] and period % 2:
            continue
        if runs or chance.random() < 0.1:
            yield what, {"size": (width, height), "rule": rule}, runs
        for _ in range(2 if runs else 0):
            options, some = narrowed(chance, runs, ["D2_x" if left else "D2_+"] if up else list(IMAGES))
            yield what, {"size": (width, height), "rule": rule} | options, some


def narrowed(chance, runs, symmetries):
    options, example = {}, chance.choice(runs)[0]
    if chance.random() < 0.4:
        symmetry = chance.choice(symmetries)
        if all(image(example).shape == example.shape for image in IMAGES[symmetry]):
            options["symmetry"] = symmetry
            runs = [run for run in runs if all((run[0] == image(run[0])).all() for image in IMAGES[symmetry])]
    if chance.random() < 0.4:
        drawn = [chance.choices([str(int(cell)), "0", "?"], [4, 1, 16])[0] for cell in example.flat]
        known = np.array(drawn).reshape(example.shape)
        options["known"] = "".join("".join(row) + "\n" for row in known)
        runs = [run for run in runs if ((known == "?") | (run[0] == (known == "1"))).all()]
    if chance.random() < 0.5:
        most = options["max_population"] = min((run[0].sum() for run in runs), default=4) + chance.randint(
            -1, 1
        )
        runs = [run for run in runs if run[0].sum() <= most]
    return options, runs


@pytest.mark.parametrize("seed", range(6))
def test_what_recurs_is_found_if_and_only_if_it_exists(seed):
    chance, answers = random.Random(seed), Counter()
    while min(answers["found"], answers["none"]) < 10:
        for what, options, runs in recurring_cases(chance):
            function = life.search.oscillator if isinstance(what, int) else life.search.spaceship
            search = partial(function, what, **options, **inline(chance.randint(1, 3)))
            is_square = options["rule"][-1] != "H"
            if not is_square and options.get("symmetry") in ("C4", "D2_+", "D4_+", "D8"):
                continue
            answers[(one := search()).status] += 1
            assert one.status == ("found" if runs else "none"), (what, options)
            if solutions := {cells_in(run[0]) for run in runs}:
                (least,) = search(smallest=True).patterns
                assert {cells_of(one.patterns[0]), cells_of(least)} <= solutions, (what, options)
                assert least.population == min(map(len, solutions)), (what, options)
            if 0 < len(runs) < 60 and is_square:
                check_all_are_listed_once(search(all=True), runs, options)


def check_all_are_listed_once(result, runs, options):
    stride = 1 + bool(table_of(options["rule"])[0])
    shapes = {cells_in(run[0]): shape_of(map(cells_in, run[:-1:stride])) for run in runs}
    listed = [shapes[cells_of(pattern)] for pattern in result.patterns]
    assert result.complete and len(set(listed)) == len(listed), options
    assert {shapes[cells_in(run[0])] for run in runs if is_one_island(run)} <= set(listed), options


@pytest.mark.parametrize("seed", range(12))
def test_a_rule_with_no_symmetry_loses_nothing(seed):
    chance, table = random.Random(seed), table_of("B3/S23").copy()
    table[[n for n in chance.sample(range(512), 60) if n.bit_count() > 1]] ^= True
    rule, period = life.Rule.from_table(table).rule, 1 + seed % 2
    runs = recurring_runs(runs_in_box(every_pattern(4, 4)[1:], rule, period), rule, period, 0, 0)
    result = life.search.oscillator(period, (4, 4), rule=rule, all=True, **inline(2))
    shapes = {cells_in(run[0]): shape_of(map(cells_in, run), [(1, 0, 0, 1)]) for run in runs}
    listed = [shapes[cells_of(pattern)] for pattern in result.patterns]
    assert len(set(listed)) == len(listed)
    assert {shapes[cells_in(run[0])] for run in runs if is_one_island(run)} <= set(listed)


@pytest.mark.parametrize(
    "form", ["T{w},{h}", "P{w},{h}", "K{w}*,{h}", "K{w},{h}*", "C{w},{h}", "S{w}", "T{w}+1,{h}", "T{w},{h}-1"]
)
@pytest.mark.parametrize("family", ["B/S", "Hensel", "MAP", "B/SH"])
def test_parents_on_every_finite_grid(form, family):
    chance = random.Random(form + family)
    rule, generations = (
        f"{random_rule(family, chance.randrange(99))}:{grid_of(form, 3, 3)}",
        chance.randint(1, 2),
    )
    patterns = every_pattern(3, 3)
    children = [step_array(cells, generations, rule=rule).tobytes() for cells in patterns]
    statuses = set()
    for target in [patterns[number] for number in chance.sample(range(512), 5)] + [
        np.frombuffer(chance.choice(children), bool).reshape(3, 3)
    ]:
        parents = [
            cells for cells, child in zip(patterns, children, strict=True) if child == target.tobytes()
        ]
        seed = life.Universe.from_array(target, rule=rule)
        result = life.search.parent(seed, generations, smallest=True, **inline(2))
        statuses.add(result.status)
        assert [each.population for each in result.patterns] == sorted(map(np.sum, parents))[:1]
        assert result.complete and (result.orphan is None) == bool(parents)
    assert "found" in statuses


@pytest.mark.parametrize("seed", range(16))
def test_all_the_parents_on_the_plane(seed):
    chance = random.Random(seed)
    rule = lively_rule(chance)
    while rule[-1] == "H" or rule.startswith("B0"):
        rule = lively_rule(chance)
    target = np.zeros((4, 4), bool)
    target[1:3, 1:3] = [[1, chance.random() < 0.5], [chance.random() < 0.5, 1]]
    runs = runs_in_box(every_pattern(4, 4), rule, 1)
    parents = [cells_in(run[0]) for run in runs[(runs[:, 1] == target).all(axis=(1, 2))]]
    parents = [cells for cells in parents if len(cells) <= 6]
    result = life.search.parent(
        target, margin=1, edges="plane", rule=rule, max_population=6, all=True, **inline()
    )
    listed = sorted(shape_of([cells_of(pattern)]) for pattern in result.patterns)
    assert result.complete and listed == sorted({shape_of([cells]) for cells in parents})


@pytest.mark.filterwarnings("ignore:under a B0 rule")
@pytest.mark.parametrize("generations", [1, 2, 3])
@pytest.mark.parametrize(
    "rule", ["B01245/S0125", "B0134/S1245678", "B013/S2:T4,0", "B3/S23:T0,4", "B0124/S03:P4,0"]
)
def test_parents_on_an_endless_grid_keep_their_background(rule, generations):
    start = life.Universe.from_cells([(0, 1), (1, 0), (1, 1), (2, 1), (2, 2), (3, 3)], rule=rule)
    for first in range(2):
        child = start.advanced(first + generations)
        (found,) = life.search.parent(child, generations, margin=4, **inline()).patterns
        assert step_endless(cells_of(found), generations, rule=rule, odd=first) == cells_of(child)
        assert found.generation == first and found.step(generations) == child


def test_parents_that_are_shifts_round_a_torus_count_once():
    patterns = every_pattern(3, 3)
    parents = [cells for cells in patterns if not step_array(cells).any()]
    orbits = {
        min(
            np.roll(np.rot90(side, turns), (dy, dx), (0, 1)).tobytes()
            for side in (cells, cells.T)
            for turns in range(4)
            for dy, dx in np.ndindex(3, 3)
        )
        for cells in parents
    }
    assert len(life.search.parent(life.Universe(3, 3), all=True, **inline()).patterns) == len(orbits)


def test_parents_on_a_large_empty_torus_are_told_apart_without_trying_every_shift():
    key = likeness.of_parents(Space.before(handle_of(life.Universe(10**4, 10**4)), 1))
    row, column, gapped = [(9999, 0), (0, 0)], [(7, 7), (7, 8)], [(0, 0), (2, 0)]
    assert key([frozenset(row)]) == key([frozenset(column)]) != key([frozenset(gapped)])


@pytest.mark.parametrize("seed", range(20))
def test_a_template_with_names(seed):
    chance = random.Random(seed)
    symbols = np.array(chance.choices(["0", "1", "?", "a", "-a", "b"], [2, 1, 16, 2, 1, 2], k=36)).reshape(
        3, 3, 4
    )
    runs = runs_in_box(every_pattern(4, 3)[1:], "B3/S23", 2)
    runs = runs[runs[:, symbols == "1"].all(axis=1) & ~runs[:, symbols == "0"].any(axis=1)]
    for name in "ab":
        values = np.concatenate([runs[:, symbols == name], ~runs[:, symbols == f"-{name}"]], axis=1)
        runs = runs[values.all(axis=1) | ~values.any(axis=1)]
    text = "\n\n".join("\n".join(map(" ".join, grid)) for grid in symbols)
    result = life.search.template(text, all=True, **inline(2))
    listed = sorted(shape_of([cells_of(pattern)]) for pattern in result.patterns)
    assert result.complete and listed == sorted({shape_of([cells_in(run[0])]) for run in runs})
