"""Running the two programs as a script would, and requiring outside ones."""

import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from life._system import system
from life.cli import main

ROOT = Path(__file__).resolve().parents[2]
PATTERNS = ROOT / "patterns"
LIFE = (sys.executable, "-m", "life")
# The same, but its progress bar is due at once.
EAGER_LIFE = (sys.executable, "-c", "import life.cli as c; c.console.DELAY_SECONDS = 0; exit(c.main())")
GAME_OF_LIFE = (os.environ.get("GAME_OF_LIFE", str(ROOT / "game_of_life")),)
PATIENCE = 180  # Seconds. Only a failing test waits this long.


def run(command, *, stdin="", timeout=PATIENCE, cwd=ROOT, env=None, text=True):
    """Run a command with no controlling terminal, and return its CompletedProcess.

    stdin is text, bytes or the Path of a file. env is added to the present environment.
    """
    if command[0] in ("sh", "bash"):
        require(command[0])
    with ExitStack() as files:
        if isinstance(stdin, Path):
            source = {"stdin": files.enter_context(stdin.open("rb"))}
        else:
            source = {"input": stdin.encode() if isinstance(stdin, str) else stdin}
        result = subprocess.run(
            [str(word) for word in command],
            **source,
            capture_output=True,
            check=False,
            timeout=timeout,
            cwd=cwd,
            env=os.environ | (env or {}),
            start_new_session=True,
        )
    if text:  # Decoded here because subprocess would hide a stray carriage return.
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


def run_life(*arguments, **options):
    """Run `python -m life`. The options are those of run."""
    return run([*LIFE, *arguments], **options)


def call_life(*arguments):
    """Like run_life, but in this process, which has NumPy imported already. It has no stdin."""
    handlers = {number: signal.getsignal(number) for number in system.ending_signals()}
    try:
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = main([str(word) for word in arguments])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


def run_game_of_life(*arguments, **options):
    """Run `./game_of_life`, which `make` builds. The options are those of run."""
    return run([*GAME_OF_LIFE, *arguments], **options)


def require(program):
    """The path of an outside program. If it is missing, the test or module that asks is skipped."""
    path = shutil.which(program)
    if path is None:
        pytest.skip(f"{program} is not installed", allow_module_level=True)
    return path


def library_objects():
    """Each source of the C library, with the object that `make` built from it."""
    sources = [path for path in ROOT.glob("csrc/**/*.c") if path.parent.name != "standalone"]
    return {path: ROOT / "build/c" / path.relative_to(ROOT).with_suffix(".o") for path in sources}


def build_c_program(source, folder):
    """Compiles a program against the library, and returns its path."""
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/csrc", "-pthread"]
    built = run(["cc", *flags, source, *library_objects().values()], cwd=folder)
    assert built.returncode == 0, built.stderr
    return folder / "a.out"
