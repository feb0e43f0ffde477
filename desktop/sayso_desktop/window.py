"""The main window. A page is imported and built on its first visit, so that the window opens at once."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedWidget, QWidget

from sayso.audio import playback
from sayso_desktop.menus import add_menus
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.layout import holder, row
from sayso_desktop.widgets.new_passphrase import choose_passphrase
from sayso_desktop.widgets.question import confirm
from sayso_desktop.widgets.sidebar import Sidebar

# Page "verify" is the class VerifyPage in pages/verify.py. "welcome" and "demo" fill the whole window.
PAGES = ("verify", "identify", "enrol", "explore", "papers", "people", "history", "evaluate", "settings")
VISITORS_PAGES = ("verify", "identify")
SMALLEST = QSize(800, 480)
_ROOMY = QSize(1000, 540)  # a smaller window has only icons in its sidebar


class MainWindow(QMainWindow):
    def __init__(self, state: AppState, *, demo_only: bool = False) -> None:
        super().__init__()
        self.state = state
        self.page: Page | None = None
        self.kiosk: QWidget | None = None
        self._demo_only = demo_only
        self._pages: dict[str, Page] = {}
        self._may_lose_work = False
        self._sidebar = Sidebar(state, PAGES, VISITORS_PAGES)
        self._stack = QStackedWidget()
        self.setCentralWidget(holder(row(self._sidebar, self._stack, gap_px=0)))
        self.setMinimumSize(SMALLEST.boundedTo(self.screen().availableSize() - QSize(0, 40)))
        self.resize(self.screen().availableSize().boundedTo(QSize(1180, 760)))
        if not demo_only:
            add_menus(self, state, PAGES)
        state.navigation.connect(self._go_to)
        state.fault.connect(self._show_fault)
        state.access.changed.connect(self._change_hands)
        state.access.watch()
        self._show_title()

    def explore_a_recording(self) -> None:
        def explore(paths: list[Path]) -> None:
            self.state.go_to("explore")
            self._pages["explore"].dropped(paths)

        choose = partial(choose_recordings, self, explore)
        self.state.access.require(self, "Opening files is for the operator.", choose)

    def start_kiosk(self) -> None:
        """Only the passphrase leads out of a kiosk, so the operator must have one and know it."""
        if self.state.access.has_passphrase:
            self.state.access.require(self, "Starting the kiosk is for the operator.", self._open_kiosk)
        elif self.page:
            choose_passphrase(self.page, self._open_kiosk)

    def _open_kiosk(self) -> None:
        from sayso_desktop.kiosk.window import KioskWindow

        def come_back() -> None:
            kiosk.deleteLater()
            self.kiosk = None
            self.show()
            self.state.access.refresh()
            self.state.go_to("verify")

        self.state.access.sign_out()
        self.kiosk = kiosk = KioskWindow(self.state)
        kiosk.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        kiosk.left.connect(come_back)
        kiosk.open()
        self.hide()

    def leave_page(self) -> None:
        if self.page:
            self.page.left()
        self.state.listening.cancel()
        playback.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.page:
            self.page.keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sidebar.set_narrow(self.size().boundedTo(_ROOMY) != _ROOMY)

    def closeEvent(self, event: QCloseEvent) -> None:
        losses = [loss for page in self._pages.values() if (loss := page.unsaved())]
        self.leave_page()
        if losses and not self._may_lose_work:
            event.ignore()
            text = " ".join(losses)
            ask = partial(confirm, self, "Quit without saving?", text, "Quit", self._quit_anyway, danger=True)
            self.state.access.require(self, "The operator has work here that is not saved.", ask)

    def _quit_anyway(self) -> None:
        self._may_lose_work = True
        self.close()

    def _go_to(self, key: str, person: str | None) -> None:
        access = self.state.access
        if key == "home" and self._demo_only:
            self.close()
        elif key == "home":
            self._open(
                "verify" if self.state.settings.first_run_done or access.visitor else "welcome", person
            )
        elif key in VISITORS_PAGES:
            self._open(key, person)
        else:
            self._mark_pages()  # a click has checked the button of a page that may not open
            access.require(self, "That page is for the operator.", partial(self._open, key, person))

    def _open(self, key: str, person: str | None) -> None:
        self.leave_page()
        if key not in self._pages:
            module = import_module(f"sayso_desktop.pages.{key}")
            self._pages[key] = getattr(module, f"{key.title()}Page")(self.state)
            self._pages[key].unsaved_changed.connect(self._mark_pages)
            self._stack.addWidget(self._pages[key])
        self.page = self._pages[key]
        self._stack.setCurrentWidget(self.page)
        self._sidebar.setVisible(key in PAGES)
        self.page.setFocus()
        self.page.entered(person)
        self._mark_pages()

    def _mark_pages(self) -> None:
        for key in PAGES:
            page = self._pages.get(key)
            unsaved = page is not None and page.unsaved() is not None and not self.state.access.visitor
            self._sidebar.mark(key, current=page is not None and page is self.page, unsaved=unsaved)

    def _change_hands(self) -> None:
        """The operator's pages keep their unsaved work, out of reach until the next sign-in."""
        if self.state.access.visitor and self.page:
            while popup := QApplication.activePopupWidget():
                popup.close()
            for dialog in reversed(self.findChildren(QDialog)):
                if dialog.isVisible():
                    dialog.reject()
            self._open("identify" if self.page is self._pages.get("identify") else "verify", None)
        self._mark_pages()
        self._show_title()

    def _show_title(self) -> None:
        self.setWindowTitle("Sayso (operator signed in)" if self.state.access.signed_in else "Sayso")

    def _show_fault(self, message: str) -> None:
        if self.page:
            self.page.notice.say(message, "bad")
