"""The page, inline in a notebook."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from life._api.operands import handle_for
from life._core.counts import whole_number
from life._web.page import page_of

if TYPE_CHECKING:
    import os

    from numpy.typing import ArrayLike

    from life._api.universe import Universe

LEAST_HEIGHT = 320


class Page:
    """What `life.view` returns."""

    def __init__(self, text: str, height: int, subject: str) -> None:
        self._text = text
        self._height = height
        self._subject = subject

    def _repr_html_(self) -> str:
        # The sandbox keeps the page and the notebook from each other. IPython warns of a bare iframe.
        return (
            f'<div><iframe title="The Game of Life" srcdoc="{html.escape(self._text)}" '
            'sandbox="allow-scripts allow-forms" allow="clipboard-write" '
            f'style="width: 100%; height: {self._height}px; border: 1px solid #8888"></iframe></div>'
        )

    def __repr__(self) -> str:
        return f'<Page of {self._subject}: it plays in a notebook; elsewhere, use save("NAME.html")>'


def view(
    universe: Universe | ArrayLike,
    *,
    height: int = 520,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> Page:
    """Shows a copy in a notebook, as a page `height` pixels high that plays, pauses and zooms with no kernel.

    It needs the `web` extra. An array is a torus of its own size, unless `edges` or `rule` says otherwise:
    those and `marks` are as for Universe.from_array.
    """
    pixels = whole_number(height, "height", least=LEAST_HEIGHT)
    handle = handle_for(universe, edges, rule, marks)
    return Page(page_of(handle), pixels, f"generation {handle.generation()}")
