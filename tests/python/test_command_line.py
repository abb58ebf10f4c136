"""--set, --strict, bench and the names in info. The module reads back what the program has saved."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glimmer
from conftest import pose, run


@pytest.fixture(autouse=True)
def model():
    scene = glimmer.Scene()
    wood, _ = scene.add_material("Wood.001", roughness=0.75), scene.add_material("a=b")
    for side in ("Left", "Right"):
        scene.add_box(name="Leg", parent=scene.add_group(name=side), material=wood)
    scene.add_box(name="Seat", transform=pose((0, 2, 0), 90), material="a=b")
    scene.add_light(glimmer.Light(), name="Bulb", position=(0, 5, 0))
    scene.save("own.glimmer")
    scene.save("chair.glb")


def changed(*changes, scene="chair.glb"):
    run("export", scene, "-o", "out.glimmer", *(word for change in changes for word in ("--set", change)))
    return glimmer.Scene.load("out.glimmer")


@pytest.mark.parametrize("file", ["chair.glb", "own.glimmer"])
def test_set_reaches_materials_nodes_lights_and_settings(file):
    scene = changed(
        "materials.Wood.001.base_color=#FFBC00",
        'materials."a=b".sheen_color=0.25,0.5,1',
        "nodes.Seat.transform.translate=[1, 2, 3]",
        "nodes.Seat.material=Wood.001",
        "lights.Bulb.intensity=7",
        'nodes.Ball={"shape": {"kind": "sphere"}, "material": "a=b"}',
        "nodes.Ball.hidden=true",
        "camera.focal_length=12",
        "camera.eye.1=9",
        "output.size=30,20",
        scene=file,
    )
    np.testing.assert_allclose(scene.material("Wood.001")["base_color"], [1, 0.5029, 0], atol=1e-4)
    assert scene.material("Wood.001")["roughness"] == 0.75
    assert scene.node("Ball").material["sheen_color"] == (0.25, 0.5, 1)
    np.testing.assert_allclose(scene.node("Seat").transform, pose((1, 2, 3), 90), atol=1e-6)
    assert (scene.node("Seat").material.name, scene.node("Ball").visible) == ("Wood.001", False)
    assert scene.node("Bulb").light.intensity == 7
    assert (scene.camera.fov, scene.camera.eye[1], scene.calibrated_camera.size) == (90, 9, (30, 20))


def test_a_file_counts_from_the_working_folder_and_replaces_the_kind():
    Path("maps").mkdir()
    Image.new("RGB", (8, 4), (255, 0, 0)).save("maps/red 1,2.png")
    run(
        "render",
        "chair.glb",
        "--set",
        "environment.file=maps/red 1,2.png",
        "--set",
        "display.tone_map=srgb",
        "--set",
        "environment.intensity=1",
        "--size",
        "16x8",
        "--spp",
        1,
        "-o",
        "out.png",
    )
    assert Image.open("out.png").convert("RGB").getpixel((0, 0)) == (255, 0, 0)


def test_a_model_is_framed_as_it_is_after_the_changes():
    Path("part.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    assert changed("imports.part.units=100", scene="part.obj").camera.target == (50, 50, 0)


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ("nodes.Sat.hidden=true", 1, "there is no node 'Sat'; the nearest is 'Seat'"),
        ("materials.Wood.001.roughnes=0", 1, "the nearest is 'roughness'"),
        ("materials.Wood.001.roughness=2", 1, "from 0 to 1"),
        ("materials.Wood.001.base_color=#12", 1, "#FF8800"),
        ("nodes.Leg.hidden=true", 1, "'chair/Left/Leg' or 'chair/Right/Leg'"),
        ("nodes.Seat.material=Steel", 1, "no material 'Steel'"),
        ("environment.file=gone.hdr", 1, "gone.hdr"),
        ("camera.eye.7=1", 1, "not a place in a list of 3"),
        ("camra.fov=3", 1, "the nearest is 'camera'"),
        ("display.exposure={}", 1, "display.exposure"),
        ("exposure", 2, "expected PATH=VALUE"),
    ],
)
def test_a_wrong_change_is_named_and_nothing_is_written(change, status, message):
    said = run("export", "chair.glb", "-o", "out.glimmer", "--set", change, status=status).stderr
    assert message in said
    assert said.count("\n") == 1
    assert not Path("out.glimmer").exists()


def test_strict_makes_a_warning_fail_before_anything_is_written():
    Path("part.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    small = ("--size", "4x4", "--spp", 1, "-o", "out.png")
    for command in (
        ("render", *small),
        ("export", "-o", "out.glb"),
        ("export", "-o", "out.glimmer"),
        ("info",),
    ):
        assert "gone.mtl" in run(*command, "part.obj", "--strict", status=1).stderr
    assert not list(Path().glob("out.*"))
    run("render", "part.obj", *small)
    run("render", "chair.glb", "--strict", *small)
    assert (
        "black"
        in run(
            "render", "cornell-box", "--strict", *small, "--eye", "0,1,9", "--target", "0,1,20", status=1
        ).stderr
    )


def test_bench_has_a_row_of_figures_for_each_scene():
    report = run("bench", "--device", "cpu", "--size", "16x8", "--time-limit", 0.01).stdout
    rows = [line.strip("| ").split(" | ") for line in report.splitlines() if line.startswith("|")][2:]
    assert [row[0] for row in rows] == glimmer.Scene.sample_names()
    assert np.isfinite(np.array([row[1:] for row in rows], float)).all()
    assert "at 16x8" in report


def test_info_names_the_parts():
    info = json.loads(run("info", "own.glimmer", "--json").stdout)
    assert (info["materials"], info["material_names"], info["light_names"]) == (
        2,
        ["Wood.001", "a=b"],
        ["Bulb"],
    )
    assert info["node_names"] == ["Left", "Leg", "Right", "Leg", "Seat", "Bulb"]
