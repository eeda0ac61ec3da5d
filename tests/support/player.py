"""The explorer with no terminal: keys go in, and the screen comes out as text."""

from life import _library as library
from life._binding import formats
from life._binding.calls import ignore
from life._binding.values import Settings
from life._geometry import window_of
from life.player import keys
from life.player.canvas import Tone
from life.player.events import CONTROL_KEYS, Mouse, Paste
from life.player.explorer import Explorer
from life.player.game import Game
from life.player.screen import draw
from life.player.styles import STYLES


def universe_of(seed=None, *, engine="auto", memory=None, **request):
    """The seed is a library name, the text of a file, or None for an empty universe."""
    if seed is not None:
        seed = library.seed(seed) if seed in library.names() else formats.Seed(seed.encode())
    return formats.load(seed, formats.Request(**request), Settings(engine, memory=memory), ignore)


def cells_of(universe):
    bounds = universe.bounds()
    if bounds is None:
        return set()
    left, top, width, _height = window = window_of(bounds)
    return {(left + i % width, top + i // width) for i, cell in enumerate(universe.get_cells(window)) if cell}


def finish(game):
    """Works until a paused game has nothing left to do."""
    while game.due == 0:
        game.work()


class Player:
    """It starts paused, so that only keys move time."""

    def __init__(self, seed=None, *, size=(80, 24), style="ascii", **request):
        game = Game(universe_of(seed, **request))
        game.pause()
        self.clipboard = []  # each text that it was given
        self.explorer = Explorer(game, size, list(STYLES.values()), self.clipboard.append)
        self.explorer.view.style = STYLES[style]
        self.explorer.settle()

    def press(self, *events):
        for event in events:
            keys.handle(self.explorer, event)
            for task in filter(
                None, (self.explorer.saving, self.explorer.dialog and self.explorer.dialog.task)
            ):
                task.join()
                self.explorer.work()
            while self.explorer.due == 0 or self.explorer.saving:
                self.explorer.work()
        return self

    def type(self, text):
        return self.press(*(CONTROL_KEYS.get(key, key) for key in text))

    def paste(self, text):
        return self.press(Paste(text))

    def drag(self, start, *path, button=""):
        """Each place is (column, row). With no path, it is a click. The other button is "right "."""
        drags = [Mouse(f"{button}drag", *place) for place in path]
        return self.press(Mouse(f"{button}press", *start), *drags, Mouse("release", *(start, *path)[-1]))

    @property
    def game(self):
        return self.explorer.game

    @property
    def view(self):
        return self.explorer.view

    @property
    def cells(self):
        return cells_of(self.game.universe)

    @property
    def text(self):
        return str(draw(self.explorer))

    @property
    def drawn(self):
        """The (column, row) of each character above the status lines that is not blank."""
        lines = draw(self.explorer).lines[: self.view.rows]
        return {(x, y) for y, line in enumerate(lines) for x, glyph in enumerate(line) if glyph != " "}

    @property
    def newborn(self):
        return self.tinted(Tone.NEWBORN)

    def tinted(self, tone):
        """The (column, row) of each character of the view that was given that tone."""
        spans = [
            span for span in draw(self.explorer).spans if span.tone == tone and span.row < self.view.rows
        ]
        return {(span.column + offset, span.row) for span in spans for offset in range(span.length)}
