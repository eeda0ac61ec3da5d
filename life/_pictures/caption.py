"""What a saved picture says of itself, in a text chunk of the PNG."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from life._errors import SeedError

if TYPE_CHECKING:
    from life._core.handle import Handle

KEYWORD = "life-engine"


class Caption(NamedTuple):
    heading: str  # the rule, grid, generation and position, as a PBM's comments give them
    scale: int  # a square stands for 2^scale cells each way
    is_hexagonal: bool
    size: tuple[int, int]  # the width and height in pixels, by which resizing shows
    cell_pixels: int
    colours: list[str]  # of each state, as rrggbb

    def to_text(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def from_text(cls, text: str) -> Caption:
        try:
            fields = json.loads(text)
            colours = [f"{int(colour, 16) & 0xFFFFFF:06x}" for colour in fields["colours"]]
            scale, side = int(fields["scale"]), max(1, int(fields["cell_pixels"]))
            width, height = fields["size"]
            is_hexagonal = bool(fields["is_hexagonal"])
            return cls(str(fields["heading"]), scale, is_hexagonal, (width, height), side, colours)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise SeedError(f"the picture's {KEYWORD} text is damaged: save the file again") from None


def heading_of(handle: Handle, left: int, top: int) -> str:
    """For a picture whose top-left cell is at (left, top)."""
    info = handle.info()
    lines, generation = [f"#R {info.rule}{info.suffix}"], info.generation
    if not info.is_field:
        lines.append(f"#P {left - info.width // 2} {top - info.height // 2}")
        if handle.rule().blinks:  # an odd generation says that the background is alive
            generation = generation & ~1 | handle.is_in_odd_phase()
    return "\n".join([*lines, f"#G {generation}"])
