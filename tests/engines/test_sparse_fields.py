"""A large field with few cells keeps only the blocks near them, and gives the cells that a dense one does."""

import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import golly, reference
from support.seeds import cells_of
from support.tables import FIELDS, grid_of, random_rule

import life
from life._universe.universe import handle_of

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")

MIB = 2**20
HUGE = 30_000
LARGEST = 2_000_000_000

seeds = st.integers(0, 2**32)
# Any of these may have B0, which ends the sparse layout.
rules = st.sampled_from(["Life", "B36/S23", "B2/S", "B1/S1"]) | st.builds(random_rule, st.just("MAP"), seeds)
# Edits gather at the edges and corners, where the seams are.
places = st.integers(-40, 40) | st.integers(0, 10**6)
actions = st.one_of(
    st.tuples(st.just("step"), st.integers(0, 70)),
    st.tuples(st.just("edit"), places, places, st.integers(1, 30), seeds),
    st.tuples(st.just("erase"), places, places, st.integers(1, 300)),
    st.tuples(st.just("rule"), rules),
    st.tuples(st.sampled_from(["copy", "unpickle"])),
)


def memory_of(universe):
    return handle_of(universe).info().memory_used


def made_dense(field):
    """It stays so for a thousand generations."""
    field[:, :] = True
    field[:, :] = False
    return field


def window(universe, row, col, side):
    top, left = row % universe.height, col % universe.width
    return np.s_[top : top + side, left : left + side]


def act(universe, action, *arguments):
    if action == "step":
        universe.step(*arguments)
    elif action == "edit":
        *place, seed = arguments
        where = window(universe, *place)
        universe[where] = np.random.default_rng(seed).random(universe[where].shape) < 0.4
    elif action == "erase":
        universe[window(universe, *arguments)] = False
    elif action == "rule":
        universe.rule = arguments[0]


@settings(max_examples=150)
@given(
    st.sampled_from(FIELDS),
    st.sampled_from([(1800, 1800), (1731, 1931), (61, 16_000), (240_000, 9)]),
    st.integers(-2000, 2000),
    rules,
    st.lists(actions, max_size=7),
    seeds,
)
def test_it_agrees_with_a_dense_field(form, size, shift, rule, script, seed):
    grid = grid_of(form, *((1800, 1800) if form.startswith("S") else size), shift)
    sparse, dense = life.Universe(rule=f"Life:{grid}"), made_dense(life.Universe(rule=f"Life:{grid}"))
    assert 10 * memory_of(sparse) < memory_of(dense)
    corners = [("edit", row, col, 12, seed) for row in (0, -12) for col in (0, -12)]
    for action, *arguments in [("rule", rule), *corners[: seed % 5], *script, ("step", 40)]:
        for universe in sparse, dense:
            act(universe, action, *arguments)
        if action in ("copy", "unpickle"):
            sparse = sparse.copy() if action == "copy" else pickle.loads(pickle.dumps(sparse))
        assert (sparse.population, sparse.bounds) == (dense.population, dense.bounds)
    assert np.array_equal(sparse, dense)


@pytest.mark.parametrize("grid", ["T0,3000", "T3000,0", "P0,3000", "P3000,0"])
@pytest.mark.parametrize("rule", ["B3/S23", "B026/S1"])
def test_a_wide_tube(grid, rule):
    soup = reference.cells_from_array(np.random.default_rng(1).random((20, 20)) < 0.4)
    cells = soup | reference.shifted(soup, *((700, 2980) if "0," in grid[:3] else (2980, 700)))
    tube = life.Universe(rule=f"{rule}:{grid}")
    for x, y in cells:
        tube[y, x] = True
    assert memory_of(tube) < MIB / 8
    assert cells_of(tube.step(9)) == reference.step_endless(cells, 9, rule=f"{rule}:{grid}")


def test_a_glider_goes_round_a_huge_torus_in_little_memory():
    torus = life.Universe(HUGE, HUGE, memory=2).place(life.pattern("glider"), HUGE - 10, HUGE - 10)
    plane = life.pattern("glider").step(400)
    assert cells_of(torus.step(4 * HUGE * 10**20 + 400)) == reference.shifted(cells_of(plane), -10, -10)


@pytest.mark.parametrize("form", FIELDS)
@pytest.mark.parametrize("side", [10**6, LARGEST])
@pytest.mark.parametrize("rule", ["Life", "23/3/3"])
def test_the_corners_of_a_field_as_large_as_gollys_meet_as_a_small_one_s_do(form, side, rule, tmp_path):
    small, large = (life.Universe(rule=f"{rule}:{grid_of(form, n, n)}", memory=2) for n in (200, side))
    corners = np.random.default_rng(1).random((2, 2, 12, 12)) < 0.4
    for field in small, large:
        for row, col in np.ndindex(2, 2):
            field.place(corners[row, col], row * (field.height - 12), col * (field.width - 12))
        field.step(40)
    assert large.occupied == small.occupied > 0
    for rows, cols in product([np.s_[:100], np.s_[-100:]], repeat=2):
        assert np.array_equal(large[rows, cols], small[rows, cols])
    assert pickle.loads(pickle.dumps(large)) == large
    for name in "saved.rle", "saved.mc":
        large.save(tmp_path / name)
        assert life.load(tmp_path / name) == large


def test_a_million_cells_a_side_as_in_bgolly():
    seed = "#CXRLE Pos=-499995,-499995\nx = 3, y = 3, rule = B3/S23:T1000000,1000000\nb2o$2o$bo!\n"
    assert life.parse(seed).step(60).population == golly.population(seed, 60, algorithm="QuickLife")


@pytest.mark.parametrize("rule", ["B0/S8", "R2,C0,M0,S1..2,B0..1,NM"])
def test_filling_the_largest_field_is_refused(rule):
    with pytest.raises(MemoryError):
        life.parse(f"x = 1, y = 1, rule = {rule}:T{LARGEST},{LARGEST}\no!").step()


@pytest.mark.parametrize("ending", ["pbm", "npy", "cells"])
def test_what_draws_every_cell_advises_a_macrocell(ending, tmp_path):
    with pytest.raises(life.TooBigError, match="save it as a macrocell"):
        life.Universe(10**6, 10**6).place([[1]]).save(tmp_path / f"field.{ending}")


def test_a_thin_random_fill_of_it_is_refused():
    with pytest.raises(life.TooBigError, match="a random fill is at most"):
        life.Universe.random(10**6, 10**6, density=1e-9)


def test_it_turns_dense_as_it_fills_and_sparse_again_once_it_has_emptied():
    field = life.Universe(2000, 2000, rule="B2/S").place([[1, 1], [0, 1]], 1000, 1000)
    empty = memory_of(field)
    dense = made_dense(field.copy()).place(field)
    assert np.array_equal(field.step(900), dense.step(900))
    assert memory_of(field) == memory_of(dense)
    field.rule = "B/S"
    assert memory_of(field.step(2000)) <= empty


def test_a_field_that_outgrows_the_cap_stays_whole_at_the_generation_it_reached():
    field, plane = life.Universe(HUGE, HUGE, rule="B2/S", memory=1), life.Universe(edges="plane", rule="B2/S")
    for universe in field, plane:
        universe.place([[1, 1], [0, 1]], 9000, 9000)
    with pytest.raises(life.LifeError, match="out of memory"):
        field.step(9000)
    assert field.generation > 100
    assert cells_of(field) == cells_of(plane.step(field.generation))


@pytest.mark.parametrize("cap", range(4, 15))
def test_any_cap_that_holds_the_dense_field_will_do(cap):
    """Each block lies where four of the sparse layout's meet."""
    cells = np.zeros((4800, 4800), bool)
    cells[94::192, 94::192] = cells[95::192, 94::192] = True
    cells |= np.roll(cells, 1, axis=1)
    field = life.Universe.from_array(cells, memory=cap)
    assert field.step(10**9 if cap > 6 else 100).population == cells.sum()


def test_a_field_that_nearly_fills_its_cap_starts_sparse_too():
    assert memory_of(life.Universe(HUGE, HUGE, memory=130).place(life.pattern("glider")).step(9)) < MIB


def test_a_random_field_past_the_cap_is_refused_before_it_is_filled():
    field = life.Universe(HUGE, HUGE, memory=50)
    with pytest.raises(MemoryError):
        handle_of(field).fill_random((0, 0, HUGE, HUGE), 0.5, 1)
    assert field.population == 0
