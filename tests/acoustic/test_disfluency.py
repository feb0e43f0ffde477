import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.checks.registry import problem_with
from sayso.decision.verdict import Reason
from sayso.evaluation.corpus import open_corpus
from sayso.models.demo_voices import demo_voices
from tests.support.speech import speak

CORI, JOHN, _ = demo_voices()
TEXT = "The curious penguin borrowed twelve purple candles"


@pytest.fixture(scope="module")
def judge(engine):
    voiceprint = engine.voiceprint([((speak(text), RATE), text) for _, text in CORI.enrolment])
    return lambda *phrases: engine.verify((np.concatenate(list(map(speak, phrases))), RATE), TEXT, voiceprint)


@pytest.mark.parametrize(
    "phrases",
    [
        ("The curious penguin", TEXT),
        ("The curious penguin, sorry,", TEXT),
        ("The curious pen", "The curious penguin borrowed", TEXT),
        ("The curious penguin borrowed twelve yellow, no,", "purple candles"),
        ("The curious pelican", "penguin borrowed twelve purple candles"),
        ("The curious penguin borrowed twelve", "borrowed twelve purple candles"),
        (TEXT, TEXT),
    ],
)
def test_a_stumble_is_accepted_on_the_complete_reading(judge, phrases):
    verdict = judge(*phrases)

    assert verdict
    assert [word.word for word in verdict.heard if word.passed] == TEXT.lower().split()


@pytest.mark.parametrize("count", [3, 4, 6])
def test_stopping_early_is_a_retry_that_is_not_scored(judge, count):
    verdict = judge(" ".join(TEXT.split()[:count]))

    assert (verdict.outcome, verdict.reason, verdict.voice) == ("retry", Reason.UNFINISHED, None)


@pytest.mark.parametrize(
    "phrases",
    [
        ("The curious penguin", "The curious penguin borrowed twelve yellow bicycles"),
        ("The curious penguin", "twelve purple candles"),
        ("twelve purple candles", "The curious penguin borrowed"),
        ("The curious sailor, doctor, monkey,", "borrowed twelve purple candles"),
    ],
)
def test_no_restart_makes_up_for_a_word_that_was_not_said_in_its_place(judge, phrases):
    assert not judge(*phrases)


@pytest.mark.parametrize("share", [0.45, 0.5, 0.55, 0.6, 0.65])
def test_breaking_off_within_a_word_is_a_retry(engine, share):
    path, text = CORI.tests[0]
    samples = read(path)
    broken = np.pad(samples[: int(share * len(samples))], (0, RATE))

    assert problem_with(engine.analyse((broken, RATE), text)) == Reason.UNFINISHED


def test_a_real_reader_who_starts_again_and_finishes_is_not_told_to_finish(engine, shared):
    for test in open_corpus(shared / "books").tests[::90]:
        samples = test.read()
        again = np.concatenate([samples[: len(samples) // 2], np.zeros(RATE // 3, np.float32), samples])

        assert problem_with(engine.analyse((again, RATE), test.text)) is None


def test_another_sentence_that_ends_in_some_of_the_words_is_no_early_stop(engine):
    take = engine.take_of(JOHN.tests[0][0])
    ending = " ".join(JOHN.tests[0][1].split()[-2:])

    assert not engine.analyse(take, f"Our sailor painted nine {ending} beside the museum").unfinished


def test_a_false_start_earns_no_voice_score(engine):
    voiceprint, (path, text) = engine.voiceprint(CORI.enrolment), CORI.tests[0]
    begun, his = read(path)[: int(engine.review(path, text).heard[5].start_s * RATE)], read(JOHN.tests[0][0])

    alone, after = (engine.verify((each, RATE), text, voiceprint) for each in (his, np.append(begun, his)))

    assert after.words.passed
    assert after.heard[0].start_s >= len(begun) / RATE - 0.1
    assert after.voice.value == pytest.approx(alone.voice.value, abs=1)
