"""A processor in a GPU's place. It runs the same kernels, from tests/gpu/host_warp.c, on NumPy's arrays."""

import ctypes
import itertools
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np

from support.programs import ROOT, require, run

LAUNCH = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_uint32, ctypes.c_char_p)
FLAGS = ["-std=c11", "-w", "-Wno-psabi", "-fPIC", f"-I{ROOT / 'csrc'}"]
# An overrun or a misaligned load is an error on a GPU, so here it stops the process.
CHECKS = ["-fsanitize=alignment,bounds,shift", "-fsanitize-undefined-trap-on-error"]


def _with_junk(shape, dtype):
    """New memory on a GPU holds what was there before."""
    array = np.empty(shape, dtype)
    array.reshape(-1).view(np.uint8)[:] = 0xA5
    return array


class HostDevice:
    name = "a processor"
    multiprocessors = 1
    xp = SimpleNamespace(**vars(np) | {"empty": _with_junk})

    def __init__(self, folder):
        self._folder, self._libraries, self._numbers = folder, {}, itertools.count()
        self._compile("-O1", *CHECKS, "-c", ROOT / "tests/gpu/host_warp.c", "-o", folder / "kernels.o")

    def _compile(self, *words):
        done = run([require("gcc"), *FLAGS, *words])
        assert done.returncode == 0, done.stderr

    def _library(self, constants):
        if constants not in self._libraries:
            stem = self._folder / str(next(self._numbers))
            numbers = ", ".join(map(str, memoryview(constants).cast("i")))
            stem.with_suffix(".c").write_text(f"const int FIXED[] = {{{numbers}}};")
            self._compile("-shared", stem.with_suffix(".c"), self._folder / "kernels.o", "-o", f"{stem}.so")
            self._libraries[constants] = ctypes.CDLL(f"{stem}.so")
        return self._libraries[constants]

    def launch(self, kernel, warps, job):
        assert 0 < warps < 2**31
        launch = LAUNCH.in_dll(self._library(kernel.constants()), "LAUNCH")
        launch(kernel.function.encode(), warps, bytes(job.memory))

    def in_use(self, array=None):
        return nullcontext()

    def wait(self):
        pass

    def address(self, array):
        assert array.flags.c_contiguous
        return array.ctypes.data

    def to_host(self, array, out=None):
        return np.positive(array, out=out, order="C")
