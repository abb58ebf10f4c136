"""Renders one object in several colours. Usage: color_variants.py [FOLDER]"""

import sys
from pathlib import Path

import glimmer

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)

scene = glimmer.Scene()
paint = scene.add_material("Paint", roughness=0.4, clearcoat=1)
scene.add_sphere(0.5, material=paint)  # For a model: scene = glimmer.Scene.load("chair.glb")
scene.set_environment("studio")
scene.set({"backdrop.background": "color", "backdrop.color": "#F4F4F4", "backdrop.ground": True})

renderer = glimmer.Renderer(scene)
for name, color in {"red": "#C0302A", "green": "#2E7D4F", "blue": "#2450A8"}.items():
    paint["base_color"] = color
    renderer.render(size=(200, 150), spp=64, denoise=True)
    renderer.write(folder / f"{name}.png")
