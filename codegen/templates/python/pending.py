"""Results that arrive through a callback."""

from __future__ import annotations

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

_T = TypeVar("_T")


class Pending(Future[_T]):
    """A result that the API has yet to deliver. Await it, or call `result` or `wait_with`."""

    def __init__(self) -> None:
        super().__init__()
        # The API has started on it, so it cannot be cancelled.
        self.set_running_or_notify_cancel()

    def wait_with(self, drive: Callable[[], object]) -> _T:
        """Calls `drive` every millisecond until it arrives, for an API that calls back only from its functions."""
        while not self.done():
            drive()
            wait([self], timeout=0.001)
        return self.result()

    def __await__(self) -> Generator[Any, None, _T]:
        import asyncio

        return asyncio.wrap_future(self).__await__()
