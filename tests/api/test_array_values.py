"""Arrays that do not mean cells are refused, at every entrance."""

import io

import dask.array
import numpy as np
import pytest

import life

SIDE = 16
SOUP = np.random.default_rng(1).random((SIDE, SIDE))


def assign(cells):
    life.Universe(SIDE, SIDE)[:, :] = cells


def through_file(cells, **options):
    file = io.BytesIO()
    np.save(file, cells)
    return life.parse(file.getvalue(), **options)


def lazy(cells):
    return dask.array.from_array(cells, chunks=8, asarray=False)


BATCHES = {
    "step": life.step,
    "trajectory": lambda cells, **options: life.trajectory(cells, 1, **options),
    "measure": lambda cells, **options: life.measure(cells, 1, **options),
    "neighbours": life.neighbours,
    "dask step": lambda cells, **options: life.step(lazy(cells), **options).compute(),
    "dask measure": lambda cells, **options: life.measure(lazy(cells), 1, **options),
}
FIELDS = {
    "identify": life.identify,
    "animate": lambda cells: life.animate(cells, 1),
    "from_array": life.Universe.from_array,
    "place": lambda cells: life.Universe(edges="plane").place(cells),
    "find": lambda cells: life.Universe().find(cells),
}
OTHERS = {"assign": assign, "npy": through_file, "census": lambda cells: life.census([cells], workers=1)}
ENTRANCES = BATCHES | FIELDS | OTHERS


def with_one(number, dtype):
    cells = (SOUP < 0.3).astype(dtype)
    cells[-1, -1] = number
    return cells


@pytest.mark.parametrize("entrance", ENTRANCES)
@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (SOUP, "array > 0.5"),
        (with_one(1.5, np.float32), "^1.5 .*array > 0.5"),
        (with_one(1e-30, float), "array > 0.5"),
        (np.where(SOUP < 0.5, 1, -1), "array > 0$"),
        (with_one(-1, np.int8), "^-1 .*array > 0$"),
        (with_one(-2, np.float16), "array > 0$"),
        (with_one(np.inf, float), "nan_to_num"),
        (with_one(np.nan, float), "^NaN .*nan_to_num"),
    ],
)
def test_fractions_and_negative_numbers(entrance, cells, advice):
    with pytest.raises(life.LifeError, match=advice):
        ENTRANCES[entrance](cells)


@pytest.mark.parametrize("number", [-1, 0.5, np.int8(-1)])
def test_one_cell(number):
    u = life.Universe()
    with pytest.raises(ValueError, match="neither alive nor dead"):
        u[0, 0] = number
    assert u.population == 0


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint64, np.float32])
def test_a_whole_number_above_one_is_alive(dtype):
    alive = SOUP < 0.4
    mask = alive.astype(dtype) * 255
    assert np.array_equal(life.step(mask), life.step(alive))
    assert through_file(mask) == life.Universe.from_array(mask) == life.Universe.from_array(alive)


def test_a_file_of_states_needs_a_rule():
    cells = (SOUP * 3).astype(np.uint8)
    for options in {}, {"edges": "dead"}:
        with pytest.raises(life.SeedError, match="states, such as 1 and 2, but no rule"):
            through_file(cells, **options)
    assert np.array_equal(through_file(cells, rule="/2/3"), cells)
    assert np.array_equal(through_file(cells, rule=life.Rule("Life")), cells > 0)
    assert np.array_equal(through_file(cells, rule="LifeHistory", marks=False), cells == 1)


@pytest.mark.parametrize("entrance", [*BATCHES, *FIELDS, "census"])
@pytest.mark.parametrize("shape", [(16, 16, 1), (16, 20, 3), (2, 16, 16, 4), (5, 5, 1)])
def test_a_channel_axis(entrance, shape):
    with pytest.raises(ValueError, match=r"channels.*array\[\.\.\., 0\]"):
        ENTRANCES[entrance](np.zeros(shape, np.uint8))


@pytest.mark.parametrize("entrance", BATCHES)
def test_named_edges_make_it_a_batch(entrance):
    cells = np.random.default_rng(2).random((16, 16, 3)) < 0.5
    one_by_one = [BATCHES[entrance](each) for each in cells]
    for options in {"edges": "torus"}, {"rule": "Life:T3,16"}:
        whole = BATCHES[entrance](cells, **options)
        if "measure" in entrance:
            assert whole.population.T.tolist() == [each.population.tolist() for each in one_by_one]
        else:
            assert np.array_equal(whole, np.stack(one_by_one, -3))


@pytest.mark.parametrize("shape", [(15, 16, 3), (16, 15, 4), (16, 16, 2), (16, 16, 5), (100, 3), (100, 1)])
def test_other_narrow_shapes_are_fields(shape):
    assert life.step(np.zeros(shape)).shape == shape


@pytest.mark.parametrize("entrance", [name for name in ENTRANCES if name != "npy"])
def test_masks(entrance):
    masked = np.ma.array(SOUP < 0.5, mask=SOUP > 0.9)
    in_lists = [] if "dask" in entrance else [list(masked), [[masked]], [[0] * SIDE, *masked[1:]]]
    for cells in masked, *in_lists:
        with pytest.raises(ValueError, match=r"filled\(0\)"):
            ENTRANCES[entrance](cells)


def test_whatever_gives_an_array_is_checked():
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return SOUP

    for use in life.step, life.identify, assign:
        with pytest.raises(ValueError, match=r"array > 0\.5"):
            use(Tensor())


@pytest.mark.filterwarnings("ignore:.*under a B0 rule")
@pytest.mark.parametrize("rule", ["HighLife:K20*+1,12", "/2/3:P20,12", "B0123/S1", "LifeHistory:T0,9"])
def test_from_array_keeps_a_universe_s_rule_and_grid(rule):
    u = life.Universe(rule=rule, edges=None if ":" in rule else "plane")
    u.place(SOUP[:8, :8] < 0.5, 1, 1).step(3)
    copy = life.Universe.from_array(u)
    assert u.occupied and copy == u and copy.step(5) == u.step(5)


def test_from_array_changes_only_what_is_named():
    u = life.pattern("glider", rule="LifeHistory:P12,10").step(4)
    on_torus, plain = life.Universe.from_array(u, edges="torus"), life.Universe.from_array(u, rule="HighLife")
    assert (on_torus.rule, on_torus.grid) == ("LifeHistory", ":T12,10") and np.array_equal(on_torus, u)
    assert (plain.rule, plain.grid) == ("B36/S23", ":P12,10") and np.array_equal(plain, u[:, :] % 2)
    assert np.array_equal(life.Universe.from_array(u, rule="Life:T12,10"), plain)
    with pytest.raises(ValueError, match="state 2"):
        life.Universe.from_array(life.Universe.from_array([[2]], rule="/2/3"), rule="Life")
