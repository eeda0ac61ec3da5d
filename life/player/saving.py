"""A save that runs beside the game, so that the keys go on answering."""

import threading

from life._core.handle import Handle
from life._errors import LifeError
from life._files import saving
from life.player.game import Game


class Cancelled(Exception):
    pass


class Saving:
    """Saves a copy of the present generation, or else a part of it, on a thread.

    A save that does not finish changes no file.
    """

    def __init__(self, game: Game, path: str, format: str, part: Handle | None = None) -> None:
        self.path = path
        self.cancelled = False  # set it to stop at the next piece of the file
        self.succeeded = False
        self.written = 0  # bytes, before any gzip
        self._universe = part or game.universe.copy()
        self._subject = "the selection" if part else f"generation {game.generation}"
        holds_game = not part and format not in saving.PICTURE_FORMATS  # a picture may not hold the cells
        self._origin = game.history.origin if holds_game else None
        self._format = format
        self._notes: list[str] = []
        self._outcome = f"not saved: {path}"
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def finish(self) -> str:
        """Waits for the end, and says how it went."""
        self._thread.join()
        if self.succeeded and self._origin:
            self._origin.saved = True
        return self._outcome

    def _run(self) -> None:
        try:
            saving.save(self._universe, self.path, self._format, self._notes.append, self._count)
        except Cancelled:
            self._outcome = "not saved: it was cancelled"
        except (LifeError, ImportError, MemoryError) as error:
            self._outcome = f"not saved: {str(error) or 'out of memory'}"
        else:
            self.succeeded = True
            self._outcome = "; ".join([f"saved {self._subject} to {self.path}", *self._notes])

    def _count(self, size: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.written += size
