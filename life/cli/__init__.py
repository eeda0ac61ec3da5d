"""The `life` command: picks the subcommand, and turns whatever goes wrong into a line and an exit status."""

import atexit
import gc
import os
import sys
from importlib import import_module

from life._errors import IN_COMMAND, LifeError, file_error
from life._system import system
from life.cli.arguments import COMMANDS
from life.cli.console import INTERRUPTED, PIPE_CLOSED, SIGNALLED, USAGE, Signalled, UsageError, complain


def main(words: list[str] | None = None) -> int:
    if words is None:  # the process is ours, so Python need not look for garbage as it exits
        atexit.register(gc.freeze)
    before = IN_COMMAND.set(True)
    try:
        return _dispatch(sys.argv[1:] if words is None else words)
    except UsageError as error:
        return complain(str(error), USAGE)
    except (LifeError, ImportError) as error:
        return complain(str(error))
    except MemoryError:
        return complain("out of memory")
    except KeyboardInterrupt:
        return INTERRUPTED
    except Signalled as signal:
        return SIGNALLED + int(signal.args[0])
    except OSError as error:  # files report their own errors, which leaves stdout
        _abandon_stdout()
        if system.is_closed_pipe(error):
            return PIPE_CLOSED
        return complain(str(file_error(error, error.filename or "stdout", "write")))
    finally:
        IN_COMMAND.reset(before)


def _dispatch(words: list[str]) -> int:
    if sys.stdout is None:
        raise LifeError("stdout: cannot write: it is closed")
    system.prepare_streams()
    name, *rest = words if words and words[0] in COMMANDS else ["play", *words]
    try:
        return int(import_module(f"life.cli.{name}").main(rest))
    finally:
        sys.stdout.flush()


def _abandon_stdout() -> None:
    """Python flushes stdout once more as it exits, and would print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
