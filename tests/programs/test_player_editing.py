"""Drawing, the library, saving and help, driven by keys with no terminal."""

import re

import pytest
from support import reference
from support.player import Player, cells_of, universe_of
from support.programs import ROOT

import life
from life import _library as library
from life.player import events
from life.player.keys import BINDINGS
from life.player.styles import STYLES


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def choose(player, name):
    return player.type(f"l/{name}\n")


def test_the_cursor_toggles_cells_and_each_is_undone():
    player = Player(width=10, height=10).type("ex").press(events.RIGHT, events.ENTER)
    assert player.cells == {(5, 5), (6, 5)}
    assert "row 5, col 6" in player.text
    assert player.type("x").cells == {(5, 5)}
    assert [len(player.type("u").cells) for _ in range(3)] == [2, 1, 0]
    assert "nothing to undo" in player.type("u").text


def test_the_cursor_stays_on_the_field():
    player = Player(width=4, height=4).type("e").press(*[events.LEFT, events.DOWN] * 9)
    assert player.type("x").cells == {(0, 3)}


@pytest.mark.parametrize("style", STYLES)
def test_a_click_toggles_the_cell_under_it(style):
    player = Player(edges="plane", style=style).type("e")
    assert (13, 7) in player.drag((13, 7)).drawn
    assert len(player.cells) == 1
    assert not player.drag((13, 7)).cells


def test_a_stroke_has_no_gaps_and_is_one_undo():
    player = Player(edges="plane").type("e").drag((10, 5), (14, 5), (14, 7))
    assert player.drawn == {(x, 5) for x in range(10, 15)} | {(14, 6), (14, 7)}
    assert not player.type("u").cells


def test_a_click_changes_nothing_unless_drawing():
    player = Player(edges="plane").drag((10, 5))
    assert not player.cells
    assert "to draw, press e" in player.text
    assert "to draw" not in player.drag((10, 5), (12, 5)).text


def test_what_a_click_says_outlasts_its_release():
    assert "zoomed in to single cells" in Player(edges="plane").type("eoo").drag((10, 5)).text


def test_an_unknown_key_points_to_the_list():
    assert "? lists the keys" in Player().type("h").text


def test_zoomed_out_a_toggle_zooms_in_rather_than_guess_the_cell():
    player = Player(edges="plane").type("eooox")
    assert (player.view.scale, player.cells) == (0, set())


def test_clear_and_fill():
    player = Player("glider", width=12, height=7)
    assert not player.type("c").cells
    assert len(player.type("*1\n").cells) == 12 * 7
    assert "not a density" in player.type("*7\n").text
    assert len(player.type("\x1buu").cells) == 5


def test_on_the_plane_only_a_near_view_is_filled():
    player = Player(edges="plane").type("*1\n")
    assert len(player.cells) == 80 * 22
    assert "zoom in" in player.type("o" * 20 + "*").text


def test_a_rule_change_is_part_of_the_past():
    player = Player("r_pentomino").type("nnRseeds\n")
    assert "B2/S" in player.text
    expected = reference.step(player.cells, 2, rule="B2/S")
    assert player.type("nnnb").cells == expected
    assert player.type("u").game.info.rule == "B3/S23"


def test_a_bad_rule_stays_in_the_prompt_to_be_corrected():
    player = Player("glider").type("RB36/S239\n")
    assert player.game.info.rule == "B3/S23"
    assert player.type("\x7f\n").game.info.rule == "B36/S23"


@pytest.mark.parametrize("keys", ["b", "g0\n"])
def test_going_back_past_an_edit_says_so_and_can_be_undone(keys):
    player = Player("glider").type("nnex")
    edited = player.cells
    assert "before your edit at generation 2" in player.type(keys).text
    assert player.type("u").cells == edited


def test_restart_goes_back_to_what_was_drawn():
    player = Player(width=9, height=9).type("nnnex").press(events.RIGHT, "x")
    assert player.type("nnr").cells == {(4, 4), (5, 4)}


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("", lambda x, y: (x, y)),
        ("t", lambda x, y: (-y, x)),
        ("m", lambda x, y: (-x, y)),
        ("tm", lambda x, y: (y, x)),
    ],
)
def test_a_stamp_lands_as_its_preview_shows(keys, move):
    player = choose(Player(edges="plane"), "lwss").type("s" + keys)
    preview = player.drawn
    assert not player.cells
    assert player.type("x\x1b").drawn == preview
    moved = {move(*cell) for cell in cells_of(universe_of("lwss"))}
    assert reference.at_origin(player.cells) == reference.at_origin(moved)


def test_a_stamp_from_another_rule_says_so_and_leaves_the_rule():
    player = choose(Player(edges="plane"), "tlife_ship").type("s")
    assert "for the rule B3/S2-i34q" in player.text
    assert (len(player.type("x").cells), player.explorer.game.info.rule) == (4, "B3/S23")
    assert "for the rule" not in choose(Player(rule="tlife"), "tlife_ship").type("s").text


@pytest.mark.filterwarnings("error")
def test_a_note_on_a_library_pattern_goes_to_the_status_line():
    assert "under a B0 rule" in choose(Player(), "b0_knightship").type("\n").text


def test_a_stamp_past_a_dead_edge_is_refused_whole():
    player = choose(Player(width=10, height=10, edges="dead"), "gosper_gun").type("sx")
    assert player.explorer.message
    assert not player.cells


def test_the_menu_is_searched_by_name_or_discoverer():
    def titles(player):
        return re.findall(r"^[ >] (\S.*?)(?:  |$)", player.text, re.MULTILINE)

    player = Player().type("l/quadp")
    assert titles(player) == ["Quadpole", "Quad pseudo"] and "Search: quadp_" in player.text
    assert titles(player.type("#z")) == ["Quadpole", "Quad pseudo"]
    assert len(player.press(events.DOWN).type("\n\n").cells) == 34
    assert titles(Player().type("l/kraus")) == ["Quad"]
    assert "Breeder" in titles(Player().type("l/kraus").press(events.ESCAPE))


def test_the_menu_reaches_the_whole_library():
    menu, seen = Player().type("l").explorer.dialog, set()
    for _ in library.names():
        seen.add(menu.chosen.name)
        menu.press(events.DOWN)
    assert sorted(seen) == life.patterns()


@pytest.mark.parametrize("name", [*(seed.source for seed in library.file_seeds()), "pond", "101", "x66"])
def test_the_menu_describes_shows_and_plays_a_pattern(name):
    player, entry = choose(Player(), name), library.entry(name)
    for expected in (entry.kind.capitalize(), f"> {entry.title}", entry.description[:30]):
        assert expected in player.text
    assert any(
        line[30:].strip() and set(line[30:]) <= set(" .,:;=+*#234567") for line in player.text.splitlines()
    )
    assert player.type("\n").cells == cells_of(universe_of(entry.name))


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "a.cells", "a.txt", "a.lif\n5", "a.lif\n6"])
def test_saving_in_each_format(name):
    player = Player("acorn").type(f"g50\nw{name}" + "\n" * ("\n" not in name))
    assert "saved generation 50" in player.text
    assert life.load(name.split()[0]).population == len(player.cells)


def test_saving_asks_before_overwriting(tmp_path):
    (tmp_path / "life.rle").write_text("precious")
    player = Player("glider").type("w\n")
    assert "life.rle exists" in player.text
    player.type("n")
    assert (tmp_path / "life.rle").read_text() == "precious"
    player.type("w\ny")
    assert life.load("life.rle").population == 5


def test_a_failed_save_keeps_the_game_and_the_drawing():
    player = Player().type("exwnowhere/a.rle\n")
    assert "not saved: nowhere/a.rle: cannot write" in player.text
    assert "Quit anyway?" in player.type("q").text


@pytest.mark.parametrize(
    ("keys", "quits"),
    [
        ("q", True),
        ("?q", True),
        ("exq", False),
        ("exqq", False),
        ("exqn", False),
        ("exqy", True),
        ("exuq", True),
        ("exqw\n", True),
        ("exqw\x1bw\n", False),
        ("exqwnowhere/a.rle\n", False),
        ("exqwa.svg\n", False),
        ("exwa.svg\nq", False),
        ("gq", False),
    ],
)
def test_quitting_asks_only_if_a_drawing_would_be_lost(keys, quits):
    assert Player().type(keys).explorer.done == quits


def test_opening_another_pattern_asks_too():
    player = Player().type("exl\n")
    assert "Open anyway?" in player.text
    assert len(player.type("n").cells) == 1


def test_details_are_exact():
    text = Player("gosper_gun").type("g2^64\nd").text
    assert "Generation 18446744073709551616\nPopulation 3074457345618258644" in text


@pytest.mark.parametrize(("size", "keys"), [((80, 24), [events.END]), ((120, 24), [])])
def test_help_shows_every_key_in_two_screens_or_in_one_wide_one(size, keys):
    player = Player(size=size).type("?")
    text = player.text + player.press(*keys).text
    assert all(re.search(re.escape(key.label) + " +" + re.escape(key.meaning), text) for key in BINDINGS)


def test_help_scrolls_in_a_small_window():
    small = Player(size=(40, 10)).type("?")
    assert "quit" not in small.text
    assert "quit" in small.press(*[events.PAGE_DOWN] * 5).text


def test_no_key_is_bound_twice():
    bound = [key for binding in BINDINGS for key in binding.actions]
    assert len(bound) == len(set(bound))


def test_the_docs_list_the_same_keys():
    page = (ROOT / "docs" / "playing.md").read_text()
    table = page.split("## Keys\n")[1].split("\n## ")[0]
    rows = [
        line.replace("`", "").strip("|").split("|") for line in table.splitlines() if line.startswith("|")
    ]
    documented = [(label.strip(), meaning.strip()) for label, meaning, _standalone in rows[2:]]
    assert documented == [(key.label, key.meaning) for key in BINDINGS]


def test_the_frame_in_the_docs_is_real():
    frame = Player("gosper_gun").type("g60\nFf").text
    assert f"```text\n{frame}\n```" in (ROOT / "docs" / "playing.md").read_text()


def test_a_stamp_past_the_end_of_the_plane_is_a_message():
    player = Player(edges="plane").type("ls")
    player.explorer.cursor = 2**376 - 1, 0
    assert "Enter stamp" in player.press("m").text
    assert "past the limit on coordinates" in player.type("\n").text
