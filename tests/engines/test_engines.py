"""Every kernel and every engine against the reference Life, on whatever Hypothesis thinks of."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import reference
from support.kernels import KERNELS, forcing

import life
from life._universe.universe import handle_of

pytestmark = pytest.mark.filterwarnings("ignore:under a B0 rule")

PLANE_ENGINES = ("tiles", "hashlife", "auto")


def rules(least_birth):
    def digits(least):
        return st.sets(st.integers(least, 8)).map(lambda counts: "".join(map(str, sorted(counts))))

    return st.just(reference.LIFE) | st.builds("B{}/S{}".format, digits(least_birth), digits(0))


def near(*marks):
    return st.builds(int.__add__, st.sampled_from(marks), st.integers(-2, 2))


# Words and vectors end at multiples of 64, less a block's two margins of 8, 16 or 32.
sides = st.integers(1, 3) | st.integers(1, 70) | near(32, 48, 64, 96, 112, 128, 192, 256, 512)
seeds = st.integers(0, 2**32)


def soup(seed, height, width, density=0.4):
    return np.random.default_rng(seed).random((height, width)) < density


def cells_of(universe):
    return {(col, row) for row, col in universe.live_cells().tolist()}


def test_a_kernel_can_be_forced_and_a_wrong_name_is_refused():
    assert "portable" in KERNELS
    with forcing("sse9"), pytest.raises(life.LifeError, match="LIFE_KERNEL=sse9"):
        life.Universe()


@pytest.mark.parametrize("kernel", KERNELS)
@given(
    sides,
    sides,
    st.sampled_from(["torus", "dead"]),
    rules(0),
    st.lists(st.integers(0, 35), max_size=2),
    seeds,
)
def test_a_field_of_any_size(kernel, width, height, edges, rule, steps, seed):
    cells = soup(seed, height, width)
    with forcing(kernel):
        universe = life.Universe.from_array(cells, edges=edges, rule=rule)
    for generations in steps:
        universe.step(generations)
    expected = reference.step_array(cells, sum(steps), rule=rule, edges=edges)
    assert np.array_equal(universe, expected)
    assert universe.population == expected.sum()


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_a_field_of_several_blocks_each_way(edges):
    cells = soup(1, 1541, 2761)
    assert np.array_equal(life.step(cells, 34, edges=edges), reference.step_array(cells, 34, edges=edges))


@pytest.mark.parametrize("rule", ["B3/S23", "B0123478/S34678", "B36/S23"])
@settings(max_examples=15)
@given(st.integers(1, 9), st.integers(1, 9), st.integers(4096, 9000), seeds)
def test_skipping_whole_periods_lands_where_stepping_does(rule, width, height, generations, seed):
    skipped = life.Universe.from_array(soup(seed, height, width), rule=rule)
    stepped = skipped.copy().step(generations % 1000)
    for _ in range(generations // 1000):
        stepped.step(1000)
    assert np.array_equal(skipped.step(generations), stepped)


places = st.integers(-70, 70)
actions = st.one_of(
    st.tuples(st.just("step"), st.integers(0, 20)),
    st.tuples(st.just("edit"), places, places, st.integers(1, 30), seeds),
    st.tuples(st.just("engine"), st.sampled_from(PLANE_ENGINES)),
    st.tuples(st.just("rule"), rules(2)),
    st.tuples(st.just("copy")),
)


@pytest.mark.parametrize("kernel", KERNELS)
@settings(max_examples=60)
@given(st.sampled_from(PLANE_ENGINES), rules(1), seeds, st.lists(actions, max_size=8))
def test_the_plane_through_steps_edits_and_changes_of_engine(kernel, engine, rule, seed, script):
    with forcing(kernel):
        universe = life.Universe(edges="plane", engine=engine, rule=rule)
    model = np.zeros((541, 541), dtype=bool)  # its middle is (0, 0), and nothing can reach its edges
    for action, *arguments in [("edit", -9, -9, 20, seed), ("step", 8), *script, ("step", 5)]:
        if action == "step":
            universe.step(*arguments)
            model = reference.step_array(model, *arguments, rule=universe.rule, edges="dead")
        elif action == "edit":
            row, col, side, cells_seed = arguments
            cells = soup(cells_seed, side, side)
            universe[row : row + side, col : col + side] = cells
            model[270 + row : 270 + row + side, 270 + col : 270 + col + side] = cells
        elif action == "copy":
            universe = universe.copy()
        else:
            setattr(universe, action, *arguments)
        assert np.array_equal(universe[-270:271, -270:271], model)
    expected = reference.shifted(reference.cells_from_array(model), -270, -270)
    assert (universe.population, universe.bounds) == (len(expected), reference.bounds(expected))


@settings(max_examples=40)
@given(rules(3), seeds, st.lists(st.integers(0, 300), min_size=1, max_size=4), st.sampled_from([1, 2000]))
def test_the_engines_agree_on_longer_runs_however_they_are_split(rule, seed, steps, memory):
    def start(engine, **options):
        return life.Universe.from_array(
            soup(seed, 30, 30), edges="plane", rule=rule, engine=engine, **options
        )

    expected = start("tiles").step(sum(steps))
    for universe in (start("hashlife", memory=memory), start("auto"), start("tiles")):
        for generations in steps:
            universe.step(generations)
        assert universe == expected
        assert (universe.bounds, universe.generation) == (expected.bounds, sum(steps))


far = st.builds(
    lambda power, sign, rest: sign * 2**power + rest, st.integers(0, 370), st.sampled_from([-1, 1]), places
)


@given(far, far, st.integers(0, 3), seeds)
def test_a_tree_turns_and_moves_any_distance(rows, cols, turns, seed):
    cells = soup(seed, 40, 50)
    cells[0, 0] = cells[-1, -1] = True
    universe = (
        life.Universe.from_array(cells, edges="plane", engine="hashlife").rotated(turns).shifted(rows, cols)
    )
    expected = np.rot90(cells, turns)
    height, width = expected.shape
    assert universe.bounds == (cols, rows, cols + width - 1, rows + height - 1)
    assert np.array_equal(universe[rows : rows + height, cols : cols + width], expected)
    assert universe.population == cells.sum()


@pytest.mark.parametrize("engine", ["field", "tiles", "hashlife"])
@given(
    st.integers(0, 9) | st.sampled_from([61, 62, 63, 100, 377]), st.integers(-6, 2), st.integers(-6, 2), seeds
)
def test_a_zoomed_out_view_counts_each_cell_in_its_own_square(engine, scale, left, top, seed):
    universe = life.Universe(150, 130) if engine == "field" else life.Universe(edges="plane", engine=engine)
    universe.place(soup(seed, 130, 150, 0.1), -41, -77)
    counts = Counter((x >> scale, y >> scale) for x, y in cells_of(universe))
    squares = [counts[left + x, top + y] for y in range(7) for x in range(9)]
    shades = handle_of(universe).get_density((left << scale, top << scale, 9, 7), scale)
    assert list(shades) == [count and 1 + 254 * count // 4**scale for count in squares]


def test_a_pattern_that_outgrows_the_cap_stays_whole_at_the_generation_it_reached():
    for engine in PLANE_ENGINES:
        universe = life.Universe.from_array(
            soup(1, 20, 20), edges="plane", rule="B2/S", engine=engine, memory=1
        )
        with pytest.raises(life.LifeError, match="out of memory"):
            universe.step(10**6)
        assert universe.generation > 100
        for other in PLANE_ENGINES:
            expected = life.Universe.from_array(soup(1, 20, 20), edges="plane", rule="B2/S", engine=other)
            assert universe == expected.step(universe.generation)


def test_hashlife_shares_the_cap_anew_between_nodes_and_leaves_before_it_gives_up():
    def start(**options):
        universe = life.Universe(edges="plane", rule="B2/S", **options)
        return universe.place(life.Universe.random(600, 600, rng=1), 0, 0)

    assert start(engine="hashlife", memory=1).step(600) == start(engine="tiles").step(600)


def test_a_cache_that_fills_the_cap_makes_way_for_saving_and_for_another_engine():
    universe = life.Universe.from_array(soup(1, 700, 700), edges="plane", engine="hashlife", memory=3).step(
        2000
    )
    assert life.parse(universe.to_text("mc")) == universe
    expected = universe.step(500).population
    universe.engine = "tiles"
    assert universe.population == expected
