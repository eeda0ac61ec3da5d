"""Each kind of search: where its finds come from, how one is checked, and its bounds in words."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Iterable
from contextlib import closing
from importlib.util import find_spec

from life._binding import edit
from life._binding.handle import Handle
from life._binding.rules import AnyRule
from life._binding.values import parts_of, whole_number
from life._errors import LifeValueError, MissingExtraError, RuleError, TooBigError
from life._geometry import Cell, Shift, closed_to, window_of
from life._sat.schedule import Schedule
from life._sat.template import History, Template, early_returns, moved
from life._universe.universe import Universe, handle_of
from life.search import likeness, speeds, templates
from life.search.pictures import Picture, check_cells
from life.search.plan import Contradiction, Plan
from life.search.spaces import Space

Finds = Generator[Iterable[Cell], None, bool]  # generation 0 of each; at the end, whether there are no more
Progress = Callable[[str], None]
Speed = tuple[int, Shift]  # a period, and the shift in that time
Path = str | os.PathLike[str]

DEFAULT_MARGIN = 2
MAX_COUNTING = 10**7  # the box's cells, times the limit on them: about so many clauses count them


class Problem(ABC):
    origin: Shift = (0, 0)  # where the search's (0, 0) lies, since its coordinates have only 64 bits
    orphan: bool | None = None  # once that has been tested

    def __init__(
        self, space: Space, generations: int, sought: str, known: Picture | None, symmetry: str
    ) -> None:
        self.space, self.generations = space, generations
        conditions = ["the known cells"] if known else []
        if symmetry != templates.PLAIN:
            conditions.append(f"symmetry {symmetry}")
        self.words = ", with ".join([f"{sought}, in {space.rule.text}", *conditions])  # they can follow "no"

    @abstractmethod
    def check(self, plan: Plan) -> None:
        """Refuses what it cannot do, before any work."""

    @abstractmethod
    def finds(self, plan: Plan, most: int | None, is_minimising: bool, progress: Progress) -> Finds: ...

    @abstractmethod
    def accepts(self, history: History) -> bool: ...

    def key(self, history: History) -> Hashable:
        """The same for finds that count as one pattern."""
        return likeness.in_any_phase(self.space.tables, history)

    def without_bystanders(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        """The SAT search has left them out already."""
        return cells

    def test_for_orphan(self, plan: Plan, progress: Progress) -> None:
        """Only a search for a parent has a seed to test."""
        return


class _InBox(Problem):
    template: Template

    def check(self, plan: Plan) -> None:
        if find_spec("pysat") is None:
            raise MissingExtraError(
                'this search needs a SAT solver: run `pip install ".[search]"` in the checkout'
            )
        most = self._limit(plan.most)
        if (plan.smallest or most) and self._area * (most or self._area) > MAX_COUNTING:
            raise TooBigError(
                f"the search is too large to count its cells: the box's {self._area:,}, times the most that "
                f"may be alive, is over {MAX_COUNTING:,}"
            )

    def finds(self, plan: Plan, most: int | None, is_minimising: bool, progress: Progress) -> Finds:
        schedule = Schedule(self.template, self._guesses(), self._limit(most), is_minimising, plan.rng)
        return schedule.finds(plan.pool, plan.is_late, progress)

    def accepts(self, history: History) -> bool:
        return self.template.accepts(history)

    def _guesses(self) -> Iterable[Template]:
        return ()

    def _limit(self, most: int | None) -> int | None:
        return None if most is None or most >= self._area else most

    @property
    def _area(self) -> int:
        _, _, width, height = window_of(self.template.box)
        return width * height


class Recurring(_InBox):
    """A still life, an oscillator or a spaceship."""

    def __init__(
        self, space: Space, period: int, shift: Shift, size: object, known: Picture | None, symmetry: str
    ) -> None:
        if size is None and known is None:
            raise LifeValueError("the search needs a box: give its size, or known cells that fill it")
        sides = known[:2] if known and size is None else parts_of(size, "size", ("width", "height"))
        width, height = (whole_number(side, "each side of the size", least=1) for side in sides)
        check_cells(width, height, period + 1)
        if period % len(space.tables):
            raise LifeValueError(
                f"{space.rule.text} takes two kinds of step in turn, so a period must be even"
            )
        super().__init__(
            space, period, f"{speeds.words_for(period, shift)} in {width}x{height}", known, symmetry
        )
        self._shape = space, (0, 0, width - 1, height - 1), period, shift, symmetry
        self._has_known = known is not None
        self.template = templates.with_known(templates.recurring(*self._shape), known)

    def _guesses(self) -> Iterable[Template]:
        return () if self._has_known else templates.guesses(*self._shape)


class Parent(_InBox):
    def __init__(
        self, seed: Handle, generations: int, margin: int, known: Picture | None, symmetry: str
    ) -> None:
        generations = whole_number(generations, "generations", least=1)
        margin = whole_number(margin, "margin", least=0)
        seed = seed.live()
        space = Space.before(seed, generations)
        grid, extent = space.grid, seed.extent()
        if extent is None:
            raise LifeValueError("the seed has no live cells, round which a parent could be sought")
        left, top, width, height = window_of(extent)
        right, bottom = width - 1, height - 1
        box = closed_to((-margin, -margin, right + margin, bottom + margin), grid.width, grid.height)
        check_cells(*window_of(box)[2:], generations + 1)
        kind = "parent" if generations == 1 else f"ancestor {generations} generations back"
        place = f"on the {grid.space}" if grid.is_field else f"within a margin of {margin}"
        super().__init__(space, generations, f"{kind} {place}", known, symmetry)
        self.origin, self._extent = (left, top), (0, 0, right, bottom)
        self._cells, self._one_back = frozenset(edit.moved(seed, -left, -top).cells()), Space.before(seed, 1)
        self._key = likeness.of_parents(space)
        template = templates.ending_in(space, box, generations, self._cells)
        self.template = templates.with_known(templates.symmetric(space, template, symmetry), known)

    def key(self, history: History) -> Hashable:
        return self._key(history)

    def finds(self, plan: Plan, most: int | None, is_minimising: bool, progress: Progress) -> Finds:
        """Beside a search of several generations the test for an orphan is quick, and may spare it."""
        if self.generations > 1:
            self.test_for_orphan(plan, progress)
        if self.orphan:
            return True
        return (yield from super().finds(plan, most, is_minimising, progress))

    def test_for_orphan(self, plan: Plan, progress: Progress) -> None:
        if self.orphan is not None:
            return
        schedule = Schedule(templates.open_parent(self._one_back, self._extent, self._cells), rng=plan.rng)
        with closing(schedule.finds(plan.pool, plan.is_late, progress)) as finds:
            try:
                next(finds)
                self.orphan = False
            except StopIteration as end:
                self.orphan = end.value or None


class Drawn(_InBox):
    def __init__(self, space: Space, picture: Picture, known: Picture | None, symmetry: str) -> None:
        super().__init__(space, len(picture.frames) - 1, "pattern that fits the template", known, symmetry)
        template = templates.symmetric(space, templates.drawn(space, picture), symmetry)
        self.template = templates.with_known(template, known)

    def key(self, history: History) -> Hashable:
        return likeness.at_first(self.space.tables, history)


class OfAnyLength(Problem):
    """An orthogonal spaceship, found row by row."""

    def __init__(
        self,
        space: Space,
        speed: Speed,
        width: int,
        symmetry: str,
        memory: int | None,
        checkpoint: Path | None,
    ) -> None:
        period, self._shift = speed
        if self._shift[0]:
            raise LifeValueError("only an orthogonal spaceship can be sought by its width: give a size")
        self._width = whole_number(width, "width", least=1)
        self._symmetry, self._memory, self._checkpoint = symmetry, memory, checkpoint
        sought = f"{speeds.words_for(*speed)} of any length and a width of at most {self._width}"
        super().__init__(space, period, sought, None, symmetry)

    def check(self, plan: Plan) -> None:
        if len(self.space.tables) > 1:
            raise RuleError(
                f"a search by width needs one kind of step, unlike {self.space.rule.text}: give a size"
            )
        if plan.most is not None or plan.smallest:
            raise LifeValueError("a search by width cannot count cells: give a size, or set no limit on them")
        if plan.executor is not None:
            raise LifeValueError("a search by width runs on this machine's threads: leave out the executor")

    def finds(self, plan: Plan, most: int | None, is_minimising: bool, progress: Progress) -> Finds:
        from life.search.rows import ships

        return ships(
            self.space.rule,
            period=self.generations,
            shift=-self._shift[1],
            width=self._width,
            symmetry=self._symmetry,
            workers=plan.workers,
            memory=self._memory,
            checkpoint=self._checkpoint,
            should_stop=plan.is_late,
            progress=progress,
        )

    def without_bystanders(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        """Of ships that fly side by side, one is kept. The others come up by themselves too."""
        if self._symmetry != templates.PLAIN:
            return cells
        objects = Universe._of(self.space.universe_of(cells)).objects()
        whole = (handle_of(each.cells).cells() for each in objects if each.period == self.generations)
        return next(whole, cells)

    def accepts(self, history: History) -> bool:
        columns = {x for cells in history for x, _ in cells}
        returns = [*early_returns(self.generations, self._shift, 1), (self.generations, self._shift)]
        *early, on_time = (history[time] == moved(history[0], shift) for time, shift in returns)
        return on_time and not any(early) and bool(columns) and max(columns) - min(columns) < self._width


def recurring(
    rule: AnyRule,
    speed: Speed,
    size: object,
    known: Picture | None,
    symmetry: str,
    width: int | None = None,
    memory: int | None = None,
    checkpoint: Path | None = None,
) -> Problem:
    """In a box, or with a width, of any length."""
    if width is None:
        if memory is not None or checkpoint is not None:
            raise Contradiction("--memory and --checkpoint go with --width")
        return Recurring(Space.plane(rule), *speed, size, known, symmetry)
    if size is not None or known is not None:
        raise Contradiction("a search by --width has no box: leave out the size and any known cells")
    return OfAnyLength(Space.plane(rule), speed, width, symmetry, memory, checkpoint)
