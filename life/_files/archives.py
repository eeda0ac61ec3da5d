"""Which files in a zip are patterns, which of them is meant, and its rule files. Nothing is extracted."""

from __future__ import annotations

import errno
import io
import re
import stat
import zlib
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from life._binding.formats import MAX_SEED_BYTES
from life._binding.rule_files import FILE_ENDING
from life._errors import LifeError, SeedError, TooBigError, located, printable
from life._files.saving import split_name

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from contextlib import AbstractContextManager

    from life._binding.calls import Notes
    from life._binding.formats import Request

PATTERN_ENDINGS = (".rle", ".mc", ".lif", ".life", ".cells", ".mcl", ".l", ".pbm", ".npy")
SCRIPT_ENDINGS = (".lua", ".py", ".pl")
OPEN_ENDING = re.compile(r"|\.(txt|csv|tsv|\d.*)")  # a pattern's or a note's; `gun v1.2` has none
HIDDEN = re.compile(r"(^|/)(__MACOSX/|\.[^./])")
NOTES = re.compile(r"read.?me|licen[cs]e", re.IGNORECASE)
DOCUMENT_PARTS = ("[Content_Types].xml", "META-INF/manifest.xml")  # Microsoft Office's, and OpenDocument's
LONGEST_NOTE = 1 << 20  # bytes
MOST_LISTED = 12
ENCRYPTED = 1  # a flag
# zipfile lets all of these out, by where the damage is.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class Archive:
    """A zip in memory. `sizes` has its files by path, without folders, links and hidden files."""

    def __init__(self, data: bytes | bytearray, source: str) -> None:
        self._source = source
        with self._refusing_damage():
            self._zip = ZipFile(io.BytesIO(data))
        # Windows PowerShell writes backslashes.
        listed = {info.filename.replace("\\", "/"): info for info in self._zip.infolist()}
        self._files = {
            name: info
            for name, info in sorted(listed.items(), key=lambda item: (item[0].casefold(), item[0]))
            if _base(name) and not HIDDEN.search(name) and not stat.S_ISLNK(info.external_attr >> 16)
        }
        self.sizes = {name: info.file_size for name, info in self._files.items()}
        self._endings = {name: split_name(name)[1] for name in self._files}
        self._scripts = self._ending_in(SCRIPT_ENDINGS)
        self.rules = self._ending_in([FILE_ENDING])
        if any(part in listed for part in DOCUMENT_PARTS):
            raise self._refusal("this is a workbook or a document: save it as CSV, or as plain text")

    def source_of(self, name: str) -> str:
        """What messages call one of its files."""
        return f"{self._source}/{name}" if self._source else name

    @contextmanager
    def opened(self, name: str) -> Iterator[io.BufferedReader]:
        info = self._files[name]
        if info.flag_bits & ENCRYPTED:
            raise self._refusal("the zip is encrypted: unpack it first, with its password")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound
            raise self._refusal("the zip is compressed by a method other than deflate: unpack it first")
        with self._refusing_damage(), self._zip.open(info) as stream:
            yield cast(io.BufferedReader, stream)

    def opened_rule(self, pattern: str, file_name: str) -> AbstractContextManager[io.BufferedReader]:
        """The one beside the pattern, else above it, else anywhere. Case may differ, as on a Mac."""

        def distance(rule: str) -> tuple[bool, int]:
            folder = rule.removesuffix(_base(rule))
            return _base(rule) != file_name, -len(folder) if pattern.startswith(folder) else 1

        found = [rule for rule in self.rules if _base(rule).casefold() == file_name.casefold()]
        if not found:
            raise FileNotFoundError(errno.ENOENT, file_name)
        return self.opened(min(found, key=distance))

    # ---- Choosing ----

    def choose(self, request: Request, is_pattern: Callable[[bytes], bool], notes: Notes) -> tuple[str, bool]:
        """The file that is meant, and whether the request's pick was spent on finding it."""
        if request.member:
            return self._named(request.member), True
        names, number = self._patterns(is_pattern), request.pick or 1
        if self._scripts:
            notes(located(self._source, 0, f"the script {_quoted(self._scripts[0])} is not run"))
        if len(names) == 1:
            return names[0], False
        if number > len(names):
            raise self._refusal(f"there is no pattern {number} to pick: the zip holds {len(names)}")
        if request.hear_choice:
            request.hear_choice(number, len(names))
        elif not request.pick:
            listed = _listed([f"{count} {_quoted(name)}" for count, name in enumerate(names, 1)])
            choice = f"the zip holds {len(names):,} patterns, and this is number 1"
            notes(located(self._source, 0, f"{choice}: --pick N opens another, by number or name: {listed}"))
        return names[number - 1], True

    def _patterns(self, is_pattern: Callable[[bytes], bool]) -> list[str]:
        """At least one. Those known by their endings come first, so that a note which quotes one does not."""
        sure = self._ending_in(PATTERN_ENDINGS)
        rest = [name for name in self._files if not NOTES.search(_base(name))]
        unsure = [name for name in rest if OPEN_ENDING.fullmatch(self._endings[name])]
        if sum(min(self.sizes[name], LONGEST_NOTE) for name in unsure) > MAX_SEED_BYTES:
            fault = f"unpacked, the zip's text files are over the limit of {MAX_SEED_BYTES >> 20} MiB"
            raise TooBigError(located(self._source, 0, f"{fault}: give --pick the name of one"))
        found = sure + [name for name in unsure if self._holds(name, is_pattern)]
        return found or [self._sole_file(rest)]

    def _holds(self, name: str, is_pattern: Callable[[bytes], bool]) -> bool:
        if self.sizes[name] > LONGEST_NOTE:
            return True
        with self.opened(name) as stream:
            data = stream.read(LONGEST_NOTE)
        return is_pattern(data)

    def _sole_file(self, names: list[str]) -> str:
        """Whatever was zipped by itself is meant, and the reader says what is wrong with it."""
        others = set(names).difference(self.rules)
        if len(others) == 1 and not self._scripts:
            return others.pop()
        if self._scripts:
            raise self._refusal(
                f"the zip holds no pattern, and {_quoted(self._scripts[0])} is a script for Golly"
            )
        if not self._files:
            raise self._refusal("the zip is empty")
        raise self._refusal(f"the zip holds no pattern, only {_listed(list(map(_quoted, self._files)))}")

    def _named(self, text: str) -> str:
        """The file that has this path, or else this name, with or without its ending."""
        wanted = text.replace("\\", "/").casefold()
        patterns = self._ending_in(PATTERN_ENDINGS)
        found = (
            [name for name in self._files if name == text]
            or [name for name in self._files if f"/{name}".casefold().endswith(f"/{wanted}")]
            or [name for name in patterns if f"/{split_name(name)[0]}".casefold().endswith(f"/{wanted}")]
        )
        if len(found) > 1:
            raise self._refusal(
                f"there are several to pick by that name: {_listed(list(map(_quoted, found)))}"
            )
        if not found:
            raise self._refusal(f"there is no {_quoted(text)} to pick in the zip")
        return found[0]

    def _ending_in(self, endings: Sequence[str]) -> list[str]:
        return [name for name, ending in self._endings.items() if ending in endings]

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except LifeError:
            raise
        except DAMAGE:
            raise self._refusal("the zip is damaged or cut short: fetch the file again") from None

    def _refusal(self, fault: str) -> SeedError:
        return SeedError(located(self._source, 0, fault))


def _listed(items: list[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + f" and {more:,} more" * (more > 0)


def _quoted(name: str) -> str:
    return f"'{printable(name):.200}'"


def _base(name: str) -> str:
    return name.rpartition("/")[2]
