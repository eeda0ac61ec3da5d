"""A census that runs in the background, watched through its checkpoint."""

import json
import subprocess
import time
from contextlib import contextmanager

from support.programs import LIFE, PATIENCE, ROOT


@contextmanager
def running(*command, **options):
    """Starts a program, and ends it on the way out."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([str(word) for word in command], **({"cwd": ROOT} | quiet | options)) as process:
        try:
            yield process
        finally:
            process.kill()


def running_census(checkpoint, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = *LIFE, "census", "--json", "--checkpoint", checkpoint, *arguments
    return running(*command, **pipes)


def soups_saved(checkpoint):
    return json.loads(checkpoint.read_text())["census"]["soups"] if checkpoint.exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
