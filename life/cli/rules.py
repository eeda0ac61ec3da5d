"""`life rules`: lists the families of rules, the grids and the names, or explains one rule."""

import textwrap
from typing import Any, NamedTuple

from life._binding import formats
from life._binding.rules import CompiledRule, Rule, grid_of, names_by_rule, read_rule, suffix_of
from life._binding.values import Settings
from life.cli.arguments import Parser
from life.cli.console import json_text, note
from life.cli.options import add_json, add_marks

TEXT_WIDTH = 78
JSON_KEYS = (
    "rule",
    "family",
    "states",
    "range",
    "state_names",
    "grid",
    "tiling",
    "alternates",
    "isotropic",
    "names",
)

WITH_OWN_GRIDS = ("Larger than Life", "triangular", "alternating")  # they may refuse a grid, or enlarge it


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
    "isotropic hexagonal": Family(
        "B2o/S2m34H",
        "Counts out of six neighbours, where a letter after 2, 3 or 4 picks a shape: o if they lie side by "
        "side, p if they are spread evenly, and m for the rest. A minus picks all the other shapes.",
    ),
    "tripod": Family(
        "B1/S12HT",
        "Counts for a birth (B) and for survival (S), out of three of a hexagon's neighbours: the north, the "
        "west and the south-east.",
    ),
    "triangular": Family(
        "B456/S34L",
        "Counts out of the twelve triangles that touch a cell, where x, y and z are 10, 11 and 12. A letter "
        "after the L picks fewer: E, V, I, O, B or R. A cell points down if its row and column add up to an "
        "even number. 34/456/3L has states that decay, as in Generations.",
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
    "elementary": Family(
        "E30",
        "Every row is a line of its own. A cell and the two beside it make a number from 0 to 7, and that "
        "bit of the rule's number, which is at most 255, is the cell's next state.",
    ),
    "Wolfram": Family(
        "W30",
        "A rule for a line of cells, with time running down the plane. The three cells above a dead one "
        "pick a bit of the number, which says whether it is born. No cell dies.",
    ),
    "Generations": Family(
        "345/2/4",
        "Counts for survival, then for a birth, then the number of states. Only state 1 counts as a "
        "neighbour. A cell that does not survive passes through each higher state, and is then dead.",
    ),
    "Larger than Life": Family(
        "R5,C0,M1,S34..58,B34..45,NM",
        "Counts for survival (S) and for a birth (B) over a range (R) of up to 500, in a neighbourhood of "
        "any shape (N). M1 counts the cell itself, and C gives states that decay as in Generations.",
    ),
    "alternating": Family(
        "B3/S23|B36/S23",
        "Two rules in turn: the first steps from even generations, and the second from odd ones. They have "
        "as many states and cells of one shape, and neither has B0. In a shell, quote the bar.",
    ),
    "table": Family(
        "WireWorld",
        "A file NAME.rule whose @TABLE lists neighbourhoods, each with the next state. It is sought beside "
        "the seed, in the folders of LIFE_RULES, among those that ship here, and then among Golly's.",
    ),
    "tree": Family(
        "NAME.rule",
        "A file whose @TREE finds the next state by asking for each neighbour's in turn. It is sought as a "
        "table is, and either can be given by its path.",
    ),
    "History": Family(
        "LifeHistory",
        "A rule of two states, with five more that show where cells have been, mark cells, and make walls. "
        "Odd states are alive. --no-marks reads it as two states, unless there are walls.",
    ),
    "Super": Family(
        "LifeSuper",
        "History with 26 states, which add labels, and colours that a newborn cell inherits. "
        "--no-marks reads it as two states, unless there are walls.",
    ),
    "Investigator": Family(
        "LifeInvestigator",
        "A rule of two states, with 19 more that stay or blink, and that force or forbid births and deaths "
        "beside them.",
    ),
    "JvN": Family(
        "JvN29",
        "John von Neumann's rule, in which signals run along wires and build new cells. Nobili32 and "
        "Hutton32 add wires that cross.",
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


def make_parser() -> Parser:
    parser = Parser(
        "life rules [RULE]",
        "Lists the families of rules, the grids and the names that --rule takes.\n"
        "With a RULE, explains that one.",
        ["life rules", "life rules tlife", "life rules 'b2s34h:K40*,30' --json"],
    )
    add_json(parser)
    add_marks(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    if options.rule is None:
        names = names_by_rule()
        print(json_text(_listing_as_json(names)) if options.json else _listing(names))
    else:
        rule = Rule(options.rule, marks=not options.no_marks)
        if grid_of(rule) and rule.family in WITH_OWN_GRIDS:
            grid = formats.load(None, formats.Request(rule=rule), Settings(), note).info()
            rule = Rule(rule.rule + suffix_of(grid))
        print(
            json_text({key: getattr(rule, key) for key in JSON_KEYS}) if options.json else _description(rule)
        )
    return 0


def _listing_as_json(names: dict[str, list[str]]) -> dict[str, Any]:
    return {
        "families": [{"family": name, **family._asdict()} for name, family in FAMILIES.items()],
        "names": {name: rule for rule in names for name in names[rule]},
    }


def _listing(names: dict[str, list[str]]) -> str:
    """The names are so many that they come first, to leave the rest on the screen."""
    lines = ["Names", *(f"  {', '.join(names[rule]):30} {rule}" for rule in names), "", "Families"]
    for name, family in FAMILIES.items():
        lines += [f"  {name}, such as {family.example}", _paragraph(family.explanation, "    ")]
    lines += ["", "Grids, as a suffix to any rule", *(f"  {suffix:11}{GRIDS[suffix]}" for suffix in GRIDS)]
    return "\n".join([*lines, "", "`life rules RULE` explains one, and `life SEED --rule RULE` plays it."])


def _description(rule: Rule) -> str:
    compiled, grid = read_rule(rule)
    lines = [rule.rule + (rule.grid or "")]
    lines += [f"Known as: {', '.join(rule.names)}"] if rule.names else []
    lines += [f"Family: {rule.family}", f"States: {rule.states}"]
    lines += [f"{state:5}  {name}" for state, name in enumerate(rule.state_names) if name and rule.states > 2]
    lines += [f"Range: {rule.range}"] if rule.range > 1 else []
    lines += [f"Grid: {grid.space}"] if grid else []
    words = " ".join([FAMILIES[rule.family].explanation, *_remarks(compiled)])
    return "\n".join([*lines, "", _paragraph(words)])


def _remarks(rule: CompiledRule) -> list[str]:
    remarks = []
    if rule.marked_states:
        remarks.append(f"Without --no-marks, or with walls, it keeps all {rule.marked_states} states.")
    if rule.counts not in ("", rule.text):
        remarks.append(f"This one is the same as {rule.counts}.")
    if rule.is_table and not (rule.is_isotropic or rule.has_apgcodes):  # the second holds on hexagons too
        remarks.append("It is not isotropic: a pattern may evolve otherwise once it is turned or flipped.")
    if rule.has_b0 and rule.states > 2:
        remarks.append("Empty space comes alive, so it runs only on a field.")
    elif rule.has_b0:
        remarks.append(
            f"Empty space {'comes alive and dies in turn' if rule.blinks else 'comes alive and stays so'}. "
            "On the plane, the cells shown are those that differ from it."
        )
    return remarks


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, TEXT_WIDTH, initial_indent=indent, subsequent_indent=indent)
