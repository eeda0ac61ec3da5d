"""One worker's share of the soups. This may run in another process, or on another machine."""

from __future__ import annotations

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from life._census.soups import Source
from life._census.symmetries import PLAIN
from life._core.census import NO_RECORDS, Records, Searcher, Sighting
from life._errors import LifeError

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups

# Rises whenever a soup could be counted differently, so that all workers of a census count alike.
METHOD = 2

_this_thread = threading.local()


class Batch(NamedTuple):
    method: int
    rule: str
    rng: int | None
    generations: int
    soups: range
    symmetry: str | None = PLAIN
    root: str | None = None
    own: OwnSoups | None = None
    records: Records = NO_RECORDS  # of earlier soups; they spare the measuring of those that cannot win


class Outcome(NamedTuple):
    soups: int
    sightings: list[Sighting]
    seconds: float
    records: Records = NO_RECORDS


def run_batch(batch: Batch, stop: threading.Event | None = None) -> Outcome:
    if batch.method != METHOD:
        raise LifeError("a worker has another version of life-engine: install the same one everywhere")
    began = time.monotonic()
    settings = batch.rule, batch.root is not None
    searcher = getattr(_this_thread, "searcher", None)
    if searcher is None or searcher.settings != settings:
        searcher = _this_thread.searcher = Searcher(*settings)
    keep_going = None if stop is None else lambda _: not stop.is_set()
    soups = Source(batch.rng, batch.root, batch.symmetry, batch.own).sowing(batch.soups)
    found = searcher.run(soups, batch.generations, batch.records, keep_going)
    if found is None:
        raise LifeError("the census was stopped")
    sightings, records = found
    return Outcome(len(batch.soups), sightings, time.monotonic() - began, records)
