"""`life check` at the end of a pipe."""

import json
import os
import shlex
import sys

import pytest
from support.programs import LIFE, run, run_game_of_life, run_life
from support.students import plain, play, soup, style

from life.cli import check, main

ENDLESS = "while True: print('.....\\n.###.\\n.....\\n.....\\n\\n..#..\\n..#..\\n..#..\\n.....\\n')"


def test_a_wrong_frame_gives_status_3(tmp_path):
    (tmp_path / "seed.txt").write_text(plain([soup()]))
    output = plain(play(soup(), in_place=True)[1:])
    result = run_life(
        "check", "-", "--seed", tmp_path / "seed.txt", "--edges", "dead", "--json", stdin=output
    )
    found = json.loads(result.stdout)
    assert list(found) == ["correct", "frames", "edges", "generation", "row", "col", "cause"]
    assert (result.returncode, found["frames"], found["generation"], found["cause"]) == (3, 5, 1, "in-place")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["-"], 1, "stdin: found only one frame"),
        (["absent.txt"], 1, "absent.txt: cannot read"),
        (["docs"], 1, "docs: cannot read"),
        (["-", "--seed", "-"], 2, "both come from stdin"),
        (["-", "--size", "0x9"], 2, "1 or more"),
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
        (run_life, "blinker --size 5x3 --edges dead --step", 3, "dead"),
        (run_life, "gosper_gun -g 40", 41, "plane"),
        (run_life, "diehard -g 132", 133, "plane"),
        (run_game_of_life, "patterns/puffer.txt -g 20", 21, None),
    ],
)
def test_our_own_frames_are_correct(player, arguments, frames, edges):
    result = run_life("check", "--json", stdin=player(*arguments.split(), stdin="y\ny\n").stdout)
    found = json.loads(result.stdout)
    assert (result.returncode, found["correct"], found["frames"], found["edges"]) == (0, True, frames, edges)


def test_a_wrong_frame_of_the_plane_is_not_correct():
    frames = run_life("r_pentomino", "-g", "9").stdout
    assert run_life("check", stdin=frames[:-2] + {"#": "-", "-": "#"}[frames[-2]]).returncode == 1


def test_no_code_of_the_programs_reaches_the_terminal():
    result = run_life("check", stdin=style("\x9b", ".", above="\x1b]0;{}\a\n")(play(soup(), self=1)))
    assert result.returncode == 3
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_an_endless_program_is_answered():
    student = shlex.join([sys.executable, "-c", ENDLESS])
    result = run(["sh", "-c", f"{student} 2>/dev/null | {shlex.join(LIFE)} check -"])
    assert (result.returncode, "Correct" in result.stdout) == (0, True)
    assert "stopped reading" in result.stderr


@pytest.fixture
def stalled():
    """The path of a pipe that holds three frames and part of a fourth, and stays open."""
    source, sink = os.pipe()
    os.write(sink, plain(play(soup(), 4))[:-30].encode())
    yield f"/dev/fd/{source}"
    os.close(source)
    os.close(sink)


@pytest.mark.parametrize(("event", "when"), [(None, "after 5 seconds"), (KeyboardInterrupt, "at Ctrl-C")])
def test_a_slow_program_is_judged_on_what_has_come(stalled, event, when, monkeypatch, capsys):
    def select_without_waiting(files, *_, select=check.select.select):
        ready = select(files, [], [], 0)
        if event and not ready[0]:
            raise event
        return ready

    monkeypatch.setattr(check.select, "select", select_without_waiting)
    monkeypatch.setattr(check.time, "monotonic", lambda: 0)
    assert main(["check", stalled, "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["frames"] == 3
    assert f"stopped reading {when}" in err


def test_our_own_frames_are_checked_under_the_rule_that_they_name():
    frames = run_life("--random", 0.4, "--rng", 1, "--rule", "HighLife", "--size", "20x10", "-g", 6).stdout
    assert "Correct: every frame follows B36/S23" in run_life("check", stdin=frames).stdout
    assert run_life("check", "--rule", "Life", stdin=frames).returncode == 3
