"""How passes look in a notebook."""

import io
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import Image

_MOST_PICTURES = 16
_COLUMNS = 4


def to_png(stack: npt.NDArray[Any], kind: str) -> bytes:
    """The first few pictures of one pass, side by side."""
    shown = stack[:_MOST_PICTURES]
    pictures = (
        shown if kind == "picture" else np.rint(255 * np.clip(_paint(shown, kind), 0, 1)).astype(np.uint8)
    )
    count, height, width = pictures.shape[:3]
    sheet = Image.new("RGBA", (width * min(count, _COLUMNS), height * -(-count // _COLUMNS)))
    for number, picture in enumerate(pictures):
        sheet.paste(Image.fromarray(picture), (number % _COLUMNS * width, number // _COLUMNS * height))
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()


def _paint(values: npt.NDArray[Any], kind: str) -> npt.NDArray[Any]:
    """From 0 to 1, in sRGB."""
    if kind == "depth":
        painted = values.min(initial=1e30) / values.clip(1e-30)
    elif kind == "normal":
        painted = 0.5 + 0.5 * values
    elif kind == "flow":
        flow = np.nan_to_num(values)
        painted = 0.5 + 0.5 * np.pad(flow / np.abs(flow).max(initial=1e-6), [(0, 0)] * 3 + [(0, 1)])
    elif kind.endswith("_id"):
        painted = (values[..., None] + 1) * np.array([0.819, 0.671, 0.550]) % 1
    else:
        linear = values[..., :3].clip(0, 1)
        painted = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(painted)
