"""Arrays go in and out by DLPack, which NumPy, PyTorch, JAX and CuPy all speak."""

from typing import Any, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt

from glimmer import _native, preview
from glimmer.devices import Device, device_name
from glimmer.errors import ArgumentError

_DLPACK_CPU = 1
_DLPACK_CUDA = 2
_DLPACK_CUDA_MANAGED = 13
_DLPACK_DEFAULT_STREAM = 1
_ELEMENTS = ("float32", "float64", "int32", "int64", "uint8", "bool")


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> tuple[Any, int]: ...


ArrayLike: TypeAlias = npt.ArrayLike | SupportsDLPack


class Array:
    """A result, on the device that made it.

    `torch.from_dlpack(array)` and its like share its memory. It is complete, so any stream may read it.
    `numpy.asarray(array)` also works for one on a GPU, by a copy. A notebook shows a picture as a picture.
    """

    def __init__(self, native: _native.Array, shows: str | None = None, *, is_stack: bool = False) -> None:
        self._native = native
        self._shows = shows
        self._is_stack = is_stack

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._native.shape())

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(_ELEMENTS[self._native.element()])

    @property
    def device(self) -> str:
        """Either "cpu" or "cuda:N"."""
        return device_name(self._native.gpu())

    def numpy(self) -> npt.NDArray[Any]:
        """It shares the memory of an array on the CPU, and copies one from a GPU."""
        return np.from_dlpack((self._native if self.device == "cpu" else self._native.to_host()).share())

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> npt.NDArray[Any]:
        if copy is False and self.device != "cpu":
            raise ArgumentError(f"an array on {self.device} reaches NumPy only as a copy")
        return np.array(self.numpy(), dtype=dtype, copy=copy)

    def __dlpack_device__(self) -> tuple[int, int]:
        gpu = self._native.gpu()
        return (_DLPACK_CPU, 0) if gpu < 0 else (_DLPACK_CUDA, gpu)

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        del stream  # No work on the array is pending, so there is nothing for a stream to wait for.
        native = self._native
        if dl_device not in (None, self.__dlpack_device__()):
            if dl_device != (_DLPACK_CPU, 0) or copy is False:
                raise BufferError(f"the array is on {self.device}, and can only be copied to the CPU")
            native = native.to_host()
        elif copy:
            native = _native.Array.copy_of(native.share(), Device(self.device)._native)
        return native.share().__dlpack__(max_version=max_version)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets it on the CPU."""
        return _unpickle, (self.numpy(), self._shows, self._is_stack)

    def __repr__(self) -> str:
        return f"glimmer.Array(shape={self.shape}, dtype={self.dtype}, device={self.device!r})"

    def _repr_png_(self) -> bytes | None:
        if self._shows is None:
            return None
        return preview.to_png(self.numpy() if self._is_stack else self.numpy()[None], self._shows)


def _unpickle(values: npt.NDArray[Any], shows: str | None, is_stack: bool) -> Array:
    return Array(_native.Array.copy_of(values, Device("cpu")._native), shows, is_stack=is_stack)


def _gpu_of(values: object) -> int | None:
    kind, number = getattr(values, "__dlpack_device__", lambda: (_DLPACK_CPU, 0))()
    return int(number) if kind in (_DLPACK_CUDA, _DLPACK_CUDA_MANAGED) else None


def device_of(values: object) -> Device:
    gpu = _gpu_of(values)
    return Device(device_name(-1 if gpu is None else gpu))


def _capsule_of(values: Any, name: str) -> object:  # noqa: ANN401
    """Its library makes CUDA's default stream wait for the array, and Glimmer waits for that stream."""
    try:
        return values.__dlpack__(stream=_DLPACK_DEFAULT_STREAM)
    except (BufferError, RuntimeError) as error:
        raise ArgumentError(f"{name} cannot be read as an array: {error}") from error


def in_place(values: ArrayLike | None, name: str, *dtypes: str) -> object | None:
    """The array as it is, if it lies on a GPU, is contiguous and has one of these types."""
    if _gpu_of(values) is None:
        return None
    element = _native.dense_element(_capsule_of(values, name))
    return _capsule_of(values, name) if element is not None and _ELEMENTS[element] in dtypes else None


def to_numpy(values: ArrayLike, name: str) -> npt.NDArray[Any]:
    """Numbers on the host, of the type that they have."""
    if _gpu_of(values) is not None:
        values = _native.download(_capsule_of(values, name), device_of(values)._native)
    is_foreign = hasattr(values, "__dlpack__") and not isinstance(values, np.ndarray)
    try:
        array = np.from_dlpack(values) if is_foreign else np.asarray(values)  # type: ignore[arg-type]
    except (ValueError, BufferError, RuntimeError) as error:
        raise ArgumentError(f"{name} cannot be read as an array: {error}") from error
    if array.dtype.kind not in "fiu":
        raise ArgumentError(f"{name} must be real numbers, not {array.dtype}")
    return array


def to_rows(values: ArrayLike, name: str, dtype: npt.DTypeLike, *widths: int) -> npt.NDArray[Any]:
    """A dense array of (N, width) on the host."""
    array = to_numpy(values, name)
    if array.ndim != 2 or array.shape[1] not in widths:
        wanted = " or ".join(f"(N, {width})" for width in widths)
        raise ArgumentError(f"{name} must have the shape {wanted}, not {array.shape}")
    return to_indices(array, name, dtype) if np.dtype(dtype).kind == "u" else np.asarray(array, dtype, "C")


def to_indices(array: npt.NDArray[Any], name: str, dtype: npt.DTypeLike) -> npt.NDArray[Any]:
    if array.size > 0 and array.dtype.kind == "f":
        raise ArgumentError(f"{name} must be whole numbers, not {array.dtype}")
    if array.size > 0 and not 0 <= array.min() <= array.max() < 2**32:
        raise ArgumentError(f"{name} must be indices, but run from {array.min()} to {array.max()}")
    return np.asarray(array, dtype, "C")


def to_matrices(values: ArrayLike, name: str) -> npt.NDArray[np.float64]:
    """Any number of 4x4 matrices. Their last rows may be left out."""
    array = to_numpy(values, name)
    if array.shape[-2:] not in ((4, 4), (3, 4)):
        raise ArgumentError(f"{name} must be 4x4 or 3x4 matrices, but the shape is {array.shape}")
    matrices = np.empty((*array.shape[:-2], 4, 4))
    matrices[..., 3, :] = (0, 0, 0, 1)
    matrices[..., : array.shape[-2], :] = array
    return matrices


def to_pixels(values: ArrayLike, name: str) -> npt.NDArray[Any]:
    """An image as contiguous bytes or floats on the host."""
    array = to_numpy(values, name)
    if array.dtype.kind != "f" and array.dtype != np.uint8:
        raise ArgumentError(f"{name} must be floats or uint8, not {array.dtype}")
    return np.asarray(array, np.uint8 if array.dtype == np.uint8 else np.float32, "C")


def lend(values: ArrayLike, name: str, *, keeps_doubles: bool = False) -> object:
    """Floats for the device. An array on a GPU is passed as it is, so it never goes through the host."""
    if _gpu_of(values) is not None:
        return _capsule_of(values, name)
    array = to_numpy(values, name)
    return np.asarray(array, np.float64 if keeps_doubles and array.dtype == np.float64 else np.float32, "C")
