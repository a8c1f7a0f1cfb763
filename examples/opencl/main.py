"""Adds two vectors on the first OpenCL device."""

import sys
from array import array
from pathlib import Path

import cl_api as cl

COUNT = 1024


def main() -> str | None:
    device = cl.platforms()[0].devices(cl.DeviceType.ALL)[0]
    context = cl.Context.create([device])
    queue = context.create_queue(device)

    program = context.create_program_with_source([Path(__file__).with_name("add.cl").read_text()])
    try:
        program.build()
    except cl.Error as error:
        return f"{error}\n{program.build_log(device)}"
    kernel = program.create_kernel("add")

    left, right = array("f", range(COUNT)), array("f", range(0, 2 * COUNT, 2))
    size = COUNT * left.itemsize
    left_buffer, right_buffer = context.create_buffer_from(left), context.create_buffer_from(right)
    sum_buffer = context.create_buffer(cl.MemFlags.WRITE_ONLY, size)

    for index, buffer in enumerate([left_buffer, right_buffer, sum_buffer]):
        kernel.set_arg_mem(index, buffer)
    queue.enqueue_nd_range_kernel(kernel, global_work_size=[COUNT])

    sums = array("f", bytes(size))
    queue.enqueue_read_buffer(sum_buffer, True, 0, size, sums)
    good = sum(sums[i] == left[i] + right[i] for i in range(COUNT))
    print(f"{good} of {COUNT} sums are right on {device.name()}")
    return None if good == COUNT else "some sums are wrong"


if __name__ == "__main__":
    sys.exit(main())
