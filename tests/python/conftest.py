import os
import subprocess

import numpy as np
import OpenEXR
import pytest

import glimmer
from glimmer.viewer import PROGRAM


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and glimmer.Device().fallback_reason and not os.getenv("GLIMMER_REQUIRE_CUDA"):
        pytest.skip(glimmer.Device().fallback_reason)
    return request.param


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("CONFIG", "STATE", "CACHE", "DATA"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))


def run(*arguments, status=0):
    outcome = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert outcome.returncode == status, outcome.stderr
    return outcome


class Exr:
    def __init__(self, path):
        file = OpenEXR.File(str(path), separate_channels=True)
        self.header = dict(file.header())
        self.channels = {name: channel.pixels.copy() for name, channel in file.channels().items()}

    def layer(self, prefix="", channels="RGB"):
        return np.stack([self.channels[prefix + channel] for channel in channels], axis=-1)


def pose(position=(0, 0, 0), degrees_about_y=0.0):
    cos, sin = np.cos(np.radians(degrees_about_y)), np.sin(np.radians(degrees_about_y))
    x, y, z = position
    return np.array([[cos, 0, sin, x], [0, 1, 0, y], [-sin, 0, cos, z], [0, 0, 0, 1]])


def add_wall(scene, half=10.0, **options):
    """A square in the plane z = 0, which faces +z."""
    corners = half * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
    return scene.add_mesh(corners, [[0, 1, 2], [0, 2, 3]], uvs=[[0, 1], [1, 1], [1, 0], [0, 0]], **options)
