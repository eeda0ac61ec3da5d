"""A real Dask scheduler and real workers, each a process that the test starts on loopback."""

import json
import os
import socket
import sys
from contextlib import ExitStack

import pytest
from support.census import running, running_census, soups_saved, wait_until
from support.programs import run_life

import life
from life._census import cluster

distributed = pytest.importorskip("distributed")

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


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
        arguments = self.address, "--no-nanny", "--nthreads", "1", "--local-directory", self.folder
        workers = [self.start("worker", *arguments, **options) for _ in range(count)]
        with distributed.Client(self.address) as client:
            client.wait_for_workers(count, timeout=60)
        return workers


@pytest.fixture
def machines(tmp_path):
    with ExitStack() as processes:
        yield Machines(processes, tmp_path)


def without(package, folder):
    """An environment in which the package cannot be imported."""
    (folder / f"{package}.py").write_text(f"raise ModuleNotFoundError('No module named {package}')")
    return {"PYTHONPATH": str(folder)}


def test_losing_a_worker_changes_no_count(machines, tmp_path):
    soups, checkpoint = 15_000, tmp_path / "census.json"
    doomed, _ = machines.add_workers(2)
    with running_census(checkpoint, "--soups", soups, "--rng", 1, "--scheduler", machines.address) as process:
        wait_until(lambda: soups_saved(checkpoint))
        doomed.kill()
        assert soups_saved(checkpoint) < soups
        output, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (0, "")
    assert life.Census(**json.loads(output)) == life.census(soups, rng=1, workers=1)


def test_losing_the_scheduler_is_an_error(machines, tmp_path):
    checkpoint = tmp_path / "census.json"
    machines.add_workers(1)
    with running_census(checkpoint, "--soups", "1e9", "--scheduler", machines.address) as process:
        wait_until(lambda: soups_saved(checkpoint))
        machines.scheduler.kill()
        _, errors = process.communicate(timeout=120)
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
