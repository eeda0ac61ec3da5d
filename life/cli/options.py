"""The options that the commands share, and the universe that they describe."""

from __future__ import annotations

import math
import re
from argparse import Namespace
from typing import TYPE_CHECKING

from life._binding import formats
from life._binding.formats import READABLE_FORMATS, Request, Seed
from life._binding.handle import Handle
from life._binding.values import EDGES, Settings, parse_count
from life._errors import TooBigError
from life._files import seeds
from life._files.seeds import open_seed
from life._system import system
from life._universe.random import fill_field, fresh_rng, parse_density, rng_number
from life.cli.arguments import Parser, one_of
from life.cli.console import UsageError, note
from life.cli.typed import ask_for_seed

if TYPE_CHECKING:
    from life._binding.calls import Notes

SEED_HELP = """\
SEED is a file, - for stdin, a name from `life patterns` or an apgcode, as in
xq4_153/b3s23 or its address on Catagolue. Without it, stdin is read."""
# A saved universe already holds what these did, so a command that goes on from one leaves them out.
SPENT_ON_THE_SEED = ("--size", "--edges", "--rule", "--random", "--rng", "--from", "--alive", "--pick")


def positive_count(text: str) -> int:
    count = parse_count(text)
    if count == 0:
        raise ValueError("it must be 1 or more")
    return count


def parse_pick(text: str) -> int | str:
    """A number, or the name of a file in a zip."""
    try:
        parse_count(text)
    except ValueError:
        if text and not text.startswith("-"):
            return text
    return positive_count(text)


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ValueError(f"{text!r} is not a number of seconds above 0")
    return seconds


def parse_size(text: str) -> tuple[int, int]:
    sides = text.lower().split("x")
    if (
        len(sides) != 2
        or not all(side.isascii() and side.isdigit() for side in sides)
        or not text.strip("0xX")
    ):
        raise ValueError(f"{text!r} is not a size: write WIDTHxHEIGHT, such as 80x25")
    return parse_count(sides[0]), parse_count(sides[1])


def parse_coordinates(text: str, count: int, what: str) -> tuple[int, ...]:
    """So many whole numbers, between commas or spaces, and perhaps in brackets as Python prints them."""
    words = re.split(r"\s*,\s*|\s+", text.replace("\N{MINUS SIGN}", "-").strip("()[] "))
    try:
        numbers = [-parse_count(word[1:]) if word.startswith("-") else parse_count(word) for word in words]
    except TooBigError:
        raise
    except ValueError:
        numbers = []
    if len(numbers) != count:
        raise ValueError(f"{text!r} is not {what}")
    return tuple(numbers)


def add_generations(parser: Parser, help: str, default: int | None = None) -> None:
    parser.option("-g --generations", "N", f"{help}; 1e9, 10^30 and 2^64 are exact", parse_count, default)


def add_json(parser: Parser) -> None:
    parser.switch("--json", "print one JSON value")


def add_marks(parser: Parser) -> None:
    parser.switch("--no-marks", "read a History or Super pattern as two states, which is faster")
    parser.switch("--marks", "keep all its states, as by default")


def add_rng(parser: Parser) -> None:
    help = "the same N gives the same random cells on every machine"
    parser.option("--rng", "N", help, lambda text: rng_number(parse_count(text)))


def add_reading_options(parser: Parser) -> None:
    readable = ", ".join(READABLE_FORMATS)
    parser.option("--from", "FORMAT", f"what the seed is: {readable}", one_of(*READABLE_FORMATS))
    parser.option("--alive", "CHARS", "the symbols of a picture's live cells")
    parser.option("--pick", "N", "which pattern in a post or a zip, from 1, or its file", parse_pick)


def add_seed_options(parser: Parser) -> None:
    """Those that `open_universe` reads."""
    parser.option("--size", "WxH", "a field of this width and height", parse_size)
    edges = "torus: they wrap; dead: nothing lives past them; plane: there are none"
    parser.option("--edges", "KIND", f"{edges}; or klein, cross, sphere or tube", one_of(*EDGES))
    rules = "any in `life rules`, such as B36/S23, or a .rule file"
    parser.option("--rule", "RULE", f"{rules}; by default the seed's own, else B3/S23")
    add_marks(parser)
    parser.option("--random", "DENSITY", "a random field in place of a seed; 1 fills it", parse_density)
    add_rng(parser)
    add_reading_options(parser)
    parser.choice("--engine", "auto|field|tiles|hashlife", "all give the same cells; auto chooses", "auto")
    parser.option(
        "--threads", "N", "the most that a large job may use; one a core by default", positive_count
    )
    parser.option(
        "--memory", "MIB", "a cap; by default, half of the machine's or container's", positive_count
    )


def settings_of(options: Namespace) -> Settings:
    return Settings(options.engine, options.threads, options.memory)


def request_of(options: Namespace) -> Request:
    """Also refuses options that contradict each other."""
    format = getattr(options, "from")
    if options.size and options.edges == "plane":
        raise UsageError("the plane has no size: leave out --size or --edges plane")
    if 0 in (options.size or ()) and options.edges != "tube":
        raise UsageError("--size: a side of 0 is open, which goes only with --edges tube")
    if options.random is None and options.rng is not None:
        raise UsageError("--rng goes with --random")
    if options.random is not None and {options.seed, format, options.alive, options.pick} != {None}:
        raise UsageError("--random takes the place of a seed: leave out one or the other")
    if options.random is not None and options.edges == "plane":
        raise UsageError("--random fills a field, not the plane: leave out --edges plane")
    if options.marks and options.no_marks:
        raise UsageError("--marks and --no-marks contradict each other: leave out one")
    width, height = (side or None for side in options.size or (0, 0))
    return Request(
        width=width,
        height=height,
        edges=options.edges,
        rule=options.rule,
        marks=not options.no_marks,
        format=format,
        alive=options.alive,
        pick=options.pick,
    )


def read_seed(options: Namespace) -> Seed | None:
    """None if the cells are to be random, or typed."""
    request_of(options)  # bad usage is refused before any wait for stdin
    if options.random is not None or (options.seed in (None, "-") and system.is_terminal(0)):
        return None
    return seeds.find("-" if options.seed is None else options.seed)


def open_universe(options: Namespace, seed: Seed | None = None, notes: Notes = note) -> Handle:
    """The universe that SEED and its options describe. `seed` is one already read."""
    request, settings = request_of(options), settings_of(options)
    if options.random is not None:
        return _fill_at_random(formats.load(None, request, settings, notes), options, notes)
    seed = seed or read_seed(options)
    return open_seed(seed, request, settings, notes) if seed else ask_for_seed(request, settings, note)


def _fill_at_random(handle: Handle, options: Namespace, notes: Notes) -> Handle:
    rng = options.rng
    if rng is None:
        rng = fresh_rng()
        notes(f"--rng {rng} gives this field again")
    fill_field(handle, options.random, rng)
    return handle
