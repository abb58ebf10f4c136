"""Pictures, one at a time or by the thousand."""

import os
import threading
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from glimmer import _native
from glimmer.arrays import Array
from glimmer.cameras import CalibratedCamera, Camera, Cameras, Size, checked_size, to_views
from glimmer.checks import check_names, expect
from glimmer.devices import Device
from glimmer.errors import ArgumentError, SceneWarning
from glimmer.scene import Scene

PassName = Literal[
    "color",
    "picture",
    "emission",
    "direct",
    "indirect",
    "depth",
    "normal",
    "albedo",
    "object_id",
    "material_id",
    "flow",
]


class RenderOptions(TypedDict, total=False):
    """They replace the scene's own settings for one call."""

    size: Size
    spp: int
    max_depth: int
    seed: int
    denoise: bool
    integrator: Literal["auto", "plain"]


class Passes(dict[str, Array]):
    """Arrays by the names of their passes, with the cameras along the first axis."""

    object_names: list[str]
    """By "object_id". It is empty unless that was rendered."""
    material_names: list[str]
    """The same for "material_id"."""


class Renderer:
    """Renders a scene. Each call shows the scene as it is then, and redoes only what has changed.

    Other threads run meanwhile, and Ctrl-C stops it.
    """

    def __init__(self, scene: Scene, device: object = "auto") -> None:
        self.scene = expect(scene, Scene, "scene")
        self.device = Device(device)
        self._lock = threading.Lock()
        self._native = _native.Renderer(_configured(scene, {"size": (1, 1)})._native, self.device._native)

    def render(
        self,
        output: PassName = "color",
        *,
        camera: Camera | CalibratedCamera | str | None = None,
        **options: Unpack[RenderOptions],
    ) -> Array:
        """One pass of one picture, with the pixels that `glimmer render` gives.

        "color" is (height, width, 3) linear floats, with alpha as a fourth if the background is transparent.
        "picture" is as the viewer shows it, in four sRGB bytes. See `render_views` for the others. A call
        that asks for more samples goes on from those that there are.
        """
        chosen = _pass_named(output)
        scene = self.scene
        if camera is not None:
            scene = scene.copy()
            scene.camera = camera
        if isinstance(camera, CalibratedCamera) and tuple(options.get("size", camera.size)) != camera.size:
            raise ArgumentError(f"the camera is calibrated for the size {camera.size}, not {options['size']}")
        scene = _configured(scene, options)
        if output in ("emission", "direct", "indirect"):
            scene.set({"output.layers": True})
        with self._lock:
            self._native.set_scene(scene._native)
            self._warn()
            if chosen.value < _native.Pass.depth.value:
                self._native.render()
            return Array(self._native.read(chosen), output)

    def write(self, file: str | os.PathLike[str]) -> None:
        """Saves the picture of the last call, which must be `render`, as a .png, a .jpg or an .exr."""
        with self._lock:
            self._native.write(Path(file))

    def render_views(
        self,
        cameras: Cameras | None = None,
        passes: PassName | Iterable[PassName] = "color",
        *,
        flow_cameras: Cameras | None = None,
        flow_scene: Scene | None = None,
        **options: Unpack[RenderOptions],
    ) -> Passes:
        """Several passes for many cameras, as (cameras, height, width[, channels]) arrays.

        Args:
            cameras: Without any, it is the scene's own.
            passes: Any of "color" and "picture"; "emission", "direct" and "indirect", which add up to the
                colour; and these, of what each pixel's centre shows: "depth" along the view, or infinity;
                "normal" in the world; "albedo"; "object_id" and "material_id", or -1; and "flow", in pixels
                to the right and down.
            flow_cameras: Flow leads to where these see each point. They are `cameras` unless they are given.
            flow_scene: The scene that those see: a copy in which things have moved, or at another time.
            options: They replace the scene's own settings.
        """
        names = list(dict.fromkeys([passes] if isinstance(passes, str) else passes))
        chosen = [_pass_named(name) for name in names]
        views, size = to_views(cameras)
        flow_views, _ = to_views(flow_cameras)
        if size is not None:
            options.setdefault("size", size)
        scene = _configured(self.scene, options)
        other = (
            None
            if flow_scene is None
            else _configured(expect(flow_scene, Scene, "flow_scene"), options)._native
        )
        with self._lock:
            arrays = self._native.render_views(scene._native, views, chosen, flow_views, other)
            self._warn()
        result = Passes(
            (name, Array(each, name, is_stack=True)) for name, each in zip(names, arrays, strict=True)
        )
        result.object_names = scene.node_names if "object_id" in result else []
        result.material_names = scene.material_names if "material_id" in result else []
        return result

    def _warn(self) -> None:
        for line in self._native.warnings():
            warnings.warn(line, SceneWarning, stacklevel=3)


def _pass_named(name: str) -> _native.Pass:
    if expect(name, str, "a pass") not in _native.Pass.__members__:
        raise ArgumentError(f"there is no pass {name!r}; there are {', '.join(_native.Pass.__members__)}")
    return _native.Pass[name]


def _configured(scene: Scene, options: RenderOptions) -> Scene:
    """A copy that no other thread has."""
    check_names(options, RenderOptions.__annotations__)
    paths = {
        "spp": "output.samples",
        "max_depth": "paths.max_depth",
        "seed": "paths.seed",
        "integrator": "paths.integrator",
    }
    copy = scene.copy()
    if changes := {paths[name]: value for name, value in options.items() if name in paths}:
        copy.set(changes)
    settings = copy._native.settings()
    if "size" in options:
        settings.width, settings.height = checked_size(options["size"])
    settings.denoise = bool(options.get("denoise", settings.denoise))
    copy._native.set_settings(settings)
    return copy
