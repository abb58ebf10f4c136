#!/usr/bin/env python3
"""Times the real window: its first picture, and its samples a second beside those of `glimmer render`."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import runner
from runner import GlimmerError

LAUNCHES = 3
ENDLESS = "--spp=1000000"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene")
    parser.add_argument("--glimmer", type=Path, default=runner.DEFAULT_PROGRAM, help="the program")
    parser.add_argument("--size", default="1920x1080", help="of the picture; the screen must be larger")
    parser.add_argument("--seconds", type=float, default=5, help="for which each window stays open")
    return parser.parse_args()


def view(arguments: argparse.Namespace, folder: Path, *options: str) -> dict[str, Any]:
    """Opens a window that knows nothing of the user's preferences, closes it, and returns its statistics."""
    stats = folder / "window.json"
    command = [arguments.glimmer.absolute(), arguments.scene, f"--size={arguments.size}", f"--stats={stats}"]
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "STATE")}
    with subprocess.Popen([*command, "--max-depth=8", ENDLESS, *options], env=os.environ | homes) as viewer:
        try:
            viewer.wait(arguments.seconds)
        except subprocess.TimeoutExpired:
            viewer.terminate()
        else:
            raise GlimmerError("the window closed early")
    result: dict[str, Any] = json.loads(stats.read_text())
    if result["frames"] == 0:
        raise GlimmerError(f"there was no picture within {arguments.seconds} s")
    return result


def measure(arguments: argparse.Namespace, folder: Path) -> None:
    waits = [view(arguments, folder)["first_picture_ms"] for _ in range(LAUNCHES)]
    window = view(arguments, folder, "--denoiser=none")
    size, stats = f"{window['width']}x{window['height']}", folder / "render.json"
    options = [f"--size={size}", "--max-depth=8", f"--time-limit={arguments.seconds}", f"--stats={stats}"]
    runner.run(arguments.glimmer, "render", arguments.scene, "-o", folder / "render.jpg", *options)
    live, headless = window["samples_per_second"], 1000 / json.loads(stats.read_text())["ms_per_sample"]

    print(f"{window['device']}, {size}, by {window['display']}\n\n| Measure | Result |\n| --- | --: |")
    print(f"| First picture, ms | {statistics.median(waits):.0f}, at worst {max(waits):.0f} |")
    print(f"| Samples a second: window, render | {live:.1f}, {headless:.1f} ({live / headless:.0%}) |")
    print(f"| Presenting and swapping, ms | {window['present_ms']:.2f}, {window['swap_ms']:.2f} |")


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            measure(parse_arguments(), Path(scratch))
    except (GlimmerError, OSError) as error:
        sys.exit(str(error))
