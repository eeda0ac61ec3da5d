"""`life check`: finds where another Life program goes wrong, from what it prints."""

import glob
import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from life._binding.calls import cores
from life._binding.rules import LIFE
from life._check import marking
from life._check.board import LISTS, PICTURES, board_text, telling_board
from life._check.mistakes import EDGE_KINDS
from life._check.verdict import Exercise, checkable_rule
from life._check.watching import PIPE_SECONDS, Result, check_file, check_program
from life._errors import printable
from life._files import seeds
from life._paths import Replacement, check_writable, is_stream
from life._system import system
from life.cli.arguments import Parser, one_of
from life.cli.console import (
    DEFINITE_NO,
    FAILURE,
    NOT_KNOWN,
    Progress,
    UsageError,
    complain,
    json_text,
    note,
    raise_on_signals,
)
from life.cli.options import add_json, parse_seconds, parse_size

# The worst is first.
STATUSES = {"wrong": DEFINITE_NO, "unreadable": FAILURE, "inconclusive": NOT_KNOWN, "correct": 0}
RUN_SECONDS = 10
PROGRAMS_PER_CORE = 3  # most sleep between their frames
BOARD_FORMATS = [*PICTURES, *LISTS, "rle", "cells", "life105", "life106"]


def make_parser() -> Parser:
    parser = Parser(
        "life check [FILE...]",
        "Finds the frames in what your own Life program printed, and checks each against\n"
        "the one before. It shows the first wrong cell, and names the mistake if it can.\n"
        f"The exit status is {DEFINITE_NO} if a frame is wrong, and {NOT_KNOWN} if that is not known.\n\n"
        f"FILE is an output, or - for stdin. An endless pipe is read for {PIPE_SECONDS} seconds.\n"
        "With --run, it takes the place of {} in the command. That is no sandbox.",
        [
            "life check --board 80x25 > board.txt",
            "life check --run ./student --seed board.txt --edges torus",
            "./student < board.txt | life check -",
            "life check --run 'python3 {}' *.py --seed board.txt --csv marks.csv",
        ],
    )
    parser.option(
        "--run", "COMMAND", "run the program at a terminal of its own, and read the screen", system.split
    )
    parser.option("--input", "FILE", "the program's stdin; by default the seed")
    parser.option(
        "--timeout", "S", f"when to stop the program; by default {RUN_SECONDS} seconds", parse_seconds
    )
    parser.option(
        "--seed", "SEED", "what the program starts from, if it does not print that or may misread it"
    )
    parser.choice("--edges", "|".join(EDGE_KINDS), "the kind that the program must have; by default either")
    parser.option("--rule", "RULE", "the rule that it must follow; by default the seed's own, else B3/S23")
    parser.option("--alive", "CHARS", "the symbols of the live cells")
    parser.option("--size", "WxH", "the field's size, if the output does not show it", parse_size)
    parser.option("--csv", "FILE", "write a line for each output or program; - is stdout")
    add_json(parser)
    parser.option(
        "--board", "WxH", "print a board that shows every case of the rule, and every edge", parse_size
    )
    parser.option("--to", "FORMAT", f"that board's form: {', '.join(BOARD_FORMATS)}", one_of(*BOARD_FORMATS))
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    if options.board:
        return _print_board(options)
    _check_usage(options)
    seed = None if options.seed is None else seeds.find(options.seed)
    exercise = Exercise(
        seed=seed, edges=options.edges, rule=options.rule, alive=options.alive, size=options.size
    )
    exercise.rule_for(b"")  # a fault in it is no submission's
    files: list[str] = _expanded(options.file) or ["" if options.run else "-"]
    results = _check_all(_checker(options, exercise, len(files) == 1), files, bool(options.run))
    _report(options, files, results)
    verdicts = {result.verdict.verdict for result in results}
    return next(status for verdict, status in STATUSES.items() if verdict in verdicts)


def _expanded(names: list[str]) -> list[str]:
    """Not every shell expands `*.txt`."""
    return [
        file
        for name in names
        for file in ([] if os.path.lexists(name) else sorted(glob.glob(name))) or [name]
    ]


def _print_board(options: Namespace) -> int:
    for other in [
        *(flag for flag in options.typed if flag not in ("--board", "--to", "--rule", "--alive")),
        *options.file,
    ]:
        raise UsageError(f"--board only prints a board: leave out {other}")
    form = options.to or "matrix"
    if options.alive is not None and (len(options.alive) != 1 or form not in PICTURES):
        raise UsageError(f"with --board, --alive is one symbol for --to {', '.join(PICTURES)}")
    rule = checkable_rule(options.rule or LIFE)
    width, height = options.board
    cells, is_whole = telling_board(width, height, rule)
    if not is_whole:
        note("this board shows enough for a pass, but not every case: a larger one may")
    print(board_text(cells, form, options.alive, rule), end="")
    return 0


def _check_usage(options: Namespace) -> None:
    has_gap = any("{}" in word for word in options.run or ())
    is_piped = options.run is None and options.file in ([], ["-"])
    faults = {
        "--to goes with --board": options.to,
        "--input and --timeout go with --run": options.run is None and (options.input or options.timeout),
        "--run needs a command, such as ./student": options.run == [],
        "--run needs {} where each FILE goes, as in 'python3 {}'": options.run
        and options.file
        and not has_gap,
        "name the files that take the place of {}": has_gap and not options.file,
        "- is stdin, which cannot be one of several files, or a program": "-" in options.file
        and not is_piped,
        "name the output, or run the program: life check --run ./student": (
            is_piped and not options.file and system.is_terminal(0)
        ),
        "the output and the seed cannot both come from stdin": is_piped and options.seed == "-",
        "the input and the seed cannot both come from stdin": options.input == options.seed == "-",
        "only one of --json and --csv can have stdout": options.json and options.csv == "-",
        "--size: a side must be 1 or more": 0 in (options.size or ()),
    }
    for fault in filter(faults.__getitem__, faults):
        raise UsageError(fault)
    if options.csv not in (None, "-"):
        _check_csv(options.csv)


def _check_csv(path: str) -> None:
    """Someone who takes --csv for a switch, as in `life check --csv *.out`, must not lose a submission."""
    check_writable(path)
    if os.path.isfile(path) and not is_stream(path):
        heading = marking.as_csv([]).encode()
        with open(path, "rb") as file:
            if file.read(len(heading)) not in (b"", heading):
                raise UsageError(
                    f"--csv replaces only a file that it wrote, and {path} is not one: name another"
                )


def _checker(options: Namespace, exercise: Exercise, is_alone: bool) -> Callable[[str], Result]:
    if options.run is None:
        return partial(_check_output, exercise, is_alone and system.is_terminal(2))
    stdin = exercise.seed.data if exercise.seed else None
    if options.input is not None:
        stdin = seeds.read_whole(0 if options.input == "-" else options.input, options.input)
    return partial(
        _run, options.run, None if stdin is None else bytes(stdin), options.timeout or RUN_SECONDS, exercise
    )


def _check_output(exercise: Exercise, is_watched: bool, file: str) -> Result:
    return check_file(None if file == "-" else file, exercise, note if is_watched else len)


def _run(command: list[str], stdin: bytes | None, seconds: float, exercise: Exercise, file: str) -> Result:
    """A file's name must not pass for an option, nor be sought on the PATH."""
    path = os.path.join(os.curdir, file)
    words = [
        path if word == "{}" and (at == 0 or file.startswith("-")) else word.replace("{}", file)
        for at, word in enumerate(command)
    ]
    return check_program(words, stdin, seconds, exercise, file or command[0])


def _check_all(check: Callable[[str], Result], files: list[str], is_run: bool) -> list[Result]:
    if is_run:
        raise_on_signals()  # so that no program outlives the command
    if len(files) == 1:
        return [check(files[0])]
    with Progress(len(files), "files") as progress:
        workers = cores() * (PROGRAMS_PER_CORE if is_run else 1)
        return marking.check_each(check, files, workers, progress.update)


def _report(options: Namespace, files: list[str], results: list[Result]) -> None:
    is_alone = len(files) == 1
    verdicts = [result.verdict for result in results]
    for file, result in zip(files, results, strict=True):
        for text in result.notes:
            note(text if is_alone else f"{printable(file)}: {text}")
    records = [
        marking.fields_of(file or None, verdict) for file, verdict in zip(files, verdicts, strict=True)
    ]
    if is_alone and results[0].error:
        complain(str(results[0].error))
    if options.csv == "-":
        print(marking.as_csv(records), end="")
    elif options.json:
        print(json_text(records[0] if is_alone else records))
    elif not is_alone:
        print(marking.as_table(files, verdicts))
    elif not results[0].error:
        print(verdicts[0])
    if options.csv not in (None, "-"):
        with Replacement(options.csv) as out:
            out.write(marking.as_csv(records).encode())
