"""Stamping: a pattern follows the cursor, and can be turned and stepped before a copy is put down.

A stamp's cells lie on a plane of their own, whatever the game's grid. So each operation costs by its live
cells, or by the nodes of its tree.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from life._analysis.cycles import cycle_of
from life._binding.edit import empty_like
from life._binding.handle import Handle
from life._binding.values import PLANE, Settings
from life._errors import LifeError, LifeValueError
from life._geometry import UPRIGHT, Box, Cell, Orientation, is_empty, middle_of, overlap, shifted, window_of
from life.player import drawing
from life.player.dialogs import Question
from life.player.events import Mouse
from life.player.explorer import Explorer, Tool
from life.player.scene import Preview

# These keep the search for a period short, since a key waits for it.
LONGEST_PERIOD = 1000
MOST_CELLS_STEPPED = 5_000_000

TRIAL_GENERATIONS = 8
MOST_SHIFTED_COPIES = 4  # as many as a stamp has pieces at the corner of a torus
TURNS = {
    "right": Orientation(transpose=True, negate_x=True),
    "left": Orientation(transpose=True, negate_y=True),
    "mirror": Orientation(negate_x=True),
    "upside down": Orientation(negate_y=True),
}
NONE_REMEMBERED = {
    "copied": "nothing has been copied here; to paste text, use the terminal's own paste",
    "last": "nothing has been stamped yet",
    "next": "Tab is for a pasted text, or a file, that holds several patterns",
}


@dataclass(frozen=True, eq=False)
class Stamp:
    """Its universes are never changed.

    The frame stays still as it is stepped, so that a spaceship travels from the cursor as it would in a game.
    """

    first: Handle  # at phase 0
    cells: Handle
    frame: Box
    grip: Cell  # the point of it that is at the cursor
    phase: int = 0
    _shifted: dict[Cell, Handle] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, cells: Handle, frame: Box | None = None) -> Stamp:
        frame = frame or cells.bounds()
        if frame is None:
            raise LifeValueError("that pattern has no live cells")
        return cls(cells, cells, frame, middle_of(frame))

    def turned(self, turn: Orientation) -> Stamp:
        first, frame = on_plane(self.first, turn=turn), turn.box(self.frame)
        return Stamp(first, _advanced(first, self.phase), frame, middle_of(frame), self.phase)

    def stepped(self, generations: int, game: Handle) -> Stamp:
        """By the game's rule, whatever it was made for, since that is how it will run."""
        check_parts_run_alone(game)
        first, rule = self.first, game.rule()
        if first.rule() != rule:
            first = first.copy()
            first.set_rule(rule)
        phase = self.phase + generations
        return replace(self, first=first, cells=_advanced(first, phase), phase=phase)

    def evolves_otherwise_turned(self, game: Handle, turn: Orientation) -> bool:
        """Found by a short trial, since a rule file's symmetries are not known."""
        if game.rule().is_isotropic:
            return False
        try:
            expected = on_plane(self.stepped(TRIAL_GENERATIONS, game).cells, turn=turn)
            return not expected.same_cells(self.turned(turn).stepped(TRIAL_GENERATIONS, game).cells)
        except LifeError:  # it cannot run alone under the game's rule, which is no reason not to turn it
            return False

    def at_origin(self) -> Handle:
        """As a file of it should open: at generation 0, with its corner at (0, 0)."""
        left, top, _, _ = self.cells.bounds() or (0, 0, 0, 0)
        cells = on_plane(self.cells, *_allowed_shift(self.cells, -left, -top))
        cells.set_generation(int(self.cells.is_in_odd_phase()))  # so a file says that the background is alive
        return cells

    def preview(self, dx: int, dy: int, scale: int) -> Preview:
        """Drawing can shift it by whole dots. The rest takes a copy, which the arrows never make stale."""
        dot = 1 << max(0, scale)
        rest = dx % dot, dy % dot
        if rest not in self._shifted:
            if len(self._shifted) >= MOST_SHIFTED_COPIES:
                self._shifted.clear()
            self._shifted[rest] = on_plane(self.cells, *rest) if any(rest) else self.cells
        return Preview(self._shifted[rest], dx - rest[0], dy - rest[1])


def on_plane(cells: Handle, dx: int = 0, dy: int = 0, turn: Orientation = UPRIGHT) -> Handle:
    """A copy with no name or comments."""
    plane = empty_like(cells, PLANE, Settings("auto", cells.settings.threads, cells.settings.memory))
    plane.place(cells, dx, dy, turn)
    return plane


def check_parts_run_alone(game: Handle) -> None:
    """On the plane, a B0 rule's cells are those that differ from the background, unlike a field's."""
    if game.info().is_field and game.rule().has_b0:
        raise LifeValueError("under a B0 rule, a part of a field cannot run without the rest")


def _allowed_shift(universe: Handle, dx: int, dy: int) -> Cell:
    """Triangles point up and down in turn, so under such a rule an odd shift goes a cell further."""
    return dx + ((dx + dy) % 2 and universe.rule().is_triangular), dy


def _advanced(first: Handle, generations: int) -> Handle:
    """To go back, it starts whole periods earlier."""
    if generations == 0:
        return first
    period, dx, dy = generations + 1, 0, 0
    if generations < 0:
        purpose = "the stamp cannot go back further: only one that repeats can"
        period, (dx, dy) = cycle_of(first, purpose, LONGEST_PERIOD, MOST_CELLS_STEPPED)
    laps, rest = divmod(generations, period)
    cells = on_plane(first, laps * dx, laps * dy)
    cells.advance(rest)
    return cells


# ---- In hand ----


class Holding(Tool):
    """A tool with cells in hand: a stamp, or a selection. The same keys turn, step, copy and save both."""

    noun = "stamp"

    @abstractmethod
    def held(self) -> Stamp: ...

    @abstractmethod
    def change(self, change: Callable[[Stamp], Stamp], *, in_place: bool) -> None:
        """With `in_place`, a selection is put down again if there is room."""

    def middle(self) -> Cell:
        return self.explorer.cursor

    def let_go(self) -> bool:
        self.explorer.tool = drawing.Drawing(self.explorer)
        return True


class Stamping(Holding):
    def __init__(self, explorer: Explorer, stamp: Stamp) -> None:
        super().__init__(explorer)
        self.stamp = stamp

    @property
    def shift(self) -> Cell:
        """From where the stamp's cells lie to where they would land."""
        (x, y), (grip_x, grip_y) = self.explorer.cursor, self.stamp.grip
        return _allowed_shift(self.game.universe, x - grip_x, y - grip_y)

    def held(self) -> Stamp:
        return self.stamp

    def change(self, change: Callable[[Stamp], Stamp], *, in_place: bool) -> None:
        self.stamp = change(self.stamp)

    def hints(self) -> str:
        return "Enter stamp  t turn  m mirror  N B phase  Esc done  Arrows move  u undo  Space play"

    def details(self) -> list[str]:
        return [f"phase {self.stamp.phase:+}"] if self.stamp.phase else []

    def move(self, right: int, down: int) -> None:
        """It can reach every cell that shows, even where a character holds several."""
        if self.view.scale > 0:
            super().move(right, down)
        else:
            self.explorer.cursor = self.explorer.cursor[0] + right, self.explorer.cursor[1] + down

    def mouse(self, mouse: Mouse) -> None:
        cell = self.view.cell_within(self.game.world, mouse.column, mouse.row)
        if cell and mouse.gesture != "release":
            self.explorer.cursor = cell
            if mouse.gesture == "press":
                self.apply()

    def backdrop(self) -> Handle:
        """The cells that show behind it."""
        return self.game.universe

    def previews(self) -> list[Preview]:
        """One for each piece, where it wraps round. There are none if it is past a limit: `put` says why."""
        bounds, info, (dx, dy) = self.stamp.cells.bounds(), self.game.info, self.shift
        if bounds is None:
            return []
        across, down = ({-side, 0, side} if info.wraps_plainly else {0} for side in (info.width, info.height))
        shifts = [(dx + x, dy + y) for x, y in product(across, down)]
        shown = [shift for shift in shifts if not is_empty(overlap(shifted(bounds, *shift), self.game.world))]
        try:
            return [self.stamp.preview(*shift, self.view.scale) for shift in shown]
        except LifeError:
            return []

    def apply(self) -> None:
        explorer = self.explorer
        self.put()
        explorer.stamps["last"] = partial(_offer_at, explorer, self.stamp, explorer.cursor)
        game = self.game.universe
        blinks = game.rule().blinks and not self.game.info.is_field
        if self.stamp.cells.is_in_odd_phase() != game.is_in_odd_phase():
            if blinks:
                explorer.say(
                    "the background blinks, and the stamp is out of step with it: u undoes this, N steps it"
                )
            elif game.rule().alternates:
                explorer.say("two rules alternate, and the stamp is out of step: u undoes this, N steps it")

    def put(self) -> None:
        """The stamp stays in hand for the next copy."""
        bounds, info = self.stamp.cells.bounds(), self.game.info
        if bounds is None:
            raise LifeValueError("the stamp has died: B steps it back")
        _, _, width, height = window_of(bounds)
        if 0 < info.width < width or 0 < info.height < height:  # round a torus, it would land on itself
            raise LifeValueError(f"the stamp is {width}x{height}, and does not fit the {info.space}")
        self.game.edit(self._edit)

    def _edit(self, universe: Handle) -> None:
        universe.place(self.stamp.cells, *self.shift)


def held(explorer: Explorer) -> Stamp | None:
    """The cells that are selected, or in hand."""
    return explorer.tool.held() if isinstance(explorer.tool, Holding) else None


def take(explorer: Explorer, stamp: Stamp, notes: Sequence[str] = ()) -> None:
    """It starts in the middle of any selection. The view zooms out if it is too small for it."""
    if isinstance(explorer.tool, Holding):
        explorer.cursor = explorer.tool.middle()
    drawing.start(explorer)
    explorer.tool = tool = Stamping(explorer, stamp)
    if (bounds := stamp.cells.bounds()) and not explorer.view.could_show(bounds):
        explorer.view.fit(shifted(bounds, *tool.shift), explorer.view.scale)
    explorer.say(*notes)


def offer(
    explorer: Explorer, stamp: Stamp, notes: Sequence[str] = (), play: Callable[[], None] | None = None
) -> None:
    """One that is for another rule asks first. `play` opens the pattern in place of the game."""
    game, rule = explorer.game, stamp.cells.rule()

    def change_rule() -> None:
        game.edit(lambda universe: universe.set_rule(rule))
        take(explorer, stamp, [f"the rule is now {rule.text}; u undoes that", *notes])

    if rule == game.universe.rule():
        take(explorer, stamp, notes)
        return
    answers = {"n": ("keep it", lambda: take(explorer, stamp, notes))}
    if rule.text == game.info.rule:  # a game's rule is not changed for another of its name
        text = f"The pattern is for another rule that is also called {rule.text}."
    else:
        text = f"The pattern is for {rule.text}, and the game runs {game.info.rule}."
        answers = {"y": ("change the game's rule", change_rule), **answers}
    if play:
        answers["o"] = "open the pattern instead", play
    hints = ", ".join(f"{key} {meaning}" for key, (meaning, _) in answers.items())
    actions = {key: action for key, (_, action) in answers.items()}
    explorer.dialog = Question(f"{text} {hints}, Esc cancel", actions)


def _offer_at(explorer: Explorer, stamp: Stamp, cursor: Cell) -> None:
    drawing.start(explorer)
    explorer.cursor = cursor
    offer(explorer, stamp)


def take_remembered(explorer: Explorer, kind: str) -> None:
    """The one that was copied, the last that was put down, or the next in a post."""
    if kind not in explorer.stamps:
        raise LifeValueError(NONE_REMEMBERED[kind])
    explorer.stamps[kind]()


def turn(explorer: Explorer, way: str) -> None:
    def change(stamp: Stamp) -> Stamp:
        if stamp.evolves_otherwise_turned(explorer.game.universe, TURNS[way]):
            explorer.say("this rule is not the same in all directions, and the pattern now acts differently")
        return stamp.turned(TURNS[way])

    _holding(explorer).change(change, in_place=True)


def step(explorer: Explorer, generations: int) -> None:
    """Stepped cells stay in hand, so that they can be stepped back."""
    _holding(explorer).change(
        lambda stamp: stamp.stepped(generations, explorer.game.universe), in_place=False
    )


def _holding(explorer: Explorer) -> Holding:
    if not isinstance(explorer.tool, Holding):
        raise LifeValueError("there is no stamp or selection: paste a pattern, or press l, P or v")
    return explorer.tool
