#!/usr/bin/env python3
"""Renders small scenes with Glimmer and Mitsuba 3, and checks that they agree. See docs/dev/validation.md."""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

import contact_sheet
import runner
import to_glimmer
import to_mitsuba
from agreement import PLANTED_ERROR, Verdict, judge
from description import Scene
from runner import GlimmerError, Pixels
from scenes import SCENES

SEEDS = 32


def parse_arguments() -> argparse.Namespace:
    names = [scene.name for scene in SCENES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--scenes", nargs="+", choices=names, default=names, metavar="NAME", help="%(choices)s"
    )
    parser.add_argument("--glimmer", type=Path, default=runner.DEFAULT_PROGRAM, help="the program")
    parser.add_argument("--device", default="auto", help="Glimmer's; Mitsuba uses the CPU")
    parser.add_argument("--spp", type=int, default=64, help="for each seed")
    parser.add_argument("--first-seed", type=int, default=0, help=f"of {SEEDS} in a row")
    parser.add_argument("--output", type=Path, default=runner.ROOT / "build" / "compare", help="a folder")
    return parser.parse_args()


def render_ours(scene: Scene, folder: Path, spp: int, seeds: range, arguments: argparse.Namespace) -> Pixels:
    path, options = to_glimmer.export(scene, folder)
    if warnings := json.loads(runner.run(arguments.glimmer, "info", path, "--json"))["warnings"]:
        raise GlimmerError(f"{path} was not read as written: {warnings}")
    stats = folder / "stats.json"
    options += [f"--device={arguments.device}", f"--spp={spp}", f"--stats={stats}"]
    images = []
    for seed in seeds:
        images.append(runner.render(arguments.glimmer, path, folder / "seed.exr", *options, "--seed", seed))
        if json.loads(stats.read_text())["nonfinite_samples"] > 0:
            raise GlimmerError(f"{path} has samples that are not finite, with seed {seed}")
    return np.array(images)


def table_row(name: str, verdict: Verdict) -> str:
    means = " | ".join(f"{error:+.2%}" for error in verdict.mean_errors)
    result = ", ".join(verdict.faults()) or "agree"
    return f"| {name} | {means} | {verdict.structure:.2f} | {verdict.caught:.0%} | {result} |"


def compare(arguments: argparse.Namespace) -> bool:
    print(f"| Scene | Red | Green | Blue | Structure | Planted {PLANTED_ERROR:.0%} caught | Result |")
    print("| --- | --: | --: | --: | --: | --: | --- |")
    seeds = range(arguments.first_seed, arguments.first_seed + SEEDS)
    pairs = {}
    all_agree = True
    for scene in (scene for scene in SCENES if scene.name in arguments.scenes):
        if scene.smoke and not scene.smoke.file.exists():
            print(f"{scene.name} is skipped: there is no {scene.smoke.file}", file=sys.stderr)
            continue
        folder = arguments.output / scene.name
        folder.mkdir(parents=True, exist_ok=True)
        spp = scene.effort * arguments.spp
        ours = render_ours(scene, folder, spp, seeds, arguments)
        theirs = to_mitsuba.render(scene, folder, spp, seeds)
        verdict = judge(ours, theirs)
        print(table_row(scene.name, verdict), flush=True)
        all_agree &= not verdict.faults()
        pairs[scene.name] = (ours.mean(axis=0), theirs.mean(axis=0))
        for renderer, image in zip(("glimmer", "mitsuba"), pairs[scene.name], strict=True):
            runner.write_exr(folder / f"{renderer}.exr", image)
    contact_sheet.write(arguments.output / "mitsuba.png", pairs)
    return all_agree


if __name__ == "__main__":
    try:
        sys.exit(0 if compare(parse_arguments()) else 1)
    except (GlimmerError, OSError) as error:
        sys.exit(str(error))
