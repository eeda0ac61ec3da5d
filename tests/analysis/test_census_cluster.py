"""A real Dask scheduler and real workers, each a process that the test starts on loopback."""

import json
import os
import re
import signal
import socket
import sys
from contextlib import ExitStack
from functools import partial

import pytest
from support.census import running, running_census, soups_saved, wait_until
from support.programs import PATIENCE, run_life

import life
from life._census import cluster, handout
from life._census.search import Search

distributed = pytest.importorskip("distributed")

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# By default a thread gets one core's share of the memory, and with many cores the worker would pause.
ONE_THREAD = ("--no-nanny", "--nthreads", "1", "--memory-limit", "0")


class Machines:
    def __init__(self, processes, folder):
        self.processes, self.folder, self.workers = processes, folder, 0
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def start(self, *arguments, **options):
        return self.processes.enter_context(running(*DASK, *arguments, *LOOPBACK, **options))

    def add_workers(self, count, **options):
        arguments = self.address, *ONE_THREAD, "--local-directory", self.folder
        with distributed.Client(self.address) as client:
            self.workers += count
            workers = [self.start("worker", *arguments, **options) for _ in range(count)]
            client.wait_for_workers(self.workers, timeout=PATIENCE)
        return workers


@pytest.fixture
def machines(tmp_path):
    with ExitStack() as processes:
        yield Machines(processes, tmp_path)


def without(package, folder):
    """An environment in which the package cannot be imported."""
    (folder / f"{package}.py").write_text(f"raise ModuleNotFoundError('No module named {package}')")
    return {"PYTHONPATH": str(folder)}


def of_another_version(folder):
    package = folder / "life"
    (package / "_census").mkdir(parents=True)
    for name, text in {"__init__": "", "_census/__init__": "", "_census/batches": "METHOD = -1"}.items():
        (package / f"{name}.py").write_text(text)
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def alone():
    return life.census(3000, rng=1, workers=1)


def count_through(events, machines, like):
    """Gives the census and its notes. Each event waits for a batch, so it is in mid-run on any machine."""
    notes, seen = [], {0}

    def progress(done):
        if done not in seen and events:
            seen.add(done)
            events.pop(0)(dask, notes)

    with cluster.Cluster(machines.address, notes.append) as dask:
        wait_until(lambda: len(dask.workers()) == machines.workers)
        counted = Search(like.soups, like.rng, like.rule, like.generations, None).run(dask.workers, progress)
    assert not events
    return counted, notes


def test_workers_that_come_and_go_change_no_count(machines, alone):
    [doomed] = machines.add_workers(1)

    def join(dask, notes):
        machines.add_workers(1)
        wait_until(lambda: len(dask.workers()) == 2)

    assert count_through([join, lambda *_: doomed.kill()], machines, alone) == (alone, [])

    result = run_life("census", "--soups", 3000, "--rng", 1, "--json", "--scheduler", machines.address)
    assert (life.Census(**json.loads(result.stdout)), result.stderr) == (alone, "")


def test_the_others_take_over_from_a_suspended_worker(machines, alone, monkeypatch):
    monkeypatch.setattr(handout, "LATE_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 10 * PATIENCE)  # so lateness alone must do it
    stalled, _ = machines.add_workers(2)
    assert count_through([lambda *_: stalled.send_signal(signal.SIGSTOP)], machines, alone) == (alone, [])


def test_a_silent_worker_is_named_and_may_come_back(machines, alone, monkeypatch):
    [stalled] = machines.add_workers(1)

    def suspend_and_resume(dask, notes):
        stalled.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as hurried:
            hurried.setattr(dask, "_answer_from_scheduler", lambda question: question.result(PATIENCE))
            hurried.setattr(cluster, "CHECK_SECONDS", 0)
            wait_until(lambda: not dask.workers())
        stalled.send_signal(signal.SIGCONT)
        wait_until(dask.workers)

    counted, notes = count_through([suspend_and_resume], machines, alone)
    assert counted == alone
    assert [re.sub("tcp://127.0.0.1:[0-9]+", "X", text) for text in notes] == [
        "the worker at X has not answered for 10 seconds: it is left out",
        "the worker at X is back",
    ]


@pytest.mark.parametrize(
    ("environment", "fault"),
    [(partial(without, "life"), "cannot import"), (of_another_version, "has another version of")],
)
def test_an_unfit_latecomer_is_named_and_left_out(machines, alone, tmp_path, environment, fault):
    machines.add_workers(1)
    joined = []

    def join(dask, notes):
        joined.extend(machines.add_workers(1, cwd=tmp_path, env=os.environ | environment(tmp_path)))
        wait_until(lambda: len(dask.workers()) == 1 and notes)

    counted, [note] = count_through([join], machines, alone)
    assert (counted, joined[0].poll()) == (alone, None)
    assert re.fullmatch(f"the worker at tcp://127.0.0.1:[0-9]+ {fault} life-engine: it is left out", note)


def test_a_suspended_scheduler_is_an_error_and_loses_nothing(machines, alone, tmp_path, monkeypatch):
    machines.add_workers(1)
    checkpoint = tmp_path / "census.json"

    def suspend(done):
        if done:
            machines.scheduler.send_signal(signal.SIGSTOP)
            monkeypatch.setattr(cluster, "CHECK_SECONDS", 0.01)

    with (
        pytest.raises(life.LifeError, match="the scheduler has not answered for 10 seconds"),
        cluster.Cluster(machines.address, pytest.fail) as dask,
    ):
        Search(10**9, alone.rng, alone.rule, alone.generations, checkpoint).run(dask.workers, suspend)
    assert soups_saved(checkpoint)
    assert life.census(alone.soups, checkpoint=checkpoint) == alone


def test_losing_the_scheduler_is_an_error(machines, tmp_path):
    checkpoint = tmp_path / "census.json"
    machines.add_workers(1)
    with running_census(checkpoint, "--soups", "1e9", "--scheduler", machines.address) as process:
        wait_until(lambda: soups_saved(checkpoint))
        machines.scheduler.kill()
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert errors == f"life: {machines.address}: the connection to the scheduler was lost\n"


def test_no_worker_or_one_without_the_package_is_an_error(machines, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0)
    with (
        pytest.raises(life.LifeError, match="has no workers"),
        cluster.Cluster(machines.address, pytest.fail),
    ):
        pass
    machines.add_workers(1, cwd=tmp_path, env=os.environ | without("life", tmp_path))
    result = run_life("census", "--soups", 100, "--scheduler", machines.address)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "cannot import life-engine" in result.stderr


@pytest.mark.parametrize(
    ("scheme", "words"), [("tcp", "no Dask scheduler answers"), ("http", "not a scheduler's address")]
)
def test_an_unreachable_scheduler_is_an_error(scheme, words):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run_life(
            "census", "--soups", 1, "--scheduler", f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert words in result.stderr


def test_a_missing_extra_is_an_error(tmp_path):
    result = run_life("census", "--soups", 1, "--scheduler", "unused", env=without("distributed", tmp_path))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert 'pip install ".[dask]"' in result.stderr
