"""./game_of_life in a script: frames, options and errors. At a terminal, see test_standalone_terminal.py."""

import gzip
import re
import shlex
from pathlib import Path

import pytest
from support.programs import GAME_OF_LIFE, PATTERNS, run, run_game_of_life
from support.reference import cells_from_picture, picture_from_cells, step

CLASSROOM = ("--size", "25x10", "--edges", "dead")
CLASSROOM_PAIRS = "3 13\n3 14\n3 15\n4 13\n4 14\n5 15\n6 13\n6 16\n-1 -1\n"
TRAFFIC_LIGHT = {(x, y) for y in (1, 7) for x in (12, 13, 14)} | {(x, y) for y in (3, 4, 5) for x in (10, 16)}
GLIDER = PATTERNS / "glider.txt"


def frames_of(result):
    """The live cells of each frame, once its heading has been checked."""
    assert result.returncode == 0, result.stderr
    found = re.findall(r"Generation (\d+), population (\d+).*\n((?:[-#]+\n)+)", result.stdout)
    frames = [cells_from_picture(rows) for _, _, rows in found]
    assert [(int(n), int(count)) for n, count, _ in found] == list(enumerate(map(len, frames)))
    return frames


def shell(line):
    """Runs a pipeline in which $GAME is the program."""
    return run(["bash", "-c", f"set -o pipefail; GAME={shlex.quote(GAME_OF_LIFE[0])}; {line}"])


def assert_refused(result, status, words):
    assert (result.returncode, result.stdout) == (status, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("game_of_life: ")
    assert words in line


def test_the_classroom_pairs_become_a_traffic_light():
    frames = frames_of(run_game_of_life(*CLASSROOM, stdin=CLASSROOM_PAIRS))
    assert frames[11] == frames[13] == TRAFFIC_LIGHT != frames[12]
    assert len(frames) == 14, "a pipe ends with the first frame that equals an earlier one"


@pytest.mark.parametrize(("edges", "letter"), [("torus", "T"), ("dead", "P")])
def test_frames_are_exactly_the_reference_life(edges, letter):
    result = run_game_of_life("--random=0.4", "--rng=7", "--size=67x9", f"--edges={edges}", "-g20")
    cells, expected = frames_of(result)[0], ""
    for generation in range(21):
        expected += f"Generation {generation}, population {len(cells)}, rule B3/S23:{letter}67,9\n"
        expected += picture_from_cells(cells, (67, 9))
        cells = step(cells, size=(67, 9), edges=edges)
    assert (result.stdout, result.stderr) == (expected, "")


def test_a_pipe_that_never_repeats_ends_after_1000_generations():
    assert len(frames_of(run_game_of_life(stdin=GLIDER))) == 1001


@pytest.mark.parametrize("limit", [(), ("-g", "0"), ("-g", "40")])
def test_last_is_the_last_frame(limit):
    every = run_game_of_life(*CLASSROOM, *limit, stdin=CLASSROOM_PAIRS).stdout
    last = run_game_of_life(*CLASSROOM, *limit, "--last", stdin=CLASSROOM_PAIRS).stdout
    assert last == every[every.rindex("Generation") :]


def test_a_frame_is_a_seed():
    halfway = run_game_of_life(GLIDER, "-g", "6", "--last").stdout
    resumed = run_game_of_life("-", "-g", "6", "--last", stdin=halfway).stdout
    assert resumed.splitlines()[1:] == run_game_of_life(GLIDER, "-g", "12", "--last").stdout.splitlines()[1:]


@pytest.mark.parametrize("board", sorted(PATTERNS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_library_board_is_centred_on_the_default_field(board):
    rows = [line for line in board.read_text().splitlines() if not line.startswith("!")]
    left, top = (80 - len(rows[0])) // 2, (25 - len(rows)) // 2
    cells = {(left + x, top + y) for x, y in cells_from_picture("\n".join(rows))}
    result = run_game_of_life("-g", "0", stdin=board)
    assert result.stdout.partition("\n")[2] == picture_from_cells(cells, (80, 25))
    assert result.stderr == ""


def test_a_plane_pattern_gets_a_field_that_fits():
    (frame,) = frames_of(run_game_of_life(PATTERNS / "sir_robin.rle", "-g", "0"))
    assert len(frame) == 282


def test_a_fresh_rng_is_shown_and_gives_the_field_again():
    first = run_game_of_life("--random", "0.5", "-g", "0")
    (rng,) = re.fullmatch(r"game_of_life: note: --rng (\d+) .*\n", first.stderr).groups()
    assert run_game_of_life("--random", "0.5", "-g", "0", "--rng", rng).stdout == first.stdout
    assert run_game_of_life("--random", "0.5", "-g", "0").stdout != first.stdout


def test_the_seed_options_reach_the_reader():
    field = ("--size", "9x9", "-g", "1")
    assert frames_of(run_game_of_life(*field, "--from", "xy", stdin="1 2\n"))[0] == {(1, 2)}
    assert len(frames_of(run_game_of_life(*field, "--alive", "a", stdin="aab\naaa\n"))[0]) == 5
    assert len(frames_of(run_game_of_life(*field, "--rule", "Seeds", stdin="2o!"))[1]) == 4


@pytest.mark.parametrize(
    ("answers", "count"), [("", 1), ("y\nY\n\nn\ny\n", 4), ("y\r\n", 2), ("y", 2), ("yes\n", 1), ("q\n", 1)]
)
def test_step_takes_its_answers_from_the_rest_of_stdin(answers, count):
    after_seed = run_game_of_life(*CLASSROOM, "--step", stdin=CLASSROOM_PAIRS + answers)
    beside_file = run_game_of_life(GLIDER, "--step", stdin=answers)
    for result in (after_seed, beside_file):
        assert len(frames_of(result)) == count
        assert result.stderr == "Go on? [Y/n] \n" * count


def test_step_does_not_take_a_life_106_cell_for_the_end():
    (frame,) = frames_of(run_game_of_life("--step", stdin="#Life 1.06\n-1 -1\n0 0\n1 1\n"))
    assert len(frame) == 3


@pytest.mark.parametrize("words", ["-g 2 F", "-g2 F", "-g=2 F", "F --generations 2", "--generations=2 -- F"])
def test_each_spelling_of_an_option(words):
    arguments = words.replace("F", str(GLIDER)).split()
    assert len(frames_of(run_game_of_life(*arguments, env={"POSIXLY_CORRECT": "1"}))) == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--sise 3x3", "unknown option --sise"),
        ("--gen 3", "unknown option --gen"),
        ("-help", "unknown option -help"),
        ("--step=1", "unknown option --step=1"),
        ("-g", "-g needs a value"),
        ("--size", "--size needs a value"),
        ("--size --last", "--size needs a value"),
        *((f"--size {size}", "WIDTHxHEIGHT") for size in ("80", "0x0", "5x", "-5x5", "5x5x5")),
        *((f"--size {size}", "--edges tube") for size in ("0x5", "5x0")),
        ("--edges plane", "python -m life"),
        *((f"--speed {speed}", "above 0") for speed in ("0", "-1", "nan", "inf", "1/0", "fast")),
        *((f"-g {count}", "whole number") for count in ("-1", "1.5", "1e19", "99999999999999999999")),
        ("--random 1.5", "from 0 to 1"),
        ("--from frame", "rowcol"),
        ("--threads 0", "1 or more"),
        ("--rng 1", "goes with --random"),
        ("--random 1 seed.txt", "place of a seed"),
        ("--step --last", "leave out one"),
        ("one.txt two.txt", "two.txt"),
    ],
)
def test_bad_usage(arguments, words):
    assert_refused(run_game_of_life(*arguments.split()), 2, words)


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        ((), "", "stdin: "),
        ((), "<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "HTML"),
        ((), "x = 3, y = 3\nbo$2b?$3o!\n", "stdin:2: "),
        ((), gzip.compress(b"3o!"), "gunzip"),
        ((), "3o!".encode("utf-16"), "iconv"),
        ((), Path("/dev/zero"), "limit of 256 MiB"),
        (("--", "-missing.txt"), "", "-missing.txt: no such file"),
        (("clear\x1b[2J\n.txt",), "", "clear[2J .txt: "),
        (("patterns",), "", "patterns: cannot read: Is a directory"),
        (("--rule", "B9"), "3o!", "game_of_life: --rule: "),
        (("--size", "2000000001x9"), "3o!", "limit"),
        (("--size", "200000x200000", "--rule", "B0/S8", "--memory", "1"), "3o!", "memory"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(arguments, stdin, words):
    assert_refused(run_game_of_life(*arguments, stdin=stdin), 1, words)


@pytest.mark.parametrize(
    "encode",
    [gzip.compress, lambda text: text.decode().encode("utf-16"), lambda text: text.decode().encode("utf-32")],
)
def test_the_advised_conversion_works(tmp_path, encode):
    path = tmp_path / "seed"
    path.write_bytes(encode(GLIDER.read_bytes()))
    (advice,) = re.findall("`(.*)`", run_game_of_life(path).stderr)
    assert len(frames_of(shell(advice.replace("FILE", shlex.quote(str(path))) + " | $GAME -g 0"))[0]) == 5


@pytest.mark.linux
@pytest.mark.parametrize("arguments", ["patterns/glider.txt", "--help", "--version"])
def test_a_failed_write_is_an_error(arguments):
    assert_refused(shell(f"$GAME {arguments} > /dev/full"), 1, "stdout: cannot write")


def test_version_names_the_kernel():
    result = run_game_of_life("--version", env={"LIFE_KERNEL": "portable"})
    assert re.fullmatch(r"game_of_life [\d.]+ \(kernel: portable\)\n", result.stdout)
    assert_refused(run_game_of_life("--version", env={"LIFE_KERNEL": "abacus"}), 1, "abacus")


def test_help_lists_every_flag_within_80_columns():
    text = run_game_of_life("--help").stdout
    flags = "size edges rule random rng from alive pick generations speed engine threads memory"
    flags += " no-marks marks step last"
    assert re.findall(r"^  (?:-h, )?--([\w-]+)", text, re.MULTILINE) == [*flags.split(), "help", "version"]
    assert max(map(len, text.splitlines())) <= 80


def test_the_examples_in_help_run(tmp_path):
    examples = run_game_of_life("--help").stdout.partition("examples:\n")[2].splitlines()
    (tmp_path / "patterns").symlink_to(PATTERNS)
    (tmp_path / "game_of_life").symlink_to(GAME_OF_LIFE[0])
    assert examples
    for example in examples:
        assert run(["sh", "-c", example], stdin=CLASSROOM_PAIRS, cwd=tmp_path).returncode == 0, example


@pytest.mark.parametrize("count", ["1e3", "10^3", "1_000"])
def test_a_count_is_spelt_as_for_the_other_player(count):
    frame = run_game_of_life("patterns/glider.txt", "-g", count, "--last").stdout
    assert frame.startswith("Generation 1000,")
