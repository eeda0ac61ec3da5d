"""A program on pipes, on Windows. child_posix.py says what each name is for."""

import ctypes
import os
import queue
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from ctypes import wintypes
from typing import IO

from life._system import windows
from life._system.child_base import CHUNK_BYTES, KEY_SECONDS, ChildBase

assert sys.platform == "win32"

QUEUED_CHUNKS = 16
DRAINING_SECONDS = 0.2  # after its end, though a child of its own may hold the pipes open

FIRST_EXCEPTION = 0xC0000000
CREATE_SUSPENDED = 0x4
PROCESS_ALL_ACCESS = 0x1FFFFF
NO_CRASH_DIALOG = 0x2
BASIC_ACCOUNTING, EXTENDED_LIMITS = 1, 9
ACCOUNTS = struct.Struct("2q32x")  # a JOBOBJECT_BASIC_ACCOUNTING_INFORMATION: its user and kernel times
TICKS_A_SECOND = 10_000_000
# A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the flag that kills the job's processes once it is closed.
KILL_ON_CLOSE = struct.pack("16xI", 0x2000).ljust(144 if sys.maxsize > 1 << 32 else 112, b"\0")

kernel32 = ctypes.WinDLL("kernel32")
kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = wintypes.HANDLE


def crash_of(status: int) -> str:
    return f"exception 0x{status:X}" if status >= FIRST_EXCEPTION else ""


class Child(ChildBase):
    """It starts in a job, which its children cannot leave."""

    def __init__(self, words: list[str], stdin: IO[bytes] | None) -> None:
        self._chunks: queue.Queue[bytes] = queue.Queue(QUEUED_CHUNKS)
        self._is_stopped = False
        kernel32.SetErrorMode(kernel32.GetErrorMode() | NO_CRASH_DIALOG)  # the program inherits this
        self._unread, self._keys = os.pipe()
        try:
            self._process = subprocess.Popen(
                words,
                bufsize=0,
                stdin=stdin or self._unread,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
                creationflags=CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
            )
        except BaseException:
            os.close(self._keys)
            os.close(self._unread)
            raise
        self._job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, None))
        kernel32.SetInformationJobObject(self._job, EXTENDED_LIMITS, KILL_ON_CLOSE, len(KILL_ON_CLOSE))
        process = wintypes.HANDLE(kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, self._process.pid))
        kernel32.AssignProcessToJobObject(self._job, process)
        ctypes.WinDLL("ntdll").NtResumeProcess(process)  # subprocess does not keep the thread's handle
        kernel32.CloseHandle(process)
        self._readers = [threading.Thread(target=read, daemon=True) for read in (self._listen, self._hear)]
        for reader in self._readers:
            reader.start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while not self._is_stopped and (chunk := pipe.read(CHUNK_BYTES)):
                self._chunks.put(chunk)

    def _hear(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._keep_errors(chunk)

    @property
    def cpu_seconds(self) -> float:
        record = ctypes.create_string_buffer(ACCOUNTS.size)
        kernel32.QueryInformationJobObject(self._job, BASIC_ACCOUNTING, record, ACCOUNTS.size, None)
        return float(sum(ACCOUNTS.unpack(record.raw))) / TICKS_A_SECOND

    def read(self, seconds: float) -> bytes | None:
        has_ended = self.status is not None
        for reader in self._readers if has_ended and self._chunks.empty() else ():
            reader.join(DRAINING_SECONDS)
        with suppress(queue.Empty):
            return self._chunks.get(timeout=0 if has_ended else seconds)
        return None if has_ended else b""

    def takes_key(self) -> bool:
        """Only stdin has keys here. Peeking waits while the program reads, which is an answer too."""
        os.write(self._keys, b"\n")
        time.sleep(KEY_SECONDS)
        unread, pipe = wintypes.DWORD(), windows.handle_of(self._unread)
        arguments = pipe, None, 0, None, ctypes.byref(unread), None
        peek = threading.Thread(target=kernel32.PeekNamedPipe, args=arguments, daemon=True)
        peek.start()
        peek.join(KEY_SECONDS)
        return unread.value == 0

    def stop(self) -> None:
        self._is_stopped = True
        kernel32.CloseHandle(self._job)
        self._process.kill()  # should the job have refused it
        self._process.wait()
        os.close(self._keys)
        os.close(self._unread)
        with suppress(queue.Empty):
            self._chunks.get_nowait()  # the reader may be waiting for room
