"""What `life run` writes: checked before the run starts, and rescued if it ends early."""

from __future__ import annotations

import os
import shlex
import time
from argparse import Namespace
from array import array
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from life._binding.handle import Handle
from life._errors import LifeError, TooBigError
from life._files import saving
from life._files.saving import SAVED_FORMATS
from life._paths import Replacement, check_writable, descriptor_named, is_stream
from life.cli.arguments import Parser
from life.cli.console import Progress, Signalled, UsageError, complain, note, raise_on_signals, say
from life.cli.options import parse_coordinates, positive_count

if TYPE_CHECKING:
    from life._binding.calls import KeepGoing
    from life._pictures.film import Film
    from life._pictures.options import Options

STDOUT = "/dev/stdout"
WORTH_KEEPING_SECONDS = 2.0
MAY_NOT_FIT_CELLS = 2_000_000  # the formats that list cells hold fewer, unless they are very far apart
DRAWING_FORMATS = ("board", "cells", "npy")
MAX_CSV_GENERATIONS = 10**9
BATCH_GENERATIONS = 1 << 14
PICTURE_OPTIONS = ("cell", "theme", "crop", "fps", "follow", "loop", "caption", "explain")


class Outputs:
    """Does what -o, --to and --csv ask for. Making one fails at once if any of them would fail later."""

    def __init__(self, options: Namespace) -> None:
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
        self._picture = _picture_options(options, self._format)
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
        if self._target or self._csv:
            raise_on_signals()
        start, began = handle.generation(), time.monotonic()
        try:
            if self._picture:
                _check_picture(handle, self._format, self._picture)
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
            _note_any_loop(filmed)
        elif self._format:
            saving.save(handle, self._target, self._options.to, note, picture=self._picture)

    def _rescue(self, handle: Handle, start: int, refused: str = "") -> None:
        """Saves the generation reached, and says how to go on from it."""
        reached = handle.generation()
        if not self._target or is_stream(self._target) or reached == start:
            return
        path = saving.rescue(handle, self._target, note, refused)
        say(f"generation {reached} is saved as {path}")
        if left := start + self._options.generations - reached:
            words = ["life", "run", path, "-g", str(left), "-o", self._target]
            words += ["--marks"] * self._options.marks + picture_words(self._options)
            words += ["--to", self._options.to] if self._options.to else []
            say(f"to go on: {shlex.join(words)}")


def _path_of(text: str | None, flag: str) -> str:
    if text == "":
        raise UsageError(f"{flag} needs a file's name")
    return STDOUT if text == "-" else text or ""


# ---- The file of --csv ----


def _check_csv(path: str, options: Namespace) -> None:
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
    if options.generations > MAX_CSV_GENERATIONS:
        raise TooBigError(f"--csv writes a line a generation, and at most {MAX_CSV_GENERATIONS:,} of them")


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
            path = saving.beside(self._path, self._handle.generation(), ".csv")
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


# ---- Pictures. They need NumPy and Pillow, so only a run that draws imports them. ----


def add_picture_options(parser: Parser) -> None:
    parser.option(
        "--cell", "PIXELS", "a cell's width in a picture; by default what fits, up to 16", positive_count
    )
    parser.choice("--theme", "light|dark|print", "a picture's colours; print is for black-and-white paper")
    parser.option("--crop", "LEFT,TOP,RIGHT,BOTTOM", "draw only this part, all four included", _parse_crop)
    parser.option("--fps", "N", "a GIF's frames a second; 20 by default", _parse_fps)
    parser.switch("--follow", "keep a moving pattern in the middle of a GIF")
    parser.switch("--loop", "film exactly one period, starting after any -g; a gun needs --crop")
    parser.option("--caption", "TEXT", "words below an SVG")
    parser.switch("--explain", "label each cell of an SVG with its fate and its count of neighbours")


def _parse_crop(text: str) -> tuple[int, ...]:
    return parse_coordinates(text, 4, "a crop: write LEFT,TOP,RIGHT,BOTTOM, such as -10,-5,40,20")


def _parse_fps(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a number, such as 10 or 0.5") from None


def picture_keywords(options: Namespace) -> dict[str, Any]:
    """Those that were typed, as Python's keywords."""
    values = {name: getattr(options, name) for name in PICTURE_OPTIONS}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def picture_words(options: Namespace) -> list[str]:
    """The same, as they would be typed again."""
    words = []
    for name, value in picture_keywords(options).items():
        text = ",".join(map(str, value)) if name == "crop" else value
        words.append(f"--{name}" if value is True else f"--{name}={text}")
    return words


def _picture_options(options: Namespace, format: str) -> Options | None:
    """None if the output is no picture, and none of these options was typed."""
    keywords = picture_keywords(options)
    if not keywords and format not in saving.PICTURE_FORMATS:
        return None
    from life._pictures.options import FILM_PIXELS, STILL_PIXELS, options_for

    try:
        return options_for(format, keywords, "--", pixels=FILM_PIXELS if format == "gif" else STILL_PIXELS)
    except LifeError as error:
        raise UsageError(str(error)) from None


def _check_picture(handle: Handle, format: str, options: Options) -> None:
    """Refuses before the run what is bound to fail. Along an open side, the pattern may yet shrink."""
    from life._pictures import film, svg
    from life._pictures.view import Layout

    if format == "gif":
        film.check_film(handle, options)
    elif options.crop or handle.info().is_field:
        (svg.layout_of if format == "svg" else Layout.of)(handle, options)
    elif options.explain:
        svg.layout_of(handle, options._replace(crop=(0, 0, 0, 0)))  # the rule may have no counts


def _note_any_loop(film: Film) -> None:
    if film.period:
        first, frames = film.generations[0], len(film.generations)
        count = "1 frame" if frames == 1 else f"{frames} frames"
        note(f"the loop has a period of {film.period}, from generation {first}, in {count}")
