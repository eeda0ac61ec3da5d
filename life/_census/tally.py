"""Adds up the batches of a census, and keeps its records."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from life._analysis.names import commonest_first
from life._binding.census import SAMPLES, Record, Records, Sighting
from life._binding.rules import LIFE
from life._census.result import UNRESOLVED, Census, Holder

UNRESOLVED_LISTED = 1000


class Outcome(NamedTuple):
    """Of one batch."""

    soups: int
    sightings: list[Sighting]
    seconds: float
    records: Records


class RecordKind(NamedTuple):
    """In Life, Catagolue names a soup whose `measure` is at least `least`, by how many `unit`s that is."""

    key: str
    measure: str
    least: int
    unit: int
    name: str

    def score(self, record: Record) -> int:
        score: int = getattr(record, self.measure)
        return score

    def holder(self, record: Record, rule: str) -> Holder:
        score = self.score(record)
        name = self.name.format(score // self.unit) if rule == LIFE and score >= self.least else None
        return Holder(soup=record.soup, lifespan=record.lifespan, population=record.population, name=name)


# In the order of a life_record_kind.
RECORD_KINDS = (
    RecordKind("longest_lived", "lifespan", 25_000, 1000, "methuselah_{}k"),
    RecordKind("longest_diehard", "lifespan", 500, 100, "messless_{}h"),
    RecordKind("largest", "population", 3000, 100, "megasized_{}h"),
)


class Tally:
    """Batches must come in order, so that it always holds the first so many soups."""

    def __init__(self, start: Census) -> None:
        self._start = start
        self._counts = Counter({**start.objects, UNRESOLVED: start.unresolved})
        self._lists = {**start.samples, UNRESOLVED: start.unresolved_soups}
        holders = (start.records.get(kind.key) for kind in RECORD_KINDS)
        self.records: Records = tuple(
            Record(each["soup"], each["lifespan"], each["population"]) if each else None for each in holders
        )
        self.soups = start.soups

    def add(self, outcome: Outcome) -> None:
        news: dict[str, set[int]] = {}
        for code, number, soups in outcome.sightings:
            self._counts[code] += number
            news.setdefault(code, set()).update(soups)
        for code, later in news.items():
            listed, most = self._lists.get(code, []), UNRESOLVED_LISTED if code == UNRESOLVED else SAMPLES
            self._lists[code] = listed + sorted(later)[: most - len(listed)]
        self.records = tuple(
            max(filter(None, both), key=kind.score, default=None)  # a tie goes to the earlier soup
            for kind, *both in zip(RECORD_KINDS, self.records, outcome.records, strict=True)
        )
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
            records={
                kind.key: kind.holder(record, self._start.rule) if record else None
                for kind, record in zip(RECORD_KINDS, self.records, strict=True)
            },
        )
