from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

class Held:
    @property
    def address(self) -> int: ...

def open(path: PathLike[str]) -> None: ...
def is_in_callback() -> bool: ...
def dlpack(
    owner: object,
    address: int,
    shape: Sequence[int],
    item: tuple[int, int],
    device: tuple[int, int],
    versioned: bool,
    is_copy: bool = False,
) -> object: ...

# One function for each method of the package, which has its types.
def __getattr__(name: str) -> Callable[..., Any]: ...
