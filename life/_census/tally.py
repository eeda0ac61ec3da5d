"""A census in the making."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from life._analysis.names import commonest_first
from life._census.batches import Outcome
from life._census.records import best_of, holders_of, records_of
from life._census.report import UNRESOLVED
from life._census.result import Census
from life._core.census import SAMPLES

UNRESOLVED_LISTED = 1000


class Tally:
    """Batches must come in order, so that it always holds the first so many soups."""

    def __init__(self, start: Census) -> None:
        self._start = start
        self._counts = Counter({**start.objects, UNRESOLVED: start.unresolved})
        self._lists = {**start.samples, UNRESOLVED: start.unresolved_soups}
        self.records = records_of(start.records)
        self.soups = start.soups

    def add(self, outcome: Outcome) -> None:
        news: dict[str, set[int]] = {}
        for code, number, soups in outcome.sightings:
            self._counts[code] += number
            news.setdefault(code, set()).update(soups)
        for code, later in news.items():
            listed, most = self._lists.get(code, []), UNRESOLVED_LISTED if code == UNRESOLVED else SAMPLES
            self._lists[code] = listed + sorted(later)[: most - len(listed)]
        self.records = best_of(self.records, outcome.records)
        self.soups += outcome.soups

    def result(self) -> Census:
        objects = commonest_first(self._counts)
        unresolved = objects.pop(UNRESOLVED)
        return replace(
            self._start,
            soups=self.soups,
            objects=objects,
            unresolved=unresolved,
            examples={code: soups[0] for code, soups in sorted(self._lists.items()) if soups},
            samples={code: self._lists[code] for code in objects},
            unresolved_soups=self._lists[UNRESOLVED],
            records=holders_of(self.records, self._start.rule),
        )
