"""Finds the rows of cells among a view's lines.

The board reader first strips every line of its decoration, so that a row is just symbols and blanks. The
cells' symbols are then found, once for the whole output: titles and prompts have many kinds of symbol,
whereas a row has at most two. A row is a line of nothing but those, or a stretch as wide as such lines beside
other text.
"""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from life._binding.formats import plain_rows
from life._check.output import BREAK, View

LEAST_SIDE = 3
LONGEST_OVERLAP = 4  # symbols of a prompt that may look like cells, as in `Press Enter...`
LONGEST_WORD = 8  # of two kinds of symbol, that may be no row
SAMPLE_LINES = 4000  # that show the symbols and the width
LEAST_UNEVEN = 4  # lengths of row, besides one that was cut off, that show cells of two widths
MOSTLY = 0.7

BLANK = " "
RULED_LINE = "\0"  # as plain_rows gives it
DEAD_LOOKING = "0.-_·□░"
BANNER = re.compile(r" *(\S)\1+ .* \1\1+ *")  # such as `----- Generation 1 -----`
BORDER = re.compile(r"\+[-=+]*\+")
BOXED_CELLS = re.compile(r" *([^\s\w\[(]) *(?:[\[(].[\])] *){3,}\1 *")  # such as `# [X][ ][X] #`
STRIPPED = (
    "the rows differ in length, as when strip() takes the blanks off a frame's ends. That loses empty rows, "
    "and shifts the first: print them all"
)

Size = tuple[int, int]  # width and height


class Text(NamedTuple):
    """What is no row: a line, or a part of a row's line."""

    text: str
    is_beside: bool = False


Piece = str | Text  # a str is a row


def squeezed(text: str) -> str:
    return text.replace(BLANK, "").replace("\t", "")


def plain_lines(view: View, alive: str) -> list[str]:
    """Several live symbols become the first of them."""
    lines = view.lines
    if any(map(BOXED_CELLS.fullmatch, _sample(lines))):  # the sides would hide that the brackets are no cells
        lines = [
            line.strip(BLANK)[1:-1].strip(BLANK) if BOXED_CELLS.fullmatch(line) else line for line in lines
        ]
    plain = plain_rows("\n".join([*lines, ""]).encode(errors="surrogateescape"))
    text = plain.decode(errors="surrogateescape")
    for symbol in alive[1:]:
        text = text.replace(symbol, alive[0])
    return _without_sides(text.split("\n")[: len(view.lines)])


def _sample(lines: list[str]) -> list[str]:
    """Stretches from all over, less the lines that are empty or ruled."""
    step = max(len(lines) // 8, SAMPLE_LINES // 8)
    chosen = (line for at in range(0, len(lines), step) for line in lines[at : at + SAMPLE_LINES // 8])
    return [line for line in chosen if line not in ("", RULED_LINE)]


def _without_sides(lines: list[str]) -> list[str]:
    """Takes off the sides of a box that the board reader leaves, since their symbol could be a cell's."""
    # A side, one or two symbols and perhaps blanks.
    rows = [
        line for line in set(_sample(lines)) if len(set(line.strip())) > 2 and len(set(squeezed(line))) <= 3
    ]
    sides: Counter[tuple[str, int, int]] = Counter()
    for row in rows:
        left = len(row) - len(row.lstrip())
        if row.count(row[left]) == 2 and (right := row.rindex(row[left])) > left + LEAST_SIDE:
            sides[row[left], left, right] += 1
    for (side, left, right), count in sides.most_common(1):
        if count >= max(LEAST_SIDE, MOSTLY * len(rows)):
            return [
                line[left + 1 : right]
                if line[left : right + 1 : right - left] == side * 2 and line.count(side, left, right) == 1
                else line
                for line in lines
            ]
    return lines


# ---- The symbols ----


def _core(text: str) -> str:
    """A line's symbols, or else a long stretch of them that has only two kinds."""
    symbols = squeezed(text)
    if len(set(symbols)) <= 2:
        return symbols
    pair = "".join(symbol for symbol, _ in Counter(symbols).most_common(2))
    stretch = max(re.findall(f"[{re.escape(pair)}]+", symbols), key=len)
    return stretch if len(stretch) > LONGEST_WORD and not BANNER.fullmatch(text) else symbols


def find_symbols(lines: list[str]) -> str:
    """Two symbols; or one, if the other cells are blank; or none."""
    sample = [text for text in _sample(lines) if text != BREAK]
    cores = {text: _core(text) for text in set(sample)}
    drawn = [(cores[text], text) for text in sample if cores[text]]
    kinds = {symbols: "".join(sorted(set(symbols))) for symbols in cores.values()}
    pair = _commonest_pair([symbols for symbols, _ in drawn], kinds)
    uses = Counter(kinds[symbols] for symbols, _ in drawn)
    # A line that parts the frames is always the same, whereas rows differ.
    shapes = Counter(kinds[symbols] for symbols, text in set(drawn) if text != symbols)
    lone = max((kind for kind in uses if len(kind) == 1), key=lambda k: (shapes[k], uses[k]), default="")
    if pair and sum(uses[kind] for kind in (pair, *pair)) >= uses[lone]:
        return pair
    is_all_dead = (
        lone in DEAD_LOOKING and len({text for symbols, text in drawn if kinds[symbols] == lone}) == 1
    )
    return "#" + lone if lone and is_all_dead else lone


def _commonest_pair(lines: list[str], kinds: dict[str, str]) -> str:
    """Among neighbouring lines of one length. `kinds` has each line's different symbols, sorted."""
    mixed: Counter[str] = Counter()  # pairs that are seen within a row
    solid: Counter[tuple[int, str]] = Counter()  # rows of one symbol, as in a full frame and an empty one
    for above, below in pairwise(lines):
        if len(above) == len(below) >= LEAST_SIDE:
            both = "".join(sorted(set(kinds[above] + kinds[below])))
            if len(both) == 2 and both in (kinds[above], kinds[below]) and above != below:
                mixed[both] += len(above)
            elif len(both) == 1:
                solid[len(above), both] += 1
    if mixed:
        return max(mixed, key=mixed.__getitem__)
    commonest = [row for row, count in solid.most_common(2) if count >= LEAST_SIDE - 1]
    is_pair = len(commonest) == 2 and commonest[0][0] == commonest[1][0]
    if is_pair:
        return "".join(sorted(symbol for _, symbol in commonest))
    # A whole frame on each line has a title between it and the next.
    long = Counter((len(line), kinds[line]) for line in set(lines) if len(line) > LONGEST_WORD)
    return next((pair for (_, pair), count in long.most_common() if len(pair) == 2 and count > 1), "")


# ---- The rows ----


class RowFinder:
    """With one symbol the dead cells are blank. Rows that end at their last live cell are trimmed."""

    def __init__(self, lines: list[str], symbols: str, view: View, size: Size | None) -> None:
        self.is_blank = len(symbols) == 1
        self._lines = lines
        self._symbols = symbols
        self._view = view
        self._stretch = re.compile(f"[{re.escape(symbols)} \t]+")
        pure = ["" if self._words(text) else self._cells(text) for text in _sample(lines)]
        # Lines that part the frames may outnumber the rows, but they do not show live cells among dead.
        mixed = list(filter(self._is_mixed, pure))
        if not mixed and not self.is_blank:
            mixed = list(filter(self._is_mixed, map(self._longest_stretch, _sample(lines))))
        widths = Counter(map(len, mixed or pure))
        self.width = max(widths, key=lambda width: width * widths[width])
        self.is_trimmed = self.is_blank and not self._is_padded(pure)
        self._refuse_uneven_cells(pure)
        self._refuse_stripped_rows(pure)
        self._reach = max(widths)  # of the cells, if they are trimmed
        if size and self.width >= size[0] * size[1] and widths[self.width] > MOSTLY * widths.total():
            columns = self.width // (size[0] * size[1]) if len(mixed) > 1 else 1
            self.width, self.is_trimmed = size[0] * columns, False  # the terminal was to wrap the lines

    def pieces(self) -> list[tuple[Piece, ...]]:
        """Those of each line. To take a row for a title would change the verdict, so a doubt is an error."""
        known = {text: self._split(text) for text in set(self._lines)}
        pieces = [known[text] for text in self._lines]
        if self.is_blank and self._symbols in "01" and {"2", "3"} <= known.keys():
            self._set_counters_apart(pieces)
        texts = {text for text, parts in known.items() if parts == (Text(text),)}
        if self.is_trimmed:
            self._refuse_joined_rows({text for text in texts if self._symbols in text})
        suspects = {text: cause for text in texts if (cause := self._damage(text))}
        for at in (at for at, text in enumerate(self._lines) if text in suspects) if suspects else ():
            near = self._lines[max(at - 1, 0) : at + 2]
            if not texts.issuperset(near) or (len(set(near)) > 1 and suspects.keys() >= set(near)):
                raise self._view.error(at, suspects[self._lines[at]])
        return pieces

    def _set_counters_apart(self, pieces: list[tuple[Piece, ...]]) -> None:
        """A bare counter may start at the live symbol. It then stands where the one at 2 does."""
        is_first = True
        above = {self._lines[at - 1] for at, text in enumerate(self._lines) if text == "2"}
        for at, text in enumerate(self._lines):
            if text == self._symbols:
                is_counter = is_first or (BREAK in above and self._lines[at - 1] == BREAK)
                pieces[at], is_first = (Text(text),) if is_counter else pieces[at], False

    def unsure_line(self) -> int | None:
        """The first row that is joined to a prompt, on a line that also had dividers."""
        lines = enumerate(zip(self._lines, self._view.lines, strict=True)) if self.is_blank else ()
        shortened = ((at, plain) for at, (plain, printed) in lines if len(printed) - len(plain) >= LEAST_SIDE)
        return next((at for at, plain in shortened if len(self._split(plain)) > 1), None)

    def _words(self, text: str) -> str:
        return text.strip(self._symbols + BLANK + "\t")

    def _cells(self, text: str) -> str:
        return text.expandtabs() if self.is_blank else squeezed(text)

    def _longest_stretch(self, text: str) -> str:
        return max(map(self._cells, self._stretch.findall(text)), key=len, default="")

    def _is_mixed(self, text: str) -> bool:
        return all(symbol in text for symbol in self._symbols.ljust(2, BLANK))

    def _is_padded(self, rows: list[str]) -> bool:
        """Whether blanks fill the rows out to their width, or they are in a box."""
        runs = [list(run) for width, run in groupby(rows, len) if width]
        tall = [run for run in runs if len(run) >= LEAST_SIDE]
        is_box = any(
            BLANK not in run[0] + run[-1] and sum(map(self._is_mixed, run)) >= LEAST_SIDE for run in tall
        )
        padded, all_padded = (
            sum(row.endswith(BLANK) for run in some for row in run) for some in (tall, runs)
        )
        full = sum(len(row) == self.width and row.endswith(BLANK) for row in rows)
        is_even = sum(len(row) == self.width for row in rows) >= MOSTLY * sum(map(len, runs))
        return (is_box and is_even) or (padded > 0 and max(padded, full) >= MOSTLY * all_padded)

    def _refuse_uneven_cells(self, rows: list[str]) -> None:
        """Each live cell makes its row so much longer or shorter."""
        padded = {row for row in rows if self.is_blank and row.endswith(BLANK) and row.strip()}
        sizes = {(len(row), row.count(self._symbols)) for row in padded}
        for more in (-2, -1, 1, 2) if len(sizes) > LEAST_UNEVEN else ():
            if max(Counter(width - more * live for width, live in sizes).values()) >= len(sizes) - 1:
                cause = f"a live cell is printed {'wider' if more > 0 else 'narrower'} than a dead one"
                raise self._view.error(None, f"{cause}, so the columns do not line up: give both one width")

    def _refuse_stripped_rows(self, rows: list[str]) -> None:
        """Blanks fill out most rows, but some of those are short, and all of these start with a live cell."""
        padded = [row for row in rows if row.endswith(BLANK) and self.is_blank]
        width = max(map(len, padded), default=0)
        short = {row for row in padded if len(row) < width}
        is_cut = self._view.is_open and len(short) == 1 and rows[-1] in short
        is_divider = len(short) == 1 and BLANK * 2 not in min(short) and len(set(min(short).split())) == 1
        is_shifted = short and all(row[0] != BLANK for row in short) and len(set(padded) - short) > 1
        if is_shifted and not is_cut and not is_divider:
            raise self._view.error(None, STRIPPED)

    def _split(self, text: str) -> tuple[Piece, ...]:
        words = self._words(text)
        if not words:
            cells = self._cells(text)
            rows = len(cells) // max(self.width, 1)
            if self.is_trimmed:
                return (cells,)
            if rows > 1 and len(cells) == rows * self.width and (rows > 2 or self._is_mixed(cells)):
                return self._folded(cells)
            return (cells,) if cells else (Text(text),)
        head, _, tail = text.partition(words)
        if self.is_trimmed:
            is_aside = self._view.is_redrawn and len(head) > self._reach + 1 and words != RULED_LINE
            return (head.rstrip(), Text(words + tail, True)) if is_aside else (Text(text),)
        if BANNER.fullmatch(text):
            return (Text(text),)
        before, after = self._joined_row(head), self._joined_row(tail[::-1])[::-1]
        if before and after:
            return before, Text(words), after
        if before or after:
            return (before, Text(words + tail, True)) if before else (Text(head + words, True), after)
        within = self._longest_stretch(text)
        is_row = len(within) == self.width > LONGEST_WORD and not self.is_blank and self._is_mixed(within)
        return (within, Text(words, True)) if is_row else (Text(text),)

    def _folded(self, cells: str) -> tuple[Piece, ...]:
        """Two rows on a line are where two frames meet."""
        rows = [cells[at : at + self.width] for at in range(0, len(cells), self.width)]
        return (rows[0], Text("", True), rows[1]) if len(rows) == 2 else tuple(rows)

    def _joined_row(self, text: str) -> str:
        """The row at the start of the text, if there is one. A dividing line runs on in its own symbol."""
        cells = self._cells(text)
        row, overlap = cells[: self.width], cells[self.width :]
        overlap = overlap.strip() if self._symbols in row else overlap
        is_prompt = len(overlap) <= LONGEST_OVERLAP and all(
            each.isalnum() or each in ". " for each in overlap
        )
        return row if is_prompt and len(row) == self.width else ""

    def _refuse_joined_rows(self, texts: set[str]) -> None:
        """Trimmed rows have no width to cut them from a prompt by. A sign of one is a prompt that varies."""
        seen: dict[str, str] = {}
        for at, text in enumerate(self._lines if texts and not self._symbols.isdigit() else ()):
            if words := self._words(text):
                head, _, tail = text.partition(words)
                ends, form = (head + BREAK + tail).rstrip(BLANK), re.sub(r"\d", "", words)
                if seen.setdefault(form, ends) != ends and self._symbols in seen[form] + ends:
                    raise self._view.error(at, "a row is joined to other text: end that text's line")

    def _damage(self, text: str) -> str:
        """What is amiss with a line that is no row, should it stand among rows or among more of its kind."""
        symbols = squeezed(text)
        others = set(symbols) - set(self._symbols)
        if BORDER.fullmatch(symbols) or BANNER.fullmatch(text) or text in (BREAK, RULED_LINE):
            return ""
        if self._is_in_other_symbols(text, others):
            other = self._view.name(min(others))
            return f"{other} is a third symbol: if it is alive too, name both with --alive"
        cells = "" if self.is_blank else self._longest_stretch(text)
        if self._is_mixed(cells) and len(cells) > max(self.width / 2, LEAST_SIDE):
            return f"this row has {len(cells)} cells, and others have {self.width}"
        return ""

    def _is_in_other_symbols(self, text: str, others: set[str]) -> bool:
        symbols = squeezed(text)
        if not self.is_blank:
            has_few = len(set(symbols)) == 2 or (len(others) == 1 and len(set(symbols)) > 1)
            return has_few and len(symbols) == self.width > LEAST_SIDE
        if len(others) != 1 or BLANK not in text.strip():
            return False
        if self._symbols in text:
            return len(symbols) > 2 and not symbols[0] == symbols[-1] in others  # which are a box's sides
        return not self.is_trimmed and len(text) == self.width and len(set(text.split())) > 1
