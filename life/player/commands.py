"""The commands that ask something first."""

import os
from collections.abc import Callable
from functools import partial

from life._cells.geometry import transformed
from life._cells.random import fresh_rng, parse_density
from life._core import formats
from life._core.counts import parse_count
from life._core.handle import Handle, window_of
from life._errors import LifeValueError
from life._files import library, saving
from life._files.paths import is_stream
from life.player.dialogs import Page, Prompt, Question, wrapped
from life.player.explorer import Explorer
from life.player.game import Game
from life.player.menu import TEXT_WIDTH, Menu, library_pattern
from life.player.saving import Saving
from life.player.view import overlap

MOST_RANDOM_CELLS = 2**22  # on the plane, where the view may be of any size
MOST_COMMENT_CHARACTERS = 50_000


def jump(explorer: Explorer) -> None:
    explorer.dialog = Prompt("Go to generation", lambda text: explorer.game.go_to(parse_count(text)))


def show_details(explorer: Explorer) -> None:
    game, info = explorer.game, explorer.game.info
    facts = [f"Generation {game.generation}", f"Population {game.population}"]
    if bounds := game.universe.bounds():
        facts.append("Cells from ({}, {}) to ({}, {})".format(*bounds))
    facts += [f"Rule {info.rule}, on the {info.space}, in the {info.engine} engine", ""]
    facts += info.comments[:MOST_COMMENT_CHARACTERS].splitlines()
    lay_out = partial(wrapped, facts)
    explorer.dialog = Page(
        explorer.title or "This pattern", lambda columns: lay_out(min(columns, 2 * TEXT_WIDTH))
    )


def leave(explorer: Explorer) -> None:
    def finish() -> None:
        explorer.done = True

    _unless_work_is_lost(explorer, "Quit", finish)


def _unless_work_is_lost(explorer: Explorer, verb: str, action: Callable[[], None]) -> None:
    again = partial(_unless_work_is_lost, explorer, verb, action)
    if explorer.saving:
        explorer.after_saving = again
        explorer.say(f"it will {verb.lower()} once the file is saved")
    elif explorer.game.unsaved:
        text = f"Your drawing is not saved. {verb} anyway? y yes, n no, w save"
        explorer.dialog = Question(text, {"y": action, "w": partial(save, explorer, again)})
    else:
        action()


# ---- Edits ----


def clear(explorer: Explorer) -> None:
    explorer.game.pause()
    explorer.game.edit(Handle.clear)
    explorer.say("cleared; u undoes it")


def fill_at_random(explorer: Explorer) -> None:
    on_field = explorer.game.info.is_field
    window = window_of(explorer.world if on_field else overlap(explorer.view.box, explorer.world))
    if not on_field and window[2] * window[3] > MOST_RANDOM_CELLS:
        raise LifeValueError(f"the view holds over {MOST_RANDOM_CELLS} cells, too many to fill: zoom in")

    def fill(text: str) -> None:
        density = parse_density(text)
        explorer.game.edit(lambda universe: universe.fill_random(window, density, fresh_rng()))

    explorer.dialog = Prompt(f"Fill the {'field' if on_field else 'view'} with density", fill, "0.3")


def change_rule(explorer: Explorer) -> None:
    def change(text: str) -> None:
        explorer.game.edit(lambda universe: universe.set_rule(text))

    explorer.dialog = Prompt("Rule, such as B36/S23 or Seeds", change, explorer.game.info.rule)


def transform_stamp(explorer: Explorer, *, turn: bool) -> None:
    """A quarter turn clockwise, or a flip from left to right."""
    if explorer.editor is None or explorer.editor.stamp is None:
        raise LifeValueError("there is no stamp: press l, choose a pattern, then press s")
    explorer.editor.stamp = transformed(explorer.editor.stamp, transpose=turn, negate_x=True)


# ---- The library ----


def open_library(explorer: Explorer) -> None:
    def play(name: str) -> None:
        settings = explorer.game.universe.settings
        universe = formats.load(library.seed(name), formats.Request(), settings, explorer.say)
        explorer.open(Game(universe, explorer.game.pace.rate), name)
        explorer.save_name = ""

    def stamp(name: str) -> None:
        pattern = explorer.start_editing().stamp = library_pattern(name)
        if not pattern.rule().is_same(explorer.game.universe.rule()):
            explorer.say(f"this pattern is for the rule {pattern.info().rule}: R changes the rule")

    explorer.dialog = Menu(lambda name: _unless_work_is_lost(explorer, "Open", partial(play, name)), stamp)


# ---- Saving ----


def save(explorer: Explorer, then: Callable[[], None] | None = None) -> None:
    if explorer.saving:
        raise LifeValueError(f"{explorer.saving.path} is still being saved")
    explorer.after_saving = then
    suggestion = explorer.save_name or ("life.mc" if explorer.game.info.engine == "hashlife" else "life.rle")
    explorer.dialog = Prompt("Save as", partial(_choose_format, explorer), suggestion)


def _choose_format(explorer: Explorer, name: str) -> None:
    path = os.path.expanduser(name)
    if is_stream(path):
        raise LifeValueError(f"{name} is not an ordinary file")
    explorer.save_name = name
    format = saving.format_for(path)
    if format == "life105":
        formats_by_key = {"5": "life105", "6": "life106"}
        answers = {key: partial(_confirm, explorer, path, choice) for key, choice in formats_by_key.items()}
        explorer.dialog = Question("Which format? 5 Life 1.05, 6 Life 1.06", answers)
    else:
        _confirm(explorer, path, format)


def _confirm(explorer: Explorer, path: str, format: str) -> None:
    def write() -> None:
        explorer.saving = Saving(explorer.game, path, format)

    if os.path.lexists(path):
        explorer.dialog = Question(f"{path} exists. Overwrite it? y yes, n no", {"y": write})
    else:
        write()
