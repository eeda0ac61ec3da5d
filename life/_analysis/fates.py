"""A cell's fate in a sentence, and what there is to say about the rule that decides it."""

from __future__ import annotations

from collections.abc import Sequence

from life._analysis.wording import listed
from life._binding.counting import Condition, Counting, Fate, Forecast, Outlook, Run

LONGEST_RULE_NAMED = 32
MOST_COUNTS_LISTED = 9
COMPASS = ("north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east")

LETTERS = {Fate.SURVIVES: "S", Fate.BORN: "B", Fate.LONELY: "L", Fate.CROWDED: "C"}
LEGEND = [f"{letter} {fate.value}" for fate, letter in LETTERS.items()]
OUTCOMES = {
    Fate.SURVIVES: "survives",
    Fate.BORN: "is born",
    Fate.LONELY: "dies",
    Fate.CROWDED: "dies",
    Fate.EMPTY: "is not born",
}


def sentence(forecast: Forecast, x: int, y: int) -> str:
    """It gives the count as the reason only where the count alone would give what the engine did."""
    cell, counting = forecast.at(x, y), forecast.counting
    has_states = counting.rule.states > 2
    being = f"in {_state(forecast, cell.state)}" if has_states else "alive" if cell.alive else "dead"
    text = f"Row {y}, col {x} is {being} with {_count(counting, cell.neighbours)}{_verdict(counting, cell)}."
    changes = has_states and cell.next_state != cell.state
    return f"{text} It goes to {_state(forecast, cell.next_state)}." if changes else text


def _verdict(counting: Counting, cell: Outlook) -> str:
    condition = counting.conditions[cell.alive]
    outcome, rule = OUTCOMES[cell.fate], _rule(counting)
    if not counting.has_counts:
        return "" if counting.rule.states > 2 else f", and {outcome}"
    if _has_decay(counting) and cell.state > 1:
        return f", but under {rule} a dying cell fades whatever its count"
    if _holds(condition.in_some_shapes, cell.neighbours):
        return f", and {outcome}: under {rule}, with {cell.neighbours} it matters where they are"
    if _holds(condition.always, cell.neighbours) != counting.rule.is_alive[cell.next_state]:
        return f", but {outcome}: here the marks override the count"
    why = f"is {cell.fate.value} and " if cell.fate in (Fate.LONELY, Fate.CROWDED) else ""
    return f", so it {why}{outcome}: under {rule}, {_requirement(condition, alive=cell.alive)}"


def summary(counting: Counting) -> list[str]:
    """The counts that the rule asks for, if there are any."""
    if not counting.has_counts:
        return []
    birth, survival = (_requirement(counting.conditions[alive], alive=alive) for alive in (False, True))
    return [f"Under {_rule(counting)}, {survival}; {birth}."]


def remarks(counting: Counting) -> list[str]:
    """All that differs from Life in what is counted, and in how much the count tells."""
    return [*caveats(counting), *_on_neighbourhood(counting)]


def caveats(counting: Counting) -> list[str]:
    """Where the rule is more than a count."""
    found = []
    if any(condition.in_some_shapes for condition in counting.conditions):
        found.append("This rule is more than a count: where the neighbours are matters too.")
    if counting.shows_differences:
        found.append(
            "Empty space comes alive under this rule, so here a cell is called alive, and counted, "
            "if it differs from the background."
        )
    if counting.rule.has_marks:
        found.append("Odd states are alive, and a wall kills the cells beside it whatever their count.")
    elif _has_decay(counting):
        found.append(
            "Only state 1 is alive: a cell that dies fades through the others before it can be born."
        )
    elif counting.rule.states > 2:
        found.append(
            "This rule is more than a count: it goes by the neighbours' states. "
            "Any state but 0 is called alive here, and counted."
        )
    if not counting.has_counts:
        found.append("Lonely and crowded only say that a cell dies among few or many.")
    return found


def _on_neighbourhood(counting: Counting) -> list[str]:
    places = counting.places
    if (
        counting.reach != (1, 1)
        or counting.counts_itself
        or counting.is_weighted
        or counting.rule.is_triangular
    ):
        itself = ", the cell itself among them" if counting.counts_itself else ""
        weighted = ", each by its weight" if counting.is_weighted else ""
        return [f"A count covers {places} cells within a range of {counting.rule.range}{itself}{weighted}."]
    points = [point for point, bit in zip(COMPASS, f"{counting.nearest:09b}", strict=True) if bit == "1"]
    return [f"A cell's neighbours are to its {listed(points, 'and')}."] if 0 < places < 8 else []


def _requirement(condition: Condition, *, alive: bool) -> str:
    choices = [_counts(condition.always)] if condition.always else []
    if condition.in_some_shapes:
        choices.append(f"{_counts(condition.in_some_shapes)} in some shapes")
    verb = "survives" if alive else "is born"
    return f"a cell {verb} with {', or with '.join(choices)}" if choices else f"no cell {verb}"


def _counts(runs: Sequence[Run]) -> str:
    if len(runs) > MOST_COUNTS_LISTED:
        return f"some counts from {runs[0][0]} to {runs[-1][1]}"
    words = [f"{least} to {most}" if least < most else str(least) for least, most in runs]
    return listed(words, "or")


def _has_decay(counting: Counting) -> bool:
    """Whether there are states beyond 1, and none of them is alive."""
    return counting.rule.states > 2 and sum(counting.rule.is_alive) == 1


def _holds(runs: Sequence[Run], count: int) -> bool:
    return any(least <= count <= most for least, most in runs)


def _count(counting: Counting, count: int) -> str:
    if counting.is_weighted:
        return f"a weighted count of {count}"
    if counting.counts_itself:
        return f"a count of {count}"
    return f"{count} live neighbour{'' if count == 1 else 's'}"


def _state(forecast: Forecast, state: int) -> str:
    name = forecast.counting.rule.state_names[state]
    return f"state {state} ({name})" if name else f"state {state}"


def _rule(counting: Counting) -> str:
    """Differences from a background follow other counts than those in the rule's name."""
    name = counting.rule.text if len(counting.rule.text) <= LONGEST_RULE_NAMED else "this rule"
    if counting.rule.alternates:
        return f"{name} in this generation"
    return f"{name} on its present background" if counting.shows_differences else name
