"""Where a rule's file is sought, and reading it for the C library, which opens no files."""

from __future__ import annotations

import codecs
import errno
import os
import stat
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from life._binding.calls import define_callback, ffi, lib
from life._binding.values import wrapping_of
from life._system import system

if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager
    from io import BufferedReader

FILE_ENDING = ".rule"
OUR_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_rules")
CHUNK_BYTES = 1 << 20


class PackedFolder(NamedTuple):
    """Rule files that are not on the disk, but in a zip."""

    path: str  # what messages call it
    open: Callable[[str], AbstractContextManager[BufferedReader]]  # by a file's name


class RuleSearch(NamedTuple):
    """Whether History and Super keep their marks, and the folders that come before LIFE_RULES."""

    marks: bool = True
    near: tuple[str, ...] = (os.curdir,)
    packed: PackedFolder | None = None  # the very first

    def to_c(self) -> tuple[Any, ...]:
        """A life_rule_options, which is valid while the whole tuple lives."""
        make = _usual_options.__wrapped__ if self.packed else _usual_options  # the cache must keep no zip
        return make(self, os.environ.get("LIFE_RULES", ""), os.environ.get("HOME"))


USUAL_SEARCH = RuleSearch()


def options_with_file(name: str, marks: bool, file: bytes) -> tuple[Any, ...]:
    """Like RuleSearch.to_c, for a rule that brings its own file. None of the user's has a say."""
    return _options(marks, [], [OUR_FOLDER], unless_ours(name, file))


def unless_ours(name: str, file: bytes) -> bytes:
    """One of ours is found by name, or else a saved pattern would carry it, as it does the user's own."""
    if file and name + FILE_ENDING in os.listdir(OUR_FOLDER):
        with open(os.path.join(OUR_FOLDER, name + FILE_ENDING), "rb") as ours:
            return b"" if ours.read() == file else file
    return file


@lru_cache(maxsize=16)  # making them takes longer than loading a small seed
def _usual_options(search: RuleSearch, listed: str, home: str | None) -> tuple[Any, ...]:
    near = (search.packed.path, *search.near) if search.packed else search.near
    own = dict.fromkeys([*near, *map(os.path.expanduser, filter(None, listed.split(os.pathsep)))])
    others = [OUR_FOLDER, *map(os.path.expanduser, system.GOLLY_FOLDERS)]
    return _options(search.marks, list(own), others, packed=search.packed)


def _options(
    marks: bool, own: list[str], others: list[str], file: bytes = b"", packed: PackedFolder | None = None
) -> tuple[Any, ...]:
    names = [ffi.new("char[]", os.fsencode(folder)) for folder in own + others]
    fields = [not marks, ffi.new("char[]", file), ffi.new("char *[]", [*names, ffi.NULL]), len(own)]
    context = ffi.new_handle(packed) if packed else ffi.NULL
    return ffi.new("life_rule_options *", [*fields, lib.python_read, context]), fields, names, context


def _open(path: str, packed: PackedFolder | None) -> AbstractContextManager[BufferedReader]:
    folder, _, name = path.rpartition("/")
    if packed and folder == packed.path:
        return packed.open(name)
    mode = os.stat(path).st_mode
    if not stat.S_ISREG(mode):  # a pipe or a device might never end
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.ENOTSUP, path)
    return open(path, "rb")


def _read(context: Any, path: Any, sink: Any) -> int:
    """Hands over a file's bytes as UTF-8, until they are refused. Gives 0, or an errno."""
    try:
        with _open(os.fsdecode(ffi.string(path)), ffi.from_handle(context) if context else None) as file:
            encoding, pieces = (
                wrapping_of(file.peek(len(codecs.BOM_UTF32))),
                iter(lambda: file.read(CHUNK_BYTES), b""),
            )
            if encoding.startswith("UTF"):
                pieces = map(str.encode, codecs.iterdecode(pieces, encoding, "replace"))
            all(sink.write(sink.context, piece, len(piece)) for piece in pieces)
    except OSError as error:
        return error.errno or -1
    return 0


define_callback(_read)
