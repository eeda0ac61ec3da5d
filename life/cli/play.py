"""`life` with no subcommand: plays a seed in the explorer, or prints its frames."""

from __future__ import annotations

import itertools
import math
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from life import _library as library
from life._binding import formats
from life._binding.calls import ignore
from life._binding.handle import Handle, Watch
from life._errors import SeedError
from life._files import seeds
from life._system import system
from life.cli.arguments import COMMANDS, Parser
from life.cli.console import SIGNALLED, UsageError, advance_with_progress, note, say
from life.cli.options import add_generations, add_seed_options, open_universe, request_of, settings_of
from life.cli.typed import read_to_end_of_list

if TYPE_CHECKING:
    from life._binding.calls import Notes

DEFAULT_PATTERN = "gun_and_eater"  # on a torus, a gun alone shoots itself to pieces
DEFAULT_PATTERN_FOR_SMALL_FIELDS = "glider"
GENERATIONS_WITHOUT_A_REPEAT = 1000
QUESTION = "Go on? [Y/n] "
LONGEST_ANSWER = 4096

SUMMARY = """\
Plays Conway's Game of Life. At a terminal, ? lists the keys and q quits.
Into a pipe it prints frames, until one repeats or for 1000 generations.

SEED is a file, a name from `life patterns`, an apgcode, or - for stdin, where
you may type `row col` pairs. Without it, the seed is read from stdin; if that
is a terminal or is empty, a library pattern plays.

other commands, each with its own --help:
""" + "\n".join(f"  life {name:10}{purpose}" for name, purpose in COMMANDS.items())


def _parse_speed(text: str) -> float:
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


def make_parser() -> Parser:
    parser = Parser(
        "life [SEED]",
        SUMMARY,
        [
            "life acorn --speed 30 --style braille",
            "life --speed 5 < patterns/gosper_gun.txt",
            "life --random 0.3 --size 160x90 --style blocks",
            "life --blank --edges plane",
            "life - --size 25x10 --edges dead --step",
        ],
    )
    parser.option("--speed", "N|max", "generations a second, fractions too; 10 by default", _parse_speed, 10)
    add_generations(parser, "show the seed and N more generations, then exit")
    parser.switch("--step", "print a frame and ask whether to go on, with no full screen")
    parser.switch("--last", "print the last frame only, as plain text")
    parser.choice("--style", "ascii|blocks|braille", "how cells are drawn at a terminal", "ascii")
    parser.switch("--blank", "draw on an empty field, in place of a seed")
    add_seed_options(parser)
    return parser


def main(words: list[str]) -> int:
    try:
        return _play(make_parser().parse(words))
    except (UsageError, FileNotFoundError):
        _refuse_mistaken_command(words)
        raise


def _refuse_mistaken_command(words: list[str]) -> None:
    """A line that makes no sense to the player may have been meant for another command."""
    if words and words[0].isalpha() and not os.path.isfile(words[0]):
        import difflib  # slow to import, and only a mistake needs it

        meant = {name: f"life {name}" for name in COMMANDS} | {"help": "life --help", "play": "life SEED"}
        for close in difflib.get_close_matches(words[0].lower(), meant, n=1, cutoff=0.75):
            raise UsageError(f"unknown command {words[0]}: did you mean `{meant[close]}`?")
    for word in words:
        _refuse_if_command(word)


def _refuse_if_command(word: str) -> None:
    if word in COMMANDS:
        advice = f"; the file of that name plays as ./{word}" if os.path.isfile(word) else ""
        raise UsageError(f"the command comes first: `life {word} ...`{advice}")


def _play(options: Namespace) -> int:
    _check(options)
    if system.is_terminal(1) and not options.step and not options.last:
        return _explore(options)
    universe = _open(options, note)
    if options.last:
        _print_last(universe, options.generations)
    else:
        _print_frames(universe, options.generations, Asker() if options.step else None)
    sys.stdout.buffer.write(formats.own_rule_file(universe))
    return 0


def _check(options: Namespace) -> None:
    _refuse_if_command(options.seed)
    request_of(options)
    if options.step and options.last:
        raise UsageError("--step shows every frame and --last only one: leave out one or the other")
    if options.blank and (options.seed is not None or options.random is not None or _describes_seed(options)):
        raise UsageError("--blank takes the place of a seed: leave out one or the other")


def _describes_seed(options: Namespace) -> bool:
    return getattr(options, "from") is not None or options.alive is not None or bool(options.pick)


def _explore(options: Namespace) -> int:
    from life._system.terminal import drop_typed  # plain frames need neither the explorer nor curses
    from life.player.game import Game
    from life.player.loop import play

    heard: list[str] = []

    def hear(text: str) -> None:
        """The full screen hides stderr until the end, so it shows the notes too."""
        note(text)
        heard.append(text)

    game = Game(_open(options, hear), options.speed, options.generations)
    if system.is_terminal(0) and (options.seed == "-" or (options.seed is None and _describes_seed(options))):
        drop_typed()  # what was pasted after a typed seed is not keys
    name = (options.seed or "").strip("-")
    signal = play(game, options.style, name, heard, say, blank=options.blank)
    return SIGNALLED + signal if signal else 0


def _open(options: Namespace, notes: Notes) -> Handle:
    if options.blank:
        return formats.load(None, request_of(options), settings_of(options), notes)
    if options.random is not None or options.seed not in (None, "-"):
        return open_universe(options, notes=notes)
    seed_is_optional = options.seed is None and not _describes_seed(options)
    if sys.stdin is None or system.is_terminal(0):
        return _open_default(options, notes) if seed_is_optional else open_universe(options, notes=notes)
    seed = read_to_end_of_list() if options.step else seeds.read_standard_input()
    if seed_is_optional and (not seed.data or seed.data.isspace()):
        return _open_default(options, notes)
    return open_universe(options, seed, notes)


def _open_default(options: Namespace, notes: Notes) -> Handle:
    def open_on_field(name: str) -> Handle:
        seed = library.seed(name)
        seed.home = "field"
        universe = open_universe(options, seed, notes)
        notes(f"no seed was given, so this is {name}; `life patterns` lists the others")
        return universe

    try:
        return open_on_field(DEFAULT_PATTERN)
    except SeedError:
        return open_on_field(DEFAULT_PATTERN_FOR_SMALL_FIELDS)


# ---- Frames as plain text: the same bytes as the standalone's ----


def _print_frames(universe: Handle, generations: int | None, go_on: Callable[[], bool] | None = None) -> None:
    """With no count, and nobody at a terminal to ask, it ends at the first repeat."""
    if generations is not None:
        steps: Iterable[int] = range(generations)
    elif go_on and system.is_terminal(1):
        steps = itertools.count()
    else:
        steps = _steps_to_first_repeat(Watch(universe))
    _print_frame(universe)
    for _ in steps:
        if go_on and not go_on():
            return
        universe.advance(1)
        _print_frame(universe)


def _print_last(universe: Handle, generations: int | None) -> None:
    if generations is None:
        generations = sum(1 for _ in _steps_to_first_repeat(Watch(universe)))
    advance_with_progress(universe, generations)
    _print_frame(universe)


def _steps_to_first_repeat(watch: Watch) -> Iterator[int]:
    for done in range(GENERATIONS_WITHOUT_A_REPEAT):
        watch.run(done)
        if watch.cycle.period and done >= watch.cycle.start + watch.cycle.period:
            return
        yield done


def _print_frame(universe: Handle) -> None:
    formats.write(universe, "frame", sys.stdout.buffer.write, notes=ignore)
    sys.stdout.buffer.flush()


class Asker:
    """Asks on stderr whether to go on. The answers are the rest of stdin or, if it has none, are typed."""

    def __init__(self) -> None:
        self._stdin_has_answered = False

    def __call__(self) -> bool:
        print(QUESTION, end="", file=sys.stderr, flush=True)
        answer = sys.stdin.buffer.readline(LONGEST_ANSWER) if sys.stdin else b""
        typed = system.is_terminal(0)
        if answer:
            self._stdin_has_answered = True
        elif not typed and not self._stdin_has_answered:
            answer, typed = _read_terminal_line(), True
        if not (typed and answer.endswith(b"\n")):  # no echo has ended the question's line
            print(file=sys.stderr, flush=True)
        return bool(answer) and answer.strip() in (b"", b"y", b"Y")


def _read_terminal_line() -> bytes:
    try:
        with open(system.KEYBOARD, "rb", buffering=0) as terminal:
            return terminal.read(LONGEST_ANSWER)
    except OSError:
        return b""
