"""Spreading a little work over the cores. Threads suffice, as the networks and kernels release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

_MOST_THREADS = 4


def in_parallel[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order. Work that has not begun is dropped when the caller stops early."""
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "enrolment")
    try:
        yield from threads.map(work, items)
    finally:
        threads.shutdown(cancel_futures=True)


def in_background[Item, Result](work: Callable[[Item], Result], item: Item) -> Future[Result]:
    thread = ThreadPoolExecutor(1)
    result = thread.submit(work, item)
    thread.shutdown(wait=False)
    return result
