"""Films frames that the user has: an array of them, or a list of arrays or of universes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from life._binding.rules import Rule, plain_rule
from life._errors import LifeValueError
from life._ndarrays import as_numbers, check_no_channel, fill, without_marks
from life._operands import handle_for, handle_in, handle_of_array

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.handle import Handle
    from life._binding.rules import RuleLike

MAX_STATE = 255


def are_frames(frames: object) -> bool:
    """As against the most that there may be, which is a number."""
    is_collection = isinstance(frames, Iterable) or hasattr(frames, "__array__")
    return is_collection and not isinstance(frames, str) and getattr(frames, "ndim", None) != 0


def handles_of(
    frames: Any, edges: str | None, rule: RuleLike | None, marks: bool
) -> tuple[int, Iterator[Handle]]:
    """How many there are, and each in turn, which is good only until the next."""
    frames = frames if hasattr(frames, "__array__") else list(frames)
    if isinstance(frames, list) and frames and all(map(handle_in, frames)):
        return len(frames), _of_universes([handle_for(each, edges, rule, marks) for each in frames])
    numbers = as_numbers(frames)
    if numbers.ndim > 3:
        check_no_channel(numbers.shape)
    elif edges is None:
        check_no_channel(numbers.shape, ', or for such narrow frames name their edges, as in edges="torus"')
    if numbers.ndim != 3 or not numbers.size:
        raise LifeValueError(f"frames must have the shape (frames, rows, columns), not {numbers.shape}")
    handle = handle_of_array(numbers[0], edges=edges, rule=rule or _rule_to_show(numbers), marks=marks)
    return len(numbers), _of_arrays(numbers, handle)


def _of_universes(handles: list[Handle]) -> Iterator[Handle]:
    if any((each.rule(), each.size()) != (handles[0].rule(), handles[0].size()) for each in handles):
        raise LifeValueError("the frames must all have one rule and one size")
    return iter(handles)


def _of_arrays(numbers: NDArray[Any], handle: Handle) -> Iterator[Handle]:
    for generation, frame in enumerate(numbers):
        fill(handle, without_marks(frame, handle.rule().marked_states))
        handle.set_generation(generation)
        yield handle


def _rule_to_show(numbers: NDArray[Any]) -> Rule | None:
    """With no rule to say otherwise, different numbers are different states. 0 and 255 are still only two."""
    highest = numbers.max()
    if not highest > 1 or all(((frame == 0) | (frame == highest)).all() for frame in numbers):
        return None
    return Rule(plain_rule(int(min(highest, MAX_STATE)) + 1).text)
