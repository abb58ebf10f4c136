"""Decides whether two renderers converge to the same image, given several seeds' images from each."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import stats

from runner import Pixels

MEAN_TOLERANCE = 0.01
FALSE_ALARM_RATE = 0.001
"""The most that a scene may fail by chance, over all its windows and channels together."""
ROUNDING = 0.001
"""The share that a window may be off by. Without noise, ray offsets and rounding would count as bias."""

CELLS = 16
WINDOW_CELLS = (1, 2, 4, 8, 16)

PLANTED_ERROR = 0.03
PLANTED_CELLS = 4
LEAST_CAUGHT = 0.9


@dataclass(frozen=True)
class Verdict:
    mean_errors: NDArray[np.float64]
    """Ours over theirs, less one, for each channel."""
    structure: float
    """The worst window's difference, over the most that noise explains."""
    caught: float
    """The share of planted errors that the test for structure found."""

    def faults(self) -> list[str]:
        # Each is written so that NaN fails.
        checks = {
            "means differ": np.abs(self.mean_errors).max() <= MEAN_TOLERANCE,
            "structure": self.structure <= 1,
            "too noisy": self.caught >= LEAST_CAUGHT,
        }
        return [fault for fault, passed in checks.items() if not passed]


def judge(ours: Pixels, theirs: Pixels) -> Verdict:
    """Both are indexed by seed first."""
    mean_errors = ours.mean(axis=(0, 1, 2)) / theirs.mean(axis=(0, 1, 2)) - 1
    reference = window_means(theirs)
    planted = [structure(window_means(faulty), reference) > 1 for faulty in with_planted_errors(ours)]
    return Verdict(mean_errors, structure(window_means(ours), reference), float(np.mean(planted)))


def window_means(images: Pixels) -> NDArray[np.float64]:
    """By seed, the mean of each channel over every square of cells, at each size."""
    seeds, side = images.shape[:2]
    cells = images.reshape(seeds, CELLS, side // CELLS, CELLS, side // CELLS, 3).mean(axis=(2, 4))
    means = []
    for size in WINDOW_CELLS:
        strips = sliding_window_view(cells, size, axis=1).mean(axis=-1)
        means.append(sliding_window_view(strips, size, axis=2).mean(axis=-1).reshape(seeds, -1))
    return np.concatenate(means, axis=1)


def structure(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> float:
    """Welch's t-test of each window, with Bonferroni's threshold, which holds though the windows overlap."""
    seeds, tests = ours.shape
    variances = np.array([ours.var(axis=0, ddof=1), theirs.var(axis=0, ddof=1)]) / seeds + 1e-30
    variance = variances.sum(axis=0)
    freedom = np.floor((seeds - 1) * variance**2 / (variances**2).sum(axis=0)).astype(int)
    critical = stats.t.isf(FALSE_ALARM_RATE / (2 * tests), np.arange(2 * seeds))[freedom]
    allowed = critical * np.sqrt(variance) + ROUNDING * theirs.mean(axis=0)
    return float((np.abs(ours.mean(axis=0) - theirs.mean(axis=0)) / allowed).max())


def with_planted_errors(images: Pixels) -> Iterator[Pixels]:
    """Copies with one square too bright or too dark, from corner to corner, mostly off the cells' grid."""
    side = images.shape[1]
    size = side * PLANTED_CELLS // CELLS
    starts = np.linspace(0, side - size, 6).round().astype(int)
    for top, left, sign in itertools.product(starts, starts, (1, -1)):
        faulty = images.copy()
        faulty[:, top : top + size, left : left + size] *= 1 + sign * PLANTED_ERROR
        yield faulty
