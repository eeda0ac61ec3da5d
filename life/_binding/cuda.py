"""What a GPU's kernel is compiled for, and what it is told at a launch. csrc/life_cuda.h has the details."""

from __future__ import annotations

from typing import NamedTuple

from life._binding.calls import ffi, lib
from life._binding.rules import CompiledRule

WARP_LANES: int = lib.LIFE_CUDA_WARP_LANES
MOST_GENERATIONS: int = lib.LIFE_CUDA_MOST_GENERATIONS
GATES_OF_COUNTS = 14  # on average, once the compiler has dropped the terms that are 0


class Circuit(NamedTuple):
    """`gates` is roughly how many instructions it takes for a word."""

    numbers: bytes
    gates: int

    @staticmethod
    def of(rule: CompiledRule) -> Circuit | None:
        """None if the rule has no circuit."""
        found = ffi.new("life_cuda_circuit *")
        if not lib.life_cuda_circuit_of(rule.pointer, found):
            return None
        gates = {lib.LIFE_CUDA_LIFE: 9, lib.LIFE_CUDA_COUNTS: GATES_OF_COUNTS}.get(found.gates, found.size)
        return Circuit(ffi.buffer(found)[:], gates)


OWN_COUNTS = Circuit(ffi.buffer(ffi.new("life_cuda_circuit *", [lib.LIFE_CUDA_OWN_COUNTS]))[:], 25)


def write_terms(codes: object, terms: object) -> None:
    """From 64-bit integers to as many of 32 bits."""
    source = ffi.from_buffer("int64_t[]", codes)
    lib.life_cuda_terms(source, len(source), ffi.from_buffer("uint32_t[]", terms, require_writable=True))


def layers_for(states: int) -> int:
    return (states - 1).bit_length()


class Kernel(NamedTuple):
    """The name of a function in csrc/kernels/cuda/, and its life_cuda_constants."""

    function: str
    states: int
    generations: int = 0
    wraps: bool = False
    is_ragged: bool = False
    counts: bool = False
    has_chance: bool = False
    circuit: bytes = b""

    def constants(self) -> bytes:
        fixed = ffi.new("life_cuda_constants *", [self.states, layers_for(self.states), *self[2:-1]])
        ffi.memmove(ffi.addressof(fixed, "circuit"), self.circuit, len(self.circuit))
        return bytes(ffi.buffer(fixed))


class Job:
    """A life_cuda_job, whose `memory` goes to the device. A pointer is given as an address."""

    SIZE: int = ffi.sizeof("life_cuda_job")

    def __init__(self, **values: int) -> None:
        self.memory = bytearray(self.SIZE)
        self._words = memoryview(self.memory).cast("Q")
        self.set(**values)

    def set(self, **values: int) -> None:
        for name, value in values.items():
            self._words[_PLACES[name]] = value


_PLACES: dict[str, int] = {name: field.offset // 8 for name, field in ffi.typeof("life_cuda_job").fields}
