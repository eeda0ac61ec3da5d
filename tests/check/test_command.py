"""`life check` on a pipe, and on one file or many."""

import csv
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support.programs import LIFE, call_life, run_game_of_life, run_life
from support.students import board_with, plain, play, soup, style

from life._check import watching

ENDLESS = "import sys; text = sys.stdin.read()\nwhile True: print(text)"


def test_a_wrong_frame_gives_status_3(tmp_path):
    (tmp_path / "seed.txt").write_text(plain([soup()]))
    output = plain(play(soup(), in_place=True)[1:])
    result = run_life(
        "check", "-", "--seed", tmp_path / "seed.txt", "--edges", "dead", "--json", stdin=output
    )
    found = json.loads(result.stdout)
    keys = "correct frames edges generation row col cause file verdict reason width height unseen"
    assert list(found) == keys.split()
    assert (result.returncode, found["frames"], found["generation"], found["cause"]) == (3, 5, 1, "in-place")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["-"], 1, "stdin: found only one frame"),
        (["absent.txt"], 1, "absent.txt: cannot read"),
        (["docs"], 1, "docs: cannot read"),
        (["-", "--seed", "-"], 2, "both come from stdin"),
        (["-", "--size", "0x9"], 2, "1 or more"),
        (["-", "other.txt"], 2, "one of several"),
        (["--input", "board.txt"], 2, "go with --run"),
        (["--run", ""], 2, "needs a command"),
        (["--run", "'open"], 2, "--run"),
        (["--run", "python3", "a.py"], 2, "needs {}"),
        (["--run", "python3 {}"], 2, "name the files"),
        (["--run", "./absent"], 1, "./absent: cannot run"),
        (["--run", "./absent", "--input", "absent.txt"], 1, "absent.txt: cannot read"),
        (["--run", "./absent", "--timeout", "nan"], 2, "seconds above 0"),
        (["a", "b", "--rule", "/2/3"], 1, "two states"),
        (["--csv", "README.md", "a", "b"], 2, "only a file that it wrote"),
        (["--csv", "-", "--json"], 2, "only one of"),
        (["--to", "rle"], 2, "goes with --board"),
        (["--board", "9x9", "--json"], 2, "leave out --json"),
        (["--board", "2x9"], 1, "3 or more"),
        (["--board", "9x9000"], 1, "at most"),
    ],
)
def test_an_error_is_one_line(arguments, status, cause):
    result = run_life("check", *arguments, stdin=plain([soup()]))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("player", "arguments", "frames", "edges"),
    [
        (run_life, "--random 0.4 --rng 1 --size 20x10 -g 30", 31, "torus"),
        (run_life, "r_pentomino --size 5x4 --edges dead --step", 4, "dead"),
        (run_life, "gosper_gun -g 40", 41, "plane"),
        (run_life, "diehard -g 132", 132, "plane"),
        (run_game_of_life, "patterns/puffer.txt -g 20", 21, None),
    ],
)
def test_our_own_frames_are_correct(player, arguments, frames, edges):
    result = run_life("check", "--json", stdin=player(*arguments.split(), stdin="y\n" * 4).stdout)
    found = json.loads(result.stdout)
    assert (result.returncode, found["correct"], found["frames"], found["edges"]) == (0, True, frames, edges)


def test_a_wrong_frame_of_the_plane_is_not_correct():
    frames = run_life("r_pentomino", "-g", "9").stdout
    assert run_life("check", stdin=frames[:-2] + {"#": "-", "-": "#"}[frames[-2]]).returncode == 3


def test_no_code_of_the_programs_reaches_the_terminal():
    result = run_life("check", stdin=style("\x9b", ".", above="\x1b]0;{}\a\n")(play(soup(), self=1)))
    assert result.returncode == 3
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_an_endless_program_is_answered():
    glider = board_with({(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}, 8, 8)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], **pipes) as student:
        student.stdin.write(plain(play(glider, 32, wraps=True)).encode())
        student.stdin.close()
        result = subprocess.run([*LIFE, "check"], stdin=student.stdout, capture_output=True, text=True)
        student.kill()
    assert (result.returncode, "Correct" in result.stdout) == (0, True)
    assert "stopped reading" in result.stderr


@pytest.mark.parametrize(("event", "when"), [(None, "after 5 seconds"), (KeyboardInterrupt, "at Ctrl-C")])
def test_a_slow_program_is_judged_on_what_has_come(event, when, monkeypatch):
    """The pipe holds three frames and part of a fourth, and stays open. Time passes once those are read."""
    text, clock, take = plain(play(soup(), 4))[:-30].encode(), [0], watching.Listener._take

    def take_or_wait(listener, seconds):
        if len(listener.data) < len(text):
            take(listener, seconds)
        elif event:
            raise event
        else:
            clock[0] += seconds

    monkeypatch.setattr(watching.Listener, "_take", take_or_wait)
    monkeypatch.setattr(watching, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    source, sink = os.pipe()
    os.write(sink, text)
    monkeypatch.setattr(watching, "FileIO", lambda *_, **__: io.FileIO(source))
    result = call_life("check", "-", "--json")
    os.close(sink)
    assert (result.returncode, json.loads(result.stdout)["frames"]) == (0, 3)
    assert f"stopped reading {when}" in result.stderr


def test_our_own_frames_are_checked_under_the_rule_that_they_name():
    frames = run_life("--random", 0.4, "--rng", 1, "--rule", "HighLife", "--size", "20x10", "-g", 6).stdout
    assert "Correct: every frame follows B36/S23" in run_life("check", stdin=frames).stdout
    assert run_life("check", "--rule", "Life", stdin=frames).returncode == 3


@pytest.fixture
def outputs(tmp_path):
    texts = {
        "right.txt": plain(play(soup())),
        "=1+1": plain(play(soup(), in_place=True)),
        "007": plain(play(board_with({(4, 4)}))),
        "empty.txt": "",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return list(texts)


def test_each_verdict_has_its_status_and_its_json(outputs, tmp_path):
    expected = [(0, True, "correct"), (3, False, "wrong"), (4, None, "inconclusive"), (1, None, "unreadable")]
    for name, each in zip(outputs, expected, strict=True):
        result = call_life("check", tmp_path / name, "--json")
        found = json.loads(result.stdout)
        assert (result.returncode, found["correct"], found["verdict"]) == each
        assert (found["reason"] is None) == (name == "right.txt")


def test_many_outputs_give_a_table_a_list_or_csv(outputs, tmp_path):
    names, verdicts = (
        [*outputs, "absent.txt"],
        ["correct", "wrong", "inconclusive", "unreadable", "unreadable"],
    )
    table = run_life("check", *names, "--csv", "marks.csv", cwd=tmp_path)
    lines = table.stdout.splitlines()
    assert (table.returncode, lines[-1]) == (3, "1 correct, 1 wrong, 1 inconclusive, 2 unreadable.")
    assert [tuple(line.split()[:2]) for line in lines[1:6]] == list(zip(names, verdicts, strict=True))

    listed = json.loads(run_life("check", *names, "--json", "--csv", "marks.csv", cwd=tmp_path).stdout)
    assert [(each["file"], each["verdict"]) for each in listed] == list(zip(names, verdicts, strict=True))
    assert listed[-1]["reason"].startswith("cannot read")

    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [row["file"] for row in rows] == ["right.txt", "./=1+1", "./007", "empty.txt", "absent.txt"]
    assert [(row["verdict"], row["reason"]) for row in rows] == [
        (each["verdict"], each["reason"] or "") for each in listed
    ]


@pytest.mark.parametrize(("chosen", "status"), [([0, 0], 0), ([0, 2], 4), ([2, 3], 1), ([3, 1], 3)])
def test_many_outputs_have_the_worst_status(outputs, tmp_path, chosen, status):
    assert run_life("check", *(outputs[at] for at in chosen), cwd=tmp_path).returncode == status


def test_a_pattern_that_the_shell_left_is_expanded(outputs, tmp_path):
    listed = json.loads(run_life("check", "*.txt", "--json", cwd=tmp_path).stdout)
    assert [each["file"] for each in listed] == ["empty.txt", "right.txt"]
