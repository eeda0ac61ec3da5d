"""Selecting in the explorer, and all that is done with a selection."""

import base64
import re
import signal
import threading
from dataclasses import replace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import reference
from support.player import Player, cells_of, universe_of
from support.programs import LIFE, PATIENCE
from support.terminal import Terminal

import life
from life.player import events, keys, loop, selecting
from life.player.canvas import Tone
from life.player.events import DELETE, DOWN, LEFT, RIGHT, UP, Mouse
from life.player.screen import draw
from life.player.styles import STYLES

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER_RLE = b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
GLIDER_AND_BLOCK = "#N Two things\nbo8b2o$2bo7b2o$3o!"
BLOCK = {(10, 0), (11, 0), (10, 1), (11, 1)}
GRIDS = ["", ":T40,20", ":P40,20", ":K40*,20", ":T0,20"]


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def select(player, box):
    selecting.select(player.explorer, box)
    return player


def selected(player):
    return player.explorer.tool.box


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def on_screen(player, cell):
    return player.view.characters_of((*cell, *cell))[:2]


def test_the_arrows_stretch_a_selection_either_way_and_v_starts_it_again():
    player = Player(width=20, height=10).type("v").press(RIGHT, RIGHT, UP)
    assert selected(player) == (10, 4, 12, 5) and "3x2 selected" in player.text
    assert player.tinted(Tone.SELECTED) == {on_screen(player, (x, y)) for x in (10, 11, 12) for y in (4, 5)}
    assert selected(player.type("v").press(*[DOWN] * 30)) == (12, 4, 12, 9)
    assert "selected" not in player.type("\x1b").text


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("zoom", ["", "ii", "ooo"])
def test_a_drag_selects_just_the_cells_drawn_under_it(style, zoom):
    player = Player(edges="plane", style=style, size=(20, 14)).type("oooo*1\niiii" + zoom)
    player.drag((11, 7), (6, 4), button="right ")
    shown = player.tinted(Tone.SELECTED)
    assert {(x, y) for x in range(6, 12) for y in range(4, 8)} <= shown
    full = draw(player.explorer).lines[0][0]
    lines = draw(player.press(DELETE, RIGHT).explorer).lines
    assert lines[:9] == ["".join(" " if (x, y) in shown else full for x in range(20)) for y in range(9)]


def test_a_drag_selects_once_v_is_pressed_and_may_stray_off_the_field():
    player = Player(width=10, height=6).type("v")
    assert selected(player.drag(on_screen(player, (2, 1)), (79, 23))) == (2, 1, 9, 5)
    assert not player.cells


def test_zooming_and_fitting_leave_the_selection_as_it_is():
    player = Player(GLIDER_AND_BLOCK).type("A").type("ooof").press(Mouse("wheel up", 3, 3))
    assert selected(player) == (0, 0, 11, 2)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_copy_is_plain_rle_of_the_selection_alone(grid):
    player = Player(GLIDER_AND_BLOCK, rule="Life" + grid).type("nnnn")
    left, top, _, _ = player.game.universe.bounds()
    before = player.cells
    select(player, (left, top, left + 4, top + 6)).type("C")
    assert player.clipboard == [GLIDER_RLE] and player.cells == before
    assert "copied 5 cells" in player.text


def test_with_no_selection_the_whole_game_is_copied_as_a_file_holds_it():
    player = Player("glider", width=9, height=7).type("nC")
    again = universe_of(player.clipboard[0].decode())
    assert (again.info().space, again.generation(), cells_of(again)) == ("9x7 torus", 1, player.cells)


def test_a_cut_is_stamped_back_where_it_was_or_elsewhere():
    player = select(Player(GLIDER_AND_BLOCK), (-1, -1, 4, 2)).type("X")
    assert (player.cells, player.clipboard) == (BLOCK, [GLIDER_RLE])
    assert player.type("V\n").cells == GLIDER | BLOCK
    assert player.press(*[DOWN] * 5, "x").cells == GLIDER | BLOCK | shifted(GLIDER, 0, 5)


@pytest.mark.parametrize("key", [DELETE, events.BACKSPACE])
def test_erasing_is_one_undo_and_leaves_the_clipboard(key):
    player = select(Player(GLIDER_AND_BLOCK), (0, 0, 1, 2)).press(key)
    assert (player.cells, player.clipboard) == ({(2, 1), (2, 2)} | BLOCK, [])
    assert player.type("u").cells == GLIDER | BLOCK


@pytest.mark.parametrize("key", ["X", "W", "t", "N", "#", "K", DELETE])
def test_with_no_selection_a_key_says_how_to_make_one(key):
    player = Player("glider").press(key)
    assert re.search(r"there is no .*selection: .*v", player.text) and player.cells == GLIDER


@pytest.mark.parametrize("key", ["C", "X", "W", "I", "t", events.ENTER, DELETE])
def test_an_empty_selection_says_so(key):
    player = select(Player("glider"), (5, 5, 9, 9)).press(key)
    assert "nothing is alive in the selection" in player.text and not player.game.unsaved


def cells_in(box):
    return {(x, y) for x in range(box[0], box[2] + 1) for y in range(box[1], box[3] + 1)}


@pytest.mark.parametrize("grid", GRIDS)
def test_a_fill_replaces_just_the_selection_and_is_one_undo(grid):
    player = Player(GLIDER_AND_BLOCK, rule="Life" + grid)
    before, (left, top, _, _) = player.cells, player.game.universe.bounds()
    inside = cells_in(box := (left + 1, top, left + 8, top + 6))
    assert select(player, box).type("#").cells == before | inside and selected(player) == box
    assert player.type("*0\n").cells == before - inside
    cells = player.type("*0.5\n").cells
    assert cells - inside == before - inside and set() < cells & inside < inside
    assert player.type("uuu").cells == before


@pytest.mark.parametrize("engine", ["auto", "hashlife"])
def test_a_fill_is_in_the_state_that_is_drawn(engine):
    player = select(Player("x = 5, y = 1, rule = WireWorld\nA3.A!", engine=engine), (0, 0, 2, 0)).type("3#")
    assert list(player.game.universe.get_cells((0, 0, 5, 1))) == [3, 3, 3, 0, 1]
    select(player, (0, 0, 19, 19)).type("2*0.5\n")
    assert set(player.game.universe.get_cells((0, 0, 20, 20))) == {0, 2}


@pytest.mark.parametrize("key", "#*")
@pytest.mark.parametrize(
    ("box", "why"), [((0, 0, 2048, 2047), "too many to fill"), ((0, 0, 0, 65536), "too long to fill")]
)
def test_a_huge_fill_is_refused_before_anything_is_asked(key, box, why):
    player = select(Player("glider"), box).type(key)
    assert why in player.explorer.message and not player.explorer.dialog and player.cells == GLIDER


@pytest.mark.parametrize("grid", GRIDS)
def test_clearing_outside_keeps_the_selection_and_is_one_undo(grid):
    player = Player(GLIDER_AND_BLOCK, rule="Life" + grid)
    before, (left, top, _, _) = player.cells, player.game.universe.bounds()
    box = left + 1, top + 1, left + 10, top + 5
    assert select(player, box).type("K").cells == before & cells_in(box) and selected(player) == box
    assert "nothing outside" in player.type("K").text
    assert player.type("u").cells == before


def test_clearing_outside_cuts_a_gun_from_a_stream_of_any_length():
    player = select(Player("gosper_gun").type("g3e30\n"), (0, 0, 35, 8)).type("K")
    assert player.cells == cells_of(universe_of("gosper_gun"))


def test_a_move_shows_first_and_is_one_undo():
    player = select(Player(GLIDER_AND_BLOCK), (0, 0, 2, 2)).type("\n").press(RIGHT, DOWN, DOWN)
    preview = player.drawn
    assert player.cells == GLIDER | BLOCK
    assert player.type("\n").cells == shifted(GLIDER, 1, 2) | BLOCK
    assert (player.drawn, selected(player)) == (preview, (1, 2, 3, 4))
    assert player.type("u").cells == GLIDER | BLOCK


@pytest.mark.parametrize("keys", ["\x1b", "e", "y", "nb", "V", "A", "cu"])
def test_a_move_that_is_given_up_loses_nothing(keys):
    player = select(Player(GLIDER_AND_BLOCK), (0, 0, 2, 2)).type("C\n").press(DOWN).type(keys)
    assert player.cells == GLIDER | BLOCK
    assert not isinstance(player.explorer.tool, selecting.Moving)


def test_a_drag_from_within_moves_the_selection_and_a_click_there_does_not():
    player = select(Player(GLIDER_AND_BLOCK), (0, 0, 2, 2))
    column, row = on_screen(player, (2, 0))
    assert not player.drag((column, row)).game.unsaved
    assert player.drag((column, row), (column - 1, row), (column - 4, row + 3)).cells == (
        shifted(GLIDER, -4, 3) | BLOCK
    )


def test_a_move_wraps_round_a_torus_and_is_refused_at_a_dead_edge():
    torus = Player("3o!", width=9, height=5).type("A\n").press(*[LEFT] * 4)
    preview = torus.drawn
    assert torus.type("\n").cells == {(8, 2), (0, 2), (1, 2)} and torus.drawn == preview
    dead = Player("3o!", width=9, height=5, edges="dead").type("A\n").press(*[LEFT] * 4).type("\n")
    assert dead.explorer.message and dead.cells == {(3, 2), (4, 2), (5, 2)}
    assert dead.press(RIGHT).type("\n").cells == {(0, 2), (1, 2), (2, 2)}


TURNS = {
    "t": lambda x, y: (-y, x),
    "T": lambda x, y: (y, -x),
    "m": lambda x, y: (-x, y),
    "M": lambda x, y: (x, -y),
}


@settings(max_examples=40)
@given(
    st.sets(st.tuples(st.integers(15, 21), st.integers(7, 12)), min_size=1),
    st.sampled_from(list(TURNS)),
    st.sampled_from(GRIDS),
)
def test_a_selection_turns_where_it_is_and_comes_round_exactly(cells, key, grid):
    player = Player(rule="Life" + grid, edges=None if grid else "plane")
    player.game.edit(lambda universe: [universe.set_cells((*cell, 1, 1), b"\1") for cell in cells])
    player.type("A" + key)
    assert reference.at_origin(player.cells) == reference.at_origin({TURNS[key](*cell) for cell in cells})
    assert selected(player) == player.game.universe.bounds()
    assert player.type(key * 3).cells == cells


def test_a_turn_that_would_take_in_other_cells_waits_to_be_put_down():
    player = select(Player("5o2$2bo!"), (0, 0, 4, 0)).type("t")
    assert "no room" in player.text and not player.game.unsaved
    assert player.press(RIGHT).type("\n").cells == {(3, y) for y in range(-2, 3)} | {(2, 2)}


def test_a_selection_can_be_stepped_while_the_rest_waits():
    player = select(Player("bo8b3o$2bo$3o!"), (0, 0, 2, 2)).type("NNN\n")
    assert player.cells == reference.step(GLIDER, 3) | {(10, 0), (11, 0), (12, 0)}
    assert player.game.generation == 0


def test_many_states_are_kept_by_a_copy_a_move_and_a_turn():
    player = Player("x = 3, y = 2, rule = WireWorld\nBAC$C!").type("AC\n").press(RIGHT).type("\ntC")
    assert [text.decode() for text in player.clipboard] == [
        "x = 3, y = 2, rule = WireWorld\nBAC$C!\n",
        "x = 2, y = 3, rule = WireWorld\nCB$.A$.C!\n",
    ]
    player.view.style = replace(player.view.style, in_colour=True)
    inks = {
        span.tone.ink
        for span in draw(player.explorer).spans
        if getattr(span.tone, "paper", 0) == selecting.SELECTION.paper
    }
    assert inks >= set(player.game.universe.rule().colours[1:])


def test_a_copy_keeps_the_phase_of_a_blinking_background():
    player = Player("b0_knightship").type("nAC")
    again = universe_of(player.clipboard[0].decode())
    again.advance(7)
    assert reference.at_origin(cells_of(again)) == reference.at_origin(player.type("g+7\n").cells)
    assert "out of step" in player.type("V\n").text
    assert "out of step" not in player.type("uN\n").text


def test_saving_the_selection_does_not_count_as_saving_the_drawing(tmp_path):
    player = select(Player(GLIDER_AND_BLOCK).type("ex"), (-5, -5, 3, 3)).type("W\n")
    assert "saved the selection to selection.rle" in player.text
    assert (tmp_path / "selection.rle").read_bytes() == GLIDER_RLE
    assert player.game.unsaved and player.type("w").text.endswith("Save as: life.rle")


def test_identifying_the_selection_a_stamp_and_the_whole():
    player = Player(GLIDER_AND_BLOCK, width=30, height=12)
    assert "30x12 torus" in player.type("I").text
    left, top, _, _ = player.game.universe.bounds()
    text = select(player.type("\x1b"), (left, top, left + 3, top + 3)).type("I").text
    assert "xq4_153" in text and "xs4_33" not in text
    assert "period 2" in player.type("\x1b").paste("3o!").type("I").text


@pytest.mark.parametrize("key", [events.ESCAPE, "q", signal.SIGINT])
def test_closing_the_page_stops_the_identifying(key, monkeypatch):
    started = threading.Event()

    def endless(cells, generations, keep_going):
        while keep_going(1234):
            started.set()

    monkeypatch.setattr("life.player.identifying.identify_handle", endless)
    player = Player("glider").type("ex")
    keys.handle(player.explorer, "I")
    task = player.explorer.dialog.task
    assert started.wait(PATIENCE) and "1,234 generations so far" in player.text
    if key == signal.SIGINT:
        assert not loop._answer_signal(key, player.explorer, Mock(size=(80, 24)), None)
    else:
        player.press(key)
    task.join(PATIENCE)
    assert not task.is_alive()


@pytest.mark.parametrize("key", "IN")
def test_a_part_of_a_b0_field_is_not_run_as_if_on_the_plane(key):
    player = Player("3o!", rule="B0/S8:T9,9").type("A" + key)
    assert "cannot run without the rest" in player.text and "3x1 selected" in player.text


def test_a_huge_selection_is_moved_turned_saved_and_cut_but_is_no_text():
    player = Player("gosper_gun").type("g1e15\nfA")
    before, population = player.game.universe.copy(), player.game.population
    assert player.type("\n").press(RIGHT).type("\n").game.universe.bounds()[0] > 10**12
    assert player.type("uAtttt").game.universe.same_cells(before)
    assert "saved the selection to selection.mc" in player.type("W\n").text
    assert life.load("selection.mc").population == population
    assert "at most 1,000,000 cells" in player.type("X").explorer.message
    assert (player.game.population, player.clipboard) == (0, [])
    assert player.type("V\n").game.universe.same_cells(before)


def test_a_small_part_of_a_huge_pattern_is_copied_as_text():
    player = select(Player("gosper_gun").type("g3e15\n"), (0, 0, 35, 8)).type("C")
    assert cells_of(universe_of(player.clipboard[0].decode())) == cells_of(universe_of("gosper_gun"))


def test_a_text_too_long_for_a_terminal_is_not_sent(monkeypatch):
    monkeypatch.setattr(selecting, "MOST_CLIPBOARD_KIB", 1)
    player = Player().type("*0.5\nAC")
    assert "at most 1 KiB" in player.explorer.message and player.clipboard == []


@pytest.mark.parametrize(("term", "texts"), [("linux", [GLIDER_RLE]), ("dumb", [])])
def test_a_terminal_gets_the_copy_by_osc_52(term, texts):
    with Terminal([*LIFE, "glider", "--speed", "0.001"], env={"TERM": term}) as terminal:
        terminal.wait_for("q quit")
        terminal.send("AC")
        terminal.wait_for("sent RLE" if texts else "this terminal has no clipboard")
        assert list(map(base64.b64decode, re.findall(rb"\x1b]52;c;(.*?)\x07", terminal.output))) == texts
