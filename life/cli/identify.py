"""`life identify`: says what a pattern is, or what it becomes."""

import json

from life._analysis.identify import identify_handle
from life._console.progress import Progress
from life._core.analysis import DEFAULT_GENERATIONS
from life._core.counts import parse_count
from life.cli.options import ENGINE_OPTIONS, JSON, SEED_HELP, UNIVERSE_OPTIONS, open_universe
from life.cli.parser import Command, Option

JSON_KEYS = (
    "kind",
    "period",
    "displacement",
    "speed",
    "apgcode",
    "name",
    "settles_at",
    "population",
    "objects",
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

COMMAND = Command(
    "life identify",
    "Says what a pattern is, or what it becomes: a still life, an oscillator, a\n"
    "spaceship, a gun, a puffer, a list of objects, or nothing. On a field it finds\n"
    f"the cycle. What it cannot prove, it calls unknown.\n\n{SEED_HELP}",
    [
        Option(
            "-g, --generations N",
            f"give up after N; by default {DEFAULT_GENERATIONS:,}, or fewer if slow",
            parse_count,
        ),
        JSON,
        *UNIVERSE_OPTIONS,
        *ENGINE_OPTIONS,
    ],
    [
        "life identify r_pentomino",
        "life identify xq4_6frc --json",
        "echo 'b2o$2o$bo!' | life identify --rule HighLife",
        "life identify board.txt --edges plane",
    ],
    operand="SEED",
)


def main(arguments: list[str]) -> int:
    options = COMMAND.parse(arguments)
    handle = open_universe(options)
    total = options.generations or DEFAULT_GENERATIONS
    with Progress(total, "generations") as progress:
        follow = progress.follower(0)  # the search for a field's cycle goes over some generations again
        found = identify_handle(handle, options.generations, lambda done: follow(min(done, total)))
    print(json.dumps({key: getattr(found, key) for key in JSON_KEYS}) if options.json else found)
    return 0
