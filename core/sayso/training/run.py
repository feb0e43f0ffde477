"""One network's training run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    model: Path  # the ONNX file to write
    checkpoint: Path  # the run resumes from here, if the file exists
    steps: int
    warm_start: bool = False  # begin from the weights in `model`
