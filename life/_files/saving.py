"""Saves a universe in the format that its file's name asks for."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any

from life._binding import formats
from life._binding.calls import ignore
from life._binding.values import code_of
from life._errors import LifeValueError, TooBigError, located, warn
from life._paths import Replacement, is_stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import Notes
    from life._binding.handle import Handle
    from life._pictures.options import Options

EXTENSIONS = {
    ".rle": "rle",
    ".mc": "mc",
    ".cells": "cells",
    ".lif": "life105",
    ".life": "life105",
    ".txt": "board",
    ".pbm": "pbm",
    ".npy": "npy",
    ".png": "png",
    ".svg": "svg",
    ".gif": "gif",
    ".mp4": "mp4",
    ".html": "html",
    ".htm": "html",
}
SAVED_FORMATS = [*formats.WRITABLE_FORMATS, "apgcode", "npy"]
FILM_FORMATS = ("gif", "mp4")
PICTURE_FORMATS = ("png", "svg", *FILM_FORMATS)
BINARY_FORMATS = {"pbm": "a packed PBM", "npy": "a NumPy array"}
GZIP_LEVEL = 6  # the gzip program's own; Python's 9 is several times slower and barely smaller


def split_name(path: str) -> tuple[str, str, bool]:
    """A path's stem, its extension in lower case, and whether `.gz` follows that."""
    zipped = path.lower().endswith(".gz")
    stem, extension = os.path.splitext(path[:-3] if zipped else path)
    return stem, extension.lower(), zipped


def beside(path: str, generation: int, extension: str) -> str:
    """A name that no file has, such as out.gen1200.rle, for work that did not get as far as `path`."""
    name = f"{split_name(path)[0]}.gen{generation}"
    copy = 1
    while os.path.lexists(free := name + (f"-{copy}" if copy > 1 else "") + extension):
        copy += 1
    return free


def format_for(path: str, format: str | None = None) -> str:
    """The format that `save` would write."""
    _, extension, zipped = split_name(path)
    by_name = EXTENSIONS.get(extension) or ("rle" if is_stream(path) else None)
    if by_name in (*PICTURE_FORMATS, "html") and (zipped or format not in (None, by_name)):
        kind = "a page" if by_name == "html" else "a picture"
        raise LifeValueError(located(path, 0, f"{kind} is neither gzipped nor given another format"))
    if format is not None and format != by_name:
        code_of(format, dict.fromkeys(SAVED_FORMATS, 0), "format")
        return format
    if by_name is None:
        raise LifeValueError(located(path, 0, f"the name gives no format: end it in {', '.join(EXTENSIONS)}"))
    return by_name


def save(
    handle: Handle,
    path: str,
    format: str | None = None,
    notes: Notes = warn,
    progress: Callable[[int], object] = lambda size: None,
    picture: Options | None = None,
) -> None:
    """`progress` hears the size of each piece written, before any gzip. If it raises, no file changes."""
    format = format_for(path, format)
    replacement = Replacement(path)
    source = path if replacement.descriptor is None else ""  # stdout has no part in what a format lacks
    with replacement as file:
        if format in PICTURE_FORMATS:
            file.write(_drawn(handle, format, picture))
            progress(0)
        elif format == "html":
            from life._web.page import page_of

            progress(file.write(page_of(handle).encode()))
        elif split_name(path)[2]:
            import gzip

            with gzip.GzipFile("", "wb", GZIP_LEVEL, file, mtime=0) as zipped:
                _write(handle, format, lambda piece: progress(zipped.write(piece)), source, notes)
        else:
            _write(handle, format, lambda piece: progress(file.write(piece)), source, notes)


def picture_options(path: str, format: str | None, keywords: dict[str, Any]) -> Options | None:
    """As options_for checks them; None if none is given, which spares some imports."""
    if all(value is None for value in keywords.values()):
        return None
    from life._pictures.options import options_for

    return options_for(format_for(path, format), keywords)


def _drawn(handle: Handle, format: str, options: Options | None) -> bytes:
    from life._pictures.options import Options

    options = options or Options()
    if format == "svg":
        from life._pictures.svg import svg_file

        return svg_file(handle, options)
    from life._pictures.still import picture_file

    if format == "mp4":
        from life._pictures.video import mp4_of

        return mp4_of(picture_file(handle, "gif", options), 1, options.fps)
    return picture_file(handle, format, options)


def _write(handle: Handle, format: str, sink: Callable[[bytes], object], source: str, notes: Notes) -> None:
    if format == "npy":
        from life._files.rasters import write_npy

        write_npy(handle, sink, source, notes)
    elif format == "apgcode":
        from life._analysis.apgcode import apgcode_of

        sink(f"{apgcode_of(handle, notes)}\n".encode())
    elif format == "life106" and handle.rule().has_marks:
        formats.write(handle.live(), format, sink, source, notes)
        notes(located(source, 0, "Life 1.06 drops the marks: RLE keeps them"))
    else:
        formats.write(handle, format, sink, source, notes)


def to_text(handle: Handle, format: str, notes: Notes = warn) -> str:
    code_of(format, dict.fromkeys([*SAVED_FORMATS, "frame"], 0), "format")
    if format in BINARY_FORMATS:
        raise LifeValueError(f'{BINARY_FORMATS[format]} is not text: use save("NAME.{format}")')
    pieces: list[bytes] = []
    _write(handle, format, pieces.append, "", notes)
    if format == "frame":
        pieces.append(formats.own_rule_file(handle))
    return b"".join(pieces).decode()


class _Accepted(Exception):
    pass


def check_fits(handle: Handle, format: str) -> None:
    """Raises what saving would, if the format cannot hold the universe. That is known by the first piece."""

    def stop(piece: bytes) -> None:
        raise _Accepted

    with suppress(_Accepted):
        _write(handle, format, stop, "", ignore)


def check_holds_states(handle: Handle, format: str) -> None:
    """Refuses a format of two states before a run, in which any cell may reach a higher one."""
    rule = handle.rule()
    if (
        rule.states > 2
        and format not in ("rle", "mc", "npy")
        and not (format == "life106" and rule.has_marks)
    ):
        advice = "save it as RLE (.rle)" + ", or give --no-marks" * rule.has_marks
        raise LifeValueError(
            f"the format {format} holds only two states, and {rule.text} has {rule.states}: {advice}"
        )


def rescue(handle: Handle, target: str, notes: Notes, refused: str = "") -> str:
    """Saves beside the target, in a format that holds the whole universe, and returns the path.

    `refused` is a format that is known not to hold it.
    """
    wanted = split_name(target)[1]
    extensions = sorted((".rle", ".mc", ".pbm"), key=lambda extension: extension != wanted)
    if handle.states() > 2:
        extensions.remove(".pbm")
    elif handle.info().is_field:  # PBM is best for a large field, but cannot hold the largest
        extensions = [".pbm", ".mc"] if refused else [extensions[0], ".pbm", ".mc"]
    *others, last = (extension for extension in extensions if extension != f".{refused}")
    for extension in others:
        with suppress(TooBigError, MemoryError):
            return _save_beside(handle, target, extension, notes)
    return _save_beside(handle, target, last, notes)


def _save_beside(handle: Handle, target: str, extension: str, notes: Notes) -> str:
    save(handle, path := beside(target, handle.generation(), extension), notes=notes)
    return path


def is_export(handle: Handle, format: str, picture: Options | None = None) -> bool:
    """Whether the file is for other uses than opening again, and so need not hold the whole universe."""
    if format != "png":
        return format in ("npy", "life106", "apgcode", "svg", *FILM_FORMATS)
    from life._pictures.options import Options
    from life._pictures.themes import state_colours
    from life._pictures.view import Layout

    options = picture or Options()
    view, colours = Layout.of(handle, options).view, state_colours(handle, options.theme)
    return bool(options.crop or view.scale or view.is_hexagonal) or len(set(colours)) < len(colours)
