"""Lays out each scene's two images and their difference."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from runner import Pixels, to_srgb

TILE = 144
CAPTION = 18
MARGIN = 8
COLUMNS = 3
FULL_DIFFERENCE = 0.1


def difference(ours: Pixels, theirs: Pixels) -> Image.Image:
    """Grey where they agree; white or black where ours is FULL_DIFFERENCE brighter or darker."""
    relative = (ours - theirs) / np.maximum(theirs, 0.01)
    return Image.fromarray(np.rint(127.5 * (1 + np.clip(relative / FULL_DIFFERENCE, -1, 1))).astype(np.uint8))


def write(path: Path, pairs: Mapping[str, tuple[Pixels, Pixels]]) -> None:
    width, height = 3 * TILE + MARGIN, TILE + CAPTION
    rows = -(-len(pairs) // COLUMNS)
    sheet = Image.new("RGB", (min(COLUMNS, len(pairs)) * width - MARGIN, rows * height), "white")
    for index, (name, (ours, theirs)) in enumerate(pairs.items()):
        left, top = index % COLUMNS * width, index // COLUMNS * height
        ImageDraw.Draw(sheet).text((left + 2, top + 4), f"{name}: Glimmer, Mitsuba, difference", "black")
        tiles = [Image.fromarray(to_srgb(ours)), Image.fromarray(to_srgb(theirs)), difference(ours, theirs)]
        for place, tile in enumerate(tiles):
            sheet.paste(
                tile.resize((TILE, TILE), Image.Resampling.NEAREST), (left + place * TILE, top + CAPTION)
            )
    sheet.save(path)
