#!/usr/bin/env python3
"""Checks that 4 denoised samples have a lower FLIP error than 64 raw ones. See docs/dev/validation.md."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import runner
from perceived_error import flip, on_screen
from runner import GlimmerError, Pixels
from workloads import KITCHEN, SPONZA, Workload

REFERENCE_SAMPLES = 16384
STOPS = {SPONZA: 3, KITCHEN: 0}
"""The workloads, each with an exposure that shows it well."""


@dataclass(frozen=True)
class Errors:
    on_screen: float
    high_range: float
    brightness: float
    """The mean over the reference's, less one."""


def render(workload: Workload, output: Path, arguments: argparse.Namespace, *options: object) -> Pixels:
    common = ["--size", arguments.size, "--max-depth", 8, *workload.options(arguments.data)]
    # Guiding and the network both depend on the scene, and would hide a change to the analytic filter.
    common += ["--integrator", "plain", "--denoise-filter", "analytic"]
    return runner.render(arguments.glimmer, arguments.data / workload.file, output, *common, *options)


def reference_of(workload: Workload, arguments: argparse.Namespace) -> Pixels:
    path = arguments.output / f"{workload.name}-{arguments.size}-reference.exr"
    if path.exists():
        return runner.read_exr(path)
    return render(workload, path, arguments, "--spp", REFERENCE_SAMPLES, "--seed", 1)


def measure(image: Pixels, reference: Pixels, stops: float) -> Errors:
    return Errors(
        flip(on_screen(reference, stops), on_screen(image, stops)),
        flip(reference, image, "HDR"),
        float(image.mean() / reference.mean() - 1),
    )


def compare(workload: Workload, arguments: argparse.Namespace) -> bool:
    """Prints the workload's rows, and returns whether it passes."""
    reference = reference_of(workload, arguments)

    def row(samples: int, denoiser: str) -> Errors:
        path = arguments.output / f"{workload.name}-{samples}-{denoiser}.exr"
        image = render(workload, path, arguments, "--spp", samples, "--denoiser", denoiser)
        errors = measure(image, reference, STOPS[workload])
        print(
            f"| {workload.name} | {samples} | {denoiser} | {errors.on_screen:.4f} | {errors.high_range:.3f} "
            f"| {errors.brightness:+.1%} |",
            flush=True,
        )
        return errors

    denoised, raw = row(4, "built-in"), row(64, "none")
    for samples, denoiser in [(64, "built-in"), (1024, "none"), (1024, "built-in")]:
        row(samples, denoiser)
    return denoised.on_screen < raw.on_screen and denoised.high_range < raw.high_range


def main() -> int:
    arguments = runner.parser_for_scenes(__doc__, "1920x1080", "denoiser").parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    print("| Scene | Samples | Denoiser | FLIP | HDR-FLIP | Brightness |")
    print("| --- | --: | --- | --: | --: | --: |")
    try:
        passed = [compare(workload, arguments) for workload in STOPS]
    except GlimmerError as error:
        print(error, file=sys.stderr)
        return 1
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
