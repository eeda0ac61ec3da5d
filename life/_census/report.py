"""Puts a census into words, with a command to replay each soup that it names."""

from __future__ import annotations

import shlex
import textwrap
from typing import NamedTuple

from life._analysis.names import label_of
from life._analysis.wording import counted, table
from life._census.records import Holder
from life._census.symmetries import PLAIN
from life._core.census import MAX_SOUP_POPULATION, SAMPLES
from life._core.rules import LIFE, parse_rule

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


class Heading(NamedTuple):
    soups: int
    rule: str
    generations: int
    rng: int | None
    root: str | None
    symmetry: str | None

    @property
    def source(self) -> str:
        """The flags that make its soups. It is empty for those of an array."""
        if self.symmetry is None:
            return ""
        seed = f"--rng {self.rng}" if self.root is None else flag_for_root(self.root)
        return seed if self.symmetry == PLAIN else f"{seed} --symmetry {self.symmetry}"

    def replay(self, soup: int) -> str:
        is_life = self.rule == LIFE
        if not self.source:
            return f'  life.identify(soups[{soup}], edges="plane"' + (
                ")" if is_life else f', rule="{self.rule}")'
            )
        rule = "" if is_life else f" --rule {self.rule}"
        return f"  life census {self.source}{rule} --soup {soup} | life identify"


def flag_for_root(root: str) -> str:
    return f"--root{'=' if root.startswith('-') else ' '}{shlex.quote(root)}"


class Report(NamedTuple):
    heading: Heading
    objects: dict[str, int]
    unresolved: int
    samples: dict[str, list[int]]
    unresolved_soups: list[int]
    records: dict[str, Holder | None]
    listed_from: int

    def __str__(self) -> str:
        heading = self.heading
        soups, objects = counted(heading.soups, "soup"), counted(sum(self.objects.values()), "object")
        source = f"with {heading.source}" if heading.source else "from an array"
        title = [f"{soups} in {heading.rule} {source} left {objects}."]
        parts = [title, *self._objects(), self._records(), self._unresolved(), self._gaps()]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _objects(self) -> list[list[str]]:
        total = sum(self.objects.values())
        rows, rare = [], []
        for code, count in self.objects.items():
            # One soup can leave an object several times, as a symmetric one does.
            is_rare = count <= max(1, RARE * total) or (len(self.samples[code]) == 1 and not self.listed_from)
            rare += [code] * is_rare
            soups = " ".join(map(str, self.samples[code][:SAMPLES_SHOWN])) if is_rare else ""
            rows.append((f"{count:,}", f"{count / total:.4%}", soups, self._label(code), code))
        listing = table([("count", "share", "soups", "name", "apgcode"), *rows], ">><<") if rows else []
        advice = f"To replay a soup, give its number. The samples have up to {SAMPLES} for each object."
        return [listing, [advice, self.heading.replay(self.samples[rare[-1]][0])] if rare else []]

    def _label(self, code: str) -> str:
        if not code.startswith("yl"):
            return label_of(code, parse_rule(self.heading.rule))
        return GROWTH_NAMES[code] if code in GROWTH_NAMES and self.heading.rule == LIFE else "(linear growth)"

    def _records(self) -> list[str]:
        lines = []
        for key, holder in self.records.items():
            if holder:
                words = RECORD_WORDS[key].format(**holder, cells=counted(holder["population"], "cell"))
                name = f" ({holder['name']})" if holder["name"] else ""
                lines += [f"{words}{name}.", self.heading.replay(holder["soup"])]
        return lines

    def _unresolved(self) -> list[str]:
        if not self.unresolved:
            return []
        reason = (
            f"over {MAX_SOUP_POPULATION:,} cells, or not settled by generation {self.heading.generations}"
        )
        shown = self.unresolved_soups[:UNRESOLVED_SHOWN]
        others = f" and {self.unresolved - len(shown):,} more" if len(shown) < self.unresolved else ""
        numbers = " ".join(map(str, shown)) + others
        listing = textwrap.wrap(numbers, WIDTH, initial_indent="  ", subsequent_indent="  ")
        replay = [self.heading.replay(soup) for soup in shown[:1]]
        return [f"{counted(self.unresolved, 'soup')} unresolved ({reason}):", *listing, *replay]

    def _gaps(self) -> list[str]:
        text = (
            f"The first release counted the soups below {self.listed_from}. The records leave those out, the "
            "lists have only the first of each kind, and those that grow are unresolved."
        )
        return textwrap.wrap(text, WIDTH) if self.listed_from else []
