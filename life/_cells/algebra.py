"""Crops and digests. Each costs by live cells or by the nodes of a tree, never by area."""

from __future__ import annotations

from life._core import workbench
from life._core.handle import Box, Handle

DIGEST_BYTES = 16


def cropped(handle: Handle, box: Box) -> Handle:
    """A copy that keeps only the cells in the box, where they are."""
    result = handle.copy()
    if bounds := result.bounds():
        left, top, right, bottom = bounds
        for outside in (
            (left, top, min(right, box[0] - 1), bottom),
            (left, top, right, min(bottom, box[1] - 1)),
            (max(left, box[2] + 1), top, right, bottom),
            (left, max(top, box[3] + 1), right, bottom),
        ):
            if outside[0] <= outside[2] and outside[1] <= outside[3]:
                result.erase(outside)
    return result


def digest(handle: Handle, *, position: bool, orientation: bool) -> str:
    """Its value is a promise to users, so none of this may change. See csrc/edit/digest.c."""
    import hashlib

    with handle:
        views, population = workbench.digest_sums(handle), handle.population()
        left, top, right, bottom = handle.bounds() or (0, 0, -1, -1)
    sides = [right - left + 1, bottom - top + 1]
    shape = [*sides, *views[0]] if orientation else [*sorted(sides), *min(views)]
    numbers = [population, *shape, *([left, top] if position else [])]
    return hashlib.sha256(" ".join(map(str, numbers)).encode()).hexdigest()[: 2 * DIGEST_BYTES]
