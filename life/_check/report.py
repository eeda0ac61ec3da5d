"""Says in words and pictures what a check found. Cells are drawn as ours, so no text of the program's is."""

import textwrap

import numpy as np

from life._analysis.wording import counted, listed
from life._check.mistakes import EDGE_WORDS, Cells, Mistake, Run, surrounded

TEXT_WIDTH = 80
MOST_ROWS, MOST_COLUMNS = 25, 34  # so that two frames fit side by side
LEAST_TELLING_SIDE = 5
GAP = "    "


def found(count: int, shape: tuple[int, ...], live: str, first: int, demonstrations: int) -> str:
    frames = f"{counted(count, 'frame')} of {shape[-1]}x{shape[-2]}"
    generations = f"generations {first} to {first + count - 1}" if count > 1 else f"generation {first}"
    shown = f"{demonstrations} demonstrations" if demonstrations > 1 else generations
    return f"Found {frames}, with {live} alive: {shown}."


def found_boxes(count: int) -> str:
    return f"Found {count:,} frames, each a bounding box."


def correct(rule: str, edges: str | None) -> str:
    if edges is None:
        return _paragraph(
            f"Correct: every frame follows {rule}. They do not show whether the edges wrap round."
        )
    where = f"with {EDGE_WORDS[edges]}" if edges in EDGE_WORDS else "on the plane"
    return _paragraph(f"Correct: every frame follows {rule}, {where}.")


def lacking(unseen: list[str]) -> str:
    return f"no frame shows {listed(unseen, 'or')}"


def too_little(rule: str, unseen: list[str], shape: tuple[int, ...] | None) -> str:
    width, height = (shape[-1], shape[-2]) if shape and min(shape) >= LEAST_TELLING_SIDE else (16, 10)
    advice = "To show the rest, print five generations from the board that this prints:"
    words = _paragraph(f"Inconclusive: every frame follows {rule}, but {lacking(unseen)}. {advice}")
    return f"{words}\n\n  life check --board {width}x{height}"


def inconclusive(reason: str) -> str:
    return _paragraph(f"Inconclusive: {reason}.")


def wrong_start(seed: Cells, first: Cells, row: int, col: int) -> str:
    words = f"Generation 0 is not the seed: row {row}, column {col} should be {_state(seed[row, col])}."
    return f"{words}\n\n{_side_by_side({'Printed': first, 'Seed': seed}, row, col)}"


def wrong_step(run: Run, cell: list[int], generation: int, where: str, mistake: Mistake | None) -> str:
    """`cell` is the step, row and column in the run. `where` names the edges, or the plane."""
    step, row, col = cell
    before, printed, expected = run.before[step], run.after[step], run.expected[step]
    around = surrounded(before, run.edges)[row : row + 3, col : col + 3]
    count = int(around.sum() - before[row, col])
    wrong = int(np.count_nonzero(printed != expected))
    verb = "stay" if expected[row, col] == before[row, col] else "become"
    heading = (
        f"Generation {generation} is wrong in {counted(wrong, 'cell')}, under {run.rule.text} "
        f"{where}. The first is at row {row}, column {col}, counting from 0."
    )
    story = [
        f"In generation {generation - 1} it was {_state(before[row, col])},",
        f"with {counted(count, 'live neighbour')}.",
        f"It should {verb} {_state(expected[row, col])}, but is printed {_state(printed[row, col])}.",
    ]
    return "\n\n".join(
        [
            _paragraph(heading),
            "\n".join(f"  {_drawn(cells)}{GAP}{words}" for cells, words in zip(around, story, strict=True)),
            _side_by_side({"Printed": printed, "Expected": expected}, row, col),
            _paragraph(
                f"One mistake explains every frame ({mistake.cause}): {mistake.words}."
                if mistake
                else "None of the usual mistakes explains every frame."
            ),
        ]
    )


def _state(is_alive: bool) -> str:
    return "alive" if is_alive else "dead"


def _drawn(cells: Cells) -> str:
    return "".join("#" if cell else "-" for cell in cells)


def _paragraph(words: str) -> str:
    return textwrap.fill(words, TEXT_WIDTH, break_on_hyphens=False)


def _side_by_side(frames: dict[str, Cells], row: int, col: int) -> str:
    """Arrows point at the cell. Of large frames, only the part round it shows."""
    height, width = next(iter(frames.values())).shape
    rows, cols = _round(row, height, MOST_ROWS), _round(col, width, MOST_COLUMNS)
    pictures = [
        [
            f"  {title}",
            *(("> " if at == row else "  ") + _drawn(cells[at, cols]) for at in rows),
            "  " + " " * cols.index(col) + "^",
        ]
        for title, cells in frames.items()
    ]
    room = max(map(len, pictures[0]))
    lines = [left.ljust(room) + GAP + right for left, right in zip(*pictures, strict=True)]
    if (len(rows), len(cols)) != (height, width):
        lines.append(f"  (rows {rows[0]} to {rows[-1]}, columns {cols[0]} to {cols[-1]})")
    return "\n".join(lines)


def _round(middle: int, side: int, most: int) -> range:
    start = max(0, min(middle - most // 2, side - most))
    return range(start, min(side, start + most))
