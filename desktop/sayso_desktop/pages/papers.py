"""The two published systems, step by step, on the enrolled voices or the demo's. It guards nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from sayso.errors import InputError
from sayso.models.demo_voices import demo_voices
from sayso.vault.records import Person
from sayso_desktop.jobs import Job
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.papers.lesson import BuiltModels, Lesson, LessonTake, ModelRecipe
from sayso_desktop.view_models.papers.steps import Slide
from sayso_desktop.view_models.turn import Turn
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.layout import Card, column, row
from sayso_desktop.widgets.lesson_controls import LessonControls, icon_button
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.slide_view import SlideView

_KEY = Qt.Key
_MOVES: dict[int, int] = {_KEY.Key_Left: -1, _KEY.Key_PageUp: -1, _KEY.Key_Right: 1, _KEY.Key_PageDown: 1}
_NAME_PX = 130
_PLAIN_SIZE_PX = 750, 460  # of the page; beyond it, type grows


class PapersPage(SpeakingPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Papers")
        self.setAcceptDrops(True)
        self.lesson = Lesson(state.recognizer)
        self._building: ModelRecipe | None = None
        self._jobs: dict[str, Job] = {}  # brief work under way, by purpose
        self._notes, self._zoom = "", 0.0
        self.controls = LessonControls(self.lesson, self)
        self.controls.changed.connect(self._catch_up_with_choices)
        self.controls.moved.connect(self._show_lesson)
        self.tools.addWidget(self.controls.choices)
        self._recording = self._recordings_menu()
        self._play = icon_button("Play", "play", self._play_take)
        speak = Button("Speak", self.primary, "primary", "microphone")
        self._build = Button("Build the models", partial(self.entered, None), "primary")
        self.slide_view = SlideView(self._build)
        card = Card(self.controls.steps, self.slide_view)
        card.body.setContentsMargins(14, 6, 14, 8)
        card.body.setStretch(1, 1)
        self._slides = self.add_view(
            column(row(self.controls.sentence, self._recording, self._play, speak), card)
        )
        self._speaking = self.add_view(column(self.stage))
        self.busy.active_changed.connect(self._show_lesson)

    def entered(self, person: str | None) -> None:
        def listed(people: list[Person]) -> None:
            self.lesson.set_people(people)
            self._catch_up_with_choices()

        self._start("people", self.state.recognizer.people, listed)
        self._show_lesson()

    def left(self) -> None:
        super().left()
        self.controls.finish_typing()
        for purpose in list(self._jobs):
            self._cancel(purpose)
        self.busy.cancel()

    def escape(self) -> None:
        if self.idle:
            self.busy.cancel()
        super().escape()

    def dropped(self, paths: list[Path]) -> None:
        if paths:
            self.open_take(partial(LessonTake.open, paths[0]))

    def open_take(self, read: Callable[[], LessonTake]) -> None:
        self.notice.clear()
        self.stage.cancel()
        self.controls.finish_typing()
        self._start("take", read, self._use)

    def start(self) -> None:
        self.controls.finish_typing()
        try:
            text = self.lesson.prompt()
        except InputError as error:
            self.fail(error)
            return
        self._cancel("take")
        self._catch_up_with_choices()
        self.stage.reset("Say anything, in any language.")
        self.stage.run(lambda: Turn(text, lambda _: text or ""), self._spoken)

    def show_phase(self) -> None:
        self.show_view(self._slides if self.idle else self._speaking)
        self.controls.choices.setEnabled(self.idle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES and self.idle:
            self.controls.move(_MOVES[event.key()])
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = max(1.0, round(min(self.width() / _PLAIN_SIZE_PX[0], self.height() / _PLAIN_SIZE_PX[1]), 1))
        if zoom != self._zoom:
            self._zoom = zoom
            self.controls.set_zoom(zoom)
            self.slide_view.set_zoom(zoom)
            self.stage.magnify(zoom)

    def _recordings_menu(self) -> MenuButton:
        button = MenuButton("Recording", "open")
        button.items.addAction("Open a recording…", lambda: choose_recordings(self, self.dropped))
        for place, voice in enumerate(demo_voices()):
            button.items.addSeparator()
            for sentence, (_, text) in enumerate(voice.tests):
                read = partial(LessonTake.example, place, sentence)
                button.items.addAction(f"{voice.name}: {text}", partial(self.open_take, read))
        return button

    def _play_take(self) -> None:
        if self.lesson.take:
            self.play(self.lesson.take.samples)

    def _spoken(self, text: str) -> None:
        assert self.stage.take is not None
        self._use(LessonTake("Live take", self.stage.take.samples, text))

    def _use(self, take: LessonTake) -> None:
        self.lesson.set_take(take)
        self._catch_up_with_choices()

    def _catch_up_with_choices(self) -> None:
        """Start whatever work the present choices still lack."""
        lesson, recipe = self.lesson, self.lesson.recipe

        def built(models: BuiltModels) -> None:
            lesson.keep(recipe, models)
            self._catch_up_with_choices()

        self._cancel("slides")
        if lesson.wants_example and "take" not in self._jobs:
            self._start("take", LessonTake.example, self._use)
        if examination := lesson.examination():
            self.busy.cancel()
            self._start("slides", examination, lesson.show)
            self._show_notes()
        elif not (self.busy.active and recipe == self._building):
            self._building = recipe
            self.run(lambda job: lesson.build(recipe, job.report), built, "Building the models")
        self._show_lesson()

    def _start[T](self, purpose: str, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """Run brief work in place of any that has the same purpose."""

        def end(then: Callable[[Any], None], result: object) -> None:
            if self._jobs.get(purpose) is job:  # a result held back during a sign-out may be out of date
                del self._jobs[purpose]
                then(result)
                self._show_lesson()

        self._cancel(purpose)
        job = self._jobs[purpose] = self.run(
            lambda _: work(), partial(end, done), failed=partial(end, self.fail)
        )

    def _cancel(self, purpose: str) -> None:
        if job := self._jobs.pop(purpose, None):
            job.cancel()

    def _show_notes(self) -> None:
        if (notes := self.lesson.notes) != self._notes:
            if notes:
                self.notice.say(notes)
            elif self.notice.text() == self._notes:
                self.notice.clear()
            self._notes = notes

    def _show_lesson(self) -> None:
        take, slide, working = self.lesson.take, self.lesson.slide, self.busy.active or bool(self._jobs)
        self.controls.show_lesson()
        name = (
            self.fontMetrics().elidedText(take.name, Qt.TextElideMode.ElideMiddle, _NAME_PX) if take else ""
        )
        self._recording.relabel(name or "Recording", "open")
        self._recording.setAccessibleName("Recording")
        self._play.setEnabled(take is not None)
        self._build.setVisible(slide is None and not working)
        waiting = Slide("One moment…" if working else "This step needs the speakers' models.")
        self.slide_view.show_slide(self.lesson.step, slide or waiting)
