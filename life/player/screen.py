"""The whole screen, from the explorer's state: the cells, the graph, and the two lines below them."""

import math
import textwrap
from collections.abc import Iterable, Sequence

from life._binding.rules import LIFE
from life._geometry import overlap
from life.player import drawing
from life.player.canvas import Canvas, Paint, Tone, brief
from life.player.explorer import Explorer
from life.player.game import Game
from life.player.scene import SYMBOLS, draw_border, draw_cells
from life.player.selecting import Selecting
from life.player.stamping import Holding, Stamping
from life.player.styles import Style
from life.player.view import clamp

LOST = "Nothing in view: f fits the pattern, F follows it"
ELLIPSIS = "..."
CURSOR = Paint((255, 255, 255), (215, 0, 215))  # reverse video could be lost among a rule's colours
SEPARATOR = " | "

PLAYING_HINTS = "Space pause  + - speed  i o zoom  f fit  e draw  l library  g go to  F follow"
PAUSED_HINTS = (
    "Space play  n next  b back  g go to  e draw  l library  w save  i o zoom  f fit  y why  v select  O open"
)
EXPLAINING_HINTS = "n next  Arrows move  Enter toggle  b back  Space play"


def draw(explorer: Explorer) -> Canvas:
    columns, rows = explorer.size
    game, view, tool, canvas = explorer.game, explorer.view, explorer.tool, Canvas(columns, rows)
    explained, words = None, ""
    if explorer.explainer and not game.jump and not isinstance(tool, Stamping):
        explained, words = explorer.explainer.draw(game, view, explorer.cursor if tool else None)
    canvas.overlay(0, 0, _draw_view(explorer, explained))
    if explorer.graph_rows:
        canvas.overlay(view.rows, 0, _draw_graph(game.samples, columns, explorer.graph_rows, view.style))
    if room := explorer.explanation_rows:
        lines = textwrap.wrap(words, max(columns, len(ELLIPSIS)), max_lines=room, placeholder=ELLIPSIS)
        for row, line in enumerate(lines, start=view.rows + explorer.graph_rows):
            canvas.write(row, 0, line)

    status_row = rows - explorer.status_rows
    canvas.write(status_row, 0, _status_line(explorer, columns), Tone.SELECTED)
    canvas.write(status_row + 1, 0, _hint_line(explorer, columns), Tone.FAINT)
    canvas.write_upwards(min(view.rows, status_row) - 1, explorer.message, Tone.STRONG)
    if explorer.dialog:
        explorer.dialog.draw(canvas, view.style)
    return canvas


def _draw_view(explorer: Explorer, explained: Canvas | None) -> Canvas:
    game, view, tool = explorer.game, explorer.view, explorer.tool
    if isinstance(tool, Stamping):
        canvas = draw_cells(tool.backdrop(), view, game.world, game.parents, tool.previews())
    else:
        canvas = explained or draw_cells(game.universe, view, game.world, game.parents)
    if game.population and not tool and not str(canvas).strip():
        canvas.write(view.rows // 2, max(0, view.columns - len(LOST)) // 2, LOST, Tone.FAINT)
    if game.info.edges != "plane":
        draw_border(canvas, view, game.world)
    if isinstance(tool, Selecting):
        tool.draw(canvas)
    if tool:
        _draw_cursor(canvas, explorer, is_explained=explained is not None)
    return canvas


def _draw_cursor(canvas: Canvas, explorer: Explorer, *, is_explained: bool) -> None:
    view, tool, cursor = explorer.view, explorer.tool, explorer.cursor
    left, top, right, bottom = box = overlap(view.characters_of((*cursor, *cursor)), canvas.box)
    has_states = view.style.in_colour and explorer.game.info.states > 2
    if has_states and view.shows_single_cells and not isinstance(tool, Stamping) and not is_explained:
        for row in range(top, bottom + 1):  # the cursor hides the cell's colour, so its symbol shows
            canvas.write(row, left, SYMBOLS[explorer.game.state_at(cursor)] * (right - left + 1))
    if is_explained or isinstance(tool, Selecting):  # where reverse video means something else
        canvas.tint_box(box, CURSOR if view.style.in_colour else Tone.UNDERLINED)
    else:
        canvas.tint_box(box, CURSOR if has_states else Tone.SELECTED)


def _draw_graph(samples: Sequence[tuple[int, int]], columns: int, rows: int, style: Style) -> Canvas:
    """A bar for each of the last steps. `samples` are (generation, population), oldest first."""
    canvas = Canvas(columns, rows)
    shown = list(samples)[-columns:]
    populations = [population for _, population in shown]
    least, most = min(populations), max(populations)
    span = f"generations {brief(shown[0][0])} to {brief(shown[-1][0])}"
    title = f"Population {brief(least)} to {brief(most)}, {span}"
    canvas.write(0, 0, f"{style.lines[0] * 2} {title} ".ljust(columns, style.lines[0]))
    canvas.tint(0, 0, columns, Tone.FAINT)

    per_row = len(style.bars) - 1
    tallest = per_row * (rows - 1)
    heights = [
        1 + (count - least) * (tallest - 1) // max(1, most - least) if count else 0 for count in populations
    ]
    for row in range(1, rows):
        floor = per_row * (rows - 1 - row)
        canvas.put(row, 0, "".join(style.bars[clamp(height - floor, 0, per_row)] for height in heights))
    return canvas


# ---- The status line and the hints. Each says less on a narrow screen. ----


def _status_line(explorer: Explorer, columns: int) -> str:
    game = explorer.game
    generation, population = game.generation, game.population
    counts = [
        f"Generation {generation}, population {population}",
        f"Generation {brief(generation, 15)}, population {brief(population, 15)}",
        f"Gen {brief(generation)}, pop {brief(population)}",
        f"G{brief(generation, 5)} P{brief(population, 5)}",
    ]
    (pace, short_pace), (outcome, short_outcome) = _pace(game), _outcome(game)
    choices = [
        (counts[0], pace, outcome),
        (counts[0], short_pace, outcome),
        (counts[1], short_pace, outcome),
        (counts[2], short_pace, outcome),
        (counts[2], short_pace, short_outcome),
        (counts[3], short_pace, short_outcome),
    ]
    lines = [SEPARATOR.join(filter(None, parts)) for parts in choices]
    if explorer.tool and game.info.states > 2:
        lines = [SEPARATOR.join([line, drawing.state_label(explorer)]) for line in lines[1:]]  # it is paused
        lines.append(f"{counts[3]} {drawing.state_label(explorer)}"[:columns])
    line = next((line for line in lines if len(line) <= columns), " ".join(choices[-1]))
    aside = _as_many_as_fit(_circumstances(explorer), SEPARATOR, columns - len(line) - len(SEPARATOR))
    return line + aside.rjust(columns - len(line))


def _hint_line(explorer: Explorer, columns: int) -> str:
    last = _as_many_as_fit(["? keys", "q quit"], "  ", columns)
    for parts in _part_in_view(explorer), _hints(explorer).split("  "):
        last = f"{_as_many_as_fit(parts, '  ', columns - len(last) - 2)}  {last}".strip()
    return last


def _hints(explorer: Explorer) -> str:
    game, tool, saving = explorer.game, explorer.tool, explorer.saving
    if saving:
        return "Cancelling the save" if saving.cancelled else f"{saving.status}  Esc cancel"
    if game.jump:
        return "Esc cancel"
    if explorer.explainer and not isinstance(tool, Holding):
        return "  ".join(
            [*explorer.explainer.legend, "y done", EXPLAINING_HINTS if game.paused else PLAYING_HINTS]
        )
    if tool:
        return tool.hints()
    return PAUSED_HINTS if game.paused else PLAYING_HINTS


def _part_in_view(explorer: Explorer) -> list[str]:
    """For a field that the screen cuts off."""
    info = explorer.game.info
    left, top, right, bottom = overlap(explorer.view.box, explorer.game.world)
    axes = ("rows", top, bottom, info.height), ("columns", left, right, info.width)
    return [
        f"{name} {first}-{last} of {total}" for name, first, last, total in axes if last - first + 1 < total
    ]


def _pace(game: Game) -> tuple[str, str]:
    if jump := game.jump:
        percent = f"{math.floor(100 * jump.progress)}%"
        return f"going to {brief(jump.target)}: {percent}", f"going: {percent}"
    size = f", step {brief(game.pace.stride)}" if game.pace.stride > 1 else ""
    pace = f"{game.pace}{size}"
    return (f"paused ({pace})", f"paused{size}") if game.paused else (pace, pace)


def _outcome(game: Game) -> tuple[str, str]:
    """Whether it has died, gone still or begun to repeat: in full, and in a word or two."""
    cycle = game.cycle_search.cycle
    if cycle is None:
        is_new = game.generation == game.history.origin.generation
        return ("", "") if game.population or is_new or _can_revive(game) else ("died", "died")
    since = brief(cycle.since)
    if cycle.period == 1 and game.population == 0 and game.generation >= cycle.since:
        return f"died at {since}", "died"
    if game.generation < cycle.since + cycle.period:
        return "", ""
    if cycle.period == 1:
        return f"still since {since}", "still"
    return f"repeats from {since}, period {cycle.period}", f"period {cycle.period}"


def _can_revive(game: Game) -> bool:
    return game.info.is_field and game.universe.rule().has_b0


def _circumstances(explorer: Explorer) -> list[str]:
    """The most important first."""
    info, scale = explorer.game.info, explorer.view.scale
    parts = []
    if explorer.tool:
        x, y = (f"{'-' * (value < 0)}{brief(abs(value))}" for value in explorer.cursor)
        parts += [*explorer.tool.details(), f"row {y}, col {x}"]
    if scale:
        parts.append(f"{1 << -scale}:1" if scale < 0 else f"1:{1 << scale}" if scale < 14 else f"1:2^{scale}")
    if explorer.following:
        parts.append("following")
    if info.rule != LIFE:
        parts.append(info.rule)
    return [*parts, explorer.title, info.space]


def _as_many_as_fit(parts: Iterable[str], separator: str, columns: int) -> str:
    line = ""
    for part in filter(None, parts):
        longer = line + separator + part if line else part
        line = longer if len(longer) <= columns else line
    return line
