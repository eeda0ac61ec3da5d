"""`Universe.objects`, held to `identify` and to the plain reference."""

import pickle
from collections import Counter
from itertools import product

import pytest
from support import reference
from support.seeds import cells_of

import life

pytestmark = pytest.mark.filterwarnings("ignore:.*under a B0 rule")

SOUTH_EAST = "bo$2bo$3o!"


def views(cells):
    for _ in range(4):
        cells = {(-y, x) for x, y in cells}
        yield from (reference.at_origin(cells), reference.at_origin({(y, x) for x, y in cells}))


def assert_divides(universe, objects):
    parts = [cells_of(each.cells) for each in objects]
    assert set().union(*parts) == cells_of(universe) and sum(map(len, parts)) == universe.population


@pytest.mark.parametrize("rng", range(9))
def test_the_objects_of_a_soup(rng):
    rule = ("B3/S23", "B36/S125", "B2n3/S23-q")[rng % 3]
    soup = life.Universe(edges="plane", rule=rule).place(life.Universe.random(16, 16, rng=rng))
    found = life.identify(soup)
    objects = soup.step(found.settles_at).objects()
    assert Counter(each.apgcode for each in objects) == found.objects
    assert_divides(soup, objects)
    for each in objects:
        cells = cells_of(each.cells)
        later = reference.step_endless(cells, each.period, rule=rule)
        assert later == reference.shifted(cells, *(each.displacement or (0, 0)))
        spelt = cells_of(life.parse(each.apgcode, format="apgcode"))
        assert reference.at_origin(cells) in views(reference.step_endless(spelt, each.phase, rule=rule))
        assert (each.cells.generation, each.cells.rule) == (soup.generation, soup.rule)


@pytest.mark.parametrize("name", ["glider", "blinker", "lwss", "koks_galaxy", "relay", "b0_knightship"])
def test_the_phase_counts_generations(name):
    for turns in range(4):
        objects = [each.objects()[0] for each in life.pattern(name).rotated(turns).generations(9)]
        first = objects[0]
        assert [each.phase for each in objects] == [(first.phase + n) % first.period for n in range(10)]
        assert objects[1].cells == life.pattern(name).rotated(turns).step(1)


def test_neighbours_that_do_not_need_each_other_come_apart_in_place():
    objects = life.parse("2ob2o$2ob2o3$8b3o!").shifted(-7, 100).objects()
    assert list(map(repr, objects)) == [
        "<Object: block at row -7, col 100>",
        "<Object: block at row -7, col 103>",
        "<Object: blinker at row -3, col 108, in phase 1 of 2>",
    ]
    assert len(set(objects)) == 3 and pickle.loads(pickle.dumps(objects)) == objects
    assert life.Universe(edges="plane").objects() == life.Universe().objects() == []


@pytest.mark.parametrize("generations", [10**9, 10**15, 10**100])
def test_distance_costs_nothing(generations):
    ash = life.pattern("r_pentomino").step(generations)
    objects, whole = ash.objects(), life.Universe(edges="plane")
    assert Counter(each.apgcode for each in objects) == life.identify(life.pattern("r_pentomino")).objects
    for each in objects:
        whole.place(each.cells)
    assert whole == ash


@pytest.mark.parametrize("distance", [10**3, 10**7, 10**30])
def test_a_collision_is_foreseen_from_any_distance(distance):
    def glider_and_block(row, col):
        return life.parse(SOUTH_EAST).place(life.pattern("block"), row, col)

    with pytest.raises(life.LifeError, match="has not settled"):
        glider_and_block(distance, distance).objects()
    assert len(glider_and_block(distance, distance + 50).objects()) == 2
    assert len(glider_and_block(-distance, -distance).objects()) == 2


@pytest.mark.parametrize(
    ("universe", "words"),
    [
        (life.pattern("r_pentomino").step(1102), "not settled into objects: it does so at generation 1103"),
        (life.pattern("gosper_gun"), "it grows for ever, with period 30"),
        (life.pattern("gosper_gun").step(10**15), "at most 1,000,000 cells"),
        (life.pattern("glider", width=9, height=9, edges="dead"), "it does so at generation"),
        (
            life.Universe.from_array([[0] * 5, [0] * 5, [1] * 5, [1] * 5], rule="B4/S5"),
            "edges of the 5x4 torus",
        ),
        (life.pattern("wireworld_diodes"), "two states or Generations"),
    ],
)
def test_a_refusal_names_its_cause(universe, words):
    with pytest.raises(life.LifeError, match=words) as refusal:
        universe.objects()
    assert isinstance(refusal.value, ValueError) and "\n" not in str(refusal.value)


@pytest.mark.parametrize("name", ["beehive", "glider"])
def test_an_object_may_lie_across_the_edges_of_a_torus(name):
    for rows, cols in product(range(7), range(9)):
        torus = life.pattern(name, width=9, height=7).shifted(rows, cols)
        (only,) = torus.objects()
        assert only.name == name and only.cells == torus


@pytest.mark.parametrize("rng", range(8))
def test_the_ash_of_a_torus_needs_no_empty_band(rng):
    torus = life.Universe.random(80, 25, rng=rng).step(20_000)
    assert_divides(torus, torus.objects())
    assert Counter(each.apgcode for each in torus.objects()) == life.identify(torus).objects


def test_b0_needs_the_plane():
    with pytest.raises(life.RuleError, match="only on the plane"):
        life.Universe(4, 4, rule="B0/S8").objects()


def test_a_lopsided_rule_has_places_but_no_names():
    drifter = life.parse("o!", rule=life.Rule.from_function(lambda cells: cells[0, 0]))
    (ship,) = drifter.objects()
    assert (ship.apgcode, ship.name, ship.phase, ship.period) == (None, None, None, 1)
    assert ship.cells == drifter
