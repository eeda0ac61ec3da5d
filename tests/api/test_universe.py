"""life.Universe: state, cells, copies, time and threads."""

import copy
import itertools
import pickle
import signal
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays, basic_indices
from support import reference
from support.programs import PATIENCE

import life
from life._universe import pickling

GLIDER = "bo$2bo$3o!"
FAR = 10**40
FIELDS = arrays(bool, st.tuples(st.integers(1, 9), st.integers(1, 70)))


def cells_of(universe):
    return {(col, row) for row, col in universe.live_cells().tolist()}


def test_the_default_is_an_empty_80x25_torus():
    u = life.Universe()
    assert (u.width, u.height, u.edges, u.rule, u.engine) == (80, 25, "torus", "B3/S23", "field")
    assert (u.population, u.generation, u.bounds, u.name, u.comments) == (0, 0, None, "", "")


def test_the_plane_has_no_size():
    u = life.Universe(edges="plane", rule="HighLife")
    assert (u.width, u.height, u.rule) == (None, None, "B36/S23")
    assert np.asarray(u).shape == (0, 0)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"width": 5}, ValueError, "both width and height"),
        ({"width": 0, "height": 5}, ValueError, "1 or more"),
        ({"width": "5", "height": 5}, TypeError, "whole number"),
        ({"width": 5, "height": 5, "edges": "plane"}, ValueError, "no size"),
        ({"width": 2_000_000_001, "height": 9999999}, life.TooBigError, "at most|limit"),
        ({"width": 2**64 + 5, "height": 5}, life.TooBigError, "at most"),
        ({"edges": "moebius"}, ValueError, "torus, dead, klein"),
        ({"rule": "B9/S23"}, life.RuleError, "B9"),
        ({"width": 5, "height": 6, "edges": "sphere"}, ValueError, "square"),
        ({"width": 5, "height": 6, "edges": "tube"}, ValueError, "one open side"),
        ({"engine": "hashlife"}, ValueError, "(?i)hashlife"),
        ({"threads": 0}, ValueError, "1 or more"),
        ({"width": 200_000, "height": 200_000, "rule": "B0/S8", "memory": 1}, MemoryError, "memory"),
    ],
)
def test_a_bad_argument_is_an_ordinary_error_and_a_life_error(options, kind, words):
    with pytest.raises(kind, match=words) as caught:
        life.Universe(**options)
    assert isinstance(caught.value, life.LifeError)


@pytest.mark.parametrize("count", [-1, 1.5, 1e30, "3", None, 10**110])
def test_a_bad_count_leaves_the_universe_alone(count):
    u = life.parse(GLIDER)
    with pytest.raises(life.LifeError):
        u.step(count)
    assert u.generation == 0


def test_a_count_may_be_an_exact_float_or_a_numpy_integer():
    assert life.parse(GLIDER).step(1e3).step(np.int8(4)).generation == 1004


def test_state_can_be_set():
    u = life.parse(GLIDER)
    u.generation, u.rule, u.engine, u.name, u.comments = FAR, "B36/S23", "hashlife", "Né\x1b", "a\nb"
    assert (u.generation, u.rule, u.engine, u.name, u.comments) == (FAR, "B36/S23", "hashlife", "Né", "a\nb")
    assert u.step(4).generation == FAR + 4


def test_a_new_rule_cannot_change_the_field():
    u = life.Universe(10, 10)
    with pytest.raises(life.RuleError, match="suffix"):
        u.rule = "B36/S23:T20,20"
    assert u.rule == "B3/S23"


@given(FIELDS, st.data())
def test_a_field_is_indexed_as_an_array_is(array, data):
    key = data.draw(basic_indices(array.shape, allow_ellipsis=False).filter(lambda key: key != ()))
    key = key[0] if isinstance(key, tuple) and len(key) == 1 else key
    u = life.Universe.from_array(array)
    assert np.array_equal(u[key], array[key])
    u[key] = array[key] = data.draw(arrays(bool, np.shape(array[key])) | st.booleans())
    assert np.array_equal(np.asarray(u), array)


def test_on_the_plane_every_index_is_a_coordinate():
    u = life.Universe(edges="plane")
    u[-1, -3:0] = True
    u[FAR, -FAR] = True
    assert u.bounds == (-FAR, -1, -1, FAR)
    assert u[-2:0, -4:1].tolist() == [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0]]
    assert u[FAR, -FAR] is True
    u[FAR, -FAR] = False
    assert u[:, -2:].tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("key", "kind"),
    [((25, 0), IndexError), ((0, -81), IndexError), ((0, 0, 0), IndexError), ((0, "a"), TypeError)],
)
def test_a_bad_index_is_refused(key, kind):
    with pytest.raises(kind):
        life.Universe()[key] = True


def test_cells_of_the_wrong_shape_change_nothing():
    u = life.Universe()
    with pytest.raises(ValueError, match=r"\(3,\) do not fit"):
        u[0, :2] = [1, 1, 1]
    assert u.population == 0


def test_live_cells_are_rows_and_columns_in_reading_order():
    assert life.parse(GLIDER).live_cells().tolist() == [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]
    assert life.Universe().live_cells().shape == (0, 2)


def test_coordinates_past_64_bits_are_refused_rather_than_wrapped():
    with pytest.raises(life.TooBigError):
        life.parse(GLIDER).shifted(FAR).live_cells()


@given(FIELDS, st.integers(-5, 5), st.sampled_from([0, 1]))
def test_turns_flips_and_shifts_of_a_field_are_numpys(array, amount, axis):
    u = life.Universe.from_array(array)
    assert np.array_equal(u.rotated(amount), np.rot90(array, amount))
    assert np.array_equal(u.flipped(axis), np.flip(array, axis))
    assert np.array_equal(u.shifted(amount, 3), np.roll(array, (amount, 3), (0, 1)))
    assert np.array_equal(u, array)


@pytest.mark.parametrize("turns", range(4))
def test_a_turn_on_the_plane_keeps_the_corner_and_the_rest(turns):
    u = life.pattern("acorn").step(3).shifted(FAR, -FAR)
    turned = u.rotated(turns)
    assert np.array_equal(turned, np.rot90(np.asarray(u), turns))
    assert (turned.bounds[:2], turned.generation, turned.name) == (u.bounds[:2], 3, "Acorn")


def test_place_adds_cells_and_wraps_round_a_torus():
    u = life.Universe(5, 5).place(life.parse(GLIDER).shifted(70, 70), 3, 3).place([[0, 1]], 1, 0)
    assert cells_of(u) == {(4, 3), (0, 4), (3, 0), (4, 0), (0, 0), (1, 1)}


def test_a_universe_can_be_placed_into_itself():
    u = life.parse(GLIDER)
    assert u.place(u, 10, 10).population == 10
    assert u.clear().population == 0


def test_place_never_clips_at_a_dead_edge():
    u = life.Universe(5, 5, edges="dead")
    with pytest.raises(life.LifeError):
        u.place(life.parse(GLIDER), 3, 3)
    assert u.population == 0


def test_equality_is_of_cells_rule_and_edges():
    blinker = life.parse("3o!")
    assert blinker == blinker.copy().step(2) == life.parse("3o!", engine="hashlife")
    assert blinker != blinker.copy().step(1)
    assert blinker != blinker.shifted(1)
    assert blinker != life.parse("3o!", rule="HighLife")
    assert life.Universe(5, 5) != life.Universe(5, 5, edges="dead")
    assert blinker != "3o!"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda u: pickle.loads(pickle.dumps(u))])
@pytest.mark.parametrize(
    "make",
    [
        lambda: life.pattern("gosper_gun").step(10**30),
        lambda: life.pattern("acorn", rule="HighLife", engine="tiles").shifted(-1000, 77).step(9),
        lambda: life.Universe.random(67, 9, rng=1, edges="dead", rule="B36/S23").step(3),
        lambda: life.Universe(edges="plane"),
    ],
)
def test_a_copy_is_whole_and_independent(make, duplicate):
    u = make()
    twin = duplicate(u)
    assert twin == u
    assert (twin.generation, twin.name, twin.comments) == (u.generation, u.name, u.comments)
    assert twin.step().generation == u.generation + 1


def test_a_field_is_pickled_in_bands(monkeypatch):
    monkeypatch.setattr(pickling, "BAND_CELLS", 100)
    u = life.Universe.random(33, 10, rng=1)
    assert pickle.loads(pickle.dumps(u)) == u


@pytest.mark.filterwarnings("ignore:.*under a B0 rule")
@pytest.mark.parametrize(
    "rule", ["B3/S23", "B03/S23", "B3/S23:T0,90", "B3/S23:P70,0", "Life|HighLife", "/2/3"]
)
@pytest.mark.parametrize("engine", ["auto", "hashlife"])
def test_a_crowd_on_an_endless_grid_is_pickled_whole(rule, engine):
    home = {} if ":" in rule else {"edges": "plane", "engine": engine}
    u = life.Universe.from_array(np.asarray(life.Universe.random(70, 90, rng=1)), rule=rule, **home).step(3)
    u = u.shifted(0 if ":T" in rule else -(2**50), 0 if ":P" in rule else 77)
    twin = pickle.loads(pickle.dumps(u))
    assert twin == u and twin.generation == 3 and twin.step(5) == u.step(5)


@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_a_pickle_takes_a_bit_for_each_cell_of_noise_and_little_for_a_lattice(edges):
    noise = np.random.default_rng(1).random((800, 800)) < 0.4
    sizes = [
        len(pickle.dumps(life.Universe.from_array(cells, edges=edges)))
        for cells in (noise, np.tile(noise[:8, :8], (100, 100)))
    ]
    assert sizes[0] < 81_000 and sizes[1] < 3000


def test_generations_are_copies():
    u = life.parse(GLIDER)
    assert [later.generation for later in list(u.generations(9, every=4))] == [0, 4, 8]
    assert [later.generation for later in itertools.islice(u.generations(), 3)] == [0, 1, 2]
    assert u.generation == 0


@pytest.mark.parametrize("options", [{}, {"engine": "hashlife"}, {"width": 200, "height": 200}])
def test_populations_match_the_reference(options):
    u = life.pattern("r_pentomino", **options)
    assert u.populations(30).tolist() == [len(reference.step(cells_of(u), n)) for n in range(31)]
    assert u.generation == 0


def test_random_fields_repeat_by_rng():
    assert life.Universe.random(50, 40, 0.3, rng=7) == life.Universe.random(50, 40, 0.3, rng=7)
    assert life.Universe.random(50, 40) != life.Universe.random(50, 40)
    assert life.Universe.random(50, 40, 1).population == 2000
    with pytest.raises(ValueError, match="from 0 to 1"):
        life.Universe.random(50, 40, 30)


def test_print_gives_a_frame_or_a_summary():
    assert str(life.parse(GLIDER)) == "Generation 0, population 5, rule B3/S23\n-#-\n--#\n###"
    assert repr(life.parse(GLIDER)) == "<Universe: plane, B3/S23, generation 0, population 5>"
    assert "too many to print" in str(life.pattern("gosper_gun").step(10**30))


def test_threads_that_share_a_universe_lose_no_step():
    shared = life.Universe.random(200, 200, rng=1)
    expected = shared.copy().step(400)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: shared.step(2).copy() == shared, range(200)))
    assert (shared, shared.generation) == (expected, 400)


def test_two_threads_comparing_both_ways_do_not_deadlock():
    pair = life.parse(GLIDER), life.parse(GLIDER)
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(lambda n: pair[n % 2] == pair[1 - n % 2], range(2000), timeout=PATIENCE))


@pytest.mark.posix
@pytest.mark.parametrize("options", [{"engine": "tiles"}, {"width": 300, "height": 300, "engine": "field"}])
def test_ctrl_c_leaves_the_generation_reached(options):
    u = life.pattern("gosper_gun", rule="B2/S" if "width" in options else None, **options)
    start = u.copy()
    # Ctrl-C's own handler, on a timer of processor time: it goes off in mid-step however busy the machine is.
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
        u.step(10**15)
    signal.signal(signal.SIGVTALRM, previous)
    assert u.generation < 10**15
    assert u == start.step(u.generation)


def test_memory_goes_with_the_object():
    u = life.Universe()
    owner = weakref.ref(u._handle._pointer)
    del u
    assert owner() is None


def test_assigning_through_a_row_is_refused():
    u = life.Universe(5, 3)
    with pytest.raises(ValueError, match="read-only"):
        u[1][2] = True
    assert u[1, :].flags.writeable and u[:].flags.writeable and np.asarray(u).flags.writeable
