"""The dialogs that move people to and from another machine, in a file under a passphrase."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sayso.people.transfer import SUFFIX, Existing
from sayso.vault.records import Imported
from sayso.vault.refusals import NameTaken, WrongPassphrase
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.widgets.new_passphrase import ask_twice
from sayso_desktop.widgets.question import Question, field
from sayso_desktop.widgets.saving import save_as

_MOST_NAMED = 3


def export_people(page: Page, name: str | None, then: Callable[[], object] = lambda: None) -> None:
    """Export one person or, with None, make a backup of everyone."""

    def write(path: Path, passphrase: str) -> None:
        def work(job: Job) -> list[str]:
            return page.state.recognizer.export_people(
                path,
                passphrase,
                None if name is None else [name],
                overwrite=True,  # the file dialog has asked
                progress=partial(job.report, "Exporting…"),
            )

        def done(names: list[str]) -> None:
            page.notice.say(f"Exported {_named(names)} to {path}.", "good")
            then()

        page.run(work, done, "Exporting…")

    def protect(path: Path) -> None:
        besides = "" if name else ", with the history, the level and any calibration"
        text = f"The file will hold recordings of voices{besides}. Importing it will need this passphrase."
        ask_twice(page, f"Export {name or 'everyone'}", text, "Export", partial(write, path))

    save_as(page, "Export people", f"people{SUFFIX}", protect)


class Import:
    """Asks for a file's passphrase, and about names in use.

    `ended` is called on a worker thread whenever people may have arrived, even after a cancel or a fault.
    """

    def __init__(self, page: Page, path: Path, ended: Callable[[], object]) -> None:
        self._page, self._path, self._ended = page, path, ended
        self._passphrase = ""

    def ask(self, complaint: str = "") -> None:
        line = field("Passphrase of the file", secret=True)
        text = f"{self._path.name} opens with the passphrase that it was exported under."
        question = Question(self._page, "Import people", text, line)

        def submit() -> None:
            self._passphrase = line.text()
            question.accept()
            self._read("refuse")

        question.offer("Import", submit)
        if complaint:
            question.complain(complaint)
        question.open()
        line.setFocus()

    def _read(self, existing: Existing) -> None:
        recognizer = self._page.state.recognizer

        def work(job: Job) -> Imported:
            progress = partial(job.report, "Importing…")
            try:
                return recognizer.import_people(
                    self._path, self._passphrase, existing=existing, progress=progress
                )
            finally:
                self._ended()

        self._page.run(work, self._report, "Importing…", failed=self._refused)

    def _refused(self, error: BaseException) -> None:
        if isinstance(error, WrongPassphrase):
            self.ask(str(error))
        elif isinstance(error, NameTaken):
            text = f"{error} Replacing someone erases their takes here, for good. Their history stays."
            question = Question(self._page, "Already enrolled", text)

            def go_on(existing: Existing) -> None:
                question.accept()
                self._read(existing)

            question.offer("Replace", lambda: go_on("replace"), danger=True)
            question.offer("Skip them", lambda: go_on("skip"))
            question.open()
        else:
            self._page.fail(error)

    def _report(self, imported: Imported) -> None:
        fates = {"Added": imported.added, "Replaced": imported.replaced, "Skipped": imported.skipped}
        said = [f"{fate} {_named(names)}." for fate, names in fates.items() if names]
        if imported.restored:
            said.append(f"Also restored: {', '.join(imported.restored)}.")
        self._page.notice.say(" ".join(said), "good")


def _named(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names):,} people"
