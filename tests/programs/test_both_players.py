"""With no full screen, the two programs print the same bytes, and those are right."""

import re
import subprocess

import pytest
from support import reference
from support.programs import GAME_OF_LIFE, LIFE, PATTERNS, ROOT, run, run_life
from support.terminal import Terminal

CLASSROOM = ("--size", "25x10", "--edges", "dead")
TYPED = "3 13\n3 14\n3 15\n4 13\n4 14\n5 15\n6 13\n6 16\n-1 -1\n"
TRAFFIC_LIGHT = {(x, y) for y in (1, 7) for x in (12, 13, 14)} | {(x, y) for y in (3, 4, 5) for x in (10, 16)}
GLIDER = PATTERNS / "glider.txt"

both = pytest.mark.parametrize("program", [LIFE, GAME_OF_LIFE], ids=["python", "c"])


def headings(output):
    """The (generation, population) of each frame."""
    return [tuple(map(int, pair)) for pair in re.findall(r"Generation (\d+), population (\d+)", output)]


def frame(generation, cells, size):
    return (
        f"Generation {generation}, population {len(cells)}, rule B3/S23:P25,10\n"
        + reference.picture_from_cells(cells, size)
    )


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        ((), PATTERNS / "pulsar.txt"),
        (("-g", "40"), PATTERNS / "puffer.txt"),
        ((PATTERNS / "acorn.txt", "--last"), ""),
        ((PATTERNS / "diehard.txt", "--last", "--edges", "dead"), ""),
        ((PATTERNS / "lidka.rle", "--edges", "torus", "-g", "300", "--last"), ""),
        (("--random", "0.4", "--rng", "7", "--size", "67x9", "--rule", "HighLife", "-g", "9"), ""),
        (("--size", "1x1"), "0 0\n-1 -1\n"),
        (("--size", "5x5", "-g", "0", "--step"), "1 1\n9 9\n2 2\n-1 -1\n"),
        ((*CLASSROOM, "--step"), TYPED + "y\n\nY\nyes\ny\n"),
        ((*CLASSROOM, "--step"), TYPED + "y\n" * 99),
    ],
)
def test_the_same_bytes(arguments, stdin):
    python, c = (run([*program, *arguments], stdin=stdin, text=False) for program in (LIFE, GAME_OF_LIFE))
    assert (python.returncode, c.returncode) == (0, 0), (python.stderr, c.stderr)
    assert python.stdout.startswith(b"Generation ")
    assert python.stdout == c.stdout


@both
def test_the_classroom_pairs_become_a_traffic_light(program):
    cells = {(int(column), int(row)) for row, column in map(str.split, TYPED.splitlines()[:-1])}
    history = [reference.step(cells, count, size=(25, 10), edges="dead") for count in range(14)]
    assert history[11] == history[13] == TRAFFIC_LIGHT
    result = run([*program, *CLASSROOM, "-g", "13"], stdin=TYPED)
    assert result.stdout == "".join(frame(count, cells, (25, 10)) for count, cells in enumerate(history))
    assert result.stderr == ""


@both
def test_a_full_classroom_field_dies(program):
    result = run([*program, *CLASSROOM, "--random", "1"])
    assert headings(result.stdout) == [(0, 250), (1, 4), (2, 0), (3, 0)]


@both
def test_a_pipe_ends_after_1000_generations_without_a_repeat(program):
    assert headings(run([*program, GLIDER, "--last"]).stdout) == [(1000, 5)]
    assert headings(run([*program, GLIDER, "--last", "--size", "8x8"]).stdout) == [(32, 5)]


@both
@pytest.mark.parametrize(
    ("answers", "frames"), [("", 1), ("n\ny\n", 1), ("y\nY\n\nq\ny\n", 4), ("y\r\ny", 3)]
)
def test_step_takes_its_answers_from_the_rest_of_stdin(program, answers, frames):
    result = run([*program, *CLASSROOM, "--step"], stdin=TYPED + answers)
    assert (result.returncode, len(headings(result.stdout))) == (0, frames)
    assert result.stderr == "Go on? [Y/n] \n" * frames


@both
def test_step_asks_the_terminal_when_stdin_has_no_answers(program):
    with Terminal([*program, *CLASSROOM, "--step"], stdin=GLIDER) as terminal:
        terminal.wait_for("Go on?")
        terminal.send("\n")
        terminal.wait_for("Generation 1, population 5")
        terminal.send("n\n")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


@both
@pytest.mark.parametrize("filler", [4087, 4091, 8187, 8188, 8189, 8190, 8191])
def test_step_finds_a_closing_pair_across_a_buffer_s_end(program, filler, tmp_path):
    (tmp_path / "seed").write_text("1 1".ljust(filler - 1) + "\n-1 -1\ny\n")
    result = run([*program, "--step"], stdin=tmp_path / "seed")
    assert (headings(result.stdout), result.stderr.count("note")) == ([(0, 1), (1, 0)], 0)


@both
def test_step_refuses_endless_input(program):
    result = run(["sh", "-c", 'yes | "$@"', "sh", *program, "--step"])
    assert result.returncode == 1 and "limit of 256 MiB" in result.stderr


@pytest.mark.parametrize(
    "command",
    [(*LIFE, "-", "--last"), (*LIFE, "run", "-"), (*GAME_OF_LIFE, "--last")],
    ids=["life", "run", "c"],
)
def test_a_typed_line_with_a_number_too_many_is_refused_and_costs_only_itself(command):
    with Terminal([*command, "-g", "0"]) as terminal:
        terminal.send("1 2 3\n")
        terminal.wait_for("stdin:1: a number has no partner")
        terminal.send("2 4 4 5 5\n1 6 6 -1 -1\n7.0 7.0\n8 8 # the 2nd\n9 9 9 10\n-1 -1\n")
        assert terminal.wait_for_exit() == 0
        assert b"Generation 0, population 4" in terminal.output
        assert terminal.output.count(b"no partner") == 3


def test_the_classroom_pairs_typed_at_a_terminal():
    with Terminal([*LIFE, "-", *CLASSROOM, "--step"]) as terminal:
        terminal.send(TYPED + "y\n" * 11 + "n\n")
        assert terminal.wait_for_exit() == 0
        assert frame(11, TRAFFIC_LIGHT, (25, 10)) in terminal.text


@both
def test_a_closed_pipe_ends_quietly(program):
    command = [*program, GLIDER, "-g", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_on_the_plane_a_frame_is_the_bounding_box():
    assert (
        run_life("blinker", "-g", "1e30", "--last").stdout
        == f"Generation {10**30}, population 3, rule B3/S23\n###\n"
    )


@pytest.mark.parametrize(
    ("size", "name", "population"), [("80x25", "gun_and_eater", 48), ("9x9", "glider", 5)]
)
def test_empty_stdin_plays_a_library_pattern_that_fits(size, name, population):
    result = run_life("--size", size, "-g", "0")
    assert headings(result.stdout) == [(0, population)]
    assert name in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("-",), 1, "empty"),
        (("--speed", "0"), 2, "not a speed"),
        (("--speed", "nan"), 2, "not a speed"),
        (("--step", "--last"), 2, "leave out one"),
        (("glider", "--blank"), 2, "takes the place of a seed"),
        (("--style", "fancy"), 2, "ascii, blocks, braille"),
    ],
)
def test_a_refusal_is_one_line(arguments, status, cause):
    result = run_life(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert cause in result.stderr
