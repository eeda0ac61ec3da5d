"""`python -m bench [GROUP ...]` prints a Markdown table, and exits 1 if two contenders disagree."""

import argparse
import compileall
import os
import platform
import re
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import life
from bench.contenders import Seeds, kernel_in_use
from bench.race import DisagreementError
from bench.rows import GROUPS


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return found[1] if found else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"no group is called {unknown.pop()}; they are {', '.join(GROUPS)}")
    if shutil.which("bgolly") is None:
        sys.exit("bench: bgolly is missing; install Golly (on Debian: apt install golly)")

    compileall.compile_dir(Path(life.__file__).parent, quiet=1)  # as `pip install` does
    print(
        f"{processor()}, {os.cpu_count()} cores, {kernel_in_use()} kernel, "
        f"Python {platform.python_version()}, "
        f"NumPy {version('numpy')}, python-lifelib {version('python-lifelib')}\n"
    )
    print("| Workload | life-engine | Against | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            for name in names:
                for row in GROUPS[name](Seeds(Path(folder))):
                    print(row, flush=True)
        except DisagreementError as error:
            sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
