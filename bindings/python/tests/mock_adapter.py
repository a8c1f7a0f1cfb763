"""Runs a function over the mock adapter, in a process of its own, since a loader finds its adapters once."""

import ctypes
import importlib
import os
import subprocess
import sys
from pathlib import Path

import ur
import ur_api

LIBRARY = Path(ur_api.__file__).with_name("lib") / "libur_adapter_mock.so.0"
REPLACE = 1
Hook = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_void_p), ctypes.c_void_p)


class Mock:
    def __init__(self):
        self.library, self.hooks = ctypes.CDLL(LIBRARY), []
        self.library.urMockCallCount.restype = ctypes.c_uint64

    def start(self):
        device = ur.devices()[0]
        context = ur.Context.create([device])
        return context, ur.Queue.create(context, device)

    def replace(self, function, hook):
        """`hook` is given the address of each argument."""
        self.hooks.append(Hook(lambda arguments, _: hook(arguments) or 0))
        assert self.library.urMockSetHook(function, REPLACE, self.hooks[-1], None) == 0

    def answer(self, function, sizes):
        """Answers each of a function's queries with a `size_t`."""

        def hook(arguments):
            query, answer = ctypes.c_int.from_address(arguments[1]), ctypes.c_void_p.from_address(arguments[3])
            ctypes.c_size_t.from_address(answer.value).value = sizes[query.value]

        self.replace(function, hook)

    def fail(self, function, code):
        self.library.urMockFail(function, code)

    def calls(self, function):
        return self.library.urMockCallCount(function)


def run_over_mock(function):
    environment = {**os.environ, "UR_ADAPTERS_FORCE_LOAD": str(LIBRARY), "UR_ENABLE_LAYERS": ""}
    command = [sys.executable, "-B", __file__, function.__module__, function.__name__]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


if __name__ == "__main__":
    getattr(importlib.import_module(sys.argv[1]), sys.argv[2])(Mock())
