"""What a census has counted, and its report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from life._analysis.names import LIFE, commonest_first, label_of
from life._analysis.wording import counted, table
from life._api.universe import Universe
from life._core import census, formats
from life._core.census import MAX_SOUP_POPULATION, SOUP_SIDE, Sighting
from life._core.counts import whole_number
from life._core.rules import parse_rule
from life._core.values import Settings
from life._errors import LifeValueError

DEFAULT_GENERATIONS = 30_000
SOUP_LIMIT = 1 << 63
UNRESOLVED = "unresolved"
RARE = 1e-4  # of all objects; one that was seen once is rare too


@dataclass(frozen=True, kw_only=True)
class Census:
    """What soups 0 to `soups` - 1 left behind. `str` gives the report.

    `objects` counts by apgcode, commonest first. `unresolved` counts the soups that exploded, or had not
    settled within `generations`. `examples` gives the first soup for each apgcode, and for "unresolved".
    """

    rng: int
    rule: str
    generations: int
    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    unresolved: int = 0
    examples: dict[str, int] = field(default_factory=dict, repr=False)

    def soup(self, index: int) -> Universe:
        """The soup of that number, on the plane."""
        number = whole_number(index, "a soup's number", least=0)
        if number >= SOUP_LIMIT:
            raise LifeValueError("a soup's number must be below 2^63")
        handle = formats.load(None, formats.Request(edges="plane", rule=self.rule), Settings())
        handle.set_cells((0, 0, SOUP_SIDE, SOUP_SIDE), census.soup_cells(self.rng, number))
        handle.set_text(name=f"Soup {number} of --rng {self.rng}")
        return Universe._of(handle)

    def __str__(self) -> str:
        total = sum(self.objects.values())
        soups, objects = counted(self.soups, "soup"), counted(total, "object")
        lines = [f"{soups} in {self.rule} with --rng {self.rng} left {objects}."]
        rare = {code: count for code, count in self.objects.items() if count <= max(1, RARE * total)}
        if self.objects:
            rows = [self._row(code, total, code in rare) for code in self.objects]
            lines += ["", *table([("count", "share", "soup", "name", "apgcode"), *rows], ">>><")]
        if rare:
            lines += ["", "To replay a soup, give its number:", self._replay(list(rare)[-1])]
        if self.unresolved:
            reason = f"over {MAX_SOUP_POPULATION:,} cells, or not settled by generation {self.generations}"
            lines += ["", f"{counted(self.unresolved, 'soup')} unresolved ({reason}). The first:"]
            lines += [self._replay(UNRESOLVED)]
        return "\n".join(lines)

    def _row(self, code: str, total: int, is_rare: bool) -> tuple[str, ...]:
        count, soup = self.objects[code], str(self.examples[code]) if is_rare else ""
        return f"{count:,}", f"{count / total:.4%}", soup, label_of(code, parse_rule(self.rule)), code

    def _replay(self, code: str) -> str:
        rule = "" if self.rule == LIFE else f" --rule {self.rule}"
        return f"  life census --rng {self.rng}{rule} --soup {self.examples[code]} | life identify"


Census.__module__ = "life"


class Tally:
    """A census in the making. Batches must come in order, so that it always holds the first so many soups."""

    def __init__(self, start: Census) -> None:
        self._start = start
        self._counts = Counter({**start.objects, UNRESOLVED: start.unresolved})
        self._examples = dict(start.examples)
        self.soups = start.soups

    def add(self, soups: int, sightings: Iterable[Sighting]) -> None:
        for code, count, soup in sightings:
            self._counts[code] += count
            self._examples[code] = min(soup, self._examples.get(code, soup))
        self.soups += soups

    def result(self) -> Census:
        objects = commonest_first(self._counts)
        unresolved = objects.pop(UNRESOLVED)
        examples = dict(sorted(self._examples.items()))
        return replace(
            self._start, soups=self.soups, objects=objects, unresolved=unresolved, examples=examples
        )
