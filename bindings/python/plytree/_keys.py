"""Keys of any hashable type, as values that the library can hash in the same way in every run."""

import dataclasses
import enum
from collections.abc import Hashable


class PlainKeys:
    """Turns a part of a key into the integer that equals it, or else into a tuple."""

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
        if hasattr(value, "dtype") and hasattr(value, "item"):
            # One of NumPy's numbers, which equals one of Python's.
            value = value.item()
        if isinstance(value, int):
            return value
        if isinstance(value, float):
            return int(value) if value.is_integer() else ("float", value.hex())
        if isinstance(value, enum.Enum):
            return ("enum", type(value).__name__, value.value if isinstance(value, enum.Flag) else value.name)
        if dataclasses.is_dataclass(value) and type(value).__eq__ is not object.__eq__:
            fields = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
            return ("dataclass", type(value).__name__, *fields)
        return ("numbered", self._numbers.setdefault(value, len(self._numbers)))
