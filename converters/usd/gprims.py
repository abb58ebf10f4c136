"""Turns each kind of geometry into a glTF mesh, which its instances share."""

import numpy as np
from pxr import UsdGeom

import meshes
from arrays import Json, Pxr
from curves import write_curves, write_points
from deformation import Skeletons, add_point_cache
from glb import Glb
from materials import Look, Materials
from protocol import warn
from shapes import make_shape
from subdivision import choose_levels, is_subdivided, subdivide
from timeline import Timeline

SHAPE_ATTRIBUTES = ("size", "radius", "radiusTop", "radiusBottom", "height", "width", "length", "axis")


class Gprims:
    def __init__(
        self, stage: Pxr, fineness: float, materials: Materials, skeletons: Skeletons, timeline: Timeline
    ) -> None:
        self.fineness = fineness
        self.materials = materials
        self.skeletons = skeletons
        self.timeline = timeline
        self.time = timeline.rest
        self.glb: Glb = timeline.glb
        self.levels = choose_levels(stage, self.time, fineness)
        self.written: dict[tuple[object, ...], int | None] = {}

    def mesh_of(self, prim: Pxr, node: int | None) -> int | None:
        """Without a node to animate, the mesh is not deformed."""
        parts = [prim, *(subset.GetPrim() for subset in meshes.subsets_of(prim))]
        looks = [self.materials.look_of(part, prim) for part in parts]
        if node is not None and self.deforms(prim):
            return self.write(prim, looks, node)
        key = (self.identity(prim), *(look.material for look in looks))
        if key not in self.written:
            self.written[key] = self.write(prim, looks, None)
        return self.written[key]

    def deforms(self, prim: Pxr) -> bool:
        if not prim.IsA(UsdGeom.Mesh):
            return False
        return bool(
            UsdGeom.Mesh(prim).GetPointsAttr().ValueMightBeTimeVarying()
            or self.skeletons.cache.GetSkinningQuery(prim)
        )

    def identity(self, prim: Pxr) -> object:
        """It is equal for prims that have the same geometry."""
        if prim.IsA(UsdGeom.PointBased):
            return (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath()
        return prim.GetTypeName(), *(
            prim.GetAttribute(name).Get(self.time) for name in SHAPE_ATTRIBUTES if prim.HasAttribute(name)
        )

    def write(self, prim: Pxr, looks: list[Look], node: int | None) -> int | None:
        primitives: list[Json] = []
        if prim.IsA(UsdGeom.Mesh):
            primitives = self.write_mesh(UsdGeom.Mesh(prim), looks, node)
        elif prim.IsA(UsdGeom.Curves):
            primitives = write_curves(prim, self.time, looks[0], self.fineness, self.glb)
        elif prim.IsA(UsdGeom.Points):
            primitives = write_points(prim, self.time, looks[0], self.glb)
        elif shape := make_shape(prim, self.time, self.fineness):
            shape.attributes |= {"uv " + name: shape.attributes["uv st"] for name in looks[0].uv_sets}
            primitives = meshes.PolygonWriter(shape, False, self.glb).write(
                looks, np.zeros_like(shape.origins)
            )
        else:
            warn(f"prims of type {prim.GetTypeName()} are left out")
        return self.glb.add("meshes", {"primitives": primitives}) if primitives else None

    def write_mesh(self, mesh: Pxr, looks: list[Look], node: int | None) -> list[Json]:
        if not (polygons := meshes.read_polygons(mesh, self.time)):
            return []
        meshes.add_primvars(mesh.GetPrim(), self.time, looks, polygons)
        is_smooth = is_subdivided(mesh)
        if node is not None:
            add_point_cache(mesh, node, polygons, 4**self.levels if is_smooth else 1, self.timeline)
            self.skeletons.deform(mesh.GetPrim(), node, polygons)
        if is_smooth:
            polygons = subdivide(mesh, self.time, polygons, self.levels)
        else:
            meshes.add_normals(mesh, self.time, polygons)
        writer = meshes.PolygonWriter(polygons, mesh.GetOrientationAttr().Get() == "leftHanded", self.glb)
        return writer.write(looks, meshes.looks_of_faces(mesh, self.time, looks))
