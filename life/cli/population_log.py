"""The file of `life run --csv`."""

from __future__ import annotations

from array import array

from life._console.messages import say
from life._core.handle import Handle
from life._files.paths import is_stream
from life._files.replacement import Replacement
from life._files.saving import beside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS = 10**9
BATCH_GENERATIONS = 1 << 14


class PopulationLog:
    """Advances a universe and writes a line a generation. If cut short, the file is kept beside `path`."""

    def __init__(self, handle: Handle, path: str) -> None:
        self._handle = handle
        self._path = path
        self._replacement = Replacement(path)

    def __enter__(self) -> PopulationLog:
        first_lines = f"generation,population\n{self._handle.generation()},{self._handle.population()}\n"
        self._file = self._replacement.open()
        self._file.write(first_lines.encode())
        self._begin_batch(0)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or isinstance(error, OSError) or is_stream(self._path):
            self._replacement.__exit__(kind, error, traceback)
        else:
            place, start, populations = self._batch
            self._file.seek(place)  # the signal may have come while these were being written
            self._write(start, populations)
            path = beside(self._path, self._handle.generation(), ".csv")
            self._replacement.commit(path)
            say(f"the populations so far are saved as {path}")

    def advance(self, generations: int, keep_going: KeepGoing) -> None:
        for done in range(0, generations, BATCH_GENERATIONS):
            start, populations = self._begin_batch(min(BATCH_GENERATIONS, generations - done))
            try:
                self._handle.series(populations, keep_going)
            finally:
                self._write(start, populations)
            keep_going(start + len(populations))

    def _begin_batch(self, generations: int) -> tuple[int, array[int]]:
        place = self._file.tell() if self._file.seekable() else 0
        self._batch = place, self._handle.generation(), array("q", [0]) * generations
        return self._batch[1:]

    def _write(self, start: int, populations: array[int]) -> None:
        reached = populations[: self._handle.generation() - start]
        lines = (f"{generation},{count}\n" for generation, count in enumerate(reached, start + 1))
        self._file.write("".join(lines).encode())
