"""Running kernels side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Shard = TypeVar("Shard")
Result = TypeVar("Result")


def thread_map(work: Callable[[Shard], Result], shards: Iterable[Shard], jobs: int) -> list[Result]:
    """`work` on each shard, in order. Callers cut shards without regard to `jobs`, so results never depend on it."""
    shards = list(shards)
    if jobs == 1 or len(shards) <= 1:
        return [work(shard) for shard in shards]
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, shards))
