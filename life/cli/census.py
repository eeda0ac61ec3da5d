"""`life census`: counts what random soups leave behind."""

from __future__ import annotations

import json
import logging
import os
import time
from argparse import Namespace
from contextlib import closing

from life._binding.calls import cores
from life._binding.rules import LIFE
from life._binding.values import parse_count
from life._census.checkpoint import Checkpoint
from life._census.cluster import Cluster
from life._census.result import DEFAULT_GENERATIONS, Census, fields_of
from life._census.runner import CensusRun, pool_of
from life._census.soups import root_text
from life._errors import LifeError
from life._paths import save_somewhere
from life._symmetries import NAMES, PLAIN, symmetry_name
from life.cli.arguments import Parser
from life.cli.console import (
    Progress,
    Signalled,
    UsageError,
    is_worth_keeping,
    note,
    raise_on_signals,
    say,
    say_how_to_go_on,
)
from life.cli.options import add_generations, add_json, add_rng, positive_count


def make_parser() -> Parser:
    parser = Parser(
        "life census",
        "Runs random soups on the plane until they settle, and counts the objects that\n"
        "they leave. One --rng or --root gives the same counts on any number of workers.",
        [
            "life census --soups 100000",
            "life census --soups 10000 --root k_example --symmetry D8_1",
            "life census --soups 1e9 --rng 7 --checkpoint census.json",
            "life census --soups 1e9 --scheduler tcp://127.0.0.1:8786",
            "life census --rng 7 --soup 1234 | life identify",
        ],
    )
    parser.option("--soups", "N", "how many soups to run", positive_count)
    add_rng(parser)
    parser.option("--root", "TEXT", "Catagolue's soups of this root, in place of --rng", root_text)
    symmetries = f"one of {', '.join(NAMES)}; {PLAIN} by default"
    parser.option("--symmetry", "NAME", symmetries, symmetry_name, PLAIN)
    parser.option("--rule", "RULE", f"such as HighLife or B3/S2-i34q; {LIFE} by default", default=LIFE)
    limit = f"a soup is unresolved after N, by default {DEFAULT_GENERATIONS:,}"
    add_generations(parser, limit)
    parser.option("--workers", "N", "one a core by default", positive_count)
    parser.option("--scheduler", "ADDRESS", "run on the workers of a Dask scheduler, on a trusted network")
    parser.option("--checkpoint", "FILE", "save along the way, and resume from the file if it exists")
    parser.option("--soup", "N", "print soup number N as RLE, in place of a census", parse_count)
    add_json(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    _check_usage(options)
    planned = CensusRun(
        options.soups or 0,
        options.rng,
        options.rule,
        options.generations,
        options.checkpoint,
        root=options.root,
        symmetry=options.symmetry,
    )
    if options.soup is not None:
        print(planned.start.soup(options.soup).to_text(), end="")
        return 0
    if planned.start.soups:
        note(f"{options.checkpoint} holds the first {planned.start.soups:,} soups")
    raise_on_signals()
    began = time.monotonic()
    try:
        with closing(planned):
            counted = _run_anywhere(planned, options)
    except (Signalled, LifeError) as cause:
        if options.checkpoint and isinstance(cause, Signalled):
            note(f"stopped: the same command goes on from {options.checkpoint}")
        elif not options.checkpoint and planned.counted.soups and is_worth_keeping(began):
            _rescue(planned.counted, words)
        raise
    print(json.dumps(fields_of(counted)) if options.json else counted)
    return 0


def _rescue(counted: Census, words: list[str]) -> None:
    def save(path: str) -> str:
        Checkpoint(path, None).save(counted)
        return path

    path = save_somewhere(f"census.{os.urandom(4).hex()}.json", save)
    say(f"the first {counted.soups:,} soups are saved as {path}")
    say_how_to_go_on(["life", "census", "--checkpoint", path, *words])


def _check_usage(options: Namespace) -> None:
    if options.soup is None and options.soups is None:
        raise UsageError("say how many soups to run, as in `life census --soups 100000`")
    if options.rng is not None and options.root is not None:
        raise UsageError("soups come from either --rng or --root: leave out one")
    if options.soup is not None and options.rng is None and options.root is None:
        raise UsageError(
            "--soup prints one soup of a census, and needs its --rng or --root; for a census, write --soups"
        )
    if options.soup is not None and any((options.soups, options.scheduler, options.checkpoint, options.json)):
        raise UsageError("--soup prints one soup: it goes only with --rng, --root, --symmetry and --rule")
    if options.scheduler is not None and options.workers:
        raise UsageError("a scheduler has its own workers: leave out --workers")


def _run_anywhere(planned: CensusRun, options: Namespace) -> Census:
    with Progress(planned.soups, "soups", planned.start.soups) as progress:
        if options.scheduler is None:
            with pool_of(options.workers or cores()) as pool:
                return planned.run(pool, progress.update)

        def note_over_bar(text: str) -> None:
            progress.erase()
            note(text)

        logging.disable()  # Dask logs tracebacks of what it recovers from, and of what becomes our one line
        with Cluster(options.scheduler, note_over_bar) as cluster:
            return planned.run(cluster.workers, progress.update)
