"""The kernels that this processor runs, and a way to force one."""

import os
from unittest import mock

import life


def forcing(kernel):
    return mock.patch.dict(os.environ, LIFE_KERNEL=kernel)


def runs_here(kernel):
    try:
        with forcing(kernel):
            life.Universe()
    except life.LifeError:
        return False
    return True


KERNELS = [kernel for kernel in ("portable", "avx2", "avx512", "neon") if runs_here(kernel)]
