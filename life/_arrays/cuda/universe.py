"""A universe that steps on a GPU, for `life run`. Its own cells catch up at the end of each call."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.cuda.law import check_grid, law_of
from life._arrays.cuda.opening import gpu_for
from life._arrays.cuda.run import Counts, Run, check_generations
from life._binding.handle import Handle

if TYPE_CHECKING:
    from life._binding.calls import KeepGoing
    from life._geometry import Window

CELLS_AT_ONCE = 1 << 24  # cross to or from the GPU, a byte each


class HandleOnGpu(Handle):
    """Its cells must not be edited, since the GPU would not hear of that."""

    @classmethod
    def of(cls, source: Handle, number: int | None) -> HandleOnGpu:
        check_grid(source.info())
        handle = cls.copy_of(source)
        handle._upload(number)
        return handle

    def _upload(self, number: int | None) -> None:
        grid, law = self.info(), law_of(self.rule())
        self._number, self._start = number, self.generation()
        with gpu_for(number) as self.device:
            self._run = Run(self.device, grid, 1, law)
            rows = min(max(CELLS_AT_ONCE // grid.width, 1), grid.height)
            self._bytes = self.device.xp.empty((rows, grid.width), np.uint8)
            for window, part in self._parts():
                cells = np.frombuffer(self.get_cells(window), np.uint8).reshape(part.shape)
                self._run.pack(self.device.xp.asarray(cells), window[1])

    def _parts(self) -> Iterator[tuple[Window, Any]]:
        """Some rows, and room for them on the device."""
        width, height = self.size()
        for top in range(0, height, len(self._bytes)):
            part = self._bytes[: height - top]
            yield (0, top, width, len(part)), part

    def advance(self, generations: int, keep_going: KeepGoing | None = None) -> bool:
        with gpu_for(self._number):
            return self._advance(generations, None, keep_going)

    def series(self, populations: Any, keep_going: KeepGoing | None = None) -> bool:
        series, start = np.frombuffer(populations, np.int64), self.generation()
        with gpu_for(self._number):
            counts = Counts(*self.device.xp.zeros((2, len(series)), np.int64))
            try:
                return self._advance(len(series), counts, keep_going)
            finally:
                if done := self.generation() - start:
                    series[: done - 1] = self.device.to_host(counts.population[1:done])
                    series[done - 1] = self.population()

    def _advance(self, generations: int, counts: Counts | None, keep_going: KeepGoing | None) -> bool:
        check_generations(generations)
        follow = keep_going and (lambda reached: keep_going(self._start + reached))
        try:
            finished = self._run.advance(generations, counts, follow)
            self._catch_up()
        finally:  # again, since Ctrl-C may come at any point of those two
            self._catch_up()
        return finished

    def _catch_up(self) -> None:
        """In a copy, so that the universe is never part old and part new."""
        reached = self._start + self._run.generation
        if reached != self.generation():
            later = self.copy()
            for window, part in self._parts():
                self._run.unpack(part, window[1])
                later.set_cells(window, self.device.to_host(part))
            later.set_generation(reached)
            self.become(later)
