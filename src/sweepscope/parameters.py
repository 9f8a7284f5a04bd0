"""A method's parameters, declared once for the API, the CLI, the page and the model."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any, Literal

from sweepscope import limits
from sweepscope.errors import InputError, unknown

Value = bool | int | float | str | list[str] | None
Params = dict[str, Value]

# Enough digits to tell real settings apart, too few to keep 0.15000000000000002.
SIGNIFICANT_DIGITS = 12
FEWER_SETTINGS = "Use a wider step or a narrower range."


@dataclass(frozen=True)
class Parameter:
    """One parameter. A default of None means that it is chosen from the data, or is off."""

    name: str
    kind: Literal["int", "float", "bool", "choice", "text", "texts"]
    meaning: str
    default: Value = None
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    log: bool = False
    """Whether values are best compared by their ratio."""
    varies: bool = False
    """Whether a sweep or a tuning may vary it."""

    @property
    def numeric(self) -> bool:
        return self.kind in ("int", "float")

    def check(self, value: Any) -> Value:
        """The value as a plain Python object, or an InputError."""
        if value is None:
            return self.default
        if self.numeric:
            return self._check_number(value)
        if self.kind == "choice":
            if value not in self.choices:
                raise unknown(self.name, value, self.choices)
            return str(value)
        if self.kind == "bool" and value in (True, False):
            return bool(value)
        if self.kind == "text" and isinstance(value, str):
            return value
        if self.kind == "texts" and isinstance(value, Iterable):
            return [value] if isinstance(value, str) else [str(each) for each in value]
        wanted = "true or false" if self.kind == "bool" else "text"
        raise InputError(f"{self.name} must be {wanted}, not {value!r}.")

    def parse(self, text: str) -> Value | list[float]:
        """Read what a user typed. For numbers, `a:b[:step]` and `a,b,c` give a list."""
        if self.kind == "bool":
            return self.check({"true": True, "false": False}.get(text.lower(), text))
        if not self.numeric:
            return self.check(text)
        if ":" in text:
            return self._parse_range(text)
        numbers = [float(self._decimal(part)) for part in text.split(",")]
        return numbers if "," in text else self.check(numbers[0])

    def _check_number(self, value: Any) -> int | float:
        if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(f"{self.name} must be a finite number, not {value!r}.")
        number = float(value)
        if self.kind == "int" and not number.is_integer():
            raise InputError(f"{self.name} must be a whole number, not {number:g}.")
        if self.low is not None and number < self.low:
            raise InputError(f"{self.name} must be at least {self.low:.10g}, not {number:.10g}.")
        if self.high is not None and number > self.high:
            raise InputError(f"{self.name} must be at most {self.high:.10g}, not {number:.10g}.")
        if self.kind == "int":
            return int(number)
        # A float32 prints its shortest form, so np.float32(0.15) stays 0.15.
        return tidy(float(str(value)) if hasattr(value, "dtype") else number)

    def _decimal(self, text: str) -> Decimal:
        try:
            number = Decimal(text.strip())
        except InvalidOperation:
            number = Decimal("NaN")
        if not number.is_finite() or not math.isfinite(number):
            raise InputError(
                f"{self.name} takes a number, a range such as 3:50 or 25:500:25, or a list such "
                f"as 3,5,8; {text!r} is not a number."
            )
        return number

    def _parse_range(self, text: str) -> list[float]:
        first, last, *steps = (self._decimal(part) for part in text.split(":"))
        step = steps[0] if steps else Decimal(1)
        if len(steps) > 1 or float(step) <= 0 or last < first:
            raise InputError(
                f"{self.name}: write a range as first:last or first:last:step, from low to high "
                f"with a positive step, not {text!r}."
            )
        count = int((last - first) / step) + 1
        if count == 1 and first != last and not steps:
            raise InputError(
                f"{self.name}: {text!r} needs a step, as in {text}:{(last - first) / 10}."
            )
        limits.require_within(count, limits.SETTINGS, f"settings of {self.name}", FEWER_SETTINGS)
        return [float(first + step * index) for index in range(count)]


SEED = Parameter("seed", "int", "Seed of the random start.", 0, 0, 2**31 - 1, varies=True)


def tidy(number: float) -> float:
    """A number without the noise of binary arithmetic."""
    return float(f"{number:.{SIGNIFICANT_DIGITS}g}")


def several(value: Any) -> bool:
    """Whether a parameter was given a sequence of values, not one."""
    sequence = isinstance(value, Iterable) and not isinstance(value, str)
    return sequence and getattr(value, "ndim", 1) > 0


def shown(value: Value) -> str:
    """A value as people write it: 25, not 25.0."""
    if isinstance(value, list):
        return ", ".join(value)
    return f"{value:.{SIGNIFICANT_DIGITS}g}" if isinstance(value, float) else str(value)


def find_parameter(declared: Iterable[Parameter], name: str) -> Parameter:
    by_name = {parameter.name: parameter for parameter in declared}
    if name not in by_name:
        raise unknown("parameter", name, by_name)
    return by_name[name]


def resolve(declared: tuple[Parameter, ...], given: Mapping[str, Any]) -> Params:
    """Every declared parameter: the given value, checked, or else its default."""
    for name in given:
        find_parameter(declared, name)
    return {parameter.name: parameter.check(given.get(parameter.name)) for parameter in declared}
