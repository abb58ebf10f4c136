"""What both renderers are asked to do in the race, and what is measured of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np

from runner import Pixels
from workloads import CORNELL_BOX, DINING_ROOM, KITCHEN, SPONZA, VEACH_AJAR

WORKLOADS = [CORNELL_BOX, KITCHEN, SPONZA, DINING_ROOM, VEACH_AJAR]
BOUNCES = 8
DARK = 0.01
"""Added to a pixel's square before it divides that pixel's squared error."""


@dataclass(frozen=True)
class Rules:
    data: Path
    size: tuple[int, int]
    counts: Sequence[int]
    """The samples a pixel at which errors are measured, in rising order."""
    reference: int
    """The least samples a pixel in each half of a reference."""
    cut_outs: bool


class Point(TypedDict):
    spp: int
    error: float
    ms_per_sample: float


class Result(TypedDict):
    setup: str
    points: list[Point]
    mean: list[float]


@dataclass(frozen=True)
class Render:
    pixels: Pixels
    spp: int
    ms_per_sample: float


@dataclass(frozen=True)
class Reference:
    """Two halves with independent noise."""

    first: Pixels
    second: Pixels

    def image(self) -> Pixels:
        return (self.first + self.second) / 2

    def weights(self) -> Pixels:
        return 1 / (self.image() ** 2 + DARK)

    def error(self, render: Render, weights: Pixels) -> float:
        """The relative MSE. The halves' own noise drops out of the product, on average."""
        return float(np.mean((render.pixels - self.first) * (render.pixels - self.second) * weights))

    def judge(self, setup: str, renders: Sequence[Render], weights: Pixels) -> Result:
        points = [
            Point(spp=each.spp, error=self.error(each, weights), ms_per_sample=each.ms_per_sample)
            for each in renders
        ]
        mean = self.image().mean(axis=(0, 1)).tolist()
        return Result(setup=setup, points=points, mean=mean)


def seconds_of(point: Point) -> float:
    return point["spp"] * point["ms_per_sample"] / 1000


def seconds_to_reach(error: float, result: Result) -> float:
    """Along straight lines between the points on log-log axes; beyond them, error falls as 1 / time."""
    points = sorted(result["points"], key=lambda point: point["error"])
    work = [np.log(seconds_of(point) * point["error"]) for point in points]
    return float(np.exp(np.interp(np.log(error), [np.log(point["error"]) for point in points], work)) / error)
