"""Patterns from outside, to play or to stamp: the library's, a file's, an apgcode's, or pasted text."""

import glob
import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile

from life._core.formats import Request, Seed
from life._core.handle import Handle
from life._core.values import Settings
from life._errors import LifeValueError, RuleError, SeedError
from life._files import library, seeds
from life._files.opening import open_seed
from life._files.paths import is_stream
from life.player import events, stamping
from life.player.commands import unless_work_is_lost
from life.player.dialogs import LONGEST_PASTE, Prompt, Question
from life.player.explorer import Explorer
from life.player.menu import Menu, library_pattern
from life.player.post import Post
from life.player.stamp import Stamp

PASTED = "pasted text"
MOST_CHOICES = 40  # that Tab lists


def open_library(explorer: Explorer) -> None:
    def stamp_entry(name: str) -> None:
        pattern = library_pattern(name)
        stamping.take(explorer, Stamp.of(pattern))
        if not pattern.rule().is_same(explorer.game.universe.rule()):
            explorer.say(f"this pattern is for the rule {pattern.info().rule}: R changes the rule")

    explorer.dialog = Menu(lambda name: play(explorer, library.seed(name)), stamp_entry)


def ask_to_play(explorer: Explorer) -> None:
    explorer.dialog = SeedPrompt("Open", partial(play, explorer))


def ask_to_stamp(explorer: Explorer) -> None:
    explorer.dialog = SeedPrompt("Stamp", partial(stamp, explorer))


def pasted(text: str) -> Seed:
    """A file that is dropped on a terminal arrives as its path, quoted for a shell."""
    words = []
    with suppress(ValueError):
        words = shlex.split(text) if len(text) <= LONGEST_PASTE else []
    if len(words) == 1 and (os.path.isfile(os.path.expanduser(words[0])) or library.find(words[0])):
        return _named(words[0])
    seeds.check_size(data := os.fsencode(text), PASTED)
    return seeds.from_bytes(data, PASTED)


def play(explorer: Explorer, seed: Seed, pick: int | None = None) -> None:
    """It is read before anything is asked, so that a mistake comes first."""
    notes: list[str] = []
    present = explorer.game.universe
    universe = open_seed(seed, Request(marks=present.search.marks, pick=pick), present.settings, notes.append)

    def replace_game() -> None:
        explorer.game.open(universe, seed.source)
        explorer.say_all(notes)

    unless_work_is_lost(explorer, "Open", replace_game)


def stamp(explorer: Explorer, seed: Seed) -> None:
    explorer.post = Post(seed)
    _stamp_from(explorer, explorer.post)


def stamp_next(explorer: Explorer) -> None:
    post = explorer.post
    if post is None or post.pick is None:
        raise LifeValueError("Tab is for a pasted text, or a file, that holds several patterns")
    post.pick = post.pick % post.count + 1
    _stamp_from(explorer, post)


def _stamp_from(explorer: Explorer, post: Post) -> None:
    """Text may need the game's rule to be read: it names none that has its states, or one that is unknown."""
    game = explorer.game.universe
    try:
        cells, notes = _on_plane(post, game, Request(edges="plane", marks=game.states() > 2, pick=post.pick))
    except (SeedError, RuleError) as error:
        rule, fault = game.rule(), "; ".join([str(error), *post.notes])
        request = Request(edges="plane", rule=rule.text, search=rule.search(), pick=post.pick)
        try:
            cells, notes = _on_plane(post, game, request)
        except (SeedError, RuleError):
            raise SeedError(fault) from None
        accept = partial(stamping.take, explorer, Stamp.of(cells), notes)
        explorer.dialog = Question(f"{error}. Read it as {rule.text}? y yes, n no", {"y": accept})
    else:
        stamping.offer(explorer, Stamp.of(cells), notes, partial(play, explorer, post.seed, post.pick))
    if explorer.dialog and post.pick:
        explorer.say(f"this is pattern {post.pick} of {post.count}: Esc, then Tab, takes the next")


def _on_plane(post: Post, game: Handle, request: Request) -> tuple[Handle, list[str]]:
    notes: list[str] = []

    def hear(note: str) -> None:
        if not post.takes_note(note):
            notes.append(note)

    settings = Settings("auto", game.settings.threads, game.settings.memory)
    return open_seed(post.seed, request, settings, hear), post.notes + notes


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
        choices = sorted(paths + [name for name in library.names() if name.startswith(typed)])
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
