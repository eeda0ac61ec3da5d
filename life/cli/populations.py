"""The file of --csv: a line for each generation, with its population."""

from __future__ import annotations

import os
from array import array
from typing import TYPE_CHECKING

from life._errors import LifeValueError, file_error, located
from life._files import saving
from life._paths import Replacement, is_stream
from life._system import system
from life._system.signals import signals_held
from life.cli.console import UsageError, say

if TYPE_CHECKING:
    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle

HEADING = "generation,population"
BATCH_GENERATIONS = 1 << 14
CHUNK_BYTES = 1 << 20


def check_csv_path(path: str) -> None:
    """Someone who takes --csv for a switch, as in `life run --csv gun.rle`, must not lose the file."""
    _, extension, zipped = saving.split_name(path)
    if zipped:
        raise UsageError("--csv writes plain text: leave out .gz, or pipe `--csv -` into gzip")
    if extension in saving.EXTENSIONS and extension != ".txt":
        raise UsageError(f"--csv would write to {path}, a pattern's file: give it a name of its own")
    if (
        os.path.isfile(path)
        and not is_stream(path)
        and os.path.getsize(path)
        and _heading_of(path) != HEADING
    ):
        raise UsageError(f"--csv replaces only a file that it wrote, and {path} is not one: name another")


def _heading_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.readline(CHUNK_BYTES).rstrip("\n")
    except OSError as error:
        raise file_error(error, path, "read") from None


def _check_leads_up(path: str, last_line: str) -> None:
    if not is_stream(path) and _heading_of(path) == HEADING:
        with open(path, "rb") as file:
            file.seek(max(0, os.path.getsize(path) - CHUNK_BYTES))
            if file.read().split()[-1] == last_line.encode():
                return
    fault = f"this does not lead up to the seed: --csv-from takes a file of --csv that ends in {last_line}"
    raise LifeValueError(located(path, 0, fault))


class PopulationLog:
    """Advances a universe and writes its lines. A signal waits until they are whole, and have caught up.

    `earlier` is a file whose lines come first. With `is_sole_output`, a closed pipe ends the run.
    """

    def __init__(self, handle: Handle, path: str, earlier: str | None, *, is_sole_output: bool) -> None:
        self.kept_as = ""  # the file that has the lines so far, once it is closed
        self._handle, self._path, self._earlier = handle, path, earlier
        self._is_sole_output = is_sole_output
        self._has_reader = True
        self._replacement = Replacement(path)

    def __enter__(self) -> PopulationLog:
        first_line = f"{self._handle.generation()},{self._handle.population()}"
        if self._earlier is not None:
            _check_leads_up(self._earlier, first_line)
        self._file = self._replacement.open()
        try:
            if self._earlier is None:
                self._write(f"{HEADING}\n{first_line}\n")
            else:
                self._copy_lines(self._earlier)
        except BaseException as error:
            self._replacement.__exit__(None, error, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """A file that is cut short is kept beside its path."""
        if not self._has_reader:
            self._replacement.discard()
        elif isinstance(error, OSError) or is_stream(self._path):
            self._replacement.__exit__(kind, error, traceback)
        else:
            path = saving.beside(self._path, self._handle.generation(), ".csv") if error else None
            with signals_held():
                self._replacement.commit(path)
                self.kept_as = path or self._path
            if path:
                say(f"the populations so far are saved as {path}")

    def advance(self, generations: int, keep_going: KeepGoing) -> None:
        end = self._handle.generation() + generations
        while self._has_reader and (left := end - self._handle.generation()):
            self._advance_batch(min(left, BATCH_GENERATIONS), keep_going)
            keep_going(self._handle.generation())
        if not self._has_reader:
            self._handle.advance(end - self._handle.generation(), keep_going)

    def _advance_batch(self, generations: int, keep_going: KeepGoing) -> None:
        start, populations = self._handle.generation(), array("q", [0]) * generations
        with signals_held() as held:
            try:
                self._handle.series(populations, lambda now: keep_going(now) and not held)
            finally:
                reached = enumerate(populations[: self._handle.generation() - start], start + 1)
                self._write("".join(f"{generation},{count}\n" for generation, count in reached))

    def _copy_lines(self, path: str) -> None:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            while lines := file.readlines(CHUNK_BYTES):
                with signals_held():
                    self._write("".join(lines).rstrip("\n") + "\n")

    def _write(self, lines: str) -> None:
        try:
            self._file.write(lines.encode())
            self._file.flush()
        except OSError as error:
            if self._is_sole_output or not (is_stream(self._path) and system.is_closed_pipe(error)):
                raise
            self._has_reader = False
