"""Puts what `identify` found into plain words."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from life._analysis.names import kind_of, label_of
from life._binding.analysis import MAX_GENERATIONS, MAX_POPULATION, MAX_SIDE, Finding, speed_of
from life._binding.rules import CompiledRule

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from life._analysis.identity import Identity

GROWING = ("gun", "puffer")
NO_CODES = "The rule is not isotropic, so its objects have no apgcodes."
NO_OBJECTS = (
    "With walls, a long range, triangles, two rules in turn or a table of many states, "
    "objects are not told apart, and have no apgcodes."
)
LOOK_FURTHER = "Allow more generations to look further."
MAY_NEVER_REPEAT = "More generations cannot help if it grows for ever or flies apart."
BEYOND_PROOF = "No proof here covers such growth, so more generations are unlikely to help."
SEEN = {
    "bounded": "stayed bounded",
    "linear": "grew linearly",
    "quadratic": "grew quadratically",
    "irregular": "grew, but neither linearly nor quadratically",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def listed(words: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else words[0]


def table(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """`alignment` has < or > for each column but the last, which is left as it is."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(alignment))] if rows else []
    formats = [f"{side}{width}" for side, width in zip(alignment, widths, strict=False)]
    return ["  ".join(map(format, row, [*formats, ""])).rstrip() for row in rows]


def on_plane(found: Identity, rule: CompiledRule, start: int) -> str:
    """`start` is the seed's own generation. What came before it is not known."""
    objects = _object_rows(found, rule) if found.kind in GROWING else _contents(found, rule)
    return "\n".join([*_fate_on_plane(found, found.objects, start), *objects])


def unnamed_on_plane(found: Identity, objects: Mapping[str, int] | None, start: int) -> str:
    """An apgcode stands for an object in any orientation, so here it tells only the object's kind."""
    kinds = Counter[str]()
    for code, count in (objects or {}).items():
        kinds[kind_of(code)] += count
    tally = ", ".join(counted(count, kind) for kind, count in kinds.most_common())
    is_many = found.kind in GROWING or sum(kinds.values()) > 1 or found.kind == "settles"
    lines = [*_fate_on_plane(found, objects, start), *([f"  {tally}"] if tally and is_many else [])]
    return "\n".join(lines if found.kind == "dies" else [*lines, NO_CODES])


def whole_on_plane(found: Identity, start: int) -> str:
    lines = _fate_on_plane(found, None, start)
    return "\n".join(lines if found.kind == "dies" else [*lines, NO_OBJECTS])


def with_details(found: Identity, words: str) -> str:
    """Its words so far, then the name of a pattern that does not last, or the statistics of one that does."""
    is_start = found.name and found.kind in ("settles", "dies", "unknown")
    naming = [f"The library has it as {found.name}."] if is_start else []
    return "\n".join([words, *naming, *table([row for row in _statistic_rows(found) if row[1]], "<")])


def _statistic_rows(found: Identity) -> list[tuple[str, str]]:
    """What is missing, or goes without saying, is empty."""
    cycles, least, most = (found.period or 0) > 1, found.min_population, found.max_population
    has_rotor = cycles and found.rotor is not None
    return [
        (
            "Population",
            "" if least is None or not cycles else f"{least:,}" + f" to {most:,}" * (least != most),
        ),
        ("Box", "{}x{}".format(*found.box) if found.box else ""),
        ("Heat", f"{found.heat:,.2f}" if cycles and found.heat is not None else ""),
        ("Rotor", counted(found.rotor or 0, "cell") if has_rotor else ""),
        ("Stator", counted(found.stator or 0, "cell") if has_rotor else ""),
        ("Volatility", f"{found.volatility:.2f} (strict {found.strict_volatility:.2f})" if has_rotor else ""),
        ("Mod", f"{found.mod}" if cycles and found.mod else ""),
        ("Symmetry", found.symmetry or ""),
        ("Least rule", found.min_rule or ""),
        ("Greatest rule", found.max_rule or ""),
    ]


def _growth(found: Identity, output: Mapping[str, int] | None) -> list[str]:
    is_rake = found.kind == "puffer" and output and all(kind_of(code) == "spaceship" for code in output)
    noun = "growing spaceship" if found.tail_displacement else "rake" if is_rake else found.kind
    nature = f"It is a {noun} with period {found.period}"
    completion = f"It is complete at generation {found.settles_at}, with {_cells(found)}."
    return [
        f"{nature}: {found.name}" if found.name else f"{nature}.",
        *([] if found.settles_at is None else [completion]),
        *_motion(found),
        *(["Its engines go different ways."] if found.kind == "puffer" and not found.displacement else []),
        "In each period it makes:" if output else _trail(found),
    ]


def _trail(found: Identity) -> str:
    if found.tail_displacement and found.period:
        speed = speed_of(found.tail_displacement, found.period, found._tiling)
        return f"The far end of its trail follows at {speed}."
    return "It stretches a trail between its two ends."


def _fate_on_plane(found: Identity, objects: Mapping[str, int] | None, start: int) -> list[str]:
    if found.kind in GROWING:
        return _growth(found, objects)
    if found.kind == "settles":
        when = "has already settled by" if found.settles_at == start else "settles at"
        cycle = [f"From then on it has period {found.period}."] if found.period and found.period > 1 else []
        return [f"It {when} generation {found.settles_at}, with {_cells(found)}.", *cycle, *_motion(found)]
    return [_capitalised(_nature(found, start)), *_motion(found)]


def on_field(found: Identity, space: str, rule: CompiledRule, start: int) -> str:
    if found.kind == "settles":
        cycle = "stays as it is" if found.period == 1 else f"has period {found.period}"
        words = (
            f"it settles at generation {found.settles_at}, with {_cells(found)}.\nFrom then on it {cycle}."
        )
    elif found.kind == "oscillator" and not found.apgcode:
        words = f"it repeats from the start with period {found.period}, and has {_cells(found)}."
    else:
        words = _nature(found, start)
    why_not = (
        [NO_CODES if rule.has_objects else NO_OBJECTS] if found.population and not rule.has_apgcodes else []
    )
    return "\n".join([f"On the {space}, {words}", *_contents(found, rule, escaping=False), *why_not])


def unknown_on_plane(finding: Finding, first_population: int, generation: int, seen: str | None) -> str:
    if finding.verdict == "too big" and finding.population == 0:
        limit = (
            f"{MAX_POPULATION:,} cells" if first_population > MAX_POPULATION else f"{MAX_SIDE:,} cells across"
        )
        return f"Unknown: it is over the limit of {limit}."
    if finding.verdict == "unknown" and finding.collision_ahead:
        state = "all its objects were periodic, but a spaceship may yet hit another"
    else:
        state = "it was not proved to settle, or to be a gun or a puffer"
    lines = _observations(finding, first_population, seen)
    return "\n".join([f"Unknown: by generation {generation} {state}.", *lines, _way_out(finding, seen)])


def _way_out(finding: Finding, seen: str | None) -> str:
    if finding.verdict == "too big":
        return f"The limit is {MAX_POPULATION:,} cells."
    if finding.generation >= MAX_GENERATIONS:
        return f"The limit is {MAX_GENERATIONS:,} generations."
    is_hopeless = not finding.collision_ahead and (finding.is_beyond_proof or seen == "quadratic")
    return BEYOND_PROOF if is_hopeless else LOOK_FURTHER


def unknown_whole(finding: Finding, first_population: int, generation: int, seen: str | None) -> str:
    way_out = f"The limit is {MAX_POPULATION:,} cells." if finding.verdict == "too big" else MAY_NEVER_REPEAT
    heading = f"Unknown: by generation {generation} it was not proved to repeat as a whole."
    return "\n".join([heading, *_observations(finding, first_population, seen), way_out, NO_OBJECTS])


def _observations(finding: Finding, first_population: int, seen: str | None) -> list[str]:
    measured = [f"Measured, not proved: so far its population {SEEN[seen]}."] if seen else []
    return [
        _trend(first_population, finding.population if finding.generation else first_population),
        *measured,
    ]


def unknown_on_field(space: str, first_population: int, last_population: int, generation: int) -> str:
    return (
        f"Unknown: on the {space}, it had not repeated by generation {generation}.\n"
        f"{_trend(first_population, last_population)} {LOOK_FURTHER}"
    )


def _trend(first: int, last: int) -> str:
    if first == last:
        return f"It had {counted(last, 'cell')}, as at the start."
    return f"It went from {counted(first, 'cell')} to {last:,}."


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _cells(found: Identity) -> str:
    return counted(found.population or 0, "cell")


def _nature(found: Identity, start: int) -> str:
    if found.kind == "dies":
        return (
            "nothing is alive." if found.settles_at == start else f"it dies at generation {found.settles_at}."
        )
    noun = "an oscillator" if found.kind == "oscillator" else f"a {found.kind}"
    period = "" if found.kind == "still life" else f"period {found.period} and "
    names = ", ".join(filter(None, (found.name, found.apgcode)))
    return f"it is {noun} with {period}{_cells(found)}" + (f": {names}" if names else ".")


def _motion(found: Identity) -> list[str]:
    if not (found.displacement and found.period):
        return []
    dx, dy = found.displacement
    steps = [(abs(dx), "right" if dx > 0 else "left"), (abs(dy), "down" if dy > 0 else "up")]
    way = " and ".join(f"{distance} {direction}" for distance, direction in steps if distance)
    interval = "generation" if found.period == 1 else counted(found.period, "generation")
    return [f"It moves at {found.speed}: {way} every {interval}."]


def _contents(found: Identity, rule: CompiledRule, escaping: bool = True) -> list[str]:
    if not found.objects or found.objects == {found.apgcode: 1}:
        return []
    total = sum(found.objects.values())
    ships = sum(count for code, count in found.objects.items() if code.startswith(("xq", "ov_q")))
    leaving = f", of which {ships:,} {'escapes' if ships == 1 else 'escape'}"
    heading = counted(total, "object") + (leaving if escaping and ships and found.period is None else "")
    return [f"{heading}:", *_object_rows(found, rule)]


def _object_rows(found: Identity, rule: CompiledRule) -> list[str]:
    rows = [(f"{count:,}", label_of(code, rule), code) for code, count in (found.objects or {}).items()]
    return ["  " + line for line in table(rows, "><")]
