"""What a child has in common on every system."""

import subprocess

CHUNK_BYTES = 1 << 16
KEPT_ERRORS = 1 << 13  # bytes, from the end of stderr
KEY_SECONDS = 0.3  # for a waiting program to take a key


class ChildBase:
    _process: subprocess.Popen[bytes]
    errors = b""

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def _keep_errors(self, chunk: bytes) -> None:
        self.errors = (self.errors + chunk)[-KEPT_ERRORS:]
