"""`life patterns`: lists the library, or describes one pattern in it."""

import shutil
import textwrap

from life import _library as library
from life._binding import formats
from life._binding.calls import ignore
from life._binding.values import Settings
from life._library import Entry
from life.cli.arguments import Parser
from life.cli.console import json_text
from life.cli.options import add_json

TEXT_WIDTH = 78


def make_parser() -> Parser:
    parser = Parser(
        "life patterns [NAME]",
        "Lists the patterns that every command knows by name. With a NAME or an\napgcode, describes one.",
        ["life patterns", "life patterns gosper_gun", "life patterns xs8_6996", "life gosper_gun"],
    )
    add_json(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    if options.name is None:
        entries = list(library.entries())
        print(json_text([_as_json(entry) for entry in entries]) if options.json else _listing(entries))
    else:
        known = library.named_objects().get(options.name)
        entry = library.entry(known.name if known else options.name)
        print(json_text(_as_json(entry)) if options.json else _description(entry))
    return 0


def _as_json(entry: Entry) -> dict[str, str]:
    return {
        "name": entry.name,
        "title": entry.title,
        "class": entry.kind,
        "discoverer": entry.discoverer,
        "description": entry.description,
    }


def _listing(entries: list[Entry]) -> str:
    name_width = max(len(entry.name) for entry in entries)
    lines = []
    for kind in sorted({entry.kind for entry in entries}):
        lines.append(kind.capitalize())
        members = (entry for entry in entries if entry.kind == kind)
        lines += [f"  {entry.name:{name_width}}  {entry.title}" for entry in members]
    return "\n".join([*lines, "", "`life NAME` plays one, and `life patterns NAME` describes it."])


def _description(entry: Entry) -> str:
    lines = [entry.title, f"Class: {entry.kind}", f"Discoverer: {entry.discoverer}"]
    lines += [f"Apgcode: {entry.apgcode}"] * bool(entry.apgcode)
    lines += ["", *textwrap.wrap(entry.description, TEXT_WIDTH)]
    handle = formats.load(library.seed(entry.name), formats.Request(), Settings(), ignore)
    left, top, right, bottom = handle.bounds() or (0, 0, 0, 0)
    columns, rows = shutil.get_terminal_size()
    lines += ["", f"{handle.population()} cells in {right - left + 1}x{bottom - top + 1}"]
    if right - left < columns and bottom - top < rows:
        lines += formats.frame(handle).decode().splitlines()[1:]
    return "\n".join(lines)
