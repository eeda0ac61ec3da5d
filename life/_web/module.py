"""The C library as WebAssembly, compiled once for each version of the sources into the user's cache."""

from __future__ import annotations

import gzip
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from life._errors import LifeError, MissingExtraError, file_error
from life._paths import Replacement, shipped_folder

SOURCES = Path(shipped_folder("csrc"))
UNUSED_FOLDERS = {"standalone", "census", "search", "soup", "edit", "arrays"}
LIBRARY_CALLS = ["life_free", "life_get_rule", "life_get_grid", "life_seed_wrapping", "malloc", "free"]
LEAST_ZIG = 0, 16
FLAGS = [
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-msimd128", "-mbulk-memory"),
    *("-std=c11", "-D_GNU_SOURCE", "-O3", "-s", "-Wl,-z,stack-size=4194304"),
]


def compressed_module() -> bytes:
    """Gzipped."""
    files, digest_of_files = _sources()
    digest = hashlib.sha256("\0".join([_zig_version(), *FLAGS, *LIBRARY_CALLS, digest_of_files]).encode())
    target = (
        user_cache_path("life-engine", appauthor=False).absolute() / f"core-{digest.hexdigest()[:16]}.wasm.gz"
    )
    try:
        if not target.exists():
            _build_once(target, [path for path in files if path.suffix == ".c"])
        return target.read_bytes()
    except OSError as error:
        raise file_error(error, str(target.parent), "keep the page's engine there") from None


@cache  # they ship with the package, and never change
def _sources() -> tuple[list[Path], str]:
    """And their digest."""
    files = sorted(
        path for path in SOURCES.rglob("*.[ch]") if not UNUSED_FOLDERS & {*path.relative_to(SOURCES).parts}
    )
    return files, hashlib.sha256(b"\0".join(map(Path.read_bytes, files))).hexdigest()


def _zig_version() -> str:
    try:
        version = metadata.version("ziglang")
    except metadata.PackageNotFoundError:
        version = ""
    if tuple(map(int, re.findall(r"\d+", version))) < LEAST_ZIG:
        raise MissingExtraError('a page needs the web extra: pip install "ziglang>={}.{}"'.format(*LEAST_ZIG))
    return version


def _build_once(target: Path, sources: list[Path]) -> None:
    """Whoever comes second waits for the first. The file appears whole or not at all."""
    from filelock import FileLock  # slow to import, and most pages find the engine built

    print("life: note: compiling the engine for pages, once; it takes about a minute", file=sys.stderr)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "lock"):
        if not target.exists():
            for abandoned in target.parent.glob("tmp*"):  # as by a power cut
                shutil.rmtree(abandoned, ignore_errors=True)
            module = gzip.compress(_compile(sources, tempfile.mkdtemp(dir=target.parent)), mtime=0)
            with Replacement(str(target)) as file:
                file.write(module)


def _compile(sources: list[Path], scratch: str) -> bytes:
    calls = LIBRARY_CALLS + re.findall(r"\b(web_\w+)\(", (SOURCES / "web/web.h").read_text(encoding="utf-8"))
    command = [sys.executable, "-m", "life._web.compiler", str(SOURCES), scratch, *FLAGS, "-I."]
    command += [
        *(f"-Wl,--export={name}" for name in calls),
        *(str(path.relative_to(SOURCES)) for path in sources),
    ]
    # Its stdin closes however this process ends. In a session of its own, the compiler outlives a killed job.
    pipe, beside_package = subprocess.PIPE, Path(__file__).parents[2]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=beside_package, start_new_session=True
    ) as compiler:
        assert compiler.stdout and compiler.stderr
        module, errors = compiler.stdout.read(), compiler.stderr.read().decode(errors="replace")
    if compiler.returncode:
        causes = [line for line in errors.splitlines() if "error" in line.lower()] or ["Zig gave no reason"]
        raise LifeError(f"the engine could not be compiled for the browser: {causes[0]}")
    return module
