import sys
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import reference
from support.programs import run

import life

da = pytest.importorskip("dask.array")

chunk_sides = st.lists(st.integers(0, 14), min_size=1, max_size=4).filter(sum).map(tuple)


def soup(*shape):
    return np.random.default_rng(1).random(shape) < 0.4


@settings(max_examples=100)
@given(
    chunk_sides,
    chunk_sides,
    st.integers(0, 20),
    st.sampled_from(["torus", "dead"]),
    st.sampled_from(["B3/S23", "B36/S23", "B1/S1", "B013/S23"]),
    st.sampled_from([1, 1, 200, 600, 10**6]),
)
def test_uneven_chunks_give_what_one_machine_does(rows, columns, generations, edges, rule, working_cells):
    cells = soup(sum(rows), sum(columns))
    with mock.patch("life._arrays.dask.WORKING_CELLS", working_cells):
        lazy = life.step(da.from_array(cells, chunks=(rows, columns)), generations, edges=edges, rule=rule)
    expected = reference.step_array(cells, generations, edges=edges, rule=rule)
    assert np.array_equal(lazy.compute(scheduler="synchronous"), expected)


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.usefixtures("chunks_stay_apart")
def test_a_batch_keeps_its_type_and_chunks(edges):
    cells = soup(3, 300, 500).astype(np.float32) * 7
    array = da.from_array(cells, chunks=(2, 160, 210))
    lazy = life.step(array, 25, edges=edges)
    assert (type(lazy), lazy.dtype, lazy.chunks) == (da.Array, np.float32, array.chunks)
    assert np.array_equal(lazy.compute(), life.step(cells, 25, edges=edges))


def test_small_chunks_are_stepped_together():
    array = da.zeros((4000, 4000), dtype=bool, chunks=250)
    lazy = life.step(array, 200)
    assert lazy.chunks == array.chunks
    assert len(lazy.__dask_graph__()) < 5 * array.npartitions


def test_arrays_of_the_query_planner_step_too():
    program = """if True:
        import dask.array, life._arrays.dask, numpy
        life._arrays.dask.WORKING_CELLS = 1
        cells = numpy.random.default_rng(1).random((40, 50)) < 0.4
        lazy = life.step(dask.array.from_array(cells, chunks=20), 11)
        print(type(lazy) is dask.array.Array, (lazy.compute() == life.step(cells, 11)).all())
    """
    result = run([sys.executable, "-c", program], env={"DASK_ARRAY__QUERY_PLANNING": "True"})
    assert result.stdout.strip() == "True True", result.stderr


def test_nothing_runs_until_it_is_computed():
    lazy = life.step(da.full((40, 40), np.nan, chunks=20), 3)
    with pytest.raises(ValueError, match="NaN"):
        lazy.compute()


def test_a_rule_may_name_the_whole_field():
    cells = soup(30, 40)
    lazy = life.step(da.from_array(cells, chunks=15), 5, rule="B3/S23:T40,30")
    assert np.array_equal(lazy.compute(), life.step(cells, 5))


@pytest.mark.parametrize(
    ("array", "options", "words"),
    [
        (da.zeros(9), {}, "rows and columns"),
        (da.zeros((9, 9), dtype=complex), {}, "complex"),
        (da.zeros((9, 9))[da.ones(9) > 0], {}, "compute_chunk_sizes"),
        (da.zeros((9, 9)), {"rule": "nonsense"}, "rule"),
        (da.zeros((4000, 4000), chunks=2000), {"generations": 10**9}, "limit"),
    ],
)
def test_bad_requests_are_refused_at_once(array, options, words):
    with pytest.raises(life.LifeError, match=words):
        life.step(array, **options)
