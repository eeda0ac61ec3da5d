"""The two lines under the game: where it stands, and the main keys. Each says less in a narrow window."""

import math
from collections.abc import Iterable, Sequence

from life._core.handle import window_of
from life._core.rules import LIFE
from life._core.values import MIB
from life.player import pen
from life.player.explorer import Explorer
from life.player.game import Game
from life.player.view import overlap

SEPARATOR = " | "

PLAYING_HINTS = (
    "Space pause",
    "+ - speed",
    "i o zoom",
    "f fit",
    "e draw",
    "l library",
    "g go to",
    "F follow",
)
PAUSED_HINTS = (
    "Space play",
    "n next",
    "b back",
    "g go to",
    "e draw",
    "l library",
    "w save",
    "i o zoom",
    "f fit",
    "y why",
    "v select",
    "O open",
)
DRAWING_HINTS = (
    "Enter toggle",
    "Arrows move",
    "Space play",
    "u undo",
    "w save",
    "l stamp",
    "v select",
    "c clear",
    "* random",
)
STAMPING_HINTS = (
    "Enter stamp",
    "t turn",
    "m mirror",
    "N B phase",
    "Esc done",
    "Arrows move",
    "u undo",
    "Space play",
)
MOVING_HINTS = ("Enter put down", "Arrows move", "Esc put back", "t turn", "m mirror", "N B phase")
SELECTING_HINTS = (
    "C copy",
    "X cut",
    "Enter move",
    "t turn",
    "Del erase",
    "I identify",
    "W save",
    "m mirror",
    "Esc done",
)
EXPLAINING_HINTS = ("n next", "Arrows move", "Enter toggle", "b back", "Space play")
STATE_HINT = ", . state"
WAITING_HINTS = ("Esc cancel",)
ALWAYS_HINTED = ("? keys", "q quit")


def brief(count: int, digits: int = 9) -> str:
    """Exact up to so many digits. Past them, a `~` shows that it is rounded."""
    text = str(count)
    if len(text) <= digits:
        return text
    kept, exponent = text[:3].rstrip("0"), len(text) - 1
    mark = "~" if text[3:].strip("0") else ""
    return f"{mark}{kept[0]}.{kept[1:]}".rstrip(".") + f"e{exponent}"


def status_line(explorer: Explorer, columns: int) -> str:
    game = explorer.game
    generation, population = game.generation, game.population
    counts = [
        f"Generation {generation}, population {population}",
        f"Generation {brief(generation, 15)}, population {brief(population, 15)}",
        f"Gen {brief(generation)}, pop {brief(population)}",
        f"G{brief(generation, 5)} P{brief(population, 5)}",
    ]
    (pace, short_pace), (fate, short_fate) = _pace(game), _fate(game)
    choices = [
        (counts[0], pace, fate),
        (counts[0], short_pace, fate),
        (counts[1], short_pace, fate),
        (counts[2], short_pace, fate),
        (counts[2], short_pace, short_fate),
        (counts[3], short_pace, short_fate),
    ]
    lines = [SEPARATOR.join(filter(None, parts)) for parts in choices]
    if explorer.editor and game.info.states > 2:
        lines = [SEPARATOR.join([line, pen.label(explorer)]) for line in lines[1:]]  # it is paused
        lines.append(f"{counts[3]} {pen.label(explorer)}"[:columns])
    line = next((line for line in lines if len(line) <= columns), " ".join(choices[-1]))
    aside = _as_many_as_fit(_circumstances(explorer), SEPARATOR, columns - len(line) - len(SEPARATOR))
    return line + aside.rjust(columns - len(line))


def hint_line(explorer: Explorer, columns: int) -> str:
    game, editor = explorer.game, explorer.editor
    hints: Sequence[str] = PAUSED_HINTS if game.paused else PLAYING_HINTS
    if saving := explorer.saving:
        hints = (
            ["Cancelling the save"]
            if saving.cancelled
            else [f"Saving: {saving.written // MIB} MiB", *WAITING_HINTS]
        )
    elif game.jump:
        hints = WAITING_HINTS
    elif editor and (editor.selection or editor.lift):
        hints = SELECTING_HINTS if editor.selection else MOVING_HINTS
    elif explorer.explainer and not (editor and editor.stamp):
        hints = [*explorer.explainer.legend, "y done", *(EXPLAINING_HINTS if game.paused else PLAYING_HINTS)]
    elif editor:
        hints = STAMPING_HINTS if editor.stamp else DRAWING_HINTS
        if game.info.states > 2 and not editor.stamp:
            hints = [hints[0], STATE_HINT, *hints[1:]]
    last = _as_many_as_fit(ALWAYS_HINTED, "  ", columns)
    last = f"{_as_many_as_fit(_part_in_view(explorer), '  ', columns - len(last) - 2)}  {last}".strip()
    return f"{_as_many_as_fit(hints, '  ', columns - len(last) - 2)}  {last}".strip()


def _part_in_view(explorer: Explorer) -> list[str]:
    """For a field that the window cuts off."""
    info = explorer.game.info
    left, top, right, bottom = overlap(explorer.view.box, explorer.world)
    axes = ("rows", top, bottom, info.height), ("columns", left, right, info.width)
    return [
        f"{name} {first}-{last} of {total}" for name, first, last, total in axes if last - first + 1 < total
    ]


def _pace(game: Game) -> tuple[str, str]:
    if jump := game.jump:
        percent = f"{math.floor(100 * jump.progress)}%"
        return f"going to {brief(jump.target)}: {percent}", f"going: {percent}"
    return (f"paused ({game.pace})", "paused") if game.paused else (str(game.pace), str(game.pace))


def _fate(game: Game) -> tuple[str, str]:
    """In full, and in a word or two."""
    cycle = game.verdict.cycle
    if cycle is None:
        is_new = game.generation == game.history.origin.generation
        return ("", "") if game.population or is_new or _can_revive(game) else ("died", "died")
    since = brief(cycle.since)
    if cycle.period == 1 and game.population == 0 and game.generation >= cycle.since:
        return f"died at {since}", "died"
    if game.generation < cycle.since + cycle.period:
        return "", ""
    if cycle.period == 1:
        return f"still since {since}", "still"
    return f"repeats from {since}, period {cycle.period}", f"period {cycle.period}"


def _can_revive(game: Game) -> bool:
    return game.info.is_field and game.universe.rule().has_b0


def _circumstances(explorer: Explorer) -> list[str]:
    """The most important first."""
    info, scale = explorer.game.info, explorer.view.scale
    parts = []
    if editor := explorer.editor:
        if editor.selection:
            parts.append("{}x{} selected".format(*map(brief, window_of(editor.selection.box)[2:])))
        if editor.stamp and editor.stamp.phase:
            parts.append(f"phase {editor.stamp.phase:+}")
        x, y = (f"{'-' * (value < 0)}{brief(abs(value))}" for value in editor.cursor)
        parts.append(f"row {y}, col {x}")
    if scale:
        parts.append(f"{1 << -scale}:1" if scale < 0 else f"1:{1 << scale}" if scale < 14 else f"1:2^{scale}")
    if explorer.following:
        parts.append("following")
    if info.rule != LIFE:
        parts.append(info.rule)
    return [*parts, explorer.title, info.space]


def _as_many_as_fit(parts: Iterable[str], separator: str, columns: int) -> str:
    line = ""
    for part in filter(None, parts):
        longer = line + separator + part if line else part
        line = longer if len(longer) <= columns else line
    return line
