"""Rules: their spellings, their grids, and the kinds that are refused by name."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import run_game_of_life
from support.seeds import cells_of, read, read_quietly, shape_of, write
from support.tables import FAMILIES, as_map, random_rule, table_of

import life
from life._binding.rules import parse_rule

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
    "345/2/4": ["B2/S345/4", "S345/B2/4", "B2/S345/C4", "b2/s345/g4", "g4b2s345", "543/2/4", "Star Wars"],
    "/2/3": ["B2/S/3", "g3b2s", "Brian's Brain", "Brian\u2019s Brain"],
    "34/2/4H": ["B2/S34/4h", "g4b2s34h"],
    "12/2-a/3": ["B2cekin/S12/3"],
    "MAPHmlphg/3": ["MAPHmlphg==/3"],
    "R5,C0,M1,S34..58,B34..45,NM": ["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"],
    "R2,C0,S2-4,7,B5-6": ["R2,C2,S7,2,3,4,B5,6,NM"],
    "LifeInvestigator": ["B3/S23Investigator"],
    "JvN29": ["JvN-29"],
    "Hutton32": ["modJvN-32"],
    "Langtons-Loops": ["Langton's Loops"],
    "B36/S23": ["23/36", "HighLife", "high-life"],
    "B3678/S34678": ["Day & Night", "day and night", "DayNight"],
    "B35678/S5678": ["Diamoeba"],
    "B36/S125": ["2x2"],
    "B2-a/S12": ["b2-as12", "B2-A/S12", "B2cekin_S12", "12/2-a", "S21/B2nkiec", "Just Friends"],
    "B2cek3i/S12cei": ["B2cek3i_S12cei", "B3i2-ain/S1ce2-akn"],
    "B2-kn/S": ["B2acei/S"],
    "B2/S12": ["B2aceikn/S1ce2"],
    "B3/S2-i34q": ["tlife", "TLife", "b3s2-i34q"],
    "B2n3/S23-q": ["LeapLife"],
    "B2/S34H": ["b2s34h", "34/2H", "S43/B2H"],
    "B13/S012V": ["b31s012v", "012/13V"],
    "MAPHmlphg": ["MAPHmlphg==", "MAPHmlphv"],
    "W30": ["w30", "W030", "Rule 30", "rule30"],
    "E30": ["e30", "E030"],
    "W54": ["Rule 54", "rule-54"],
}

NO_RULES = {
    "unknown name": ["NoSuchRule", "Banks-XX"],
    "not a rule": ["23", "B9/S23", "B3/S239", "B3/B2", "B3/S23!", "B2/S34/H"],
    "not a grid": ["B3/S23:", "B3/S23:T", "B3/S23:Q5,5", "B3/S23:T5,5,5"],
}

FAULTS = {
    "no shape 2z, since 2 takes only the letters aceikn": ["B2z", "B3/S2-z"],
    "0 takes no letters": ["B0c/S"],
    "the count 2 stands twice": ["B22a/S", "B2a2/S", "B2a2c/S"],
    "the minus after 2 needs letters": ["B2-/S"],
    "only 6 neighbours": ["B7/SH"],
    "only 4 neighbours": ["B1/S5V"],
    "the counts take no letters": ["B2a/SHT", "B2/S2eV"],
    "86, 22 or 6 characters, not 85": ["MAP" + "A" * 85],
    "after 2 characters comes '!AAA'": ["MAPAA!AAA"],
    "an odd Wolfram rule": ["W31", "Rule 45"],
    "are E0 to E255": ["E256", "E" + "9" * 30],
    "from W0 to W254": ["W256", "W30x"],
    "a sphere has one size": ["Life:S3,4"],
    "only one side can be shifted": ["Life:T3+1,4+1"],
    "only a Klein bottle has a": ["Life:T4*,4", "Life:K4*,4*"],
    "only a torus or a Klein bottle can be shifted": ["Life:C4+1,4"],
    "shift goes after the": ["Life:K10+1,6"],
    "can have an open side": ["Life:K0*,4", "Life:T0,4+1", "Life:S0"],
}

SUFFIXES = {
    ":K10,8*": [":K10,8", ":k10,8*"],
    ":K10*+1,5": [":K10*-3,5"],
    ":K9*,5": [":K9*+1,5"],
    ":T10-3,5": [":T10-13,5"],
    ":T10,5": [":T10+10,5", ":T10,5+0"],
    ":C9,9": [":c9"],
    ":S9": [":S9,9"],
    ":T0,5": [":t0,5"],
    ":P5,0": [":P5,0"],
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


@pytest.mark.parametrize(("kind", "rule"), pairs_of(NO_RULES))
def test_what_is_no_rule_is_refused(kind, rule):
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
        (":T30+7,20", ("torus", 30, 20)),
        (":K10*,8", ("klein", 10, 8)),
        (":C10,8", ("cross", 10, 8)),
        (":S30", ("sphere", 30, 30)),
        (":T0,68", ("tube", None, 68)),
        (":P10,0", ("dead", 10, None)),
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
    assert read_quietly("x = 1, y = 1, rule = 345/2/4\no!", rule="Life").rule == "B3/S23"
    assert read_quietly("x = 1, y = 1, rule = B36/S23:Q9,9\no!", edges="plane").rule == "B36/S23"
    with pytest.raises(life.RuleError, match="not a grid"):
        life.parse("x = 1, y = 1, rule = B3/S23:Q9,9\no!", rule="Life")


def test_b0_is_exact_on_a_field_and_counts_differences_on_the_plane():
    universe, notes = read("x = 5, y = 1, rule = B0/S:P5,1\no!")
    assert cells_of(universe.step()) == {(2, 0), (3, 0), (4, 0)}
    universe, notes = read("o!", rule="B0/S")
    assert [universe.step().population for _ in range(2)] == [9, 1]
    assert "differ from it" in notes


def test_a_renumbered_file_gives_golly_the_phase_and_us_the_generation():
    odd = read("o!", rule="B0/S")[0].step()
    odd.generation = 4
    text, notes = write(odd, "rle")
    assert "Gen=5" in text and notes == ""
    assert read(text)[0] == odd != read(text.replace("Gen=5", "Gen=4"))[0]
    assert read(text)[0].generation == 4
    assert read(text.replace("Gen=5", "Gen=9"))[0].generation == 9  # as after a run in Golly


@pytest.mark.parametrize(("fault", "rule"), pairs_of(FAULTS))
def test_a_bad_rule_gets_one_line_that_points_at_the_fault(fault, rule):
    with pytest.raises(life.RuleError, match=re.escape(fault)) as caught:
        life.Universe(rule=rule)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(("suffix", "spelling"), pairs_of(SUFFIXES))
def test_a_grid_has_one_canonical_spelling(suffix, spelling):
    assert life.Universe(rule=f"Life{spelling}").grid == suffix


@given(st.sampled_from(FAMILIES), st.integers(0, 2**32))
def test_the_canonical_spelling_is_the_same_rule_and_reads_back(family, seed):
    rule = random_rule(family, seed)
    canonical = parse_rule(rule).text
    assert np.array_equal(table_of(canonical), table_of(rule))
    assert parse_rule(canonical).text == canonical


@pytest.mark.parametrize("counts", ["B3/S23", "B36/S23", "B0/S8"])
def test_a_table_that_equals_counts_is_known_as_them(counts):
    rule = parse_rule(as_map(table_of(counts)))
    assert (rule.family, rule.counts) == ("MAP", counts)


@pytest.mark.parametrize("format", ["rle", "mc", "life105", "pbm"])
@pytest.mark.parametrize(
    "rule",
    ["W30", "MAPHmlphg:C7,5", "B2/S34H:K8*+1,6", "B2-a/S12:T0,7", "B1/SV:P7,0", f"MAP{'A/+9' * 21}AA:S6"],
)
def test_a_file_keeps_the_rule_and_the_grid(rule, format, tmp_path):
    universe = life.parse("3o$bo!", rule=rule)
    universe.save(tmp_path / "saved", format)
    assert life.load(tmp_path / "saved") == universe


@pytest.mark.parametrize(("grid", "need"), [(":T0,8", "9 rows, and the grid has 8"), (":P9,0", "36 columns")])
def test_cells_too_wide_for_a_tube_are_told_what_they_need(grid, need):
    with pytest.raises(life.SeedError, match=need):
        life.pattern("gosper_gun", rule=f"Life{grid}")
