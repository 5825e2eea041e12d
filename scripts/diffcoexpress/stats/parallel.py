"""Threads over fixed pieces of work, so that their number never changes a result."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from threadpoolctl import threadpool_limits

# Called with how many pieces are done, and how many there are.
Progress = Callable[[int, int], None] | None


def in_order[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> Iterator[Result]:
    pool = ThreadPoolExecutor(threads)
    try:
        yield from map(work, items) if threads == 1 else pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def each[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int, progress: Progress = None
) -> list[Result]:
    results = []
    for result in in_order(work, items, threads):
        results.append(result)
        if progress:
            progress(len(results), len(items))
    return results


def spans(stop: int, step: int, start: int = 0) -> list[slice]:
    return [slice(first, min(first + step, stop)) for first in range(start, stop, step)]


def serial_blas[**Arguments, Result](entry_point: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Keep BLAS to one thread: its own threads would compete with ours, and round differently."""

    @wraps(entry_point)
    def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with threadpool_limits(1, user_api="blas"):
            return entry_point(*args, **kwargs)

    return limited
