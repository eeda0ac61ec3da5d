"""Reads the seed, and holds the first frame to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from life._binding import formats
from life._binding.calls import Notes, ignore
from life._binding.formats import Request, Seed
from life._binding.rules import LIFE
from life._binding.values import Settings
from life._check.frames import Frames, find_frames
from life._check.mistakes import Cells, Standard, find_mistake
from life._check.output import views_of
from life._check.readings import cropped, live_box
from life._check.rows import Size
from life._errors import SeedError, TooBigError
from life._universe.universe import Universe

MOST_PICTURE_BYTES = 4 << 20


@dataclass
class Start:
    """What the program was given."""

    seed: Seed
    alive: str | None

    @property
    def rule(self) -> str:
        try:
            return formats.load(self.seed, Request(), Settings(), ignore).info().rule
        except SeedError:  # a board may open only with the frames' size and symbols, and it has no rule
            return LIFE

    @cached_property
    def _picture(self) -> Frames | None:
        """The seed as a frame, if it is drawn like one."""
        if len(self.seed.data) > MOST_PICTURE_BYTES:
            return None
        try:
            found = find_frames(next(views_of(bytes(self.seed.data), "")))
        except (SeedError, TooBigError):
            return None
        return found if len(found.frames) == 1 else None

    @property
    def size(self) -> Size | None:
        """Of its picture, if the text shows that."""
        return self._picture.frames[0].size if self._picture and not self._picture.is_trimmed else None

    def cells(self, shape: tuple[int, ...] | None, symbols: str, live: str, notes: Notes) -> Cells:
        """On a field of that shape, or else the plane. The frames may settle which symbol is alive."""
        is_alike = self._picture and self._picture.symbols == symbols and live in symbols
        try:
            return self._load(shape, self.alive if is_alike else None, notes)
        except SeedError:
            if shape and self.size and (self.size[0] > shape[1] or self.size[1] > shape[0]):
                sizes = "{}x{}, which is smaller than the seed's {}x{}".format(shape[1], shape[0], *self.size)
                raise SeedError(f"the frames are {sizes}") from None
            if self.alive or not is_alike:
                raise
        return self._load(shape, live, notes)

    def _load(self, shape: tuple[int, ...] | None, alive: str | None, notes: Notes) -> Cells:
        height, width = shape or (None, None)
        request = Request(
            width=width, height=height, edges="dead" if shape else "plane", rule=LIFE, alive=alive
        )
        return np.asarray(Universe._of(formats.load(self.seed, request, Settings(), notes)), bool)


def place_seed(seed: Cells, first: Cells, standard: Standard, notes: Notes) -> tuple[Cells, int]:
    """The seed where the program put it, and the generation of the first frame: 0 or 1."""
    runs = standard.runs(np.stack([seed, first]))
    followers = [(0, seed), *((1, run.expected[0]) for run in runs)]
    for generation, cells in followers:
        if np.array_equal(cells, first):
            return seed, generation
    # Away from the edges, the seed may grow where it cannot here.
    roomy = np.pad(seed, 1)
    grown = standard.runs(np.stack([roomy, roomy]))[0].expected[0]
    for generation, cells, margin in [(*follower, 0) for follower in followers] + [(1, grown, 1)]:
        if first.any() and np.array_equal(cropped(cells), cropped(first)):
            boxes = zip(live_box(first), live_box(cells), strict=True)
            down, right = (int(one.start - other.start) + margin for one, other in boxes)
            if down or right:
                notes(f"the program puts the seed {down:+} rows and {right:+} columns from where `life` does")
                return np.roll(seed, (down, right), (0, 1)), generation
    if find_mistake(runs):
        return seed, 1
    nearest, _ = min(followers, key=lambda follower: np.count_nonzero(follower[1] != first))
    notes(f"the first frame is neither the seed nor what follows it: it is nearer to generation {nearest}")
    return seed, nearest
