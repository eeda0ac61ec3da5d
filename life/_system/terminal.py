"""The terminal as the explorer needs it: keys one at a time, with the signals that come between them."""

import sys

if sys.platform == "win32":
    from life._system.terminal_windows import HANG_UP, RESIZED, SUSPEND, Console, drop_typed, encoding
else:
    from life._system.terminal_posix import HANG_UP, RESIZED, SUSPEND, Console, drop_typed, encoding

__all__ = ["HANG_UP", "RESIZED", "SUSPEND", "Console", "drop_typed", "encoding"]
