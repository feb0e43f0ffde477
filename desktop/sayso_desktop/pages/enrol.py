"""Teach Sayso a voice, or give it more of one that it knows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from sayso.decision.verdict import Review
from sayso.people.enrolment import Enrolment
from sayso.pipeline import Analysis
from sayso.text.phrases import counted
from sayso.vault.records import Profile
from sayso.vault.refusals import DifferentVoice, NameTaken
from sayso_desktop.jobs import Job, explain
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.draft import Draft, DraftTake
from sayso_desktop.view_models.importing import import_takes
from sayso_desktop.view_models.turn import Turn
from sayso_desktop.view_models.wording import some_of
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.consent import ConsentForm
from sayso_desktop.widgets.draft import DraftProgress, DraftTakes
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.layout import column, row
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.question import confirm

_NAME_PX = 280
_HINT = "Press Space, then read each sentence as it appears."


class EnrolPage(SpeakingPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Enrol")
        self.setAcceptDrops(True)
        self.draft = Draft("")
        self._waiting_files: list[Path] = []  # dropped before the form was filled in
        self._comparing: Job | None = None
        self._start_over = Button("Start over", lambda: self._discard(self._show_form), "quiet")
        self.tools.addWidget(self._start_over)
        self.tools.addWidget(MicrophonePicker(state))

        self._form = ConsentForm(self.primary, lambda: self._submit(self._choose_files))
        self._form_view = self.add_view(column(None, row(None, self._form, None), None))

        self._skip = Button("Another sentence", self._skip_sentence)
        self._save_early = Button("Save now", self._save)
        self._more = Button("Read one more", self._read, icon="microphone")
        for button in (self._skip, self._save_early, self._more):
            self.stage.extras.addWidget(button)
        self.takes = DraftTakes(self._hear, self._redo, self._drop, self._choose_files)
        self.progress = DraftProgress()
        self._working = self.add_stage_view(self.takes, self.progress, (3, 2), (5, 4))
        for widget in (self._working, self._start_over):
            self.busy.active_changed.connect(widget.setDisabled)

        again = Button("Enrol someone else", self._show_form)
        self._go_on = Button("Read the rest", lambda: self._add_to(self.draft.name), icon="microphone")
        verify = Button("Try it now", self.primary, "primary", "verify")
        self._done = Empty("good", "", "", verify, self._go_on, again)
        self._done_view = self.add_view(column(self._done))
        self._show_form()

    def entered(self, person: str | None) -> None:
        if person is not None and person != self.draft.name:
            self._discard(lambda: self._add_to(person))
        elif person is not None and not self.draft.entries:
            self._add_to(person)
        elif not self.draft.entries and (
            self.draft.adding or self.views.currentWidget() is not self._working
        ):
            self._show_form()

    def unsaved(self) -> str | None:
        takes = counted(len(self.draft.entries), "take")
        return f"{takes} of {self.draft.name} will be lost." if self.draft.entries else None

    def primary(self) -> None:
        if self.views.currentWidget() is self._form_view:
            self._submit(self.stage.press)
        elif self.views.currentWidget() is self._done_view:
            self.state.go_to("verify", self.draft.name)
        elif not self.busy.active:
            super().primary()

    def start(self) -> None:
        if self.draft.complete:
            self._save()
        else:
            self._read()

    def escape(self) -> None:
        self.draft.keep_old_take()
        super().escape()
        self.show_phase()

    def dropped(self, paths: list[Path]) -> None:
        if self.busy.active:
            self.notice.say("Sayso is still busy. Drop these files again in a moment.", "warning")
            return
        if self.views.currentWidget() is self._working:
            self._import(paths)
            return
        if self.views.currentWidget() is self._done_view:
            self._show_form()
        self._waiting_files = paths
        self.notice.say(f"{counted(len(paths), 'file')} will be imported once this form is filled in.")
        self.primary()

    def show_phase(self) -> None:
        draft, idle = self.draft, self.idle
        if idle and self.stage.take is None and self.stage.prompt.text:
            self.stage.prompt.show_hint(_HINT)  # nobody is listening to the sentence
        self._skip.setVisible(bool(self.stage.prompt.text) and not draft.complete)
        self._save_early.setVisible(idle and draft.can_save and not draft.complete)
        self._more.setVisible(idle and draft.complete)
        if draft.complete:
            self.stage.offer("Save", "good")
        else:
            self.stage.offer("Read", note=draft.caption)

    def _show_draft(self) -> None:
        name = self.title.fontMetrics().elidedText(self.draft.name, Qt.TextElideMode.ElideRight, _NAME_PX)
        self.title.setText(f"Add takes to {name}" if self.draft.adding else f"Enrol {name}")
        self._start_over.show()
        self.stage.reset(_HINT)
        self._changed()
        self.show_view(self._working)

    # The form

    def _show_form(self) -> None:
        self.draft, self._waiting_files = Draft(""), []
        self.unsaved_changed.emit()
        self.stage.reset(_HINT)
        self.notice.clear()
        self.title.setText("Enrol")
        self._start_over.hide()
        self._form.reset()
        self.show_view(self._form_view)
        self._form.name.setFocus()

    def _submit(self, then: Callable[[], object]) -> None:
        name, recognizer = self._form.name.text().strip(), self.state.recognizer

        def look_up(_: Job) -> Profile | None:
            return recognizer.person(name) if recognizer.find(name) else None

        def begin(draft: Draft) -> None:
            self.draft = draft
            self.notice.clear()
            self._show_draft()
            files, self._waiting_files = self._waiting_files, []
            if files:
                self._import(files)
            else:
                then()

        def found(profile: Profile | None) -> None:
            if profile is None:
                begin(Draft(name, entries=self.draft.entries))
                return
            text = "If this is the same person, add takes. If not, choose another name."
            add = partial(begin, Draft.adding_to(profile, self.draft.entries))
            confirm(self, f"{profile.person.name} is already enrolled", text, "Add takes", add)

        if self._form.check():
            self.run(look_up, found, failed=lambda error: self._form.complain(explain(error)))

    def _add_to(self, name: str) -> None:
        def begin(profile: Profile) -> None:
            self.draft = Draft.adding_to(profile)
            self._show_draft()

        self.run(lambda _: self.state.recognizer.person(name), begin)

    def _discard(self, then: Callable[[], object]) -> None:
        if loss := self.unsaved():
            self.stage.cancel()
            confirm(self, "Discard this enrolment?", loss, "Discard", then, danger=True)
        else:
            then()

    # Takes

    def _read(self) -> None:
        draft, recognizer = self.draft, self.state.recognizer

        def prepare() -> Turn[tuple[Analysis, Review]]:
            text = draft.sentence()
            return Turn(text, lambda analysis: (analysis, recognizer.review(analysis, text)))

        self.stage.run(prepare, lambda both: self._reviewed(*both))

    def _reviewed(self, analysis: Analysis, review: Review) -> None:
        self.stage.prompt.mark(review.heard)
        if review.problem is not None:
            go_on = self.draft.refuse_read(review.problem) and self.isVisible()
            step = "" if go_on else " Press Space to read it again."
            self.notice.say(f"{review.message} {review.advice}{step}", "warning")
            if go_on:
                self._read()
        else:
            self.notice.clear()
            self.draft.add_read(analysis, self.stage.prompt.text)
            self._changed()
            if not self.draft.complete and self.isVisible():
                self._read()

    def _skip_sentence(self) -> None:
        self.notice.clear()
        self.draft.skip_sentence()
        self._read()

    def _hear(self, entry: DraftTake) -> None:
        self.stage.reset(entry.label)
        self.stage.show_take(entry.take)
        self.play(entry.take.samples)

    def _redo(self, entry: DraftTake) -> None:
        self.notice.clear()
        self.draft.redo(entry)
        self._read()

    def _drop(self, entry: DraftTake) -> None:
        self.notice.clear()
        self.draft.drop(entry)
        self.stage.reset(_HINT)
        self._changed()

    def _choose_files(self) -> None:
        self.stage.cancel()
        choose_recordings(self, self._import, many=True)

    def _import(self, paths: list[Path]) -> None:
        draft = self.draft  # they are this person's, whoever is on the page by the time they are read

        def done(result: tuple[list[DraftTake], list[str]]) -> None:
            entries, problems = result
            draft.entries += entries
            self._changed()
            if problems:
                self.notice.say(some_of(problems), "warning")

        self.notice.clear()
        self.stage.reset(_HINT)
        self.run(lambda job: import_takes(self.state.recognizer, paths, job.report), done, "Reading…")

    def _changed(self) -> None:
        draft, entries, recognizer = self.draft, list(self.draft.entries), self.state.recognizer

        def compared(odd: list[int]) -> None:
            suspects = {entries[index] for index in odd}
            if suspects - draft.odd:
                text = "A take sounds like another voice than the rest. Hear it, then redo it or drop it."
                self.notice.say(text, "warning")
            draft.odd = suspects
            self.takes.show_draft(draft)

        self.takes.show_draft(draft)
        self.progress.show_draft(draft)
        self.unsaved_changed.emit()
        if draft.complete:
            self.stage.prompt.show_hint("That is enough. Press Space to save.")
        self.show_phase()
        if self._comparing:
            self._comparing.cancel()
        if entries:
            self._comparing = self.run(
                lambda _: recognizer.odd_takes([each.analysis for each in entries]), compared
            )

    # Saving

    def _save(self, trust_voice: bool = False) -> None:
        draft = self.draft
        takes = [(entry.analysis, entry.text) for entry in draft.entries]

        def work(_: Job) -> Enrolment:
            return self.state.recognizer.enroll(
                draft.name, takes, consent=True, add=draft.adding, trust_voice=trust_voice
            )

        def refused(error: BaseException) -> None:
            if isinstance(error, DifferentVoice):
                text = f"Add them only if you are sure: whoever spoke could then pass as {draft.name}."
                heading = f"These takes do not sound like {draft.name}"
                confirm(self, heading, text, "Add anyway", lambda: self._save(True), danger=True)
            elif isinstance(error, NameTaken):
                self.show_view(self._form_view)
                self._form.complain(f"{error} The takes are kept.")
            else:
                self.fail(error)

        self.setFocus()
        self.run(work, self._saved, "Making the voiceprint…", failed=refused, cancellable=False)

    def _saved(self, enrolment: Enrolment) -> None:
        person, used = enrolment.person, counted(enrolment.takes_used, "take")
        self._done.heading.setText(
            f"Added {used} to {person.name}" if self.draft.adding else f"{person.name} is enrolled"
        )
        takes = counted(len(person.take_ids), "take")
        self._done.text.setText(f"The voiceprint rests on {takes} and {person.speech_s:.0f} s of speech.")
        self._go_on.setVisible(not self.draft.complete)
        self.draft = Draft(person.name)
        self.unsaved_changed.emit()
        self.stage.reset(_HINT)
        self.title.setText("Enrol")
        self._start_over.hide()
        self.notice.clear()
        if enrolment.notes:
            self.notice.say(some_of([note.message for note in enrolment.notes]), "warning")
        self.show_view(self._done_view)
