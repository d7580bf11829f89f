"""A line of progress for a call that takes a while."""

import sys
import time
from collections.abc import Callable

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.25


class Progress:
    """Writes to stderr, on a terminal or in a notebook, and clears its line at the end."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._next_time = time.monotonic() + QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Callable[[int, int], None]:
        return self._show

    def __exit__(self, *_: object) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)

    def _show(self, done: int, total: int) -> None:
        is_watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        if time.monotonic() < self._next_time or not is_watched:
            return
        self._next_time = time.monotonic() + SECONDS_BETWEEN_LINES
        line = f"{self._title}: {done:,}" + (f" of {total:,}" if total else " trials")
        self._width = max(self._width, len(line))
        print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)
