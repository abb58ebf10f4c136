"""Follows a material's connections to its images and their coordinates."""

import math
import os
from pathlib import Path
from urllib.parse import quote

import numpy as np
from pxr import Ar, Sdf, UsdShade

from arrays import Floats, Json, Pxr
from glb import Glb

WRAPS = {"clamp": 33071, "black": 33071, "mirror": 33648}
REPEAT = 10497
FLIP_V = np.array([[1, 0, 0], [0, -1, 0], [0, 1, 1]])
"""USD counts v upward, and glTF downward."""


def source_of(shader: Pxr, name: str) -> Pxr:
    """The attribute that gives an input its value: a constant, another shader's output, or None."""
    port = shader.GetInput(name)
    sources = port.GetValueProducingAttributes() if port else []
    return sources[0] if sources else None


def producer_of(shader: Pxr, name: str, kind: str) -> Pxr:
    """The shader of this kind that an input is connected to, or None. MaterialX's twins of them count."""
    source = source_of(shader, name)
    if not source or not UsdShade.Output.IsOutput(source):
        return None
    producer = UsdShade.Shader(source.GetPrim())
    return producer if kind in (producer.GetShaderId() or "") else None


def constant(shader: Pxr, name: str, time: Pxr, default: Pxr) -> Pxr:
    source = source_of(shader, name)
    value = source.Get(time) if source and not UsdShade.Output.IsOutput(source) else None
    return default if value is None else value


def asset_path(attribute: Pxr, time: Pxr) -> str:
    """An absolute path. USD leaves it unresolved if the file is missing, or if it stands for tiles."""
    asset = attribute.Get(time) if attribute else None
    if not isinstance(asset, Sdf.AssetPath) or not asset.path:
        return ""
    if asset.resolvedPath:
        return str(asset.resolvedPath)
    layers = [spec.layer.realPath for spec in attribute.GetPropertyStack(time) if spec.layer.realPath]
    return os.path.normpath(Path(layers[0]).parent / asset.path) if layers else str(asset.path)


def coordinates_of(texture: Pxr, time: Pxr) -> tuple[str, Floats]:
    """The primvar that a texture reads, and the matrix from its flipped values to the image."""
    matrix = np.eye(3)
    shader, port = texture, "st"
    for _ in range(8):
        if not (transform := producer_of(shader, port, "UsdTransform2d")):
            break
        angle = math.radians(constant(transform, "rotation", time, 0))
        step = np.eye(3)
        step[:2, :2] = np.diag(constant(transform, "scale", time, (1, 1))) @ np.array(
            [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
        )
        step[2, :2] = constant(transform, "translation", time, (0, 0))
        matrix = step @ matrix
        shader, port = transform, "in"
    reader = producer_of(shader, port, "UsdPrimvarReader")
    return str(constant(reader, "varname", time, "st")) if reader else "st", (FLIP_V @ matrix @ FLIP_V)[:, :2]


class Images:
    def __init__(self, folder: Path, glb: Glb) -> None:
        self.folder = folder
        self.glb = glb
        self.written: dict[str, int] = {}
        self.textures: dict[tuple[object, ...], int] = {}

    def image(self, path: str) -> int:
        """Glimmer reads an image's own file itself, so only those in a package are copied."""
        if path not in self.written:
            image: Json = {"uri": quote(os.fsencode(os.path.relpath(path, self.folder)))}
            if Ar.IsPackageRelativePath(path) and (
                asset := Ar.GetResolver().OpenAsset(Ar.ResolvedPath(path))
            ):
                name = Path(Ar.SplitPackageRelativePathInner(path)[1]).name
                image = {"name": name, "bufferView": self.glb.add_bytes(bytes(asset.GetBuffer()))}
            self.written[path] = self.glb.add("images", image)
        return self.written[path]

    def texture(self, shader: Pxr, time: Pxr) -> int | None:
        path = asset_path(source_of(shader, "file"), time)
        if not path:
            return None
        sampler = {key: WRAPS.get(constant(shader, key, time, ""), REPEAT) for key in ("wrapS", "wrapT")}
        key = (path, *sampler.values())
        if key not in self.textures:
            texture = {"source": self.image(path), "sampler": self.glb.add("samplers", sampler)}
            self.textures[key] = self.glb.add("textures", texture)
        return self.textures[key]
