"""What the pages that listen to a person have in common."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedWidget, QWidget

from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.stage import Stage


class SpeakingPage(Page):
    """Shows one of its `views`, one of which holds the `stage`."""

    hears_visitors = False

    def __init__(self, state: AppState, title: str) -> None:
        super().__init__(state, title)
        self.stage = Stage(state, self._begin, self.fail)
        self.stage.phase_changed.connect(self.show_phase)
        self.play_back = Button("Play back", self._play_back, icon="play")
        self.play_back.hide()
        self.stage.extras.addWidget(self.play_back)
        self.views = QStackedWidget()
        self.body.addWidget(self.views)

    @property
    def idle(self) -> bool:
        return self.stage.phase == Phase.IDLE

    def start(self) -> None:
        """The stage's button was pressed between turns."""
        raise NotImplementedError

    def show_phase(self) -> None:
        self.play_back.setVisible(self.idle and self.stage.take is not None)

    def show_view(self, view: QWidget) -> None:
        if view is not self.views.currentWidget():
            self.setFocus()
            self.views.setCurrentWidget(view)

    def add_stage_view(
        self, left: QWidget, right: QWidget, shares: tuple[int, int] = (2, 3), stage_share: int = 1
    ) -> QWidget:
        """The stage above two panels, which divide the width by `shares`."""
        below = row(gap_px=GAP_PX)
        for panel, share in zip((left, right), shares, strict=True):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, panel.sizePolicy().verticalPolicy())
            below.addWidget(panel, share)
        layout = column(gap_px=GAP_PX)
        layout.addWidget(self.stage, stage_share)
        layout.addLayout(below, 1)
        return self.add_view(layout)

    def add_view(self, layout: QLayout) -> QWidget:
        view = holder(layout)
        self.views.addWidget(view)
        return view

    def add_nobody_view(self, icon: str, purpose: str) -> QWidget:
        enrol = Button("Enrol someone", lambda: self.state.go_to("enrol"), "primary", "enrol")
        demo = Button("Hear the demo", lambda: self.state.go_to("demo"), icon="play")
        text = f"{purpose}\nEnrolling takes about a minute."
        return self.add_view(column(Empty(icon, "Nobody is enrolled yet", text, enrol, demo)))

    def primary(self) -> None:
        self.stage.press()

    def escape(self) -> None:
        self.stage.cancel()
        super().escape()

    def left(self) -> None:
        self.stage.cancel()

    def _begin(self) -> None:
        self.notice.clear()
        self.start()

    def _play_back(self) -> None:
        if (take := self.stage.take) is None:
            return
        if self.hears_visitors:  # or the next one at a kiosk could record the voice of the last
            operator = self.state.recognizer.operator
            self.run(lambda _: operator.require("Playing an attempt back"), lambda _: self.play(take.samples))
        else:
            self.play(take.samples)
