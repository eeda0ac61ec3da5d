"""Patterns that come into the explorer: pasted, or named, as a stamp or in place of the game."""

import gzip
import os
import re
import zipfile

import pytest
from support import reference
from support.player import Player, cells_of, universe_of
from support.programs import ROOT

from life._files import seeds
from life._system import system
from life.player.events import DOWN, END, PAGE_DOWN, RIGHT
from life.player.styles import STYLES

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
REPLICATOR = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"
PLAYING = ROOT / "docs" / "playing.md"
GLIDERS = [
    "bo$2bo$3o!",
    "#N Glider\r#CXRLE Pos=-9000,70 Gen=12\rx = 3, y = 3, rule = B3/S23:T50000,200\rbo$2bo$3o!\r",
    "[code]x = 3, y = 3, rule = Life\r\nbo$2bo$3o![/code]",
    "!Name: Glider\n.O\n..O\nOOO",
    "-#-\n--#\n###\n",
    "□■□\n□□■\n■■■",
    "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "#Life 1.05\n.*\n..*\n***",
    "[M2]\n.*$..*$***$\n4 0 0 0 1",
    "0 1\n1 2\n2 0\n2 1\n2 2\n-1 -1",
]


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(player):
    """The screen as one line, since a message is wrapped."""
    return " ".join(player.text.split())


@pytest.mark.parametrize("edges", ["plane", "torus"])
@pytest.mark.parametrize("text", GLIDERS)
def test_pasted_text_in_any_format_becomes_a_stamp(text, edges):
    player = Player(edges=edges).paste(text)
    assert not player.cells and len(player.newborn) == 5
    assert reference.at_origin(player.type("\n").cells) == reference.at_origin(GLIDER)
    assert (player.game.generation, player.game.info.edges) == (0, edges)


def test_the_parser_s_notes_are_shown():
    player = Player().paste("x = 3, y = 1\nobz!")
    assert "pasted text:2: read 'z'" in player.text


@pytest.mark.parametrize(
    ("text", "words"),
    [("Dear all, here is my new gun.", "pasted text"), ("x = 0, y = 0\n!", "no live cells"), ("", "pasted")],
)
def test_text_that_is_no_pattern_says_why_and_leaves_the_stamp(text, words):
    player = Player().paste("3o!").paste(text)
    assert words in player.explorer.message and len(player.type("\n").cells) == 3


def test_tab_takes_each_pattern_of_a_post_in_turn():
    post = f"Hi\n[code]x = 3, y = 1\n3o![/code]\nand\n[code]{REPLICATOR}[/code]\nand\n[code]2o$2o![/code]"
    player = Player().paste(post)
    assert "pattern 1 of 3" in player.text and "--pick" not in player.text and len(player.newborn) == 3
    assert "pattern 2 of 3" in player.type("\t").text and "is for B36/S23" in player.text
    assert [len(player.type(keys).newborn) for keys in ("n", "\t", "\t")] == [12, 4, 3]
    assert player.type("\to").game.population == 12
    assert "holds several patterns" in player.paste(REPLICATOR).type("\t").text


def test_tab_takes_each_pattern_of_a_zip_that_is_dropped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("two.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
        archive.writestr("b.rle", "2o$2o!")
    player = Player().paste("two.zip")
    assert "pattern 1 of 2" in player.text and len(player.newborn) == 3
    assert "pattern 2 of 2" in player.type("\t").text and len(player.newborn) == 4


@pytest.mark.parametrize("code", ["xq4_153/b36s23", "https://catagolue.hatsya.com/object/xq4_153/b36s23"])
def test_an_apgcode_brings_its_rule(code):
    assert "is for B36/S23" in Player().paste(code).text
    game = Player().type(f"O{code}\n").game
    assert (game.info.rule, game.population) == ("B36/S23", 5)
    assert Player().type(f"O{code}\n").explorer.title == code


def test_a_paste_past_the_limit_is_refused_not_cut_short(monkeypatch):
    monkeypatch.setattr(seeds, "MAX_SEED_BYTES", 8)
    player = Player().paste("bo$2bo$3o!")
    assert "over the limit" in player.text and player.explorer.tool is None


@pytest.mark.parametrize(
    ("keys", "rule", "population"),
    [
        ("y\n", "B36/S23", 16),
        ("y\nuu", "B3/S23", 4),
        ("n\n", "B3/S23", 16),
        ("o", "B36/S23", 12),
        ("\x1b", "B3/S23", 4),
    ],
)
def test_a_paste_in_another_rule_asks_first(keys, rule, population):
    player = Player("block").type("e").press(*[DOWN] * 9).paste(REPLICATOR)
    assert "is for B36/S23, and the game runs B3/S23" in player.text and not player.newborn
    assert (player.type(keys).game.info.rule, player.game.population) == (rule, population)


def test_another_spelling_of_the_rule_does_not_ask():
    assert len(Player(rule="HighLife").paste(REPLICATOR.replace("B36/S23", "23/36")).newborn) == 12


@pytest.mark.parametrize("text", ["x = 4, y = 1\nBA2C!", "x = 4, y = 1, rule = NoSuchRule\nBA2C!"])
def test_text_that_needs_the_game_s_rule_asks_before_it_is_read_so(text):
    player = Player(rule="WireWorld", edges="plane").paste(text)
    assert "Read it as WireWorld?" in said(player)
    assert "2#33" in player.type("y\n\x1b\x1b").text


def test_marks_are_kept_in_a_game_that_has_them():
    player = Player(rule="LifeHistory").paste("x = 3, y = 1, rule = LifeHistory\nABC!")
    assert "#23" in player.type("\n\x1b\x1b").text


def test_a_copy_outlasts_its_game_and_asks_in_another_rule():
    player = Player(REPLICATOR).type("ACOblock\nV")
    assert "is for B36/S23" in player.text


def test_a_stamp_larger_than_the_torus_is_refused():
    player = Player(width=20, height=20).type("Pgosper_gun\n\n")
    assert "the stamp is 36x9, and does not fit the 20x20 torus" in player.text and not player.cells


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("zoom", ["", "ii", "o", "oooo"])
def test_at_any_scale_a_stamp_lands_as_it_shows(style, zoom):
    player = Player(edges="plane", style=style).type("Pgosper_gun\n").press(RIGHT, DOWN).type(zoom)
    preview = player.press(RIGHT).text.splitlines()[:20]
    assert "".join(preview).strip() and player.type("\n\x1b").text.splitlines()[:20] == preview


def test_a_stamp_reaches_every_cell_in_braille():
    player = Player(edges="plane", style="braille").paste("o!").type("x").press(RIGHT, DOWN, "x")
    assert player.cells == {(0, 0), (1, 1)}


@pytest.mark.parametrize(("keys", "phase"), [("N", 1), ("NNNNNB", 4), ("B", -1), ("B" * 6, -6), ("NtT", 1)])
def test_a_stamp_is_stepped_where_it_would_have_got_to(keys, phase):
    start = Player(edges="plane").paste(GLIDERS[0]).type("\n").cells
    player = Player(edges="plane").paste(GLIDERS[0]).type(keys)
    assert f"phase {phase:+}" in player.text
    assert reference.step(player.type("\n").cells, 8 - phase) == reference.step(start, 8)
    assert player.game.generation == 0


def test_the_last_stamp_comes_back_as_it_was_put_to_be_tried_a_phase_later():
    player = Player(edges="plane").paste(GLIDERS[0]).type("tN").press(END, PAGE_DOWN).type("\n")
    first = player.cells
    assert "row 8, col 8" in player.text
    assert player.type("eg99\nuLN\n").cells == reference.step(first, 1)


def test_the_view_zooms_out_for_a_stamp_that_it_could_not_show():
    assert len(Player(edges="plane").paste("o999bo!").newborn) == 2


def test_a_stamp_steps_by_the_game_s_rule():
    player = Player(edges="plane").paste(REPLICATOR).type("nNNNN\n")
    expected = reference.step(cells_of(universe_of(REPLICATOR)), 4)
    assert reference.at_origin(player.cells) == reference.at_origin(expected)


def test_only_a_stamp_that_repeats_goes_back_past_its_start_and_a_dead_one_comes_back():
    assert "cannot go back further" in Player().type("Pr_pentomino\nNBB").text
    player = Player().paste("2o!").type("N\n")
    assert "the stamp has died" in player.text and len(player.type("B\n").cells) == 2


def test_a_turn_says_so_only_if_the_pattern_then_acts_differently():
    assert "now acts differently" in said(Player("hexagonal_ship").type("At"))
    assert not Player("wireworld_diodes").type("At").explorer.message


@pytest.mark.parametrize(
    "text",
    ["'my ship.rle' ", '"my ship.rle"', pytest.param("my\\ ship.rle", marks=pytest.mark.posix), "glider\n"],
)
def test_a_dropped_file_or_a_pasted_name_is_a_stamp_too(text, tmp_path):
    (tmp_path / "my ship.rle").write_text(GLIDERS[0])
    assert len(Player().paste(text).newborn) == 5
    assert len(Player().paste(system.quote(str(tmp_path / "my ship.rle"))).newborn) == 5


@pytest.mark.parametrize(
    "name", ["ship.rle", "~/ship.rle", "ship.rle.gz", "Glider", "xq4_153", "shi\t", "glid\t"]
)
@pytest.mark.parametrize(("key", "population"), [("O", 5), ("P", 9)])
def test_opening_and_stamping_by_name(name, key, population, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "ship.rle").write_text(GLIDERS[0])
    (tmp_path / "ship.rle.gz").write_bytes(gzip.compress(GLIDERS[0].encode()))
    player = Player("block").type("e").press(*[DOWN] * 9).type(f"{key}{name}\n" + "\n" * (key == "P"))
    assert player.game.population == population


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("glidr", "did you mean the pattern glider?"),
        ("-", "not an ordinary"),
        (os.devnull, "not an ordinary"),
    ],
)
def test_a_name_that_cannot_be_opened_stays_to_be_corrected(name, words):
    player = Player("block").type(f"O{name}\n")
    assert words in player.text and player.text.endswith(f": {name}")


def test_lines_pasted_into_the_open_prompt_are_the_pattern():
    player = Player("block").type("O").paste(REPLICATOR)
    assert (player.game.info.rule, player.game.population) == ("B36/S23", 12)


def test_undo_brings_back_a_replaced_pattern_whole_and_redo_the_other():
    player = Player("glider", width=12, height=9).type("nnexwmine.rle\nnnx")
    drawn = player.cells
    assert "Pulsar" in player.type("Opulsar\ny").text and not player.game.unsaved
    assert player.type("u").cells == drawn and player.game.unsaved
    assert "12x9 torus" in player.text and player.type("w").text.endswith("mine.rle")
    assert player.type("\x1bU").cells == cells_of(universe_of("pulsar"))
    assert player.type("w").text.endswith("life.rle")
    assert player.type("\x1bug0\n").cells == cells_of(universe_of("glider", width=12, height=9))


def test_redo_retraces_the_undos_until_there_is_a_new_edit():
    player = Player(width=9, height=9).type("ex").press(RIGHT, "x", RIGHT, "x")
    assert [len(player.type(key).cells) for key in "uuuUUuUU"] == [2, 1, 0, 1, 2, 1, 2, 3]
    assert "nothing to redo" in player.type("U").text
    assert "nothing to redo" in player.type("u").press(DOWN).type("xU").text


def test_the_manual_s_steps_build_a_gun_and_copy_it_out():
    steps = re.findall(r"^\| `(\S+)` \| `?(\w*)`? ?\| (\d+), (\d+) \|$", PLAYING.read_text(), re.MULTILINE)
    player = Player(edges="plane")
    for text, keys, row, column in steps:
        player.paste(text).type(keys).explorer.cursor = int(column), int(row)
        player.type("\n")
    assert "gun with period 30" in player.type("ACI").text
    assert cells_of(universe_of(player.clipboard[0].decode())) == reference.step(
        cells_of(universe_of("gosper_gun")), 1
    )


def test_go_to_takes_a_distance():
    player = Player("glider")
    assert [player.type(f"g{text}\n").game.generation for text in ("+30", "+ 1e3", "-30", "7")] == [
        30,
        1030,
        1000,
        7,
    ]
    assert player.cells == reference.step(GLIDER, 7)
    assert "nothing before generation 0" in player.type("g-8\n").text
