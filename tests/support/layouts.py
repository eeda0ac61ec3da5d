"""Right and faulty Life programs that print in random layouts, among them those of a whole screen."""

import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from support.students import next_board, play, soup

CLEAR = "\x1b[H\x1b[2J"
CURSES_START, CURSES_END = "\x1b[?1049h\x1b[1;60r\x1b(B\x1b[m" + CLEAR, "\x1b[60;1H\x1b[?1049l\r"
SYMBOLS = [
    *["#.", "*-", "10", "XO", "O_", ".#", "█░", "⬛⬜", "🟩⬛", "@ ", "* ", "0 ", "█ ", "o "],
    ("██", "  "),
    ("##", ".."),
    ("[]", "  "),
    ("[X]", "[ ]"),
    ("True", "False"),
    ("\x1b[32m#\x1b[0m", "."),
    ("\x1b[7m  \x1b[m", "  "),
    ("\x1b[42m \x1b[0m", "\x1b[40m \x1b[0m"),
    ("\x1b[92m■\x1b[0m", "\x1b[90m■\x1b[0m"),
]
BOXES = [None, None, None, "||-+", "││─┼", "####", "||*|"]  # left, right, top and corner
TITLES = [
    "Generation {n}\n",
    "\nStep {n}:\n\n",
    "=== Turn {n} ===\n",
    "Next\n",
    "\n",
    "=" * 40 + "\n",
    "{n}\n",
]
ENDINGS = ["", "", "\n", "Press Enter\n", "Alive: {alive}\n", "\nq quits, + is faster\n"]
FAULTS = [
    {"in_place": True},
    {"self": 1},
    {"loop": (0, 1)},
    {"loop": (1, 1)},
    {"bounds": (1, 0)},
    {"bounds": (0, 1), "self": -1},
    {"rule": ("36", "23")},
    {"rule": ("3", "234")},
]


def addressed(pages, *, changes_only, by_columns=False):
    """As curses draws pages: each symbol where it belongs, on a cleared screen or over the last page."""
    shown, codes = {}, []
    for page in pages:
        wanted = {(y, x): each for y, line in enumerate(page.split("\n")) for x, each in enumerate(line)}
        if not changes_only:
            shown = {}
            codes.append(CLEAR)
        for y, x in sorted(shown | wanted, key=lambda place: place[:: -1 if by_columns else 1]):
            if wanted.get((y, x), " ") != shown.get((y, x), " "):
                codes.append(f"\x1b[{y + 1};{x + 1}H{wanted.get((y, x), ' ')}")
        shown = wanted
    return "".join(codes)


SCREENS = {
    "scrolling": "".join,
    "cleared": lambda pages: "".join(CLEAR + page for page in pages),
    "home": lambda pages: "".join("\x1b[H" + page.replace("\n", "\x1b[K\n") for page in pages),
    "cursor up": lambda pages: (
        "".join(f"{page}\x1b[{page.count(chr(10))}A\x1b[J" for page in pages[:-1]) + pages[-1]
    ),
    "curses": lambda pages: CURSES_START + addressed(pages, changes_only=False) + CURSES_END,
    "curses, changes": lambda pages: CURSES_START + addressed(pages, changes_only=True) + CURSES_END,
    "by columns": lambda pages: addressed(pages, changes_only=False, by_columns=True) + CLEAR,
}


@dataclass
class Program:
    text: str
    options: dict
    is_right: bool
    choices: str  # for a failure's message


def _spoilt(boards, wraps, chance):
    """A fault that only some frames have."""
    at = chance.randrange(1, len(boards))
    kind = chance.choice(["one cell", "one cell, for good", "stuck", "stall", "skip", "half speed", "noise"])
    if kind.startswith("one cell"):
        boards[at][chance.randrange(len(boards[0]))][chance.randrange(len(boards[0][0]))] ^= 1
    if kind in ("one cell, for good", "noise"):
        start = soup(len(boards[0][0]), len(boards[0]), chance.random()) if kind == "noise" else boards[at]
        return kind, boards[:at] + play(start, len(boards) - at, wraps=wraps)
    return kind, {
        "stuck": [*boards[:at], *[boards[at]] * 5],
        "stall": [*boards[:3], *boards[2:]],
        "skip": [*boards[:2], *boards[3:]],
        "half speed": [board for board in boards for _ in range(2)],
    }.get(kind, boards)


def _with_extras(boards, extra):
    """Each frame with its generation."""
    frames = list(enumerate(boards))
    cells = np.flatnonzero(boards[0])
    typed = (np.isin(np.arange(np.size(boards[0])), cells[:count]) for count in range(len(cells)))
    return {
        "first twice": frames[:1] + frames,
        "last twice": frames + frames[-1:],
        "old and new": [frame for pair in pairwise(frames) for frame in pair],
        "typed": [(0, (board * 1).reshape(np.shape(boards[0])).tolist()) for board in typed] + frames,
    }.get(extra, frames)


def _lines(board, symbols, gap, box, indent):
    rows = [gap.join(symbols[1 - cell] for cell in row) for row in board]
    if box:
        left, right, top, corner = box
        line = corner + top * min(len(rows[0]), 3 * len(board[0])) + corner
        rows = [line, *(left + row + right for row in rows), line]
    return [indent + row for row in rows]


def random_program(number):
    """The same for the same number. One that is right may show too little, or be ambiguous."""
    chance = random.Random(number)
    width, height, wraps = chance.randint(8, 20), chance.randint(6, 12), chance.random() < 0.5
    first = soup(width, height, number)
    fault = chance.choice([None, None, "spoilt", chance.choice(FAULTS)])
    boards = play(first, chance.randint(6, 9), wraps=wraps, **(fault if isinstance(fault, dict) else {}))
    if fault == "spoilt":
        fault, boards = _spoilt(boards, wraps, chance)
    is_right = any(
        all(next_board(a, wraps=kind) == b for a, b in pairwise(boards)) for kind in (wraps, not wraps)
    )

    screen = chance.choice([*SCREENS, "scrolling", "scrolling", "scrolling"])
    is_addressed = screen.startswith(("curses", "by"))
    symbols = chance.choice(
        [pair for pair in SYMBOLS if not is_addressed or "".join(pair).isascii() > ("\x1b" in pair[0])]
    )
    gap = " " if symbols[0] == "True" else chance.choice(["", "", " "])
    box = chance.choice([box for box in BOXES if not box or not set(box) & set("".join(symbols))])
    indent, is_trimmed = chance.choice(["", "", "", "    "]), chance.random() < 0.2
    title, ending = chance.choice(TITLES), chance.choice(ENDINGS)
    if fault in (
        "half speed",
        "stall",
        "stuck",
    ):  # only a counter tells these from frames that are drawn twice
        title = TITLES[0]
    extra = chance.choice([None] * 4 + ["first twice", "last twice", "old and new", "typed"])
    pages = []
    for n, board in _with_extras(boards, None if fault in ("half speed", "stall") else extra):
        rows = [row.rstrip() if is_trimmed else row for row in _lines(board, symbols, gap, box, indent)]
        pages.append(title.format(n=n) + "\n".join(rows) + "\n" + ending.format(alive=np.sum(board)))
    greeting = chance.choice(["", "", "Welcome to Life!\nHow many turns? \n"])
    seed = "\n".join("".join(".#"[cell] for cell in row) for row in first)
    options = chance.choice([{}, {}, {"seed": seed}, {"width": width, "height": height}])
    options |= chance.choice([{}, {"edges": "torus" if wraps else "dead"}])
    choices = (
        fault,
        wraps,
        screen,
        symbols,
        gap,
        box,
        indent,
        is_trimmed,
        title,
        ending,
        extra,
        list(options),
    )
    return Program(greeting + SCREENS[screen](pages), options, is_right, repr(choices))
