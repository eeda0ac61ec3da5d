# The extension module that setup.py builds. Its contents are those of csrc/game_of_life.h.
from typing import Any

ffi: Any
lib: Any
