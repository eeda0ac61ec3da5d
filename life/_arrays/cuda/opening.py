"""The GPU for a call. Before its first job, it must give the processor's cells for a small random field."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np

from life._arrays.cuda.device import Device, current_number
from life._arrays.cuda.law import law_of
from life._arrays.cuda.run import Run
from life._binding.cuda import MOST_GENERATIONS
from life._binding.handle import Handle
from life._binding.rules import LIFE, parse_rule
from life._binding.values import Grid, Settings
from life._errors import LifeError
from life._ndarrays import cells_of

TRIAL_WIDTH, TRIAL_HEIGHT = 1100, 70  # so that it has several strips and bands, and a ragged seam


@contextmanager
def gpu_for(number: int | None, array: object = None) -> Iterator[Device]:
    """That GPU, or else CuPy's current one. Work goes on the stream that the array's library is using."""
    device = _opened(current_number() if number is None else number)
    with device.in_use(array):
        yield device


@cache
def _opened(number: int) -> Device:
    device = Device(number)
    with device.in_use():
        check_device(device)
    return device


def check_device(device: Device) -> None:
    rule, grid = parse_rule(LIFE), Grid.of("torus", TRIAL_WIDTH, TRIAL_HEIGHT)
    trial = Handle.empty(rule, grid, Settings(threads=1))
    trial.fill_random((0, 0, grid.width, grid.height), 0.4, 1)
    cells, run = device.xp.asarray(cells_of(trial)), Run(device, grid, 1, law_of(rule))
    run.pack(cells)
    run.advance(MOST_GENERATIONS)
    run.unpack(cells)
    if not np.array_equal(device.to_host(cells), cells_of(trial.after(MOST_GENERATIONS))):
        raise LifeError(
            f"the {device.name} got a small random field wrong, so it is not used: check its driver"
        )
