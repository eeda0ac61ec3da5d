"""What `life run` writes: checked before the run starts, and rescued if it ends early."""

from __future__ import annotations

import time
from argparse import Namespace
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from life._binding.handle import Handle
from life._errors import LifeError, TooBigError
from life._files import overwriting, saving
from life._files.saving import FILM_FORMATS, SAVED_FORMATS
from life._paths import check_writable, descriptor_named, is_stream, real_path, save_somewhere
from life._system import system
from life.cli.arguments import Parser, words_for
from life.cli.console import (
    Progress,
    Signalled,
    UsageError,
    complain,
    is_worth_keeping,
    note,
    raise_on_signals,
    say,
    say_how_to_go_on,
)
from life.cli.options import SPENT_ON_THE_SEED, parse_coordinates, positive_count
from life.cli.populations import PopulationLog, check_csv_path

if TYPE_CHECKING:
    from life._binding.formats import Seed
    from life._pictures.film import Film
    from life._pictures.options import Options

STDOUT = "/dev/stdout"
MAY_NOT_FIT_CELLS = 2_000_000  # the formats that list cells hold fewer, unless they are very far apart
DRAWING_FORMATS = ("board", "cells", "npy", "pbm")
MAX_CSV_GENERATIONS = 10**9
PICTURE_OPTIONS = ("cell", "theme", "crop", "fps", "follow", "loop", "caption", "explain")


class Outputs:
    """Does what -o, --to and --csv ask for. Making one fails at once if any of them would fail later."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._has_run = self._replaces_seed = False
        self._log: PopulationLog | None = None
        self._target = _path_of("-" if options.to and options.output is None else options.output, "-o")
        self._csv = _path_of(options.csv, "--csv")
        paths = [path for path in (self._target, self._csv) if path]
        on_stdout = [descriptor_named(path) for path in paths].count(1)
        self.use_stdout = on_stdout > 0
        if on_stdout + options.json > 1:
            raise UsageError("only one of --json, --to and --csv can have stdout: send the others to files")
        if len({real_path(path) for path in paths}) < len(paths):
            raise UsageError("-o and --csv name the same file")
        _check_csv(self._csv, options)
        self._format = self._target and saving.format_for(self._target, options.to)
        self._picture = _picture_options(options, self._format)
        goes_to_terminal = descriptor_named(self._target) == 1 and system.is_terminal(1)
        if self._format in saving.BINARY_FORMATS and goes_to_terminal:
            raise UsageError(
                f"{saving.BINARY_FORMATS[self._format]} is not text: save it with -o, or pipe it"
            )
        for path in paths:
            check_writable(path)
        if self._format == "html":
            from life._web.module import compressed_module

            compressed_module()
        elif self._format == "mp4":
            from life._pictures.video import find_ffmpeg

            find_ffmpeg()

    def check_against(self, seed: Seed) -> None:
        """Refuses to write over what the seed's file holds, and the outputs will not."""
        if self._csv and overwriting.is_seed_file(self._csv, self._options.seed, seed):
            raise UsageError(f"--csv would replace {self._csv}, the seed: name another file")
        self._replaces_seed = overwriting.is_seed_file(self._target, self._options.seed, seed)
        if self._replaces_seed:
            overwriting.check_holds_one_pattern(self._target)

    def produce(self, handle: Handle) -> int:
        """Advances and writes, and returns the exit status."""
        if self._target or self._csv:
            raise_on_signals()
        if self._csv:
            is_sole = descriptor_named(self._csv) == 1 and not self._target
            self._log = PopulationLog(handle, self._csv, self._options.csv_from, is_sole_output=is_sole)
        start, began = handle.generation(), time.monotonic()
        try:
            if self._picture:
                _check_picture(handle, self._format, self._picture)
            self._check_spares_seed(handle)
            self._check_format_holds(handle)
            self._advance_and_write(handle)
        except Signalled as signal:
            self._rescue(handle, start, signal)
            raise
        except LifeError as error:
            status = complain(str(error))
            refused = self._format if isinstance(error, TooBigError) and self._has_run else ""
            is_dear = isinstance(error, MemoryError) or is_worth_keeping(began)
            if is_dear or (refused and handle.info().is_field):
                self._rescue(handle, start, error, refused)
            return status
        return 0

    def _check_spares_seed(self, handle: Handle) -> None:
        if self._replaces_seed:
            overwriting.check_may_replace_seed(self._target, handle, self._format, self._picture)

    def _check_format_holds(self, handle: Handle) -> None:
        """With no run, the save itself is as quick to refuse."""
        if not self._options.generations or self._format not in set(SAVED_FORMATS) - {"apgcode"}:
            return
        saving.check_holds_states(handle, self._format)
        if self._format in DRAWING_FORMATS or handle.occupied() > MAY_NOT_FIT_CELLS:
            try:
                saving.check_fits(handle, self._format)
            except (TooBigError, MemoryError) as error:
                if self._format in DRAWING_FORMATS and handle.info().is_field:
                    raise
                note(
                    f"the seed itself could not be saved, and the result will be only if it shrinks: {error}"
                )

    def _advance_and_write(self, handle: Handle) -> None:
        count = self._options.generations
        with ExitStack() as stack:
            follow = stack.enter_context(Progress(count, "generations")).follower(handle.generation())
            stepper = stack.enter_context(self._log) if self._log else handle
            filmed = None
            if self._picture and self._format in FILM_FORMATS:
                from life._pictures.film import film

                filmed = film(handle, stepper.advance, count, self._picture, follow)
            else:
                stepper.advance(count, follow)
        self._has_run = True
        if filmed and self._picture:
            from life._pictures.film import Animation

            Animation(filmed.gif, filmed.generations, self._picture.fps).save(self._target)
            _note_any_loop(filmed)
        elif self._format:
            self._check_spares_seed(handle)  # again, since a picture may be zoomed out by now
            saving.save(handle, self._target, self._options.to, note, picture=self._picture)

    def _rescue(self, handle: Handle, start: int, cause: BaseException, refused: str = "") -> None:
        """Saves the generation reached, and says how to go on from it."""
        reached = handle.generation()
        files = [path for path in (self._target, self._csv) if path and not is_stream(path)]
        if not files or reached == start:
            return
        path = save_somewhere(files[0], lambda place: saving.rescue(handle, place, note, refused))
        say(f"generation {reached} is saved as {path}")
        left = start + self._options.generations - reached
        is_film = self._format in FILM_FORMATS and not self._options.loop
        has_lost_lines = self._csv in files and not (self._log and self._log.kept_as)
        if is_film:
            say("a film cannot go on from there: for the whole of it, run the same command again")
        elif (left or isinstance(cause, Signalled)) and not has_lost_lines:
            say_how_to_go_on(self._words_to_go_on(path, left, cause))

    def _words_to_go_on(self, seed: str, left: int, cause: BaseException) -> list[str]:
        """Every option is passed on as it was typed, unless it is named here."""
        changed: dict[str, list[str]] = {flag: [] for flag in (*SPENT_ON_THE_SEED, "-g", "--csv-from")}
        if self._log and self._log.kept_as:
            changed["--csv-from"] = words_for("--csv-from", self._log.kept_as)
        if isinstance(cause, MemoryError):
            changed["--memory"] = []
        options = [word for words in (self._options.typed | changed).values() for word in words]
        return ["life", "run", f"./{seed}" if seed.startswith("-") else seed, "-g", str(left), *options]


def _path_of(text: str | None, flag: str) -> str:
    if text == "":
        raise UsageError(f"{flag} needs a file's name")
    return STDOUT if text == "-" else text or ""


def _check_csv(path: str, options: Namespace) -> None:
    if not path and options.csv_from is not None:
        raise UsageError("--csv-from goes with --csv")
    if path:
        check_csv_path(path)
    if path and options.generations > MAX_CSV_GENERATIONS:
        raise TooBigError(f"--csv writes a line a generation, and at most {MAX_CSV_GENERATIONS:,} of them")


# ---- Pictures. Only a run that draws imports their modules. ----


def add_picture_options(parser: Parser) -> None:
    parser.option(
        "--cell", "PIXELS", "a cell's width in a picture; by default what fits, up to 16", positive_count
    )
    parser.choice("--theme", "light|dark|print", "a picture's colours; print is for black-and-white paper")
    parser.option("--crop", "LEFT,TOP,RIGHT,BOTTOM", "draw only this part, all four included", _parse_crop)
    parser.option("--fps", "N", "a film's frames a second; 20 by default", _parse_fps)
    parser.switch("--follow", "keep a moving pattern in the middle of a film")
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


def _picture_options(options: Namespace, format: str) -> Options | None:
    """None if the output is no picture, and none of these options was typed."""
    keywords = picture_keywords(options)
    if not keywords and format not in saving.PICTURE_FORMATS:
        return None
    from life._pictures.options import FILM_PIXELS, STILL_PIXELS, options_for

    try:
        return options_for(
            format, keywords, "--", pixels=FILM_PIXELS if format in FILM_FORMATS else STILL_PIXELS
        )
    except LifeError as error:
        raise UsageError(str(error)) from None


def _check_picture(handle: Handle, format: str, options: Options) -> None:
    """Refuses before the run what is bound to fail. Along an open side, the pattern may yet shrink."""
    is_sized = options.crop or handle.info().is_field
    if format in FILM_FORMATS:
        from life._pictures.film import check_film

        check_film(handle, options)
    elif format == "svg" and (is_sized or options.explain):  # the rule may have no counts to explain
        from life._pictures.svg import layout_of

        layout_of(handle, options if is_sized else options._replace(crop=(0, 0, 0, 0)))
    elif is_sized:
        from life._pictures.view import Layout

        Layout.of(handle, options)


def _note_any_loop(film: Film) -> None:
    if film.period:
        first, frames = film.generations[0], len(film.generations)
        count = "1 frame" if frames == 1 else f"{frames} frames"
        note(f"the loop has a period of {film.period}, from generation {first}, in {count}")
