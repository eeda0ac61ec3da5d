"""The statistics that describe an oscillator or a spaceship, as fields of an Identity."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._binding import analysis
from life._binding.calls import text_of

if TYPE_CHECKING:
    from life._analysis.identity import Fields
    from life._binding.handle import Handle


def of_cycle(handle: Handle, period: int, *, moves: bool) -> Fields:
    """Only those that the rule and the grid give a meaning."""
    measured = analysis.measure(handle, period, is_period=True)
    if measured is None:
        return {}
    sides = handle.size()
    found = _rules(measured)
    found["min_population"], found["max_population"] = measured.min_population, measured.max_population
    if all(sides) or not handle.rule().blinks:  # or else endlessly many cells change
        found["heat"] = measured.changes / period
        if not moves:
            found |= _of_rotor(measured, period)
    if not any(sides):
        found["box"] = (
            (measured.phase_width, measured.phase_height) if moves else (measured.width, measured.height)
        )
    if measured.mod:
        found["mod"], found["symmetry"] = measured.mod, text_of(measured.symmetry)
    return found


def of_growth(complete: Handle, generations: int) -> Fields:
    """Of a gun or a puffer, which shows every one of its neighbourhoods within those generations."""
    measured = analysis.measure(complete, generations, is_period=False)
    return _rules(measured) if measured else {}


def _of_rotor(measured: Any, period: int) -> Fields:
    cells = measured.rotor + measured.stator
    return {
        "rotor": measured.rotor,
        "stator": measured.stator,
        "volatility": measured.rotor / cells,
        "strict_volatility": measured.strict_rotor / cells if period > 1 else None,
    }


def _rules(measured: Any) -> Fields:
    return {"min_rule": text_of(measured.min_rule) or None, "max_rule": text_of(measured.max_rule) or None}
