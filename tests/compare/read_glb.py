"""Reads the .glb files that `glimmer export` writes, with each material cut down to what Mitsuba has too."""

import io
import json
import struct
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from description import DirectionalLight, Vec

Json = dict[str, Any]

FAINTEST_COAT = 0.5
LUMENS_PER_WATT = 683


@dataclass(frozen=True)
class Surface:
    kind: Literal["diffuse", "coated", "metal", "glass", "lamp"]
    color: Vec
    """The base colour, or a lamp's radiance."""
    alpha: float = 0
    ior: float = 1.5
    image: int | None = None
    cutoff: float | None = None


@dataclass(frozen=True)
class Mesh:
    surface: Surface
    triangles: NDArray[np.uint32]
    attributes: dict[str, NDArray[np.float32]]


def surface_of(material: Json, cut_outs: bool) -> Surface:
    def extended(extension: str, field: str, default: float) -> float:
        return float(material.get("extensions", {}).get(f"KHR_materials_{extension}", {}).get(field, default))

    if "emissiveFactor" in material:
        strength = extended("emissive_strength", "emissiveStrength", 1)
        return Surface("lamp", tuple(strength * channel for channel in material["emissiveFactor"]))
    base = material["pbrMetallicRoughness"]
    color, alpha = tuple(base["baseColorFactor"][:3]), base["roughnessFactor"] ** 2
    ior = extended("ior", "ior", 1.5)
    image = base.get("baseColorTexture", {}).get("index")
    cutoff = material.get("alphaCutoff") if cut_outs else None
    if base["metallicFactor"] > 0:
        return Surface("metal", color, alpha)
    if extended("transmission", "transmissionFactor", 0) > 0:
        return Surface("glass", color, alpha, ior)
    if extended("specular", "specularFactor", 1) >= FAINTEST_COAT:
        return Surface("coated", color, alpha, ior, image, cutoff)
    return Surface("diffuse", color, image=image, cutoff=cutoff)


def linear_part(node: Json) -> NDArray[np.float64]:
    rotation = Rotation.from_quat(node.get("rotation", (0, 0, 0, 1))).as_matrix()
    return np.asarray(rotation * node.get("scale", 1), dtype=np.float64)


def placed(attribute: str, values: NDArray[np.float32], node: Json) -> NDArray[np.float32]:
    if attribute == "POSITION":
        return np.asarray(values @ linear_part(node).T + node.get("translation", 0), dtype=np.float32)
    if attribute == "NORMAL":
        normals = values @ np.linalg.inv(linear_part(node))
        return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True), dtype=np.float32)
    return values


class Model:
    def __init__(self, path: Path, cut_outs: bool, environment: Path | None) -> None:
        contents = memoryview(path.read_bytes())
        (length,) = struct.unpack_from("<I", contents, 12)
        self.path = path
        self.environment = environment
        self._cut_outs = cut_outs
        self._json: Json = json.loads(bytes(contents[20 : 20 + length]))
        self._binary = contents[28 + length :]
        if any(node.keys() & {"children", "matrix"} for node in self._json["nodes"]):
            raise ValueError(f"{path} has nodes that are nested or sheared")

    def surfaces(self) -> dict[str, Surface]:
        """By the keys that a .glimmer file knows them by."""
        seen: Counter[str] = Counter()
        surfaces = {}
        for material in self._json["materials"]:
            name = material.get("name", "")
            seen[name] += 1
            surfaces[name if name and seen[name] == 1 else f"{name}#{seen[name]}"] = surface_of(
                material, self._cut_outs
            )
        return surfaces

    def meshes(self) -> list[Mesh]:
        """In the world."""
        return [
            Mesh(
                surface_of(self._json["materials"][part["material"]], self._cut_outs),
                self._array(part["indices"]).reshape(-1, 3).astype(np.uint32),
                {name: placed(name, self._array(index), node) for name, index in part["attributes"].items()},
            )
            for node in self._json["nodes"]
            if "mesh" in node
            for part in self._json["meshes"][node["mesh"]]["primitives"]
        ]

    def suns(self) -> list[DirectionalLight]:
        suns = []
        for node in self._json["nodes"]:
            if link := node.get("extensions", {}).get("KHR_lights_punctual"):
                light = self._json["extensions"]["KHR_lights_punctual"]["lights"][link["light"]]
                if light["type"] != "directional":
                    raise ValueError(f"{self.path} has a {light['type']} light")
                irradiance = [light["intensity"] / LUMENS_PER_WATT * channel for channel in light["color"]]
                suns.append(DirectionalLight(tuple((-linear_part(node)[:, 2]).tolist()), tuple(irradiance)))
        return suns

    def texels(self, texture: int) -> NDArray[np.uint8]:
        """RGBA, top row first."""
        image = self._json["images"][self._json["textures"][texture]["source"]]
        return np.asarray(Image.open(io.BytesIO(self._view(image["bufferView"]))).convert("RGBA"))

    def _view(self, index: int) -> memoryview:
        view = self._json["bufferViews"][index]
        return self._binary[view["byteOffset"] :][: view["byteLength"]]

    def _array(self, index: int) -> NDArray[Any]:
        accessor = self._json["accessors"][index]
        number = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self._view(accessor["bufferView"]), number).reshape(accessor["count"], -1)
