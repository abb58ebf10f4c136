"""Runs within Blender. Saves one scene in several formats, in the folder that follows "--"."""

import math
import sys
from pathlib import Path

import bpy

folder = Path(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = 10, 0, 10

# A green metal box of 1 by 2 by 3 that slides 4 along x in a second, and a copy of it that does not render.
bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1.5))
box = bpy.context.object
box.name, box.scale = "Box", (1, 2, 3)
paint = bpy.data.materials.new("Paint")
paint.use_nodes = True
surface = paint.node_tree.nodes["Principled BSDF"]
surface.inputs["Roughness"].default_value = 0.3
surface.inputs["Metallic"].default_value = 1
image = bpy.data.images.new("green", 2, 2)
image.pixels = [0, 1, 0, 1] * 4
image.filepath_raw, image.file_format = str(folder / "green.png"), "PNG"
image.save()
texture = paint.node_tree.nodes.new("ShaderNodeTexImage")
texture.image = image
paint.node_tree.links.new(texture.outputs["Color"], surface.inputs["Base Color"])
box.data.materials.append(paint)
for frame in (0, 10):
    box.location.x = 0.4 * frame
    box.keyframe_insert("location", frame=frame)

# A square of side 2, whose one bone stands it up about x in a second.
bpy.ops.object.armature_add()
rig = bpy.context.object
bpy.ops.mesh.primitive_plane_add(size=2)
flap = bpy.context.object
flap.name, flap.parent = "Flap", rig
flap.vertex_groups.new(name="Bone").add(range(4), 1, "REPLACE")
flap.modifiers.new("Skin", "ARMATURE").object = rig
bone = rig.pose.bones[0]
bone.rotation_mode = "XYZ"
for frame in (0, 10):
    bone.rotation_euler.x = math.pi / 20 * frame
    bone.keyframe_insert("rotation_euler", frame=frame)

bpy.ops.object.camera_add(location=(0, -10, 1), rotation=(math.pi / 2, 0, 0))
bpy.context.object.data.lens = 36
bpy.ops.object.light_add(type="SPOT", location=(1, 2, 7))
bpy.context.object.data.spot_size = math.radians(60)
scene.frame_set(0)

trap = bpy.data.texts.new("trap.py")
trap.write(f"open({str(folder / 'script ran')!r}, 'w')")
trap.use_module = True

bpy.ops.export_scene.fbx(
    filepath=str(folder / "a.fbx"),
    path_mode="COPY",
    embed_textures=True,
    bake_anim_use_all_actions=False,
    bake_anim_use_nla_strips=False,
)
hidden = box.copy()
hidden.name, hidden.hide_render = "Hidden", True
scene.collection.objects.link(hidden)
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "a.blend"))
