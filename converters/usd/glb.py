"""Puts together the GLB file that is handed to Glimmer."""

import json
import struct
from collections import defaultdict
from pathlib import Path

import numpy as np

from arrays import Floats, Indices, Json
from protocol import RefusalError

TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
FLOAT, UNSIGNED_SHORT, UNSIGNED_INT = 5126, 5123, 5125
COMPONENTS = {FLOAT: np.float32, UNSIGNED_SHORT: np.uint16, UNSIGNED_INT: np.uint32}
POINTS, LINES, TRIANGLES = 0, 1, 4


class Glb:
    def __init__(self) -> None:
        self.arrays: dict[str, list[Json]] = defaultdict(list)
        self.lights: list[Json] = []
        self.extras: Json = {}
        self.roots: list[int] = []
        self.pieces: list[bytes] = []
        self.size = 0

    def add(self, array: str, item: Json) -> int:
        self.arrays[array].append(item)
        return len(self.arrays[array]) - 1

    def add_node(self, name: str, parent: int | None, matrix: Floats | None = None) -> int:
        """USD's matrices act on rows, so their numbers are already in glTF's order."""
        node: Json = {"name": name}
        if matrix is not None:
            node["matrix"] = np.nan_to_num(matrix).ravel().tolist()
        index = self.add("nodes", node)
        (self.roots if parent is None else self.node(parent).setdefault("children", [])).append(index)
        return index

    def node(self, index: int) -> Json:
        return self.arrays["nodes"][index]

    def extend_node(self, index: int, extension: str, content: Json) -> None:
        self.node(index).setdefault("extensions", {})[extension] = content

    def add_bytes(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": self.size, "byteLength": len(data)})
        self.pieces += [data, bytes(-len(data) % 4)]
        self.size += len(data) + -len(data) % 4
        return view

    def add_accessor(self, values: Floats | Indices, component: int = FLOAT) -> int:
        """Each row is an element."""
        return self.add(
            "accessors",
            {
                "bufferView": self.add_bytes(values.astype(COMPONENTS[component]).tobytes()),
                "componentType": component,
                "type": TYPES[values.size // len(values)],
                "count": len(values),
            },
        )

    def add_primitive(
        self, mode: int, attributes: dict[str, Floats], corners: Indices, material: int
    ) -> Json:
        return {
            "mode": mode,
            "attributes": {
                name: self.add_accessor(values, UNSIGNED_SHORT if name.startswith("JOINTS") else FLOAT)
                for name, values in attributes.items()
            },
            "indices": self.add_accessor(corners.ravel(), UNSIGNED_INT),
            "material": material,
        }

    def write(self, path: Path) -> None:
        root = {
            "asset": {"version": "2.0", "generator": "Glimmer", "extras": self.extras},
            "scene": 0,
            "scenes": [{"nodes": self.roots}],
            "buffers": [{"byteLength": self.size}] if self.size else [],
            "extensions": {"KHR_lights_punctual": {"lights": self.lights}},
            **self.arrays,
        }
        try:
            text = json.dumps(root, separators=(",", ":"), allow_nan=False).encode()
        except ValueError as error:
            raise RefusalError("a material, a light or a camera has a number that is not finite") from error
        text += b" " * (-len(text) % 4)
        total = 28 + len(text) + self.size
        if total >= 2**32:
            raise RefusalError("it is larger than 4 GiB once converted; try a lower fineness")
        with path.open("wb") as file:
            file.write(struct.pack("<4sIII4s", b"glTF", 2, total, len(text), b"JSON") + text)
            file.write(struct.pack("<I4s", self.size, b"BIN\0"))
            file.writelines(self.pieces)
