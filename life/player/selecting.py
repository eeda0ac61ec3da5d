"""Making a selection, and what can be done with it."""

from life._core.handle import Handle
from life._errors import LifeError, LifeValueError
from life.player import clipboard, commands, parts
from life.player.editor import Editor, Selection
from life.player.explorer import Explorer
from life.player.identifying import Identifying
from life.player.stamp import Stamp
from life.player.status import brief
from life.player.view import Box, middle_of


def start(explorer: Explorer) -> None:
    editor = explorer.start_editing()
    editor.select(None)
    editor.stretch(explorer.view)
    explorer.say("stretch it with the arrows, or drag; v starts it again at the cursor")


def select_all(explorer: Explorer) -> None:
    bounds = explorer.game.universe.bounds()
    if bounds is None:
        raise LifeValueError("nothing is alive, so there is nothing to select")
    explorer.start_editing().select(Selection.of(bounds))


def copy(explorer: Explorer) -> None:
    """With nothing selected or in hand, it copies the whole game."""
    stamp, whole = _chosen(explorer), explorer.game.universe
    explorer.copied = stamp or Stamp.of(parts.moved(whole))
    _export(explorer, "copied", stamp.cells if stamp else whole, is_part=stamp is not None)


def cut(explorer: Explorer) -> None:
    editor, box = _selected(explorer)
    stamp = Stamp.of(parts.within(explorer.game.universe, box), box)
    explorer.game.edit(lambda universe: universe.erase(box))
    explorer.copied, editor.selection, editor.cursor = stamp, None, middle_of(box)
    _export(explorer, "cut", stamp.cells, is_part=True)


def erase(explorer: Explorer) -> None:
    _, box = _selected(explorer)
    count = parts.within(explorer.game.universe, box).population()
    explorer.game.edit(lambda universe: universe.erase(box))
    explorer.say(f"erased {_counted(count)}; u undoes it")


def save(explorer: Explorer) -> None:
    stamp = _chosen(explorer)
    if stamp is None:
        raise LifeValueError("there is no selection: v starts one, and w saves the whole pattern")
    commands.save_part(explorer, parts.standalone(stamp.cells))


def identify(explorer: Explorer) -> None:
    """With nothing selected or in hand, it is the whole game, on its own grid."""
    if stamp := _chosen(explorer):
        parts.check_runs_alone(explorer.game.universe)
        noun = "selection" if explorer.editor and explorer.editor.selection else "stamp"
        explorer.dialog = Identifying(f"The {noun}, alone on the plane", parts.standalone(stamp.cells))
    else:
        explorer.dialog = Identifying(explorer.title or "This pattern", explorer.game.universe.copy())


def _selected(explorer: Explorer) -> tuple[Editor, Box]:
    editor = explorer.editor
    if editor is None or editor.selection is None:
        raise LifeValueError("there is no selection: v starts one, and A selects everything")
    return editor, editor.selection.box


def _chosen(explorer: Explorer) -> Stamp | None:
    """The cells that are selected, or in hand."""
    editor = explorer.editor
    if editor and editor.selection:
        return Stamp.of(parts.within(explorer.game.universe, editor.selection.box), editor.selection.box)
    return editor.stamp if editor else None


def _export(explorer: Explorer, verb: str, cells: Handle, *, is_part: bool) -> None:
    done = f"{verb} {_counted(cells.population())}"
    try:
        explorer.set_clipboard(clipboard.rle_of(cells, is_part=is_part))
    except LifeError as error:
        explorer.say(f"{done} for V to stamp, but not as text: {error}")
    else:
        explorer.say(f"{done}, and sent RLE to the clipboard; V stamps a copy")


def _counted(cells: int) -> str:
    return f"{brief(cells)} cell{'s' * (cells != 1)}"
