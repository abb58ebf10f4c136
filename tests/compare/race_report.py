#!/usr/bin/env python3
"""Prints the table of a race from its JSON file, and plots error against time in an SVG file beside it."""

import argparse
import json
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from race_rules import Result, seconds_of, seconds_to_reach

MEAN_TOLERANCE = 0.02

PANEL, LEFT, TOP, BOTTOM, RIGHT = 220, 64, 56, 48, 16
COLORS = {"Glimmer": "#d9480f", "Mitsuba 3": "#1864ab"}


class Heat(TypedDict):
    glimmer: Result
    mitsuba: Result


class Race(TypedDict):
    device: str
    size: list[int]
    opaque: bool
    scenes: dict[str, Heat]


def mean_difference(heat: Heat) -> float:
    """Glimmer's mean over Mitsuba's, less one, in the channel where they differ most."""
    pairs = zip(heat["glimmer"]["mean"], heat["mitsuba"]["mean"], strict=True)
    return max((ours / theirs - 1 for ours, theirs in pairs), key=abs)


def agrees(heat: Heat) -> bool:
    return abs(mean_difference(heat)) <= MEAN_TOLERANCE


def finish(heat: Heat) -> tuple[float, float, float]:
    """Mitsuba's last error, and the seconds that Glimmer and Mitsuba take to reach it."""
    error = heat["mitsuba"]["points"][-1]["error"]
    return error, seconds_to_reach(error, heat["glimmer"]), seconds_to_reach(error, heat["mitsuba"])


def table(race: Race) -> Iterator[str]:
    yield (
        "| Scene | Samples a second: Glimmer | Mitsuba | Error | Seconds to it: Glimmer | Mitsuba "
        "| Lead | Means differ | Mitsuba's best |"
    )
    yield "| --- | --: | --: | --: | --: | --: | --: | --: | --- |"
    for name, heat in race["scenes"].items():
        error, ours, theirs = finish(heat)
        rates = " | ".join(
            f"{1000 / side['points'][-1]['ms_per_sample']:.1f}" for side in (heat["glimmer"], heat["mitsuba"])
        )
        means = f"{mean_difference(heat):+.2%}" + ("" if agrees(heat) else ", too much")
        times = f"{ours:.3g} | {theirs:.3g} | {theirs / ours:.2f}\N{MULTIPLICATION SIGN}"
        yield f"| {name} | {rates} | {error:.3g} | {times} | {means} | {heat['mitsuba']['setup']} |"
    leads = [theirs / ours for _, ours, theirs in map(finish, race["scenes"].values())]
    yield f"\nThe geometric mean of the leads is {statistics.geometric_mean(leads):.2f}."


@dataclass(frozen=True)
class Axis:
    """Logarithmic, over whole powers of ten."""

    powers: range
    start: float
    end: float

    @staticmethod
    def around(values: Sequence[float], start: float, end: float) -> "Axis":
        return Axis(
            range(math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 2), start, end
        )

    def place(self, value: float) -> float:
        share = (math.log10(value) - self.powers[0]) / (len(self.powers) - 1)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        return [(self.place(10.0**power), f"{10.0**power:g}") for power in self.powers]


def text(x: float, y: float, words: str, style: str = "", anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{words}</text>'


def curve(result: Result) -> list[tuple[float, float]]:
    return [(seconds_of(point), point["error"]) for point in result["points"]]


def panel(name: str, heat: Heat, left: int) -> Iterator[str]:
    curves = dict(zip(COLORS.values(), (curve(heat["glimmer"]), curve(heat["mitsuba"])), strict=True))
    times, errors = zip(*(point for points in curves.values() for point in points), strict=True)
    across, up = Axis.around(times, left, left + PANEL), Axis.around(errors, TOP + PANEL, TOP)
    for x, label in across.ticks():
        yield f'<path d="M{x} {TOP}v{PANEL}" stroke="#ddd"/>' + text(x, TOP + PANEL + 17, label)
    for y, label in up.ticks():
        yield f'<path d="M{left} {y}h{PANEL}" stroke="#ddd"/>' + text(left - 6, y + 4, label, anchor="end")
    error, ours, theirs = finish(heat)
    gap = f"M{across.place(ours)} {up.place(error)}H{across.place(theirs)}"
    yield f'<path d="{gap}" stroke="#555" stroke-dasharray="3"/>'
    for color, points in curves.items():
        places = [(across.place(seconds), up.place(error)) for seconds, error in points]
        line = " ".join(f"{x},{y}" for x, y in places)
        yield f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="3" fill="{color}"/>' for x, y in places)
    yield text(left + PANEL / 2, TOP - 10, f"{name}: {theirs / ours:.1f}&#215;", 'font-weight="bold"')
    yield text(left + PANEL / 2, TOP + PANEL + 37, "Seconds")


def plot(race: Race) -> Iterator[str]:
    width, height = len(race["scenes"]) * (LEFT + PANEL) + 2 * RIGHT, TOP + PANEL + BOTTOM
    size = f'width="{width}" height="{height}"'
    font = 'font-family="sans-serif" font-size="12" fill="#222"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    yield f'<rect {size} fill="white"/>'
    yield text(-TOP - PANEL / 2, 18, "Relative MSE", 'transform="rotate(-90)"')
    for index, (renderer, color) in enumerate(COLORS.items()):
        yield text(width / 2 + 90 * index - 45, 20, renderer, f'fill="{color}" font-weight="bold"')
    for index, (name, heat) in enumerate(race["scenes"].items()):
        yield from panel(name, heat, RIGHT + LEFT + index * (LEFT + PANEL))
    yield "</svg>"


def report(path: Path) -> None:
    race: Race = json.loads(path.read_text())
    print("\n".join(table(race)))
    path.with_suffix(".svg").write_text("\n".join(plot(race)) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="what race.py wrote")
    report(parser.parse_args().json)
