"""Text-prompted speaker verification: Matsui and Furui's whole system.

Its parts also serve Sayso's own method, so they live in `sayso.methods`: the universal models in
`phonemes`, the D and I steps in `adaptation`, and the model of a prompt in `concatenation`.
"""

from collections.abc import Sequence

from sayso.audio.files import Source, read
from sayso.errors import InputError
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.adaptation import adapt, steps
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.papers.normalisation import COHORT_MODELS, log_evidence, shipped_cohort
from sayso.text.lexicon import pronounce

KINDS = ("tied", "continuous")


class PromptedSystem:
    """For study: one score covers voice and words, and quality goes unchecked, so it must guard nothing.

    The shipped cohort joins the registered speakers for tied mixtures on LPC cepstra, the paper's own
    choice. For any other, the universal models do.
    """

    def __init__(self, front_end: str = "lpc", kind: str = "tied", series: str = "D(ID)^4") -> None:
        if front_end not in FRONT_ENDS or kind not in KINDS:
            raise InputError(
                f"There are no {kind!r} models of {front_end!r} features. The kinds are "
                f"{' and '.join(KINDS)}, and the front ends {' and '.join(FRONT_ENDS)}."
            )
        self._series = steps(series)
        self._analyse = FRONT_ENDS[front_end]
        self._universal = PhonemeModels.universal(front_end, kind)
        self._cohort = shipped_cohort() if (front_end, kind) == COHORT_MODELS else (self._universal,)
        self.speakers: dict[str, PhonemeModels] = {}

    def enroll(self, name: str, takes: Sequence[tuple[Source, str]]) -> None:
        """Adapt the universal models to recordings and their words."""
        if not takes:
            raise InputError(f"There are no takes from which to enrol {name}.")
        utterances = [self._utterance(source, text) for source, text in takes]
        self.speakers[name] = adapt(self._universal, utterances, self._series)

    def score(self, name: str, source: Source, text: str, normalised: bool = True) -> float:
        """log p(speaker, text | speech), a frame; or, not `normalised`, log p(speech | speaker, text)."""
        if name not in self.speakers:
            raise InputError(f"Nobody named {name!r} is enrolled.")
        utterance = self._utterance(source, text)
        total = self.speakers[name].log_likelihood(utterance)
        if normalised:
            free, everyone = Utterance(utterance.frames, None), (*self.speakers.values(), *self._cohort)
            total -= log_evidence([models.log_likelihood(free) for models in everyone])
        return total / len(utterance.frames)

    def verify(self, name: str, source: Source, text: str, threshold: float) -> bool:
        """The paper sets its threshold afterwards, where the two errors are equal, so none is built in."""
        return self.score(name, source, text) >= threshold

    def _utterance(self, source: Source, text: str) -> Utterance:
        frames = self._analyse(read(source))
        if len(frames) < STATES:
            raise InputError("The recording is too short to hold a phoneme.")
        return Utterance(frames, pronounce(text))
