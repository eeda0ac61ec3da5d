"""The standalone under valgrind: no error and no block left, however it ends. `make valgrind` runs these."""

import gzip
import os
import signal

import pytest
from support.programs import GAME_OF_LIFE, PATTERNS, require, run
from support.terminal import DOWN, RIGHT, Terminal
from test_standalone import CLASSROOM, CLASSROOM_PAIRS, GLIDER

require("valgrind")
if "VALGRIND" not in os.environ:
    pytest.skip("`make valgrind` runs these, and gives valgrind's options", allow_module_level=True)

# A finding makes the exit status 99.
CHECKED = [*os.environ["VALGRIND"].split(), *GAME_OF_LIFE]

PATHS = {
    "help": (["--help"], "", 0),
    "board": (["-g", "3"], PATTERNS / "puffer.txt", 0),
    "rle": ([PATTERNS / "breeder.rle", "-g", "2", "--last"], "", 0),
    "pairs to their cycle": (CLASSROOM, CLASSROOM_PAIRS, 0),
    "step": ([*CLASSROOM, "--step"], "99 99\n" + CLASSROOM_PAIRS + "y\nn\n", 0),
    "random": (["--random", "0.3", "--rule", "HighLife", "--size", "131x7", "-g", "9"], "", 0),
    "bad usage": (["--speed", "0"], "", 2),
    "missing file": (["missing.txt"], "", 1),
    "folder": ([PATTERNS], "", 1),
    "empty": ([], "", 1),
    "prose": ([], "This is no pattern at all.\n", 1),
    "broken rle": ([], "x = 3, y = 3\nbo$2b?$3o!\n", 1),
    "gzip": ([], gzip.compress(b"3o!"), 1),
    "too small a field": (["--size", "2x2", GLIDER], "", 1),
    "memory cap": (["--size", "200000x200000", "--memory", "1", GLIDER], "", 1),
}


@pytest.mark.parametrize(("arguments", "stdin", "status"), PATHS.values(), ids=PATHS)
def test_in_a_script(arguments, stdin, status):
    result = run([*CHECKED, *arguments], stdin=stdin)
    assert result.returncode == status, result.stderr


@pytest.mark.parametrize(("destination", "status"), [("| head -1", 141), ("> /dev/full", 1)])
def test_when_the_output_fails(destination, status):
    result = run(["bash", "-c", f'set -o pipefail; "$@" {destination}', "-", *CHECKED, GLIDER])
    assert result.returncode == status, result.stderr


def test_a_whole_game_at_a_terminal():
    with Terminal([*CHECKED, *CLASSROOM, "--speed", "50"]) as terminal:
        terminal.send("99 99\nnonsense\n" + CLASSROOM_PAIRS)
        terminal.wait_for("period 2")
        terminal.send(" ")
        for size in [(1, 1), (20, 6), (100, 30)]:
            terminal.resize(*size)
            terminal.send(DOWN + RIGHT)
            terminal.wait_for_idle()
        terminal.send("+-nr?")
        terminal.wait_for("restart from the seed")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0, terminal.text


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_play(number):
    with Terminal([*CHECKED, "--speed", "max"], stdin=GLIDER) as terminal:
        terminal.wait_for("Generation")
        terminal.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number, terminal.text


def test_step_with_answers_from_the_terminal():
    with Terminal([*CHECKED, "--step"], stdin=GLIDER) as terminal:
        terminal.send("y\nn\n")
        assert terminal.wait_for_exit() == 0, terminal.text
