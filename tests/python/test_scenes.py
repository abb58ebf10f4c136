import dataclasses
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glimmer
from conftest import add_wall, pose


def middle(scene, output="color", **options):
    camera = glimmer.Camera(fov=0.1)
    return (
        glimmer.Renderer(scene, "cpu")
        .render(output, camera=camera, size=(1, 1), spp=16, **options)
        .numpy()[0, 0]
    )


def test_a_light_gives_what_the_inverse_square_says():
    scene = glimmer.Scene()
    scene.set_environment("none")
    add_wall(scene, material=scene.add_material("Matte", base_color=0.5, specular=0))
    lamp = scene.add_light(glimmer.Light(color=(1, 0.5, 0), intensity=8), position=(0, 0, 2))
    np.testing.assert_allclose(middle(scene), np.array([1, 0.5, 0]) * 8 / 4 * 0.5 / np.pi, rtol=1e-3)
    lamp.light = dataclasses.replace(lamp.light, kind="directional", color=1)
    np.testing.assert_allclose(middle(scene), 8 * 0.5 / np.pi, rtol=1e-3)
    lamp.remove()
    assert middle(scene).tolist() == [0, 0, 0]


def test_textures_come_from_bytes_floats_and_files_and_are_saved():
    scene = glimmer.Scene()
    material = scene.add_material("Print", base_color=1, unlit=True)
    add_wall(scene, 1, material=material)
    scene.camera = glimmer.Camera(eye=(0, 0, 1), fov=90)
    levels = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [188, 188, 188]]], np.uint8)
    linear = np.where(levels == 188, 0.5029, levels / 255)
    Image.fromarray(levels).save("print.png")
    for image in (levels, linear, Path("print.png")):
        material.set_texture("base_color", image)
        scene.save("print.glimmer")
        for each in (scene, glimmer.Scene.load("print.glimmer")):
            np.testing.assert_allclose(
                glimmer.Renderer(each, "cpu").render("albedo", size=(2, 2), spp=1), linear, atol=2e-3
            )
    material.set_texture("base_color", None)
    assert middle(scene).tolist() == [1, 1, 1]


def test_colours_of_vertices_points_and_maps():
    scene = glimmer.Scene()
    scene.set_environment(np.full((2, 4, 3), (1.0, 2.0, 3.0)), intensity=2)
    np.testing.assert_allclose(middle(scene), [2, 4, 6], rtol=1e-3)
    unlit = scene.add_material("Unlit", base_color=1, unlit=True)
    add_wall(scene, colors=[[0.25, 0.5, 1]] * 4, material=unlit)
    np.testing.assert_allclose(middle(scene), [0.25, 0.5, 1], rtol=1e-5)
    grid = [[x, y, 1] for x in range(-3, 4) for y in range(-3, 4)]
    scene.add_points(np.array(grid) * 0.2, colors=np.full((49, 3), (255, 188, 0), np.uint8), material=unlit)
    np.testing.assert_allclose(middle(scene), [1, 0.5029, 0], atol=1e-3)


def test_handles_follow_their_parts_through_every_edit():
    glimmer.Scene.sample("cornell-box").save("box.glb")
    scene = glimmer.Scene()
    first, paint = scene.add_box(name="First"), scene.add_material("Paint")
    group = scene.add_group(name="Group", transform=pose((1, 0, 0), 90))
    child = scene.add_sphere(name="Child", parent=group, position=(0, 0, 2), material=paint)
    scene.add_file("box.glb", units=2)
    first.remove()
    scene.set({"materials.Paint.roughness": np.float32(0.25), "nodes.Child.hidden": True})
    assert (child.name, child.parent, child.visible, child.material.name) == ("Child", group, False, "Paint")
    assert (paint["roughness"], scene.material_names[paint.index]) == (0.25, "Paint")
    np.testing.assert_allclose(child.world_transform[:3, 3], [3, 0, 0], atol=1e-6)
    assert scene.bounds[1][1] == pytest.approx(2 * glimmer.Scene.sample("cornell-box").bounds[1][1])
    with pytest.raises(glimmer.ArgumentError, match="removed"):
        first.position = (0, 0, 0)


def test_time_moves_what_plays():
    scene = glimmer.Scene()
    keys = [{"time": 0, "eye": [0, 0, 4]}, {"time": 2, "eye": [0, 0, 8]}]
    scene.set({"camera_paths": [{"name": "Back", "keys": keys}], "playback.path": "Back"})
    add_wall(scene)
    scene.time = 1
    assert (scene.duration, scene.time) == (2, 1)
    np.testing.assert_allclose(
        glimmer.Renderer(scene, "cpu").render("depth", size=(2, 2), spp=1), 6, rtol=1e-5
    )


def test_an_edit_that_raises_changes_nothing():
    scene = glimmer.Scene.sample("cornell-box")
    scene.save("before.glimmer")
    block, triangle = scene.material("Tall block"), np.eye(3)
    for edit, message in (
        (lambda: block.set(metallic=1, roughness=7), "roughness must be from 0 to 1"),
        (lambda: block.set(roughnes=0), "the nearest is 'roughness'"),
        (lambda: block.set(base_color="red"), "#RRGGBB"),
        (lambda: block.set_texture("base_color", np.zeros((2, 2, 7))), "1 to 4"),
        (lambda: block.set_texture("color", np.zeros((2, 2))), "no texture"),
        (lambda: scene.add_material("New", metallic=[1, 2]), "metallic must be one number"),
        (lambda: scene.add_mesh(triangle, [[0, 1, 3]]), "vert"),
        (lambda: scene.add_mesh(triangle, [[0, 1, -1]]), "must be indices"),
        (lambda: scene.add_mesh(triangle, [[0, 1, 1.5]]), "whole numbers"),
        (lambda: scene.add_mesh(triangle * np.nan, [[0, 1, 2]]), "finite"),
        (lambda: scene.add_box(material=block, transform=np.ones((4, 4))), "last row"),
        (lambda: scene.add_light(glimmer.Light("area")), "point, spot or directional"),
        (lambda: scene.set_poses([0, 1], [pose((1, 1, 1)), pose((np.inf, 0, 0))]), "finite"),
        (lambda: scene.set_poses([0, 1], [pose()]), "2 nodes, but 1 matrices"),
        (lambda: scene.set({"display.exposure": 1, "paths.sed": 2}), "the nearest is 'seed'"),
        (lambda: scene.node(-1), "no node -1"),
        (lambda: scene.add_points(triangle, colors=[[128, 64, 0]] * 3), "sRGB as uint8"),
        (lambda: scene.add_sphere("big"), "radius must be one number"),
        (lambda: scene.add_light("point"), "light must be a Light"),
        (lambda: scene.set({"display.exposure": 1, "environment.color.1": 0}), "give all of it"),
        (lambda: setattr(scene, "camera", None), "must be a Camera"),
    ):
        with pytest.raises(glimmer.ArgumentError, match=message):
            edit()
    scene.save("after.glimmer")
    assert Path("after.glimmer").read_text() == Path("before.glimmer").read_text()


def test_namesakes_stay_apart_in_a_copy_and_a_misspelt_field_is_noticed():
    scene = glimmer.Scene()
    _, second = scene.add_material("Paint"), scene.add_material("Paint", metallic=1)
    assert scene.copy().add_box(material=second).material["metallic"] == 1
    for owner in (scene, second, scene.add_box(parent=None)):
        with pytest.raises(AttributeError):
            owner.roughness = 0.1


def test_loading_takes_options_and_warns():
    Path("part.obj").write_bytes(b"mtllib gone.mtl\no Caf\xe9\nv 0 0 0\nv 1 0 0\nv 0 0 3\nf 1 2 3\n")
    with pytest.warns(glimmer.SceneWarning, match=r"gone\.mtl"):
        scene = glimmer.Scene.load("part.obj", up="z", units=0.5)
    np.testing.assert_allclose(scene.bounds[1], [0.5, 1.5, 0], atol=1e-5)
    assert any(name.startswith("Caf") for name in scene.node_names)


def test_a_map_is_read_again_once_its_file_has_changed():
    scene = glimmer.Scene()
    for level in (0, 255):
        Image.new("RGB", (4, 2), (level,) * 3).save("map.png")
        os.utime("map.png", (level, level))
        scene.set_environment(Path("map.png").resolve())
        np.testing.assert_allclose(middle(scene), level / 255, atol=1e-3)


def test_textures_that_are_taken_off_do_not_pile_up():
    scene = glimmer.Scene()
    material = scene.add_material("Print")
    add_wall(scene, material=material)
    pixels = np.ones((1024, 1024, 4), np.float32)
    sizes = []
    for _ in range(20):
        material.set_texture("base_color", pixels)
        material.set_texture("base_color", None)
        sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
    assert sizes[-1] - sizes[0] < 5 * pixels.nbytes


def test_materials_are_equal_if_they_are_the_same_one():
    scene = glimmer.Scene()
    glass, other = scene.add_material("Glass"), scene.add_material("Other")
    assert {scene.add_box(material=glass).material, scene.material("Glass")} == {glass}
    assert glass not in (other, scene.copy().material("Glass"))


def test_a_shape_that_is_refused_leaves_no_material():
    scene = glimmer.Scene()
    with pytest.raises(glimmer.ArgumentError):
        scene.add_sphere(position=(np.nan, 0, 0))
    assert (scene.node_names, scene.material_names) == ([], [])


def test_a_projected_texture_stays_on_a_mesh_that_poses_turn():
    scene = glimmer.Scene()
    material = scene.add_material("Print", base_color=1)
    material.set_texture("base_color", np.random.default_rng(0).uniform(size=(4, 4, 3)))
    corners = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]
    card = scene.add_mesh(corners, [[0, 1, 2], [0, 2, 3]], material=material)
    poses = np.array([pose((3 * place, 0, 0)) for place in range(301)])
    nodes = [card.index, *scene.add_instances(card, poses[1:]).tolist()]
    scene.camera = glimmer.Camera()
    renderer = glimmer.Renderer(scene, "cpu")
    renderer.render("albedo", size=(16, 16), spp=1)
    poses[:, :2, :2] = [[0, -1], [1, 0]]
    scene.set_poses(nodes, poses)
    reused, fresh = (
        each.render("albedo", size=(16, 16), spp=1) for each in (renderer, glimmer.Renderer(scene, "cpu"))
    )
    np.testing.assert_array_equal(reused, fresh)


def test_a_looser_level_of_noise_gives_its_own_picture():
    scene = glimmer.Scene.sample("cornell-box")
    renderer = glimmer.Renderer(scene, "cpu")
    for level in (0.02, 0.5):
        scene.set({"output.noise": level})
        reused = renderer.render(size=(16, 16), spp=64)
    np.testing.assert_array_equal(reused, glimmer.Renderer(scene, "cpu").render(size=(16, 16), spp=64))
