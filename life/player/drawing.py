"""Drawing: cell by cell, in a chosen state, and what changes the whole game."""

from life._binding.handle import Handle
from life._binding.values import check_state, parse_count
from life._errors import LifeValueError
from life._geometry import Cell
from life.player.dialogs import Prompt
from life.player.events import Mouse
from life.player.explorer import Explorer, Tool


class Drawing(Tool):
    _stroke: int | None = None  # the state that a drag is writing

    def hints(self) -> str:
        first = "Enter toggle  , . state" if self.game.info.states > 2 else "Enter toggle"
        return f"{first}  Arrows move  Space play  u undo  w save  l stamp  v select  c clear  * random"

    def apply(self) -> None:
        """Toggles the cell at the cursor, or zooms in if a character holds several."""
        if self.view.shows_single_cells:
            self._toggle()
        else:
            self.view.scale = self.view.drawing_scale
            self.view.x, self.view.y = self.explorer.cursor
            self.explorer.say("zoomed in to single cells")

    def mouse(self, mouse: Mouse) -> None:
        cell = self.view.cell_within(self.game.world, mouse.column, mouse.row)
        if mouse.gesture == "release":
            self._stroke = None
        elif cell and mouse.gesture == "press":
            self.point_at(cell)
            if self.view.shows_single_cells:
                self._stroke = self._toggle()
            else:
                self.apply()
        elif cell:
            if self._stroke is not None and self.view.shows_single_cells:
                self._draw_line(self.explorer.cursor, cell, self._stroke)
            self.explorer.cursor = cell

    def point_at(self, cell: Cell) -> None:
        self.explorer.cursor, self._stroke = cell, None

    def _toggle(self) -> int:
        """Puts the cell in the pen's state, or in 0 if it is in that state already. Returns its new state."""
        pen, window = self.explorer.pen, (*self.explorer.cursor, 1, 1)
        state = 0 if self.game.state_at(self.explorer.cursor) == pen else pen
        self.game.edit(lambda universe: universe.set_cells(window, bytes([state])))
        return state

    def _draw_line(self, start: Cell, end: Cell, state: int) -> None:
        """A fast mouse skips cells."""
        (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
        length = max(abs(dx), abs(dy))

        def draw(universe: Handle) -> None:
            for done in range(1, length + 1):
                window = x + round(dx * done / length), y + round(dy * done / length), 1, 1
                universe.set_cells(window, bytes([state]))

        self.game.edit(draw, same_stroke=True)


def start(explorer: Explorer) -> None:
    """Pauses, and gives the user a cursor that holds nothing. The other tools start from this."""
    explorer.game.pause()
    explorer.following = False
    if explorer.tool is None:
        explorer.cursor = explorer.view.x, explorer.view.y
    explorer.tool = Drawing(explorer)


def start_or_stop(explorer: Explorer) -> None:
    if explorer.tool:
        explorer.tool = None
    else:
        start(explorer)
        explorer.view.scale = min(explorer.view.scale, explorer.view.drawing_scale)


def apply_tool(explorer: Explorer) -> None:
    if explorer.tool:
        explorer.tool.apply()
    else:
        start_or_stop(explorer)


# ---- The pen's state ----


def state_label(explorer: Explorer) -> str:
    name = explorer.game.universe.rule().state_names[explorer.pen]
    return f"state {explorer.pen}" + (f": {name}" if name else "")


def choose_state(explorer: Explorer, state: int) -> None:
    """It also starts drawing."""
    check_state(state, _states(explorer))
    explorer.pen = state
    if explorer.tool is None:
        start_or_stop(explorer)
    explorer.say(f"drawing in {state_label(explorer)}")


def cycle_state(explorer: Explorer, by: int) -> None:
    choose_state(explorer, (explorer.pen + by) % _states(explorer))


def take_state_at_cursor(explorer: Explorer) -> None:
    _states(explorer)
    if explorer.tool is None:
        raise LifeValueError("there is no cursor: press e")
    choose_state(explorer, explorer.game.state_at(explorer.cursor))


def ask_for_state(explorer: Explorer) -> None:
    names = [name.casefold() for name in explorer.game.universe.rule().state_names]

    def accept(text: str) -> None:
        if not text.isdecimal() and text.casefold() not in names:
            raise LifeValueError(f"no state is called {text!r}: give its whole name, or its number")
        choose_state(explorer, parse_count(text) if text.isdecimal() else names.index(text.casefold()))

    explorer.dialog = Prompt(f"Draw in state (0 to {len(names) - 1}, or its name)", accept, str(explorer.pen))


def _states(explorer: Explorer) -> int:
    if explorer.game.info.states == 2:
        raise LifeValueError("this rule has only two states, so there is none to choose: ? lists the keys")
    return explorer.game.info.states


# ---- The whole game ----


def clear(explorer: Explorer) -> None:
    explorer.game.pause()
    explorer.game.edit(Handle.clear)
    explorer.say("cleared; u undoes it")


def ask_for_rule(explorer: Explorer) -> None:
    def change(text: str) -> None:
        explorer.game.edit(lambda universe: universe.set_rule(text))

    explorer.dialog = Prompt("Rule, such as B36/S23 or Seeds", change, explorer.game.info.rule)
