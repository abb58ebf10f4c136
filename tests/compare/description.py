"""A scene in terms that both renderers define alike. Space is right-handed with +y up; angles are degrees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from runner import Pixels

Vec = tuple[float, float, float]

IMAGE_SIDE = 48


@dataclass(frozen=True)
class Texture:
    """8-bit sRGB texels, top row first. They are filtered bilinearly, and repeat."""

    name: str
    texels: NDArray[np.uint8]
    repeats: float = 1

    def save(self, folder: Path) -> Path:
        path = folder / f"{self.name}.png"
        Image.fromarray(self.texels).save(path)
        return path


@dataclass(frozen=True)
class Diffuse:
    color: Vec | Texture


@dataclass(frozen=True)
class Conductor:
    eta: Vec
    k: Vec
    alpha: float = 0
    """GGX's, which is the square of Glimmer's roughness."""


@dataclass(frozen=True)
class Glass:
    ior: float
    alpha: float = 0


@dataclass(frozen=True)
class Pane:
    """Smooth glass with two parallel faces and no thickness. For quads only."""

    ior: float


@dataclass(frozen=True)
class Emitter:
    """Shines from its front, and reflects nothing."""

    radiance: Vec | Texture


Material = Diffuse | Conductor | Glass | Pane | Emitter


@dataclass(frozen=True)
class Quad:
    """Reaches from its centre by `right` and `up`, which must be perpendicular, as seen from its front."""

    center: Vec
    right: Vec
    up: Vec
    material: Material

    def normal(self) -> NDArray[np.float64]:
        return unit(np.cross(self.right, self.up))

    def corners(self) -> NDArray[np.float64]:
        """Counter-clockwise from the bottom left."""
        signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        return np.asarray(self.center + signs @ np.array([self.right, self.up]), dtype=np.float64)


@dataclass(frozen=True)
class Sphere:
    center: Vec
    radius: float
    material: Material


Shape = Quad | Sphere


@dataclass(frozen=True)
class PointLight:
    position: Vec
    intensity: Vec


@dataclass(frozen=True)
class SpotLight:
    position: Vec
    target: Vec
    intensity: Vec
    inner_angle: float
    outer_angle: float


@dataclass(frozen=True)
class DirectionalLight:
    direction: Vec
    """The way that the light travels."""
    irradiance: Vec


Light = PointLight | SpotLight | DirectionalLight


@dataclass(frozen=True)
class Sky:
    """Radiance by direction. The renderers lay out their maps differently, so each paints its own."""

    radiance: Callable[[NDArray[np.float64]], Pixels]

    def paint(self, polar_angles: NDArray[np.float64], azimuths: NDArray[np.float64]) -> Pixels:
        """Rows are at angles from +y, and columns at angles from -z toward +x."""
        polar, azimuth = np.meshgrid(np.radians(polar_angles), np.radians(azimuths), indexing="ij")
        across = np.sin(polar)
        return self.radiance(np.dstack([across * np.sin(azimuth), np.cos(polar), -across * np.cos(azimuth)]))


@dataclass(frozen=True)
class Smoke:
    """A .vol file, in the box that its header gives, moved by `offset`."""

    file: Path
    offset: Vec
    density: float
    albedo: Vec
    anisotropy: float


@dataclass(frozen=True)
class Camera:
    eye: Vec
    target: Vec
    fov: float
    lens_radius: float = 0
    focus_distance: float = 1


@dataclass(frozen=True)
class Scene:
    name: str
    camera: Camera
    shapes: Sequence[Shape]
    lights: Sequence[Light] = ()
    environment: Vec | Sky | None = None
    smoke: Smoke | None = None
    bounces: int = 8
    effort: int = 1
    """Multiplies the samples, for a scene that is noisy."""
    has_caustics: bool = False
    """Mitsuba then traces from the lights, so the camera must see no glass or mirror."""

    def has_textured_emitter(self) -> bool:
        materials = (shape.material for shape in self.shapes)
        return any(isinstance(each, Emitter) and isinstance(each.radiance, Texture) for each in materials)


def unit(vector: Vec | NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(vector, dtype=np.float64) / float(np.linalg.norm(vector))
