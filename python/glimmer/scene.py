"""Scenes: loading, building, editing and saving them."""

import json
import operator
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, SupportsIndex, TypedDict, Unpack

import numpy as np
import numpy.typing as npt

from glimmer import _native
from glimmer.arrays import (
    ArrayLike,
    device_of,
    in_place,
    lend,
    to_indices,
    to_matrices,
    to_numpy,
    to_pixels,
    to_rows,
)
from glimmer.cameras import CalibratedCamera, Camera, to_views
from glimmer.checks import check_names, expect, to_number
from glimmer.colors import Color, Triple, to_color, to_rgba, to_triple
from glimmer.errors import ArgumentError, SceneWarning
from glimmer.materials import FieldValue, Material, assign_field
from glimmer.nodes import Light, Node

_METRES_IN_UNITS = {"mm": 0.001, "cm": 0.01, "m": 1.0, "in": 0.0254, "ft": 0.3048}
_ENVIRONMENTS = ("none", "color", "sky", "daylight", "studio", "dark-studio", "image")


class LoadOptions(TypedDict, total=False):
    """As the program's options of the same names. A number for `units` is in metres."""

    up: Literal["x", "y", "z", "-y"]
    units: float | Literal["mm", "cm", "m", "in", "ft"]
    fineness: float
    scene: str
    variant: str


class NodeOptions(TypedDict, total=False):
    """What a new node starts with. A position replaces the transform's translation."""

    name: str
    parent: Node | str | None
    material: Material | str | None
    transform: ArrayLike
    position: ArrayLike


class Scene:
    """What is rendered. A new one has only the sky, and frames whatever it holds until it is given a camera.

    An edit that raises changes nothing. Threads may share a scene while none of them edits it.
    """

    __slots__ = ("_map_time", "_native", "_numbering")

    def __init__(self) -> None:
        self._native = _native.Scene.empty()
        self._numbering = object()  # It is replaced whenever the materials may get other indices.
        self._map_time: int | None = None  # Of the file that set_environment last read.

    @staticmethod
    def load(file: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> "Scene":
        """Reads any format that the program does. What is missing or skipped gives a SceneWarning."""
        scene = Scene._of(_native.Scene.load(Path(file), _load_options(options)))
        _warn(scene.warnings)
        return scene

    @staticmethod
    def sample(name: str) -> "Scene":
        """One of the scenes that are built in, such as "cornell-box"."""
        return Scene._of(_native.Scene.sample(name))

    @staticmethod
    def sample_names() -> list[str]:
        return _native.Scene.sample_names()

    def copy(self) -> "Scene":
        """It is cheap, since the two share their shapes and images."""
        return Scene._of(self._native.copy())

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> "Scene":
        return self.copy()

    def save(self, file: str | os.PathLike[str], *, include_outside: bool = False) -> None:
        """Writes a .glimmer, which refers to the scene's files, or a .glb, which holds it all.

        A .glb leaves out the images that a model names from outside its own folder, unless it is told not to.
        """
        _warn(self._native.copy().save(Path(file), include_outside))

    def set(self, changes: Mapping[str, object]) -> None:
        """Changes anything that a .glimmer file can say, as the program's --set does.

        scene.set({"display.tone_map": "agx", "backdrop.ground": True})
        """
        texts = [(path, json.dumps(value, default=_to_plain)) for path, value in changes.items()]
        with self._editing() as native:
            native.set(texts)
        self._numbering = object()

    @property
    def warnings(self) -> list[str]:
        return self._native.warnings()

    @property
    def bounds(self) -> tuple[Triple, Triple] | None:
        """The lowest and the highest corner of all that is not hidden."""
        return self._native.bounds()

    # Nodes

    @property
    def nodes(self) -> list[Node]:
        return [Node(self, index) for index in range(self._native.node_count())]

    @property
    def node_names(self) -> list[str]:
        """By index. A name may be empty, or shared."""
        return self._native.node_names()

    def node(self, which: Node | str | SupportsIndex) -> Node:
        """The node of this index, or the first of this name. A node of a copy gives its counterpart."""
        if isinstance(which, Node):
            index = which.index if which._scene is self else self._native.node_with_id(which._id)
            if index is None:
                raise ArgumentError("the node belongs to another scene")
            return Node(self, index)
        if isinstance(which, str):
            return Node(self, self._native.find_node(which))
        return Node(self, _checked_index(which, self._native.node_count(), "node"))

    def add_mesh(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        **options: Unpack[NodeOptions],
    ) -> Node:
        """Copies the arrays, which have a row for each vertex or triangle.

        Triangles run counter-clockwise from the front. Without normals, the mesh is faceted. The UV (0, 0) is
        an image's top left. Colours are linear floats or sRGB bytes, with or without alpha.
        """
        normals = np.empty((0, 3)) if normals is None else normals
        uvs = np.empty((0, 2)) if uvs is None else uvs
        if on_gpu := in_place(positions, "positions", "float32"):
            lent = (
                on_gpu,
                in_place(triangles, "triangles", "int32", "int64")
                or to_rows(triangles, "triangles", np.uint32, 3).astype(np.int64),
                in_place(normals, "normals", "float32") or to_rows(normals, "normals", np.float32, 3),
                in_place(uvs, "uvs", "float32") or to_rows(uvs, "uvs", np.float32, 2),
                in_place(colors, "colors", "float32") or to_rgba(colors),
                device_of(positions)._native,
            )
            return self._add(lambda node: self._native.add_gpu_mesh(*lent, node), options)
        arrays = (
            to_rows(positions, "positions", np.float32, 3),
            to_rows(triangles, "triangles", np.uint32, 3),
            to_rows(normals, "normals", np.float32, 3),
            to_rows(uvs, "uvs", np.float32, 2),
            to_rgba(colors),
        )
        return self._add(lambda node: self._native.add_mesh(*arrays, node), options)

    def add_points(
        self, positions: ArrayLike, *, colors: ArrayLike | None = None, **options: Unpack[NodeOptions]
    ) -> Node:
        """A point cloud, in which each point is sized by its neighbours."""
        arrays = (to_rows(positions, "positions", np.float32, 3), to_rgba(colors))
        return self._add(lambda node: self._native.add_points(*arrays, node), options)

    def add_sphere(self, radius: float = 1.0, **options: Unpack[NodeOptions]) -> Node:
        return self._add(lambda node: self._native.add_sphere(to_number(radius, "radius"), node), options)

    def add_box(self, size: ArrayLike = 1.0, **options: Unpack[NodeOptions]) -> Node:
        """It is centred on its node's origin."""
        return self._add(lambda node: self._native.add_box(to_triple(size, "size"), node), options)

    def add_light(self, light: Light, **options: Unpack[NodeOptions]) -> Node:
        """For an area light, add a shape whose material has an emission_strength."""
        return self._add(
            lambda node: self._native.add_light(expect(light, Light, "light")._to_native(), node), options
        )

    def add_group(self, **options: Unpack[NodeOptions]) -> Node:
        return self._add(self._native.add_group, options)

    def add_file(self, file: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> Node:
        """Returns a group that holds the file's nodes."""
        known = len(self.warnings)
        with self._editing() as native:
            index = native.add_file(Path(file), _load_options(options))
            _warn(native.warnings()[known:])
        return Node(self, index)

    def add_instances(self, node: Node | str, poses: ArrayLike) -> npt.NDArray[np.int64]:
        """A copy of a node and all below it for each of (N, 4, 4) matrices. Returns their indices.

        They share its shapes and materials, so they cost little memory.
        """
        source, matrices = self.node(node).index, to_matrices(poses, "poses")
        with self._editing() as native:
            indices = np.array(native.add_instances(source, len(matrices)), np.uint64)
            native.set_matrices(indices, matrices, device_of(matrices)._native)
        return indices.astype(np.int64)

    def set_poses(self, nodes: ArrayLike | Sequence[Node], poses: ArrayLike) -> None:
        """Gives N nodes their transforms from (N, 4, 4) matrices.

        It is quickest with the same array of indices, on the host, every time.
        """
        if isinstance(nodes, list | tuple):
            nodes = [self.node(node).index for node in nodes]
        indices = to_indices(to_numpy(nodes, "nodes"), "nodes", np.uint64)  # type: ignore[arg-type]
        matrices = lend(poses, "poses", keeps_doubles=True)
        self._native.set_matrices(indices, matrices, device_of(poses)._native)

    # Materials

    @property
    def material_names(self) -> list[str]:
        """By index."""
        return self._native.material_names()

    def material(self, which: Material | str | SupportsIndex) -> Material:
        """The material of this index, or the first of this name."""
        if isinstance(which, Material):
            is_in_place = self.material_names[which.index : which.index + 1] == [which.name]
            return Material(self, which.index) if is_in_place else self.material(which.name)
        if isinstance(which, str):
            return Material(self, self._native.find_material(which))
        return Material(self, _checked_index(which, len(self.material_names), "material"))

    def add_material(self, name: str, **fields: FieldValue) -> Material:
        """It is grey plastic, but for the fields that are given."""
        with self._editing() as native:
            index = native.add_material(expect(name, str, "name"))
            for field, value in fields.items():
                assign_field(native, index, field, value)
        return Material(self, index)

    @property
    def variant_names(self) -> list[str]:
        return self._native.variant_names()

    def apply_variant(self, name: str) -> None:
        self._native.apply_variant(expect(name, str, "a variant's name"))

    # The camera, the light from afar and the time

    @property
    def camera(self) -> Camera:
        """Assign a Camera, a CalibratedCamera, which also sets the size, or one of `camera_names`."""
        return Camera._of(self._native.camera())

    @camera.setter
    def camera(self, camera: Camera | CalibratedCamera | str) -> None:
        if isinstance(camera, str):
            self._native.use_camera(camera)
            return
        views, _ = to_views([camera])
        if len(views) > 1:
            raise ArgumentError(f"a scene has one camera, not {len(views)}; render_views takes many")
        self._native.set_view(views)

    @property
    def calibrated_camera(self) -> CalibratedCamera:
        """The camera's matrices, at the scene's size."""
        return CalibratedCamera._of(self._native.calibrated_camera())

    @property
    def camera_names(self) -> list[str]:
        return self._native.camera_names()

    def set_environment(
        self, light: os.PathLike[str] | Color, *, intensity: float = 1.0, rotation: float = 0.0
    ) -> None:
        """Sets the light that comes from infinitely far away.

        Args:
            light: "none", "sky", "daylight", "studio" or "dark-studio"; a colour; or a latitude-longitude
                map, as a file or as (height, width, 3) floats.
            intensity: It multiplies the light.
            rotation: About y.
        """
        kind, color, file, time = "image", (1.0, 1.0, 1.0), "", None
        with self._editing() as native:
            if isinstance(light, str) and light in _ENVIRONMENTS:
                kind = light
            elif isinstance(light, os.PathLike) or (isinstance(light, str) and not light.startswith("#")):
                file = os.fspath(Path(light).absolute())
                # The library keeps a map of the same path, so that turning it is cheap.
                time = Path(file).stat().st_mtime_ns if Path(file).is_file() else None
                if time is None or time != self._map_time:
                    native.set_environment_pixels(to_pixels(np.zeros((1, 1, 3)), "light"))
            elif isinstance(light, str) or to_numpy(light, "light").ndim < 2:
                kind, color = "color", to_color(light, "light")
            else:
                native.set_environment_pixels(to_pixels(light, "light"))
            native.set_environment(
                _ENVIRONMENTS.index(kind),
                color,
                file,
                to_number(intensity, "intensity"),
                to_number(rotation, "rotation"),
            )
        self._map_time = time

    @property
    def time(self) -> float | None:
        """In seconds. With None, nothing plays, and models stand as their files placed them."""
        return self._native.time()

    @time.setter
    def time(self, seconds: float | None) -> None:
        self._native.set_time(None if seconds is None else to_number(seconds, "time"))

    @property
    def duration(self) -> float:
        """Of the clip, the camera path or the turntable that plays."""
        return self._native.duration()

    @property
    def clip_names(self) -> list[str]:
        return self._native.clip_names()

    def use_clip(self, name: str) -> None:
        self._native.use_clip(expect(name, str, "a clip's name"))

    def __repr__(self) -> str:
        return (
            f"<glimmer.Scene of {self._native.node_count()} nodes and {len(self.material_names)} materials>"
        )

    @staticmethod
    def _of(native: _native.Scene) -> "Scene":
        scene = Scene()
        scene._native = native
        return scene

    @contextmanager
    def _editing(self) -> Iterator[_native.Scene]:
        """Gives a copy, which takes the scene's place unless its edit raises."""
        edited = self._native.copy()
        yield edited
        self._native = edited

    def _add(self, add: Callable[[_native.NewNode], int], options: NodeOptions) -> Node:
        check_names(options, NodeOptions.__annotations__)
        pose = to_matrices(options.get("transform", np.eye(4)), "transform")
        if "position" in options:
            pose[..., :3, 3] = to_triple(options["position"], "position")
        parent = None if (above := options.get("parent")) is None else self.node(above).index
        material = None if (worn := options.get("material")) is None else self.material(worn).index
        before = self._native.copy()
        node = Node(
            self, add(_native.NewNode(expect(options.get("name", ""), str, "name"), parent, material))
        )
        try:
            node.transform = pose
        except ArgumentError:
            self._native = before
            raise
        return node


def _load_options(options: LoadOptions) -> _native.LoadOptions:
    check_names(options, LoadOptions.__annotations__)
    units = options.get("units")
    metres = _METRES_IN_UNITS.get(units, units) if isinstance(units, str) else units
    up, scene, variant = (
        str(value) if (value := options.get(name)) is not None else "" for name in ("up", "scene", "variant")
    )
    fineness = to_number(options.get("fineness", 1.0), "fineness")
    return _native.LoadOptions(
        up, None if metres is None else to_number(metres, "units"), fineness, scene, variant
    )


def _checked_index(index: SupportsIndex, count: int, kind: str) -> int:
    """A pixel of a pass of ids will do, from any library."""
    with suppress(TypeError):
        if 0 <= (number := operator.index(index)) < count:
            return number
    raise ArgumentError(f"there is no {kind} {index}; the scene has {count}")


def _to_plain(value: os.PathLike[str] | ArrayLike) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else to_numpy(value, "a value").tolist()


def _warn(lines: list[str]) -> None:
    for line in lines:
        warnings.warn(line, SceneWarning, stacklevel=3)
