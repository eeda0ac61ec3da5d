"""A spaceship's speed, to and from words. Ships move up, and then to the left."""

from __future__ import annotations

import re

from life._errors import LifeTypeError, LifeValueError
from life._geometry import Shift

NUMBER = "[0-9]{1,9}"
SPEED = re.compile(
    rf"(?:(?P<both>{NUMBER})?|\((?P<up>{NUMBER}),(?P<left>{NUMBER})\))c(?:/(?P<period>{NUMBER}))?"
    r"(?P<way>o|orthogonal|d|diagonal)?"
)


def parse(text: str) -> tuple[int, Shift]:
    """The period, as it is written, and the shift in that time."""
    if not isinstance(text, str):
        raise LifeTypeError(f'a speed is text such as "2c/5", not {type(text).__name__}')
    found = SPEED.fullmatch("".join(text.lower().split()))
    if found and not (found["left"] and found["way"]):
        period, up = int(found["period"] or 1), int(found["both"] or found["up"] or 1)
        left = up if (found["way"] or "").startswith("d") else int(found["left"] or 0)
        if period and up:
            return period, (-left, -up)
    raise LifeValueError(f"{text!r:.40} is not a speed: write one such as 2c/5, c/4d or (2,1)c/6")


def words_for(period: int, shift: Shift) -> str:
    """For whatever recurs so, even if it does not move."""
    left, up = -shift[0], -shift[1]
    if not up:
        return f"oscillator of period {period}" if period > 1 else "still life"
    cells = f"({up},{left})" if left not in (0, up) else str(up) * (up > 1)
    return f"{cells}c/{period}{' diagonal' * (left == up)} spaceship"
