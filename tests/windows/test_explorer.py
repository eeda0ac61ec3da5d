"""The Windows wheel in a console. Wine draws that on our terminal, and turns our keys into its events."""

import json

import pytest
from support import wine
from support.programs import PATTERNS
from support.terminal import CTRL_C, DOWN, ENTER, RIGHT, Terminal

import life

# Wine has no window to close. As Windows would, this calls the handler on a thread and then ends the program.
CLOSING = """
import os, sys, threading, time
from life._system import windows
from life.cli import main

def close():
    while not os.path.exists("close"):
        time.sleep(0.05)
    windows._hear_closing()(windows.CTRL_CLOSE_EVENT)
    os._exit(1)

windows.CLOSING_SECONDS = 180
threading.Thread(target=close, daemon=True).start()
sys.exit(main())
"""


@pytest.fixture
def console(tmp_path):
    def start(words, *, reads_keys=True, program="-m life"):
        line = f"{wine.windows_path(wine.PYTHON)} {program} {words}"
        terminal = Terminal(["wine", "cmd", "/c", line], cwd=tmp_path)
        # Wine garbles what is typed before the program first asks for a key.
        terminal.wait_for(lambda: not reads_keys or terminal.modes != terminal.initial_modes)
        return terminal

    return start


def test_a_seed_on_stdin_plays_and_the_keys_come_from_the_console(console):
    with console(f"--speed 0.001 --style braille < {wine.windows_path(PATTERNS / 'puffer.txt')}") as terminal:
        terminal.wait_for("Generation 0,")
        assert any("⠀" < symbol <= "⣿" for symbol in terminal.text)
        terminal.send("g100" + ENTER)
        later = life.load(PATTERNS / "puffer.txt").step(100)
        terminal.wait_for(f"Generation 100, population {later.population} ")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_a_drawing_is_saved_under_any_name(console, tmp_path):
    with console("--blank") as terminal:
        terminal.wait_for("row 12, col 40")
        terminal.send(ENTER + RIGHT + DOWN + ENTER)
        terminal.wait_for("row 13, col 41")
        terminal.send("w\x15жизнь.rle" + ENTER)
        terminal.wait_for((tmp_path / "жизнь.rle").exists)
        assert life.load(tmp_path / "жизнь.rle").live_cells().tolist() == [[12, 40], [13, 41]]


def test_ctrl_c_loses_no_drawing(console, tmp_path):
    with console("--blank") as terminal:
        terminal.wait_for("row 12, col 40")
        terminal.send(ENTER)
        terminal.wait_for("population 1 ")
        terminal.send(CTRL_C)
        terminal.wait_for("not saved")
        terminal.send(CTRL_C)
        terminal.wait_for((tmp_path / "life.gen0.rle").exists)
    assert life.load(tmp_path / "life.gen0.rle").population == 1


def test_closing_the_window_loses_no_drawing(console, tmp_path):
    (tmp_path / "closing.py").write_text(CLOSING)
    with console("--blank", program="closing.py") as terminal:
        terminal.wait_for("row 12, col 40")
        terminal.send(ENTER)
        terminal.wait_for("population 1 ")
        (tmp_path / "close").touch()
        assert terminal.wait_for_exit() == 143
    assert life.load(tmp_path / "life.gen0.rle").population == 1


def test_ctrl_c_saves_a_run(console, tmp_path):
    with console(
        "run --random 0.4 --rng 1 --size 2000x2000 --rule B2/S -g 1e12 -o out.rle", reads_keys=False
    ) as terminal:
        terminal.wait_for("generations [")
        terminal.send(CTRL_C)
        terminal.wait_for("to go on: life run")
        terminal.wait_for_exit()
    (saved,) = tmp_path.iterdir()
    assert life.load(saved).generation > 0


def test_ctrl_c_saves_a_census(console, tmp_path):
    with console(
        "census --soups 1e9 --rng 1 --workers 2 --checkpoint census.json", reads_keys=False
    ) as terminal:
        terminal.wait_for("soups [")
        terminal.send(CTRL_C)
        terminal.wait_for("goes on from census.json")
        terminal.wait_for_exit()
    assert [path.name for path in tmp_path.iterdir()] == ["census.json"]
    assert json.loads((tmp_path / "census.json").read_text())["census"]["soups"] > 0


def test_the_classroom_dialogue(console):
    with console("- --size 5x5 --edges dead --step") as terminal:
        terminal.wait_for("-1 -1 to end")
        terminal.send(ENTER.join(["2 1", "2 2", "2 3", "-1 -1", ""]))
        terminal.wait_for("Go on?")
        terminal.send("y" + ENTER)
        terminal.wait_for("Generation 1, population 3")
        terminal.send("n" + ENTER)
        assert terminal.wait_for_exit() == 0
