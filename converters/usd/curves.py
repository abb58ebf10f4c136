"""Curves as lines with radii, of which Glimmer makes tubes, and points."""

import numpy as np
from pxr import UsdGeom

from arrays import Floats, Indices, Json, Pxr, floats, indices, ranks_within, starts_of
from glb import LINES, POINTS, Glb
from materials import Look
from protocol import warn

BASES = {
    "bezier": np.array([[1, 0, 0, 0], [-3, 3, 0, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]),
    "bspline": np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6,
    "catmullRom": np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2,
    "linear": np.array([[1, 0, 0, 0], [-1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]),
}
"""From the powers of t to the weights of a segment's four control points."""

MANY_POINTS = 100_000


class Samples:
    """Places along all of a prim's curves, at which any of its primvars can be evaluated."""

    def __init__(self, counts: Indices, basis: str, wrap: str, steps: int) -> None:
        stride = 3 if basis == "bezier" else 1
        span = 2 if basis == "linear" else 4
        self.is_periodic = wrap == "periodic"
        # A pinned curve has a mirrored point before its first, and another after its last.
        lead = int(wrap == "pinned" and basis in ("bspline", "catmullRom"))
        self.segments = np.maximum(
            counts // stride if self.is_periodic else (counts + 2 * lead - span) // stride + 1, 0
        )
        lengths = np.where(self.segments > 0, self.segments * steps + 1, 0)
        self.curves = np.repeat(np.arange(len(counts)), lengths)
        ranks = ranks_within(lengths)
        self.segment = np.minimum(ranks // steps, self.segments[self.curves] - 1)
        self.t = (ranks / steps - self.segment)[:, None]
        self.weights = (self.t ** np.arange(4) @ BASES[basis])[:, :, None]
        self.count = counts[self.curves, None]
        self.first = starts_of(counts)[self.curves, None]
        self.controls = (stride * self.segment - lead)[:, None] + np.arange(4)
        ends = np.flatnonzero(ranks > 0)
        self.lines = np.stack([ends - 1, ends], axis=1)

    def of_vertices(self, values: Floats) -> Floats:
        controls = self.controls % self.count if self.is_periodic else self.controls
        nearest = np.clip(controls, 0, self.count - 1)
        mirrored = np.clip(2 * nearest - controls, 0, self.count - 1)
        result: Floats = (
            self.weights * (2 * values[self.first + nearest] - values[self.first + mirrored])
        ).sum(axis=1)
        return result

    def evaluate(self, values: Floats, vertex_count: int) -> Floats | None:
        """A primvar's kind is told by its length, since files often state the wrong one."""
        knots = self.segments + (0 if self.is_periodic else 1)
        if len(values) == vertex_count:
            return self.of_vertices(values)
        if len(values) in (1, len(knots)):
            return values[self.curves % len(values)]
        if len(values) != knots.sum():
            return None
        first = starts_of(knots)[self.curves]
        start, end = values[first + self.segment], values[first + (self.segment + 1) % knots[self.curves]]
        result: Floats = start + self.t * (end - start)
        return result


def stored_values(prim: Pxr, time: Pxr, look: Look) -> dict[str, Floats]:
    primvars = UsdGeom.PrimvarsAPI(prim)
    widths = primvars.GetPrimvar("widths")
    values: dict[str, Floats] = {
        "_RADIUS": floats(
            widths.ComputeFlattened(time) if widths else prim.GetAttribute("widths").Get(time), 1
        )
        / 2
    }
    if look.colors and (colors := primvars.FindPrimvarWithInheritance(look.colors)):
        values["COLOR_0"] = floats(colors.ComputeFlattened(time), 3)
    return {name: array for name, array in values.items() if len(array)}


def write_curves(prim: Pxr, time: Pxr, look: Look, fineness: float, glb: Glb) -> list[Json]:
    curves = UsdGeom.BasisCurves(prim)
    points = floats(UsdGeom.Curves(prim).GetPointsAttr().Get(time), 3)
    counts = indices(UsdGeom.Curves(prim).GetCurveVertexCountsAttr().Get(time))
    if counts.sum() != len(points) or np.any(counts < 0):
        warn(f"{prim.GetPath()} is left out, since its curves do not fit its points")
        return []
    if curves:
        basis = "linear" if curves.GetTypeAttr().Get(time) == "linear" else curves.GetBasisAttr().Get(time)
        wrap = curves.GetWrapAttr().Get(time)
    else:
        warn("NURBS and Hermite curves are drawn as B-splines of their control points")
        basis, wrap = "bspline", "pinned"
    steps = max(round(fineness * (2 if len(points) > MANY_POINTS else 8)), 1)
    samples = Samples(counts, basis if basis in BASES else "bspline", wrap, 1 if basis == "linear" else steps)
    if not len(samples.lines):
        return []
    attributes = {"POSITION": samples.of_vertices(points)}
    for name, values in stored_values(prim, time, look).items():
        if (evaluated := samples.evaluate(values, len(points))) is not None:
            attributes[name] = evaluated
    return [glb.add_primitive(LINES, attributes, samples.lines, look.material)]


def write_points(prim: Pxr, time: Pxr, look: Look, glb: Glb) -> list[Json]:
    points = floats(UsdGeom.Points(prim).GetPointsAttr().Get(time), 3)
    attributes = {"POSITION": points}
    for name, values in stored_values(prim, time, look).items():
        if len(values) in (1, len(points)):
            attributes[name] = np.broadcast_to(values, (len(points), values.shape[1]))
    return (
        [glb.add_primitive(POINTS, attributes, np.arange(len(points)), look.material)] if len(points) else []
    )
