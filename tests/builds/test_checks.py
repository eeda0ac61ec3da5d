"""Each of the Makefile's checks passes a tiny sound project, and fails it once a fault is put in."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from support.programs import ROOT, require, run

MAIN = "csrc/standalone/main.c"
C_TEST = "tests/c/test_threads.c"
PYTHON = "sample.py"
SCRIPT = "life/_web/sample.js"
SCRIPT_SETTINGS = "life/_web/.eslintrc.json", "life/_web/jsconfig.json"
SOUND = {
    SCRIPT: "export const answer = 1;\n",
    MAIN: "#include <stdlib.h>\n\nint main(void) { return EXIT_SUCCESS; }\n",
    "csrc/library.c": "int one(void) { return 1; }\n",
    C_TEST: "int one(void);\n\nint main(void) { return one() - 1; }\n",
    PYTHON: "answer = 1\n",
    "tests/programs/test_valgrind.py": "def test_sound():\n    assert True\n",
}

STILL_REACHABLE = "#include <stdlib.h>\nvoid *kept;\nint main(void) { kept = malloc(1); }\n"
ONLY_GLIBC = "#include <errno.h>\nint main(void) { return !program_invocation_name; }\n"
OVERFLOW = "int main(void) { volatile int n = 2147483647; n++; }\n"
# The sanitizer can miss two writes at the very same moment, so a flag that it does not count orders them.
RACE = """#include <pthread.h>
volatile long shared, done;
void *work(void *unused) { shared++; __atomic_store_n(&done, 1, __ATOMIC_RELAXED); return unused; }
int main(void) {
    pthread_t t;
    pthread_create(&t, 0, work, 0);
    while (!__atomic_load_n(&done, __ATOMIC_RELAXED)) {}
    shared++;
    pthread_join(t, 0);
}
"""

# The target, the outside program that it needs, the faulty file, and a word of the finding.
FAULTS = [
    ("warnings", "gcc", MAIN, "int main(void) { int unused; }\n", "unused"),
    ("aarch64-macos", "make", MAIN, ONLY_GLIBC, "program_invocation_name"),
    ("x86_64-linux-musl", "make", C_TEST, "int main(void) { return 7; }\n", "Error 7"),
    ("clang-format", "clang-format", MAIN, "int  main(void) { return 0; }\n", "clang-formatted"),
    ("cppcheck", "cppcheck", MAIN, "int lonely(void) { return 0; }\n", "unusedFunction"),
    ("cpplint", "make", MAIN, "int main(void) { return 0; } //squeezed\n", "whitespace/comments"),
    ("style", "make", C_TEST, "int count;\n", "mutable global"),
    ("ruff", "make", PYTHON, "import os\n", "F401"),
    ("ruff", "make", PYTHON, "answer = ( 1 )\n", "reformat"),
    ("mypy", "make", PYTHON, "def untyped(a):\n    return a\n", "no-untyped-def"),
    ("eslint", "eslint", SCRIPT, "const unused = 1;\n", "no-unused-vars"),
    ("tsc", "tsc", SCRIPT, "export const untyped = (a) => a;\n", "implicitly"),
    ("valgrind", "valgrind", C_TEST, STILL_REACHABLE, "still reachable"),
    ("sanitize", "make", C_TEST, OVERFLOW, "signed integer overflow"),
    ("sanitize-threads", "make", C_TEST, RACE, "data race"),
]


def make(target, folder, files):
    shutil.copytree(ROOT / "materials", folder / "materials")
    (folder / SCRIPT).parent.mkdir(parents=True)
    for name in ("Makefile", ".clang-format", "pyproject.toml", *SCRIPT_SETTINGS):
        shutil.copy(ROOT / name, folder / name)
    settings = (ROOT / "csrc/CPPLINT.cfg").read_text()
    for name, text in (files | {"csrc/CPPLINT.cfg": settings, "tests/CPPLINT.cfg": settings}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    # The tools come from the environment that runs this test, and make is told not to install them.
    # Zig uses its usual cache, where it has built each system's C library already.
    installed = [f"VENV={sys.prefix}", f"--assume-old={sys.prefix}/.with-dev"]
    return run(["make", *installed, target], cwd=folder, env={"MAKEFLAGS": "", "XDG_CACHE_HOME": ""})


@pytest.mark.parametrize(
    ("target", "program", "name", "text", "finding"), FAULTS, ids=[row[0] for row in FAULTS]
)
def test_a_finding_fails_the_check(tmp_path, target, program, name, text, finding):
    require(program)
    sound = make(target, tmp_path / "sound", SOUND)
    assert sound.returncode == 0, sound.stdout + sound.stderr
    faulty = make(target, tmp_path / "faulty", SOUND | {name: text})
    assert faulty.returncode != 0
    assert finding in faulty.stdout + faulty.stderr


def test_the_recipe_for_a_program_of_your_own_runs(tmp_path, monkeypatch):
    recipe = re.search(r"```sh\n(.*?)```", (ROOT / "materials/README.md").read_text(), re.DOTALL)[1]
    for program in ("clang-format", "cppcheck", "valgrind"):
        require(program)
    for name in ("csrc/CPPLINT.cfg", ".clang-format"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "materials", tmp_path / "materials")
    (tmp_path / "life.c").write_text(SOUND[MAIN])
    (tmp_path / "board.txt").touch()
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    result = run(["sh", "-ec", recipe], cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_fails_only_in_ci(tmp_path, ci, status):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_skip.py").write_text("import pytest\n\ndef test_it():\n    pytest.skip('missing')\n")
    assert run([sys.executable, "-m", "pytest"], cwd=tmp_path, env={"CI": ci}).returncode == status
