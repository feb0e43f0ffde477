"""Settings: each takes effect at once, and holds for the command line too."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QRadioButton, QScrollArea

from sayso.decision.verdict import FALSE_ACCEPTS, Level
from sayso.system import settings
from sayso.text.phrases import counted, local_time
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import GAP_PX, Card, Part, column, holder, row
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.new_passphrase import choose_passphrase, show_recovery_code
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.question import confirm
from sayso_desktop.widgets.transfer import export_people
from sayso_desktop.widgets.voice_model import VoiceModelPanel

_LEVELS: dict[Level, str] = {
    "convenient": "The right person seldom needs a second try. For a check-in desk or a class.",
    "standard": "Now and then the right person needs a second try. For a second factor.",
    "strict": "Second tries are common on another day or microphone. The rate is extrapolated, not measured.",
}
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_HISTORY_DAYS = (0, 7, 30, 90, 365, 3650)
_GUARDED = "visitors can only verify and be identified, and see no scores, history or files"
_WIDEST_CHARACTERS = 130


@dataclass(frozen=True)
class _Sealed:
    """The settings that the vault holds."""

    level: Level
    history_days: int
    has_passphrase: bool
    has_recovery_code: bool
    last_backup: datetime | None
    calibrated: bool
    calibration_notice: str


class SettingsPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Settings")
        self._levels = {level: QRadioButton(level.title()) for level in _LEVELS}
        self._test = Button("Test", self.primary, icon="microphone")
        self._theme = Options("Theme", _THEMES, lambda: state.change_settings(theme=self._theme.value))
        self._days = Options("Keep the history for", _periods(0), self._choose_days)
        self._guard = Label(role="muted", wrap=True)
        self._set_passphrase = Button(
            "Set…", partial(choose_passphrase, self, self._passphrase_set), icon="lock"
        )
        self._remove_passphrase = Button("Remove", self._unguard, "danger")
        self._new_code = Button("New recovery code…", self._renew_code)
        self._backup, self._calibration = _muted(""), _muted("")
        self._lay_out()
        for level, button in self._levels.items():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(partial(self._choose_level, level))
        state.settings_changed.connect(self._show_theme)
        state.listening.active_changed.connect(self._show_testing)

    def _lay_out(self) -> None:
        recognizer = self.state.recognizer
        where = _muted(f"{recognizer.vault_path}\nIt is sealed with a key kept in {recognizer.key_place}.")
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        unlock = Button(
            "Unlock", partial(self._change, partial(recognizer.unlock, None), "Identify is open.")
        )
        levels = row(*map(self._level_card, _LEVELS), gap_px=24)
        for place in range(len(_LEVELS)):
            levels.setStretch(place, 1)
        back_up = Button("Back up…", partial(export_people, self, None, self._reload), icon="save")
        passphrase = self._new_code, self._remove_passphrase, self._set_passphrase
        microphone = MicrophonePicker(self.state), self._test
        cards = column(
            Card(Label("Security level", "strong"), levels, self._calibration),
            _group(
                _line("Microphone", _muted("Speech should light most bars, but not the last."), *microphone),
                _line("Theme", _muted("For every window of Sayso."), self._theme),
            ),
            Card(Label("Neural voice model", "strong"), VoiceModelPanel(self)),
            _group(
                _line("Operator passphrase", self._guard, *passphrase),
                _line("Backup", self._backup, back_up),
                _line("History", _muted("It holds scores and outcomes, never sound."), self._days),
                _line("Identify lockout", _muted("Prompted identification has one lock for all."), unlock),
                _line("Vault", where),
            ),
            None,
            gap_px=GAP_PX,
        )
        content = holder(cards)
        content.setMaximumWidth(self.fontMetrics().averageCharWidth() * _WIDEST_CHARACTERS)
        scroll = QScrollArea(widgetResizable=True)  # unlike the page's own, it gives wrapped text its height
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(content)
        self.body.addWidget(scroll)

    def _level_card(self, level: Level) -> Part:
        promise = f"Lets in at most 1 impostor in {1 / FALSE_ACCEPTS[level]:,.0f}."
        self._levels[level].setAccessibleDescription(f"{promise} {_LEVELS[level]}")
        return column(self._levels[level], Label(promise, wrap=True), _muted(_LEVELS[level]), None, gap_px=4)

    def entered(self, person: str | None) -> None:
        if settings.load() != self.state.settings:
            self.state.change_settings()  # takes up what the command line has saved
        self._show_theme()
        self._reload()

    def primary(self) -> None:
        if self.state.listening.active:
            self.state.listening.cancel()
        else:
            self.notice.clear()
            self.state.listening.monitor(self.fail)

    def _show_testing(self, active: bool) -> None:
        self._test.relabel(*(("Stop", "stop") if active else ("Test", "microphone")))

    def _show_theme(self) -> None:
        self._theme.pick(self.state.settings.theme)

    def _reload(self) -> None:
        recognizer = self.state.recognizer

        def read(_: Job) -> _Sealed:
            operator, notice = recognizer.operator, recognizer.calibration_notice
            return _Sealed(
                recognizer.level,
                recognizer.history_days,
                operator.has_passphrase,
                operator.has_recovery_code,
                recognizer.last_backup,
                bool(notice or recognizer.calibration),
                notice,
            )

        self.run(read, self._show)

    def _show(self, sealed: _Sealed) -> None:
        self._levels[sealed.level].setChecked(True)
        self._days.offer(_periods(sealed.history_days))
        self._days.pick(sealed.history_days)
        guarded = sealed.has_passphrase
        recovery = "" if sealed.has_recovery_code else " It has no recovery code yet."
        self._guard.setText(f"Set: {_GUARDED}.{recovery}" if guarded else f"Not set. With one, {_GUARDED}.")
        self._set_passphrase.relabel("Change…" if guarded else "Set…", "lock")
        for button in (self._remove_passphrase, self._new_code):
            button.setVisible(guarded)
        made = (
            f"Last made on {local_time(sealed.last_backup)[:-3]}." if sealed.last_backup else "None made yet."
        )
        self._backup.setText(f"{made} It holds everyone's takes, the history, the level and any calibration.")
        self._calibration.setText(sealed.calibration_notice or "The thresholds are fitted to this site.")
        self._calibration.setVisible(sealed.calibrated)
        set_tone(self._calibration, "warning" if sealed.calibration_notice else None)

    def _change(self, change: Callable[[], object], outcome: str) -> None:
        """However it ends, the page then shows what the vault really holds."""

        def done(_: object) -> None:
            self.notice.say(outcome, "good")
            self.state.access.refresh()
            self._reload()

        def failed(error: BaseException) -> None:
            self.fail(error)
            self._reload()

        self.run(lambda _: change(), done, failed=failed)

    def _choose_level(self, level: Level) -> None:
        self._change(partial(self.state.recognizer.set_level, level), f"The level is now {level}.")

    def _choose_days(self) -> None:
        days, recognizer = self._days.value, self.state.recognizer
        outcome = f"Attempts are kept for {counted(days, 'day')}." if days else "No history is kept."
        keep = partial(self._change, partial(recognizer.set_history_days, days), outcome)

        def older(_: Job) -> bool:
            return bool(recognizer.history(until=datetime.now(UTC) - timedelta(days), limit=1))

        def decide(loses_some: bool) -> None:
            if not loses_some:
                keep()
                return
            self._reload()  # until it is confirmed, the old period stands
            which = f"Attempts older than {counted(days, 'day')}" if days else "All attempts"
            confirm(
                self, "Erase old attempts?", f"{which} will be erased for good.", "Erase", keep, danger=True
            )

        self.run(older, decide)

    def _passphrase_set(self) -> None:
        self.notice.say("The operator passphrase is set.", "good")
        self._reload()

    def _renew_code(self) -> None:
        def renew() -> None:
            operator = self.state.recognizer.operator
            self.run(
                lambda _: operator.new_recovery_code(),
                lambda code: show_recovery_code(self, code, self._reload),
            )

        confirm(self, "Make a new recovery code?", "Any earlier code will stop working.", "Make one", renew)

    def _unguard(self) -> None:
        operator = self.state.recognizer.operator
        self._change(partial(operator.set_passphrase, None), "The operator passphrase is removed.")


def _periods(present_days: int) -> dict[int, str]:
    """The usual periods, and any other that the command line has set."""
    return {
        days: f"Keep for {counted(days, 'day')}" if days else "Keep none"
        for days in sorted({*_HISTORY_DAYS, present_days})
    }


def _muted(text: str) -> Label:
    return Label(text, "muted", wrap=True)


def _line(title: str, explanation: Label, *controls: Part) -> Part:
    line = row(column(Label(title, "strong"), explanation, gap_px=2), *controls, gap_px=GAP_PX)
    line.setStretch(0, 1)
    return line


def _group(*lines: Part) -> Card:
    card = Card(*lines)
    card.body.setSpacing(16)
    return card
