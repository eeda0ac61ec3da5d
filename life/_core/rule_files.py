"""Where rule files are sought, and the reading of them for C."""

from __future__ import annotations

import codecs
import os
import stat

from life._core.calls import define_callback
from life._core.native import ffi, lib
from life._core.values import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from io import BufferedReader
    from typing import Any

    Readings = dict[bytes, bytes | int]  # by path: a file's content, or the errno of looking for it

OUR_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_rules")
GOLLY_FOLDERS = ("/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "~/.golly/Rules")
CHUNK_BYTES = 1 << 20
MOST_REMEMBERED = 16

_prepared: dict[object, tuple[Any, ...]] = {}  # life_rule_options, each with all that it points to


class RuleSearch:
    """Where a rule that is not spelt out is found, and whether History and Super keep their marks.

    `near` are the folders that come before LIFE_RULES. `file` is the text of a rule file, which comes first.
    """

    def __init__(self, marks: bool = False, near: tuple[str, ...] = (os.curdir,), file: bytes = b"") -> None:
        self.marks = marks
        self.near = near
        self.file = file

    def folders(self) -> tuple[list[str], list[str]]:
        """The user's own, and then the others."""
        listed = filter(None, os.environ.get("LIFE_RULES", "").split(os.pathsep))
        own = dict.fromkeys([*self.near, *map(os.path.expanduser, listed)])
        return list(own), [OUR_FOLDER, *map(os.path.expanduser, GOLLY_FOLDERS)]

    def key(self) -> object:
        """Searches with one key look in the same places."""
        return self.marks, self.near, self.file, os.environ.get("LIFE_RULES"), os.environ.get("HOME")

    def prepared(self) -> tuple[Any, ...]:
        """Like `to_c`, but made once, since that takes longer than stepping a small field."""
        key = self.key()
        return _prepared.get(key) or remember(_prepared, key, self.to_c())

    def to_c(self, readings: Readings | None = None) -> tuple[Any, ...]:
        """A life_rule_options, which is valid while the whole tuple lives. It notes what it reads."""
        own, others = self.folders()
        names = [ffi.new("char[]", os.fsencode(folder)) for folder in own + others]
        fields = {
            "marks": self.marks,
            "text": ffi.new("char[]", self.file),
            "folders": ffi.new("char *[]", [*names, ffi.NULL]),
            "users_folders": len(own),
            "read": lib.python_read,
            "context": ffi.NULL if readings is None else ffi.new_handle(readings),
        }
        return ffi.new("life_rule_options *", fields), fields, names


USUAL_SEARCH = RuleSearch()


class KnownRule(RuleSearch):
    """Makes a rule again from its name, whatever has become of the user's files since."""

    def __init__(self, name: str, states: int, file: bytes) -> None:
        self.name = name
        self.states = states
        self.has_range = name.startswith("R") and not file  # as only Larger than Life is spelt
        # One of ours is found by name, or else a saved pattern would carry it, as it does the user's own.
        path = os.fsencode(os.path.join(OUR_FOLDER, f"{name}.rule")) if file and os.sep not in name else b""
        super().__init__(states > 2, (), b"" if path and _reads_as(path, file) else file)

    def folders(self) -> tuple[list[str], list[str]]:
        return [], [OUR_FOLDER]

    def key(self) -> object:
        return self.marks, self.file


def remember(cache: dict[Any, Any], key: object, value: Any) -> Any:
    if len(cache) >= MOST_REMEMBERED:
        cache.clear()
    cache[key] = value
    return value


def are_current(readings: Readings) -> bool:
    return all(_reads_as(path, reading) for path, reading in readings.items())


def _reads_as(path: bytes, expected: bytes | int) -> bool:
    content = bytearray()

    def take(piece: bytes) -> bool:
        content.extend(piece)
        return isinstance(expected, bytes) and len(content) <= len(expected)

    return (_pour(path, take) or content) == expected


def _pour(path: bytes, take: Callable[[bytes], bool]) -> int:
    """Hands over a file's bytes until they are refused. Gives 0, or an errno."""
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):  # a pipe or a device might never end
            import errno

            return errno.EISDIR if stat.S_ISDIR(mode) else errno.ENOTSUP
        with open(path, "rb") as file:
            all(map(take, _as_utf8(file)))
    except OSError as error:
        return error.errno or -1
    return 0


def _as_utf8(file: BufferedReader) -> Iterator[bytes]:
    start = file.peek()
    wrapping = lib.foreign_wrapping(start, len(start))
    pieces = iter(lambda: file.read(CHUNK_BYTES), b"")
    if wrapping and (encoding := text_of(wrapping)).startswith("UTF"):
        return map(str.encode, codecs.iterdecode(pieces, encoding, "replace"))
    return pieces


def _read(context: Any, path: Any, sink: Any) -> int:
    pieces: list[bytes] = []

    def take(piece: bytes) -> bool:
        pieces.append(piece)
        return bool(sink.write(sink.context, piece, len(piece)))

    error = _pour(ffi.string(path), take)
    if context:
        ffi.from_handle(context)[ffi.string(path)] = error or b"".join(pieces)
    return error


define_callback(_read)
