"""What has been measured of the present code. Each entry is saved at once, so a run can be taken up again."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MEASURED = "csrc/**/*.[ch]", "life/**/*.py", "life/**/*.js", "bench/*.py", "setup.py"


def fingerprint(machine: str) -> str:
    files = sorted(path for pattern in MEASURED for path in ROOT.glob(pattern))
    return hashlib.sha256(b"\0".join([machine.encode(), *map(Path.read_bytes, files)])).hexdigest()[:12]


class Journal:
    """A JSON file. Other code, or another machine, gets another file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}

    def put(self, key: str, value: Any) -> None:
        self.entries[key] = value
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.entries, indent=1))
        draft.replace(self.path)

    def recall(self, key: str, measure: Callable[[], Any]) -> Any:
        if key not in self.entries:
            self.put(key, measure())
        return self.entries[key]

    def forget(self, group: str) -> None:
        self.entries = {key: value for key, value in self.entries.items() if key.split("/")[0] != group}
