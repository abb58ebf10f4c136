"""Gives Mitsuba a model, with the cheapest of its BSDFs that matches each material."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import mitsuba as mi
import numpy as np

from description import Vec
from read_glb import Mesh, Model, Surface
from runner import to_srgb
from to_mitsuba import Plugin, microfacets, rgb

PLY_PROPERTIES = {"POSITION": ("x", "y", "z"), "NORMAL": ("nx", "ny", "nz"), "TEXCOORD_0": ("u", "v")}


def shapes(model: Model) -> list[Plugin]:
    """Meshes that are alike become one, since each shape is a branch of Mitsuba's kernel."""
    groups: dict[tuple[Surface, tuple[str, ...]], list[Mesh]] = defaultdict(list)
    for mesh in model.meshes():
        groups[mesh.surface, tuple(name for name in PLY_PROPERTIES if name in mesh.attributes)].append(mesh)
    bsdfs = {surface: mi.load_dict(bsdf(surface, model)) for surface in dict.fromkeys(s for s, _ in groups)}
    plugins = []
    for index, ((surface, attributes), meshes) in enumerate(groups.items()):
        path = model.path.with_suffix("") / f"{index}.ply"
        write_ply(path, meshes, attributes)
        shape = {"type": "ply", "filename": str(path), "face_normals": "NORMAL" not in attributes}
        plugins.append(shape | {"bsdf": bsdfs[surface]} | emission(surface, meshes))
    return plugins


def write_ply(path: Path, meshes: Sequence[Mesh], attributes: Sequence[str]) -> None:
    blocks = [np.hstack([mesh.attributes[name] for name in attributes]) for mesh in meshes]
    starts = np.cumsum([0, *map(len, blocks)])
    faces = np.zeros(sum(len(mesh.triangles) for mesh in meshes), [("count", "u1"), ("corners", "<u4", 3)])
    faces["count"] = 3
    faces["corners"] = np.vstack([mesh.triangles + starts[index] for index, mesh in enumerate(meshes)])
    header = [
        "ply\nformat binary_little_endian 1.0",
        f"element vertex {starts[-1]}",
        *(f"property float {each}" for name in attributes for each in PLY_PROPERTIES[name]),
        f"element face {len(faces)}",
        "property list uchar uint vertex_indices\nend_header\n",
    ]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes("\n".join(header).encode() + np.vstack(blocks).tobytes() + faces.tobytes())


def area(mesh: Mesh) -> float:
    a, b, c = mesh.attributes["POSITION"][mesh.triangles.T]
    return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2)


def emission(surface: Surface, meshes: Sequence[Mesh]) -> Plugin:
    if surface.kind != "lamp":
        return {}
    power = sum(surface.color) * sum(map(area, meshes))
    return {"emitter": {"type": "area", "radiance": rgb(surface.color), "sampling_weight": power}}


def base_color(surface: Surface, model: Model) -> Plugin:
    if surface.image is None:
        return rgb(surface.color)
    encoded = np.arange(256) / 255
    linear = np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    tinted = to_srgb(np.outer(linear, surface.color))
    texels = tinted[model.texels(surface.image)[..., :3], np.arange(3)]
    return {"type": "bitmap", "bitmap": mi.Bitmap(np.ascontiguousarray(texels))}


def two_sided(front: Plugin) -> Plugin:
    return {"type": "twosided", "front": front}


def metal_index(color: Vec) -> Plugin:
    """It reflects that colour head on, and whitens toward its edges as Glimmer's does (Gulbrandsen 2014)."""
    reflectance = np.minimum(color, 0.9999)
    eta = (1 - reflectance) / (1 + reflectance)
    k = np.sqrt((reflectance * (eta + 1) ** 2 - (eta - 1) ** 2) / (1 - reflectance))
    return {"eta": rgb(tuple(eta.tolist())), "k": rgb(tuple(k.tolist()))}


def uncut_bsdf(surface: Surface, color: Plugin) -> Plugin:
    glass = {"int_ior": surface.ior, "ext_ior": 1.0}
    match surface.kind:
        case "diffuse":
            return two_sided({"type": "diffuse", "reflectance": color})
        case "coated":
            return two_sided(microfacets("plastic", surface.alpha) | glass | {"diffuse_reflectance": color})
        case "metal":
            return two_sided(microfacets("conductor", surface.alpha) | metal_index(surface.color))
        case "glass":
            return microfacets("dielectric", surface.alpha) | glass
        case "lamp":
            return two_sided({"type": "diffuse", "reflectance": rgb((0, 0, 0))})


def bsdf(surface: Surface, model: Model) -> Plugin:
    whole = uncut_bsdf(surface, base_color(surface, model))
    if surface.image is None or surface.cutoff is None:
        return whole
    solid = 255 * (model.texels(surface.image)[..., 3:] >= 255 * surface.cutoff).astype(np.uint8)
    opacity = {"type": "bitmap", "bitmap": mi.Bitmap(solid), "raw": True, "filter_type": "nearest"}
    return {"type": "mask", "opacity": opacity, "whole": whole}
