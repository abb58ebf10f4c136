#!/usr/bin/env python3
"""Trains the denoiser's network on a folder of clips. See docs/dev/denoiser.md."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch

from clips import Clips
from loss import clip_loss, frame_loss
from muon import Muon
from network import Network

BATCH = 16
MUON_RATE = 0.006
ADAM_RATE = 0.002
HELD_OUT = 0.04
"""The share of the clips that only judge the network. They are the last, and so of other scenes."""
FEWEST_CLIPS = 50
"""With fewer, a single clip would decide whether the weights are replaced."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="the folder")
    parser.add_argument("output", type=Path, help="the weights to write, if they are better than the first")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--rate", type=float, default=1, help="a factor for the learning rates")
    return parser.parse_args()


def replayed(step: Callable[[], None]) -> Callable[[], None]:
    """A step has thousands of small kernels, so Python would keep a GPU waiting."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return lambda: graph.replay()


class Trainer:
    def __init__(self, network: Network, clips: Clips) -> None:
        self.network = network
        self.clips = clips
        self.device = clips.values.device
        # The filter is hundreds of small operations, which take most of a step unless they are fused.
        self.judge = torch.compile(frame_loss, dynamic=False, disable=self.device.type != "cuda")
        self.training_count = len(clips) - max(int(HELD_OUT * len(clips)), 1)
        kernels = [layer.weight for layer in network.layers if layer.kernel_size != (1, 1)]
        others = [value for value in network.parameters() if all(value is not kernel for kernel in kernels)]
        self.muon = Muon(kernels, torch.zeros((), device=self.device))
        self.adam_rate = torch.zeros((), device=self.device)
        self.adam = torch.optim.Adam(
            others, self.adam_rate, (0.9, 0.99), capturable=self.device.type == "cuda"
        )

    def step(self) -> None:
        indices = torch.randint(self.training_count, (BATCH,), device=self.device)
        exposure = 0.05 * (2 * torch.rand(BATCH, 1, 1, 1, device=self.device)).exp()
        self.network.zero_grad()
        clip_loss(self.network, self.clips.varied_frames(indices), exposure, self.judge).backward()
        for parameter in self.network.parameters():
            parameter.grad.nan_to_num_(0, 0, 0)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 0.1)
        self.muon.step()
        self.adam.step()

    def held_out_loss(self) -> float:
        batches = torch.arange(self.training_count, len(self.clips), device=self.device).split(BATCH)
        exposure = torch.tensor(0.15, device=self.device)
        with torch.no_grad():
            total = sum(
                len(batch) * float(clip_loss(self.network, self.clips.frames(batch), exposure))
                for batch in batches
            )
        return total / (len(self.clips) - self.training_count)

    def train(self, seconds: float, rate: float) -> None:
        """The learning rate rises at first, and then falls to zero as the time runs out."""
        step = replayed(self.step) if self.device.type == "cuda" else self.step
        start = time.monotonic()
        steps = reports = 0
        while (done := (time.monotonic() - start) / seconds) < 1:
            share = rate * min(done / 0.02, 1, (1 - done) / 0.8)
            self.muon.rate.fill_(share * MUON_RATE)
            self.adam_rate.fill_(share * ADAM_RATE)
            step()
            steps += 1
            if self.device.type == "cuda":
                torch.cuda.synchronize()
            if 10 * done > reports + 1:
                reports += 1
                print(f"{done:.0%}: {steps} steps, loss {self.held_out_loss():.5f}", flush=True)


def main() -> None:
    arguments = parse_arguments()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    network = Network()
    if arguments.start:
        network.load(arguments.start)
    network.to(device, memory_format=torch.channels_last)
    clips = Clips(arguments.clips, device)
    if len(clips) < FEWEST_CLIPS:
        sys.exit(
            f"training needs {FEWEST_CLIPS} clips, and has {len(clips)} on the {device.type} device. "
            "Render for longer, on a GPU with memory to hold them."
        )
    trainer = Trainer(network, clips)
    before = trainer.held_out_loss()
    print(f"{len(clips)} clips, loss {before:.5f}", flush=True)
    trainer.train(arguments.seconds, arguments.rate)
    after = trainer.held_out_loss()
    if after < before:
        network.save(arguments.output)
    print(
        f"loss {after:.5f}: "
        + (f"wrote {arguments.output}" if after < before else "no better, so not written")
    )


if __name__ == "__main__":
    main()
