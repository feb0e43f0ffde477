"""Text-independent recognition by vowel spotting: Fakotakis, Georgila and Tsopanoglou's whole system."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sayso.acoustic.evidence import Segment
from sayso.arrays import Floats
from sayso.audio.files import Source, read
from sayso.decision.verdict import Gaussian
from sayso.errors import InputError
from sayso.papers.feature_extraction import extract
from sayso.papers.segment_model import STATES, Segments
from sayso.papers.speaker_classifier import SpeakerModel
from sayso.papers.spotter import Spotter, between
from sayso.papers.threshold import fit_gaussian, minimum_error_threshold

_FOLDS = 5


def vowel_frames(frames: Floats, spotted: Iterable[Segment]) -> Segments:
    """The features of the spotted vowels. Raises InputError if there are none."""
    stretches = [stretch for segment in spotted if len(stretch := between(frames, segment)) >= STATES]
    if not stretches:
        raise InputError("No vowel was found in the recording.")
    return Segments.of(stretches)


@dataclass(frozen=True, eq=False)
class Speaker:
    model: SpeakerModel
    own: Gaussian  # intra-speaker scores: each of their takes, by a model trained without it
    others: Gaussian  # inter-speaker scores: the other speakers' takes

    @property
    def threshold(self) -> float:
        return minimum_error_threshold(self.own, self.others)

    @classmethod
    def train(cls, name: str, takes: Mapping[str, Sequence[Segments]]) -> Speaker:
        """Train `name` on their takes. The other speakers' takes give the inter-speaker scores."""
        own = takes[name]
        if len(own) < 2 or len(takes) < 2:
            raise InputError(f"A threshold for {name} needs two takes of theirs, and another speaker.")
        model = SpeakerModel.train(Segments.joined(own))
        others = [model.score(take) for other, theirs in takes.items() if other != name for take in theirs]
        return cls(model, fit_gaussian(held_out_scores(own)), fit_gaussian(others))


def held_out_scores(takes: Sequence[Segments]) -> list[float]:
    """Each take's score by a model trained without it. Training takes score too high to set a threshold."""
    scores = []
    for fold in range(min(_FOLDS, len(takes))):
        rest = [take for index, take in enumerate(takes) if index % _FOLDS != fold]
        model = SpeakerModel.train(Segments.joined(rest))
        scores += [model.score(take) for take in takes[fold::_FOLDS]]
    return scores


class VowelSystem:
    """For study: it checks neither words nor quality, so it must guard nothing."""

    def __init__(self, takes: Mapping[str, Sequence[Source]], spotter: Spotter | None = None) -> None:
        """Enrol two speakers or more, each from two takes or more. Without a spotter, the shipped one."""
        self._spotter = spotter or Spotter.shipped()
        vowels = {name: [self._vowels(take) for take in own] for name, own in takes.items()}
        self.speakers = {name: Speaker.train(name, vowels) for name in vowels}

    def scores(self, source: Source) -> dict[str, float]:
        """Each speaker's log probability per vowel frame."""
        vowels = self._vowels(source)
        return {name: speaker.model.score(vowels) for name, speaker in self.speakers.items()}

    def identify(self, source: Source) -> str:
        """The likeliest speaker. The set is closed: a stranger gets somebody's name."""
        scores = self.scores(source)
        return max(scores, key=scores.__getitem__)

    def verify(self, name: str, source: Source) -> bool:
        if name not in self.speakers:
            raise InputError(f"Nobody named {name!r} is enrolled.")
        speaker = self.speakers[name]
        return speaker.model.score(self._vowels(source)) >= speaker.threshold

    def _vowels(self, source: Source) -> Segments:
        frames = extract(read(source))
        return vowel_frames(frames, self._spotter.locate(frames))
