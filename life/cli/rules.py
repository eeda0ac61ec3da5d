"""`life rules`: lists the families of rules, the grids and the names, or explains one rule."""

import json
import textwrap
from typing import Any, NamedTuple

from life._core.rules import Rule, parse_rule, rule_names
from life.cli.options import JSON
from life.cli.parser import Command

TEXT_WIDTH = 78

COMMAND = Command(
    "life rules",
    "Lists the families of rules, the grids and the names that --rule takes.\n"
    "With a RULE, explains that one.",
    [JSON],
    ["life rules", "life rules tlife", "life rules 'b2s34h:K40*,30' --json"],
    operand="RULE",
)


class Family(NamedTuple):
    example: str
    explanation: str


FAMILIES = {
    "B/S": Family(
        "B36/S23",
        "A dead cell is born if its count of live neighbours, out of eight, is one of the digits after B. "
        "A live cell survives if it is one of those after S.",
    ),
    "Hensel": Family(
        "B2-a/S12",
        "Counts for a birth (B) and for survival (S), where letters after a count pick some of the shapes "
        "that so many neighbours can make. A minus picks all the other shapes.",
    ),
    "hexagonal": Family(
        "B2/S34H",
        "Counts for a birth (B) and for survival (S), out of six neighbours: all but the north-east and the "
        "south-west. Pictures show the cells as hexagons.",
    ),
    "von Neumann": Family(
        "B13/S012V",
        "Counts for a birth (B) and for survival (S), out of four neighbours: north, east, south and west.",
    ),
    "MAP": Family(
        "MAPHmlphg",
        "The next state for every neighbourhood, in base64: 86 characters for eight neighbours, 22 for six, "
        "or 6 for four.",
    ),
    "Wolfram": Family(
        "W30",
        "A rule for a line of cells, with time running down the plane. The three cells above a dead one "
        "pick a bit of the number, which says whether it is born. No cell dies.",
    ),
}
GRIDS = {
    ":P80,25": "dead edges",
    ":T80,25": "a torus: each edge meets the opposite one",
    ":T80+3,25": "a torus whose top and bottom meet 3 cells out of line",
    ":K80*,25": "a Klein bottle: its top and bottom meet mirrored",
    ":C80,25": "a cross-surface: both pairs of edges meet mirrored",
    ":S25": "a sphere: the top meets the left, and the bottom the right",
    ":T0,25": "a tube: a side of 0 goes on for ever",
}


def main(arguments: list[str]) -> int:
    options = COMMAND.parse(arguments)
    names = _names_by_rule()
    if options.rule is None:
        print(json.dumps(_listing_as_json(names)) if options.json else _listing(names))
    else:
        rule = parse_rule(options.rule)
        own_names = names.get(rule.counts or rule.text, [])
        print(json.dumps(_as_json(rule, own_names)) if options.json else _description(rule, own_names))
    return 0


def _names_by_rule() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in rule_names():
        names.setdefault(parse_rule(name).text, []).append(name)
    return names


def _listing_as_json(names: dict[str, list[str]]) -> dict[str, Any]:
    return {
        "families": [{"family": name, **family._asdict()} for name, family in FAMILIES.items()],
        "names": {name: rule for rule in names for name in names[rule]},
    }


def _listing(names: dict[str, list[str]]) -> str:
    lines = ["Families"]
    for name, family in FAMILIES.items():
        lines += [f"  {name}, such as {family.example}", _paragraph(family.explanation, "    ")]
    lines += ["", "Grids, as a suffix to any rule", *(f"  {suffix:11}{GRIDS[suffix]}" for suffix in GRIDS)]
    lines += ["", "Names", *(f"  {names[rule][0]:20}{rule}" for rule in names)]
    return "\n".join([*lines, "", "`life rules RULE` explains one, and `life SEED --rule RULE` plays it."])


def _as_json(rule: Rule, names: list[str]) -> dict[str, Any]:
    return {
        "rule": rule.text,
        "family": rule.family,
        "states": rule.states,
        "grid": (rule.grid and rule.grid.suffix) or None,
        "isotropic": rule.is_isotropic,
        "names": names,
    }


def _description(rule: Rule, names: list[str]) -> str:
    lines = [rule.text + (rule.grid.suffix if rule.grid else "")]
    lines += [f"Known as: {', '.join(names)}"] if names else []
    lines += [f"Family: {rule.family}", f"States: {rule.states}"]
    lines += [f"Grid: {rule.grid.space}"] if rule.grid else []
    return "\n".join([*lines, "", _paragraph(" ".join([FAMILIES[rule.family].explanation, *_remarks(rule)]))])


def _remarks(rule: Rule) -> list[str]:
    remarks = []
    if rule.counts not in ("", rule.text):
        remarks.append(f"This one is the same as {rule.counts}.")
    if not rule.is_isotropic:
        remarks.append("It is not isotropic: a pattern may evolve otherwise once it is turned or flipped.")
    if rule.has_b0:
        remarks.append(
            f"Empty space {'comes alive and dies in turn' if rule.blinks else 'comes alive and stays so'}. "
            "On the plane, the cells shown are those that differ from it."
        )
    return remarks


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, TEXT_WIDTH, initial_indent=indent, subsequent_indent=indent)
