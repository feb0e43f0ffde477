"""Fetching one file from the Hugging Face hub: the only code in Sayso that uses the network.

`huggingface_hub` retries, resumes, and honours HF_TOKEN, HF_ENDPOINT and proxies.
"""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from typing import Any

from sayso.errors import SystemFault
from sayso.progress import Steps

_BLOCK_BYTES = 1 << 16
_POLL_S = 0.1


@dataclass(frozen=True)
class HubFile:
    repository: str
    revision: str
    name: str
    size_bytes: int

    @property
    def address(self) -> str:
        return f"{_endpoint()}/{self.repository}/resolve/{self.revision}/{self.name}"


def fetch(file: HubFile, folder: Path, progress: Steps, cancelled: Callable[[], bool]) -> Path | None:
    """Download into a scratch folder. None means cancelled; a failure is a SystemFault that gives the cause.

    The client can wait a minute on a stalled server, so it runs on a thread that may be left to end alone.
    """
    news: SimpleQueue[int | Path | Exception] = SimpleQueue()
    abandoned = threading.Event()

    def arrived(count: int) -> None:
        if abandoned.is_set():
            raise InterruptedError
        news.put(count)

    def work() -> None:
        try:
            news.put(_download(file, folder, arrived))
        except Exception as error:  # noqa: BLE001 - the caller's thread raises it
            news.put(error)
        if abandoned.is_set():
            shutil.rmtree(folder, ignore_errors=True)

    worker, done = threading.Thread(target=work, name="sayso-download", daemon=True), 0
    worker.start()
    try:
        while not cancelled():
            with suppress(Empty):
                match news.get(timeout=_POLL_S):
                    case Path() as path:
                        worker.join()
                        return path
                    case Exception() as error:
                        raise SystemFault(_cause(error)) from error
                    case count:
                        done += count
                        if done > file.size_bytes:
                            raise SystemFault("what arrived is longer than it should be")
                        progress(done, file.size_bytes)
        return None
    finally:
        abandoned.set()
        worker.join(_POLL_S)


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _download(file: HubFile, folder: Path, arrived: Callable[[int], None]) -> Path:
    from huggingface_hub import constants, hf_hub_download

    # Not by environment variables, which the client reads only as it is first imported.
    settings: Any = constants
    settings.HF_HUB_DISABLE_TELEMETRY = True
    settings.HF_HUB_DISABLE_XET = True  # Xet keeps logs and a cache of its own, and cannot be cancelled
    settings.DOWNLOAD_CHUNK_SIZE = _BLOCK_BYTES  # its own 10 MB would move the bar three times in all
    bar: Any = lambda **_: nullcontext(SimpleNamespace(update=arrived))  # noqa: E731
    return Path(
        hf_hub_download(
            file.repository,
            file.name,
            revision=file.revision,
            endpoint=_endpoint(),
            local_dir=folder,
            force_download=True,  # otherwise a machine with no network waits half a minute to hear so
            tqdm_class=bar,
        )
    )


def _cause(error: BaseException) -> str:
    while isinstance(error, ValueError) and error.__cause__:  # the client wraps a failed first request
        error = error.__cause__
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code} {response.reason_phrase}"
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be saved ({error.strerror})"
    return f"the connection failed ({str(error).splitlines()[0] if str(error) else type(error).__name__})"
