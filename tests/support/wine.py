"""Windows programs, as Linux sees them. The Makefile builds them."""

from support.programs import ROOT

PIPED = ROOT / "tests/windows/wine"
PYTHON = ROOT / "build/windows/python/python.exe"
PACKAGES = ROOT / "build/windows/packages"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")
