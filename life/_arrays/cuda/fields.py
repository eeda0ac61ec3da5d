"""An array's fields on a GPU. What they give goes where the array is: on the GPU, or with the processor."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.cuda.law import check_grid, law_of_batch
from life._arrays.cuda.run import Counts, Run, check_generations
from life._arrays.fields import Fields
from life._errors import LifeMemoryError
from life._foreign import gpu_of
from life._ndarrays import as_bytes

if TYPE_CHECKING:
    from life._arrays.batch_rules import BatchRules
    from life._arrays.chance import Chance
    from life._arrays.cuda.device import Device
    from life._binding.values import Grid
    from life._geometry import Window


class FieldsOnGpu(Fields):
    def __init__(
        self,
        device: Device,
        numbers: Any,
        grid: Grid,
        rules: BatchRules,
        threads: int | None,
        chance: Chance | None,
    ) -> None:
        check_grid(grid)
        self._device, self._stays = device, gpu_of(numbers) is not None
        super().__init__(numbers, grid, rules, threads, chance)
        self._law = law_of_batch(rules, self.shape, chance)
        self._bytes_shape = math.prod(self.shape), grid.height, grid.width

    def _as_bytes(self, numbers: Any) -> Any:
        """The processor judges the few values that could be wrong, and has the words for them."""
        if not self._stays:
            return super()._as_bytes(numbers)
        xp, kind = self._device.xp, numbers.dtype.kind
        if self.states == 2 and kind in "bu" and numbers.itemsize == 1:
            return numbers
        numbers = xp.ascontiguousarray(numbers)  # or CuPy takes their least and greatest slowly
        cells = numbers.astype(bool if self.states == 2 else np.uint8, copy=False)
        if cells.size and (self.states > 2 or (cells != numbers).any()):
            suspects = [numbers.min(), numbers.max()]
            if kind == "f":
                suspects.append(numbers.ravel()[(numbers != xp.floor(numbers)).argmax()])
            as_bytes(self._device.to_host(xp.stack(suspects)), self.states)
        return cells

    def _start(self, generations: int) -> Run:
        check_generations(generations)
        xp, run = self._device.xp, Run(self._device, self._grid, self._bytes_shape[0], self._law)
        cells = xp.asarray(self.cells)
        if cells.size != math.prod(self._bytes_shape):
            cells = xp.broadcast_to(cells, (*self.shape, *self._bytes_shape[1:]))
        run.pack(xp.ascontiguousarray(cells).reshape(self._bytes_shape))
        return run

    # ---- Frames ----

    def check_room(self, shape: tuple[int, ...], item_size: int, advice: str) -> None:
        """CuPy refuses what it cannot get, unless the size is so large that it overflows."""
        if not self._stays:
            super().check_room(shape, item_size, advice)
        elif math.prod(max(side, 1) for side in shape) * item_size > self._device.memory:
            raise LifeMemoryError(f"the result is larger than the GPU's memory: {advice}")

    def new_frames(self, shape: tuple[int, ...]) -> Any:
        return (self._device.xp if self._stays else np).empty(shape, self.dtype)

    def fill(self, out: Any, generations: range, window: Window) -> None:
        run, (x, y, width, height) = self._start(generations[-1]), window
        is_plain = out.itemsize == 1 and out.flags.c_contiguous and (width, height) == self.size
        is_there = gpu_of(out) is not None
        spare = None if is_plain and is_there else self._device.xp.empty(self._bytes_shape, np.uint8)
        for frame, generation in zip(out, generations, strict=True):
            run.advance(generation - run.generation)
            if spare is None:
                run.unpack(frame.reshape(self._bytes_shape))
                continue
            run.unpack(spare)
            if is_plain:
                self._device.to_host(spare, frame.view(np.uint8).reshape(self._bytes_shape))
            else:
                part = spare[:, y : y + height, x : x + width].reshape(frame.shape)
                frame[...] = part if is_there else self._device.to_host(part)

    # ---- Counts ----

    def count(self, generations: int) -> list[Any]:
        """Population, births and deaths. A step counts the cells that it starts from, so one more is made."""
        run, xp = self._start(generations), self._device.xp
        population, births = (xp.zeros((generations + 1, *self.shape), np.int64) for _ in range(2))
        deaths = xp.empty((generations, *self.shape), np.int64)
        run.advance(generations + 1, Counts(population, births))
        xp.subtract(population[:-1], population[1:], out=deaths)
        deaths += births[:-1]
        counts = [population, births[:-1], deaths]
        return counts if self._stays else list(map(self._device.to_host, counts))
