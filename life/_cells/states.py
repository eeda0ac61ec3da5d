"""The states of a rule that has more than two."""

from life._errors import LifeValueError


def check_state(value: float, states: int) -> None:
    if not 0 <= value < states or value != int(value):
        shown = "so large a number" if abs(value) > 1 << 64 and isinstance(value, int) else value
        raise LifeValueError(f"{shown} is not a state: this rule's are the whole numbers 0 to {states - 1}")
