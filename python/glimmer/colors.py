"""Colours, as people write them."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from glimmer.arrays import ArrayLike, to_numpy, to_rows
from glimmer.errors import ArgumentError

Triple: TypeAlias = tuple[float, float, float]
Color: TypeAlias = str | float | Sequence[float] | ArrayLike
"""Linear red, green and blue; one number for all three; or "#RRGGBB" in sRGB."""


def to_triple(values: ArrayLike, name: str) -> Triple:
    array = to_numpy(values, name)
    if array.shape not in ((), (3,)):
        raise ArgumentError(f"{name} must be three numbers, but has the shape {array.shape}")
    x, y, z = np.broadcast_to(array, 3).astype(float).tolist()
    return x, y, z


def to_color(color: Color, name: str) -> Triple:
    if not isinstance(color, str):
        return to_triple(color, name)
    if not re.fullmatch("#[0-9A-Fa-f]{6}", color):
        raise ArgumentError(f'{name} must be three numbers or "#RRGGBB", not {color!r}')
    return to_triple(_decode_srgb(np.frombuffer(bytes.fromhex(color[1:]), np.uint8)), name)


def to_rgba(colors: ArrayLike | None) -> npt.NDArray[np.float32]:
    """Rows of linear floats. Bytes are taken to be sRGB."""
    if colors is None:
        return np.empty((0, 4), np.float32)
    array = to_numpy(colors, "colors")
    rows = to_rows(array, "colors", np.float32, 3, 4)
    if array.dtype == np.uint8:
        rows = np.hstack([_decode_srgb(array[:, :3]), array[:, 3:] / 255])
    elif array.dtype.kind != "f" and array.max(initial=0) > 1:
        raise ArgumentError(f"colors must be linear floats, or sRGB as uint8, not {array.dtype}")
    return np.hstack([rows, np.ones((len(rows), 4 - rows.shape[1]))]).astype(np.float32, order="C")


def _decode_srgb(levels: npt.NDArray[Any]) -> npt.NDArray[np.float64]:
    encoded = levels / 255
    return np.asarray(np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4))
