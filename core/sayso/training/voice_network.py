"""The built-in speaker embedding: a small network taught to tell the training speakers apart. Needs torch."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sayso.arrays import RATE, Floats
from sayso.audio.degrade import at_speed
from sayso.features.levelling import centred, floored
from sayso.features.mel import HOP, filter_banks, log_energy
from sayso.models.embedding import SIZE
from sayso.progress import Progress
from sayso.training.augment import Augmenter, masked, repitching
from sayso.training.clips import Clip, speech_of_each
from sayso.training.descent import descend, export, layer, quickly
from sayso.training.run import Run

SPEEDS = (0.84, 0.92, 1, 1.08, 1.17)  # each makes a new speaker
_LEAST_S = 10  # of a speaker; shorter recordings teach more about microphones than about voices
_BATCH = 72
_CROP = 160  # frames


class VoiceNetwork(nn.Module):  # type: ignore[misc, unused-ignore]  # torch may be absent
    """Convolutions over band and time, then over time alone, then attentive statistics pooling.

    A small side branch estimates the distortion: how far noise, room and channel have moved the spectrum.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(1, 32, (5, 5), (2, 2)), layer(32, 32, (3, 3), (2, 1)))
        self.detail = layer(32, 32, (3, 3))
        self.narrow = layer(32, 64, (3, 3), (2, 2))
        self.gather = layer(640, 256, (1, 1))
        self.blocks = nn.ModuleList(layer(256, 256, (1, 3), dilation=reach) for reach in (1, 2, 3))
        self.widen = layer(256, 640, (1, 1))
        self.attend = nn.Conv2d(256, 1, 1)
        self.inspect = nn.Sequential(
            layer(256, 48, (1, 3)), layer(48, 48, (1, 3), dilation=2), nn.Conv2d(48, 1, 1)
        )
        self.embed = nn.Sequential(
            nn.BatchNorm1d(1280), nn.Dropout(0.1), nn.Linear(1280, SIZE), nn.BatchNorm1d(SIZE, affine=False)
        )

    def forward(self, banks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """(batch, frames, 80) to embeddings, (batch, SIZE), and distortions, (batch,)."""
        x = self.stem(banks.transpose(1, 2)[:, None].contiguous(memory_format=torch.channels_last))
        x = self.narrow(x + self.detail(x))
        x = self.gather(x.flatten(1, 2)[:, :, None].contiguous(memory_format=torch.channels_last))
        distortion = self.inspect(x).float().mean((1, 2, 3))
        for block in self.blocks:
            x = x + block(x)
        weights = self.attend(x)[:, 0].float().softmax(2)  # (batch, 1, time)
        wide = self.widen(x)[:, :, 0].transpose(1, 2).float()
        with torch.autocast("cpu", enabled=False):  # a spread is a small difference of large numbers
            mean = (weights @ wide)[:, 0]
            spread = ((weights @ wide.square())[:, 0] - mean.square()).clamp(min=1e-4).sqrt()
            return self.embed(torch.cat([mean, spread], 1)), distortion


def _distortion(clean: Floats, heard: Floats) -> float:
    """The root mean square difference of centred filter banks, in nepers, where the speech is audible."""
    difference = (heard - clean)[log_energy(clean) >= np.percentile(log_energy(clean), 25)]
    return float((difference - difference.mean(axis=0)).std())


def train(recordings: Sequence[Clip], run: Run, progress: Progress) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    speech = [samples for samples in speech_of_each(recordings) if len(samples) >= _LEAST_S * RATE]
    shares = np.sqrt([len(samples) for samples in speech])
    augment = Augmenter(speech, rng, min(1500, 5 * run.steps), site_share=0.3)
    # Most training speakers were recorded once, so the network would otherwise trust their pitch too much.
    pitches = [repitching(factor) for factor in np.exp(rng.normal(0, 0.08, 200))]
    network = VoiceNetwork()
    network.centres = nn.Parameter(0.1 * torch.randn(len(speech) * len(SPEEDS), SIZE))
    network.register_buffer("met", torch.zeros(len(network.centres), dtype=torch.bool))

    def crop(speaker: int, speed: float) -> tuple[Floats, float]:
        length = int((_CROP * HOP + RATE // 20) * speed)
        starts = rng.integers(len(speech[speaker]), size=(2, 1))  # two pieces, so that no crop comes twice
        samples = speech[speaker].take(starts + np.arange(length // 2), mode="wrap").ravel()
        samples = at_speed(samples, speed)
        clean, heard = (floored(filter_banks(each)[:_CROP], 65) for each in (samples, augment(samples)))
        banks = centred(heard) @ pitches[rng.integers(len(pitches))] if rng.random() < 0.6 else centred(heard)
        return masked(banks, rng), _distortion(clean, heard)

    def loss_at(share: float) -> torch.Tensor:
        who = rng.choice(len(speech), _BATCH, p=shares / shares.sum())
        how = rng.integers(len(SPEEDS), size=_BATCH)
        banks, distortions = zip(*map(crop, who, np.take(SPEEDS, how), strict=True), strict=True)
        labels = torch.from_numpy(who * len(SPEEDS) + how)
        with quickly():
            raw, estimates = network(torch.from_numpy(np.stack(banks)))
        embeddings, new = functional.normalize(raw), ~network.met[labels]
        network.centres.data[labels[new]] = 1.4 * embeddings.detach()[new]  # a class starts at its first crop
        network.met[labels] = True
        cosines = embeddings @ network.centres.T / network.centres.norm(dim=1)
        margins = 0.2 * min(1, 6 * share) * functional.one_hot(labels, cosines.shape[1])
        speakers = functional.cross_entropy(30 * (cosines - margins), labels)
        return speakers + 2 * functional.mse_loss(estimates, torch.tensor(distortions))

    descend(network, loss_at, run, partial(progress, "Training the voice network"), decay=0.1)
    export(network, ["embedding", "distortion"], run.model)
