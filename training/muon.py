"""Muon (Jordan et al. 2024): momentum whose steps are made orthogonal. PyTorch's takes only matrices."""

import torch
from torch import Tensor

MOMENTUM = 0.95
DECAY = 0.02


def orthogonalised(matrix: Tensor) -> Tensor:
    """By five steps of a Newton-Schulz iteration. It must have no more rows than columns."""
    result = (matrix / (matrix.norm() + 1e-12)).bfloat16()
    for _ in range(5):
        gram = result @ result.T
        result = torch.addmm(
            result, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), result, beta=3.4445
        )
    return result


class Muon:
    def __init__(self, weights: list[Tensor], rate: Tensor) -> None:
        self.weights = weights
        self.rate = rate
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    def step(self) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            direction = orthogonalised(weight.grad.lerp(momentum, MOMENTUM).flatten(1)).view(weight.shape)
            weight.data -= self.rate * (direction + DECAY * weight.data)
