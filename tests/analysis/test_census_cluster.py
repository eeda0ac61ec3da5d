"""A real Dask scheduler and real workers, each a process that the test starts on loopback."""

import json
import os
import re
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest
from support.census import running, running_census, soups_saved, wait_until
from support.programs import PATIENCE, run_life

import life
from life._census import cluster, dispatcher
from life._census.runner import CensusRun

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.posix  # processes are suspended, and a scheduler cannot set its clock under Wine

ADDRESS = "tcp://127.0.0.1:[0-9]+"
DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# By default a thread gets one core's share of the memory, and with many cores the worker would pause.
ONE_THREAD = ("--no-nanny", "--nthreads", "1", "--memory-limit", "0")


class Machines:
    def __init__(self, processes, folder):
        self.processes, self.folder, self.workers = processes, folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.client = processes.enter_context(distributed.Client(self.address, set_as_default=False))

    def start(self, *arguments, **options):
        return self.processes.enter_context(running(*DASK, *arguments, *LOOPBACK, **options))

    def add_worker(self, environment=None):
        options = {"cwd": self.folder, "env": os.environ | environment} if environment else {}
        self.workers.append(
            self.start("worker", self.address, *ONE_THREAD, "--local-directory", self.folder, **options)
        )
        self.wait_for_workers()
        return self.workers[-1]

    def wait_for_workers(self):
        wait_until(lambda: len(self.client.nthreads()) == len(self.workers))


@pytest.fixture(scope="module")
def shared_machines(tmp_path_factory):
    with ExitStack() as processes:
        machines = Machines(processes, tmp_path_factory.mktemp("cluster"))
        machines.add_worker()
        yield machines


@pytest.fixture
def machines(shared_machines):
    """A scheduler with one worker. Each takes a second to start, so they are kept for the next test."""
    yield shared_machines
    shared_machines.workers[0].send_signal(signal.SIGCONT)
    while len(shared_machines.workers) > 1:
        shared_machines.workers.pop().kill()
    shared_machines.wait_for_workers()


@pytest.fixture
def doomed_machines(tmp_path):
    """A scheduler with no worker, which the test may ruin."""
    with ExitStack() as processes:
        yield Machines(processes, tmp_path)


def without(package, folder):
    """An environment in which the package cannot be imported."""
    (folder / f"{package}.py").write_text(f"raise ModuleNotFoundError('No module named {package}')")
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def alone():
    return life.census(3000, rng=1, workers=1)


def refusal_of(address):
    with pytest.raises(life.LifeError) as refusal, cluster.Cluster(address, pytest.fail):
        pass
    return str(refusal.value)


def count_through(events, machines, like):
    """Gives the census and its notes. Each event waits for a batch, so it is in mid-run on any machine."""
    notes, seen = [], {0}

    def progress(done):
        if done not in seen and events:
            seen.add(done)
            events.pop(0)(dask, notes)

    with cluster.Cluster(machines.address, notes.append) as dask:
        wait_until(lambda: len(dask.workers()) == len(machines.workers))
        counted = CensusRun(like.soups, like.rng, like.rule, like.generations, None).run(
            dask.workers, progress
        )
    assert not events
    return counted, notes


def test_workers_that_come_and_go_change_no_count(machines, alone):
    def join(dask, notes):
        machines.add_worker()
        wait_until(lambda: len(dask.workers()) == 2)

    assert count_through([join, lambda *_: machines.workers.pop().kill()], machines, alone) == (alone, [])

    result = run_life("census", "--soups", 3000, "--rng", 1, "--json", "--scheduler", machines.address)
    assert (life.Census(**json.loads(result.stdout)), result.stderr) == (alone, "")


def test_the_others_take_over_from_a_suspended_worker(machines, alone, monkeypatch):
    monkeypatch.setattr(dispatcher, "LATE_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 10 * PATIENCE)  # so lateness alone must do it
    stalled = machines.add_worker()
    assert count_through([lambda *_: stalled.send_signal(signal.SIGSTOP)], machines, alone) == (alone, [])


def test_a_silent_worker_is_named_and_may_come_back(machines, alone, monkeypatch):
    [stalled] = machines.workers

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
    assert [re.sub(ADDRESS, "X", text) for text in notes] == [
        "the worker at X has not answered for 10 seconds: it is left out",
        "the worker at X is back",
    ]


def test_a_latecomer_with_another_version_is_named_and_left_out(machines, alone, tmp_path):
    (tmp_path / "life.py").write_text("__version__ = '0.0.1'")

    def join(dask, notes):
        machines.add_worker({"PYTHONPATH": str(tmp_path)})
        wait_until(lambda: len(dask.workers()) == 1 and notes)

    counted, [note] = count_through([join], machines, alone)
    assert (counted, machines.workers[-1].poll()) == (alone, None)
    assert re.fullmatch(f"the worker at {ADDRESS} has another version of life-engine: it is left out", note)


def test_a_suspended_scheduler_is_an_error_and_loses_nothing(doomed_machines, alone, tmp_path, monkeypatch):
    machines, checkpoint = doomed_machines, tmp_path / "census.json"
    machines.add_worker()
    machines.client.close()

    def suspend(done):
        if done:
            machines.scheduler.send_signal(signal.SIGSTOP)
            monkeypatch.setattr(cluster, "CHECK_SECONDS", 0.01)

    with (
        pytest.raises(life.LifeError, match="the scheduler has not answered for 10 seconds"),
        cluster.Cluster(machines.address, pytest.fail) as dask,
        closing(CensusRun(10**9, alone.rng, alone.rule, alone.generations, checkpoint)) as census,
    ):
        census.run(dask.workers, suspend)
    assert soups_saved(checkpoint)
    assert life.census(alone.soups, checkpoint=checkpoint) == alone


def test_no_worker_that_can_run_soups_is_an_error_and_so_is_losing_the_scheduler(
    doomed_machines, tmp_path, monkeypatch
):
    machines, checkpoint = doomed_machines, tmp_path / "census.json"
    with monkeypatch.context() as hurried:
        hurried.setattr(cluster, "NO_WORKER_SECONDS", 0)
        assert "has no workers" in refusal_of(machines.address)
    (tmp_path / "bare").mkdir()
    machines.add_worker(without("life", tmp_path / "bare"))
    assert "cannot import life-engine: install this version there" in refusal_of(machines.address)

    machines.add_worker()
    machines.client.close()
    with running_census(checkpoint, "--soups", "1e9", "--scheduler", machines.address) as process:
        wait_until(lambda: soups_saved(checkpoint))
        machines.scheduler.kill()
        *notes, error = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert all(note.endswith("cannot import life-engine: it is left out") for note in notes)
    assert (process.returncode, error) == (
        1,
        f"life: {machines.address}: the connection to the scheduler was lost",
    )


@pytest.mark.parametrize(
    ("scheme", "words"), [("tcp", "no Dask scheduler answers"), ("http", "not a scheduler's address")]
)
def test_an_unreachable_scheduler_is_an_error(scheme, words, monkeypatch):
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert words in refusal_of(f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_missing_extra_is_an_error(tmp_path):
    result = run_life("census", "--soups", 1, "--scheduler", "unused", env=without("distributed", tmp_path))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert 'pip install ".[dask]"' in result.stderr
