"""Depth and flow are worked out with OpenCV, from the cameras alone."""

from pathlib import Path

import cv2
import numpy as np
import pytest

import glimmer
from conftest import add_wall, pose

SIZE = (50, 35)
K = np.array([[44.0, 0, 22.5], [0, 48.0, 19.25], [0, 0, 1]])
LENSES = [
    np.zeros(4),
    np.array([-0.2, 0.05, 0.004, -0.003, 0.01]),
    np.array([0.4, -0.1, 0.001, 0.002, 0.02, 0.6, -0.05, 0.03]),
]
PIXELS = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), axis=-1).reshape(-1, 2).astype(float)


def extrinsics(eye, turn):
    rotation = cv2.Rodrigues(np.array(turn, float))[0] @ np.diag([1.0, -1, -1])
    return np.hstack([rotation, -rotation @ np.array(eye, float)[:, None]])


def seen_on_wall(world_to_camera, lens):
    """Each pixel's depth and point on the plane z = 0."""
    criteria = (cv2.TERM_CRITERIA_COUNT, 200, 0)
    straight = cv2.undistortPoints(PIXELS[:, None], K, lens, criteria=criteria).reshape(-1, 2)
    rotation, eye = world_to_camera[:, :3], -world_to_camera[:, :3].T @ world_to_camera[:, 3]
    directions = np.hstack([straight, np.ones((len(straight), 1))]) @ rotation
    depth = -eye[2] / directions[:, 2]
    return depth, eye + depth[:, None] * directions


def project(points, world_to_camera, lens):
    turn = cv2.Rodrigues(world_to_camera[:, :3])[0]
    return cv2.projectPoints(points, turn, world_to_camera[:, 3], K, lens)[0].reshape(-1, 2)


@pytest.mark.parametrize("lens", LENSES)
def test_depth_and_flow_are_those_of_the_cameras(device, lens):
    scene = glimmer.Scene()
    wall = add_wall(scene, 100)
    later = scene.copy()
    motion = pose((0.1, -0.2, 0.3), 4)
    later.node(wall).transform = motion
    now = np.array([extrinsics((0, 0, 4), (0, 0, 0)), extrinsics((1, -2, 6), (0.2, -0.3, 0.4))])
    then = np.array([extrinsics((0.2, 0, 4), (0, 0.02, 0)), extrinsics((1, -2, 5.5), (0.22, -0.3, 0.35))])
    cameras, next_cameras = (glimmer.CalibratedCamera(poses, K, SIZE, lens) for poses in (now, then))

    renderer = glimmer.Renderer(scene, device)
    for flow_scene, moved in ((None, np.eye(4)), (later, motion)):
        passes = renderer.render_views(
            cameras, ["depth", "flow", "normal"], flow_cameras=next_cameras, flow_scene=flow_scene
        )
        for view in range(2):
            depth, points = seen_on_wall(now[view], lens)
            flow = project(points @ moved[:3, :3].T + moved[:3, 3], then[view], lens) - PIXELS
            np.testing.assert_allclose(passes["depth"].numpy()[view].ravel(), depth, rtol=1e-5)
            np.testing.assert_allclose(passes["flow"].numpy()[view].reshape(-1, 2), flow, atol=1e-3)
        np.testing.assert_allclose(passes["normal"].numpy().reshape(-1, 3) - (0, 0, 1), 0, atol=1e-6)


def test_the_sky_flows_with_a_turn_but_not_with_a_step(device):
    poses = [
        extrinsics((0, 0, 0), (0, 0, 0)),
        extrinsics((5, 5, 5), (0, 0.1, 0)),
        extrinsics((0, 0, 0), (0, np.pi, 0)),
    ]
    first, second, back = (glimmer.CalibratedCamera(each, K, SIZE) for each in poses)
    passes = glimmer.Renderer(glimmer.Scene(), device).render_views(
        [first, first], ["flow", "depth", "object_id"], flow_cameras=[second, back]
    )
    far_points = seen_on_wall(extrinsics((0, 0, 1e9), (0, 0, 0)), LENSES[0])[1] - (0, 0, 1e9)
    np.testing.assert_allclose(
        passes["flow"].numpy()[0].reshape(-1, 2), project(far_points, poses[1], LENSES[0]) - PIXELS, atol=1e-3
    )
    assert np.isnan(passes["flow"].numpy()[1]).all()
    assert np.isinf(passes["depth"]).all()
    assert (passes["object_id"].numpy() == -1).all()


@pytest.mark.parametrize("spp", [4, 16])
def test_colour_and_ids_show_each_thing_where_its_camera_projects_it(device, spp):
    scene = glimmer.Scene()
    scene.set_environment("none")
    scene.add_group(name="So that nodes are not numbered as instances")
    centers = np.array([[-1.0, 0.6, 0], [1.1, -0.5, 0]])
    for name, center, color in zip(("Red", "Green"), centers, np.eye(3), strict=False):
        scene.add_sphere(
            0.35,
            name=f"{name} ball",
            position=center,
            material=scene.add_material(name, base_color=color, unlit=True),
        )
    # They fill more than one film and more than one batch of rays.
    poses = np.array(
        [extrinsics((0, 0, 4), (0, 0, turn)) for turn in np.linspace(0, 6, 160 if spp == 4 else 3)]
    )
    cameras = glimmer.CalibratedCamera(poses, K, SIZE, LENSES[1])
    passes = glimmer.Renderer(scene, device).render_views(
        cameras, ["color", "albedo", "object_id", "material_id"], spp=spp
    )
    arrays = {name: each.numpy() for name, each in passes.items()}
    for view, world_to_camera in enumerate(poses):
        for name, (x, y), color in zip(
            ("Red", "Green"),
            np.rint(project(centers, world_to_camera, LENSES[1])).astype(int),
            np.eye(3),
            strict=False,
        ):
            assert (
                arrays["color"][view, y, x].tolist()
                == arrays["albedo"][view, y, x].tolist()
                == color.tolist()
            )
            assert passes.object_names[arrays["object_id"][view, y, x]] == f"{name} ball"
            assert passes.material_names[arrays["material_id"][view, y, x]] == name


def test_pictures_that_share_a_film_have_the_light_of_those_that_do_not(device):
    scene = glimmer.Scene()
    scene.set_environment(1.0)
    water = scene.add_material(
        "Water", transmission=1, roughness=0, ior=1.0, base_color=1, attenuation_color=(0.5, 1, 1)
    )
    scene.add_sphere(2, material=water)
    cameras = [glimmer.Camera((0, 0, 0), (0, 0, -1), fov=1), glimmer.Camera((0, 0, 9), fov=0.1)]
    color = (
        glimmer.Renderer(scene, device)
        .render_views(cameras, size=(32, 32), spp=64, integrator="plain")["color"]
        .numpy()
    )
    np.testing.assert_allclose(color.mean(axis=(1, 2)), [[0.5**2, 1, 1], [0.5**4, 1, 1]], rtol=0.01)


def test_a_calibrated_camera_is_kept_and_saved():
    scene = glimmer.Scene()
    scene.camera = glimmer.CalibratedCamera(
        extrinsics((1, -2, 6), (0.2, -0.3, 0.4)), K, SIZE, LENSES[2][:, None]
    )
    scene.save("lens.glimmer")
    camera = glimmer.Scene.load("lens.glimmer").calibrated_camera
    assert camera.size == SIZE
    np.testing.assert_allclose(
        camera.world_to_camera[:3], extrinsics((1, -2, 6), (0.2, -0.3, 0.4)), atol=1e-5
    )
    np.testing.assert_allclose(camera.intrinsics, K, atol=1e-4)
    np.testing.assert_allclose(camera.distortion, LENSES[2], atol=1e-7)


@pytest.mark.parametrize(
    "fields",
    [
        {"mirrored": True, "shift": [0.1, 0.2], "pixel_aspect": 1.2, "radial_distortion": [-0.1, 0, 0]},
        {"panoramic": True},
    ],
)
def test_a_scenes_camera_is_read_whole(fields):
    scene = glimmer.Scene.sample("cornell-box")
    scene.set({f"camera.{name}": value for name, value in fields.items()})
    renderer = glimmer.Renderer(scene, "cpu")
    before = renderer.render("depth", size=SIZE).numpy()
    np.testing.assert_array_equal(renderer.render("depth", camera=scene.camera, size=SIZE), before)


def test_what_moves_leaves_an_automatic_camera_behind():
    built = glimmer.Scene()
    built.add_box(name="Box")
    Path("box.obj").write_text("o Box\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    for scene in (built, glimmer.Scene.load("box.obj")):
        later = scene.copy()
        later.set({"nodes.Box.transform.translate": [0.3, 0, 0]})
        passes = glimmer.Renderer(scene, "cpu").render_views(
            None, ["flow", "depth"], flow_scene=later, size=SIZE, spp=1
        )
        assert passes["flow"].numpy()[np.isfinite(passes["depth"])][:, 0].min() > 2


def test_a_lens_shows_nothing_beyond_its_fold(device):
    scene = glimmer.Scene()
    scene.set_environment(1.0)
    camera = glimmer.CalibratedCamera(np.eye(4), K, SIZE, [-1, 0, 0, 0])  # r - r³ never exceeds 0.385.
    color = glimmer.Renderer(scene, device).render(camera=camera, spp=4).numpy()
    radius = np.hypot(*((PIXELS - K[:2, 2]) / np.diag(K)[:2]).T).reshape(color.shape[:2])
    assert (color[radius < 0.34] == 1).all()
    assert (color[radius > 0.42] == 0).all()


def test_wrong_cameras_are_refused():
    scene = glimmer.Scene()
    renderer = glimmer.Renderer(scene, "cpu")
    good = glimmer.CalibratedCamera(np.eye(4), K, SIZE)
    grown = scene.copy()
    grown.add_box()
    for call, message in (
        (lambda: glimmer.CalibratedCamera(np.eye(4), K.T, SIZE), "intrinsics must be"),
        (lambda: glimmer.CalibratedCamera([np.eye(4)] * 2, [K] * 3, SIZE), "a list of N"),
        (lambda: renderer.render_views(glimmer.CalibratedCamera(pose((1, 2, 3)).T, K, SIZE)), "transpose"),
        (
            lambda: renderer.render_views(glimmer.CalibratedCamera(np.diag([2, 2, 2, 1]), K, SIZE)),
            "not scale",
        ),
        (lambda: renderer.render_views(good, size=(8, 8)), "calibrated for 50x35"),
        (lambda: renderer.render_views([]), "empty"),
        (lambda: renderer.render_views(good, "flow"), "flow needs"),
        (lambda: renderer.render_views(good, "flow", flow_cameras=[good, good]), "1 cameras, but 2"),
        (lambda: renderer.render_views(good, "flow", flow_scene=grown), "the same nodes"),
    ):
        with pytest.raises(glimmer.ArgumentError, match=message):
            call()
    assert renderer.render_views(good, "depth")["depth"].shape == (1, 35, 50)


def test_colour_after_depth_alone_is_as_without_it(device):
    scene = glimmer.Scene.sample("cornell-box")
    renderer, twin = glimmer.Renderer(scene, device), glimmer.Renderer(scene, device)
    glass = scene.add_material("Glass", transmission=1, roughness=0, thin_walled=True)
    pane = scene.add_box(np.subtract(*scene.bounds[::-1]) * (0.9, 0.01, 0.9), material=glass)
    pane.position = np.mean(scene.bounds, axis=0)
    renderer.render_views(None, "depth", size=(16, 16))
    expected = twin.render(size=(16, 16), spp=2)
    np.testing.assert_array_equal(renderer.render(size=(16, 16), spp=2), expected)
