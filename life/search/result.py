"""The answer that a search gives."""

from __future__ import annotations

from dataclasses import dataclass, field

from life._analysis.wording import counted
from life._universe.universe import Universe

NO_ORPHAN = " It is no orphan: it has a parent without these limits, if other cells may lie round it."


@dataclass(frozen=True, kw_only=True)
class Result:
    """`status` is "found", "none" (which is proved) or "unknown". `str` says it in words, with the bounds.

    `complete` is whether there can be no more, or with `smallest`, none smaller. When there is no parent,
    `orphan` is whether no surroundings at all would help, which proves a Garden of Eden. It is None for other
    searches, and if time ran out first.
    """

    status: str
    patterns: list[Universe]
    complete: bool
    orphan: bool | None = None
    _words: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return self._words


Result.__module__ = "life.search"


def result_of(
    sought: str,
    patterns: list[Universe],
    wanted: float,
    *,
    complete: bool,
    is_least: bool | None,
    orphan: bool | None,
) -> Result:
    """`is_least` is None unless the smallest was asked for."""
    status = "found" if patterns else "none" if complete else "unknown"
    if status == "none":
        words = f"There is no {sought}."
        if orphan is not None:
            words += " No surroundings would help: it is a Garden of Eden." if orphan else NO_ORPHAN
    elif status == "unknown":
        words = f"The search stopped with no {sought}: there may still be one."
    else:
        words = f"Found {counted(len(patterns), 'pattern')}: {sought}."
        if is_least is not None:
            cells = counted(patterns[0].population, "cell")
            words += f" None has fewer than {cells}." if is_least else f" One may have fewer than {cells}."
        words += " There are no more." * (complete and (is_least is None or len(patterns) > 1))
        words += " The search stopped early: there may be more." * (not complete and len(patterns) < wanted)
    return Result(status=status, patterns=patterns, complete=complete, orphan=orphan, _words=words)
