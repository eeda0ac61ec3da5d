"""Rules: their spellings, their grids, and the kinds that are refused by name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import run_game_of_life
from support.seeds import cells_of, read, read_quietly, shape_of

import life

SPELLINGS = {
    "B3/S23": [
        "b3/s23",
        "B3S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "B3/23",
        "23/3",
        "B33/S32",
        " B3 / S23 ",
        "Life",
    ],
    "B2/S": ["/2", "B2", "S/B2", "Seeds"],
    "B/S23": ["23/", "S23"],
    "B/S": ["/"],
    "B36/S23": ["23/36", "HighLife", "high-life", "B36/S23History", "B36/S23Super"],
    "B3678/S34678": ["Day & Night", "day and night", "DayNight"],
    "B35678/S5678": ["Diamoeba"],
    "B36/S125": ["2x2"],
}

FOREIGN_RULES = {
    "Hensel": ["B2-a/S12", "B3/S23-a4ei6", "B2cek3i_S12cei", "B3_S23-a4ei6"],
    "MAP": ["MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"],
    "Generations": ["345/2/4", "/2/3", "B2/S345/C4", "g4b2s345", "345/2/4V"],
    "hexagonal": ["B2/S34H", "b2/s34h"],
    "von Neumann": ["B13/S012V"],
    "Larger than Life": ["R5,C0,M1,S34..58,B34..45,NM"],
    "Wolfram": ["W22"],
    "named rule table": ["WireWorld", "Langtons-Loops", "Banks-I", "Byl-Loop", "SDSR-Loop"],
    "not a rule": ["23", "B9/S23", "B3/S239", "B3/B2", "B3/S23!"],
    "Klein bottle": ["B3/S23:K10*,10"],
    "cross-surface": ["B3/S23:C10,10"],
    "sphere": ["B3/S23:S30"],
    "shifted torus": ["B3/S23:T30+7,20", "B3/S23:T30,20-1"],
    "infinite tube": ["B3/S23:T0,68"],
    "infinite strip": ["B3/S23:P10,0"],
    "not a grid": ["B3/S23:", "B3/S23:T", "B3/S23:Q5,5", "B3/S23:T5,5,5"],
}

counts = st.lists(st.sampled_from("012345678")).map("".join)


def pairs_of(table):
    return [(key, value) for key, values in table.items() for value in values]


@pytest.mark.parametrize(("rule", "spelling"), pairs_of(SPELLINGS))
def test_a_rule_is_read_in_every_usual_spelling(rule, spelling):
    assert read_quietly("3o!", rule=spelling).rule == rule
    assert read(f"x = 3, y = 1, rule = {spelling}\n3o!")[0].rule == rule


@given(counts, counts, st.sampled_from(["B{0}/S{1}", "b{0}s{1}", "S{1}/B{0}", "{1}/{0}"]))
def test_the_order_and_repeats_of_digits_do_not_matter(births, survivals, spelling):
    universe, _notes = read("#", rule=spelling.format(births, survivals))
    assert universe.rule == "B{}/S{}".format(*("".join(sorted(set(half))) for half in (births, survivals)))


@pytest.mark.parametrize(("kind", "rule"), pairs_of(FOREIGN_RULES))
def test_other_kinds_are_refused_by_name(kind, rule):
    with pytest.raises(life.RuleError, match=kind):
        life.parse("3o!", rule=rule)
    with pytest.raises(life.RuleError, match=f"line 2: .*{kind}"):
        life.parse(f"#C A comment\nx = 3, y = 1, rule = {rule}\n3o!")


@pytest.mark.parametrize(
    ("suffix", "shape"),
    [
        (":T30,20", ("torus", 30, 20)),
        (":t30", ("torus", 30, 30)),
        (":P7,5", ("dead", 7, 5)),
        (":T0,0", ("plane", None, None)),
    ],
)
def test_a_suffix_gives_the_edges_and_size(suffix, shape):
    assert shape_of(read_quietly(f"x = 3, y = 1, rule = B3/S23{suffix}\n3o!")) == shape
    assert shape_of(read_quietly("3o!", rule=f"HighLife{suffix}")) == shape


@pytest.mark.parametrize(
    ("options", "rule", "shape"),
    [
        ({}, "B36/S23", ("dead", 9, 7)),
        ({"rule": "Seeds"}, "B2/S", ("dead", 9, 7)),
        ({"rule": "Seeds:T20,10"}, "B2/S", ("torus", 20, 10)),
        ({"edges": "torus"}, "B36/S23", ("torus", 9, 7)),
        ({"edges": "plane"}, "B36/S23", ("plane", None, None)),
        ({"width": 12, "height": 4}, "B36/S23", ("dead", 12, 4)),
    ],
)
def test_each_option_overrides_only_its_own_part(options, rule, shape):
    universe = read_quietly("x = 3, y = 1, rule = B36/S23:P9,7\n3o!", **options)
    assert (universe.rule, shape_of(universe), universe.population) == (rule, shape, 3)


def test_the_standalone_plays_a_field_even_if_the_file_spells_out_the_plane():
    spelt, plain = (f"x = 3, y = 1, rule = B3/S23{grid}\n3o!".encode() for grid in (":T0,0", ""))
    frames = [run_game_of_life("--last", "-g", "1", stdin=text).stdout for text in (spelt, plain)]
    assert frames[0] == frames[1] and len(frames[0].splitlines()) == 26


def test_the_standalone_refuses_a_rule_that_asks_for_the_plane():
    result = run_game_of_life("--last", "--rule", "B3/S23:T0,0", stdin=b"3o!")
    assert result.returncode == 1 and "plane" in result.stderr


def test_an_option_replaces_a_part_that_does_not_run_here():
    assert read_quietly("x = 1, y = 1, rule = B2-a/S12\no!", rule="Life").rule == "B3/S23"
    assert read_quietly("x = 1, y = 1, rule = B36/S23:K9*,9\no!", edges="plane").rule == "B36/S23"
    with pytest.raises(life.RuleError, match="Klein"):
        life.parse("x = 1, y = 1, rule = B3/S23:K9*,9\no!", rule="Life")


def test_b0_is_exact_on_a_field_and_refused_on_the_plane():
    universe, notes = read("x = 5, y = 1, rule = B0/S:P5,1\no!")
    assert cells_of(universe.step()) == {(2, 0), (3, 0), (4, 0)}
    assert "Golly" in notes
    with pytest.raises(life.RuleError, match="B0"):
        life.parse("x = 1, y = 1, rule = B0/S\no!")
