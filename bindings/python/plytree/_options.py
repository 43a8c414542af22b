"""Keyword arguments. They go to the library as text, and are read as the command reads its flags."""

import decimal
import math
import os
from collections.abc import Mapping
from typing import TypedDict

StrPath = str | os.PathLike[str]

_FOR_EVER = "100000h"


class Limits(TypedDict, total=False):
    """What a search may spend. It stops at the first limit that it reaches.

    A count may be text such as "500k", a time is in seconds or text such as "50ms", and a size is in bytes or text
    such as "64MiB".
    """

    depth: int | None
    nodes: int | str | None
    time: float | str | None
    simulations: int | str | None
    table: int | str | None
    threads: int | None
    seed: int | None


class Conditions(Limits, total=False):
    """How the games of a match, a tournament or a tuning are played. Each is the command's flag of that name."""

    tc: str | None
    random_plies: int | None
    max_plies: int | None
    resign: int | None
    draw: int | None
    concurrency: int | None
    out: StrPath | None


def as_text(value: object) -> str:
    if type(value).__name__ in ("bool", "bool_"):  # NumPy has one of its own.
        return "on" if value else "off"
    if isinstance(value, float) and math.isfinite(value):
        # The library would take an exponent for a unit.
        return format(decimal.Decimal(str(value)), "f")
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def as_options(keywords: Mapping[str, object]) -> dict[str, str]:
    options = {name: as_text(value) for name, value in keywords.items() if value is not None}
    if keywords.get("time") == math.inf:
        options["time"] = _FOR_EVER
    if options.get("table", "0").isalpha():
        raise ValueError(
            "table is a size here: give a strategy its key of that name in its spec, as in pvs:table=loose"
        )
    return options
