"""These tests run on Linux, and start Windows programs, which `make test-windows` builds first."""

import subprocess

import pytest
from support.programs import ROOT, require

SETTINGS = {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}


@pytest.fixture(autouse=True, scope="module")
def wine_server():
    """An idle shell keeps Wine's own processes up, or they would start anew and hold a test's pipes."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in SETTINGS.items():
            patch.setenv(name, value)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([require("wine"), "cmd"], **pipes, start_new_session=True) as shell:
            shell.stdout.read(1)
            yield
            shell.stdin.write(b"exit\n")
