"""The whole screen, from the explorer's state."""

from life.player.canvas import Canvas, Paint, Tone
from life.player.explorer import STATUS_ROWS, Explorer, status_rows
from life.player.graph import draw_graph
from life.player.scene import draw_border, draw_cells
from life.player.states import SYMBOLS
from life.player.status import hint_line, status_line
from life.player.view import overlap

LOST = "Nothing in view: f fits the pattern, F follows it"
CURSOR = Paint((255, 255, 255), (215, 0, 215))  # reverse video could be lost among a rule's colours


def draw(explorer: Explorer) -> Canvas:
    columns, rows = explorer.size
    view, canvas = explorer.view, Canvas(columns, rows)
    canvas.overlay(0, 0, _game(explorer))
    if explorer.graph_rows:
        canvas.overlay(
            view.rows, 0, draw_graph(explorer.game.samples, columns, explorer.graph_rows, view.style)
        )

    status_row = rows - status_rows(rows)
    canvas.write(status_row, 0, status_line(explorer, columns), Tone.SELECTED)
    if status_rows(rows) == STATUS_ROWS:
        canvas.write(rows - 1, 0, hint_line(explorer, columns), Tone.FAINT)
    canvas.write_upwards(min(view.rows, status_row) - 1, explorer.message, Tone.STRONG)
    if explorer.dialog:
        explorer.dialog.draw(canvas, view.style)
    return canvas


def _game(explorer: Explorer) -> Canvas:
    game, view, editor = explorer.game, explorer.view, explorer.editor
    ghost = editor.ghost() if editor else None
    canvas = draw_cells(game.universe, view, explorer.world, game.parents, ghost)
    if game.population and not editor and not str(canvas).strip():
        canvas.write(view.rows // 2, max(0, view.columns - len(LOST)) // 2, LOST, Tone.FAINT)
    if game.info.edges != "plane":
        draw_border(canvas, view, explorer.world)
    if editor:
        cursor = view.characters_of((*editor.cursor, *editor.cursor))
        left, top, right, bottom = overlap(cursor, (0, 0, view.columns - 1, view.rows - 1))
        is_painted = view.style.in_colour and game.info.states > 2
        for row in range(top, bottom + 1):
            if is_painted and view.scale <= view.drawing_scale and not ghost:
                state = game.universe.get_cells((*editor.cursor, 1, 1))[0]
                canvas.write(row, left, SYMBOLS[state] * (right - left + 1))
            canvas.mark(row, left, right - left + 1, CURSOR if is_painted else Tone.SELECTED)
    return canvas
