import weakref

import numpy as np
import pytest

import ur


class OnlyDLPack:
    """An array of a library that has no buffers, and knows only the DLPack from before 1.0."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


@pytest.mark.parametrize("kind", [ur.UsmType.DEVICE, ur.UsmType.SHARED, ur.UsmType.HOST])
@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "f2", "i8", "c16"])
@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_numpy_shares_memory(queue, kind, dtype, shape):
    memory = ur.Memory.from_array(queue, np.zeros(shape, dtype), kind)
    shared = np.from_dlpack(memory)
    shared[...] = 1
    assert (shared.shape, shared.dtype) == (shape, np.dtype(dtype))
    assert np.array_equal(memory.to_numpy(), np.ones(shape, dtype))


@pytest.mark.parametrize("share", [np.from_dlpack, lambda it: np.from_dlpack(OnlyDLPack(it)), ur.Memory.__dlpack__])
def test_memory_lasts_as_long_as_what_shares_it(queue, share):
    memory = ur.Memory(queue, 4, np.float32)
    address, alive, shared = memory.address, weakref.ref(memory), share(memory)
    del memory
    assert alive() is not None
    assert queue.context().usm_alloc_type(address) is ur.UsmType.DEVICE
    del shared
    assert alive() is None
    with pytest.raises(ur.Error):
        queue.context().usm_free(address)


def test_memory_outlives_the_callers_queue(queue):
    with queue:
        memory = ur.Memory.from_array(queue, np.arange(6)[::2])
    assert memory.to_numpy().tolist() == [0, 2, 4]


def test_a_kernel_takes_another_librarys_array(queue, saxpy):
    x, y = np.arange(4, dtype=np.float32), np.ones(8, np.float32)
    ur.Event.wait([ur.launch(queue, saxpy, 4, np.float32(2), x, OnlyDLPack(y[4:]))])
    assert y.tolist() == [1, 1, 1, 1, 1, 3, 5, 7]
    with pytest.raises(BufferError, match="not contiguous"):
        ur.launch(queue, saxpy, 4, np.float32(2), x, OnlyDLPack(y[::2]))


def test_what_memory_cannot_hold_or_share_is_refused(queue):
    with pytest.raises(ValueError, match="object"):
        ur.Memory(queue, 1, object)
    with pytest.raises(ValueError, match=r"\(-1, -1\)"):
        ur.Memory(queue, (-1, -1), np.uint8)
    with pytest.raises(BufferError, match="DLPack has no"):
        np.from_dlpack(ur.Memory(queue, 1, ">i4"))
