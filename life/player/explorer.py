"""The state that the player's features share: a game, a view of it, and what the user is in the middle of."""

from __future__ import annotations

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from life._binding.formats import is_apgcode
from life._binding.values import DEFAULT_HEIGHT, DEFAULT_WIDTH, parse_count
from life._errors import LifeError, LifeValueError
from life._geometry import Box, Cell
from life.player.dialogs import Dialog, Prompt, Task
from life.player.events import Mouse
from life.player.game import Game
from life.player.styles import Style
from life.player.view import View, nearest_in, to_cells

if TYPE_CHECKING:
    from life.player.explaining import Explainer

MESSAGE_SECONDS = 6
MOST_NOTES = 3
TASK_POLL_SECONDS = 0.05
PAN_SHARE = 8  # an arrow moves the view by this share of the screen
SIGNS = {"+": 1, "-": -1, "\N{MINUS SIGN}": -1}


class Tool(ABC):
    """What the cursor does: it draws, selects, or holds a stamp. With no tool there is no cursor."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.game, self.view = explorer, explorer.game, explorer.view

    @abstractmethod
    def hints(self) -> str:
        """Its keys for the bottom line, two spaces apart, and the most important first."""

    def details(self) -> list[str]:
        """For the status line."""
        return []

    @abstractmethod
    def apply(self) -> None:
        """What Enter does."""

    @abstractmethod
    def mouse(self, mouse: Mouse) -> None:
        """A press, drag or release of the left button."""

    def move(self, right: int, down: int) -> None:
        """By a cell, or by a character where that holds several."""
        (x, y), style = self.explorer.cursor, self.view.style
        width, height = (max(1, to_cells(dots, self.view.scale)) for dots in (style.across, style.down))
        self.explorer.cursor = x + right * width, y + down * height

    def point_at(self, cell: Cell) -> None:
        self.explorer.cursor = cell

    def let_go(self) -> bool:
        """Of a stamp or a selection. False if it holds neither."""
        return False

    def settle(self) -> None:
        """Called after anything has changed."""
        return


class Explorer:
    def __init__(
        self,
        game: Game,
        size: tuple[int, int],
        styles: Sequence[Style],
        set_clipboard: Callable[[bytes], object],
        name: str = "",
    ) -> None:
        """`styles` are those that the terminal can show, starting with the one to use."""
        self.game = game
        self.size = size  # columns, rows
        self.styles = styles
        self.set_clipboard = set_clipboard
        self.view = View(1, 1, styles[0])
        self.shows_graph = False
        self.dialog: Dialog | None = None
        self.tool: Tool | None = None
        self.cursor: Cell = 0, 0
        self.explainer: Explainer | None = None
        self.saving: Task | None = None
        self.stamps: dict[str, Callable[[], None]] = {}  # how to take each kind that is remembered
        self.done = False
        self._grabbed: Cell | None = None  # the cell by which the mouse pans
        self._has_panned = False  # since the press
        game.source.name = name
        self.say("")
        self._start_afresh()
        self.settle()

    def _start_afresh(self) -> None:
        """For a pattern that has just been opened, or brought back."""
        game, name = self.game, self.game.source.name
        self._source = game.source
        self.title = game.info.name or (name if is_apgcode(name) else os.path.basename(name))
        self.tool = self.explainer = None
        self.pen = 1  # the state that is drawn
        self.following = False
        self._view_is_pinned = False  # once the user pans, it stays where they put it
        self._last_frame = game.generation, False  # its generation, and whether it showed every cell
        self._size_view()
        self.fit()
        if game.info.is_field and self._is_better_scrolled(game.info.width, game.info.height):
            self.view.scale = 0

    def _is_better_scrolled(self, width: int, height: int) -> bool:
        """A field that only just overflows is shown cell for cell, as the standalone shows it."""
        shown = self.view.viewport
        is_small = width <= DEFAULT_WIDTH and height <= DEFAULT_HEIGHT
        return is_small or 3 * min(width, shown.width) * min(height, shown.height) >= 2 * width * height

    # ---- The rows below the view ----

    @property
    def graph_rows(self) -> int:
        rows = self.size[1] // 4
        return rows if self.shows_graph and rows > 1 else 0

    @property
    def explanation_rows(self) -> int:
        return self.explainer.rows_for(*self.size) if self.explainer else 0

    @property
    def status_rows(self) -> int:
        return 2 if self.size[1] > 4 else 1

    def _size_view(self) -> None:
        self.view.columns, rows = self.size
        self.view.rows = max(1, rows - self.status_rows - self.graph_rows - self.explanation_rows)

    # ---- Between keys ----

    @property
    def due(self) -> float:
        """When `work` next has something to do. The game waits while a dialog is open."""
        due = float("inf") if self.dialog else self.game.due
        has_task = self.saving or (self.dialog and self.dialog.task)
        return min(due, time.monotonic() + TASK_POLL_SECONDS) if has_task else due

    def work(self) -> bool:
        """True if there is something new to show."""
        saving, dialog = self.saving, self.dialog
        if saving and not saving.is_alive():
            self.saving = None
            self.say(saving.status)
            if saving.succeeded and saving.then:
                saving.then()
                self.settle()
        elif dialog is None:
            return self._play() or saving is not None
        elif (task := dialog.task) and not task.is_alive():
            dialog.task = None
            if task.succeeded and task.then:
                self.dialog = None
                self.say(task.status)
                task.then()
                self.settle()
        else:
            return bool(saving or dialog.task)
        return True

    def _play(self) -> bool:
        try:
            if not self.game.work():
                return False
            if not self.game.paused and time.monotonic() > self._message_expires:
                self.say("")
            if self.game.over and self.game.unsaved:
                self.game.pause()
                self.game.last = None
                self.say("that was the last generation asked for, but your drawing is not saved")
            self.settle()
        except LifeError as error:
            self.game.pause()
            self.say(str(error))
        return True

    def say(self, *notes: str) -> None:
        """They show until the next key, or for a while if the game is playing."""
        more = f"and {len(notes) - MOST_NOTES} more notes" if len(notes) > MOST_NOTES else ""
        self.message = "; ".join(filter(None, [*notes[:MOST_NOTES], more]))
        self._message_expires = time.monotonic() + MESSAGE_SECONDS

    def settle(self) -> None:
        """Brings the view and the cursor into line after anything has changed."""
        game, view = self.game, self.view
        if self._source is not game.source:
            self._start_afresh()
        self._size_view()
        if game.notice:
            self.say(game.notice)
            game.notice = ""
        if game.info.states <= max(2, self.pen):  # the rule may have changed
            self.pen = 1
        if self.tool:
            self.tool.settle()
            self.cursor = nearest_in(game.world, self.cursor)
            view.reveal(self.cursor)
        if self.following or not (self._view_is_pinned or view.shows(game.world)):
            self._keep_in_view(game.universe.bounds())
        view.confine(game.world)
        game.births_box = view.surroundings(game.world) if view.scale <= 0 else None

    def _keep_in_view(self, bounds: Box | None) -> None:
        """Following starts when a step takes cells off the screen, but not when a zoom or a cursor does."""
        if bounds is None:
            return
        view, generation = self.view, self.game.generation
        last_generation, showed_all = self._last_frame
        if generation != last_generation and not self.tool and not view.shows(bounds):
            if not self.game.info.is_field:
                self.following |= showed_all
            elif view.could_show(bounds):  # never by zooming out, since cells that wrap span the whole field
                view.reveal(bounds[:2])
                view.reveal(bounds[2:])
        if self.following:
            view.follow(bounds)
        self._last_frame = generation, view.shows(bounds)

    def cancel(self) -> None:
        """Ends one thing, the most pressing first."""
        if self.saving and not self.saving.cancelled:
            self.saving.cancel()
        elif self.game.jump:
            self.game.pause()
            self.say("the jump is cancelled")
        elif not (self.tool and self.tool.let_go()):
            self.stop_explaining()

    def stop_explaining(self) -> None:
        """The cursor goes too."""
        if self.explainer:
            self.view.scale = self.explainer.scale_before
        self.tool = self.explainer = None

    # ---- Time ----

    def pause_or_resume(self) -> None:
        if self.game.paused and not self.game.jump:
            self.tool = None
            self.game.resume()
        else:
            self.game.pause()

    def ask_for_generation(self) -> None:
        def go(text: str) -> None:
            if text[0] in SIGNS:
                self.game.step(SIGNS[text[0]] * parse_count(text[1:]))
            else:
                self.game.go_to(parse_count(text))

        self.dialog = Prompt("Go to generation", go)

    def ask_for_step_size(self) -> None:
        def choose(text: str) -> None:
            if (stride := parse_count(text)) == 0:
                raise LifeValueError("a step is at least 1 generation")
            self.game.pace.stride = stride

        self.dialog = Prompt("Generations in a step", choose, str(self.game.pace.stride))

    def restart(self) -> None:
        self.game.restart()
        if self.game.generation > self.game.history.earliest:
            self.say(f"restarted from your last edit; g {self.game.history.earliest} goes back to the start")

    # ---- Looking around ----

    def move(self, right: int, down: int) -> None:
        if self.tool:
            self.tool.move(right, down)
        else:
            self.following, self._view_is_pinned = False, True
            columns, rows = (max(1, side // PAN_SHARE) for side in (self.view.columns, self.view.rows))
            self.view.pan(right * columns, down * rows)

    def pan_with(self, mouse: Mouse) -> None:
        if mouse.gesture == "release":
            if self._grabbed and not self._has_panned:
                self.say("dragging pans; to draw, press e")
            self._grabbed = None
        elif mouse.gesture == "press" or self._grabbed is None:
            self._grabbed, self._has_panned = self.view.cell_at(mouse.column, mouse.row), False
        else:
            self.following, self._view_is_pinned, self._has_panned = False, True, True
            self.view.put(self._grabbed, mouse.column, mouse.row)

    def zoom(self, steps: int) -> None:
        self.view.zoom(steps)
        bounds = self.game.universe.bounds() if self.following else None
        if bounds and steps > 0:
            self.view.centre(bounds)
            self.following = self.view.shows(bounds)  # or following would undo the zoom

    def zoom_at(self, steps: int, mouse: Mouse) -> None:
        if self.following:
            self.zoom(steps)
            return
        if self.tool:
            self.tool.point_at(self.view.cell_at(mouse.column, mouse.row))
        self.view.zoom_at(steps, mouse.column, mouse.row)

    def fit(self) -> None:
        bounds = self.game.universe.bounds() or self.game.universe.extent() or (0, 0, 0, 0)
        closest = self.view.drawing_scale if self.tool else 0
        self.view.fit(bounds, self.explainer.scale_for(self.view) if self.explainer else closest)
        self.cursor = self.view.x, self.view.y

    def toggle_following(self) -> None:
        self.following, self._view_is_pinned = not self.following, self.following
        self.tool = None

    def toggle_graph(self) -> None:
        self.shows_graph = not self.shows_graph

    def next_style(self) -> None:
        if len(self.styles) == 1:
            self.say("the other styles need a UTF-8 locale")
            return
        view = self.view
        was_at_drawing_scale = view.scale == view.drawing_scale
        view.style = self.styles[(self.styles.index(view.style) + 1) % len(self.styles)]
        if self.explainer:
            view.scale = self.explainer.scale_for(view)
        elif self.tool and was_at_drawing_scale:
            view.scale = view.drawing_scale
        self.say(f"style: {view.style.name}")
