"""Stands in for the ziglang package under Wine, which lacks a kind of lock that zig.exe needs.

It gives the same arguments to the Zig for Linux that HOST_ZIG names. Wine starts a Linux program, but cannot
wait for it or read its output, so those come back in files.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def on_host(word):
    drives = os.environ["WINEPREFIX"] + "/dosdevices"
    return re.sub(r"([A-Za-z]):\\", lambda drive: f"{drives}/{drive[1].lower()}:/", word).replace("\\", "/")


with tempfile.TemporaryDirectory() as folder:
    here, there = Path(folder), shlex.quote(on_host(folder))
    words = shlex.join([os.environ["HOST_ZIG"], *map(on_host, sys.argv[1:])])
    script = f"""
        unset ZIG_GLOBAL_CACHE_DIR ZIG_LOCAL_CACHE_DIR
        cd {shlex.quote(on_host(os.getcwd()))} && {words} >{there}/output 2>&1
        echo $? >{there}/ending && mv {there}/ending {there}/status
    """
    (here / "script").write_bytes(script.encode())
    with suppress(OSError):  # it has started, but there is no handle for it
        subprocess.run(["/bin/sh", on_host(str(here / "script"))], executable=r"Z:\bin\sh", check=False)
    while not (here / "status").exists():
        time.sleep(0.2)
    sys.stderr.buffer.write((here / "output").read_bytes())
    status = int((here / "status").read_text())
sys.exit(status)
