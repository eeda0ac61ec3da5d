"""A C universe behind a lock. Coordinates here are x then y, as in C."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any, NamedTuple

from life._binding.calls import KeepGoing, call, call_monitored, ffi, from_life_int, lib
from life._binding.rule_files import USUAL_SEARCH, RuleSearch
from life._binding.rules import AnyRule, CompiledRule, check_names_grid, grid_of, read_rule
from life._binding.values import ENGINES, Grid, Info, Settings, c_text, code_of, to_life_int
from life._errors import LifeError, LifeValueError
from life._geometry import UPRIGHT, Box, Cell, Orientation, Shift, Window, closed_to
from life._system import system

if TYPE_CHECKING:
    from typing_extensions import Self


def c_window(window: Window) -> Any:
    x, y, width, height = window
    return ffi.new("life_window *", [to_life_int(x), to_life_int(y), width, height])


def c_transform(turn: Orientation, dx: int, dy: int) -> Any:
    return ffi.new("life_transform *", [*turn, to_life_int(dx), to_life_int(dy)])


def from_c_box(box: Any) -> Box | None:
    if box.empty:
        return None
    return (
        from_life_int(box.left),
        from_life_int(box.top),
        from_life_int(box.right),
        from_life_int(box.bottom),
    )


def _c_slice(points: Window, steps: tuple[int, int]) -> Any:
    return ffi.new("life_slice *", [c_window(points)[0], *map(to_life_int, steps)])


def _c_cells(window: Window, cells: object, writable: bool) -> Any:
    buffer = ffi.from_buffer("uint8_t[]", cells, require_writable=writable)
    if len(buffer) != window[2] * window[3]:
        raise LifeValueError(f"{len(buffer)} bytes do not fill a window of {window[2]}x{window[3]} cells")
    return buffer


class _Process:
    """Stands for this process. A fork makes a new one in the child, by which a handle can tell."""

    current: _Process

    def __init__(self) -> None:
        self.lock = threading.Lock()
        _Process.current = self


_Process()
system.after_fork(_Process)


class Handle:
    """Owns a life_universe, and frees it when dropped.

    cffi releases the GIL, so each method takes the lock. `with handle as pointer` holds it for longer.
    """

    _rule: CompiledRule | None = None  # the latest that was asked for, here or of what this was made from
    _in_call = False

    def __init__(self, pointer: Any, settings: Settings, search: RuleSearch = USUAL_SEARCH) -> None:
        self._pointer = ffi.gc(pointer, lib.life_free)
        self._lock = threading.RLock()
        self._process = _Process.current
        self.settings = settings
        self.search = search  # for a rule that it is given later

    @classmethod
    def made_by(cls, function: Any, *arguments: object, settings: Settings, **report: Any) -> Self:
        """Calls a C function that ends in `life_universe **out` and a report."""
        out = ffi.new("life_universe **")
        try:
            call(function, *arguments, out, **report)
        except BaseException:
            lib.life_free(out[0])  # the call itself may have gone well, as when Ctrl-C comes during it
            raise
        return cls(out[0], settings)

    @classmethod
    def empty(cls, rule: CompiledRule, grid: Grid, settings: Settings) -> Handle:
        return cls.made_by(lib.life_create, rule.pointer, grid.to_c(), settings.to_c(), settings=settings)

    def __enter__(self) -> Any:
        if self._process is not _Process.current:
            self._recover_from_fork()
        self._lock.acquire()
        if self._in_call:  # only a callback or a signal handler on the calling thread gets this far
            self._lock.release()
            raise LifeError("this universe is in the middle of a step or a save")
        return self._pointer

    def _recover_from_fork(self) -> None:
        """A thread that held the lock is not in the child, and may have left the cells half stepped."""
        with _Process.current.lock:
            if self._process is not _Process.current:
                if not self._lock.acquire(blocking=False):
                    raise LifeError(
                        "another thread was using this universe when the process forked: "
                        "fork between steps, or give the child a copy"
                    )
                self._process = _Process.current
                self._lock.release()

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def call(self, function: Any, *arguments: object, caller: Any = call, **options: Any) -> bool:
        """Calls a C function that starts with this universe, through `call` or `call_monitored`."""
        with self as pointer:
            try:
                self._in_call = True
                return bool(caller(function, pointer, *arguments, **options))
            finally:
                self._in_call = False

    def _ask(self, function: Any, *arguments: object) -> None:
        """Like `call`, for a function that makes no callback."""
        with self as pointer:
            call(function, pointer, *arguments)

    def _call_with(self, other: Handle, function: Any, *arguments: object) -> None:
        """The same, for one that starts with two universes."""
        first, second = (self, other) if id(self) < id(other) else (other, self)  # or threads could deadlock
        with first, second:
            call(function, self._pointer, other._pointer, *arguments)

    def derived(self, function: Any, *arguments: object, other: Handle | None = None) -> Handle:
        """What a C function makes from this universe, and perhaps another. It has this one's settings."""
        out = ffi.new("life_universe **")
        try:
            if other:
                self._call_with(other, function, *arguments, out)
            else:
                with self as pointer:
                    call(function, pointer, *arguments, out)
        except BaseException:
            lib.life_free(out[0])  # as in made_by
            raise
        made = Handle(out[0], self.settings, self.search)
        made._rule = self._rule
        return made

    @classmethod
    def copy_of(cls, source: Handle) -> Self:
        with source as pointer:
            copy = cls.made_by(lib.life_copy, pointer, settings=source.settings)
        copy.search = source.search
        return copy

    def copy(self) -> Handle:
        return self.derived(lib.life_copy)

    def live(self) -> Handle:
        """Its live cells: under History or Super, a copy under the plain rule, and otherwise itself."""
        with self:
            return self.derived(lib.life_copy_live) if self.states() > 2 and self.rule().has_marks else self

    def plain(self) -> Handle | None:
        """A copy under the two-state rule beneath its own, which is far quicker to step.

        None if there is no such rule, or if the live cells would have another future there, as with walls.
        """
        copy = self.derived(lib.life_copy_plain)
        return copy if copy._pointer else None

    def after(self, generations: int) -> Handle:
        """A copy, so many generations on."""
        later = self.copy()
        later.advance(generations)
        return later

    def become(self, other: Handle) -> None:
        """Takes over another's universe in one step. Nothing else may use the other."""
        with self:
            self._pointer = other._pointer

    # ---- State ----

    def info(self) -> Info:
        with self as pointer:
            return Info(pointer)

    def rule(self) -> CompiledRule:
        with self as pointer:
            present = lib.life_get_info(pointer).rule
            if self._rule is None or self._rule.pointer != present:
                self._rule = CompiledRule(lib.life_rule_hold(present))
            return self._rule

    def states(self) -> int:
        with self as pointer:
            return int(lib.life_get_states(pointer))

    def is_in_odd_phase(self) -> bool:
        """Whether a blinking background is alive now, or the second of two alternating rules is next."""
        with self as pointer:
            return bool(lib.life_get_info(pointer).is_in_odd_phase)

    def generation(self) -> int:
        with self as pointer:
            info = lib.life_get_info(pointer)
            return from_life_int(info.generation)

    def size(self) -> tuple[int, int]:
        """The width and the height. An open side is 0."""
        with self as pointer:
            info = lib.life_get_info(pointer)
        grid = info.grid
        return grid.width, grid.height

    def population(self) -> int:
        """The live cells. Those are all that are not 0, unless the rule has marks."""
        out = ffi.new("life_int *")
        self._ask(lib.life_population, out)
        return from_life_int(out)

    def occupied(self) -> int:
        """The cells that are not 0."""
        out = ffi.new("life_int *")
        self._ask(lib.life_occupied, out)
        return from_life_int(out)

    def bounds(self) -> Box | None:
        """Round the cells that are not 0."""
        box = ffi.new("life_box *")
        self._ask(lib.life_bounds, box)
        return from_c_box(box)

    def extent(self) -> Box | None:
        """What a picture shows: the whole of a finite side, and the bounds along an open one."""
        width, height = self.size()
        bounds = None if width and height else self.bounds()
        return closed_to(bounds or (0, 0, 0, 0), width, height) if width or height else bounds

    def same_cells(self, other: Handle) -> bool:
        out = ffi.new("bool *")
        self._call_with(other, lib.life_same_cells, out)
        return bool(out[0])

    def equals(self, other: Handle) -> bool:
        """The same cells, rule, grid and phase."""
        out = ffi.new("bool *")
        self._call_with(other, lib.life_equals, out)
        return bool(out[0])

    def set_rule(self, rule: AnyRule, marks: bool = True) -> None:
        """The present rule's name still means that rule, wherever it came from."""
        with self:
            check_names_grid(grid_of(rule), self.info())
            present = self.rule()
            is_present = (
                isinstance(rule, str) and present.file and rule.partition(":")[0].strip() == present.text
            )
            search = self.search._replace(marks=marks)
            compiled = present if is_present else read_rule(rule, search)[0]
            self._ask(lib.life_set_rule, compiled.pointer)

    def set_phase(self, is_odd: bool) -> None:
        with self as pointer:
            lib.life_set_phase(pointer, is_odd)

    def set_engine(self, engine: str) -> None:
        self._ask(lib.life_set_engine, code_of(engine, ENGINES, "engine"))
        self.settings = Settings(engine, self.settings.threads, self.settings.memory)

    def set_generation(self, generation: int) -> None:
        self._ask(lib.life_set_generation, to_life_int(generation))

    def set_text(self, name: str | None = None, comments: str | None = None) -> None:
        self._ask(lib.life_set_text, c_text(name, "name"), c_text(comments, "comments"))

    # ---- Cells ----

    def get_cells(self, window: Window) -> bytearray:
        """A byte a cell, row after row: its state."""
        cells = bytearray(window[2] * window[3])
        self.read_cells(window, cells)
        return cells

    def read_cells(self, window: Window, cells: object) -> None:
        """Like get_cells, into any writable buffer."""
        self._ask(lib.life_get_cells, c_window(window), _c_cells(window, cells, writable=True))

    def set_cells(self, window: Window, cells: object) -> None:
        self._ask(lib.life_set_cells, c_window(window), _c_cells(window, cells, writable=False))

    def read_slice(self, points: Window, steps: tuple[int, int], cells: object) -> None:
        """Like read_cells, but the window's width and height count cells that are `steps` apart."""
        self._ask(lib.life_get_slice, _c_slice(points, steps), _c_cells(points, cells, writable=True))

    def set_slice(self, points: Window, steps: tuple[int, int], cells: object) -> None:
        self._ask(lib.life_set_slice, _c_slice(points, steps), _c_cells(points, cells, writable=False))

    def erase(self, box: Box) -> None:
        self._ask(lib.life_erase, ffi.new("life_box *", [False, *map(to_life_int, box)]))

    def get_density(self, window: Window, scale: int) -> bytearray:
        """A byte for each square of side 2^scale. The window's x and y are in cells, its size in squares."""
        shades = bytearray(window[2] * window[3])
        self._ask(lib.life_get_density, c_window(window), scale, ffi.from_buffer("uint8_t[]", shades))
        return shades

    def cells(self) -> list[Cell]:
        """The live ones, in reading order."""
        with self:
            pairs = ffi.new("int64_t[]", 2 * self.population())
            self._ask(lib.life_list_cells, pairs, len(pairs) // 2)
        numbers = ffi.unpack(pairs, len(pairs))
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def add_cells(self, pairs: object) -> None:
        """From a buffer of 64-bit integers, with x, y for each cell."""
        buffer = ffi.from_buffer("int64_t[]", pairs)
        self._ask(lib.life_add_cells, buffer, len(buffer) // 2)

    def add_indices(self, pairs: object) -> None:
        """The same, with row, col for each."""
        buffer = ffi.from_buffer("int64_t[]", pairs)
        self._ask(lib.life_add_indices, buffer, len(buffer) // 2)

    def list_indices(self, pairs: object) -> None:
        """The reverse: fills such a buffer, in reading order."""
        buffer = ffi.from_buffer("int64_t[]", pairs, require_writable=True)
        self._ask(lib.life_list_indices, buffer, len(buffer) // 2)

    def clear(self) -> None:
        self._ask(lib.life_clear)

    def fill_random(self, window: Window, density: float, rng: int) -> None:
        self._ask(lib.life_fill_random, c_window(window), density, rng)

    def place(self, source: Handle, dx: int = 0, dy: int = 0, turn: Orientation = UPRIGHT) -> None:
        """Adds another's cells, turned about (0, 0) and then shifted."""
        self._call_with(source, lib.life_place, c_transform(turn, dx, dy))

    # ---- Time ----

    def advance(self, generations: int, keep_going: KeepGoing | None = None) -> bool:
        """False if `keep_going` stopped it. However it ends, the universe is whole."""
        count = to_life_int(generations)
        return self.call(lib.life_advance, count, caller=call_monitored, keep_going=keep_going)

    def series(self, populations: object, keep_going: KeepGoing | None = None) -> bool:
        """Advances a generation for each 64-bit integer in the buffer, and writes the populations there."""
        buffer = ffi.from_buffer("int64_t[]", populations, require_writable=True)
        return self.call(lib.life_series, len(buffer), buffer, caller=call_monitored, keep_going=keep_going)


class Cycle(NamedTuple):
    """A life_cycle. Its period is 0 if none was found."""

    start: int
    period: int
    shift: Shift
    searched: int
    population: int


class Watch:
    """Finds when a universe first repeats, on copies of its own. `options` are a life_watch_options."""

    cycle = Cycle(0, 0, (0, 0), 0, 0)

    def __init__(self, handle: Handle, **options: int) -> None:
        out = ffi.new("life_watch **")
        handle._ask(lib.life_watch_create, ffi.new("life_watch_options *", options), out)
        self._pointer = ffi.gc(out[0], lib.life_watch_free)
        self._lock = threading.Lock()

    def run(self, horizon: int = 1 << 62, keep_going: KeepGoing | None = None) -> bool:
        """Finds the cycle if it closes within `horizon` generations. False if `keep_going` stopped it."""
        out = ffi.new("life_cycle *")
        with self._lock:
            finished = call_monitored(lib.life_watch_run, self._pointer, horizon, out, keep_going=keep_going)
        self.cycle = Cycle(
            out.start, out.period, (out.dx, out.dy), out.searched, from_life_int(out.population)
        )
        return finished
