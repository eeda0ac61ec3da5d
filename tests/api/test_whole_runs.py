"""life.trajectory, life.measure, and a rule for each field."""

import dataclasses

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import reference
from support.kernels import KERNELS, forcing

import life

TABLES = ["B3/S23", "B36/S23", "B013/S5", "B2-a/S12", "B2/S34H", "B13/S012V", "W30"]
MANY_STATES = ["/2/3", "345/2/4", "WireWorld", "R2,C3,S3-7,B4-5"]


def soups(*shape, states=2, seed=1):
    return np.random.default_rng(seed).integers(0, states, shape, np.uint8)


def counts_rule(code):
    birth, survival = ("".join(str(n) for n in range(9) if code >> n + at & 1) for at in (0, 9))
    return f"B{birth}/S{survival}"


def looped(cells, generations, step=life.step, **options):
    frames = [np.asarray(cells)]
    for _ in range(generations):
        frames.append(step(frames[-1], **options))
    return np.array(frames)


def plain_measures(frames):
    """Of one field's frames."""
    alive, seen, repeats = frames != 0, {}, []
    for generation, frame in enumerate(frames):
        first = seen.setdefault(frame.tobytes(), generation)
        repeats += [(first, generation - first)] * (first != generation)
    changes = alive, alive[1:] & ~alive[:-1], alive[:-1] & ~alive[1:]
    return [*(cells.sum((1, 2)).tolist() for cells in changes), *(repeats[0] if repeats else (-1, 0))]


def listed(found, *index):
    return [getattr(found, field.name)[(..., *index)].tolist() for field in dataclasses.fields(found)]


def check_run(cells, frames, **options):
    """`frames` has one batch axis."""
    assert np.array_equal(life.trajectory(cells, len(frames) - 1, **options), frames)
    found = life.measure(cells, len(frames) - 1, **options)
    for n in range(frames.shape[1]):
        assert listed(found, n) == plain_measures(frames[:, n])


# ---- Against the references ----


@given(
    st.sampled_from(KERNELS),
    st.tuples(st.sampled_from([1, 2, 9]), st.integers(1, 7), st.integers(2, 7)),
    st.integers(0, 12),
    st.sampled_from(["torus", "dead", "klein", "cross"]),
    st.sampled_from(TABLES) | st.integers(0, 2**18 - 1).map(counts_rule),
)
def test_runs_match_the_reference(kernel, shape, generations, edges, rule):
    assume(shape[1] > 1 or rule != "W30")
    cells = soups(*shape, seed=generations).astype(bool)
    frames = [looped(field, generations, reference.step_array, edges=edges, rule=rule) for field in cells]
    with forcing(kernel):
        check_run(cells, np.stack(frames, 1), edges=edges, rule=rule)


@pytest.mark.parametrize("rule", MANY_STATES)
def test_many_states(rule):
    cells = soups(5, 6, 7, states=life.Universe(rule=rule).states)
    check_run(cells, looped(cells, 30, rule=rule), rule=rule)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("shape", [(1100, 6, 6), (3, 70, 130)])
def test_soups_that_settle_at_all_sorts_of_times(kernel, shape):
    cells = soups(*shape)
    with forcing(kernel):
        check_run(cells, looped(cells, 60))


@pytest.mark.parametrize("generations", [130, 700])
@pytest.mark.parametrize(
    ("shape", "rule", "edges"),
    [
        ((600, 6, 6), "B3/S23", "torus"),
        ((40, 8, 8), "B3/S23", "torus"),
        ((3, 16, 16), "B3/S23", "torus"),
        ((40, 12, 12), "B3/S23", "klein"),
        ((40, 7, 6), "B36/S125", "cross"),
        ((40, 1, 9), "E110", "torus"),
        ((2, 1, 13), "E30", "torus"),
        ((2, 1, 1100), "E184", "dead"),
        ((20, 9, 9), "/2/3", "torus"),
        ((20, 9, 9), "LifeHistory", "dead"),
    ],
)
def test_measures_go_on_repeating_after_fields_settle(shape, rule, edges, generations):
    cells = soups(*shape)
    frames = life.trajectory(cells, generations, rule=rule, edges=edges)
    check = life.measure(cells, generations, rule=rule, edges=edges)
    for n in range(len(cells)):
        assert listed(check, n) == plain_measures(frames[:, n] % 2 if "History" in rule else frames[:, n])


def test_a_cycle_that_is_entered_late_keeps_its_own_period():
    """Rule 184 conserves cells, so the counts alone say little."""
    cells = soups(30, 1, 23)
    frames = looped(cells, 80, rule="E184")
    for generations in range(20, 80, 3):
        for n, field in enumerate(cells):
            assert listed(life.measure(field, generations, rule="E184")) == plain_measures(
                frames[: generations + 1, n]
            )


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    ("shape", "density", "rule", "edges"),
    [
        ((1700, 2900), 0.4, "B3/S23", "torus"),
        ((1500, 1500), 0, "B3/S23", "klein"),
        ((300, 333), 0.4, "B2-a/S12", "dead"),
        ((5, 3000), 0.4, "B013/S5", "dead"),
        ((90, 200), 0.4, "E45", "torus"),
        ((300, 333), 0.4, "345/2/4", "dead"),
        ((400, 500), 0, "/2/3", "torus"),
        ((400, 500), 0, "23/3/4", "klein"),
        ((150, 200), 0.4, "WireWorld", "torus"),
        ((150, 300), 0.4, "R2,C3,S3-7,B4-5", "torus"),
    ],
)
def test_a_large_field_is_counted_as_it_runs(kernel, shape, density, rule, edges):
    cells = np.random.default_rng(1).random(shape) < density
    cells[:3, :40] = soups(3, 40)
    with forcing(kernel):
        found = life.measure(cells, 35, rule=rule, edges=edges, threads=2)
    assert listed(found) == plain_measures(looped(cells.view(np.uint8), 35, rule=rule, edges=edges))


def test_what_blinks_within_a_step_of_decay_is_counted():
    cells = np.zeros((400, 400), np.uint8)
    cells[20:60, 20:60] = soups(40, 40, states=3)
    cells[300:308, 300:308] = soups(8, 8, seed=3)
    for rule in "3457/357/5", "012345/458/3", "2345/34/6":
        assert listed(life.measure(cells, 200, rule=rule)) == plain_measures(looped(cells, 200, rule=rule))


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_largest_count_in_a_stack(kernel):
    with forcing(kernel):
        found = life.measure(np.ones((200, 64, 64), bool), 2, rule="B0/S")
    assert listed(found, 199) == [[4096, 0, 4096], [0, 4096], [4096, 0], 0, 2]


@pytest.mark.parametrize("fields", [1, 40])
@pytest.mark.parametrize(("generations", "expected"), [(31, [-1, 0]), (32, [0, 32]), (100, [0, 32])])
def test_a_repeat_counts_only_within_the_run(fields, generations, expected):
    glider = np.asarray(life.Universe(8, 8).place(life.pattern("glider")))
    assert listed(life.measure([glider] * fields, generations), 0)[3:] == expected


@pytest.mark.parametrize("threads", [2, 5])
@pytest.mark.parametrize(("shape", "rule"), [((3000, 16, 16), "B3/S23"), ((40, 70, 70), "/2/3")])
def test_threads_change_nothing(threads, shape, rule):
    cells = soups(*shape)
    alone, shared = (life.measure(cells, 100, rule=rule, threads=n) for n in (1, threads))
    assert listed(alone) == listed(shared)
    alone, shared = (life.trajectory(cells, 200, every=50, rule=rule, threads=n) for n in (1, threads))
    assert np.array_equal(alone, shared)


def test_an_error_on_any_thread_is_heard():
    cells = soups(40, 70, 70, states=3)
    cells[-1, 0, 0] = 3
    with pytest.raises(ValueError, match="state 3"):
        life.step(cells, 100, rule=["/2/4", "/2/3"] * 20, threads=4)


# ---- A rule for each field ----


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_sweep_of_rules(kernel):
    rules = ["Life", *map(counts_rule, np.random.default_rng(2).integers(0, 2**18, 600).tolist())]
    soup = soups(5, 6)
    frames = np.stack([looped(soup, 8, rule=rule) for rule in rules], 1)
    with forcing(kernel):
        check_run(soup, frames, rule=rules)
        assert np.array_equal(life.step(soup, 8, rule=rules), frames[-1])


def test_rules_of_every_family_broadcast_against_the_batch():
    cells, rules = soups(7, 1, 6, 6).astype(bool), np.array([*TABLES, *MANY_STATES, "B3/S23"])
    after = life.step(cells, 3, rule=rules, edges="dead")
    assert (after.shape, after.dtype) == ((7, 12, 6, 6), np.uint8)
    for n, rule in enumerate(rules):
        assert np.array_equal(after[:, n], life.step(cells[:, 0], 3, rule=rule, edges="dead"))
    nested = life.trajectory(cells[:, 0], 3, rule=rules.reshape(2, 6, 1).tolist(), edges="dead")
    assert np.array_equal(nested[-1].reshape(12, 7, 6, 6), after.swapaxes(0, 1))


def test_wide_cells_under_a_rule_each():
    cells, rules = soups(4, 5, 5) * 1.0, ["W30", "B3/S23", "W30", "B2/S"]
    expected = [life.step(field, 2, rule=rule) for field, rule in zip(cells, rules, strict=True)]
    assert np.array_equal(life.step(cells, 2, rule=rules), expected)


def test_a_list_may_have_paths_and_suffixes(tmp_path):
    path = tmp_path / "Fill.rule"
    path.write_text("@RULE Fill\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,0\n")
    cells = soups(4, 5)
    assert np.array_equal(life.step(cells, rule=[path, "Life"]), [cells, life.step(cells)])
    assert np.array_equal(life.step(cells, rule=["Life:P5,4"] * 2), [life.step(cells, edges="dead")] * 2)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (["B3/S23"] * 2, r"rules of shape \(2,\) do not broadcast against a batch of shape \(3,\)"),
        (["B3/S23", "B9/S", "Life"], "'B9/S' is not a rule"),
        (["Life", 3, "Life"], "rule must be a str, a Path or a life.Rule, not int"),
        (["Life", "Life\0B2/S", "Life"], "NUL"),
        (["Life", "Life:P4,4", "Life"], "one grid"),
        (["Life:T5,5"], "another size"),
        (["/2/4", "/2/3", "/2/4"], "state 3"),
    ],
)
def test_bad_lists_of_rules(rule, message):
    with pytest.raises(life.LifeError, match=message):
        life.measure(np.full((3, 4, 4), 3), 1, rule=rule)


def test_a_list_keeps_marks_too():
    assert (life.step(np.full((4, 4), 2), rule=["LifeHistory"]) == 2).all()


def test_nothing_to_run():
    assert life.trajectory(np.zeros((0, 4, 5)), 2).shape == (3, 0, 4, 5)
    assert life.measure(np.zeros((4, 5)), 2, rule=[]).births.shape == (2, 0)
    assert listed(life.measure(np.ones((4, 5)), 0)) == [[20], [], [], -1, 0]


# ---- Universes ----


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
@pytest.mark.parametrize("name", ["r_pentomino", "glider", "pulsar"])
def test_the_plane_has_the_least_window_that_holds_every_frame(engine, name):
    start = life.pattern(name, engine=engine).shifted(-(10**6), 70).step(5)
    later = list(start.generations(40))
    lefts, tops, rights, bottoms = zip(*(each.bounds for each in later), strict=True)
    frames = np.array([each[min(tops) : max(bottoms) + 1, min(lefts) : max(rights) + 1] for each in later])
    assert np.array_equal(life.trajectory(start, 40), frames)
    assert listed(life.measure(start, 40)) == plain_measures(frames)
    assert start.generation == 5


@pytest.mark.parametrize("rule", ["B2/S34H:K8*,6", "B3/S23:T8+2,6", "/2/3:P8,6", "B3/S23:S6"])
def test_a_field_keeps_its_rule_and_grid(rule):
    universe = life.Universe.random(6 if ":S" in rule else 8, 6, rule=rule, rng=1)
    frames = np.array([np.asarray(each) for each in universe.generations(25)])
    found = life.trajectory(universe, 25)
    assert found.dtype == frames.dtype and np.array_equal(found, frames)
    assert listed(life.measure(universe, 25)) == plain_measures(frames)


@pytest.mark.parametrize("seed", range(12))
def test_a_field_alone_settles_as_it_does_in_a_stack(seed):
    cells = soups(5, 7, 7, seed=seed)
    stacked = life.measure(cells, 70)
    for n, field in enumerate(cells):
        assert listed(life.measure(life.Universe.from_array(field), 70)) == listed(stacked, n)


def test_a_repeat_needs_the_same_background_too():
    with pytest.warns(life.LifeWarning, match="empty space comes alive"):
        block = life.parse("2o$2o!", rule="B01245/S0125")  # it stays, while the background blinks
    assert listed(life.measure(block, 5)) == [[4] * 6, [0] * 5, [0] * 5, 0, 2]


def test_a_tube_and_the_empty_plane():
    tube = life.Universe(7, edges="tube").place(life.pattern("glider"))
    assert life.trajectory(tube, 40, every=4).shape == (11, 13, 7)
    assert life.trajectory(life.Universe(edges="plane"), 3).shape == (4, 0, 0)


@pytest.mark.parametrize("start", [life.pattern("r_pentomino"), life.Universe.random(9, 9, rng=1)])
def test_a_universe_under_other_rules(start):
    rules = ["B36/S23", "B2/S", "/2/3"]
    found = life.measure(start, 9, rule=rules)
    for n, rule in enumerate(rules):
        other = start.copy()
        other.rule = rule
        assert found.population[:, n].tolist() == other.populations(9).tolist()
    assert np.array_equal(np.count_nonzero(life.trajectory(start, 9, rule=rules), (2, 3)), found.population)
    assert start.rule == "B3/S23"


def test_a_universe_never_loses_its_edges():
    dead = life.Universe(4, 4, edges="dead")
    for cells, options in ((dead, {"edges": "torus"}), ([dead], {}), ([dead], {"rule": ["Life"]})):
        with pytest.raises(ValueError, match=r"numpy\.asarray"):
            life.trajectory(cells, 1, **options)


def test_far_apart_frames_of_a_gun():
    gun = life.pattern("gosper_gun").step(300)
    frames = life.trajectory(gun, 3 * 10**20, every=15 * 10**19, window=(0, 0, 35, 8))
    assert np.array_equal(frames, [gun[0:9, 0:36]] * 3)
    with pytest.raises(life.TooBigError, match=r"2\^36 live cells"):
        life.measure(gun.step(10**15), 1)


# ---- every, window and out ----


@pytest.mark.parametrize("fields", [1, 30])
def test_every_and_window(fields):
    cells = soups(fields, 8, 9)
    frames = looped(cells, 10)
    assert np.array_equal(life.trajectory(cells, 10, every=3), frames[::3])
    assert np.array_equal(life.trajectory(cells, 10, every=11), frames[:1])
    assert np.array_equal(life.trajectory(cells, 10, window=(2, 1, 8, 3)), frames[..., 1:4, 2:])


@pytest.mark.parametrize("dtype", [bool, np.int8, ">i4", np.float32, np.longdouble])
def test_the_type_is_kept_or_is_that_of_out(dtype, tmp_path):
    cells = soups(900, 16, 16)
    frames = looped(cells, 5)
    found = life.trajectory(cells.astype(dtype), 5)
    assert found.dtype == dtype and np.array_equal(found, frames)
    out = np.lib.format.open_memmap(tmp_path / "run.npy", "w+", dtype, frames.shape)
    assert life.trajectory(cells, 5, out=out) is out
    assert np.array_equal(np.load(tmp_path / "run.npy"), frames)


def test_out_may_be_strided_or_hold_the_cells():
    frames = looped(soups(3, 80, 80), 2)
    wide = np.full((*frames.shape, 2), 7, np.uint8)
    life.trajectory(frames[0], 2, out=wide[..., 0])
    assert np.array_equal(wide[..., 0], frames) and (wide[..., 1] == 7).all()
    out = np.zeros_like(frames)
    cells = out.reshape(9, 80, 80)[2:5]
    cells[...] = frames[0]
    assert np.array_equal(life.trajectory(cells, 2, out=out), frames)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"every": 0}, "every must be 1 or more"),
        ({"window": (0, 0, 4)}, r"\(left, top, right, bottom\)"),
        ({"window": (3, 0, 2, 1)}, "ends before it starts"),
        ({"window": (0, 0, 5, 3)}, "the field from 0 to 4"),
        ({"out": [0]}, "must be a NumPy array"),
        ({"out": np.zeros((2, 4, 5))}, r"need \(3, rows, columns\)"),
        ({"out": np.zeros((3, 5, 4))}, r"need \(3, 4, 5\)"),
        ({"out": np.broadcast_to(0, (3, 4, 5))}, "read-only"),
        ({"out": np.zeros((3, 4, 5), bool), "rule": "/2/3"}, "cannot hold 3 states"),
        ({"edges": "plane"}, "a Universe has a plane"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(life.LifeError, match=message):
        life.trajectory(soups(4, 5), 2, **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda: life.trajectory(soups(1000, 1000), 10**8),
        lambda: life.trajectory(soups(2, 2), 10**100),
        lambda: life.trajectory(life.pattern("glider"), 10**6),
        lambda: life.trajectory(life.pattern("glider"), 10**30, every=10**29),
        lambda: life.measure(soups(2, 2), 10**15),
        lambda: life.step(soups(100, 1, 1000, 100), rule=["Life"] * 10**5 * 10),
    ],
)
def test_a_result_too_big_for_memory_is_refused(call):
    with pytest.raises(life.TooBigError, match="half of the memory"):
        call()
