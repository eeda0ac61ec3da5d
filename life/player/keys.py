"""The one table of keys. It binds them, `?` shows it, and a test checks the docs against it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from life._errors import LifeError, LifeValueError
from life.player import commands, events, pen
from life.player.dialogs import Page, Prompt
from life.player.events import Event, Mouse, Paste
from life.player.explorer import Explorer
from life.player.mouse import handle_mouse

Action = Callable[[Explorer], object]

LABEL_WIDTH = 9
COLUMN_WIDTH = 40


@dataclass(frozen=True)
class Binding:
    label: str
    meaning: str
    actions: dict[str, Action]  # by key


def bind(label: str, meaning: str, action: Action) -> Binding:
    return Binding(label, meaning, {" " if key == "Space" else key: action for key in label.split()})


def show_keys(explorer: Explorer) -> None:
    explorer.dialog = Page("Keys", _lay_out)


DIRECTIONS = {events.UP: (0, -1), events.DOWN: (0, 1), events.LEFT: (-1, 0), events.RIGHT: (1, 0)}
ARROWS: dict[str, Action] = {
    key: partial(Explorer.move, right=x, down=y) for key, (x, y) in DIRECTIONS.items()
}

SECTIONS = {
    "Time": [
        bind("Space", "pause or go on", Explorer.pause_or_resume),
        bind("n", "next generation", lambda explorer: explorer.game.step(1)),
        bind("b", "back a generation", lambda explorer: explorer.game.step(-1)),
        bind("g", "go to any generation", commands.jump),
        bind("+ = a", "faster", partial(Explorer.change_speed, faster=True)),
        bind("- z", "slower", partial(Explorer.change_speed, faster=False)),
        bind("r", "restart", Explorer.restart),
    ],
    "View": [
        Binding("Arrows", "pan, or move the cursor", ARROWS),
        bind("i ]", "zoom in", partial(Explorer.zoom, steps=1)),
        bind("o [", "zoom out", partial(Explorer.zoom, steps=-1)),
        bind("f", "fit the pattern", Explorer.fit),
        bind("F", "follow the pattern", Explorer.toggle_following),
        bind("s", "style: ascii, blocks, braille", Explorer.next_style),
        bind("p", "population graph", Explorer.toggle_graph),
        bind("d", "details and comments", commands.show_details),
        bind("y", "why cells live or die", Explorer.toggle_explaining),
        Binding("Drag", "pan, or draw", {}),
        Binding("Wheel", "zoom at the pointer", {}),
    ],
    "Edit": [
        bind("e", "start or stop drawing", Explorer.toggle_editing),
        bind("Enter x", "toggle the cell, or stamp", Explorer.apply),
        Binding("Click", "the same, at the pointer", {}),
        Binding("0-9", "draw in that state", {str(n): partial(pen.choose, state=n) for n in range(10)}),
        Binding(
            ", .",
            "the state before, or after",
            {",": partial(pen.cycle, by=-1), ".": partial(pen.cycle, by=1)},
        ),
        bind("S", "any state, by number or name", pen.ask),
        bind("k", "the state under the cursor", pen.pick_up),
        bind("t", "turn the stamp", partial(commands.transform_stamp, turn=True)),
        bind("m", "mirror the stamp", partial(commands.transform_stamp, turn=False)),
        bind("c", "clear", commands.clear),
        bind("*", "fill at random", commands.fill_at_random),
        bind("R", "change the rule", commands.change_rule),
        bind("u", "undo", lambda explorer: explorer.game.undo()),
    ],
    "General": [
        bind("l", "library: play or stamp", commands.open_library),
        bind("w", "save", commands.save),
        bind("Esc", "cancel a jump, save or stamp", Explorer.cancel),
        bind("?", "list the keys", show_keys),
        bind("q", "quit", commands.leave),
    ],
}
BINDINGS = [binding for section in SECTIONS.values() for binding in section]
ACTIONS = {key: action for binding in BINDINGS for key, action in binding.actions.items()}
WHEEL_KEYS = {"wheel up": events.UP, "wheel down": events.DOWN}


def handle(explorer: Explorer, event: Event) -> None:
    """Whatever goes wrong becomes a message, and the game goes on."""
    if not (isinstance(event, Mouse) and event.gesture == "release"):  # or what a click says would vanish
        explorer.say("")
    try:
        _dispatch(explorer, event)
        explorer.settle()
    except LifeError as error:
        explorer.say(str(error))


def _dispatch(explorer: Explorer, event: Event) -> None:
    dialog = explorer.dialog
    if isinstance(event, Mouse):
        if dialog is None:
            handle_mouse(explorer, event)
        elif event.gesture in WHEEL_KEYS:
            _dispatch(explorer, WHEEL_KEYS[event.gesture])
        return
    if isinstance(event, Paste):
        if not isinstance(dialog, Prompt):
            raise LifeValueError("pasted text is not read here: save it as a file, and give `life` its name")
        dialog.paste(event.text)
        return
    explorer.dialog = None  # first, since its answer may open another
    if dialog and (dialog.takes_text or event != "q"):
        if dialog.press(event):
            explorer.dialog = dialog
    elif event in ACTIONS:
        ACTIONS[event](explorer)
    else:
        explorer.say("that key does nothing here: ? lists the keys")


def _lay_out(columns: int) -> list[str]:
    blocks = [
        ["", title, *(f"  {binding.label:{LABEL_WIDTH - 1}}{binding.meaning}" for binding in section)]
        for title, section in SECTIONS.items()
    ]
    half = len(blocks) // 2
    left, right = ([line for block in side for line in block] for side in (blocks[:half], blocks[half:]))
    if columns < 2 * COLUMN_WIDTH:
        return (left + right)[1:]
    return [first.ljust(COLUMN_WIDTH) + second for first, second in zip_longest(left, right, fillvalue="")]
