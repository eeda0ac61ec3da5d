"""Steps many fields in one call."""

from life._core.calls import call_monitored
from life._core.native import ffi, lib
from life._core.rules import Rule
from life._core.values import EDGES, Settings, field_side, to_life_int


def advance_batch(
    before: object,
    after: object,
    size: tuple[int, int],
    generations: int,
    edges: str | None,
    rule: Rule,
    settings: Settings,
) -> None:
    """The buffers hold whole fields of `size` (width, height), a byte a cell. They may be the same one."""
    width, height = field_side(size[0], "width"), field_side(size[1], "height")
    source = ffi.from_buffer("uint8_t[]", before)
    target = ffi.from_buffer("uint8_t[]", after, require_writable=True)
    count = min(len(source), len(target)) // (width * height)
    shape = [[0, 0], EDGES[edges] if edges else lib.LIFE_EDGES_UNSET, width, height]
    batch = ffi.new("life_batch *", [shape, count, source, target])
    text, search = (rule.text + rule.suffix).encode(), rule.search().prepared()
    call_monitored(
        lib.life_advance_batch_under, text, search[0], batch, to_life_int(generations), settings.to_c()
    )
