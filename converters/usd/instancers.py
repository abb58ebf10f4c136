"""Point instancers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pxr import Usd, UsdGeom

from arrays import Floats, Indices, Pxr, indices
from gprims import Gprims
from protocol import RefusalError, warn

MOST_INSTANCES = 2**24
MOST_KEYS = 2_000_000
MOST_DEPTH = 16


def children_of(prim: Pxr) -> list[Pxr]:
    return list(prim.GetFilteredChildren(Usd.TraverseInstanceProxies()))


def is_for_renders(prim: Pxr) -> bool:
    return not prim.IsA(UsdGeom.Imageable) or UsdGeom.Imageable(prim).GetPurposeAttr().Get() not in (
        "proxy",
        "guide",
    )


@dataclass
class Copies:
    """One mesh in many places."""

    name: str
    mesh: int
    matrices: Floats

    def placed(self, by: Floats) -> "Copies":
        if len(self.matrices) * len(by) > MOST_INSTANCES:
            raise RefusalError(f"it has more than {MOST_INSTANCES} instances")
        return Copies(self.name, self.mesh, (self.matrices[None] @ by[:, None]).reshape(-1, 4, 4))


class Instancers:
    def __init__(self, gprims: Gprims) -> None:
        self.gprims = gprims
        self.timeline = gprims.timeline
        self.time = gprims.time
        self.glb = gprims.glb

    def add(self, prim: Pxr, node: int) -> None:
        instancer = UsdGeom.PointInstancer(prim)
        if not self.add_moving(instancer, node):
            for copies in self.expand(instancer, 0):
                self.add_copies(copies, node)

    def add_copies(self, copies: Copies, parent: int) -> None:
        is_one = len(copies.matrices) == 1
        node = self.glb.add_node(copies.name, parent, copies.matrices[0] if is_one else None)
        self.glb.node(node)["mesh"] = copies.mesh
        if not is_one:
            attributes = {"_MATRIX": self.glb.add_accessor(copies.matrices)}
            self.glb.extend_node(node, "EXT_mesh_gpu_instancing", {"attributes": attributes})

    def instances(self, instancer: Pxr, time: Pxr) -> tuple[Indices, Floats]:
        """The prototype and the matrix of each instance that is shown."""
        kinds = indices(instancer.GetProtoIndicesAttr().Get(time))
        if not len(kinds):
            return kinds, np.zeros((0, 4, 4))
        if mask := instancer.ComputeMaskAtTime(time):
            kinds = kinds[np.array(mask)]
        matrices = instancer.ComputeInstanceTransformsAtTime(
            time, time, UsdGeom.PointInstancer.ExcludeProtoXform
        )
        if len(matrices) != len(kinds):
            warn(f"{instancer.GetPath()} is left out, since its lists do not fit each other")
            return kinds[:0], np.zeros((0, 4, 4))
        return kinds, np.array(matrices).reshape(-1, 4, 4)

    def prototypes(self, instancer: Pxr, depth: int) -> list[list[Copies]]:
        if depth == MOST_DEPTH:
            raise RefusalError(f"{instancer.GetPath()} is an instance of itself")
        stage = instancer.GetPrim().GetStage()
        prims = [stage.GetPrimAtPath(path) for path in instancer.GetPrototypesRel().GetForwardedTargets()]
        return [list(self.flatten(prim, depth + 1)) if prim else [] for prim in prims]

    def expand(self, instancer: Pxr, depth: int) -> Iterator[Copies]:
        kinds, matrices = self.instances(instancer, self.time)
        for kind, parts in enumerate(self.prototypes(instancer, depth)):
            if np.any(kinds == kind):
                yield from (part.placed(matrices[kinds == kind]) for part in parts)

    def flatten(self, prim: Pxr, depth: int) -> Iterator[Copies]:
        """All the meshes at and below a prim, in the space of its parent."""
        if not is_for_renders(prim) or prim.GetAttribute("visibility").Get(self.time) == "invisible":
            return
        if prim.IsA(UsdGeom.PointInstancer):
            parts = list(self.expand(UsdGeom.PointInstancer(prim), depth))
        else:
            # Prototypes are often kept under an over or a class, which the usual traversal would skip.
            below = prim.GetFilteredChildren(Usd.TraverseInstanceProxies(Usd.PrimIsActive & Usd.PrimIsLoaded))
            parts = [
                part for child in below if child.HasDefiningSpecifier() for part in self.flatten(child, depth)
            ]
        if prim.IsA(UsdGeom.Gprim) and (mesh := self.gprims.mesh_of(prim, None)) is not None:
            parts.append(Copies(prim.GetName(), mesh, np.eye(4)[None]))
        local = (
            UsdGeom.Xformable(prim).GetLocalTransformation(self.time)
            if prim.IsA(UsdGeom.Xformable)
            else np.eye(4)
        )
        yield from (part.placed(np.array(local)[None]) for part in parts)

    def add_moving(self, instancer: Pxr, parent: int) -> bool:
        """Gives each instance a node of its own, if they move. Returns whether it did."""
        lists = [instancer.GetPositionsAttr(), instancer.GetScalesAttr(), instancer.GetOrientationsAttr()]
        times = self.timeline.key_times(
            Usd.Attribute.GetUnionedTimeSamples([*lists, instancer.GetOrientationsfAttr()])
        )
        kinds, rest = self.instances(instancer, self.time)
        if not times:
            return False
        frames = (
            [self.instances(instancer, time) for time in times]
            if len(times) * len(kinds) <= MOST_KEYS
            else []
        )
        if not frames or not all(np.array_equal(kinds, later) for later, _ in frames):
            warn(f"{instancer.GetPath()} stays still, since its instances are too many or come and go")
            return False
        prototypes = dict(enumerate(self.prototypes(instancer, 0)))
        poses = np.stack([matrices for _, matrices in frames], axis=1)
        for number, kind in enumerate(kinds.tolist()):
            node = self.glb.add_node(str(number), parent, rest[number])
            self.timeline.move(node, times, poses[number])
            for copies in prototypes.get(kind, []):
                self.add_copies(copies, node)
        return True
