"""A kernel's source, as one text for NVRTC."""

from __future__ import annotations

import re
from pathlib import Path

from life._binding.cuda import Kernel
from life._paths import shipped_folder

OPTIONS = "-std=c++20", "-default-device"
PROGRAM = """
#include "kernels/cuda/device.h"
#include "life_cuda.h"

constexpr life_cuda_constants FIXED = {{{constants}}};

#include "kernels/cuda/bytes.h"
#include "kernels/cuda/step.h"

extern "C" __global__ void __launch_bounds__(WARP_LANES) {function}_kernel(life_cuda_job job) {{
    warp_task task = task_of(job, blockIdx.x);
    {function}(&task);
}}
"""


def source_of(kernel: Kernel) -> str:
    """Its entry is `kernel.function`, with "_kernel" added."""
    constants = ", ".join(map(str, memoryview(kernel.constants()).cast("i")))
    return _with_files(PROGRAM.format(constants=constants, function=kernel.function), set())


def _with_files(text: str, seen: set[str]) -> str:
    """CuPy keeps a compiled kernel under a hash of its text, so our files are pasted in, not included."""

    def pasted(include: re.Match[str]) -> str:
        name = include[1]
        if not name or name in seen:
            return ""
        seen.add(name)
        return _with_files(Path(shipped_folder("csrc"), name).read_text(encoding="utf-8"), seen)

    return re.sub(r'^#include (?:"(.*)"|<.*>)', pasted, text, flags=re.MULTILINE)
