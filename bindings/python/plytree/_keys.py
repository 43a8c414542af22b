"""Keys of any hashable type, as values that the library can hash in the same way in every run."""

import dataclasses
import enum
import numbers
from collections.abc import Hashable


class PlainKeys:
    """Turns a part of a key into an integer, text, bytes or a tuple."""

    def __init__(self) -> None:
        # Values of other types, numbered as they are first met.
        self._numbers: dict[Hashable, int] = {}

    @property
    def are_repeatable(self) -> bool:
        """Whether another run would give every key the same hash."""
        return not self._numbers

    def __call__(self, value: object) -> object:
        if not isinstance(value, Hashable):
            kind = type(value).__name__
            raise TypeError(f"a key must be hashable, and a {kind} is not: make a tuple of it, or use tobytes()")
        if isinstance(value, enum.Enum):
            return (type(value).__name__, value.name, value.value if isinstance(value, enum.Flag) else None)
        if isinstance(value, float):
            return int(value) if value.is_integer() else ("float", value.hex())
        if isinstance(value, numbers.Integral):
            return int(value)
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
            return (type(value).__name__, *fields)
        return ("numbered", self._numbers.setdefault(value, len(self._numbers)))
