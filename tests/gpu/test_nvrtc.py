"""NVRTC compiles every kind of kernel, and keeps it in registers. This needs no GPU."""

import re

import pytest
from support.tables import random_rule

import life
from life._arrays.cuda.source import OPTIONS, source_of

nvrtc = pytest.importorskip("cuda.bindings.nvrtc")

OLDEST, HOPPER = "sm_75", "sm_90"


def compiled_log(kernel, architecture):
    _, program = nvrtc.nvrtcCreateProgram(source_of(kernel).encode(), b"kernel.cu", 0, [], [])
    options = [word.encode() for word in (*OPTIONS, f"-arch={architecture}", "--ptxas-options=-v")]
    (failure,) = nvrtc.nvrtcCompileProgram(program, len(options), options)
    log = b" " * nvrtc.nvrtcGetProgramLogSize(program)[1]
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(program)
    assert not failure, log.decode()
    return log.decode()


@pytest.mark.parametrize("architecture", [OLDEST, HOPPER])
@pytest.mark.parametrize(
    ("call", "width", "options"),
    [
        (life.step, 64, {}),
        (life.step, 50, {"rule": "B0146/S2378"}),
        (life.step, 64, {"rule": "/2/3", "edges": "dead"}),
        (life.step, 50, {"rule": "345/2/256"}),
        (life.step, 64, {"rule": random_rule("MAP", 1)}),
        (life.measure, 50, {"rule": ["B3/S23", "B36/S23"], "edges": "dead"}),
        (life.measure, 64, {"synchrony": 0.9, "noise": 0.01}),
    ],
)
def test_each_kernel_that_a_call_launches(device, monkeypatch, call, width, options, architecture):
    kernels = set()
    monkeypatch.setattr(device, "launch", lambda kernel, *_: kernels.add(kernel))
    call([[0] * width] * 100, 16, device="cuda", **options)
    assert {"pack_strip", "step_strip"} <= {kernel.function for kernel in kernels}
    for kernel in kernels:
        # A constant that the compiler failed to see would put the pipeline on the stack: kilobytes of it.
        stack = re.search(r"(\d+) bytes stack frame", compiled_log(kernel, architecture))
        assert int(stack[1]) < 100
