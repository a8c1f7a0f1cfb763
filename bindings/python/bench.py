"""What a call costs through this package, beside ctypes and cffi over the same loader.

`cargo xtask bench bindings` runs it over an adapter that does nothing.
"""

import ctypes
import os
import timeit
from collections.abc import Callable
from typing import Any

import cffi

import ur

CALLS, PASSES = 100_000, 9
Cases = tuple[Callable[[], object], ...]


def ours(queue: ur.Queue, device: ur.Device, to: int, source: int) -> Cases:
    return (
        lambda: queue.flush(),
        lambda: device.max_compute_units(),
        lambda: queue.enqueue_usm_memcpy(False, to, source, 64),
    )


def by_hand(library: Any, new: Callable[[str], Any], null: object, queue: int, device: int, to: int, source: int) -> Cases:
    """The least that a binding over a foreign-function library would do: one function a call, and a check."""

    def flush() -> None:
        if library.urQueueFlush(queue):
            raise RuntimeError

    def query(which: int = ur.DeviceInfo.MAX_COMPUTE_UNITS.value) -> object:
        answer = new("uint32_t")
        if library.urDeviceGetInfo(device, which, 4, answer, null):
            raise RuntimeError
        return answer[0]

    def copy() -> None:
        event = new("uintptr_t")
        if library.urEnqueueUSMMemcpy(queue, False, to, source, 64, 0, null, event) or library.urEventRelease(event[0]):
            raise RuntimeError

    return lambda: flush(), lambda: query(), lambda: copy()


def with_ctypes(path: str, *objects: int) -> Cases:
    library, pointer, size = ctypes.CDLL(path), ctypes.c_void_p, ctypes.c_size_t
    library.urQueueFlush.argtypes = library.urEventRelease.argtypes = [pointer]
    library.urDeviceGetInfo.argtypes = [pointer, ctypes.c_int, size, pointer, pointer]
    library.urEnqueueUSMMemcpy.argtypes = [pointer, ctypes.c_bool, pointer, pointer, size, ctypes.c_uint, pointer, pointer]
    arrays = {"uint32_t": ctypes.c_uint32 * 1, "uintptr_t": size * 1}
    return by_hand(library, lambda name: arrays[name](), None, *objects)


def with_cffi(path: str, *objects: int) -> Cases:
    ffi = cffi.FFI()
    ffi.cdef("""
        int urQueueFlush(uintptr_t); int urEventRelease(uintptr_t);
        int urDeviceGetInfo(uintptr_t, int, size_t, void *, void *);
        int urEnqueueUSMMemcpy(uintptr_t, bool, uintptr_t, uintptr_t, size_t, uint32_t, void *, void *);
    """)
    pointers = {name: ffi.typeof(f"{name} *") for name in ["uint32_t", "uintptr_t"]}
    return by_hand(ffi.dlopen(path), lambda name: ffi.new(pointers[name]), ffi.NULL, *objects)


def main() -> None:
    path, device = os.environ["UR_LOADER_LIBRARY"], ur.devices()[0]
    context = ur.Context.create([device])
    queue = ur.Queue.create(context, device)
    to, source = context.usm_device_alloc(device, 64), context.usm_device_alloc(device, 64)
    raw = queue.handle, device.handle, to, source
    rows = {"`ur`": ours(queue, device, to, source), "ctypes": with_ctypes(path, *raw), "cffi": with_cffi(path, *raw)}
    passes = [[[timeit.timeit(case, number=CALLS) for case in row] for row in rows.values()] for _ in range(PASSES)]
    print("| Python, ns a call | Flush | Query | Copy, with an event |\n|---|---|---|---|")
    for name, times in zip(rows, zip(*passes, strict=True), strict=True):
        print(f"| {name} | {' | '.join(f'{min(case) / CALLS * 1e9:.0f}' for case in zip(*times, strict=True))} |")


if __name__ == "__main__":
    main()
