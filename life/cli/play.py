"""`life` with no subcommand: finds the seed, and hands it to the right player."""

from __future__ import annotations

import math
import os
import sys

from life._console.messages import UsageError, note
from life._core import formats
from life._errors import SeedError
from life._files import library, seeds
from life.cli.commands import COMMANDS
from life.cli.options import (
    ENGINE_OPTIONS,
    UNIVERSE_OPTIONS,
    generations_option,
    open_universe,
    request_of,
    settings_of,
)
from life.cli.parser import Command, Option
from life.player import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._core.calls import Notes
    from life._core.handle import Handle
    from life.cli.parser import Arguments

DEFAULT_PATTERN = "gun_and_eater"  # on a torus, a gun alone shoots itself to pieces
DEFAULT_PATTERN_IN_A_PIPE = "gosper_gun"  # scripts may rely on its frames
DEFAULT_PATTERN_FOR_SMALL_FIELDS = "glider"

SUMMARY = """\
Plays Conway's Game of Life. At a terminal, ? lists the keys and q quits.
Into a pipe it prints frames, until one repeats or for 1000 generations.

SEED is a file, a name from `life patterns`, an apgcode, or - for stdin, where
you may type `row col` pairs. Without it, the seed is read from stdin; if that
is a terminal or is empty, a library pattern plays.

other commands, each with its own --help:
""" + "\n".join(f"  life {name:10}{purpose}" for name, purpose in COMMANDS.items())


def parse_speed(text: str) -> float:
    if text.lower() == "max":
        return math.inf
    top, slash, bottom = text.partition("/")
    try:
        speed = float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        speed = 0
    if not 0 < speed < math.inf:
        raise ValueError(f"{text!r} is not a speed: write a number above 0, such as 5 or 0.5, or max")
    return speed


COMMAND = Command(
    "life",
    SUMMARY,
    [
        Option("--speed N|max", "generations a second, fractions too; 10 by default", parse_speed, 10),
        generations_option("show the seed and N more generations, then exit"),
        Option("--step", "print a frame and ask whether to go on, with no full screen"),
        Option("--last", "print the last frame only, as plain text"),
        Option("--style ascii|blocks|braille", "how cells are drawn at a terminal", default="ascii"),
        Option("--blank", "draw on an empty field, in place of a seed"),
        *UNIVERSE_OPTIONS,
        *ENGINE_OPTIONS,
    ],
    [
        "life acorn --speed 30 --style braille",
        "life --speed 5 < patterns/gosper_gun.txt",
        "life --random 0.3 --size 160x90 --style blocks",
        "life --blank --edges plane",
        "life - --size 25x10 --edges dead --step",
    ],
    operand="SEED",
)


def main(arguments: list[str]) -> int:
    options = COMMAND.parse(arguments)
    _check(options)
    if os.isatty(1) and not options.step and not options.last:
        return _explore(options)
    universe = _open(options, note)
    if options.last:
        plain.print_last(universe, options.generations)
    else:
        plain.print_frames(universe, options.generations, plain.Asker() if options.step else None)
    return 0


def _check(options: Arguments) -> None:
    request_of(options)
    if options.step and options.last:
        raise UsageError("--step shows every frame and --last only one: leave out one or the other")
    if options.blank and (options.seed is not None or options.random is not None or _describes_seed(options)):
        raise UsageError("--blank takes the place of a seed: leave out one or the other")


def _describes_seed(options: Arguments) -> bool:
    return getattr(options, "from") is not None or options.alive is not None or bool(options.pick)


def _explore(options: Arguments) -> int:
    import termios

    from life.player.game import Game
    from life.player.loop import play

    heard: list[str] = []

    def hear(text: str) -> None:
        """The full screen hides stderr until the end, so it shows the notes too."""
        note(text)
        heard.append(text)

    game = Game(_open(options, hear), options.speed, options.generations)
    if os.isatty(0) and (options.seed == "-" or (options.seed is None and _describes_seed(options))):
        termios.tcflush(0, termios.TCIFLUSH)  # what was pasted after a typed seed is not keys
    name = (options.seed or "").strip("-")
    return play(game, options.style, name, heard, drawing=options.blank)


def _open(options: Arguments, notes: Notes) -> Handle:
    if options.blank:
        return formats.load(None, request_of(options), settings_of(options), notes)
    if options.random is not None or options.seed not in (None, "-"):
        return open_universe(options, notes=notes)
    seed_is_optional = options.seed is None and not _describes_seed(options)
    if sys.stdin is None or os.isatty(0):
        return _open_default(options, notes) if seed_is_optional else open_universe(options, notes=notes)
    if options.step:
        from life.cli.typed import read_to_end_of_list

        seed = read_to_end_of_list()
    else:
        seed = seeds.read_standard_input()
    if seed_is_optional and (not seed.data or seed.data.isspace()):
        return _open_default(options, notes)
    return open_universe(options, seed, notes)


def _open_default(options: Arguments, notes: Notes) -> Handle:
    def open_on_field(name: str) -> Handle:
        seed = library.seed(name)
        seed.home = "field"
        universe = open_universe(options, seed, notes)
        notes(f"no seed was given, so this is {name}; `life patterns` lists the others")
        return universe

    try:
        return open_on_field(DEFAULT_PATTERN if os.isatty(1) else DEFAULT_PATTERN_IN_A_PIPE)
    except SeedError:
        return open_on_field(DEFAULT_PATTERN_FOR_SMALL_FIELDS)
