"""The `life` command: picks the subcommand, and turns whatever goes wrong into a line and an exit status."""

import io
import os
import sys

from life._console.messages import (
    FAILURE,
    INTERRUPTED,
    PIPE_CLOSED,
    SIGNALLED,
    USAGE,
    Signalled,
    UsageError,
    complain,
    note,
)
from life._errors import LifeError, file_error
from life.cli.commands import COMMANDS, LATER_COMMANDS


def main(arguments: list[str] | None = None) -> int:
    try:
        return _dispatch(sys.argv[1:] if arguments is None else arguments)
    except UsageError as error:
        return complain(str(error), USAGE)
    except (LifeError, ImportError) as error:
        return complain(str(error), FAILURE)
    except MemoryError:
        return complain("out of memory", FAILURE)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Signalled as signal:
        return SIGNALLED + int(signal.args[0])
    except BrokenPipeError:
        _abandon_stdout()
        return PIPE_CLOSED
    except OSError as error:  # files report their own errors, which leaves stdout
        _abandon_stdout()
        return complain(str(file_error(error, error.filename or "stdout", "write")), FAILURE)


def _dispatch(arguments: list[str]) -> int:
    if sys.stdout is None:
        raise LifeError("stdout: cannot write: it is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an accent must not fail an ASCII locale
    name, *rest = arguments if _opens_with_command(arguments) else ["play", *arguments]
    try:
        return int(__import__(f"life.cli.{name}", fromlist=["main"]).main(rest))
    except (UsageError, FileNotFoundError):
        if name == "play" and rest:
            _refuse_mistaken_command(rest)
        raise
    finally:
        sys.stdout.flush()


def _opens_with_command(words: list[str]) -> bool:
    if words and words[0] in LATER_COMMANDS and os.path.isfile(words[0]) and _suits_the_player(words):
        note(f"playing the file {words[0]}; for the command `life {words[0]}`, run it in another folder")
        return False
    return bool(words) and words[0] in COMMANDS


def _suits_the_player(words: list[str]) -> bool:
    from life.cli.play import COMMAND

    try:
        COMMAND.parse(words)
    except UsageError:
        return False
    return True


def _refuse_mistaken_command(words: list[str]) -> None:
    """For a line that made no sense to the player, since it may have been meant for another command."""
    import difflib

    first = words[0]
    if not os.path.isfile(first) and first.isalpha():
        meant = {name: f"life {name}" for name in COMMANDS} | {"help": "life --help", "play": "life SEED"}
        for close in difflib.get_close_matches(first.lower(), meant, n=1, cutoff=0.75):
            raise UsageError(f"unknown command {first}: did you mean `{meant[close]}`?")
    for word in words:
        if word in COMMANDS and not os.path.isfile(word):
            raise UsageError(f"the command comes first: `life {word} ...`")


def _abandon_stdout() -> None:
    """Python flushes stdout once more as it exits, and would print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
