"""The stage's time, and the one clip that its animation becomes."""

import numpy as np
from pxr import Usd

from arrays import Floats, Json, Pxr, unit_vectors
from glb import Glb

MOST_FRAMES = 4000


def to_quaternions(rotations: Floats) -> Floats:
    """From matrices that act on rows to (x, y, z, w), by the column of 4 q qᵀ that rounds least."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(rotations, 0, -1)
    products = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
            [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
            [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
            [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
        ]
    )
    return unit_vectors(products[np.argmax(np.diagonal(products), axis=1), :, np.arange(len(rotations))])


def decompose(matrices: Floats) -> tuple[Floats, Floats, Floats]:
    """Translations, rotations and scales. Shear is lost."""
    linear = matrices[:, :3, :3]
    scales = np.linalg.norm(linear, axis=2) * np.where(np.linalg.det(linear) < 0, -1, 1)[:, None]
    rotations = np.where(
        scales[..., None] == 0, np.eye(3), linear / np.where(scales == 0, 1, scales)[..., None]
    )
    return matrices[:, 3, :3], to_quaternions(rotations), scales


class Timeline:
    def __init__(self, stage: Pxr, glb: Glb) -> None:
        self.glb = glb
        self.rate = stage.GetTimeCodesPerSecond() if stage.GetTimeCodesPerSecond() > 0 else 24
        self.step = max(self.rate / max(stage.GetFramesPerSecond(), 1), 1e-3)
        has_range = stage.HasAuthoredTimeCodeRange() and stage.GetEndTimeCode() >= stage.GetStartTimeCode()
        self.first = stage.GetStartTimeCode() if has_range else 0
        self.last = stage.GetEndTimeCode() if has_range else np.inf
        self.origin = 0 if 0 <= self.first <= self.step else self.first
        """The time code at which the clip starts. A stage that starts at frame 1 keeps its own times."""
        self.rest = Usd.TimeCode(self.first)
        """The moment at which all that does not move is read."""
        self.clip: Json = {"name": "Animation", "channels": [], "samplers": []}

    def key_times(self, authored: Pxr) -> list[float]:
        """The time codes of a value that changes linearly between its samples; none if it is still."""
        if len(authored) < 2:
            return []
        last = self.last if np.isfinite(self.last) else max(authored)
        times = sorted({self.first, last, *(time for time in authored if self.first < time < last)})
        return times if len(times) > 1 else []

    def frame_times(self, authored: Pxr) -> list[float]:
        """The same with each frame between, since a turn may go round many times between two samples."""
        keys = self.key_times(authored)
        if not keys:
            return []
        first, last = max(keys[0], min(authored)), min(keys[-1], max(authored))
        frames = np.arange(first, last, max(self.step, (last - first) / MOST_FRAMES))
        return sorted({*keys, *frames.tolist()})

    def add_channel(
        self, target: Json, times: list[float], values: Floats, interpolation: str = "LINEAR"
    ) -> None:
        if not self.clip["channels"]:
            self.glb.add("animations", self.clip)
        self.clip["channels"].append({"sampler": len(self.clip["samplers"]), "target": target})
        self.clip["samplers"].append(
            {
                "input": self.glb.add_accessor((np.array(times) - self.origin) / self.rate),
                "output": self.glb.add_accessor(np.nan_to_num(values)),
                "interpolation": interpolation,
            }
        )

    def move(self, node: int, times: list[float], matrices: Floats) -> None:
        if not times or (matrices == matrices[0]).all():
            return
        for path, values in zip(("translation", "rotation", "scale"), decompose(matrices), strict=True):
            self.add_channel({"node": node, "path": path}, times, values)

    def morph(self, node: int, times: list[float], weights: Floats) -> None:
        if times:
            self.add_channel({"node": node, "path": "weights"}, times, weights.ravel())

    def show(self, node: int, times: list[float], is_visible: list[bool]) -> None:
        self.glb.extend_node(node, "KHR_node_visibility", {"visible": is_visible[0]})
        pointer = {"pointer": f"/nodes/{node}/extensions/KHR_node_visibility/visible"}
        target = {"path": "pointer", "extensions": {"KHR_animation_pointer": pointer}}
        self.add_channel(target, times, np.array(is_visible, np.float32), "STEP")
