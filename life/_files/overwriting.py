"""Refuses a save that would replace a seed's file with less than it held."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from typing import TYPE_CHECKING

from life._binding.calls import ignore
from life._binding.formats import Request
from life._binding.rules import LIFE
from life._binding.values import Settings, wrapping_of
from life._errors import LifeError, LifeValueError, located
from life._files import saving, seeds
from life._paths import is_stream

if TYPE_CHECKING:
    from life._binding.formats import Seed
    from life._binding.handle import Handle
    from life._pictures.options import Options


def is_seed_file(path: str, name: str | None, seed: Seed | None = None) -> bool:
    """`name` is the seed's on a command line. One that came through a pipe is known by its bytes."""
    source: str | int = name if name and name != "-" else 0
    if not os.path.isfile(path) or is_stream(path):
        return False
    with suppress(OSError):  # a name from the library is no file, and stdin may be closed
        found = os.stat(source)
        if stat.S_ISREG(found.st_mode):
            return os.path.samestat(os.stat(path), found)
        return seed is not None and not stat.S_ISDIR(found.st_mode) and _holds(path, seed)
    return False


def _holds(path: str, seed: Seed) -> bool:
    with suppress(LifeError):
        return seeds.read_file(path).data == seed.data
    return False


def check_holds_one_pattern(path: str) -> None:
    counts = [1]
    request = Request(pick=2, hear_choice=lambda _, count: counts.append(count))
    is_zip = False
    with suppress(LifeError):  # with only one, this is refused before any cell is read
        seed = seeds.read_file(path)
        if not (is_zip := wrapping_of(seed.data) == "zip"):
            seeds.open_seed(seed, request, Settings(), ignore)
    if is_zip:
        raise _refusal(path, "it is a zip, and the files in it would be lost")
    if counts[-1] > 1:
        raise _refusal(path, f"it holds {counts[-1]} patterns, and the others would be lost")


def check_may_replace_seed(path: str, handle: Handle, format: str, picture: Options | None = None) -> None:
    """An export may do so only if it loses nothing, as when Life on a torus goes back to its .npy."""
    if saving.is_export(handle, format, picture) and (lost := _lost_by_export(handle, format)):
        raise _refusal(path, f"it is the seed, and this export would lose {lost}")


def _lost_by_export(handle: Handle, format: str) -> str:
    info = handle.info()
    if format in saving.PICTURE_FORMATS:
        return "its cells, being cropped, zoomed out or otherwise unreadable"
    if info.rule != LIFE and (format != "apgcode" or info.states > 2):
        return f"the rule {info.rule}"
    if not (info.is_field and info.wraps_plainly if format == "npy" else info.edges == "plane"):
        return f"the {info.space}"
    return "its name and comments" if info.name or info.comments else ""


def _refusal(path: str, cause: str) -> LifeValueError:
    return LifeValueError(located(path, 0, f"{cause}: save under another name"))
