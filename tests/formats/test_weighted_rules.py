"""MCell's Weighted Life and Weighted Generations, against a plain reading of each."""

import pickle
import textwrap

import numpy as np
import pytest
from support.seeds import read_quietly

import life

PLACES = ("NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE")


def weighted_sums(values, weights):
    shifts = [(1 - place // 3, 1 - place % 3) for place in range(9)]
    return sum(weight * np.roll(values, shift, (0, 1)) for weight, shift in zip(weights, shifts, strict=True))


def aged(cells, states, survives, is_born):
    older = np.where(cells == 0, 0, (cells + 1) % states)
    return np.where((cells == 1) & survives | (cells == 0) & is_born, 1, older)


def some_sums(rng, most):
    return np.flatnonzero(rng.random(most) < 0.3).tolist()


@pytest.mark.parametrize("seed", range(30))
def test_weighted_life(seed):
    rng = np.random.default_rng(seed)
    weights, history = rng.integers(-3, 8, 9), int(rng.choice([0, 2, 3, 9]))
    survivals, births = some_sums(rng, 70), some_sums(rng, 70)
    fields = [f"{place}{weight}" for place, weight in zip(PLACES, weights, strict=True)]
    rule = ",".join([*fields, f"HI{history}", *(f"RS{n}" for n in survivals), *(f"RB{n}" for n in births)])
    cells = rng.integers(max(history, 2), size=(40, 40)) // rng.choice([1, 4], (40, 40))
    sums = weighted_sums(cells == 1, weights).clip(0)
    expected = aged(cells, max(history, 2), np.isin(sums, survivals), np.isin(sums, births) & (sums > 0))
    assert (life.step(cells, rule=rule) == expected).all()


@pytest.mark.parametrize("seed", range(30))
def test_weighted_generations(seed):
    rng = np.random.default_rng(seed)
    states = int(rng.integers(2, 17))
    weights, state_weights = rng.integers(-2, rng.choice([3, 11]), 8), rng.integers(0, 5, states)
    survivals, births = some_sums(rng, 200), some_sums(rng, 200)
    lists = {"SW": state_weights, "PW": weights, "RS": survivals, "RB": births}
    rule = f"WeightedGen,C{states}," + ",".join(key + ";".join(map(str, lists[key])) for key in lists)
    cells = rng.integers(states, size=(40, 40)) // rng.choice([1, 8], (40, 40))
    sums = weighted_sums(state_weights[cells], np.insert(weights, 4, 0))
    expected = aged(cells, states, np.isin(sums, survivals), np.isin(sums, births))
    assert (life.step(cells, rule=rule) == expected).all()


@pytest.mark.parametrize(
    ("weighted", "plain"),
    [
        ("NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3", "B3/S23"),
        ("nw1, me9, rs11, rs12, rb3, rb6,", "B36/S23"),
        ("NW1,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE1,HI4,RS1,RS6,RB2,RB3,RB4", "16/234/4H"),
        ("WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS5;6;7,RB4", "R1,C4,S5-7,B4,NW111101111,0201"),
        ("WeightedGen,C3,SW0;1;2,PW-9;1;1;1;1;1;1;1,RS,RB4;99", "R1,C3,S,B4,NW890101010001010101,012"),
    ],
)
def test_a_weighted_rule_is_written_as_the_plainest_that_it_equals(weighted, plain):
    assert str(life.Rule(weighted)) == plain


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("Weighted Life", "NW1,NN2,NE0,WW32,ME0,EE4,SW0,SS16,SE8,HI5,RS5,RS7,RS10,RS11,RB3,RB6,RB12,RB24"),
        ("Weighted Generations", "WeightedGen,C5,SW0;2;1;0;1,PW1;1;1;1;1;1;1;1,RS4;5;6;8;9;10;11;12,RB6"),
    ],
)
@pytest.mark.parametrize("ending", ["rle", "mc"])
def test_a_file_may_break_its_rule_anywhere_and_is_saved_whole(game, rule, ending, tmp_path):
    lines = "".join(f"#RULE {part}\r\n" for part in textwrap.wrap(rule, 31))
    universe = read_quietly(f"#MCell 4.20\r\n#GAME {game}\r\n{lines}#BOARD 30x20\r\n#L 3AB$D2A$.3A")
    assert universe.rule == str(life.Rule(rule))
    universe.save(tmp_path / f"saved.{ending}")
    copies = [life.load(tmp_path / f"saved.{ending}"), pickle.loads(pickle.dumps(universe))]
    assert universe.step(3).population > 0
    assert all(copy.step(3) == universe and copy.rule == universe.rule for copy in copies)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("NW1,NN200,RB3", "a neighbour's weight must be a number from -127 to 127"),
        ("NW1,HI300", "the count of states must be"),
        ("NW1,RS-1", "a sum after RS or RB must be"),
        ("NW1,XX3", "'XX3' is no field"),
        ("WeightedGen,C3,SW0;-1;1,RB3", "a state's weight must be a number from 0 to 15"),
        ("WeightedGen,C3,PW1;1,RB3", "each of the 8 neighbours"),
    ],
)
def test_a_mistake_is_named(rule, cause):
    with pytest.raises(life.RuleError, match=cause):
        life.Rule(rule)
