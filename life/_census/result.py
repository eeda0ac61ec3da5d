"""What a census has counted."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from life._api.universe import Universe
from life._census.records import Holder
from life._census.report import UNRESOLVED, Heading, Report
from life._census.soups import Source
from life._census.symmetries import PLAIN
from life._core import formats
from life._core.counts import whole_number
from life._core.values import Settings
from life._errors import LifeValueError

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups

DEFAULT_GENERATIONS = 30_000
SOUP_LIMIT = 1 << 63


@dataclass(frozen=True, kw_only=True)
class Census:
    """What soups 0 to `soups` - 1 left behind. `str` gives the report.

    `objects` counts by apgcode, commonest first. `samples` has the first ten soups for each. `unresolved`
    counts the soups about which nothing was proved within `generations`, and `unresolved_soups` has the first
    1,000. `examples` gives just the first soup for each apgcode, and for "unresolved".

    `records` has "longest_lived", "longest_diehard" and "largest". Each is None, or a dict of `soup`,
    `lifespan`, `population`, and Catagolue's `name` if the soup earns one.

    The first release kept no records, and of each list only the first soup. `listed_from` is the number of
    soups that it counted. So that such a census equals a fresh one, those fields are no part of a comparison.
    """

    rng: int | None
    rule: str
    generations: int
    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    unresolved: int = 0
    examples: dict[str, int] = field(default_factory=dict, repr=False)
    symmetry: str | None = PLAIN
    root: str | None = None
    samples: dict[str, list[int]] = field(default_factory=dict, repr=False, compare=False)
    unresolved_soups: list[int] = field(default_factory=list, repr=False, compare=False)
    records: dict[str, Holder | None] = field(default_factory=dict, repr=False, compare=False)
    listed_from: int = field(default=0, repr=False, compare=False)

    def soup(self, index: int) -> Universe:
        """The soup of that number, on the plane."""
        number = whole_number(index, "a soup's number", least=0)
        if number >= SOUP_LIMIT:
            raise LifeValueError("a soup's number must be below 2^63")
        cells = Source(self.rng, self.root, self.symmetry, vars(self).get("_own")).cells(number)
        handle = formats.load(None, formats.Request(edges="plane", rule=self.rule), Settings())
        if cells:
            columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
            states = bytes((x, y) in cells for y in rows for x in columns)
            handle.set_cells((columns.start, rows.start, len(columns), len(rows)), states)
        handle.set_text(name=f"Soup {number} of {self._heading().source or 'an array'}")
        return Universe._of(handle)

    def __str__(self) -> str:
        lists = self.samples or first_samples(self.examples), self.unresolved_soups, self.records
        return str(Report(self._heading(), self.objects, self.unresolved, *lists, self.listed_from))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state if "samples" in state else vars(from_first_release(state)))

    def _heading(self) -> Heading:
        return Heading(self.soups, self.rule, self.generations, self.rng, self.root, self.symmetry)


Census.__module__ = "life"


def with_own_soups(counted: Census, own: OwnSoups | None) -> Census:
    """They are no field, so that a census's fields stay fit for JSON."""
    if own is not None:
        vars(counted)["_own"] = own
    return counted


def fields_of(counted: Census) -> dict[str, Any]:
    """For JSON, which has `listed_from` only where it matters."""
    return {key: value for key, value in asdict(counted).items() if key != "listed_from" or value}


def first_samples(examples: dict[str, int]) -> dict[str, list[int]]:
    return {code: [soup] for code, soup in examples.items() if code != UNRESOLVED}


def from_first_release(fields: dict[str, Any]) -> Census:
    examples = fields["examples"]
    unresolved = [examples[UNRESOLVED]] if UNRESOLVED in examples else []
    samples = first_samples(examples)
    return Census(**fields, samples=samples, unresolved_soups=unresolved, listed_from=fields["soups"])
