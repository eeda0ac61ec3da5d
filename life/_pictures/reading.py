"""Finds the cells in a picture, or refuses it. There are three kinds:

- One that we saved has a tag, which says how it was drawn.
- One of ours with no tag is known by its ink, and its scale by its grid lines or its squares.
- Any other is black and white, and a pixel a cell.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from life._binding.formats import Raster
from life._errors import SeedError
from life._pictures import png
from life._pictures.themes import DARK, LIGHT, PALETTE_SIZE
from life._pictures.view import GRID_FROM_PIXELS, OPEN_MARGIN

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.calls import Notes
    from life._pictures.tag import Tag

PAPER, GRID, INK = map(png.number_of, (LIGHT.paper, LIGHT.grid, LIGHT.ink))
SHADES = set(map(png.number_of, LIGHT.shades))
DARK_THEME = set(map(png.number_of, [DARK.paper, DARK.grid, *DARK.shades]))
DARKEST_LIGHT, LIGHTEST_DARK = 192, 63  # in each of red, green and blue
BLOCK_SIDE = 2
ZOOMED_OUT = "the picture is zoomed out, so it does not hold its cells: open a file such as RLE instead"
ALTERED = "the picture was cropped, resized or drawn over, so its squares are no longer its cells"


def read(data: bytes | bytearray, size: tuple[int, int], alive: str | None, notes: Notes) -> Raster:
    """`size` is the field that the user asks for, which may settle the scale."""
    picture = png.decode(data)
    if alive is not None:
        if alive.lower() not in ("black", "white"):
            raise SeedError("a picture's live cells are --alive black or --alive white")
        return _read_black_and_white(picture, size, alive.lower())
    if picture.tag:
        return _read_tagged(picture, picture.tag, notes)
    colours = picture.codes.keys()
    if picture.needs_tag or colours <= DARK_THEME:  # whose paper would pass for live cells
        raise SeedError(
            "the picture is zoomed out, cropped, in a theme, or of small cells, hexagons or many states, "
            "and does not say how it was drawn: save the universe itself"
        )
    if colours <= {PAPER, GRID, INK} and colours != {PAPER}:
        return _read_ink(picture, size, notes)
    if colours <= {PAPER, *SHADES} and colours != {PAPER}:
        raise SeedError(ZOOMED_OUT)
    return _read_black_and_white(picture, size, None)


def _read_tagged(picture: png.Picture, tag: Tag, notes: Notes) -> Raster:
    if tag.scale:
        raise SeedError(ZOOMED_OUT)
    if tag.is_hexagonal:
        raise SeedError(
            "the picture's cells are hexagons, which are not read: open a file such as RLE instead"
        )
    if picture.pixels.shape[::-1] != tag.size:
        raise SeedError(ALTERED)
    squares = _squares(picture.pixels, tag.cell_pixels)
    colours = [int(colour, 16) for colour in tag.colours[:PALETTE_SIZE]]
    # Only grid lines give a picture a colour that no cell has.
    used = {
        colour: code
        for colour, code in sorted(picture.codes.items())
        if tag.cell_pixels < GRID_FROM_PIXELS or (squares == code).any()
    }
    for colour in used:
        if colours.count(colour) != 1:
            meaning = "several states share" if colour in colours else "no state has"
            raise SeedError(f"the picture has a cell of the colour #{colour:06x}, which {meaning}")
    states = squares  # if the palette is still ours
    if any(colours.index(colour) != code for colour, code in used.items()):
        states = np.zeros(squares.shape, np.uint8)
        for colour, code in used.items():
            states[squares == code] = colours.index(colour)
    if tag.is_cropped:
        notes("the picture was saved with a crop, and lacks the cells that were outside it")
    return Raster(states, tag.heading)


def _squares(pixels: NDArray[Any], side: int) -> NDArray[Any]:
    """The code of each cell. Grid lines take a square's first row and column, and one more at the end."""
    if side == 1:
        return pixels
    height, width = pixels.shape
    line = int(side >= GRID_FROM_PIXELS and width % side == 1)
    if (height - line) % side or (width - line) % side or min(height, width) < side:
        raise SeedError(ALTERED)
    tiles = pixels[line:, line:].reshape(height // side, side, width // side, side)
    insides = tiles[:, : side - line, :, : side - line]
    lines = (pixels[::side], pixels[:, ::side]) if line else ()
    if (insides != insides[:, :1, :, :1]).any() or any((each != pixels[0, 0]).any() for each in lines):
        raise SeedError(ALTERED)
    return insides[:, 0, :, 0]


# ---- Ours, with no tag ----


def _read_ink(picture: png.Picture, size: tuple[int, int], notes: Notes) -> Raster:
    if GRID in picture.codes:
        side = _grid_pitch(picture.having(GRID))
    else:
        side = _side_without_grid(picture.having(INK), size)
    cells = picture._replace(pixels=_squares(picture.pixels, side))
    if cells.having(GRID).any():
        raise SeedError(ALTERED)
    alive = cells.having(INK)
    height, width = alive.shape
    is_plane = _has_margin(alive, OPEN_MARGIN)
    space = "the plane" if is_plane else f"a torus of {width}x{height}"
    notes(
        f"the picture is read at {side}x{side} pixels a cell; it does not name its rule or edges, "
        f"so it is Life on {space} unless --rule, --edges or --size says otherwise"
    )
    return Raster(alive, f"#P {-OPEN_MARGIN} {-OPEN_MARGIN}" if is_plane else f"#R :T{width},{height}")


def _grid_pitch(is_line: NDArray[np.bool_]) -> int:
    lines = np.flatnonzero(is_line[1:2])
    if len(lines) < 2 or lines[0] != 0:
        raise SeedError(ALTERED)
    return int(lines[1])


def _side_without_grid(inked: NDArray[np.bool_], size: tuple[int, int]) -> int:
    """The largest that fits, unless the size asked for, or the plane's margin, points to another."""
    height, width = inked.shape
    common = _common_side(inked)
    sides = [side for side in range(GRID_FROM_PIXELS, 0, -1) if common % side == 0]
    settled = [side for side in sides if (width // side, height // side) == size]
    settled += [side for side in sides if _has_margin(inked, OPEN_MARGIN * side)]
    if settled:
        return settled[0]
    side = sides[0]
    if side % BLOCK_SIDE == 0 and _has_only_lone_cells(inked[::side, ::side]):
        lone, blocks = (f"--size {width // each}x{height // each}" for each in (side, side // BLOCK_SIDE))
        raise SeedError(f"the picture's squares may be lone cells ({lone}) or blocks ({blocks}): say which")
    return side


def _common_side(alive: NDArray[np.bool_]) -> int:
    """That of the largest squares that the picture is made of."""
    rows = np.flatnonzero((alive[1:] != alive[:-1]).any(axis=1)) + 1
    columns = np.flatnonzero((alive[:, 1:] != alive[:, :-1]).any(axis=0)) + 1
    return int(np.gcd.reduce(np.concatenate([rows, columns, alive.shape])))


def _has_margin(alive: NDArray[np.bool_], margin: int) -> bool:
    """Whether exactly so many rows and columns are empty on all four sides."""
    ends = (np.ravel(alive.any(axis))[::direction] for axis in (0, 1) for direction in (1, -1))
    return all(end.argmax() == margin for end in ends)


def _has_only_lone_cells(alive: NDArray[np.bool_]) -> bool:
    return not ((alive[1:] & alive[:-1]).any() or (alive[:, 1:] & alive[:, :-1]).any())


# ---- Anyone's ----


def _read_black_and_white(picture: png.Picture, size: tuple[int, int], alive: str | None) -> Raster:
    """Ink and paper may be a little off black and white, but there is only one of each."""
    colours = set(picture.codes)
    darks = {colour for colour in colours if max(colour.to_bytes(3, "big")) <= LIGHTEST_DARK}
    lights = {colour for colour in colours if min(colour.to_bytes(3, "big")) >= DARKEST_LIGHT}
    if len(darks) > 1 or len(lights) > 1 or darks | lights != colours:
        odd = min(colours - {0, PAPER})
        raise SeedError(f"the picture has greys or colours, such as #{odd:06x}: save it in black and white")
    if picture.has_clear_pixels and not darks:
        raise SeedError("the picture is white on a clear background: draw the live cells in black")
    is_dark = picture.having(min(darks, default=0))
    if alive is None and is_dark[[0, -1]].all() and is_dark[:, [0, -1]].all():
        raise SeedError(
            "the picture's whole border is dark: say which cells live, with --alive white or --alive black"
        )
    side = _scale(is_dark, size) if darks and lights else 1
    return Raster(is_dark[::side, ::side] != (alive == "white"))


def _scale(is_dark: NDArray[np.bool_], size: tuple[int, int]) -> int:
    """Pixels a cell. One of large squares was most likely enlarged, so the size must say."""
    height, width = is_dark.shape
    common = _common_side(is_dark)
    side = width // size[0] if size[0] else 0
    if side and common % side == 0 and (width, height) == (size[0] * side, size[1] * side):
        return side
    if common > BLOCK_SIDE and (size[0] < width or size[1] < height):
        raise SeedError(
            f"the picture is made of {common}x{common} squares, each of which may be one cell (--size "
            f"{width // common}x{height // common}) or many (--size {width}x{height}): say which"
        )
    return 1
