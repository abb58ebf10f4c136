"""Skeletons, blend shapes, and points that are stored for each frame."""

import numpy as np
from pxr import Usd, UsdSkel

from arrays import Floats, Json, Pxr, floats, indices
from glb import Glb
from polygons import Attribute, Polygons
from protocol import warn
from timeline import Timeline

WEIGHTS = "joint weights"
"""The attribute with a column for each joint. In that form, it can be subdivided."""
MORPHS = "displacements"
"""The attribute with three columns for each morph target."""

MOST_INFLUENCES = 8
MOST_SHAPES = 256
MOST_STORED_POINTS = 30_000_000


def strongest_joints(weights: Floats) -> dict[str, Floats]:
    weights = np.pad(np.maximum(weights, 0), ((0, 0), (0, MOST_INFLUENCES)))
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :MOST_INFLUENCES]
    kept = np.take_along_axis(weights, joints, axis=1)
    attributes: dict[str, Floats] = {}
    for number in range(2 if kept[:, 4].any() else 1):
        columns = slice(4 * number, 4 * number + 4)
        attributes[f"JOINTS_{number}"] = np.where(kept > 0, joints, 0.0)[:, columns]
        attributes[f"WEIGHTS_{number}"] = kept[:, columns]
    return attributes


class Skeletons:
    """A mesh may come before its skeleton, so skins are finished once all the nodes are there."""

    def __init__(self, timeline: Timeline, glb: Glb) -> None:
        self.timeline = timeline
        self.glb = glb
        self.cache = UsdSkel.Cache()
        self.joint_nodes: dict[Pxr, list[int]] = {}
        self.skins: list[tuple[int, Pxr, list[int], Floats]] = []

    def enter_root(self, prim: Pxr) -> None:
        self.cache.Populate(UsdSkel.Root(prim), Usd.TraverseInstanceProxies())

    def add_joints(self, prim: Pxr, parent: int | None) -> None:
        query = self.cache.GetSkelQuery(UsdSkel.Skeleton(prim))
        if not query or not (rest := query.ComputeJointLocalTransforms(self.timeline.rest)):
            return
        animation = query.GetAnimQuery()
        times = self.timeline.key_times(animation.GetJointTransformTimeSamples() if animation else [])
        poses = np.array([query.ComputeJointLocalTransforms(time) or rest for time in times])
        nodes = self.joint_nodes[prim.GetPath()] = []
        for joint, name in enumerate(query.GetJointOrder()):
            above = query.GetTopology().GetParent(joint)
            nodes.append(
                self.glb.add_node(
                    name.split("/")[-1], nodes[above] if above >= 0 else parent, np.array(rest[joint])
                )
            )
            if times:
                self.timeline.move(nodes[-1], times, poses[:, joint])

    def deform(self, prim: Pxr, node: int, polygons: Polygons) -> None:
        query = self.cache.GetSkinningQuery(prim)
        skeleton = UsdSkel.BindingAPI(prim).GetInheritedSkeleton() if query else None
        if not skeleton or not (posed := self.cache.GetSkelQuery(skeleton)):
            return
        if query.HasJointInfluences():
            self.add_weights(query, posed, node, polygons)
        if query.HasBlendShapes() and MORPHS not in polygons.attributes:
            self.add_blend_shapes(query, posed.GetAnimQuery(), node, polygons)

    def add_weights(self, query: Pxr, posed: Pxr, node: int, polygons: Polygons) -> None:
        count = len(polygons.points)
        influences = query.ComputeVaryingJointInfluences(count, self.timeline.rest)
        binds = np.array(posed.GetJointWorldBindTransforms() or [])
        order = {name: number for number, name in enumerate(posed.GetJointOrder())}
        known = np.array([order.get(name, -1) for name in query.GetJointOrder() or order])
        joints = indices(influences[0] if influences else None)
        if not len(joints) or len(binds) != len(order) or np.any((joints < 0) | (joints >= len(known))):
            warn(f"{query.GetPrim().GetPath()} does not fit its skeleton, and stays still")
            return
        used, columns = np.unique(np.maximum(known[joints], 0), return_inverse=True)
        weights = np.zeros((count, len(used)), np.float32)
        points = np.arange(count).repeat(len(joints) // count)
        np.add.at(weights, (points, columns), floats(influences[1], 1).ravel() * (known[joints] >= 0))
        polygons.attributes[WEIGHTS] = Attribute(weights)
        inverse_binds = np.array(query.GetGeomBindTransform(self.timeline.rest)) @ np.linalg.pinv(binds[used])
        self.skins.append((node, posed.GetPrim(), used.tolist(), inverse_binds))

    def add_blend_shapes(self, query: Pxr, animation: Pxr, node: int, polygons: Polygons) -> None:
        names = list(query.GetBlendShapeOrder() or [])
        paths = query.GetBlendShapeTargetsRel().GetTargets()
        if not animation or not names or len(names) != len(paths):
            return
        displacements = np.zeros((len(polygons.points), len(names), 3), np.float32)
        for number, path in enumerate(paths):
            if not (shape := UsdSkel.BlendShape(query.GetPrim().GetStage().GetPrimAtPath(path))):
                continue
            offsets = floats(shape.GetOffsetsAttr().Get(), 3)
            points = indices(shape.GetPointIndicesAttr().Get() or range(len(offsets)))
            if len(points) == len(offsets) and np.all((points >= 0) & (points < len(displacements))):
                displacements[points, number] = offsets
        polygons.attributes[MORPHS] = Attribute(displacements.reshape(len(displacements), -1))

        def weights_at(time: Pxr) -> list[float]:
            weights = dict(
                zip(
                    animation.GetBlendShapeOrder(),
                    animation.ComputeBlendShapeWeights(time) or [],
                    strict=False,
                )
            )
            return [weights.get(name, 0) for name in names]

        self.glb.node(node)["weights"] = weights_at(self.timeline.rest)
        times = self.timeline.key_times(animation.GetBlendShapeWeightTimeSamples())
        self.timeline.morph(node, times, np.array([weights_at(time) for time in times]))

    def finish(self) -> None:
        for node, skeleton, joints, inverse_binds in self.skins:
            path = skeleton.GetPath()
            if path not in self.joint_nodes:  # It is invisible, or only a guide.
                placement = UsdSkel.Skeleton(skeleton).ComputeLocalToWorldTransform(self.timeline.rest)
                self.add_joints(skeleton, self.glb.add_node(skeleton.GetName(), None, np.array(placement)))
            if nodes := self.joint_nodes.get(path):
                skin: Json = {"joints": [nodes[joint] for joint in joints]}
                skin["inverseBindMatrices"] = self.glb.add_accessor(inverse_binds)
                self.glb.node(node)["skin"] = self.glb.add("skins", skin)


def add_point_cache(mesh: Pxr, node: int, polygons: Polygons, growth: int, timeline: Timeline) -> None:
    """Each stored frame becomes a morph target. Subdivision will multiply the points by `growth`."""
    times = timeline.key_times(mesh.GetPointsAttr().GetTimeSamples())
    if not times:
        return
    room = max(min(MOST_SHAPES, MOST_STORED_POINTS // (growth * len(polygons.points))), 2)
    if len(times) > room:
        warn(f"{mesh.GetPath()} keeps only {room} of its {len(times)} stored frames")
        times = [times[round(place)] for place in np.linspace(0, len(times) - 1, room)]
    shapes = [floats(mesh.GetPointsAttr().Get(time), 3) for time in times[1:]]
    if any(shape.shape != polygons.points.shape for shape in shapes):
        warn(f"{mesh.GetPath()} stays still, since its number of points changes")
        return
    polygons.attributes[MORPHS] = Attribute(np.hstack([shape - polygons.points for shape in shapes]))
    timeline.morph(node, times, np.eye(len(times))[:, 1:])
