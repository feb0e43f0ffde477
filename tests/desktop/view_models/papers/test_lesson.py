import math
from concurrent.futures import CancelledError

import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.errors import InputError
from sayso.papers.fakotakis import VowelSystem
from sayso.papers.matsui_furui import PromptedSystem
from sayso.papers.spotter import Spotter
from sayso.recognizer import Recognizer
from sayso.text.lexicon import pronounce
from sayso_desktop.view_models.papers import roster
from sayso_desktop.view_models.papers.lesson import Lesson, LessonTake
from sayso_desktop.view_models.papers.steps import NO_SENTENCE, NO_TAKE, PAPERS, STEPS, LessonStep
from tests.desktop.classroom import CORI, JOHN, LJ, samples_of, seat, wordless

PATH, TEXT = CORI.tests[0]
PAIR = {"Ben": JOHN.enrolment[:3], "Ada": CORI.enrolment[:3]}


@pytest.fixture
def recognizer(engine):
    with Recognizer(engine=engine) as recognizer:
        yield recognizer


def lesson_of(recognizer, people, paper="matsui-furui"):
    seat(recognizer, people)
    lesson = Lesson(recognizer)
    lesson.set_people(recognizer.people())
    lesson.choose_paper(paper)
    lesson.set_take(LessonTake("take", samples_of(PATH), TEXT))
    return lesson


def slide(lesson, step):
    if not lesson.examination():
        lesson.keep(lesson.recipe, lesson.build(lesson.recipe, lambda *_: None))
    lesson.show(lesson.examination()())
    lesson.go_to(step)
    return lesson.slide


@pytest.mark.parametrize(
    ("method", "kind", "series"),
    [("continuous", "continuous", "D^3"), ("tied", "tied", "D^3"), ("pdi", "tied", "D(ID)^4")],
)
def test_the_scores_are_those_of_the_published_prompted_system(recognizer, method, kind, series):
    lesson, system = lesson_of(recognizer, PAIR), PromptedSystem("lpc", kind, series)
    lesson.choose_method(method)
    for name, takes in PAIR.items():
        system.enroll(name, takes)
    figure = slide(lesson, LessonStep.DECISION).figure
    for bars, normalised in ((figure.raw, False), (figure.normalised, True)):
        assert bars.scores == pytest.approx(
            {name: system.score(name, PATH, TEXT, normalised) for name in PAIR}
        )
    series = slide(lesson, LessonStep.ADAPTATION).figure
    columns = np.array(series.cepstra) - 1
    assert np.array_equal(series.means[0], system.universal.mixtures.means[:, columns])
    assert np.allclose(series.means[-1], system.speakers["Ada"].mixtures.means[:, columns])
    assert series.take[-1] == pytest.approx(figure.raw.scores["Ada"])
    assert series.enrolment[0] < series.enrolment[1] < series.enrolment[-1]


def test_the_vowels_scores_and_gaussians_are_those_of_the_published_vowel_system(recognizer):
    lesson = lesson_of(recognizer, PAIR, "fakotakis")
    system = VowelSystem({name: [path for path, _ in takes] for name, takes in PAIR.items()})
    spotted, ranked, crossing = (slide(lesson, step).figure for step in STEPS["fakotakis"])
    assert spotted.two_classes == Spotter.shipped(2).spot(samples_of(PATH))
    assert spotted.four_classes == Spotter.shipped(4).spot(samples_of(PATH))
    assert (ranked.scores, ranked.marked) == (system.scores(PATH), system.identify(PATH))
    ada = system.speakers["Ada"]
    assert (crossing.own, crossing.others, crossing.threshold) == (ada.own, ada.others, ada.threshold)
    assert crossing.score == ranked.scores["Ada"]


def test_the_decision_needs_the_right_voice_and_the_right_words(recognizer):
    lesson = lesson_of(recognizer, {})
    assert lesson.names == ["Cori", "John", "LJ"]
    assert slide(lesson, LessonStep.DECISION).tone == "good"
    lesson.claim("John")
    assert lesson.slide is None
    assert slide(lesson, LessonStep.DECISION).reading.startswith("Rejected as John")
    lesson.claim("Cori")
    lesson.set_text(CORI.tests[1][1])
    assert slide(lesson, LessonStep.DECISION).tone == "bad"


def test_the_best_path_spells_the_sentence_and_lies_where_the_speech_is(recognizer):
    lesson = lesson_of(recognizer, {})
    figure = slide(lesson, LessonStep.BEST_PATH).figure
    assert [word for word, *_ in figure.words] == TEXT.lower().split()
    assert " ".join(each.label for each in figure.phonemes).endswith("k æ n d ʌ l z")
    assert figure.trellis.shades.shape[1] == len(figure.entries_s) - 1
    hush = np.random.default_rng(0).normal(0, 1e-4, 2 * RATE).astype(np.float32)
    lesson.set_take(LessonTake("later", np.concatenate([hush, samples_of(PATH)]), TEXT))
    later = slide(lesson, LessonStep.BEST_PATH).figure
    assert later.phonemes[5].start_s == pytest.approx(figure.phonemes[5].start_s + 2, abs=0.02)
    assert later.spectrogram.start_s > 1.5


def test_the_chain_needs_no_models(recognizer):
    lesson = Lesson(recognizer)
    lesson.set_text("Two  cats!")
    assert lesson.slide.figure.words == (("two", ("t", "u")), ("cats", ("k", "æ", "t", "s")))
    assert lesson.slide.reading.startswith("2 words → 6 phonemes → 18 states")
    lesson.set_text("two qwzx")
    assert (lesson.slide.figure, "qwzx" in lesson.slide.reading) == (None, True)
    with pytest.raises(InputError, match="qwzx"):
        lesson.prompt()


def test_only_the_vowel_system_takes_free_speech(recognizer):
    lesson = Lesson(recognizer)
    lesson.set_text("")
    assert pronounce(lesson.prompt())
    lesson.choose_paper("fakotakis")
    lesson.set_text("")
    assert lesson.prompt() is None


def test_next_goes_through_the_series_and_on_to_the_following_step(recognizer):
    lesson = lesson_of(recognizer, {})
    lesson.choose_series("ID")
    slide(lesson, LessonStep.CHAIN)
    assert not lesson.can_move(-1)
    seen = []
    while lesson.can_move(1):
        lesson.move(1)
        seen.append((lesson.step.value, getattr(lesson.slide.figure, "stage", None)))
    assert seen == [*(("Adaptation", stage) for stage in range(3)), ("Best path", None), ("Decision", None)]
    for _ in range(2):
        lesson.move(-1)
    assert lesson.slide.reading.startswith("Step 2 of 2 is D")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_demo_voices_join_one_person_and_every_step_has_its_figure(recognizer, paper):
    lesson = lesson_of(recognizer, {"Cori (demo)": LJ.enrolment[:2]}, paper)
    lesson.choose_series("D")
    figures = [slide(lesson, step).figure for step in STEPS[paper]]
    assert None not in figures
    scores = figures[3].raw.scores if paper == "matsui-furui" else figures[1].scores
    assert set(scores) == {"Cori (demo)", "John (demo)", "LJ (demo)"}
    assert "demo voices are registered too" in lesson.notes
    assert lesson.names == ["Cori (demo)"]


def test_takes_without_usable_words_serve_the_vowel_system_alone(recognizer):
    (first, _), (second, _) = LJ.enrolment[:2]
    lesson = lesson_of(recognizer, PAIR | {"Cy": [(first, None), (second, "qwzx"), (second, "cat " * 400)]})
    assert lesson.claimed == "Cy"
    assert "Add some for Cy" in slide(lesson, LessonStep.DECISION).reading
    assert lesson.notes.endswith("whose words are known: Cy.")
    lesson.choose_paper("fakotakis")
    assert set(slide(lesson, LessonStep.IDENTIFICATION).figure.scores) == {"Ada", "Ben", "Cy"}
    assert lesson.notes == ""


def test_a_class_without_any_words_is_told_why(recognizer):
    lesson = lesson_of(recognizer, {name: wordless(takes) for name, takes in PAIR.items()})
    lesson.choose_series("D")
    assert "Add some for Ada" in slide(lesson, LessonStep.ADAPTATION).reading


def test_one_take_is_enough_for_all_but_a_minimum_error_threshold(recognizer):
    lesson = lesson_of(recognizer, PAIR | {"Cy": LJ.enrolment[:1]})
    assert math.isfinite(slide(lesson, LessonStep.DECISION).figure.normalised.threshold)
    lesson.choose_paper("fakotakis")
    assert "Cy" in slide(lesson, LessonStep.IDENTIFICATION).figure.scores
    assert "needs two takes" in slide(lesson, LessonStep.VERIFICATION).reading


def test_steps_say_what_they_lack_and_the_rest_are_still_shown(recognizer):
    lesson = lesson_of(recognizer, {})
    lesson.choose_series("D")
    for samples, text, why in (
        (samples_of(PATH), "", NO_SENTENCE),
        (samples_of(PATH)[: RATE // 2], TEXT, "too short to hold this sentence"),
        (np.zeros(10, np.float32), TEXT, "too short"),
    ):
        lesson.set_take(LessonTake("take", samples, text))
        assert why in slide(lesson, LessonStep.BEST_PATH).reading
        assert slide(lesson, LessonStep.ADAPTATION).figure.take == []
    lesson.choose_paper("fakotakis")
    assert "No vowel" in slide(lesson, LessonStep.IDENTIFICATION).reading
    lesson.take = None
    assert slide(lesson, LessonStep.SPOTTING).reading == NO_TAKE
    assert slide(lesson, LessonStep.VERIFICATION).figure.score is None


def test_a_file_without_words_keeps_a_typed_sentence_but_not_the_last_takes(recognizer):
    lesson, bare = lesson_of(recognizer, {}), LessonTake("bare", samples_of(PATH), "")
    lesson.set_take(bare)
    assert lesson.text == ""
    lesson.set_text("two cats", typed=True)
    lesson.set_take(bare)
    assert lesson.text == "two cats"


def test_of_hundreds_those_enrolled_with_the_claimed_person_are_registered(recognizer):
    lesson = lesson_of(recognizer, {f"Pupil {number:03}": [] for number in range(300)})

    def registered():
        return [int(person.name[-3:]) for person in lesson.recipe.people]

    assert (lesson.claimed, registered()) == ("Pupil 299", list(range(260, 300)))
    assert "40 of the 300 people" in lesson.notes
    lesson.claim("Pupil 260")
    assert registered() == list(range(260, 300))
    lesson.claim("Pupil 100")
    assert len(registered()) == 40
    assert set(registered()) >= set(range(81, 120))


def test_a_cancelled_build_resumes_without_reading_anyone_twice(recognizer, monkeypatch):
    lesson, read, extract = lesson_of(recognizer, PAIR, "fakotakis"), [], roster.extract
    monkeypatch.setattr(roster, "extract", lambda samples: read.append(1) or extract(samples))

    def cancel_after_one(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        lesson.build(lesson.recipe, cancel_after_one)
    assert len(read) == 3
    slide(lesson, LessonStep.IDENTIFICATION)
    assert len(read) == 6


def test_a_deleted_person_leaves_the_lesson(recognizer):
    lesson = lesson_of(recognizer, PAIR | {"Cy": LJ.enrolment[:2]}, "fakotakis")
    slide(lesson, LessonStep.IDENTIFICATION)
    recognizer.delete("Cy")
    lesson.set_people(recognizer.people())
    assert (lesson.slide, lesson.claimed) == (None, "Ada")
    assert set(slide(lesson, LessonStep.IDENTIFICATION).figure.scores) == {"Ada", "Ben"}
