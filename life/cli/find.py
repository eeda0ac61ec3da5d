"""`life find`: lists where a pattern is in a seed."""

from life._analysis.wording import table
from life._binding.formats import Request
from life._binding.handle import Handle
from life._binding.values import Settings, parse_count
from life._files import seeds
from life._files.seeds import open_seed
from life._universe.find import Match, find
from life.cli.arguments import Parser
from life.cli.console import UsageError, advance_with_progress, json_text, note
from life.cli.options import SEED_HELP, add_generations, add_json, add_seed_options, open_universe

TURNS = ("", "turned left", "turned round", "turned right")


def make_parser() -> Parser:
    parser = Parser(
        "life find PATTERN [SEED]",
        "Lists each place where PATTERN is in SEED, turned and flipped too, by the row\n"
        "and column of its top-left corner. PATTERN is named as SEED is, and the options\n"
        f"from --size on are about SEED.\n\n{SEED_HELP}",
        [
            "life find block gosper_gun",
            "life find glider r_pentomino -g 1103 --phases",
            "life find xs7_178c circuit.rle --margin 0 --json",
        ],
    )
    parser.option("--margin", "N", "no other cell may be this near to it; 1 by default", parse_count, 1)
    parser.switch("--phases", "in any generation of its period")
    parser.switch("--as-is", "not turned or flipped")
    add_generations(parser, "advance SEED by N first", default=0)
    add_json(parser)
    add_seed_options(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    if options.pattern is None:
        raise UsageError("name the pattern to find, and then the seed: `life find glider gun.rle`")
    if options.pattern == "-" and options.seed in (None, "-") and options.random is None:
        raise UsageError("the pattern and the seed cannot both come from stdin")
    pattern = _open_pattern(options.pattern)
    handle = open_universe(options)
    handle = handle.plain() or handle
    advance_with_progress(handle, options.generations)
    matches = find(handle, pattern, options.margin, not options.as_is, options.phases)
    if options.json:
        print(json_text([match._asdict() for match in matches]))
    else:
        print("\n".join(_report(matches)))
    return 0


def _open_pattern(name: str) -> Handle:
    seed = seeds.find(name)
    seed.home = "plane"
    return open_seed(seed, Request(), Settings(), note)


def _report(matches: list[Match]) -> list[str]:
    if not matches:
        return ["No matches."]
    rows = [("row", "col", ""), *((str(each.row), str(each.col), _in_words(each)) for each in matches)]
    heading = "1 match:" if len(matches) == 1 else f"{len(matches):,} matches:"
    return [heading, *("  " + line for line in table(rows, ">>"))]


def _in_words(match: Match) -> str:
    is_flipped, turns = divmod(match.orientation, len(TURNS))
    steps = f"phase {match.phase}" * bool(match.phase), "flipped" * is_flipped, TURNS[turns]
    return ", ".join(filter(None, steps))
