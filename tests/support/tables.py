"""Reads a rule of any two-state family into its table, with no help from the product, and makes random rules.

A table has the next state for each of the 512 neighbourhoods. OFFSETS are an entry's bits, highest first.
"""

import base64
import re
from functools import cache

import numpy as np

OFFSETS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
SEEN = {
    "": OFFSETS,
    "H": [(dx, dy) for dx, dy in OFFSETS if dx * dy != -1],
    "V": [(dx, dy) for dx, dy in OFFSETS if dx * dy == 0],
}
MAP_LENGTHS = {86: "", 22: "H", 6: "V"}
FIELDS = ("P{w},{h}", "T{w},{h}", "T{w}{s:+},{h}", "T{w},{h}{s:+}", "K{w}*,{h}", "K{w},{h}*")
FIELDS += ("K{w}*+1,{h}", "K{w},{h}*+1", "C{w},{h}", "S{w}")
FAMILIES = ("B/S", "Hensel", "H", "V", "MAP", "MAP H", "MAP V", "Wolfram")

# Alan Hensel's classes. Each has one member here, as the compass points of its live neighbours.
CLASSES = {
    1: "c:NE e:N",
    2: "c:NE,SE e:N,E k:N,SE a:N,NE i:N,S n:NE,SW",
    3: "c:NE,SE,SW e:N,E,S k:N,E,SW a:N,NE,E i:NE,E,SE n:N,NE,SE y:N,SE,SW q:N,NE,SW j:N,E,SE r:N,NE,S",
    4: "c:NW,NE,SE,SW e:N,E,S,W k:N,E,SE,SW a:N,NE,E,SE i:N,NE,SE,S n:NE,E,SE,SW y:N,NE,SE,SW q:N,NE,E,SW "
    "j:N,E,S,SW r:N,NE,E,S t:N,SE,S,SW w:NE,E,S,SW z:N,NE,S,SW",
    5: "c:N,NE,E,S,W e:NW,N,NE,SE,SW k:N,NE,SE,SW,W a:NE,E,SE,S,SW i:N,NE,E,SE,S n:N,E,SE,S,SW "
    "y:N,NE,SE,S,W q:N,NE,E,S,SW j:N,NE,E,SE,SW r:N,NE,SE,S,SW",
    6: "c:N,NE,E,SE,S,W e:NW,N,NE,E,SE,SW k:N,NE,E,SE,SW,W a:N,NE,E,SE,S,SW i:NW,N,NE,SE,S,SW "
    "n:N,NE,E,S,SW,W",
    7: "c:N,NE,E,SE,S,SW,W e:NW,N,NE,E,SE,S,SW",
}
COMPASS = dict(zip(["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"], OFFSETS, strict=True))


def letters_of(count):
    return [named[0] for named in CLASSES.get(count, "").split()]


@cache
def _letter_by_neighbours():
    found = {}
    for named in " ".join(CLASSES.values()).split():
        shape = [COMPASS[point] for point in named[2:].split(",")]
        for _ in range(4):
            shape = [(-dy, dx) for dx, dy in shape]
            found[frozenset(shape)] = found[frozenset((dy, dx) for dx, dy in shape)] = named[0]
    assert len(found) == 256 - 2
    return found


def _by_counts(births, survivals, kind, live):
    neighbours = frozenset(live & set(SEEN[kind]) - {(0, 0)})
    term = re.search(f"{len(neighbours)}(-?)([a-z]*)", survivals if (0, 0) in live else births)
    return bool(term) and (not term[2] or (_letter_by_neighbours()[neighbours] in term[2]) != bool(term[1]))


def _by_map(digits, live):
    entry = int("".join("01"[offset in live] for offset in SEEN[MAP_LENGTHS[len(digits)]]), 2)
    return base64.b64decode(digits + "==")[entry // 8] >> (7 - entry % 8) & 1


def _next_state(rule, live):
    if rule.startswith("MAP"):
        return _by_map(rule[3:], live)
    if rule.startswith("W"):
        above = 4 * ((-1, -1) in live) + 2 * ((0, -1) in live) + ((1, -1) in live)
        return (0, 0) in live or int(rule[1:]) >> above & 1
    return _by_counts(*re.fullmatch(r"B([-0-8a-z]*)/S([-0-8a-z]*)([HV]?)", rule).groups(), live)


@cache
def table_of(rule):
    lives = ({offset for place, offset in enumerate(OFFSETS) if n >> (8 - place) & 1} for n in range(512))
    return np.array([_next_state(rule, live) for live in lives], dtype=bool)


def as_map(table):
    return "MAP" + base64.b64encode(np.packbits(table).tobytes()).decode().rstrip("=")


def random_rule(family, seed, *, b0=True):
    """A MAP is all but certain to have no symmetry."""
    rng = np.random.default_rng(seed)
    if family == "Wolfram":
        return f"W{2 * rng.integers(128)}"
    kind = family[-1] if family[-1] in "HV" else ""
    if family.startswith("MAP"):
        entries = rng.random(2 ** len(SEEN[kind])) < rng.uniform(0.3, 0.7)
        entries[0] &= b0
        return as_map(entries)

    def term(count):
        letters = [letter for letter in letters_of(count) if family == "Hensel" and rng.random() < 0.5]
        return f"{count}{rng.choice(['', '-']) if letters else ''}{''.join(letters)}"

    def half(least):
        return "".join(term(count) for count in range(least, len(SEEN[kind])) if rng.random() < 0.55)

    return f"B{half(0 if b0 else 1)}/S{half(0)}{kind}"


def grid_of(form, width, height, shift=3):
    """A Klein bottle can be shifted only along an even side."""
    width, height = (side + side % 2 if "*+" in form else side for side in (width, height))
    return form.format(w=width, h=height, s=shift)
