"""What a census has counted, and its report, which has a command to replay each soup that it names."""

from __future__ import annotations

import textwrap
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, TypedDict

from life._analysis.names import label_of
from life._analysis.wording import counted, table
from life._binding import formats
from life._binding.census import SAMPLES
from life._binding.rules import LIFE, parse_rule
from life._binding.values import Settings, whole_number
from life._census.soups import Source, is_on_hexagons
from life._errors import LifeValueError
from life._symmetries import PLAIN
from life._system import system
from life._universe.universe import Universe

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups

DEFAULT_GENERATIONS = 100_000
SOUP_LIMIT = 1 << 63
UNRESOLVED = "unresolved"
RARE = 1e-4  # of all objects; one that was seen once is rare too
SAMPLES_SHOWN = 3
UNRESOLVED_SHOWN = 100
WIDTH = 80
# Charles Corderman found both, in 1971.
GROWTH_NAMES = {
    "yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "block-laying switch engine",
    "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": "glider-producing switch engine",
}
RECORD_WORDS = {
    "longest_lived": "Longest-lived: soup {soup} settles at generation {lifespan}, with {cells}",
    "longest_diehard": "Longest diehard: soup {soup} is gone at generation {lifespan}",
    "largest": "Largest: soup {soup} has {cells} when it settles, at generation {lifespan}",
}


class Holder(TypedDict):
    """The soup that holds a record."""

    soup: int
    lifespan: int
    population: int
    name: str | None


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
        cells = source_of(self, vars(self).get("_own")).cells(number)
        handle = formats.load(None, formats.Request(edges="plane", rule=self.rule), Settings())
        if cells:
            columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
            states = bytes((x, y) in cells for y in rows for x in columns)
            handle.set_cells((columns.start, rows.start, len(columns), len(rows)), states)
        handle.set_text(name=f"Soup {number} of {_source_flags(self) or 'an array'}")
        return Universe._of(handle)

    def __str__(self) -> str:
        return _report(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state if "samples" in state else vars(from_first_release(state)))


Census.__module__ = "life"


def source_of(census: Census, own: OwnSoups | None) -> Source:
    return Source(census.rng, census.root, census.symmetry, own, is_on_hexagons(census.rule))


def with_own_soups(census: Census, own: OwnSoups | None) -> Census:
    """They are no field, so that a census's fields stay fit for JSON."""
    if own is not None:
        vars(census)["_own"] = own
    return census


def fields_of(census: Census) -> dict[str, Any]:
    """For JSON, which has `listed_from` only where it matters."""
    return {key: value for key, value in asdict(census).items() if key != "listed_from" or value}


def _first_samples(examples: dict[str, int]) -> dict[str, list[int]]:
    return {code: [soup] for code, soup in examples.items() if code != UNRESOLVED}


def from_first_release(fields: dict[str, Any]) -> Census:
    examples = fields["examples"]
    unresolved = [examples[UNRESOLVED]] if UNRESOLVED in examples else []
    samples = _first_samples(examples)
    return Census(**fields, samples=samples, unresolved_soups=unresolved, listed_from=fields["soups"])


def _source_flags(census: Census) -> str:
    """The flags that make its soups. There are none for those of an array."""
    if census.symmetry is None:
        return ""
    seed = f"--rng {census.rng}"
    if census.root is not None:
        seed = f"--root{'=' if census.root.startswith('-') else ' '}{system.quote(census.root)}"
    return seed if census.symmetry == PLAIN else f"{seed} --symmetry {census.symmetry}"


def _replay(census: Census, soup: int) -> str:
    if flags := _source_flags(census):
        rule = "" if census.rule == LIFE else f" --rule {census.rule}"
        return f"  life census {flags}{rule} --soup {soup} | life identify"
    rule = "" if census.rule == LIFE else f', rule="{census.rule}"'
    return f'  life.identify(soups[{soup}], edges="plane"{rule})'


def _report(census: Census) -> str:
    soups, objects = counted(census.soups, "soup"), counted(sum(census.objects.values()), "object")
    source = f"with {flags}" if (flags := _source_flags(census)) else "from an array"
    title = [f"{soups} in {census.rule} {source} left {objects}."]
    parts = [title, *_objects(census), _records(census), _unresolved(census), _gaps(census)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _objects(census: Census) -> list[list[str]]:
    total, samples = sum(census.objects.values()), census.samples or _first_samples(census.examples)
    rows, rare = [], []
    for code, count in census.objects.items():
        # One soup can leave an object several times, as a symmetric one does.
        is_rare = count <= max(1, RARE * total) or (len(samples[code]) == 1 and not census.listed_from)
        rare += [code] * is_rare
        soups = " ".join(map(str, samples[code][:SAMPLES_SHOWN])) if is_rare else ""
        rows.append((f"{count:,}", f"{count / total:.4%}", soups, _label(code, census.rule), code))
    listing = table([("count", "share", "soups", "name", "apgcode"), *rows], ">><<") if rows else []
    advice = f"To replay a soup, give its number. The samples have up to {SAMPLES} for each object."
    return [listing, [advice, _replay(census, samples[rare[-1]][0])] if rare else []]


def _label(code: str, rule: str) -> str:
    if not code.startswith("yl"):
        return label_of(code, parse_rule(rule))
    return GROWTH_NAMES[code] if code in GROWTH_NAMES and rule == LIFE else "(linear growth)"


def _records(census: Census) -> list[str]:
    lines = []
    for key, holder in census.records.items():
        if holder:
            words = RECORD_WORDS[key].format(**holder, cells=counted(holder["population"], "cell"))
            name = f" ({holder['name']})" if holder["name"] else ""
            lines += [f"{words}{name}.", _replay(census, holder["soup"])]
    return lines


def _unresolved(census: Census) -> list[str]:
    if not census.unresolved:
        return []
    reason = f"exploded, or not settled by generation {census.generations}"
    shown = census.unresolved_soups[:UNRESOLVED_SHOWN]
    others = f" and {census.unresolved - len(shown):,} more" if len(shown) < census.unresolved else ""
    numbers = " ".join(map(str, shown)) + others
    listing = textwrap.wrap(numbers, WIDTH, initial_indent="  ", subsequent_indent="  ")
    replay = [_replay(census, soup) for soup in shown[:1]]
    return [f"{counted(census.unresolved, 'soup')} unresolved ({reason}):", *listing, *replay]


def _gaps(census: Census) -> list[str]:
    text = (
        f"The first release counted the soups below {census.listed_from}. The records leave those out, the "
        "lists have only the first of each kind, and those that grow are unresolved."
    )
    return textwrap.wrap(text, WIDTH) if census.listed_from else []
