"""Runs Zig, as a process of its own, so that something is left to clear up if the caller is killed.

    python -m life._web.compiler SOURCES SCRATCH ARGUMENT...

It prints the module, or else fails with Zig's errors. It gives up as soon as its stdin is closed.
"""

import os
import shutil
import sys
import threading
from pathlib import Path

from life._system.child import Child

LOOKING_SECONDS = 0.1


def main(sources: str, scratch: str, *arguments: str) -> int:
    caller = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    caller.start()
    output = Path(scratch, "core.wasm")
    # Zig's own cache is a hundred times the module's size, so it goes with the folder.
    os.environ.update(ZIG_GLOBAL_CACHE_DIR=scratch, ZIG_LOCAL_CACHE_DIR=scratch)
    os.chdir(sources)  # full paths could pass Windows's limit on a command's length
    try:
        zig = Child([sys.executable, "-m", "ziglang", "cc", *arguments, "-o", str(output)], None)
        try:
            while caller.is_alive() and zig.read(LOOKING_SECONDS) is not None:
                pass
        finally:
            zig.stop()
        if zig.status == 0:
            sys.stdout.buffer.write(output.read_bytes())
        else:
            sys.stderr.buffer.write(zig.errors)
        return 1 if zig.status else 0
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
