"""Races the peers, prints Markdown tables, and exits 1 if two contenders disagree.

A run that is cut short goes on where it stopped, for as long as the code and the machine are the same.
"""

import argparse
import compileall
import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import life
from bench import gpu_rows
from bench.contenders import Seeds, kernel_in_use
from bench.groups import GPU, GROUPS, Group
from bench.journal import ROOT, Journal, fingerprint
from bench.race import HEAT, DisagreementError, Heat, Row
from bench.tables import Line, PublishingError, Tables, line_of, publish, table_of, verdict_of


def describe_machine(kernel: str) -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores, the {kernel} kernel, "
        f"Python {platform.python_version()}, NumPy {version('numpy')}, "
        f"python-lifelib {version('python-lifelib')}."
    )


def rows_of(group: Group, seeds: Seeds, heat: Heat) -> Iterator[Row]:
    HEAT.set(heat)
    return group.rows(seeds)


def measure(name: str, seeds: Seeds, journal: Journal, best: str) -> list[Line]:
    group = GROUPS.get(name, GPU)
    kernels = [best, "avx2"] if best == "avx512" and group.follows_kernel else [best]
    rows: list[Row] = []
    for row in rows_of(group, seeds, Heat(journal, name, kernels, best)):
        rows.append(row)
        journal.put(f"{name}/rows so far", [line_of(each, None) for each in rows])
        print(f"bench: {row.workload}: {verdict_of(row)}", file=sys.stderr)
    if len(kernels) == 1:
        return [line_of(row, None) for row in rows]
    again = rows_of(group, seeds, Heat(journal, name, kernels, "avx2"))
    return [line_of(*pair) for pair in zip(rows, again, strict=True)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"gpu, or any of {', '.join(GROUPS)}")
    parser.add_argument("--again", action="store_true", help="forget what was measured of these groups")
    parser.add_argument("--publish", action="store_true", help="renew the figures that the manual shows")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - {*GROUPS, "gpu"}:
        parser.error(f"no group is called {unknown.pop()}; they are gpu, {', '.join(GROUPS)}")
    if "gpu" in arguments.groups and (len(arguments.groups) > 1 or not gpu_rows.is_present()):
        parser.error("gpu runs by itself, and needs CuPy and PyTorch in .venv")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    on_gpu = "gpu" in arguments.groups
    if not on_gpu and shutil.which("bgolly") is None:
        sys.exit("bench: bgolly is missing; install Golly (on Debian: apt install golly)")
    compileall.compile_dir(Path(life.__file__).parent, quiet=1)  # as `pip install` does
    best = kernel_in_use()
    machine = gpu_rows.describe() if on_gpu else describe_machine(best)
    journal = Journal(ROOT / "build" / "bench" / f"{fingerprint(machine)}.json")
    print(f"bench: saving to {journal.path}", file=sys.stderr)
    print(machine, end="\n\n")
    pages: dict[str, Tables] = {}
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.groups or GROUPS:
            if arguments.again:
                journal.forget(name)
            if name not in journal.entries:
                journal.put(name, measure(name, Seeds(Path(folder)), journal, best))
            group = GROUPS.get(name, GPU)
            pages.setdefault(group.page, {})[group.title] = journal.entries[name]
            print(table_of(group.title, journal.entries[name]), flush=True)
    for page in pages if arguments.publish else ():
        publish(page, machine, pages[page])


if __name__ == "__main__":
    try:
        main()
    except (DisagreementError, PublishingError) as error:
        sys.exit(f"bench: {error}")
