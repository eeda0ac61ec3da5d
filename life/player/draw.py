"""The whole screen, from the explorer's state."""

import textwrap

from life._core.handle import Colour
from life._errors import LifeError
from life.player.canvas import Canvas, Paint, Tone
from life.player.editor import Editor
from life.player.explorer import STATUS_ROWS, Explorer, status_rows
from life.player.graph import draw_graph
from life.player.scene import draw_border, draw_cells
from life.player.states import SYMBOLS
from life.player.status import hint_line, status_line
from life.player.view import Box, View, overlap

LOST = "Nothing in view: f fits the pattern, F follows it"
ELLIPSIS = "..."
TOO_FAR = "Zoom in with i to see the fates."
CURSOR = Paint((255, 255, 255), (215, 0, 215))  # reverse video could be lost among a rule's colours
SELECTION = Paint((255, 255, 255), (0, 0, 175))


def draw(explorer: Explorer) -> Canvas:
    columns, rows = explorer.size
    view, canvas = explorer.view, Canvas(columns, rows)
    explained, words = _explanation(explorer)
    canvas.overlay(0, 0, _game(explorer, explained))
    if explorer.explanation_rows:
        lines = textwrap.wrap(
            words, max(columns, len(ELLIPSIS)), max_lines=explorer.explanation_rows, placeholder=ELLIPSIS
        )
        for row, line in enumerate(lines, start=view.rows + explorer.graph_rows):
            canvas.write(row, 0, line)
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


def _explanation(explorer: Explorer) -> tuple[Canvas | None, str]:
    """The cells as their fates, where those can be shown, and the words below them."""
    game, view, editor, explainer = explorer.game, explorer.view, explorer.editor, explorer.explainer
    if explainer is None or game.jump or (editor and editor.stamp):
        return None, ""
    try:
        words = explainer.words(game.universe, editor.cursor if editor else None)
        if view.scale > view.drawing_scale:
            return None, f"{TOO_FAR} {words}"
        return explainer.draw_cells(game.universe, view, explorer.world), words
    except LifeError as error:  # the rule may have changed, or the memory run out
        return None, str(error)


def _game(explorer: Explorer, explained: Canvas | None) -> Canvas:
    game, view, editor = explorer.game, explorer.view, explorer.editor
    ghosts = editor.ghosts(view.scale) if editor else []
    universe = editor.lift.rest if editor and editor.lift else game.universe
    canvas = explained or draw_cells(universe, view, explorer.world, game.parents, ghosts)
    if game.population and not editor and not str(canvas).strip():
        canvas.write(view.rows // 2, max(0, view.columns - len(LOST)) // 2, LOST, Tone.FAINT)
    if game.info.edges != "plane":
        draw_border(canvas, view, explorer.world)
    if editor and editor.selection:
        _draw_selection(canvas, view, editor.selection.box, universe.colours()[0])
    if editor:
        _draw_cursor(canvas, explorer, editor, is_explained=explained is not None)
    return canvas


def _draw_selection(canvas: Canvas, view: View, box: Box, background: Colour) -> None:
    """Cells that have colours keep them, and only their background changes."""
    left, top, right, bottom = overlap(view.characters_of(box), (0, 0, view.columns - 1, view.rows - 1))
    inked = [mark for mark in canvas.marks if top <= mark.row <= bottom]
    for row in range(top, bottom + 1):
        canvas.mark(row, left, right - left + 1, SELECTION if view.style.in_colour else Tone.SELECTED)
    for row, column, length, tone in inked:
        start, end = max(left, column), min(right + 1, column + length)
        if isinstance(tone, Paint):
            paper = SELECTION.paper if tone.paper == background else tone.paper
            canvas.mark(row, start, end - start, Paint(tone.ink, paper))


def _draw_cursor(canvas: Canvas, explorer: Explorer, editor: Editor, *, is_explained: bool) -> None:
    view = explorer.view
    cursor = view.characters_of((*editor.cursor, *editor.cursor))
    left, top, right, bottom = overlap(cursor, (0, 0, view.columns - 1, view.rows - 1))
    has_states = view.style.in_colour and explorer.game.info.states > 2
    tone = CURSOR if has_states else Tone.SELECTED
    if is_explained or editor.selection:  # where reverse video means something else
        tone = CURSOR if view.style.in_colour else Tone.UNDERLINED
    for row in range(top, bottom + 1):
        if has_states and view.scale <= view.drawing_scale and not editor.stamp and not is_explained:
            state = explorer.game.universe.get_cells((*editor.cursor, 1, 1))[0]
            canvas.write(row, left, SYMBOLS[state] * (right - left + 1))
        canvas.mark(row, left, right - left + 1, tone)
