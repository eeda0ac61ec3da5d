"""What users may ask of a picture, checked before anything runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from life._analysis.wording import listed
from life._binding.values import COUNT_LIMIT, MAX_DIGITS, box_of, code_of, whole_number
from life._errors import LifeTypeError, LifeValueError, TooBigError
from life._pictures.themes import THEMES, Theme

if TYPE_CHECKING:
    from life._geometry import Box

MIN_PIXELS = 16
MAX_PIXELS = 16384
STILL_PIXELS = 1024
FILM_PIXELS = 640
MAX_FRAMES = 300
DEFAULT_FPS = 20
MIN_FPS = 0.01
MAX_FPS = 50  # browsers play anything faster slowly
EXPLAINED_CELL_PIXELS = 32  # with room for a label

FORMATS_OF_OPTION = {
    "cell": ("png", "svg", "gif", "mp4"),
    "theme": ("png", "svg", "gif", "mp4"),
    "crop": ("png", "svg", "gif", "mp4"),
    "fps": ("gif", "mp4"),
    "follow": ("gif", "mp4"),
    "loop": ("gif", "mp4"),
    "caption": ("svg",),
    "explain": ("svg",),
}


class Options(NamedTuple):
    pixels: int = STILL_PIXELS  # the longer side at most, unless `cell` is given
    cell: int | None = None
    theme: Theme | None = None
    crop: Box | None = None
    frames: int = MAX_FRAMES
    fps: float = DEFAULT_FPS
    follow: bool = False
    loop: bool = False
    caption: str = ""
    explain: bool = False


def options_for(format: str, keywords: Mapping[str, Any], dashes: str = "", **more: Any) -> Options:
    """Checks keywords, or the command line's options. One that is None was not given.

    `dashes` go before its name in a refusal. The values in `more` suit the format, and are never left out.
    """
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in given:
        if format not in FORMATS_OF_OPTION[name]:
            endings = listed([f".{each}" for each in FORMATS_OF_OPTION[name]], "or")
            raise LifeValueError(f"{dashes}{name} applies only to a picture saved as {endings}")
    values = {name: _CHECKS[name](value) for name, value in (given | more).items()}
    if "explain" in values:
        values.setdefault("cell", EXPLAINED_CELL_PIXELS)
    return Options(**values)


def check_one_size(pixels: object, usual: int, cell: object) -> None:
    if cell is not None and pixels != usual:
        raise LifeValueError("pixels and cell both set the picture's size: give one of them")


def _pixels(value: object, name: str = "pixels", least: int = MIN_PIXELS) -> int:
    size = whole_number(value, name, least)
    if size > MAX_PIXELS:
        raise TooBigError(f"a picture's side is at most {MAX_PIXELS} pixels")
    return size


def _theme(name: str) -> Theme:
    code_of(name, dict.fromkeys(THEMES, 0), "theme")
    return THEMES[name]


def _crop(value: object) -> Box:
    left, top, right, bottom = box_of(value, "crop")
    if max(-left, -top, right, bottom) >= COUNT_LIMIT:
        raise TooBigError(f"each side of a crop must be within 10^{MAX_DIGITS} of 0")
    return left, top, right, bottom


def _fps(value: Any) -> float:
    if not hasattr(value, "__float__") or not MIN_FPS <= value <= MAX_FPS:
        raise LifeValueError(f"fps must be a number from {MIN_FPS} to {MAX_FPS}")
    return float(value)


def _caption(text: object) -> str:
    if not isinstance(text, str):
        raise LifeTypeError(f"caption must be a str, not {type(text).__name__}")
    return text


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "pixels": _pixels,
    "cell": lambda value: _pixels(value, "cell", least=1),
    "theme": _theme,
    "crop": _crop,
    "frames": lambda value: whole_number(value, "frames", least=2),
    "fps": _fps,
    "follow": bool,
    "loop": bool,
    "caption": _caption,
    "explain": bool,
}
