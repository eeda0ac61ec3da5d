"""Any table on any grid: every kernel and engine against the reference, and against bgolly."""

import pickle

import dask.array
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import golly, reference
from support.kernels import KERNELS, forcing
from support.seeds import cells_of
from support.tables import FAMILIES, FIELDS, grid_of, random_rule, table_of

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

TUBES = ("T0,{h}", "T{w},0", "P0,{h}", "P{w},0")
PLANE_ENGINES = ("tiles", "hashlife", "auto")
LOPSIDED = random_rule("MAP", 1)

seeds = st.integers(0, 2**32)
rules = st.builds(random_rule, st.sampled_from(("MAP",) * 4 + ("Hensel",) * 2 + FAMILIES), seeds)
sides = st.integers(1, 4) | st.integers(1, 40) | st.integers(60, 135)


def grids(forms):
    return st.builds(grid_of, st.sampled_from(forms), sides, sides, st.integers(-140, 140))


def soup(seed, *shape):
    return np.random.default_rng(seed).random(shape) < 0.4


def shape_for(grid):
    universe = life.Universe(rule=f"Life:{grid}")
    return universe.height, universe.width


def blinks(rule):
    return table_of(rule)[0] and not table_of(rule)[511]


class Mirrored:
    """A universe, and the reference's idea of it. Each method does the same to both."""

    def __init__(self, rule, grid, engine="auto"):
        self.rule, self.suffix, self.engine = rule, grid and f":{grid}", engine
        self.universe = life.Universe(rule=rule + (self.suffix or ":T0,0"), engine=engine)
        self.size = self.universe.width, self.universe.height
        self.cells, self.odd = set(), False

    def step(self, generations):
        self.universe.step(generations)
        rule = self.rule + self.suffix
        if all(self.size):
            before = reference.array_from_cells(self.cells, self.size)
            self.cells = reference.cells_from_array(reference.step_array(before, generations, rule=rule))
        else:
            self.cells = reference.step_endless(self.cells, generations, rule=rule, odd=self.odd)
        self.odd ^= generations % 2 == 1

    def edit(self, x, y, side, seed):
        xs, ys = (
            range(length)[start % length :][:side] if length else range(start, start + side)
            for start, length in zip((x, y), self.size, strict=True)
        )
        patch = soup(seed, len(ys), len(xs))
        self.universe[ys.start : ys.stop, xs.start : xs.stop] = patch
        self.cells = {(x, y) for x, y in self.cells if x not in xs or y not in ys}
        self.cells |= reference.shifted(reference.cells_from_array(patch), xs.start, ys.start)

    def copy(self):
        self.universe = self.universe.copy()

    def unpickle(self):
        generation = self.universe.generation
        self.universe = pickle.loads(pickle.dumps(self.universe))
        assert self.universe.generation == generation

    def reload(self, format):
        self.universe = life.parse(self.universe.to_text(format), engine=self.engine)

    def renumber(self, generation):
        self.universe.generation = generation

    def change_rule(self, rule):
        self.odd = self.odd if blinks(self.rule) else self.universe.generation % 2 == 1
        self.universe.rule = self.rule = rule

    def change_engine(self, engine):
        if not any(self.size):
            self.universe.engine = self.engine = engine

    def follow(self, actions, seed):
        for name, *arguments in [("edit", 0, 0, 140 if all(self.size) else 30, seed), *actions, ("step", 3)]:
            getattr(self, name)(*arguments)
            assert cells_of(self.universe) == self.cells
            assert self.universe.population == len(self.cells)


places = st.integers(-70, 70)
steps = st.tuples(st.just("step"), st.integers(0, 37))
others = st.one_of(
    st.tuples(st.just("edit"), places, places, st.integers(1, 30), seeds),
    st.tuples(st.sampled_from(["copy", "unpickle"])),
    st.tuples(st.just("reload"), st.sampled_from(["rle", "mc"])),
    st.tuples(st.just("renumber"), st.integers(0, 9)),
    st.tuples(st.just("change_rule"), rules),
    st.tuples(st.just("change_engine"), st.sampled_from(PLANE_ENGINES)),
)
histories = st.lists(st.tuples(steps, others), min_size=1, max_size=3).map(lambda pairs: sum(pairs, ()))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("forms", [FIELDS, TUBES], ids=["fields", "tubes"])
@settings(max_examples=50)
@given(st.data(), rules, histories, seeds)
def test_a_field_or_a_tube(kernel, forms, data, rule, actions, seed):
    with forcing(kernel):
        Mirrored(rule, data.draw(grids(forms))).follow(actions, seed)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("engine", PLANE_ENGINES)
@settings(max_examples=20)
@given(rules, histories, seeds)
def test_the_plane(kernel, engine, rule, actions, seed):
    with forcing(kernel):
        Mirrored(rule, "", engine).follow(actions, seed)


@pytest.mark.parametrize("form", FIELDS)
@pytest.mark.parametrize("rule", [LOPSIDED, "B2-a/S12"], ids=["lopsided", "isotropic"])
def test_every_small_field(form, rule):
    """An isotropic rule runs many generations on one filling of the margins."""
    for width, height in [(1, 1), (1, 5), (6, 1), (2, 3), (7, 9), (26, 31), (70, 30)]:
        Mirrored(rule, grid_of(form, width, height)).follow([("step", 1), ("step", 35)], width)


@pytest.mark.parametrize("grid", ["K2761*,1541", "K2761,1542*+1", "C2761,1541", "T2761-700,1541", "S1601"])
def test_a_twisted_field_of_several_blocks(grid):
    cells = soup(1, *shape_for(grid))
    for rule, generations in [(f"{LOPSIDED}:{grid}", 2), (f"B2-a/S12:{grid}", 5)]:
        expected = reference.step_array(cells, generations, rule=rule)
        assert np.array_equal(life.step(cells, generations, rule=rule), expected)


@pytest.mark.parametrize("form", TUBES)
@pytest.mark.parametrize("rule", [LOPSIDED, "B1/S1", "B013568/S01"], ids=["lopsided", "fast", "blinking"])
def test_a_tube_grows_as_far_as_its_cells_go(form, rule):
    Mirrored(rule, grid_of(form, 9, 9)).follow(
        [("step", 700), ("edit", -2000, -2000, 5, 1), ("step", 131)], 1
    )


@pytest.mark.parametrize("grid", ["K6*,5", "S5", "C4,5", "T5+2,4", "T0,0", "T0,12"])
def test_skipping_periods_keeps_a_blinking_background_in_phase(grid):
    skipped = life.parse("2o$2o!", rule=f"B03/S23:{grid}" if "0," not in grid else f"B017/S1:{grid}")
    stepped = skipped.copy().step(1)
    for _ in range(5):
        stepped.step(1000)
    assert skipped.step(5001) == stepped


# ---- Arrays ----


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("form", FIELDS)
def test_a_batch_large_enough_for_stacks(kernel, form):
    for seed, (width, height) in enumerate([(6, 8), (8, 2), (2, 70)]):
        grid = grid_of(form, width, height)
        rule = f"{random_rule('MAP', seed)}:{grid}"
        fields = soup(seed, 530, *shape_for(grid))
        with forcing(kernel):
            after = life.step(fields, 3, rule=rule)
        for n in (0, 63, 64, 511, 512, 529):
            assert np.array_equal(after[n], reference.step_array(fields[n], 3, rule=rule))


@pytest.mark.parametrize("edges", reference.LETTERS)
@pytest.mark.parametrize("rule", [LOPSIDED, "B2/S34H", "B2-a/S12", "W30"], ids=["MAP", "H", "Hensel", "W"])
def test_an_array_in_column_order(edges, rule):
    cells = np.asfortranarray(soup(1, 13, 13 if edges == "sphere" else 18))
    expected = reference.step_array(cells, 5, rule=rule, edges=edges)
    assert np.array_equal(life.step(cells, 5, rule=rule, edges=edges), expected)


@pytest.mark.parametrize("form", FIELDS)
@pytest.mark.usefixtures("chunks_stay_apart")
def test_a_dask_array(form):
    grid = grid_of(form, 40, 30)
    cells, rule = soup(1, *shape_for(grid)), f"{LOPSIDED}:{grid}"
    chunked = dask.array.from_array(cells, chunks=16)
    after = life.step(chunked, 11, rule=rule)
    assert after.chunks == chunked.chunks
    assert np.array_equal(after.compute(), reference.step_array(cells, 11, rule=rule))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("rule", ["B2-a/S12", "B3/S2-i34q", "B2n3/S23-q"])
def test_tiles_miss_no_change_across_edits_and_copies(kernel, rule):
    """They step only the rows near the last step's changes, of which an edit or a copy must lose none."""
    draw = np.random.default_rng(1)
    with forcing(kernel):
        tiles, hashlife = (
            life.Universe(edges="plane", rule=rule, engine=engine).place(soup(1, 150, 150), 0, 0)
            for engine in ("tiles", "hashlife")
        )
        for turn in range(150):
            row, col = draw.integers(150, size=2).tolist()
            for universe in tiles, hashlife:
                universe[row, col] = True
                universe.step(8 + (turn % 20 == 0))
            tiles = tiles.copy() if turn % 7 == 0 else tiles
    assert cells_of(tiles) == cells_of(hashlife)


# ---- bgolly ----


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("seed", "form"), list(enumerate([*FIELDS, *TUBES, "", "", ""])))
def test_a_random_rule_runs_as_in_bgolly(family, seed, form):
    """On a field, Golly's B0 is not ours. Only its Generations reads a hexagonal MAP as documented."""
    rule = random_rule(family, seed, b0=form not in FIELDS and family != "MAP H")
    grid = form and ":" + grid_of(form, 14, 11, -5)
    cells = reference.shifted(reference.cells_from_array(soup(seed, 11, 14)), -7, -5)
    universe = life.parse(golly.rle(cells, rule + grid)).step(21)
    algorithm, ending = ("Generations", "/2") if family == "MAP H" else ("QuickLife", "")
    expected = golly.cells(golly.rle(cells, rule + ending + grid), 21, algorithm=algorithm)
    corner = (universe.width or 0) // 2, (universe.height or 0) // 2
    assert cells_of(universe) == reference.shifted(expected, *corner)


@pytest.mark.parametrize(("length", "slash"), [(22, 6), (86, 6), (86, 22)])
@pytest.mark.parametrize("padding", ["", "=="])
def test_a_slash_and_a_digit_inside_a_map_are_no_count_of_states(length, slash, padding):
    rule = "MAP" + ("A" * slash + "/3").ljust(length, "A")
    cells = soup(1, 30, 30)
    assert np.array_equal(life.step(cells, rule=rule + padding), reference.step_array(cells, rule=rule))
