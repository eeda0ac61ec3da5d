"""The one table of keys. It binds them, `?` shows it, and a test checks the docs against it."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from life._errors import LifeError, LifeValueError
from life.player import drawing, events, filling, identifying, opening, rewinding, saving, selecting, stamping
from life.player.dialogs import Dialog, Page, Prompt, Question
from life.player.events import Event, Mouse, Paste
from life.player.explorer import Explorer
from life.player.view import clamp

Action = Callable[[Explorer], object]
T = TypeVar("T")

LABEL_WIDTH = 9
COLUMN_WIDTH = 40


class Binding(NamedTuple):
    label: str
    meaning: str
    actions: dict[str, Action]  # by key


def bind(label: str, meaning: str, action: Action) -> Binding:
    return Binding(label, meaning, {" " if key == "Space" else key: action for key in label.split()})


def pair(label: str, meaning: str, action: Callable[[Explorer, T], object], *choices: T) -> Binding:
    """Keys that do one thing in different ways."""

    def with_choice(choice: T) -> Action:
        return lambda explorer: action(explorer, choice)

    return Binding(label, meaning, dict(zip(label.split(), map(with_choice, choices), strict=True)))


def moves(label: str, meaning: str, steps: dict[str, tuple[int, int]]) -> Binding:
    return Binding(
        label, meaning, {key: partial(Explorer.move, right=x, down=y) for key, (x, y) in steps.items()}
    )


def show_keys(explorer: Explorer) -> None:
    explorer.dialog = Page("Keys", _lay_out)


def toggle_explaining(explorer: Explorer) -> None:
    """Its cursor is the one that draws, so a cell can be changed to see what follows."""
    from life.player.explaining import Explainer  # it needs NumPy

    if explorer.explainer:
        explorer.stop_explaining()
    else:
        explorer.explainer = Explainer(explorer.game.universe, explorer.view.scale)
        drawing.start(explorer)
        explorer.view.scale = explorer.explainer.scale_for(explorer.view)


DIRECTIONS = {events.UP: (0, -1), events.DOWN: (0, 1), events.LEFT: (-1, 0), events.RIGHT: (1, 0)}
LEAPS = {events.PAGE_UP: (0, -8), events.PAGE_DOWN: (0, 8), events.HOME: (-8, 0), events.END: (8, 0)}
ERASING_KEYS = events.DELETE, events.BACKSPACE

SECTIONS = {
    "Time": [
        bind("Space", "pause or go on", Explorer.pause_or_resume),
        bind("n", "next generation", lambda explorer: explorer.game.step_forward()),
        bind("b", "back a generation", lambda explorer: explorer.game.step_back()),
        bind("<", "back by finding a parent", rewinding.find_parent),
        bind("G", "step size, for n, b and Space", Explorer.ask_for_step_size),
        bind("g", "go to a generation, +30 or -30", Explorer.ask_for_generation),
        bind("+ = a", "faster", lambda explorer: explorer.game.pace.faster()),
        bind("- z", "slower", lambda explorer: explorer.game.pace.slower()),
        bind("r", "restart", Explorer.restart),
    ],
    "View": [
        moves("Arrows", "pan, or move the cursor", DIRECTIONS),
        moves("PgUp", "PgDn, Home, End: eight arrows", LEAPS),
        bind("i ]", "zoom in", partial(Explorer.zoom, steps=1)),
        bind("o [", "zoom out", partial(Explorer.zoom, steps=-1)),
        bind("f", "fit the pattern", Explorer.fit),
        bind("F", "follow the pattern", Explorer.toggle_following),
        bind("s", "style: ascii, blocks, braille", Explorer.next_style),
        bind("p", "population graph", Explorer.toggle_graph),
        bind("d", "details and comments", identifying.show_details),
        bind("y", "why cells live or die", toggle_explaining),
        Binding("Drag", "pan, or draw", {}),
        Binding("Wheel", "zoom at the pointer", {}),
    ],
    "Edit": [
        bind("e", "start or stop drawing", drawing.start_or_stop),
        bind("Enter x", "toggle the cell, or stamp", drawing.apply_tool),
        Binding("Click", "the same, at the pointer", {}),
        Binding(
            "0-9", "draw in that state", {str(n): partial(drawing.choose_state, state=n) for n in range(10)}
        ),
        pair(", .", "the state before, or after", drawing.cycle_state, -1, 1),
        bind("S", "any state, by number or name", drawing.ask_for_state),
        bind("k", "the state under the cursor", drawing.take_state_at_cursor),
        bind("c", "clear", drawing.clear),
        bind("*", "fill at random", filling.fill_at_random),
        bind("R", "change the rule", drawing.ask_for_rule),
    ],
    "General": [
        bind("l", "library: play or stamp", opening.open_library),
        bind("O", "open a file, name or apgcode", opening.ask_to_play),
        bind("P", "stamp a file, name or apgcode", opening.ask_to_stamp),
        bind("w", "save", saving.save),
        bind("I", "identify the selection, or all", identifying.identify),
        pair("u U", "undo, redo", lambda explorer, redo: selecting.undo(explorer, redo=redo), False, True),
        bind("Esc", "cancel, or let go", Explorer.cancel),
        bind("?", "list the keys", show_keys),
        bind("q", "quit", saving.ask_to_quit),
    ],
    "Stamp": [
        Binding("Paste", "stamp text in any format", {}),
        bind("Tab", "the text's next pattern", partial(stamping.take_remembered, kind="next")),
        bind("V", "stamp what was copied", partial(stamping.take_remembered, kind="copied")),
        bind("L", "the last stamp again, in place", partial(stamping.take_remembered, kind="last")),
        pair("t T", "turn the stamp or selection", stamping.turn, "right", "left"),
        pair("m M", "mirror it, or upside down", stamping.turn, "mirror", "upside down"),
        pair("N B", "its next phase, or back", stamping.step, 1, -1),
    ],
    "Select": [
        bind("v", "select by the arrows or a drag", selecting.start),
        Binding("R-drag", "select with the right button", {}),
        bind("A", "select all", selecting.select_all),
        Binding("C X", "copy or cut, to the clipboard", {"C": selecting.copy, "X": selecting.cut}),
        Binding("Enter", "move the selection, or drag it", {}),
        Binding("Del", "erase the selection", dict.fromkeys(ERASING_KEYS, selecting.erase)),
        bind("K", "keep it, and clear outside it", selecting.clear_outside),
        bind("#", "fill it; * does so at random", filling.fill_selection),
        bind("W", "save the selection", saving.save_selection),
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
            _dispatch_mouse(explorer, event)
        elif event.gesture in WHEEL_KEYS:
            _dispatch(explorer, WHEEL_KEYS[event.gesture])
        return
    if isinstance(event, Paste) and isinstance(dialog, Question):
        raise LifeValueError("pasted text is no answer: press a key, then paste again")
    explorer.dialog = None  # first, since its answer may open another
    try:
        if _answer(explorer, dialog, event):
            explorer.dialog = dialog
    finally:
        if dialog and dialog is not explorer.dialog:
            dialog.close()


def _dispatch_mouse(explorer: Explorer, mouse: Mouse) -> None:
    if mouse.gesture in WHEEL_KEYS:
        explorer.zoom_at(1 if mouse.gesture == "wheel up" else -1, mouse)
    elif mouse.gesture in ("right press", "right drag"):
        selecting.select_with(explorer, mouse)
    elif explorer.tool:
        explorer.tool.mouse(mouse)
    else:
        explorer.pan_with(mouse)


def _answer(explorer: Explorer, dialog: Dialog | None, event: str | Paste) -> bool:
    """True if the dialog stays open."""
    if isinstance(event, Paste):
        if isinstance(dialog, Prompt):
            return dialog.paste(event.text)
        opening.stamp(explorer, opening.pasted(event.text))
    elif dialog and (dialog.takes_text or event != "q"):
        return dialog.press(event)
    elif event in ACTIONS:
        ACTIONS[event](explorer)
    else:
        explorer.say("that key does nothing here: ? lists the keys")
    return False


def _lay_out(columns: int) -> list[str]:
    """The sections are dealt into as many columns as fit."""
    blocks = [
        [title, *(f"  {binding.label:{LABEL_WIDTH - 1}}{binding.meaning}" for binding in section), ""]
        for title, section in SECTIONS.items()
    ]
    count = clamp(columns // COLUMN_WIDTH, 1, len(blocks) // 2)
    stacks = [[line for block in blocks[first::count] for line in block] for first in range(count)]
    rows = zip_longest(*stacks, fillvalue="")
    return ["".join(line.ljust(COLUMN_WIDTH) for line in row) for row in rows][:-1]
