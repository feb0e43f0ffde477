"""The kiosk's one screen. It shows a `Kiosk`, and hands it taps, keys and verdicts."""

from collections.abc import Callable
from contextlib import closing

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from sayso.decision.verdict import Ranking, Verdict
from sayso.people.visit import KioskObserver
from sayso.recognizer import Recognizer
from sayso.vault.names import MAX_NAME
from sayso_desktop.application import application
from sayso_desktop.jobs import Job, explain
from sayso_desktop.kiosk.banner import Banner
from sayso_desktop.kiosk.keyboard import TouchKeyboard
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.kiosk import Kiosk, Screen
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.button import ENTER_KEYS, Button
from sayso_desktop.widgets.layout import column, holder, row
from sayso_desktop.widgets.stage import Stage

_DESIGN_PX = (800, 480)  # every size below is for this screen, and is scaled to the real one
_STYLE = """
    QLabel {{ font-size: {text}px; }}
    QPushButton, QLineEdit {{ font-size: {key}px; padding: 0 {text}px; }}
    QPushButton, QLineEdit, QFrame[role="card"] {{ border-radius: {radius}px; }}
    TouchKeyboard QPushButton {{ margin: {gap}px; padding: 0; }}
"""
_SIZES_PX = {"text": 17, "key": 20, "radius": 8, "gap": 2}
_LONGEST_LINE = 32767  # characters, as in the dialog where a passphrase is set
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


def run_kiosk(recognizer: Recognizer, observer: KioskObserver) -> None:
    """Until the operator leaves it, or a signal ends it."""
    with application() as app, closing(AppState(recognizer)) as state:
        window = KioskWindow(state, observer)
        window.left.connect(app.exit)
        state.fault.connect(observer.fault)
        window.open()
        state.warm_up()
        try:
            app.exec()
        finally:
            window.stage.cancel()


class KioskWindow(QWidget):
    left = Signal()

    def __init__(self, state: AppState, observer: KioskObserver | None = None) -> None:
        """The vault must have an operator passphrase."""
        super().__init__()
        self.kiosk = Kiosk(state.recognizer, observer)
        self.state = state
        self._signing_in: Job | None = None
        self._may_close = self._rechecking = False
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._time_is_up)
        self._poster, self._banner = Banner(poster=True), Banner(poster=False)
        self.stage = Stage(state, self._turn, self._failed)
        self.stage.button.hide()
        self.stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.stage.phase_changed.connect(self._announce_prompt)
        self._line = QLineEdit()
        self._line.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._line.textChanged.connect(self._restart_timer)
        self._keys = TouchKeyboard(self._line, "Enter", self._submit)
        self._leave = Button("", self._ask_passphrase, "quiet", "lock")
        self._leave.setAccessibleName("Leave the kiosk")
        self._cancel = Button("Cancel", self._clear)
        self._type_name = Button("Type my name", self._ask_name)
        self._again = Button("Try again", lambda: self._change(self.kiosk.try_again), "primary")
        self._entry = holder(row(self._line, Button("Back", self._clear)))
        self._foot = holder(row(self._leave, None, self._cancel, self._type_name, self._again))
        self._layout = column(self._poster, self._banner, self._entry, self.stage, self._keys, self._foot)
        for part in (self._poster, self.stage, self._keys):
            self._layout.setStretchFactor(part, 1)
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)
        for child in self.findChildren(QWidget):  # Space must always reach the kiosk itself
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWindowTitle("Sayso kiosk")
        self._show()

    def open(self) -> None:
        self.setGeometry(self.screen().geometry())  # without a window manager, nothing else sizes it
        self.showFullScreen()
        self.activateWindow()

    # What the visitor does

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._begin()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        screen, key = self.kiosk.screen, event.key()
        if event.isAutoRepeat():
            return
        if key == Qt.Key.Key_Escape and screen not in (Screen.IDLE, Screen.FAULT):
            self._clear()
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_F4, Qt.Key.Key_F11) or (
            key in (Qt.Key.Key_Q, Qt.Key.Key_W) and event.modifiers() & _COMMAND_KEYS
        ):
            self._ask_passphrase()
        elif key in ENTER_KEYS and self._line.isVisible():
            self._submit()
        elif key in (Qt.Key.Key_Space, *ENTER_KEYS):
            self._begin()
        elif event.text().isalpha() and self.kiosk.offers_name:
            self._ask_name()
            self._line.setText(event.text())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_close)
        if not self._may_close:
            self._ask_passphrase()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and not self._may_close:
            if self.isMinimized() or not self.isFullScreen():
                QTimer.singleShot(0, self, self.open)
        elif event.type() == QEvent.Type.ActivationChange and QGuiApplication.platformName() == "xcb":
            # This keeps Alt+Tab and the like from the window manager.
            self.windowHandle().setKeyboardGrabEnabled(self.isVisible())

    def _begin(self) -> None:
        if self.kiosk.can_begin:
            self._change(self.kiosk.begin)

    def _clear(self) -> None:
        self._change(self.kiosk.clear)

    def _ask_name(self) -> None:
        self._change(self.kiosk.ask_name)

    def _ask_passphrase(self) -> None:
        if self.kiosk.screen != Screen.EXIT:
            self._change(self.kiosk.ask_passphrase)

    def _submit(self) -> None:
        typed = self._line.text()
        if self.kiosk.screen == Screen.NAME:
            self._change(lambda: self.kiosk.begin_as(typed))
        elif typed and not self._signing_in:
            self._signing_in = self.state.jobs.start(
                lambda _: self.kiosk.sign_in(typed),
                self._let_out,
                lambda error: self._change(lambda: self.kiosk.ask_passphrase(explain(error))),
            )

    def _let_out(self, _: None) -> None:
        self._may_close = True
        self.timer.stop()
        self._line.clear()
        self.close()
        self.left.emit()

    # What follows from it

    def _change(self, change: Callable[[], object]) -> None:
        """Drop whatever is under way, and go on from the screen that `change` leads to."""
        if self._signing_in:
            self._signing_in.cancel()
            self._signing_in = None
        if self._rechecking:
            self._rechecking = False
            self.state.listening.cancel()
        self.stage.reset("")
        change()
        self._show()
        if self.kiosk.screen == Screen.SPEAKING:
            self.stage.press()

    def _turn(self) -> None:
        self.stage.run(self.kiosk.next_turn, self._judged)

    def _announce_prompt(self) -> None:
        if self.stage.phase == Phase.LISTENING and self.stage.take is None:
            self.kiosk.listening(self.stage.prompt.text)

    def _judged(self, result: Verdict | Ranking) -> None:
        self.kiosk.judged(result)
        self.stage.show_result(result, "Tap for a new sentence.")
        self._show()
        if self.kiosk.screen == Screen.SPEAKING:
            self._turn()

    def _failed(self, error: BaseException) -> None:
        self._change(lambda: self.kiosk.failed(error))

    def _time_is_up(self) -> None:
        def heard(snapshot: Snapshot) -> None:
            if snapshot.duration_s:
                self._clear()

        if self.kiosk.screen == Screen.FAULT:
            self._rechecking = True
            self.state.listening.monitor(self._failed, heard)
        else:
            self._clear()

    # What is shown

    def _show(self) -> None:
        kiosk, screen = self.kiosk, self.kiosk.screen
        typing = screen in (Screen.NAME, Screen.EXIT)
        staged = screen == Screen.SPEAKING or (screen == Screen.RESULT and self.stage.take is not None)
        (self._banner if typing or staged else self._poster).show_statement(kiosk.statement)
        for part, visible in {
            self._poster: not typing and not staged,
            self._banner: typing or staged,
            self.stage: staged,
            self._entry: typing,
            self._keys: typing,
            self._foot: not typing,
            self._cancel: screen == Screen.SPEAKING,
            self._type_name: kiosk.offers_name,
            self._again: kiosk.offers_name,
        }.items():
            part.setVisible(visible)
        self._line.setText("")  # unlike clear(), this leaves nothing for Undo to bring back
        self._line.setEchoMode(
            QLineEdit.EchoMode.Password if screen == Screen.EXIT else QLineEdit.EchoMode.Normal
        )
        self._line.setMaxLength(_LONGEST_LINE if screen == Screen.EXIT else MAX_NAME)
        self._line.setAccessibleName("Operator passphrase" if screen == Screen.EXIT else "Your name")
        self._keys.show_layer("abc", shifted=screen == Screen.NAME)
        (self._line if typing else self).setFocus()
        self._restart_timer()

    def _restart_timer(self) -> None:
        if self.kiosk.shown_s is None:
            self.timer.stop()
        else:
            self.timer.start(round(1000 * self.kiosk.shown_s))

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = max(0.8, min(self.width() / _DESIGN_PX[0], self.height() / _DESIGN_PX[1]))

        def px(size: int) -> int:
            return round(size * scale)

        self.setStyleSheet(_STYLE.format_map({name: px(size) for name, size in _SIZES_PX.items()}))
        self._layout.setContentsMargins(px(14), px(12), px(14), px(10))
        self._layout.setSpacing(px(10))
        self._banner.setFixedHeight(px(112))
        self.stage.body.setContentsMargins(px(16), px(6), px(16), px(6))
        self.stage.status.setFixedHeight(px(24))
        for part in (self._entry, self._foot):
            part.findChildren(QBoxLayout)[0].setSpacing(px(8))
            for control in (part, *part.findChildren(QWidget)):
                control.setFixedHeight(px(50))
        self._leave.setIconSize(QSize(px(22), px(22)))
        for magnified in (self._poster, self._banner, self.stage):
            magnified.magnify(scale)
