"""Builds life._native: the C library, wrapped by cffi. Everything else is in pyproject.toml."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from cffi import FFI
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

CSRC = Path("csrc")
HEADERS = [CSRC / "game_of_life.h", *sorted(CSRC.glob("life_*.h"))]
OBJECTS = os.environ.get("LIFE_OBJECTS", "").split()  # the library, if `make` has compiled it already
HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")  # free-threaded Python has none
# CFLAGS in the environment replaces Python's own flags, so -O3 has to be here.
FLAGS = ["-std=c11", "-D_GNU_SOURCE", "-O3", "-fvisibility=hidden"]
CALLBACKS = """
    extern "Python" void python_note(void *context, int64_t line, const char *text);
    extern "Python" bool python_keep_going(void *context, const life_int *generation);
    extern "Python" bool python_write(void *context, const char *bytes, size_t size);
    extern "Python" bool python_take_object(void *context, const life_object *object);
    extern "Python" int python_read(void *context, const char *path, const life_sink *sink);
"""
NO_COMPILER = """\
life-engine needs a C compiler and Python's headers. Install them, and try again:
  macOS             xcode-select --install
  Debian, Ubuntu    sudo apt install gcc python3-dev
  Fedora            sudo dnf install gcc python3-devel
  Alpine            apk add gcc musl-dev python3-dev"""


def library_files(pattern: str) -> list[str]:
    return sorted(str(path) for path in CSRC.rglob(pattern) if "standalone" not in path.parts)


def declarations(header: Path) -> str:
    lines = header.read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith("#"))


class CopyShippedFolders(build_py):
    """Puts the patterns in the package, and the C, from which a page is built."""

    def run(self) -> None:
        super().run()
        for name in () if self.editable_mode else ("patterns", "csrc"):
            copy = Path(self.build_lib, "life", f"_{name}")
            shutil.rmtree(copy, ignore_errors=True)  # an earlier build's may have files that are gone
            shutil.copytree(name, copy)


class BuildWithSystemCompiler(build_ext):
    def build_extensions(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except CompileError:
            raise SystemExit(NO_COMPILER) from None
        super().build_extensions()


class BuildWithZig(build_ext):
    """For Windows, where few have a compiler, and Microsoft's lacks the vector types that the kernels use."""

    def build_extension(self, extension: Extension) -> None:
        if sysconfig.get_platform() != "win-amd64" or not HAS_STABLE_ABI:
            raise SystemExit("on Windows, life-engine needs the usual 64-bit Python, for x86-64")
        output = Path(self.get_ext_fullpath(extension.name))
        output.parent.mkdir(parents=True, exist_ok=True)
        built = Path(self.build_temp, output.name)  # the linker leaves other files beside it
        command = [sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", *FLAGS, "-s"]
        command += [f"-I{folder}" for folder in (CSRC, sysconfig.get_path("include"))]
        command += ["-DPy_LIMITED_API=0x030a0000", "-shared", "-o", str(built), *map(str, extension.sources)]
        if subprocess.run([*command, str(Path(sys.base_prefix, "libs", "python3.lib"))]).returncode:
            raise CompileError("Zig could not compile the C core")
        shutil.copyfile(built, output)


ffi = FFI()
ffi.cdef("\n".join([*map(declarations, HEADERS), CALLBACKS]))
ffi.set_source(
    "life._native",
    "\n".join(f'#include "{header.relative_to(CSRC)}"' for header in HEADERS),
    sources=[] if OBJECTS else library_files("*.c"),
    extra_objects=OBJECTS,
    depends=[*library_files("*.h"), *OBJECTS],
    include_dirs=[str(CSRC)],
    extra_compile_args=[*FLAGS, "-g1", "-pthread"],
    extra_link_args=["-pthread"],
    py_limited_api=HAS_STABLE_ABI,
)

if __name__ == "__main__":  # cffi runs this file again, to find `ffi`
    setup(
        version=re.findall(r'#define LIFE_VERSION "(.*)"', HEADERS[0].read_text(encoding="utf-8"))[0],
        cffi_modules=["setup.py:ffi"],
        cmdclass={
            "build_py": CopyShippedFolders,
            "build_ext": BuildWithZig if sys.platform == "win32" else BuildWithSystemCompiler,
        },
        options={"bdist_wheel": {"py_limited_api": "cp310"}} if HAS_STABLE_ABI else {},
    )
