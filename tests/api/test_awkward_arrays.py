"""Arrays of every type, layout and shape give what the plain references do, whichever way they are run."""

from itertools import permutations

import numpy as np
import pytest
from support import reference, states
from support.kernels import KERNELS, forcing
from support.tables import as_map, random_rule

import life

WIDE_TYPES = ["f2", "f4", "f8", "longdouble", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", ">f4"]
LOPSIDED = random_rule("MAP", 1)


def soups(*shape, states=2):
    return np.random.default_rng(1).integers(0, states, shape, np.uint8)


def stepped(cells, generations, **options):
    fields = cells.reshape(-1, *cells.shape[-2:])
    return np.reshape([reference.step_array(field, generations, **options) for field in fields], cells.shape)


@pytest.fixture(params=KERNELS)
def kernel(request):
    with forcing(request.param):
        yield


# ---- Types and layouts ----


@pytest.mark.parametrize("dtype", WIDE_TYPES)
def test_a_large_array_of_any_type(kernel, dtype):
    cells = soups(71, 67)
    for scale in 1, 255, 256:
        given = (cells.astype(int) * scale).astype(dtype)
        after = life.step(given)
        assert after.dtype == given.dtype and np.array_equal(after, stepped(cells, 1))
        assert np.array_equal(given != 0, cells)
    many = soups(71, 67, states=256)
    assert np.array_equal(life.step(many.astype(dtype), rule="/2/256"), life.step(many, rule="/2/256"))


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
@pytest.mark.parametrize(
    ("dtype", "numbers"),
    [(f"f{size}", [0.5, 1.001, 1e-7, -1e-7, -1, np.nan, np.inf, -np.inf, 255.5]) for size in (2, 4, 8)]
    + [(f"i{size}", [-1, -128]) for size in (1, 2, 4, 8)]
    + [("i8", [-(2**40), -(2**63)]), ("f4", [1e-45, -(2.0**23)]), ("f8", [5e-324, -(2.0**52)])],
)
def test_a_large_array_is_refused_as_a_small_one_is(kernel, dtype, numbers, rule):
    for number in numbers:
        with pytest.raises(life.LifeError) as small:
            life.step(np.array([[number, 0]], dtype), rule=rule)
        for place, order in ((0, 0), "C"), ((35, 35), "F"), ((70, 66), "C"):
            cells = np.array(soups(71, 67), dtype, order=order)
            cells[place] = number
            with pytest.raises(life.LifeError) as large:
                life.step(cells, rule=rule)
            assert str(large.value) == str(small.value)


@pytest.mark.parametrize("dtype", ["u1", "i2", "f2", "f8", "u8"])
@pytest.mark.parametrize("state", [3, 255, 256, 257])
def test_a_state_that_the_rule_lacks(dtype, state):
    cells = soups(71, 67, states=3).astype(dtype)
    cells[5, 5] = min(state, 255) if dtype == "u1" else state
    with pytest.raises(ValueError, match="is not a state"):
        life.step(cells, rule="/2/3")


def test_each_rule_of_a_batch_refuses_the_states_that_it_lacks():
    with pytest.raises(ValueError, match=r"state 3, but .* only the states 0 to 2"):
        life.step(soups(2, 9, 9, states=4), rule=["/2/4", "/2/3"])


def test_a_negative_zero_is_dead():
    for dtype in "f2", "f4", "f8":
        cells = soups(71, 67)
        assert np.array_equal(life.step(np.where(cells, 1, -0.0).astype(dtype)), stepped(cells, 1))


@pytest.mark.parametrize("dtype", ["?", "i1", "f4"])
@pytest.mark.parametrize("shape", [(3, 2, 41, 37), (1, 700, 5, 7), (70, 1, 65, 1)])
def test_the_axes_in_any_order(dtype, shape):
    cells = soups(*shape).astype(dtype)
    expected = stepped(cells, 1, rule=LOPSIDED)
    for axes in permutations(range(4)):
        given = np.ascontiguousarray(cells.transpose(axes)).transpose(np.argsort(axes))
        assert np.array_equal(life.step(given, rule=LOPSIDED, edges="torus"), expected)
        assert np.array_equal(given, cells)


@pytest.mark.parametrize("dtype", ["u1", "f4", "i8"])
@pytest.mark.parametrize("order", "CF")
def test_views_with_gaps(dtype, order):
    whole = np.array(soups(2, 400, 500), dtype, order=order)
    views = (
        whole[0, 1:-1, 2:],
        whole[:, ::-1, ::3],
        whole[1].T[::-2],
        np.broadcast_to(whole[0, :, :1], (400, 30)),
    )
    for view in views:
        assert np.array_equal(life.step(view, rule=LOPSIDED), stepped(view, 1, rule=LOPSIDED))
    if dtype != "u1":
        whole[0, -2, -1] = -1
        with pytest.raises(ValueError, match=r"^-1"):
            life.step(views[0])


@pytest.mark.parametrize("edges", ["torus", "dead", "klein"])
@pytest.mark.parametrize(("shape", "dtype"), [((130, 5, 9), "?"), ((600, 7, 2), "f2"), ((128, 1, 6), "i8")])
def test_a_column_major_batch(kernel, shape, dtype, edges):
    cells = np.asfortranarray(soups(*shape).astype(dtype))
    for rule, generations in ("B3/S23", 0), ("B013/S23", 2), (LOPSIDED, 3), ("B3/S23", 17):
        after = life.step(cells, generations, rule=rule, edges=edges)
        assert after.dtype == cells.dtype
        assert np.array_equal(after, stepped(cells, generations, rule=rule, edges=edges))
    assert np.array_equal(cells, soups(*shape))


def test_a_column_major_batch_is_checked():
    cells = np.asfortranarray(soups(130, 5, 9, states=3))
    assert np.array_equal(life.step(cells, rule="LifeHistory", marks=False), stepped(cells == 1, 1))
    assert np.array_equal(life.step(cells, rule="/2/3"), life.step(cells.copy(), rule="/2/3"))
    with pytest.raises(ValueError, match=r"^0\.5 is neither"):
        life.step(cells / 2)
    with pytest.raises(ValueError, match="threads"):
        life.step(cells, threads=0)


# ---- Shapes ----

SHAPES = [(1, 7001), (7001, 1), (2, 3, 2100), (3100, 5), (150, 131), (30, 1, 70), (40, 70, 70), (900, 3, 4)]


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_few_generations_of_any_shape(kernel, shape, edges):
    cells = soups(*shape)
    for rule in "B3/S23", LOPSIDED:
        frames = life.trajectory(cells * 7, 2, rule=rule, edges=edges)
        assert np.array_equal(frames, [stepped(cells, n, rule=rule, edges=edges) for n in range(3)])
        assert np.array_equal(life.step(cells * 1.0, 2, rule=rule, edges=edges), frames[2])


@pytest.mark.parametrize("grid", ["T", "P"])
@pytest.mark.parametrize("shape", [shape[-2:] for shape in SHAPES])
def test_decay_and_neighbours_of_any_shape(kernel, shape, grid):
    rule, grid = states.Generations(sum(shape)), f"{grid}{shape[1]},{shape[0]}"
    cells = soups(*shape, states=min(rule.states, 4))
    assert np.array_equal(
        life.step(cells, 2, rule=f"{rule.text}:{grid}"), rule.step(rule.step(cells, grid), grid)
    )
    hexagon = [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)]
    for text, alive, offsets in (
        ("B3/S23", cells > 0, reference.NEIGHBOURS),
        ("/2/4H", cells == 1, hexagon),
        ("LifeHistory", cells % 2, reference.NEIGHBOURS),
        ("W30", cells > 0, [(-1, -1), (0, -1), (1, -1)]),
    )[: 3 if shape[0] == 1 else 4]:
        expected = sum(each.astype(int) for each in states.around(alive, grid, offsets))
        assert np.array_equal(life.neighbours([cells, cells], rule=f"{text}:{grid}"), [expected] * 2)
        assert np.array_equal(
            life.neighbours(life.Universe.from_array(cells, rule=f"{text}:{grid}")), expected
        )


@pytest.mark.parametrize(
    ("rule", "shape"), [("23/3/3", (9, 32, 32)), ("/2/3", (3, 7, 7)), ("B3/S23", (5, 5))]
)
@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_small_fields_that_settle_keep_their_phase(kernel, rule, shape, edges):
    frames = [soups(*shape)]
    frames[0].reshape(-1, *shape[-2:])[-1] = np.pad([[1, 1, 1]], [(2, shape[-2] - 3), (1, shape[-1] - 4)])
    for _ in range(300):
        frames.append(life.step(frames[-1], rule=rule, edges=edges))
    for every in 48, 49, 72, 73, 145, 299:
        found = life.trajectory(frames[0], 300, every=every, rule=rule, edges=edges)
        assert np.array_equal(found, frames[::every])


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", [(1, 1024), (1, 230_001), (2, 5000), (11, 1777), (40, 1025), (70, 20)])
def test_a_long_low_field_for_many_generations(kernel, shape, edges):
    cells = soups(*shape)
    for rule in "B3/S23", "B0135/S124", LOPSIDED, "E30":
        as_table = as_map([30 >> (n >> 3 & 7) & 1 for n in range(512)]) if rule == "E30" else rule
        expected = stepped(cells, 35, rule=as_table, edges=edges)
        universe = life.Universe.from_array(cells, rule=rule, edges=edges).step(2).copy().step(33)
        assert np.array_equal(universe[:, :], expected) and universe.population == expected.sum()


def test_a_long_low_field_skips_its_periods_and_takes_edits():
    universe = life.Universe(5000, 6)
    for x in range(0, 4990, 9):
        universe[2, x : x + 3] = 1
    before = universe[:, :]
    assert np.array_equal(universe.step(10**30)[:, :], before)
    universe[:, 600:3000] = 0
    before[:, 600:3000] = 0
    assert np.array_equal(universe.step(3)[:, :], stepped(before, 3))


def test_a_long_low_field_turns_dense_as_it_fills():
    universe = life.Universe(3_000_000, 1, rule="E90")
    universe[0, 1_500_000] = 1
    assert universe.step(63).population == 64
    universe[:, :] = soups(1, 3_000_000)
    assert np.array_equal(universe.step()[:, :], life.step(soups(1, 3_000_000), rule="E90"))


# ---- A table for each field ----


@pytest.mark.parametrize(
    ("copies", "side", "generations"), [(1, 9, 1), (1, 70, 60), (200, 5, 9), (1, 4, 4100)]
)
def test_a_sweep_of_tables(kernel, copies, side, generations):
    texts = [random_rule(family, 3) for family in ("MAP", "Hensel", "MAP H", "V", "B/S")]
    texts += [as_map(reference.table_of("B36/S23")), texts[0] + "=="][: 2 if side > 4 else 0]
    cells = soups(side, side)
    expected = [reference.step_array(cells, generations, rule=text.rstrip("=")) for text in texts] * copies
    for rules in texts, list(map(life.Rule, texts)):
        assert np.array_equal(life.step(cells, generations, rule=rules * copies), expected)


def test_a_sweep_of_tables_by_chance():
    texts, cells = [random_rule("MAP", seed) for seed in range(3)] * 9, soups(27, 9, 9)
    swept = life.step(cells, 3, rule=texts, synchrony=0.5, rng=1)
    for n, text in enumerate(texts):
        assert np.array_equal(swept[n], life.step(cells, 3, rule=text, synchrony=0.5, rng=1)[n])


@pytest.mark.parametrize("wrong", "!-_@[`{é")
def test_a_sweep_refuses_a_map_as_a_single_call_does(wrong):
    with pytest.raises(life.RuleError, match="not base64"):
        life.step(soups(2, 5, 5), rule=[LOPSIDED, LOPSIDED[:40] + wrong + LOPSIDED[41:]])
