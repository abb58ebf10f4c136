"""Glimmer renders 3D scenes by path tracing, and traces rays, on an NVIDIA GPU or the CPU.

    scene = glimmer.Scene.load("room.glb")
    image = numpy.from_dlpack(glimmer.Renderer(scene, device="cpu").render(size=(640, 480), spp=64))

y is up, lengths are in metres, angles are in degrees and colours are linear.
"""

from glimmer import _native
from glimmer.arrays import Array
from glimmer.cameras import CalibratedCamera, Camera
from glimmer.devices import Device
from glimmer.errors import ArgumentError, DeviceError, Error, FileError, SceneWarning
from glimmer.materials import Material
from glimmer.nodes import Light, Node
from glimmer.rays import Hits, MapProjector, MapTotals, RayTracer
from glimmer.renderer import Passes, Renderer
from glimmer.scene import Scene
from glimmer.viewer import show

__version__ = _native.version()

__all__ = [
    "ArgumentError",
    "Array",
    "CalibratedCamera",
    "Camera",
    "Device",
    "DeviceError",
    "Error",
    "FileError",
    "Hits",
    "Light",
    "MapProjector",
    "MapTotals",
    "Material",
    "Node",
    "Passes",
    "RayTracer",
    "Renderer",
    "Scene",
    "SceneWarning",
    "show",
]
