"""USM memory as an array that frees itself and speaks DLPack."""

import copy
import math
import threading
import weakref
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ur_api import Backend, Context, Queue, UsmType, _native

# DLPack's numbers for devices, and for NumPy's kinds of item.
_HOST, _CUDA = 1, 2
_ITEM_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}


def _free(queue: Queue, context: Context, address: int) -> None:
    # The queue may be waiting for the host task that this is in.
    if _native.is_in_callback():
        threading.Thread(target=_free, args=(queue, context, address), daemon=False).start()
    else:
        queue.finish()
        context.usm_free(address)


class Memory:
    """A contiguous array in USM, whose items start with no particular values.

    `torch.from_dlpack`, `cupy.from_dlpack` and `numpy.from_dlpack` share it without a copy. Sharing, copying and
    freeing it first wait for all that is in its queue.
    """

    def __init__(
        self, queue: Queue, shape: int | Sequence[int], dtype: DTypeLike, kind: UsmType = UsmType.DEVICE
    ) -> None:
        self.shape = tuple(int(length) for length in np.atleast_1d(shape))
        self.dtype = np.dtype(dtype)
        self.kind = UsmType(kind)
        self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        if self.dtype.hasobject or min(self.shape, default=0) < 0:
            raise ValueError(f"memory cannot have the shape {self.shape} and the type {self.dtype}")
        context, device = queue.context(), queue.device()
        # A reference of its own, which releasing the caller's leaves alone.
        self.queue = copy.copy(queue)
        size = max(self.nbytes, 1)
        match kind:
            case UsmType.DEVICE:
                self.address = context.usm_device_alloc(device, size)
            case UsmType.SHARED:
                self.address = context.usm_shared_alloc(device, size)
            case UsmType.HOST:
                self.address = context.usm_host_alloc(size)
            case _:
                raise ValueError(f"{kind!r} is not a kind of memory")
        # At exit another library may still share it, and the process frees it anyway.
        weakref.finalize(self, _free, self.queue, context, self.address).atexit = False

    @classmethod
    def from_array(cls, queue: Queue, array: ArrayLike, kind: UsmType = UsmType.DEVICE) -> Self:
        """A copy of `array`."""
        array = np.asarray(array)
        memory = cls(queue, array.shape, array.dtype, kind)
        memory.write(array)
        return memory

    def write(self, array: ArrayLike) -> None:
        """Copies `array` in, as assigning to all of a NumPy array would."""
        items = np.broadcast_to(np.asarray(array, self.dtype), self.shape)
        self._copy(self.address, np.ascontiguousarray(items))

    def to_numpy(self) -> NDArray[Any]:
        """A copy on the host."""
        items = np.empty(self.shape, self.dtype)
        self._copy(items, self.address)
        return items

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("numpy.asarray copies memory; numpy.from_dlpack shares it")
        return self.to_numpy().astype(self.dtype if dtype is None else dtype, copy=False)

    def __copy__(self) -> Self:
        """New memory with the same items, as for a NumPy array."""
        return self.from_array(self.queue, self, self.kind)

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def _copy(self, to: int | NDArray[Any], source: int | NDArray[Any]) -> None:
        # The queue may be out of order.
        self.queue.finish()
        if self.nbytes:
            self.queue.enqueue_usm_memcpy(True, to, source, self.nbytes)

    def __dlpack_device__(self) -> tuple[int, int]:
        device = self.queue.device()
        backend = device.platform().backend()
        if backend == Backend.CUDA and self.kind != UsmType.HOST:
            return _CUDA, device.get_native_handle()
        if backend == Backend.NATIVE_CPU or self.kind != UsmType.DEVICE:
            return _HOST, 0
        raise BufferError(f"DLPack cannot name device memory of {backend.name}; use shared memory")

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        device = self.__dlpack_device__()
        if copy or (dl_device is not None and tuple(dl_device) != device):
            raise BufferError("memory is shared only where it lies, and never copied")
        if self.dtype.kind not in _ITEM_CODES or not self.dtype.isnative or self.dtype.char in "gG":
            raise BufferError(f"DLPack has no {self.dtype}")
        self.queue.finish()
        item = _ITEM_CODES[self.dtype.kind], self.dtype.itemsize * 8
        versioned = max_version is not None and max_version[0] >= 1
        return _native.dlpack(self, self.address, self.shape, item, device, versioned)

    def __repr__(self) -> str:
        return f"<Memory {self.kind.name.lower()} {self.dtype}{list(self.shape)} at {self.address:#x}>"
