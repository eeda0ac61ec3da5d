"""A rule as a value: compiled, as users hold it, and read from its text."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import count, takewhile
from typing import TYPE_CHECKING, Any

from life._binding.calls import call, ffi, lib, text_of
from life._binding.rule_files import FILE_ENDING, USUAL_SEARCH, RuleSearch, options_with_file, unless_ours
from life._binding.values import Grid, c_text, check_pickle_version
from life._errors import LifeTypeError, RuleError

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import ArrayLike, NDArray

LIFE = "B3/S23"
LAST_ELEMENTARY = 255
TILINGS = ("square", "hexagonal", "triangular")  # by life_tiling

Colour = tuple[int, int, int]  # red, green, blue


class CompiledRule:
    """Holds a life_rule. life_rule_info says what the attributes mean."""

    def __init__(self, pointer: Any) -> None:
        self.pointer = ffi.gc(pointer, lib.life_rule_free)
        self._info = info = lib.life_rule_describe(pointer)
        self.text = text_of(info.text)
        self.family = text_of(info.family)
        self.portable_text = text_of(info.portable_text)
        self.counts = self.portable_text if info.is_counts else ""  # the B/S rule that it equals
        self.states: int = info.states
        self.marked_states: int = info.marked_states
        self.range: int = info.range
        self.is_spelt_out: bool = info.is_spelt_out
        self.is_users_own: bool = info.is_users_own
        self.is_table: bool = info.is_table
        self.alternates: bool = info.alternates
        self.tiling = TILINGS[info.tiling]
        self.is_triangular = self.tiling == "triangular"
        self.is_hexagonal = self.tiling == "hexagonal"
        self.is_isotropic: bool = info.is_isotropic
        self.has_objects: bool = info.has_objects
        self.has_apgcodes: bool = info.has_apgcodes
        self.is_transposable: bool = info.is_transposable
        self.reads_one_row: bool = info.reads_one_row
        self.has_b0: bool = info.has_b0
        self.blinks: bool = info.blinks
        self.has_marks: bool = info.has_marks

    @cached_property
    def plain(self) -> CompiledRule:
        """The two-state rule beneath History, Super or Investigator. Any other is its own."""
        return CompiledRule(lib.life_rule_hold(self._info.base or self.pointer))

    @cached_property
    def file(self) -> bytes:
        return bytes(ffi.string(self._info.file))

    @cached_property
    def colours(self) -> list[Colour]:
        codes = (lib.life_rule_colour(self.pointer, state) for state in range(self.states))
        return [(code >> 16, code >> 8 & 255, code & 255) for code in codes]

    @cached_property
    def state_names(self) -> list[str]:
        """A state may have none."""
        return [text_of(lib.life_rule_state_name(self.pointer, state)) for state in range(self.states)]

    @cached_property
    def is_alive(self) -> list[bool]:
        return [lib.life_rule_is_alive(self.pointer, state) for state in range(self.states)]

    @property
    def own_file(self) -> bytes:
        """Its file, unless every installation has that."""
        return unless_ours(self.text, self.file)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CompiledRule) and lib.life_rule_equals(self.pointer, other.pointer)

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return restored_rule, (self.text, self.states, self.file)


class Rule:
    """A rule, compiled once. It is immutable and hashable, and every `rule=` takes one.

    `text` is any spelling, a name, or the path of a .rule file, and may end in a grid's suffix. Without
    `marks`, a History or Super rule has two states. The attributes are those of `life rules RULE --json`.

    >>> rule = life.Rule("23/36")
    >>> rule, rule.family, rule.names
    (Rule('B36/S23'), 'B/S', ('HighLife',))
    >>> rule == life.Rule("HighLife")
    True
    """

    __module__ = "life"
    __slots__ = ("_compiled", "_grid")

    def __init__(self, text: RuleLike, *, marks: bool = True) -> None:
        self._compiled, self._grid = read_rule(text, RuleSearch(bool(marks)))

    @classmethod
    def from_function(cls, f: Callable[[NDArray[Any]], object], states: int = 2) -> Rule:
        """`f` is given each 3x3 array of states, and returns the middle cell's next. It is not kept.

        It is called for all `states ** 9` of them, so there may be 5 states at most.

        >>> life.Rule.from_function(lambda cells: cells.sum() >= 5)
        Rule('B5678/S45678')
        """
        from life._binding import tables  # NumPy would slow every start

        return cls._of(*tables.spelling_of(tables.table_of_function(f, states)))

    @classmethod
    def from_table(cls, table: ArrayLike) -> Rule:
        """The next state for each of the 512 neighbourhoods, numbered as in a MAP.

        A number's bits, from the highest down, are the 3x3 cells in reading order. For n states, up to 5,
        there are `n ** 9` entries. The table may also have an axis for each of the nine cells.

        >>> life.Rule.from_table([number.bit_count() % 2 for number in range(512)])
        Rule('B1357/S02468')
        """
        from life._binding import tables

        return cls._of(*tables.spelling_of(tables.table_of_entries(table)))

    @classmethod
    def _of(cls, text: str, states: int, file: bytes) -> Rule:
        rule = cls.__new__(cls)
        rule._compiled, rule._grid = restored_rule(text, states, file), None
        return rule

    @property
    def rule(self) -> str:
        """The canonical spelling, or the name of its file, with no suffix."""
        return self._compiled.text

    @property
    def grid(self) -> str | None:
        """Its suffix, such as ":T80,25"; None if it has none, or names the plane."""
        return (self._grid and self._grid.suffix) or None

    @property
    def family(self) -> str:
        return self._compiled.family

    @property
    def states(self) -> int:
        return self._compiled.states

    @property
    def state_names(self) -> tuple[str, ...]:
        return tuple(self._compiled.state_names)

    @property
    def range(self) -> int:
        return self._compiled.range

    @property
    def tiling(self) -> str:
        """The shape of its cells: "square", "hexagonal" or "triangular"."""
        return self._compiled.tiling

    @property
    def alternates(self) -> bool:
        """Whether it is two rules in turn, of which the first steps from even generations."""
        return self._compiled.alternates

    @property
    def isotropic(self) -> bool:
        return self._compiled.is_isotropic

    @property
    def names(self) -> tuple[str, ...]:
        """Those by which it is commonly known."""
        rule = self._compiled
        is_users_own = rule.own_file and not rule.counts
        return () if is_users_own else tuple(names_by_rule().get(rule.counts or rule.text, ()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and (self._compiled, self._grid) == (other._compiled, other._grid)

    def __hash__(self) -> int:
        return hash((self._compiled, self._grid))

    def __str__(self) -> str:
        return self.rule + suffix_of(self._grid)

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"

    def __getstate__(self) -> dict[str, Any]:
        """Pickles last for ever: add a new version, and keep reading the old ones."""
        rule, suffix = self._compiled, suffix_of(self._grid)
        return {
            "version": 1,
            "rule": rule.text,
            "states": rule.states,
            "rule_file": rule.file,
            "grid": suffix,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle_version(state["version"], 1)
        self._compiled = restored_rule(state["rule"], state["states"], state["rule_file"])
        self._grid = Grid.parse(state["grid"]) if state["grid"] else None


RuleLike = str | os.PathLike[str] | Rule
AnyRule = RuleLike | CompiledRule


# ---- Reading ----


def read_rule(rule: AnyRule, search: RuleSearch = USUAL_SEARCH) -> tuple[CompiledRule, Grid | None]:
    """The rule, and the grid of its suffix if it has one."""
    if isinstance(rule, CompiledRule):
        return rule, None
    if isinstance(rule, Rule):
        return rule._compiled, rule._grid
    text = rule_text(rule)
    return _spelt_out(text, search.marks) or _parse(text, search.to_c())


def parse_rule(rule: AnyRule) -> CompiledRule:
    return read_rule(rule)[0]


@lru_cache(maxsize=16)  # for each chunk of a Dask array
def restored_rule(text: str, states: int, file: bytes) -> CompiledRule:
    """The very same rule again, whatever has become of the user's files."""
    return _parse(text, options_with_file(text, states > 2, file))[0]


def as_elementary(rule: AnyRule) -> str | None:
    """E30 for W30 or Rule 30, with any suffix, which is what they mean for a line of cells; else None."""
    text = rule.text if isinstance(rule, CompiledRule) else str(rule)
    found = re.fullmatch(r"\s*(?:w|rule)[\s_-]*0*([0-9]{1,3})\s*(:.*)?", text, re.IGNORECASE)
    return f"E{found[1]}{found[2] or ''}" if found and int(found[1]) <= LAST_ELEMENTARY else None


def plain_rule(states: int) -> CompiledRule:
    """Some rule that has so many states, and runs on every engine."""
    return parse_rule(f"/2/{states}" if states > 2 else LIFE)


def grid_of(rule: AnyRule) -> Grid | None:
    """What a rule's suffix names, found without compiling the rule."""
    if isinstance(rule, Rule | CompiledRule):
        return read_rule(rule)[1]
    text = c_text(rule_text(rule), "rule")
    suffix = text_of(lib.life_rule_suffix(text))
    return Grid.parse(suffix) if suffix else None


def suffix_of(grid: Grid | None) -> str:
    """As it follows a rule, where even the plane has one."""
    return (grid.suffix or ":T0,0") if grid else ""


def check_names_grid(named: Grid | None, grid: Grid) -> None:
    if named not in (None, grid):
        raise RuleError(
            f"the rule's {suffix_of(named)} asks for other edges or another size: leave out its suffix"
        )


def rule_text(rule: object) -> str:
    """None is no rule, and is refused as the empty text is."""
    if isinstance(rule, str) or rule is None:
        return rule or ""
    if not isinstance(rule, os.PathLike):
        raise LifeTypeError(f"rule must be a str, a Path or a life.Rule, not {type(rule).__name__}")
    path = os.fsdecode(rule)
    if not path.lower().endswith(FILE_ENDING):
        raise RuleError(f"the name of a rule file must end in {FILE_ENDING}, unlike {path!r:.200}")
    return path


@cache
def names_by_rule() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in map(text_of, takewhile(bool, map(lib.life_rule_common_name, count()))):
        if rule := lib.life_rule_of_name(name.encode()):
            names.setdefault(text_of(rule), []).append(name)
    return names


@lru_cache(maxsize=16)
def _spelt_out(text: str, marks: bool) -> tuple[CompiledRule, Grid | None] | None:
    """None if a file might have a say, so the result never goes stale."""
    with suppress(RuleError):
        found = _parse(text, (ffi.new("life_rule_options *", [not marks]),))
        return found if found[0].is_spelt_out else None
    return None


def _parse(text: str, options: tuple[Any, ...]) -> tuple[CompiledRule, Grid | None]:
    out, grid = ffi.new("life_rule **"), ffi.new("life_grid *")
    try:
        call(lib.life_rule_parse, c_text(text, "rule"), options[0], ffi.NULL, out, grid)
    except BaseException:
        lib.life_rule_free(out[0])  # the call itself may have gone well, as when Ctrl-C comes during it
        raise
    return CompiledRule(out[0]), Grid.from_c(grid) if grid.edges else None
