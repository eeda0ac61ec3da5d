"""The commands that ask something first."""

import os
from collections.abc import Callable
from functools import partial

from life._cells.random import fresh_rng, parse_density
from life._core.counts import parse_count
from life._core.handle import Handle, window_of
from life._errors import LifeValueError
from life._files import saving
from life._files.paths import is_stream
from life.player.dialogs import Page, Prompt, Question, wrapped
from life.player.explorer import Explorer
from life.player.menu import TEXT_WIDTH
from life.player.saving import Saving
from life.player.view import overlap

MOST_RANDOM_CELLS = 2**22  # on the plane, where the view may be of any size
MOST_COMMENT_CHARACTERS = 50_000
MOST_CELLS_FOR_RLE = 1_000_000  # in the name that is suggested for a selection
SIGNS = {"+": 1, "-": -1, "\N{MINUS SIGN}": -1}


def jump(explorer: Explorer) -> None:
    def go(text: str) -> None:
        if text[0] in SIGNS:
            explorer.game.step(SIGNS[text[0]] * parse_count(text[1:]))
        else:
            explorer.game.go_to(parse_count(text))

    explorer.dialog = Prompt("Go to generation", go)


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

    unless_work_is_lost(explorer, "Quit", finish)


def unless_work_is_lost(explorer: Explorer, verb: str, action: Callable[[], None]) -> None:
    again = partial(unless_work_is_lost, explorer, verb, action)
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


# ---- Saving ----


def save(explorer: Explorer, then: Callable[[], None] | None = None) -> None:
    game = explorer.game
    suggestion = game.source.save_name or ("life.mc" if game.info.engine == "hashlife" else "life.rle")
    _ask_for_name(explorer, "Save as", suggestion, None)
    explorer.after_saving = then


def save_part(explorer: Explorer, part: Handle) -> None:
    ending = ".rle" if part.population() <= MOST_CELLS_FOR_RLE else ".mc"
    _ask_for_name(explorer, "Save the selection as", "selection" + ending, part)
    explorer.after_saving = None


def _ask_for_name(explorer: Explorer, label: str, suggestion: str, part: Handle | None) -> None:
    if explorer.saving:
        raise LifeValueError(f"{explorer.saving.path} is still being saved")
    explorer.dialog = Prompt(label, partial(_choose_format, explorer, part), suggestion)


def _choose_format(explorer: Explorer, part: Handle | None, name: str) -> None:
    path = os.path.expanduser(name)
    if is_stream(path):
        raise LifeValueError(f"{name} is not an ordinary file")
    if part is None:
        explorer.game.source.save_name = name
    format, confirm = saving.format_for(path), partial(_confirm, explorer, part, path)
    if format == "life105":
        answers = {"5": partial(confirm, "life105"), "6": partial(confirm, "life106")}
        explorer.dialog = Question("Which format? 5 Life 1.05, 6 Life 1.06", answers)
    else:
        confirm(format)


def _confirm(explorer: Explorer, part: Handle | None, path: str, format: str) -> None:
    def write() -> None:
        explorer.saving = Saving(explorer.game, path, format, part)

    if os.path.lexists(path):
        explorer.dialog = Question(f"{path} exists. Overwrite it? y yes, n no", {"y": write})
    else:
        write()
