"""UsdPreviewSurface, by Glimmer's own field names."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from pxr import UsdGeom, UsdShade

from arrays import Floats, Json, Pxr, floats
from glb import Glb
from protocol import warn
from textures import Images, constant, coordinates_of, producer_of, source_of

INPUTS: dict[str, tuple[str, float | tuple[float, ...]]] = {
    "diffuseColor": ("base_color", (0.18, 0.18, 0.18)),
    "emissiveColor": ("emission_color", (0, 0, 0)),
    "metallic": ("metallic", 0),
    "roughness": ("roughness", 0.5),
    "clearcoat": ("clearcoat", 0),
    "clearcoatRoughness": ("clearcoat_roughness", 0.01),
    "opacity": ("opacity", 1),
}
REFLECTANCE_OF_GLASS = 0.04
UV_SETS = 2


@dataclass
class Look:
    """A material, and the primvars that a mesh must give it."""

    material: int = 0
    uv_sets: list[str] = field(default_factory=list)
    colors: str | None = None


class Surface:
    """Converts one UsdPreviewSurface."""

    def __init__(self, shader: Pxr, time: Pxr, images: Images) -> None:
        self.shader = shader
        self.time = time
        self.images = images
        self.look = Look()
        self.fields: Json = {"ior": float(constant(shader, "ior", time, 1.5))}
        self.maps: Json = {}
        for name, (key, default) in INPUTS.items():
            self.add_input(name, key, default)
        if constant(shader, "useSpecularWorkflow", time, 0):
            self.add_input("specularColor", "specular_color", (0, 0, 0), 1 / REFLECTANCE_OF_GLASS)
            self.fields.update(metallic=0, ior=1.5)
            self.maps.pop("metallic", None)
        self.add_normal_map()
        self.split_emission()
        if reader := producer_of(shader, "diffuseColor", "UsdPrimvarReader"):
            self.look.colors = str(constant(reader, "varname", time, "displayColor"))
            self.fields["base_color"] = [1, 1, 1]

    def add_input(self, name: str, key: str, default: float | tuple[float, ...], gain: float = 1) -> None:
        value = np.resize(np.array(constant(self.shader, name, self.time, default), float), np.shape(default))
        self.fields[key] = (gain * value).tolist()
        if not (bound := self.bind(name, key)):
            return
        entry, scale, bias = bound
        channel = source_of(self.shader, name).GetBaseName()[0]
        used = slice(3) if value.ndim else "rgba".find(channel)
        if not value.ndim:
            entry["channel"] = "rgba"[used]
        if np.any(bias[used] != 0):
            entry.update(scale=scale.tolist(), bias=bias.tolist())
            scale = np.ones(4)
        entry["factor"] = (gain * scale[used]).tolist()

    def bind(self, name: str, key: str) -> tuple[Json, Floats, Floats] | None:
        """Returns the map's entry, and the scale and bias of its values."""
        texture = producer_of(self.shader, name, "UsdUVTexture")
        index = self.images.texture(texture, self.time) if texture else None
        if index is None:
            return None
        primvar, matrix = coordinates_of(texture, self.time)
        if primvar not in self.look.uv_sets and len(self.look.uv_sets) < UV_SETS:
            self.look.uv_sets.append(primvar)
        uv_set = self.look.uv_sets.index(primvar) if primvar in self.look.uv_sets else UV_SETS
        self.maps[key] = {"index": index, "texCoord": uv_set, "matrix": matrix.tolist()}
        if (space := constant(texture, "sourceColorSpace", self.time, "auto")) != "auto":
            self.maps[key]["srgb"] = space == "sRGB"
        scale, bias = (
            np.resize(np.array(constant(texture, port, self.time, default), float), 4)
            for port, default in (("scale", 1), ("bias", 0))
        )
        return self.maps[key], scale, bias

    def add_normal_map(self) -> None:
        """Many files leave out the scale and bias that decode a normal, so only their signs are taken."""
        if bound := self.bind("normal", "normal_strength"):
            entry, scale, _ = bound
            entry["srgb"] = False
            if np.any(scale < 0):
                entry.update(
                    scale=np.where(scale < 0, -1, 1).tolist(), bias=np.where(scale < 0, 1, 0).tolist()
                )

    def split_emission(self) -> None:
        holder = self.maps.get("emission_color")
        radiance = np.array(holder["factor"] if holder else self.fields["emission_color"])
        strength = max(float(radiance.max()), 0)
        color = (radiance / strength).tolist() if strength > 0 else [1, 1, 1]
        self.fields.update(emission_color=color, emission_strength=strength)
        if holder:
            holder["factor"] = color

    def describe(self, name: str) -> Json:
        material = describe_material(name, self.fields, self.maps)
        if (threshold := constant(self.shader, "opacityThreshold", self.time, 0)) > 0:
            material.update(alphaMode="MASK", alphaCutoff=threshold)
        return material


def describe_material(name: str, fields: Json, maps: Json) -> Json:
    is_see_through = fields.get("opacity", 1) < 1 or "opacity" in maps
    material = {
        "name": name,
        "doubleSided": True,
        "alphaMode": "BLEND" if is_see_through else "OPAQUE",
        "extras": {"fields": fields, "maps": maps},
    }
    if "normal_strength" in maps:
        material["normalTexture"] = maps["normal_strength"]  # This makes the reader generate tangents.
    return material


class Materials:
    def __init__(self, folder: Path, time: Pxr, glb: Glb) -> None:
        self.images = Images(folder, glb)
        self.time = time
        self.glb = glb
        self.bound: dict[Pxr, Look | None] = {}
        self.by_content: dict[str, int] = {}

    def look_of(self, prim: Pxr, gprim: Pxr) -> Look:
        """`prim` is the gprim itself, or one of its subsets."""
        material, _ = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial(UsdShade.Tokens.full)
        if not material:
            material, _ = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial(UsdShade.Tokens.preview)
        if not material:
            return self.display_look(gprim)
        held = material.GetPrim()
        key = (held.GetPrimInPrototype() if held.IsInstanceProxy() else held).GetPath()
        if key not in self.bound:
            self.bound[key] = self.convert(material)
        return self.bound[key] or self.display_look(gprim)

    def convert(self, material: Pxr) -> Look | None:
        name = material.GetPrim().GetName()
        for context in ("", "mtlx"):
            shader = material.ComputeSurfaceSource(context)[0]
            if shader and "UsdPreviewSurface" in (shader.GetShaderId() or ""):
                surface = Surface(shader, self.time, self.images)
                surface.look.material = self.add(surface.describe(name))
                return surface.look
        warn(f"material {name} has no UsdPreviewSurface, so its objects have their display colours")
        return None

    def display_look(self, gprim: Pxr) -> Look:
        primvars = UsdGeom.PrimvarsAPI(gprim)
        colors, opacities = (
            floats(
                primvar.Get(self.time) if (primvar := primvars.FindPrimvarWithInheritance(name)) else None,
                width,
            )
            for name, width in (("displayColor", 3), ("displayOpacity", 1))
        )
        color = colors[0].tolist() if len(colors) == 1 else [1, 1, 1] if len(colors) else [0.7, 0.7, 0.7]
        fields = {"base_color": color, "opacity": float(opacities.mean()) if len(opacities) else 1}
        material = self.add(describe_material("Display colour" if len(colors) else "Default", fields, {}))
        return Look(material, colors="displayColor" if len(colors) > 1 else None)

    def add(self, material: Json) -> int:
        """Each reference to an asset brings its own copy of the materials, and one of them is enough."""
        content = repr(material)
        if content not in self.by_content:
            self.by_content[content] = self.glb.add("materials", material)
        return self.by_content[content]
