"""A GPU, through CuPy. The tests put a processor in its place."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace
from typing import Any

import numpy as np

from life._arrays.cuda.source import OPTIONS, source_of
from life._binding.cuda import WARP_LANES, Job, Kernel
from life._errors import LifeError, LifeMemoryError, MissingExtraError, first_line
from life._foreign import is_out_of_memory

JOB_TYPE = np.dtype([("memory", np.uint8, Job.SIZE)])  # CuPy passes an array of one item by value


@contextmanager
def _using_cupy() -> Iterator[Any]:
    """Gives the module, and words its errors as ours."""
    try:
        import cupy
    except ImportError:
        raise MissingExtraError('the GPU needs the cuda extra: pip install "life-engine[cuda]"') from None
    try:
        yield cupy
    except (cupy.cuda.runtime.CUDARuntimeError, cupy.cuda.driver.CUDADriverError) as error:
        raise LifeError(f"cannot use the GPU: {first_line(error)}") from None
    except (cupy.cuda.memory.OutOfMemoryError, RuntimeError) as error:
        if is_out_of_memory(error):
            raise LifeMemoryError(
                "the GPU ran out of memory: free some, or take fewer cells at a time"
            ) from None
        raise


def current_number() -> int:
    with _using_cupy() as cupy:
        return int(cupy.cuda.runtime.getDevice())


class Device:
    """`xp` makes its arrays. Work is queued on a stream, and only `wait` and `to_host` wait for it."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._kernels: dict[Kernel, Any] = {}
        with _using_cupy() as self.xp:
            properties = self.xp.cuda.runtime.getDeviceProperties(number)
        self.name: str = properties["name"].decode()
        self.multiprocessors: int = properties["multiProcessorCount"]
        self.memory: int = properties["totalGlobalMem"]

    @contextmanager
    def in_use(self, array: object = None) -> Iterator[None]:
        """Makes it CuPy's current device, for work on that array."""
        torch = sys.modules.get("torch")
        is_tensor = torch and isinstance(array, torch.Tensor) and array.is_cuda
        setting = self._as_part_of(torch) if is_tensor else nullcontext()
        with _using_cupy() as cupy, cupy.cuda.Device(self._number), setting:
            yield

    @contextmanager
    def _as_part_of(self, torch: Any) -> Iterator[None]:
        """Takes PyTorch's stream and its memory, since it keeps all that it has ever used."""
        cuda, pointer = self.xp.cuda, torch.cuda.current_stream(self._number).cuda_stream

        def allocate(size: int) -> Any:
            owner = torch.empty(size, dtype=torch.uint8, device=self._number)
            return cuda.MemoryPointer(cuda.UnownedMemory(owner.data_ptr(), size, owner, self._number), 0)

        previous = cuda.get_current_stream()  # `with stream` would forget one that the caller chose by use()
        try:
            cuda.Stream.from_external(SimpleNamespace(__cuda_stream__=lambda: (0, pointer))).use()
            with cuda.using_allocator(allocate):
                yield
        finally:
            previous.use()

    def launch(self, kernel: Kernel, warps: int, job: Job) -> None:
        if kernel not in self._kernels:
            self._kernels[kernel] = self._compiled(kernel)
        self._kernels[kernel]((warps,), (WARP_LANES,), (np.frombuffer(job.memory, JOB_TYPE),))

    def _compiled(self, kernel: Kernel) -> Any:
        try:
            return self.xp.RawKernel(source_of(kernel), f"{kernel.function}_kernel", OPTIONS).kernel
        except (RuntimeError, self.xp.cuda.compiler.CompileException) as error:
            raise LifeError(f"cannot compile for the {self.name}: {first_line(error)}") from None

    def wait(self) -> None:
        self.xp.cuda.get_current_stream().synchronize()

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    def to_host(self, array: Any, out: Any = None) -> Any:
        return array.get(out=out)
