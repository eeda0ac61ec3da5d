"""One worker's share of the soups. This may run in another process, or on another machine."""

from __future__ import annotations

import threading
import time
from typing import NamedTuple

from life._core.census import Searcher, Sighting
from life._errors import LifeError

# Rises whenever a soup could be counted differently, so that old counts are never added to new ones.
METHOD = 1

_this_thread = threading.local()


class Batch(NamedTuple):
    method: int
    rule: str
    rng: int
    generations: int
    soups: range


class Outcome(NamedTuple):
    soups: int
    sightings: list[Sighting]
    seconds: float


def run_batch(batch: Batch, stop: threading.Event | None = None) -> Outcome:
    if batch.method != METHOD:
        raise LifeError("a worker has another version of life-engine: install the same one everywhere")
    began = time.monotonic()
    searcher = getattr(_this_thread, "searcher", None)
    if searcher is None or searcher.rule != batch.rule:
        searcher = _this_thread.searcher = Searcher(batch.rule)
    keep_going = None if stop is None else lambda _: not stop.is_set()
    sightings = searcher.run(batch.rng, batch.soups, batch.generations, keep_going)
    if sightings is None:
        raise LifeError("the census was stopped")
    return Outcome(len(batch.soups), sightings, time.monotonic() - began)
