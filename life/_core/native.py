"""Finds the built C library."""

import os
import sys

__all__ = ["ffi", "lib"]

INTERFACE_VERSION = 4  # the LIFE_INTERFACE_VERSION that this code was written for
HOW_TO_BUILD = "run `make run` or `pip install .` in the checkout"

try:
    from life._native import ffi, lib
except ModuleNotFoundError:
    # In a checkout the source folder hides the installed package, and only the latter has the binary.
    sys.modules["life"].__path__.extend(os.path.join(entry, "life") for entry in sys.path)
    try:
        from life._native import ffi, lib
    except ModuleNotFoundError:
        raise ImportError(f"the C core is not built for this Python: {HOW_TO_BUILD}") from None

if lib.LIFE_INTERFACE_VERSION != INTERFACE_VERSION:
    raise ImportError(f"the C core was built from another version of the source: {HOW_TO_BUILD}")
