"""UsdLux's lights, whose intensity is a radiance, and cameras."""

import math

import numpy as np
from pxr import UsdGeom, UsdLux

import shapes
from arrays import Floats, Json, Pxr
from glb import Glb
from materials import Look, Materials, describe_material
from meshes import PolygonWriter
from polygons import Polygons
from protocol import warn
from textures import asset_path

LUMENS_PER_UNIT = 683
"""Glimmer's own files give lights in candela and lux."""


class Light:
    def __init__(self, prim: Pxr, time: Pxr) -> None:
        self.prim = prim
        self.time = time
        self.to_world = np.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time))[:3, :3]
        self.radiance: Floats = (
            np.array(self.value("color"), float) * self.value("intensity") * 2 ** self.value("exposure")
        )
        if self.value("enableColorTemperature"):
            self.radiance *= np.array(UsdLux.BlackbodyTemperatureAsRgb(self.value("colorTemperature")))

    def attribute(self, name: str) -> Pxr:
        """Before USD 21.02, the names had no prefix."""
        old, new = self.prim.GetAttribute(name), self.prim.GetAttribute("inputs:" + name)
        return old if old and old.HasAuthoredValue() and not (new and new.HasAuthoredValue()) else new

    def value(self, name: str, default: Pxr = None) -> Pxr:
        value = attribute.Get(self.time) if (attribute := self.attribute(name)) else None
        return default if value is None else value

    def punctual(self, kind: str, factor: float, size: float) -> Json:
        return {
            "name": self.prim.GetName(),
            "type": kind,
            "color": (self.radiance / self.radiance.max()).tolist(),
            "intensity": float(self.radiance.max()) * factor * LUMENS_PER_UNIT,
            "extras": {"size": size},
        }

    def as_distant(self) -> Json:
        angle = min(self.value("angle"), 180)
        is_irradiance = self.value("normalize") or angle <= 0
        return self.punctual(
            "directional", 1 if is_irradiance else math.pi * math.sin(math.radians(angle / 2)) ** 2, angle
        )

    def as_point(self) -> Json:
        """A ball's outline has a quarter of its area."""
        radius = self.value("radius") * abs(np.linalg.det(self.to_world)) ** (1 / 3)
        is_normalised = self.value("normalize") or radius == 0
        size = 0 if self.value("treatAsPoint") else 2 * radius
        return self.shaped(self.punctual("point", 0.25 if is_normalised else math.pi * radius**2, size))

    def cone(self) -> float | None:
        angle = self.value("shaping:cone:angle", 90)
        return math.radians(angle) if angle < 90 else None

    def shaped(self, light: Json) -> Json:
        if (outer := self.cone()) is not None:
            inner = outer * (1 - min(max(self.value("shaping:cone:softness", 0), 0), 1))
            light.update(type="spot", spot={"innerConeAngle": inner, "outerConeAngle": outer})
        return light

    def surface(self) -> Polygons:
        """Flat lights shine along -z."""
        segments = shapes.segment_count(0.5)
        if self.prim.IsA(UsdLux.RectLight):
            return shapes.quads(shapes.rectangle(self.value("width"), self.value("height"))[::-1])
        radius = self.value("radius")
        if self.prim.IsA(UsdLux.DiskLight):
            return shapes.lathe(shapes.cone_profile(radius, radius, 0)[:2], segments)
        return shapes.along(
            shapes.lathe(shapes.cone_profile(radius, radius, self.value("length"))[2:4], segments), "X"
        )

    def area_of(self, surface: Polygons) -> float:
        a, b, c, d = np.moveaxis((surface.points @ self.to_world)[surface.corners].reshape(-1, 4, 3), 1, 0)
        return float(np.linalg.norm(np.cross(c - a, d - b), axis=1).sum() / 2)


def add_punctual(light: Json, node: int, glb: Glb) -> None:
    glb.extend_node(node, "KHR_lights_punctual", {"light": len(glb.lights)})
    glb.lights.append(light)


def add_area_light(light: Light, node: int, materials: Materials, glb: Glb) -> None:
    surface = light.surface()
    if (area := light.area_of(surface)) == 0:
        return
    scale = 1 / area if light.value("normalize") else 1
    if light.cone() is not None:
        add_punctual(
            light.shaped(light.punctual("point", scale * area, 2 * math.sqrt(area / math.pi))), node, glb
        )
        return
    fields = {
        "base_color": [0, 0, 0],
        "specular": 0,
        "emission_color": (light.radiance / light.radiance.max()).tolist(),
        "emission_strength": float(light.radiance.max()) * scale,
    }
    look = Look(materials.add(describe_material(light.prim.GetName(), fields, {}) | {"doubleSided": False}))
    primitives = PolygonWriter(surface, False, glb).write([look], np.zeros_like(surface.origins))
    # USD's lights are not objects, so they are neither seen nor in the way.
    extras = {"seen_by_camera": False, "casts_shadows": False}
    glb.node(node).update(mesh=glb.add("meshes", {"primitives": primitives}), extras=extras)


def add_dome(light: Light, materials: Materials, glb: Glb) -> None:
    if "environment" in glb.extras:
        warn("only the first dome light is used")
        return
    environment: Json = {"radiance": light.radiance.tolist()}
    if path := asset_path(light.attribute("texture:file"), light.time):
        # The map's middle is toward the light's +z. Glimmer's is toward -z, with y up.
        x, y, z = light.to_world[2]
        if UsdGeom.GetStageUpAxis(light.prim.GetStage()) == "Z":
            x, y, z = light.to_world[1] * -1 if abs(z) > math.hypot(x, y) else (x, y, z)
            z = -y
        environment.update(image=materials.images.image(path), rotation=math.degrees(math.atan2(-x, -z)))
    glb.extras["environment"] = environment


def add_light(prim: Pxr, node: int, materials: Materials, glb: Glb) -> None:
    light = Light(prim, materials.time)
    if not light.radiance.max() > 0:
        return
    if prim.IsA(UsdLux.DistantLight):
        add_punctual(light.as_distant(), node, glb)
    elif prim.IsA(UsdLux.SphereLight):
        add_punctual(light.as_point(), node, glb)
    elif any(prim.IsA(kind) for kind in (UsdLux.RectLight, UsdLux.DiskLight, UsdLux.CylinderLight)):
        add_area_light(light, node, materials, glb)
    elif prim.GetTypeName().startswith("DomeLight"):
        add_dome(light, materials, glb)
    elif not prim.IsA(UsdLux.PortalLight):
        warn(f"lights of type {prim.GetTypeName()} are left out")


def add_camera(prim: Pxr, node: int, time: Pxr, glb: Glb) -> None:
    camera = UsdGeom.Camera(prim)
    width, height = camera.GetHorizontalApertureAttr().Get(time), camera.GetVerticalApertureAttr().Get(time)
    clipping = camera.GetClippingRangeAttr()
    lens = {"znear": clipping.Get(time)[0] if clipping.HasAuthoredValue() else 0}
    kind = camera.GetProjectionAttr().Get(time)
    if kind == "orthographic":
        lens |= {"xmag": width / 20, "ymag": height / 20}  # Apertures are in tenths of a unit.
    elif height > 0:
        lens |= {
            "yfov": 2 * math.atan2(height / 2, camera.GetFocalLengthAttr().Get(time)),
            "aspectRatio": width / height,
        }
    glb.node(node)["camera"] = glb.add("cameras", {"type": kind, kind: lens})
