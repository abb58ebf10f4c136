"""USD's basic shapes as polygons."""

import numpy as np
from pxr import UsdGeom

from arrays import Floats, Pxr, unit_vectors
from polygons import Attribute, Polygons

AXES = {"X": [2, 0, 1], "Y": [1, 2, 0], "Z": [0, 1, 2]}
"""These take a shape that is made along z to its own axis, without mirroring it."""


def quads(points: Floats) -> Polygons:
    """Each four points are one face, and show a whole texture."""
    count = len(points) // 4
    uvs = Attribute(np.tile([[0.0, 0], [1, 0], [1, 1], [0, 1]], (count, 1)))
    return Polygons(np.full(count, 4), np.arange(len(points)), points, np.arange(count), {"uv st": uvs})


def rectangle(width: float, height: float) -> Floats:
    """It faces +z."""
    x, y = width / 2, height / 2
    return np.array([[-x, -y, 0], [x, -y, 0], [x, y, 0], [-x, y, 0]])


def cube(size: float) -> Polygons:
    top = rectangle(size, size) + np.array([0, 0, size / 2])
    return quads(np.vstack([side[:, axes] for axes in AXES.values() for side in (top, -top[::-1])]))


def lathe(profile: Floats, segments: int) -> Polygons:
    """Turns rows of (radius, z, the normal's radius, the normal's z) about z. They run from bottom to top."""
    rows = len(profile)
    turns = np.linspace(0, 1, segments + 1)
    cosine, sine = np.cos(2 * np.pi * (turns % 1)), np.sin(2 * np.pi * (turns % 1))

    def turned(radii: Floats, heights: Floats) -> Floats:
        return np.stack(
            [np.outer(radii, cosine), np.outer(radii, sine), np.outer(heights, turns * 0 + 1)], axis=-1
        ).reshape(-1, 3)

    # A row is repeated where the profile has a corner, and there is no face between the two.
    bands = np.flatnonzero(np.any(profile[1:, :2] != profile[:-1, :2], axis=1))
    firsts = (bands[:, None] * (segments + 1) + np.arange(segments)).ravel()
    corners = (firsts[:, None] + np.array([0, 1, segments + 2, segments + 1])).ravel()
    attributes = {
        "normals": Attribute(unit_vectors(turned(profile[:, 2], profile[:, 3]))),
        "uv st": Attribute(np.stack(np.meshgrid(turns, np.linspace(0, 1, rows)), axis=-1).reshape(-1, 2)),
    }
    return Polygons(
        np.full(len(firsts), 4),
        corners,
        turned(profile[:, 0], profile[:, 1]),
        np.arange(len(firsts)),
        attributes,
    )


def capsule_profile(bottom: float, top: float, height: float, segments: int) -> Floats:
    """Without a height, it is a sphere."""
    angles = np.linspace(0, np.pi / 2, segments // 4 + 1)
    upper = np.stack([np.sin(angles[::-1]), np.sin(angles)], axis=1)
    lower = upper[::-1] * (1, -1)
    return np.vstack(
        [
            np.hstack([bottom * lower - (0, height / 2), lower]),
            np.hstack([top * upper + (0, height / 2), upper]),
        ]
    )


def cone_profile(bottom: float, top: float, height: float) -> Floats:
    low, high, slope = -height / 2, height / 2, bottom - top
    return np.array(
        [
            *([0, low, 0, -1], [bottom, low, 0, -1]),
            *([bottom, low, height, slope], [top, high, height, slope]),
            *([top, high, 0, 1], [0, high, 0, 1]),
        ]
    )


def along(polygons: Polygons, axis: str) -> Polygons:
    polygons.points = polygons.points[:, AXES[axis]]
    if normals := polygons.attributes.get("normals"):
        normals.values = normals.values[:, AXES[axis]]
    return polygons


def segment_count(fineness: float) -> int:
    return 4 * max(round(16 * fineness), 2)


def make_shape(prim: Pxr, time: Pxr, fineness: float) -> Polygons | None:
    """Returns None for a prim of any other type."""

    def value(*names: str) -> float:
        return next(float(attribute.Get(time)) for name in names if (attribute := prim.GetAttribute(name)))

    segments = segment_count(fineness)
    kind = prim.GetTypeName().removesuffix("_1")
    if kind == "Cube":
        return cube(value("size"))
    if kind == "Sphere":
        return lathe(capsule_profile(value("radius"), value("radius"), 0, segments), segments)
    if kind == "Plane":
        axis = UsdGeom.Plane(prim).GetAxisAttr().Get(time)
        # The width is along x, or along z if the plane faces x.
        sides = (value("width"), value("length")) if axis == "Z" else (value("length"), value("width"))
        return along(quads(rectangle(*sides)), axis)
    if kind not in ("Cone", "Cylinder", "Capsule"):
        return None
    bottom, top, height = value("radiusBottom", "radius"), value("radiusTop", "radius"), value("height")
    if kind == "Capsule":
        profile = capsule_profile(bottom, top, height, segments)
    else:
        profile = cone_profile(bottom, 0 if kind == "Cone" else top, height)
    return along(lathe(profile, segments), prim.GetAttribute("axis").Get(time))
