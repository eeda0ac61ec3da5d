"""What the commands say on stderr, and their exit statuses."""

import os
import sys

from life._errors import LifeError, printable

FAILURE = 1
USAGE = 2
SIGNALLED = 128  # plus the signal's number
INTERRUPTED = SIGNALLED + 2
PIPE_CLOSED = SIGNALLED + 13


class UsageError(LifeError):
    """The command line makes no sense."""


class Signalled(BaseException):
    """Ends a command as KeyboardInterrupt does. Its argument is the signal's number."""


def say(text: str) -> None:
    """Prints `life: text` as one harmless line."""
    try:
        if sys.stderr is not None:
            print(f"life: {printable(text)}", file=sys.stderr, flush=True)
    except OSError:  # after a hang-up there is nobody to tell, but there may still be work to save
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def note(text: str) -> None:
    say(f"note: {text}")


def complain(text: str, status: int = FAILURE) -> int:
    say(text)
    return status
