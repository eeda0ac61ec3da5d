"""Taking a stamp in hand, and turning and stepping it. A selection is turned or stepped as a stamp too."""

from collections.abc import Callable, Sequence

from life._errors import LifeValueError
from life.player.dialogs import Question
from life.player.explorer import Explorer
from life.player.stamp import Stamp
from life.player.view import middle_of, shifted

TURNS = {
    "t": {"transpose": True, "negate_x": True},
    "T": {"transpose": True, "negate_y": True},
    "m": {"negate_x": True},
    "M": {"negate_y": True},
}


def take(explorer: Explorer, stamp: Stamp, notes: Sequence[str] = ()) -> None:
    """It starts in the middle of any selection. The view zooms out if it is too small for it."""
    editor, view = explorer.start_editing(), explorer.view
    if editor.selection:
        editor.cursor = middle_of(editor.selection.box)
    editor.hold(stamp)
    if (bounds := stamp.cells.bounds()) and not view.could_show(bounds):
        view.fit(shifted(bounds, *editor.shift_of(stamp)), view.scale)
    explorer.say_all(notes)


def offer(
    explorer: Explorer, stamp: Stamp, notes: Sequence[str] = (), play: Callable[[], None] | None = None
) -> None:
    """One that is for another rule asks first. `play` opens the pattern in place of the game."""
    game, rule = explorer.game, stamp.cells.rule()

    def change_rule() -> None:
        game.edit(lambda universe: universe.set_rule(rule.text, rule.search()))
        take(explorer, stamp, [f"the rule is now {rule.text}; u undoes that", *notes])

    if rule.is_same(game.universe.rule()):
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


def take_copied(explorer: Explorer) -> None:
    if explorer.copied is None:
        raise LifeValueError("nothing has been copied here; to paste text, use the terminal's own paste")
    offer(explorer, explorer.copied)


def take_last(explorer: Explorer) -> None:
    """To time a reaction: stamp, play, undo, and try again a phase or a cell further on."""
    if explorer.last_stamped is None:
        raise LifeValueError("nothing has been stamped yet")
    stamp, cursor = explorer.last_stamped
    editor = explorer.start_editing()
    editor.select(None)
    editor.cursor = cursor
    offer(explorer, stamp)


def turn(explorer: Explorer, key: str) -> None:
    def change(stamp: Stamp) -> Stamp:
        if stamp.minds_turning(explorer.game.universe, **TURNS[key]):
            explorer.say("this rule is not the same in all directions, and the pattern now acts differently")
        return stamp.turned(**TURNS[key])

    _change(explorer, change)


def step(explorer: Explorer, generations: int) -> None:
    """Stepped cells stay in hand, so that they can be stepped back."""
    _change(explorer, lambda stamp: stamp.stepped(generations, explorer.game.universe), puts_down=False)


def _change(explorer: Explorer, change: Callable[[Stamp], Stamp], *, puts_down: bool = True) -> None:
    """A selection changes where it is, unless it would then take in other cells."""
    editor = explorer.editor
    if editor and editor.stamp:
        editor.stamp = change(editor.stamp)
    elif editor and editor.selection:
        stamp = editor.pick_up(editor.selection.box, change)
        if puts_down and editor.has_room():
            editor.put_stamp(stamp)
        else:
            why = "there is no room for it here: " if puts_down else ""
            notes = [explorer.message, f"{why}Enter puts it down, and Esc puts it back as it was"]
            explorer.say_all([note for note in notes if note])
    else:
        raise LifeValueError("there is no stamp or selection: paste a pattern, or press l, P or v")
