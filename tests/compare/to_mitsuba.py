"""Renders a scene with Mitsuba 3."""

from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from description import (
    IMAGE_SIDE,
    Camera,
    Conductor,
    Diffuse,
    DirectionalLight,
    Emitter,
    Glass,
    Light,
    Material,
    Pane,
    PointLight,
    Scene,
    Shape,
    Sky,
    Smoke,
    Sphere,
    SpotLight,
    Texture,
    Vec,
)
from runner import Pixels

Plugin = dict[str, Any]

MAP_HEIGHT = 256
PARTICLES_FOR_SAMPLE = 4
"""Most of the particle tracer's paths miss the view."""


def render(scene: Scene, folder: Path, spp: int, seeds: range) -> Pixels:
    """One image for each seed."""
    mi.set_variant("llvm_ad_rgb")
    # Optimising merges rectangles into a mesh without bounds, and the environment then shines through walls.
    loaded = mi.load_dict(scene_plugin(scene, folder), optimize=False)
    if scene.has_caustics:
        spp *= PARTICLES_FOR_SAMPLE
    return np.array([np.array(mi.render(loaded, spp=spp, seed=seed)) for seed in seeds], dtype=np.float64)


def scene_plugin(scene: Scene, folder: Path) -> Plugin:
    parts = [
        # Mitsuba counts the camera's ray.
        {"type": integrator(scene), "max_depth": scene.bounces + 1},
        sensor(scene.camera) | {"film": film(scene), "sampler": {"type": "independent"}},
        *(geometry(shape) | surface(shape.material, folder) for shape in scene.shapes),
        *map(emitter, scene.lights),
    ]
    if scene.environment is not None:
        parts.append(environment(scene.environment))
    if scene.smoke:
        parts.append(smoke_box(scene.smoke))
    return {"type": "scene"} | {f"part{index}": part for index, part in enumerate(parts)}


def integrator(scene: Scene) -> str:
    if scene.has_caustics:
        return "ptracer"
    return "volpath" if scene.smoke else "path"


def look_at(origin: Vec, target: Vec) -> object:
    return mi.ScalarTransform4f().look_at(origin, target, (0, 1, 0))


def sensor(camera: Camera) -> Plugin:
    pinhole = {"type": "perspective", "fov": camera.fov, "to_world": look_at(camera.eye, camera.target)}
    lens = {"aperture_radius": camera.lens_radius, "focus_distance": camera.focus_distance}
    return pinhole | lens | {"type": "thinlens"} if camera.lens_radius > 0 else pinhole


def film(scene: Scene) -> Plugin:
    # A scene that reaches Glimmer as an OBJ file gets its default filter.
    pixel_filter = {"type": "tent" if scene.has_textured_emitter() else "box"}
    size = {"width": IMAGE_SIDE, "height": IMAGE_SIDE}
    return {"type": "hdrfilm", "rfilter": pixel_filter, "sample_border": True} | size


def geometry(shape: Shape) -> Plugin:
    if isinstance(shape, Sphere):
        return {"type": "sphere", "center": shape.center, "radius": shape.radius}
    to_world = np.identity(4)
    to_world[:3] = np.column_stack([shape.right, shape.up, shape.normal(), shape.center])
    return {"type": "rectangle", "to_world": mi.ScalarTransform4f(to_world.tolist())}


def smoke_box(smoke: Smoke) -> Plugin:
    lower, upper = np.fromfile(smoke.file, dtype="<f4", count=6, offset=24).reshape(2, 3)
    box = mi.ScalarTransform4f().translate((lower + smoke.offset).tolist()).scale((upper - lower).tolist())
    medium = {
        "type": "heterogeneous",
        "sigma_t": {"type": "gridvolume", "filename": str(smoke.file), "to_world": box},
        "scale": smoke.density,
        "albedo": rgb(smoke.albedo),
        "phase": {"type": "hg", "g": smoke.anisotropy},
    }
    cube = {"type": "cube", "to_world": box.translate(0.5).scale(0.5)}
    return cube | {"bsdf": {"type": "null"}, "interior": medium}


def rgb(color: Vec) -> Plugin:
    return {"type": "rgb", "value": color}


def paint(color: Vec | Texture, folder: Path) -> Plugin:
    if not isinstance(color, Texture):
        return rgb(color)
    # Mitsuba's v runs down an image. Its "variant" format decodes sRGB to full floats before filtering.
    to_uv = mi.ScalarTransform3f().translate((0, color.repeats)).scale((color.repeats, -color.repeats))
    return {"type": "bitmap", "filename": str(color.save(folder)), "format": "variant", "to_uv": to_uv}


def microfacets(kind: str, alpha: float) -> Plugin:
    return {"type": f"rough{kind}", "distribution": "ggx", "alpha": alpha} if alpha > 0 else {"type": kind}


def surface(material: Material, folder: Path) -> Plugin:
    match material:
        case Diffuse(color):
            front = {"type": "diffuse", "reflectance": paint(color, folder)}
            return {"bsdf": {"type": "twosided", "front": front}}
        case Conductor(eta, k, alpha):
            return {"bsdf": microfacets("conductor", alpha) | {"eta": rgb(eta), "k": rgb(k)}}
        case Glass(ior, alpha):
            return {"bsdf": microfacets("dielectric", alpha) | {"int_ior": ior, "ext_ior": 1.0}}
        case Pane(ior):
            return {"bsdf": {"type": "thindielectric", "int_ior": ior, "ext_ior": 1.0}}
        case Emitter(radiance):
            light = {"type": "area", "radiance": paint(radiance, folder)}
            return surface(Diffuse((0, 0, 0)), folder) | {"emitter": light}


def emitter(light: Light) -> Plugin:
    match light:
        case PointLight(position, intensity):
            return {"type": "point", "position": position, "intensity": rgb(intensity)}
        case SpotLight(position, target, intensity, inner, outer):
            cone = {"beam_width": inner, "cutoff_angle": outer}
            return {"type": "spot", "to_world": look_at(position, target), "intensity": rgb(intensity)} | cone
        case DirectionalLight(direction, irradiance):
            return {"type": "directional", "direction": direction, "irradiance": rgb(irradiance)}


def environment(light: Vec | Sky) -> Plugin:
    if not isinstance(light, Sky):
        return {"type": "constant", "radiance": rgb(light)}
    # Mitsuba's first and last rows lie on the poles, and -z is at the seam.
    azimuths = (np.arange(2 * MAP_HEIGHT, dtype=np.float64) + 0.5) * (180 / MAP_HEIGHT)
    texels = light.paint(np.linspace(0, 180, MAP_HEIGHT, dtype=np.float64), azimuths)
    return {"type": "envmap", "bitmap": mi.Bitmap(texels.astype(np.float32))}
