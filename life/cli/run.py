"""`life run`: advances with no screen, then reports or saves."""

from argparse import Namespace

from life._binding.handle import Handle
from life._binding.values import parse_device
from life._files.saving import SAVED_FORMATS
from life._geometry import window_of
from life.cli.arguments import Parser, one_of
from life.cli.console import UsageError, json_text
from life.cli.options import SEED_HELP, add_generations, add_json, add_seed_options, open_universe, read_seed
from life.cli.outputs import Outputs, add_picture_options


def make_parser() -> Parser:
    parser = Parser(
        "life run [SEED]",
        f"Advances a seed with no screen, then reports on it or saves it.\n\n{SEED_HELP}",
        [
            "life run acorn -g 5206",
            "life run gosper_gun -g 10^30 --json",
            "life run acorn -g 1000 -o acorn.rle.gz --csv acorn.csv",
            "life run glider --to cells",
            "life run post.txt --pick 2 --to apgcode",
            "life run --random 0.3 --size 160x90 -g 200 -o soup.gif",
            "life run lwss --loop --cell 40 --fps 5 --theme dark -o lwss.gif",
        ],
    )
    add_generations(parser, "advance N generations (0 by default)", default=0)
    parser.option(
        "-o --output",
        "FILE",
        "save as the name's ending says: .rle, .mc, .cells, .lif, .pbm, .npy or .txt (a board), each "
        "also with .gz; .png; .svg; .gif or .mp4, a film of the run; or .html, a page that plays",
    )
    to = f"write {', '.join(SAVED_FORMATS)} to stdout in place of the report, or to the file of -o"
    parser.option("--to", "FORMAT", to, one_of(*SAVED_FORMATS))
    parser.option("--csv", "FILE", "write the population at every generation; - is stdout")
    parser.option("--csv-from", "FILE", "start --csv with this file's lines, which lead up to the seed")
    parser.option(
        "--device", "NAME", "cpu; or cuda or cuda:N, to step a field on an NVIDIA GPU", parse_device
    )
    add_json(parser)
    add_picture_options(parser)
    add_seed_options(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    _check_device(options)
    outputs = Outputs(options)
    handle = _open(options, outputs)
    rule = handle.info().rule
    if not (options.json or options.output or options.to):  # no mark is seen, and the plain rule is faster
        handle = handle.plain() or handle
    gpu = ""
    if options.device and options.device.is_gpu:
        from life._arrays.cuda.universe import HandleOnGpu

        handle = HandleOnGpu.of(handle, options.device.number)
        gpu = handle.device.name
    status = outputs.produce(handle)
    if status == 0 and not outputs.use_stdout:
        print(_as_json(handle, gpu) if options.json else _in_words(handle, rule, gpu))
    return status


def _check_device(options: Namespace) -> None:
    if options.device and options.device.is_gpu:
        if options.loop:
            raise UsageError("--loop finds a period on the processor: leave out --loop or --device")
        if options.engine != "auto":
            raise UsageError("--engine chooses among the processor's: leave out --engine or --device")


def _open(options: Namespace, outputs: Outputs) -> Handle:
    """The seed's bytes are not kept through the run."""
    if seed := read_seed(options):
        outputs.check_against(seed)
    return open_universe(options, seed)


def _in_words(handle: Handle, rule: str, gpu: str) -> str:
    info, box = handle.info(), handle.live().bounds()
    lines = [f"Generation {info.generation}, population {handle.population()}"]
    if box:
        _, _, width, height = window_of(box)
        lines.append(f"Bounds {width}x{height}, from ({box[0]}, {box[1]}) to ({box[2]}, {box[3]})")
    return "\n".join([*lines, f"Rule {rule} on the {info.space}, {gpu or info.engine + ' engine'}"])


def _as_json(handle: Handle, gpu: str) -> str:
    info = handle.info()
    report = {
        "generation": info.generation,
        "population": handle.population(),
        "occupied": handle.occupied(),
        "bounds": handle.bounds(),
        "rule": info.rule,
        "states": info.states,
        "edges": info.edges,
        "width": info.width or None,
        "height": info.height or None,
        "grid": info.suffix or None,
        "engine": "cuda" if gpu else info.engine,
    }
    return json_text(report)
