"""life.step, and arrays into and out of a universe."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support.reference import step_array

import life

SOUP = np.random.default_rng(1).random((11, 70)) < 0.4


@given(
    arrays(bool, st.tuples(st.integers(1, 12), st.integers(1, 140))),
    st.integers(0, 5),
    st.sampled_from(["torus", "dead"]),
    st.sampled_from(["B3/S23", "B36/S23", "B2/S"]),
)
def test_step_matches_the_reference(array, generations, edges, rule):
    expected = step_array(array, generations, edges=edges, rule=rule)
    assert np.array_equal(life.step(array, generations, edges=edges, rule=rule), expected)


@pytest.mark.parametrize(
    "array",
    [
        SOUP,
        SOUP * np.uint8(128),
        SOUP * np.int8(127),
        SOUP * 256,
        (SOUP * 2).astype(">i4"),
        SOUP * 1e300,
        np.where(SOUP, 3, -0.0).astype(np.float16),
        np.asfortranarray(SOUP),
        np.asfortranarray(SOUP * 1.0),
        SOUP[::-1, ::2],
        np.broadcast_to(SOUP[0], (5, 70)),
    ],
    ids=lambda array: f"{array.dtype}{array.strides}",
)
@pytest.mark.parametrize("generations", [0, 2])
@pytest.mark.parametrize("writable", [True, False])
def test_any_type_and_layout_is_read_and_left_alone(array, generations, writable):
    array, before = array.view(), array.copy()
    if not writable:
        array.flags.writeable = False
    after = life.step(array, generations)
    assert after.dtype == array.dtype
    assert np.array_equal(after, step_array(array != 0, generations))
    assert np.array_equal(life.Universe.from_array(array), array != 0)
    assert np.array_equal(array, before) and not np.shares_memory(after, array)


def test_nested_lists_are_arrays():
    assert np.array_equal(life.step(SOUP.tolist()), step_array(SOUP))


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_leading_axes_are_a_batch(edges):
    batch = np.random.default_rng(2).random((7, 10, 9, 33)) < 0.4
    expected = [[step_array(field, 3, edges=edges) for field in group] for group in batch]
    assert np.array_equal(life.step(batch, 3, edges=edges), expected)


@given(
    st.tuples(st.integers(1, 40), st.integers(1, 9), st.integers(1, 9)),
    st.integers(0, 5),
    st.sampled_from(["torus", "dead"]),
    st.sampled_from(["B3/S23", "B36/S23", "B0123478/S34678"]),
)
@pytest.mark.filterwarnings("ignore:the last two axes")
def test_each_field_of_a_batch_steps_as_it_does_alone(shape, generations, edges, rule):
    batch = np.random.default_rng(shape).random(shape) < 0.4
    expected = [step_array(field, generations, edges=edges, rule=rule) for field in batch]
    assert np.array_equal(life.step(batch, generations, edges=edges, rule=rule), expected)


def test_a_torus_large_enough_for_timed_temporal_blocks_steps_like_the_soup_that_tiles_it():
    copies = (400, 60)
    assert np.array_equal(life.step(np.tile(SOUP, copies), 70), np.tile(step_array(SOUP, 70), copies))


def test_an_empty_batch_is_no_error():
    assert life.step(np.zeros((0, 4, 4))).shape == (0, 4, 4)


def test_a_rule_may_name_the_arrays_own_field_in_any_layout():
    expected = step_array(SOUP)
    assert np.array_equal(life.step(SOUP, rule="B3/S23:T70,11"), expected)
    assert np.array_equal(life.step(np.asfortranarray(SOUP), rule="B3/S23:T70,11"), expected)
    with pytest.raises(life.RuleError, match="suffix"):
        life.step(np.asfortranarray(SOUP), rule="B3/S23:T11,70")


@pytest.mark.parametrize("take", [life.step, life.Universe.from_array])
@pytest.mark.parametrize(
    ("array", "kind", "words"),
    [
        ([[0.0, float("nan")]], ValueError, "NaN"),
        ([[0, 1], [1]], ValueError, "one length"),
        ([0, 1], ValueError, "rows and columns"),
        ([["0", "1"]], TypeError, "bools, integers or floats"),
        ([[1j]], TypeError, "complex"),
        (np.zeros((0, 3)), ValueError, "1 or more"),
        (np.ma.masked_equal([[0, 1]], 1), ValueError, "masked"),
        (np.broadcast_to(True, (10**6, 10**7)), life.TooBigError, "limit|at most"),
    ],
)
def test_what_is_not_cells_is_refused(take, array, kind, words):
    with pytest.raises(kind, match=words) as caught:
        take(array)
    assert isinstance(caught.value, life.LifeError)


def test_a_universe_is_not_stepped_as_an_array_under_another_rule():
    with pytest.raises(TypeError, match=r"universe\.step"):
        life.step(life.pattern("glider", rule="HighLife"))


def test_a_rule_s_suffix_must_give_the_size_of_the_array():
    assert life.Universe.from_array(SOUP, rule="B3/S23:P70,11").edges == "dead"
    with pytest.raises(life.RuleError, match="another size"):
        life.Universe.from_array(SOUP, rule="B3/S23:T11,70")


def test_an_ellipsis_is_a_whole_axis_and_a_mask_gets_a_way_out():
    u = life.Universe(70, 11)
    u[...] = SOUP
    assert np.array_equal(u[...], SOUP) and np.array_equal(u[..., 3], SOUP[..., 3])
    with pytest.raises(TypeError, match="asarray"):
        u[SOUP]


def test_an_array_has_no_plane():
    with pytest.raises(ValueError, match="a Universe has a plane"):
        life.step(SOUP, edges="plane")


def test_an_array_on_the_plane_starts_at_the_origin():
    u = life.Universe.from_array([[0, 0, 0], [0, 1, 1]], edges="plane")
    assert u.bounds == (1, 1, 2, 1)
    assert np.asarray(u, dtype=float).tolist() == [[1.0, 1.0]]


@pytest.mark.parametrize("read", [np.asarray, life.Universe.live_cells, lambda u: u.populations(10**15)])
def test_an_array_too_big_is_refused_before_trying(read):
    with pytest.raises(life.TooBigError, match="limit of"):
        read(life.pattern("gosper_gun").step(10**30))
