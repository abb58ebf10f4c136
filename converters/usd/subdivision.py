"""Subdivision surfaces, with their creases and corners."""

import numpy as np
from pxr import Usd, UsdGeom

import native
from arrays import Indices, Pxr, floats, indices, ranks_within, starts_of
from polygons import Attribute, Polygons
from protocol import warn

SCHEMES = {"catmullClark": 1, "loop": 2}
BOUNDARY_RULES = {"none": 1, "edgeOnly": 1, "edgeAndCorner": 2}
FACE_VARYING_RULES = {
    "none": 0,
    "cornersOnly": 1,
    "cornersPlus1": 2,
    "cornersPlus2": 3,
    "boundaries": 4,
    "all": 5,
}
FACE_BUDGET = 1_000_000
MOST_LEVELS = 4


def is_subdivided(mesh: Pxr) -> bool:
    """Catmull-Clark is the default, but a mesh that has normals and names no scheme is meant as it is."""
    scheme = mesh.GetSubdivisionSchemeAttr()
    has_normals = mesh.GetNormalsAttr().HasAuthoredValue() or mesh.GetPrim().HasAttribute("primvars:normals")
    return scheme.Get() in SCHEMES and (scheme.HasAuthoredValue() or not has_normals)


def choose_levels(stage: Pxr, time: Pxr, fineness: float) -> int:
    """The same for all meshes, so that their faces stay within a budget. Twice the fineness is one more."""
    faces = sum(
        UsdGeom.Mesh(prim).GetFaceCount(time)
        for top in (stage.GetPseudoRoot(), *stage.GetPrototypes())
        for prim in Usd.PrimRange(top)
        if prim.IsA(UsdGeom.Mesh) and is_subdivided(UsdGeom.Mesh(prim))
    )
    levels = min(np.floor(np.log2(FACE_BUDGET / max(faces, 1)) / 2), MOST_LEVELS)
    if faces <= FACE_BUDGET:
        levels = max(levels, 1)
    return max(int(levels + np.round(np.log2(fineness))), 0)


def make_cage(mesh: Pxr, time: Pxr, polygons: Polygons, levels: int) -> native.Cage:
    count = len(polygons.points)
    lengths = indices(mesh.GetCreaseLengthsAttr().Get(time))
    chains = indices(mesh.GetCreaseIndicesAttr().Get(time))
    sharpness = floats(mesh.GetCreaseSharpnessesAttr().Get(time), 1).ravel()
    points = indices(mesh.GetCornerIndicesAttr().Get(time))
    point_sharpness = floats(mesh.GetCornerSharpnessesAttr().Get(time), 1).ravel()
    if (
        np.any(lengths < 1)
        or lengths.sum() != len(chains)
        or len(sharpness) not in (len(lengths), (lengths - 1).sum())
        or len(points) != len(point_sharpness)
        or any(np.any((named < 0) | (named >= count)) for named in (chains, points))
    ):
        warn(f"{mesh.GetPath()} has damaged creases, which are left out")
        lengths, points, sharpness, point_sharpness = (
            lengths[:0],
            points[:0],
            sharpness[:0],
            point_sharpness[:0],
        )
    firsts = np.repeat(starts_of(lengths), lengths - 1) + ranks_within(lengths - 1)
    settings = [
        SCHEMES[mesh.GetSubdivisionSchemeAttr().Get()],
        BOUNDARY_RULES.get(mesh.GetInterpolateBoundaryAttr().Get(time), 2),
        FACE_VARYING_RULES.get(mesh.GetFaceVaryingLinearInterpolationAttr().Get(time), 2),
        int(mesh.GetTriangleSubdivisionRuleAttr().Get(time) == "smooth"),
        levels,
        count,
    ]
    ends = np.stack([chains[firsts], chains[firsts + 1]], axis=1)
    if len(sharpness) != len(ends):
        sharpness = np.repeat(sharpness, lengths - 1)
    return native.Cage(
        settings, [polygons.face_sizes, polygons.corners, ends, sharpness, points, point_sharpness]
    )


def join_equal_values(attribute: Attribute, corners: Indices, points: Indices) -> tuple[Indices, Indices]:
    """Corners that have the same value at the same point are on no seam, even if they store it apart."""
    _, kinds = np.unique(attribute.values, axis=0, return_inverse=True)
    keys = kinds.ravel()[corners].astype(np.int64) * (int(points.max()) + 1) + points
    _, firsts, joined = np.unique(keys, return_index=True, return_inverse=True)
    return corners[firsts], joined


def subdivide(mesh: Pxr, time: Pxr, polygons: Polygons, levels: int) -> Polygons:
    """A mesh that cannot be subdivided is only shaded smoothly."""
    cage = make_cage(mesh, time, polygons, levels)
    at_points = {name: value.values for name, value in polygons.attributes.items() if value.corners is None}
    refined = (
        native.subdivide(cage, np.hstack([polygons.points, *at_points.values()]), None) if levels else None
    )
    if refined is None:
        polygons.smooth_groups = polygons.corners
        return polygons
    values, (corners, origins, groups) = refined
    face_size = len(corners) // len(origins)
    points, *columns = np.split(
        values, np.cumsum([3, *(part.shape[1] for part in at_points.values())])[:-1], axis=1
    )
    result = Polygons(
        np.full(len(origins), face_size), corners, points, polygons.origins[origins], {}, groups
    )
    result.attributes = {name: Attribute(column) for name, column in zip(at_points, columns, strict=True)}
    for name, attribute in polygons.attributes.items():
        if attribute.corners is None:
            continue
        if attribute.is_uniform:
            of_faces = attribute.corners[starts_of(polygons.face_sizes)]
            result.attributes[name] = Attribute(attribute.values, np.repeat(of_faces[origins], face_size))
            continue
        kept, joined = join_equal_values(attribute, attribute.corners, polygons.corners)
        if varied := native.subdivide(cage, attribute.values[kept], joined):
            result.attributes[name] = Attribute(varied[0], varied[1][0])
    return result
