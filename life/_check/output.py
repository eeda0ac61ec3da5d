"""Splits what a program printed into lines, with at most one row of cells on each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from life._errors import SeedError, located

MAX_BYTES = 4 << 20
MAX_LINES = 100_000
BREAK = "\f"  # a line that only parts two frames
# Messages give the program's own line numbers, so these two mark where our lines differ from its lines.
ADDED_LINE_END = "\v"
REMOVED_LINE_END = "\0"

# Clearing the screen, or moving the cursor home or up, starts a frame.
NEW_SCREEN = re.compile(r"\x1b\[(?:\d*[JAF]|[01]?(?:;[01]?)?[Hf]|u)|\x1b[c8]|\f")
START_OF_ROW = re.compile(r"\n?\x1b\[\d+(?:;[01]?)?[Hf]")
CURSOR_MOVE = re.compile(r"\x1b\[\d*;\d+[Hf]")
# Colours and all other codes, a bell, and the selector that asks for a symbol's emoji form.
INVISIBLE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*|\x1b[(]?.|[\0\a\r\ufe0e\ufe0f\ufeff]")

LIST = re.compile(r"""[\[({](?:'.'|"."|[\s\w,.+]){5,}[\])}]""")
NESTED_LIST = re.compile(rf"[\[({{]\s*(?:{LIST.pattern}[,\s]*)+[\])}}]")
ABBREVIATED = re.compile(r"\[\[[^\[\]]* \.\.\.,?\s")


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
        self.lines = list(_numbered(self._with_a_line_for_each_list(self._without_codes(text))))

    def error(self, line: int, cause: str) -> SeedError:
        return SeedError(located(self.source, line, cause))

    def too_few(self, found: str, advice: str) -> TooFewFrames:
        when = f" before stopping {self.cut}" if self.cut else ""
        return TooFewFrames(located(self.source, 0, f"found {found}{when}: {advice}"))

    def _without_codes(self, text: str) -> str:
        text = NEW_SCREEN.sub(ADDED_LINE_END + BREAK + ADDED_LINE_END, text)
        text = START_OF_ROW.sub(lambda found: "\n" if found[0][0] == "\n" else ADDED_LINE_END, text)
        self._refuse(CURSOR_MOVE, text, "the cursor is moved from cell to cell: print each row as a line")
        return INVISIBLE.sub("", text)

    def _with_a_line_for_each_list(self, text: str) -> str:
        """A list is one row, wherever its lines break, and a nested list is a frame."""
        self._refuse(ABBREVIATED, text, "NumPy left cells out of this array: print array.tolist()")
        text = NESTED_LIST.sub(_as_frame, text)
        return LIST.sub(lambda found: found[0].replace("\n", REMOVED_LINE_END), text)

    def _refuse(self, pattern: re.Pattern[str], text: str, cause: str) -> None:
        if found := pattern.search(text):
            raise self.error(text.count("\n", 0, found.start()) + 1, cause)


def _as_frame(nested: re.Match[str]) -> str:
    rows = LIST.findall(nested[0].replace("\n", ""))
    return ADDED_LINE_END.join(["", BREAK, *rows, BREAK + REMOVED_LINE_END * nested[0].count("\n"), ""])


def _numbered(text: str) -> Iterator[Line]:
    number = 1
    for printed in text.split("\n"):
        *parts, last = printed.replace(REMOVED_LINE_END, "").split(ADDED_LINE_END)
        yield from (Line(number, part) for part in (*filter(None, parts), last))
        number += 1 + printed.count(REMOVED_LINE_END)
