import json
from pathlib import Path

import numpy as np
import pytest

import glimmer
from conftest import add_wall, pose, run


def test_hits_are_those_of_the_program(device):
    random = np.random.default_rng(1)
    rays = np.hstack(
        [
            random.uniform(0.1, 0.9, (300_000, 3)),
            np.zeros((300_000, 1)),
            random.normal(size=(300_000, 3)),
            np.ones((300_000, 1)),
        ]
    ).astype(np.float32)
    rays[0, 0] = np.nan
    np.save("rays.npy", rays)
    run("trace", "cornell-box", "--rays", "rays.npy", "-o", "hits.npy", "--device", device)
    expected = np.load("hits.npy")

    tracer = glimmer.RayTracer(glimmer.Scene.sample("cornell-box"), device)
    for hits in (
        tracer.trace(rays, normals=True),
        tracer.trace(rays[:, :3], rays[:, 4:7], t_max=1, normals=True),
    ):
        np.testing.assert_array_equal(hits.t, expected["t"])
        np.testing.assert_array_equal(hits.primitive, expected["primitive"])
        np.testing.assert_array_equal(hits.normal, expected["normal"])
        np.testing.assert_array_equal(hits.uv.numpy()[:, 1], expected["v"])
    np.testing.assert_array_equal(tracer.blocked(rays), expected["instance"] >= 0)
    assert tracer.trace(rays[:0]).t.numpy().shape == (0,)
    assert tracer.trace(rays[:6].reshape(2, 3, 8), normals=True).normal.shape == (2, 3, 3)


def test_thousands_of_instances_take_their_poses_from_one_array(device):
    scene = glimmer.Scene()
    ball = scene.add_sphere(0.25)
    poses = np.array([pose((x, y, 0)) for x in range(60) for y in range(50)])
    nodes = scene.add_instances(ball, poses)
    ball.visible = False
    tracer = glimmer.RayTracer(scene, device)
    for seed in range(3):
        poses[:, 2, 3] = np.random.default_rng(seed).uniform(-5, 5, len(poses))
        scene.set_poses(nodes, poses[:, :3].astype(np.float32))
        hits = tracer.trace(poses[:, :3, 3] * (1, 1, 0) + (0, 0, 10), (0, 0, -1))
        np.testing.assert_array_equal(hits.node, nodes)
        np.testing.assert_allclose(hits.t, 9.75 - poses[:, 2, 3], atol=1e-5)


def test_poses_from_an_array_outlast_every_other_edit_and_are_saved(device):
    scene = glimmer.Scene()
    first = scene.add_box(1, name="First")
    poses = np.array([pose((x, 5, 0)) for x in range(600)])
    nodes = scene.add_instances(scene.add_sphere(0.25), poses)
    tracer = glimmer.RayTracer(scene, device)

    def check():
        for each in (tracer, glimmer.RayTracer(scene.copy(), device)):
            hits = each.trace(poses[:, :3, 3] * (1, 1, 0) + (0, 0, 10), (0, 0, -1))
            np.testing.assert_allclose(hits.t, 9.75 - poses[:, 2, 3], atol=1e-5)
        np.testing.assert_array_equal(scene.node(int(nodes[7])).transform, poses[7])
        assert scene.bounds[1][2] == pytest.approx(max(poses[:, 2, 3].max() + 0.25, 0.5), abs=1e-5)

    def lift(chosen):
        poses[chosen, 2, 3] += 1
        scene.set_poses(nodes[chosen], poses[chosen])
        check()

    for chosen in (slice(0, 300), slice(300, 600), slice(7, 8), slice(None)):
        lift(chosen)
    scene.save("posed.glimmer")
    np.testing.assert_array_equal(glimmer.Scene.load("posed.glimmer").node(int(nodes[7])).transform, poses[7])
    scene.add_box(1)
    check()
    scene.set({"backdrop.ground": True})
    lift(slice(None))
    first.remove()
    nodes -= 1
    check()


@pytest.mark.parametrize("tracer_kind", ["bvh", "embree"])
def test_depth_and_colour_follow_poses_in_any_order(device, tracer_kind, monkeypatch):
    monkeypatch.setenv("GLIMMER_TRACER", tracer_kind)
    scene = glimmer.Scene()
    scene.camera = glimmer.Camera((0, 0, 40), (0, 0, 0))
    group = scene.add_group(position=(1, 2, 0))
    random = np.random.default_rng(1)
    frames = np.array(
        [[pose(place) for place in random.uniform(-9, 9, (300, 3))] for _ in range(4)], np.float32
    )
    frames[2, :, :3, :3] = [[0.8, -0.6, 0], [1.2, 1.6, 0], [0, 0, 1]]
    frames[3, 5, :3, :3] = np.diag([9, 9, 0])  # A flat one has no inverse.
    nodes = scene.add_instances(scene.add_box(1, parent=group), frames[0])
    renderer = glimmer.Renderer(scene, device)
    send = np.asarray if device == "cpu" else lambda array: pytest.importorskip("torch").tensor(array).cuda()
    options = {"size": (48, 48), "spp": 1}
    for frame, name in zip(
        [0, 1, 2, 0, 0, 1, 3, 2, 1, 1], 3 * ["depth", "depth", "depth", "color"], strict=False
    ):
        scene.set_poses(nodes, send(frames[frame]))
        found = renderer.render_views(None, name, **options)[name].numpy()
        twin = scene.copy()
        for node, matrix in zip(nodes, frames[frame], strict=True):
            twin.node(int(node)).transform = matrix
        expected = glimmer.Renderer(twin, device).render_views(None, name, **options)[name].numpy()
        assert np.isclose(found, expected, rtol=1e-3).mean() > 0.995, (frame, name)

    frames[0, 9, 0, 0] = np.nan
    with pytest.raises(glimmer.ArgumentError, match="finite"):
        scene.set_poses(nodes, send(frames[0]))
    np.testing.assert_array_equal(scene.node(int(nodes[9])).transform, frames[1, 9])


def test_surveyed_coordinates_keep_their_precision(device):
    place = np.array([500_000.123, 300.0, -5_400_000.456])
    with open("far.glimmer", "w") as file:  # noqa: PTH123
        json.dump(
            {
                "glimmer": 3,
                "environment": {"kind": "sky"},
                "nodes": {"Post": {"shape": {"kind": "box"}, "transform": {"translate": place.tolist()}}},
            },
            file,
        )
    scene = glimmer.Scene.load("far.glimmer")
    wall = add_wall(scene, 1, position=place + np.array([5, 0, 0.002]))
    np.testing.assert_allclose(
        wall.world_transform[:3, 3], place + np.array([5, 0, 0.002]), rtol=0, atol=1e-4
    )
    origins = place + np.array([[0, 0, 2.001], [5, 0, 2.001]])
    np.testing.assert_allclose(
        glimmer.RayTracer(scene, device).trace(origins, (0, 0, -1)).t, [1.501, 1.999], atol=1e-4
    )
    world_to_camera = np.diag([1.0, -1, -1, 1]) @ pose(-origins[0])
    camera = glimmer.CalibratedCamera(world_to_camera, [[9, 0, 0], [0, 9, 0], [0, 0, 1]], (1, 1))
    np.testing.assert_allclose(
        glimmer.Renderer(scene, device).render_views(camera, "depth")["depth"], 1.501, atol=1e-4
    )


def test_scores_add_up_in_the_cells_that_their_pixels_see(device):
    scene = glimmer.Scene()
    scene.set({"nodes.Map": {"shape": {"kind": "voxels", "blocks": [[0, 0, 0, 2, 1, 1, 0]]}}})
    # From a distance of 1, four pixels in a row see the front of each of the two cells.
    camera = glimmer.CalibratedCamera(
        np.diag([1.0, -1, -1, 1]) @ pose((-1, -0.5, -2)), [[4, 0, 3.5], [0, 4, 0], [0, 0, 1]], (8, 1)
    )
    scores = np.array([[1, 2, 3, np.nan, 10, 20, 30, 40]])
    projector = glimmer.MapProjector(scene, device)
    projector.add(camera, scores)
    projector.add([camera, camera], [scores, scores])
    totals = projector.totals()
    assert totals.centers.tolist() == [[0.5, 0.5, 0.5], [1.5, 0.5, 0.5]]
    assert (totals.counts.tolist(), totals.means.tolist()) == ([9, 12], [2, 25])
    with pytest.raises(glimmer.ArgumentError, match=r"the shape \(1, 8\), not \(8, 1\)"):
        projector.add(camera, scores.T)
    with pytest.raises(glimmer.ArgumentError, match="no voxels"):
        glimmer.MapProjector(glimmer.Scene(), device)


def test_rays_pass_what_an_animation_has_hidden(device):
    scene = glimmer.Scene.load(Path(__file__).with_name("blink.gltf"))
    tracer = glimmer.RayTracer(scene, device)
    for scene.time, distance in ((0.5, 5), (1.5, np.inf)):
        assert tracer.trace((0, 0, 5), [(0, 0, -1)]).t.numpy().tolist() == [distance]
