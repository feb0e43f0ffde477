"""The Papers page with a small class on a small screen, and with a large vault on a projector.

Times are processor time: of the whole process for work, and of the window's thread for drawing.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from benchmarks.speed.figures import Row, duration
from benchmarks.speed.material import Material
from sayso import Recognizer
from sayso.audio.files import read
from sayso.vault.database import Database
from sayso.vault.people import NewTake, People
from sayso_desktop.pages.papers import PapersPage
from sayso_desktop.plots.papers.adaptation import GaussiansPlot
from sayso_desktop.state import AppState
from sayso_desktop.view_models.papers.lesson import LessonTake
from sayso_desktop.view_models.papers.roster import MOST_SPEAKERS
from sayso_desktop.view_models.papers.steps import STEPS, LessonStep
from tests.desktop.driving import settle
from tests.support.vaults import QUALITY

HEADER = ("", "3 people, a take of 4 s, 800×480", "1,000 people, a take of 40 s, 1920×1080")
_FRAMES = 20


def rows(material: Material) -> Iterator[Row]:
    application = QApplication.instance() or QApplication([])
    _session(material, 2, 1, (750, 455))  # loads the kernels and the lexicon
    small, large = _session(material, 3, 1, (750, 455)), _session(material, 1000, 10, (1756, 1055))
    application.processEvents()
    return ((what, duration(small[what]), duration(large[what])) for what in small)


def _session(material: Material, people: int, sentences: int, page_px: tuple[int, int]) -> dict[str, float]:
    audio, text = material.long_take(material.speakers[0], sentences)
    with (
        Recognizer(_vault(material, people), engine=material.engine) as recognizer,
        closing(AppState(recognizer)) as state,
        closing(PapersPage(state)) as page,
    ):
        page.resize(*page_px)
        page.show()
        lesson = page.lesson

        def until_shown(choose: Callable[[], object]) -> float:
            started = time.process_time()
            choose()
            page.controls.changed.emit()
            settle(state)
            return time.process_time() - started

        take = LessonTake("take", read(audio), text)
        started = time.process_time()
        page.entered(None)
        settle(state)
        times = {"Read the enrolments and build the PDI models": time.process_time() - started}
        times["Score a take by them"] = until_shown(partial(lesson.set_take, take))
        drawn = [_drawing_s(page, step) for step in STEPS["matsui-furui"]]
        times["A frame of the moving Gaussians"] = _frame_s(page)
        times["Change to continuous models"] = until_shown(partial(lesson.choose_method, "continuous"))
        times["Change to the vowel system"] = until_shown(partial(lesson.choose_paper, "fakotakis"))
        times["Score a take by it"] = until_shown(partial(lesson.set_take, take))
        drawn += [_drawing_s(page, step) for step in STEPS["fakotakis"]]
    return times | {"Draw the slowest step": max(drawn)}


def _drawing_s(page: PapersPage, step: LessonStep) -> float:
    started = time.thread_time()
    page.lesson.go_to(step)
    page.controls.moved.emit()
    QApplication.processEvents()
    page.repaint()
    assert page.slide_view.plots[step][0].isVisible(), f"{step.value} has no figure"
    return time.thread_time() - started


def _frame_s(page: PapersPage) -> float:
    _drawing_s(page, LessonStep.ADAPTATION)
    plot = page.slide_view.plots[LessonStep.ADAPTATION][0]
    assert isinstance(plot, GaussiansPlot)
    page.controls.move(1)
    plot.motion.pause()
    times = []
    for frame in range(1, _FRAMES):
        started = time.thread_time()
        plot.motion.setCurrentTime(plot.motion.duration() * frame // _FRAMES)
        plot.view.viewport().repaint()
        times.append(time.thread_time() - started)
    return median(times)


def _vault(material: Material, size: int) -> Path:
    """The page reads only the people enrolled last, so the others need no takes."""
    path, heard = material.folder / f"papers-{size}.sayso", min(size, MOST_SPEAKERS)
    with closing(Database(path)) as database, (people := People(database)).changing():
        for number in range(size - heard):
            people.add(f"Person {number}", [])
        for number, speaker in enumerate(islice(cycle(material.speakers), heard)):
            takes = [NewTake.of(read(audio), text, QUALITY) for audio, text in speaker.enrolment]
            people.add(f"Pupil {number}", takes)
    return path
