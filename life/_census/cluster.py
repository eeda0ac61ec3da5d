"""The workers of a Dask scheduler that can run soups, with a clear error wherever Dask would wait for ever.

Each batch goes to a worker by name, so none reaches one that has not shown which version it has. Waits are
counted in rounds, never read from the clock, so that our own suspension is not taken for another's silence.
"""

from __future__ import annotations

import asyncio
import importlib
import pkgutil
import time
from concurrent.futures import CancelledError, Future, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from life._census.dispatcher import Worker
from life._census.runner import Batch, run_batch
from life._census.tally import Outcome
from life._errors import LifeError, located

if TYPE_CHECKING:
    from life._binding.calls import Notes

CHECK_SECONDS = 1.0  # one round
SILENT_SECONDS = 10  # for the scheduler or a worker; as many rounds
NO_WORKER_SECONDS = 15
# Asked through the standard library, which a machine without this package has too.
VERSION_NAME = "life:__version__"


@dataclass
class _Machine:
    """What is known of a worker."""

    threads: int
    executor: Any
    fault: str | None = None
    has_answered: bool = False
    quiet_rounds: int = 0
    question: Future[dict[str, object]] | None = None

    @property
    def is_fit(self) -> bool:
        return self.has_answered and not self.fault

    def submit(self, batch: Batch) -> Future[Outcome]:
        future: Future[Outcome] = self.executor.submit(run_batch, batch)
        future.add_done_callback(self._hear)
        return future

    def _hear(self, future: Future[Outcome]) -> None:
        if not future.cancelled():
            self.quiet_rounds = 0


class Cluster:
    """`with Cluster(address, notes) as cluster` connects, and waits for a worker that can run soups."""

    def __init__(self, address: str, notes: Notes) -> None:
        try:
            self._dask = importlib.import_module("distributed")
        except ImportError:
            raise LifeError('--scheduler needs Dask: run `pip install ".[dask]"` in the checkout') from None
        self._address = address
        self._notes = notes
        self._machines: dict[str, _Machine] = {}
        self._told: dict[str, str | None] = {}  # each worker's fault, as the last note gave it
        self._next_round = 0.0
        self._empty_rounds = 0

    def __enter__(self) -> Cluster:
        self._client = self._connect()
        try:
            self._check_scheduler()
            self._await_worker()
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        # What a call raises then differs between versions of Dask.
        is_cut_off = self._client.status != "running"
        self._client.close()
        if isinstance(error, self._dask.KilledWorker):
            raise self._failure("one batch of soups ended several workers in turn: see their logs") from None
        lost = isinstance(error, OSError | CancelledError) or (is_cut_off and isinstance(error, Exception))
        if lost and not isinstance(error, LifeError):
            raise self._failure("the connection to the scheduler was lost") from None

    def workers(self) -> list[Worker[Batch, Outcome]]:
        """To be called often during the run, since workers come and go."""
        self._check_workers()
        for name, machine in self._machines.items():
            if machine.fault != self._told.get(name):
                news = f"{machine.fault}: it is left out" if machine.fault else "is back"
                self._notes(f"the worker at {name} {news}")
        self._told = {name: machine.fault for name, machine in self._machines.items()}
        return [Worker(name, one.threads, one.submit) for name, one in self._machines.items() if one.is_fit]

    def _connect(self) -> Any:
        way_out = "start one with `dask scheduler`, and give its tcp://HOST:PORT"
        try:
            self._dask.comm.get_address_host_port(self._address)  # a Client that trips on it closes slowly
        except (ValueError, NotImplementedError):
            raise self._failure(f"this is not a scheduler's address: {way_out}") from None
        try:
            return self._dask.Client(self._address, timeout=SILENT_SECONDS, set_as_default=False)
        except (OSError, TypeError):  # the latter is a tls:// address with no certificates
            raise self._failure(f"no Dask scheduler answers: {way_out}") from None

    def _check_scheduler(self) -> None:
        question = self._ask("run_on_scheduler", pkgutil.resolve_name, VERSION_NAME)
        try:
            answer = self._answer_from_scheduler(question)
        except (ImportError, AttributeError) as error:
            answer = error
        if fault := _fault_in(answer):
            raise self._failure(f"the scheduler {fault}: install this version there")

    def _await_worker(self) -> None:
        while not any(machine.is_fit for machine in self._machines.values()):
            if self._machines and all(machine.has_answered for machine in self._machines.values()):
                name, machine = next(iter(self._machines.items()))
                raise self._failure(f"the worker at {name} {machine.fault}: install this version there")
            time.sleep(CHECK_SECONDS / 20)
            self._check_workers()

    def _check_workers(self) -> None:
        if self._client.status != "running":
            raise ConnectionError
        if time.monotonic() >= self._next_round:
            self._call_roll()
            self._next_round = time.monotonic() + CHECK_SECONDS
        for name, machine in self._machines.items():
            if machine.question and machine.question.done():
                answer = machine.question.result()[name]
                machine.question = None
                if not isinstance(answer, OSError):  # or it could not be reached, and is asked again
                    machine.fault, machine.has_answered, machine.quiet_rounds = _fault_in(answer), True, 0

    def _call_roll(self) -> None:
        """A worker that has sent nothing for a round is asked, which tells a silent one from a busy one."""
        present = self._answer_from_scheduler(self._ask("nthreads"))
        self._machines = {
            name: self._machines.get(name)
            or _Machine(threads, self._client.get_executor(pure=False, workers=[name]))
            for name, threads in present.items()
        }
        for name, machine in self._machines.items():
            if not machine.question and (machine.quiet_rounds or not machine.is_fit):
                machine.question = self._ask(
                    "run", pkgutil.resolve_name, VERSION_NAME, workers=[name], on_error="return"
                )
            machine.quiet_rounds += 1
            if machine.quiet_rounds > SILENT_SECONDS:
                machine.fault = machine.fault or f"has not answered for {SILENT_SECONDS} seconds"
        is_empty = not any(machine.is_fit for machine in self._machines.values())
        self._empty_rounds = self._empty_rounds + 1 if is_empty else 0
        if self._empty_rounds > NO_WORKER_SECONDS:
            kind = "workers that can run soups" if present else "workers"
            raise self._failure(f"the scheduler has no {kind}: start some with `dask worker {self._address}`")

    def _ask(self, method: str, *arguments: object, **options: object) -> Future[Any]:
        """Runs a method of the client in the background, since none of them gives up on a silent machine."""

        async def call() -> Any:
            return await getattr(self._client, method)(*arguments, **options)

        return asyncio.run_coroutine_threadsafe(call(), self._client.loop.asyncio_loop)

    def _answer_from_scheduler(self, question: Future[Any]) -> Any:
        if not any(wait([question], CHECK_SECONDS).done for _ in range(SILENT_SECONDS)):
            raise self._failure(f"the scheduler has not answered for {SILENT_SECONDS} seconds")
        return question.result()

    def _failure(self, text: str) -> LifeError:
        return LifeError(located(self._address, 0, text))


def _fault_in(answer: object) -> str | None:
    """What is wrong with a machine that gave this for VERSION_NAME."""
    if isinstance(answer, Exception):
        return "cannot import life-engine"
    return None if answer == pkgutil.resolve_name(VERSION_NAME) else "has another version of life-engine"
