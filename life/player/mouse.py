"""What the mouse does: it drags the view, or while drawing, it draws. The wheel zooms."""

from life.player.editor import Editor
from life.player.events import Mouse
from life.player.explorer import Explorer
from life.player.view import nearest_in


def handle_mouse(explorer: Explorer, mouse: Mouse) -> None:
    view, editor = explorer.view, explorer.editor
    if mouse.gesture == "release":
        if explorer.grabbed and not explorer.dragged:
            explorer.say("dragging pans; to draw, press e")
        explorer.grabbed, explorer.dragged = None, False
        if editor:
            editor.ink = None
    elif mouse.gesture in ("wheel up", "wheel down"):
        _turn_wheel(explorer, mouse)
    elif editor:
        _draw(explorer, editor, mouse)
    elif explorer.grabbed is None or mouse.gesture == "press":
        explorer.grabbed = view.cell_at(mouse.column, mouse.row)
    else:
        explorer.stop_following()
        explorer.dragged = True
        view.put(explorer.grabbed, mouse.column, mouse.row)


def _turn_wheel(explorer: Explorer, mouse: Mouse) -> None:
    steps = 1 if mouse.gesture == "wheel up" else -1
    if explorer.following:
        explorer.zoom(steps)
        return
    if explorer.editor:
        explorer.editor.ink = None
        explorer.editor.cursor = explorer.view.cell_at(mouse.column, mouse.row)
    explorer.view.zoom_at(steps, mouse.column, mouse.row)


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
