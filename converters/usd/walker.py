"""Gives each prim that a render would show a node."""

from pathlib import Path

import numpy as np
from pxr import UsdGeom, UsdLux, UsdShade, UsdSkel

from arrays import Pxr
from deformation import Skeletons
from glb import Glb
from gprims import Gprims
from instancers import Instancers, children_of, is_for_renders
from lights import add_camera, add_light
from materials import Materials
from protocol import Progress
from timeline import Timeline


class Walker:
    def __init__(self, stage: Pxr, folder: Path, fineness: float, glb: Glb) -> None:
        self.stage = stage
        self.glb = glb
        self.timeline = Timeline(stage, glb)
        self.time = self.timeline.rest
        self.materials = Materials(folder, self.time, glb)
        self.skeletons = Skeletons(self.timeline, glb)
        self.gprims = Gprims(stage, fineness, self.materials, self.skeletons, self.timeline)
        self.instancers = Instancers(self.gprims)

    def add_all(self) -> None:
        progress = Progress("converting", sum(1 for _ in self.stage.Traverse()))
        waiting: list[tuple[Pxr, int | None]] = [
            (top, None) for top in reversed(children_of(self.stage.GetPseudoRoot()))
        ]
        while waiting:
            prim, parent = waiting.pop()
            progress.advance(0 if prim.IsInstanceProxy() else 1)
            if (node := self.add_node(prim, parent)) is None:
                continue
            self.add_content(prim, node)
            if not prim.IsA(UsdGeom.PointInstancer):
                waiting += [(child, node) for child in reversed(children_of(prim))]
        self.skeletons.finish()

    def add_node(self, prim: Pxr, parent: int | None) -> int | None:
        if not is_for_renders(prim) or prim.IsA(UsdShade.NodeGraph) or prim.IsA(UsdShade.Shader):
            return None
        if not prim.IsA(UsdGeom.Xformable) and all(
            child.IsA(UsdShade.NodeGraph) for child in children_of(prim)
        ):
            return None
        visibility = prim.GetAttribute("visibility")
        switches = self.timeline.key_times(visibility.GetTimeSamples()) if visibility else []
        shown = [not visibility or visibility.Get(time) != "invisible" for time in switches or [self.time]]
        if not any(shown):
            return None
        node = (
            self.place(UsdGeom.Xformable(prim), parent)
            if prim.IsA(UsdGeom.Xformable)
            else self.glb.add_node(prim.GetName(), parent)
        )
        if not all(shown):
            self.timeline.show(node, switches, shown)
        return node

    def place(self, prim: Pxr, parent: int | None) -> int:
        parent = None if prim.GetResetXformStack() else parent
        node = self.glb.add_node(
            prim.GetPrim().GetName(), parent, np.array(prim.GetLocalTransformation(self.time))
        )
        if prim.TransformMightBeTimeVarying():
            times = self.timeline.frame_times(prim.GetTimeSamples())
            operations = prim.GetOrderedXformOps()
            self.timeline.move(
                node, times, np.array([prim.GetLocalTransformation(operations, time) for time in times])
            )
        return node

    def add_content(self, prim: Pxr, node: int) -> None:
        if prim.IsA(UsdGeom.Gprim):
            if (mesh := self.gprims.mesh_of(prim, node)) is not None:
                self.glb.node(node)["mesh"] = mesh
        elif prim.IsA(UsdGeom.PointInstancer):
            self.instancers.add(prim, node)
        elif prim.IsA(UsdGeom.Camera):
            add_camera(prim, node, self.time, self.glb)
        elif prim.HasAPI(UsdLux.LightAPI):
            add_light(prim, node, self.materials, self.glb)
        elif prim.IsA(UsdSkel.Root):
            self.skeletons.enter_root(prim)
        elif prim.IsA(UsdSkel.Skeleton):
            self.skeletons.add_joints(prim, node)
