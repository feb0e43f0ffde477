"""Tours the real window for its pictures. The demo voices stand in for people at a microphone."""

import tempfile
from argparse import ArgumentParser
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from scipy.spatial import KDTree

from sayso.arrays import RATE
from sayso.audio import files, playback
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso.text import prompts
from sayso_desktop.ask import AskDialog
from sayso_desktop.kiosk.window import KioskWindow
from sayso_desktop.state import AppState
from sayso_desktop.view_models import draft
from sayso_desktop.view_models.papers.lesson import LessonTake
from sayso_desktop.view_models.papers.steps import LessonStep
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.stage import Stage
from sayso_desktop.window import PAGES, MainWindow
from tests.desktop.choosing import pick
from tests.desktop.driving import click, pixels, settle, type_into, wait_until
from tests.desktop.speaker import Speaker, listens

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZES = ((1120, 700), (800, 480), (1920, 1080))
FRAME_MS = 100


class Tour:
    def __init__(self, state: AppState, patch: pytest.MonkeyPatch, review: Path | None) -> None:
        self.state, self.patch, self.review = state, patch, review
        self.speaker = Speaker(state, patch)
        self.owner, self.colleague, self.stranger = demo_voices()
        self.frames: list[tuple[Image.Image, int]] = []  # of the animation, with how long each stays
        self.window = MainWindow(state)
        self.window.resize(*SIZES[0])
        self.window.show()
        patch.setattr(playback, "play", lambda *_: None)

    def first_run(self) -> None:
        page = self.visit("welcome")
        self.shoot("welcome")
        page.primary()
        click(page, "Check the level")
        self.speaker.say(page.stage, files.read(self.owner.tests[1][0]))
        self.shoot("first-run", keep=True)
        page.primary()
        settle(self.state)
        self.shoot("extras")
        for key in PAGES:
            self.visit(key)
            self.shoot(f"{key}-empty")

    def enrol(self) -> None:
        texts = iter([text for _, text in self.owner.enrolment] + [prompts.draw()])
        self.patch.setattr(draft, "enrolment_prompts", lambda *_: [next(texts)])
        page = self.visit("enrol")
        type_into(page, "Name", self.owner.name)
        click(page, "This person agrees to their voice being stored")
        click(page, "Start reading")
        *firsts, last = (files.read(audio) for audio, _ in self.owner.enrolment)
        for samples in firsts:
            self.speaker.say(page.stage, samples)
        self.say_part(page.stage, last[: 2 * RATE], 0)
        self.shoot("enrol", keep=True)
        self.speaker.say(page.stage, last[2 * RATE :])
        page.escape()
        self.shoot("enrol-paused")
        click(page, "Save now")
        settle(self.state)
        self.shoot("enrol-done")
        self.state.recognizer.enroll(self.colleague.name, self.colleague.enrolment, consent=True)

    def verify(self) -> None:
        page = self.visit("verify", self.owner.name)
        self.shoot("verify-ready")
        self.film(1000)
        self.attempt(*self.owner.tests[0])
        self.shoot("verify", keep=True)
        page.evidence.tabs.setCurrentIndex(1)
        tier = page.alignment.tier
        tier.point_at(max(tier.phonemes, key=lambda each: each.score))
        self.shoot("verify-contributions", keep=True)
        tier.point_at(None)
        page.evidence.tabs.setCurrentIndex(0)
        self.attempt(*self.stranger.tests[1])
        self.shoot("verify-impostor")
        if not self.review:
            self.save_film(IMAGES / "sayso.gif")
        self.attempt(self.owner.tests[0][0], self.owner.tests[2][1])
        self.shoot("verify-replay", keep=True, theme="dark")
        for audio, text in self.owner.tests[1:]:
            self.attempt(audio, text)

    def identify(self) -> None:
        page = self.visit("identify")
        page.primary()
        self.speaker.say(page.stage, files.read(self.colleague.tests[2][0]))
        self.shoot("identify", keep=True)

    def explore(self) -> None:
        page, (audio, text) = self.visit("explore"), self.owner.enrolment[0]
        page.dropped([audio])
        settle(self.state)
        page.view.words.setText(text)
        page.view.words.editingFinished.emit()
        settle(self.state)
        for _ in range(4):
            QTest.keyClick(page.view.timeline, Qt.Key.Key_Right)
        self.shoot("explore", keep=True)
        click(page, "Large chart")
        pick(page, "Reference vowels", "Women")
        self.shoot("vowel-chart", keep=True)

    def papers(self) -> None:
        page = self.visit("papers")
        page.open_take(LessonTake.example)
        settle(self.state)
        page.lesson.claim(self.owner.name)
        page.controls.changed.emit()
        settle(self.state)
        page.lesson.go_to(LessonStep.BEST_PATH)
        page.controls.moved.emit()
        page.notice.clear()
        settle(self.state)
        self.shoot("papers", keep=True)

    def other_pages(self) -> None:
        for key in ("people", "history", "settings"):
            self.visit(key, self.owner.name if key == "people" else None)
            self.shoot(key, keep=True)
        page = self.visit("evaluate")
        page.dropped([self.owner.tests[0][0].parent])
        settle(self.state)
        page.primary()
        settle(self.state)
        page.tabs.setCurrentIndex(1)
        settle(self.state)
        self.shoot("evaluate", keep=True)

    def demo(self) -> None:
        self.visit("demo").escape()
        self.shoot("demo")
        self.visit("verify")

    def visitor(self) -> None:
        self.state.recognizer.operator.set_passphrase("for the pictures")
        self.state.access.admit()
        self.state.access.sign_out()
        self.speaker.answer(self.visit("verify", self.owner.name).stage, *self.owner.tests[0])
        self.shoot("visitor", keep=True)

    def kiosk(self) -> None:
        kiosk, (audio, text) = KioskWindow(self.state), self.owner.tests[1]
        kiosk.resize(800, 480)
        kiosk.show()
        self.speaker.will_be_asked(text)
        QTest.keyClick(kiosk, Qt.Key.Key_Space)
        self.speaker.say(kiosk.stage, files.read(audio))
        kiosk.timer.stop()
        self.shoot("kiosk", keep=True, widget=kiosk)
        kiosk.hide()

    def ask(self) -> None:
        audio, text = self.owner.tests[0]
        self.speaker.will_be_asked(text)
        name, purpose = self.owner.name, "Deploy to production"
        begin = partial(self.state.recognizer.challenge, name, purpose=purpose)
        dialog = AskDialog(self.state, begin, name, purpose, 59, lambda _: None)
        dialog.show()
        self.say_part(dialog.stage, files.read(audio)[: 2 * RATE], 0)
        self.shoot("ask", keep=True, widget=dialog)
        dialog.reject()

    def visit(self, key: str, person: str | None = None):
        self.state.go_to(key, person)
        settle(self.state)
        return self.window.page

    def attempt(self, audio: Path, text: str) -> None:
        stage, samples = self.window.page.stage, files.read(audio)
        self.speaker.will_be_asked(text)
        stage.press()
        listens(stage)
        self.film(700)
        step = RATE * FRAME_MS // 1000
        for start in range(0, len(samples), step):
            if stage.phase == Phase.LISTENING:
                self.say_part(stage, samples[start : start + step], start)
                self.film(FRAME_MS)
        if stage.phase == Phase.LISTENING:
            self.speaker.say(stage, samples[:0])
        settle(self.state)
        self.film(3500)

    def say_part(self, stage: Stage, samples: np.ndarray, said: int) -> None:
        """Go on from sample `said`, and wait until the stage shows it."""
        shown = []
        listens(stage)
        connection = stage.heard.connect(lambda heard: shown.append(round(heard.duration_s * RATE)))
        self.speaker.utter(samples)
        wait_until(lambda: said + len(samples) in shown or stage.phase != Phase.LISTENING)
        stage.disconnect(connection)

    def shoot(
        self, name: str, keep: bool = False, theme: str = "light", widget: QWidget | None = None
    ) -> None:
        """Only pictures to `keep` go into the docs."""
        if self.review:
            for look in ("dark", "light"):
                for size in reversed(SIZES):
                    self.window.resize(*size)
                    self.picture(widget, look).save(self.review / f"{name}-{look}-{size[0]}.png")
        elif keep:
            self.picture(widget, theme).save(IMAGES / f"{name}.png", optimize=True)

    def picture(self, widget: QWidget | None, theme: str) -> Image.Image:
        if theme != self.state.settings.theme:
            self.state.change_settings(theme=theme)
        for _ in range(3):  # a change of layout takes a round for each level of nesting
            QApplication.processEvents()
        return Image.fromarray(pixels(widget or self.window).astype(np.uint8))

    def film(self, stay_ms: int) -> None:
        if not self.review:
            self.frames.append((self.picture(None, "light"), stay_ms))

    def save_film(self, path: Path) -> None:
        pictures, stays_ms = zip(*self.frames, strict=True)
        # Pillow's own mapping to a palette is too coarse to tell the cards from the window behind them.
        codes = np.stack(
            [np.asarray(picture) @ np.array([1 << 16, 1 << 8, 1], np.int32) for picture in pictures]
        )
        used, counts = np.unique(codes, return_counts=True)
        colours = used[:, None] >> [16, 8, 0] & 255
        palette = colours[np.argsort(-counts)[:255]]
        nearest = KDTree(palette).query(colours)[1].astype(np.uint8)
        first, *rest = frames = [Image.fromarray(nearest[np.searchsorted(used, each)]) for each in codes]
        for frame in frames:
            frame.putpalette(palette.astype(np.uint8).tobytes())
        first.save(path, save_all=True, append_images=rest, duration=stays_ms, loop=0)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--review", type=Path, metavar="FOLDER", help="every view, in both themes and three sizes"
    )
    review = parser.parse_args().review
    (review or IMAGES).mkdir(parents=True, exist_ok=True)
    QApplication(["sayso"])
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAYSO_HOME", home)
        patch.delenv("SAYSO_VOICE_MODEL", raising=False)
        with Recognizer.throwaway() as recognizer, closing(AppState(recognizer)) as state:
            state.warm_up()
            tour = Tour(state, patch, review)
            tour.first_run()
            tour.enrol()
            tour.verify()
            tour.identify()
            tour.explore()
            tour.papers()
            tour.other_pages()
            if review:
                tour.demo()
            tour.visitor()
            tour.kiosk()
            tour.ask()


if __name__ == "__main__":
    main()
