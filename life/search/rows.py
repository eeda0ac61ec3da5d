"""Orthogonal spaceships of any length, row by row. csrc/search/ship_search.h has the method."""

from __future__ import annotations

import os
import time
from contextlib import closing
from typing import TYPE_CHECKING

from life._binding.search import ShipProgress, ShipRequest, ShipSearch
from life._binding.values import Settings
from life._errors import file_error
from life._paths import CheckpointLock, Replacement, path_text

if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from life._binding.rules import CompiledRule

PROGRESS_SECONDS = 0.25
SAVE_SECONDS = 5.0
SEARCHING_PER_SAVING = 50  # a large checkpoint is saved less often


def ships(
    rule: CompiledRule,
    *,
    period: int,
    shift: int,
    width: int,
    symmetry: str = "C1",
    workers: int | None = None,
    memory: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    should_stop: Callable[[], bool],
    progress: Callable[[str], None] | None = None,
) -> Generator[list[tuple[int, int]], None, bool]:
    """Yields the (x, y) cells of ships that move up by `shift` in exactly `period`, within `width` columns.

    It returns True once every such ship or its mirror image has been given, and False if it was stopped. A
    ship may come several times, in any phase and place. `memory` is in MiB. The checkpoint is saved as the
    search goes, and however it ends, so close the generator. A search that resumes first gives its ships.
    """
    request, settings = ShipRequest(period, shift, width, symmetry), Settings(threads=workers, memory=memory)
    with (
        closing(_Checkpoint(None if checkpoint is None else path_text(checkpoint))) as file,
        closing(ShipSearch(rule, request, settings, file.read())) as search,
    ):
        try:
            return (yield from _run(search, file, should_stop, progress))
        finally:
            file.save(search)


def _run(
    search: ShipSearch,
    file: _Checkpoint,
    should_stop: Callable[[], bool],
    progress: Callable[[str], None] | None,
) -> Generator[list[tuple[int, int]], None, bool]:
    given, is_stopped, pause = 0, False, time.monotonic() + PROGRESS_SECONDS

    def keep_going(generation: int) -> bool:
        nonlocal is_stopped
        is_stopped = is_stopped or should_stop()
        return not is_stopped and time.monotonic() < pause

    while True:
        now = search.progress()
        for rows in map(search.rows, range(given, now.ships)):
            yield [(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1]
        given = now.ships
        if now.is_exhausted or is_stopped or should_stop():
            return now.is_exhausted
        if time.monotonic() >= pause:
            if progress:
                progress(_describe(now))
            file.save_if_due(search)
            pause = time.monotonic() + PROGRESS_SECONDS
        search.advance(keep_going)


def _describe(now: ShipProgress) -> str:
    return f"{now.nodes:,} partial ships tried, {now.branches:,} open, the longest of {now.longest} rows"


class _Checkpoint:
    """Does nothing without a path. csrc/search/checkpoint.h has the format."""

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._due = 0.0
        self._lock = None if path is None else CheckpointLock(path, "search")
        if self._lock:
            self._lock.acquire()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def read(self) -> tuple[str, bytes] | None:
        if self._path is None or not os.path.exists(self._path):
            return None
        try:
            with open(self._path, "rb") as file:
                return self._path, file.read()
        except OSError as error:
            raise file_error(error, self._path, "read") from None

    def save(self, search: ShipSearch) -> None:
        if self._path is not None:
            start = time.monotonic()
            with Replacement(self._path) as file:
                search.save(file.write)
            end = time.monotonic()
            self._due = end + max(SAVE_SECONDS, SEARCHING_PER_SAVING * (end - start))

    def save_if_due(self, search: ShipSearch) -> None:
        if time.monotonic() >= self._due:
            self.save(search)
