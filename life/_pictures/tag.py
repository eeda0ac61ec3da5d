"""What a saved picture says of itself, in a text chunk of the PNG."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from life._errors import SeedError

if TYPE_CHECKING:
    from life._core.handle import Handle

KEYWORD = "life-engine"
# Whoever saves our Pillow image keeps its palette, but writes no tag. So this unused colour ends the
# palette of a picture whose pixels alone could be misread.
NEEDS_TAG = (1, 2, 3)


class Tag(NamedTuple):
    heading: str  # the rule, grid, generation and position, as a PBM's comments give them
    scale: int  # a square stands for 2^scale cells each way
    is_hexagonal: bool
    size: tuple[int, int]  # the width and height in pixels, by which resizing shows
    cell_pixels: int
    colours: list[str]  # of each state, as rrggbb
    is_cropped: bool = False  # whether there were live cells outside it

    def to_text(self) -> str:
        fields = self._asdict()
        if not self.is_cropped:
            del fields["is_cropped"]
        return json.dumps(fields)

    @classmethod
    def from_text(cls, text: str) -> Tag:
        try:
            fields = json.loads(text)
            colours = [f"{int(colour, 16) & 0xFFFFFF:06x}" for colour in fields["colours"]]
            scale, side = int(fields["scale"]), max(1, int(fields["cell_pixels"]))
            width, height = fields["size"]
            is_hexagonal, is_cropped = bool(fields["is_hexagonal"]), bool(fields.get("is_cropped"))
            return cls(
                str(fields["heading"]), scale, is_hexagonal, (width, height), side, colours, is_cropped
            )
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise SeedError(f"the picture's {KEYWORD} text is damaged: save the file again") from None


def heading_of(handle: Handle, left: int, top: int, is_part: bool) -> str:
    """For a picture whose top-left cell is at (left, top). The whole of a field needs no position."""
    info = handle.info()
    lines, generation = [f"#R {info.rule}{info.suffix}"], info.generation
    if is_part or not info.is_field:
        lines.append(f"#P {left - info.width // 2} {top - info.height // 2}")
    if not info.is_field and handle.rule().blinks:  # an odd generation says that the background is alive
        generation = generation & ~1 | handle.is_in_odd_phase()
    return "\n".join([*lines, f"#G {generation}"])
