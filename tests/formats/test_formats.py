"""The Life community's formats: what each means, where its cells go, and the limits."""

import pytest
from support.reference import cells_from_picture, shifted
from support.seeds import cells_of, read, read_quietly, shape_of, write

import life

GLIDER = cells_from_picture("-#- --# ###")
PLANE = ("plane", None, None)


def blocks(levels):
    """A macrocell that is filled with blocks, one in each leaf."""
    nodes = [f"{level} {f'{level - 3} ' * 4}" for level in range(4, levels + 1)]
    return "\n".join(["[M2]", "$$$...**$...**$", *nodes])


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", (0, 0)),
        ("x=3,y=3,rule=B3/S23,\nbo$2bo$3o!", (0, 0)),
        ("x = 1, y = 1\nbo$2bo$3o!", (0, 0)),
        ("#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!", (0, 0)),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", (0, 0)),
        ("bo$2bo$3o!", (0, 0)),
        ("#C Pasted\nbob$ bbo$\n#C between\n1o2o$\n!", (0, 0)),
        ("x = 3, y = 3\n.A$2.x$0yoo!", (0, 0)),
        ("x = 0, y = 0\n12$1\n01bo$102bo$100b3o!", (100, 12)),
        ("#CXRLE Pos=-5000000000,7\nx = 3, y = 3\nbo$2bo$3o!", (-5000000000, 7)),
        ("!Name: Glider\n.O\n..O\nOOO", (0, 0)),
        ("!\n\n\n.*\n..o\nOOO", (0, 2)),
        ("#Life 1.05\n#D A comment\n#N\n#P -1 -1\n.*\n..*\n\n***", (-1, -1)),
        ("#Life 1.05\n#P 5 6\n***\n#P 6 4\n*\n.*", (5, 4)),
        ("#Life 1.05\n.*\n..*\n***", (0, 0)),
        ("#P 2 3\n.*\n..*\n***", (2, 3)),
        ("#Life 1.06\n0 -1\n1 0\n-1 1\n +0 1\n1 1\n1 1", (-1, -1)),
        ("[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1", (0, 1)),
        ("[M2]\n$\n.*$..*$***\n4 2 1 0 0\n4 0 0 0 0\n5 4 0 0 3", (0, 1)),
        ("[M2]\n.*$..*$***", (-4, -3)),
    ],
)
def test_a_pattern_is_on_the_plane_where_its_file_puts_it(text, corner):
    universe = read_quietly(text)
    assert (cells_of(universe), shape_of(universe)) == (shifted(GLIDER, *corner), PLANE)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 3\nbo$2bo$3o!\nFound in 1969: 3o$obo!", "line 3: skipped the text after the runs"),
        ("x = 3, y = 3\nbo$2bo$3o", "no closing !"),
        ("bo$2bo$3o", "no closing !"),
        ("x = 3, y = 3, rule = B3/S23, h = 0\nbo$2bo$3o!", "skipped the text after the rule: 'h = 0'"),
        ("Look at this:\nx = 3, y = 3\nbo$2bo$3o!", "line 1: skipped the text above the header"),
        ("#P 5 5\nx = 3, y = 3\nbo$2bo$3o!", "line 1: skipped a position"),
        ("x = 3, y = 3\n#CXRLE Pos=5,5\nbo$2bo$3o!", "line 2: skipped a line that belongs above"),
    ],
)
def test_whatever_is_skipped_gets_a_note(text, note):
    universe, notes = read(text)
    assert cells_of(universe) == GLIDER
    assert note in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 3, y = 1\nABA!", "line 2: .*state 2"),
        ("x = 3, y = 2\n3o$\r\n3 o!", "line 3: a space follows a count"),
        ("x = 3, y = 2\n3o$\n\n2o?o!", "line 4: '\\?o!' is not RLE"),
        ("x = 3, z = 1\n3o!", "line 1: .* is not an RLE header"),
        ("x = 3, y = 1, rul = B36/S23\n3o!", "line 1: .* is not an RLE header"),
        ("#CXRLE Pos=5\nx = 3, y = 1\n3o!", "line 1: the position"),
        ("#CXRLE Gen=1e6\nx = 3, y = 1\n3o!", "line 1: the generation"),
        ("x = 9, y = 1, rule = B3/S23:T5,5\n9o!", "do not fit the 5x5 field: they need width=9, height=1"),
        (
            "#CXRLE Pos=2,0\nx = 3, y = 1, rule = B3/S23:T5,5\n3o!",
            "where the file puts them.* width=9, height=5",
        ),
        ("#Life 1.05\n#P 1\n*", "line 2: .* is not a block's position"),
        ("#Life 1.05\n*.?", "line 2: .* is not a row"),
        ("#Life 1.06\n1 2\n3", "line 3: '3' is not a cell"),
        ("[M2]\n*********$", "line 2: .* is not a macrocell leaf"),
        ("[M2]\n*$\n4 0 0 0 2", "line 3: the macrocell is damaged"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: the macrocell is damaged"),
        ("[M2]\n*$\n4 0 0 0", "line 3: .* is not a macrocell node"),
        ("xs4_3", "promises 4 cells but holds 2"),
        ("xq4_15-3", "not an apgcode"),
        ("xp2_7y", "not an apgcode"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds cells"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(life.SeedError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("code", "picture"),
    [
        ("xs4_33", "## ##"),
        ("xp2_7", "# # #"),
        ("xq4_153", "### --# -#-"),
        ("xp15_4r4z4r4", "-#- -#- #-# -#- -#- -#- -#- #-# -#- -#-"),
        ("xp2_101w1x1y01y11zz1", "#-#--#---#----#-----# - - - - - - - - - #"),
    ],
)
def test_an_apgcode_is_a_seed(code, picture):
    assert cells_of(read_quietly(code)) == cells_from_picture(picture)


def test_a_macrocell_with_history_is_read_as_two_states():
    universe, _notes = read("[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 1 0 0\n3 0 0 2 0\n4 0 0 0 3")
    assert cells_of(universe) == {(2, 5), (3, 6)}


def test_a_macrocell_is_never_expanded():
    universe = read_quietly(blocks(35))
    assert universe.population == 2**66
    assert read_quietly(universe.to_text("mc")) == universe


@pytest.mark.parametrize(
    "text",
    [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 23/36\nx = 1, y = 1, rule = B36/S23\no!",
        "#r23/36\nx = 1, y = 1\no!",
        "x = 1, y = 1\n#r 23/36\no!",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.05\n#R23/36\n*",
        "[M2]\n#RB36/S23\n*$\n4 0 0 0 1",
        "[M2]\n#R B36/S23\n*$\n4 0 0 0 1",
    ],
)
def test_each_format_gives_its_rule(text):
    assert read_quietly(text).rule == "B36/S23"


@pytest.mark.parametrize(
    "comment",
    [
        "#C Rule: B36/S23",
        "# rule B36/S23",
        "!Rules: B36/S23",
        "!Rule = HighLife",
        "!Rule: B36/S23 (HighLife)",
        "! rule: 23/36, I think",
    ],
)
@pytest.mark.parametrize("cells", ["3o!", "3 4\n5 6", "xs4_33", "#Life 1.06\n1 2", "-#-\n###"])
def test_a_comment_that_assigns_a_rule_is_obeyed(comment, cells):
    assert read_quietly(f"{comment}\n{cells}").rule == "B36/S23"
    assert read_quietly(f"{comment}\n{cells}", rule="Seeds").rule == "B2/S"


def test_a_comment_that_is_no_rule_is_not_taken_for_life():
    assert read_quietly("!Rule: Brian's Brain\nOO").states == 3
    assert read_quietly("!Rule: three neighbours give a birth\nOO").rule == "B3/S23"
    assert read_quietly("#C Rule: B2/S\nx = 1, y = 1, rule = B3/S23\no!").comments == "Rule: B2/S"
    for line in (
        "# Rules",
        "# Rules:",
        "!Rules: B3/S23",
        "!Rule: see below",
        "!Rule: B3/S23.",
        "!Rule: b is birth",
    ):
        assert read_quietly(f"{line}\n0 1 0\n0 0 1\n1 1 1").rule == "B3/S23"
    assert read_quietly("!Rule: Day & Night by Nathan Thompson\nOO").rule == "B3678/S34678"
    with pytest.raises(life.SeedError, match="the rule HighLife stands in text"):
        read("HighLife glider\nbo$2bo$3o!")
    for words in ("HihgLife", "Star Gazer", "it only works in B36/S23"):
        with pytest.raises(life.RuleError):
            read(f"!Rule: {words}\nOO")


@pytest.mark.parametrize(
    "text",
    [
        "#C Rule: B36/S23\nx = 3, y = 1, rule = Life\n3o!",
        "#C Rule 110 unit\n3o!",
        "#R2D2\n3o!",
        "!Rule: 23/3\n3o!",
    ],
)
def test_other_comments_on_rules_get_none(text):
    assert read_quietly(text).rule == "B3/S23"


def test_a_macrocell_needs_no_blank_before_its_generation():
    assert read_quietly("[M2]\n#G12\n*$\n4 0 0 0 1").generation == 12


def test_the_name_author_and_comments_carry_over():
    universe = read_quietly("#N Dot\n#O Ann\n#C One cell.\n#C\n#C   It dies.\nx = 1, y = 1\no!")
    assert (universe.name, universe.comments) == ("Dot", "Author: Ann\nOne cell.\n\n  It dies.")
    assert universe.to_text("rle").startswith("#N Dot\n#O Ann\n#C One cell.\n#C\n#C   It dies.\nx = 1")
    assert universe.to_text("cells") == "!Name: Dot\n!Author: Ann\n!One cell.\n!\n!   It dies.\nO\n"


def test_a_stray_line_above_the_header_costs_no_comment_or_rule():
    universe, _notes = read("#N Dot\n#r 23/36\n#C A comment that an editor\nhas wrapped\nx = 1, y = 1\no!")
    assert (universe.name, universe.rule) == ("Dot", "B36/S23")


def test_a_name_makes_a_bare_picture_a_cells_file(tmp_path):
    for name, edges in {"glider.cells": "plane", "glider.txt": "torus", "glider.rle": "torus"}.items():
        (tmp_path / name).write_text(".O\n..O\nOOO\n")
        assert life.load(tmp_path / name).edges == edges
    assert read_quietly("!Name: Block\nOO\nOO").edges == "plane"


@pytest.mark.parametrize(
    ("text", "options", "shape", "corner"),
    [
        ("bo$2bo$3o!", {"edges": "dead"}, ("dead", 80, 25), (38, 11)),
        ("#CXRLE Pos=500,500\nbo$2bo$3o!", {"width": 10, "height": 7}, ("torus", 10, 7), (3, 2)),
        ("[M2]\n.*$..*$***$\n4 1 0 0 0", {"width": 10, "height": 7}, ("torus", 10, 7), (3, 2)),
        ("x = 3, y = 3, rule = B3/S23:T10,7\nbo$2bo$3o!", {}, ("torus", 10, 7), (4, 2)),
        ("x = 0, y = 0, rule = B3/S23:T10,7\nbo$2bo$3o!", {}, ("torus", 10, 7), (0, 0)),
        ("#CXRLE Pos=-4,-1\nx = 3, y = 3, rule = B3/S23:P10,7\nbo$2bo$3o!", {}, ("dead", 10, 7), (1, 2)),
        ("[M2]\n#R B3/S23:T10,9\n.*$..*$***$\n4 0 0 0 1", {}, ("torus", 10, 9), (5, 5)),
    ],
)
def test_on_a_field_a_pattern_is_centred_or_placed_as_golly_places_it(text, options, shape, corner):
    universe = read_quietly(text, **options)
    assert (cells_of(universe), shape_of(universe)) == (shifted(GLIDER, *corner), shape)


def test_the_default_field_grows_round_a_large_pattern_with_a_margin():
    universe = read_quietly("100o!", edges="torus")
    assert (shape_of(universe), tuple(universe.bounds)) == (("torus", 120, 25), (10, 12, 109, 12))


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("rle", "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        ("cells", "!Name:\n!Position: 1,1\n!Generation: 4\n.O.\n..O\nOOO\n"),
        ("board", "!Rule: B3/S23:T0,0\n!Position: 1,1\n!Generation: 4\n-#-\n--#\n###\n"),
        ("life105", "#Life 1.05\n#D Generation: 4\n#N\n#P 1 1\n.*\n..*\n***\n"),
        ("life106", "#Life 1.06\n2 1\n3 2\n1 3\n2 3\n3 3\n"),
    ],
)
def test_what_each_format_writes(format, text):
    assert write(life.parse("bo$2bo$3o!").step(4), format)[0] == text


def test_a_macrocell_is_written_with_its_rule_and_generation():
    text = life.parse("bo$2bo$3o!").step(4).to_text("mc")
    assert text.startswith("[M2] (life-engine)\n#R B3/S23\n#G 4\n..*$...*$.***$\n4 ")


def test_rle_merges_runs_across_words_and_keeps_within_70_columns():
    assert life.parse("o99b200o3$o!").to_text("rle").endswith("\no99b200o3$o!\n")
    lines = life.parse("12ob" * 100 + "!").to_text("rle").splitlines()[1:]
    assert all(67 < len(line) <= 70 and line[-1] in "bo" for line in lines[:-1])


def test_an_export_says_what_it_drops():
    assert write(life.parse("3o!"), "life106")[1] == ""
    _text, notes = write(life.parse("3o!", rule="HighLife:P9,9").step(), "life106")
    assert all(f"drops the {what}" in notes for what in ("rule B36/S23", "grid :P9,9", "generation"))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("999999999999o!", "100,000,000 live cells in a run"),
        ("9" * 400 + "o!", "100,000,000 live cells in a run"),
        ("16000000o$" * 1000 + "!", "100,000,000 live cells"),
        ("o" + "9" * 30 + "$o!", "10\\^18"),
        ("o" + "999999999999999999b" * 20 + "o!", "10\\^18"),
        (f"#Life 1.06\n0 0\n0 {10**19}", "10\\^18"),
        (f"#CXRLE Pos={2**376},0\no!", "2\\^376"),
        (f"#CXRLE Pos={10**400},0\no!", "2\\^376"),
        (f"#CXRLE Gen={10**110}\no!", "10\\^110"),
        (blocks(400), "levels"),
        ("x = 1, y = 1, rule = B3/S23:T2000000001,1\no!", "2,?000,?000,?000"),
        ("2000000001 9999999\n##\n#-", "2,?000,?000,?000"),
    ],
    ids=lambda value: value[:24],
)
def test_reading_past_a_limit_names_it(text, limit):
    with pytest.raises(life.TooBigError, match=limit):
        life.parse(text)


@pytest.mark.parametrize("format", ["board", "cells", "rle", "life105", "life106"])
def test_a_huge_pattern_is_refused_at_once_and_pointed_to_macrocell(format):
    with pytest.raises(life.TooBigError, match=r"\.mc"):
        life.parse(blocks(35)).to_text(format)


def test_two_far_cells_are_too_much_for_a_picture_only():
    universe = life.parse(f"o{10**15}$o!")
    for format in ("board", "cells"):
        with pytest.raises(life.TooBigError, match="256 MiB"):
            universe.to_text(format)
    for format in ("rle", "life105", "life106", "mc"):
        assert cells_of(read(write(universe, format)[0])[0]) == {(0, 0), (0, 10**15)}


@pytest.mark.parametrize("format", ["rle", "life105", "life106", "mc", "cells", "board"])
def test_coordinates_are_exact_beyond_64_bits(format):
    universe = life.parse(f"#CXRLE Pos={10**100},{-(10**100)}\nbo$2bo$3o!")
    assert read_quietly(write(universe, format)[0]).bounds == universe.bounds


@pytest.mark.parametrize("text", ["xs4_33", "2o$2o!"])
def test_a_seed_with_no_position_or_size_is_centred_on_the_field_of_a_given_rule(text):
    assert life.parse(text, rule="B3/S23:T20,20").bounds == (9, 9, 10, 10)
