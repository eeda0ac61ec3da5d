"""Selecting: stretching a box over cells, and then moving, copying or erasing them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from life._binding import formats
from life._binding.calls import ignore
from life._binding.edit import cropped, erase_outside
from life._binding.handle import Handle
from life._errors import LifeError, LifeValueError, TooBigError
from life._geometry import Box, Cell, holds, hull, middle_of, overlap, shifted, window_of
from life.player import drawing, stamping
from life.player.canvas import Canvas, Paint, Tone, brief
from life.player.events import Mouse
from life.player.explorer import Explorer
from life.player.stamping import Holding, Stamp, Stamping
from life.player.view import nearest_in

SELECTION = Paint((255, 255, 255), (0, 0, 175))
# A terminal drops a longer text without a word: tmux, for one, past 1 MiB of base 64.
MOST_CLIPBOARD_KIB = 512
MOST_CLIPBOARD_CELLS = 1_000_000  # so that the refusal of a huge pattern need not wait for its text


class Selecting(Holding):
    """It reaches from one character of the screen to another, and zoomed out, each holds many cells."""

    noun = "selection"

    def __init__(self, explorer: Explorer, anchor: Box, corner: Box) -> None:
        """`corner` is the end that moves."""
        super().__init__(explorer)
        self.anchor, self.corner, self.box = anchor, corner, hull(anchor, corner)
        self._grabbed: Cell | None = None  # where the button was pressed within it

    @classmethod
    def of(cls, explorer: Explorer, box: Box) -> Selecting:
        return cls(explorer, (*box[:2], *box[:2]), (*box[2:], *box[2:]))

    def held(self) -> Stamp:
        part = cropped(self.game.universe, self.box)
        if part.bounds() is None:
            raise LifeValueError("nothing is alive in the selection")
        return Stamp.of(stamping.on_plane(part), self.box)

    def middle(self) -> Cell:
        return middle_of(self.box)

    def hints(self) -> str:
        return (
            "C copy  X cut  Enter move  t turn  Del erase  I identify  W save  # fill  K clear outside  "
            "m mirror  Esc done"
        )

    def details(self) -> list[str]:
        return ["{}x{} selected".format(*map(brief, window_of(self.box)[2:]))]

    def move(self, right: int, down: int) -> None:
        self.explorer.cursor = self.corner[:2]
        super().move(right, down)
        _stretch_to_cursor(self.explorer, self.anchor)

    def mouse(self, mouse: Mouse) -> None:
        """A drag that starts within it moves it, unless it is one character, and so has just begun."""
        left, top, right, bottom = characters = self.view.characters_of(self.box)
        is_within = holds(characters, (mouse.column, mouse.row) * 2) and (left, top) != (right, bottom)
        if mouse.gesture == "release":
            self._grabbed = None
        elif mouse.gesture == "press" and is_within:
            self._grabbed = self.view.cell_nearest(self.game.world, mouse.column, mouse.row)
        elif mouse.gesture == "drag" and self._grabbed:
            self._pick_up(replace(self.held(), grip=self._grabbed)).mouse(mouse)
        else:
            select_with(self.explorer, mouse)

    def apply(self) -> None:
        self._pick_up(self.held())

    def change(self, change: Callable[[Stamp], Stamp], *, in_place: bool) -> None:
        moving = self._pick_up(change(self.held()))
        if in_place and moving.has_room():
            moving.put()
        else:
            why = "there is no room for it here: " if in_place else ""
            self.explorer.say(
                self.explorer.message, f"{why}Enter puts it down, and Esc puts it back as it was"
            )

    def _pick_up(self, stamp: Stamp) -> Moving:
        self.explorer.tool = moving = Moving(self.explorer, stamp, self.box)
        self.explorer.cursor = self.middle()
        return moving

    def draw(self, canvas: Canvas) -> None:
        """Cells that have colours keep them, and only their background changes."""
        left, top, right, bottom = overlap(self.view.characters_of(self.box), canvas.box)
        background = self.game.universe.rule().colours[0]
        beneath = [span for span in canvas.spans if top <= span.row <= bottom]
        canvas.tint_box((left, top, right, bottom), SELECTION if self.view.style.in_colour else Tone.SELECTED)
        for row, column, length, tone in beneath:
            start, end = max(left, column), min(right + 1, column + length)
            if isinstance(tone, Paint):
                paper = SELECTION.paper if tone.paper == background else tone.paper
                canvas.tint(row, start, end - start, Paint(tone.ink, paper))


class Moving(Stamping):
    """A selection that has been picked up. The game keeps its cells until it is put down."""

    def __init__(self, explorer: Explorer, stamp: Stamp, box: Box) -> None:
        super().__init__(explorer, stamp)
        self._box = box  # where it came from
        self._taken_from = self.game.universe, self.game.generation
        self._rest = self.game.universe.copy()
        self._rest.erase(box)
        self._is_dragged = False

    def hints(self) -> str:
        return "Enter put down  Arrows move  Esc put back  t turn  m mirror  N B phase"

    def backdrop(self) -> Handle:
        return self._rest

    def mouse(self, mouse: Mouse) -> None:
        was_dragged, self._is_dragged = self._is_dragged, mouse.gesture != "release"
        if self._is_dragged:
            self.explorer.cursor = self.view.cell_nearest(self.game.world, mouse.column, mouse.row)
        elif was_dragged:
            self.apply()

    def let_go(self) -> bool:
        self.explorer.tool = Selecting.of(self.explorer, self._box)
        return True

    def settle(self) -> None:
        if self._taken_from != (self.game.universe, self.game.generation):
            self.let_go()
            self.explorer.say("the move is cancelled, since the game has changed")

    def has_room(self) -> bool:
        """Whether it would land on the grid, with no other cells in its frame."""
        frame = shifted(self.stamp.frame, *self.shift)
        return self._lands_whole() and cropped(self._rest, frame).bounds() is None

    def put(self) -> None:
        """The cells are selected where they land, unless they wrap round."""
        super().put()
        if self._lands_whole():
            box = shifted(hull(self.stamp.frame, self.stamp.cells.bounds() or self.stamp.frame), *self.shift)
            self.explorer.tool = Selecting.of(self.explorer, overlap(box, self.game.world))
        else:
            super().let_go()

    def _edit(self, universe: Handle) -> None:
        universe.erase(self._box)
        super()._edit(universe)

    def _lands_whole(self) -> bool:
        return holds(self.game.world, shifted(self.stamp.cells.bounds() or self.stamp.frame, *self.shift))


def current(explorer: Explorer) -> Selecting:
    if not isinstance(explorer.tool, Selecting):
        raise LifeValueError("there is no selection: v starts one, and A selects everything")
    return explorer.tool


def start(explorer: Explorer) -> None:
    drawing.start(explorer)
    _stretch_to_cursor(explorer, None)
    explorer.say("stretch it with the arrows, or drag; v starts it again at the cursor")


def select_with(explorer: Explorer, mouse: Mouse) -> None:
    """A press starts a selection, and a drag stretches it."""
    tool = explorer.tool
    anchor = tool.anchor if isinstance(tool, Selecting) and mouse.gesture in ("drag", "right drag") else None
    drawing.start(explorer)
    explorer.cursor = explorer.view.cell_nearest(explorer.game.world, mouse.column, mouse.row)
    _stretch_to_cursor(explorer, anchor)


def _stretch_to_cursor(explorer: Explorer, anchor: Box | None) -> None:
    explorer.cursor = nearest_in(explorer.game.world, explorer.cursor)
    corner = overlap(explorer.view.sharing_a_character(explorer.cursor), explorer.game.world)
    explorer.tool = Selecting(explorer, anchor or corner, corner)


def select(explorer: Explorer, box: Box) -> None:
    drawing.start(explorer)
    explorer.tool = Selecting.of(explorer, box)


def select_all(explorer: Explorer) -> None:
    bounds = explorer.game.universe.bounds()
    if bounds is None:
        raise LifeValueError("nothing is alive, so there is nothing to select")
    select(explorer, bounds)


def undo(explorer: Explorer, *, redo: bool = False) -> None:
    """The selection goes, since the cells may no longer be in it."""
    (explorer.game.redo if redo else explorer.game.undo)()
    if isinstance(explorer.tool, Selecting):
        explorer.tool.let_go()


# ---- Erasing, and the clipboard ----


def erase(explorer: Explorer) -> None:
    _, erased = _erase_selection(explorer)
    explorer.say(f"erased {_counted(erased)}; u undoes it")


def clear_outside(explorer: Explorer) -> None:
    box, game = current(explorer).box, explorer.game
    if holds(box, game.universe.bounds() or box):
        raise LifeValueError("there is nothing outside the selection")
    game.edit(lambda universe: erase_outside(universe, box))
    explorer.say("cleared outside the selection; u undoes it")


def cut(explorer: Explorer) -> None:
    selection, erased = _erase_selection(explorer)
    selection.let_go()
    explorer.cursor = selection.middle()
    _copy(explorer, "cut", erased, erased.at_origin)


def copy(explorer: Explorer) -> None:
    """With nothing selected or in hand, it copies the whole game, whose RLE keeps all that a file does."""
    whole = explorer.game.universe
    if stamp := stamping.held(explorer):
        _copy(explorer, "copied", stamp, stamp.at_origin)
    else:
        _copy(explorer, "copied", Stamp.of(stamping.on_plane(whole)), lambda: whole)


def _erase_selection(explorer: Explorer) -> tuple[Selecting, Stamp]:
    selection = current(explorer)
    erased = selection.held()
    explorer.game.edit(lambda universe: universe.erase(selection.box))
    return selection, erased


def _copy(explorer: Explorer, verb: str, stamp: Stamp, cells_for_text: Callable[[], Handle]) -> None:
    explorer.stamps["copied"] = partial(stamping.offer, explorer, stamp)
    try:
        if stamp.cells.occupied() > MOST_CLIPBOARD_CELLS:
            raise TooBigError(f"the clipboard takes at most {MOST_CLIPBOARD_CELLS:,} cells")
        text = formats.to_bytes(cells_for_text(), "rle", ignore)
        if len(text) > MOST_CLIPBOARD_KIB << 10:
            raise TooBigError(f"the clipboard takes at most {MOST_CLIPBOARD_KIB} KiB of RLE")
        explorer.set_clipboard(text)
    except LifeError as error:
        explorer.say(f"{verb} {_counted(stamp)} for V to stamp, but not as text: {error}")
    else:
        explorer.say(f"{verb} {_counted(stamp)}, and sent RLE to the clipboard; V stamps a copy")


def _counted(stamp: Stamp) -> str:
    count = stamp.cells.population()
    return f"{brief(count)} cell{'s' * (count != 1)}"
