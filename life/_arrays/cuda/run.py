"""A batch of fields on a GPU, as bits, and the launches that advance it. csrc/life_cuda.h has the layout."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from life._binding.cuda import MOST_GENERATIONS, WARP_LANES, Job, Kernel, layers_for
from life._binding.values import Grid
from life._errors import TooBigError

if TYPE_CHECKING:
    from life._arrays.cuda.device import Device
    from life._arrays.cuda.law import Law
    from life._binding.calls import KeepGoing

WORD_CELLS = 32
MOST_GENERATION_DIGITS = 12
# In a launch, for each multiprocessor. More keep it busier, but make the bands shorter.
WARPS_EACH = 64, 32, 16, 8
MOST_BAND_ROWS = 1 << 20  # so that a warp's counts fit 32 bits
LEAST_BAND_ROWS = 4
# Each generation of a launch adds two rows to a band's work. So for each, a band should have so many, and a
# field must.
GOOD_ROWS, LEAST_ROWS = 24, 4
PIPELINE_GATES = 200  # a longer pipeline outgrows the registers, and saves little
GATES_OF_BYTES = 100
GATES_OF_CHANCE = 200
# Launches are queued, and Ctrl-C cannot take one back. So they are waited for after about 30 ms on an H100.
GATES_BETWEEN_WAITS = 1 << 39
GATES_PER_LAUNCH = 1 << 27


def check_generations(generations: int) -> None:
    if generations > 10**MOST_GENERATION_DIGITS:
        raise TooBigError(
            f"the GPU steps every generation, and at most 10^{MOST_GENERATION_DIGITS} of them: "
            "only the processor skips a cycle"
        )


class Counts(NamedTuple):
    """Zeros on the device, as 64-bit integers, with a row for each step. The population is that before it."""

    population: Any
    births: Any


class Run:
    """It takes all its memory at the start. After any exception the cells are whole, at `generation`."""

    def __init__(self, device: Device, grid: Grid, fields: int, law: Law) -> None:
        self._device, self._grid, self._fields, self._law = device, grid, fields, law
        self._words = -(-grid.width // WORD_CELLS)
        self._memory = device.xp.empty(
            (2, layers_for(law.states), grid.height, fields * self._words), np.uint32
        )
        first = device.address(self._memory)
        self._now = 0, first, first + self._memory.nbytes // 2  # one value, so that Ctrl-C cannot split it
        self._job = Job(fields=fields, width=grid.width, height=grid.height)
        self._gates = law.circuit.gates + 4 * layers_for(law.states) - 1 + GATES_OF_CHANCE * bool(law.chance)
        self._queued_gates = 0
        if law.terms is not None:
            self._terms = device.xp.asarray(law.terms)
            self._job.set(terms=device.address(self._terms))
        if law.chance:
            self._job.set(synchrony=law.chance.synchrony, noise=law.chance.noise, seed=law.chance.seed)
        self._group_lanes()

    @property
    def generation(self) -> int:
        return self._now[0]

    def _group_lanes(self) -> None:
        """csrc/kernels/cuda/lanes.h draws this."""
        lanes, halo = min(self._words, WARP_LANES), 0
        if self._words > WARP_LANES:  # a row's last word may have too few cells to be a halo by itself
            halo = 2 if 0 < self._grid.width % WORD_CELLS < MOST_GENERATIONS else 1
        field_strips = -(-self._words // (lanes - 2 * halo))
        self._strips = field_strips * -(-self._fields // (WARP_LANES // lanes))
        self._job.set(group_lanes=lanes, halo_lanes=halo, field_strips=field_strips)

    def _band_rows(self, strips: int, rows: int, generations: int) -> int:
        for warps in WARPS_EACH:
            band_rows = -(-rows // max(warps * self._device.multiprocessors // strips, 1))
            if band_rows >= GOOD_ROWS * generations:
                break
        return min(max(band_rows, LEAST_BAND_ROWS), MOST_BAND_ROWS)

    def _launch(self, kernel: Kernel, strips: int, top: int, rows: int) -> None:
        gates = kernel.generations * self._gates or GATES_OF_BYTES
        if self._queued_gates > GATES_BETWEEN_WAITS:
            self._queued_gates = 0
            self._device.wait()
        self._queued_gates += GATES_PER_LAUNCH + gates * strips * WARP_LANES * rows
        if strips:
            band_rows = self._band_rows(strips, rows, kernel.generations)
            self._job.set(strips=strips, top=top, rows=rows, band_rows=band_rows)
            self._device.launch(kernel, strips * -(-rows // band_rows), self._job)

    # ---- Bytes in and out: on the device, in row order, and from the row `top` of each field ----

    def pack(self, cells: Any, top: int = 0) -> None:
        self._convert("pack_strip", cells, top)

    def unpack(self, cells: Any, top: int = 0) -> None:
        self._convert("unpack_strip", cells, top)

    def _convert(self, function: str, cells: Any, top: int) -> None:
        address, words = self._device.address(cells), self._now[1]
        is_ragged = bool(self._grid.width % WORD_CELLS or address % (WORD_CELLS // 2))
        self._job.set(cells=address, before=words, after=words)
        strips = -(-2 * self._fields * self._words // WARP_LANES)  # a lane takes half a word
        self._launch(Kernel(function, self._law.states, is_ragged=is_ragged), strips, top, cells.shape[-2])

    # ---- Time ----

    def advance(
        self, generations: int, counts: Counts | None = None, keep_going: KeepGoing | None = None
    ) -> bool:
        """False if `keep_going` stopped it."""
        start, end, most = self.generation, self.generation + generations, self._most_generations()
        while self.generation < end and (keep_going is None or keep_going(self.generation)):
            if counts:
                population, births = (
                    self._device.address(rows) + 8 * self._fields * (self.generation - start)
                    for rows in counts
                )
                self._job.set(population=population, births=births)
            self._step(min(most, end - self.generation), counts is not None)
        return self.generation == end

    def _most_generations(self) -> int:
        """In one launch."""
        rows = self._grid.height
        return max(1, min(MOST_GENERATIONS, PIPELINE_GATES // self._gates, rows // LEAST_ROWS))

    def _step(self, generations: int, counts: bool) -> None:
        (generation, before, after), grid, law = self._now, self._grid, self._law
        wraps = grid.edges == "torus"
        is_ragged = wraps and grid.width % WORD_CELLS != 0
        kernel = Kernel(
            "step_strip",
            law.states,
            generations,
            wraps,
            is_ragged,
            counts,
            bool(law.chance),
            law.circuit.numbers,
        )
        self._job.set(before=before, after=after, generation=generation)
        self._launch(kernel, self._strips, 0, grid.height)
        self._now = generation + generations, after, before
