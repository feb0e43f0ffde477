"""Running an ONNX network on one thread."""

from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as native

from sayso.arrays import Floats
from sayso.errors import SystemFault
from sayso.models.shipped import MODELS

# Of working memory, which CAM++ fills with about 13 s. Any more is given back after a run.
_KEPT_BYTES = 32 << 20
_SETTING_UP = Lock()

# onnxruntime's errors share no base but Exception.
_FAULTS = (
    native.Fail,
    native.InvalidArgument,
    native.InvalidGraph,
    native.InvalidProtobuf,
    native.NoSuchFile,
    native.NotImplemented,
    native.RuntimeException,
)


@cache
def _set_up() -> None:
    """All networks and threads share one working memory, or each would keep its own."""
    onnxruntime.disable_telemetry_events()
    kind = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR
    memory = onnxruntime.OrtMemoryInfo("Cpu", kind, 0, onnxruntime.OrtMemType.DEFAULT)
    arena = onnxruntime.OrtArenaCfg({"arena_extend_strategy": 0, "initial_chunk_size_bytes": _KEPT_BYTES})
    onnxruntime.create_and_register_allocator(memory, arena)


class Network:
    """A network with one input, `x`, of shape (1, frames, 80). It releases the GIL while it runs."""

    def __init__(self, path: Path) -> None:
        with _SETTING_UP:
            _set_up()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # a pattern is kept for every length, so memory would grow
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        options.log_severity_level = 4
        self._path, self._giving_back = path, onnxruntime.RunOptions()
        self._giving_back.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except _FAULTS as error:
            raise SystemFault(f"The model {path} cannot be loaded: {error}") from error

    def __call__(self, banks: Floats) -> list[Floats]:
        try:
            outputs = self._session.run(None, {"x": np.asarray(banks, np.float32)[None]}, self._giving_back)
        except (*_FAULTS, ValueError) as error:
            raise SystemFault(f"The model {self._path} does not run: {error}") from error
        return [output[0] for output in outputs]


@cache
def shipped_network(name: str) -> Network:
    """By its file's name: phonemes, voice or overlap."""
    return Network(MODELS / f"{name}.onnx")
