"""Builds life._native: the C library, wrapped by cffi. Everything else is in pyproject.toml."""

import os
import re
import sysconfig
from pathlib import Path

from cffi import FFI
from setuptools import setup

CSRC = Path("csrc")
HEADERS = [CSRC / name for name in ("game_of_life.h", "life_analysis.h", "life_arrays.h")]
OBJECTS = os.environ.get("LIFE_OBJECTS", "").split()  # the library, if `make` has compiled it already
HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")  # free-threaded Python has none
CALLBACKS = """
    extern "Python" void python_note(void *context, int64_t line, const char *text);
    extern "Python" bool python_keep_going(void *context, const life_int *generation);
    extern "Python" bool python_write(void *context, const char *bytes, size_t size);
    extern "Python" bool python_take_object(void *context, const life_object *object);
    extern "Python" int python_read(void *context, const char *path, const life_sink *sink);
"""


def library_files(pattern: str) -> list[str]:
    return sorted(str(path) for path in CSRC.rglob(pattern) if "standalone" not in path.parts)


def declarations(header: Path) -> str:
    lines = header.read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith("#"))


ffi = FFI()
ffi.cdef("\n".join([*map(declarations, HEADERS), CALLBACKS]))
ffi.set_source(
    "life._native",
    "\n".join(f'#include "{header.relative_to(CSRC)}"' for header in HEADERS),
    sources=[] if OBJECTS else library_files("*.c"),
    extra_objects=OBJECTS,
    depends=[*library_files("*.h"), *OBJECTS],
    include_dirs=[str(CSRC)],
    # CFLAGS in the environment replaces Python's own flags, so -O3 has to be here.
    extra_compile_args=["-std=c11", "-D_GNU_SOURCE", "-O3", "-g1", "-fvisibility=hidden", "-pthread"],
    extra_link_args=["-pthread"],
    py_limited_api=HAS_STABLE_ABI,
)

if __name__ == "__main__":  # cffi runs this file again, to find `ffi`
    setup(
        version=re.findall(r'#define LIFE_VERSION "(.*)"', HEADERS[0].read_text(encoding="utf-8"))[0],
        cffi_modules=["setup.py:ffi"],
        options={"bdist_wheel": {"py_limited_api": "cp310"}} if HAS_STABLE_ABI else {},
    )
