"""Text that is pasted into either player is never taken for keys."""

import pytest
from support.player import Player
from support.programs import GAME_OF_LIFE, LIFE, PATTERNS
from support.terminal import CTRL_C, Terminal

from life.player.events import Paste

BRACKETED_PASTE = 2004
START, END = "\x1b[200~", "\x1b[201~"
KEYS = "#C quit, clear and restart\nx = 3, y = 1\x1b[A\x1b[201n\n3o!\n"
PLAYERS = pytest.mark.parametrize("program", [LIFE, GAME_OF_LIFE], ids=["explorer", "standalone"])


def play(program):
    terminal = Terminal([*program, PATTERNS / "glider.txt", "--speed", "0.001"])
    terminal.wait_for(lambda: "Generation 0," in terminal.text and terminal.has_private_mode(BRACKETED_PASTE))
    return terminal


@PLAYERS
def test_a_paste_presses_no_key_however_it_arrives(program):
    with play(program) as terminal:
        for piece in (START + KEYS, KEYS * 300, END[:3], END[3:]):
            terminal.send(piece)
            terminal.wait_for_idle()
        terminal.wait_for("pasted text")
        terminal.send("n")
        terminal.wait_for("Generation 1, population 5")
        terminal.send(START + "q" + END + "q")
        assert terminal.wait_for_exit() == 0
        assert not terminal.has_private_mode(BRACKETED_PASTE)


def test_a_paste_of_over_a_mebibyte_arrives_whole_as_a_stamp():
    with play(LIFE) as terminal:
        terminal.send(
            "c" + START + ("#C " + "padding " * 8 + "\r") * 16_000 + "x = 7, y = 1\r7o!" + END + "\r"
        )
        terminal.wait_for("Generation 0, population 7")


@PLAYERS
def test_ctrl_c_ends_a_paste_that_never_does(program):
    with play(program) as terminal:
        terminal.send(START + KEYS)
        terminal.wait_for_idle()
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130


@PLAYERS
def test_what_was_pasted_after_a_typed_seed_is_dropped(program):
    with Terminal([*program, "-", "--speed", "0.001"]) as terminal:
        terminal.wait_for("-1 -1")
        terminal.send("1 1\n1 2\n1 3\n-1 -1\nnn q\n")
        terminal.wait_for("Generation 0, population 3")
        terminal.send("n")
        terminal.wait_for("Generation 1, population 3")


def test_a_prompt_takes_the_first_line_and_waits_for_enter():
    player = Player("glider").type("g").press(Paste("\n40\x07\nq\n"))
    assert player.game.generation == 0 and player.text.endswith("Go to generation: 40")
    assert player.type("\n").game.generation == 40


def test_a_paste_answers_no_question():
    player = Player().type("ex").type("q").press(Paste("y"))
    assert not player.explorer.done and "Quit anyway?" in player.text
