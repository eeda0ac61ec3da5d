"""What the mouse does: it drags the view, or with a cursor, it draws, selects or moves. The wheel zooms."""

from dataclasses import replace
from functools import partial

from life.player.editor import Editor
from life.player.events import Mouse
from life.player.explorer import Explorer
from life.player.view import Box, Cell, holds, nearest_in


def handle_mouse(explorer: Explorer, mouse: Mouse) -> None:
    view, editor = explorer.view, explorer.editor
    if mouse.gesture == "release":
        _release(explorer)
    elif mouse.gesture in ("wheel up", "wheel down"):
        _turn_wheel(explorer, mouse)
    elif mouse.gesture in ("right press", "right drag"):
        _select(explorer, explorer.start_editing(), mouse)
    elif editor and editor.selection:
        _select_or_pick_up(explorer, editor, editor.selection.box, mouse)
    elif editor and editor.lift:
        _carry(explorer, editor, mouse)
    elif editor:
        _draw(explorer, editor, mouse)
    elif explorer.grabbed is None or mouse.gesture == "press":
        explorer.grabbed = view.cell_at(mouse.column, mouse.row)
    else:
        explorer.stop_following()
        explorer.dragged = True
        view.put(explorer.grabbed, mouse.column, mouse.row)


def _release(explorer: Explorer) -> None:
    editor, was_grabbed, was_dragged = explorer.editor, explorer.grabbed is not None, explorer.dragged
    explorer.grabbed, explorer.dragged = None, False
    if editor:
        editor.ink = None
        if editor.lift and was_dragged:
            explorer.apply()
    elif was_grabbed and not was_dragged:
        explorer.say("dragging pans; to draw, press e")


def _turn_wheel(explorer: Explorer, mouse: Mouse) -> None:
    steps = 1 if mouse.gesture == "wheel up" else -1
    if explorer.following:
        explorer.zoom(steps)
        return
    if explorer.editor:
        explorer.editor.ink = None
        explorer.editor.cursor = explorer.view.cell_at(mouse.column, mouse.row)
    explorer.view.zoom_at(steps, mouse.column, mouse.row)


def _nearest_cell(explorer: Explorer, mouse: Mouse) -> Cell:
    """A drag may stray off the field, or over the status lines."""
    view = explorer.view
    return nearest_in(explorer.world, view.cell_at(mouse.column, min(mouse.row, view.rows - 1)))


def _select(explorer: Explorer, editor: Editor, mouse: Mouse) -> None:
    if mouse.gesture in ("press", "right press"):
        editor.select(None)
    editor.cursor = _nearest_cell(explorer, mouse)
    editor.stretch(explorer.view)


def _select_or_pick_up(explorer: Explorer, editor: Editor, box: Box, mouse: Mouse) -> None:
    """A drag that starts within the selection moves it, unless that is one character, and so just begun."""
    left, top, right, bottom = characters = explorer.view.characters_of(box)
    if mouse.gesture == "press":
        is_within = holds(characters, (mouse.column, mouse.row) * 2) and (left, top) != (right, bottom)
        explorer.grabbed = _nearest_cell(explorer, mouse) if is_within else None
    if explorer.grabbed is None:
        _select(explorer, editor, mouse)
    elif mouse.gesture == "drag":
        editor.pick_up(box, partial(replace, grip=explorer.grabbed))
        _carry(explorer, editor, mouse)


def _carry(explorer: Explorer, editor: Editor, mouse: Mouse) -> None:
    editor.cursor, explorer.dragged = _nearest_cell(explorer, mouse), True


def _draw(explorer: Explorer, editor: Editor, mouse: Mouse) -> None:
    view = explorer.view
    cell = view.cell_at(mouse.column, mouse.row)
    if mouse.row >= view.rows or cell != nearest_in(explorer.world, cell):
        return
    one_cell_a_character = view.scale <= view.drawing_scale
    if mouse.gesture == "drag" and editor.ink is not None and one_cell_a_character:
        editor.stroke_to(cell, editor.ink)
        return
    editor.cursor = cell
    if mouse.gesture == "press" and one_cell_a_character and not editor.stamp:
        editor.ink = editor.toggle(explorer.pen)
    elif mouse.gesture == "press":
        explorer.apply()
