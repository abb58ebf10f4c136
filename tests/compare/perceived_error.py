"""How different two pictures look, by FLIP."""

import flip_evaluator
import numpy as np

import runner
from runner import Pixels


def on_screen(pixels: Pixels, stops: float) -> Pixels:
    return np.asarray(runner.to_srgb(pixels * 2**stops) / 255, dtype=np.float64)


def flip(reference: Pixels, image: Pixels, kind: str = "LDR") -> float:
    return float(flip_evaluator.evaluate(reference.astype(np.float32), image.astype(np.float32), kind)[1])
