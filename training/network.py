"""The U-Net that predicts the filter's weights. renderer/film/denoise/learned/network.cpp runs it."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

CHUNK = 16
"""The channels of a pixel's features and of its prediction. The program stores channels in such groups."""

ENCODER = (32, 48, 64, 96)
DECODER = (48, 48, 64, 96)
LEVEL_PREDICTION = 32


def fold(pixels: Tensor) -> Tensor:
    """Halves a picture's sides, and puts the four pixels of each square into its channels."""
    batch, height, width, channels = pixels.shape
    squares = pixels.view(batch, height // 2, 2, width // 2, 2, channels).transpose(2, 3)
    return squares.reshape(batch, height // 2, width // 2, 4 * channels)


def unfold(squares: Tensor) -> Tensor:
    batch, height, width, channels = squares.shape
    pixels = squares.reshape(batch, height, width, 2, 2, channels // 4).transpose(2, 3)
    return pixels.reshape(batch, 2 * height, 2 * width, channels // 4)


class Network(nn.Module):  # type: ignore[misc]  # The checks go without PyTorch.
    def __init__(self) -> None:
        super().__init__()
        layers = []
        last = 4 * CHUNK
        for level, width in enumerate(ENCODER):
            layers += [nn.Conv2d(last, width, 3, 2 if level else 1, 1), nn.Conv2d(width, width, 3, 1, 1)]
            last = width
        layers.append(nn.Conv2d(last, LEVEL_PREDICTION, 1))
        for skip, width in zip(ENCODER[-2::-1], DECODER[-2::-1], strict=True):
            layers += [nn.Conv2d(skip + last, width, 3, 1, 1), nn.Conv2d(width, width, 3, 1, 1)]
            layers.append(nn.Conv2d(width, LEVEL_PREDICTION, 1))
            last = width
        layers.append(nn.Conv2d(last, 4 * CHUNK, 1))
        for layer in layers:
            nn.init.kaiming_normal_(layer.weight)
            nn.init.zeros_(layer.bias)
            if layer.kernel_size == (1, 1):
                layer.weight.data *= 0.1
        self.layers = nn.ModuleList(layers)

    def forward(self, features: Tensor) -> list[Tensor]:
        """Gives the predictions for the pixels and for each level of the pyramid. Channels come last."""
        layers = iter(self.layers)

        def convolve_twice(values: Tensor) -> Tensor:
            for _ in range(2):
                values = next(layers)(values).relu()
            return values

        last = fold(features).permute(0, 3, 1, 2)
        skips = []
        for _ in ENCODER:
            last = convolve_twice(last)
            skips.append(last)
        predictions = [next(layers)(last)]
        for skip in skips[-2::-1]:
            enlarged = functional.interpolate(last, scale_factor=2).to(skip.dtype)
            last = convolve_twice(torch.cat([skip, enlarged], 1))
            predictions.append(next(layers)(last))
        for_pixels = unfold(next(layers)(last).permute(0, 2, 3, 1))
        return [for_pixels.float(), *(level.permute(0, 2, 3, 1).float() for level in predictions[::-1])]

    def save(self, path: Path) -> None:
        """Writes half floats: each layer's weights, by group of inputs, tap and output; then its biases."""
        parts = []
        for layer in self.layers:
            outputs, inputs = layer.weight.shape[:2]
            parts += [
                layer.weight.reshape(outputs, inputs // CHUNK, CHUNK, -1).permute(1, 3, 0, 2),
                layer.bias,
            ]
        torch.cat([part.detach().flatten() for part in parts]).half().cpu().numpy().tofile(path)

    def load(self, path: Path) -> None:
        numbers = torch.from_numpy(np.fromfile(path, "<f2")).float()
        if len(numbers) != sum(parameter.numel() for parameter in self.parameters()):
            raise ValueError(f"{path} is for another network")
        parts = iter(numbers.split([parameter.numel() for parameter in self.parameters()]))
        for layer in self.layers:
            outputs, inputs = layer.weight.shape[:2]
            weight = next(parts).view(inputs // CHUNK, -1, outputs, CHUNK).permute(2, 0, 3, 1)
            layer.weight.data.copy_(weight.reshape(layer.weight.shape))
            layer.bias.data.copy_(next(parts))
