"""`life run`: advances with no screen, then reports or saves."""

from __future__ import annotations

from life._console.progress import advance_with_progress
from life._core.formats import SAVED_FORMATS
from life._core.handle import window_of
from life.cli.options import (
    ENGINE_OPTIONS,
    JSON,
    SEED_HELP,
    UNIVERSE_OPTIONS,
    generations_option,
    open_universe,
)
from life.cli.parser import Command, Option, one_of
from life.cli.pictures import PICTURE_OPTIONS, picture_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._core.handle import Handle
    from life.cli.parser import Arguments

COMMAND = Command(
    "life run",
    f"Advances a seed with no screen, then reports on it or saves it.\n\n{SEED_HELP}",
    [
        generations_option("advance N generations (0 by default)", default=0),
        Option(
            "-o, --output FILE",
            "save as the name's ending says: .rle, .mc, .cells, .lif, .pbm, .npy or .txt (a board), each "
            "also with .gz; .png; .svg; .gif, an animation of the run; or .html, a page that plays",
        ),
        Option(
            "--to FORMAT",
            f"write {', '.join(SAVED_FORMATS)} to stdout in place of the report, or to the file of -o",
            one_of(*SAVED_FORMATS),
        ),
        Option("--csv FILE", "write the population at every generation; - is stdout"),
        JSON,
        *PICTURE_OPTIONS,
        *UNIVERSE_OPTIONS,
        *ENGINE_OPTIONS,
    ],
    [
        "life run acorn -g 5206",
        "life run gosper_gun -g 10^30 --json",
        "life run acorn -g 1000 -o acorn.rle.gz --csv acorn.csv",
        "life run glider --to cells",
        "life run post.txt --pick 2 --to apgcode",
        "life run --random 0.3 --size 160x90 -g 200 -o soup.gif",
        "life run lwss --loop --cell 40 --fps 5 --theme dark -o lwss.gif",
    ],
    operand="SEED",
)


def main(arguments: list[str]) -> int:
    options = COMMAND.parse(arguments)
    if (options.output, options.to, options.csv) != (None, None, None) or picture_keywords(options):
        return _run_and_write(options)
    handle = open_universe(options)
    advance_with_progress(handle, options.generations)
    _report(handle, options)
    return 0


def _run_and_write(options: Arguments) -> int:
    from life.cli.outputs import Outputs  # a plain run starts faster without it

    outputs = Outputs(options)
    handle = open_universe(options)
    status = outputs.produce(handle)
    if status == 0 and not outputs.use_stdout:
        _report(handle, options)
    return status


def _report(handle: Handle, options: Arguments) -> None:
    print(_as_json(handle) if options.json else _in_words(handle))


def _in_words(handle: Handle) -> str:
    info, box = handle.info(), handle.bounds()
    lines = [f"Generation {info.generation}, population {handle.population()}"]
    if box:
        _, _, width, height = window_of(box)
        lines.append(f"Bounds {width}x{height}, from ({box[0]}, {box[1]}) to ({box[2]}, {box[3]})")
    return "\n".join([*lines, f"Rule {info.rule} on the {info.space}, {info.engine} engine"])


def _as_json(handle: Handle) -> str:
    """Importing json would take longer than the rest of a short run."""
    info, box = handle.info(), handle.bounds()
    rule = info.rule.replace("\\", "\\\\").replace('"', '\\"')  # a name has no control characters
    grid = f'"{info.suffix}"' if info.suffix else "null"
    return (
        f'{{"generation": {info.generation}, "population": {handle.population()}, '
        f'"bounds": {list(box) if box else "null"}, "rule": "{rule}", "states": {info.states}, '
        f'"edges": "{info.edges}", '
        f'"width": {info.width or "null"}, "height": {info.height or "null"}, "grid": {grid}, '
        f'"engine": "{info.engine}"}}'
    )
