"""oneAPI Unified Runtime: all of `ur_api`, which is generated, and the few things that programs start with."""

from ur_api import *  # noqa: F403

from . import _capture  # noqa: F401
from ._launch import Local as Local
from ._launch import launch as launch
from ._loader import devices as devices
from ._loader import get_include as get_include
from ._memory import Memory as Memory
