import hashlib
import json
import os
import signal
import sys
from contextlib import closing
from dataclasses import asdict
from subprocess import PIPE

import numpy as np
import pytest
from support.census import running, running_census, soups_saved, wait_until
from support.programs import PATIENCE, call_life, run_life

import life
from life._census.runner import CensusRun
from life._system import system
from life.cli import console

# As version 1 saves it. Every later release must resume from this.
VERSION_1 = {
    "format": "life-engine census checkpoint",
    "version": 1,
    "method": 1,
    "sha256": "e9ddac82015de1db983fb9be01ba2911f59b71dcd38800ca89667ba232c1be00",
    "census": {
        "rng": 1,
        "rule": "B3/S23",
        "generations": 30000,
        "soups": 1,
        "objects": {"xs4_252": 1, "xs4_33": 1, "xs6_696": 1},
        "unresolved": 0,
        "examples": {"xs4_252": 0, "xs4_33": 0, "xs6_696": 0},
    },
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "census.json"


@pytest.mark.parametrize(
    "ending",
    [None, *(pytest.param(each, marks=pytest.mark.posix) for each in (signal.SIGINT, signal.SIGTERM))],
)
def test_no_soup_is_lost_or_counted_twice(path, ending):
    with running_census(path, "--soups", "1e9", "--rng", "1", "--workers", "2") as process:
        wait_until(lambda: soups_saved(path))
        process.send_signal(ending) if ending else process.kill()
        output, errors = process.communicate(timeout=PATIENCE)
    if ending:
        assert (process.returncode, output) == (128 + ending, "")
        assert errors == f"life: note: stopped: the same command goes on from {path}\n"
    soups = soups_saved(path) + 500
    resumed = run_life("census", "--soups", soups, "--checkpoint", path, "--json")
    assert "holds the first" in resumed.stderr
    assert life.Census(**json.loads(resumed.stdout)) == life.census(soups, rng=1)


def test_a_census_with_no_checkpoint_gets_one_when_it_is_stopped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(console, "WORTH_KEEPING_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(console.Progress, "update", lambda _, done: done and signal.raise_signal(signal.SIGINT))
        stopped = call_life("census", "--soups", 1000, "--symmetry", "D2_x", "--rng", 5, "--json")
    (saved,) = tmp_path.iterdir()
    assert stopped.returncode == 130 and soups_saved(saved) > 0
    resumed = call_life(*system.split(stopped.stderr.split("to go on: life ")[1]))
    assert "holds the first" in resumed.stderr
    assert life.Census(**json.loads(resumed.stdout)) == life.census(1000, rng=5, symmetry="D2_x")


@pytest.mark.posix
def test_a_suspended_census_keeps_its_checkpoint_from_any_other(path):
    (link := path.with_name("link.json")).symlink_to(path)
    with running_census(path, "--soups", "1e9", "--rng", "1", "--workers", "1") as process:
        wait_until(lambda: soups_saved(path))
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        text = path.read_text()
        for name in path, link:
            second = run_life("census", "--soups", soups_saved(path) + 10**5, "--checkpoint", name)
            assert (second.returncode, second.stdout, second.stderr.count("\n")) == (1, "", 1)
            assert "another census, running or suspended, is using it" in second.stderr
        assert path.read_text() == text
    assert life.census(soups_saved(path) + 1, checkpoint=path).soups == soups_saved(path)
    assert sorted(os.listdir(path.parent)) == ["census.json", "link.json"]


def test_the_lock_holds_within_a_process_and_before_the_first_save_and_ends_with_a_refusal(path):
    with closing(CensusRun(5, 1, "Life", 100, path)), pytest.raises(life.LifeError, match="another census"):
        life.census(5, checkpoint=path)
    life.census(5, rng=1, checkpoint=path)
    with pytest.raises(life.LifeError, match="from rng=1"):
        life.census(5, rng=2, checkpoint=path)
    assert life.census(6, checkpoint=path).soups == 6


@pytest.mark.posix
def test_a_worker_that_outlives_a_killed_census_does_not_keep_the_lock(path):
    program = """
import os, sys
from life._census.runner import CensusRun
CensusRun(5, 1, "Life", 100, sys.argv[1])
if os.fork() == 0:
    print(flush=True)
    sys.stdin.read()
os._exit(0)
"""
    with running(sys.executable, "-c", program, path, stdin=PIPE, stdout=PIPE) as process:
        assert process.stdout.readline() and process.wait(PATIENCE) == 0
        assert life.census(5, checkpoint=path).soups == 5


def test_version_1_resumes(path):
    path.write_text(json.dumps(VERSION_1))
    assert life.census(20, checkpoint=path) == life.census(20, rng=1, generations=30000)
    assert soups_saved(path) == 20 and json.loads(path.read_text())["version"] == 2


def test_version_1_keeps_its_counts_and_says_what_it_lacks(path):
    """That release left the switch engine of the last of these soups unresolved."""
    saved = VERSION_1["census"] | {"soups": 20_771, "unresolved": 1}
    saved["examples"] = saved["examples"] | {"unresolved": 20_770}
    text = json.dumps(saved, sort_keys=True, separators=(",", ":"))
    path.write_text(
        json.dumps(VERSION_1 | {"census": saved, "sha256": hashlib.sha256(text.encode()).hexdigest()})
    )
    for soups in 20_771, 20_800:  # the second reads version 2
        found = life.census(soups, checkpoint=path)
        assert (found.unresolved, found.unresolved_soups, found.listed_from) == (1, [20_770], 20_771)
        assert "The first release counted the soups below 20771." in str(found)
        assert soups > 20_771 or found.objects == saved["objects"]
    assert found.samples["xs4_33"][:2] == [0, 20_771] and found.records["largest"]["soup"] > 20_770


@pytest.mark.parametrize("options", [{"rng": 4}, {"root": "k_again", "symmetry": "D2_x"}])
def test_samples_and_records_are_resumed(path, options):
    life.census(150, checkpoint=path, **options)
    resumed = life.census(400, checkpoint=path, symmetry=options.get("symmetry", "C1"))
    assert asdict(resumed) == asdict(life.census(400, **options))


def test_an_array_resumes_only_its_own_checkpoint(path):
    soups = np.random.default_rng(1).random((5, 8, 8)) < 0.5
    first = life.census(soups, checkpoint=path)
    assert asdict(life.census(soups, checkpoint=path)) == asdict(first)
    for other, words in (~soups, "from another array"), (5, "from an array"):
        with pytest.raises(life.LifeError, match=words):
            life.census(other, checkpoint=path)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rng": 2}, "from rng=1, not 2"),
        ({"root": "k_a"}, 'from rng=1, not root="k_a"'),
        ({"symmetry": "C4_4"}, 'from symmetry="C1", not C4_4'),
        ({"soups": [[[1]]]}, "from random soups"),
        ({"rule": "HighLife"}, 'from rule="B3/S23", not B36/S23'),
        ({"generations": 500}, "from generations=30000, not 500"),
        ({"soups": 0}, "holds more soups than that"),
    ],
)
def test_other_settings_are_refused(path, options, words):
    text = json.dumps(VERSION_1)
    path.write_text(text)
    with pytest.raises(life.LifeError, match=words):
        life.census(**{"soups": 20, "checkpoint": path} | options)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "not a census checkpoint"),
        (lambda text: "bo$2bo$3o!", "not a census checkpoint"),
        (lambda text: text.replace('"unresolved": 0', '"unresolved": 1'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "another release"),
    ],
)
def test_a_damaged_file_is_refused(path, damage, words):
    text = damage(json.dumps(VERSION_1))
    path.write_text(text)
    with pytest.raises(life.LifeError, match=words):
        life.census(20, checkpoint=path)
    assert path.read_text() == text


def test_a_path_that_cannot_be_written_is_refused_at_once(tmp_path):
    with pytest.raises(OSError, match="folder does not exist"):
        life.census(10**15, checkpoint=tmp_path / "missing" / "census.json")
