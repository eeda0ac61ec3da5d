"""Writes an apgcode. Unlike the other formats, that takes running the pattern through its period."""

from __future__ import annotations

from string import digits
from typing import TYPE_CHECKING

from life._analysis.cycles import unlike_plain
from life._binding import analysis
from life._binding.rules import LIFE, CompiledRule
from life._errors import LifeValueError

if TYPE_CHECKING:
    from life._binding.calls import Notes
    from life._binding.handle import Handle

ONLY_CYCLES = "only a still life, an oscillator or a spaceship has one"


def apgcode_of(handle: Handle, notes: Notes) -> str:
    """With its rule after a slash, unless that is Life."""
    handle = handle.plain() or handle
    with handle:
        rule, info = handle.rule(), handle.info()
        if rule.has_marks:
            raise _refusal(unlike_plain(handle))
        if not rule.has_apgcodes:
            raise _refusal(
                "that needs one isotropic rule of two states or Generations, at range 1, "
                f"on squares or hexagons, unlike {rule.text}"
            )
        if handle.population() == 0:
            raise _refusal("no cell is alive")
        finding = analysis.examine(handle, analysis.DEFAULT_GENERATIONS, analysis.DEFAULT_WORK)
    if not (finding.verdict == "recurs" and finding.apgcode.startswith("x")):
        raise _refusal(_why_none(finding, "" if info.edges == "plane" else "on the plane "))
    if info.edges != "plane":
        notes(f"an apgcode drops the {info.space}, and opens on the plane: RLE keeps the edges")
    return finding.apgcode if rule.counts == LIFE else f"{finding.apgcode}/{_as_on_catagolue(rule)}"


def _as_on_catagolue(rule: CompiledRule) -> str:
    """Such as b36s23 or g4b2s34h. A rule that is not spelt with B and S stays as it is."""
    text = rule.counts or rule.text
    if rule.states > 2 and not text.startswith("MAP"):
        survivals, births, states = text.split("/")
        return f"g{rule.states}b{births}s{survivals}{states.lstrip(digits)}".lower()
    return text.lower().replace("/", "") if text.startswith("B") and "/S" in text else text


def _why_none(finding: analysis.Finding, where: str) -> str:
    if finding.verdict in ("recurs", "too big"):
        return "it is too large"
    if finding.verdict == "unknown":
        return f"{where}it has not come back within {finding.generation:,} generations"
    if finding.verdict == "grows":
        return f"{where}it grows, and {ONLY_CYCLES}"
    if finding.generation == 0:
        return f"{where}its objects move apart, and {ONLY_CYCLES}"
    fate = "settles" if finding.population else "dies"
    time = f"{finding.generation:,} generation{'s' * (finding.generation > 1)}"
    return f"{where}it {fate} after {time}, and {ONLY_CYCLES}"


def _refusal(cause: str) -> LifeValueError:
    return LifeValueError(f"the pattern has no apgcode: {cause}")
