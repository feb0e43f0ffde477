"""Transcripts by Whisper, for speech that has none. They are model-labelled. Needs torch and transformers."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import soundfile
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from sayso.arrays import RATE, Samples
from sayso.audio.files import read
from sayso.progress import Progress
from sayso.text.lexicon import words
from sayso.training.clips import without_pauses
from sayso.training.descent import has_bfloat16

TEACHER = "openai/whisper-base"
_WINDOW = 30 * RATE  # Whisper's encoder costs the same however little of this is filled
_CLIPS_A_ROUND = 100
_MOST_TOKENS = 125


def _windows(clips: Iterable[Samples]) -> Iterator[Samples]:
    """The clips at one level, packed end to end with a short pause after each."""
    packed = np.empty(0, np.float32)
    for clip in clips:
        levelled = np.pad(clip * np.float32(0.05 / (clip.std() + 1e-6)), (0, RATE // 5))[:_WINDOW]
        if len(packed) + len(levelled) > _WINDOW:
            yield packed
            packed = packed[:0]
        packed = np.append(packed, levelled.clip(-1, 1))
    yield packed


def transcribe(clips: Sequence[Path], folder: Path, progress: Progress) -> list[Path]:
    """Write recordings and their manifests into `folder`, and return the manifests. It resumes."""
    processor = WhisperProcessor.from_pretrained(TEACHER)
    # Eager attention decodes several times faster on a processor than the fused kind.
    model = WhisperForConditionalGeneration.from_pretrained(
        TEACHER, dtype=torch.bfloat16 if has_bfloat16() else torch.float32, attn_implementation="eager"
    )
    folder.mkdir(parents=True, exist_ok=True)
    manifests = []
    for first in range(0, len(clips), _CLIPS_A_ROUND):
        chosen = clips[first : first + _CLIPS_A_ROUND]
        manifests.append(folder / f"{chosen[0].stem}.tsv")
        if not manifests[-1].exists():
            windows = list(_windows(filter(len, (without_pauses(read(clip)) for clip in chosen))))
            inputs = processor(windows, sampling_rate=RATE, return_tensors="pt").input_features
            with torch.inference_mode():
                tokens = model.generate(inputs.to(model.dtype), language="en", max_new_tokens=_MOST_TOKENS)
            rows = ["audio\tspeaker\ttext"]
            for at, text in enumerate(processor.batch_decode(tokens, skip_special_tokens=True)):
                name = f"{chosen[0].stem}-{at}"
                soundfile.write(folder / f"{name}.flac", windows[at], RATE)
                rows.append(f"{name}.flac\t\t{' '.join(words(text))}")
            manifests[-1].write_text("\n".join(rows) + "\n", encoding="utf-8")
        progress("Transcribing", first + len(chosen), len(clips))
    return manifests
