"""The CPU and the GPUs."""

from functools import cache

from glimmer import _native

_GPUS: dict[int, _native.Device] = {}


@cache
def _open(choice: str) -> _native.Device:
    """All names for a GPU share one device, since each device has a pool of memory of its own."""
    device = _native.Device(choice)
    return device if device.gpu() < 0 else _GPUS.setdefault(device.gpu(), device)


class Device:
    """The CPU or a GPU: "cpu", "cuda", "cuda:N", or "auto", which takes the first GPU or else the CPU.

    Whatever takes a Device also takes one of those names, or a torch.device.
    """

    def __init__(self, choice: object = "auto") -> None:
        self._native = _open(str(choice))

    @property
    def name(self) -> str:
        """Such as "NVIDIA H100 80GB HBM3" or "CPU (16 threads)"."""
        return self._native.name()

    @property
    def fallback_reason(self) -> str:
        """Why "auto" took the CPU. Otherwise it is empty."""
        return self._native.fallback_reason()

    def __str__(self) -> str:
        return device_name(self._native.gpu())

    def __repr__(self) -> str:
        return f"glimmer.Device({str(self)!r})"


def device_name(gpu: int) -> str:
    return "cpu" if gpu < 0 else f"cuda:{gpu}"
