"""Computes y = a * x + y on every device that it has a kernel for, and checks the result.

usage: python main.py KERNEL_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

import ur

COUNT = 1 << 20
KERNEL_FILES = {ur.Backend.NATIVE_CPU: "saxpy.so", ur.Backend.CUDA: "saxpy.ptx"}


def saxpy(device: ur.Device, binary: bytes) -> int:
    """How many results are right."""
    context = ur.Context.create([device])
    queue = ur.Queue.create(context, device)
    program = ur.Program.create_with_binary(context, [device], [binary])
    program.build(context)
    kernel = ur.Kernel.create(program, "saxpy")

    a, host = np.float32(2), np.arange(COUNT, dtype=np.float32)
    x, y = ur.Memory.from_array(queue, host), ur.Memory.from_array(queue, np.ones_like(host))
    ur.launch(queue, kernel, COUNT, a, x, y)
    return int(np.count_nonzero(y.to_numpy() == a * host + 1))


def main(folder: Path) -> str | None:
    results = []
    for device in ur.devices():
        file = KERNEL_FILES.get(device.platform().backend())
        if file is None:
            print(f"{device.name()}: skipped, there is no kernel for its backend")
            continue
        results.append(saxpy(device, (folder / file).read_bytes()))
        print(f"{device.name()}: {results[-1]} of {COUNT} results are right")
    if not results:
        return "no device ran the kernel; urinfo says why"
    return None if min(results) == COUNT else "some results are wrong"


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
