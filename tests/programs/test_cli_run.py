"""`life run` and `life patterns`: seeds, reports, usage and exit statuses."""

import json
import os
import subprocess
import sys

import pytest
from support.programs import EAGER_LIFE, LIFE, PATTERNS, ROOT, run, run_life
from support.terminal import CTRL_C, Terminal

import life
from life._binding.values import parse_count
from life.cli.arguments import COMMANDS


def report(*arguments, **options):
    return json.loads(run_life("run", *arguments, "--json", **options).stdout)


def test_the_report_as_json():
    assert report("--random", 1, "--rng", 1, "--size", "25x10", "--edges", "dead", "-g1") == {
        "generation": 1,
        "population": 4,
        "occupied": 4,
        "bounds": [0, 0, 24, 9],
        "rule": "B3/S23",
        "states": 2,
        "edges": "dead",
        "width": 25,
        "height": 10,
        "grid": ":P25,10",
        "engine": "field",
    }
    assert report("diehard", "--generations=130")["bounds"] is None


def test_a_seed_is_a_path_stdin_a_name_or_an_apgcode():
    board = PATTERNS / "glider.txt"
    found = [
        report(board),
        report("-", stdin=board),
        report(stdin=board),
        report("glider"),
        report("xq4_153"),
    ]
    assert [each["population"] for each in found] == [5] * 5
    assert [each["edges"] for each in found] == ["torus"] * 3 + ["plane"] * 2


def test_a_file_beats_a_library_name(tmp_path):
    (tmp_path / "glider").write_text("3o!")
    assert report("glider", cwd=tmp_path)["population"] == 3


def test_a_seed_can_be_typed():
    with Terminal([*LIFE, "run", "-g", "1"]) as terminal:
        terminal.wait_for("-1 -1")
        terminal.send("3 13\n3 14\n3 15\n-1 -1\n")
        assert terminal.wait_for_exit() == 0
        assert "from (14, 2) to (14, 4)" in terminal.text


def test_a_fresh_rng_is_shown_and_gives_the_field_again():
    first = run_life("run", "--random", 0.3, "--to", "rle")
    rng = first.stderr.split("--rng ")[1].split()[0]
    assert run_life("run", "--random", 0.3, "--rng", rng, "--to", "rle").stdout == first.stdout
    assert life.parse(first.stdout) == life.Universe.random(80, 25, 0.3, rng=int(rng))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("0", 0),
        ("1_000", 1000),
        ("2.5e6", 2_500_000),
        ("1E30", 10**30),
        ("2**64", 2**64),
        ("2^3^2", 512),
        ("10 ^ 109", 10**109),
        ("9" * 110, 10**110 - 1),
        ("1^1" + "0" * 200, 1),
        (".5e1", 5),
    ],
)
def test_counts_are_exact(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-1",
        "1.5",
        "1.000",
        "1e-3",
        "1.25e1",
        "2^",
        "2*3",
        "2***3",
        "1e",
        "1e110",
        "9^9^9",
        "1\0",
        "ten",
        "²",
        "9" * 5000,
    ],
)
def test_what_is_not_a_count_is_refused(text):
    with pytest.raises(life.LifeError, match="count"):
        parse_count(text)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("run glider --generation 4", 2, "did you mean --generations?"),
        ("run glider -g", 2, "-g needs a value"),
        ("run glider -g -5", 2, "not a count"),
        ("run glider -g 10^10^10", 2, "below 10^110"),
        ("run glider acorn", 2, "unexpected argument 'acorn'"),
        ("run glider --size 80", 2, "WIDTHxHEIGHT"),
        ("run glider --size 9x9 --edges plane", 2, "the plane has no size"),
        ("run glider --engine fast", 2, "auto, field, tiles, hashlife"),
        ("run glider --random 0.5", 2, "takes the place of a seed"),
        ("run --random 50", 2, "from 0 to 1"),
        ("run glider --json --to rle", 2, "only one of"),
        ("run glider --json=yes", 2, "--json: ignored explicit argument"),
        ("pattern", 2, "did you mean `life patterns`?"),
        ("idenitfy glider", 2, "did you mean `life identify`?"),
        ("help", 2, "did you mean `life --help`?"),
        ("play glider", 2, "did you mean `life SEED`?"),
        ("--json run glider", 2, "the command comes first"),
        ("glider identify", 2, "the command comes first"),
        ("run", 1, "stdin"),
        ("run glidr", 1, "glidr: no such file or pattern: did you mean the pattern glider?"),
        ("run csrc", 1, "csrc: this is a folder"),
        ("run \x1b[2J", 1, r"\x1b[2J: no such file"),
        ("run glider --size 2000000001x9999999", 1, "cells"),
        ("run glider --size 2x2", 1, "3x3"),
        ("run glider --rule B3/S23/C999", 1, "256"),
        ("run glider --engine field", 1, "field"),
        ("run glider -g 1e10 --csv -", 1, "at most 1,000,000,000"),
        ("patterns glidr", 1, "did you mean"),
    ],
)
def test_an_error_is_one_line_with_its_cause(words, status, cause):
    result = run_life(*words.split())
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.startswith("life: ") and result.stderr.count("\n") == 1
    assert cause in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_fits_a_terminal(command):
    text = run_life(command, "--help", env={"COLUMNS": "80"}).stdout
    assert f"life {command}" in text.partition("\nexamples:\n")[2]
    assert max(map(len, text.splitlines())) <= 80


def test_the_version_names_the_kernel():
    result = run_life("run", "--version", env={"LIFE_KERNEL": "portable"})
    assert result.stdout == f"life {life.__version__} (kernel: portable)\n"


@pytest.mark.linux
@pytest.mark.parametrize("words", ["run glider", "run glider --to rle", "run glider --csv -", "patterns"])
def test_a_failed_write_to_stdout_is_a_failure(words):
    result = run(["sh", "-c", '"$@" > /dev/full', "sh", *LIFE, *words.split()])
    assert result.returncode == 1
    assert result.stderr.endswith("stdout: cannot write: no space left on device\n")


@pytest.mark.parametrize("words", ["run glider", "run glider --to rle", "run glider -g 1e9 --csv -"])
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*LIFE, *words.split()], stdout=writer, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_long_work_shows_a_bar_that_ctrl_c_erases():
    with Terminal([*EAGER_LIFE, "run", "gosper_gun", "-g", "1e11", "--engine", "tiles"]) as terminal:
        terminal.wait_for("of 100,000,000,000 generations")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        assert "generations" not in terminal.text and "Traceback" not in terminal.text


def modules_after(program):
    return set(run([sys.executable, "-c", f"import sys; {program}; print(*sys.modules)"]).stdout.split())


@pytest.mark.parametrize("words", ["run glider --json", "run glider --to rle", "glider -g 1"])
def test_a_plain_run_imports_nothing_slow(words):
    added = modules_after(f"from life.cli import main; main({words.split()})")
    assert "life.cli.options" in added
    assert not added & {"curses", "numpy", "PIL", "tqdm", "shutil"}


def test_a_still_picture_needs_no_numpy(tmp_path):
    added = modules_after(
        f"from life.cli import main; main(['run', 'glider', '-o', {str(tmp_path / 'a.png')!r}])"
    )
    assert "PIL" in added and "numpy" not in added


def test_running_a_file_reads_nothing_of_the_library(tmp_path):
    (path := tmp_path / "a.rle").write_text("3o!")
    hook = "sys.addaudithook(lambda event, about: event in ('open', 'os.listdir') and print(about[0]))"
    program = (
        f"import sys; {hook}; from life.cli import main; main(['run', sys.argv[1]]); print(*sys.modules)"
    )
    opened = run([sys.executable, "-c", program, path]).stdout
    assert "a.rle" in opened and not any(word in opened for word in (".tsv", "patterns", "zipfile"))


def test_a_universe_needs_no_numpy():
    modules = modules_after("import life; str(life.pattern('glider').step(4))")
    assert "life._universe.universe" in modules and not modules & {"numpy", "PIL", "tqdm", "dask"}


def test_patterns_lists_the_whole_library():
    entries = json.loads(run_life("patterns", "--json").stdout)
    assert [entry["name"] for entry in entries] == life.patterns()
    assert all(all(entry.values()) for entry in entries)
    assert set(life.patterns()) <= set(run_life("patterns").stdout.split())


def test_patterns_describes_and_draws_one():
    text = run_life("patterns", "glider").stdout
    assert "Richard Guy" in text and text.endswith("-#-\n--#\n###\n")


ANNOTATED = "x = 5, y = 3, rule = LifeHistory\n.A2.D$2.A$3C!\n"


def test_marks_stay_in_the_file_and_out_of_the_counts(tmp_path):
    (path := tmp_path / "annotated.rle").write_text(ANNOTATED)
    reported = run_life("run", path, "-g", 40).stdout.splitlines()
    assert reported[:2] == ["Generation 40, population 5", "Bounds 3x3, from (10, 10) to (12, 12)"]
    assert reported[2].startswith("Rule LifeHistory")
    assert run_life("run", path, "-g", 40, "-o", path).stdout.splitlines()[:2] == reported[:2]
    later = life.parse(ANNOTATED).step(40)
    assert life.load(path) == later and later[0, 4] == 4
    assert report(path)["occupied"] == later.occupied > report(path)["population"] == 5
    assert report(path, "--no-marks")["occupied"] == 5
    assert life.parse(run_life("run", path, "--to", "life106").stdout).population == 5


def test_marks_are_no_live_cells_in_a_picture_and_no_export_replaces_them(tmp_path):
    (path := tmp_path / "annotated.rle").write_text(ANNOTATED)
    assert run_life("run", path, "--to", "apgcode", "-o", path).returncode == 1
    assert path.read_text() == ANNOTATED
    run_life("run", path, "-g", 4, "-o", picture := tmp_path / "annotated.png")
    assert report(picture, "--rule", "Life")["occupied"] == report(picture, "--no-marks")["occupied"] == 5
    assert life.Universe.from_array(life.load(picture), marks=False).occupied == 5
