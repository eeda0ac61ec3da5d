"""The library as a menu: the patterns by class, and the chosen one's description and picture."""

from collections.abc import Callable
from functools import cache

from life._core import formats
from life._core.calls import ignore
from life._core.handle import Handle
from life._core.values import Settings
from life._files import library
from life.player import events
from life.player.canvas import Canvas, Tone
from life.player.dialogs import Dialog, scroll_by, wrapped
from life.player.scene import draw_cells
from life.player.styles import Style
from life.player.view import PLANE, View, clamp

TEXT_WIDTH = 76
STAMP_KEY = "s"


@cache
def library_pattern(name: str) -> Handle:
    """It is shared, so it must not be changed."""
    return formats.load(library.seed(name), formats.Request(), Settings(), ignore)


class Menu(Dialog):
    """`play` and `stamp` are given the chosen pattern's name."""

    def __init__(self, play: Callable[[str], object], stamp: Callable[[str], object]) -> None:
        self._entries = sorted(library.entries(), key=lambda entry: (entry.kind, entry.title.casefold()))
        self._actions = {events.ENTER: play, STAMP_KEY: stamp}
        self._index = 0
        self._height = 1  # as last drawn

    @property
    def chosen(self) -> library.Entry:
        return self._entries[self._index]

    def press(self, key: str) -> bool:
        if key in self._actions:
            self._actions[key](self.chosen.name)
            return False
        lines = scroll_by(key, self._height // 2, len(self._entries)) or 0
        self._index = clamp(self._index + lines, 0, len(self._entries) - 1)
        return key not in (events.ESCAPE, "l")

    def draw(self, canvas: Canvas, style: Style) -> None:
        canvas.start_page("Library", f"Up Down choose  Enter play  {STAMP_KEY} stamp  Esc back")
        self._height = max(1, canvas.rows - 2)
        width = max(len(entry.title) for entry in self._entries) + 3
        canvas.overlay(1, 0, self._list(width))
        if canvas.columns > 3 * width // 2:
            canvas.overlay(1, width + 2, self._details(canvas.columns - width - 2, style))

    def _list(self, columns: int) -> Canvas:
        lines: list[tuple[str, Tone | None]] = []
        for kind in dict.fromkeys(entry.kind for entry in self._entries):
            lines.append((kind.capitalize(), Tone.STRONG))
            lines += [
                (f"> {entry.title}", Tone.SELECTED) if entry is self.chosen else (f"  {entry.title}", None)
                for entry in self._entries
                if entry.kind == kind
            ]
        chosen = [tone for _, tone in lines].index(Tone.SELECTED)
        top = clamp(chosen - self._height // 2, 0, max(0, len(lines) - self._height))
        canvas = Canvas(columns, self._height)
        for row, (text, tone) in enumerate(lines[top:]):
            canvas.write(row, 0, text.ljust(columns), tone)
        return canvas

    def _details(self, columns: int, style: Style) -> Canvas:
        entry, canvas = self.chosen, Canvas(columns, self._height)
        lines = wrapped([entry.title, entry.discoverer, "", entry.description, ""], min(columns, TEXT_WIDTH))
        for row, line in enumerate(lines):
            canvas.write(row, 0, line, None if row else Tone.STRONG)
        if len(lines) < canvas.rows:
            pattern = library_pattern(entry.name)
            view = View(min(columns, TEXT_WIDTH), min(canvas.rows - len(lines), TEXT_WIDTH // 2), style)
            view.fit(pattern.bounds() or PLANE, view.drawing_scale)
            canvas.overlay(len(lines), 0, draw_cells(pattern, view, PLANE))
        return canvas
