"""Asynchronous updates and noise."""

import base64

import numpy as np
import pytest
from support.chance import run_by_chance
from support.kernels import KERNELS, forcing

import life

TABLE = np.random.default_rng(7).random(512) < 0.5
ANY_TABLE = "MAP" + base64.b64encode(np.packbits(TABLE)).decode().rstrip("=")
RULES = ["B3/S23", "B36/S23", "B0123/S018", "B2-a/S12", "B2/S34H", "E110", ANY_TABLE]
SHAPES = [(1, 1), (2, 3), (5, 63), (3, 64), (7, 65), (4, 66), (1, 700), (700, 1), (70, 1025), (11, 6, 9)]
SHAPES += [(2, 9, 3, 130), (17, 1, 64), (9, 260, 2)]


def soup(shape, seed=1):
    return np.random.default_rng(seed).random(shape) < 0.4


def expected_frames(cells, generations, rule="B3/S23", edges="torus", **chance):
    return run_by_chance(cells, generations, lambda now: life.step(now, rule=rule, edges=edges), **chance)


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("rule", RULES, ids=[rule[:10] for rule in RULES])
def test_every_kernel_gives_the_cells_of_the_plain_draws(rule, edges):
    chance = {"synchrony": 0.7, "noise": 0.05, "rng": 2**64 - 3}
    for shape in SHAPES:
        cells = soup(shape)
        expected = expected_frames(cells, 3, rule, edges, **chance)
        for kernel in KERNELS:
            with forcing(kernel):
                found = life.trajectory(cells, 3, rule=rule, edges=edges, **chance)
            assert np.array_equal(found, expected), (shape, kernel)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    "chance", [{"synchrony": 0.5}, {"noise": 0.001}, {"synchrony": 0.999, "noise": 0.75}]
)
@pytest.mark.parametrize("shape", [(30, 70), (19, 5, 70)])
def test_step_and_measure_follow_the_same_run(shape, chance, kernel):
    cells = soup(shape)
    frames = expected_frames(cells, 12, rng=5, **chance)
    with forcing(kernel):
        assert np.array_equal(life.step(cells, 12, rng=5, **chance), frames[-1])
        found = life.measure(cells, 12, rng=5, **chance)
    assert np.array_equal(found.population, frames.sum((-2, -1)))
    assert np.array_equal(found.births, (frames[1:] > frames[:-1]).sum((-2, -1)))
    assert np.array_equal(found.deaths, (frames[1:] < frames[:-1]).sum((-2, -1)))


@pytest.mark.parametrize("kernel", KERNELS)
def test_each_field_may_have_its_own_rule_and_draws_by_its_place_in_the_result(kernel):
    rules = np.array([f"B{n % 8 + 1}/S{n % 5}{n % 3 + 5}" for n in range(13)] + RULES)[::-1]
    cells, chance = soup((3, 1, 6, 70)), {"synchrony": 0.6, "noise": 0.1, "rng": 3}
    expected = expected_frames(np.broadcast_to(cells, (3, len(rules), 6, 70)), 4, rules, **chance)
    with forcing(kernel):
        assert np.array_equal(life.trajectory(cells, 4, rule=rules, **chance), expected)


@pytest.mark.parametrize("shape", [(1100, 1000), (203, 32, 32), (3, 1100, 1000)])
def test_threads_change_nothing(shape):
    cells, chance = soup(shape), {"synchrony": 0.9, "noise": 0.01, "rng": 4}
    alone = life.step(cells, 100, threads=1, **chance)
    for threads in (2, 7):
        assert np.array_equal(life.step(cells, 100, threads=threads, **chance), alone)
        counts = life.measure(cells, 100, threads=threads, **chance).population
        assert np.array_equal(counts[-1], alone.sum((-2, -1)))


def test_the_layout_and_the_type_change_nothing():
    cells, chance = soup((40, 70)), {"synchrony": 0.5, "noise": 0.1, "rng": 6}
    expected = life.step(cells, 5, **chance)
    for same in (
        np.asfortranarray(cells),
        cells.repeat(2, 1)[:, ::2],
        cells * 3.0,
        cells.tolist(),
        cells[None],
    ):
        assert (life.step(same, 5, **chance) == expected).all()


@pytest.mark.parametrize("shape", [(20, 200), (9, 20, 200)])
def test_every_and_window_pick_from_the_same_run(shape):
    cells, chance = soup(shape), {"synchrony": 0.5, "rng": 6}
    picked = life.trajectory(cells, 10, every=3, window=(61, 2, 199, 17), **chance)
    assert np.array_equal(picked, life.trajectory(cells, 10, **chance)[::3, ..., 2:18, 61:])


def test_a_seed_gives_these_cells_for_good():
    after = life.step(np.eye(4, 12, dtype=int), 3, synchrony=0.5, noise=0.25, rng=1)
    assert ["".join(map(str, row)) for row in after] == [
        "001100110011",
        "001000000010",
        "011100000000",
        "110110010001",
    ]


def test_the_limits_are_exact():
    cells = soup((9, 33, 70))
    assert np.array_equal(life.step(cells, 9, synchrony=0), cells)
    assert np.array_equal(life.step(cells, 9, synchrony=0, noise=1), ~cells)
    assert np.array_equal(life.step(cells, noise=1), ~life.step(cells))
    assert np.array_equal(life.step(cells, 9, synchrony=1, noise=0, rng=1), life.step(cells, 9))


@pytest.mark.parametrize("chance", [0.0001, 0.001, 0.1, 1 / 3, 0.5, 0.9, 0.999])
def test_the_rates_are_those_asked_for(chance):
    empty = np.zeros((2000, 2000), bool)
    spread = (chance * (1 - chance) / empty.size) ** 0.5
    assert life.step(empty, noise=chance, rng=1).mean() == pytest.approx(chance, abs=4 * spread)
    updated = life.step(empty, rule="B0/S", synchrony=chance, rng=2)
    assert updated.mean() == pytest.approx(chance, abs=4 * spread)


@pytest.mark.parametrize(("axis", "distance"), [(0, 1), (1, 1), (2, 1), (3, 1), (3, 64)])
def test_draws_are_unrelated_across_time_fields_rows_and_columns(axis, distance):
    frames = life.trajectory(np.zeros((16, 64, 128), bool), 16, synchrony=0, noise=0.3, rng=8)
    flips = frames[1:] ^ frames[:-1]
    both = flips & np.roll(flips, distance, axis)
    assert both.mean() == pytest.approx(0.09, abs=5 * (0.09 / both.size) ** 0.5)


def test_being_updated_and_being_flipped_are_unrelated():
    after = life.step(np.zeros((1000, 1000), bool), rule="B0/S", synchrony=0.3, noise=0.3, rng=9)
    assert after.mean() == pytest.approx(2 * 0.3 * 0.7, abs=0.002)


def test_a_seed_repeats_and_a_generator_moves_on():
    cells, generator = soup((32, 32)), np.random.default_rng(1)
    first, second = (life.step(cells, noise=0.5, rng=generator) for _ in range(2))
    assert not np.array_equal(first, second)
    assert np.array_equal(first, life.step(cells, noise=0.5, rng=np.random.default_rng(1)))
    assert not np.array_equal(life.step(cells, noise=0.5), life.step(cells, noise=0.5))


def test_a_field_that_stands_still_has_not_settled():
    found = life.measure(np.zeros((9, 8, 8), bool), 50, synchrony=0.5)
    assert (found.settles_at == -1).all() and not found.period.any() and not found.population.any()


def test_a_field_universe_keeps_its_rule_and_edges():
    universe = life.Universe.random(30, 20, rng=1, rule="HighLife", edges="dead")
    cells, chance = np.asarray(universe), {"noise": 0.1, "rng": 1}
    frames = life.trajectory(universe, 5, **chance)
    assert frames.dtype == bool and np.array_equal(np.asarray(universe), cells)
    assert np.array_equal(frames, expected_frames(cells, 5, "HighLife", "dead", **chance))
    swept = life.trajectory(universe, 5, rule=["B2/S", "B3/S23"], **chance)
    assert np.array_equal(swept[:, 0], expected_frames(cells, 5, "B2/S", "dead", **chance))


@pytest.mark.parametrize(
    "rule",
    [
        "R1,C0,M0,S2..3,B3..3,NM",
        "R1,C2,S1-2,B1,NN",
        "R1,C2,S2,B1-2,NH",
        "R1,C2,S2,B1,NW012000100",
        "R1,C2,S2-3,B3,NW121202121",
    ],
)
def test_a_rule_of_range_one_runs_however_it_is_spelt(rule):
    cells, chance = soup((12, 14)), {"synchrony": 0.5, "rng": 1}
    assert np.array_equal(
        life.trajectory(cells, 3, rule=rule, **chance), expected_frames(cells, 3, rule, **chance)
    )


def test_an_empty_batch_is_empty():
    assert life.step(np.zeros((0, 8, 8)), noise=0.5).shape == (0, 8, 8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"synchrony": 1.5}, "synchrony must be a number from 0 to 1, not 1.5"),
        ({"noise": -0.1}, "noise must be a number from 0 to 1"),
        ({"noise": float("nan")}, "noise must be a number from 0 to 1"),
        ({"noise": "0.1"}, "noise must be one number from 0 to 1, not str"),
        ({"noise": np.array([0.1, 0.2])}, "noise must be one number"),
        ({"rng": "seed"}, "rng must be a whole number or"),
        ({"noise": 0.1, "rng": -1}, "rng must be 0 or more"),
        ({"noise": 0.1, "rule": "/2/3"}, "two states .* unlike /2/3"),
        ({"noise": 0.1, "rule": ["B3/S23", "R2,C2,S2-3,B3"]}, "eight nearest cells, unlike R2"),
        ({"noise": 0.1, "rule": "R1,C2,S2-3,B3,NL"}, "eight nearest cells, unlike R1"),
        ({"noise": 0.1, "edges": "klein"}, "plain torus or dead edges"),
        ({"noise": 0.1, "rule": "B3/S23:T8+1,8"}, "plain torus or dead edges"),
    ],
)
@pytest.mark.parametrize("call", [life.step, life.trajectory, life.measure])
def test_what_chance_cannot_do_is_refused_by_name(call, arguments, message):
    with pytest.raises(life.LifeError, match=message):
        call(soup((8, 8)), 1, **arguments)


def test_the_plane_and_an_endless_run_are_refused():
    with pytest.raises(life.LifeError, match="the universe has B3/S23 on the plane"):
        life.measure(life.pattern("glider"), 5, noise=0.1)
    with pytest.raises(life.TooBigError, match=r"the limit is 2\^62"):
        life.step(soup((8, 8)), 10**30, noise=0.1)


def test_a_lazy_step_is_refused_and_a_whole_run_is_the_same():
    cells = soup((20, 20))
    lazy = pytest.importorskip("dask.array").from_array(cells, chunks=10)
    with pytest.raises(life.LifeError, match="a Dask array takes no synchrony or noise"):
        life.step(lazy, noise=0.1)
    assert np.array_equal(
        life.trajectory(lazy, 2, noise=0.1, rng=1), life.trajectory(cells, 2, noise=0.1, rng=1)
    )
