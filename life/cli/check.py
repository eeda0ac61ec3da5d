"""`life check`: finds where another Life program goes wrong, from what it prints."""

import json
import os
import select
import stat
import time
from io import FileIO

from life._check.mistakes import EDGE_KINDS
from life._check.output import MAX_BYTES, TooFewFrames
from life._check.verdict import Exercise, Verdict, check_bytes
from life._errors import file_error
from life._files import seeds
from life.cli.arguments import Parser
from life.cli.console import UsageError, note
from life.cli.options import add_json, parse_size

WRONG = 3
JSON_KEYS = ("correct", "frames", "edges", "generation", "row", "col", "cause")
QUIET_SECONDS = 1  # after these, a user at a terminal is told what the wait is for
USUAL_SECONDS = 5
MOST_SECONDS = 30  # for a program that has printed too little by then


class Listener:
    """Gathers an output. From a pipe it may come slowly, and never end."""

    def __init__(self, file: FileIO, source: str) -> None:
        self.data = b""
        self.cut = ""  # why the reading stopped before the end
        self.has_more = True
        self._file = file
        self._source = source
        self._is_timed = stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
        self._began = time.monotonic()

    def listen(self, seconds: int) -> None:
        """Until so long after the start."""
        pieces, size = [self.data], len(self.data)
        try:
            while self.has_more and self._is_ready(seconds):
                pieces.append(self._file.read(seeds.CHUNK_BYTES))
                size += len(pieces[-1])
                self.has_more = bool(pieces[-1]) and size <= MAX_BYTES
            self.cut = f"after {seconds} seconds" if self.has_more else ""
        except KeyboardInterrupt:
            self.has_more, self.cut = False, "at Ctrl-C"
        except OSError as error:
            raise file_error(error, self._source, "read") from None
        self.data = b"".join(pieces)

    def _is_ready(self, seconds: int) -> bool:
        left = self._began + seconds - time.monotonic()
        return not self._is_timed or (left > 0 and bool(select.select([self._file], [], [], left)[0]))


def make_parser() -> Parser:
    parser = Parser(
        "life check [OUTPUT]",
        "Finds the frames in what your own Life program printed, and checks each against\n"
        "the one before. It shows the first wrong cell, and names the mistake if it can.\n"
        f"The exit status is {WRONG} if a frame is wrong.\n\n"
        f"OUTPUT is a file, or - for stdin. An endless program is read for {USUAL_SECONDS} seconds.",
        [
            "./student < board.txt | life check -",
            "life check output.txt --seed board.txt --edges dead",
            "life check output.txt --alive X --json",
        ],
    )
    parser.option(
        "--seed", "SEED", "what the program started from, if it does not print that or may misread it"
    )
    parser.choice("--edges", "|".join(EDGE_KINDS), "the kind that the program must have; by default either")
    parser.option("--rule", "RULE", "the rule that it must follow; by default the seed's own, else B3/S23")
    parser.option("--alive", "CHARS", "the symbols of the live cells")
    parser.option("--size", "WxH", "the field's size, if the output does not show it", parse_size)
    add_json(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    if options.output is None and os.isatty(0):
        raise UsageError("name the output, or pipe it in: ./student < board.txt | life check -")
    is_stdin = options.output in (None, "-")
    if is_stdin and options.seed == "-":
        raise UsageError("the output and the seed cannot both come from stdin")
    if 0 in (options.size or ()):
        raise UsageError("--size: a side must be 1 or more")
    seed = None if options.seed is None else seeds.find(options.seed)
    exercise = Exercise(
        seed=seed, edges=options.edges, rule=options.rule, alive=options.alive, size=options.size
    )
    source = seeds.STDIN if is_stdin else options.output
    with _open(0 if is_stdin else source, source) as file:
        verdict = _check_stream(Listener(file, source), exercise, source)
    print(json.dumps({key: getattr(verdict, key) for key in JSON_KEYS}) if options.json else verdict)
    return 0 if verdict.correct else WRONG


def _open(file: str | int, source: str) -> FileIO:
    try:
        return FileIO(file)
    except OSError as error:
        raise file_error(error, source, "read") from None


def _check_stream(listener: Listener, exercise: Exercise, source: str) -> Verdict:
    listener.listen(QUIET_SECONDS)
    if listener.has_more and os.isatty(2):
        note(f"reading for {USUAL_SECONDS} seconds, unless the program ends; Ctrl-C checks what has come")
    seconds = USUAL_SECONDS
    while True:
        if listener.has_more:
            listener.listen(seconds)
        try:
            return check_bytes(listener.data, exercise, note, source, listener.cut)
        except TooFewFrames:
            if not listener.has_more or seconds >= MOST_SECONDS:
                raise
        if seconds == USUAL_SECONDS and os.isatty(2):
            note(f"waiting up to {MOST_SECONDS} seconds for two frames: does the program flush its output?")
        seconds += USUAL_SECONDS
