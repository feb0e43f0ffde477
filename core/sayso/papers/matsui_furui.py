"""Text-prompted speaker verification: Matsui and Furui's whole system.

Its parts also serve Sayso's own method, so they live in `sayso.hmm`: the universal models in
`phoneme_models`, the D and I steps in `adaptation`, and the concatenated model of a prompt in `topology`.
"""

from collections.abc import Iterator, Sequence

from sayso.arrays import Floats
from sayso.audio.files import Source, read
from sayso.errors import InputError
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.adaptation import adapt, steps
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.papers.normalisation import COHORT_MODELS, log_evidence, shipped_cohort
from sayso.text.lexicon import pronounce

KINDS = ("tied", "continuous")

# The series of the paper's Table 2. Its Figure 3 sets the first group against the second.
ONLY_D = ("D", "D^2", "D^3", "D^4", "D^5")
ALTERNATING = ("D", "D(ID)^1", "D(ID)^2", "D(ID)^3", "D(ID)^4")
I_FIRST = ("ID", "ID^2", "ID^3", "(ID)^2", "(ID)^3", "(ID)^4")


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
        self.steps = steps(series)
        self.universal = PhonemeModels.universal(front_end, kind)
        self.speakers: dict[str, PhonemeModels] = {}
        self._analyse = FRONT_ENDS[front_end]
        self._cohort = shipped_cohort() if (front_end, kind) == COHORT_MODELS else (self.universal,)

    def enroll(self, name: str, takes: Sequence[tuple[Source, str]]) -> None:
        """Adapt the universal models to recordings and their words."""
        if not takes:
            raise InputError(f"There are no takes from which to enrol {name}.")
        self.register(name, [self.utterance(source, text) for source, text in takes])

    def register(self, name: str, utterances: Sequence[Utterance]) -> None:
        """As `enroll`, from features."""
        *_, self.speakers[name] = self.adaptation(utterances)

    def adaptation(self, utterances: Sequence[Utterance]) -> Iterator[PhonemeModels]:
        """The universal models, and then the speaker's after each step of the series."""
        yield (models := self.universal)
        for step in self.steps:
            yield (models := adapt(models, utterances, step))

    def score(self, name: str, source: Source, text: str, normalised: bool = True) -> float:
        """log p(speaker, text | speech) per frame; or, not `normalised`, log p(speech | speaker, text)."""
        if name not in self.speakers:
            raise InputError(f"Nobody named {name!r} is enrolled.")
        utterance = self.utterance(source, text)
        raw = mean_log_likelihood(self.speakers[name], [utterance])
        return raw - self.normaliser(utterance.frames) if normalised else raw

    def verify(self, name: str, source: Source, text: str, threshold: float) -> bool:
        """The paper sets its threshold afterwards, where the two errors are equal, so none is built in."""
        return self.score(name, source, text) >= threshold

    def normaliser(self, frames: Floats) -> float:
        """log p(speech) per frame, over every speaker and every text."""
        free, everyone = Utterance(frames, None), (*self.speakers.values(), *self._cohort)
        return log_evidence([models.log_likelihood(free) for models in everyone]) / len(frames)

    def utterance(self, source: Source, text: str) -> Utterance:
        frames = self._analyse(read(source))
        if len(frames) < STATES:
            raise InputError("The recording is too short to hold a phoneme.")
        return Utterance(frames, pronounce(text))


def mean_log_likelihood(models: PhonemeModels, utterances: Sequence[Utterance]) -> float:
    """log p(speech | models, text) per frame; -inf if an utterance is too short for its words."""
    return sum(map(models.log_likelihood, utterances)) / sum(len(each.frames) for each in utterances)
