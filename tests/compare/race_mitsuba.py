"""Mitsuba's side of the race."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np

import model_to_mitsuba
from race_rules import BOUNCES, Reference, Render, Result, Rules, seconds_of
from read_glb import Model
from runner import Pixels
from to_mitsuba import Plugin, emitter, sensor
from workloads import Workload


@dataclass(frozen=True)
class Setup:
    integrator: str
    sampler: str

    def __str__(self) -> str:
        return f"{self.integrator}, {self.sampler}"


@dataclass(frozen=True)
class Entry:
    setup: Setup
    result: Result
    reference: Reference


def start(variant: str) -> str:
    """Returns why the variant cannot run, or nothing. OptiX is loaded only with the first scene."""
    try:
        mi.set_variant(variant)
        mi.load_dict({"type": "scene", "shape": {"type": "cube"}})
    except (AttributeError, ImportError, RuntimeError) as error:
        return " ".join(str(error).split())
    return ""


def environment(path: Path) -> Plugin:
    """Mitsuba's map has -z at its seam rather than its middle, and its outer rows on the poles."""
    rows = np.array(mi.Bitmap(str(path)), dtype=np.float32)[..., :3]
    # A row on each edge between two of Glimmer's gives the same bilinear function.
    doubled = np.repeat(rows, 2, axis=0)
    texels = (np.vstack([rows[:1], doubled]) + np.vstack([doubled, rows[-1:]])) / 2
    return {"type": "envmap", "bitmap": mi.Bitmap(np.roll(texels, rows.shape[1] // 2, axis=1))}


class Racer:
    def __init__(self, workload: Workload, model: Model, rules: Rules) -> None:
        parts = [*model_to_mitsuba.shapes(model), *map(emitter, model.suns())]
        if model.environment:
            parts.append(environment(model.environment))
        self._scene = mi.load_dict({"type": "scene"} | {f"part{i}": part for i, part in enumerate(parts)})
        film = {
            "type": "hdrfilm",
            "width": rules.size[0],
            "height": rules.size[1],
            "rfilter": {"type": "box"},
        }
        self._sensor: Plugin = sensor(workload.camera) | {"fov_axis": "y", "film": film}
        self._seeds = count()

    def render(self, setup: Setup, spp: int) -> Render:
        """In one launch. Only the kernels are timed, and so neither tracing nor compiling them."""
        # Mitsuba's depth counts the camera's ray.
        integrator = mi.load_dict({"type": setup.integrator, "max_depth": BOUNCES + 1})
        camera = mi.load_dict(self._sensor | {"sampler": {"type": setup.sampler, "sample_count": spp}})
        with dr.scoped_set_flag(dr.JitFlag.KernelHistory, True):
            began = time.perf_counter()
            image = mi.render(self._scene, sensor=camera, integrator=integrator, seed=next(self._seeds))
            pixels = np.array(image, dtype=np.float64)
            by_the_clock = 1000 * (time.perf_counter() - began)
            kernels = dr.kernel_history()
        ms = sum(kernel["execution_time"] for kernel in kernels) if kernels else by_the_clock
        print(f"  Mitsuba ({setup}), {spp} samples: {ms / spp:.2f} ms each", end="")
        print(f", and {(by_the_clock - ms) / 1000:.1f} s untimed", flush=True)
        return Render(np.nan_to_num(pixels, posinf=0), spp, ms / spp)


def reference_of(renders: Sequence[Render]) -> Reference:
    first, second = (np.mean([each.pixels for each in renders[half::2]], axis=0) for half in (0, 1))
    return Reference(first, second)


def race_best(racer: Racer, setups: Sequence[Setup], rules: Rules, weights: Pixels) -> Entry:
    """Tries each setup at the most samples, and races the one whose error times its time is least."""
    most = rules.counts[-1]
    trials = [racer.render(setup, most) for setup in setups]
    # The other trials are independent of each one, so they go into its reference.
    spares = [racer.render(setups[0], most) for _ in range(3 - len(trials))]
    costs = []
    for setup, trial in zip(setups, trials, strict=True):
        error = reference_of([each for each in trials + spares if each is not trial]).error(trial, weights)
        print(f"  Mitsuba ({setup}): error {error:.4g}", flush=True)
        costs.append(error * trial.ms_per_sample)
    best = int(np.argmin(costs))
    setup, winner = setups[best], trials.pop(best)

    warm = [
        racer.render(setup, most) for _ in range(max(1, 2 * rules.reference // most - len(trials + spares)))
    ]
    renders = [*(racer.render(setup, spp) for spp in rules.counts[:-1]), winner]
    reference = reference_of(trials + spares + warm)
    fastest = min(each.ms_per_sample for each in renders + warm)
    at_best = [replace(each, ms_per_sample=fastest) for each in renders]
    return Entry(setup, reference.judge(f"{mi.variant()}, {setup}", at_best, weights), reference)


def race(workload: Workload, model: Model, rules: Rules, samplers: Sequence[str], weights: Pixels) -> Entry:
    racer = Racer(workload, model, rules)
    entries = [race_best(racer, [Setup("path", sampler) for sampler in samplers], rules, weights)]
    if any(surface.cutoff is not None for surface in model.surfaces().values()):
        # The shadow rays of `path` stop at a cut-out, so it finds a sun behind one only by chance.
        entries.append(race_best(racer, [Setup("volpath", entries[0].setup.sampler)], rules, weights))
    return min(entries, key=lambda entry: seconds_of(last := entry.result["points"][-1]) * last["error"])
