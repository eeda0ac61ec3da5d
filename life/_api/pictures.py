"""Saving and drawing a universe. NumPy and Pillow are imported only to draw."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._files import saving
from life._files.paths import path_text

if TYPE_CHECKING:
    import os
    from collections.abc import Sequence

    from PIL.Image import Image

    from life._core.handle import Handle, Window
    from life._pictures.options import Mark, Options

NOTEBOOK_PIXELS = 640


class Pictures:
    """The methods of Universe that may draw it."""

    __slots__ = ()
    _handle: Handle

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        cell: int | None = None,
        theme: str | None = None,
        crop: Sequence[int] | None = None,
        caption: str | None = None,
        explain: bool = False,
    ) -> None:
        """Saves atomically, as `format` or as the name's ending says: .rle, .mc, .npy, .png, .svg and more.

        A picture takes the keywords of `to_image`. An SVG may have a `caption`, and `explain` each fate.
        """
        keywords = {
            "cell": cell,
            "theme": theme,
            "crop": crop,
            "caption": caption,
            "explain": explain or None,
        }
        name, is_plain = path_text(path), all(value is None for value in keywords.values())
        options = None if is_plain else options_for(saving.format_for(name, format), keywords)
        saving.save(self._handle, name, format, picture=options)

    def to_image(
        self,
        pixels: int = 1024,
        *,
        cell: int | None = None,
        theme: str | None = None,
        crop: Sequence[int] | None = None,
    ) -> Image:
        """A Pillow image whose longer side is at most `pixels`, or whose cells are `cell` pixels wide.

        `theme` is "light", "dark" or "print". `crop` is (left, top, right, bottom), inclusive, like `bounds`.
        """
        from life._pictures.options import STILL_PIXELS, check_one_size
        from life._pictures.still import picture

        options = options_for("png", {"cell": cell, "theme": theme, "crop": crop}, pixels=pixels)
        check_one_size(options.pixels, STILL_PIXELS, cell)
        return picture(self._handle, options)[0]

    def _repr_png_(self) -> bytes:
        from life._pictures.still import picture_file

        return picture_file(self._handle, "png", options_for("png", {}, pixels=NOTEBOOK_PIXELS))


def options_for(format: str, keywords: dict[str, Any], dashes: str = "", **more: Any) -> Options:
    """Checks keywords, or the command line's options. One that is None was not given.

    `dashes` go before its name in a refusal. The values in `more` suit the format, and are never left out.
    """
    from life._pictures.options import check_apply, checked

    given = {name: value for name, value in keywords.items() if value is not None}
    check_apply(given, format, dashes)
    if "explain" in given:
        given["explain"] = _marks_within
    return checked(given | more)


def _marks_within(handle: Handle, window: Window) -> list[list[Mark]]:
    """A cell with a fate has its initial and its count. Any other has only a count that is not 0."""
    from life._analysis.fates import LETTERS, Forecast
    from life._pictures.options import Mark

    return [
        [Mark(cell.fate.value, f"{LETTERS.get(cell.fate, '')}{cell.neighbours}".lstrip("0")) for cell in row]
        for row in Forecast(handle).within(window)
    ]
