"""Identifying where a pattern is compared only as a whole, and under a two-state rule file."""

import numpy as np
import pytest

import life
from life._analysis.identify import identify_handle
from life._universe.universe import handle_of

BRAIN = "/2/3"
LIFE_AT_RANGE_1 = "R1,C0,M0,S2..3,B3..3,NM"


def on_plane(cells, rule):
    return life.Universe.from_array(cells, edges="plane", rule=rule)


def facts(found):
    return found.kind, found.period, found.displacement, found.settles_at, found.population


@pytest.mark.parametrize(
    ("cells", "rule", "expected"),
    [
        ([[1, 1], [2, 2]], "R1,C3,S,B2,NM", ("spaceship", 1, (0, -1), 0, 4)),
        ([[1]], "/2/9", ("dies", None, None, 8, 0)),
        ([[0]], BRAIN, ("dies", None, None, 0, 0)),
        ([[3, 3, 3]], "WireWorld", ("still life", 1, None, 0, 3)),
        ([[2, 1, *[3] * 9]], "WireWorld", ("settles", 1, None, 11, 11)),
        ([[0, 1, 0], [2, 0, 3], [0, 3, 0]], "WireWorld", ("oscillator", 4, None, 0, 4)),
    ],
)
def test_fates(cells, rule, expected):
    found = life.identify(on_plane(cells, rule))
    assert facts(found) == expected and found.apgcode is None
    assert found.kind == "dies" or "no apgcodes" in str(found)


@pytest.mark.parametrize("seed", ["bo$2bo$3o!", "3o$bo!", "2o$o!", "bo$2bo$3o$8bo!", "6bo$2o$bo3b3o!"])
def test_it_agrees_with_the_analysis_of_life(seed):
    as_range, as_life = (life.parse(seed, rule=rule).step(2) for rule in (LIFE_AT_RANGE_1, "Life"))
    assert facts(life.identify(as_range)) == facts(life.identify(as_life))


def test_one_period_is_enough_for_a_spaceship():
    glider = life.pattern("glider", rule=LIFE_AT_RANGE_1)
    assert [life.identify(glider, limit).kind for limit in (3, 4)] == ["unknown", "spaceship"]
    assert glider.generation == 0


def test_triangles_repeat_only_after_an_even_move():
    # The one weight is to the west, which a triangle keeps when it is upside down.
    found = life.identify(on_plane([[1]], "R1,C0,S,B1,NW000100000L"))
    assert (found.period, found.displacement) == (2, (2, 0))


def test_a_blinking_background_must_be_in_phase():
    # Every cell changes, so what differs from the background stays as it is.
    with pytest.warns(life.LifeWarning):
        universe = on_plane([[1]], "R2,C0,S,B0-24,NM")
    assert np.array_equal(universe.copy().step(), universe)
    assert life.identify(universe).period == 2


def test_growth_is_unknown_and_can_be_interrupted():
    ant = life.pattern("langtons_ant")
    assert "by generation 50 it was not proved" in str(life.identify(ant, 50))

    def interrupt(done):
        if done >= 20:
            raise KeyboardInterrupt
        return True

    with pytest.raises(KeyboardInterrupt):
        identify_handle(handle_of(ant), None, interrupt)


def test_more_generations_are_not_promised_to_identify_growth():
    words = str(life.identify(life.pattern("langtons_ant"), 50))
    assert "cannot help if it grows for ever" in words and "look further" not in words


def test_a_field_has_its_cycle():
    found = life.identify(life.Universe(6, 7, rule=BRAIN).place([[1, 1], [2, 2]]))
    assert facts(found) == ("oscillator", 7, None, 0, 4) and found.objects == {"xq1_03_3": 1}


@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_a_rule_that_needs_a_field_has_its_cycle_too():
    found = life.identify(life.Universe(8, 8, rule="R1,C3,M0,S2..3,B0..1,NM"))
    assert (found.kind, found.period, found.max_population) == ("oscillator", 3, 64)


@pytest.mark.parametrize("edges", ["plane", "torus"])
def test_a_table_of_two_states_has_apgcodes_once_its_file_is_gone(tmp_path, edges):
    lines = ["0,1,1,1,0,0,0,0,0,1", "0,1,1,1,1,1,1,0,0,1", "1,1,1,a,0,0,0,0,0,1", "1,a,b,c,d,e,f,g,h,0"]
    heading = ["@RULE High", "@TABLE", "n_states:2", "neighborhood:Moore", "symmetries:permute"]
    path = tmp_path / "High.rule"
    path.write_text("\n".join([*heading, *(f"var {name}={{0,1}}" for name in "abcdefgh"), *lines]))
    blinker = life.pattern("blinker", edges=edges, rule=path)
    path.unlink()
    assert (life.identify(blinker).apgcode, life.identify(blinker).name) == ("xp2_7", "blinker")


@pytest.mark.parametrize("rule", ["WireWorld", "Bosco", "LifeInvestigator", "JvN29"])
def test_the_census_refuses(rule):
    with pytest.raises(
        life.RuleError,
        match=r"^a census needs two states or Generations, at a range of 1, and \S+ is of the .* family$",
    ):
        life.census(1, rule=rule)
