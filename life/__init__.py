"""Conway's Game of Life for the terminal and for Python, on a C core.

>>> import life
>>> life.pattern("acorn").step(5206).population
633
"""

import importlib
from typing import TYPE_CHECKING

# Each name is imported at its first use, so that the `life` command pays only for what it needs.
if TYPE_CHECKING:
    from life import search
    from life._analysis.identify import identify
    from life._analysis.identity import Identity
    from life._analysis.objects import Object
    from life._arrays.neighbours import neighbours
    from life._arrays.runs import Measures, measure, trajectory
    from life._arrays.step import step
    from life._binding.rules import Rule
    from life._census import Census, census
    from life._check.verdict import Verdict, check
    from life._errors import LifeError, LifeWarning, RuleError, SeedError, TooBigError
    from life._pictures.film import Animation, animate
    from life._universe.find import Match
    from life._universe.loading import load, parse, pattern, patterns
    from life._universe.universe import Bounds, Universe
    from life._web.page import view

    __version__: str

__all__ = [
    "Animation",
    "Bounds",
    "Census",
    "Identity",
    "LifeError",
    "LifeWarning",
    "Match",
    "Measures",
    "Object",
    "Rule",
    "RuleError",
    "SeedError",
    "TooBigError",
    "Universe",
    "Verdict",
    "animate",
    "census",
    "check",
    "identify",
    "load",
    "measure",
    "neighbours",
    "parse",
    "pattern",
    "patterns",
    "search",
    "step",
    "trajectory",
    "view",
]

_EXPORTS = {
    "life._analysis.identify": ("identify",),
    "life._analysis.identity": ("Identity",),
    "life._analysis.objects": ("Object",),
    "life._arrays.neighbours": ("neighbours",),
    "life._arrays.runs": ("Measures", "measure", "trajectory"),
    "life._arrays.step": ("step",),
    "life._binding.rules": ("Rule",),
    "life._census": ("Census", "census"),
    "life._check.verdict": ("Verdict", "check"),
    "life._errors": ("LifeError", "LifeWarning", "RuleError", "SeedError", "TooBigError"),
    "life._pictures.film": ("Animation", "animate"),
    "life._universe.find": ("Match",),
    "life._universe.loading": ("load", "parse", "pattern", "patterns"),
    "life._universe.universe": ("Bounds", "Universe"),
    "life._web.page": ("view",),
}

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("life._binding.calls").version()
        if name == "search":
            return importlib.import_module("life.search")
        for module, names in _EXPORTS.items():
            if name in names:
                return globals().setdefault(name, getattr(importlib.import_module(module), name))
        raise AttributeError(f"module 'life' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
