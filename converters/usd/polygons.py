"""A mesh on its way from USD to triangles."""

from dataclasses import dataclass, field

import numpy as np

from arrays import Floats, Indices, ranks_within, starts_of, unit_vectors


@dataclass
class Attribute:
    values: Floats
    corners: Indices | None = None
    """The value of each corner. Without it, there is one value for each point."""
    is_uniform: bool = False
    """Each face has one value."""


@dataclass
class Polygons:
    face_sizes: Indices
    corners: Indices
    """The point of each corner."""
    points: Floats
    origins: Indices
    """The face of the file's mesh that each face came from."""
    attributes: dict[str, Attribute] = field(default_factory=dict)
    smooth_groups: Indices | None = None
    """Corners of the same number share a normal. Without this or stated normals, the mesh is faceted."""

    def smooth_normals(self, points: Floats, groups: Indices) -> Floats:
        """One for each group, weighted by area."""
        starts = np.repeat(starts_of(self.face_sizes), self.face_sizes)
        sizes = np.repeat(self.face_sizes, self.face_sizes)
        ranks = ranks_within(self.face_sizes)
        here = points[self.corners].astype(float)
        areas = np.cross(here[starts + (ranks + 1) % sizes] - here, here[starts + (ranks - 1) % sizes] - here)
        return unit_vectors(np.stack([np.bincount(groups, areas[:, axis]) for axis in range(3)], axis=1))
