"""Where results go: into `out`, and into a table."""

import numpy as np
import pytest

import life

CELLS = np.random.default_rng(1).random((3, 20, 30)) < 0.4


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32])
@pytest.mark.parametrize("order", "CF")
def test_step_fills_out_of_any_type_and_layout(dtype, order):
    out = np.ones(CELLS.shape, dtype, order)
    assert life.step(CELLS, 4, out=out) is out
    assert np.array_equal(out, life.step(CELLS, 4))


@pytest.mark.parametrize("dtype", [bool, float])
@pytest.mark.parametrize("chance", [{}, {"noise": 0.1, "rng": 1}])
def test_out_may_be_the_array_itself_or_overlap_it(dtype, chance):
    expected, cells = life.step(CELLS, 4, **chance), CELLS.astype(dtype)
    assert np.array_equal(life.step(cells, 4, out=cells, **chance), expected)
    room = np.concatenate([CELLS, CELLS[:1]]).astype(dtype)
    assert np.array_equal(life.step(room[:3], 4, out=room[1:], **chance), expected)


@pytest.mark.parametrize(
    ("out", "rule", "message"),
    [
        (np.ones((20, 30)), "B3/S23", r"the shape \(20, 30\), but the result needs \(3, 20, 30\)"),
        (np.ones(CELLS.shape, bool), "/2/3", "cannot hold 3 states"),
        (np.broadcast_to(1, CELLS.shape), "B3/S23", "read-only"),
        (
            np.ndarray(CELLS.shape, float, np.ones((20, 30)), strides=(0, 240, 8)),
            "B3/S23",
            "share their memory",
        ),
        ([], "B3/S23", "out must be a NumPy array, not list"),
    ],
)
def test_an_out_that_will_not_do_is_refused_untouched(out, rule, message):
    with pytest.raises(life.LifeError, match=message):
        life.step(CELLS, out=out, rule=rule)
    assert np.all(out)


def test_a_lazy_step_has_no_out():
    with pytest.raises(life.LifeError, match="a Dask array takes no out"):
        life.step(pytest.importorskip("dask.array").from_array(CELLS), out=CELLS.copy())


def test_the_columns_of_one_field():
    columns = life.measure(life.pattern("blinker"), 2).columns()
    assert {name: column.tolist() for name, column in columns.items()} == {
        "generation": [0, 1, 2],
        "population": [3, 3, 3],
        "births": [0, 2, 2],
        "deaths": [0, 2, 2],
        "settles_at": [0, 0, 0],
        "period": [2, 2, 2],
    }


def test_the_columns_of_a_batch_name_each_field():
    found = life.measure(CELLS[:, None], 5, rule=["B3/S23", "B/S"])
    columns = found.columns()
    places = columns["generation"], columns["field_0"], columns["field_1"]
    assert len(set(zip(*places, strict=True))) == found.population.size
    assert np.array_equal(columns["population"], found.population[places])
    assert np.array_equal(columns["period"], found.period[places[1:]])
    growth = (columns["births"] - columns["deaths"]).reshape(6, 3, 2).cumsum(0)
    assert np.array_equal(found.population[0] + growth, found.population)
    assert life.measure(CELLS, 0).columns()["field"].tolist() == [0, 1, 2]
