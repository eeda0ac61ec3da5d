"""A save that takes long: the game goes on beside it, and it can be cancelled."""

import os
import signal
import sys
import threading

import pytest
from support.player import Player
from support.programs import PATIENCE
from support.terminal import CTRL_C, ENTER, Terminal

import life
from life._binding import formats
from life.player import events, keys

# The player, with saves that stall at their first piece until they are cancelled or a file named `go` exists.
HELD_PLAYER = """
import os, sys, time
from life.cli import main
from life.player.dialogs import Task

def held(task, status, report=Task.report):
    while not task.cancelled and not os.path.exists("go"):
        time.sleep(0.01)
    report(task, status)

Task.report = held
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def gate(monkeypatch):
    """A save waits until this is set."""
    event, write = threading.Event(), formats.write
    monkeypatch.setattr(formats, "write", lambda *arguments: event.wait(PATIENCE) and write(*arguments))
    yield event
    event.set()


def without_waiting(player, text):
    for key in text:
        keys.handle(player.explorer, events.CONTROL_KEYS.get(key, key))
    return player


def test_keys_answer_during_a_save_which_holds_the_cells_as_they_were(gate):
    player = Player().type("ex")
    before = player.cells
    assert "Saving: 0 MiB  Esc cancel" in without_waiting(player, "w\n").text
    assert "life.rle is still being saved" in without_waiting(player, "w").text
    assert len(without_waiting(player, "*1\n").cells) == 80 * 25
    gate.set()
    player.type("f")
    assert "saved generation 0" in player.text
    assert life.load("life.rle").population == len(before)
    assert player.game.unsaved


def test_a_cancelled_save_leaves_the_old_file_and_does_not_quit(gate, tmp_path):
    (tmp_path / "life.rle").write_text("precious")
    player = without_waiting(Player().type("ex"), "w\nyq\x1b")
    assert "Cancelling" in player.text
    gate.set()
    assert "not saved: it was cancelled" in player.type("f").text
    assert (os.listdir(), (tmp_path / "life.rle").read_text()) == (["life.rle"], "precious")
    assert player.game.unsaved and not player.explorer.done


def test_quitting_waits_for_the_save(gate):
    player = without_waiting(Player("glider"), "w\nq")
    assert not player.explorer.done
    gate.set()
    assert player.type("f").explorer.done
    assert life.load("life.rle").population == 5


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "a.png", "a.gif"])
def test_the_file_is_the_one_that_python_saves(name, tmp_path):
    Player("acorn").type(f"w{name}\n")
    life.pattern("acorn").save(f"b{name}")
    assert (tmp_path / name).read_bytes() == (tmp_path / f"b{name}").read_bytes()


@pytest.mark.parametrize(
    ("ending", "status", "files"), [(CTRL_C, 130, []), (signal.SIGTERM, 143, ["go", "life.rle"])]
)
def test_ctrl_c_cancels_a_save_and_a_kill_lets_it_finish(ending, status, files, tmp_path):
    with Terminal([sys.executable, "-c", HELD_PLAYER, "glider"], cwd=tmp_path) as terminal:
        terminal.wait_for("q quit")
        terminal.send("w" + ENTER)
        terminal.wait_for("Saving")
        if ending == CTRL_C:
            terminal.send(ending)
        else:
            terminal.send_signal(ending)
            terminal.wait_for(lambda: terminal.modes == terminal.initial_modes)
            (tmp_path / "go").touch()
        assert terminal.wait_for_exit() == status
    assert sorted(os.listdir()) == files
