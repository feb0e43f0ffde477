"""The trials that an evaluation got most wrong, to be listened to."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from sayso.evaluation.pieces import timed
from sayso.evaluation.scores import FUSED, WORDS, Kind, Trial
from sayso_desktop.view_models.attempts import OUTCOME_NAMES, OUTCOME_TONES
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import column, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.table import Column, Table, number_column

_KINDS: Mapping[Kind, str] = {
    "genuine": "Right people who scored lowest",
    "impostor": "Impostors who scored highest",
    "replay": "Wrong sentences that fitted best",
    "one-word": "Changed words that fitted best",
}
_NAME_CHARACTERS = 22  # beyond which a name would crowd out the recording's
_SCORES = (
    number_column("Voice", lambda trial: trial.scores[FUSED], "{:.2f}"),
    number_column("Words", lambda trial: trial.scores.get(WORDS), "{:.2f}"),
    Column(
        "At standard",
        lambda trial: OUTCOME_NAMES[trial.outcome],
        "Undecided",
        mark=lambda trial: OUTCOME_TONES[trial.outcome],
    ),
)


class WorstTrials(QWidget):
    def __init__(self, play: Callable[[Trial], object], play_enrolment: Callable[[Trial], object]) -> None:
        super().__init__()
        self._trials: Mapping[Kind, Sequence[Trial]] = {}
        self._kind = Options("Kind of trial", _KINDS, self._show_kind)
        self.table = Table("Worst trials", ())
        self._detail = Label(role="muted", wrap=True)
        tools = row(
            self._kind,
            None,
            Button("Play", lambda: play(self.table.current), "primary", "play"),
            Button("Play the claimed voice", lambda: play_enrolment(self.table.current), icon="play"),
        )
        self.setLayout(column(tools, self.table, self._detail))
        self.table.chosen.connect(self._describe)
        self.table.opened.connect(lambda: play(self.table.current))

    def show_trials(self, trials: Mapping[Kind, Sequence[Trial]]) -> None:
        self._trials = trials
        names = (name for own in trials.values() for t in own for name in (t.recording.speaker, t.claimed))
        widest = max((name[:_NAME_CHARACTERS] for name in names), key=self.fontMetrics().horizontalAdvance)
        self.table.set_columns(
            [
                Column("Recording", lambda trial: trial.recording.path.name + timed(trial.recording.span)),
                Column("Speaker", lambda trial: trial.recording.speaker, widest),
                Column("Claimed", lambda trial: trial.claimed, widest),
                *_SCORES,
            ]
        )
        self._kind.offer({kind: text for kind, text in _KINDS.items() if trials[kind]})
        self._show_kind()

    def _show_kind(self) -> None:
        self.table.show_rows(self._trials[self._kind.value])
        self.table.choose(self.table.rows[0])

    def _describe(self) -> None:
        trial = self.table.current
        lines = [f"Said: “{trial.recording.text}”"] if trial.recording.text else []
        if trial.kind in ("replay", "one-word"):
            lines.append(f"Asked for: “{trial.prompt}”")
        self._detail.setText("\n".join([*lines, trial.message]))
