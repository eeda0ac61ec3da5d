"""What takes the keys for a while: a line to type, a question, a page to read. And slow work."""

from __future__ import annotations

import textwrap
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from life._errors import LifeError
from life.player import events
from life.player.canvas import Canvas, Tone
from life.player.styles import Style
from life.player.view import clamp

LONGEST_PASTE = 4096
TEXT_WIDTH = 76


class Cancelled(Exception):
    """Unwinds a task."""


class Task(threading.Thread):
    """Slow work on a thread of its own, so that the keys go on answering. It starts at once.

    `work` calls `report` now and then, and returns what to tell the user. If it fails, `failure` comes
    before the reason.
    """

    def __init__(self, work: Callable[[Task], str], status: str, failure: str, *, daemon: bool) -> None:
        super().__init__(daemon=daemon)
        self._work, self._failure = work, failure
        self.status = status  # how it is going, and then how it went
        self.then: Callable[[], None] | None = None  # what the explorer does if it succeeds
        self.cancelled = self.succeeded = False
        self.start()

    def run(self) -> None:
        outcome = self._failure
        try:
            outcome, self.succeeded = self._work(self), True
        except (LifeError, ImportError, MemoryError, Cancelled) as error:
            outcome += f": {str(error) or 'out of memory'}"
        finally:
            self.status = outcome

    def report(self, status: str) -> None:
        if self.cancelled:
            raise Cancelled("it was cancelled")
        self.status = status

    def cancel(self) -> None:
        """It stops at its next report."""
        self.cancelled, self.then = True, None


class Dialog(ABC):
    takes_text = False  # otherwise q quits, as it does everywhere
    task: Task | None = None  # what it is waiting for, if not a key

    def close(self) -> None:
        if self.task:
            self.task.cancel()

    @abstractmethod
    def press(self, key: str) -> bool:
        """True if the dialog stays open."""

    @abstractmethod
    def draw(self, canvas: Canvas, style: Style) -> None:
        """Draws over the game."""


class Prompt(Dialog):
    """`accept` may raise ValueError or LifeError, and the text then stays to be corrected."""

    takes_text = True

    def __init__(self, label: str, accept: Callable[[str], object], suggestion: str = "") -> None:
        self._label = label
        self._accept = accept
        self._text = suggestion
        self._untouched = True  # typing replaces a suggestion, and Backspace edits it
        self._complaint = ""

    def press(self, key: str) -> bool:
        if key == events.ESCAPE or (key == events.ENTER and not self._text.strip()):
            return False
        self._complaint = ""
        if key == events.ENTER:
            try:
                self._accept(self._text.strip())
                return False
            except (ValueError, LifeError) as error:
                self._complaint = str(error)
        elif key == events.BACKSPACE:
            self._text = self._text[:-1]
        elif key == events.ERASE_LINE:
            self._text = ""
        elif len(key) == 1 and key.isprintable():
            self._text = key if self._untouched else self._text + key
        self._untouched = False
        return True

    def paste(self, text: str) -> bool:
        """Types its first line. True if the prompt stays open."""
        for symbol in "".join(text.strip().splitlines()[:1])[:LONGEST_PASTE]:
            if symbol.isprintable():
                self.press(symbol)
        return True

    def draw(self, canvas: Canvas, style: Style) -> None:
        line = f"{self._label}: {self._text}"
        hidden = max(0, len(line) + 1 - canvas.columns)
        canvas.write_upwards(canvas.rows - 2, self._complaint, Tone.STRONG)
        canvas.write(canvas.rows - 1, 0, line[hidden:].ljust(canvas.columns), Tone.PLAIN)
        if self._untouched:
            canvas.tint(canvas.rows - 1, len(line) - hidden - len(self._text), len(self._text), Tone.SELECTED)
        canvas.caret = canvas.rows - 1, len(line) - hidden


class Question(Dialog):
    """One key answers it. A key with no answer of its own means no."""

    def __init__(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self._text = text
        self._answers = answers

    def press(self, key: str) -> bool:
        if key.lower() in self._answers:
            self._answers[key.lower()]()
        return False

    def draw(self, canvas: Canvas, style: Style) -> None:
        canvas.write_upwards(canvas.rows - 1, self._text, Tone.STRONG)


def scroll_by(key: str, page: int, everything: int) -> int | None:
    """How many lines a key scrolls; None if it is not for scrolling."""
    lines = {events.UP: -1, events.DOWN: 1, events.PAGE_UP: -page, events.PAGE_DOWN: page}
    return {**lines, events.HOME: -everything, events.END: everything}.get(key)


class Page(Dialog):
    """`lay_out` gives the lines for a width."""

    def __init__(self, title: str, lay_out: Callable[[int], list[str]], task: Task | None = None) -> None:
        self.task = task
        self._title = title
        self._lay_out = lay_out
        self._top = 0
        self._height = self._length = 1  # as last drawn

    def press(self, key: str) -> bool:
        lines = scroll_by(key, self._height, self._length)
        self._top += lines or 0
        return lines is not None

    def draw(self, canvas: Canvas, style: Style) -> None:
        lines = self._lay_out(canvas.columns)
        self._height, self._length = max(1, canvas.rows - 2), len(lines)
        self._top = clamp(self._top, 0, max(0, len(lines) - self._height))
        below = len(lines) - self._height - self._top
        hints = "Up Down scroll  Esc back" if len(lines) > self._height else "Esc back"
        canvas.start_page(self._title, hints + f"  ({below} more below)" * (below > 0))
        for row, line in enumerate(lines[self._top : self._top + self._height], start=1):
            canvas.write(row, 0, line)


def wrapped(paragraphs: list[str], columns: int) -> list[str]:
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, max(1, columns)) or [""]]
