"""Runs a search: checks each find on the engine, drops any seen before, names it, and knows when to stop."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from contextlib import closing

from life._binding import edit
from life._binding.calls import ignore
from life._errors import LifeError
from life._sat.template import History
from life._universe.universe import Universe
from life.search.plan import Plan
from life.search.problems import Problem
from life.search.result import Result, result_of

NAMING_GENERATIONS = 64  # beyond the search's own, since a parent need not recur, and may take long to settle


class Search:
    """However `run` ends, `result` has all that was found.

    `on_found` hears of each pattern at once. With `smallest`, it first hears of each that beats the last.
    """

    def __init__(self, problem: Problem, plan: Plan) -> None:
        problem.check(plan)
        self.problem, self.plan = problem, plan
        self.on_found: Callable[[Universe], object] = lambda pattern: None
        self.progress: Callable[[str], None] = ignore
        self.is_minimising = plan.smallest
        self.patterns: list[Universe] = []
        self._keys: set[Hashable] = set()
        self._complete = False

    @property
    def result(self) -> Result:
        most, is_least = self.plan.most, not self.is_minimising if self.plan.smallest else None
        sought = self.problem.words + ("" if most is None else f", with a population of at most {most:,}")
        patterns = self.patterns.copy()
        orphan = self.problem.orphan if self._complete and not patterns else None
        return result_of(
            sought, patterns, self.plan.count, complete=self._complete, is_least=is_least, orphan=orphan
        )

    def run(self) -> Result:
        with closing(self.plan.pool):
            self._run_stages()
        return self.result

    def _run_stages(self) -> None:
        plan, most = self.plan, self.plan.most
        if plan.smallest:
            self.is_minimising = not self._collect(most, math.inf)
            self._complete = not self.is_minimising and (plan.count == 1 or not self.patterns)
            most = min((pattern.population for pattern in self.patterns), default=most)
        if not (self.is_minimising or self._complete):
            self._complete = self._collect(most, plan.count)
        if self._complete and not self.patterns:
            self.problem.test_for_orphan(plan, self.progress)

    def _collect(self, most: int | None, count: float) -> bool:
        """Whether there are no more."""
        with closing(self.problem.finds(self.plan, most, self.is_minimising, self.progress)) as finds:
            while len(self.patterns) < count:
                try:
                    cells = self.problem.without_bystanders(next(finds))
                except StopIteration as end:
                    return bool(end.value)
                self._take(self.problem.space.run(cells, self.problem.generations), most)
        return False

    def _take(self, history: History, most: int | None) -> None:
        if not self.problem.accepts(history) or (most is not None and len(history[0]) > most):
            raise LifeError("a find failed its check on the engine: this is a fault in life-engine")
        key = self.problem.key(history) if self.plan.count > 1 else None
        if self.is_minimising:
            self.patterns, self._keys = [self._named(history)], {key}
        elif key not in self._keys:
            self.patterns.append(self._named(history))
            self._keys.add(key)
        else:
            return
        self.on_found(self.patterns[-1])

    def _named(self, history: History) -> Universe:
        from life._analysis.identify import RECURRING, identify_handle

        handle = self.problem.space.universe_of(history[0])
        if self.problem.space.grid.edges == "plane":
            found = identify_handle(handle, NAMING_GENERATIONS + 2 * self.problem.generations)
            if found.kind in RECURRING:
                handle.set_text(found.name or found.apgcode, str(found).partition("\n")[0])
        return Universe._of(edit.moved(handle, *self.problem.origin))
