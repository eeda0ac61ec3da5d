"""Exact whole numbers, from what a user types and from what a program passes."""

from life._core.native import lib
from life._errors import LifeTypeError, LifeValueError, TooBigError

MAX_DIGITS: int = lib.LIFE_MAX_GENERATION_DIGITS
COUNT_LIMIT: int = 10**MAX_DIGITS
EXACT_FLOAT_LIMIT = 2**53


def parse_count(text: str) -> int:
    """Reads `1000`, `1_000`, `1e9`, `2.5e6`, `10^30` or `2**64` exactly."""
    spelling = text.strip().lower().replace("_", "").replace("**", "^")
    count = _read_power(spelling) if "^" in spelling else _read_decimal(spelling)
    if count is None:
        raise LifeValueError(f"{text!r} is not a count: write a whole number such as 1000, 1e9 or 2^64")
    if count >= COUNT_LIMIT:
        raise TooBigError(f"{text[:40]} is too big: a count must be below 10^{MAX_DIGITS}")
    return count


# The readers give None for nonsense, and COUNT_LIMIT in place of a number too big to be worth working out.


def _read_digits(digits: str) -> int | None:
    if not (digits.isascii() and digits.isdigit()):
        return None
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) <= MAX_DIGITS else COUNT_LIMIT


def _read_decimal(spelling: str) -> int | None:
    mantissa, marker, exponent_text = spelling.partition("e")
    whole, point, fraction = mantissa.partition(".")
    if point and not marker:
        return None  # 1.000 is a thousand in much of the world
    fraction = fraction.rstrip("0")
    digits = _read_digits(whole + fraction)
    exponent = _read_digits(exponent_text.removeprefix("+")) if marker else 0
    if digits is None or exponent is None or exponent < len(fraction):
        return None
    return int(digits * 10 ** min(exponent - len(fraction), MAX_DIGITS))


def _read_power(spelling: str) -> int | None:
    power = 1
    for term in reversed(spelling.split("^")):
        base = _read_digits(term.strip())
        if base is None:
            return None
        power = min(base ** min(power, COUNT_LIMIT.bit_length()), COUNT_LIMIT)
    return power


def whole_number(value: object, name: str, least: int | None = None) -> int:
    """Checks an argument. A float such as 1e9 passes only if it is surely the number that was written."""
    if isinstance(value, float) and value.is_integer():
        if abs(value) > EXACT_FLOAT_LIMIT:
            raise LifeValueError(f"{name} is a float too big to be exact: write 10**30 rather than 1e30")
        value = int(value)
    if not hasattr(value, "__index__") or getattr(value, "ndim", 0) != 0:
        raise LifeTypeError(f"{name} must be a whole number, not {value!r:.40}")
    number = int(value.__index__())
    if least is not None and number < least:
        raise LifeValueError(f"{name} must be {least} or more")
    return number


def generation_count(value: object) -> int:
    count = whole_number(value, "generations", least=0)
    if count >= COUNT_LIMIT:
        raise TooBigError(f"too many generations: a count must be below 10^{MAX_DIGITS}")
    return count
