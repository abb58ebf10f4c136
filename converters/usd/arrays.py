"""Names for the types that the modules share, and helpers for their arrays."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pxr: TypeAlias = Any
"""An object of Pixar's library, which has no type annotations."""

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Json: TypeAlias = dict[str, Any]


def floats(values: Pxr, width: int) -> Floats:
    """A row for each element. An attribute that has no value gives no rows."""
    return np.array([] if values is None else values, np.float32).reshape(-1, width)


def indices(values: Pxr) -> Indices:
    return np.array([] if values is None else values, np.int32).reshape(-1)


def starts_of(counts: Indices) -> Indices:
    return np.cumsum(counts) - counts


def ranks_within(counts: Indices) -> Indices:
    """For the counts 2 and 3, these are 0, 1, 0, 1, 2."""
    return np.arange(counts.sum()) - np.repeat(starts_of(counts), counts)


def unit_vectors(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    result: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return result
