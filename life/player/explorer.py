"""Everything that is on the screen, as state: a game, a view of it, and what the user is in the middle of."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from life._core.formats import is_apgcode
from life._core.values import DEFAULT_HEIGHT, DEFAULT_WIDTH
from life._errors import LifeError
from life.player.dialogs import Dialog
from life.player.editor import Editor
from life.player.game import Game
from life.player.post import Post
from life.player.saving import Saving
from life.player.stamp import Stamp
from life.player.styles import Style
from life.player.view import Box, Cell, View, nearest_in

if TYPE_CHECKING:
    from life.player.explaining import Explainer

STATUS_ROWS = 2
EXPLANATION_CHARACTERS = 240  # kept free below the game, so that the view stays still as they change
MESSAGE_SECONDS = 6
MOST_NOTES = 3
SECONDS_BETWEEN_LOOKS = 0.05  # at what a thread is doing
PAN_SHARE = 8  # an arrow moves the view by this share of the screen


def status_rows(rows: int) -> int:
    return STATUS_ROWS if rows > 2 * STATUS_ROWS else 1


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
        self.styles = styles
        self.view = View(1, 1, styles[0])
        self.shows_graph = False
        self.dialog: Dialog | None = None
        self.grabbed: Cell | None = None  # the cell that the mouse is dragging
        self.dragged = False  # whether it has moved since the press
        self.saving: Saving | None = None
        self.after_saving: Callable[[], object] | None = None  # if the save succeeds
        self.copied: Stamp | None = None
        self.post: Post | None = None
        self.last_stamped: tuple[Stamp, Cell] | None = None  # and where
        self.set_clipboard = set_clipboard
        self.done = False
        self.editor: Editor | None = None
        self.explainer: Explainer | None = None
        self.game = game
        game.source.name = name
        self.say("")
        self.resize(size)
        self._start_afresh()
        self.settle()

    def _start_afresh(self) -> None:
        """For a pattern that has just been opened, or brought back."""
        game, name = self.game, self.game.source.name
        self._source = game.source
        self.title = game.info.name or (name if is_apgcode(name) else os.path.basename(name))
        self.editor = self.explainer = None
        self.resize(self.size)
        self.pen = 1  # the state that is drawn
        self.following = False
        self.view_is_users = False  # once they pan, it stays where they put it
        self._last_frame = game.generation, False  # its generation, and whether it showed every cell
        self.fit()
        if game.info.is_field and self._is_better_scrolled(game.info.width, game.info.height):
            self.view.scale = 0

    def _is_better_scrolled(self, width: int, height: int) -> bool:
        """A field that only just overflows is shown cell for cell, as the standalone shows it."""
        window = self.view.window
        is_small = width <= DEFAULT_WIDTH and height <= DEFAULT_HEIGHT
        return is_small or 3 * min(width, window.width) * min(height, window.height) >= 2 * width * height

    @property
    def world(self) -> Box:
        return self.game.world

    @property
    def graph_rows(self) -> int:
        rows = self.size[1] // 4
        return rows if self.shows_graph and rows > 1 else 0

    @property
    def explanation_rows(self) -> int:
        columns, rows = self.size
        return min(math.ceil(EXPLANATION_CHARACTERS / columns), rows // 3) if self.explainer else 0

    @property
    def due(self) -> float:
        """When `work` next has something to do. The game waits while a dialog is open."""
        due = float("inf") if self.dialog else self.game.due
        is_waiting = self.saving or (self.dialog and self.dialog.is_busy)
        return min(due, time.monotonic() + SECONDS_BETWEEN_LOOKS) if is_waiting else due

    def work(self) -> bool:
        """True if there is something new to show."""
        if self.saving and not self.saving.running:
            self._end_saving(self.saving)
            return True
        return (self.dialog.work() if self.dialog else self._play()) or self.saving is not None

    def abandon_saving(self) -> None:
        """Cancels any save, and waits until it has stopped."""
        if self.saving:
            self._cancel_saving(self.saving)
            self._end_saving(self.saving)

    def _cancel_saving(self, saving: Saving) -> None:
        saving.cancelled, self.after_saving = True, None

    def _end_saving(self, saving: Saving) -> None:
        then, self.saving, self.after_saving = self.after_saving, None, None
        self.say(saving.finish())
        if then and saving.succeeded:
            then()
            self.settle()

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

    def say(self, message: str) -> None:
        """It shows until the next key, or for a while if the game is playing."""
        self.message = message
        self._message_expires = time.monotonic() + MESSAGE_SECONDS

    def say_all(self, notes: Sequence[str]) -> None:
        more = [f"and {len(notes) - MOST_NOTES} more notes"] if len(notes) > MOST_NOTES else []
        self.say("; ".join([*notes[:MOST_NOTES], *more]))

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.view.columns = size[0]
        self.view.rows = max(1, size[1] - status_rows(size[1]) - self.graph_rows - self.explanation_rows)

    def settle(self) -> None:
        """Brings the view into line after anything has changed."""
        view = self.view
        if self._source is not self.game.source:
            self._start_afresh()
        self.resize(self.size)
        if self.game.notice:
            self.say(self.game.notice)
            self.game.notice = ""
        if self.game.info.states <= max(2, self.pen):  # the rule may have changed
            self.pen = 1
        if self.editor and self.editor.lift_is_stale:
            self.editor.let_go()
            self.say("the move is cancelled, since the game has changed")
        if self.editor:
            self.editor.cursor = nearest_in(self.world, self.editor.cursor)
            view.reveal(self.editor.cursor)
        if self.following or not (self.view_is_users or view.shows(self.world)):
            self._keep_in_view(self.game.universe.bounds())
        view.confine(self.world)
        self.game.watched = view.surroundings(self.world) if view.scale <= 0 else None

    def _keep_in_view(self, bounds: Box | None) -> None:
        """Unasked, it follows only what time takes off the screen, never what a zoom or a cursor does."""
        if bounds is None:
            return
        view, generation = self.view, self.game.generation
        last_generation, showed_all = self._last_frame
        if generation != last_generation and not self.editor and not view.shows(bounds):
            if not self.game.info.is_field:
                self.following |= showed_all
            elif view.could_show(bounds):  # never by zooming out, since cells that wrap span the whole field
                view.reveal(bounds[:2])
                view.reveal(bounds[2:])
        if self.following:
            view.follow(bounds)
        self._last_frame = generation, view.shows(bounds)

    # ---- Time ----

    def pause_or_resume(self) -> None:
        if self.game.paused and not self.game.jump:
            self.editor = None
            self.game.resume()
        else:
            self.game.pause()

    def restart(self) -> None:
        self.game.restart()
        if self.game.generation > self.game.history.earliest:
            self.say(f"restarted from your last edit; g {self.game.history.earliest} goes back to the start")

    def undo(self, *, redo: bool = False) -> None:
        """The selection goes, since the cells may no longer be in it."""
        (self.game.redo if redo else self.game.undo)()
        if self.editor and not self.editor.stamp:
            self.editor.select(None)

    def change_speed(self, *, faster: bool) -> None:
        pace = self.game.pace
        if faster:
            pace.faster()
        else:
            pace.slower()
        pace.due = min(pace.due, time.monotonic() + pace.interval)

    def cancel(self) -> None:
        if self.saving and not self.saving.cancelled:
            self._cancel_saving(self.saving)
        elif self.game.jump:
            self.game.pause()
            self.say("the jump is cancelled")
        elif self.editor and (self.editor.stamp or self.editor.selection):
            self.editor.let_go()
        elif self.explainer:
            self.toggle_explaining()
        else:
            self.editor = None

    # ---- The view ----

    def move(self, right: int, down: int) -> None:
        if self.editor:
            self.editor.move(right, down, self.view)
        else:
            self.stop_following()
            columns, rows = (max(1, side // PAN_SHARE) for side in (self.view.columns, self.view.rows))
            self.view.pan(right * columns, down * rows)

    def zoom(self, steps: int) -> None:
        self.view.zoom(steps)
        bounds = self.game.universe.bounds() if self.following else None
        if bounds and steps > 0:
            self.view.centre(bounds)
            self.following = self.view.shows(bounds)  # or following would undo the zoom

    def fit(self) -> None:
        bounds = self.game.universe.bounds() or self.game.universe.extent() or (0, 0, 0, 0)
        closest = self.view.drawing_scale if self.editor else 0
        self.view.fit(bounds, self.explainer.scale_for(self.view) if self.explainer else closest)
        if self.editor:
            self.editor.cursor = self.view.x, self.view.y

    def stop_following(self) -> None:
        self.following, self.view_is_users = False, True

    def toggle_following(self) -> None:
        self.following, self.view_is_users = not self.following, self.following
        self.editor = None

    def toggle_graph(self) -> None:
        self.shows_graph = not self.shows_graph

    def next_style(self) -> None:
        if len(self.styles) == 1:
            self.say("the other styles need a UTF-8 locale")
            return
        view = self.view
        magnified = view.scale == view.drawing_scale and self.editor is not None
        view.style = self.styles[(self.styles.index(view.style) + 1) % len(self.styles)]
        view.scale = view.drawing_scale if magnified else view.scale
        if self.explainer:
            view.scale = self.explainer.scale_for(view)
        self.say(f"style: {view.style.name}")

    def toggle_explaining(self) -> None:
        """Its cursor is the one that draws, so a cell can be changed to see what follows."""
        from life.player.explaining import Explainer

        if self.explainer:
            self.view.scale = self.explainer.scale_before
            self.editor = self.explainer = None
        else:
            self.explainer = Explainer(self.game.universe, self.view.scale)
            self.start_editing().select(None)
            self.view.scale = self.explainer.scale_for(self.view)

    # ---- Drawing ----

    def start_editing(self) -> Editor:
        self.game.pause()
        self.following = False
        self.editor = self.editor or Editor(self.game, (self.view.x, self.view.y))
        return self.editor

    def toggle_editing(self) -> None:
        if self.editor:
            self.editor = None
        else:
            self.start_editing()
            self.view.scale = min(self.view.scale, self.view.drawing_scale)

    def apply(self) -> None:
        """Stamps, picks up the selection, or toggles a cell: but first zooms in, if it cannot show which."""
        if self.editor is None:
            self.toggle_editing()
        elif self.editor.stamp:
            self._put(self.editor, self.editor.stamp)
        elif self.editor.selection:
            self.editor.pick_up(self.editor.selection.box)
        elif self.view.scale > self.view.drawing_scale:
            self.view.scale = self.view.drawing_scale
            self.view.x, self.view.y = self.editor.cursor
            self.say("zoomed in to single cells")
        else:
            self.editor.toggle(self.pen)

    def _put(self, editor: Editor, stamp: Stamp) -> None:
        editor.put_stamp(stamp)
        self.last_stamped = stamp, editor.cursor
        game = self.game.universe
        blinks = game.rule().blinks and not self.game.info.is_field
        if blinks and stamp.cells.is_in_odd_phase() != game.is_in_odd_phase():
            self.say("the background blinks, and the stamp is out of step with it: u undoes this, N steps it")
