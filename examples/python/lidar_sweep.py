"""Writes what a spinning lidar of 32 beams sees, as a point cloud. Usage: lidar_sweep.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np

import glimmer

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)

sensor = np.array([0.5, 1.0, -0.3])
turn, tilt = np.meshgrid(
    np.linspace(0, 2 * np.pi, 1024, endpoint=False), np.radians(np.linspace(-45, 45, 32))
)
directions = np.stack([np.cos(tilt) * np.cos(turn), np.sin(tilt), np.cos(tilt) * np.sin(turn)], axis=-1)

ranges = glimmer.RayTracer(glimmer.Scene.sample("cornell-box")).trace(sensor, directions, t_max=100).t.numpy()
returned = np.isfinite(ranges)
np.savetxt(folder / "sweep.xyz", sensor + ranges[returned, None] * directions[returned], fmt="%.5f")
print(f"{returned.sum()} of {returned.size} beams returned; see them with: glimmer sweep.xyz --up y")
