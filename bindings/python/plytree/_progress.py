"""A progress bar for a terminal or a notebook."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

# It is given the steps done, and the steps in all if that is known.
Listener = Callable[[int, int | None], object]
Progress = bool | Listener

# Quick work shows no bar.
_QUIET_SECONDS = 1.0
_WIDTH = 24


class _Bar:
    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._started = time.monotonic()
        self._due = self._started + _QUIET_SECONDS
        # A log keeps every line, where a terminal or a notebook writes over the last.
        is_live = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._period = 0.2 if is_live else 10.0
        self._shown = ""

    def __call__(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + self._period
        counts = f"{done:,}"
        if total:
            filled = _WIDTH * min(done, total) // total
            counts = f"[{'#' * filled}{'-' * (_WIDTH - filled)}] {done:,}/{total:,}"
        self._write(f"{counts} {self._noun} in {now - self._started:.0f} s")

    def clear(self) -> None:
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        print(f"\r{text:{len(self._shown)}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._shown = text


@contextlib.contextmanager
def listening(progress: Progress, noun: str) -> Iterator[Listener | None]:
    """The caller's own listener, or a bar on standard error that is cleared at the end."""
    if not isinstance(progress, bool):
        yield progress
    elif not progress or sys.stderr is None:
        yield None
    else:
        bar = _Bar(noun)
        try:
            yield bar
        finally:
            bar.clear()
