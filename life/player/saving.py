"""Saving, on a thread beside the game, and making sure that no drawing is lost."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from life._binding.handle import Handle
from life._binding.values import MIB
from life._errors import LifeValueError
from life._files import overwriting, saving
from life._paths import is_stream, save_somewhere
from life.player import stamping
from life.player.dialogs import Prompt, Question, Task
from life.player.explorer import Explorer
from life.player.history import Snapshot

MOST_CELLS_FOR_RLE = 1_000_000  # in the name that is suggested for a selection


class QuitQuestion(Question):
    """Ctrl-C asks it, and does not ask it twice."""


@dataclass
class Save:
    """The steps from a key to a file. One that does not finish changes no file."""

    explorer: Explorer
    part: Handle | None = None  # in place of the whole game
    drawing: Snapshot | None = None  # in place of the present generation
    then: Callable[[], None] | None = None  # if it succeeds

    def ask_for_name(self, label: str, suggestion: str) -> None:
        if self.explorer.saving:
            raise LifeValueError(f"{self.explorer.saving.name} is still being saved")
        self.explorer.dialog = Prompt(label, self._choose_format, suggestion)

    def _choose_format(self, name: str) -> None:
        path = os.path.expanduser(name)
        if is_stream(path):
            raise LifeValueError(f"{name} is not an ordinary file")
        if self.part is None:
            self.explorer.game.source.save_name = name
        format, confirm = saving.format_for(path), partial(self._confirm, path)
        if format == "life105":
            answers = {"5": partial(confirm, "life105"), "6": partial(confirm, "life106")}
            self.explorer.dialog = Question("Which format? 5 Life 1.05, 6 Life 1.06", answers)
        else:
            confirm(format)

    def _confirm(self, path: str, format: str) -> None:
        start = partial(self._start, path, format)
        if os.path.lexists(path):
            self.explorer.dialog = Question(f"{path} exists. Overwrite it? y yes, n no", {"y": start})
        else:
            start()

    def _start(self, path: str, format: str) -> None:
        game = self.explorer.game
        cells = self.part or (self.drawing or game).universe.copy()
        origin, seed = self.drawing or game.history.origin, game.source.name
        subject = "the selection" if self.part else f"generation {cells.generation()}"
        notes: list[str] = []
        written = 0  # bytes, before any gzip

        def count(task: Task, size: int) -> None:
            nonlocal written
            written += size
            task.report(f"Saving: {written // MIB} MiB")

        def write(task: Task) -> str:
            if os.path.isfile(path):  # any, since a post may have been opened earlier, or stamped from
                overwriting.check_holds_one_pattern(path)
            if overwriting.is_seed_file(path, seed):
                overwriting.check_may_replace_seed(path, cells, format)
            saving.save(cells, path, format, notes.append, partial(count, task))
            if (
                not self.part
                and cells.generation() == origin.generation
                and not saving.is_export(cells, format)
            ):
                origin.saved = True
            return "; ".join([f"saved {subject} to {path}", *notes])

        self.explorer.saving = task = Task(write, "Saving: 0 MiB", "not saved", daemon=False)
        task.name, task.then = path, self.then


def save(explorer: Explorer, drawing: Snapshot | None = None, then: Callable[[], None] | None = None) -> None:
    game = explorer.game
    suggestion = game.source.save_name or ("life.mc" if game.info.engine == "hashlife" else "life.rle")
    Save(explorer, drawing=drawing, then=then).ask_for_name("Save as", suggestion)


def save_selection(explorer: Explorer) -> None:
    stamp = stamping.held(explorer)
    if stamp is None:
        raise LifeValueError("there is no selection: v starts one, and w saves the whole pattern")
    ending = ".rle" if stamp.cells.occupied() <= MOST_CELLS_FOR_RLE else ".mc"
    Save(explorer, stamp.at_origin()).ask_for_name("Save the selection as", "selection" + ending)


def unless_work_is_lost(
    explorer: Explorer, verb: str, action: Callable[[], None], kind: type[Question] = Question
) -> None:
    again = partial(unless_work_is_lost, explorer, verb, action, kind)
    if explorer.saving:
        explorer.saving.then = again
        explorer.say(f"it will {verb.lower()} once the file is saved")
    elif drawing := explorer.game.history.unsaved_drawing:
        when = f" at generation {drawing.generation}" * (drawing.generation != explorer.game.generation)
        text = f"Your drawing{when} is not saved. {verb} anyway? y yes, n no, w save"
        explorer.dialog = kind(text, {"y": action, "w": partial(save, explorer, drawing, again)})
    else:
        action()


def ask_to_quit(explorer: Explorer) -> None:
    def finish() -> None:
        explorer.done = True

    unless_work_is_lost(explorer, "Quit", finish, QuitQuestion)


def keep_work(explorer: Explorer, say: Callable[[str], None]) -> None:
    """However the explorer has ended, this finishes a save, and saves a drawing that was not given up."""
    if explorer.saving:
        explorer.saving.join()
        say(explorer.saving.status)
    if not explorer.done and (drawing := explorer.game.history.unsaved_drawing):
        rescue = partial(saving.rescue, drawing.universe, notes=lambda text: say(f"note: {text}"))
        say(f"your drawing is saved as {save_somewhere('life.rle', rescue)}")
