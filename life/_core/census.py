"""The census, as far as C does it."""

from __future__ import annotations

import base64
import hashlib
from typing import TYPE_CHECKING, Any, NamedTuple

from life._core import formats
from life._core.calls import Sink, call, call_monitored
from life._core.native import ffi, lib
from life._core.rules import parse_rule, rule_to_c
from life._core.values import Settings
from life._errors import RuleError

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS: int = lib.ANALYSIS_MAX_GENERATIONS
MAX_SOUP_POPULATION: int = lib.CENSUS_MAX_POPULATION
SAMPLES: int = lib.CENSUS_SAMPLES
SOUP_BYTES: int = lib.CENSUS_SOUP_BYTES


class Sighting(NamedTuple):
    code: str  # or "unresolved"
    number: int
    soups: list[int]  # the first few that have one


class Record(NamedTuple):
    soup: int
    lifespan: int
    population: int


Records = tuple[Record | None, ...]  # in the order of a census_contest
NO_RECORDS: Records = (None,) * lib.CENSUS_CONTESTS


class Sowing(NamedTuple):
    """Some soups. The stencil is census_marks, and the bits are drawn from `rng` if there are none."""

    numbers: range
    stencil: bytes
    rng: int = 0
    bits: bytes | None = None


def plane_rule(text: str) -> str:
    """The rule, spelt out so that any machine can run it, if soups can run in it."""
    rule = parse_rule(text)
    if rule.grid and rule.grid.suffix:
        raise RuleError(f"a census runs on the plane: leave out the suffix of {text}")
    if not rule.is_table:
        raise RuleError(
            f"a census needs two states and a range of 1, and {rule.text} is of the {rule.family} family"
        )
    if not rule.is_isotropic:
        raise RuleError(f"a census needs an isotropic rule, and in {rule.text} an object cannot be turned")
    return rule.counts or (_as_map(text) if rule.file else rule.text)


def _as_map(text: str) -> str:
    with formats.load(None, formats.Request(edges="torus", rule=text), Settings()) as pointer:
        table = lib.facts_of_table(pointer)
    bits = int("".join(str(int(lives)) for lives in table.next), 2)
    return "MAP" + base64.b64encode(bits.to_bytes(len(table.next) // 8, "big")).decode().rstrip("=")


class Searcher:
    """Runs soups in one rule, for one thread. It gets faster as it learns the common objects."""

    def __init__(self, rule: str, names_as_catagolue: bool) -> None:
        self.settings = rule, names_as_catagolue
        out = ffi.new("census **")
        call(lib.census_create, rule_to_c(rule), names_as_catagolue, Settings().to_c(), out)
        self._pointer: Any = ffi.gc(out[0], lib.census_free)

    def run(
        self, soups: Sowing, generations: int, records: Records, keep_going: KeepGoing | None
    ) -> tuple[list[Sighting], Records] | None:
        """None if `keep_going` stopped it."""
        stencil, count = ffi.from_buffer("census_mark[]", soups.stencil), len(soups.numbers)
        bits = ffi.from_buffer("uint8_t[]", soups.bits) if soups.bits else ffi.NULL
        size = len(soups.bits) // count if soups.bits else 0
        fields = [stencil, len(stencil), bits, size, soups.rng, soups.numbers.start, count, generations]
        held = ffi.new("census_record[]", [(True, *record) if record else (False,) for record in records])
        batch, listener = ffi.new("census_batch *", fields), Sink()
        if not call_monitored(
            lib.census_run, self._pointer, batch, listener.pointer, held, keep_going=keep_going
        ):
            return None
        best = (Record(each.soup, each.lifespan, each.population) if each.is_held else None for each in held)
        return [_sighting(line) for line in listener.pieces], tuple(best)


def _sighting(line: bytes) -> Sighting:
    code, number, *soups = line.split()
    if code.startswith(b"yl"):
        stem, _, sums = code.rpartition(b"_")
        code = stem + b"_" + hashlib.md5(sums, usedforsecurity=False).hexdigest().encode()
    return Sighting(code.decode(), int(number), [int(soup) for soup in soups])


def drawn_bits(rng: int, index: int) -> bytes:
    bits = ffi.new("uint8_t[]", SOUP_BYTES)
    lib.census_draw(rng, index, bits)
    return bytes(bits)
