"""Generations, tables and long ranges: every kernel and engine against the reference."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.kernels import KERNELS, forcing
from support.states import Generations, Range, Table

import life

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

PLAIN_FIELDS = ("P{w},{h}", "T{w},{h}")
TWISTED_FIELDS = ("T{w}+3,{h}", "T{w},{h}-2", "K{w}*,{h}", "K{w},{h}*", "C{w},{h}", "S{w}")
FAMILIES = (Generations, Table, Range)

seeds = st.integers(0, 2**32)
# The squares of the three families are 62, 168 and 256 cells wide.
sides = st.integers(10, 40) | st.sampled_from([62, 63, 64, 125, 167, 169, 180, 257])
actions = st.lists(
    st.tuples(st.just("step"), st.integers(0, 3) | st.just(13))
    | st.tuples(st.just("edit"), st.integers(0, 60), st.integers(0, 60), st.integers(1, 9), seeds)
    | st.tuples(st.sampled_from(["copy", "unpickle", "turn_round", "reload_rle", "reload_mc"])),
    max_size=4,
)


class Mirrored:
    """A universe, and the reference's array. An open side has `room` spare cells before 0 and after 70."""

    def __init__(self, rule, grid, engine, folder):
        self.rule, self.engine = rule, engine
        self.options = {"engine": engine}
        text = rule.text
        if text.startswith("@"):
            text = str(folder / "Random.rule")
            (folder / "Random.rule").write_text(rule.text)
            self.options["rule"] = text
        self.universe = life.Universe(
            rule=f"{text}:{grid}" if grid else text, edges=None if grid else "plane", engine=engine
        )
        self.room = 57 * rule.reach
        lengths = self.universe.height, self.universe.width
        self.window = tuple(slice(0, side) if side else slice(-self.room, 70 + self.room) for side in lengths)
        self.cells = np.zeros([part.stop - part.start for part in self.window], np.uint8)
        self.grid = grid if all(lengths) else "{0}{2},{1}".format(grid[:1] or "P", *self.cells.shape)

    def step(self, generations):
        self.universe.step(generations)
        for _ in range(generations):
            self.cells = self.rule.step(self.cells, self.grid).astype(np.uint8)

    def edit(self, top, left, side, seed):
        rng = np.random.default_rng(seed)
        rows, cols = (
            slice(start % part.stop, min(start % part.stop + side, part.stop if part.start == 0 else 70))
            for start, part in zip((top, left), self.window, strict=True)
        )
        shape = rows.stop - rows.start, cols.stop - cols.start
        patch = np.where(
            rng.random(shape) < 0.8, rng.integers(2, size=shape), rng.integers(self.rule.states, size=shape)
        )
        self.universe[rows, cols] = patch
        top, left = rows.start - self.window[0].start, cols.start - self.window[1].start
        self.cells[top : top + shape[0], left : left + shape[1]] = patch

    def copy(self):
        self.universe = self.universe.copy()

    def unpickle(self):
        self.universe = pickle.loads(pickle.dumps(self.universe))

    def turn_round(self):
        self.universe = self.universe.rotated(1).flipped(0).flipped(0).rotated(3)

    def reload_rle(self):
        self.universe = life.parse(self.universe.to_text("rle"), engine=self.engine)

    def reload_mc(self):
        self.universe = life.parse(self.universe.to_text("mc"), **self.options)

    def follow(self, script, seed):
        for name, *arguments in [("edit", 0, 0, 200, seed), ("step", 2), *script, ("step", 3)]:
            getattr(self, name)(*arguments)
            assert np.array_equal(self.universe[self.window], self.cells)
            assert self.universe.population == np.count_nonzero(self.cells)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("rules")


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=20)
@given(data=st.data(), width=sides, height=sides, script=actions, seed=seeds)
def test_a_field_with_any_edges(kernel, family, folder, data, width, height, script, seed):
    form = data.draw(st.sampled_from(PLAIN_FIELDS if family is Range else PLAIN_FIELDS * 2 + TWISTED_FIELDS))
    with forcing(kernel):
        Mirrored(family(seed), form.format(w=width, h=height), "field", folder).follow(script, seed)


@pytest.mark.parametrize(
    ("family", "engine"),
    [
        (family, engine)
        for family in FAMILIES
        for engine in ("tiles", "hashlife", "auto")
        if (family, engine) != (Range, "hashlife")
    ],
)
@settings(max_examples=12)
@given(script=actions, seed=seeds)
def test_the_plane(family, engine, folder, script, seed):
    Mirrored(family(seed), "", engine, folder).follow(script[:2], seed)


@pytest.mark.parametrize("family", [Generations, Table])
@settings(max_examples=12)
@given(form=st.sampled_from(["T0,{}", "T{},0", "P0,{}", "P{},0"]), side=sides, script=actions, seed=seeds)
def test_a_tube(family, folder, form, side, script, seed):
    Mirrored(family(seed), form.format(side), "auto", folder).follow(script, seed)


@pytest.mark.parametrize("family", [Generations, Table])
@settings(max_examples=10)
@given(steps=st.lists(st.integers(0, 90), min_size=1, max_size=3), seed=seeds)
def test_the_engines_agree_on_longer_runs_however_they_are_split(family, folder, steps, seed):
    tiles, hashlife = (Mirrored(family(seed), "", engine, folder) for engine in ("tiles", "hashlife"))
    for mirrored in (tiles, hashlife):
        mirrored.edit(0, 0, 20, seed)
    for generations in steps:
        hashlife.universe.step(generations)
    assert tiles.universe.step(sum(steps)) == hashlife.universe
    assert tiles.universe.bounds == hashlife.universe.bounds


@pytest.mark.parametrize("rule", ["345/2/4", "LifeHistory", "R2,C3,S3-7,B4-5"])
def test_skipping_whole_periods_lands_where_stepping_does(rule):
    skipped = life.Universe.random(9, 8, rng=3, rule=rule)
    stepped = skipped.copy()
    for _ in range(9):
        stepped.step(1001)
    assert skipped.step(9009) == stepped
    assert skipped.step(10**40).generation == 10**40 + 9009


def test_a_range_under_b0_keeps_the_differences_from_a_blinking_background():
    """At a range of 1 it is a B/S rule, which the other engines run."""
    start = np.random.default_rng(1).random((20, 20)) < 0.4
    for counts, listed in (("B013/S2", "R1,C0,S2,B0-1,3"), ("B03/S238", "R1,C0,S2-3,8,B0,3")):
        for edges in ("plane", "torus", "dead"):
            table, ranged = (
                life.Universe.from_array(start, edges=edges, rule=rule) for rule in (counts, listed)
            )
            for generations in (1, 2, 5):
                assert np.array_equal(
                    table.step(generations).live_cells(), ranged.step(generations).live_cells()
                )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rule": "Bosco", "edges": "plane", "engine": "hashlife"}, "hashlife engine cannot run R5"),
        ({"rule": "Bosco:K20,20"}, "a rule with a range runs only on"),
        ({"rule": "R2,C3,S2,B0", "edges": "plane"}, "B0 rule with more than two states"),
        ({"rule": "23/03/4"}, "cannot have B0"),
        ({"rule": "23/3/257"}, "2 to 256 states"),
    ],
)
def test_what_cannot_run_is_refused_with_its_cause(options, cause):
    with pytest.raises(life.RuleError, match=cause):
        life.Universe(**options)
