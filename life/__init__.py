"""Conway's Game of Life for the terminal and for Python, on a C core.

>>> import life
>>> life.pattern("acorn").step(5206).population
633
"""

# Every run of the `life` command passes through here, so each name is imported at its first use. For the
# same reason the modules on that path set TYPE_CHECKING themselves: importing `typing` takes longer than
# all of them together.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from life._analysis.identity import Identity
    from life._analysis.objects import Object
    from life._api.animation import Animation, animate
    from life._api.identify import identify
    from life._api.loading import load, parse, pattern, patterns
    from life._api.neighbours import neighbours
    from life._api.runs import Measures, measure, trajectory
    from life._api.step import step
    from life._api.universe import Bounds, Universe
    from life._api.view import view
    from life._api.workbench import Match
    from life._census import Census, census
    from life._check.verdict import Verdict, check
    from life._errors import LifeError, LifeWarning, RuleError, SeedError, TooBigError

__version__ = "0.1.0"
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
    "step",
    "trajectory",
    "view",
]

_EXPORTS = {
    "life._api.animation": ("Animation", "animate"),
    "life._api.runs": ("Measures", "measure", "trajectory"),
    "life._api.step": ("step",),
    "life._census": ("Census", "census"),
    "life._check.verdict": ("Verdict", "check"),
    "life._errors": ("LifeError", "LifeWarning", "RuleError", "SeedError", "TooBigError"),
    "life._api.identify": ("identify",),
    "life._analysis.identity": ("Identity",),
    "life._api.neighbours": ("neighbours",),
    "life._analysis.objects": ("Object",),
    "life._api.loading": ("load", "parse", "pattern", "patterns"),
    "life._api.universe": ("Bounds", "Universe"),
    "life._api.view": ("view",),
    "life._api.workbench": ("Match",),
}

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return globals().setdefault(name, getattr(__import__(module, fromlist=[name]), name))
        raise AttributeError(f"module 'life' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
