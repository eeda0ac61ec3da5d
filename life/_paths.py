"""What a path names, and writing to one so that the old file stays whole whatever goes wrong."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
from typing import TYPE_CHECKING

from life._errors import LifeError, LifeOSError, LifeTypeError, LifeValueError, file_error, located
from life._system import system

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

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


def shipped_folder(name: str) -> str:
    """`patterns` or `csrc`: at the top of a checkout, or where setup.py copied it into the package."""
    package = os.path.dirname(__file__)
    copy = os.path.join(package, f"_{name}")
    return copy if os.path.isdir(copy) else os.path.join(os.path.dirname(package), name)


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
    return _is_special(path) or descriptor_named(path) is not None


def _is_special(path: str) -> bool:
    try:
        return stat.S_IFMT(os.stat(path).st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    except (OSError, ValueError):
        return False


def check_writable(path: str) -> None:
    """Fails now as the save would later."""
    if not is_stream(path):
        probe = Replacement(path)
        probe.open()
        probe.discard()


def real_path(path: str) -> str:
    """Absolute, and through any links, unless the working folder has gone."""
    try:
        return os.path.realpath(path)
    except FileNotFoundError:
        return path


def save_somewhere(path: str, save: Callable[[str], str]) -> str:
    """For work that would otherwise be lost: calls `save` with the path, and returns what it does.

    If that cannot be written, it tries the same name in the home folder, and then among the temporary files.
    """
    import tempfile

    name = os.path.basename(path)
    for place in (path, os.path.join(os.path.expanduser("~"), name)):
        with contextlib.suppress(LifeOSError):
            return save(place)
    return save(os.path.join(tempfile.gettempdir(), name))


class Replacement:
    """`with Replacement(path) as file` writes beside the path, and renames over it if all went well.

    The old file's mode and owner are kept, and a symbolic link is followed. A stream is simply written to.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._target = real_path(path)
        self.descriptor = descriptor_named(path)
        self._temporary: str | None = None
        self._file: BinaryIO | None = None

    def __enter__(self) -> BinaryIO:
        return self.open()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self.commit()
        else:
            self._give_up(error)

    def open(self) -> BinaryIO:
        try:
            self._file = os.fdopen(self._open_descriptor(), "wb")
        except BaseException as error:
            self._give_up(error)
            raise
        return self._file

    def commit(self, path: str | None = None) -> None:
        """Puts the new file in place, or at `path` instead."""
        assert self._file is not None
        try:
            self._file.flush()
            if self._temporary is not None:
                os.fsync(self._file.fileno())
            self._file.close()
            if self._temporary is not None:
                system.replace_file(self._temporary, path or self._target)
                self._temporary = None
        except BaseException as error:
            self._give_up(error)
            raise

    def discard(self) -> None:
        with contextlib.suppress(OSError):  # first, since Windows removes no file that is open
            if self._file is not None:
                self._file.close()
        with contextlib.suppress(OSError):
            if self._temporary is not None:
                os.unlink(self._temporary)

    def _give_up(self, error: BaseException) -> None:
        self.discard()
        has_lost_reader = self._temporary is None and system.is_closed_pipe(error)
        if isinstance(error, OSError) and not isinstance(error, LifeError) and not has_lost_reader:
            raise file_error(error, self._path, "write") from None

    def _open_descriptor(self) -> int:
        if self.descriptor is not None:
            return os.dup(self.descriptor)  # opening it afresh would lose the place, and `>>` with it
        if _is_special(self._path):
            return os.open(self._path, os.O_WRONLY)
        old = self._has_old_file()
        folder, name = os.path.split(self._target)
        if not os.path.isdir(folder):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist")
        self._temporary = os.path.join(folder, f".{name[:50]}.{os.urandom(6).hex()}.tmp")
        descriptor = os.open(self._temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666)
        if old:
            system.copy_permissions(self._target, self._temporary, descriptor)
        return descriptor

    def _has_old_file(self) -> bool:
        try:
            if not os.path.basename(self._path) or stat.S_ISDIR(os.stat(self._target).st_mode):
                raise IsADirectoryError(errno.EISDIR, "it is a folder")
        except FileNotFoundError:
            return False
        if not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        return True


class CheckpointLock:
    """Held from reading a checkpoint to saving it for the last time.

    Otherwise a job that had been suspended could wake, and save over the later work of another.
    """

    def __init__(self, path: str, job: str) -> None:
        from filelock import FileLock  # slow to import, and most jobs have no checkpoint

        self._path = path
        self._job = job
        # Each save makes a new file, so the lock is on an empty, hidden one beside it.
        folder, name = os.path.split(real_path(path))
        self._lock = FileLock(os.path.join(folder, f".{name}.lock"), thread_local=False)

    def acquire(self) -> None:
        """Also refuses a path that could not be saved to."""
        if is_stream(self._path):
            raise LifeValueError(
                located(self._path, 0, "a checkpoint must be a plain file: name another file")
            )
        check_writable(self._path)
        try:
            self._lock.acquire(blocking=False)
        except TimeoutError:
            cause = f"another {self._job}, running or suspended, is using it"
            raise LifeValueError(
                located(self._path, 0, f"{cause}: end that one, or name another file")
            ) from None
        except OSError as error:
            raise file_error(error, self._path, "lock") from None

    def release(self) -> None:
        if self._lock.is_locked:
            # filelock leaves its file behind, except on Windows. It never trusts one that was removed.
            with contextlib.suppress(OSError):
                os.unlink(self._lock.lock_file)
            self._lock.release()
