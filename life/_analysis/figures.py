"""The figures by which an oscillator or a spaceship is described, as keywords of Identity."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._analysis.congruence import ORIENTATIONS, orientations_between
from life._analysis.planes import after
from life._core import analysis
from life._core.handle import Handle, window_of

if TYPE_CHECKING:
    from life._core.analysis import Measurement

Figures = dict[str, Any]

HALF_TURN = ORIENTATIONS.index((False, True, True))
QUARTER_TURN = ORIENTATIONS.index((True, True, False))
MIRRORS = {
    ORIENTATIONS.index((False, True, False)): 0,
    ORIENTATIONS.index((False, False, True)): 1,
}  # to axis


def of_cycle(handle: Handle, period: int, *, moves: bool) -> Figures:
    """Only those that the rule and the grid give a meaning."""
    measured = analysis.measure(handle, period, is_period=True)
    if measured is None:
        return {}
    info, rule = handle.info(), handle.rule()
    figures: Figures = {"min_population": measured.min_population, "max_population": measured.max_population}
    if info.is_field or not rule.blinks:  # or else endlessly many cells change
        figures["heat"] = measured.changes / period
        if not moves:
            figures |= _of_rotor(measured, period)
    if info.edges == "plane":
        figures["box"] = (
            (measured.phase_width, measured.phase_height) if moves else (measured.width, measured.height)
        )
        if rule.is_isotropic:
            figures |= {"mod": _mod(handle, period), "symmetry": _symmetry(handle)}
            figures |= _rules(handle, measured)
    return figures


def of_engine(complete: Handle, generations: int) -> Figures:
    """Of a gun or a puffer, which shows every one of its neighbourhoods within those generations."""
    measured = analysis.measure(complete, generations, is_period=False)
    return _rules(complete, measured) if measured else {}


def _of_rotor(measured: Measurement, period: int) -> Figures:
    cells = measured.rotor + measured.stator
    return {
        "rotor": measured.rotor,
        "stator": measured.stator,
        "volatility": measured.rotor / cells,
        "strict_volatility": measured.strict_rotor / cells if period > 1 else None,
    }


def _rules(handle: Handle, measured: Measurement) -> Figures:
    rule = handle.rule()
    has_range = rule.is_table and rule.is_isotropic
    return {"min_rule": measured.min_rule, "max_rule": measured.max_rule} if has_range else {}


def _mod(plane: Handle, period: int) -> int:
    """A turn or a flip comes to nothing when it is done twice, or four times."""
    beat = 2 if plane.rule().blinks else 1
    for laps in (4, 2):
        if period % (laps * beat) == 0 and list(orientations_between(after(plane, period // laps), plane)):
            return period // laps
    return period


def _symmetry(plane: Handle) -> str:
    """Catagolue's name. Its ending says how many cells meet at the centre, or at a lone mirror."""
    kept = set(orientations_between(plane, plane))
    sides = window_of(plane.bounds() or (0, 0, 0, 0))[2:]
    across = [2 - side % 2 for side in sides]
    centre = across[0] * across[1]
    mirrors = [across[axis] for orientation, axis in MIRRORS.items() if orientation in kept]
    if QUARTER_TURN in kept:
        return f"{'D8' if mirrors else 'C4'}_{centre}"
    if HALF_TURN in kept:
        return f"C2_{centre}" if len(kept) == 2 else f"D4_{'+' if mirrors else 'x'}{centre}"
    return f"D2_+{mirrors[0]}" if mirrors else "D2_x" if len(kept) == 2 else "C1"
