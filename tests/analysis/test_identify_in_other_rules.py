"""`identify` beyond B/S rules. Motions are checked with the reference."""

import pytest
from support import golly, reference
from support.seeds import cells_of
from support.tables import random_rule

import life
from life._binding.analysis import speed_of

pytestmark = pytest.mark.filterwarnings("ignore:under a B0 rule")

NO_CODES = "not isotropic, so its objects have no apgcodes"


@pytest.mark.parametrize(
    ("rule", "seed", "speed", "apgcode"),
    [
        ("tlife", "3o$bo!", "c/5 orthogonal", "xq5_27"),
        ("LeapLife", "3o$bo$3bo$2bo$2bo!", "(2,1)c/8", "xq8_13p4"),
        ("Just Friends", "2o2$bo!", "c/6 diagonal", "xq6_15"),
        ("AntiLife", "bo$2bo$3o!", "c/4 diagonal", "xq4_153"),
        ("B013568/S01", "bo4bo$b2ob3o$2o3bo$2bobo!", "(8,7)c/168", "xq168_ajg6z3"),
        ("B245/S3H", "obo$4bo$2bo$bo2bobo$3bo$5bo!", "c/5 orthogonal", "xq10_hakid"),
    ],
)
@pytest.mark.parametrize("generation", [0, 1])
def test_a_spaceship_in_either_phase(rule, seed, speed, apgcode, generation):
    ship = life.parse(seed, rule=rule).step(generation)
    found = life.identify(ship)
    assert (found.kind, found.speed, found.apgcode) == ("spaceship", speed, apgcode)
    later = reference.step_endless(cells_of(ship), found.period, rule=ship.rule, odd=generation == 1)
    assert later == reference.shifted(cells_of(ship), *found.displacement)
    assert (NO_CODES in str(found)) == (apgcode is None)


@pytest.mark.parametrize("edges", ["plane", "torus", "klein", "sphere", "tube"])
def test_a_von_neumann_rule_is_isotropic(edges):
    found = life.identify(life.parse("o!", rule="B2/S013V", edges=edges))
    assert (found.kind, found.apgcode) == ("still life", "xs1_1")


def test_a_blinking_background_doubles_a_period():
    """The cell is the only one to differ in every generation, but it is alive and dead in turn."""
    rule = "B012345678/S"
    assert reference.step_endless({(0, 0)}, rule=rule) == {(0, 0)}
    found = life.identify(life.parse("o!", rule=rule))
    assert (found.kind, found.period) == ("oscillator", 2)


def test_objects_stay_together_only_if_one_needs_the_other():
    pair = "3o2$3o!"  # each row gives the cell between them the shape 3i, and both give it 6i
    assert life.identify(life.parse(pair, rule="B3a/S12")).objects == {"xs3_7": 2}
    corners = "2o$o$2bo!"  # alone, the bend would fill in by the shape 3a
    assert life.identify(life.parse(corners, rule="B3i/S012")).objects == {"xs3_13": 1, "xs1_1": 1}
    assert life.identify(life.parse(corners, rule="B3a/S012")).objects == {"xs4_146": 1}


@pytest.mark.parametrize("seed", range(12))
def test_the_objects_of_a_soup_each_run_alone(seed):
    rule = ("B2-a/S12", "B3/S2-i34q", "B2n3/S23-q")[seed % 3]
    soup = life.Universe(edges="plane", rule=rule).place(life.Universe.random(16, 16, rng=seed))
    found = life.identify(soup)
    assert found.kind == "settles"
    for code in found.objects:
        cells = cells_of(life.parse(code))
        later = reference.step_endless(cells, 1 if code[1] == "s" else int(code[2:].split("_")[0]), rule=rule)
        assert reference.at_origin(later) == reference.at_origin(cells)
        assert (later == cells) == (code[1] != "q")


def test_a_gun_in_a_hensel_rule():
    found = life.identify(life.parse("3o$ob2o$ob2o$2bo$3bo$2b2o!", rule="B2-ac3ai/S1c2-n3-aky4a"))
    assert (found.kind, found.period, sum(found.objects.values())) == ("gun", 1016, 4 * 14)


def test_a_field_in_a_lopsided_rule_has_a_period_but_no_names():
    field = life.Universe.random(4, 3, rng=1, rule=random_rule("MAP", 1), edges="klein")
    found = life.identify(field)
    seen = [reference.step_array(field, n, rule=field.rule, edges="klein").tobytes() for n in range(200)]
    assert found.period == seen.index(seen[found.settles_at], found.settles_at + 1) - found.settles_at
    assert (found.apgcode, found.objects) == (None, None) and NO_CODES in str(found)


def test_a_ship_on_hexagons_has_one_speed_in_all_six_directions():
    cells, moves = cells_of(life.pattern("hexagonal_ship")), set()
    for _ in range(6):
        cells = {(x - y, x) for x, y in cells}
        found = life.identify(life.parse(golly.rle(cells), rule="B245/S3H"))
        assert found.speed == "c/5 orthogonal" and "It moves at c/5 orthogonal:" in str(found)
        moves.add(found.displacement)
    assert len(moves) == 6


@pytest.mark.parametrize(
    ("soup", "move"),
    [("2obo$2obobo$2bobo!", (2, 0)), ("4obo$o3bo$2o3bo!", (1, 1)), ("2b2obo$2o$bo!", (-1, 1))],
)
def test_a_ship_on_triangles_has_one_speed_in_any_direction(soup, move):
    found = life.identify(life.parse(soup, rule="B46/S246L").step(12))
    assert (found.displacement, found.speed) == (move, "c/10 orthogonal")
    assert "triangles" in str(found)


@pytest.mark.parametrize(("move", "speed"), [((1, -1), "c/4 diagonal"), ((3, 1), "(2,1)c/8")])
def test_speeds_between_the_axes_of_hexagons(move, speed):
    for _ in range(6):
        move = move[0] - move[1], move[0]
        assert speed_of(move, 8, "hexagonal") == speed_of(move[::-1], 8, "hexagonal") == speed


def test_triangles_are_told_why_they_have_no_objects_or_apgcodes():
    u = life.parse("2o!", rule="B456/S1L")
    for ask in (u.objects, lambda: u.to_text("apgcode")):
        with pytest.raises(life.LifeError, match="on squares or hexagons, unlike B456/S1L"):
            ask()
