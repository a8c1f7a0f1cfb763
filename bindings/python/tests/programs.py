"""Runs a program in a process of its own, for what may crash, hang or only shows at exit."""

import os
import subprocess
import sys
import textwrap

START = """
import gc, os, signal, sys, threading, time, weakref
import numpy as np
import ur

# A shell starts a background job with SIGINT ignored, and Python then sets no handler.
signal.signal(signal.SIGINT, signal.default_int_handler)

device = next(it for it in ur.devices() if it.platform().backend() == ur.Backend.{backend})
context = ur.Context.create([device])
queue = ur.Queue.create(context, device)
gate = threading.Event()

def hold_back():
    "Later commands wait for `gate`."
    started = threading.Event()
    event = queue.enqueue_host_task_exp(lambda: (started.set(), gate.wait()))
    started.wait()
    return event
"""

# The wait cannot end by itself, since the gate opens only afterwards.
INTERRUPT = """
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
    time.sleep(0)
except KeyboardInterrupt:
    print("interrupted")
gate.set()
"""


def run(*parts, backend="NATIVE_CPU", status=0):
    """Gives what the program wrote to its output and to its errors."""
    program = START.format(backend=backend) + "\n".join(map(textwrap.dedent, parts))
    environment = {**os.environ, "UR_LOG_VALIDATION": "level:warning;output:stderr"}
    command = [sys.executable, "-W", "ignore:This process", "-c", program]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30)
    assert ran.returncode == status, ran.stderr
    return ran.stdout, ran.stderr
