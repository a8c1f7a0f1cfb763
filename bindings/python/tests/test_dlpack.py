"""Both sides of DLPack, as the array API standard describes them."""

import ctypes
import enum
import threading

import numpy as np
import pytest

import ur

HOST, IS_COPIED = (1, 0), 2
KINDS = [ur.UsmType.DEVICE, ur.UsmType.SHARED, ur.UsmType.HOST]


class Wrapped:
    """An array of a library that has no buffers."""

    def __init__(self, array, **forced):
        self.array, self.forced = array, forced

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options | self.forced)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class Header(ctypes.Structure):
    """The start of a versioned capsule's struct."""

    _fields_ = [
        ("version", ctypes.c_uint32 * 2),
        ("context", ctypes.c_void_p),
        ("delete", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
    ]


def header(capsule):
    get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
    return Header.from_address(get(capsule, b"dltensor_versioned"))


@pytest.mark.parametrize("wrap", [np.asarray, Wrapped])
def test_a_read_only_array_is_refused_only_where_it_would_be_written(queue, saxpy, wrap):
    array, memory = np.arange(4, dtype=np.float32), ur.Memory(queue, 4, np.float32)
    array.flags.writeable = False
    queue.enqueue_usm_memcpy(True, memory, wrap(array), 16)
    ur.Event.wait([ur.launch(queue, saxpy, 4, np.float32(2), wrap(array), memory)])
    assert memory.to_numpy().tolist() == [0, 3, 6, 9]
    with pytest.raises((BufferError, ValueError), match="`dst`.*read-only"):
        queue.enqueue_usm_memcpy(True, wrap(array), memory, 16)
    assert array.tolist() == [0, 1, 2, 3]


def test_an_exported_copy_is_refused_where_writes_would_be_lost(queue, saxpy):
    copied, target = Wrapped(np.ones(4, np.float32), copy=True), np.zeros(4, np.float32)
    queue.enqueue_usm_memcpy(True, target, copied, 16)
    assert target.tolist() == [1, 1, 1, 1]
    with pytest.raises(BufferError, match="a copy"):
        queue.enqueue_usm_memcpy(True, copied, target, 16)
    with pytest.raises(BufferError, match="a copy"):
        ur.launch(queue, saxpy, 4, np.float32(2), target, copied)


def test_a_later_major_version_is_refused(queue):
    class Later(Wrapped):
        def __dlpack__(self, **options):
            capsule = super().__dlpack__(**options)
            header(capsule).version[0] = 2
            return capsule

    with pytest.raises(BufferError, match=r"DLPack 2\.\d+ is not known"):
        queue.enqueue_usm_memcpy(True, np.zeros(1), Later(np.ones(1)), 8)


def test_one_of_numpys_integers_is_an_address(queue):
    memory = ur.Memory(queue, 4, np.uint8)
    assert queue.context().usm_alloc_base_ptr(np.uint64(memory.address + 1)) == memory.address


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("device", [None, "cpu"])
@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_numpy_gets_a_copy_only_if_it_asks_for_one(queue, kind, device, shape):
    memory = ur.Memory.from_array(queue, np.ones(shape), kind)
    copied = np.from_dlpack(memory, device=device, copy=True)
    assert np.array_equal(copied, np.ones(shape))
    copied[...] = 2
    assert np.array_equal(memory.to_numpy(), np.ones(shape))
    for copy in [None, False]:
        assert np.from_dlpack(memory, device=device, copy=copy).ctypes.data == memory.address


def test_a_capsule_has_the_version_that_its_consumer_knows_and_says_if_it_is_a_copy(queue):
    memory = ur.Memory(queue, 4, np.uint8)
    for version in [None, (0, 8)]:
        assert '"dltensor"' in repr(memory.__dlpack__(max_version=version, copy=True))
    for version, copy, flags in [((1, 0), None, 0), ((1, 9), False, 0), ((2, 0), True, IS_COPIED)]:
        capsule = memory.__dlpack__(max_version=version, copy=copy)
        assert (header(capsule).version[0], header(capsule).flags) == (1, flags)


def test_a_device_or_a_stream_that_cannot_be_served_is_refused(queue):
    memory, Kind = ur.Memory(queue, 4, np.uint8), enum.Enum("Kind", ["CPU"])
    capsule = memory.__dlpack__(max_version=(1, 0), dl_device=(Kind.CPU, 0))
    assert tuple(header(capsule).device) == HOST
    with pytest.raises(BufferError, match=r"device \(2, 0\)"):
        memory.__dlpack__(dl_device=(2, 0), copy=True)
    with pytest.raises(TypeError, match="`dl_device` is a pair"):
        memory.__dlpack__(dl_device="cpu")
    with pytest.raises(ValueError, match="the number of a stream"):
        memory.__dlpack__(stream=-2)


def test_an_export_waits_for_the_queue_unless_it_is_told_not_to(queue):
    memory, gate, ran = ur.Memory(queue, 4, np.uint8), threading.Event(), []
    queue.enqueue_host_task_exp(lambda: ran.append(gate.wait(10)))
    memory.__dlpack__(stream=-1)
    threading.Timer(0.05, gate.set).start()
    memory.__dlpack__()
    assert ran == [True]


def test_pytorch_shares_and_copies_on_the_host(queue, saxpy):
    torch = pytest.importorskip("torch")
    x, y = torch.arange(4, dtype=torch.float32), ur.Memory.from_array(queue, np.ones(4, np.float32))
    ur.launch(queue, saxpy, 4, np.float32(2), x, y)
    shared, copied = torch.from_dlpack(y), torch.from_dlpack(y, copy=True)
    assert shared.data_ptr() == y.address != copied.data_ptr()
    queue.enqueue_usm_memcpy(True, x, y, 16)
    assert x.tolist() == shared.tolist() == copied.tolist() == [1, 3, 5, 7]


def test_jax_gives_a_source_but_no_target(queue):
    jax = pytest.importorskip("jax")
    array, memory = jax.device_put(np.arange(4, dtype=np.int32), jax.devices("cpu")[0]), ur.Memory(queue, 4, np.int32)
    queue.enqueue_usm_memcpy(True, memory, array, 16)
    assert jax.numpy.from_dlpack(memory).tolist() == [0, 1, 2, 3]
    with pytest.raises(BufferError, match="`dst`"):
        queue.enqueue_usm_memcpy(True, array, memory, 16)
