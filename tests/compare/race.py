#!/usr/bin/env python3
"""Times Glimmer and Mitsuba 3 to equal error on the benchmark's scenes. See docs/dev/performance.md."""

import argparse
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

import race_glimmer
import race_mitsuba
import runner
from race_report import Heat, Race, agrees, report
from race_rules import WORKLOADS, Reference, Result, Rules
from read_glb import Model
from runner import GlimmerError
from workloads import Workload

SAMPLERS = ["independent", "stratified", "multijitter", "ldsampler"]
SIZES = {"cuda": [1920, 1080], "cpu": [240, 135]}
GLIMMER_EXTRA = 4
"""Glimmer also runs this many times the most samples, so that its curve reaches Mitsuba's last error."""


def parse_arguments() -> argparse.Namespace:
    names = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scenes", nargs="+", choices=names, default=names, metavar="NAME", help="%(choices)s")
    add("--glimmer", type=Path, default=runner.DEFAULT_PROGRAM, help="the program")
    add("--data", type=Path, default=os.environ.get("GLIMMER_DATA"), help="the default is $GLIMMER_DATA")
    add("--device", choices=["auto", *SIZES], default="auto", help="for both; auto falls back to the CPU")
    add("--size", nargs=2, type=int, metavar=("W", "H"), help=f"the defaults are {SIZES}")
    add(
        "--spp",
        nargs="+",
        type=int,
        choices=[4**n for n in range(6)],
        default=[4, 16, 64],
        help="to measure at",
    )
    add(
        "--reference",
        type=int,
        default=128,
        help="the samples in each half of Mitsuba's; Glimmer's has twice",
    )
    add("--samplers", nargs="+", choices=SAMPLERS, default=SAMPLERS, help="those that Mitsuba tries")
    add("--opaque", action="store_true", help="fill in the cut-outs, for both")
    add(
        "--against", type=Path, metavar="JSON", help="take Mitsuba's side, and the size, from an earlier race"
    )
    add("--option", action="append", default=[], help="for glimmer render, as --option=--light-picking=power")
    add(
        "--work",
        type=Path,
        default=runner.ROOT / "build" / "race" / "scenes",
        help="keeps the exported scenes",
    )
    add("--output", type=Path, default=runner.ROOT / "build" / "race", help="a folder")
    arguments = parser.parse_args()
    if arguments.data is None:
        parser.error("name the folder of scenes with --data or GLIMMER_DATA")
    return arguments


def start_mitsuba(device: str) -> str:
    """Returns the device on which both will race."""
    if device != "cpu":
        if not (reason := race_mitsuba.start("cuda_ad_rgb")):
            return "cuda"
        print(f"Mitsuba's CUDA variant cannot start: {reason}", flush=True)
        if device == "cuda":
            sys.exit(1)
    if race_mitsuba.start("llvm_ad_rgb"):
        race_mitsuba.start("scalar_rgb")
    return "cpu"


def save_picture(path: Path, reference: Reference) -> None:
    """Exposed by the median of its pixels that are not black, so that a dark scene can be seen."""
    image = reference.image()
    Image.fromarray(runner.to_srgb(0.15 * image / np.median(image[image > 0]))).save(path, quality=90)


def run_heat(
    workload: Workload, model: Model, rules: Rules, earlier: Result | None, arguments: argparse.Namespace
) -> Heat:
    scene = race_glimmer.write_scene(arguments.glimmer, workload, model, rules)
    counts = [*rules.counts, GLIMMER_EXTRA * rules.counts[-1]]
    longer = replace(rules, counts=counts, reference=2 * rules.reference)
    options = [f"--device={arguments.device}", *arguments.option]
    ours, our_reference = race_glimmer.race(arguments.glimmer, scene, longer, options)
    save_picture(arguments.output / f"{workload.name}-glimmer.jpg", our_reference)
    if earlier:
        return Heat(glimmer=ours, mitsuba=earlier)

    # Both are weighted alike, since a noisier reference would give larger weights.
    theirs = race_mitsuba.race(workload, model, rules, arguments.samplers, our_reference.weights())
    save_picture(arguments.output / f"{workload.name}-mitsuba.jpg", theirs.reference)
    return Heat(glimmer=ours, mitsuba=theirs.result)


def run_race(arguments: argparse.Namespace) -> bool:
    began = time.perf_counter()
    workloads = [workload for workload in WORKLOADS if workload.name in arguments.scenes]
    earlier: dict[str, Result] = {}
    if arguments.against:
        old: Race = json.loads(arguments.against.read_text())
        earlier = {name: heat["mitsuba"] for name, heat in old["scenes"].items()}
        workloads = [workload for workload in workloads if workload.name in earlier]
        arguments.size, arguments.device, arguments.opaque = old["size"], old["device"], old["opaque"]
    else:
        arguments.device = start_mitsuba(arguments.device)
    width, height = arguments.size or SIZES[arguments.device]
    rules = Rules(
        arguments.data.absolute(),
        (width, height),
        sorted(arguments.spp),
        arguments.reference,
        not arguments.opaque,
    )

    for folder in (arguments.work, arguments.output):
        folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        models = list(
            pool.map(
                lambda each: race_glimmer.export(arguments.glimmer, each, rules, arguments.work), workloads
            )
        )

    race = Race(device=arguments.device, size=[width, height], opaque=arguments.opaque, scenes={})
    path = arguments.output / "race.json"
    for workload, model in zip(workloads, models, strict=True):
        print(f"{workload.name} at {width}x{height}, after {time.perf_counter() - began:.0f} s", flush=True)
        race["scenes"][workload.name] = run_heat(
            workload, model, rules, earlier.get(workload.name), arguments
        )
        path.write_text(json.dumps(race, indent=2) + "\n")
    report(path)
    return all(map(agrees, race["scenes"].values()))


if __name__ == "__main__":
    try:
        sys.exit(0 if run_race(parse_arguments()) else 1)
    except (GlimmerError, OSError) as error:
        sys.exit(str(error))
