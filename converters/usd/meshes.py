"""Reads UsdGeomMesh, and writes polygons as glTF's triangles."""

import numpy as np
from pxr import Sdf, UsdGeom, UsdShade

import native
from arrays import Floats, Indices, Json, Pxr, floats, indices
from deformation import MORPHS, WEIGHTS, strongest_joints
from glb import TRIANGLES, Glb
from materials import Look
from polygons import Attribute, Polygons
from protocol import warn

USUAL_UV_NAMES = ("st", "st0", "st_0", "UVMap", "uv", "map1")


def read_polygons(mesh: Pxr, time: Pxr) -> Polygons | None:
    sizes = indices(mesh.GetFaceVertexCountsAttr().Get(time))
    corners = indices(mesh.GetFaceVertexIndicesAttr().Get(time))
    points = floats(mesh.GetPointsAttr().Get(time), 3)
    if not len(sizes) or not len(points):
        return None
    if sizes.min() < 0 or sizes.sum() != len(corners) or np.any((corners < 0) | (corners >= len(points))):
        warn(f"{mesh.GetPath()} is left out, since its faces do not fit its points")
        return None
    return Polygons(sizes, corners, points, np.arange(len(sizes))) if len(corners) else None


def spread(values: Floats, order: Indices | None, interpolation: str, polygons: Polygons) -> Attribute | None:
    """Gives a primvar's values to the points or the corners. Returns None if there are too few."""
    order = np.arange(len(values)) if order is None else order
    faces = np.repeat(np.arange(len(polygons.face_sizes)), polygons.face_sizes)
    wanted = {"constant": 0 * faces, "uniform": faces, "faceVarying": np.arange(len(faces))}.get(
        interpolation
    )
    needed = len(polygons.points) if wanted is None else wanted[-1] + 1
    if len(order) < needed or np.any((order < 0) | (order >= len(values))):
        return None
    if wanted is None:
        return Attribute(values[order[:needed]])
    return Attribute(values, order[wanted], is_uniform=interpolation != "faceVarying")


def read_primvar(primvar: Pxr, time: Pxr, width: int, polygons: Polygons) -> Attribute | None:
    if not primvar or (stored := primvar.Get(time)) is None or not len(stored):
        return None
    values = np.array(stored, np.float32).reshape(len(stored), -1)[:, :width]
    order = indices(primvar.GetIndices(time)) if primvar.IsIndexed() else None
    attribute = (
        spread(values, order, primvar.GetInterpolation(), polygons) if values.shape[1] == width else None
    )
    if not attribute:
        warn(f"{primvar.GetAttr().GetPath()} is left out, since it does not fit its mesh")
    return attribute


def find_uvs(primvars: Pxr, name: str) -> Pxr:
    """Exporters often name other coordinates in the material than they give the mesh."""
    for candidate in (name, *USUAL_UV_NAMES):
        if (primvar := primvars.FindPrimvarWithInheritance(candidate)) and primvar.HasAuthoredValue():
            return primvar
    is_uvs = Sdf.ValueTypeNames.TexCoord2fArray
    return next(
        (primvar for primvar in primvars.GetPrimvarsWithValues() if primvar.GetTypeName() == is_uvs), None
    )


def uv_sets_of(look: Look) -> list[str]:
    """A mesh keeps its coordinates even without a texture, since the user may give it one."""
    return look.uv_sets or ["st"]


def add_primvars(prim: Pxr, time: Pxr, looks: list[Look], polygons: Polygons) -> None:
    primvars = UsdGeom.PrimvarsAPI(prim)
    wanted = {"uv " + name: (find_uvs(primvars, name), 2) for look in looks for name in uv_sets_of(look)}
    for look in looks:
        if look.colors:
            wanted["color " + look.colors] = (primvars.FindPrimvarWithInheritance(look.colors), 3)
    for key, (primvar, width) in wanted.items():
        if attribute := read_primvar(primvar, time, width, polygons):
            polygons.attributes[key] = attribute


def add_normals(mesh: Pxr, time: Pxr, polygons: Polygons) -> None:
    normals = read_primvar(UsdGeom.PrimvarsAPI(mesh).GetPrimvar("normals"), time, 3, polygons) or spread(
        floats(mesh.GetNormalsAttr().Get(time), 3), None, mesh.GetNormalsInterpolation(), polygons
    )
    if normals:
        polygons.attributes["normals"] = normals


def subsets_of(prim: Pxr) -> list[Pxr]:
    """Those that bind materials. Some exporters do not name their family."""
    subsets = UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets()
    return list(
        subsets
        or [
            subset
            for subset in UsdGeom.Subset.GetAllGeomSubsets(UsdGeom.Imageable(prim))
            if subset.GetPrim().HasRelationship("material:binding")
        ]
    )


def looks_of_faces(mesh: Pxr, time: Pxr, looks: list[Look]) -> Indices:
    """For each face, an index into the mesh's own look and its subsets', or -1 if it is a hole."""
    chosen = np.zeros(mesh.GetFaceCount(time), int)
    materials = [look.material for look in looks]
    parts = [
        (subset.GetIndicesAttr(), materials.index(material))
        for subset, material in zip(subsets_of(mesh.GetPrim()), materials[1:], strict=True)
    ]
    for attribute, number in (*parts, (mesh.GetHoleIndicesAttr(), -1)):
        faces = indices(attribute.Get(time))
        chosen[faces[(faces >= 0) & (faces < len(chosen))]] = number
    return chosen


class PolygonWriter:
    def __init__(self, polygons: Polygons, is_left_handed: bool, glb: Glb) -> None:
        self.polygons = polygons
        self.glb = glb
        self.triangles, self.faces = native.triangulate(
            polygons.points[polygons.corners], polygons.face_sizes
        )
        if is_left_handed:
            self.triangles = self.triangles[:, ::-1]
        if (groups := polygons.smooth_groups) is not None:
            normals = polygons.smooth_normals(polygons.points, groups)
            polygons.attributes["normals"] = Attribute(-normals if is_left_handed else normals, groups)

    def write(self, looks: list[Look], of_faces: Indices) -> list[Json]:
        chosen = of_faces[self.polygons.origins[self.faces]]
        return [
            self.write_primitive(self.triangles[chosen == number].ravel(), looks[number])
            for number in np.unique(chosen[chosen >= 0])
        ]

    def write_primitive(self, corners: Indices, look: Look) -> Json:
        keys = {"NORMAL": "normals", "COLOR_0": f"color {look.colors}", WEIGHTS: WEIGHTS, MORPHS: MORPHS}
        keys |= {f"TEXCOORD_{number}": "uv " + name for number, name in enumerate(uv_sets_of(look))}
        used = {
            name: self.polygons.attributes[key]
            for name, key in keys.items()
            if key in self.polygons.attributes
        }
        used["POSITION"] = Attribute(self.polygons.points)
        firsts, vertices = self.weld(corners, list(used.values()))
        values = {name: self.values_at(attribute, corners[firsts]) for name, attribute in used.items()}
        for name in values:
            if name.startswith("TEXCOORD"):
                values[name] = values[name] * (1, -1) + (0, 1)
        if WEIGHTS in values:
            values |= strongest_joints(values.pop(WEIGHTS))
        morphs = values.pop(MORPHS, np.zeros((0, 0)))
        primitive = self.glb.add_primitive(TRIANGLES, values, vertices, look.material)
        primitive["targets"] = [
            {"POSITION": self.glb.add_accessor(morphs[:, first : first + 3])}
            for first in range(0, morphs.shape[1], 3)
        ]
        return primitive

    def values_at(self, attribute: Attribute, corners: Indices) -> Floats:
        return attribute.values[
            (self.polygons.corners if attribute.corners is None else attribute.corners)[corners]
        ]

    def weld(self, corners: Indices, attributes: list[Attribute]) -> tuple[Indices, Indices]:
        """Returns the first corner of each distinct vertex, and the vertex of each corner."""
        columns = [self.polygons.corners[corners, None].astype("i4")]
        columns += [
            self.values_at(one, corners).astype("f4").view("i4")
            for one in attributes
            if one.corners is not None
        ]
        rows = np.ascontiguousarray(np.hstack(columns))
        _, firsts, vertices = np.unique(
            rows.view(f"V{rows.strides[0]}").ravel(), return_index=True, return_inverse=True
        )
        return firsts, vertices
