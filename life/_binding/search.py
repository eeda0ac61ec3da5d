"""The row-by-row search for spaceships. csrc/life_search.h has the details."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from life._binding.calls import Sink, call, call_monitored, ffi, lib
from life._binding.values import Settings, code_of, whole_number
from life._errors import LifeValueError, SeedError, located

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import KeepGoing
    from life._binding.rules import CompiledRule

SYMMETRIES: dict[str, int] = {
    "C1": lib.LIFE_SHIP_ASYMMETRIC,
    "D2_+": lib.LIFE_SHIP_MIRRORED,
    "glide": lib.LIFE_SHIP_GLIDE,
    "gutter": lib.LIFE_SHIP_GUTTER,
}
PAST_EVERY_LIMIT = 1 << 20  # and it fits an int


class ShipRequest(NamedTuple):
    period: int
    shift: int
    width: int
    symmetry: str

    def to_c(self) -> Any:
        numbers = [
            min(whole_number(getattr(self, name), name, least=1), PAST_EVERY_LIMIT)
            for name in ("period", "shift", "width")
        ]
        return ffi.new("life_ship_request *", [*numbers, code_of(self.symmetry, SYMMETRIES, "the symmetry")])


class ShipProgress(NamedTuple):
    """As a life_ship_progress."""

    is_exhausted: bool
    ships: int
    nodes: int
    branches: int
    longest: int


class ShipSearch:
    """For one thread at a time. `saved` is the name of a checkpoint to go on from, and its bytes."""

    def __init__(
        self, rule: CompiledRule, request: ShipRequest, settings: Settings, saved: tuple[str, bytes] | None
    ) -> None:
        out = ffi.new("life_ship_search **")
        wanted = rule.pointer, request.to_c()
        if saved is None:
            call(lib.life_ships_create, *wanted, settings.to_c(), out)
        else:
            name, data = saved
            try:
                call(lib.life_ships_resume, *wanted, data, len(data), settings.to_c(), out)
            except SeedError as error:  # only this is the file's fault
                raise LifeValueError(located(name, 0, error.args[0])) from None
        self._pointer: Any = ffi.gc(out[0], lib.life_ships_free)

    def close(self) -> None:
        """Gives its memory back now."""
        ffi.release(self._pointer)

    def advance(self, keep_going: KeepGoing) -> None:
        """Until there is another ship, or it is exhausted or stopped."""
        call_monitored(lib.life_ships_advance, self._pointer, keep_going=keep_going)

    def progress(self) -> ShipProgress:
        now = lib.life_ships_progress(self._pointer)
        return ShipProgress(*(getattr(now, name) for name in ShipProgress._fields))

    def rows(self, ship: int) -> list[int]:
        """Bit x of a row is column x. The first and last are not empty."""
        height = lib.life_ships_rows(self._pointer, ship, ffi.NULL, 0)
        rows = ffi.new("uint64_t[]", height)
        lib.life_ships_rows(self._pointer, ship, rows, height)
        return list(rows)

    def save(self, write: Callable[[bytes], object]) -> None:
        sink = Sink(write)
        call(lib.life_ships_save, self._pointer, sink.pointer)
