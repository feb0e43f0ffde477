"""Rebuilding the shipped models, part by part, from a manifest of transcribed speech."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from sayso.arrays import RATE
from sayso.audio.files import SUFFIXES
from sayso.errors import InputError, SystemFault
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.models.network import Network
from sayso.models.shipped import MODELS
from sayso.progress import Progress
from sayso.training import synthetic
from sayso.training.alignment import align, trusted_runs
from sayso.training.clips import Clip, read_manifest
from sayso.training.confusions import train_confusions
from sayso.training.paper_cohort import train_paper_cohort
from sayso.training.run import Run
from sayso.training.spotters import train_spotters
from sayso.training.ubms import train_ubms
from sayso.training.universal import balanced, train_universal, transcribed

LEAST_S = 60
_SECONDS_EACH = 10.0  # of a speaker, for the universal HMMs


@dataclass(frozen=True)
class Plan:
    """How the networks are trained."""

    checkpoints: Path | None = None  # a folder from which a stopped run resumes
    steps: int | None = None  # of each network, in place of its usual number
    warm_start: bool = False  # go on from the present weights
    untranscribed: Path | None = None  # a folder of English clips, which a teacher labels


@dataclass(frozen=True)
class _Job:
    recordings: Sequence[Clip]
    out: Path
    plan: Plan
    checkpoints: Path
    progress: Progress

    def run(self, name: str, steps: int) -> Run:
        model, checkpoint = self.out / f"{name}.onnx", self.checkpoints / f"{name}.pt"
        return Run(model, checkpoint, self.plan.steps or steps, self.plan.warm_start)

    def with_synthetic(self, count: int) -> list[Clip]:
        texts = synthetic.sentences(self.recordings, count)
        return [*self.recordings, *synthetic.spoken(texts, np.random.default_rng(0), self.progress)]

    def aligner(self) -> PhonemeModels:
        return PhonemeModels.load(self.out / "phonemes-mfcc-continuous.npz")


def _universal(job: _Job) -> None:
    chosen = transcribed(balanced((recording for recording, _ in transcribed(job.recordings)), _SECONDS_EACH))
    for name, front_end in FRONT_ENDS.items():
        utterances = [Utterance(front_end(recording.samples), words) for recording, words in chosen]
        for kind in ("tied", "continuous"):
            report = partial(job.progress, f"Training {kind} HMMs on {name.upper()}")
            train_universal(utterances, kind, report).save(job.out / f"phonemes-{name}-{kind}.npz")


def _papers(job: _Job) -> None:
    train_spotters(job.recordings, job.aligner(), job.out, job.progress)
    tied = PhonemeModels.load(job.out / "phonemes-lpc-tied.npz")
    train_paper_cohort(job.recordings, tied, job.out, job.progress)


def _phoneme_network(job: _Job) -> None:
    from sayso.training import phoneme_network

    clips, network = job.with_synthetic(480), Network(job.out / "phonemes.onnx")
    if job.plan.untranscribed:
        from sayso.training.teacher import transcribe

        files = sorted(path for path in job.plan.untranscribed.iterdir() if path.suffix.lower() in SUFFIXES)
        for manifest in transcribe(files, job.checkpoints / "transcripts", job.progress):
            for at, clip in enumerate(read_manifest(manifest, lambda *_: None)):
                clips += trusted_runs(replace(clip, speaker=f"{manifest.stem}-{at}"), network)
    alignments = list(align(clips, job.aligner(), network))
    phoneme_network.train(alignments, job.run("phonemes", 9_000), job.progress)


def _voice_network(job: _Job) -> None:
    from sayso.training import voice_network

    voice_network.train(job.with_synthetic(240), job.run("voice", 7_000), job.progress)


def _overlap_network(job: _Job) -> None:
    from sayso.training import overlap_network

    overlap_network.train(job.with_synthetic(240), job.run("overlap", 10_000), job.progress)


def _confusions(job: _Job) -> None:
    train_confusions(job.recordings, job.out, job.progress)


def _backgrounds(job: _Job) -> None:
    train_ubms(job.with_synthetic(240), job.out, job.progress)


# In the order in which they depend on one another.
_TRAINERS: Mapping[str, Callable[[_Job], None]] = {
    "universal": _universal,
    "papers": _papers,
    "phoneme-network": _phoneme_network,
    "voice-network": _voice_network,
    "overlap-network": _overlap_network,
    "confusions": _confusions,
    "backgrounds": _backgrounds,
}
PARTS = tuple(_TRAINERS)
DEFAULT_PARTS = (
    "universal",
    "papers",
    "confusions",
    "backgrounds",
)  # every HMM; the networks need torch and hours


def train(manifests: Sequence[Path], out: Path, parts: Sequence[str], plan: Plan, progress: Progress) -> None:
    """Write a full set of models to the folder `out`. Parts that are not trained are the shipped ones."""
    if set(parts) - set(DEFAULT_PARTS) and not find_spec("torch"):
        raise SystemFault("Training a network needs torch. In a checkout, run `uv sync --group train`.")
    recordings = [each for manifest in manifests for each in read_manifest(manifest, progress)]
    speech_s = sum(len(recording.samples) for recording, _ in transcribed(recordings)) / RATE
    if speech_s < LEAST_S:
        raise InputError(
            f"Training needs {LEAST_S} s of speech whose words are all in the lexicon; "
            f"these recordings hold {speech_s:.0f} s."
        )
    try:
        # Models are built aside, so that a run which is stopped leaves a working set in `out`.
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch, TemporaryDirectory() as spare, threadpool_limits(1, "blas"):
            for source in (MODELS, out):
                for model in MODELS.iterdir():
                    if (source / model.name).exists():
                        shutil.copyfile(source / model.name, Path(scratch, model.name))
            job = _Job(recordings, Path(scratch), plan, plan.checkpoints or Path(spare), progress)
            job.checkpoints.mkdir(parents=True, exist_ok=True)
            for part in sorted(set(parts), key=PARTS.index):
                _TRAINERS[part](job)
            for model in Path(scratch).iterdir():
                shutil.copyfile(model, out / model.name)
    except OSError as error:
        raise SystemFault(f"The models cannot be written to {out}: {error}") from error
