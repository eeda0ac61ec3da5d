"""A C universe behind a lock. Coordinates here are x then y, as in C."""

from __future__ import annotations

import _thread
import os

from life._core.calls import call, call_monitored
from life._core.native import ffi, lib
from life._core.rule_files import USUAL_SEARCH, RuleSearch
from life._core.rules import Rule, rule_text, rule_to_c
from life._core.values import ENGINES, Info, Settings, c_text, code_of, from_life_int, text_of, to_life_int
from life._errors import LifeError, LifeValueError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from life._core.calls import KeepGoing
    from life._core.rules import RuleText

Box = tuple[int, int, int, int]  # left, top, right, bottom; inclusive
Colour = tuple[int, int, int]  # red, green, blue
Window = tuple[int, int, int, int]  # x, y, width, height


def window_of(box: Box) -> Window:
    left, top, right, bottom = box
    return left, top, right - left + 1, bottom - top + 1


def closed_to(box: Box, width: int, height: int) -> Box:
    """The box along each open side, and else the whole side."""
    left, right = (0, width - 1) if width else box[::2]
    top, bottom = (0, height - 1) if height else box[1::2]
    return left, top, right, bottom


def c_window(window: Window) -> Any:
    x, y, width, height = window
    return ffi.new("life_window *", [to_life_int(x), to_life_int(y), width, height])


def from_c_box(box: Any) -> Box | None:
    left, top, right, bottom = map(from_life_int, (box.left, box.top, box.right, box.bottom))
    return None if box.empty else (left, top, right, bottom)


def _c_lattice(points: Window, steps: tuple[int, int]) -> Any:
    return ffi.new("lattice *", [c_window(points)[0], *map(to_life_int, steps)])


def _c_cells(window: Window, cells: object, writable: bool) -> Any:
    buffer = ffi.from_buffer("uint8_t[]", cells, require_writable=writable)
    if len(buffer) != window[2] * window[3]:
        raise LifeValueError(f"{len(buffer)} bytes do not fill a window of {window[2]}x{window[3]} cells")
    return buffer


class _Process:
    """Stands for this process. A fork makes a new one in the child, by which a handle can tell."""

    current: _Process

    def __init__(self) -> None:
        self.lock = _thread.allocate_lock()
        _Process.current = self


_Process()
os.register_at_fork(after_in_child=_Process)


class Handle:
    """Owns a life_universe, and frees it when dropped.

    cffi releases the GIL, so each method takes the lock. `with handle as pointer` holds it for longer.
    """

    search = USUAL_SEARCH  # for a rule that it is given later

    def __init__(self, pointer: Any, settings: Settings) -> None:
        self._pointer = ffi.gc(pointer, lib.life_free)
        self._lock = _thread.RLock()
        self._in_call = False
        self._process = _Process.current
        self.settings = settings

    @classmethod
    def made_by(cls, function: Any, *arguments: object, settings: Settings, **report: Any) -> Handle:
        """Calls a C function that ends in `life_universe **out` and a report."""
        out = ffi.new("life_universe **")
        try:
            call(function, *arguments, out, **report)
        except BaseException:
            lib.life_free(out[0])  # the call itself may have gone well, as when Ctrl-C comes during it
            raise
        return cls(out[0], settings)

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

    def _call_with(self, other: Handle, function: Any, *arguments: object) -> None:
        first, second = in_locking_order(self, other)
        with first, second:
            self.call(function, other._pointer, *arguments)

    def copy(self) -> Handle:
        with self as pointer:
            copy = Handle.made_by(lib.life_copy, pointer, settings=self.settings)
        copy.search = self.search
        return copy

    def become(self, other: Handle) -> None:
        """Takes over another's universe in one step. Nothing else may use the other."""
        with self:
            self._pointer = other._pointer

    # ---- State ----

    def info(self) -> Info:
        with self as pointer:
            return Info(pointer)

    def rule(self) -> Rule:
        with self as pointer:
            text, file = text_of(lib.life_get_rule(pointer)), ffi.string(lib.life_get_rule_file(pointer))
            return Rule(lib.facts_of_universe(pointer), text, file)

    def states(self) -> int:
        with self as pointer:
            return int(lib.life_get_states(pointer))

    def colours(self) -> list[Colour]:
        """For each state."""
        with self as pointer:
            codes = [lib.life_get_colour(pointer, state) for state in range(self.states())]
        return [(code >> 16, code >> 8 & 255, code & 255) for code in codes]

    def state_name(self, state: int) -> str:
        """Empty if it has none."""
        with self as pointer:
            return text_of(lib.life_get_state_name(pointer, state))

    def is_in_odd_phase(self) -> bool:
        """Whether a background that blinks under a B0 rule is alive now. Never on a field."""
        with self as pointer:
            return bool(lib.facts_is_in_odd_phase(pointer))

    def generation(self) -> int:
        with self as pointer:
            info = lib.life_get_info(pointer)
            return from_life_int(info.generation)

    def size(self) -> tuple[int, int]:
        """The width and the height. An open side is 0."""
        with self as pointer:
            info = lib.life_get_info(pointer)
            return info.shape.width, info.shape.height

    def population(self) -> int:
        out = ffi.new("life_int *")
        self.call(lib.life_population, out)
        return from_life_int(out)

    def bounds(self) -> Box | None:
        box = ffi.new("life_box *")
        self.call(lib.life_bounds, box)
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

    def set_rule(self, text: RuleText, search: RuleSearch | None = None) -> None:
        """The present rule's name still means that rule, wherever it came from."""
        with self:
            rule = self.rule()
            if rule.file and rule_text(text).partition(":")[0].strip() == rule.text:
                search = rule.search()
            options = (search or self.search).prepared()
            self.call(lib.life_set_rule_text, rule_to_c(text), options[0])

    def set_engine(self, engine: str) -> None:
        self.call(lib.life_set_engine, code_of(engine, ENGINES, "engine"))
        self.settings = Settings(engine, self.settings.threads, self.settings.memory)

    def set_generation(self, generation: int) -> None:
        self.call(lib.life_set_generation, to_life_int(generation))

    def set_text(self, name: str | None = None, comments: str | None = None) -> None:
        self.call(lib.life_set_text, c_text(name, "name"), c_text(comments, "comments"))

    # ---- Cells ----

    def get_cells(self, window: Window) -> bytearray:
        """A byte a cell, row after row: its state."""
        cells = bytearray(window[2] * window[3])
        self.read_cells(window, cells)
        return cells

    def read_cells(self, window: Window, cells: object) -> None:
        """Like get_cells, into any writable buffer."""
        self.call(lib.life_get_cells, c_window(window), _c_cells(window, cells, writable=True))

    def set_cells(self, window: Window, cells: object) -> None:
        self.call(lib.life_set_cells, c_window(window), _c_cells(window, cells, writable=False))

    def read_slice(self, points: Window, steps: tuple[int, int], cells: object) -> None:
        """Like read_cells, but the window's width and height count cells that are `steps` apart."""
        self.call(lib.slice_get, _c_lattice(points, steps), _c_cells(points, cells, writable=True))

    def set_slice(self, points: Window, steps: tuple[int, int], cells: object) -> None:
        self.call(lib.slice_set, _c_lattice(points, steps), _c_cells(points, cells, writable=False))

    def erase(self, box: Box) -> None:
        self.call(lib.slice_erase, ffi.new("life_box *", [False, *map(to_life_int, box)]))

    def get_density(self, window: Window, scale: int) -> bytearray:
        """A byte for each square of side 2^scale. The window's x and y are in cells, its size in squares."""
        shades = bytearray(window[2] * window[3])
        self.call(lib.life_get_density, c_window(window), scale, ffi.from_buffer("uint8_t[]", shades))
        return shades

    def list_cells(self, pairs: object) -> None:
        """Fills a buffer of 64-bit integers with x, y for each live cell."""
        buffer = ffi.from_buffer("int64_t[]", pairs, require_writable=True)
        self.call(lib.life_list_cells, buffer, len(buffer) // 2)

    def clear(self) -> None:
        self.call(lib.life_clear)

    def fill_random(self, window: Window, density: float, rng: int) -> None:
        self.call(lib.life_fill_random, c_window(window), density, rng)

    def place(
        self,
        source: Handle,
        dx: int = 0,
        dy: int = 0,
        *,
        transpose: bool = False,
        negate_x: bool = False,
        negate_y: bool = False,
    ) -> None:
        """Adds another's live cells, moved in this order: transpose, negate, add (dx, dy)."""
        moves = [transpose, negate_x, negate_y, to_life_int(dx), to_life_int(dy)]
        source = source.copy() if source is self else source
        self._call_with(source, lib.life_place, ffi.new("life_transform *", moves))

    # ---- Time ----

    def advance(self, generations: int, keep_going: KeepGoing | None = None) -> bool:
        """False if `keep_going` stopped it. However it ends, the universe is whole."""
        count = to_life_int(generations)
        return self.call(lib.life_advance, count, caller=call_monitored, keep_going=keep_going)

    def series(self, populations: object, keep_going: KeepGoing | None = None) -> bool:
        """Advances a generation for each 64-bit integer in the buffer, and writes the populations there."""
        buffer = ffi.from_buffer("int64_t[]", populations, require_writable=True)
        return self.call(lib.life_series, len(buffer), buffer, caller=call_monitored, keep_going=keep_going)


def in_locking_order(*handles: Handle) -> list[Handle]:
    """One order for all threads, or two could deadlock."""
    return sorted(handles, key=id)


class Watch:
    """Finds when a universe first repeats. It works on copies of its own."""

    def __init__(self, handle: Handle) -> None:
        out = ffi.new("life_watch **")
        handle.call(lib.life_watch_create, out)
        self._pointer = ffi.gc(out[0], lib.life_watch_free)
        self._lock = _thread.allocate_lock()
        self.cycle: tuple[int, int] | None = None  # start, counted from the watch's creation, and period

    def run(self, horizon: int, keep_going: KeepGoing | None = None) -> bool:
        """Sets `cycle` if it closes within `horizon` generations. False if `keep_going` stopped it."""
        cycle = ffi.new("life_cycle *")
        with self._lock:
            finished = call_monitored(
                lib.life_watch_run, self._pointer, horizon, cycle, keep_going=keep_going
            )
        if finished and cycle.found:
            self.cycle = cycle.start, cycle.period
        return finished
