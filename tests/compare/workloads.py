"""The scenes of the benchmark, as tests/bench/workloads.cpp sets them up."""

from dataclasses import dataclass
from pathlib import Path

from description import Camera


@dataclass(frozen=True)
class Workload:
    name: str
    file: str
    """Like `environment`, it is relative to the folder of scenes."""
    camera: Camera
    """Its field of view is the vertical one."""
    environment: str = ""
    has_own_sky: bool = False

    def options(self, data: Path) -> list[str]:
        """For `glimmer render`, after the file."""
        eye, target = (",".join(map(str, point)) for point in (self.camera.eye, self.camera.target))
        view = [f"--eye={eye}", f"--target={target}", f"--fov={self.camera.fov}"]
        return [*view, f"--env={data / self.environment}"] if self.environment else view


CORNELL_BOX = Workload("cornell-box", "bench/cornell-box/scene-v4.pbrt", Camera((0, 1, 6.8), (0, 1, 0), 19.5))
KITCHEN = Workload(
    "kitchen",
    "bench/kitchen/scene-v4.pbrt",
    Camera((1.211005, 1.804748, 3.852392), (0.772905, 1.763078, 2.954433), 35.9834),
)
SPONZA = Workload(
    "sponza", "bench/sponza/sponza.obj", Camera((-120, 20, -4), (0, 35, -4), 60), "env/noon_grass_1k.hdr"
)
DINING_ROOM = Workload(
    "dining-room",
    "pbrt/dining-room/scene-v4.pbrt",
    Camera((-0.5873181, 2.7623, 9.714295), (-0.4958649, 2.3150275, 2.7255707), 35.9834),
    has_own_sky=True,
)
VEACH_AJAR = Workload(
    "veach-ajar",
    "pbrt/veach-ajar/scene-v4.pbrt",
    Camera((4.054023, 1.6164749, -2.3065238), (-1.1589217, 1.4464073, -3.0290241), 35.9834),
)
