"""Finds a seed, reads it, unzips and decodes it, and makes its universe."""

from __future__ import annotations

import io
import os
import stat
from functools import partial
from typing import TYPE_CHECKING

from life import _library as library
from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import MAX_SEED_BYTES, Request, Seed, is_apgcode, packed_bytes
from life._binding.rule_files import PackedFolder
from life._binding.values import Settings, code_of, wrapping_of
from life._errors import LifeError, LifeFileNotFoundError, SeedError, TooBigError, file_error, located, warn
from life._paths import is_stream

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import Notes
    from life._binding.formats import Raster
    from life._binding.handle import Handle

STDIN = "stdin"
CHUNK_BYTES = 1 << 20
TRIAL_MEMORY = 16  # MiB: enough to tell a pattern from a note
RASTER_FORMATS = {"npy": "a NumPy array", "png": "a PNG picture"}
READABLE_FORMATS = [*formats.READABLE_FORMATS, *RASTER_FORMATS]


def find(text: str) -> Seed:
    """The seed that a command line names: `-`, a path, a library name or an apgcode, in that order."""
    if text == "-":
        return read_standard_input()
    if os.path.lexists(text) and not os.path.isdir(text):
        return read_file(text)
    if library.find(text):
        return library.seed(text)
    if os.path.isdir(text):
        raise SeedError(located(text, 0, "this is a folder: name a file in it"))
    if is_apgcode(text):
        is_soup = wrapping_of(data := text.encode()) == "soup"
        return from_bytes(data, text) if is_soup else Seed(data, text, format="apgcode")
    if "://" in text:
        raise SeedError(located(text, 0, "this is a web address: download the file first"))
    raise LifeFileNotFoundError(located(text or "''", 0, f"no such file or pattern: {library.hint(text)}"))


def read_file(path: str) -> Seed:
    return from_bytes(read_whole(path, path), path, file_name=path)


def read_standard_input() -> Seed:
    return from_bytes(read_whole(0, STDIN), STDIN)


def read_whole(file: str | int, source: str) -> bytes | bytearray:
    try:
        with open(file, "rb", buffering=0, closefd=isinstance(file, str)) as stream:
            status = os.fstat(stream.fileno())
            if stat.S_ISREG(status.st_mode) and 0 < status.st_size <= MAX_SEED_BYTES:
                return stream.readall()  # in one piece, which is never copied
            return read_limited(stream.read, source, known_size=status.st_size)
    except OSError as error:
        raise file_error(error, source, "read") from None


def read_limited(
    read: Callable[[int], bytes], source: str, state: str = "", known_size: int = 0
) -> bytearray:
    """Reads to the end, unless there is none in sight."""
    data = bytearray()
    while chunk := read(CHUNK_BYTES):
        data += chunk
        check_size(data, source, state, known_size)
    return data


def check_size(data: bytes | bytearray, source: str, state: str = "", known_size: int = 0) -> None:
    """`known_size` is what the seed will have, if `data` is only its start."""
    size = max(len(data), known_size)
    if size > MAX_SEED_BYTES and size > MAX_SEED_BYTES + packed_bytes(data):
        raise TooBigError(
            located(source, 0, f"{state}the seed is over the limit of {MAX_SEED_BYTES >> 20} MiB")
        )


def from_bytes(data: bytes | bytearray, source: str = "", file_name: str = "") -> Seed:
    plain = _unwrapped(data, source) if wrapping_of(data) else data
    if not file_name:
        return Seed(plain, source)
    unzipped = file_name[:-3] if file_name.lower().endswith(".gz") else file_name
    return Seed(plain, source, file_name=unzipped, folder=_folder_of(file_name))


def _unwrapped(data: bytes | bytearray, source: str) -> bytes | bytearray:
    if wrapping_of(data) == "gzip":
        data = _gunzip(data, source)
    if (encoding := wrapping_of(data)).startswith("UTF"):
        data = _recode(data, encoding, source)
        check_size(data, source, "as UTF-8, ")
    if wrapping_of(data) == "soup":
        from life._files.soup_addresses import as_rle  # hashlib would slow every start

        data = as_rle(data, source)
    return data


def _folder_of(path: str) -> str:
    """The working folder stands in for that of a pipe, such as /dev/stdin."""
    folder = os.path.dirname(path)
    return folder if folder and not is_stream(path) else os.curdir


def _gunzip(data: bytes | bytearray, source: str) -> bytearray:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            return read_limited(stream.read, source, "unpacked, ")
    except (OSError, EOFError, zlib.error) as error:
        fault = "cut short" if isinstance(error, EOFError) else "damaged"
        raise SeedError(located(source, 0, f"the gzip data is {fault}: fetch the file again")) from None


def _recode(data: bytes | bytearray, encoding: str, source: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        fault = f"the {encoding} text is damaged at byte {error.start}: save it again as UTF-8"
        raise SeedError(located(source, 0, fault)) from None


# ---- Opening: the C library reads all but zips, arrays and pictures ----


def open_seed(seed: Seed, request: Request, settings: Settings, notes: Notes = warn) -> Handle:
    found, asked = wrapping_of(seed.data), request.format
    if asked is not None:
        code_of(asked, dict.fromkeys(READABLE_FORMATS, 0), "format")
    if found == "zip":
        return _open_in_zip(seed, request, settings, notes)
    if found not in RASTER_FORMATS:
        if asked in RASTER_FORMATS:
            raise SeedError(located(seed.source, 0, f"this is not {RASTER_FORMATS[asked]}: leave out --from"))
        return formats.load(seed, request, settings, notes)
    if asked not in (None, found) or (found == "npy" and request.alive is not None):
        option = "--alive" if asked in (None, found) else "--from"
        raise SeedError(located(seed.source, 0, f"this is {RASTER_FORMATS[found]}: leave out {option}"))
    if request.pick > 1:
        fault = f"there is no pattern {request.pick} to pick: the seed holds 1"
        raise SeedError(located(seed.source, 0, fault))
    from life._files import rasters  # NumPy would slow every start

    try:
        cells = _decode(seed, found, request, lambda text: notes(located(seed.source, 0, text)))
    except (SeedError, TooBigError) as error:
        raise type(error)(located(seed.source, 0, str(error))) from None
    return rasters.load(cells, seed, request, settings, notes)


def _open_in_zip(seed: Seed, request: Request, settings: Settings, notes: Notes) -> Handle:
    from life._files.archives import Archive  # zipfile would slow every start

    archive = Archive(seed.data, seed.source)
    name, is_pick_spent = archive.choose(request, _is_pattern, notes)
    source = archive.source_of(name)
    with archive.opened(name) as stream:
        data = read_limited(stream.read, source, "unpacked, ", archive.sizes[name])
    member = from_bytes(data, source, file_name=name)
    if wrapping_of(member.data) == "zip":
        raise SeedError(located(source, 0, "this is a zip within a zip: unpack the outer one first"))
    member.folder = seed.folder
    if archive.rules:
        member.packed = PackedFolder(seed.source or "the zip", partial(archive.opened_rule, name))

    def hear_choice(number: int, count: int) -> None:
        fault = f"this file holds {count} patterns, and this is number {number}: unpack it to pick another"
        if count > 1:
            notes(located(source, 0, fault))

    return open_seed(member, request.unpicked(hear_choice) if is_pick_spent else request, settings, notes)


def _is_pattern(data: bytes) -> bool:
    """As opposed to a note. One that lacks only its rule, or room, is a pattern."""
    if wrapping_of(data) == "gzip":  # which might unpack to any size
        return True
    try:
        formats.load(from_bytes(data), Request(), Settings(memory=TRIAL_MEMORY), ignore)
    except LifeError as error:
        return not isinstance(error, SeedError)
    return True


def _decode(seed: Seed, format: str, request: Request, notes: Notes) -> Raster:
    if format == "npy":
        from life._files.rasters import read_npy

        return read_npy(seed.data)
    from life._pictures import reading

    return reading.read(seed.data, (request.width, request.height), request.alive, notes)
