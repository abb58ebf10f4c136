"""The filter whose weights the network predicts. renderer/film/denoise/learned/pyramid.h is its twin."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from clips import Frame
from network import Network, fold

MOST_OF_PAST = 0.8
WEIGHT_OF_OWN = 1e-4


@dataclass(frozen=True)
class Result:
    light: Tensor
    hidden: Tensor


def luminance(color: Tensor) -> Tensor:
    return 0.2126 * color[..., :1] + 0.7152 * color[..., 1:2] + 0.0722 * color[..., 2:]


def neighbours(image: Tensor, radius: int) -> list[Tensor]:
    """The image as each tap of a kernel sees it."""
    _, height, width, _ = image.shape
    padded = functional.pad(image, (0, 0, *4 * [radius]))
    steps = range(2 * radius + 1)
    return [padded[:, y : y + height, x : x + width] for y in steps for x in steps]


def nearest_four(coarser: Tensor) -> list[Tensor]:
    """For each pixel of twice the size. Pixels 2k - 1 and 2k have the same two nearest to them."""
    batch, height, width, channels = coarser.shape
    taps = neighbours(
        coarser[:, :, None, :, None]
        .expand(-1, -1, 2, -1, 2, -1)
        .reshape(batch, 2 * height, 2 * width, channels),
        1,
    )
    return [taps[corner] for corner in (0, 2, 6, 8)]


def apply_kernel(logits: Tensor, radius: int, image: Tensor, coarser: Tensor | None) -> Tensor:
    count = (2 * radius + 1) ** 2
    _, height, width, _ = image.shape

    def bilinear(length: int) -> Tensor:
        parity = torch.arange(length, device=image.device) % 2
        return torch.stack([1 + 2 * parity, 3 - 2 * parity], -1).log()

    prior = (bilinear(height)[:, None, :, None] + bilinear(width)[None, :, None, :]).flatten(-2)
    weights = (logits[..., : count + 4] + functional.pad(prior, (count, 0))).softmax(-1)
    taps = neighbours(image, radius) + ([] if coarser is None else nearest_four(coarser))
    return sum(tap * weight for tap, weight in zip(taps, weights.split(1, -1), strict=False))


def apply_pyramid(base: Tensor, predictions: list[Tensor]) -> Tensor:
    pyramid = [base]
    for prediction in predictions[1:]:
        weights = functional.pad(prediction[..., -3:], (1, 0)).softmax(-1)
        pyramid.append((fold(pyramid[-1]).unflatten(-1, (4, 4)) * weights[..., None]).sum(-2))
    result = None
    for image, prediction in zip(pyramid[:0:-1], predictions[:0:-1], strict=True):
        result = apply_kernel(prediction, 2, image, result)
    return apply_kernel(predictions[0], 1, base, result) + WEIGHT_OF_OWN * base


def recall(frame: Frame, last: Result) -> Tensor:
    """The light and the hidden state of the frame before, at each pixel's source."""
    state = torch.cat([last.light, last.hidden], -1)
    x, y = frame.source.long().unbind(-1)
    places = (y * state.shape[2] + x).flatten(1)[..., None].expand(-1, -1, 4)
    return state.flatten(1, 2).gather(1, places).view_as(state)


def denoise(network: Network, frame: Frame, recalled: Tensor) -> Result:
    brightness = frame.brightness.clamp(min=1e-7)
    share = frame.share
    past, hidden = recalled.split([3, 1], -1)
    news = (luminance(past) / brightness).clamp(min=0).log1p() - luminance(frame.estimate).clamp(
        min=0
    ).log1p()
    features = torch.cat([frame.features, 2 * share * news.detach(), share * (1 + 0.5 * hidden)], -1)
    with torch.autocast("cuda", torch.bfloat16, enabled=features.is_cuda, cache_enabled=False):
        predictions = network(features)

    trust_in_past, trust_in_fresh, state = predictions[0][..., -3:].split(1, -1)
    light = brightness * torch.lerp(frame.estimate, frame.fresh, trust_in_fresh.sigmoid())
    total = apply_pyramid(frame.is_usable * functional.pad(light, (0, 1), value=1), predictions)
    smooth = total[..., :3] / total[..., 3:].clamp(min=WEIGHT_OF_OWN)
    return Result(torch.lerp(smooth, past, MOST_OF_PAST * share * trust_in_past.sigmoid()), state.tanh())
