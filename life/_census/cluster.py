"""A Dask scheduler as an executor, with a clear error wherever Dask would wait for ever."""

from __future__ import annotations

import importlib
import pkgutil
import time
from concurrent.futures import CancelledError, Executor
from typing import Any

from life._census import batches
from life._errors import LifeError, located

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 15
CHECK_SECONDS = 2
# Asked through the standard library, which a machine without this package has too.
METHOD_NAME = f"{batches.__name__}:METHOD"


class Cluster:
    """`with Cluster(address) as cluster` connects, and makes sure that its machines can run soups."""

    def __init__(self, address: str) -> None:
        try:
            self._dask = importlib.import_module("distributed")
        except ImportError:
            raise LifeError('--scheduler needs Dask: run `pip install ".[dask]"` in the checkout') from None
        self._address = address
        self._checked: set[str] = set()
        self._last_check = self._last_worker = time.monotonic()
        self._threads = 0

    def __enter__(self) -> Cluster:
        self._client = self._connect()
        try:
            self._check_package("the scheduler", self._ask_scheduler())
            while not self._check_workers():
                time.sleep(0.2)
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        is_cut_off = (
            self._client.status != "running"
        )  # what a call raises then differs between versions of Dask
        self._client.close()
        if isinstance(error, self._dask.KilledWorker):
            raise self._failure("one batch of soups ended several workers in turn: see their logs") from None
        lost = isinstance(error, OSError | CancelledError) or (is_cut_off and isinstance(error, Exception))
        if lost and not isinstance(error, LifeError):
            raise self._failure("the connection to the scheduler was lost") from None

    @property
    def executor(self) -> Executor:
        executor: Executor = self._client.get_executor(pure=False)
        return executor

    def count_threads(self) -> int:
        """To be called often during the run, since workers come and go. It is 1 while none is there."""
        if time.monotonic() >= self._last_check + CHECK_SECONDS:
            self._check_workers()
        return max(1, self._threads)

    def _connect(self) -> Any:
        way_out = "start one with `dask scheduler`, and give its tcp://HOST:PORT"
        try:
            self._dask.comm.get_address_host_port(self._address)  # a Client that trips on it closes slowly
        except (ValueError, NotImplementedError):
            raise self._failure(f"this is not a scheduler's address: {way_out}") from None
        try:
            return self._dask.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError):  # the latter is a tls:// address with no certificates
            raise self._failure(f"no Dask scheduler answers: {way_out}") from None

    def _check_workers(self) -> bool:
        if self._client.status != "running":
            raise ConnectionError
        threads = self._client.nthreads()
        newcomers = [worker for worker in threads if worker not in self._checked]
        if newcomers:
            answers = self._client.run(
                pkgutil.resolve_name, METHOD_NAME, workers=newcomers, on_error="return"
            )
            for worker, answer in answers.items():
                if not isinstance(answer, OSError):  # it has just left
                    self._check_package(f"the worker at {worker}", answer)
            self._checked.update(newcomers)
        self._threads = sum(threads.values())
        self._last_check = time.monotonic()
        self._last_worker = self._last_check if threads else self._last_worker
        if self._last_check > self._last_worker + NO_WORKER_SECONDS:
            raise self._failure(
                f"the scheduler has no workers: start some with `dask worker {self._address}`"
            )
        return bool(threads)

    def _ask_scheduler(self) -> Any:
        try:
            return self._client.run_on_scheduler(pkgutil.resolve_name, METHOD_NAME)
        except (ImportError, AttributeError) as error:
            return error

    def _check_package(self, machine: str, answer: object) -> None:
        if answer != batches.METHOD:
            fault = "cannot import" if isinstance(answer, Exception) else "has another version of"
            raise self._failure(f"{machine} {fault} life-engine: install this version there")

    def _failure(self, text: str) -> LifeError:
        return LifeError(located(self._address, 0, text))
