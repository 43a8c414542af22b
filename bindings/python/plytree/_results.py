"""A result that the library has written in several formats."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plytree._options import StrPath

if TYPE_CHECKING:
    import pandas

_FORMATS = {
    ".txt": "text",
    ".md": "markdown",
    ".tex": "latex",
    ".htm": "html",
    ".jsonl": "json",
    ".gv": "dot",
}


class Rendered:
    def __init__(self, renderings: Mapping[str, str]) -> None:
        self._renderings = renderings

    def render(self, format: str) -> str:
        """As "text" or "html". A table can be "markdown", "latex", "csv" or "json", and a picture "svg" or "dot"."""
        known = sorted(self._renderings.keys() - {"fragment"})
        if format not in known:
            raise ValueError(f"the format is one of {', '.join(known)}, not {format!r}")
        return self._renderings[format]

    def save(self, path: StrPath) -> None:
        """Writes a file, in the format of its extension."""
        extension = os.path.splitext(path)[1].lower()
        text = self.render(_FORMATS.get(extension, extension.removeprefix(".")))
        Path(path).write_text(text, encoding="utf-8")

    def __repr__(self) -> str:
        return self.render("text").rstrip()


class Table(Rendered):
    """In a notebook it shows its table and its plots."""

    def _repr_html_(self) -> str:
        return self._renderings["fragment"]


def json_lines(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.split("\n") if line]


def frame(rows: Sequence[Mapping[str, Any]]) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(rows)
