"""Somebody else's program, as `life check` runs it."""

import sys

if sys.platform == "win32":
    from life._system.child_windows import Child, crash_of
else:
    from life._system.child_posix import Child, crash_of

__all__ = ["Child", "crash_of"]
