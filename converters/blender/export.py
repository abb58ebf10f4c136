"""Runs within Blender, and exports the open file as GLB. docs/dev/converters.md describes its messages."""

import json
import os
import sys
from typing import Any
from urllib.parse import quote

import addon_utils
import bpy


def send(**message: object) -> None:
    print("\n" + json.dumps(message), flush=True)


def cause_of(error: RuntimeError) -> str:
    """Blender puts a whole traceback in its message."""
    lines = str(error).strip().splitlines()
    return next((line for line in reversed(lines) if "Error" in line), lines[-1])


def note_linked_files() -> None:
    """The export holds their content, so it is out of date once one of them changes."""
    for path in bpy.utils.blend_paths(absolute=True, packed=False):
        if path and "<" not in path:
            send(file=quote(os.fsencode(os.path.normpath(path))))


def warn_of_losses() -> None:
    for image in bpy.data.images:
        is_linked = image.source == "FILE" and image.users > 0 and not image.packed_file
        if is_linked and not os.access(bpy.path.abspath(image.filepath, library=image.library), os.R_OK):
            send(warning=f"a texture is left out: {image.name} is missing")
    if any(light.type == "AREA" and light.users > 0 for light in bpy.data.lights):
        send(warning="area lights are left out, since Blender does not export them")
    for material in bpy.data.materials:
        nodes = material.node_tree.nodes if material.users > 0 and material.node_tree else []
        if any(
            node.type.startswith("TEX_") and node.type not in ("TEX_IMAGE", "TEX_COORD") for node in nodes
        ):
            send(warning="procedural textures are left out; bake them to images in Blender")
            break


def hide_what_would_not_render(layer: Any, is_hidden: bool = False) -> None:  # noqa: ANN401
    """The exporter heeds an object's own switch, but not those of its collections."""
    is_hidden = is_hidden or layer.exclude or layer.collection.hide_render
    if is_hidden:
        for thing in layer.collection.objects:
            if len(thing.users_collection) == 1 and thing.library is None:
                thing.hide_render = True
    for child in layer.children:
        hide_what_would_not_render(child, is_hidden)


def export(path: str) -> None:
    addon_utils.enable("io_scene_gltf2")
    hide_what_would_not_render(bpy.context.view_layer.layer_collection)
    # Applying modifiers loses shape keys, but only on the meshes that have both.
    wanted = {
        "export_format": "GLB",
        "export_apply": True,
        "export_cameras": True,
        "export_lights": True,
        "export_gn_mesh": True,
        "use_renderable": True,
        "use_active_scene": True,
    }
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()  # They differ between versions.
    bpy.ops.export_scene.gltf(filepath=path, **{key: wanted[key] for key in wanted if key in known})


def main() -> None:
    source, target = sys.argv[sys.argv.index("--") + 1 :][:2]
    try:
        send(step="reading")
        bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        cause = cause_of(error).replace(source, "it")
        send(error=f"it is damaged, or is from a newer Blender than {bpy.app.version_string}: {cause}")
        sys.exit(1)
    if bpy.data.version[:2] > bpy.app.version[:2]:
        send(warning=f"it is from a newer Blender than {bpy.app.version_string}, so parts of it may be lost")
    note_linked_files()
    warn_of_losses()
    try:
        send(step="exporting")
        export(target)
    except RuntimeError as error:
        send(error="Blender cannot export it: " + cause_of(error))
        sys.exit(1)
    units = bpy.context.scene.unit_settings
    send(up="y", metres=1 if units.system == "NONE" else units.scale_length)


main()
