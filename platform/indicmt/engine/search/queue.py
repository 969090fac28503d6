"""A priority queue that rounds priorities into buckets, so that pushing and popping take constant time."""

from indicmt.engine.jit import inner, widen
from indicmt.engine.search.space import BUCKETS, NONE, Beam, Queue


@inner
def clear(queue: Queue) -> None:
    for bucket in range(BUCKETS):
        queue.heads[bucket] = NONE


@inner
def bucket_for(beam: Beam, shortfall: float) -> int:
    """The bucket of a priority that is `shortfall` below the best one."""
    scaled = shortfall * beam.buckets_per_point
    return widen(max(scaled, 0.0)) if scaled < BUCKETS else BUCKETS - 1


@inner
def push(queue: Queue, item: int, bucket: int) -> None:
    queue.links[item] = queue.heads[bucket]
    queue.heads[bucket] = item


@inner
def pop(queue: Queue, bucket: int) -> tuple[int, int]:
    """An item of the first bucket from `bucket` on that has any, or NONE; and that bucket."""
    while queue.heads[bucket] == NONE:
        if bucket == BUCKETS - 1:
            return widen(NONE), bucket
        bucket += 1
    item = widen(queue.heads[bucket])
    queue.heads[bucket] = queue.links[item]
    return item, bucket
