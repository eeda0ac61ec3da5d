"""Arrays of one dimension, under the elementary rules."""

import numpy as np
import pytest
from support.chance import run_by_chance
from support.kernels import KERNELS, forcing

import life


def next_rows(rows, number, edges="torus"):
    padded = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(1, 1)], "wrap" if edges == "torus" else "constant")
    cells = padded.astype(int)
    return (number >> (4 * cells[..., :-2] + 2 * cells[..., 1:-1] + cells[..., 2:]) & 1).astype(rows.dtype)


def history(rows, number, generations, edges="torus"):
    frames = [rows]
    for _ in range(generations):
        frames.append(next_rows(frames[-1], number, edges))
    return np.array(frames)


def soup(shape):
    return np.random.default_rng(1).random(shape) < 0.5


@pytest.mark.parametrize("rule", ["E30", "W30", "Rule 30", "rule30", life.Rule("E30"), life.Rule("W30")])
def test_the_trajectory_of_a_row_is_the_usual_picture(rule):
    frames = life.trajectory([0, 0, 0, 1, 0, 0, 0], 3, rule=rule)
    assert ["".join(map(str, row)) for row in frames] == ["0001000", "0011100", "0110010", "1101111"]


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_one_row_runs_under_all_the_rules_at_once(edges):
    row, rules = soup(70), [f"Rule {number}" for number in range(256)]
    expected = np.stack([history(row, number, 6, edges) for number in range(256)], axis=1)
    assert np.array_equal(life.trajectory(row, 6, rule=rules, edges=edges), expected)
    assert np.array_equal(life.step(row, 6, rule=rules, edges=edges), expected[-1])
    assert np.array_equal(life.measure(row, 6, rule=rules, edges=edges).population, expected.sum(-1))


def test_a_batch_of_rows():
    rows = soup((5, 40))
    expected = history(rows, 110, 9)
    assert np.array_equal(life.trajectory(rows, 9, rule="E110"), expected)
    assert np.array_equal(life.measure(rows[:, None], 9, rule="E110").population, expected.sum(-1))


def test_a_row_takes_out_a_window_and_chance():
    row, out = soup(40), np.empty((4, 10), np.float32)
    assert life.trajectory(row, 3, rule="E90", window=(5, 0, 14, 0), out=out) is out
    assert np.array_equal(out, history(row, 90, 3)[:, 5:15])
    with pytest.raises(life.LifeError, match=r"the frames need \(4, columns\)"):
        life.trajectory(row, 3, rule="E90", out=np.empty((4, 1, 40)))
    noisy = run_by_chance(row[None], 5, lambda now: next_rows(now, 90), synchrony=0.5, noise=0.1, rng=1)
    assert np.array_equal(life.trajectory(row, 5, rule="E90", synchrony=0.5, noise=0.1, rng=1), noisy[:, 0])


def test_a_lazy_row():
    row = soup(100)
    lazy = life.step(pytest.importorskip("dask.array").from_array(row, chunks=30), 4, rule="Rule 30")
    assert np.array_equal(lazy.compute(), history(row, 30, 4)[-1])


@pytest.mark.parametrize("call", [life.step, life.trajectory, life.measure])
@pytest.mark.parametrize("rule", ["W30", "Rule 30", ["E90", "W30"]])
def test_a_history_rule_is_refused_on_an_array_of_one_row(call, rule):
    with pytest.raises(life.RuleError, match="E30"):
        call(soup((1, 20)), 3, rule=rule)


@pytest.mark.parametrize("rule", ["B3/S23", ["E30", "B3/S23"], "WireWorld"])
def test_a_row_is_refused_under_a_rule_that_sees_other_rows(rule):
    with pytest.raises(life.LifeError, match="a row takes an elementary rule"):
        life.step(soup(20), rule=rule)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 63), (1, 64), (1, 5000), (3, 4096), (2, 2, 4097)])
def test_long_rows_under_every_rule(shape, edges, kernel):
    rows, rules = soup(shape), np.array([f"E{number}" for number in range(256)])
    expected = np.stack([history(rows, number, 20, edges)[::10] for number in range(256)], axis=1)
    with forcing(kernel):
        found = life.trajectory(
            rows, 20, every=10, rule=rules.reshape(-1, *[1] * (rows.ndim - 2)), edges=edges
        )
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("window", [(0, 1, 99, 2), (64, 0, 200, 0), (37, 2, 4999, 2)])
def test_a_window_on_long_rows(window):
    rows, (left, top, right, bottom) = soup((3, 5000)), window
    expected = history(rows, 30, 9)[:, top : bottom + 1, left : right + 1]
    assert np.array_equal(life.trajectory(rows, 9, rule="E30", window=window), expected)


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("generations", [0, 1, 13, 14, 60])
def test_long_rows_are_measured_and_their_repeats_found(generations, edges):
    rows = np.tile(soup((2, 13)), 400)
    found = life.measure(rows, generations, rule=[f"E{number}" for number in range(256)], edges=edges)
    for number in range(256):
        frames = history(rows, number, generations, edges)
        assert np.array_equal(found.population[:, number], frames.sum((1, 2)))
        assert np.array_equal(found.births[:, number], (frames[1:] > frames[:-1]).sum((1, 2)))
        assert np.array_equal(found.deaths[:, number], (frames[1:] < frames[:-1]).sum((1, 2)))
        seen = {}
        firsts = (seen.setdefault(frame.tobytes(), n) for n, frame in enumerate(frames))
        repeat = next(((first, n - first) for n, first in enumerate(firsts) if first < n), (-1, 0))
        assert (found.settles_at[number], found.period[number]) == repeat, number


def test_a_long_run_of_a_long_row_skips_whole_periods():
    row = soup(5001)
    assert np.array_equal(life.step(row, 10**30, rule="E170"), np.roll(row, -(10**30 % 5001)))
