"""A threshold for Matsui and Furui's system, set as they set it: afterwards, where both errors are equal."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats
from sayso.errors import InputError
from sayso.evaluation.metrics import curve
from sayso.hmm.phoneme_models import Utterance
from sayso.papers.matsui_furui import PromptedSystem, mean_log_likelihood
from sayso.progress import Progress


@dataclass(frozen=True, eq=False)
class HeldOutTrials:
    """Normalised scores of each speaker's last sentence, by models adapted without it."""

    targets: Floats
    nontargets: Floats  # claimed as each other speaker, and as the right speaker with another sentence

    @classmethod
    def run(
        cls, system: PromptedSystem, spoken: Mapping[str, Sequence[Utterance]], progress: Progress
    ) -> HeldOutTrials:
        """`spoken` is what the speakers of `system` were registered with. The system is left as it is."""
        tested = {name: own for name, own in spoken.items() if len(own) > 1}
        if not tested or len(system.speakers) < 2:
            raise InputError("A threshold needs two speakers, and two sentences from one of them.")
        held_out = copy(system)
        held_out.speakers = dict(system.speakers)
        for done, (name, own) in enumerate(tested.items()):
            progress("Setting the threshold", done, 2 * len(tested))
            held_out.register(name, own[:-1])
        targets, nontargets = [], []
        for done, (name, (*rest, test)) in enumerate(tested.items(), len(tested)):
            progress("Setting the threshold", done, 2 * len(tested))
            others = [Utterance(test.frames, each.words) for each in rest if each.words != test.words]
            wrong = [(models, test) for other, models in held_out.speakers.items() if other != name]
            wrong += [(held_out.speakers[name], other) for other in others[-1:]]
            normaliser = held_out.normaliser(test.frames)
            targets.append(mean_log_likelihood(held_out.speakers[name], [test]) - normaliser)
            nontargets += [mean_log_likelihood(models, [claim]) - normaliser for models, claim in wrong]
        return cls(np.array(targets), np.array(nontargets))

    @property
    def threshold(self) -> float:
        """Midway between the two scores that bound the thresholds at which the errors are most alike."""
        errors = curve(self.targets, self.nontargets)
        at = int(np.argmin(abs(errors.false_rejects - errors.false_accepts)))
        around = errors.thresholds[max(at - 1, 0) : at + 1]
        return float(around[np.isfinite(around)].mean())
