"""What must never be accepted, and what must make no difference, whatever reaches the library."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import Recognizer, pipeline
from sayso.arrays import RATE
from sayso.audio.files import SUFFIXES, read
from sayso.errors import InputError
from sayso.hmm.ubm import BaumWelchStatistics
from sayso.models.demo_voices import demo_voices
from sayso.scorers import embedding, phonemes
from sayso.text.lexicon import pronounce_if_known
from tests.support.vaults import remembering_engine

HER, HIM, ANOTHER = demo_voices()
TEXT = HER.tests[0][1]


@pytest.fixture(scope="module")
def recognizer():
    with Recognizer.throwaway(engine=remembering_engine()) as recognizer:
        recognizer.enroll("Ada", HER.enrolment, consent=True)
        yield recognizer


@pytest.fixture(scope="module")
def hers():
    return read(HER.tests[0][0])


def notes(rng, time_s):
    """A tune whose notes last as long as syllables and have a voice's pitch and harmonics."""
    pitch_hz = 110 * 2 ** (rng.integers(0, 18, 64)[(time_s * 4).astype(int)] / 12)
    phase = 2 * np.pi * np.cumsum(pitch_hz) / RATE
    return sum(np.sin(k * phase) / k for k in range(1, 12)) * np.exp(-3 * (time_s * 4 % 1))


NOT_SPEECH = {
    "silence": lambda rng, time_s: 0 * time_s,
    "offset": lambda rng, time_s: 1 + 0 * time_s,
    "hiss": lambda rng, time_s: rng.normal(size=len(time_s)),
    "rumble": lambda rng, time_s: np.cumsum(rng.normal(size=len(time_s))),
    "bursts": lambda rng, time_s: rng.normal(size=len(time_s)) * (time_s * 3 % 1 < 0.6),
    "hum": lambda rng, time_s: sum(np.sin(2 * np.pi * 50 * k * time_s) / k for k in range(1, 20)),
    "clicks": lambda rng, time_s: 1.0 * (rng.random(len(time_s)) < 0.001),
    "sweep": lambda rng, time_s: np.sin(2 * np.pi * 300 * time_s**2),
    "music": notes,
}


def sound(kind, seed, length, peak):
    samples = NOT_SPEECH[kind](np.random.default_rng(seed), np.arange(length) / RATE)
    return (samples * peak / max(np.abs(samples).max(), 1e-9)).astype(np.float32), RATE


@pytest.mark.parametrize("kind", NOT_SPEECH)
@settings(max_examples=8)
@given(
    st.integers(0, 99),
    st.integers(1, 900) | st.integers(RATE, 5 * RATE),
    st.sampled_from([1e-30, 1e-3, 0.5, 4]),
)
def test_sound_without_speech_is_never_accepted_or_named(recognizer, kind, seed, length, peak):
    take = recognizer.engine.hear(read(sound(kind, seed, length, peak)))
    assert not recognizer.verify("Ada", take, TEXT)
    assert recognizer.identify(take).name is None


@pytest.mark.parametrize("kind", NOT_SPEECH)
def test_sound_without_speech_is_never_enrolled(recognizer, kind):
    takes = [(sound(kind, seed, 10 * RATE, 0.5), None) for seed in range(3)]
    with pytest.raises(InputError):
        recognizer.enroll(kind, takes, consent=True, trust_voice=True)


def test_everyday_sounds_are_never_accepted_named_or_enrolled(recognizer, shared):
    paths = sorted(path for path in (shared / "noise").iterdir() if path.suffix in SUFFIXES)
    takes = [recognizer.engine.hear(read(path)) for path in paths]
    assert len(takes) > 40
    assert not any(recognizer.verify("Ada", take, TEXT) or recognizer.identify(take) for take in takes)
    with pytest.raises(InputError):
        recognizer.enroll("Noise", [(take, None) for take in takes], consent=True)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e30])
def test_one_impossible_sample_spoils_a_take(recognizer, hers, value):
    with pytest.raises(InputError, match="The recording"):
        recognizer.verify("Ada", (np.append(hers, value), RATE), TEXT)


@pytest.mark.parametrize("share", [0.0, 0.01, 0.3, 0.6])
def test_a_file_cut_short_is_not_accepted(recognizer, hers, tmp_path, share):
    soundfile.write(path := tmp_path / "cut.wav", hers, RATE)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with suppress(InputError):
        assert not recognizer.verify("Ada", path, TEXT)


@settings(max_examples=25)
@given(st.text(max_size=40) | st.lists(st.sampled_from(["a", "the", "oh", "I", "1999", "zoo"])).map(" ".join))
def test_no_other_text_is_accepted_or_breaks_anything(recognizer, hers, text):
    if pronounce_if_known(text):
        assert recognizer.verify("Ada", (hers, RATE), text).outcome == "reject"
    else:
        with pytest.raises(InputError, match=r"holds no words|lexicon"):
            recognizer.verify("Ada", (hers, RATE), text)


def test_text_may_be_typed_in_any_style(recognizer, hers):
    typed = "\ufeff  “" + TEXT.upper().replace("TWELVE", "12").replace(" ", ",\u00a0", 1) + "!”\r\n"
    plain, styled = (recognizer.verify("Ada", (hers, RATE), text) for text in (TEXT, typed))
    assert (styled.outcome, styled.words) == ("accept", plain.words)


@settings(max_examples=6)
@given(st.lists(st.integers(0, 3 * RATE), max_size=60).map(sorted))
def test_the_size_of_the_blocks_makes_no_difference(recognizer, hers, cuts):
    listener = recognizer.engine.listen(TEXT)
    for block in np.split(hers, cuts):
        listener.feed(block)
    live = listener.take()
    heard, filed = (recognizer.verify("Ada", audio, TEXT) for audio in (live, (live.samples, RATE)))
    assert heard.outcome == filed.outcome == "accept"
    assert (heard.voice.value, heard.words.value) == pytest.approx(
        (filed.voice.value, filed.words.value), abs=1e-3
    )


SAVED = {
    "8-bit.wav": lambda x: (x, RATE, "PCM_U8"),
    "studio.flac": lambda x: (soxr.resample(x, RATE, 96_000), 96_000, "PCM_24"),
    "song.mp3": lambda x: (soxr.resample(x, RATE, 44_100), 44_100),
    "vorbis.ogg": lambda x: (x, RATE),
    "dead channel.wav": lambda x: (np.stack([0 * x, x], 1), RATE),
    "inverted channel.wav": lambda x: (np.stack([x, -x], 1), RATE),
    "quiet.wav": lambda x: (x / 100, RATE),
    "offset.wav": lambda x: (x / 2 + 0.3, RATE),
    "padded.wav": lambda x: (np.pad(x, 10 * RATE), RATE),
}


@pytest.mark.parametrize("name", SAVED)
def test_an_ordinary_file_gets_the_verdict_of_a_clean_one(recognizer, tmp_path, name):
    for voice, outcome in ((HER, "accept"), (ANOTHER, "reject")):
        soundfile.write(tmp_path / name, *SAVED[name](read(voice.tests[0][0])))
        assert recognizer.verify("Ada", tmp_path / name, TEXT).outcome == outcome


@pytest.mark.parametrize("impostor", [HIM, ANOTHER], ids=lambda voice: voice.name)
@pytest.mark.parametrize("order", ["before", "after", "around"])
def test_her_recording_does_not_carry_another_speakers_words(recognizer, impostor, order):
    played = np.concatenate([read(path) for path, _ in HER.tests[1:]])
    parts = [played] * (order != "after") + [read(impostor.tests[0][0])] + [played] * (order != "before")
    take = recognizer.engine.hear(np.concatenate(parts))
    assert not recognizer.verify("Ada", take, TEXT)
    assert recognizer.identify(take, TEXT).name is None


def with_one_word_scored(reading, value):
    alignment, unfinished = reading
    shortfalls = alignment.shortfalls.copy()
    shortfalls[3] = value
    return replace(alignment, shortfalls=shortfalls), unfinished


SCORERS = {
    "phoneme": (phonemes, "forward_by_frame", np.full_like),
    "vowel": (BaumWelchStatistics, "ratio", lambda score, value: value),
    "embedding": (embedding, "embedding_and_distortion", lambda found, value: (found[0] * value, found[1])),
    "overlap": (pipeline, "conditions_of", lambda found, value: replace(found, overlap=value)),
    "words": (pipeline, "align_reading", with_one_word_scored),
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # users' programs only print these
@pytest.mark.parametrize(
    ("scorer", "fault"),
    [*product(SCORERS, [np.nan, ZeroDivisionError]), ("phoneme", np.inf), ("vowel", np.inf)],
)
def test_a_broken_scorer_lets_nobody_in(recognizer, hers, monkeypatch, scorer, fault):
    owner, name, spoil = SCORERS[scorer]
    intact, calls = getattr(owner, name), []

    def broken(*arguments):
        calls.append(arguments)
        if fault is ZeroDivisionError:
            raise fault
        return spoil(intact(*arguments), fault)

    def live():
        return recognizer.challenge("Ada").answer((hers, RATE))

    monkeypatch.setattr("sayso.text.prompts.draw", lambda **_: TEXT)
    recognizer.unlock("Ada")
    assert live()
    monkeypatch.setattr(owner, name, broken)
    for judge in (live, lambda: recognizer.identify((hers, RATE), TEXT)):
        with suppress(ZeroDivisionError):
            assert not judge()
    assert len(calls) >= 2
    # An overlap that is not a number cannot be told from two voices; every other fault is Sayso's own.
    assert recognizer.person("Ada").failures == (scorer == "overlap" and fault is not ZeroDivisionError)
