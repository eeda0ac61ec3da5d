"""A text that is being stamped from, and which of its patterns is in use if it holds several."""

import re
from dataclasses import dataclass

from life._core.formats import Seed

SEVERAL = re.compile(r"the seed holds (\d+) patterns, and this is number (\d+): --pick")


@dataclass
class Post:
    seed: Seed
    count: int = 1
    pick: int | None = None  # from 1

    def takes_note(self, note: str) -> bool:
        """The reader tells of several patterns by a note, whose advice is for the command line."""
        if match := SEVERAL.search(note):
            self.count, self.pick = map(int, match.groups())
        return match is not None

    @property
    def notes(self) -> list[str]:
        return [f"this is pattern {self.pick} of {self.count}, and Tab takes the next"] if self.pick else []
