"""The patterns that ship with the package: the files in patterns/, and the table of named objects.

The table serves both ways. It gives the cells for a name here, and the name for a code in the analysis.
Where a file answers to an object's name, the file is the library's pattern.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.values import Settings
from life._errors import SeedError
from life._paths import shipped_folder

FOLDER = shipped_folder("patterns")
TABLE = os.path.join(os.path.dirname(__file__), "_named_objects.tsv")
SUFFIXES = (".txt", ".rle")
LABELS = {
    "title": ("!Name:", "#N"),
    "kind": ("!Class:", "#C Class:"),
    "discoverer": ("!Discoverer:", "#O"),
    "other_names": ("!Also:", "#C Also:"),
    "description": ("!", "#C "),
}
KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}  # by an apgcode's second letter
UNKNOWN = "unknown"


class Entry(NamedTuple):
    name: str  # what the user types
    title: str
    kind: str  # its class, such as "oscillator"
    discoverer: str
    other_names: list[str]
    description: str
    apgcode: str = ""  # which holds the cells, unless a file does


@cache  # they ship with the package, and never change
def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


# ---- The files, each described by the comments that open it ----


@cache
def _paths() -> dict[str, str]:
    files = [os.path.splitext(file) for file in sorted(os.listdir(FOLDER))]
    return {name: os.path.join(FOLDER, name + suffix) for name, suffix in files if suffix in SUFFIXES}


@cache
def _file_entry(name: str) -> Entry:
    found: dict[str, list[str]] = {part: [] for part in LABELS}
    for line in _read(_paths()[name]).decode().splitlines():
        if not line.startswith(("!", "#C", "#N", "#O")):
            break
        matches = ((part, label) for part in LABELS for label in LABELS[part] if line.startswith(label))
        if match := next(matches, None):
            found[match[0]].append(line.removeprefix(match[1]).strip())
    others = [other.strip() for line in found.pop("other_names") for other in line.split(",")]
    return Entry(name, other_names=others, **{part: " ".join(lines) for part, lines in found.items()})


@cache
def _files_by_key() -> dict[str, str]:
    return {_key(name): name for name in reversed(_paths())}


def _file_seed(name: str) -> Seed:
    return Seed(_read(_paths()[name]), name, home="plane", folder=None)


def file_seeds() -> list[Seed]:
    return list(map(_file_seed, _paths()))


# ---- The table ----


class NamedObject(NamedTuple):
    name: str
    apgcode: str
    discoverer: str = ""
    other_names: str = ""  # between commas


@cache
def named_objects() -> dict[str, NamedObject]:
    """By apgcode."""
    rows = (line.split("\t") for line in _read(TABLE).decode().splitlines() if not line.startswith("#"))
    return {row[1]: NamedObject(*row) for row in rows}


def _object_entry(row: NamedObject) -> Entry:
    name = re.sub(r"\W+", "_", row.name.lower().replace("'", "")).strip("_")
    is_a_word = re.match(r"[a-z']+\b", row.name)  # unlike p54, x66 and aVerage, which keep their case
    title = row.name[0].upper() + row.name[1:] if is_a_word else row.name
    kind, number = KINDS[row.apgcode[1]], row.apgcode[2 : row.apgcode.index("_")]
    others = row.other_names.split(", ") if row.other_names else []
    description = f"It has {number} cells." if kind == KINDS["s"] else f"It has period {number}."
    description += f" Also called: {row.other_names}." * bool(others)
    return Entry(name, title, kind, row.discoverer or UNKNOWN, others, description, row.apgcode)


def _object_seed(entry: Entry) -> Seed:
    """As RLE, so that its name and discoverer are saved with it, as a file's are."""
    cells = formats.load(Seed(entry.apgcode.encode(), format="apgcode"), Request(), Settings(), ignore)
    heading = f"#N {entry.title}\n" + f"#O {entry.discoverer}\n" * (entry.discoverer != UNKNOWN)
    return Seed(heading.encode() + formats.to_bytes(cells, "rle"), entry.name, home="plane", folder=None)


# ---- Both ----


@cache
def _index() -> dict[str, Entry]:
    """By the key of every name, title and other name."""
    index: dict[str, Entry] = {}
    for each in [*map(_file_entry, _paths()), *map(_object_entry, named_objects().values())]:
        owner = index.get(_key(each.name), each)
        for text in (each.name, each.title, *each.other_names):
            index.setdefault(_key(text), owner)
    return index


def _look_up(text: str) -> Entry | None:
    """Case, spaces and hyphens make no difference. A slash makes a path, unless the title has it."""
    key = _key(text)
    file = _files_by_key().get(key)  # which spares reading them all
    found = _file_entry(file) if file else _index().get(key)
    is_path = "/" in text or os.sep in text
    return found if found and (not is_path or text.casefold() == found.title.casefold()) else None


@cache
def _by_name() -> dict[str, Entry]:
    return dict(sorted({each.name: each for each in _index().values()}.items()))


def entries() -> Sequence[Entry]:
    return tuple(_by_name().values())


def names() -> list[str]:
    return list(_by_name())


def find(text: str) -> str | None:
    """The name of the pattern that `text` names or titles."""
    found = _look_up(text)
    return found.name if found else None


def matching(text: str) -> list[Entry]:
    """Those that have `text` in one of their names, or in their discoverer."""
    key = _key(text)
    found = {each.name for other, each in _index().items() if key in other or key in _key(each.discoverer)}
    return [each for each in entries() if each.name in found]


def hint(text: str) -> str:
    """The way out for someone who named no pattern."""
    import difflib

    key, index = _key(os.path.basename(text).partition(".")[0]), _index()
    close = difflib.get_close_matches(key, index, cutoff=0.75)
    close.sort(key=lambda other: sorted(other) != sorted(key))  # swapped letters are the likeliest slip
    close += [other for other in index if len(key) > 2 and key in other]
    return (
        f"did you mean the pattern {index[close[0]].name}?" if close else "`life patterns` lists the library"
    )


def entry(text: str) -> Entry:
    found = _look_up(text)
    if found is None:
        raise SeedError(f"the library has no pattern {text!r:.60}: {hint(text)}")
    return found


def seed(text: str) -> Seed:
    found = entry(text)
    return _object_seed(found) if found.apgcode else _file_seed(found.name)
