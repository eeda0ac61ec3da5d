"""Filling: a selection, in the pen's state, or else a whole field or view at random."""

from collections.abc import Callable

from life._binding.handle import Handle
from life._errors import LifeValueError
from life._geometry import Box, Window, overlap, window_of
from life._universe.random import fresh_rng, parse_density
from life.player import selecting
from life.player.dialogs import Prompt
from life.player.explorer import Explorer

# A fill costs by its area, and a key waits for it. A thin one costs as much as the tiles that it crosses.
MOST_CELLS = 2**22
LONGEST_SIDE = 2**16


def fill_selection(explorer: Explorer) -> None:
    _fill_with_pen(explorer, _selected_window(explorer), density=1)


def fill_at_random(explorer: Explorer) -> None:
    game = explorer.game
    if isinstance(explorer.tool, selecting.Selecting):
        window = _selected_window(explorer)
        _ask_for_density(explorer, "selection", lambda density: _fill_with_pen(explorer, window, density))
        return
    if game.info.is_field:
        noun, window = "field", window_of(game.world)
    else:
        noun, window = "view", _within_limits(overlap(explorer.view.box, game.world), "view", "zoom in")

    def fill(density: float) -> None:
        game.edit(lambda universe: universe.fill_random(window, density, fresh_rng()))

    _ask_for_density(explorer, noun, fill)


def _ask_for_density(explorer: Explorer, noun: str, fill: Callable[[float], None]) -> None:
    explorer.dialog = Prompt(f"Fill the {noun} with density", lambda text: fill(parse_density(text)), "0.3")


def _selected_window(explorer: Explorer) -> Window:
    return _within_limits(selecting.current(explorer).box, "selection", "select less")


def _within_limits(box: Box, noun: str, advice: str) -> Window:
    _, _, width, height = window = window_of(box)
    if width * height > MOST_CELLS:
        raise LifeValueError(f"the {noun} holds over {MOST_CELLS:,} cells, too many to fill: {advice}")
    if max(width, height) > LONGEST_SIDE:
        raise LifeValueError(f"the {noun} is over {LONGEST_SIDE:,} cells long, too long to fill: {advice}")
    return window


def _fill_with_pen(explorer: Explorer, window: Window, density: float) -> None:
    def fill(universe: Handle) -> None:
        universe.fill_random(window, density, fresh_rng())
        if explorer.pen != 1:
            in_pen = bytes.maketrans(b"\1", bytes([explorer.pen]))
            universe.set_cells(window, universe.get_cells(window).translate(in_pen))

    explorer.game.edit(fill)
    explorer.say("filled the selection; u undoes it")
