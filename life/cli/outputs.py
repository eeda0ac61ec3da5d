"""What `life run` writes: checked before the run starts, and rescued if it ends early."""

from __future__ import annotations

import os
import signal
import time
from contextlib import ExitStack

from life._console.messages import Signalled, UsageError, complain, note, say
from life._console.progress import Progress
from life._core.formats import SAVED_FORMATS
from life._errors import LifeError, TooBigError
from life._files import saving
from life._files.paths import descriptor_named, is_stream
from life._files.replacement import Replacement, check_writable
from life.cli.pictures import check_picture, note_any_loop, picture_options, picture_words
from life.cli.population_log import MAX_GENERATIONS, PopulationLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._core.handle import Handle
    from life.cli.parser import Arguments

STDOUT = "/dev/stdout"
WORTH_KEEPING_SECONDS = 2.0
MAY_NOT_FIT_CELLS = 2_000_000  # the formats that list cells hold fewer, unless they are very far apart
DRAWING_FORMATS = ("board", "cells", "npy")
ECHO_SECONDS = 1.0  # `timeout` and a closing terminal each send their signal twice


def _raise_on_signals() -> None:
    """The first signal ends the run. A later one gives up the rescue too, unless it is only an echo."""
    first: list[float] = []

    def handle(number: int, frame: object) -> None:
        if not first:
            first.append(time.monotonic())
        elif time.monotonic() - first[0] < ECHO_SECONDS:
            return
        raise Signalled(number)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handle)


class Outputs:
    """Does what -o, --to and --csv ask for. Making one fails at once if any of them would fail later."""

    def __init__(self, options: Arguments) -> None:
        self._options = options
        self._has_run = False
        self._target = _path_of("-" if options.to and options.output is None else options.output, "-o")
        self._csv = _path_of(options.csv, "--csv")
        paths = [path for path in (self._target, self._csv) if path]
        on_stdout = [descriptor_named(path) for path in paths].count(1)
        self.use_stdout = on_stdout > 0
        if on_stdout + options.json > 1:
            raise UsageError("only one of --json, --to and --csv can have stdout: send the others to files")
        if len({os.path.realpath(path) for path in paths}) < len(paths):
            raise UsageError("-o and --csv name the same file")
        if self._csv:
            _check_csv(self._csv, options)
        self._format = self._target and saving.format_for(self._target, options.to)
        self._picture = picture_options(options, self._format)
        if self._format in saving.BINARY_FORMATS and descriptor_named(self._target) == 1 and os.isatty(1):
            raise UsageError(
                f"{saving.BINARY_FORMATS[self._format]} is not text: save it with -o, or pipe it"
            )
        for path in paths:
            check_writable(path)
        if self._format == "html":
            from life._web.module import compressed_module

            compressed_module()

    def produce(self, handle: Handle) -> int:
        """Advances and writes, and returns the exit status."""
        _raise_on_signals()
        start, began = handle.generation(), time.monotonic()
        try:
            if self._picture:
                check_picture(handle, self._format, self._picture)
            self._warn_if_too_big(handle)
            self._advance_and_write(handle)
        except Signalled:
            self._rescue(handle, start)
            raise
        except LifeError as error:
            status = complain(str(error))
            refused = self._format if isinstance(error, TooBigError) and self._has_run else ""
            is_dear = isinstance(error, MemoryError) or time.monotonic() - began > WORTH_KEEPING_SECONDS
            if is_dear or (refused and handle.info().is_field):
                self._rescue(handle, start, refused)
            return status
        return 0

    def _warn_if_too_big(self, handle: Handle) -> None:
        """The run goes on, since the pattern may yet shrink."""
        is_worth_a_look = self._options.generations and self._format in set(SAVED_FORMATS) - {"apgcode"}
        if is_worth_a_look and (self._format in DRAWING_FORMATS or handle.population() > MAY_NOT_FIT_CELLS):
            try:
                saving.check_fits(handle, self._format)
            except (TooBigError, MemoryError) as error:
                note(f"the seed itself could not be saved, and the result may not be: {error}")

    def _advance_and_write(self, handle: Handle) -> None:
        count = self._options.generations
        with ExitStack() as stack:
            follow = stack.enter_context(Progress(count, "generations")).follower(handle.generation())
            stepper = stack.enter_context(PopulationLog(handle, self._csv)) if self._csv else handle
            filmed = None
            if self._picture and self._format == "gif":
                from life._pictures.film import film

                filmed = film(handle, stepper.advance, count, self._picture, follow)
            else:
                stepper.advance(count, follow)
        self._has_run = True
        if filmed:
            with Replacement(self._target) as file:
                file.write(filmed.gif)
            note_any_loop(filmed)
        elif self._format:
            saving.save(handle, self._target, self._options.to, note, picture=self._picture)

    def _rescue(self, handle: Handle, start: int, refused: str = "") -> None:
        """Saves the generation reached, and says how to go on from it."""
        import shlex

        reached = handle.generation()
        if not self._target or is_stream(self._target) or reached == start:
            return
        path = saving.rescue(handle, self._target, note, refused)
        say(f"generation {reached} is saved as {path}")
        if left := start + self._options.generations - reached:
            words = [
                "life",
                "run",
                path,
                "-g",
                str(left),
                "-o",
                self._target,
                *["--marks"] * self._options.marks,
                *picture_words(self._options),
            ]
            say(f"to go on: {shlex.join([*words, '--to', self._options.to] if self._options.to else words)}")


def _check_csv(path: str, options: Arguments) -> None:
    """Someone who takes --csv for a switch, as in `life run --csv gun.rle`, must not lose the pattern."""
    _, extension, zipped = saving.split_name(path)
    if zipped:
        raise UsageError("--csv writes plain text: leave out .gz, or pipe `--csv -` into gzip")
    seed = options.seed if options.seed not in (None, "-") else "/dev/stdin"
    is_seed = os.path.isfile(path) and os.path.isfile(seed) and os.path.samefile(path, seed)
    if is_seed or (extension in saving.EXTENSIONS and extension != ".txt"):
        raise UsageError(
            f"--csv would write populations to {path}, a pattern's file: give it a name of its own"
        )
    if options.generations > MAX_GENERATIONS:
        raise TooBigError(f"--csv writes a line a generation, and at most {MAX_GENERATIONS:,} of them")


def _path_of(text: str | None, flag: str) -> str:
    if text == "":
        raise UsageError(f"{flag} needs a file's name")
    return STDOUT if text == "-" else text or ""
