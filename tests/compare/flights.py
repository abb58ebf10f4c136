#!/usr/bin/env python3
"""Measures the error of stills and flights, and the flicker of the latter. See docs/dev/denoiser.md."""

import argparse
import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import runner
from perceived_error import flip, on_screen
from runner import GlimmerError, Pixels
from workloads import DINING_ROOM, KITCHEN, SPONZA

FPS = 60
"""A flight takes one second, and ends at the scene's own camera."""

TURNS = {"slow": 0, "fast": 60}
"""In degrees a second."""


@dataclass(frozen=True)
class Course:
    name: str
    source: list[object]
    """The scene, and the options that light it and place its camera."""
    speed: float = 0.3
    stops: float = 0


def courses(data: Path) -> list[Course]:
    return [
        Course(KITCHEN.name, [data / KITCHEN.file]),
        Course(SPONZA.name, [data / SPONZA.file, *SPONZA.options(data)], speed=3, stops=3),
        Course(DINING_ROOM.name, [data / DINING_ROOM.file]),
    ]


def parse_arguments() -> argparse.Namespace:
    parser = runner.parser_for_scenes(__doc__, "1280x720", "flights")
    parser.add_argument("--reference-samples", type=int, default=4096)
    parser.add_argument("--filters", nargs="+", default=["analytic", "learned"])
    parser.add_argument("--stills", nargs="*", type=int, default=[1, 4, 64], metavar="SAMPLES")
    return parser.parse_args()


def flight_keys(camera: dict[str, Any], speed: float, turn: float) -> list[dict[str, Any]]:
    """The camera slides to its right, and turns to its right."""
    eye = np.array(camera["eye"])
    x, y, z = np.array(camera["target"]) - eye
    right = np.array([-z, 0, x]) / math.hypot(x, z)
    keys = []
    for frame in range(FPS + 2):
        left = 1 - frame / FPS
        place = eye - left * speed * right
        cosine, sine = math.cos(math.radians(left * turn)), math.sin(math.radians(left * turn))
        target = place + np.array([cosine * x + sine * z, y, cosine * z - sine * x])
        keys.append({**camera, "time": frame / FPS, "eye": place.tolist(), "target": target.tolist()})
    return keys


def write_scene(course: Course, arguments: argparse.Namespace) -> Path:
    """The course's scene, with a camera path for each flight."""
    path: Path = arguments.output / f"{course.name}.glimmer"
    runner.run(arguments.glimmer, "export", *course.source, "-o", path)
    scene = json.loads(path.read_text(encoding="utf-8"))
    scene["camera_paths"] = [
        {"name": name, "keys": flight_keys(scene["camera"], course.speed, turn)}
        for name, turn in TURNS.items()
    ]
    path.write_text(json.dumps(scene), encoding="utf-8")
    return path


def measure_stills(course: Course, scene: Path, right: Pixels, arguments: argparse.Namespace) -> None:
    """The denoiser "best" is Open Image Denoise, if the program finds it."""
    denoisers = {which: ["built-in", "--denoise-filter", which] for which in arguments.filters} | {
        "best": ["best"]
    }
    for samples in arguments.stills:
        for name, words in denoisers.items():
            options = ["--size", arguments.size, "--max-depth", 8, "--spp", samples, "--denoiser", *words]
            still = runner.render(arguments.glimmer, scene, arguments.output / "still.exr", *options)
            error = flip(right, on_screen(still, course.stops))
            print(f"| {course.name} | still of {samples} | {name} | 1 | {error:.4f} | |", flush=True)


def measure(course: Course, arguments: argparse.Namespace) -> None:
    scene = write_scene(course, arguments)
    common = ["--size", arguments.size, "--max-depth", 8, "--fps", FPS]

    def reference(flight: str, frame: int) -> Pixels:
        path = arguments.output / f"{course.name}-{flight}-{arguments.size}-{frame}.exr"
        if not path.exists():
            quality = [
                "--spp",
                arguments.reference_samples,
                "--denoiser",
                "built-in",
                "--denoise-filter",
                "analytic",
            ]
            moment = ["--path", flight, "--time", frame / FPS, "--seed", 9999]
            runner.run(arguments.glimmer, "render", scene, "-o", path, *common, *quality, *moment)
        return on_screen(runner.read_exr(path), course.stops)

    def fly(flight: str, which: str, scale: float) -> list[Pixels]:
        """Gives the last two frames."""
        live = ["--denoiser", "live", "--denoise-filter", which, "--render-scale", scale, "--spp", 1]
        film = ["--path", flight, "--frames", f"0:{FPS + 1}", "-o", arguments.output / "frame##.exr"]
        runner.run(arguments.glimmer, "render", scene, *common, *live, *film)
        return [
            on_screen(runner.read_exr(arguments.output / f"frame{frame}.exr"), course.stops)
            for frame in (FPS - 1, FPS)
        ]

    right = reference("slow", FPS)
    for flight in TURNS:
        change = right - reference(flight, FPS - 1)
        for which in arguments.filters:
            for scale in (1, 0.5):
                before, last = fly(flight, which, scale)
                error = flip(right, last)
                flicker = np.abs(last - before - change).mean()
                print(
                    f"| {course.name} | {flight} | {which} | {scale} | {error:.4f} | {flicker:.5f} |",
                    flush=True,
                )
    measure_stills(course, scene, right, arguments)


def main() -> int:
    arguments = parse_arguments()
    arguments.output.mkdir(parents=True, exist_ok=True)
    print("| Scene | Flight | Filter | Scale | FLIP | Flicker |")
    print("| --- | --- | --- | --: | --: | --: |")
    try:
        for course in courses(arguments.data):
            measure(course, arguments)
    except GlimmerError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
