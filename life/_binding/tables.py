"""A rule as data: the next state for every 3x3 neighbourhood, turned into a spelling or a rule file.

A table has an axis for each of the nine cells, in reading order. Flattened, that is a MAP's order.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from life._binding.calls import ffi, lib, text_of
from life._binding.values import whole_number
from life._errors import LifeTypeError, RuleError, TooBigError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Table = NDArray[np.uint8]

MAX_STATES = 5  # 1,953,125 neighbourhoods; with six states, a function would be called for about a minute
PLACES, MIDDLE = 9, 4
CORNERS, SIDES = (0, 2, 6, 8), (1, 3, 5, 7)  # in the order in which a tree asks for them
CALLS_AT_ONCE = 4096
RECHECKS = 512


class Spelling(NamedTuple):
    text: str
    states: int
    file: bytes = b""


# ---- Making a table ----


def table_of_function(function: Callable[[Any], object], states: object) -> Table:
    if not callable(function):
        raise LifeTypeError(f"from_function needs a function, not {type(function).__name__}")
    count = whole_number(states, "states", least=2)
    if count > MAX_STATES:
        raise TooBigError(
            f"a rule from a function has at most {MAX_STATES} states, since it is called for every "
            "neighbourhood: for more, write a .rule file"
        )
    table = np.empty(count**PLACES, np.uint8)
    for first in range(0, table.size, CALLS_AT_ONCE):
        numbers = np.arange(first, min(first + CALLS_AT_ONCE, table.size))
        table[numbers] = _answers(function, numbers, count)
    # One draw of a random function would otherwise be frozen into the rule, without a word.
    sample = np.linspace(0, table.size - 1, RECHECKS).round().astype(np.int64)
    if (differs := sample[table[sample] != _answers(function, sample, count)]).size:
        raise RuleError(
            f"the function gave two answers for {_neighbourhoods(differs, count)[0].tolist()}: "
            "it must depend on the cells alone"
        )
    return table.reshape((count,) * PLACES)


def _neighbourhoods(numbers: NDArray[np.int64], states: int) -> NDArray[np.int64]:
    """They are signed and wide, so that a function's arithmetic does not wrap round."""
    digits = np.stack(np.unravel_index(numbers, (states,) * PLACES), axis=1)
    return digits.astype(np.int64).reshape(-1, 3, 3)


def _answers(function: Callable[[Any], object], numbers: NDArray[np.int64], states: int) -> list[int]:
    answers: list[int] = []
    known: dict[object, int] = {state: state for state in range(states)}  # True and 1.0 find 1 too
    for cells in _neighbourhoods(numbers, states):
        answer: Any = function(cells)
        answer = answer.tolist() if getattr(answer, "shape", None) == () else answer  # of any array library
        try:
            answers.append(known[answer])
        except (KeyError, TypeError):
            given = _neighbourhoods(numbers, states)[len(answers)].tolist()  # the function may change its own
            raise RuleError(
                f"the function returned {_in_brief(answer)} for {given}: "
                f"it must return the middle cell's next state, from 0 to {states - 1}"
            ) from None
    return answers


def _in_brief(answer: object) -> str:
    if isinstance(answer, np.ndarray):
        return f"an array of shape {answer.shape}"
    return " ".join(f"{answer!r:.40}".split())


def table_of_entries(entries: ArrayLike) -> Table:
    try:
        numbers = np.asarray(entries)
    except ValueError:
        raise RuleError("the rows of a table must all be of one length") from None
    except (RuntimeError, TypeError):  # from a tensor
        raise LifeTypeError("NumPy cannot read this table: pass table.tolist()") from None
    if numbers.dtype.kind not in "biuf":
        kind = type(entries).__name__ if numbers.ndim == 0 else numbers.dtype.name
        raise LifeTypeError(f"a table is a list or an array of states, not {kind}")
    states = round(numbers.size ** (1 / PLACES))
    if states < 2 or numbers.shape not in ((states**PLACES,), (states,) * PLACES):
        raise RuleError(
            "a table has 512 entries, or n**9 for n states, in one row or on nine axes: "
            f"this has the shape {numbers.shape}"
        )
    if states > MAX_STATES:
        raise TooBigError(
            f"a rule from a table has at most {MAX_STATES} states: for more, write a .rule file"
        )
    is_state = np.isin(numbers, range(states))
    if not is_state.all():
        first = is_state.argmin()
        raise RuleError(
            f"entry {first} of the table is {numbers.flat[first]}, not a state from 0 to {states - 1}"
        )
    return numbers.astype(np.uint8).reshape((states,) * PLACES)


# ---- Spelling it ----


def spelling_of(table: Table) -> Spelling:
    """In the form that runs fastest. Equal tables have equal spellings."""
    if len(table) == 2:
        return Spelling(_two_state_text(table), 2)
    return _as_generations(table) or _as_tree(table)


def _two_state_text(table: NDArray[Any]) -> str:
    text = ffi.new("char[]", lib.LIFE_TABLE_TEXT_SIZE)
    lib.life_spell_table(ffi.from_buffer("bool[]", table.astype(bool).ravel()), text)
    return text_of(text)


def _as_generations(table: Table) -> Spelling | None:
    """If only state 1 counts, and the higher ones decay."""
    states = len(table)
    lives = table[(slice(2),) * PLACES] == 1
    expected = lives[np.ix_(*[(np.arange(states) == 1).astype(int)] * PLACES)].astype(np.uint8)
    by_middle = np.moveaxis(expected, MIDDLE, 0)
    by_middle[1] = 2 - by_middle[1]
    for state in range(2, states):
        by_middle[state] = (state + 1) % states
    text = _two_state_text(lives)
    can_be_spelt = not lives.flat[0] and not text.startswith("E")
    return Spelling(f"{text}/{states}", states) if can_be_spelt and np.array_equal(table, expected) else None


def _as_tree(table: Table) -> Spelling:
    """Each level's nodes are its distinct rows, from the leaves up."""
    states = len(table)
    ordered = table.transpose(*CORNERS, *SIDES, MIDDLE)
    without_corners = ordered[(0,) * len(CORNERS)]
    ordered = without_corners if (ordered == without_corners).all() else ordered
    entries = ordered.astype(np.int64)
    lines: list[str] = []
    for level in range(1, ordered.ndim + 1):
        nodes, places = np.unique(entries.reshape(-1, states), axis=0, return_inverse=True)
        entries = places + len(lines)
        lines += [" ".join(map(str, [level, *node])) for node in nodes.tolist()]
    name = f"Table-{hashlib.sha256(table.tobytes()).hexdigest()[:12]}"
    settings = f"num_states={states}", f"num_neighbors={ordered.ndim - 1}", f"num_nodes={len(lines)}"
    return Spelling(name, states, "\n".join([f"@RULE {name}", "@TREE", *settings, *lines, ""]).encode())
