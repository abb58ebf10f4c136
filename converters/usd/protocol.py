"""The messages to Glimmer. docs/dev/converters.md describes them."""

import functools
import json
import os
import time
from urllib.parse import quote


class RefusalError(Exception):
    """The file cannot be converted. The message does not name it."""

    def __init__(self, message: str, is_about_variant: bool = False) -> None:
        super().__init__(message)
        self.is_about_variant = is_about_variant


def send(**message: object) -> None:
    # A path need not be valid UTF-8, and JSON must be.
    line = json.dumps(message, ensure_ascii=False).encode(errors="replace")
    os.write(1, b"\n" + line + b"\n")


@functools.cache
def warn(message: str) -> None:
    send(warning=message)


@functools.cache
def note_file(path: str) -> None:
    send(file=quote(os.fsencode(path)))


class Progress:
    """Reports how far a step has come, but only now and then."""

    def __init__(self, step: str, total: int) -> None:
        self.step = step
        self.total = max(total, 1)
        self.done = 0
        self.due = 0.0

    def advance(self, count: int = 1) -> None:
        self.done += count
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.2
            send(step=self.step, fraction=min(self.done / self.total, 1))
