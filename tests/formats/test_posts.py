"""A text with several patterns says so, and each can be picked, just as if it stood alone."""

from itertools import product

import pytest
from support.programs import run_game_of_life, run_life
from support.seeds import cells_of, read, read_quietly

import life

PATTERNS = {
    "rle": "#N Glider\n#C Found in 1969.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n#C [[ ZOOM 4 ]]",
    "placed rle": "#CXRLE Pos=-7,2 Gen=9\nx = 2, y = 2\n2o$2o!",
    "rle of states": "x = 2, y = 2, rule = /2/3\nAB$AB!",
    "bare rle": "2o$obo$bo!",
    "cells": "!Name: Toad\n!It has two phases.\n.OOO\nOOO.",
    "life105": "#Life 1.05\n#D A tub\n#P -1 -1\n.*\n*.*\n.*",
    "life106": "#Life 1.06\n0 -1\n0 0\n0 1",
    "macrocell": "[M2]\n#R B38/S23\n.*$..*$***$\n4 0 0 0 1",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 2A$A.A$.2A",
}


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


POSTS = {
    "files joined": lambda a, b: f"{a}\n{b}\n",
    "tags": lambda a, b: (
        f"Two finds!\n[code]{a}[/code]\nAnd, at x = 3, y = 4 of it:\n[code]\n{b}\n[/code]\nBye!"
    ),
    "fences": lambda a, b: f"First:\r\n```rle\n{a}\n```\n\nThen, oh boy,\nthis:\n```\n{b}\n```\n".replace(
        "\n", "\r\n"
    ),
    "a reply": lambda a, b: quoted(f"Ann wrote:\n```\n{a}\n```") + f"\nSmaller:\n```\n{b}\n```",
}


def facts_of(universe):
    return universe.to_text("rle")


@pytest.mark.parametrize("post", POSTS)
def test_each_pattern_is_as_it_would_be_alone(post):
    for first, second in product(PATTERNS, repeat=2):
        if (post, second) == ("files joined", "bare rle") and "rle" not in first:
            continue  # nothing marks the end of the first
        text = POSTS[post](PATTERNS[first], PATTERNS[second])
        for pick, name in enumerate((first, second), 1):
            alone = read_quietly(PATTERNS[name])
            assert facts_of(read_quietly(text, pick=pick)) == facts_of(alone), (first, second, pick)
        assert "the seed holds 2 patterns" in read(text)[1], (first, second)


FORUM = """\
Re: Small ships
Post by Ann » March 3rd, 2021, 4:12 pm

Bob wrote: ↑
Code: Select all
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
That one is old. In B36/S23 there is this:
Code: Select all

x = 5, y = 5, rule = B36/S23
2b3o$bo2bo$o3bo$o2bo$3o!
EDIT: also x = 2, y = 2, rule = B3/S23 2o$2o! and x = 3, y = 1 3o!
Last edited by Ann, edited 1 time in total.
"""


def test_a_page_copied_from_a_forum():
    picked = [read(FORUM, pick=number)[0] for number in (1, 2, 3, 4)]
    assert [(each.population, each.rule) for each in picked] == [
        (5, "B3/S23"),
        (12, "B36/S23"),
        (4, "B3/S23"),
        (3, "B3/S23"),
    ]


def test_with_no_pick_the_first_is_read_and_the_rest_kept_as_comments():
    universe, notes = read(FORUM)
    assert notes == "the seed holds 4 patterns, and this is number 1: pick=N opens another"
    assert (universe.population, "2b3o$bo2bo$o3bo$o2bo$3o!" in universe.comments) == (5, True)
    assert cells_of(read_quietly(universe.to_text())) == cells_of(universe)


def test_with_no_pick_a_header_outranks_bare_runs():
    universe, notes = read("2o$2o!\nx = 3, y = 1\n3o!")
    assert (universe.population, "this is number 2" in notes) == (3, True)


@pytest.mark.parametrize(
    "first", ["x = 1, y = 3\no$\no$\no!", "o$\no$\no!", "```\n#Life 1.06\n0 0\n0 1\n0 2\n```"]
)
def test_bare_runs_are_found_below_many_lines_of_cells(first):
    text = f"{first}\n2o$\n2o$\n2o!"
    assert [read_quietly(text, pick=number).population for number in (1, 2)] == [3, 6]


def test_a_list_of_apgcodes():
    text = "Today's:\nxs4_33\nxq4_153/b36s23\nhttps://catagolue.hatsya.com/object/xp2_7/b38s23\n"
    picked = [read_quietly(text, pick=number) for number in (1, 2, 3)]
    assert [(each.population, each.rule) for each in picked] == [
        (4, "B3/S23"),
        (5, "B36/S23"),
        (3, "B38/S23"),
    ]
    assert "holds 3 patterns" in read(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        "xq4_153\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "!Name: Glider\nA title\nx = 3, y = 3\nbo$2bo$3o!",
        "!Name: Glider\n.O\n..O\nOOO\n!Name: again",
        "x = 3, y = 3\nbo$2bo$3o!\n#C x = 2, y = 2\n#C 2o$2o!",
        "x = 3, y = 3\nbo$2bo$3o!\nboo!\nPut a block at x = 3, y = 4 and see!\n1970!",
    ],
)
def test_one_pattern_is_not_taken_for_two(text):
    universe, notes = read(text, pick=1)
    assert (universe.population, "patterns" in read(text)[1] + notes) == (5, False)
    with pytest.raises(life.SeedError, match="there is no pattern 2 to pick: the seed holds 1"):
        life.parse(text, pick=2)


def test_a_mistake_is_named_by_its_line_in_the_post_and_spoils_no_other_pattern():
    text = "x = 2, y = 2\n2o$2o!\n\nNext:\nx = 3, y = 3\nbo$2bo$\n3o?!"
    assert read_quietly(text, pick=1).population == 4
    with pytest.raises(life.SeedError, match="line 7: "):
        life.parse(text, pick=2)


def test_a_rule_in_the_words_above_is_not_passed_over():
    text = "x = 2, y = 2\n2o$2o!\nRule: B36/S23\nbo$2bo$3o!"
    assert read_quietly(text, pick=1).rule == "B3/S23"
    with pytest.raises(life.SeedError, match="line 3: the rule B36/S23 stands in text"):
        life.parse(text, pick=2)


def test_a_rule_file_below_serves_every_pattern():
    table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n1000000002\n"
    text = f"x = 1, y = 1, rule = Fade\nA!\nx = 2, y = 1, rule = Fade\nAB!\n{table}"
    picked = [read_quietly(text, pick=number) for number in (1, 2)]
    assert [(each.population, each.rule) for each in picked] == [(1, "Fade"), (2, "Fade")]


@pytest.mark.parametrize("format", ["pbm", "npy", "png"])
def test_a_picture_or_an_array_holds_one(format, tmp_path):
    life.pattern("glider", width=8, height=8).save(path := tmp_path / f"glider.{format}")
    assert life.load(path, pick=1).population == 5
    with pytest.raises(life.SeedError, match="no pattern 2"):
        life.load(path, pick=2)


@pytest.mark.parametrize("pick", [0, -1, 1.5, "2", 2**70])
def test_a_bad_pick_is_refused(pick):
    with pytest.raises(life.LifeError, match="pick"):
        life.parse(FORUM, pick=pick)


@pytest.mark.parametrize("program", [run_life, run_game_of_life])
def test_both_programs_say_so_and_pick(program):
    first, second, beyond = (
        program("-g", 0, *words, stdin=FORUM) for words in ((), ("--pick", 2), ("--pick", 5))
    )
    assert "population 5" in first.stdout and "stdin: the seed holds 4 patterns" in first.stderr
    assert ("population 12" in second.stdout, second.stderr) == (True, "")
    assert (beyond.returncode, beyond.stdout) == (1, "")
    assert beyond.stderr.endswith("stdin: there is no pattern 5 to pick: the seed holds 4\n")
    assert program("--pick", 0).returncode == program("--pick", 1, "--random", 0.5).returncode == 2
