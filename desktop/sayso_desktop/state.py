"""What the pages share, and the signals by which they learn of each other's changes."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from sayso.errors import SaysoError
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso_desktop.access import Access
from sayso_desktop.jobs import Job, Jobs, explain
from sayso_desktop.listening import Listening
from sayso_desktop.theme import Theme


class AppState(QObject):
    settings_changed = Signal()
    ready_changed = Signal(bool)
    warming = Signal(str, int, int)  # stage, done, total; an empty stage is the end
    fault = Signal(str)  # shown on whichever page is in front
    navigation = Signal(str, object)  # a page's key, and the person to show there or None

    def __init__(self, recognizer: Recognizer) -> None:
        super().__init__()
        self.recognizer = recognizer
        self.settings = settings.load()
        self.ready = False  # whether the models can listen without a wait
        self.theme = Theme(self.settings.theme, self)
        self.jobs = Jobs(self)
        self.listening = Listening(self.jobs, lambda: self.settings.microphone, self)
        self.access = Access(self)
        self._warming: Job | None = None

    def go_to(self, page: str, person: str | None = None) -> None:
        self.navigation.emit(page, person)

    def change_settings(self, **changes: Any) -> None:
        try:
            changed = replace(settings.load(), **changes)  # the command line may have saved some since
            settings.save(changed)
            self.settings = changed
        except SaysoError as error:
            self.fault.emit(str(error))
        self.theme.choose(self.settings.theme)
        self.settings_changed.emit()

    def warm_up(self) -> None:
        """Load the models, then bring voiceprints up to date: at the start, and after a change."""

        def refresh(job: Job) -> None:
            self.recognizer.refresh(partial(job.report, "Updating voiceprints…"), job.cancelled)

        def loaded(_: None) -> None:
            self._warming = self.jobs.start(refresh, ended, failed, self.warming.emit)
            self._set_ready(True)  # a verdict rebuilds the voiceprints that it needs itself

        def ended(_: None) -> None:
            self.warming.emit("", 0, 0)

        def failed(error: BaseException) -> None:
            ended(None)
            self._set_ready(True)  # whatever needs the missing part will say so again
            self.fault.emit(explain(error))

        if self._warming:
            self._warming.cancel()
        self._set_ready(False)
        self.warming.emit("Getting ready…", 0, 0)
        self._warming = self.jobs.start(lambda _: self.recognizer.warm_up(), loaded, failed)

    def close(self) -> None:
        self.access.close()
        self.listening.cancel()
        self.jobs.close()

    def _set_ready(self, ready: bool) -> None:
        self.ready = ready
        self.ready_changed.emit(ready)
