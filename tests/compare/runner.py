"""Runs the program, and reads and writes the images that it uses."""

import argparse
import os
import subprocess
from pathlib import Path

import numpy as np
import OpenEXR
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_PROGRAM = ROOT / "build" / "glimmer"
DATA = Path(os.environ.get("GLIMMER_DATA", ROOT.parent / "shared" / "data")).absolute()
"""The folder of real scenes."""

Pixels = NDArray[np.float64]
"""Linear RGB, indexed by row from the top, column and channel."""


class GlimmerError(Exception):
    """The program failed. The message is its own."""


def parser_for_scenes(description: str | None, size: str, output: str) -> argparse.ArgumentParser:
    """The options of a script that measures the benchmark's scenes against references of its own."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--glimmer", type=Path, default=DEFAULT_PROGRAM, help="the program")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of scenes")
    parser.add_argument("--size", default=size)
    parser.add_argument(
        "--output",
        type=Path,
        default=ROOT / "build" / output,
        help="a folder; references that are there already are used again",
    )
    return parser


def run(program: Path, *arguments: object) -> str:
    """Returns what the program wrote to standard output."""
    command = [str(word) for word in (program.absolute(), *arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise GlimmerError(result.stderr.strip() or f"{program} ended with status {result.returncode}")
    return result.stdout


def render(program: Path, scene: Path | str, output: Path, *options: object) -> Pixels:
    """Renders to `output`, an EXR file, and returns its pixels."""
    run(program, "render", scene, "-o", output, *options)
    return read_exr(output)


def read_exr(path: Path) -> Pixels:
    with OpenEXR.File(str(path), separate_channels=True) as file:
        return np.stack([file.channels()[name].pixels for name in "RGB"], axis=-1, dtype=np.float64)


def write_exr(path: Path, pixels: Pixels) -> None:
    OpenEXR.File({}, {"RGB": np.ascontiguousarray(pixels, dtype=np.float32)}).write(str(path))


def to_srgb(pixels: Pixels) -> NDArray[np.uint8]:
    linear = np.clip(pixels, 0, 1)
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(np.rint(255 * encoded), dtype=np.uint8)
