"""The answer that `identify` gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from life._binding.analysis import speed_of

Fields = dict[str, Any]  # some of those of an Identity


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What `identify` found. Whatever does not apply is None, and `str` gives it all in plain words.

    `kind` is "still life", "oscillator", "spaceship", "gun", "puffer", "settles", "dies" or "unknown".
    `displacement` is (dx, dy) in one period. `population` is that at generation `settles_at`. `objects`
    counts by apgcode; for a gun or a puffer, they are what it makes in one period. A growing spaceship is a
    puffer with a `tail_displacement`, by which the far end of its trail follows it.

    `seen_growth` comes with "unknown", and is a measurement, not a proof: the population was "bounded",
    "linear", "quadratic" or "irregular" for as long as it was run.

    The figures from `heat` on are those of a still life, an oscillator or a spaceship. `rotor` and `stator`
    count cells, `box` is (width, height), and `symmetry` is Catagolue's name. `==` leaves the figures out.
    """

    kind: str
    period: int | None = None
    displacement: tuple[int, int] | None = None
    tail_displacement: tuple[int, int] | None = None
    apgcode: str | None = None
    name: str | None = None
    settles_at: int | None = None
    population: int | None = None
    objects: dict[str, int] | None = None
    seen_growth: str | None = field(default=None, compare=False)
    heat: float | None = field(default=None, compare=False)
    volatility: float | None = field(default=None, compare=False)
    strict_volatility: float | None = field(default=None, compare=False)
    mod: int | None = field(default=None, compare=False)
    rotor: int | None = field(default=None, compare=False)
    stator: int | None = field(default=None, compare=False)
    min_population: int | None = field(default=None, compare=False)
    max_population: int | None = field(default=None, compare=False)
    box: tuple[int, int] | None = field(default=None, compare=False)
    symmetry: str | None = field(default=None, compare=False)
    min_rule: str | None = field(default=None, compare=False)
    max_rule: str | None = field(default=None, compare=False)
    _tiling: str = field(default="square", repr=False, compare=False)

    @property
    def speed(self) -> str | None:
        """Such as "c/4 diagonal" or "(2,1)c/6"."""
        if not (self.displacement and self.period):
            return None
        return speed_of(self.displacement, self.period, self._tiling)

    @cached_property
    def _words(self) -> str:
        """They take longer than most verdicts do, so they wait until they are wanted."""
        describe: Callable[[Identity], str] | None = vars(self).get("_describe")
        return describe(self) if describe else repr(self)

    def __getstate__(self) -> Fields:
        state = {"_words": self._words, **vars(self)}
        state.pop("_describe", None)
        return state

    def __str__(self) -> str:
        return self._words


Identity.__module__ = "life"


def identity_of(fields: Fields, describe: Callable[[Identity], str]) -> Identity:
    """The other fields keep the class's defaults, which is several times quicker than setting each."""
    found = object.__new__(Identity)
    vars(found).update(fields, _describe=describe)
    return found
