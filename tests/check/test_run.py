"""`life check --run` starts a program, watches it, and stops it."""

import contextlib
import itertools
import json
import os
import shlex
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest
from support.programs import LIFE, PATIENCE, ROOT, call_life, run_life
from support.students import board_with, play, soup, style

from life._check import watching
from life._check.verdict import Exercise
from life._system.child import Child

PYTHON = shlex.quote(Path(sys.executable).as_posix())
ANY = Exercise(seed=None, edges=None, rule=None, alive=None, size=None)
START = f"""
import os, subprocess, sys, time
sys.path.insert(0, {str(ROOT / "tests")!r})
from support.students import next_board, plain, play, soup
def given():
    return [[int(cell == "#") for cell in row] for row in sys.stdin.read().split()]
"""
WITH_CURSES = """
import curses
board = given()
os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
screen = curses.initscr()
screen.nodelay(True)
while screen.getch() != ord("q"):
    screen.erase()
    for y, row in enumerate(board):
        for x, cell in enumerate(row):
            screen.addstr(y + 2, 2 * x + 1, "  ", curses.A_REVERSE * cell)
    screen.addstr(0, 0, f"q quits; alive: {sum(map(sum, board))}")
    board = next_board(board, wraps=True, in_place=%s)
"""


@pytest.fixture
def check(tmp_path):
    """Gives the JSON and the notes for a program. The seed is in board.txt."""
    (tmp_path / "board.txt").write_text(style(above="")([soup(30, 20)]))

    def check(source, *options):
        (tmp_path / "a b.py").write_text(START + source)
        result = run_life(
            "check",
            "--run",
            f"{PYTHON} 'a b.py'",
            "--json",
            "--timeout",
            PATIENCE // 2,
            *options,
            cwd=tmp_path,
        )
        return json.loads(result.stdout) | {"notes": result.stderr}

    return check


def test_the_seed_is_its_input_unless_another_is_named(check, tmp_path):
    source = "print(plain(play(given())))"
    assert check(source, "--seed", "board.txt")["verdict"] == "correct"
    (tmp_path / "other.txt").write_text(style(above="")([soup(30, 20, rng=2)]))
    assert check(source, "--seed", "board.txt", "--input", "other.txt")["verdict"] == "wrong"


@pytest.mark.posix
@pytest.mark.parametrize(("in_place", "verdict"), [(False, "correct"), (True, "wrong")])
def test_an_endless_program_with_curses(check, in_place, verdict):
    found = check(WITH_CURSES % in_place, "--seed", "board.txt", "--edges", "torus")
    assert (found["verdict"], found["width"], found["height"]) == (verdict, 30, 20)


def test_nothing_is_buffered_and_its_children_are_stopped(check, tmp_path):
    source = """
sleeper = [sys.executable, "-c", "import time; time.sleep(1000)"]
children = [subprocess.Popen(sleeper, start_new_session=is_apart).pid for is_apart in (False, True)]
open("pids", "w").write(" ".join(map(str, [os.getpid(), *children])))
print(plain(play(soup())))
time.sleep(1000)
"""
    assert check(source)["verdict"] == "correct"
    for pid in map(int, (tmp_path / "pids").read_text().split()):
        with contextlib.suppress(psutil.NoSuchProcess):
            assert (
                psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
                or psutil.Process(pid).wait(PATIENCE) is None
            )


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("[][1]", "unreadable", "crashed (IndexError: list index out of range)"),
        ("print(plain(play(soup()))); [][1]", "inconclusive", "crashed (IndexError"),
        (
            "print(plain(play(soup())), flush=True); import ctypes; ctypes.string_at(1)",
            "inconclusive",
            "crashed",
        ),
        ("print(plain(play(soup(), self=1))); [][1]", "wrong", "crashed"),
        ("print(plain(play(soup())), file=sys.stderr)", "unreadable", "wrote to stderr"),
        ("sys.exit(7)", "unreadable", "ended with status 7"),
        ("print(plain(play(soup()))); sys.exit(7)", "correct", "ended with status 7"),
        ("given(); print(plain([soup()])); input()", "unreadable", "waiting for more input"),
        ("given(); print(plain(play(soup()))); input()", "correct", "waiting for more input"),
        ("while True: print('Try again' * 1000)", "unreadable", "stopped after 4 MiB"),
        ("raise ValueError('\\x1b[2J')", "unreadable", "\\x1b[2J"),
    ],
)
def test_how_it_ends_is_put_in_words(check, source, verdict, words):
    found = check(source, "--input", "board.txt")
    assert found["verdict"] == verdict
    assert words in (found["notes"] if found["correct"] is not None else found["reason"])


def silent_after(frames, waiting, monkeypatch):
    """The verdict on a program whose time is up once it has printed its frames."""

    def goes_on(watch, printed):
        watch._data += printed
        watch._heard = watch._now - 10
        return b"ready" not in watch._data

    monkeypatch.setattr(watching.Watch, "goes_on", goes_on)
    program = [sys.executable, "-c", f"{START}print(plain({frames}), 'ready')\n{waiting}"]
    return watching.check_program(program, None, 10, ANY, "student").verdict


@pytest.mark.parametrize(
    ("waiting", "words"), [("input()", "waiting for a key"), ("time.sleep(1000)", "hangs")]
)
def test_a_program_that_waits_for_a_key_is_told_from_one_that_hangs(waiting, words, monkeypatch):
    verdict = silent_after("[soup()]", waiting, monkeypatch)
    assert verdict.verdict == "unreadable"
    assert words in verdict.reason and "only one frame" in verdict.reason


def test_two_frames_are_no_pass_for_a_program_that_reads_keys_and_shows_no_more(monkeypatch):
    verdict = silent_after("play(soup(), 2)", "while True: input()", monkeypatch)
    assert (verdict.verdict, verdict.unseen) == ("inconclusive", ())


@pytest.mark.parametrize(
    ("count", "rate", "verdict"), [(4, 1, "inconclusive"), (4, 0, "correct"), (200, 1, "correct")]
)
def test_a_busy_silence_is_a_hang_unless_the_board_has_settled(count, rate, verdict, monkeypatch):
    spent = itertools.count(step=rate)
    monkeypatch.setattr(Child, "cpu_seconds", property(lambda _: next(spent)))
    assert silent_after(f"play(soup(), {count})", "time.sleep(1000)", monkeypatch).verdict == verdict


@pytest.mark.posix
def test_the_time_of_a_program_includes_that_of_its_children():
    work = "import time\nwhile time.process_time() < 0.5: pass\nprint('ready'); time.sleep(1000)"
    child = Child([sys.executable, "-c", f"{START}subprocess.run([sys.executable, '-c', {work!r}])"], None)
    try:
        assert child.read(PATIENCE)
        assert child.cpu_seconds >= 0.45
    finally:
        child.stop()


def watched(boards, monkeypatch, *, pace=1, timeout=20):
    """When the watch ends, and the verdict. It looks four times a second, and `pace` parts the frames."""
    ticks = [0]
    monkeypatch.setattr(watching, "time", type("Clock", (), {"monotonic": lambda: ticks[0] / 4}))
    watch = watching.Watch(partial(watching.judged, exercise=ANY, source=""), timeout)
    texts = {n * pace * 4: style(above="Next\n")([board]).encode() for n, board in enumerate(boards)}
    while watch.goes_on(texts.get(ticks[0], b"")):
        ticks[0] += 1
    return ticks[0] / 4, watch.look().verdict


@pytest.mark.parametrize(
    ("frames", "fault", "seconds"),
    [(play, {}, 11), (play, {"in_place": True}, 5), (lambda board, _: [board], {}, 20)],
)
def test_it_is_watched_until_there_is_a_verdict_or_the_time_is_up(frames, fault, seconds, monkeypatch):
    assert watched(frames(soup(), 30, **fault), monkeypatch)[0] == seconds


def test_a_pass_waits_for_a_glider_to_reach_the_edge(monkeypatch):
    glider = board_with({(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}, 10, 10)
    _, verdict = watched(play(glider, 60, bounds=(0, 1)), monkeypatch, pace=0.25)
    assert verdict.cause == "skips-edge"


def test_a_slow_program_is_not_taken_for_one_that_hangs(monkeypatch):
    boards = play(soup(), 4)
    _, verdict = watched(boards[:3] + play(boards[3], 9, self=1), monkeypatch, pace=3)
    assert (verdict.verdict, verdict.generation) == ("wrong", 4)


def test_many_programs_whose_names_are_no_options_or_commands(tmp_path):
    sources = {
        "-x.py": "print(plain(play(soup())))",
        "a;b $c.py": "print(plain(play(soup(), self=1)))",
        "c.py": "1/0",
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(START + source)
    result = run_life(
        "check", "--run", f"{PYTHON} {{}}", "--json", "--timeout", PATIENCE // 2, "--", *sources, cwd=tmp_path
    )
    found = [(each["file"], each["verdict"]) for each in json.loads(result.stdout)]
    assert found == list(zip(sources, ["correct", "wrong", "unreadable"], strict=True))


def test_no_shell_runs(tmp_path):
    result = call_life("check", "--run", f"{PYTHON} -c pass > {tmp_path.as_posix()}/out")
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])


@pytest.mark.posix
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_no_program_outlives_a_command_that_is_stopped(tmp_path, count, name):
    """Each says its number through a named pipe, and would outlast a hang-up."""
    os.mkfifo(tmp_path / "pids")
    source = "import os, signal, time; signal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
    source += "print(os.getpid(), file=open('pids', 'w'), flush=True); time.sleep(1000)"
    (tmp_path / "a.py").write_text(source)
    command = [*LIFE, "check", "--run", f"{PYTHON} {{}}", "--timeout", "1000", *["a.py"] * count]
    with (
        open(os.open(tmp_path / "pids", os.O_RDWR)) as pids,
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as checker,
    ):
        programs = [psutil.Process(int(pids.readline())) for _ in range(count)]
        checker.send_signal(signal.Signals[name])
        assert (checker.wait(PATIENCE), checker.stderr.read()) == (128 + signal.Signals[name], b"")
    assert [program for program in programs if program.is_running()] == []


@pytest.mark.posix
def test_a_signal_that_comes_as_a_program_starts_still_stops_it(monkeypatch):
    started, begin = [], Child.__init__

    def begin_and_be_signalled(child, *arguments):
        begin(child, *arguments)
        started.append(child)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Child, "__init__", begin_and_be_signalled)
    assert call_life("check", "--run", f'{PYTHON} -c "import time; time.sleep(100)"').returncode == 130
    assert started[0].status is not None
