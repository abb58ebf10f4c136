import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glimmer

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["example", "made"])
    return lambda name: runpy.run_path(str(ROOT / "examples" / "python" / name))


def test_each_variant_has_its_colour(example):
    example("color_variants.py")
    for channel, name in enumerate(["red", "green", "blue"]):
        assert np.argmax(Image.open(f"made/{name}.png").getpixel((100, 85))[:3]) == channel


def test_the_data_sets_matrices_put_the_floor_at_zero(example):
    example("labelled_data.py")
    data = np.load("made/views.npz")
    view, y, x = np.nonzero(data["labels"] == data["names"].tolist().index("Floor"))
    in_camera = np.linalg.solve(
        data["intrinsics"][view], np.stack([x, y, np.ones_like(x)], axis=-1)[..., None]
    )[..., 0]
    points = np.hstack([in_camera * data["depths"][view, y, x, None], np.ones((len(x), 1))])
    assert len(set(view)) == 8
    np.testing.assert_allclose(
        np.linalg.solve(data["world_to_camera"][view], points[..., None])[:, 1], 0, atol=1e-4
    )


def test_the_sweep_reaches_the_walls(example):
    example("lidar_sweep.py")
    points = np.loadtxt("made/sweep.xyz")
    low, high = glimmer.Scene.sample("cornell-box").bounds
    np.testing.assert_allclose([points.min(axis=0), points.max(axis=0)], [low, high], atol=0.01)


def test_the_manuals_code_runs():
    blocks = re.findall(
        r"^```python\n(.*?)^```", (ROOT / "docs" / "python.md").read_text(), re.MULTILINE | re.DOTALL
    )
    names = {}
    for block in blocks:
        exec(re.sub(r"spp=\d+", "spp=1", block), names)
    assert names["image"].shape == (480, 640, 3)
