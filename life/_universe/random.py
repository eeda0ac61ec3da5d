"""Random fields."""

from __future__ import annotations

import os
import sys

from life._binding.handle import Handle
from life._binding.values import whole_number
from life._errors import LifeTypeError, LifeValueError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from numpy.random import Generator

    Rng = int | Generator

RNG_LIMIT = 1 << 64


def fresh_rng() -> int:
    """Short enough to type again."""
    return int.from_bytes(os.urandom(4), "little")


def rng_number(value: object) -> int:
    """A NumPy Generator gives its next 64 bits."""
    numpy_random = sys.modules.get("numpy.random")  # whoever has a Generator has imported it
    if numpy_random and isinstance(value, numpy_random.Generator):
        return int.from_bytes(value.bytes(8), "little")
    if not hasattr(value, "__index__") and not hasattr(value, "__float__"):
        kind = type(value).__name__
        raise LifeTypeError(f"rng must be a whole number or a numpy.random.Generator, not {kind}")
    rng = whole_number(value, "rng", least=0)
    if rng >= RNG_LIMIT:
        raise LifeValueError("rng must be below 2^64")
    return rng


def parse_density(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a density: write a number from 0 to 1, such as 0.3")


def fill_field(handle: Handle, density: float, rng: Rng) -> None:
    info = handle.info()
    if not info.is_field:
        raise LifeValueError(f"only a field can be filled at random, not the {info.space}")
    if not hasattr(density, "__float__") or not 0 <= density <= 1:
        raise LifeValueError(f"density must be a number from 0 to 1, not {density!r:.40}")
    handle.fill_random((0, 0, info.width, info.height), float(density), rng_number(rng))
