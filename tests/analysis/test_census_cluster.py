"""A real Dask scheduler and real workers, each a process that the test starts on loopback."""

import json
import os
import socket
import sys
from contextlib import ExitStack

import pytest
from support.census import running, running_census, soups_saved, wait_until
from support.programs import PATIENCE, run_life

import life
from life._census import cluster
from life._census.search import Search

distributed = pytest.importorskip("distributed")

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# By default a thread gets one core's share of the memory, and with many cores the worker would pause.
ONE_THREAD = ("--no-nanny", "--nthreads", "1", "--memory-limit", "0")


class Machines:
    def __init__(self, processes, folder):
        self.processes, self.folder = processes, folder
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def start(self, *arguments, **options):
        return self.processes.enter_context(running(*DASK, *arguments, *LOOPBACK, **options))

    def add_workers(self, count, **options):
        arguments = self.address, *ONE_THREAD, "--local-directory", self.folder
        with distributed.Client(self.address) as client:
            present = len(client.nthreads())
            workers = [self.start("worker", *arguments, **options) for _ in range(count)]
            client.wait_for_workers(present + count, timeout=PATIENCE)
        return workers


@pytest.fixture
def machines(tmp_path):
    with ExitStack() as processes:
        yield Machines(processes, tmp_path)


def without(package, folder):
    """An environment in which the package cannot be imported."""
    (folder / f"{package}.py").write_text(f"raise ModuleNotFoundError('No module named {package}')")
    return {"PYTHONPATH": str(folder)}


def test_workers_that_come_and_go_change_no_count(machines, monkeypatch):
    monkeypatch.setattr(cluster, "CHECK_SECONDS", 0)
    alone = life.census(3000, rng=1, workers=1)
    [doomed] = machines.add_workers(1)
    # Each happens after one more batch, so in mid-run however fast the machine is.
    events = [lambda: machines.add_workers(1), doomed.kill]
    threads = {}

    def progress(done):
        if done and done not in threads:
            threads[done] = dask.count_threads()
            if events:
                events.pop(0)()

    with cluster.Cluster(machines.address) as dask:
        search = Search(alone.soups, alone.rng, alone.rule, alone.generations, None)
        assert search.run(dask.count_threads, dask.executor, progress) == alone
    assert list(threads.values())[:2] == [1, 2]

    result = run_life("census", "--soups", 3000, "--rng", 1, "--json", "--scheduler", machines.address)
    assert (life.Census(**json.loads(result.stdout)), result.stderr) == (alone, "")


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
    with pytest.raises(life.LifeError, match="has no workers"), cluster.Cluster(machines.address):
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
