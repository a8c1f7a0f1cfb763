"""Each is skipped without an NVIDIA GPU, or without its library."""

import numpy as np
import pytest

import ur


def test_pytorch_sees_what_a_kernel_wrote_to_its_tensor(gpu_queue, gpu_saxpy):
    torch = pytest.importorskip("torch")
    x, y = torch.arange(1 << 20, dtype=torch.float32, device="cuda"), torch.ones(1 << 20, device="cuda")
    torch.cuda.synchronize()
    ur.Event.wait([ur.launch(gpu_queue, gpu_saxpy, x.numel(), np.float32(2), x, y)])
    assert torch.equal(y, 2 * x + 1)


@pytest.mark.parametrize("kind", [ur.UsmType.DEVICE, ur.UsmType.SHARED])
def test_pytorch_shares_memory(gpu_queue, kind):
    torch = pytest.importorskip("torch")
    memory = ur.Memory.from_array(gpu_queue, np.arange(6, dtype=np.int32).reshape(2, 3), kind)
    tensor = torch.from_dlpack(memory)
    tensor += 1
    torch.cuda.synchronize()
    assert (tensor.is_cuda, tensor.data_ptr()) == (True, memory.address)
    assert memory.to_numpy().tolist() == [[1, 2, 3], [4, 5, 6]]


def test_cupy_shares_memory_both_ways(gpu_queue, gpu_saxpy):
    cupy = pytest.importorskip("cupy")
    x, y = cupy.arange(4, dtype=cupy.float32), ur.Memory.from_array(gpu_queue, np.ones(4, np.float32))
    cupy.cuda.Device().synchronize()
    ur.launch(gpu_queue, gpu_saxpy, 4, np.float32(2), x, y)
    shared = cupy.from_dlpack(y)
    assert (shared.data.ptr, shared.tolist()) == (y.address, [1, 3, 5, 7])
