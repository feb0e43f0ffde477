"""What the pages that listen to a person have in common."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedWidget, QWidget

from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.layout import column, holder, row
from sayso_desktop.widgets.stage import Stage


class SpeakingPage(Page):
    """Shows one of its `views`, one of which holds the `stage`."""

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
        self.play_back.setVisible(self.idle and self.stage.take is not None and not self.state.access.visitor)

    def show_view(self, view: QWidget) -> None:
        if view is not self.views.currentWidget():
            self.setFocus()
            self.views.setCurrentWidget(view)

    def add_stage_view(
        self,
        left: QWidget,
        right: QWidget,
        shares: tuple[int, int] = (2, 3),
        heights: tuple[int, int] = (1, 1),
    ) -> QWidget:
        """The stage above two panels. `shares` divide the width between those, and `heights` the height."""
        below = row()
        for panel, share in zip((left, right), shares, strict=True):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, panel.sizePolicy().verticalPolicy())
            below.addWidget(panel, share)
        layout = column()
        layout.addWidget(self.stage, heights[0])
        layout.addLayout(below, heights[1])
        return self.add_view(layout)

    def add_view(self, layout: QLayout) -> QWidget:
        view = holder(layout)
        self.views.addWidget(view)
        return view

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
        if self.stage.take is not None:
            self.play(self.stage.take.samples)
