"""Launching a kernel with Python's values as its arguments."""

import ctypes
import weakref
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ur_api import (
    Address,
    Code,
    Error,
    Event,
    ExpKernelArgMemObjTuple,
    ExpKernelArgProperties,
    Kernel,
    Mem,
    Queue,
    Sampler,
)

from ._memory import Memory

_POINTER_SIZE = ctypes.sizeof(ctypes.c_void_p)

# By the `id` of each kernel that has been launched. A released kernel's handle may come back as another's.
_parameter_sizes: dict[int, Sequence[int]] = {}


@dataclass(frozen=True)
class Local:
    """An argument that gives each work-group this many bytes of its own."""

    size: int


def _argument(value: object, index: int) -> ExpKernelArgProperties:
    match value:
        case str():
            pass
        case np.generic() | bytes():
            return ExpKernelArgProperties.value(value, index=index)
        case Memory():
            if value._is_swapped:
                raise ValueError(f"the byte order of its {value.dtype} is not this machine's")
            return ExpKernelArgProperties.pointer(_POINTER_SIZE, pointer=value._memory_owner, index=index)
        case Local():
            return ExpKernelArgProperties.local(value.size, index=index)
        case Mem():
            return ExpKernelArgProperties.mem_obj(_POINTER_SIZE, ExpKernelArgMemObjTuple(mem=value), index=index)
        case Sampler():
            return ExpKernelArgProperties.sampler(_POINTER_SIZE, value, index=index)
        case int() | float():
            raise TypeError(f"argument {index} has no size: write it as NumPy's, such as {_as_numpys(value)}")
        case _ if value is None or hasattr(value, "__dlpack_device__"):
            return ExpKernelArgProperties.pointer(_POINTER_SIZE, pointer=value, index=index)
    raise TypeError(f"argument {index} is a {type(value).__name__}, which a kernel cannot take")


def _as_numpys(number: float) -> str:
    if isinstance(number, bool):
        return f"np.bool_({number})"
    if isinstance(number, float):
        return f"np.float32({number})"
    return f"np.int32({number})" if abs(number) < 1 << 31 else f"np.int64({number})"


def _arguments(values: Sequence[object]) -> list[ExpKernelArgProperties]:
    arguments: list[ExpKernelArgProperties] = []
    try:
        for index, value in enumerate(values):
            arguments.append(_argument(value, index))
    except Exception as error:
        error.add_note(f"It is the kernel's argument {len(arguments)}.")
        raise
    return arguments


def _ask_parameter_sizes(kernel: Kernel) -> Sequence[int]:
    sizes: Sequence[int]
    try:
        sizes = kernel.get_parameter_sizes()
    except Error:
        # The adapter cannot tell. If the kernel is at fault, its launch says so.
        sizes = ()
    _parameter_sizes[id(kernel)] = sizes
    weakref.finalize(kernel, _parameter_sizes.pop, id(kernel), None)
    return sizes


def _refuse_larger(values: Sequence[object], parameter_sizes: Sequence[int]) -> None:
    """An adapter takes the first bytes of a value that is too large, which makes nonsense of a float64."""
    for index, (value, room) in enumerate(zip(values, parameter_sizes, strict=False)):
        if isinstance(value, np.generic):
            size = value.itemsize
        elif isinstance(value, bytes):
            size = len(value)
        elif room >= _POINTER_SIZE or isinstance(value, Local | Sampler):
            continue
        else:
            size = _POINTER_SIZE
        if 0 < room < size:
            message = f"argument {index} has {size} bytes, and its parameter {room}"
            raise Error(Code.ERROR_INVALID_KERNEL_ARGUMENT_SIZE, "urEnqueueKernelLaunchWithArgsExp", message)


def _sizes(size: int | Sequence[int]) -> Sequence[int]:
    return (size,) if isinstance(size, int | np.integer) else size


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
    They are kept alive until the kernel has run.

    An array in another machine's byte order is refused. So is a value that is larger than its parameter, where
    the adapter knows the sizes.
    """
    arguments = _arguments(args)
    parameter_sizes = _parameter_sizes.get(id(kernel))
    if parameter_sizes is None and isinstance(kernel, Kernel):
        parameter_sizes = _ask_parameter_sizes(kernel)
    if parameter_sizes:
        _refuse_larger(args, parameter_sizes)
    return queue.enqueue_kernel_launch_with_args_exp(
        kernel,
        _sizes(size),
        local_work_size=_sizes(group_size),
        args=arguments,
        event_wait_list=wait_for,
    )
