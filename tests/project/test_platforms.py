"""In C, one file for each platform knows the operating system, and the others assume nothing of it."""

import re
import sys

import pytest
from support.programs import ROOT, run

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for top in ("csrc", "tests")
    for path in sorted((ROOT / top).rglob("*.[ch]"))
}
GUARDS = {
    "posix": "#if !defined(_WIN32) && !defined(__wasm__)",
    "windows": "#ifdef _WIN32",
    "wasm": "#ifdef __wasm__",
}
PLATFORM_FILES = {
    **{f"csrc/base/system_{platform}.c": GUARDS[platform] for platform in ("posix", "windows", "wasm")},
    **{f"csrc/standalone/platform_{platform}.c": GUARDS[platform] for platform in ("posix", "windows")},
    "tests/windows/console_driver.c": GUARDS["windows"],
}
PORTABLE = {name: text for name, text in SOURCES.items() if name not in PLATFORM_FILES}

# Not threads.h, which macOS lacks, nor time.h or signal.h, where POSIX declares much that C does not.
STANDARD_HEADERS = (
    "assert ctype errno float inttypes limits math stdarg stdatomic stdbool stddef stdint stdio stdlib string"
)
INSTRUCTION_SET_HEADERS = "arm_neon cpuid immintrin wasm_simd128"
INSTRUCTION_SETS = "__x86_64__ __aarch64__ __wasm_simd128__ __BYTE_ORDER__ __ORDER_BIG_ENDIAN__"


def found(pattern, sources):
    return {
        (name, match) for name, text in sources.items() for match in re.findall(pattern, text, re.MULTILINE)
    }


def test_only_a_platform_includes_the_systems_headers():
    included = {header for _, header in found(r"^#include <(.*)\.h>", PORTABLE)}
    assert "stdint" in included
    others = included - {*STANDARD_HEADERS.split(), *INSTRUCTION_SET_HEADERS.split()}
    assert others == {"getopt"}  # for getopt_long, which every platform's C library has


def test_only_a_platform_asks_which_system_it_is():
    conditions = found(r"^# *(?:el)?if.*", PORTABLE)
    asked = {(name, macro) for name, line in conditions for macro in re.findall(r"\b_\w+", line)}
    assert {macro for _, macro in asked} == set(INSTRUCTION_SETS.split())
    assert {name for name, _ in asked if not name.startswith("csrc/kernels/")} == set()


@pytest.mark.parametrize("name", PLATFORM_FILES)
def test_a_platforms_file_is_empty_elsewhere(name):
    """So a build may compile every file that it finds."""
    lines = [line for line in SOURCES[name].splitlines() if line and not line.startswith("//")]
    assert re.fullmatch(r'#include "[\w/]*\.h"', lines[0])
    assert (lines[1], lines[-1]) == (PLATFORM_FILES[name], "#endif")


def test_nothing_depends_on_the_width_of_long():
    """It has 32 bits on Windows."""
    code = {
        name: re.sub(r"""//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\])'""", "", text) for name, text in SOURCES.items()
    }
    narrow = (
        r"\b(?:long|strtou?l|atol|labs|lround|U?LONG_M[AXIN]+|\d+U?L|__builtin_(?:clz|ctz|ffs|popcount)l)\b"
    )
    assert found(narrow, code) == set()


DEEPEST_TREES = """
import pickle, threading, life

def work():
    universe = life.load("patterns/acorn.txt", edges="plane", engine="hashlife")
    universe.step(10**109)
    other = pickle.loads(pickle.dumps(universe))
    other[10**108, 10**108] = 1
    print(universe.population, (universe ^ other).population, universe.bounds == other.bounds)

threading.stack_size(1 << 20)
threading.Thread(target=work).start()
"""


def test_the_deepest_trees_fit_the_stack_that_windows_gives_a_program():
    result = run([sys.executable, "-c", DEEPEST_TREES])
    assert (result.returncode, result.stdout.strip()) == (0, "633 1 True"), result.stderr
