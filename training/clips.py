"""The clips that glimmer_clips writes."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

FRAMES = 3
MEMORY_SHARE = 0.8
"""Of a GPU's free memory, that which the clips may take."""

NORMAL_X = 9
"""The features that are the normal's parts to the right and up are this one and the next."""


@dataclass(frozen=True)
class Frame:
    """One frame of several clips. Each member runs over clips, rows, columns and channels."""

    features: Tensor
    estimate: Tensor
    """The light with the albedo divided out, over `brightness`. So is `fresh`, which has no history in it."""
    fresh: Tensor
    brightness: Tensor
    share: Tensor
    """Of the estimate, that which comes from the pixel `source` of the frame before."""
    source: Tensor
    modulation: Tensor
    emission: Tensor
    target: Tensor
    is_judged: Tensor

    @property
    def is_usable(self) -> Tensor:
        return (self.features[..., -1:] > 0).float()


class Clips:
    """The clips of a folder, or as many as fit, in the device's memory."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        paths = sorted(folder.glob("*.npy"))
        if not paths:
            raise FileNotFoundError(f"there are no clips in {folder}")
        first = np.load(paths[0])
        if device.type == "cuda":
            paths = paths[: int(MEMORY_SHARE * torch.cuda.mem_get_info()[0] / first.nbytes)]
        self.widths = {name: first.dtype[name].shape[0] for name in first.dtype.names}
        side = math.isqrt(len(first) // FRAMES)
        self.values = torch.empty(
            len(paths), FRAMES, side, side, sum(self.widths.values()), dtype=torch.half, device=device
        )

        def load(index: int) -> None:
            clip = torch.from_numpy(np.load(paths[index]).view("<f2"))
            self.values[index] = clip.view(self.values.shape[1:]).to(device).nan_to_num()

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(load, range(len(paths))))

    def __len__(self) -> int:
        return len(self.values)

    def frames(self, indices: Tensor) -> list[Frame]:
        return [self._frame(values) for values in self.values[indices].unbind(1)]

    def varied_frames(self, indices: Tensor) -> list[Frame]:
        """Cropped, mirrored and transposed at random. Without that, the network learns the clips by heart."""
        count, device = len(indices), indices.device
        side = self.values.shape[2] // 2
        corner = torch.randint(side + 1, (count, 1, 1, 2), device=device)
        mirrored = torch.rand(count, 1, 1, 2, device=device) < 0.5
        transposed = torch.rand(count, 1, 1, 1, device=device) < 0.5

        def mirror(places: Tensor) -> Tensor:
            return torch.where(mirrored, side - 1 - places, places)

        def transpose(places: Tensor) -> Tensor:
            return torch.where(transposed, places.flip(-1), places)

        steps = torch.arange(side, device=device)
        x, y = (
            corner + mirror(transpose(torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1)))
        ).unbind(-1)
        frames = []
        for number in range(FRAMES):
            frame = self._frame(self.values[indices[:, None, None], number, y, x])
            source = transpose(mirror(frame.source - corner))
            inside = source.clamp(0, side - 1)
            # Rows run down and the normal's y runs up, so transposing turns both of its parts round.
            normal = frame.features[..., NORMAL_X : NORMAL_X + 2]
            normal.copy_(transpose(torch.where(mirrored != transposed, -normal, normal)))
            frames.append(
                replace(frame, source=inside, share=frame.share * (source == inside).all(-1, keepdim=True))
            )
        return frames

    def _frame(self, values: Tensor) -> Frame:
        parts = values.split(list(self.widths.values()), -1)
        return Frame(**{name: part.float() for name, part in zip(self.widths, parts, strict=True)})
