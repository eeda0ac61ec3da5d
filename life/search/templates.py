"""The template for each kind of search, and the ties that a symmetry adds."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from life._errors import LifeValueError
from life._geometry import Box, Shift, window_of
from life._sat.symmetry import (
    FLIP,
    HALF_TURN,
    MIRROR,
    QUARTER_TURN,
    TRANSPOSE,
    Turn,
    about_middle,
    allows,
    turned,
)
from life._sat.template import ALIVE, DEAD, Cells, Frame, Template, cells_in, moved
from life.search.pictures import Picture
from life.search.spaces import Space

PLAIN = "C1"
# The turns that generate each, about the middle of the box.
SYMMETRIES: dict[str, list[Turn]] = {
    PLAIN: [],
    "C2": [HALF_TURN],
    "C4": [QUARTER_TURN],
    "D2_+": [MIRROR],
    "D2_x": [TRANSPOSE],
    "D4_+": [MIRROR, FLIP],
    "D4_x": [TRANSPOSE, HALF_TURN],
    "D8": [MIRROR, TRANSPOSE],
    "glide": [],
    "gutter": [MIRROR],
}
FOR_SHIPS = ("glide", "gutter")
SLIDING = (PLAIN, "D2_+", "D2_x", "gutter")  # they leave a pattern free to move towards the top
LEAST_FREEDOM = 30  # free cells in a guess; a larger one that holds it is still solved at once
MOST_FREEDOM = 0.7  # of the problem's


def symmetry_name(text: object) -> str:
    for name in SYMMETRIES:
        if isinstance(text, str) and text.strip().lower() == name.lower():
            return name
    raise LifeValueError(f"{text!r:.40} is not a symmetry: write one of {', '.join(SYMMETRIES)}")


def free(space: Space, box: Box, generations: int, taken: int = ALIVE) -> Template:
    """Any run that stays in the box. Its variables come after `taken`."""
    variables, outside = count(taken + 1), dict.fromkeys(cells_in(space.around(box)), DEAD)
    frames = [outside | dict(zip(cells_in(box), variables, strict=False)) for _ in range(generations + 1)]
    return Template(space.tables, box, frames, space.seams(box))


def recurring(space: Space, box: Box, period: int, shift: Shift, symmetry: str) -> Template:
    template = free(space, box, period)
    first, last, (dx, dy) = template.frames[0], template.frames[-1], shift
    cells = last.keys() | moved(first, shift)
    pairs = [(first.get((x - dx, y - dy), DEAD), last.get((x, y), DEAD)) for x, y in cells]
    slides = symmetry in SLIDING or (symmetry == "glide" and not dx)
    template = template._replace(shift=shift, slides=slides, slides_across=symmetry == PLAIN)
    return symmetric(space, template, symmetry).tied(pairs)


def ending_in(space: Space, box: Box, generations: int, cells: Cells) -> Template:
    template = free(space, box, generations)
    template.frames[-1] = {cell: ALIVE if cell in cells else DEAD for cell in template.frames[-1]}
    return template._replace(may_be_empty=True)


def open_parent(space: Space, box: Box, cells: Cells) -> Template:
    """One step to what the box holds, from any cells at all, whatever they make outside it."""
    around = box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1
    before = dict(zip(cells_in(around), count(ALIVE + 1)))
    after = {cell: ALIVE if cell in cells else DEAD for cell in cells_in(box)}
    return Template(space.tables, around, [before, after], may_be_empty=True)


def drawn(space: Space, picture: Picture) -> Template:
    taken = max(abs(literal) for frame in picture.frames for literal in (ALIVE, *frame.values()))
    template = free(space, (0, 0, picture.width - 1, picture.height - 1), len(picture.frames) - 1, taken)
    return template._replace(frames=[a | b for a, b in zip(template.frames, picture.frames, strict=True)])


def with_known(template: Template, known: Picture | None) -> Template:
    """The picture goes in the middle of the box."""
    if known is None:
        return template
    left, top, width, height = window_of(template.box)
    if known.width > width or known.height > height:
        raise LifeValueError(
            f"the known cells are {known.width}x{known.height}, and the box only {width}x{height}"
        )
    dx, dy, first = left + (width - known.width) // 2, top + (height - known.height) // 2, template.frames[0]
    pairs = [(first[x + dx, y + dy], literal) for (x, y), literal in known.frames[0].items()]
    return template.tied(pairs)._replace(slides=False, slides_across=False) if pairs else template


def symmetric(space: Space, template: Template, symmetry: str) -> Template:
    """A rule keeps a symmetry that it has, so every generation is tied. A twisted grid or a tube may not."""
    if fault := misfit(space, template.box, template.period, template.shift, symmetry):
        raise LifeValueError(f"the symmetry {symmetry} {fault}")
    frames = template.frames[:1] if space.grid.is_twisted or space.grid.edges == "tube" else template.frames
    moves = [about_middle(turn, template.box) for turn in SYMMETRIES[symmetry]]
    cells = cells_in(template.box)
    pairs = [(frame[cell], frame[move(cell)]) for move in moves for frame in frames for cell in cells]
    if symmetry == "gutter":
        middle = (template.box[0] + template.box[2]) // 2
        pairs += [(frame[x, y], DEAD) for frame in frames for x, y in cells if x == middle]
    elif symmetry == "glide":
        pairs += _glide_pairs(template)
    return template.tied(pairs) if pairs else template


def misfit(space: Space, box: Box, period: int, shift: Shift | None, symmetry: str) -> str | None:
    """Why such a search cannot have the symmetry, if so."""
    _, _, width, height = window_of(box)
    dx, dy = shift or (0, 0)
    turns = [TRANSPOSE if dx else MIRROR] if symmetry == "glide" else SYMMETRIES[symmetry]
    if symmetry in FOR_SHIPS and not (dx or dy):
        return "is only for spaceships"
    if any(turned([(dx, dy)], turn) != {(dx, dy)} for turn in turns):
        return "would turn this spaceship off its course"
    if not all(allows(space.tables, turn) for turn in turns):
        return f"is not one that {space.rule.text} keeps"
    if width != height and any(turn[1] for turn in turns):
        return f"needs a square box, not {width}x{height}"
    if symmetry == "gutter" and width % 2 == 0:
        return "needs an odd width, with the empty column in the middle"
    if symmetry == "glide" and (period % (2 * len(space.tables)) or (dx + dy) % 2):
        return "needs a period and a distance that can be halved, as in 2c/4"
    return None


def guesses(space: Space, box: Box, period: int, shift: Shift, symmetry: str) -> Iterator[Template]:
    """Smaller boxes, and more symmetry, from the fewest free cells up. Whatever fits one fits the problem."""
    left, top, width, height = window_of(box)
    if symmetry == PLAIN:
        sizes = {size for n in range(3, max(width, height) + 1) for size in _sizes(n, width, height)}
        boxes = [(left, top, left + w - 1, top + h - 1) for w, h in sizes]
        kinds = [name for name in SYMMETRIES if name != "gutter"]
    else:
        boxes = [(left + n, top + n, box[2] - n, box[3] - n) for n in range(1, (min(width, height) - 1) // 2)]
        kinds = [symmetry]
    ranked = sorted((_freedom(each, kind), kind, each) for each in boxes for kind in kinds)
    least, most = LEAST_FREEDOM / period, MOST_FREEDOM * _freedom(box, symmetry)
    for freedom, kind, each in ranked:
        if least <= freedom <= most and not misfit(space, each, period, shift, kind):
            yield recurring(space, each, period, shift, kind)


def _sizes(side: int, width: int, height: int) -> list[tuple[int, int]]:
    """A square, and the same a column narrower, since a mirror may lie on cells or between them."""
    return [(min(side, width) - narrower, min(side, height)) for narrower in (0, 1) if min(side, width) > 1]


def _freedom(box: Box, symmetry: str) -> float:
    _, _, width, height = window_of(box)
    images = 2 if symmetry in FOR_SHIPS else int(symmetry[1])
    return width * height / images


def _glide_pairs(template: Template) -> list[tuple[int, int]]:
    """After half its period, the ship is its own mirror image, half as far on."""
    dx, dy = template.shift or (0, 0)
    mirror = about_middle(TRANSPOSE if dx else MIRROR, template.box)
    shift_x = dx // 2
    shift_y = (dx + dy) // 2 - shift_x
    pairs = []
    for frame, later in zip(template.frames, template.frames[template.period // 2 :], strict=False):
        image: Frame = {(x + shift_x, y + shift_y): frame[mirror((x, y))] for x, y in frame}
        pairs += [(image.get(cell, DEAD), later.get(cell, DEAD)) for cell in image.keys() | later.keys()]
    return pairs
