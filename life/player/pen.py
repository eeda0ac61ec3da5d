"""Choosing the state that is drawn."""

from life._cells.states import check_state
from life._core.counts import parse_count
from life._errors import LifeValueError
from life.player.dialogs import Prompt
from life.player.explorer import Explorer


def label(explorer: Explorer) -> str:
    name = explorer.game.universe.state_name(explorer.pen)
    return f"state {explorer.pen}" + (f": {name}" if name else "")


def choose(explorer: Explorer, state: int) -> None:
    """It also starts drawing."""
    check_state(state, _states(explorer))
    explorer.pen = state
    if not explorer.editor:
        explorer.toggle_editing()
    explorer.say(f"drawing in {label(explorer)}")


def cycle(explorer: Explorer, by: int) -> None:
    choose(explorer, (explorer.pen + by) % _states(explorer))


def pick_up(explorer: Explorer) -> None:
    _states(explorer)
    if explorer.editor is None:
        raise LifeValueError("there is no cursor: press e")
    choose(explorer, explorer.game.universe.get_cells((*explorer.editor.cursor, 1, 1))[0])


def ask(explorer: Explorer) -> None:
    names = [explorer.game.universe.state_name(state).casefold() for state in range(_states(explorer))]

    def accept(text: str) -> None:
        if not text.isdecimal() and text.casefold() not in names:
            raise LifeValueError(f"no state is called {text!r}: give its whole name, or its number")
        choose(explorer, parse_count(text) if text.isdecimal() else names.index(text.casefold()))

    explorer.dialog = Prompt(f"Draw in state (0 to {len(names) - 1}, or its name)", accept, str(explorer.pen))


def _states(explorer: Explorer) -> int:
    if explorer.game.info.states == 2:
        raise LifeValueError("this rule has only two states, so there is none to choose: ? lists the keys")
    return explorer.game.info.states
