"""The phoneme network, trained on frame labels and word sequences (lattice-free MMI). Needs torch."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sayso.acoustic.phoneme_network import TOPOLOGY
from sayso.arrays import Floats
from sayso.hmm.gaussians import Emissions
from sayso.hmm.phoneme_models import STATES
from sayso.hmm.trellis import forward_backward
from sayso.progress import Progress
from sayso.text.phonemes import UNITS
from sayso.training.alignment import LabelledClip
from sayso.training.descent import descend, export, layer, quickly
from sayso.training.examples import Example, Examples
from sayso.training.run import Run

_BATCH = 24
_WIDTH = 256


def _causal(dilation: int) -> nn.Module:
    return nn.Sequential(
        nn.ZeroPad2d((dilation, 0, 0, 0)), layer(_WIDTH, _WIDTH, (1, 2), dilation=dilation, padding=(0, 0))
    )


class PhonemeNetwork(nn.Module):  # type: ignore[misc, unused-ignore]  # torch may be absent
    """An early head that names every frame 60 ms after it, and a late one that scores states for words."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            layer(1, 32, (5, 5), (2, 2)), layer(32, 32, (3, 3), (2, 1)), layer(32, 32, (3, 1), (2, 1))
        )
        self.gather = layer(320, _WIDTH, (1, 1))
        self.lower = nn.ModuleList([layer(_WIDTH, _WIDTH, (1, 3)), _causal(2), _causal(5)])
        self.early = nn.Sequential(layer(_WIDTH, 160, (1, 1)), nn.Conv2d(160, 2 * len(UNITS), 1))
        self.upper = nn.ModuleList(layer(_WIDTH, _WIDTH, (1, 3), dilation=reach) for reach in (2, 1, 4, 3))
        self.late = nn.Conv2d(_WIDTH, len(UNITS) * TOPOLOGY.depth, 1)

    def forward(self, banks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """(batch, frames, 80) to log posteriors: (batch, frames, units) and (batch, frames / 2, states)."""
        x = self.stem(banks.transpose(1, 2)[:, None].contiguous(memory_format=torch.channels_last))
        x = self.gather(x.flatten(1, 2)[:, :, None].contiguous(memory_format=torch.channels_last))
        for block in self.lower:
            x = x + block(x)
        units = self.early(x)[:, :, 0].transpose(1, 2).reshape(banks.shape[0], -1, len(UNITS))
        for block in self.upper:
            x = x + block(x)
        return units.float().log_softmax(2), self.late(x)[:, :, 0].transpose(1, 2).float().log_softmax(2)


def _bigram(alignments: Sequence[LabelledClip]) -> Floats:
    counts = np.ones((len(UNITS), len(UNITS)))
    for alignment in alignments:
        entered = alignment.states[np.diff(alignment.states, prepend=-1) != 0]
        units = entered[entered % STATES == 0] // STATES
        np.add.at(counts, (units[:-1], units[1:]), 1)
    follows: Floats = counts / counts.sum(axis=1, keepdims=True)
    return follows


def train(alignments: Sequence[LabelledClip], run: Run, progress: Progress) -> None:
    torch.manual_seed(0)
    examples, network = (
        Examples(alignments, np.random.default_rng(0), min(1500, 5 * run.steps)),
        PhonemeNetwork(),
    )
    rivals = TOPOLOGY.network(_bigram(alignments))

    def pull(example: Example, scores: Floats) -> Floats:
        """The gradient of log P(words | sound): where their paths go, less where all paths go."""
        emissions = Emissions.from_log(scores)
        right = forward_backward(TOPOLOGY.sentence(example.words).graph, emissions)
        if not np.isfinite(right.log_likelihood):
            return np.zeros_like(scores)
        return right.occupancy - forward_backward(rivals, emissions).occupancy

    def loss_at(share: float) -> torch.Tensor:
        batch = [
            examples.draw(harshness=0.8 if run.warm_start else min(0.8, 0.3 + 2 * share))
            for _ in range(_BATCH)
        ]
        labels = torch.from_numpy(np.stack([example.units for example in batch]))
        with quickly():
            units, states = network(torch.from_numpy(np.stack([example.inputs for example in batch])))
        pulls = np.stack([pull(*pair) for pair in zip(batch, states.detach().numpy(), strict=True)])
        sequence = -(torch.from_numpy(pulls) * (states - states.detach())).sum(2).mean()  # zero, with a slope
        late = states.unflatten(2, (len(UNITS), -1)).logsumexp(3)
        frames = functional.nll_loss(units.flatten(0, 1), labels.flatten())
        return (
            sequence + 0.5 * frames + 0.15 * functional.nll_loss(late.flatten(0, 1), labels[:, ::2].flatten())
        )

    descend(network, loss_at, run, partial(progress, "Training the phoneme network"), decay=0.08)
    export(network, ["units", "states"], run.model)
