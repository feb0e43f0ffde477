"""Compiling with numba, behind a disk cache that is quick to read and whose faults stop nothing."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """`njit(cache=True, nogil=True)`. With nowhere to keep a cache, each process compiles for itself."""
    dispatcher: Any = njit(nogil=True)(function)
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Cache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own first imports its whole compiler, and SciPy. Running needs only its allocator."""
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # noqa: BLE001 - unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # the disk is full, or holds a damaged index that cannot be replaced
            super().save_overload(sig, data)
