import numpy as np
import pytest

from sayso import pipeline
from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices
from sayso.scorers import embedding as neural
from tests.support.speech import speak

BLOCK = RATE // 50


@pytest.fixture(scope="module")
def sentence():
    path, text = demo_voices()[0].tests[0]
    return read(path), text


def in_a_quiet_room(*pieces):
    """Arrays are sound, and numbers are seconds of pause."""
    sound = np.concatenate([p if np.ndim(p) else np.zeros(int(p * RATE)) for p in pieces])
    return (sound + np.random.default_rng(0).normal(0, 3e-4, len(sound))).astype(np.float32)


def listen_to(engine, text, samples):
    listener = engine.listen(text)
    for at in range(0, len(samples), BLOCK):
        listener.feed(samples[at : at + BLOCK])
        yield listener
        if listener.finished:
            return


def last_word_end_s(engine, samples):
    return np.flatnonzero(engine.hear(samples).speech)[-1] / 100


@pytest.mark.parametrize("seed", range(3))
def test_blocks_of_any_size_give_the_take_that_the_file_does(engine, sentence, seed):
    samples, text = sentence
    listener, whole = engine.listen(text), engine.hear(samples)
    for block in np.split(
        samples, np.sort(np.random.default_rng(seed).integers(len(samples), size=10**seed + 5))
    ):
        listener.feed(block)
        listener.take()

    take = listener.take()
    np.testing.assert_array_equal(take.samples, samples)
    np.testing.assert_allclose(take.scores.states, whole.scores.states, atol=2e-3)
    assert take.vowels == whole.vowels == tuple(engine.spot_vowels(np.array_split(samples, 7)))


def test_vowels_are_reported_within_150_ms_of_their_end(engine, sentence):
    reported = {}
    for listener in listen_to(engine, None, in_a_quiet_room(sentence[0], 0.5)):
        reported = dict.fromkeys(listener.vowels, listener.duration_s) | reported

    assert len(reported) >= 10
    assert max(at_s - vowel.end_s for vowel, at_s in reported.items()) <= 0.15


def test_it_follows_the_words_and_stops_soon_after_the_last(engine, sentence):
    samples, text = in_a_quiet_room(1, sentence[0], 3), sentence[1]
    followed = [(listener.duration_s, listener.words_said) for listener in listen_to(engine, text, samples)]

    assert {said for at_s, said in followed if at_s < 1} == {0}
    assert {said for _, said in followed} == set(range(len(text.split()) + 1))
    assert 0.25 < followed[-1][0] - last_word_end_s(engine, samples) < 0.45


def test_a_reader_who_is_right_so_far_is_given_five_seconds(engine, sentence, voiceprint):
    samples, text = sentence
    cut = int(engine.review(engine.hear(samples), text).heard[3].start_s * RATE)
    *_, patient = listen_to(engine, text, in_a_quiet_room(samples[:cut], 4, samples[cut:], 3))
    *_, given_up = listen_to(engine, text, in_a_quiet_room(samples[:cut], 7))

    assert engine.verify(patient.analysis(), text, voiceprint)
    assert given_up.duration_s == pytest.approx(cut / RATE + 5, abs=0.25)
    assert engine.verify(given_up.analysis(), text, voiceprint).reason == "unfinished"


def test_it_listens_on_through_a_false_start(engine, sentence, voiceprint):
    samples, text = sentence
    cut = int(engine.review(engine.hear(samples), text).heard[3].start_s * RATE)
    sound = in_a_quiet_room(samples[:cut], 0.2, speak("sorry"), 1.5, samples, 3)

    *_, listener = listen_to(engine, text, sound)

    assert 0.25 < listener.duration_s - last_word_end_s(engine, sound) < 0.45
    assert engine.verify(listener.analysis(), text, voiceprint)


@pytest.mark.parametrize(
    "other", ["Could somebody please tell me what time it is", "One two three four five six"]
)
def test_no_word_lights_up_for_other_speech(engine, sentence, voiceprint, other):
    sound = in_a_quiet_room(0.3, speak(other), 4)
    followed = [
        (listener.duration_s, listener.words_said) for listener in listen_to(engine, sentence[1], sound)
    ]

    assert {said for _, said in followed} == {0}
    assert followed[-1][0] == pytest.approx(last_word_end_s(engine, sound) + 2, abs=0.2)
    assert not any(word.passed for word in engine.verify(engine.hear(sound), sentence[1], voiceprint).heard)


def test_it_gives_up_when_nobody_speaks(engine, sentence):
    *_, listener = listen_to(engine, sentence[1], in_a_quiet_room(12))

    assert listener.duration_s == pytest.approx(8, abs=0.05)


@pytest.fixture
def network_runs(monkeypatch):
    """A list that grows with each embedding."""
    runs, embedding = [], neural.embedding_and_distortion
    monkeypatch.setattr(
        neural, "embedding_and_distortion", lambda *arguments: runs.append(1) or embedding(*arguments)
    )
    return runs


@pytest.fixture(scope="module")
def voiceprint(engine):
    return engine.voiceprint([(engine.hear(read(path)), text) for path, text in demo_voices()[0].enrolment])


def take_heard_with_a_head_start(engine, text, samples):
    for listener in listen_to(engine, text, samples):
        listener.work_ahead()
    return listener.analysis()


@pytest.mark.parametrize("prompted", [True, False])
def test_the_voice_is_worked_out_during_the_wait_for_silence(
    engine, sentence, voiceprint, network_runs, prompted
):
    samples, text = in_a_quiet_room(0.5, sentence[0], 3), sentence[1] if prompted else None
    *_, plain = listen_to(engine, text, samples)
    expected = engine.verify_levels(plain.take(), text, voiceprint)
    network_runs.clear()

    take = take_heard_with_a_head_start(engine, text, samples)
    assert len(network_runs) == 1
    assert engine.verify_levels(take, text, voiceprint) == expected
    assert expected["standard"]
    assert len(network_runs) == 1


def test_speech_after_the_head_start_is_judged_with_the_rest(engine, sentence, voiceprint, network_runs):
    listener = engine.listen(None)
    listener.feed(in_a_quiet_room(sentence[0], 1.9))
    listener.work_ahead()
    assert network_runs
    listener.feed(read(demo_voices()[1].tests[0][0]))
    heard = listener.analysis()

    live, filed = (
        engine.verify_levels(each, None, voiceprint) for each in (heard, engine.hear(heard.take.samples))
    )
    assert live["standard"].voice.value == pytest.approx(filed["standard"].voice.value, abs=0.01)


def test_no_work_is_reused_from_other_sound(engine, sentence):
    first, second = (engine.hear(in_a_quiet_room(sentence[0] * gain, 1)) for gain in (1, 0.99))
    earlier = engine.analyse(first)

    later = pipeline.analyse(second, None, None, earlier)
    assert later.voice.extracts["embedding"] is not earlier.voice.extracts["embedding"]


def test_lost_sound_makes_a_retry(engine, sentence, voiceprint):
    *_, listener = listen_to(engine, sentence[1], in_a_quiet_room(sentence[0], 1))
    listener.lose_sound()

    verdict = engine.verify(listener.analysis(), sentence[1], voiceprint)
    assert (verdict.outcome, verdict.reason, verdict.voice) == ("retry", "lost sound", None)
