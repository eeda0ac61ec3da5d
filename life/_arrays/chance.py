"""Asynchronous updates and noise. csrc/kernels/chance.h defines the draws."""

from __future__ import annotations

import base64
import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from life._binding.arrays import Record, record_batch
from life._binding.rules import CompiledRule, parse_rule
from life._binding.values import Grid, Settings
from life._errors import LifeTypeError, LifeValueError
from life._universe.random import rng_number

if TYPE_CHECKING:
    from life._universe.random import Rng

CERTAIN = 1 << 63


class Chance(NamedTuple):
    """That a cell is updated, and that it is then flipped, each out of CERTAIN; and the seed of the draws."""

    synchrony: int
    noise: int
    seed: int


def read_chance(synchrony: float, noise: float, rng: Rng | None) -> Chance | None:
    """None if every cell is updated and none is flipped. A Generator gives up 64 bits either way."""
    if rng is None and type(synchrony) is type(noise) is float and synchrony == 1 and noise == 0:
        return None
    odds = _out_of_certain(synchrony, "synchrony"), _out_of_certain(noise, "noise")
    # A loop takes a seed for each call, and 32 bits would repeat within 100,000 of them.
    seed = int.from_bytes(os.urandom(8), "little") if rng is None else rng_number(rng)
    return None if odds == (CERTAIN, 0) else Chance(*odds, seed)


def _out_of_certain(value: Any, name: str) -> int:
    if not hasattr(value, "__float__") or isinstance(value, str | complex) or getattr(value, "ndim", 0) != 0:
        raise LifeTypeError(f"{name} must be one number from 0 to 1, not {type(value).__name__}")
    if not 0 <= value <= 1:
        raise LifeValueError(f"{name} must be a number from 0 to 1, not {value!r:.40}")
    return round(float(value) * CERTAIN)


@lru_cache(maxsize=16)
def as_table(rule: CompiledRule) -> CompiledRule:
    """Chance runs tables. A two-state Larger than Life of range 1 shows its own, by stepping every case."""
    if rule.is_table or rule.states > 2 or rule.range > 1 or rule.is_triangular or rule.alternates:
        return rule
    cases = (np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1).astype(np.uint8)
    middles = np.empty(512, np.uint8)
    kept = Record.of_frames(512, range(1, 2), (1, 1, 1, 1), middles)
    record_batch(Grid.of("dead", 3, 3), cases, [rule], None, kept, Settings(threads=1))
    return parse_rule("MAP" + base64.b64encode(np.packbits(middles).tobytes()).decode().rstrip("="))
