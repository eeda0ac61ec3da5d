"""Searches whose answers have been published."""

from collections import Counter

import pytest
from support.searching import inline

import life

# Hartman, Heule, Kwekkeboom and Noels, 2011
EDEN = "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!"


def names_of(result):
    return sorted(pattern.name for pattern in result.patterns)


def test_the_strict_still_lifes_of_up_to_11_cells():
    result = life.search.still_life((9, 8), max_population=11, all=True, **inline())
    counts = Counter(pattern.population for pattern in result.patterns)
    assert result.complete and [counts[cells] for cells in range(1, 12)] == [
        0,
        0,
        0,
        2,
        1,
        5,
        4,
        9,
        10,
        25,
        46,
    ]
    assert len(set(names_of(result))) == len(result.patterns)


@pytest.mark.parametrize("generations", [1, 20])
def test_a_garden_of_eden_is_an_orphan(generations):
    result = life.search.parent(life.parse(EDEN, edges="plane"), generations, **inline())
    assert (result.status, result.patterns, result.complete, result.orphan) == ("none", [], True, True)
    assert "within a margin of 2" in str(result) and "Garden of Eden" in str(result)


def test_a_margin_that_is_too_narrow_makes_no_orphan():
    result = life.search.parent(life.parse("o!", edges="plane"), margin=0, **inline())
    assert (result.status, result.orphan) == ("none", False)


def test_ten_cells_in_a_row_need_twelve_more():
    result = life.search.still_life((16, 9), known="1111111111", smallest=True, **inline())
    assert result.complete and result.patterns[0].population == 22
    assert result.patterns[0][4, 3:13].all()


def test_the_least_symmetric_oscillator_of_period_5():
    result = life.search.oscillator(5, (10, 10), symmetry="d4_+", smallest=True, **inline())
    assert result.complete and result.patterns[0].population == 16


def test_an_oscillator_comes_without_bystanders():
    found = life.search.oscillator(2, (9, 9), count=10, **inline()).patterns
    assert [len(pattern.objects()) for pattern in found] == [1] * 10


def test_the_small_oscillators_of_period_2():
    result = life.search.oscillator(2, (6, 6), max_population=6, all=True, **inline())
    assert names_of(result) == ["beacon", "blinker", "clock", "toad"]


def test_all_of_the_smallest():
    result = life.search.still_life((5, 5), smallest=True, all=True, **inline())
    assert names_of(result) == ["block", "tub"] and result.complete


@pytest.mark.parametrize(
    ("speed", "size", "symmetry", "code"),
    [
        ("c/4d", (4, 4), "C1", "xq4_153"),
        ("c/4 diagonal", (4, 4), "glide", "xq4_153"),
        ("2c/4", (5, 7), "glide", "xq4_6frc"),
        ("(2,0)c/4", (5, 7), "C1", "xq4_6frc"),
    ],
)
def test_the_small_spaceships(speed, size, symmetry, code):
    (ship,) = life.search.spaceship(speed, size, symmetry=symmetry, all=True, **inline()).patterns
    assert life.identify(ship).apgcode == code and max(life.identify(ship).displacement) <= 0


def test_a_period_is_exact():
    assert life.search.spaceship("2c/8d", (5, 5), **inline()).status == "none"
    assert life.search.oscillator(4, (5, 5), **inline()).status == "none"


def test_a_hexagonal_rules_sixth_turns_count_once():
    result = life.search.still_life((3, 3), rule="B/S1H", max_population=2, all=True, **inline())
    assert len(result.patterns) == 1


def test_two_rules_in_turn():
    rule = "B3/S23|B36/S125"
    child = life.pattern("r_pentomino", rule=rule).step(3)
    for generations in 1, 2, 3:
        (parent,) = life.search.parent(child, generations, **inline()).patterns
        assert parent.generation == 3 - generations and parent.step(generations) == child
    (oscillator,) = life.search.oscillator(2, (4, 4), rule=rule, **inline()).patterns
    assert oscillator.advanced(2) == oscillator


def test_marks_are_left_out():
    (parent,) = life.search.parent(life.pattern("glider", rule="LifeHistory"), **inline()).patterns
    assert parent.step() == life.pattern("glider")
