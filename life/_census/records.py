"""The soups that hold a census's records, and Catagolue's names for such soups."""

from __future__ import annotations

from typing import NamedTuple, TypedDict

from life._core.census import Record, Records
from life._core.rules import LIFE


class Holder(TypedDict):
    soup: int
    lifespan: int
    population: int
    name: str | None


class Contest(NamedTuple):
    """In Life, Catagolue names a soup whose `figure` is at least `least`, by how many `unit`s that is."""

    key: str
    figure: str
    least: int
    unit: int
    name: str

    def score(self, record: Record) -> int:
        score: int = getattr(record, self.figure)
        return score


# In the core's order.
CONTESTS = (
    Contest("longest_lived", "lifespan", 25_000, 1000, "methuselah_{}k"),
    Contest("longest_diehard", "lifespan", 500, 100, "messless_{}h"),
    Contest("largest", "population", 3000, 100, "megasized_{}h"),
)


def best_of(earlier: Records, later: Records) -> Records:
    """A tie goes to the earlier soup."""
    pairs = zip(CONTESTS, earlier, later, strict=True)
    return tuple(max(filter(None, both), key=contest.score, default=None) for contest, *both in pairs)


def holders_of(records: Records, rule: str) -> dict[str, Holder | None]:
    pairs = zip(CONTESTS, records, strict=True)
    return {contest.key: _holder(contest, record, rule) if record else None for contest, record in pairs}


def _holder(contest: Contest, record: Record, rule: str) -> Holder:
    score = contest.score(record)
    name = contest.name.format(score // contest.unit) if rule == LIFE and score >= contest.least else None
    return Holder(soup=record.soup, lifespan=record.lifespan, population=record.population, name=name)


def records_of(holders: dict[str, Holder | None]) -> Records:
    found = (holders.get(contest.key) for contest in CONTESTS)
    return tuple(
        Record(each["soup"], each["lifespan"], each["population"]) if each else None for each in found
    )
