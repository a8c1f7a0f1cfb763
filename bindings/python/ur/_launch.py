"""Launching a kernel with Python's values as its arguments."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ur_api import (
    Address,
    Error,
    Event,
    ExecutionInfo,
    ExpKernelArgMemObjTuple,
    ExpKernelArgProperties,
    Kernel,
    Mem,
    Queue,
    Sampler,
)

from ._memory import Memory

_POINTER_SIZE = ctypes.sizeof(ctypes.c_void_p)


@dataclass(frozen=True)
class Local:
    """An argument that gives each work-group this many bytes of its own."""

    size: int


def _argument(value: object, index: int) -> ExpKernelArgProperties:
    match value:
        case np.generic() | bytes():
            return ExpKernelArgProperties.value(value, index=index)
        case Memory():
            return ExpKernelArgProperties.pointer(_POINTER_SIZE, pointer=value.address, index=index)
        case Local():
            return ExpKernelArgProperties.local(value.size, index=index)
        case Mem():
            return ExpKernelArgProperties.mem_obj(_POINTER_SIZE, ExpKernelArgMemObjTuple(mem=value), index=index)
        case Sampler():
            return ExpKernelArgProperties.sampler(_POINTER_SIZE, value, index=index)
        case int() | float():
            kind = "float32" if isinstance(value, float) else "int32" if abs(value) < 1 << 31 else "int64"
            raise TypeError(f"argument {index} has no size: write it as NumPy's, such as np.{kind}({value})")
    if value is None or hasattr(value, "__dlpack_device__"):
        return ExpKernelArgProperties.pointer(_POINTER_SIZE, pointer=value, index=index)
    raise TypeError(f"argument {index} is a {type(value).__name__}, which a kernel cannot take")


def _sizes(size: int | Sequence[int]) -> Sequence[int]:
    return (size,) if isinstance(size, int | np.integer) else size


def _is_capturing(queue: Queue) -> bool:
    try:
        return queue.is_graph_capture_enabled_exp()
    except Error:
        return False


def launch(
    queue: Queue,
    kernel: Kernel,
    size: int | Sequence[int],
    *args: Address | Local | Mem | Sampler | None,
    group_size: int | Sequence[int] = (),
    wait_for: Sequence[Event] = (),
) -> Event:
    """Enqueues `kernel` over `size` work-items. Without `group_size`, the adapter picks one.

    A NumPy scalar or `bytes` is passed by value. `Memory`, any array that speaks DLPack, and `None` are passed as
    addresses. The arguments must be those that the kernel declares, and another library's array must be ready.
    They are kept alive until the kernel has run, unless it is only captured into a graph.
    """
    event = queue.enqueue_kernel_launch_with_args_exp(
        kernel,
        _sizes(size),
        local_work_size=_sizes(group_size),
        args=[_argument(value, index) for index, value in enumerate(args)],
        event_wait_list=wait_for,
    )
    # Memory of this queue waits for it before it is freed.
    arrays = [it for it in args if hasattr(it, "__dlpack_device__") and getattr(it, "queue", None) != queue]
    if arrays and not _is_capturing(queue):
        event.set_callback(ExecutionInfo.COMPLETE, lambda *_: arrays.clear())
    return event
