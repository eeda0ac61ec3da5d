"""`life identify`: says what a pattern is, or what it becomes."""

from life._analysis.identify import identify_handle
from life.cli.arguments import Parser
from life.cli.console import Progress, json_text
from life.cli.options import SEED_HELP, add_generations, add_json, add_seed_options, open_universe

JSON_KEYS = (
    "kind",
    "period",
    "displacement",
    "speed",
    "tail_displacement",
    "apgcode",
    "name",
    "settles_at",
    "population",
    "objects",
    "seen_growth",
    "heat",
    "volatility",
    "strict_volatility",
    "mod",
    "rotor",
    "stator",
    "min_population",
    "max_population",
    "box",
    "symmetry",
    "min_rule",
    "max_rule",
)


def make_parser() -> Parser:
    parser = Parser(
        "life identify [SEED]",
        "Says what a pattern is, or what it becomes: a still life, an oscillator, a\n"
        "spaceship, a gun, a puffer, a list of objects, or nothing. On a field it finds\n"
        f"the cycle. What it cannot prove, it calls unknown.\n\n{SEED_HELP}",
        [
            "life identify r_pentomino",
            "life identify xq4_6frc --json",
            "echo 'b2o$2o$bo!' | life identify --rule HighLife",
            "life identify board.txt --edges plane",
        ],
    )
    add_generations(parser, "give up after N, and not after some seconds' work")
    add_json(parser)
    add_seed_options(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    handle = open_universe(options)
    total = options.generations
    with Progress(total or 0, "generations") as progress:

        def keep_going(done: int) -> bool:
            if total:
                progress.update(min(done, total))  # the search for a field's cycle goes over some again
            else:
                progress.tell(f"{done:,} generations")
            return True

        found = identify_handle(handle, total, keep_going)
    print(json_text({key: getattr(found, key) for key in JSON_KEYS}) if options.json else found)
    return 0
