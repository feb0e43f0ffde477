"""Rebuilding the shipped models, part by part, from a manifest of transcribed speech."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from sayso.arrays import RATE
from sayso.errors import InputError, SystemFault
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.models.shipped import MODELS
from sayso.progress import Progress
from sayso.training import synthetic
from sayso.training.alignment import align
from sayso.training.backgrounds import train_backgrounds
from sayso.training.confusions import train_confusions
from sayso.training.paper_cohort import train_paper_cohort
from sayso.training.recordings import Recording, read_manifest
from sayso.training.spotters import train_spotters
from sayso.training.universal import balanced, train_universal, transcribed

LEAST_S = 60
_SECONDS_EACH = 10.0  # of a speaker, for the universal HMMs


def _universal(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    chosen = transcribed(balanced((recording for recording, _ in transcribed(recordings)), _SECONDS_EACH))
    for name, front_end in FRONT_ENDS.items():
        utterances = [Utterance(front_end(recording.samples), words) for recording, words in chosen]
        for kind in ("tied", "continuous"):
            report = partial(progress, f"Training {kind} HMMs on {name.upper()}")
            train_universal(utterances, kind, report).save(out / f"phonemes-{name}-{kind}.npz")


def _aligner(out: Path) -> PhonemeModels:
    return PhonemeModels.load(out / "phonemes-mfcc-continuous.npz")


def _papers(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    train_spotters(recordings, _aligner(out), out, progress)
    train_paper_cohort(recordings, PhonemeModels.load(out / "phonemes-lpc-tied.npz"), out, progress)


def _with_synthetic(recordings: Sequence[Recording], count: int, progress: Progress) -> list[Recording]:
    texts = synthetic.sentences(recordings, count)
    return [*recordings, *synthetic.spoken(texts, np.random.default_rng(0), progress)]


def _phoneme_network(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    from sayso.training import phoneme_network

    alignments = list(align(_with_synthetic(recordings, 480, progress), _aligner(out)))
    phoneme_network.train(alignments, out / "phonemes.onnx", progress)


def _voice_network(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    from sayso.training import voice_network

    voice_network.train(_with_synthetic(recordings, 240, progress), out / "voice.onnx", progress)


def _overlap_network(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    from sayso.training import overlap_network

    overlap_network.train(_with_synthetic(recordings, 240, progress), out / "overlap.onnx", progress)


def _backgrounds(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    train_confusions(recordings, out, progress)
    train_backgrounds(_with_synthetic(recordings, 120, progress), out, progress)


# In the order in which they depend on one another.
_TRAINERS: Mapping[str, Callable[[Sequence[Recording], Path, Progress], None]] = {
    "universal": _universal,
    "papers": _papers,
    "phoneme-network": _phoneme_network,
    "voice-network": _voice_network,
    "overlap-network": _overlap_network,
    "backgrounds": _backgrounds,
}
PARTS = tuple(_TRAINERS)
DEFAULT_PARTS = ("universal", "papers", "backgrounds")  # every HMM; the networks need torch and hours


def train(manifest: Path, out: Path, parts: Sequence[str], progress: Progress) -> None:
    """Write a full set of models to the folder `out`. Parts that are not trained are the shipped ones."""
    if set(parts) - set(DEFAULT_PARTS) and not find_spec("torch"):
        raise SystemFault("Training a network needs torch. In a checkout, run `uv sync --group train`.")
    recordings = read_manifest(manifest, progress)
    speech_s = sum(len(recording.samples) for recording, _ in transcribed(recordings)) / RATE
    if speech_s < LEAST_S:
        raise InputError(
            f"Training needs {LEAST_S} s of speech whose words are all in the lexicon; "
            f"{manifest} has {speech_s:.0f} s."
        )
    try:
        # Models are built aside, so that a run which is stopped leaves a working set in `out`.
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch, threadpool_limits(1, "blas"):
            for source in (MODELS, out):
                for model in MODELS.iterdir():
                    if (source / model.name).exists():
                        shutil.copyfile(source / model.name, Path(scratch, model.name))
            for part in sorted(set(parts), key=PARTS.index):
                _TRAINERS[part](recordings, Path(scratch), progress)
            for model in Path(scratch).iterdir():
                shutil.copyfile(model, out / model.name)
    except OSError as error:
        raise SystemFault(f"The models cannot be written to {out}: {error}") from error
