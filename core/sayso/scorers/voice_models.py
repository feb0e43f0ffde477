"""The models that voices are measured with. Each is loaded when it is first needed."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import PhonemeModels
from sayso.hmm.topology import Topology
from sayso.hmm.ubm import Background
from sayso.models.network import Network
from sayso.models.shipped import MODELS, load_arrays


@dataclass(frozen=True, eq=False)
class Backgrounds:
    """Everyone's speech through one channel."""

    phonemes: PhonemeModels  # tied mixtures
    speech: Background  # the same Gaussians, as one state
    vowels: Background

    def save(self, path: Path) -> None:
        arrays: dict[str, Floats | Ints] = {
            "weights": self.phonemes.mixtures.weights,
            "stay": self.phonemes.topology.stay,
        }
        for name, background in (("speech", self.speech), ("vowels", self.vowels)):
            pool = background.mixtures
            arrays |= {f"{name}.means": pool.means, f"{name}.variances": pool.variances}
            arrays |= {f"{name}.weights": pool.weights, f"{name}.cohort": background.cohort}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Backgrounds":
        stored = load_arrays(path)
        speech, vowels = (
            Background(
                Mixtures(*(stored[f"{name}.{part}"] for part in ("means", "variances", "weights"))),
                stored[f"{name}.cohort"],
            )
            for name in ("speech", "vowels")
        )
        tied = Mixtures(speech.mixtures.means, speech.mixtures.variances, stored["weights"])
        return cls(PhonemeModels(tied, Topology(stored["stay"])), speech, vowels)


@cache
def shipped_network(name: str) -> Network:
    """By its file's name: phonemes, voice or overlap."""
    return Network(MODELS / f"{name}.onnx")


@cache
def shipped_backgrounds(channel: Channel) -> Backgrounds:
    return Backgrounds.load(MODELS / f"background-{channel}.npz")


@cache
def shipped_cohort(channel: Channel) -> Floats:
    """The built-in embeddings of the training speakers, (speakers, SIZE)."""
    return load_arrays(MODELS / "cohort.npz")[channel].astype(np.float32)
