"""Opening: patterns from the library, a file, an apgcode or pasted text, to play or to stamp."""

import glob
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import takewhile

from life import _library as library
from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.handle import Handle
from life._binding.values import Settings
from life._errors import LifeValueError, RuleError, SeedError
from life._files import seeds
from life._files.seeds import open_seed
from life._paths import is_stream
from life._system import system
from life.player import events, stamping
from life.player.canvas import Canvas, Tone
from life.player.dialogs import LONGEST_PASTE, TEXT_WIDTH, Dialog, Prompt, Question, scroll_by, wrapped
from life.player.explorer import Explorer
from life.player.saving import unless_work_is_lost
from life.player.scene import draw_cells
from life.player.stamping import Stamp
from life.player.styles import Style
from life.player.view import PLANE, View, clamp

PASTED = "pasted text"
MOST_CHOICES = 40  # that Tab lists
STAMP_KEY = "s"
SEARCH_KEY = "/"
LIST_WIDTH = 29  # of the library's titles, of which only the very longest is cut


@dataclass
class Post:
    """A text that is being stamped from, and which of its patterns is in use if it holds several."""

    seed: Seed
    count: int = 1
    pick: int | None = None  # from 1

    def hear_choice(self, number: int, count: int) -> None:
        self.count, self.pick = count, number if count > 1 else None

    @property
    def notes(self) -> list[str]:
        return [f"this is pattern {self.pick} of {self.count}, and Tab takes the next"] if self.pick else []


def ask_to_play(explorer: Explorer) -> None:
    explorer.dialog = SeedPrompt("Open", partial(play, explorer))


def ask_to_stamp(explorer: Explorer) -> None:
    explorer.dialog = SeedPrompt("Stamp", partial(stamp, explorer))


def pasted(text: str) -> Seed:
    """A file that is dropped on a terminal arrives as its path, quoted for a shell."""
    words = []
    with suppress(ValueError):
        words = system.split(text) if len(text) <= LONGEST_PASTE else []
    if len(words) == 1 and (os.path.isfile(os.path.expanduser(words[0])) or library.find(words[0])):
        return _named(words[0])
    seeds.check_size(data := os.fsencode(text), PASTED)
    return seeds.from_bytes(data, PASTED)


def play(explorer: Explorer, seed: Seed, pick: int | None = None) -> None:
    """The seed is read first, so that a bad one is refused before any question about the drawing."""
    notes: list[str] = []
    present = explorer.game.universe
    universe = open_seed(seed, Request(marks=present.search.marks, pick=pick), present.settings, notes.append)

    def replace_game() -> None:
        explorer.game.open(universe, seed.source)
        explorer.say(*notes)

    unless_work_is_lost(explorer, "Open", replace_game)


def stamp(explorer: Explorer, seed: Seed) -> None:
    post = Post(seed)
    explorer.stamps["next"] = partial(_stamp_next, explorer, post)
    _stamp_from(explorer, post)


def _stamp_next(explorer: Explorer, post: Post) -> None:
    if post.pick is None:
        raise LifeValueError(stamping.NONE_REMEMBERED["next"])
    post.pick = post.pick % post.count + 1
    _stamp_from(explorer, post)


def _stamp_from(explorer: Explorer, post: Post) -> None:
    """If the text's own rule is unknown, or lacks its states, this offers to read it in the game's rule."""
    game = explorer.game.universe
    request = Request(edges="plane", marks=game.states() > 2, pick=post.pick, hear_choice=post.hear_choice)
    try:
        cells, notes = _read(post, game, request)
    except (SeedError, RuleError) as error:
        rule, fault = game.rule(), "; ".join([str(error), *post.notes])
        request = Request(edges="plane", rule=rule, pick=post.pick, hear_choice=post.hear_choice)
        try:
            cells, notes = _read(post, game, request)
        except (SeedError, RuleError):
            raise SeedError(fault) from None
        accept = partial(stamping.take, explorer, Stamp.of(cells), notes)
        explorer.dialog = Question(f"{error}. Read it as {rule.text}? y yes, n no", {"y": accept})
    else:
        stamping.offer(explorer, Stamp.of(cells), notes, partial(play, explorer, post.seed, post.pick))
    if explorer.dialog and post.pick:
        explorer.say(f"this is pattern {post.pick} of {post.count}: Esc, then Tab, takes the next")


def _read(post: Post, game: Handle, request: Request) -> tuple[Handle, list[str]]:
    notes: list[str] = []
    settings = Settings("auto", game.settings.threads, game.settings.memory)
    return open_seed(post.seed, request, settings, notes.append), post.notes + notes


class SeedPrompt(Prompt):
    """Takes what a command line does. Tab completes a name, and pasted lines are the pattern itself."""

    def __init__(self, verb: str, use: Callable[[Seed], object]) -> None:
        super().__init__(f"{verb} a file, name or apgcode", lambda text: use(_named(text)))
        self._use = use

    def press(self, key: str) -> bool:
        if key != events.TAB:
            return super().press(key)
        typed = os.path.expanduser(self._text)
        paths = [path + os.sep * os.path.isdir(path) for path in glob.glob(glob.escape(typed) + "*")]
        choices = sorted(paths) or [name for name in library.names() if name.startswith(typed)]
        self._text += _shared_start(choices)[len(typed) :]
        self._complaint = "  ".join(choices[:MOST_CHOICES]) if len(choices) > 1 else ""
        self._untouched = False
        return True

    def paste(self, text: str) -> bool:
        if len(text.strip().splitlines()) <= 1:
            return super().paste(text)
        self._use(pasted(text))
        return False


def _shared_start(texts: list[str]) -> str:
    places = map(set, zip(*texts, strict=False))
    return "".join(letters.pop() for letters in takewhile(lambda letters: len(letters) == 1, places))


def _named(text: str) -> Seed:
    path = os.path.expanduser(text)
    if path == "-" or is_stream(path):  # reading it might never end
        raise LifeValueError(f"{text} is not an ordinary file")
    return seeds.find(path)


# ---- The library ----


def open_library(explorer: Explorer) -> None:
    def stamp_entry(name: str) -> None:
        pattern = _library_pattern(name)
        stamping.take(explorer, Stamp.of(pattern))
        if pattern.rule() != explorer.game.universe.rule():
            explorer.say(f"this pattern is for the rule {pattern.info().rule}: R changes the rule")

    explorer.dialog = Menu(lambda name: play(explorer, library.seed(name)), stamp_entry)


@cache
def _library_pattern(name: str) -> Handle:
    """It is shared, so it must not be changed."""
    return formats.load(library.seed(name), formats.Request(), Settings(), ignore)


class Menu(Dialog):
    """The patterns by class, and the chosen one's description and picture.

    `play` and `stamp` are given the chosen pattern's name.
    """

    def __init__(self, play: Callable[[str], object], stamp: Callable[[str], object]) -> None:
        self._actions = {events.ENTER: play, STAMP_KEY: stamp}
        self._height = 1  # as last drawn
        self._search("")

    def _search(self, text: str) -> None:
        """Lists what matches, and chooses the very pattern if the text names one."""
        self._sought, named = text, library.find(text)
        self._entries = sorted(library.matching(text), key=lambda entry: (entry.kind, entry.title.casefold()))
        self._index = next((n for n, entry in enumerate(self._entries) if entry.name == named), 0)

    @property
    def chosen(self) -> library.Entry:
        return self._entries[self._index]

    def press(self, key: str) -> bool:
        lines = scroll_by(key, self._height // 2, len(self._entries))
        if lines is not None:
            self._index = clamp(self._index + lines, 0, len(self._entries) - 1)
        elif self.takes_text:
            self._type(key)
        elif key == SEARCH_KEY:
            self.takes_text = True
            self._search("")
        elif key in self._actions:
            self._actions[key](self.chosen.name)
            return False
        else:
            return key not in (events.ESCAPE, "l")
        return True

    def _type(self, key: str) -> None:
        """A letter that would leave nothing in the list is not taken."""
        self.takes_text = key not in (events.ENTER, events.ESCAPE)
        if key in (events.ESCAPE, events.ERASE_LINE):
            self._search("")
        elif key == events.BACKSPACE:
            self._search(self._sought[:-1])
        elif len(key) == 1 and key.isprintable() and library.matching(self._sought + key):
            self._search(self._sought + key)

    def draw(self, canvas: Canvas, style: Style) -> None:
        hints = f"Up Down choose  {SEARCH_KEY} search  Enter play  {STAMP_KEY} stamp  Esc back"
        typing = f"Search: {self._sought}_  Enter done  Esc list all"
        canvas.start_page("Library", typing if self.takes_text else hints)
        self._height = max(1, canvas.rows - 2)
        canvas.overlay(1, 0, self._list(LIST_WIDTH))
        if canvas.columns > 3 * LIST_WIDTH // 2:
            canvas.overlay(1, LIST_WIDTH + 2, self._details(canvas.columns - LIST_WIDTH - 2, style))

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
            pattern = _library_pattern(entry.name)
            view = View(min(columns, TEXT_WIDTH), min(canvas.rows - len(lines), TEXT_WIDTH // 2), style)
            view.fit(pattern.bounds() or PLANE, view.drawing_scale)
            canvas.overlay(len(lines), 0, draw_cells(pattern, view, PLANE))
        return canvas
