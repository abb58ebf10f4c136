"""Ray queries, and projection onto maps of voxels."""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from glimmer import _native
from glimmer.arrays import Array, ArrayLike, lend
from glimmer.cameras import CalibratedCamera, to_views
from glimmer.checks import expect, to_number
from glimmer.devices import Device
from glimmer.errors import ArgumentError
from glimmer.scene import Scene


@dataclass(frozen=True)
class Hits:
    """An array of each, with an entry for each ray."""

    t: Array
    """In lengths of the ray's direction. It is infinity for a miss."""
    node: Array
    """The node's index, or -1."""
    primitive: Array
    """The triangle, shape or voxel's face within that node, or -1."""
    normal: Array | None
    """Geometric, in the world, and out of the surface's front."""
    uv: Array | None
    """On a triangle, the weights of its second and third vertex; on a shape, its UV."""


class RayTracer:
    """Finds where rays meet a scene, as it is at each call. All surfaces are opaque, and have two sides."""

    def __init__(self, scene: Scene, device: object = "auto") -> None:
        self.scene = expect(scene, Scene, "scene")
        self.device = Device(device)
        self._lock = threading.Lock()
        self._native = _native.RayTracer(scene._native.copy(), self.device._native)

    def trace(
        self,
        rays: ArrayLike,
        directions: ArrayLike | None = None,
        *,
        t_min: float = 0.0,
        t_max: float = math.inf,
        normals: bool = False,
    ) -> Hits:
        """Each ray's closest hit. In place of N, the arrays may have several axes.

        Args:
            rays: (N, 8) floats, which is the fastest: the origin, t_min, the direction and t_max. With
                `directions`, it is only the origins: (N, 3), or (3,) for all.
            directions: (N, 3), or (3,) for all. They need not have unit length.
            t_min: With `directions`, where every ray starts.
            t_max: And where it ends.
            normals: Whether to give `normal` and `uv` too.
        """
        arguments = _lend_rays(rays, directions, t_min, t_max)
        with self._lock:
            self._native.set_scene(self.scene._native.copy())
            hits = self._native.trace(*arguments, bool(normals))
        normal, uv = (None if each is None else Array(each) for each in (hits.normal, hits.uv))
        return Hits(Array(hits.t), Array(hits.node), Array(hits.primitive), normal, uv)

    def blocked(
        self,
        rays: ArrayLike,
        directions: ArrayLike | None = None,
        *,
        t_min: float = 0.0,
        t_max: float = math.inf,
    ) -> Array:
        """Whether each ray hits anything, which is quicker to find."""
        arguments = _lend_rays(rays, directions, t_min, t_max)
        with self._lock:
            self._native.set_scene(self.scene._native.copy())
            return Array(self._native.blocked(*arguments))


def _lend_rays(
    rays: ArrayLike, directions: ArrayLike | None, t_min: float, t_max: float
) -> tuple[object, object, float, float]:
    t_min, t_max = to_number(t_min, "t_min"), to_number(t_max, "t_max")
    if directions is not None:
        return lend(rays, "origins", keeps_doubles=True), lend(directions, "directions"), t_min, t_max
    if (t_min, t_max) != (0.0, math.inf):
        raise ArgumentError("rays of 8 numbers have their own t_min and t_max")
    return lend(rays, "rays"), None, t_min, t_max


@dataclass(frozen=True)
class MapTotals:
    """A row for each cell that pixels have hit."""

    centers: npt.NDArray[np.float64]
    sums: npt.NDArray[np.float64]
    counts: npt.NDArray[np.int64]

    @property
    def means(self) -> npt.NDArray[np.float64]:
        return self.sums / self.counts


class MapProjector:
    """Adds up posed images of scores in the voxels that a scene has now, as `glimmer project` does."""

    def __init__(self, scene: Scene, device: object = "auto") -> None:
        self.device = Device(device)
        self._lock = threading.Lock()
        self._native = _native.MapProjector(expect(scene, Scene, "scene")._native.copy(), self.device._native)

    def add(self, cameras: CalibratedCamera | Iterable[CalibratedCamera], scores: ArrayLike) -> None:
        """`scores` is (height, width) for one camera, or (cameras, height, width). A NaN casts no ray."""
        listed = list(cameras) if isinstance(cameras, Iterable) else [cameras]
        if not all(isinstance(camera, CalibratedCamera) for camera in listed):
            raise ArgumentError("projection needs calibrated cameras; Camera.calibrated gives one")
        with self._lock:
            self._native.add(to_views(listed)[0], lend(scores, "scores"))

    def totals(self) -> MapTotals:
        with self._lock:
            return MapTotals(*(Array(each).numpy() for each in self._native.totals()))
