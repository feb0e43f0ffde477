"""Work spread over every core. Threads suffice, as the kernels, BLAS and onnxruntime release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from sayso.errors import SaysoError
from sayso.progress import Progress


class Cancelled(SaysoError):
    """The caller asked for a run to stop."""


@dataclass
class Pool:
    """Counts the steps of a whole run, so that its progress only ever rises."""

    total: int
    progress: Progress | None = None
    cancelled: Callable[[], bool] | None = None
    done: int = 0

    def map[Item, Result](
        self, stage: str, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """The results in order. Few are in hand at once, and no thread outlives an error or a cancel."""
        cores = os.cpu_count() or 1
        pending: deque[Future[Result]] = deque()
        with threadpool_limits(1), ThreadPoolExecutor(cores, "evaluation") as threads:
            try:
                for item in items:
                    pending.append(threads.submit(work, item))
                    if len(pending) > 2 * cores:
                        yield self._step(stage, pending.popleft())
                while pending:
                    yield self._step(stage, pending.popleft())
            finally:
                threads.shutdown(cancel_futures=True)

    def _step[Result](self, stage: str, future: Future[Result]) -> Result:
        if self.cancelled and self.cancelled():
            raise Cancelled("The evaluation was cancelled.")
        result = future.result()
        self.done += 1
        if self.progress:
            self.progress(stage, self.done, max(self.done, self.total))
        return result
