"""What a pattern is, worked out on a thread and shown as a page, so that the keys go on answering."""

import threading

from life._core.handle import Handle
from life._errors import LifeError
from life.player.dialogs import Page, wrapped
from life.player.saving import Cancelled


class Identifying(Page):
    """It takes over the universe that it is given."""

    def __init__(self, title: str, cells: Handle) -> None:
        super().__init__(title, lambda columns: wrapped(self._words.splitlines(), columns))
        self._words = "Identifying it..."
        self._is_wanted = self._is_awaited = True
        self.thread = threading.Thread(target=self._run, args=[cells], daemon=True)  # a quit does not wait
        self.thread.start()

    @property
    def is_busy(self) -> bool:
        return self._is_awaited

    def work(self) -> bool:
        was_awaited, self._is_awaited = self._is_awaited, self.thread.is_alive()
        return was_awaited

    def close(self) -> None:
        self._is_wanted = False

    def _run(self, cells: Handle) -> None:
        from life._analysis.identify import identify_handle  # it would slow every start

        try:
            self._words = str(identify_handle(cells, None, self._hear))
        except (LifeError, MemoryError, Cancelled) as error:
            self._words = f"It could not be identified: {str(error) or 'out of memory'}."

    def _hear(self, generations: int) -> bool:
        if not self._is_wanted:
            raise Cancelled
        self._words = f"Identifying it: {generations:,} generations so far..."
        return True
