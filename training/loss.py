"""How wrong a denoised clip looks."""

import math
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from clips import Frame
from network import Network
from pyramid import Result, denoise, luminance, recall

STEADINESS = 0.15
"""The weight of flicker, beside that of error."""

SMOOTHNESS = 0.3
"""The same for stripes."""

FIDELITY = 0.3
"""The same for a picture's brightness."""


def lightness(color: Tensor) -> Tensor:
    """Much like a screen's curve, but what is brighter than white still counts a little."""
    compressed = (10 * color.clamp(min=0)).log1p()
    return 0.1 * compressed + 0.3 * compressed.clamp(max=2.4)


def difference(both: Tensor, chroma: float) -> Tensor:
    """The first half of `both` is the images, and the second their targets."""
    image, target = both.chunk(2)
    red, green, blue = (lightness(image) - lightness(target)).unbind(1)
    grey = (0.25 * red + 0.65 * green + 0.1 * blue).abs()
    return (grey + chroma * ((red - green).abs() + 0.6 * (green - blue).abs())).mean()


def error(image: Tensor, target: Tensor) -> Tensor:
    """Targets are noisy, and an absolute error alone would learn their median. Their means over patches are
    not, and keep the brightness right. Like the eye, it judges colour only over several pixels."""
    both = torch.stack([image, target]).flatten(0, 1).permute(0, 3, 1, 2)
    blurred = functional.avg_pool2d(both, 2, 1)
    patches = functional.avg_pool2d(both, 4)
    return (
        0.6 * difference(both, chroma=0.1)
        + difference(blurred, chroma=0.3)
        + difference(patches, chroma=0.8)
        + 0.5 * difference(functional.avg_pool2d(patches, 4), chroma=0.5)
    )


def bias(light: Tensor, unfiltered: Tensor, weights: Tensor) -> Tensor:
    """How much the filter changes each picture's brightness. Judged against the targets, it would learn to
    make up for the fireflies that were dimmed, and so brighten every scene that has none."""
    ratio = ((weights * light).mean((1, 2, 3)) + 1e-4) / ((weights * unfiltered).mean((1, 2, 3)) + 1e-4)
    return (ratio - 1).abs().mean()


def stripes(light: Tensor, is_usable: Tensor) -> Tensor:
    """How much the light alternates from pixel to pixel. The network works on squares of four pixels, and the
    targets' noise hides the pattern that this leaves."""
    grey = lightness(luminance(light))
    order = 6
    total = 0
    for axis in (1, 2):
        length = grey.shape[axis] - order
        alternation = sum(
            (-1) ** tap * math.comb(order, tap) * grey.narrow(axis, tap, length) for tap in range(order + 1)
        )
        counts = math.prod(is_usable.narrow(axis, tap, length) for tap in range(order + 1))
        total = total + torch.abs(counts * alternation).mean() / 2**order
    return total


def frame_loss(network: Network, frame: Frame, recalled: Tensor, exposure: Tensor) -> tuple[Tensor, Result]:
    result = denoise(network, frame, recalled)
    scale = exposure * frame.modulation
    target = exposure * frame.target
    image = torch.where(frame.is_judged > 0, scale * result.light + exposure * frame.emission, target)
    past = recalled[..., :3].detach()
    flicker = frame.share * (lightness(scale * result.light) - lightness(scale * past)).abs()
    # The albedo is taken as grey, since its own detail is no fault.
    pattern = stripes(0.5 * exposure * result.light, frame.is_usable * (frame.is_judged > 0))
    # What is far beyond white would outweigh all the rest.
    shown = scale * frame.is_judged * (luminance(target) < 4)
    drift = bias(result.light, (frame.brightness * frame.estimate).clamp(min=0), shown)
    faults = STEADINESS * flicker.mean() + SMOOTHNESS * pattern + FIDELITY * drift
    return error(image, target) + faults, result


FrameLoss = Callable[[Network, Frame, Tensor, Tensor], tuple[Tensor, Result]]


def clip_loss(
    network: Network, frames: list[Frame], exposure: Tensor, judge: FrameLoss = frame_loss
) -> Tensor:
    """`exposure` has one value for each clip. `judge` may be a compiled frame_loss."""
    first = replace(frames[0], share=torch.zeros_like(frames[0].share))
    # With a gradient, this is of one kind with the later ones, and the same compiled code serves all.
    nothing = first.share.new_zeros((*first.share.shape[:-1], 4), requires_grad=True).clone()
    total, result = judge(network, first, nothing, exposure)
    for frame in frames[1:]:
        loss, result = judge(network, frame, recall(frame, result), exposure)
        total = total + loss
    return total / len(frames)
