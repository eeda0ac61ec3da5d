"""The population graph: a bar for each of the last steps."""

from collections.abc import Sequence

from life.player.canvas import Canvas, Tone
from life.player.status import brief
from life.player.styles import Style
from life.player.view import clamp


def draw_graph(samples: Sequence[tuple[int, int]], columns: int, rows: int, style: Style) -> Canvas:
    """`samples` are (generation, population), oldest first."""
    canvas = Canvas(columns, rows)
    shown = list(samples)[-columns:]
    populations = [population for _, population in shown]
    least, most = min(populations), max(populations)
    span = f"generations {brief(shown[0][0])} to {brief(shown[-1][0])}"
    title = f"Population {brief(least)} to {brief(most)}, {span}"
    canvas.write(0, 0, f"{style.lines[0] * 2} {title} ".ljust(columns, style.lines[0]))
    canvas.mark(0, 0, columns, Tone.FAINT)

    per_row = len(style.bars) - 1
    tallest = per_row * (rows - 1)
    heights = [
        1 + (count - least) * (tallest - 1) // max(1, most - least) if count else 0 for count in populations
    ]
    for row in range(1, rows):
        floor = per_row * (rows - 1 - row)
        canvas.paste(row, 0, "".join(style.bars[clamp(height - floor, 0, per_row)] for height in heights))
    return canvas
