"""The C library as WebAssembly, compiled once for each version of the sources into the user's cache."""

from __future__ import annotations

import gzip
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from life._errors import LifeError, file_error
from life._paths import shipped_folder

SOURCES = Path(shipped_folder("csrc"))
UNUSED_FOLDERS = {"standalone", "census", "soup", "analysis", "edit", "arrays"}
LIBRARY_CALLS = ["life_free", "life_get_rule", "life_get_grid", "life_seed_wrapping", "malloc", "free"]
FLAGS = [
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-msimd128", "-mbulk-memory"),
    *("-std=c11", "-D_GNU_SOURCE", "-O3", "-s", "-Wl,-z,stack-size=4194304"),
]


class MissingExtraError(LifeError, ImportError):
    pass


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "life-engine"


def compressed_module() -> bytes:
    """Gzipped."""
    files = sorted(
        path
        for path in SOURCES.rglob("*.[ch]")
        if path.name == "neighbours.c" or not UNUSED_FOLDERS & {*path.relative_to(SOURCES).parts}
    )
    recipe = b"\0".join([*map(str.encode, FLAGS + LIBRARY_CALLS), *map(Path.read_bytes, files)])
    target = cache_folder() / f"core-{hashlib.sha256(recipe).hexdigest()[:16]}.wasm.gz"
    try:
        if not target.exists():
            _build_once(target, [path for path in files if path.suffix == ".c"])
        return target.read_bytes()
    except OSError as error:
        raise file_error(error, str(target.parent), "keep the page's engine there") from None


def _build_once(target: Path, sources: list[Path]) -> None:
    """Whoever comes second waits for the first. The file appears whole or not at all."""
    if find_spec("ziglang") is None:
        raise MissingExtraError('a page needs the web extra: pip install "life-engine[web]"')
    print("life: note: compiling the engine for pages, once; it takes about a minute", file=sys.stderr)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "lock"):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                built = Path(folder, "core.wasm")
                _compile(sources, built)
                built.write_bytes(gzip.compress(built.read_bytes(), mtime=0))
                built.replace(target)


def _compile(sources: list[Path], output: Path) -> None:
    calls = LIBRARY_CALLS + re.findall(r"\b(web_\w+)\(", (SOURCES / "web/web.h").read_text(encoding="utf-8"))
    options = [*FLAGS, f"-I{SOURCES}", *(f"-Wl,--export={name}" for name in calls), "-o", output]
    # Zig's own cache is a hundred times the module's size, so it goes with the folder.
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(output.parent))
    command = [sys.executable, "-m", "ziglang", "cc", *map(str, options + sources)]
    done = subprocess.run(command, env=os.environ | caches, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = next(
            (line for line in done.stderr.splitlines() if "error" in line), f"exit status {done.returncode}"
        )
        raise LifeError(f"the engine could not be compiled for the browser: {cause}")
