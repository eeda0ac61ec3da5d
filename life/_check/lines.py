"""Turns what a program printed into plain lines, with at most one row of cells on each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from life._errors import SeedError, located

MAX_BYTES = 4 << 20
MAX_LINES = 100_000
BREAK = "\f"  # a line that only parts two frames
NEW_LINE = "\v"  # ends a line that the program did not end, so it adds nothing to the line numbers
JOINED = "\0"  # stands for a line end within a row, and still adds to them

# Clearing the screen, or moving the cursor home or up, starts a frame.
NEW_SCREEN = re.compile(r"\x1b\[(?:\d*[JAF]|[01]?(?:;[01]?)?[Hf]|u)|\x1b[c8]|\f")
START_OF_ROW = re.compile(r"\n?\x1b\[\d+(?:;[01]?)?[Hf]")
CURSOR_MOVE = re.compile(r"\x1b\[\d*;\d+[Hf]")
# Colours and all other codes, a bell, and the mark that asks for a symbol's emoji form.
INVISIBLE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*|\x1b[(]?.|[\0\a\r\ufe0e\ufe0f\ufeff]")

TRUTH = re.compile(r"\b(?:([Tt]rue)|[Ff]alse)\b")
ITEM = r"""'.'|".\"|[01](?:\.0*)?(?![\d.])"""
LIST = re.compile(rf"[\[({{]\s*(?:(?:{ITEM})[,\s]*){{3,}}[\])}}]")
LISTS = re.compile(rf"[\[({{]\s*(?:{LIST.pattern}[,\s]*)+[\])}}]")
ABBREVIATED = re.compile(r"\[\[[^\[\]]* \.\.\.,?\s")
ROW_NUMBER = re.compile(r" *(?:[Rr]ow *)?(\d{1,4})(?:[:)] ?|[ \t]|(?=[|│])|$)")
LEAST_NUMBERED_ROWS = 3


class Line(NamedTuple):
    number: int
    text: str


class TooFewFrames(SeedError):
    """More of the output may mend this."""


class Output:
    """What a program printed, in UTF-8. `cut` says why the reading stopped before its end, if it did."""

    def __init__(self, data: bytes, source: str, cut: str) -> None:
        self.source = source
        cut = f"at the limit of {MAX_BYTES >> 20} MiB" if len(data) > MAX_BYTES else cut
        text = data[:MAX_BYTES].decode(errors="surrogateescape")
        text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
        *kept, rest = text.split("\n", MAX_LINES)
        self.cut = f"at the limit of {MAX_LINES:,} lines" if len(kept) == MAX_LINES and rest else cut
        text = "\n".join(kept if self.cut or not rest else [*kept, rest])
        self.lines = _without_row_numbers(list(_numbered(self._without_lists(self._without_codes(text)))))

    def error(self, line: int, cause: str) -> SeedError:
        return SeedError(located(self.source, line, cause))

    def too_few(self, found: str, advice: str) -> TooFewFrames:
        when = f" before stopping {self.cut}" if self.cut else ""
        return TooFewFrames(located(self.source, 0, f"found {found}{when}: {advice}"))

    def _without_codes(self, text: str) -> str:
        text = NEW_SCREEN.sub(NEW_LINE + BREAK + NEW_LINE, text)
        text = START_OF_ROW.sub(lambda found: "\n" if found[0][0] == "\n" else NEW_LINE, text)
        self._refuse(CURSOR_MOVE, text, "the cursor is moved from cell to cell: print each row as a line")
        return re.sub("[\xa0\u2000-\u200a]", " ", INVISIBLE.sub("", text)).replace("\u3000", "  ")

    def _without_lists(self, text: str) -> str:
        """A list of cells becomes a packed row, wherever its lines break. `[]` is itself a cell."""
        self._refuse(ABBREVIATED, text, "NumPy left cells out of this array: print array.tolist()")
        text = LISTS.sub(_rows_of_lists, TRUTH.sub(lambda truth: "1" if truth[1] else "0", text))
        return LIST.sub(lambda row: _packed(row[0]) + JOINED * row[0].count("\n"), text).replace("[]", "█ ")

    def _refuse(self, pattern: re.Pattern[str], text: str, cause: str) -> None:
        if found := pattern.search(text):
            raise self.error(text.count("\n", 0, found.start()) + 1, cause)


def _packed(row: str) -> str:
    items = re.findall(ITEM, row)
    return "".join(item[1] if item[0] in "'\"" else item[0] for item in items)


def _rows_of_lists(matrix: re.Match[str]) -> str:
    rows = [_packed(row) for row in LIST.findall(matrix[0])]
    return NEW_LINE.join(["", BREAK, *rows, BREAK + JOINED * matrix[0].count("\n"), ""])


def _numbered(text: str) -> Iterator[Line]:
    number = 1
    for printed in text.split("\n"):
        *parts, last = printed.replace(JOINED, "").split(NEW_LINE)
        yield from (Line(number, part) for part in (*filter(None, parts), last))
        number += 1 + printed.count(JOINED)


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """They are known by counting up from 0 or 1, line after line."""
    labels = [ROW_NUMBER.match(line.text) for line in lines]
    start = 0
    while start < len(lines):
        run: list[re.Match[str]] = []
        while start + len(run) < len(lines) and (label := labels[start + len(run)]):
            if int(label[1]) not in ((int(run[-1][1]) + 1,) if run else (0, 1)):
                break
            run.append(label)
        # Two rows of spaced 0s and 1s, and then a counter at 2, count up as well.
        is_chance = len(run) == LEAST_NUMBERED_ROWS and run[-1].string.strip() == "2"
        if len(run) >= LEAST_NUMBERED_ROWS and not is_chance:
            is_aligned = len({len(label.string) for label in run}) == 1
            widest = max(label.end() for label in run)
            for at, label in enumerate(run, start):
                lines[at] = Line(lines[at].number, label.string[widest if is_aligned else label.end() :])
        start += len(run) or 1
    return lines
