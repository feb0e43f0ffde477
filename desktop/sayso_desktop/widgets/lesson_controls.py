"""The controls of the Papers page. They change a `Lesson`, and show it as it is."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from sayso.text import prompts
from sayso_desktop.theme import font
from sayso_desktop.view_models.papers.lesson import METHODS, Lesson
from sayso_desktop.view_models.papers.steps import PAPERS, STEPS
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import holder, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.slide_view import set_type

_VOICES = {False: "Enrolled people", True: "Demo voices"}
_SUPERSCRIPTS = str.maketrans("12345", "¹²³⁴⁵", "^")
_TYPING_PAUSE_MS = 600
_SMALLEST_TYPE = 0.8
_PADDING_PX = 28


def icon_button(name: str, icon: str, pressed: Callable[[], object]) -> Button:
    button = Button("", pressed, icon=icon)
    button.setAccessibleName(name)
    button.setToolTip(name)
    button.setFixedWidth(38)
    return button


class _SentenceLine(QLineEdit):
    """Its type shrinks until the whole sentence shows."""

    def __init__(self) -> None:
        super().__init__(placeholderText="Sentence")
        self.setAccessibleName("Sentence")
        self._zoom = self._scale = 1.0
        self.textChanged.connect(self._fit)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self.setFixedHeight(round(QFontMetricsF(font(zoom)).height()) + _PADDING_PX // 2 + 2)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        scale, room_px = self._zoom, self.width() - _PADDING_PX
        while scale > _SMALLEST_TYPE and QFontMetricsF(font(scale)).horizontalAdvance(self.text()) > room_px:
            scale = round(scale - 0.1, 1)
        if scale != self._scale:
            self._scale = scale
            set_type(self, scale)


class LessonControls(QObject):
    """The page places the three rows: `choices`, `sentence` and `steps`."""

    changed = Signal()  # what must be computed
    moved = Signal()  # to another slide

    def __init__(self, lesson: Lesson, page: QWidget) -> None:
        super().__init__(page)
        self._lesson = lesson
        self._names: list[str] = []
        self._paper = self._options("Paper", PAPERS, lesson.choose_paper)
        self._voices = self._options("Voices", _VOICES, lesson.use_demo_voices)
        self._claimed = self._options("Claimed speaker", {None: "Claimed speaker"}, lesson.claim)
        self.choices = holder(row(self._paper, self._voices, Label("Claimed:", "muted"), self._claimed))

        self._line = _SentenceLine()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._take_sentence)
        self._line.textEdited.connect(lambda: self._typing.start())
        self._line.returnPressed.connect(self.finish_typing)
        self._line.returnPressed.connect(page.setFocus)
        self.sentence = row(self._line, icon_button("New sentence", "redo", self._draw_sentence))

        methods = {key: method.label for key, method in METHODS.items()}
        self._method = self._options("Models", methods, lesson.choose_method)
        self._series = self._options("Series", {None: "D(ID)⁴"}, lesson.choose_series)
        self._tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self._tabs.setAccessibleName("Step")
        self._tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tabs.currentChanged.connect(self._go_to)
        self._back = icon_button("Back", "back", partial(self.move, -1))
        self._next = icon_button("Next", "forward", partial(self.move, 1))
        self.steps = row(self._tabs, None, self._method, self._series, self._back, self._next, gap_px=6)

    def move(self, by: int) -> None:
        self._lesson.move(by)
        self.moved.emit()

    def set_zoom(self, zoom: float) -> None:
        """The class reads the sentence and the step's name, so they grow with the figures."""
        self._line.set_zoom(zoom)
        set_type(self._tabs, zoom)

    def finish_typing(self) -> None:
        if self._typing.isActive():
            self._take_sentence()

    def show_lesson(self) -> None:
        lesson, steps = self._lesson, STEPS[self._lesson.paper]
        if self._names != lesson.names:
            self._names = lesson.names
            self._claimed.offer({name: name for name in self._names})
        self._series.offer({each: each.translate(_SUPERSCRIPTS) for each in METHODS[lesson.method].series})
        self._paper.pick(lesson.paper)
        self._voices.pick(lesson.demo)
        self._voices.setEnabled(bool(lesson.people))
        self._claimed.pick(lesson.claimed)
        for options, value in ((self._method, lesson.method), (self._series, lesson.series)):
            options.pick(value)
            options.setVisible(lesson.paper == "matsui-furui")
        if not self._typing.isActive() and self._line.text().split() != lesson.text.split():
            self._line.setText(lesson.text)
            self._line.setCursorPosition(0)
        with QSignalBlocker(self._tabs):
            if self._tabs.tabText(0) != steps[0].value:
                while self._tabs.count():
                    self._tabs.removeTab(0)
                for step in steps:
                    self._tabs.addTab(step.value)
            self._tabs.setCurrentIndex(steps.index(lesson.step))
        self._back.setEnabled(lesson.can_move(-1))
        self._next.setEnabled(lesson.can_move(1))

    def _options(self, name: str, offered: Mapping[Any, str], choose: Callable[[Any], None]) -> Options:
        def chosen() -> None:
            choose(options.value)
            self.changed.emit()

        options = Options(name, offered, chosen)
        return options

    def _take_sentence(self) -> None:
        self._typing.stop()
        self._lesson.set_text(self._line.text(), typed=True)
        self.changed.emit()

    def _draw_sentence(self) -> None:
        self._typing.stop()
        self._lesson.set_text(prompts.draw())
        self.changed.emit()

    def _go_to(self, index: int) -> None:
        self._lesson.go_to(STEPS[self._lesson.paper][index])
        self.moved.emit()
