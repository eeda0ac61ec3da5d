"""The past of a game, in bounded memory.

Life cannot run backwards, so an earlier generation is worked out again from a copy made before it. The seed
and each edit are *origins*: nothing earlier leads to them. The copies in between are *shortcuts*, which only
save time. They are thinned out so that they lie closest together near the present.
"""

import time
from dataclasses import dataclass

from life._binding.handle import Handle
from life._binding.values import MIB
from life._errors import LifeValueError

BUDGET = 256 * MIB
MOST_SHORTCUTS = 64
MOST_UNDOS = 1000
SECONDS_BETWEEN_SHORTCUTS = 0.02  # of stepping, which is then about what a step back costs
WORK_PER_COPY = 20  # so copying takes a twentieth of the time at most


class Snapshot:
    """A copy that is never changed."""

    def __init__(self, universe: Handle) -> None:
        self.universe = universe.copy()
        info = self.universe.info()
        self.generation = info.generation
        self.size = info.memory_used
        self.saved = False

    @property
    def is_empty(self) -> bool:
        return self.universe.occupied() == 0


@dataclass(eq=False)
class Source:
    """A pattern that was opened: what it is called, and the name that it was last saved under."""

    name: str = ""
    save_name: str = ""


@dataclass(frozen=True)
class Version:
    """All that an undo or a redo brings back."""

    present: Snapshot
    origins: list[Snapshot]
    source: Source
    left_behind: Snapshot | None


class History:
    def __init__(self, seed: Handle) -> None:
        cap = seed.settings.memory
        self.budget = BUDGET if cap is None else min(BUDGET, cap * MIB // 4)
        self.source = Source()
        self._origins = [Snapshot(seed)]  # replaced, never changed in place: versions share it
        self._shortcuts: list[Snapshot] = []
        self._left_behind: Snapshot | None = None  # an unsaved edit that the game has gone back past
        self._undos: list[Version] = []  # the nearest is last, in both
        self._redos: list[Version] = []
        self._seconds_to_shortcut = SECONDS_BETWEEN_SHORTCUTS
        self.origin.saved = True

    @property
    def origin(self) -> Snapshot:
        """What the present grew from."""
        return self._origins[-1]

    @property
    def unsaved_drawing(self) -> Snapshot | None:
        """The latest edit, if no file holds it. A later generation cannot be run backwards to it."""
        drawing = self._left_behind or self.origin
        return None if drawing.saved or drawing.is_empty else drawing

    @property
    def earliest(self) -> int:
        return self._origins[0].generation

    @property
    def size(self) -> int:
        """It is over the budget only if the origin, one undo and one redo are."""
        kept = {*self._origins, *self._shortcuts}
        for version in self._undos + self._redos:
            kept.update(version.origins, [version.present])
        return sum(snapshot.size for snapshot in kept)

    def start_for(self, generation: int) -> Handle:
        """A new universe from which stepping leads to that generation."""
        return self._latest(generation).universe.copy()

    def stepped(self, universe: Handle, seconds: float) -> None:
        self._seconds_to_shortcut -= seconds
        generation = universe.generation()
        if self._seconds_to_shortcut > 0 or self._latest(generation).generation == generation:
            return
        started = time.monotonic()
        shortcut = Snapshot(universe)
        self._seconds_to_shortcut = max(
            SECONDS_BETWEEN_SHORTCUTS, WORK_PER_COPY * (time.monotonic() - started)
        )
        self._shortcuts = sorted([*self._shortcuts, shortcut], key=lambda kept: kept.generation)
        self._trim(generation)

    def allow_undo(self, present: Handle) -> None:
        self._undos.append(self._version_at(present))
        self._redos = []

    def opened(self, present: Handle, seed: Handle, name: str) -> None:
        """Another pattern has a past of its own, and only an undo leads back from it."""
        origin = Snapshot(seed)
        origin.saved = True
        self.allow_undo(present)
        self._origins, self._shortcuts, self.source = [origin], [], Source(name)
        self._left_behind = None
        self._trim(origin.generation)

    def edited(self, universe: Handle) -> None:
        origin = Snapshot(universe)
        self._forget_after(origin.generation - 1)
        self._origins, self._left_behind = [*self._origins, origin], None
        self._trim(origin.generation)

    def went_back(self, present: Handle, generation: int) -> None:
        """Going back past an edit takes it out of the game, which can be undone."""
        if generation < self.origin.generation:
            self.allow_undo(present)
            self._left_behind = self.unsaved_drawing
        self._forget_after(generation)
        self._trim(generation)

    def undo(self, present: Handle) -> Handle:
        return self._exchange(present, self._undos, self._redos, "undo")

    def redo(self, present: Handle) -> Handle:
        return self._exchange(present, self._redos, self._undos, "redo")

    def _exchange(self, present: Handle, ahead: list[Version], behind: list[Version], verb: str) -> Handle:
        if not ahead:
            raise LifeValueError(f"there is nothing to {verb}")
        universe = ahead[-1].present.universe.copy()  # first, since a copy may not fit in memory
        behind.append(self._version_at(present))
        version = ahead.pop()
        self._origins, self._shortcuts, self.source = version.origins, [], version.source
        self._left_behind = version.left_behind
        self._trim(version.present.generation)
        return universe

    def _version_at(self, present: Handle) -> Version:
        latest = self._latest(present.generation())
        snapshot = latest if latest.generation == present.generation() else Snapshot(present)
        return Version(snapshot, self._origins, self.source, self._left_behind)

    def _latest(self, generation: int) -> Snapshot:
        earlier = (kept for kept in self._origins + self._shortcuts if kept.generation <= generation)
        return max(earlier, key=lambda kept: kept.generation)

    def _forget_after(self, generation: int) -> None:
        self._origins = [kept for kept in self._origins if kept.generation <= generation]
        self._shortcuts = [kept for kept in self._shortcuts if kept.generation <= generation]

    def _trim(self, present: int) -> None:
        while self._shortcuts and (len(self._shortcuts) > MOST_SHORTCUTS or self.size > self.budget):
            self._shortcuts.remove(self._least_useful_shortcut(present))
        for versions in (self._undos, self._redos):
            while len(versions) > 1 and (len(versions) > MOST_UNDOS or self.size > self.budget):
                del versions[0]
        while len(self._origins) > 1 and self.size > self.budget:
            self._origins = self._origins[1:]

    def _least_useful_shortcut(self, present: int) -> Snapshot:
        """The one that saves the fewest generations for its distance from the present."""
        before = [self.earliest, *(shortcut.generation for shortcut in self._shortcuts)]
        worth = {
            shortcut: (shortcut.generation - previous) / (abs(present - shortcut.generation) + 1)
            for shortcut, previous in zip(self._shortcuts, before, strict=False)
        }
        return min(worth, key=worth.__getitem__)
