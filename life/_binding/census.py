"""The census, as far as C does it."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, Any, NamedTuple

from life._binding.analysis import ObjectSink
from life._binding.calls import call, call_monitored, ffi, lib, text_of
from life._binding.rules import RuleLike, parse_rule, read_rule
from life._binding.values import Settings
from life._errors import RuleError

if TYPE_CHECKING:
    from life._binding.calls import KeepGoing

MAX_GENERATIONS: int = lib.LIFE_ANALYSIS_MAX_GENERATIONS
SAMPLES: int = lib.LIFE_CENSUS_SAMPLES
SOUP_BYTES: int = lib.LIFE_SOUP_BYTES


class Sighting(NamedTuple):
    code: str  # or "unresolved"
    number: int
    soups: list[int]  # the first few that have one


class Record(NamedTuple):
    soup: int
    lifespan: int
    population: int


Records = tuple[Record | None, ...]  # in the order of a life_contest
NO_RECORDS: Records = (None,) * lib.LIFE_CONTESTS


class SoupBatch(NamedTuple):
    """The layout is an array of life_soup_cell. The bits are drawn from `rng` if there are none."""

    numbers: range
    layout: bytes
    rng: int = 0
    bits: bytes | None = None


def plane_rule(text: RuleLike) -> str:
    """The rule, spelt out so that any machine can run it, if soups can run in it."""
    given, grid = read_rule(text)
    rule = given.plain if given.has_marks else given
    if grid and grid.suffix:
        raise RuleError(f"a census runs on the plane: leave out the suffix of {text}")
    if rule.alternates:
        raise RuleError(f"a census needs one rule, not two in turn as in {rule.text}")
    if not rule.has_objects:
        raise RuleError(
            f"a census needs two states or Generations, at a range of 1, and {rule.text} is of the "
            f"{rule.family} family"
        )
    if not rule.has_apgcodes:
        raise RuleError(f"a census needs an isotropic rule, and in {rule.text} an object cannot be turned")
    return rule.portable_text or rule.text


class SoupRunner:
    """Runs soups in one rule, for one thread. It gets faster as it learns the common objects."""

    def __init__(self, rule: str, names_as_catagolue: bool) -> None:
        self.settings = rule, names_as_catagolue
        out = ffi.new("life_census **")
        call(lib.life_census_create, parse_rule(rule).pointer, names_as_catagolue, Settings().to_c(), out)
        self._pointer: Any = ffi.gc(out[0], lib.life_census_free)

    def run(
        self, soups: SoupBatch, generations: int, records: Records, keep_going: KeepGoing | None
    ) -> tuple[list[Sighting], Records] | None:
        """None if `keep_going` stopped it."""
        layout, count = ffi.from_buffer("life_soup_cell[]", soups.layout), len(soups.numbers)
        bits = ffi.from_buffer("uint8_t[]", soups.bits) if soups.bits else ffi.NULL
        size = len(soups.bits) // count if soups.bits else 0
        fields = [layout, len(layout), bits, size, soups.rng, soups.numbers.start, count, generations]
        held = ffi.new(
            "life_census_record[]", [(True, *record) if record else (False,) for record in records]
        )
        batch, sink = ffi.new("life_soup_batch *", fields), ObjectSink(_sighting)
        if not call_monitored(
            lib.life_census_run, self._pointer, batch, sink.pointer, held, keep_going=keep_going
        ):
            return None
        best = (Record(each.soup, each.lifespan, each.population) if each.is_held else None for each in held)
        return sink.items, tuple(best)


def _sighting(found: Any) -> Sighting:
    code = text_of(found.apgcode)
    if code.startswith("yl"):
        stem, _, sums = code.rpartition("_")
        code = f"{stem}_{hashlib.md5(sums.encode(), usedforsecurity=False).hexdigest()}"
    return Sighting(code, found.count, ffi.unpack(found.soups, found.soup_count))


def drawn_bits(rng: int, index: int) -> bytes:
    bits = ffi.new("uint8_t[]", SOUP_BYTES)
    lib.life_soup_draw(rng, index, bits)
    return bytes(bits)
