"""Workers, executors, stopping, refusals, the command and the explorer's key."""

import json
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest
from support.player import Player
from support.programs import LIFE, call_life, run_life
from support.searching import Inline, cells_of, inline

import life
from life._sat import worker
from life._sat.stint import Outcome


def test_our_own_workers_share_a_proof_and_then_end():
    before = set(psutil.Process().children())
    assert life.search.oscillator(3, (6, 6), workers=3).status == "none"
    assert set(psutil.Process().children()) == before


def test_an_executor_of_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        result = life.search.still_life((4, 4), all=True, executor=executor)
    assert len(result.patterns) == len(life.search.still_life((4, 4), all=True, **inline()).patterns) > 9


def test_a_proof_is_cut_into_a_part_for_each_worker(tiny_stints):
    executor = Inline()
    assert life.search.oscillator(3, (5, 5), executor=executor, workers=16).status == "none"
    assert len({job.cube for job in executor.jobs if job.template == job.problem}) >= 16


def test_workers_that_keep_nothing_still_finish(tiny_stints, monkeypatch):
    monkeypatch.setattr(worker, "_solvers", type("Forgetful", (dict,), {"__setitem__": lambda *_: None})())
    assert life.search.oscillator(3, (5, 4), **inline()).status == "none"


def test_no_two_stints_are_alike_since_dask_would_not_run_the_second(tiny_stints):
    executor = Inline()
    life.search.parent(life.pattern("pulsar"), 2, executor=executor, workers=1)
    assert len(set(map(repr, executor.jobs))) == len(executor.jobs) > 9


def test_one_worker_repeats_itself_and_rng_changes_its_luck():
    def parent(rng):
        return cells_of(life.search.parent(life.pattern("pulsar"), rng=rng, **inline()).patterns[0])

    assert parent(1) == parent(1) != parent(2)


def test_a_wrong_find_is_never_shown(monkeypatch):
    monkeypatch.setattr(worker, "run_stint", lambda stint: Outcome(1, finds=([frozenset({(1, 1)})],)))
    with pytest.raises(life.LifeError, match="failed its check"):
        life.search.still_life((3, 3), on_found=pytest.fail, **inline())


def test_running_out_of_time_is_unknown():
    result = life.search.oscillator(19, (12, 12), timeout=1e-9)
    assert (result.status, result.complete) == ("unknown", False) and "may still be one" in str(result)


def test_ctrl_c_keeps_the_best_so_far():
    def interrupt(pattern):
        raise KeyboardInterrupt

    with pytest.warns(life.LifeWarning, match="interrupted"):
        result = life.search.parent(life.pattern("pulsar"), smallest=True, on_found=interrupt, **inline())
    assert (result.status, result.complete) == ("found", False) and "may have fewer" in str(result)


def test_a_list_that_is_cut_short_says_so():
    def interrupt(pattern):
        raise KeyboardInterrupt

    with pytest.warns(life.LifeWarning, match="interrupted"):
        assert "may be more" in str(life.search.still_life((4, 4), all=True, on_found=interrupt, **inline()))
    assert "more" not in str(life.search.still_life((4, 4), count=2, **inline()))


def test_a_busy_worker_ends_with_the_program():
    """As when the explorer is quit in a search. This worker says if it outlives the program."""
    program = """
import subprocess
from life._sat import pool
subprocess.DEVNULL = None
pool.SERVE = "import sys; sys.stdin.read(); sys.exit('left behind')"
pool._Process(0, pool.SimpleQueue())
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_ctrl_c_keeps_a_proof_that_there_is_no_parent(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("life.search.problems.Parent.test_for_orphan", interrupt)
    with pytest.warns(life.LifeWarning, match="interrupted"):
        result = life.search.parent(life.pattern("glider"), max_population=2, **inline())
    assert (result.status, result.orphan) == ("none", None)


def test_a_rule_of_range_1_can_be_searched_however_it_is_spelt():
    def shapes(rule):
        found = life.search.still_life((4, 4), rule=rule, all=True, **inline())
        return sorted(each.population for each in found.patterns)

    assert shapes("R1,C0,S2-3,B3") == shapes("B3/S23") != []


@pytest.mark.parametrize("distance", [2**63 - 3, -(10**30)])
def test_a_far_seed_has_its_parent_where_it_is(distance):
    seed = life.parse("bo$2bo$3o!").shifted(5, distance)
    assert life.search.parent(seed, **inline()).patterns[0].step() == seed


def test_a_tube_need_not_keep_the_symmetry_of_a_parent():
    cells = [(0, 1), (0, 2), (1, 0), (2, 0), (2, 3), (3, 2)]
    child = life.Universe.from_cells(cells, rule="B3/S23:T4,0").step()
    (found,) = life.search.parent(child, margin=0, symmetry="D2_x", **inline()).patterns
    assert found.step() == child


def test_a_worker_that_dies_is_an_error_and_no_proof():
    def kill_workers(pattern):
        for child in set(psutil.Process().children()) - before:
            child.kill()

    before = set(psutil.Process().children())
    with pytest.raises(life.LifeError, match="process ended"):
        life.search.still_life((9, 9), all=True, on_found=kill_workers, workers=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: life.search.oscillator(10**9, (8, 8)), "too large"),
        (lambda: life.search.parent(life.Universe(10**5, 10**5)), "too large"),
        (lambda: life.search.parent(life.Universe(100, 100), smallest=True), "too large to count"),
        (lambda: life.search.parent(life.Universe(edges="plane")), "no live cells"),
        (lambda: life.search.oscillator(2), "needs a box"),
        (lambda: life.search.oscillator(2, (5, 4), symmetry="C4"), "square box"),
        (lambda: life.search.oscillator(2, (5, 5), symmetry="glide"), "only for spaceships"),
        (lambda: life.search.oscillator(2, (5, 5), symmetry="D2_+", rule="B2/S34H"), "B2/S34H keeps"),
        (lambda: life.search.oscillator(3, (5, 5), rule="B0123/S01"), "must be even"),
        (lambda: life.search.oscillator(2, (5, 5), rule="/2/3"), "two states"),
        (lambda: life.search.oscillator(2, (5, 5), rule="23/3/3|23/36/3"), "two states"),
        (lambda: life.search.oscillator(2, (5, 5), rule="R1,C0,S2-3,B3|R2,C0,S2-4,B3"), "at most 8"),
        (lambda: life.search.spaceship("c/2", width=5, known="1"), "has no box"),
        (lambda: life.search.spaceship("c/2", (5, 5), memory=5), "^memory= and checkpoint= go with width=$"),
        (lambda: life.search.oscillator(2, (5, 5), rule="B456/S34L"), "at most 8 neighbours"),
        (lambda: life.search.oscillator(2, (5, 5), rule="B3/S23:T8,8"), "on the plane"),
        (lambda: life.search.oscillator(2, (2, 2), known="111"), "the box only 2x2"),
        (lambda: life.search.oscillator(2, (5, 5), all=True, count=2), "not both"),
        (lambda: life.search.oscillator(2, (5, 5), timeout=0), "above 0"),
        (lambda: life.search.oscillator(2, (5, 5), symetry="C2"), "no option 'symetry'"),
        (lambda: life.search.spaceship("c/2", (5, 5), symmetry="C2"), "off its course"),
        (lambda: life.search.spaceship("c/2", (6, 5), symmetry="gutter"), "odd width"),
        (lambda: life.search.spaceship("c/3", (6, 5), symmetry="glide"), "halved"),
        (lambda: life.search.spaceship("c/4d", width=5), "orthogonal"),
        (lambda: life.search.spaceship("c/4", width=5, smallest=True), "cannot count"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(life.LifeError, match=message):
        call()


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("life.search.problems.find_spec", lambda name: None)
    result = call_life("search", "still-life", "--size", "3x3")
    assert result.returncode == 1 and ".[search]" in result.stderr


# ---- The command ----


def test_a_find_can_be_piped():
    found = run_life("search", "parent", "-g", 2, stdin="bo$2bo$3o!")
    assert found.returncode == 0 and found.stderr.startswith("life: Found 1 pattern")
    assert life.parse(found.stdout).step(2) == life.parse("bo$2bo$3o!")


def test_the_exit_status_and_json(tmp_path):
    none = call_life("search", "oscillator", "p3", "--size", "4x4", "--json", "-o", tmp_path / "none.rle")
    assert json.loads(none.stdout) == {"status": "none", "patterns": [], "complete": True, "orphan": None}
    unknown = call_life("search", "oscillator", 19, "--size", "12x12", "--timeout", "1e-9")
    assert (none.returncode, unknown.returncode) == (3, 4) and not list(tmp_path.iterdir())


def test_several_finds_are_saved_in_one_file(tmp_path):
    result = call_life("search", "still-life", "--size", "3x3", "--all", "-o", path := tmp_path / "all.rle")
    assert path.read_text() == result.stdout
    assert sorted(life.load(path, pick=n).name for n in range(1, 5)) == ["block", "boat", "ship", "tub"]


def test_only_the_smallest_goes_to_stdout():
    result = call_life("search", "parent", "block", "--smallest")
    assert life.parse(result.stdout).population == 3 and "3 cells so far" in result.stderr


def test_a_rule_file_comes_once_after_all_the_finds(tmp_path):
    (rule := tmp_path / "Two.rule").write_text(
        "@RULE Two\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,0\n"
    )
    result = call_life("search", "still-life", "--size", "2x1", "--smallest", "--rule", rule)
    assert "2 cells so far: 2o!\n" in result.stderr
    path = tmp_path / "all.rle"
    result = call_life("search", "still-life", "--size", "3x1", "--all", "--rule", rule, "-o", path)
    rule.unlink()
    assert path.read_text() == result.stdout
    assert sorted(life.load(path, pick=n).population for n in (1, 2)) == [2, 3]


def test_the_seed_is_not_saved_over(tmp_path):
    (path := tmp_path / "seed.rle").write_text("3o!")
    result = call_life("search", "parent", path, "-o", path)
    assert result.returncode == 2 and path.read_text() == "3o!"


@pytest.mark.parametrize(
    "words",
    [
        "",
        "gun",
        "oscillator --size 4x4",
        "oscillator 0 --size 4x4",
        "oscillator 2",
        "oscillator 2 --size 4x4 --margin 1",
        "spaceship fast --size 4x4",
        "spaceship c/2 --size 4x4 --width 4",
        "spaceship c/2 --size 4x4 --checkpoint c",
        "spaceship 2c/4 --width 6 --checkpoint both.rle -o ./both.rle",
        "still-life --size 4x4 --all -o all.png",
        "still-life --size 4x4 --symmetry D3",
    ],
)
def test_bad_usage_gets_one_line(words):
    result = call_life("search", *words.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.posix
def test_a_signal_saves_the_best_so_far_and_ends_the_workers(tmp_path):
    command = [*LIFE, "search", "parent", "gosper_gun", "--smallest", "-o", path := tmp_path / "best.rle"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "cells so far" in process.stderr.readline()
        workers = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        printed = process.communicate()[0]
    assert process.returncode == 130 and workers and not any(each.is_running() for each in workers)
    assert life.load(path).step() == life.parse(printed).step() == life.pattern("gosper_gun")


# ---- The explorer ----


def test_a_key_steps_back_past_the_seed():
    player = Player("bo$2bo$3o!", edges="plane")
    glider = player.cells
    assert "one of its parents" in player.type("<").text and player.cells != glider
    assert player.type("n").cells == glider
    assert player.type("bu").cells == glider


def test_the_key_says_when_there_is_no_parent():
    player = Player("o!", edges="plane", rule="B/S")
    assert "Garden of Eden" in player.type("<").text and len(player.cells) == 1
