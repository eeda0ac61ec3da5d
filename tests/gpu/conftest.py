"""These tests run on a processor in the GPU's place, unless LIFE_TEST_GPU is set, as by `make test-gpu`."""

import os

import pytest
from support.host_device import HostDevice

from life._arrays.cuda import opening

ON_GPU = os.environ.get("LIFE_TEST_GPU")
collect_ignore = [] if ON_GPU else ["test_device_arrays.py"]
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or the first process takes most of the memory


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    return None if ON_GPU else HostDevice(tmp_path_factory.mktemp("kernels"))


@pytest.fixture(autouse=True)
def device(stand_in, monkeypatch):
    if stand_in:
        monkeypatch.setattr(opening, "Device", lambda number: stand_in)
        monkeypatch.setattr(opening, "current_number", lambda: 0)
    with opening.gpu_for(None) as opened:
        if ON_GPU == "sanitized":  # an overrun within CuPy's pool would go unseen
            opened.xp.cuda.set_allocator(None)
    yield opened
    if stand_in:
        opening._opened.cache_clear()
