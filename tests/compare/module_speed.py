#!/usr/bin/env python3
"""Times the Python package, until its results are PyTorch's tensors or, on the CPU, NumPy's arrays."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

import glimmer

SIDE = 128
INSTANCES = 10_000


def median_seconds(work: Callable[[], object], runs: int = 20) -> float:
    """The first half of the runs leaves time for the trees to be refined."""
    times = []
    for _ in range(2 * runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[runs:])


def cameras_around(scene: glimmer.Scene, count: int) -> glimmer.CalibratedCamera:
    """Near the scene's own, and looking all round."""
    random = np.random.default_rng(0)
    eye = np.asarray(scene.camera.eye)
    ahead = np.asarray(scene.camera.target) - eye
    eyes = eye + random.uniform(0, 1, (count, 1)) * ahead
    turns = random.uniform(0, 2 * np.pi, count)
    headings = np.stack([np.cos(turns), np.full(count, -0.2), np.sin(turns)], axis=-1)
    cameras = [
        glimmer.Camera(at, at + to, fov=60).calibrated((SIDE, SIDE))
        for at, to in zip(eyes, headings, strict=True)
    ]
    return glimmer.CalibratedCamera(
        [each.world_to_camera for each in cameras], cameras[0].intrinsics, (SIDE, SIDE)
    )


def bounce_rays(tracer: glimmer.RayTracer, count: int) -> npt.NDArray[np.float32]:
    """They leave the surfaces that the camera's position sees, in random directions."""
    random = np.random.default_rng(0)
    eye, out = np.asarray(tracer.scene.camera.eye), random.normal(size=(count, 3))
    t = np.nan_to_num(tracer.trace(eye, out).t.numpy(), posinf=0)
    columns = [
        eye + 0.999 * t[:, None] * out,
        np.zeros((count, 1)),
        random.normal(size=(count, 3)),
        np.full((count, 1), np.inf),
    ]
    return np.hstack(columns).astype(np.float32)


def kernel_rate(file: Path, rays: npt.NDArray[np.float32], device: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/rays.npy", rays)
        files = [f"--rays={folder}/rays.npy", f"--output={folder}/hits.npy", f"--stats={folder}/stats.json"]
        command = [
            sys.executable,
            "-m",
            "glimmer",
            "trace",
            str(file),
            "--tree=refined",
            f"--device={device}",
        ]
        subprocess.run([*command, *files], check=True, capture_output=True)
        return 1e6 * float(json.loads(Path(folder, "stats.json").read_text())["mrays_per_s"])


def seconds_for_poses(scene: glimmer.Scene, device: str, send: Callable[[Any], Any]) -> tuple[float, float]:
    """Until a picture of one pixel has seen them; and that picture alone."""
    poses = np.tile(np.eye(4, dtype=np.float32), (2, INSTANCES, 1, 1))
    lowest, highest = np.array(scene.bounds)
    poses[..., :3, 3] = np.random.default_rng(0).uniform(lowest, highest, (2, INSTANCES, 3))
    nodes = scene.add_instances(scene.add_box(0.02), poses[0])
    renderer = glimmer.Renderer(scene, device)
    turns = [send(poses[0]), send(poses[1])]

    def look() -> None:
        renderer.render_views(None, "depth", size=(1, 1))

    def move() -> None:
        turns.reverse()
        scene.set_poses(nodes, turns[0])
        look()

    return median_seconds(move, 200), median_seconds(look, 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path)
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    device = str(glimmer.Device(arguments.device))
    library: Any = np if device == "cpu" else __import__("torch")
    share = 1 / 32 if device == "cpu" else 1

    def send(array: npt.NDArray[Any]) -> object:
        return array if device == "cpu" else library.from_numpy(array).to(device)

    scene = glimmer.Scene.load(arguments.scene)
    renderer, count = glimmer.Renderer(scene, device), int(1024 * share)
    cameras = cameras_around(scene, count)

    def pictures_a_second(passes: Any) -> float:  # noqa: ANN401
        return count / median_seconds(
            lambda: [
                library.from_dlpack(each)
                for each in renderer.render_views(cameras, passes, spp=1, max_depth=4).values()
            ]
        )

    print(f"On {renderer.device.name}, with {count} cameras of {SIDE}x{SIDE}")
    geometry = pictures_a_second(["depth", "normal", "object_id"])
    print(f"Depth, normals and ids: {geometry:,.0f} pictures a second")
    print(f"Colour: {pictures_a_second(['color']):,.0f} pictures a second")

    tracer = glimmer.RayTracer(scene, device)
    rays = bounce_rays(tracer, int(8e6 * share))
    on_device: Any = send(rays)
    rate = len(rays) / median_seconds(lambda: library.from_dlpack(tracer.trace(on_device).t), 200)
    best = kernel_rate(arguments.scene, rays, device)
    print(f"Rays: {rate / 1e6:,.1f} million a second, {rate / best:.0%} of the kernel's")
    moving, still = seconds_for_poses(scene, device, send)
    print(f"Poses for {INSTANCES:,} instances: {1e3 * (moving - still):.2f} ms", end="")
    print(f", beyond the {1e3 * still:.2f} of a picture")


if __name__ == "__main__":
    main()
