"""The options of `life run` for pictures. Only a run that draws imports what draws."""

from __future__ import annotations

from life._console.messages import UsageError, note
from life._errors import LifeError
from life.cli.options import parse_coordinates, positive_count
from life.cli.parser import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from life._core.handle import Handle
    from life._pictures.film import Film
    from life._pictures.options import Options
    from life.cli.parser import Arguments


def parse_crop(text: str) -> tuple[int, ...]:
    return parse_coordinates(text, 4, "a crop: write LEFT,TOP,RIGHT,BOTTOM, such as -10,-5,40,20")


def parse_fps(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a number, such as 10 or 0.5") from None


PICTURE_OPTIONS = [
    Option(
        "--cell PIXELS", "the width of a cell in a picture; by default what fits, up to 16", positive_count
    ),
    Option("--theme light|dark|print", "a picture's colours; print is for black-and-white paper"),
    Option("--crop LEFT,TOP,RIGHT,BOTTOM", "draw only these columns and rows, all four included", parse_crop),
    Option("--fps N", "a GIF's frames a second; 20 by default", parse_fps),
    Option("--follow", "keep a moving pattern in the middle of a GIF"),
    Option("--loop", "film exactly one period, starting after any -g; a gun needs --crop"),
    Option("--caption TEXT", "words below an SVG"),
    Option("--explain", "mark each cell of an SVG with its fate and its count of neighbours"),
]


def picture_keywords(options: Arguments) -> dict[str, Any]:
    """Those that were typed, as Python's keywords."""
    values = {option.name: getattr(options, option.name) for option in PICTURE_OPTIONS}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def picture_words(options: Arguments) -> list[str]:
    """The same, as they would be typed again."""
    words = []
    for name, value in picture_keywords(options).items():
        text = ",".join(map(str, value)) if name == "crop" else value
        words.append(f"--{name}" if value is True else f"--{name}={text}")
    return words


def picture_options(options: Arguments, format: str) -> Options | None:
    """None if the output is no picture, and none of these options was typed."""
    from life._files.saving import PICTURE_FORMATS

    keywords = picture_keywords(options)
    if not keywords and format not in PICTURE_FORMATS:
        return None
    from life._api.pictures import options_for
    from life._pictures.options import FILM_PIXELS, STILL_PIXELS

    try:
        return options_for(format, keywords, "--", pixels=FILM_PIXELS if format == "gif" else STILL_PIXELS)
    except LifeError as error:
        raise UsageError(str(error)) from None


def check_picture(handle: Handle, format: str, options: Options) -> None:
    """Refuses before the run what is bound to fail. Along an open side, the pattern may yet shrink."""
    from life._pictures import film, svg
    from life._pictures.view import Layout

    if format == "gif":
        film.check_film(handle, options)
    elif options.crop or handle.info().is_field:
        (svg.layout_of if format == "svg" else Layout.of)(handle, options)
    elif options.explain:
        svg.layout_of(handle, options._replace(crop=(0, 0, 0, 0)))  # the rule may have no counts


def note_any_loop(film: Film) -> None:
    if film.period:
        first, frames = film.generations[0], len(film.generations)
        count = "1 frame" if frames == 1 else f"{frames} frames"
        note(f"the loop has a period of {film.period}, from generation {first}, in {count}")
