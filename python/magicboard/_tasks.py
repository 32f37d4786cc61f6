"""Running the tasks of one call on a `concurrent.futures` executor, within the call's timeout.

The clocks of different machines may disagree by hours, so only durations travel. A task carries
the seconds that were left when it was submitted, but cannot know how long it then waited in a
queue. So each worker keeps one deadline for all the tasks of a call, and the caller stops waiting
soon after its own.
"""

from __future__ import annotations

import functools
import math
import os
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._options import Limits
from ._recipes import Recipe

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

# How long after the timeout the caller still waits for tasks to send what they have found.
_GRACE_SECONDS = 2.0
# A worker keeps the deadlines of this many calls, which may share it.
_CALLS_REMEMBERED = 1024


class Call:
    """The caller's side of one call. Its timeout runs from when it is made."""

    def __init__(self, executor: Executor, recipe: Recipe, limits: Limits) -> None:
        self._executor = executor
        self._recipe = recipe
        self._limits = limits
        self._began = time.monotonic()
        # Dask takes tasks with equal arguments to be one task. With this among the arguments, no
        # call can be given the results of another.
        self._id = os.urandom(16).hex()

    def limits_now(self) -> Limits:
        """The limits, with the time that is left as their timeout."""
        if self._limits.timeout is None:
            return self._limits
        return self._limits._replace(timeout=max(self._seconds_left(), 0))

    def start_workers(self) -> None:
        """A process pool starts them at its first task, so this sends one that does nothing."""
        self._executor.submit(int)

    def run(self, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> list[T | None]:
        """Runs `work(puzzle, limits, *task)` for each task. One that is too late gives None."""
        futures: list[Future[T]] = []
        try:
            for task in tasks:
                limits = self.limits_now()
                future = self._executor.submit(_run, self._id, self._recipe, limits, work, task)
                futures.append(future)
            return [future.result() if self._ends_in_time(future) else None for future in futures]
        finally:
            # After the timeout, Ctrl-C or a failure, the tasks that have not begun are not wanted.
            for future in futures:
                future.cancel()

    def _seconds_left(self) -> float:
        if self._limits.timeout is None:
            return math.inf
        return float(self._limits.timeout) - (time.monotonic() - self._began)

    def _ends_in_time(self, future: Future[T]) -> bool:
        # At the top of the file, this import would slow every program that has no executor.
        import concurrent.futures

        seconds = max(self._seconds_left() + _GRACE_SECONDS, 0)
        try:
            # Unlike `result`, this does not raise what the task raised.
            future.exception(seconds if seconds < threading.TIMEOUT_MAX else None)
        except concurrent.futures.TimeoutError:
            return False
        return True


@dataclass
class _Deadline:
    """When a call must end, by this worker's monotonic clock."""

    at: float = math.inf


@functools.lru_cache(maxsize=_CALLS_REMEMBERED)
def _kept_deadline(call_id: str) -> _Deadline:
    return _Deadline()


@functools.lru_cache(maxsize=1)
def _kept_puzzle(recipe: Recipe) -> _native.Puzzle:
    """A worker keeps its last puzzle, and with it the tables that earlier tasks built."""
    return recipe.build()


def _run(
    call_id: str, recipe: Recipe, limits: Limits, work: Callable[..., T], task: tuple[Any, ...]
) -> T:
    """Runs in a worker."""
    if limits.timeout is not None:
        deadline = _kept_deadline(call_id)
        now = time.monotonic()
        # A wait in the queue can only make a task's deadline too late, so the earliest is the best.
        deadline.at = min(deadline.at, now + limits.timeout)
        limits = limits._replace(timeout=max(deadline.at - now, 0))
    return work(_kept_puzzle(recipe), limits, *task)
