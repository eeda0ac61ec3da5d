"""The colours of pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Sequence

    from life._binding.handle import Handle
    from life._binding.rules import Colour

PALETTE_SIZE = 256
SHADES = 14
GRID_NUMBER = 1  # in a palette of paper, grid and shades
NUMBER_OF_DENSITY = bytes([0, *(2 + density * (SHADES - 1) // 255 for density in range(1, 256))])
GRID_SHARE, FAINTEST_SHARE = 0.14, 0.5  # of the way from a rule's own paper to its ink
LUMA = 0.299, 0.587, 0.114  # how bright red, green and blue look
LEAST_CONTRAST = 80  # in brightness out of 255, between a state and a theme's paper
LEAST_DIFFERENCE = 32  # in red, green or blue
PRINTED_GREYS = 88, 172  # of the states after 1, which is black


class Theme(NamedTuple):
    paper: Colour
    grid: Colour
    faintest: Colour  # far enough from the paper that a lone glider shows at any scale
    ink: Colour
    fates: dict[str, tuple[str, str]]  # for `explain`: the colour of a cell, and that of its label

    @property
    def shades(self) -> list[Colour]:
        return _shades(self.faintest, self.ink)


LIGHT = Theme(
    paper=(255, 255, 255),
    grid=(232, 235, 240),
    faintest=(110, 130, 175),
    ink=(16, 32, 72),
    fates={
        "survives": ("#102048", "#ffffff"),
        "born": ("#bfe8c6", "#0b4a1a"),
        "lonely": ("#9a5b00", "#ffffff"),
        "crowded": ("#b3202c", "#ffffff"),
        "empty": ("#ffffff", "#7a8397"),
    },
)
DARK = Theme(
    paper=(16, 20, 29),
    grid=(43, 48, 59),
    faintest=(105, 122, 160),
    ink=(230, 236, 250),
    fates={
        "survives": ("#e6ecfa", "#10141d"),
        "born": ("#1c4a29", "#bfe8c6"),
        "lonely": ("#f0b95a", "#10141d"),
        "crowded": ("#ff8f94", "#10141d"),
        "empty": ("#10141d", "#7a8397"),
    },
)
PRINT = Theme(
    paper=(255, 255, 255),
    grid=(200, 200, 200),  # a fainter line is lost by a printer
    faintest=(112, 112, 112),
    ink=(0, 0, 0),
    fates={
        "survives": ("#000000", "#ffffff"),
        "born": ("#dddddd", "#000000"),
        "lonely": ("#707070", "#ffffff"),
        "crowded": ("#404040", "#ffffff"),
        "empty": ("#ffffff", "#555555"),
    },
)
THEMES = {"light": LIGHT, "dark": DARK, "print": PRINT}


class Inks(NamedTuple):
    """A palette, and the places in it of each of a view's bytes and of the grid's lines. Paper is first."""

    palette: bytes
    numbers: bytes | None  # a table for bytes.translate; None if each byte is its own place
    grid: int

    @classmethod
    def of(cls, handle: Handle, theme: Theme | None, is_shaded: bool) -> Inks:
        """Each state has a colour, unless the squares are shaded by density, as from afar."""
        colours = state_colours(handle, theme)
        if is_shaded:
            entries = [colours[0], _grid(colours, theme), *_shades_for(colours, theme)]
            return cls(b"".join(map(bytes, entries)), NUMBER_OF_DENSITY, GRID_NUMBER)
        # If the states fill the palette, the grid is drawn in state 0's colour.
        entries = [*colours, _grid(colours, theme)][:PALETTE_SIZE]
        return cls(b"".join(map(bytes, entries)), None, len(colours) % PALETTE_SIZE)

    def places_of(self, squares: bytes | bytearray) -> bytes | bytearray:
        return squares.translate(self.numbers) if self.numbers else squares

    def name_of(self, number: int) -> str:
        """As #rrggbb."""
        return f"#{self.palette[3 * number : 3 * number + 3].hex()}"


def state_colours(handle: Handle, theme: Theme | None) -> list[Colour]:
    """With no theme, two states are light, and more have the rule's own colours."""
    if handle.states() == 2:
        return [(theme or LIGHT).paper, (theme or LIGHT).ink]
    if theme is None:
        return handle.rule().colours
    if theme is PRINT:
        return [theme.paper, *_greys(handle)]
    return [theme.paper, *(_legible(colour, theme) for colour in handle.rule().colours[1:])]


def _greys(handle: Handle) -> list[Colour]:
    """From state 1 on, each is paler than the last. A History or Super rule's dead states come last."""
    states = range(1, handle.states())
    order = (
        sorted(states, key=handle.rule().is_alive.__getitem__) if handle.rule().has_marks else list(states)
    )
    ramp = _ramp(*PRINTED_GREYS[::-1], len(states) - 1)[::-1]
    greys = dict(zip(order, [0, *map(round, ramp)], strict=True))
    return [(greys[state],) * 3 for state in states]


def _legible(colour: Colour, theme: Theme) -> Colour:
    """A rule's colour, with as much of the ink mixed in as it takes to stand out from the paper.

    One that is all but the paper's, such as the white of a live cell, becomes the ink.
    """
    if max(map(abs, _from(theme.paper, colour))) < LEAST_DIFFERENCE:
        return theme.ink
    own, full = (abs(brightness(_from(theme.paper, each))) for each in (colour, theme.ink))
    share = (LEAST_CONTRAST - own) / (full - own) if own < LEAST_CONTRAST else 0
    return _colour([round(a + share * (b - a)) for a, b in zip(colour, theme.ink, strict=True)])


def _grid(colours: list[Colour], theme: Theme | None) -> Colour:
    if theme or len(colours) == 2:
        return (theme or LIGHT).grid
    return _colour([part + GRID_SHARE * (255 - part if part < 128 else -part) for part in colours[0]])


def _shades_for(colours: list[Colour], theme: Theme | None) -> list[Colour]:
    """On a rule's own paper, they are of its boldest colour."""
    if theme or len(colours) == 2:
        return (theme or LIGHT).shades
    paper = colours[0]
    boldest = max(colours, key=lambda colour: sum(map(abs, _from(paper, colour))))
    return _shades([a + FAINTEST_SHARE * (b - a) for a, b in zip(paper, boldest, strict=True)], boldest)


# ---- Arithmetic. It spares a still picture the import of NumPy, which takes longer than all the rest. ----


def brightness(colour: Sequence[float]) -> float:
    return sum(weight * part for weight, part in zip(LUMA, colour, strict=True))


def _from(first: Colour, second: Colour) -> list[int]:
    return [b - a for a, b in zip(first, second, strict=True)]


def _colour(parts: Sequence[float]) -> Colour:
    red, green, blue = map(int, parts)
    return red, green, blue


def _ramp(first: float, last: float, count: int) -> list[float]:
    if count < 2:
        return [first] * count
    return [*(first + n * ((last - first) / (count - 1)) for n in range(count - 1)), last]


def _shades(faintest: Sequence[float], ink: Colour) -> list[Colour]:
    ramps = (_ramp(first, last, SHADES) for first, last in zip(faintest, ink, strict=True))
    return list(map(_colour, zip(*ramps, strict=True)))
