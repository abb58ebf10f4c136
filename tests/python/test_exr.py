"""What compositors read: matrices, mattes and the parts of the light."""

import json

import mmh3
import numpy as np
import OpenEXR
import pytest

import glimmer
from conftest import Exr, add_wall, run

PARTS = ("emission.", "direct.", "indirect.")


def render(scene, *options, output="out.exr"):
    if isinstance(scene, glimmer.Scene):
        scene.save("scene.glimmer")
        scene = "scene.glimmer"
    run("render", scene, "-o", output, "--size", "48x32", "--spp", 32, "--layers", *options)
    return Exr(output)


def matte(exr, layer, name):
    """As Cryptomatte's specification decodes one."""
    prefix = f"cryptomatte/{mmh3.hash(layer, signed=False):08x}"[:-1]
    assert exr.header[f"{prefix}/name"] == layer
    assert (exr.header[f"{prefix}/hash"], exr.header[f"{prefix}/conversion"]) == (
        "MurmurHash3_32",
        "uint32_to_float32",
    )
    bits = mmh3.hash(name, signed=False)
    bits ^= (1 << 23) if (bits >> 23 & 255) in (0, 255) else 0
    assert json.loads(exr.header[f"{prefix}/manifest"])[name] == f"{bits:08x}"
    ranks = np.concatenate([exr.layer(f"{layer}0{number}.", "RGBA") for number in range(3)], axis=-1)
    assert (np.diff(ranks[..., 1::2]) <= 0).all()
    return (ranks[..., 1::2] * (ranks.view(np.uint32)[..., 0::2] == bits)).sum(axis=-1)


def test_a_matte_covers_what_its_object_adds_to_the_picture(device):
    scene = glimmer.Scene()
    scene.set_environment((0, 0, 0.5))
    red, green = (
        scene.add_material(name, base_color=color, unlit=True)
        for name, color in (("Röd", (1, 0, 0)), ("Green", (0, 1, 0)))
    )
    scene.add_sphere(name="Ball", material=red)
    scene.add_sphere(name="Ball", material=green, position=(1, 0, -1))
    scene.camera = glimmer.Camera(aperture=0.5, focus_distance=2)
    exr = render(scene, "--device", device, "--integrator", "plain")
    for channel, node, material in (("R", "Ball", "Röd"), ("G", "Ball#2", "Green")):
        assert 0.05 < exr.channels[channel].mean() < 0.5
        np.testing.assert_allclose(matte(exr, "CryptoObject", node), exr.channels[channel], atol=1e-6)
        np.testing.assert_allclose(matte(exr, "CryptoMaterial", material), exr.channels[channel], atol=1e-6)


def test_the_parts_are_the_light_of_no_bounce_of_one_and_of_more(device):
    options = ("--device", device, "--integrator", "plain")
    emission, direct, indirect = (render("cornell-box", *options).layer(part) for part in PARTS)
    none, one = (
        render("cornell-box", *options, "--max-depth", depth, output=f"{depth}.exr").layer()
        for depth in (0, 1)
    )
    np.testing.assert_allclose(emission, none, rtol=1e-4, atol=1e-5)
    np.testing.assert_allclose(direct, one - none, rtol=1e-4, atol=1e-5)
    assert indirect.mean() > 0.3 * direct.mean()


def test_a_caustic_is_indirect(device):
    scene = glimmer.Scene()
    scene.set_environment("none")
    add_wall(scene, material=scene.add_material("Matte", specular=0))
    scene.add_sphere(
        0.5, position=(0, 0, 0.8), material=scene.add_material("Glass", transmission=1, roughness=0)
    )
    scene.add_light(glimmer.Light(intensity=20), position=(0, 0, 4))
    scene.camera = glimmer.Camera(eye=(3, 0, 0.5), fov=1)
    exr = render(scene, "--device", device)
    assert exr.layer("indirect.")[12:20, 20:28].mean() > 0.3
    assert exr.layer("direct.")[12:20, 20:28].max() < 1e-4


@pytest.mark.parametrize("options", [(), ("--denoiser", "built-in"), ("--ground", "--background", "#4080C0")])
def test_the_parts_add_up_to_the_picture(device, options):
    exr = render("showcase", "--device", device, *options)
    parts = np.array([exr.layer(part) for part in PARTS])
    np.testing.assert_allclose(parts.sum(axis=0), exr.layer(), rtol=1e-5, atol=1e-6)
    assert parts.min() >= -1e-6


def test_the_module_gives_the_same_parts(device):
    exr = render("cornell-box", "--device", device)
    renderer = glimmer.Renderer(glimmer.Scene.sample("cornell-box"), device)
    for part in PARTS:
        np.testing.assert_allclose(
            renderer.render(part[:-1], size=(48, 32), spp=32), exr.layer(part), rtol=1e-5, atol=1e-5
        )


def test_merged_ranges_have_all_that_the_whole_has():
    whole = render("cornell-box", "--integrator", "plain")
    for number, samples in enumerate(("0:20", "20:32")):
        render("cornell-box", "--integrator", "plain", "--sample-range", samples, output=f"{number}.exr")
    run("merge", "0.exr", "1.exr", "-o", "merged.exr")
    merged = Exr("merged.exr")
    for part in PARTS:
        np.testing.assert_allclose(merged.layer(part), whole.layer(part), rtol=1e-4, atol=1e-5)
    np.testing.assert_array_equal(
        matte(merged, "CryptoObject", "Tall block"), matte(whole, "CryptoObject", "Tall block")
    )
    np.testing.assert_array_equal(merged.header["worldToNDC"], whole.header["worldToNDC"])


def test_parts_that_have_only_the_layers_of_version_0_1_still_merge():
    whole = render("cornell-box", "--integrator", "plain")
    for number, samples in enumerate(("0:20", "20:32")):
        part = render("cornell-box", "--integrator", "plain", "--sample-range", samples, output="new.exr")
        notes = {name: text for name, text in part.header.items() if name.startswith("glimmer.")}
        added = ("Crypto", "part.", *PARTS)
        channels = {name: pixels for name, pixels in part.channels.items() if not name.startswith(added)}
        OpenEXR.File(notes, channels).write(f"{number}.exr")
    run("merge", "0.exr", "1.exr", "-o", "merged.exr")
    merged = Exr("merged.exr")
    assert merged.channels.keys() == channels.keys()
    np.testing.assert_allclose(merged.layer(), whole.layer(), rtol=1e-4, atol=1e-5)
    np.testing.assert_array_equal(merged.layer("albedo."), whole.layer("albedo."))


@pytest.mark.parametrize(
    "options", [(), ("--orthographic",), ("--region", "8,4,36,24", "--set", "camera.shift=0.1,-0.05")]
)
def test_the_matrices_take_a_point_to_its_pixel(options):
    scene = glimmer.Scene()
    scene.set_environment(1e-9)
    point = np.array([0.7, 0.4, -0.3, 1])
    scene.add_sphere(0.15, position=point[:3], material=scene.add_material("White", base_color=1, unlit=True))
    scene.camera = glimmer.Camera(eye=(2, 1, 4))
    exr = render(scene, *options)
    weights = exr.channels["R"] / exr.channels["R"].sum()
    height, width = weights.shape
    center = [weights.sum(axis=0) @ (np.arange(width) + 0.5), weights.sum(axis=1) @ (np.arange(height) + 0.5)]
    ndc = point @ exr.header["worldToNDC"]
    np.testing.assert_allclose(ndc[:2] / ndc[3] * (width, height), center, atol=0.1)
    depth = (point @ exr.header["worldToCamera"])[2]
    assert depth - 0.15 <= exr.channels["depth.Z"].min() < depth - 0.1
