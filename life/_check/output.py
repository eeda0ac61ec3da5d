"""Turns what a program printed into views: lines of text as a terminal shows them.

There is one view of most outputs. There are more if colours may tell the cells apart, or if it is unclear
where one page of a screen ends.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from life._errors import SeedError, located

MAX_BYTES = 64 << 20
MAX_LINES = 4_000_000
BREAK = "\f"  # a line that only parts two frames
# Messages give the program's own line numbers, so these two mark where our lines differ from its lines.
ADDED_LINE_END = "\v"
REMOVED_LINE_END = "\0"
PAINT = "█"  # stands for a blank in colour

COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
WINDOW_TITLE = re.compile(r"\x1b\][^\a\x1b\n]*(?:\x1b\\)?")
CONTROLS = "\x1b\r\b\f\v"
INVISIBLE = "\0\a\ufe0e\ufe0f\ufeff"  # among them the selectors of a symbol's emoji form

LIST = re.compile(r"""[\[({](?:'.'|"."|[\s\w,.+]){5,}[\])}]""")
NESTED_LIST = re.compile(rf"[\[({{]\s*(?:{LIST.pattern}[,\s]*)+[\])}}]")
ABBREVIATED = re.compile(r"\[\[[^\[\]]* \.\.\.,?\s")


class TooFewFrames(SeedError):
    """More of the output may mend this."""


@dataclass(frozen=True)
class View:
    """Lines with at most one row of cells on each, unless the terminal was to wrap them."""

    source: str
    lines: list[str] = field(default_factory=list)
    numbers: Sequence[int] = ()  # of the lines in the output; none for a screen's
    is_redrawn: bool = False  # the lines are pages of a screen, with a BREAK between them
    is_open: bool = False  # the last page or line may be unfinished
    is_sure: bool = True  # of where the pages end
    limit: str = ""  # that the output passed, so that the lines are only its start
    looks: dict[str, str] = field(default_factory=dict)  # what to call the symbols that stand for colours

    def error(self, index: int | None, cause: str, kind: type[SeedError] = SeedError) -> SeedError:
        """About the line with that index, if any."""
        number = self.numbers[index] if self.numbers and index is not None else 0
        return kind(located(self.source, number, cause))

    def too_few(self, found: str, advice: str) -> SeedError:
        return self.error(None, f"found {found}: {advice}", TooFewFrames)

    def name(self, symbol: str) -> str:
        return self.looks.get(symbol, repr(symbol))


def views_of(data: bytes, source: str) -> Iterator[View]:
    """The likeliest comes first. The data is UTF-8."""
    view = View(source, limit=f"{MAX_BYTES >> 20} MiB" if len(data) > MAX_BYTES else "")
    text = data[:MAX_BYTES].decode(errors="surrogateescape")
    text = WINDOW_TITLE.sub("", text)
    for symbol in INVISIBLE:
        text = text.replace(symbol, "")
    if text.count("\n") > MAX_LINES:
        text, view = "\n".join(text.split("\n", MAX_LINES)[:-1]), replace(view, limit=f"{MAX_LINES:,} lines")
    plain = COLOUR.sub("", text)
    lines = plain.replace("\r\n", "\n") if "\n" in plain else plain.replace("\r", "\n")
    if any(control in lines for control in CONTROLS):
        yield from _screens(plain, view)
    else:
        yield _with_lines(replace(view, is_open=not lines.endswith("\n")), lines.removesuffix("\n"))
    if len(plain) < len(text):
        yield from _screens(text, view, in_colour=True)


def _screens(text: str, blank: View, in_colour: bool = False) -> Iterator[View]:
    from life._check.screen import play  # most outputs need no emulator, and it is slow to import

    for is_ordered in True, False:
        played = play(text, MAX_BYTES, is_ordered)
        is_redrawn = len(played.pages) > 1
        view = replace(
            blank,
            is_redrawn=is_redrawn,
            is_open=played.is_open if is_redrawn else not text.endswith("\n"),
            is_sure=played.is_sure,
            limit=blank.limit if played.is_whole else f"{MAX_BYTES:,} symbols on the screen",
        )
        shown = f"\n{BREAK}\n".join(map("\n".join, played.pages))
        if in_colour:
            for symbols, looks in _colourings(shown, played.inks):
                yield _with_lines(replace(view, looks=looks), shown.translate(symbols))
        else:
            yield _with_lines(view, shown)
        if played.is_sure:
            break


def _colourings(
    text: str, inks: Mapping[str, tuple[str, str, str]]
) -> Iterator[tuple[dict[int, str], dict[str, str]]]:
    """Ways to tell cells apart by colour: a table for the inks' codes, and names for the symbols in it."""
    uses = Counter(text)
    plain = {ord(code): symbol for code, (symbol, _, _) in inks.items()}
    looks = {
        code: f"{background} blanks" if symbol == " " else f"{symbol!r} in {colour} on {background}"
        for code, (symbol, colour, background) in inks.items()
    }
    kinds = Counter(inks[code][0] if code in inks else code for code in {*uses, " "})
    telling = [code for code in inks if kinds[inks[code][0]] > 1]
    commonest = sorted(telling, key=uses.__getitem__, reverse=True)
    choices = dict.fromkeys(map(tuple, [commonest[:2], commonest[:1], commonest[1:2]]))
    for kept in filter(None, choices):  # titles may have colours too
        yield plain | {ord(code): code for code in kept}, looks
    blanks = [code for code, (symbol, _, _) in inks.items() if symbol == " "]
    if len(blanks) > 1:
        yield plain | {ord(code): PAINT for code in blanks}, {PAINT: "coloured blanks"}


def _with_lines(view: View, text: str) -> View:
    """A list is one row, wherever its lines break, and a nested list is a frame."""
    if abbreviated := ABBREVIATED.search(text):
        line = text.count("\n", 0, abbreviated.start()) + 1
        cause = "NumPy left cells out of this array: print array.tolist()"
        raise SeedError(located(view.source, 0 if view.is_redrawn else line, cause))
    if any(bracket in text for bracket in "[({"):
        text = NESTED_LIST.sub(_as_frame, text)
        text = LIST.sub(lambda found: found[0].replace("\n", REMOVED_LINE_END), text)
    lines = text.split("\n")
    numbers: Sequence[int] = range(1, len(lines) + 1)
    if ADDED_LINE_END in text or REMOVED_LINE_END in text:
        numbered = list(_numbered(lines))
        numbers, lines = [number for number, _ in numbered], [line for _, line in numbered]
    return replace(view, lines=lines, numbers=() if view.is_redrawn else numbers)


def _as_frame(nested: re.Match[str]) -> str:
    rows = LIST.findall(nested[0].replace("\n", ""))
    return ADDED_LINE_END.join(["", BREAK, *rows, BREAK + REMOVED_LINE_END * nested[0].count("\n"), ""])


def _numbered(lines: list[str]) -> Iterator[tuple[int, str]]:
    number = 1
    for printed in lines:
        *parts, last = printed.replace(REMOVED_LINE_END, "").split(ADDED_LINE_END)
        yield from ((number, part) for part in (*filter(None, parts), last))
        number += 1 + printed.count(REMOVED_LINE_END)
