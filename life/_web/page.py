"""Puts a universe, the engine and the script into one HTML file that needs nothing else."""

from __future__ import annotations

import base64
import html
import json
import re
import zlib
from functools import cache
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from life._analysis.cycles import COST_OF_STATES
from life._binding.analysis import DEFAULT_GENERATIONS, DEFAULT_WORK
from life._binding.formats import pack_as_file
from life._binding.handle import Handle
from life._binding.rule_files import OUR_FOLDER
from life._binding.rules import RuleLike
from life._binding.values import whole_number
from life._library import named_objects
from life._operands import handle_for
from life._web.module import compressed_module

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)
COMMENT = re.compile(r"^ *(//[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)  # of whole lines
LEAST_HEIGHT = 320
LARGEST_STILL = 640


def page_of(handle: Handle) -> str:
    module = compressed_module()
    with handle:
        info, rule, seed = handle.info(), handle.rule(), pack_as_file(handle)
    own_file = rule.own_file.decode(errors="replace")
    rule_files = [(path.name, _read(path), False) for path in sorted(Path(OUR_FOLDER).glob("*.rule"))]
    payload = {  # main.js says what these are
        "worker": _bundle("worker.js"),
        "module": base64.b64encode(module).decode(),
        "seed": base64.b64encode(seed).decode(),
        "ruleFile": own_file,
        "ruleFiles": rule_files + [(f"{rule.text}.rule", own_file, True)] * bool(own_file),
        "question": _question(),
        "label": {
            "grid": info.suffix,
            "generation": str(info.generation),
            "name": info.name,
            "comments": info.comments,
        },
    }
    return Template(_read(FOLDER / "page.html")).substitute(
        title=html.escape(info.name or "The Game of Life"),
        style=_read(FOLDER / "page.css"),
        payload=json.dumps(payload).replace("<", "\\u003c"),  # so that no text can end its element
        script=_bundle("main.js"),
    )


@cache
def _question() -> dict[str, str | int]:
    """What csrc/web/verdict.h must be told, to find what `identify` does."""
    names = "".join(f"\n{apgcode}\t{row.name}" for apgcode, row in named_objects().items())
    return {
        "names": base64.b64encode(zlib.compress(names.encode())).decode(),
        "generations": DEFAULT_GENERATIONS,
        "work": DEFAULT_WORK,
        "costOfStates": COST_OF_STATES,
    }


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def _bundle(entry: str) -> str:
    """A module after those that it imports, as one script. So no two of them may declare the same name."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        text = _read(FOLDER / name)
        for used in IMPORT.findall(text):
            if used not in texts:
                add(used)
        texts[name] = EXPORT.sub("", IMPORT.sub("", COMMENT.sub("", text)))

    add(entry)
    return '"use strict";\n' + "\n".join(texts.values())


# ---- Inline in a notebook ----


class Page:
    """What `life.view` returns."""

    def __init__(self, text: str, still: bytes, height: int, subject: str) -> None:
        self._text = text
        self._still = still
        self._height = height
        self._subject = subject

    def _repr_html_(self) -> str:
        # The sandbox keeps the page and the notebook from each other. IPython warns of a bare iframe.
        # Without allow-modals, the browser would not ask before it closes a tab with a drawing in it.
        # A notebook that is not trusted strips the frame and the style, which leaves the picture.
        still = base64.b64encode(self._still).decode()
        return (
            f'<div><iframe title="The Game of Life" srcdoc="{html.escape(self._text)}" '
            'sandbox="allow-scripts allow-forms allow-downloads allow-modals" allow="clipboard-write" '
            f'style="width: 100%; height: {self._height}px; border: 1px solid #8888"></iframe>'
            f'<div class="life-still"><img src="data:image/png;base64,{still}" alt="The Game of Life">'
            "<br>To play it, trust the notebook or run this cell.</div>"
            "<style>iframe + .life-still { display: none }</style></div>"
        )

    def __repr__(self) -> str:
        return f'<Page of {self._subject}: it plays in a notebook; elsewhere, use save("NAME.html")>'


def view(
    universe: ArrayLike,
    *,
    height: int = 520,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> Page:
    """Shows a copy in a notebook, as a page `height` pixels high that plays, pauses and zooms with no kernel.

    It needs the `web` extra. An array is a torus of its own size, unless `edges` or `rule` says otherwise:
    those and `marks` are as for Universe.from_array.
    """
    from life._pictures.options import options_for  # a saved page needs neither NumPy nor Pillow
    from life._pictures.still import picture_file

    pixels = whole_number(height, "height", least=LEAST_HEIGHT)
    handle = handle_for(universe, edges, rule, marks)
    with handle:
        still = picture_file(handle, "png", options_for("png", {}, pixels=min(pixels, LARGEST_STILL)))
        return Page(page_of(handle), still, pixels, f"generation {handle.generation()}")
