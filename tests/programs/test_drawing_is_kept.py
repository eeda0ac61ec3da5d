"""However the explorer ends, a drawing is in a file unless its user has given it up."""

import os
import shlex
import signal
import sys

import numpy as np
import pytest
from support.player import Player
from support.programs import LIFE, require
from support.terminal import CTRL_C, CTRL_Z, ENTER, Terminal

import life

POST = "x = 3, y = 1\n3o!\n\nand this one:\n\nx = 2, y = 2\n2o$2o!\n"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw_a_cell(terminal):
    """The next generation lacks it."""
    terminal.wait_for("Enter toggle")
    terminal.send("xn")
    terminal.wait_for("Generation 1, population 0")


def is_rescued(folder):
    path = folder / "life.gen0.rle"
    return path.exists() and life.load(path).population == 1


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT"])
def test_it_is_rescued_when_there_is_nobody_to_ask(name, tmp_path):
    with Terminal([*LIFE, "--blank"], cwd=tmp_path) as terminal:
        number = signal.Signals[name]
        draw_a_cell(terminal)
        terminal.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert b"your drawing is saved as life.gen0.rle" in terminal.output
    assert is_rescued(tmp_path)


@pytest.mark.parametrize("first", ["", "bg; wait %1; echo stopped again $?"], ids=["stopped", "after bg"])
@pytest.mark.parametrize("ending", ["hang-up", "kill %1", "exit\rexit"])
def test_it_is_rescued_from_a_job_that_a_shell_has_stopped(ending, first, tmp_path):
    with Terminal([require("bash"), "--norc", "-i"], cwd=tmp_path, env={"HISTFILE": ""}) as terminal:
        terminal.send(shlex.join([*LIFE, "--blank"]) + ENTER)
        draw_a_cell(terminal)
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped")
        if first:
            terminal.send(first + ENTER)
            terminal.wait_for(f"stopped again {128 + signal.SIGTSTP}")
        if ending == "hang-up":
            terminal.send_signal(signal.SIGHUP)  # to the shell, as a closing window does
        else:
            terminal.send(ending + ENTER)
        terminal.wait_for(lambda: is_rescued(tmp_path))


@pytest.mark.parametrize("keys", ["", "wold.rle\r", "wa.lif\r", "Oglider\r", "g"])
def test_ctrl_c_asks_whatever_else_was_being_asked_and_a_second_rescues(keys, tmp_path):
    (tmp_path / "old.rle").write_text("precious")
    with Terminal([*LIFE, "--blank"], cwd=tmp_path) as terminal:
        draw_a_cell(terminal)
        terminal.send(keys)
        terminal.wait_for_idle()
        terminal.send(CTRL_C)
        terminal.wait_for("Quit anyway?")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
    assert is_rescued(tmp_path) and (tmp_path / "old.rle").read_text() == "precious"


def test_a_drawing_that_is_given_up_leaves_no_file(tmp_path):
    with Terminal([*LIFE, "--blank"], cwd=tmp_path) as terminal:
        draw_a_cell(terminal)
        terminal.send("qy")
        assert terminal.wait_for_exit() == 0
    assert os.listdir() == []


@pytest.mark.parametrize(("gone", "refuge"), [(["work"], "home"), (["work", "home"], "temp")])
def test_it_is_rescued_elsewhere_if_the_folder_has_gone(gone, refuge, tmp_path):
    for name in "work", "home", "temp":
        os.mkdir(name)
    env = {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "temp")}
    with Terminal([*LIFE, "--blank"], cwd=tmp_path / "work", env=env) as terminal:
        draw_a_cell(terminal)
        for name in gone:
            os.rmdir(name)
        terminal.send("w" + ENTER)
        terminal.wait_for("not saved: life.rle: cannot write: its folder does not exist")
        terminal.send_signal(signal.SIGTERM)
        assert terminal.wait_for_exit() == 143
        assert f"saved as {tmp_path / refuge}/life.gen0.rle".encode() in terminal.output
    assert is_rescued(tmp_path / refuge)


def test_it_is_rescued_from_a_crash(tmp_path):
    program = "import life.cli as c, life.player.keys as k; k.ACTIONS['!'] = lambda _: 1 / 0; c.main()"
    with Terminal([sys.executable, "-c", program, "--blank"], cwd=tmp_path) as terminal:
        draw_a_cell(terminal)
        terminal.send("!")
        assert terminal.wait_for_exit() == 1
    assert is_rescued(tmp_path)


@pytest.mark.parametrize("keys", ["n", "nwlater.rle\n", "b", "buU", "bxu"])
def test_the_question_saves_the_drawing_and_not_its_past_or_future(keys):
    player = Player().type("nnex" + keys + "q")
    assert "Your drawing at generation 2 is not saved" in player.text
    assert player.type("wa.rle\n").explorer.done
    assert (life.load("a.rle").generation, life.load("a.rle").population) == (2, 1)


@pytest.mark.parametrize(
    ("name", "options", "counts"),
    [
        ("a.npy\n", {}, False),
        ("a.lif\n6", {}, False),
        ("a.svg\n", {}, False),
        ("a.gif\n", {}, False),
        ("a.png\n", {"width": 2000, "height": 9}, False),
        ("a.png\n", {"rule": "B2/S34H"}, False),
        ("a.png\n", {"rule": "WireWorld"}, True),
        ("a.png\n", {}, True),
        ("a.rle\n", {}, True),
    ],
)
def test_an_export_does_not_count_as_saving(name, options, counts):
    player = Player(**options).type("exw" + name)
    assert "saved generation 0" in player.text and player.game.unsaved != counts
    if name.startswith("a.png") and not counts:
        with pytest.raises(life.SeedError):
            life.load("a.png")


def test_it_does_not_save_over_a_post(tmp_path):
    (tmp_path / "post.rle").write_text(POST)
    player = Player().type("Opost.rle\n exwpost.rle\ny")
    assert "it holds 2 patterns" in player.text and player.game.unsaved
    assert (tmp_path / "post.rle").read_text() == POST


def test_it_does_not_export_over_a_seed_whose_rule_it_would_lose():
    np.save("a.npy", np.eye(9))
    player = Player().type("Oa.npy\n wa.npy\ny")
    assert "saved generation 0" in player.text
    assert "would lose the rule B36/S23" in player.type("RHighLife\nnwa.npy\ny").text
    assert np.array_equal(np.load("a.npy"), np.eye(9))
