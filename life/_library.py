"""The patterns that ship with the package."""

from __future__ import annotations

import os

from life._binding.formats import Seed
from life._errors import SeedError
from life._paths import shipped_folder

FOLDER = shipped_folder("patterns")
SUFFIXES = (".txt", ".rle")
LABELS = {
    "title": ("!Name:", "#N"),
    "kind": ("!Class:", "#C Class:"),
    "discoverer": ("!Discoverer:", "#O"),
    "other_names": ("!Also:", "#C Also:"),
    "description": ("!", "#C "),
}


class Entry:
    """A pattern's `name` is what the user types; the rest comes from the comments that open its file."""

    def __init__(self, name: str, path: str) -> None:
        found: dict[str, list[str]] = {part: [] for part in LABELS}
        for line in _read(path).decode().splitlines():
            matches = [(part, label) for part in LABELS for label in LABELS[part] if line.startswith(label)]
            if matches:
                part, label = matches[0]
                found[part].append(line.removeprefix(label).strip())
        self.name = name
        self.title = " ".join(found["title"])
        self.kind = " ".join(found["kind"])  # its class, such as "oscillator"
        self.discoverer = " ".join(found["discoverer"])
        self.other_names = [name for line in found["other_names"] for name in line.split(",")]
        self.description = " ".join(found["description"])


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _paths() -> dict[str, str]:
    files = [os.path.splitext(file) for file in sorted(os.listdir(FOLDER))]
    return {name: os.path.join(FOLDER, name + suffix) for name, suffix in files if suffix in SUFFIXES}


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def names() -> list[str]:
    return list(_paths())


def entries() -> list[Entry]:
    return [Entry(name, path) for name, path in _paths().items()]


def find(text: str) -> str | None:
    """The name of the pattern that `text` names or titles, whatever its case, spaces and hyphens."""
    if "/" in text or os.sep in text:
        return None
    key = _key(text)
    by_name = next((name for name in names() if _key(name) == key), None)
    if by_name:
        return by_name
    return next((each.name for each in entries() if key in map(_key, [each.title, *each.other_names])), None)


def hint(text: str) -> str:
    """The way out for someone who named no pattern."""
    import difflib

    key = _key(os.path.basename(text).partition(".")[0])
    by_key = {_key(name): name for name in names()}
    close = difflib.get_close_matches(key, by_key, n=1, cutoff=0.7)
    close += [other for other in by_key if len(key) > 2 and key in other]
    return f"did you mean the pattern {by_key[close[0]]}?" if close else "`life patterns` lists the library"


def _name_of(text: str) -> str:
    name = find(text)
    if name is None:
        raise SeedError(f"the library has no pattern {text!r:.60}: {hint(text)}")
    return name


def entry(text: str) -> Entry:
    name = _name_of(text)
    return Entry(name, _paths()[name])


def seed(text: str) -> Seed:
    name = _name_of(text)
    return _seed(name, _paths()[name])


def seeds() -> list[Seed]:
    return [_seed(name, path) for name, path in _paths().items()]


def _seed(name: str, path: str) -> Seed:
    return Seed(_read(path), name, home="plane", folder=None)
