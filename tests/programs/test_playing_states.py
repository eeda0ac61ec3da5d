"""Many states in the explorer, and on the command line."""

import json
from dataclasses import replace

import pytest
from support.player import Player
from support.programs import LIFE, run_life
from support.terminal import Terminal

from life.player.canvas import Paint
from life.player.screen import draw

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
SPREAD = "x = 8, y = 1, rule = /2/256\nABIJpKpLqMqN!"  # 1 2 9 10 35 36 61 62
SHIP = "x = 2, y = 2, rule = /2/3\n2A$2B!"


def states_of(player):
    return [player.game.universe.get_cells((x, y, 1, 1))[0] for x, y in sorted(player.cells)]


def painted(player):
    """The glyph, ink and paper of each character that is not blank."""
    player.view.style = replace(player.view.style, in_colour=True)
    canvas = draw(player.explorer)
    paints = {
        (span.row, span.column + offset): span.tone
        for span in canvas.spans
        for offset in range(span.length)
        if isinstance(span.tone, Paint)
    }
    glyphs = {(row, column): canvas.lines[row][column] for row, column in paints}
    return [(glyphs[place], *paints[place]) for place in sorted(paints) if glyphs[place] != " "]


def test_symbols():
    assert "#29AZaz?" in Player(SPREAD).text
    assert "##2299AAZZaazz??" in Player(SPREAD, style="blocks").type("e").text
    assert "9" not in Player(SPREAD).type("o").text.split("Generation")[0]


def test_colours_in_each_style():
    assert painted(Player(SHIP)) == [("#", WHITE, BLACK)] * 2 + [("2", RED, BLACK)] * 2
    blocks = Player(SHIP, style="blocks")
    blocks.view.y = blocks.view.rows % 2  # so that both rows are in one character
    assert painted(blocks) == [("▀", WHITE, RED)] * 2
    assert ("⠛", WHITE, BLACK) in {
        shown for y in range(4) for shown in painted(moved(Player(SHIP, style="braille"), y))
    }
    assert painted(Player(SHIP).type("o")) == painted(Player("glider")) == []


def moved(player, y):
    player.view.x, player.view.y = 0, y
    return player


def test_drawing_in_a_chosen_state():
    player = Player(edges="plane", rule="WireWorld").type("3x")
    assert states_of(player) == [3] and "state 3: conductor" in player.press("Right").text
    assert states_of(player.type("u,x")) == [2]
    assert states_of(player.type("SElectron Head\nx")) == [1]
    assert states_of(player.type("x")) == []
    assert "state 0: empty" in player.type("3.").text
    assert "7 is not a state" in player.type("7").text
    assert "no state is called 'wire'" in player.type("Swire\n").text


def test_the_mouse_draws_in_it_too():
    player = Player(edges="plane", rule="WireWorld").type("3").drag((10, 5), (13, 5))
    assert states_of(player.type("1").drag((11, 5))) == [3, 1, 3, 3]
    assert player.drag((11, 5)).type("2").press("Right", "k").explorer.pen == 3


def test_the_state_follows_a_change_of_rule():
    player = Player(edges="plane", rule="WireWorld").type("3RLife\nx")
    assert states_of(player) == [1] and "only two states" in player.type("2").text


def test_a_stamp_keeps_its_states():
    player = Player(edges="plane", rule="WireWorld")
    assert "2#33" in player.type("Pwireworld_diodes\n").text
    assert set(states_of(player.type("t\n"))) == {1, 2, 3}


@pytest.mark.parametrize(
    ("env", "colours"),
    [
        ({"TERM": "xterm-256color"}, ("ff0000", "000000")),
        ({"TERM": "xterm"}, ("red", "black")),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, ("default", "default")),
    ],
)
def test_colours_at_a_terminal(tmp_path, env, colours):
    (tmp_path / "one.rle").write_text("x = 1, y = 1, rule = /2/3\nB!")
    with Terminal([*LIFE, tmp_path / "one.rle", "--speed", "0.1"], env={"NO_COLOR": "", **env}) as terminal:
        terminal.wait_for("q quit")
        terminal.wait_for_idle()
        row = next(row for row, line in enumerate(terminal.lines) if line.strip() == "2")
        cell = terminal.screen.buffer[row][terminal.lines[row].index("2")]
        assert (cell.fg, cell.bg) == colours


def test_run_reports_states_and_any_name(tmp_path):
    name = 'a"b\\c'
    rule = f"@RULE {name}\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n1000000004\n"
    (tmp_path / "odd.rule").write_text(rule)
    report = json.loads(run_life("run", "block", "--rule", tmp_path / "odd.rule", "--json").stdout)
    assert (report["rule"], report["states"]) == (name, 5)
    assert '"states": 7' in run_life("run", "block", "--rule", "LifeHistory", "--marks", "--json").stdout


def test_rules_gives_states_range_and_names():
    wires, bugs = (json.loads(run_life("rules", rule, "--json").stdout) for rule in ("wireworld", "Bosco"))
    assert wires["state_names"] == ["empty", "electron head", "electron tail", "conductor"]
    assert (bugs["family"], bugs["range"], bugs["states"]) == ("Larger than Life", 5, 2)
    assert "    6  wall\n" in run_life("rules", "LifeHistory", "--marks").stdout


def test_the_library_describes_its_patterns_of_many_states():
    assert "\n2#7-#4-#42-----\n" in run_life("patterns", "langtons_loop").stdout
