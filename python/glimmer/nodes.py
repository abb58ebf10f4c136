"""A scene's groups, shapes and lights."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

import numpy as np
import numpy.typing as npt

from glimmer import _native
from glimmer.arrays import ArrayLike, to_matrices
from glimmer.checks import expect, to_number
from glimmer.colors import Color, to_color, to_triple
from glimmer.errors import ArgumentError
from glimmer.materials import Material

if TYPE_CHECKING:
    from glimmer.scene import Scene

LightKind = Literal["point", "spot", "directional"]


@dataclass(frozen=True)
class Light:
    """A light that no ray can meet. It shines from its node's origin along that node's -z."""

    kind: LightKind = "point"
    color: Color = 1.0
    intensity: float = 1.0
    """The irradiance at a distance of 1 or, if it is directional, at any distance."""
    size: float = 0.0
    """A diameter or, if it is directional, an angle. It softens shadows."""
    range: float = 0.0
    """Unless it is zero, the light fades to nothing at this distance."""
    inner_angle: float = 0.0
    outer_angle: float = 45.0

    def _to_native(self) -> _native.Light:
        if self.kind not in _native.LightKind.__members__:
            raise ArgumentError(f"a light's kind must be point, spot or directional, not {self.kind!r}")
        numbers = (
            to_number(getattr(self, name), name)
            for name in ("intensity", "size", "range", "inner_angle", "outer_angle")
        )
        return _native.Light(_native.LightKind[self.kind], to_color(self.color, "color"), *numbers)

    @staticmethod
    def _of(light: _native.Light) -> "Light":
        numbers = (light.intensity, light.size, light.range, light.inner_angle, light.outer_angle)
        return Light(cast(LightKind, light.kind.name), light.color, *numbers)


class Node:
    """A group, a light, or a shape with one material. It stays the same node through every edit."""

    __slots__ = ("_id", "_index", "_scene")

    def __init__(self, scene: "Scene", index: int) -> None:
        self._scene = scene
        self._index = index
        self._id = scene._native.node_id(index)

    @property
    def index(self) -> int:
        """What hits and the pass "object_id" have for it. Removing a node and `Scene.set` may change that."""
        native = self._scene._native
        if self._index >= native.node_count() or native.node_id(self._index) != self._id:
            index = native.node_with_id(self._id)
            if index is None:
                raise ArgumentError("the node has been removed")
            self._index = index
        return self._index

    @property
    def name(self) -> str:
        return self._scene._native.node_name(self.index)

    @property
    def parent(self) -> "Node | None":
        parent = self._scene._native.node_parent(self.index)
        return None if parent is None else Node(self._scene, parent)

    @property
    def transform(self) -> npt.NDArray[np.float64]:
        """The 4x4 matrix to its parent's space. It is read-only, so assign another."""
        return _read_only(np.reshape(self._scene._native.matrix(self.index), (4, 4)))

    @transform.setter
    def transform(self, matrix: ArrayLike) -> None:
        self._scene.set_poses([self], to_matrices(matrix, "transform")[None])

    @property
    def position(self) -> npt.NDArray[np.float64]:
        """The translation of that."""
        return self.transform[:3, 3]

    @position.setter
    def position(self, point: ArrayLike) -> None:
        matrix = self.transform.copy()
        matrix[:3, 3] = to_triple(point, "position")
        self.transform = matrix

    @property
    def world_transform(self) -> npt.NDArray[np.float64]:
        """The matrix to the world, at the scene's time."""
        return _read_only(np.reshape(self._scene._native.world_matrix(self.index), (4, 4)))

    @property
    def visible(self) -> bool:
        """If it is not, neither it nor anything below it is seen or hit, or gives light."""
        return self._scene._native.is_visible(self.index)

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._scene._native.set_visible(self.index, bool(visible))

    @property
    def material(self) -> Material | None:
        """Only a shape has one. Assigning one also gives it to all shapes below the node."""
        material = self._scene._native.node_material(self.index)
        return None if material is None else Material(self._scene, material)

    @material.setter
    def material(self, material: Material | str) -> None:
        self._scene._native.assign_material(self.index, self._scene.material(material).index)

    @property
    def light(self) -> Light | None:
        light = self._scene._native.light(self.index)
        return None if light is None else Light._of(light)

    @light.setter
    def light(self, light: Light) -> None:
        self._scene._native.set_light(self.index, expect(light, Light, "light")._to_native())

    def remove(self) -> None:
        """Removes all that is below it too."""
        self._scene._native.remove_node(self.index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other._scene is self._scene and other._id == self._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        is_removed = self._scene._native.node_with_id(self._id) is None
        return "<glimmer.Node, removed>" if is_removed else f"<glimmer.Node {self.index} {self.name!r}>"


def _read_only(matrix: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """A change to it would otherwise be lost without a word."""
    matrix.flags.writeable = False
    return matrix
