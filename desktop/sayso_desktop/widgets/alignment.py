"""A verdict's phoneme tier on a stage. Pointing at a word or phoneme explains it; a click plays it."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from sayso.arrays import RATE, Samples
from sayso.decision.verdict import Verdict
from sayso_desktop.plots.tier import PhonemeTier
from sayso_desktop.view_models.evidence import Stretch, phoneme_tier, word_tier
from sayso_desktop.widgets.stage import Stage

_CONTEXT_S = 0.02  # played on either side, as the shortest phonemes alone are only a click


class AlignmentView(QObject):
    def __init__(self, stage: Stage, play: Callable[[Samples], object]) -> None:
        super().__init__(stage)
        self._stage, self._play = stage, play
        self.tier = PhonemeTier()
        self.tier.hide()
        stage.add_lane(self.tier)
        self.tier.pointed.connect(self._explain)
        self.tier.chosen.connect(self._hear)
        stage.prompt.pointed.connect(self._point_at_word)
        stage.prompt.chosen.connect(self._hear_word)

    def show_verdict(self, verdict: Verdict | None, name: str = "") -> None:
        take = self._stage.take
        if verdict is None or take is None or not verdict.phonemes:
            self.tier.show_tiers([], [])
        else:
            self.tier.show_tiers(phoneme_tier(verdict, name), word_tier(verdict, name))
            self._stage.waveform.show_take(take.samples, take.vowels, self.tier.span_s)
        self.tier.setVisible(bool(self.tier.phonemes))

    def _explain(self, stretch: Stretch | None) -> None:
        self._stage.explain(stretch.explanation if stretch else "")

    def _point_at_word(self, index: int) -> None:
        self.tier.point_at(self.tier.words[index] if 0 <= index < len(self.tier.words) else None)

    def _hear_word(self, index: int) -> None:
        if index < len(self.tier.words):
            self._hear(self.tier.words[index])

    def _hear(self, stretch: Stretch) -> None:
        if (take := self._stage.take) is not None:
            first = max(0, round((stretch.start_s - _CONTEXT_S) * RATE))
            self._play(take.samples[first : round((stretch.end_s + _CONTEXT_S) * RATE)])
