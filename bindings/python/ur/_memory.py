"""USM memory as an array that frees itself and speaks DLPack."""

import contextlib
import copy
import enum
import math
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ur_api import Context, Error, Queue, UsmType, _native

from . import _dlpack, _layout


class _Allocation:
    """An address, which is freed once its `Memory` and the commands that were given it are gone."""

    __slots__ = ("_address", "_free")

    def __init__(self, context: Context, address: int) -> None:
        self._address = address
        self._free = _native.Destructor(_native.Context_usm_free, context, address)

    def __index__(self) -> int:
        return self._address


# It takes `may_wait` as an argument, since at exit this module's names may be gone.
def _finish(queue: Queue, _freed_afterwards: _Allocation, may_wait: Callable[[], bool] = _native.may_wait) -> None:
    if may_wait():
        # It fails in a forked child and on a lost device, where no command is left to wait for.
        with contextlib.suppress(Error):
            queue.finish()


class Memory:
    """A contiguous array in USM, whose items start with no particular values.

    `torch.from_dlpack`, `cupy.from_dlpack` and `numpy.from_dlpack` share it without a copy. Sharing, copying and
    collecting it first wait for all that is in its queue.
    """

    def __init__(
        self, queue: Queue, shape: int | Sequence[int], dtype: DTypeLike, kind: UsmType = UsmType.DEVICE
    ) -> None:
        self.shape, self.dtype = _layout.shape_and_dtype(shape, dtype)
        if isinstance(kind, bool | enum.Enum) and not isinstance(kind, UsmType):
            raise TypeError(f"a kind of memory is a UsmType, not {kind!r}")
        self.kind = UsmType(kind)
        self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        self._is_swapped = self.dtype != self.dtype.newbyteorder("=")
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
        self._memory_owner = _Allocation(context, self.address)
        self._finish = _native.Destructor(_finish, self.queue, self._memory_owner)

    @classmethod
    def from_array(cls, queue: Queue, array: ArrayLike, kind: UsmType = UsmType.DEVICE) -> Self:
        """A copy of `array`."""
        array = np.asarray(array)
        memory = cls(queue, array.shape, array.dtype, kind)
        memory.write(array)
        return memory

    def write(self, array: ArrayLike) -> None:
        """Copies `array` in, as assigning to all of a NumPy array would. It warns of a value that is cut to fit."""
        items = np.broadcast_to(_layout.converted(array, self.dtype), self.shape)
        self._copy(self._memory_owner, np.ascontiguousarray(items))

    def to_numpy(self) -> NDArray[Any]:
        """A copy on the host."""
        items = np.empty(self.shape, self.dtype)
        self._copy(items, self._memory_owner)
        return items

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("numpy.asarray copies memory; numpy.from_dlpack shares it")
        return self.to_numpy().astype(self.dtype if dtype is None else dtype, copy=False)

    def __copy__(self) -> Self:
        """New memory with the same items, as for a NumPy array."""
        other = type(self)(self.queue, self.shape, self.dtype, self.kind)
        self._copy(other._memory_owner, self._memory_owner)
        return other

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def _copy(self, to: _Allocation | NDArray[Any], source: _Allocation | NDArray[Any]) -> None:
        # The queue may be out of order.
        self.queue.finish()
        if self.nbytes:
            self.queue.enqueue_usm_memcpy(True, to, source, self.nbytes)

    def __dlpack_device__(self) -> tuple[int, int]:
        device = self.queue.device()
        if places := _dlpack.places(device, self.kind):
            return places[0]
        raise BufferError(f"DLPack cannot name device memory of {device.platform().backend().name}; use shared memory")

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        item, places = _dlpack.item(self.dtype), _dlpack.places(self.queue.device(), self.kind)
        place = self.__dlpack_device__() if dl_device is None else _dlpack.pair("dl_device", dl_device)
        versioned = max_version is not None and _dlpack.pair("max_version", max_version)[0] >= 1
        _dlpack.check_stream(stream)
        if place not in places and place != _dlpack.HOST:
            raise BufferError(f"this memory cannot be exported to DLPack's device {place}")

        if place in places and not copy:
            # Waiting for the queue serves every stream.
            if stream != _dlpack.NO_WAITING:
                self.queue.finish()
            return _native.dlpack(self, self.address, self.shape, item, place, versioned)
        if copy is not None and not copy:
            raise BufferError("the host cannot reach device memory without a copy")
        if place == _dlpack.HOST:
            items = self.to_numpy()
            return _native.dlpack(items, items.ctypes.data, self.shape, item, place, versioned, is_copy=True)
        other = self.__copy__()
        return _native.dlpack(other, other.address, self.shape, item, place, versioned, is_copy=True)

    def __repr__(self) -> str:
        return f"<Memory {self.kind.name.lower()} {self.dtype}{list(self.shape)} at {self.address:#x}>"
