"""A scene's materials."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from glimmer import _native
from glimmer.arrays import ArrayLike, device_of, in_place, to_pixels
from glimmer.checks import to_number
from glimmer.colors import Color, Triple, to_color

if TYPE_CHECKING:
    from glimmer.scene import Scene

FieldValue: TypeAlias = bool | float | Color


class Material:
    """One of a scene's materials. Its fields have the names and ranges of a .glimmer file's.

    material["roughness"] = 0.2
    material.set(base_color="#D04020", metallic=1)
    """

    __slots__ = ("_index", "_name", "_numbering", "_scene")

    def __init__(self, scene: "Scene", index: int) -> None:
        self._scene = scene
        self._index = index
        self._name = scene.material_names[index]
        self._numbering = scene._numbering

    @property
    def name(self) -> str:
        return self._name

    @property
    def index(self) -> int:
        """What the pass "material_id" has for it. Only `Scene.set` may change that."""
        if self._numbering is not self._scene._numbering:
            if self._scene.material_names[self._index : self._index + 1] != [self._name]:
                self._index = self._scene._native.find_material(self._name)
            self._numbering = self._scene._numbering
        return self._index

    def __getitem__(self, field: str) -> bool | float | Triple | str:
        return self._scene._native.material(self.index, field)

    def __setitem__(self, field: str, value: FieldValue) -> None:
        assign_field(self._scene._native, self.index, field, value)

    def set(self, **fields: FieldValue) -> None:
        """Sets all of the fields or, if one is wrong, none."""
        with self._scene._editing() as native:
            for field, value in fields.items():
                assign_field(native, self.index, field, value)

    def set_texture(self, field: str, image: str | os.PathLike[str] | ArrayLike | None) -> None:
        """Lays an image on the UVs, or removes it.

        Args:
            field: One that the image multiplies, such as "base_color" or "roughness"; or "normal" or "bump".
            image: A file, or (height, width[, channels]) values. Floats are linear, and a colour's bytes
                are sRGB.
        """
        native = self._scene._native
        if image is None:
            native.remove_texture(self.index, field)
        elif isinstance(image, str | os.PathLike):
            native.set_texture(self.index, field, Path(image))
        else:
            on_gpu = in_place(image, "the image", "float32", "uint8")
            pixels = on_gpu or to_pixels(image, "the image")
            native.set_texture_pixels(self.index, field, pixels, device_of(image if on_gpu else None)._native)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Material) and other._scene is self._scene and other.index == self.index

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return f"<glimmer.Material {self._name!r}>"


def assign_field(scene: _native.Scene, material: int, field: str, value: FieldValue) -> None:
    if isinstance(scene.material(material, field), tuple):
        scene.set_material(material, field, to_color(value, field))
    elif isinstance(value, bool | np.bool_):
        scene.set_material(material, field, bool(value))
    else:
        scene.set_material(material, field, value if isinstance(value, str) else to_number(value, field))
