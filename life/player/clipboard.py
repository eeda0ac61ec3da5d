"""The text that a copy puts on the system's clipboard."""

from life._core import formats
from life._core.calls import ignore
from life._core.handle import Handle
from life._errors import TooBigError
from life.player import parts

# A terminal drops a longer text without a word: tmux, for one, past 1 MiB of base 64.
MOST_KIB = 512
MOST_CELLS = 1_000_000  # so that the refusal of a huge pattern need not wait for its text


def rle_of(cells: Handle, *, is_part: bool) -> bytes:
    """A whole game keeps its grid, generation, name and comments, as in a file."""
    if cells.population() > MOST_CELLS:
        raise TooBigError(f"the clipboard takes at most {MOST_CELLS:,} cells")
    text = formats.to_bytes(parts.standalone(cells) if is_part else cells, "rle", ignore)
    if len(text) > MOST_KIB << 10:
        raise TooBigError(f"the clipboard takes at most {MOST_KIB} KiB of RLE")
    return text
