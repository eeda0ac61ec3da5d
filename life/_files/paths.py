"""What a path names."""

import os

from life._errors import LifeTypeError, LifeValueError

STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd")
MAX_LINKS = 40


def path_text(path: object) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise LifeTypeError(f"a path must be a str or a Path, not {type(path).__name__}")
    text = os.fsdecode(path)
    if not text or "\0" in text:
        raise LifeValueError(f"{text!r:.60} is not a path")
    return text


def descriptor_named(path: str) -> int | None:
    """The open descriptor that a path such as /dev/stdout stands for, even through links."""
    for _ in range(MAX_LINKS):
        folder, name = os.path.split(path)
        if folder in DESCRIPTOR_FOLDERS and name.isdecimal():
            return int(name)
        if path in STANDARD_STREAMS or not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return STANDARD_STREAMS.get(path)


def is_stream(path: str) -> bool:
    """Whether the path is a pipe, a device or an open descriptor, which cannot be replaced."""
    special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return special or descriptor_named(path) is not None
