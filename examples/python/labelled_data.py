"""Writes pictures with their depth, labels and OpenCV's matrices. Usage: labelled_data.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np

import glimmer

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)

scene = glimmer.Scene.sample("cornell-box")
eyes = np.random.default_rng(0).uniform((-0.8, 0.4, 2.0), (0.8, 1.6, 3.0), (8, 3))
cameras = [glimmer.Camera(eye, target=(0, 0.8, 0), fov=50).calibrated((96, 72)) for eye in eyes]

passes = glimmer.Renderer(scene).render_views(cameras, ["picture", "depth", "object_id"], spp=16)
np.savez_compressed(
    folder / "views.npz",
    pictures=passes["picture"].numpy(),  # torch.from_dlpack(passes["picture"]) would keep them on the GPU.
    depths=passes["depth"].numpy(),
    labels=passes["object_id"].numpy(),
    names=passes.object_names,
    intrinsics=[camera.intrinsics for camera in cameras],
    world_to_camera=[camera.world_to_camera for camera in cameras],
)
