"""Glimmer's side of the race."""

import json
import os
from pathlib import Path

import runner
from race_rules import BOUNCES, Reference, Render, Result, Rules
from read_glb import Json, Model, Surface
from runner import GlimmerError
from workloads import Workload


def export(program: Path, workload: Workload, rules: Rules, folder: Path) -> Model:
    """The one file from which both renderers get their triangles and textures."""
    path = folder / f"{workload.name}.glb"
    if not path.exists():
        runner.run(program, "export", rules.data / workload.file, "-o", path)
    return Model(path, rules.cut_outs, environment_of(program, workload, rules, folder))


def environment_of(program: Path, workload: Workload, rules: Rules, folder: Path) -> Path | None:
    """A .glb has no sky, so a scene's own is taken as a panorama from far above it."""
    if not workload.has_own_sky:
        return rules.data / workload.environment if workload.environment else None
    path = folder / f"{workload.name}-sky.exr"
    if not path.exists():
        view = ["--projection=equirect", "--eye=0,1e5,0", "--target=0,1e5,-1e3", "--size=1024x512"]
        runner.run(program, "render", rules.data / workload.file, "-o", path, *view, "--spp=4")
    return path.absolute()


def material_edit(surface: Surface) -> Json:
    """Takes away what Mitsuba is not given."""
    by_kind: dict[str, Json] = {"diffuse": {"specular": 0}, "glass": {"nests": False}}
    alpha_mode = "opaque" if surface.cutoff is None else "mask"
    return {"normal_texture": None, "diffuse_transmission": 0, "alpha_mode": alpha_mode} | by_kind.get(
        surface.kind, {}
    )


def write_scene(program: Path, workload: Workload, model: Model, rules: Rules) -> Path:
    edits = {key: material_edit(surface) for key, surface in model.surfaces().items()}
    scene = {
        "glimmer": 1,
        "imports": {"model": {"file": model.path.name, "cameras": False, "materials": edits}},
        "camera": {"eye": workload.camera.eye, "target": workload.camera.target, "fov": workload.camera.fov},
        "paths": {"max_depth": BOUNCES, "filter": "box", "filter_radius": 0.5},
        "output": {"size": rules.size},
    }
    if model.environment:
        scene["environment"] = {"file": str(model.environment)}
    path = model.path.with_suffix(".glimmer")
    path.write_text(json.dumps(scene, indent=2))
    if warnings := json.loads(runner.run(program, "info", path, "--json"))["warnings"]:
        raise GlimmerError(f"{path} was not read as written: {warnings}")
    return path


def race(program: Path, scene: Path, rules: Rules, options: list[str]) -> tuple[Result, Reference]:
    """Each render has its own time, since the first samples pay for learning."""
    os.environ["CUDA_MODULE_LOADING"] = "EAGER"  # Mitsuba's compiling is not timed either.
    stats_file = scene.with_name("stats.json")
    renders = []
    for seed, spp in enumerate([rules.reference, rules.reference, *rules.counts]):
        run_options = [f"--spp={spp}", f"--seed={seed}", f"--stats={stats_file}", *options]
        pixels = runner.render(program, scene, scene.with_name("render.exr"), *run_options)
        stats = json.loads(stats_file.read_text())
        if stats["nonfinite_samples"] > 0:
            raise GlimmerError(f"{scene} has samples that are not finite, with seed {seed}")
        renders.append(Render(pixels, spp, stats["ms_per_sample"]))
        print(f"  Glimmer, {spp} samples: {stats['ms_per_sample']:.2f} ms each", flush=True)
    reference = Reference(renders[0].pixels, renders[1].pixels)
    return reference.judge(stats["device"], renders[2:], reference.weights()), reference
