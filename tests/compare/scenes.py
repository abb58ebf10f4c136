"""The scenes. None is symmetric, and each has light nearly everywhere, so that an error shows anywhere."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from description import (
    Camera,
    Conductor,
    Diffuse,
    DirectionalLight,
    Emitter,
    Glass,
    Light,
    Material,
    Pane,
    PointLight,
    Quad,
    Scene,
    Shape,
    Sky,
    Smoke,
    Sphere,
    SpotLight,
    Texture,
    Vec,
    unit,
)
from runner import DATA, Pixels

WHITE = Diffuse((0.7, 0.7, 0.7))
RED = Diffuse((0.65, 0.2, 0.15))
GREEN = Diffuse((0.2, 0.55, 0.25))
BLUE = Diffuse((0.2, 0.3, 0.7))
TILES = np.random.default_rng(1).integers(70, 240, (6, 8, 3), dtype=np.uint8)

STAGE_CAMERA = Camera(eye=(0.5, 2.2, 3.6), target=(0, 0.45, 0), fov=36)
SUN_DIRECTION = (0.75, 0.6, 0.28)


def gold(alpha: float = 0) -> Conductor:
    return Conductor((0.143, 0.375, 1.442), (3.983, 2.386, 1.603), alpha)


def aluminium(alpha: float = 0) -> Conductor:
    return Conductor((1.657, 0.88, 0.521), (9.224, 6.27, 4.837), alpha)


def box(center: Vec, half_size: Vec, turn: float, material: Material) -> list[Quad]:
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    x, y, z = np.array([(cosine, 0, -sine), (0, 1, 0), (sine, 0, cosine)]) * np.array(half_size)[:, None]
    return [
        Quad(tuple(center + side * out), tuple(side * right), tuple(up), material)
        for out, right, up in [(x, y, z), (y, z, x), (z, x, y)]
        for side in (1, -1)
    ]


def floor(material: Material = WHITE) -> Quad:
    return Quad((0, 0, 0), (3, 0, 0), (0, 0, -3), material)


def stage(ball: Material = RED, block: Material = BLUE, ground: Material = WHITE) -> list[Shape]:
    """A ball and a block before a wall. The block floats, since faces that coincide are ambiguous."""
    wall = Quad((0, 1.2, -1.5), (3, 0, 0), (0, 1.2, 0), WHITE)
    cube = box((0.6, 0.42, -0.1), (0.35, 0.4, 0.35), 35, block)
    return [floor(ground), wall, Sphere((-0.5, 0.52, 0.2), 0.5, ball), *cube]


def room() -> list[Shape]:
    """Two units each way, and open at the front and the right."""
    return [
        Quad((0, 0, 0), (1, 0, 0), (0, 0, -1), WHITE),
        Quad((0, 2, 0), (1, 0, 0), (0, 0, 1), WHITE),
        Quad((0, 1, -1), (1, 0, 0), (0, 1, 0), WHITE),
        Quad((-1, 1, 0), (0, 0, -1), (0, 1, 0), RED),
        *box((-0.35, 0.51, -0.35), (0.28, 0.5, 0.28), 20, WHITE),
    ]


def right_wall(heights: tuple[float, float], depths: tuple[float, float], material: Material) -> Quad:
    (low, high), (far, near) = heights, depths
    center = (1, (low + high) / 2, (far + near) / 2)
    return Quad(center, (0, 0, (near - far) / 2), (0, (high - low) / 2, 0), material)


def daylight(directions: NDArray[np.float64]) -> Pixels:
    """A sky that is bluer overhead and redder toward +x, with a broad sun."""
    sky = (0.35, 0.4, 0.5) + directions @ np.array([(0.12, 0, -0.05), (-0.1, 0, 0.2), (0, 0.1, 0)])
    sun = np.exp(25 * (directions @ unit(SUN_DIRECTION) - 1))
    return np.asarray(sky + sun[..., None] * (9, 8, 6), dtype=np.float64)


def cornell_box() -> Scene:
    lamp = Quad((0.1, 1.9, 0.2), (0.45, 0, 0), (0, 0, 0.45), Emitter((5, 4.5, 3.5)))
    shapes = [*room(), right_wall((0, 2), (-1, 1), GREEN), lamp, Sphere((0.45, 0.31, 0.3), 0.3, WHITE)]
    return Scene("interreflection", Camera((0.05, 0.95, 3.4), (0, 0.85, 0), 36), shapes, bounces=5)


def sunlit_room() -> Scene:
    shapes = [
        *room(),
        right_wall((0, 0.4), (-1, 1), GREEN),
        right_wall((0.4, 2), (-1, -0.7), GREEN),
        right_wall((0.4, 2), (-0.7, 1), Pane(1.5)),
    ]
    camera = Camera((-0.3, 1.1, 2.2), (0.15, 0.7, -0.3), 42)
    return Scene("sunlit-room", camera, shapes, environment=Sky(daylight), bounces=64, effort=3)


def thin_glass() -> Scene:
    panes = [
        Quad((-0.3, 0.8, 1), (0.5, 0, -0.1), (0, 0.75, 0), Pane(1.5)),
        Quad((0.75, 0.8, 1), (0.2, 0, 0.5), (0, 0.75, 0), Pane(1.8)),
    ]
    return Scene("thin-glass", STAGE_CAMERA, [*stage(), *panes], environment=(0.9, 0.9, 1), bounces=64)


def depth_of_field() -> Scene:
    balls = [Sphere((0.55 * i - 0.1, 0.3, -1.1 * i), 0.29, (RED, GREEN, BLUE)[i]) for i in (-1, 0, 1)]
    camera = Camera((0, 1.2, 3), (-0.1, 0.2, 0), 34, lens_radius=0.25, focus_distance=3)
    ground = floor(Diffuse(Texture("tiles", TILES, repeats=2)))
    return Scene("depth-of-field", camera, [ground, *balls], environment=(1, 1, 1))


def on_stage(name: str, ball: Material, block: Material, bounces: int = 8) -> Scene:
    return Scene(name, STAGE_CAMERA, stage(ball, block), environment=Sky(daylight), bounces=bounces)


def lit_by(name: str, *emitters: Shape) -> Scene:
    return Scene(name, STAGE_CAMERA, [*stage(), *emitters])


def textured_emitter() -> Scene:
    screen = Quad((0, 1, -1), (1.1, 0, 0), (0, 0.8, 0.3), Emitter(Texture("screen", TILES)))
    shapes = [floor(), screen, *box((0.5, 0.16, 0), (0.2, 0.15, 0.2), 35, WHITE)]
    return Scene("textured-emitter", Camera((0.3, 1.3, 2.8), (0, 0.5, -0.5), 36), shapes)


def textures() -> Scene:
    shapes = stage(WHITE, Diffuse(Texture("once", TILES)), Diffuse(Texture("tiled", TILES, repeats=3)))
    return Scene("textures", STAGE_CAMERA, shapes, environment=(1, 1, 1))


def smoke() -> Scene:
    plume = Smoke(DATA / "volumes" / "mitsuba" / "smoke.vol", (0, 0.51, 0), 40, (0.9, 0.8, 0.6), 0.4)
    lamp = Quad((-0.8, 2.3, 1), (0.8, 0, 0), (0, 0.2, 0.5), Emitter((8, 7, 6)))
    camera = Camera((0.3, 0.9, 1.9), (0, 0.45, 0), 30)
    return Scene("smoke", camera, [floor(), lamp], environment=(0.2, 0.3, 0.4), smoke=plume, effort=2)


def room_with_a_gap() -> Scene:
    """The lamp is behind the right wall, so the picture is noisy enough to be guided."""
    lamp = Quad((1.9, 1.2, 0), (0, 0, 0.3), (0, 0.3, 0), Emitter((90, 80, 60)))
    beyond = Quad((1.5, 0, 0), (0.5, 0, 0), (0, 0, -1), WHITE)
    shapes = [
        *room(),
        right_wall((0, 2), (-1, -0.1), GREEN),
        right_wall((0, 2), (0.1, 1), GREEN),
        lamp,
        beyond,
    ]
    return Scene("gap", Camera((0.05, 0.95, 2.4), (0, 0.85, 0), 36), shapes, effort=8)


def caustic(name: str, casters: Sequence[Shape], light: Light) -> Scene:
    """The camera looks at the floor from below the casters. No edge is sharp, since photons would blur it."""
    ground = Quad((0, 0, 0), (1.2, 0, 0), (0, 0, -1.2), WHITE)
    camera = Camera((0.1, 1, 0.7), (0, 0, 0), 50)
    return Scene(name, camera, [ground, *casters], [light], effort=4, has_caustics=True)


POINTS = [PointLight((1.5, 2.5, 2), (16, 14, 10)), PointLight((-2, 1.5, 1.5), (2, 3, 5))]
# The renderers fade a spot's edge by different curves, so the edges here are too narrow for that to matter.
SPOTS = [
    SpotLight((1, 3, 2), (-0.2, 0.3, 0), (20, 16, 10), 17.9, 18),
    SpotLight((-1, 3, 3), (0, 0, 0), (6, 8, 12), 49.9, 50),
]

SCENES = [
    cornell_box(),
    on_stage("smooth-conductor", gold(), aluminium()),
    on_stage("smooth-glass", Glass(1.5), Glass(1.33), bounces=16),
    thin_glass(),
    on_stage("low-roughness", Glass(1.5, alpha=0.02), gold(alpha=0.02), bounces=16),
    textures(),
    Scene("point-lights", STAGE_CAMERA, stage(), POINTS, bounces=1),
    Scene("spot-lights", STAGE_CAMERA, stage(), SPOTS),
    Scene("directional-light", STAGE_CAMERA, stage(), [DirectionalLight((-0.5, -1, -0.7), (3, 2.8, 2.4))]),
    lit_by("rectangle-light", Quad((-0.8, 2.3, 1), (0.8, 0, 0), (0, 0.2, 0.5), Emitter((8, 7, 6)))),
    lit_by("sphere-light", Sphere((1.3, 2, 1.2), 0.5, Emitter((14, 15, 17)))),
    textured_emitter(),
    Scene("constant-environment", STAGE_CAMERA, stage(), environment=(0.8, 1, 1.2)),
    on_stage("image-environment", RED, BLUE),
    sunlit_room(),
    depth_of_field(),
    smoke(),
    room_with_a_gap(),
    caustic(
        "caustic-block",
        box((0, 1.4, 0), (1.2, 0.15, 1.2), 10, Glass(1.5)),
        PointLight((0.1, 1.9, 0), (9, 8, 6)),
    ),
    caustic(
        "caustic-rough-ball",
        [Sphere((0, 1.6, 0), 0.4, Glass(1.5, 0.02))],
        PointLight((0.1, 1.7, 0), (9, 8, 6)),
    ),
    caustic(
        "caustic-metal",
        [Sphere((0, 1.7, -0.1), 0.5, gold())],
        SpotLight((0, 1, 0), (0.1, 2, 0), (9, 9, 9), 59.9, 60),
    ),
]
