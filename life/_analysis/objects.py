"""The objects of a universe that has settled, one by one."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from life._analysis.cycles import as_on_plane, cycle_of_field, unlike_plain
from life._analysis.names import name_of
from life._binding import analysis
from life._binding.analysis import MAX_POPULATION, MAX_SIDE, Finding, Specimen
from life._binding.edit import empty_like, plane_of
from life._errors import LifeValueError, RuleError, TooBigError
from life._geometry import Cell

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from life._binding.handle import Handle
    from life._geometry import Box

BANDS = 256  # into which a pattern is divided, in search of an empty one
REACH = 2  # cells this close share a neighbour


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
        plain = (handle.plain() if handle.rule().states > 2 else None) or handle
        specimens, rule, (width, height) = _specimens(plain), plain.rule(), handle.size()
        names = {
            code: name_of(code, rule) for code in {each.apgcode for each in specimens if rule.has_apgcodes}
        }
        shapes = {
            look: wrap(plane_of(look[0], plain, look[1]))
            for look in {(each.shape, each.states) for each in specimens}
        }
        blank = wrap(empty_like(handle))
    found = [
        Object(
            apgcode=each.apgcode if rule.has_apgcodes else None,
            name=names.get(each.apgcode),
            phase=(each.phase if each.period > 1 else 0) if rule.has_apgcodes else None,
            period=each.period,
            displacement=each.shift if any(each.shift) else None,
            _corner=(
                each.box[0] % width if width else each.box[0],
                each.box[1] % height if height else each.box[1],
            ),
            _shape=shapes[each.shape, each.states],
            _blank=blank,
        )
        for each in specimens
    ]
    return sorted(found, key=lambda each: each._corner[::-1])


def _specimens(handle: Handle) -> list[Specimen]:
    if handle.rule().has_marks:
        raise LifeValueError(f"the universe has no objects that run alone: {unlike_plain(handle)}")
    if not handle.rule().has_objects:
        raise RuleError(
            "objects are told apart only in one rule of two states or Generations, at a range of 1, "
            "on squares or hexagons, "
            f"unlike {handle.rule().text}"
        )
    if handle.population() > MAX_POPULATION:
        raise TooBigError(f"objects are listed for at most {MAX_POPULATION:,} cells")
    is_plane = not any(handle.size())
    parts = list(parts_of(handle if is_plane else _opened(handle)))
    if len(parts) == 1:
        return _separate(*parts[0], is_whole=is_plane)
    found = [_separate(*part, is_whole=False) for part in parts]
    if parts_may_meet(found):
        raise _unsettled("a spaceship may yet hit another object")
    return [each for part in found for each in part]


def _opened(field: Handle) -> Handle:
    if field.rule().has_b0:
        raise RuleError("under a rule with B0, objects are told apart only on the plane")
    start, period = cycle_of_field(field, None, None)
    generation = field.generation() + start
    if start:
        raise _unsettled(f"it {'does so at' if period else 'has not repeated by'} generation {generation}")
    opened = as_on_plane(field, period)
    if opened is None:
        raise LifeValueError(
            f"the edges of the {field.info().space} take part in its cycle, so it has no objects"
        )
    return opened[0]


def _separate(plane: Handle, box: Box, *, is_whole: bool) -> list[Specimen]:
    finding = analysis.separate(plane, box)
    if not finding.has_settled:
        raise _unsettled(_fate(finding, plane.generation() if is_whole else None))
    if finding.population and not finding.objects:
        raise TooBigError("an object's phases may add up to at most 2^24 cells")
    return finding.objects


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


# ---- Patterns too wide to analyse at once, as ash is once its gliders have flown far ----


def parts_of(plane: Handle) -> Iterator[tuple[Handle, Box]]:
    """Cuts a pattern along empty bands, until each part is within the limit. Each comes with its bounds."""
    box = plane.bounds() or (0, 0, 0, 0)
    axis = int(box[3] - box[1] > box[2] - box[0])
    low, high = box[axis], box[axis + 2]
    if high - low < MAX_SIDE:
        yield plane, box
        return
    breadth, population = (high - low) // BANDS, plane.population()
    for band in sorted(range(1, BANDS - 1), key=lambda band: abs(2 * band - BANDS)):
        start = low + band * breadth
        before, after = (
            _without(plane, box, axis, start, high),
            _without(plane, box, axis, low, start + breadth),
        )
        if before.population() + after.population() == population:
            yield from parts_of(before)
            yield from parts_of(after)
            return
    raise TooBigError(f"the pattern runs on, with no wide gap, past the limit of {MAX_SIDE:,} cells across")


def _without(plane: Handle, box: Box, axis: int, first: int, last: int) -> Handle:
    rest = plane.copy()
    rest.erase((box[0], first, box[2], last) if axis else (first, box[1], last, box[3]))
    return rest


class Span(NamedTuple):
    """Along one axis, things stay between `low + speed * t` and `high + speed * t`."""

    low: int
    high: int
    speed: Fraction


def parts_may_meet(parts: Sequence[Sequence[Specimen]]) -> bool:
    """False only if no object ever comes near one of another part."""
    return any(
        _may_meet(one, other)
        for ones, others in combinations(map(_convoys, parts), 2)
        for one in ones
        for other in others
    )


def _convoys(part: Sequence[Specimen]) -> list[list[Span]]:
    """A moving box round the objects of each velocity. No cell strays further in a period than light does."""
    by_velocity: dict[tuple[Fraction, ...], list[Specimen]] = {}
    for each in part:
        by_velocity.setdefault(tuple(Fraction(step, each.period) for step in each.shift), []).append(each)
    return [
        [
            Span(
                min(each.box[axis] - 2 * each.period for each in convoy),
                max(each.box[axis + 2] + 2 * each.period for each in convoy),
                speed,
            )
            for axis, speed in enumerate(velocity)
        ]
        for velocity, convoy in by_velocity.items()
    ]


def _may_meet(one: Sequence[Span], other: Sequence[Span]) -> bool:
    """Whether there is a time at which they are close along both axes."""
    first: Fraction | float = 0
    last: Fraction | float = math.inf
    for spans in zip(one, other, strict=True):
        slow, fast = sorted(spans, key=lambda span: span.speed)
        to_reach, to_pass = slow.low - fast.high - REACH, slow.high - fast.low + REACH
        if closing := fast.speed - slow.speed:
            first, last = max(first, to_reach / closing), min(last, to_pass / closing)
        elif to_reach > 0 or to_pass < 0:
            return False
    return first <= last
