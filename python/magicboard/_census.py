"""A census with a store on disk: in this process, or with its shards as an executor's tasks."""

import functools
import os
from collections.abc import Sequence

from . import _native
from ._options import CensusOptions, Counted, Limits, ShardResults
from ._tasks import Call


def absolute_folder(store: str | os.PathLike[str]) -> str:
    """A worker may have another working directory."""
    name = os.fspath(store) if isinstance(store, os.PathLike) else store
    if not isinstance(name, str) or not name:
        raise ValueError(f"store must be the path of a folder, not {store!r}")
    # `os.path.abspath` would drop a `..` that follows a symbolic link, and so name another folder.
    return os.path.join(os.getcwd(), name)


def take_stored(
    puzzle: _native.Puzzle, folder: str, options: CensusOptions, limits: Limits, call: Call | None
) -> Counted:
    """With no `call`, all the work is done here."""
    if call is None:
        return _native.stored_census(puzzle, folder, options, limits, None)
    # Workers that a pool forked later would share the store's lock, and keep it after a kill.
    call.start_workers()
    run_level = functools.partial(_run_level, call, folder)
    return _native.stored_census(puzzle, folder, options, limits, run_level)


def _run_level(call: Call, folder: str, distance: int, groups: list[list[int]]) -> ShardResults:
    """Runs a task for each group of shards."""
    tasks = [(folder, distance, shards) for shards in groups]
    gains: list[int] = []
    for results in call.run(_work_on_shards, tasks):
        if results is None:
            return "timeout"
        if isinstance(results, str):
            return results
        gains += results
    return gains


def _work_on_shards(
    puzzle: _native.Puzzle, limits: Limits, folder: str, distance: int, shards: Sequence[int]
) -> ShardResults:
    """Runs in a worker."""
    return _native.work_on_shards(puzzle, limits, folder, distance, shards)
