import os
import signal
import threading
import time

import numpy as np
import pytest
from PIL import Image

import glimmer
from conftest import Exr, run

SMALL = {"size": (40, 30), "spp": 8}


@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"backdrop.background": "transparent"},
        {"output.denoiser": "built-in"},
        {"output.region": [0.25, 0.2, 1, 0.9]},
    ],
)
def test_it_gives_the_programs_pixels(device, extra):
    scene = glimmer.Scene()
    scene.add_box(material=scene.add_material("Glass", transmission=1, roughness=0))
    scene.add_box(position=(1.5, 0, 0))
    scene.save("things.glb")
    options = [
        "--size",
        "40x30",
        "--spp",
        8,
        "--device",
        device,
        *(f"--set={path}={value}" for path, value in extra.items()),
    ]
    for file in ("out.exr", "out.png"):
        run("render", "things.glb", "-o", file, *options)

    scene = glimmer.Scene.load("things.glb")
    scene.set(extra)
    renderer = glimmer.Renderer(scene, device)
    expected = Exr("out.exr").layer(channels="RGBA" if "backdrop.background" in extra else "RGB")
    np.testing.assert_array_equal(renderer.render(**SMALL), expected)
    np.testing.assert_array_equal(renderer.render("picture", **SMALL), Image.open("out.png").convert("RGBA"))
    if "output.region" not in extra:
        np.testing.assert_array_equal(renderer.render_views(**SMALL)["color"].numpy()[0], expected)


def test_each_call_shows_the_scene_and_the_options_as_they_are_then(device):
    scene = glimmer.Scene.sample("cornell-box")
    renderer = glimmer.Renderer(scene, device)
    before = renderer.render(size=(40, 30), spp=16).numpy()
    scene.material("Tall block")["base_color"] = "#2040FF"
    renderer.render_views([glimmer.Camera()] * 3, ["color", "depth"], size=(8, 8), spp=1)
    for spp in (16, 4, 8):
        fresh = glimmer.Renderer(scene, device).render(size=(40, 30), spp=spp)
        np.testing.assert_array_equal(renderer.render(size=(40, 30), spp=spp), fresh)
    assert renderer.render(size=(40, 30), spp=16).numpy()[..., 0].mean() < before[..., 0].mean()


@pytest.mark.parametrize("call", ["render", "render_views"])
def test_other_threads_run_and_ctrl_c_stops_it(device, call):
    renderer = glimmer.Renderer(glimmer.Scene.sample("cornell-box"), device)

    def interrupt():  # It could never run if the endless render kept the interpreter.
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(renderer, call)(size=(256, 256), spp=1 << 24)
    signal.signal(signal.SIGINT, handler)
    np.testing.assert_array_equal(
        renderer.render(**SMALL), glimmer.Renderer(renderer.scene, device).render(**SMALL)
    )


def test_threads_may_share_a_renderer():
    renderer = glimmer.Renderer(glimmer.Scene.sample("cornell-box"), "cpu")
    results = {}
    threads = [
        threading.Thread(target=lambda seed=seed: results.update({seed: renderer.render(seed=seed, **SMALL)}))
        for seed in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for seed in range(4):
        np.testing.assert_array_equal(results[seed], renderer.render(seed=seed, **SMALL))


def test_failures_are_real_exceptions():
    with pytest.raises(OSError, match=r"nothing\.glb") as caught:
        glimmer.Scene.load("nothing.glb")
    assert isinstance(caught.value, glimmer.FileError)
    with pytest.raises(glimmer.DeviceError):
        glimmer.Device("cuda:99")
    renderer = glimmer.Renderer(glimmer.Scene(), "cpu")
    for options, message in (
        ({"spp": 0}, "samples"),
        ({"size": (0, 4)}, "size"),
        ({"integrator": "x"}, "plain"),
    ):
        with pytest.raises(ValueError, match=message):
            renderer.render(**options)
    with pytest.raises(TypeError, match="no option 'samples'"):
        renderer.render(samples=4)
    with pytest.raises(glimmer.ArgumentError, match="no pass 'colour'"):
        renderer.render("colour")
    with pytest.raises(glimmer.ArgumentError, match="nothing has been rendered"):
        renderer.write("early.png")
