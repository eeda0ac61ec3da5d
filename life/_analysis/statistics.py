"""The statistics that describe an oscillator or a spaceship, as keywords of Identity, and its symmetries."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from life._binding import analysis
from life._binding.edit import empty_like
from life._binding.handle import Handle
from life._geometry import ORIENTATIONS, Orientation, window_of

if TYPE_CHECKING:
    from life._binding.analysis import Measurement


Statistics = dict[str, Any]
HALF_TURN, QUARTER_TURN = Orientation.of_turns(2), Orientation.of_turns(1)
MIRRORS = {Orientation(negate_x=True): 0, Orientation(negate_y=True): 1}  # to the axis that each reverses


def of_cycle(handle: Handle, period: int, *, moves: bool) -> Statistics:
    """Only those that the rule and the grid give a meaning."""
    measured = analysis.measure(handle, period, is_period=True)
    if measured is None:
        return {}
    info, rule = handle.info(), handle.rule()
    found: Statistics = {"min_population": measured.min_population, "max_population": measured.max_population}
    if info.is_field or not rule.blinks:  # or else endlessly many cells change
        found["heat"] = measured.changes / period
        if not moves:
            found |= _of_rotor(measured, period)
    if info.edges == "plane":
        found["box"] = (
            (measured.phase_width, measured.phase_height) if moves else (measured.width, measured.height)
        )
        if rule.is_isotropic:
            found |= {"mod": _mod(handle, period), "symmetry": _symmetry(handle)}
            found |= _rules(handle, measured)
    return found


def of_growth(complete: Handle, generations: int) -> Statistics:
    """Of a gun or a puffer, which shows every one of its neighbourhoods within those generations."""
    measured = analysis.measure(complete, generations, is_period=False)
    return _rules(complete, measured) if measured else {}


def _of_rotor(measured: Measurement, period: int) -> Statistics:
    cells = measured.rotor + measured.stator
    return {
        "rotor": measured.rotor,
        "stator": measured.stator,
        "volatility": measured.rotor / cells,
        "strict_volatility": measured.strict_rotor / cells if period > 1 else None,
    }


def _rules(handle: Handle, measured: Measurement) -> Statistics:
    rule = handle.rule()
    has_range = rule.is_table and rule.is_isotropic
    return {"min_rule": measured.min_rule, "max_rule": measured.max_rule} if has_range else {}


def _mod(plane: Handle, period: int) -> int:
    """A turn or a flip comes to nothing when it is done twice, or four times."""
    background_period = 2 if plane.rule().blinks else 1
    for laps in (4, 2):
        if period % (laps * background_period) == 0 and _turns_in(plane, period // laps, period):
            return period // laps
    return period


def _turns_in(plane: Handle, gap: int, period: int) -> bool:
    """Where two rules alternate, one match across an odd gap says nothing of the generations after it."""
    now, later = plane.copy(), plane.after(gap)
    turns = set(orientations_between(later, now))
    for _ in range(period if plane.rule().alternates and gap % 2 else 0):
        if turns:
            now.advance(1)
            later.advance(1)
            turns &= set(orientations_between(later, now))
    return bool(turns)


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


def orientations_between(pattern: Handle, other: Handle) -> Iterator[Orientation]:
    """Those that turn `pattern` into `other`, but for its place. `other` must be on the plane."""
    box, other_box = pattern.bounds(), other.bounds()
    if box is None or other_box is None or pattern.population() != other.population():
        return
    x, y, width, height = window_of(other_box)
    turned = empty_like(other)
    for turn in ORIENTATIONS:
        left, top, *size = window_of(turn.box(box))
        if size == [width, height]:
            turned.clear()
            turned.place(pattern, x - left, y - top, turn)
            if turned.same_cells(other):
                yield turn
