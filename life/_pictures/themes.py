"""The colours of pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from life._binding.handle import Handle
    from life._binding.rules import Colour

PALETTE_SIZE = 256
SHADES = 14
GRID_NUMBER = 1  # in a palette of paper, grid and shades
NUMBER_OF_DENSITY = np.array([0, *(2 + np.arange(1, 256) * (SHADES - 1) // 255)], np.uint8)
GRID_SHARE, FAINTEST_SHARE = 0.14, 0.5  # of the way from a rule's own paper to its ink
LUMA = np.array([0.299, 0.587, 0.114])  # how bright red, green and blue look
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
    def shades(self) -> NDArray[np.uint8]:
        return np.linspace(self.faintest, self.ink, SHADES).astype(np.uint8)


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
    numbers: NDArray[np.uint8]
    grid: int

    @classmethod
    def of(cls, handle: Handle, theme: Theme | None, is_shaded: bool) -> Inks:
        """Cells of many states have a colour each, unless they are shaded by density, as from afar."""
        colours = state_colours(handle, theme)
        grid, shades = _grid_and_shades(colours, theme)
        if is_shaded or len(colours) == 2:
            return cls(
                np.array([colours[0], grid, *shades], np.uint8).tobytes(), NUMBER_OF_DENSITY, GRID_NUMBER
            )
        # If the states fill the palette, the grid is drawn in state 0's colour.
        palette = np.array([*colours, grid][:PALETTE_SIZE], np.uint8).tobytes()
        return cls(palette, np.arange(PALETTE_SIZE).astype(np.uint8), len(colours) % PALETTE_SIZE)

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
    ramp = np.linspace(*PRINTED_GREYS[::-1], len(states) - 1)[::-1]
    greys = dict(zip(order, [0, *map(round, ramp)], strict=True))
    return [(greys[state],) * 3 for state in states]


def _legible(colour: Colour, theme: Theme) -> Colour:
    """A rule's colour, with as much of the ink mixed in as it takes to stand out from the paper.

    One that is all but the paper's, such as the white of a live cell, becomes the ink.
    """
    if np.abs(np.subtract(colour, theme.paper)).max() < LEAST_DIFFERENCE:
        return theme.ink
    own, full = (abs(LUMA @ np.subtract(each, theme.paper)) for each in (colour, theme.ink))
    share = (LEAST_CONTRAST - own) / (full - own) if own < LEAST_CONTRAST else 0
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(colour, theme.ink, strict=True))
    return red, green, blue


def _grid_and_shades(colours: list[Colour], theme: Theme | None) -> tuple[ArrayLike, NDArray[Any]]:
    """On a rule's own paper, the shades are of its boldest colour."""
    if theme or len(colours) == 2:
        return (theme or LIGHT).grid, (theme or LIGHT).shades
    paper = np.array(colours[0], float)
    contrast = max((colour - paper for colour in colours), key=lambda step: np.abs(step).sum())
    grid = paper + GRID_SHARE * np.where(paper < 128, 255 - paper, -paper)
    return grid, np.linspace(paper + FAINTEST_SHARE * contrast, paper + contrast, SHADES)
