"""Several tables of the same cells as text, with their rows and columns numbered."""

from collections.abc import Callable, Mapping, Sequence

Table = Sequence[Sequence[str]]

PAGE_WIDTH = 80
GAP = "   "
RULER_STEPS = (1, 2, 5, 10, 20, 50, 100)


def lay_out(panels: Mapping[str, Table], top: int, left: int) -> list[str]:
    """Side by side if they fit the page, and else one below another. The keys are their titles."""
    first = next(iter(panels.values()))
    columns = range(left, left + len(first[0]))
    labels = ["", "col", *(str(top + n) for n in range(len(first)))]
    labels[2] = f"row {labels[2]}"
    margin = _padded(labels, str.rjust)
    room = PAGE_WIDTH - len(margin[0]) - 1
    digits = max(len(text) for table in panels.values() for row in table for text in row)
    # A space between cells makes them about square, but single digits can do without one.
    pitch = 1 if digits == 1 and 2 * len(columns) > room else digits + 1
    blocks = [_block(title, table, columns, pitch) for title, table in panels.items()]
    abreast = [GAP.join(parts) for parts in zip(*blocks, strict=True)]
    if len(abreast[0]) <= room:
        blocks = [abreast]
    elif room < len(blocks[0][0]) <= PAGE_WIDTH:  # the numbers alone would make every line wrap
        return [line.rstrip() for block in blocks for line in ["", *block]][1:]
    numbered = ([f"{label} {line}" for label, line in zip(margin, block, strict=True)] for block in blocks)
    return [line.rstrip() for block in numbered for line in ["", *block]][1:]


def _block(title: str, table: Table, columns: range, pitch: int) -> list[str]:
    rows = ("".join(text.rjust(pitch) for text in row) for row in table)
    return _padded([" " * (pitch - 1) + title, _ruler(columns, pitch), *rows], str.ljust)


def _ruler(columns: range, pitch: int) -> str:
    """As many round numbers as there is room for. Each ends above its column."""
    digits = max(len(str(column)) for column in columns[1:] or columns)  # the first needs no space before it
    step = next((step for step in RULER_STEPS if step * pitch > digits), RULER_STEPS[-1])
    ruler = ""
    for place, column in enumerate(columns, start=1):
        room = place * pitch - len(ruler)
        if column % step == 0 and len(str(column)) + bool(ruler) <= room:
            ruler += str(column).rjust(room)
    return ruler


def _padded(lines: list[str], justify: Callable[[str, int], str]) -> list[str]:
    width = max(map(len, lines))
    return [justify(line, width) for line in lines]
