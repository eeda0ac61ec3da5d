"""The errors and the warning. Each error is a LifeError and also the built-in one that fits."""

import re
import sys
from contextvars import ContextVar

# Messages are written once, with the flags of the `life` command. Outside it, they name Python's arguments.
IN_COMMAND = ContextVar("IN_COMMAND", default=False)
ARGUMENTS = (
    (r"--size (\d+)x(\d+)", r"width=\1, height=\2"),
    (r"--size", "width= and height="),
    (r"--no-marks", "marks=False"),
    (r"-g (\d+)", r"generations=\1"),
    (r"--from", "--format"),
    (r"--(format|edges|alive) (rle|board|rowcol|xy|plane|tube|black|white)", r'\1="\2"'),
    (r"--(rng|pick|alive|root|width) (\d+|N|'.*?')", r"\1=\2"),
    (r"--(root|rule(?= B)|symmetry) (\S*[^\s,:])", r'\1="\2"'),
    (r"--(rule|format|edges|alive|pick|memory|seed|width|checkpoint)", r"\1="),
)
QUOTED = r"((?<![\w=])(?<!--alive )(?<!--root )'[^']*')"


def _reworded(message: str) -> str:
    """What a message quotes of the user's own text stays as it is."""
    if IN_COMMAND.get() or not ("--" in message or " -g " in message):
        return message
    pieces = re.split(QUOTED, message)
    for flag, argument in ARGUMENTS:
        pieces[::2] = (re.sub(rf"(?<![^ (]){flag}(?![\w-])", argument, piece) for piece in pieces[::2])
    pieces[::2] = (re.sub(r'("|=\d+) (?=\w+=)', r"\1, ", piece) for piece in pieces[::2])
    return "".join(pieces)


class LifeError(Exception):
    """The base of every error that this package raises."""

    __module__ = "life"

    def __str__(self) -> str:
        return _reworded(super().__str__())


class SeedError(LifeError, ValueError):
    """The text is not a seed, is ambiguous, or does not fit its field."""

    __module__ = "life"


class RuleError(LifeError, ValueError):
    """The text is not a rule, or the rule is of a kind that does not run here."""

    __module__ = "life"


class TooBigError(LifeError, ValueError):
    """The request is past a stated limit, which the message names."""

    __module__ = "life"


class LifeWarning(UserWarning):
    """Something was skipped, assumed or left out, and the work went on."""

    __module__ = "life"


class LifeValueError(LifeError, ValueError):
    pass


class LifeTypeError(LifeError, TypeError):
    pass


class MissingExtraError(LifeError, ImportError):
    pass


class LifeAttributeError(LifeError, AttributeError):
    pass


class LifeIndexError(LifeError, IndexError):
    pass


class LifeMemoryError(LifeError, MemoryError):
    pass


class LifeOSError(LifeError, OSError):
    pass


class LifeFileNotFoundError(LifeOSError, FileNotFoundError):
    pass


class LifePermissionError(LifeOSError, PermissionError):
    pass


def file_error(error: OSError, path: str, action: str) -> LifeOSError:
    """Restates a system error as `PATH: cannot ACTION: cause`."""
    kinds = {FileNotFoundError: LifeFileNotFoundError, PermissionError: LifePermissionError}
    cause = error.strerror or str(error)
    restated = kinds.get(type(error), LifeOSError)(
        located(path, 0, f"cannot {action}: {cause[:1].lower()}{cause[1:]}")
    )
    restated.errno = error.errno
    return restated


def first_line(error: BaseException) -> str:
    """Of another library's error, which may run to pages."""
    return str(error).strip().partition("\n")[0]


def printable(text: str) -> str:
    """Spells out whatever a terminal might obey, such as an escape in a file's name."""
    return "".join(symbol if symbol.isprintable() else ascii(symbol)[1:-1] for symbol in text)


def located(source: str, line: int, text: str) -> str:
    """`FILE:LINE: text`, less the parts that are unknown."""
    if not source:
        return f"line {line}: {text}" if line else text
    return f"{printable(source)}:{line}: {text}" if line else f"{printable(source)}: {text}"


def warn(text: str) -> None:
    """Issues a LifeWarning that points at the caller's own line."""
    import warnings

    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("life."):
        level, frame = level + 1, frame.f_back
    warnings.warn(_reworded(text), LifeWarning, stacklevel=level)
