"""Soups that grow for ever are counted under Catagolue's yl codes, with the rest of their ash."""

import hashlib
from collections import Counter

import numpy as np
import pytest

import life

BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_PRODUCER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
LAGS = 4800


def code_by_the_recipe(universe):
    populations = universe.copy().populations(3 * LAGS)

    def gain_repeats(lag, period):
        gains = populations[lag:] - populations[:-lag]
        return np.array_equal(gains[:LAGS], gains[period : period + LAGS])

    p = next(lag for lag in range(1, LAGS) if gain_repeats(lag, lag))
    q = next(period for period in range(1, p + 1) if gain_repeats(p, period))
    d = populations[q : q + p] - populations[:p]
    return f"yl{p}_{q}_{d.sum()}_" + hashlib.md5(f"{(d**2).sum()}#{(d**3).sum()}".encode()).hexdigest()


def census_of(*parts, **options):
    """Of one soup, made of patterns that are each given with a row and a column."""
    whole = life.Universe(edges="plane")
    for pattern, row, col in parts:
        whole.place(life.pattern(pattern) if isinstance(pattern, str) else pattern, row, col)
    return life.census(np.asarray(whole)[None], **options)


@pytest.mark.parametrize("name", ["switch_engine", "gosper_gun", "space_rake", "puffer"])
def test_codes_follow_the_recipe(name):
    """The last of these has an unbroken trail."""
    found = census_of((name, 0, 0))
    assert found.objects == {code_by_the_recipe(life.pattern(name).step(1000)): 1}
    assert (found.unresolved, set(found.records.values())) == (0, {None})


def test_the_block_layer_has_catagolues_code():
    found = census_of(("switch_engine", 0, 0))
    assert found.objects == {BLOCK_LAYER: 1} and "block-laying switch engine" in str(found)


@pytest.mark.parametrize(("number", "code"), [(20_770, GLIDER_PRODUCER), (66_258, BLOCK_LAYER)])
def test_a_soups_other_ash_is_counted_without_the_trail(number, code):
    soup = life.census(0, rng=1).soup(number)
    found = census_of((soup, 0, 0)).objects
    assert found.pop(code) == 1 and found["xp2_7"] > 0 and found["xs4_33"] > 0
    # By then the trail is much longer.
    later = census_of((soup.advanced(3000), 0, 0)).objects
    assert later == found | {code: 1}


def test_what_lies_beside_an_engine_is_counted_once():
    parts = ("beehive", 80, -50), ("pulsar", 100, -90), ("queen_bee_shuttle", 150, -150)
    ash = Counter(census_of(*parts).objects)
    assert len(ash) == 3
    for name in "switch_engine", "puffer":
        assert census_of((name, 0, 0), *parts).objects == ash + Counter(census_of((name, 0, 0)).objects)


def test_engines_that_go_different_ways():
    engine = life.pattern("switch_engine")  # it flies up and to the left
    corners = (0, 0), (0, 100), (100, 100), (100, 0)
    turned = [np.rot90(np.asarray(engine), -turns) for turns in range(4)]
    assert census_of(*((cells, *corner) for cells, corner in zip(turned, corners, strict=True))).objects == {
        BLOCK_LAYER: 4
    }
    assert len(census_of(("switch_engine", 0, 0), ("gosper_gun", 100, 100)).objects) == 2


@pytest.mark.parametrize(
    "parts",
    [
        [("switch_engine", 0, 0), ("block", -700, -700)],
        [("gosper_gun", 0, 0), ("block", 1500, 1514)],
        [("gosper_gun", 0, 0), (np.asarray(life.pattern("gosper_gun"))[:, ::-1], 0, 2701)],
        [("puffer", 0, 0), ("block", 8, 2800)],
    ],
    ids=["engine", "stream", "two streams", "unbroken trail"],
)
def test_growth_that_will_hit_something_is_not_proved(parts):
    assert census_of(parts[0], generations=5000).unresolved == 0
    assert census_of(*parts, generations=5000).unresolved_soups == [0]


def test_faster_growth_is_unresolved():
    assert census_of(("spacefiller", 0, 0)).unresolved_soups == [0]
