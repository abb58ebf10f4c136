"""Writes a scene as a file that Glimmer reads, with the options for what that file cannot hold."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from description import (
    IMAGE_SIDE,
    Conductor,
    Diffuse,
    DirectionalLight,
    Emitter,
    Glass,
    Light,
    Material,
    Pane,
    PointLight,
    Quad,
    Scene,
    Shape,
    Sky,
    Smoke,
    Sphere,
    SpotLight,
    Texture,
    Vec,
)
from runner import write_exr

MAP_HEIGHT = 256
PANE_GAP = 1e-4
CORNER_UVS = ("0 0", "1 0", "1 1", "0 1")


def export(scene: Scene, folder: Path) -> tuple[Path, list[str]]:
    options = [f"--size={IMAGE_SIDE}x{IMAGE_SIDE}", f"--max-depth={scene.bounces}"]
    options.append(f"--env={environment(scene, folder)}")
    if not scene.has_textured_emitter():
        path = write(folder / "scene.pbrt", pbrt_scene(scene, folder))
        return with_smoke(path, scene.smoke) if scene.smoke else path, options

    # pbrt has no textured emitters. OBJ has, but little else.
    camera = scene.camera
    options += [f"--eye={spell(camera.eye, ',')}", f"--target={spell(camera.target, ',')}"]
    return write(folder / "scene.obj", obj_scene(scene, folder)), [*options, f"--fov={camera.fov}"]


def with_smoke(surfaces: Path, smoke: Smoke) -> Path:
    medium = {"density": smoke.density, "albedo": smoke.albedo, "anisotropy": smoke.anisotropy}
    grid = {
        "file": str(smoke.file),
        "transform": {"translate": smoke.offset},
        "materials": {"Medium": {f"medium_{name}": value for name, value in medium.items()}},
    }
    imports = {"surfaces": {"file": surfaces.name}, "smoke": grid}
    document = {"glimmer": 2, "paths": {"filter": "box", "filter_radius": 0.5}, "imports": imports}
    return write(surfaces.with_suffix(".glimmer"), [json.dumps(document)])


def write(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def spell(numbers: Iterable[float], separator: str = " ") -> str:
    return separator.join(f"{number:.9g}" for number in numbers)


def environment(scene: Scene, folder: Path) -> str:
    if not isinstance(scene.environment, Sky):
        return "none" if scene.environment is None else spell(scene.environment, ",")
    steps = (np.arange(2 * MAP_HEIGHT, dtype=np.float64) + 0.5) * (180 / MAP_HEIGHT)
    path = folder / "sky.exr"
    write_exr(path, scene.environment.paint(steps[:MAP_HEIGHT], steps - 180))
    return str(path)


def pbrt_scene(scene: Scene, folder: Path) -> Iterator[str]:
    camera = scene.camera
    yield "Scale -1 1 1"  # pbrt's camera is left-handed.
    yield f"LookAt {spell(camera.eye)} {spell(camera.target)} 0 1 0"
    yield f'Camera "perspective" "float fov" {camera.fov} "float lensradius" {camera.lens_radius}'
    yield f'  "float focaldistance" {camera.focus_distance}'
    yield 'PixelFilter "box"'
    yield "WorldBegin"
    yield from map(pbrt_light, scene.lights)
    for shape in scene.shapes:
        yield "AttributeBegin"
        yield from pbrt_material(shape.material, folder)
        yield from pbrt_shape(shape)
        yield "AttributeEnd"


def rgb(name: str, color: Vec) -> str:
    return f'"rgb {name}" [{spell(color)}]'


def point(name: str, position: Iterable[float]) -> str:
    return f'"point3 {name}" [{spell(position)}]'


def pbrt_light(light: Light) -> str:
    match light:
        case PointLight(position, intensity):
            return f'LightSource "point" {point("from", position)} {rgb("I", intensity)}'
        case SpotLight(position, target, intensity, inner, outer):
            cone = f'"float coneangle" {outer} "float conedeltaangle" {outer - inner}'
            aim = f"{point('from', position)} {point('to', target)}"
            return f'LightSource "spot" {aim} {rgb("I", intensity)} {cone}'
        case DirectionalLight(direction, irradiance):
            return f'LightSource "distant" {point("to", direction)} {rgb("L", irradiance)}'


def pbrt_material(material: Material, folder: Path) -> Iterator[str]:
    roughness = '"bool remaproughness" false "float roughness"'
    match material:
        case Diffuse(Texture(name, _, repeats) as texture):
            yield f'Texture "{name}" "spectrum" "imagemap" "string filename" "{texture.save(folder).name}"'
            yield f'  "float uscale" {repeats} "float vscale" {repeats}'
            yield f'Material "diffuse" "texture reflectance" "{name}"'
        case Diffuse(tuple() as color):
            yield f'Material "diffuse" {rgb("reflectance", color)}'
        case Conductor(eta, k, alpha):
            yield f'Material "conductor" {rgb("eta", eta)} {rgb("k", k)} {roughness} {alpha}'
        case Glass(ior, alpha):
            yield f'Material "dielectric" "float eta" {ior} {roughness} {alpha}'
        case Pane(ior):
            yield f'Material "thindielectric" "float eta" {ior}'
        case Emitter(tuple() as radiance):
            yield f'Material "diffuse" {rgb("reflectance", (0, 0, 0))}'
            yield f'AreaLightSource "diffuse" {rgb("L", radiance)}'


def pbrt_shape(shape: Shape) -> Iterator[str]:
    if isinstance(shape, Sphere):
        yield f"Translate {spell(shape.center)}"
        yield f'Shape "sphere" "float radius" {shape.radius}'
        return
    # A thin wall is one face of glass in Glimmer, as in glTF, so a pane takes two.
    for offset in (-PANE_GAP / 2, PANE_GAP / 2) if isinstance(shape.material, Pane) else (0,):
        yield f'Shape "trianglemesh" {point("P", (shape.corners() + offset * shape.normal()).flat)}'
        yield f'  "point2 uv" [{" ".join(CORNER_UVS)}] "integer indices" [0 1 2 0 2 3]'


def obj_scene(scene: Scene, folder: Path) -> Iterator[str]:
    library = (f"newmtl m{i}\n{mtl_material(shape.material, folder)}" for i, shape in enumerate(scene.shapes))
    yield f"mtllib {write(folder / 'scene.mtl', library).name}"
    yield from (f"vt {uv}" for uv in CORNER_UVS)
    for index, shape in enumerate(scene.shapes):
        if not isinstance(shape, Quad):
            raise TypeError(f"OBJ cannot hold {shape}")
        yield from (f"v {spell(corner)}" for corner in shape.corners())
        yield f"usemtl m{index}"
        yield "f -4/1 -3/2 -2/3 -1/4"


def mtl_material(material: Material, folder: Path) -> str:
    match material:
        case Diffuse(tuple() as color):
            return f"illum 1\nKd {spell(color)}"
        case Emitter(Texture(repeats=1) as texture):
            return f"illum 1\nKd 0 0 0\nKe 1 1 1\nmap_Ke {texture.save(folder).name}"
    raise TypeError(f"MTL cannot hold {material}")
