"""Cameras, by where they look or by OpenCV's matrices."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, fields
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

from glimmer import _native
from glimmer.arrays import ArrayLike, to_matrices, to_numpy
from glimmer.checks import to_number
from glimmer.colors import to_triple
from glimmer.errors import ArgumentError

Size: TypeAlias = tuple[int, int]
"""The width and the height."""

_DISTORTION_TERMS = 8


def checked_size(size: Size) -> Size:
    sides = to_numpy(size, "size")
    if sides.shape != (2,) or sides.dtype.kind == "f" or not 0 < sides.min() <= sides.max() < 2**31:
        raise ArgumentError(f"size must be a width and a height in pixels, not {size!r}")
    return int(sides[0]), int(sides[1])


def _all_terms(terms: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    if terms[..., _DISTORTION_TERMS:].any():
        raise ArgumentError("distortion has k1 to k6, p1 and p2; thin prisms and tilts are not supported")
    padded = np.zeros((*terms.shape[:-1], _DISTORTION_TERMS))
    padded[..., : terms.shape[-1]] = terms[..., :_DISTORTION_TERMS]
    return padded


class CalibratedCamera:
    """One camera as OpenCV describes it, or N of them along a first axis of any of the arrays.

    It looks along its z, with x to the right and y down. The middle of the top left pixel is (0, 0).

    Attributes:
        world_to_camera: 4x4, or OpenCV's 3x4 [R|t].
        intrinsics: The 3x3 matrix K.
        size: The picture's width and height.
        distortion: k1, k2, p1, p2, and optionally k3, k4, k5 and k6.
    """

    def __init__(
        self, world_to_camera: ArrayLike, intrinsics: ArrayLike, size: Size, distortion: ArrayLike = ()
    ) -> None:
        self.world_to_camera = to_matrices(world_to_camera, "world_to_camera")
        self.intrinsics = to_numpy(intrinsics, "intrinsics").astype(float)
        self.size = checked_size(size)
        self.distortion = np.atleast_1d(to_numpy(distortion, "distortion")).astype(float)
        if self.distortion.shape[-1] == 1:  # OpenCV often gives a column.
            self.distortion = np.atleast_1d(self.distortion[..., 0])
        self._rows()

    def __repr__(self) -> str:
        return f"glimmer.CalibratedCamera({len(self._rows())} of size {self.size})"

    def _rows(self) -> npt.NDArray[np.float64]:
        k, padded = self.intrinsics, _all_terms(self.distortion)
        if k.shape[-2:] != (3, 3):
            raise ArgumentError(f"intrinsics must be 3x3, but have the shape {k.shape}")
        if np.any(k[..., [0, 1, 2, 2, 2], [1, 0, 0, 1, 2]] != (0, 0, 0, 0, 1)):
            raise ArgumentError("intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]")
        poses = self.world_to_camera.reshape(*self.world_to_camera.shape[:-2], 16)
        parts = [np.atleast_2d(part) for part in (poses, k[..., [0, 1, 0, 1], [0, 1, 2, 2]], padded)]
        counts = {len(part) for part in parts} - {1}
        if len(counts) > 1 or any(part.ndim != 2 for part in parts):
            raise ArgumentError("world_to_camera, intrinsics and distortion must each be one, or a list of N")
        count = counts.pop() if counts else 1
        return np.hstack([np.broadcast_to(part, (count, part.shape[1])) for part in parts]).copy(order="C")

    @staticmethod
    def _of(native: _native.CalibratedCamera) -> "CalibratedCamera":
        intrinsics = np.array([[native.fx, 0, native.cx], [0, native.fy, native.cy], [0, 0, 1]])
        pose = np.reshape(native.world_to_camera, (4, 4))
        return CalibratedCamera(pose, intrinsics, (native.width, native.height), native.distortion)


@dataclass(frozen=True)
class Camera:
    """A camera by where it is and what it looks at. `dataclasses.replace` gives a changed copy."""

    eye: ArrayLike = (0.0, 0.0, 5.0)
    target: ArrayLike = (0.0, 0.0, 0.0)
    up: ArrayLike = (0.0, 1.0, 0.0)
    fov: float = 40.0
    """Vertical."""
    aperture: float = 0.0
    """The lens's diameter. At 0, everything is sharp."""
    focus_distance: float | None = None
    """Without one, the target is sharp."""
    orthographic: bool = False
    """Parallel rays, which cover what `fov` covers at the target."""
    _: KW_ONLY
    panoramic: bool = False
    """It sees all around, as an equirectangular picture."""
    mirrored: bool = False
    """Left and right are swapped, as in most pbrt scenes."""
    shift: tuple[float, float] = (0.0, 0.0)
    """It slides the picture right and up, in heights of the picture."""
    near_clip: float = 0.0
    aspect: float = 0.0
    """Unless it is zero, a picture that is narrower than this widens `fov`, to crop nothing."""
    pixel_aspect: float = 1.0
    distortion: ArrayLike = ()
    """As a CalibratedCamera's."""

    def calibrated(self, size: Size) -> CalibratedCamera:
        """Its matrices, for a picture of this width and height."""
        return CalibratedCamera._of(self._to_native().calibrate(*checked_size(size)))

    def _to_native(self) -> _native.Camera:
        native = _native.Camera()
        for name in ("eye", "target", "up"):
            setattr(native, name, to_triple(getattr(self, name), name))
        for name in ("fov", "aperture", "near_clip", "aspect", "pixel_aspect"):
            setattr(native, name, to_number(getattr(self, name), name))
        for name in ("orthographic", "panoramic", "mirrored"):
            setattr(native, name, bool(getattr(self, name)))
        if self.focus_distance is not None:
            native.focus_distance = to_number(self.focus_distance, "focus_distance")
        if np.shape(self.shift) != (2,):
            raise ArgumentError(f"shift must be two numbers, not {self.shift!r}")
        native.shift = [to_number(each, "shift") for each in self.shift]
        native.distortion = _all_terms(to_numpy(self.distortion, "distortion").ravel()).tolist()
        return native

    @staticmethod
    def _of(native: _native.Camera) -> "Camera":
        values = {field.name: getattr(native, field.name) for field in fields(Camera)}
        for name in ("eye", "target", "shift", "distortion"):
            values[name] = tuple(values[name])
        return Camera(**values)


Cameras: TypeAlias = Camera | CalibratedCamera | Iterable[Camera | CalibratedCamera]


def to_views(cameras: Cameras | None) -> tuple[_native.Views, Size | None]:
    """Also gives the size that the first calibrated camera has."""
    views = _native.Views()
    size = None
    if cameras is None:
        return views, size
    for camera in cameras if isinstance(cameras, Iterable) else [cameras]:
        if isinstance(camera, Camera):
            views.add(camera._to_native())
        elif isinstance(camera, CalibratedCamera):
            views.add_calibrated(camera._rows(), *camera.size)
            size = size or camera.size
        else:
            raise ArgumentError(
                f"a camera must be a Camera or a CalibratedCamera, not {type(camera).__name__}"
            )
    if len(views) == 0:
        raise ArgumentError("the list of cameras is empty")
    return views, size
