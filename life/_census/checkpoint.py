"""Saves a census as it goes, and resumes it.

The file is one JSON object: `format`, `version`, `method`, `census` with the fields of a Census, and
`sha256`, the digest of `census` as JSON with sorted keys and no spaces. If the soups are the user's own,
`array` is their digest. Version 1 has only the fields that the first release had.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Collection
from typing import Any

from life._census.result import Census, fields_of, from_first_release
from life._errors import LifeValueError, file_error, located
from life._paths import CheckpointLock, Replacement
from life._system import system

FORMAT = "life-engine census checkpoint"
VERSION = 2
METHOD = 3  # rises whenever a soup could be counted differently, so that all parts of a census count alike
FIRST_RELEASE = 1, 1  # its version and method
READABLE = FIRST_RELEASE, (2, 2), (VERSION, METHOD)  # method 2 only gave up on more soups
SAVE_SECONDS = 2.0
MAX_BYTES = 1 << 30


class Checkpoint:
    def __init__(self, path: str, array_digest: str | None) -> None:
        self._path = path
        self._array_digest = array_digest
        self._due = 0.0
        self._lock = CheckpointLock(path, "census")

    def resume(self, wanted: Census, soups: int, unset: Collection[str]) -> Census:
        """The saved census if there is one, else `wanted`. A file that is refused is left as it is.

        `unset` has the flags that were not given, for which the file's will do. The file is then ours
        until `close`.
        """
        self._lock.acquire()
        try:
            return self._saved_or(wanted, soups, unset)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._lock.release()

    def _saved_or(self, wanted: Census, soups: int, unset: Collection[str]) -> Census:
        saved = self._read() if os.path.exists(self._path) else wanted
        for (flag, theirs), (our_flag, ours) in zip(_flags(saved), _flags(wanted), strict=True):
            if (flag, theirs) != (our_flag, ours) and flag not in unset:
                other = ours if flag == our_flag else f"{our_flag} {ours}"
                raise self._refusal(f"this checkpoint is from {flag} {theirs}, not {other}", "use that, or ")
        if saved.soups > soups:
            raise self._refusal("this checkpoint holds more soups than that", f"ask for {saved.soups}, or ")
        return saved

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, counted: Census) -> None:
        fields = fields_of(counted)
        state = {
            "format": FORMAT,
            "version": VERSION,
            "method": METHOD,
            "array": self._array_digest,
            "sha256": _digest(fields),
            "census": fields,
        }
        with Replacement(self._path) as file:
            file.write(json.dumps(state, indent=1).encode() + b"\n")
        self._due = time.monotonic() + SAVE_SECONDS

    def _read(self) -> Census:
        state = self._read_json()
        if not isinstance(state, dict) or state.get("format") != FORMAT:
            raise self._refusal("this is not a census checkpoint, or it is damaged")
        release = state.get("version"), state.get("method")
        if release not in READABLE:
            raise self._refusal("this checkpoint is from another release", "upgrade life-engine, or ")
        if state.get("sha256") != _digest(state.get("census")):
            raise self._refusal("this checkpoint is damaged")
        if state.get("array") != self._array_digest:
            theirs = (
                "an array"
                if not self._array_digest
                else "another array"
                if state.get("array")
                else "random soups"
            )
            raise self._refusal(f"this checkpoint is from {theirs}")
        return from_first_release(state["census"]) if release == FIRST_RELEASE else Census(**state["census"])

    def _read_json(self) -> Any:
        try:
            with open(self._path, "rb") as file:
                return json.loads(file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES)))
        except OSError as error:
            raise file_error(error, self._path, "read") from None
        except (ValueError, RecursionError):
            return None

    def _refusal(self, cause: str, way_out: str = "") -> LifeValueError:
        return LifeValueError(located(self._path, 0, f"{cause}: {way_out}name another file"))


def _flags(counted: Census) -> list[tuple[str, object]]:
    seed = ("--rng", counted.rng) if counted.root is None else ("--root", system.quote(counted.root))
    return [("--rule", counted.rule), ("-g", counted.generations), seed, ("--symmetry", counted.symmetry)]


def _digest(fields: object) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
