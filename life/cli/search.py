"""`life search`: finds parents, still lifes, oscillators and spaceships."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from os.path import realpath
from typing import TypeVar

from life._analysis.wording import counted, listed
from life._binding.rules import LIFE
from life._binding.values import EDGES, parse_count
from life._files import overwriting, saving, seeds
from life._paths import Replacement, check_writable, descriptor_named
from life._universe.random import rng_number
from life._universe.universe import Universe, handle_of
from life.cli.arguments import Parser, one_of
from life.cli.console import DEFINITE_NO, NOT_KNOWN, Progress, UsageError, note, raise_on_signals, say
from life.cli.options import (
    add_generations,
    add_json,
    add_reading_options,
    open_universe,
    parse_seconds,
    parse_size,
    positive_count,
)
from life.search import pictures, speeds
from life.search.plan import Contradiction, Plan
from life.search.problems import DEFAULT_MARGIN, Drawn, Parent, Problem, recurring
from life.search.result import Result
from life.search.runner import Search
from life.search.spaces import Space
from life.search.templates import PLAIN, SYMMETRIES, symmetry_name

T = TypeVar("T")

STATUSES = {"found": 0, "none": DEFINITE_NO, "unknown": NOT_KNOWN}
# The options that only some kinds of search take.
OWN_FLAGS = {
    "parent": ("-g", "--margin", "--size", "--edges", "--from", "--alive", "--pick"),
    "still-life": ("--size",),
    "oscillator": ("--size",),
    "spaceship": ("--size", "--width", "--memory", "--checkpoint"),
    "template": (),
}
SUMMARY = f"""\
Finds patterns in any two-state rule of range 1, and prints them as RLE. The
exit status is {DEFINITE_NO} if it proves that there is none, and {NOT_KNOWN} if time runs out first.

  parent [SEED]        cells that become the seed
  still-life           a still life, in the box of --size or --known
  oscillator PERIOD    exactly that period, with every phase in the box
  spaceship SPEED      such as 2c/5, c/4d or (2,1)c/6; in the box, or of --width
  template FILE        generations drawn in 0, 1, ? and names that tie cells"""


def make_parser() -> Parser:
    parser = Parser(
        "life search KIND [WHAT]",
        SUMMARY,
        [
            "life search parent glider -g 2 --smallest",
            "life search oscillator 3 --size 8x8 | life identify",
            "life search still-life --size 5x5 --max-population 7 --all",
            "life search spaceship 2c/5 --width 15 --symmetry D2_+",
        ],
    )
    parser.option("--size", "WxH", "the box; for a parent, the seed's field", parse_size)
    parser.option("--known", "FILE", "a picture of generation 0, with ? for free cells")
    parser.option("--symmetry", "NAME", f"one of {', '.join(SYMMETRIES)}", symmetry_name, PLAIN)
    parser.option("--rule", "RULE", f"by default the seed's own, else {LIFE}")
    parser.option("--max-population", "N", "in generation 0", parse_count)
    parser.switch("--smallest", "go on until the least population is proved")
    parser.option("--count", "N", "how many different patterns to find; 1 by default", positive_count)
    parser.switch("--all", "find every one")
    parser.option("--timeout", "S", "stop after so many seconds, with what has been found", parse_seconds)
    parser.option("--workers", "N", "one a core by default", positive_count)
    parser.option("--rng", "N", "changes the solver's luck", lambda text: rng_number(parse_count(text)))
    parser.option("-o --output", "FILE", "save the finds too; several go only in a .rle")
    add_json(parser)
    add_generations(parser, "a parent from N generations back; 1 by default", 1)
    margin = f"how far a parent may reach past the seed; {DEFAULT_MARGIN} by default"
    parser.option("--margin", "N", margin, parse_count, DEFAULT_MARGIN)
    parser.option("--edges", "KIND", f"the seed's: {', '.join(EDGES)}", one_of(*EDGES))
    add_reading_options(parser)
    parser.option("--width", "N", "an orthogonal ship of any length, row by row", positive_count)
    parser.option("--memory", "MIB", "with --width, a cap", positive_count)
    parser.option("--checkpoint", "FILE", "with --width, save along the way, and resume from the file")
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    _check_usage(options)
    try:
        search = _search_of(options)
    except Contradiction as error:
        raise UsageError(str(error)) from None
    raise_on_signals()
    with Progress() as progress:
        report = _Report(search, options, progress)
        search.on_found, search.progress = report.hear, progress.tell
        try:
            return STATUSES[search.run().status]
        finally:
            report.finish(has_failed=isinstance(sys.exc_info()[1], Exception))


def _search_of(options: Namespace) -> Search:
    names = "max_population", "smallest", "count", "all", "timeout", "workers", "rng"
    plan = Plan(**{name: getattr(options, name) for name in names})
    _check_output(options, plan)
    return Search(problem_of(options), plan)


def _check_usage(options: Namespace) -> None:
    kinds = listed(list(OWN_FLAGS), "or")
    options.kind = (options.kind or "").lower().replace("_", "-")
    if options.kind not in OWN_FLAGS:
        raise UsageError(f"say what to search for: {kinds}")
    for flag in options.typed:
        takers = [kind for kind, flags in OWN_FLAGS.items() if flag in flags]
        if takers and options.kind not in takers:
            raise UsageError(f"{flag} goes only with {listed(takers, 'or')}")
    if options.kind == "still-life" and options.what is not None:
        raise UsageError(f"unexpected argument {options.what!r}: a picture goes after --known")
    if options.kind not in ("parent", "template") and not (options.size or options.known or options.width):
        raise UsageError("give the box, as in --size 8x8" + ", or a --width" * (options.kind == "spaceship"))
    if options.known == "-" and options.kind in ("parent", "template") and options.what in (None, "-"):
        raise UsageError(f"--known and the {options.kind}'s input cannot both come from stdin")


def _check_output(options: Namespace, plan: Plan) -> None:
    if options.output is None:
        return
    if options.output == "-" or descriptor_named(options.output) == 1:
        raise UsageError("the finds go to stdout already: leave out -o")
    is_plain_rle = saving.format_for(options.output) == "rle" and not saving.split_name(options.output)[2]
    if plan.count > 1 and not is_plain_rle:
        raise UsageError("several patterns can be saved only in a .rle")
    inputs = [options.known, options.checkpoint, options.what or "-"]
    is_new_checkpoint = options.checkpoint and realpath(options.checkpoint) == realpath(options.output)
    if is_new_checkpoint or any(name and overwriting.is_seed_file(options.output, name) for name in inputs):
        raise UsageError(f"-o would replace {options.output}, which the search reads: name another file")
    check_writable(options.output)


def problem_of(options: Namespace) -> Problem:
    rule, symmetry = LIFE if options.rule is None else options.rule, options.symmetry
    known = None if options.known is None else pictures.read_known(seeds.find(options.known))
    if options.kind == "parent":
        unsaid = dict.fromkeys(("random", "rng", "threads", "marks", "no_marks"))
        seed = open_universe(Namespace(**vars(options) | unsaid, seed=options.what, engine="auto"))
        return Parent(seed, options.generations, options.margin, known, symmetry)
    if options.kind == "template":
        file = _operand(options, str, "template FILE")
        text = seeds.read_standard_input() if file == "-" else seeds.read_file(file)
        return Drawn(Space.plane(rule), pictures.read_template(text), known, symmetry)
    period, shift = 1, (0, 0)
    if options.kind == "oscillator":
        period = _operand(options, lambda text: positive_count(text.lstrip("pP")), "oscillator 3")
    elif options.kind == "spaceship":
        period, shift = _operand(options, speeds.parse, "spaceship 2c/5")
    by_rows = options.width, options.memory, options.checkpoint
    return recurring(rule, (period, shift), options.size, known, symmetry, *by_rows)


def _operand(options: Namespace, convert: Callable[[str], T], example: str) -> T:
    if options.what is None:
        raise UsageError(f"say which {options.kind}, as in `life search {example}`")
    try:
        return convert(options.what)
    except ValueError as error:
        raise UsageError(f"{options.kind}: {error}") from None


class _Report:
    """Patterns go to stdout, which can then be piped. What may yet be beaten goes to stderr."""

    def __init__(self, search: Search, options: Namespace, progress: Progress) -> None:
        self._search, self._options, self._progress = search, options, progress
        self._printed = 0

    def hear(self, pattern: Universe) -> None:
        self._progress.erase()
        if self._search.is_minimising:
            rows = "".join(line for line in _cells_text(pattern).splitlines() if line[:1] not in "#x")
            note(f"{counted(pattern.population, 'cell')} so far: {rows}")
        else:
            self._print_new(self._search.patterns)

    def finish(self, has_failed: bool) -> None:
        """The file comes first, since stdout may be a pipe that has closed."""
        self._progress.erase()
        result = self._search.result
        try:
            self._save(result.patterns)
        finally:
            self._print_new(result.patterns)
            if not self._options.json:
                print(_rule_text(result.patterns), end="", flush=True)
            elif result.patterns or not has_failed:
                print(json.dumps(_fields_of(result)))
        if not has_failed and not self._options.json:
            (say if result.patterns else print)(str(result))

    def _print_new(self, patterns: list[Universe]) -> None:
        for pattern in () if self._options.json else patterns[self._printed :]:
            self._printed += 1
            print(_cells_text(pattern), end="", flush=True)

    def _save(self, patterns: list[Universe]) -> None:
        if self._options.output is not None and len(patterns) == 1:
            saving.save(handle_of(patterns[0]), self._options.output, notes=note)
        elif self._options.output is not None and patterns:
            with Replacement(self._options.output) as file:
                file.writelines(_cells_text(pattern).encode() for pattern in patterns)
                file.write(_rule_text(patterns).encode())


def _cells_text(pattern: Universe) -> str:
    cells, _, rule = pattern.to_text().partition("\n@RULE")
    return cells + "\n" * bool(rule)


def _rule_text(patterns: list[Universe]) -> str:
    """A rule file goes once, at the end, since it would swallow any pattern that followed it."""
    return patterns[0].to_text().removeprefix(_cells_text(patterns[0])) if patterns else ""


def _fields_of(result: Result) -> dict[str, object]:
    patterns = [pattern.to_text() for pattern in result.patterns]
    return {
        "status": result.status,
        "patterns": patterns,
        "complete": result.complete,
        "orphan": result.orphan,
    }
