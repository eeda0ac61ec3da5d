"""Puts a universe, the engine and the script into one HTML file that needs nothing else."""

from __future__ import annotations

import base64
import html
import json
import re
from pathlib import Path
from string import Template

from life._cells.pickling import pack_as_file
from life._core.counting import MARKING_FAMILIES
from life._core.formats import stand_in_for
from life._core.handle import Handle
from life._core.rule_files import OUR_FOLDER
from life._web.module import compressed_module

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)


def page_of(handle: Handle) -> str:
    module = compressed_module()
    with handle:
        info, rule, seed = handle.info(), handle.rule(), pack_as_file(handle)
    own_file = rule.search().file.decode(errors="replace")  # empty if it is one of ours
    stand_in = stand_in_for(rule.search(), info.suffix)
    shelf = [(path.name, _read(path), False) for path in sorted(Path(OUR_FOLDER).glob("*.rule"))]
    cargo = {  # main.js says what these are
        "worker": _bundle("worker.js"),
        "module": base64.b64encode(module).decode(),
        "seed": base64.b64encode(seed).decode(),
        "ruleFile": own_file,
        "shelf": shelf + [(f"{rule.text}.rule", own_file, True)] * bool(own_file),
        "marks": handle.search.marks or (rule.states > 2 and rule.family in MARKING_FAMILIES),
        "label": {
            "standIn": stand_in,
            "rule": stand_in and rule.text,
            "generation": str(info.generation),
            "name": info.name,
            "comments": info.comments,
        },
    }
    return Template(_read(FOLDER / "page.html")).substitute(
        title=html.escape(info.name or "The Game of Life"),
        style=_read(FOLDER / "page.css"),
        cargo=json.dumps(cargo).replace("<", "\\u003c"),  # so that no text can end its element
        script=_bundle("main.js"),
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _bundle(entry: str) -> str:
    """A module after those that it imports, as one script. So no two of them may declare the same name."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        text = _read(FOLDER / name)
        for used in IMPORT.findall(text):
            if used not in texts:
                add(used)
        texts[name] = EXPORT.sub("", IMPORT.sub("", text))

    add(entry)
    return '"use strict";\n' + "\n".join(texts.values())
