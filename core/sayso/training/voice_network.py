"""The built-in speaker embedding: a small network taught to tell the training speakers apart. Needs torch."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sayso.arrays import RATE, Floats
from sayso.features.levelling import centred
from sayso.features.mel import HOP, filter_banks
from sayso.models.embedding import SIZE
from sayso.progress import Progress
from sayso.training.augment import Augmenter, at_speed, masked, repitching
from sayso.training.descent import descend, export, layer, quickly
from sayso.training.recordings import Recording, speech_of_each

STEPS = 6600
SPEEDS = (0.84, 0.92, 1, 1.08, 1.17)  # each makes a new speaker
_BATCH = 72
_CROP = 160  # frames


class VoiceNetwork(nn.Module):  # type: ignore[misc, unused-ignore]  # torch may be absent
    """Convolutions over band and time, then over time alone, then each channel's mean and spread."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(1, 32, (5, 5), (2, 2)), layer(32, 32, (3, 3), (2, 1)))
        self.detail = layer(32, 32, (3, 3))
        self.narrow = layer(32, 64, (3, 3), (2, 2))
        self.gather = layer(640, 256, (1, 1))
        self.blocks = nn.ModuleList(layer(256, 256, (1, 3), dilation=reach) for reach in (1, 2, 3))
        self.widen = layer(256, 640, (1, 1))
        self.attend = nn.Conv2d(256, 1, 1)
        self.embed = nn.Sequential(
            nn.BatchNorm1d(1280), nn.Dropout(0.1), nn.Linear(1280, SIZE), nn.BatchNorm1d(SIZE, affine=False)
        )

    def forward(self, banks: torch.Tensor) -> torch.Tensor:  # (batch, frames, 80) to (batch, SIZE)
        x = self.stem(banks.transpose(1, 2)[:, None].contiguous(memory_format=torch.channels_last))
        x = self.narrow(x + self.detail(x))
        x = self.gather(x.flatten(1, 2)[:, :, None].contiguous(memory_format=torch.channels_last))
        for block in self.blocks:
            x = x + block(x)
        weights = self.attend(x)[:, 0].float().softmax(2)  # (batch, 1, time)
        wide = self.widen(x)[:, :, 0].transpose(1, 2).float()
        with torch.autocast("cpu", enabled=False):  # a spread is a small difference of large numbers
            mean = (weights @ wide)[:, 0]
            spread = ((weights @ wide.square())[:, 0] - mean.square()).clamp(min=1e-4).sqrt()
            return self.embed(torch.cat([mean, spread], 1))


def train(recordings: Sequence[Recording], out: Path, progress: Progress, steps: int = STEPS) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    speech = speech_of_each(recordings)
    shares = np.sqrt([len(samples) for samples in speech])
    augment = Augmenter(speech, rng)
    # Most training speakers were recorded once, so the network would otherwise trust their pitch too much.
    pitches = [repitching(factor) for factor in np.exp(rng.normal(0, 0.08, 200))]
    network = VoiceNetwork()
    network.centres = nn.Parameter(0.1 * torch.randn(len(speech) * len(SPEEDS), SIZE))

    def crop(speaker: int, speed: float) -> Floats:
        length = int((_CROP * HOP + RATE // 20) * speed)
        starts = rng.integers(len(speech[speaker]), size=(2, 1))  # two pieces, so that no crop comes twice
        samples = speech[speaker].take(starts + np.arange(length // 2), mode="wrap").ravel()
        banks = centred(filter_banks(augment(at_speed(samples, speed)))[:_CROP])
        return masked(banks @ pitches[rng.integers(len(pitches))] if rng.random() < 0.6 else banks, rng)

    def loss_at(share: float) -> torch.Tensor:
        who = rng.choice(len(speech), _BATCH, p=shares / shares.sum())
        how = rng.integers(len(SPEEDS), size=_BATCH)
        banks = np.stack([crop(speaker, SPEEDS[speed]) for speaker, speed in zip(who, how, strict=True)])
        labels = torch.from_numpy(who * len(SPEEDS) + how)
        with quickly():
            embeddings = functional.normalize(network(torch.from_numpy(banks)))
        cosines = embeddings @ functional.normalize(network.centres).T
        margins = 0.2 * min(1, 3 * share) * functional.one_hot(labels, cosines.shape[1])
        return functional.cross_entropy(30 * (cosines - margins), labels)

    descend(network, loss_at, steps, partial(progress, "Training the voice network"), rate=4e-3, decay=0.1)
    export(network, ["embedding"], out)
