"""The answer that `identify` gives."""

import math
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What `identify` found. Whatever does not apply is None, and `str` gives it all in plain words.

    `kind` is "still life", "oscillator", "spaceship", "gun", "puffer", "settles", "dies" or "unknown".
    `displacement` is (dx, dy) in one period. `population` is that at generation `settles_at`. `objects`
    counts by apgcode; for a gun or a puffer, they are what it makes in one period.
    """

    kind: str
    period: int | None = None
    displacement: tuple[int, int] | None = None
    apgcode: str | None = None
    name: str | None = None
    settles_at: int | None = None
    population: int | None = None
    objects: dict[str, int] | None = None
    _words: str = field(default="", repr=False, compare=False)

    @property
    def speed(self) -> str | None:
        """Such as "c/4 diagonal" or "(2,1)c/6"."""
        return _speed(self.displacement, self.period) if self.displacement and self.period else None

    def __str__(self) -> str:
        return self._words


Identity.__module__ = "life"


def _speed(displacement: tuple[int, int], period: int) -> str:
    fast, slow = sorted(map(abs, displacement), reverse=True)
    if 0 < slow < fast:
        return f"({fast},{slow})c/{period}"
    common = math.gcd(fast, period)
    cells, generations = fast // common, period // common
    fraction = ("c" if cells == 1 else f"{cells}c") + ("" if generations == 1 else f"/{generations}")
    return f"{fraction} {'diagonal' if slow else 'orthogonal'}"
