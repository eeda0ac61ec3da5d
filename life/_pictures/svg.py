"""Draws a universe as SVG, in plain paths and text, which slide programs and editors read as browsers do."""

from __future__ import annotations

import html
import math
import re
import textwrap
import unicodedata
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._analysis.fates import LETTERS
from life._binding.counting import Counting, Forecast, Outlook
from life._errors import TooBigError, printable
from life._pictures.themes import DARK, LIGHT, Inks, brightness
from life._pictures.view import OPEN_MARGIN, Layout

if TYPE_CHECKING:
    from collections.abc import Iterator

    from numpy.typing import NDArray

    from life._binding.handle import Handle
    from life._binding.rules import Colour
    from life._pictures.options import Options
    from life._pictures.themes import Theme

MAX_SQUARES = 2**20
MAX_EXPLAINED_CELLS = 20_000
LEAST_FONT_PIXELS = 14
LETTERS_ACROSS = 60, 24  # of a caption: the font grows to keep to the first, and the picture to the second
LETTER_WIDTH = 0.6  # as a share of the font's size; a generous mean, since the reader's font is unknown
LINE_HEIGHT = 1.4
LEGEND_COLUMN = 7  # the width of an entry, in font sizes
NOT_IN_XML = re.compile("[^\t\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Squares:
    """The shapes of a layout, in pixels. Grid lines are a pixel wide, and lie on whole pixels."""

    def __init__(self, layout: Layout) -> None:
        self.view, self.side, has_grid = layout
        self.inset = has_grid / 2
        self.size = (self.view.width * self.side + has_grid, self.view.height * self.side + has_grid)

    def centre(self, row: int, col: int) -> tuple[float, float]:
        return (col + 0.5) * self.side, (row + 0.5) * self.side

    def path(self, chosen: NDArray[np.bool_]) -> str:
        """A rectangle for each run along a row."""
        rows, ends = np.nonzero(np.diff(chosen, prepend=False, append=False))
        places = [each * self.side for each in range(max(chosen.shape) + 1)]
        parts = {"M{} ": ends[::2], "{}H": rows[::2], f"{{}}v{self.side}H": ends[1::2], "{}z": ends[::2]}
        # Each number is spelt once, and not for each run.
        texts = [np.array([*map(form.format, places)], object)[at] for form, at in parts.items()]
        return "".join(np.stack(texts, axis=1).ravel().tolist())

    def grid(self) -> str:
        width, height = self.view.width * self.side, self.view.height * self.side
        downs = (f"M{x} 0V{height}" for x in range(0, width + 1, self.side))
        return "".join([*downs, *(f"M0 {y}H{width}" for y in range(0, height + 1, self.side))])


class Hexagons(Squares):
    """As in honeycomb.py."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.tip = round(self.side / math.sqrt(12), 2)  # a quarter of a hexagon's height
        across, down = self.view.width + (self.view.height - 1) / 2, 3 * self.view.height + 1
        self.size = (
            math.ceil(across * self.side + layout.has_grid),
            math.ceil(down * self.tip + layout.has_grid),
        )

    def centre(self, row: int, col: int) -> tuple[float, float]:
        return (col + (self.view.height - row) / 2) * self.side, (3 * row + 2) * self.tip

    def path(self, chosen: NDArray[np.bool_]) -> str:
        half, tip, wall = map(_number, (self.side / 2, self.tip, 2 * self.tip))
        outline = f"l{half} {tip}v{wall}l-{half} {tip} -{half} -{tip}v-{wall}z"
        centres = (self.centre(row, col) for row, col in np.argwhere(chosen).tolist())
        return "".join(f"M{_number(x)} {_number(y - 2 * self.tip)}{outline}" for x, y in centres)

    def grid(self) -> str:
        return self.path(np.ones((self.view.height, self.view.width), bool))


class Footer(NamedTuple):
    """The room below the cells, for a legend and a caption."""

    width: int
    font: int

    @classmethod
    def under(cls, width: int, has_text: bool) -> Footer:
        font = max(LEAST_FONT_PIXELS, round(width / (LETTERS_ACROSS[0] * LETTER_WIDTH)))
        least = round(font * (LETTERS_ACROSS[1] * LETTER_WIDTH + 2)) if has_text else 0
        return cls(max(width, least), font)

    def legend(self, theme: Theme) -> list[str]:
        """Its lines, each about a baseline at 0. The four entries take one, or else two."""
        fates, font = [fate for fate in theme.fates if fate != "empty"], self.font
        columns = len(fates) if len(fates) * LEGEND_COLUMN * font <= self.width else 2
        lines = [""] * (len(fates) // columns)
        for place, fate in enumerate(fates):
            fill, lettering = theme.fates[fate]
            x = self.width / 2 + (place % columns - columns / 2 + 0.05) * LEGEND_COLUMN * font
            box = f'x="{_number(x)}" y="{_number(-0.95 * font)}"'
            lines[place // columns] += (
                f'<rect {box} width="{_number(1.2 * font)}" height="{_number(1.2 * font)}" fill="{fill}"/>'
                f'<text x="{_number(x + 0.6 * font)}" fill="{lettering}">{fate[0].upper()}</text>'
                f'<text x="{_number(x + 1.6 * font)}" text-anchor="start">{fate}</text>'
            )
        return lines

    def caption(self, text: str) -> list[str]:
        room = (self.width / self.font - 1) / LETTER_WIDTH
        lines = [line for part in text.splitlines() for line in _wrapped(_legal(part), room)]
        return [f'<text x="{_number(self.width / 2)}">{html.escape(line, False)}</text>' for line in lines]

    def height(self, lines: list[str]) -> int:
        return round((len(lines) + 0.8) * LINE_HEIGHT * self.font) if lines else 0

    def drawn(self, lines: list[str], top: int, ink: Colour) -> str:
        leading = LINE_HEIGHT * self.font
        text = "\n".join(_moved(0, top + (row + 1.15) * leading, line) for row, line in enumerate(lines))
        return text and f'<g fill="#{bytes(ink).hex()}" font-size="{self.font}">{text}</g>'


def layout_of(handle: Handle, options: Options) -> Layout:
    """With `explain`, the margin reaches as far as a cell can be born."""
    margin = max(OPEN_MARGIN, *Counting(handle).reach) if options.explain else OPEN_MARGIN
    view = Layout.of(handle, options._replace(cell=options.cell and 1), margin=margin).view
    most, verb = (MAX_EXPLAINED_CELLS, "explains") if options.explain else (MAX_SQUARES, "holds")
    if view.width * view.height > most:
        size = f"{view.width}x{view.height}"
        raise TooBigError(f"an SVG {verb} at most {most:,} cells, and this one has {size}: give a crop")
    return Layout.of(handle, options, margin=margin)


def svg_file(handle: Handle, options: Options) -> bytes:
    theme = options.theme or (LIGHT if options.explain else None)
    with handle:
        layout, info = layout_of(handle, options), handle.info()
        inks = Inks.of(handle, theme, is_shaded=bool(layout.view.scale or options.explain))
        numbers = np.frombuffer(inks.places_of(layout.view.squares(handle)), np.uint8)
        numbers = numbers.reshape(layout.view.height, layout.view.width)
        outlooks = Forecast(handle).within(layout.view.window) if options.explain else []
    if outlooks:  # fates take the colours, so a state with none, such as a dying cell's, is only faint
        numbers = np.where(numbers, np.uint8(inks.grid), numbers)
    shapes = Hexagons(layout) if layout.view.is_hexagonal else Squares(layout)
    parts = [*_cells(numbers, shapes, inks), *_fates(outlooks, shapes, theme or LIGHT)]
    if layout.has_grid:
        style = f'fill="none" stroke="{inks.name_of(inks.grid)}" stroke-linecap="square"'
        parts.append(f'<path {style} d="{shapes.grid()}"/>')
    footer = Footer.under(shapes.size[0], has_text=bool(outlooks or options.caption))
    legend, caption = footer.legend(theme or LIGHT) if outlooks else [], footer.caption(options.caption)
    lines = [*legend, "", *caption] if legend and caption else legend + caption
    width, height = footer.width, shapes.size[1] + footer.height(lines)
    title = f"{info.name}, generation {info.generation}" if info.name else f"Generation {info.generation}"
    document = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{html.escape(_legal(title), False)}</title>",
        f'<rect width="{width}" height="{height}" fill="{inks.name_of(0)}"/>',
        _moved((width - shapes.size[0]) // 2 + shapes.inset, shapes.inset, "\n".join(parts)),
        footer.drawn(lines, shapes.size[1], (theme or _theme_with_paper_like(inks)).ink),
        "</svg>\n",
    ]
    return "\n".join(filter(None, document)).encode()


def _theme_with_paper_like(inks: Inks) -> Theme:
    return DARK if brightness(inks.palette[:3]) < 128 else LIGHT


def _cells(numbers: NDArray[np.uint8], shapes: Squares, inks: Inks) -> Iterator[str]:
    for number in (np.flatnonzero(np.bincount(numbers.ravel())[1:]) + 1).tolist():
        yield f'<path fill="{inks.name_of(number)}" d="{shapes.path(numbers == number)}"/>'


def _label(cell: Outlook) -> str:
    """A cell with a fate has its initial and its count. Any other has only a count that is not 0."""
    return f"{LETTERS.get(cell.fate, '')}{cell.neighbours}".lstrip("0")


def _fates(outlooks: list[list[Outlook]], shapes: Squares, theme: Theme) -> Iterator[str]:
    fates = np.array([[cell.fate.value for cell in row] for row in outlooks])
    for fate in np.unique(fates).tolist():
        fill, lettering = theme.fates[fate]
        if fate != "empty":
            yield f'<path fill="{fill}" d="{shapes.path(fates == fate)}"/>'
        yield f'<g fill="{lettering}">'
        for row, col in np.argwhere(fates == fate).tolist():
            if label := _label(outlooks[row][col]):
                (x, y), font = shapes.centre(row, col), shapes.side * min(0.5, 1.3 / len(label))
                place = f'x="{_number(x)}" y="{_number(y + 0.35 * font)}"'
                yield f'<text {place} font-size="{_number(font)}">{label}</text>'
        yield "</g>"


def _moved(x: float, y: float, content: str) -> str:
    return f'<g transform="translate({_number(x)} {_number(y)})">{content}</g>'


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")


def _legal(text: str) -> str:
    """XML cannot hold a control character even as an entity, so one is spelt out."""
    return NOT_IN_XML.sub(lambda found: printable(found[0]), text)


def _wrapped(text: str, room: float) -> list[str]:
    """`room` is in small Latin letters. Capitals are wider, and Chinese characters twice as wide."""
    is_wide = any(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return textwrap.wrap(text, int(room / (2 if is_wide else 1.25 if text.isupper() else 1))) or [""]
