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
    past: Tensor
    """The light of the frame before, at each pixel's source."""
    share: Tensor


def luminance(color: Tensor) -> Tensor:
    return 0.2126 * color[..., :1] + 0.7152 * color[..., 1:2] + 0.0722 * color[..., 2:]


def windows(image: Tensor, side: int, border: int) -> Tensor:
    """The square of pixels around each, as the last two dimensions."""
    return functional.pad(image, (0, 0, *4 * [border])).unfold(1, side, 1).unfold(2, side, 1)


def apply_kernel(logits: Tensor, radius: int, image: Tensor, coarser: Tensor | None) -> Tensor:
    side = 2 * radius + 1
    batch, height, width, _ = image.shape

    def bilinear(length: int) -> Tensor:
        parity = torch.arange(length, device=image.device) % 2
        return torch.stack([1 + 2 * parity, 3 - 2 * parity], -1).log()

    prior = (bilinear(height)[:, None, :, None] + bilinear(width)[None, :, None, :]).flatten(-2)
    weights = (logits[..., : side * side + 4] + functional.pad(prior, (side * side, 0))).softmax(-1)
    near, far = weights.split([side * side, 4], -1)
    result = (windows(image, side, radius) * near.reshape(batch, height, width, 1, side, side)).sum((-2, -1))
    if coarser is None:
        return result
    # Pixels 2k - 1 and 2k have the same two coarser ones nearest to them.
    squares = windows(coarser, 2, 1)[:, :, None, :, None].expand(-1, -1, 2, -1, 2, -1, -1, -1)
    nearest = squares.reshape(batch, height + 2, width + 2, 4, 4)[:, 1:-1, 1:-1]
    return result + (nearest * far[..., None, :]).sum(-1)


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
    state = torch.cat([last.light, last.hidden], -1)
    x, y = frame.source.long().unbind(-1)
    places = (y * state.shape[2] + x).flatten(1)[..., None].expand(-1, -1, 4)
    return state.flatten(1, 2).gather(1, places).view_as(state)


def denoise(network: Network, frame: Frame, last: Result | None) -> Result:
    brightness = frame.brightness.clamp(min=1e-7)
    share = frame.share if last else torch.zeros_like(frame.share)
    past, hidden = (
        recall(frame, last).split([3, 1], -1) if last else (torch.zeros_like(frame.estimate), share)
    )
    news = (luminance(past) / brightness).clamp(min=0).log1p() - luminance(frame.estimate).clamp(
        min=0
    ).log1p()
    features = torch.cat([frame.features, 2 * share * news.detach(), share * (1 + 0.5 * hidden)], -1)
    with torch.autocast("cuda", torch.bfloat16, enabled=features.is_cuda, cache_enabled=False):
        predictions = network(features)

    trust_in_past, trust_in_fresh, state = predictions[0][..., -3:].split(1, -1)
    light = brightness * torch.lerp(frame.estimate, frame.fresh, trust_in_fresh.sigmoid())
    total = apply_pyramid(torch.cat([light, frame.is_usable], -1), predictions)
    smooth = total[..., :3] / total[..., 3:].clamp(min=WEIGHT_OF_OWN)
    return Result(
        torch.lerp(smooth, past, MOST_OF_PAST * share * trust_in_past.sigmoid()), state.tanh(), past, share
    )
