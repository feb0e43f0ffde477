"""A small network taught to hear whether two people are speaking at once. Needs torch."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sayso.arrays import RATE, Floats, Samples
from sayso.audio import degrade
from sayso.audio.degrade import at_speed
from sayso.audio.noises import coloured
from sayso.features.levelling import centred
from sayso.features.mel import HOP, NEPERS_PER_DB, filter_banks, log_energy
from sayso.progress import Progress
from sayso.training.augment import Augmenter
from sayso.training.clips import Clip, speech_of_each
from sayso.training.descent import descend, export, layer, quickly
from sayso.training.run import Run

_BATCH = 48
_WIDTH = 128
_CROP = 200  # frames
_LENGTH = _CROP * HOP + RATE // 20
_SPEEDS = (0.88, 0.94, 1, 1, 1.06, 1.13)
_RIVALS_DB = 12.0  # other voices count from this far below the first
_AUDIBLE = 25 * NEPERS_PER_DB  # a voice is sounding within this range of the crop's loudest frame


class OverlapNetwork(nn.Module):  # type: ignore[misc, unused-ignore]  # torch may be absent
    """Convolutions over band and time, then over time alone."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            layer(1, 32, (5, 5), (2, 2)), layer(32, 32, (3, 3), (2, 1)), layer(32, 48, (3, 3), (2, 1))
        )
        self.gather = layer(480, _WIDTH, (1, 1))
        self.blocks = nn.ModuleList(layer(_WIDTH, _WIDTH, (1, 3), dilation=reach) for reach in (1, 2, 4, 8))
        self.judge = nn.Conv2d(_WIDTH, 2, 1)

    def forward(self, banks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """From (batch, frames, 80): the log odds of overlap in the whole, and in each 20 ms."""
        x = self.stem(banks.transpose(1, 2)[:, None].contiguous(memory_format=torch.channels_last))
        x = self.gather(x.flatten(1, 2)[:, :, None].contiguous(memory_format=torch.channels_last))
        for block in self.blocks:
            x = x + block(x)
        whole, moments = self.judge(x)[:, :, 0].float().unbind(1)
        return 4 * whole.mean(1), moments


def _both_sound(first: Samples, second: Samples) -> Floats:
    """1 for each 20 ms in which both can be heard, else 0."""
    energies = np.array([log_energy(filter_banks(voice))[:_CROP:2] for voice in (first, second)])
    both = (energies.min(axis=0) > energies.max() - _AUDIBLE) & (np.ptp(energies, axis=0) < _AUDIBLE * 0.6)
    return np.asarray(both, np.float32)


def train(recordings: Sequence[Clip], run: Run, progress: Progress) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    speech = speech_of_each(recordings)
    shares = np.sqrt([len(samples) for samples in speech])
    augment, network = Augmenter(speech, rng, babble_share=0), OverlapNetwork()

    def voice() -> Samples:
        own, speed = speech[rng.choice(len(speech), p=shares / shares.sum())], rng.choice(_SPEEDS)
        piece = own.take(rng.integers(len(own)) + np.arange(int(_LENGTH * speed) + HOP), mode="wrap")
        return at_speed(piece / (piece.std() + 1e-6), speed)[:_LENGTH]

    def example() -> tuple[Floats, float, Floats]:
        """Filter banks, how surely they count as overlapped, and where."""
        samples, overlapped, moments = voice(), 0.0, np.zeros(_CROP // 2, np.float32)
        if rng.random() < 0.55:
            rivals = np.sum([voice() for _ in range(rng.choice([1, 1, 1, 1, 1, 2, 4]))], axis=0)
            if rng.random() < 0.3:  # from a loudspeaker
                rivals = coloured(rivals, rng.normal(0, 1.5), rng.uniform(0, 4), rng)
            below_db = rng.triangular(0, 0, 2 * _RIVALS_DB)
            mixture = degrade.mixed(samples, rivals, below_db)
            overlapped = 1 / (1 + np.exp((below_db - _RIVALS_DB) / 2))
            samples, moments = mixture, _both_sound(samples, mixture - samples)
        return centred(filter_banks(augment(samples))[:_CROP]), overlapped, moments

    def loss_at(_share: float) -> torch.Tensor:
        banks, overlapped, moments = (
            torch.from_numpy(np.array(column, np.float32))
            for column in zip(*(example() for _ in range(_BATCH)), strict=True)
        )
        with quickly():
            whole, each = network(banks)
        wrongness = functional.binary_cross_entropy_with_logits
        return wrongness(whole, overlapped) + 2 * wrongness(each, moments)

    descend(network, loss_at, run, partial(progress, "Training the overlap network"), decay=0.1)
    export(network, ["whole", "moments"], run.model)
