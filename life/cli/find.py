"""`life find`: lists where a pattern is in a seed."""

import json

from life._analysis.wording import table
from life._cells import matching
from life._console.messages import UsageError, note
from life._console.progress import advance_with_progress
from life._core.counts import parse_count
from life._core.formats import Request
from life._core.handle import Handle
from life._core.values import Settings
from life._files import seeds
from life._files.opening import open_seed
from life.cli.options import (
    ENGINE_OPTIONS,
    JSON,
    SEED_HELP,
    UNIVERSE_OPTIONS,
    generations_option,
    open_universe,
)
from life.cli.parser import Command, Option

TURNS = ("", "turned left", "turned round", "turned right")

COMMAND = Command(
    "life find",
    "Lists each place where PATTERN is in SEED, turned and flipped too, by the row\n"
    "and column of its top-left corner. PATTERN is named as SEED is, and the options\n"
    f"from --size on are about SEED.\n\n{SEED_HELP}",
    [
        Option("--margin N", "no other cell may be this near to it; 1 by default", parse_count, 1),
        Option("--phases", "in any generation of its period"),
        Option("--as-is", "not turned or flipped"),
        generations_option("advance SEED by N first", 0),
        JSON,
        *UNIVERSE_OPTIONS,
        *ENGINE_OPTIONS,
    ],
    [
        "life find block gosper_gun",
        "life find glider r_pentomino -g 1103 --phases",
        "life find xs7_178c circuit.rle --margin 0 --json",
    ],
    operand="PATTERN SEED",
)


def main(arguments: list[str]) -> int:
    options = COMMAND.parse(arguments)
    if options.pattern is None:
        raise UsageError("name the pattern to find, and then the seed: `life find glider gun.rle`")
    if options.pattern == "-" and options.seed in (None, "-") and options.random is None:
        raise UsageError("the pattern and the seed cannot both come from stdin")
    pattern = _open_pattern(options.pattern, options.marks)
    handle = open_universe(options)
    advance_with_progress(handle, options.generations)
    hits = matching.find(
        handle, pattern, matching.Search(options.margin, not options.as_is, options.phases), note
    )
    if options.json:
        keys = "row", "col", "orientation", "phase"
        print(json.dumps([dict(zip(keys, hit.values(), strict=True)) for hit in hits]))
    else:
        print("\n".join(_report(hits)))
    return 0


def _open_pattern(name: str, marks: bool) -> Handle:
    seed = seeds.find(name)
    seed.home = "plane"
    return open_seed(seed, Request(marks=marks), Settings(), note)


def _report(hits: list[matching.Hit]) -> list[str]:
    if not hits:
        return ["No matches."]
    rows = [("row", "col", ""), *((str(y), str(x), _in_words(form)) for y, x, form in hits)]
    heading = "1 match:" if len(hits) == 1 else f"{len(hits):,} matches:"
    return [heading, *("  " + line for line in table(rows, ">>"))]


def _in_words(form: matching.Form) -> str:
    is_flipped, turns = divmod(form.orientation, len(TURNS))
    steps = f"phase {form.phase}" * bool(form.phase), "flipped" * is_flipped, TURNS[turns]
    return ", ".join(filter(None, steps))
