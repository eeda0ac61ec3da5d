"""What our own PNGs say of themselves, so that they open again."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from life._binding import formats
from life._errors import SeedError

if TYPE_CHECKING:
    from life._binding.handle import Handle

KEYWORD = "life-engine"
# Whoever saves our Pillow image keeps its palette, but writes no tag. So this unused colour ends the
# palette of a picture whose pixels alone could be misread.
NEEDS_TAG = (1, 2, 3)


class Tag(NamedTuple):
    """What a saved picture says of itself, in a text chunk."""

    heading: str  # all but the cells, as a PBM's comments give it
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
    position = f"#P {left - info.width // 2} {top - info.height // 2}\n"
    return formats.to_bytes(handle, "tags").decode() + position * (is_part or not info.is_field)
