"""Asks for a passphrase that is being chosen: the operator's, with its recovery code, or any other."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QWidget

from sayso.errors import InputError
from sayso.vault.seal import long_enough
from sayso_desktop.pages.page import Page
from sayso_desktop.widgets.question import Question, field


def ask_twice(parent: QWidget, heading: str, text: str, action: str, then: Callable[[str], object]) -> None:
    first, second = field("New passphrase", secret=True), field("The same again", secret=True)
    question = Question(parent, heading, text, first, second)

    def submit() -> None:
        try:
            passphrase = long_enough(first.text())
        except InputError as error:
            question.complain(str(error))
            return
        if first.text() != second.text():
            question.complain("The two are not the same.")
            return
        question.accept()
        then(passphrase)

    question.offer(action, submit)
    question.open()
    first.setFocus()


def choose_passphrase(page: Page, then: Callable[[], object]) -> None:
    """Set or change the operator passphrase, and show its recovery code."""

    def done(code: str | None) -> None:
        page.state.access.refresh()
        assert code is not None
        show_recovery_code(page, code, then)

    def chosen(passphrase: str) -> None:
        page.run(lambda _: page.state.recognizer.operator.set_passphrase(passphrase), done)

    text = (
        "Whoever does not know it can only verify and be identified, and sees no scores, history or files. "
        "You will get a recovery code, in case it is forgotten."
    )
    ask_twice(page, "Operator passphrase", text, "Set passphrase", chosen)


def show_recovery_code(parent: QWidget, code: str, then: Callable[[], object]) -> None:
    line = field("Recovery code")
    line.setText(code)
    line.setReadOnly(True)
    line.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    text = (
        "Write it down and keep it away from this machine. It resets a forgotten operator passphrase, "
        "and will not be shown again. Any earlier code no longer works."
    )
    question = Question(parent, "Your recovery code", text, line, dismiss="I have kept it")
    question.finished.connect(lambda: then())
    question.open()
