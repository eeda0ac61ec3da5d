"""All that differs between operating systems. Nothing outside this package asks which one it is on.

Each subject has a module for POSIX and one for Windows, with the same names in them. This one has what every
run needs: streams, files, signals and the shell. `terminal` and `child` are imported only when they are used.
"""

import sys

if sys.platform == "win32":
    from life._system import windows as system
else:
    from life._system import posix as system

__all__ = ["system"]
