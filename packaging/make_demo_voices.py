# /// script
# requires-python = "==3.14.*"  # Piper needs onnxruntime, which has no build for 3.15
# dependencies = ["huggingface-hub>=2.10", "numpy>=2.6", "piper-tts>=1.9.4", "soundfile>=0.14", "soxr>=1.2"]
# ///
"""Remakes the demo's synthetic voices with Piper: uv run packaging/make_demo_voices.py

Piper is random, so each run gives other samples of the same voices.
"""

import os
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reads this when Piper imports it
from piper import PiperVoice, SynthesisConfig

OUT = Path(__file__).parents[1] / "resources" / "sayso_resources" / "demo"
RATE = 16_000

# The demo enrols the first two. The third plays the impostor, and so has the sex of the first.
VOICES = (
    ("Cori", "f", "en/en_GB/cori/high/en_GB-cori-high.onnx"),
    ("John", "m", "en/en_US/john/medium/en_US-john-medium.onnx"),
    ("LJ", "f", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
)
SENTENCES = {
    "enroll": (
        "Our friendly gardener measured seven yellow pumpkins behind the greenhouse",
        "The thirsty elephant enjoyed twenty golden bananas",
        "My youngest brother chose three wooden trumpets yesterday",
        "The noisy magician juggled some cookies above the stadium",
        "Our proud professor discovered fifteen ancient treasures near the volcano",
        "The sleepy dolphin washed eleven beautiful umbrellas",
    ),
    "test": (
        "The curious penguin borrowed twelve purple candles",
        "My clever uncle delivered many shiny bicycles today",
        "Our tiger painted nine enormous baskets inside the museum",
    ),
}


def load(model: str) -> PiperVoice:
    weights, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (model, f"{model}.json"))
    return PiperVoice.load(weights, config)


def record(voice: PiperVoice, text: str, path: Path) -> None:
    [chunk] = voice.synthesize(f"{text}.", SynthesisConfig(length_scale=1.1, volume=0.5))
    samples = np.pad(soxr.resample(chunk.audio_float_array, chunk.sample_rate, RATE), RATE // 4)
    soundfile.write(path, samples, RATE, format="OGG", subtype="OPUS", compression_level=0.85)


def main() -> None:
    OUT.mkdir(exist_ok=True)
    lines = ["audio\tspeaker\tsex\tsession\trole\ttext\n"]
    for name, sex, model in VOICES:
        voice = load(model)
        for role, texts in SENTENCES.items():
            for number, text in enumerate(texts, 1):
                file = f"{name.lower()}-{role}-{number}.opus"
                record(voice, text, OUT / file)
                lines.append(f"{file}\t{name}\t{sex}\t1\t{role}\t{text}\n")
    (OUT / "utterances.tsv").write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
