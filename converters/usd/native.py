"""Calls native.cpp, for subdivision by OpenSubdiv and for concave faces."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from arrays import Floats, Indices

LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libnative.so")))
LIBRARY.glimmer_subdivide.restype = ctypes.c_bool
RECEIVER = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)


class Array(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("count", ctypes.c_int))


class Cage(ctypes.Structure):
    _fields_ = (("settings", ctypes.c_int * 6), ("arrays", Array * 6))

    def __init__(self, settings: list[int], arrays: list[Floats | Indices]) -> None:
        """Both are in the order of native.cpp's Cage."""
        self.kept = [
            np.ascontiguousarray(array, "f4" if array.dtype.kind == "f" else "i4") for array in arrays
        ]
        super().__init__(tuple(settings), tuple(Array(array.ctypes.data, array.size) for array in self.kept))


def call(function: Callable[..., Any], *arguments: object) -> list[bytes]:
    """Returns the arrays that the function hands over."""
    results: list[bytes] = []

    def receive(data: int, size: int) -> None:
        results.append(bytes((ctypes.c_char * size).from_address(data)) if size else b"")

    function(
        *(value.ctypes if isinstance(value, np.ndarray) else value for value in arguments), RECEIVER(receive)
    )
    return results


def subdivide(
    cage: Cage, values: Floats, value_indices: Indices | None
) -> tuple[Floats, list[Indices]] | None:
    """Returns the limit surface's values and native.cpp's lists of indices, or None for an invalid cage."""
    count, width = values.shape
    batches = -(-width // 4)
    lanes = np.pad(values, ((0, 0), (0, -width % 4))).reshape(count, batches, 4).swapaxes(0, 1)
    corners = None if value_indices is None else np.ascontiguousarray(value_indices, "i4")
    results = call(
        LIBRARY.glimmer_subdivide,
        ctypes.byref(cage),
        corners,
        np.ascontiguousarray(lanes, "f4"),
        count,
        batches,
    )
    if not results:
        return None
    limit = np.hstack([np.frombuffer(batch, "f4").reshape(-1, 4) for batch in results[:batches]])
    return limit[:, :width], [np.frombuffer(numbers, "i4") for numbers in results[batches:]]


def triangulate(points: Floats, face_sizes: Indices) -> tuple[Indices, Indices]:
    """`points` has one for each corner. Returns the triangles as corners, and the face of each."""
    triangles, faces = call(
        LIBRARY.glimmer_triangulate,
        np.ascontiguousarray(points, "f4"),
        np.ascontiguousarray(face_sizes, "i4"),
        len(face_sizes),
    )
    return np.frombuffer(triangles, "i4").reshape(-1, 3), np.frombuffer(faces, "i4")
