"""Checks of plain arguments, whose mistakes the extension could not name."""

from collections.abc import Iterable
from typing import Any, TypeVar

from glimmer.errors import ArgumentError

T = TypeVar("T")


def expect(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise ArgumentError(f"{name} must be a {kind.__name__}, not {value!r:.60}")
    return value


def to_number(value: Any, name: str) -> float:  # noqa: ANN401
    try:
        if not isinstance(value, str | bytes) and getattr(value, "ndim", 0) == 0:
            return float(value)
    except TypeError:
        pass
    raise ArgumentError(f"{name} must be one number, not {value!r:.60}")


def check_names(options: Iterable[str], known: Iterable[str]) -> None:
    for name in set(options) - set(known):
        raise TypeError(f"there is no option {name!r}; there are {', '.join(known)}")
