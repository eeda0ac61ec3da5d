"""The objects of a universe that has settled, one by one."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from life._analysis import fields
from life._analysis.congruence import orientations_between
from life._analysis.distances import parts_may_meet, parts_of
from life._analysis.names import name_of
from life._analysis.planes import plane_of, plane_of_code
from life._cells.geometry import empty_like
from life._core import analysis
from life._core.analysis import MAX_POPULATION, Cell, Finding, Specimen
from life._errors import LifeValueError, RuleError, TooBigError

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._core.handle import Handle


class _Placing(Protocol):
    """What an object needs of life.Universe, which is built on this package."""

    def copy(self) -> Any: ...


AnyUniverse = TypeVar("AnyUniverse", bound=_Placing)


@dataclass(frozen=True, repr=False, kw_only=True)
class Object(Generic[AnyUniverse]):
    """A still life, an oscillator or a spaceship in a universe that has settled.

    `displacement` is (dx, dy) in one period, or None if it stays. `phase` counts the generations since it
    had the shape that its `apgcode` spells. Under a rule that is not isotropic, there is no such code.
    """

    apgcode: str | None
    name: str | None
    period: int
    displacement: tuple[int, int] | None
    phase: int | None
    # A universe for each of many objects would cost a field's area many times over, so it is made on demand.
    _corner: Cell
    _shape: AnyUniverse = field(hash=False)
    _blank: AnyUniverse = field(compare=False)

    @property
    def cells(self) -> AnyUniverse:
        """A new universe like the one it is from, with only this object, in its place."""
        cells: AnyUniverse = self._blank.copy().place(self._shape, self._corner[1], self._corner[0])
        return cells

    def __repr__(self) -> str:
        kind = "spaceship" if self.displacement else "oscillator" if self.period > 1 else "still life"
        phase = (
            f", in phase {self.phase} of {self.period}" if self.period > 1 and self.phase is not None else ""
        )
        way = f", moving by {self.displacement}" if self.displacement else ""
        x, y = self._corner
        return f"<Object: {self.name or self.apgcode or kind} at row {y}, col {x}{phase}{way}>"


Object.__module__ = "life"


def objects_of(handle: Handle, wrap: Callable[[Handle], AnyUniverse]) -> list[Object[AnyUniverse]]:
    """In the reading order of their corners. `wrap` makes a public universe."""
    with handle:
        specimens, rule, (width, height) = _specimens(handle), handle.rule(), handle.size()
        blank = empty_like(handle)
    like = wrap(blank)

    @cache
    def describe(code: str, period: int, shape: tuple[Cell, ...]) -> dict[str, Any]:
        cells = plane_of(shape, blank)
        return {
            "apgcode": code if rule.is_isotropic else None,
            "name": name_of(code, rule) if rule.is_isotropic else None,
            "phase": _phase(code, period, cells) if rule.is_isotropic else None,
            "_shape": wrap(cells),
        }

    found = [
        Object(
            **describe(each.apgcode, each.period, each.shape),
            period=each.period,
            displacement=each.shift if any(each.shift) else None,
            _corner=(
                each.box[0] % width if width else each.box[0],
                each.box[1] % height if height else each.box[1],
            ),
            _blank=like,
        )
        for each in specimens
    ]
    return sorted(found, key=lambda each: each._corner[::-1])


def _phase(apgcode: str, period: int, cells: Handle) -> int | None:
    """A glider has the code's shape twice in a period, so the count is from the first orientation."""
    if period == 1 or apgcode.startswith("ov_"):
        return 0 if period == 1 else None
    runner, beat = plane_of_code(apgcode, cells.rule()), 2 if cells.rule().blinks else 1
    matches: list[tuple[int, int]] = []
    for phase in range(period):
        if phase % beat == cells.is_in_odd_phase():
            matches += [(orientation, phase) for orientation in orientations_between(runner, cells)]
        runner.advance(1)
    return min(matches)[1]


def _specimens(handle: Handle) -> list[Specimen]:
    if not handle.rule().is_table:
        raise RuleError(
            f"objects are told apart only with two states at a range of 1, unlike {handle.rule().text}"
        )
    if handle.population() > MAX_POPULATION:
        raise TooBigError(f"objects are listed for at most {MAX_POPULATION:,} cells")
    if handle.info().edges != "plane":
        return _separate(_opened(handle), None)
    parts = list(parts_of(handle))
    found = [_separate(part, handle.generation() if len(parts) == 1 else None) for part in parts]
    if parts_may_meet(found):
        raise _unsettled("a spaceship may yet hit another object")
    return [each for part in found for each in part]


def _opened(field: Handle) -> Handle:
    if field.rule().has_b0:
        raise RuleError("under a rule with B0, objects are told apart only on the plane")
    start, period = fields.cycle_of(field, None, None)
    generation = field.generation() + start
    if start:
        raise _unsettled(f"it {'does so at' if period else 'has not repeated by'} generation {generation}")
    opened = fields.as_on_plane(field, period)
    if opened is None:
        raise LifeValueError(
            f"the edges of the {field.info().space} take part in its cycle, so it has no objects"
        )
    return opened[0]


def _separate(plane: Handle, generation: int | None) -> list[Specimen]:
    """`generation` is the plane's, if it is the whole universe."""
    finding, specimens = analysis.separate(plane)
    if not finding.has_settled:
        raise _unsettled(_fate(finding, generation))
    if plane.population() and not specimens:
        raise TooBigError("an object's phases may add up to at most 2^24 cells")
    return specimens


def _fate(finding: Finding, generation: int | None) -> str:
    if finding.verdict == "grows":
        return f"it grows for ever, with period {finding.period}"
    if generation is None:
        return "a part of it is still changing"
    if finding.verdict == "settles":
        return f"it does so at generation {generation + finding.generation}"
    if finding.collision_ahead:
        return "a spaceship may yet hit another object"
    return f"it is still changing at generation {generation + finding.generation}"


def _unsettled(reason: str) -> LifeValueError:
    return LifeValueError(f"the universe has not settled into objects: {reason}")
