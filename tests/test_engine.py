import gc
import random
import weakref

import numpy as np
import pytest

from benchmarks.attacks import speakers_in
from sayso.arrays import RATE
from sayso.audio import degrade
from sayso.audio.files import read
from sayso.audio.noises import coloured
from sayso.decision.verdict import Reason
from sayso.engine import Engine
from sayso.features.mel import HOP
from sayso.models.demo_voices import demo_voices
from sayso.scorers.voiceprint import Gallery
from sayso.text import prompts
from sayso.text.tables import read_table
from tests.support.speech import speak

CORI, JOHN, LJ = demo_voices()
TEXT = CORI.tests[0][1]


def enrol(engine, takes, through=lambda samples: samples):
    return engine.voiceprint([(engine.hear(through(read(path))), text) for path, text in takes])


def gallery_of(people):
    return Gallery({name: own.sketch for name, own in people.items()}, people.get)


@pytest.fixture(scope="module")
def cori(engine):
    return enrol(engine, CORI.enrolment)


@pytest.fixture(scope="module")
def said():
    return read(CORI.tests[0][0])


@pytest.fixture(scope="module")
def pieces(engine, said, cori):
    """Her sentence, cut before each word."""
    heard = engine.verify(engine.hear(said), TEXT, cori).heard
    return np.split(said, [int(word.start_s * RATE) for word in heard[1:]])


def test_every_word_gets_a_time_and_a_score(engine, said, cori):
    verdict = engine.verify(engine.hear(said), TEXT, cori)

    assert verdict
    assert [word.word for word in verdict.heard] == TEXT.lower().split()
    times = [time_s for word in verdict.heard for time_s in (word.start_s, word.end_s)]
    assert times == sorted(times)
    assert set(verdict.methods) == {"phoneme", "vowel", "embedding"}


def test_warming_up_changes_no_verdict(engine, said, cori):
    warmed = Engine()
    warmed.warm_up()

    assert warmed.verify(warmed.hear(said), TEXT, cori) == engine.verify(engine.hear(said), TEXT, cori)


def test_an_exchanged_word_is_the_one_named(engine, said, cori):
    verdict = engine.verify(engine.hear(said), TEXT.replace("penguin", "sailor"), cori)

    assert verdict.reason == Reason.WRONG_WORDS
    assert [word.word for word in verdict.heard if not word.passed] == ["sailor"]
    assert verdict.voice.passed


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 6), (0, 1, 2, 3, 5, 4, 6), (0, 1, 2, 3, 4, 5), (0, 1)])
def test_skipped_and_reordered_words_fail(engine, pieces, cori, order):
    take = engine.hear(np.concatenate([pieces[at] for at in order]))

    assert not engine.verify(take, TEXT, cori)


def test_a_pause_a_breath_and_an_um_do_not(engine):
    voice = engine.voiceprint([(engine.hear(speak(text)), text) for _, text in CORI.enrolment])
    breath = degrade.band_limited(np.random.default_rng(0).normal(0, 0.004, RATE // 3), 500, 3000)
    parts = (
        speak("The curious penguin"),
        np.zeros(RATE),
        breath,
        speak("um"),
        speak("borrowed twelve purple candles"),
    )

    assert engine.verify(engine.hear(np.concatenate(parts, dtype=np.float32)), TEXT, voice)


@pytest.mark.parametrize("first", [True, False])
def test_her_voice_beside_another_persons_words_gets_nobody_in(engine, said, cori, first):
    for words, extra in ((read(LJ.tests[0][0]), read(CORI.tests[1][0])), (said, read(LJ.tests[1][0]))):
        take = engine.hear(np.concatenate([words, extra] if first else [extra, words]))

        assert engine.verify(take, TEXT, cori).outcome == "reject"


@pytest.mark.parametrize("length_s", [0.3, 0.5])
def test_scraps_of_her_voice_joined_to_an_impostors_words_earn_next_to_nothing(engine, said, cori, length_s):
    def spoken(samples):
        first, last = np.flatnonzero(engine.hear(samples).speech)[[0, -1]] * HOP
        return samples[first:last]

    words, hers = spoken(read(JOHN.tests[0][0])), spoken(read(CORI.tests[1][0]))
    before, after = np.resize(hers[RATE // 2 :], (2, int(length_s * RATE)))
    alone, joined = (
        engine.verify(engine.hear(np.pad(samples, RATE // 2)), TEXT, cori)
        for samples in (words, np.concatenate([before, words, after]))
    )

    assert joined.words.passed
    assert joined.voice.value < alone.voice.value + 1.5


def test_gain_offset_and_padding_change_nothing(engine, said, cori):
    plain, *others = (
        engine.verify(engine.hear(samples), TEXT, cori)
        for samples in (said, said / 300, said + np.float32(0.2), np.pad(said, 20 * RATE))
    )

    for other in others:
        assert other
        assert other.voice.value == pytest.approx(plain.voice.value, abs=1)


def test_the_telephone_works_on_either_side(engine, said, cori):
    by_telephone = enrol(engine, CORI.enrolment, degrade.telephone)
    impostor = engine.hear(degrade.telephone(read(LJ.tests[0][0])))

    assert set(by_telephone.views) == {"narrow"}
    assert engine.verify(engine.hear(degrade.telephone(said)), TEXT, cori)
    assert engine.verify(engine.hear(said), TEXT, by_telephone)
    assert not engine.verify(impostor, TEXT, cori)
    assert not engine.verify(impostor, TEXT, by_telephone)


def test_takes_without_text_enrol_too(engine, said):
    untold = enrol(engine, [(path, None) for path, _ in CORI.enrolment])

    assert engine.verify(engine.hear(said), TEXT, untold)
    assert not engine.verify(engine.hear(read(LJ.tests[0][0])), TEXT, untold)


def test_a_take_in_another_voice_is_the_odd_one(engine):
    takes = [engine.hear(read(path)) for path, _ in CORI.enrolment[:4]]

    assert engine.odd_takes(takes) == []
    assert engine.odd_takes([*takes[:2], engine.hear(read(LJ.enrolment[0][0])), *takes[2:]]) == [2]
    assert engine.odd_takes(takes[:2] + [engine.hear(read(path)) for path, _ in LJ.enrolment[2:4]]) in (
        [0, 1],
        [2, 3],
    )


def test_someone_more_alike_turns_an_acceptance_down(engine, said, cori):
    take, twin = engine.hear(said), enrol(engine, CORI.enrolment[:3] + CORI.tests[:1])

    assert engine.verify(take, TEXT, cori, others=gallery_of({"John": enrol(engine, JOHN.enrolment[:3])}))
    assert engine.verify(take, TEXT, cori, others=gallery_of({"Twin": twin})).reason == Reason.SOMEONE_ELSE


def test_the_threshold_for_a_name_rises_with_the_crowd(engine, said, cori):
    take = engine.hear(said)
    one, many = (engine.identify(take, gallery_of(dict.fromkeys(map(str, range(n)), cori))) for n in (1, 100))

    assert one.name == "0"
    assert one.threshold == engine.verify(take, TEXT, cori).voice.threshold < many.threshold
    assert (
        engine.identify(take, gallery_of({"Cori": cori}), text=CORI.tests[1][1]).reason == Reason.WRONG_WORDS
    )


def test_the_trace_ends_near_the_verdict(engine, said, cori):
    take = engine.hear(said)
    times, scores = zip(*engine.trace(take, cori), strict=True)

    assert list(times) == sorted(times)
    assert scores[0] < scores[-1] == pytest.approx(engine.verify(take, TEXT, cori).voice.value, abs=1)


def test_the_engine_keeps_no_take_alive(engine, said, cori):
    take = engine.hear(said)
    engine.verify(take, TEXT, cori)
    kept = weakref.ref(take)
    del take
    gc.collect()

    assert kept() is None


def test_no_recorded_prompt_passes_for_another_of_its_shape(engine):
    rng, accepted = random.Random(0), 0
    voice = engine.voiceprint([(engine.hear(speak(text)), text) for _, text in CORI.enrolment])
    for shape in prompts.SHAPES:
        own, *others = (
            prompts.SLOT.sub(lambda slot: rng.choice(prompts.word_list(slot[1])), shape) for _ in range(51)
        )
        take = engine.hear(speak(own))
        assert engine.verify(take, own, voice)
        accepted += sum(bool(engine.verify(take, other, voice)) for other in others)

    assert accepted == 0


def with_a_fan(samples):
    """The same steady noise every time, 16 dB below the speech."""
    hiss = np.random.default_rng(len(samples)).standard_normal(len(samples)).astype(np.float32)
    return degrade.mixed(samples, coloured(hiss, -3, 5, np.random.default_rng(0)), 16)


@pytest.mark.parametrize(("neural", "room"), [(False, np.asarray), (True, np.asarray), (False, with_a_fan)])
def test_real_readers_are_told_apart(request, shared, neural, room):
    engine = Engine(request.getfixturevalue("voice_model") if neural else None)
    rows = [row for row in read_table(shared / "books" / "utterances.tsv", ()) if row["sex"] == "f"]
    people, tests = {}, []
    for name in sorted({row["speaker"] for row in rows})[:6]:
        own = [row for row in rows if row["speaker"] == name]
        enrolled = [row for row in own if row["role"] == "enroll"]
        people[name] = enrol(engine, [(shared / "books" / row["audio"], None) for row in enrolled], room)
        tests += [r for r in own if r["role"] == "test" and r["session"] == enrolled[0]["session"]][:4]
    passed = {True: [], False: []}
    for row in tests:
        take = engine.hear(room(read(shared / "books" / row["audio"])))
        for name, own in people.items():
            passed[name == row["speaker"]].append(engine.same_voice([take], own))

    assert np.mean(passed[True]) >= (0.8 if room is np.asarray else 0.6)
    assert not any(passed[False])


def test_a_readers_recording_played_over_an_impostor_gets_nobody_in(shared, voice_model):
    engine = Engine(voice_model)
    men = [each for each in speakers_in(shared / "books" / "utterances.tsv") if each.sex == "m"][:8]
    verdicts = []
    for victim in men:
        takes = [(engine.hear(samples), None) for samples, _ in victim.enrolment]
        voiceprint, played = engine.voiceprint(takes), victim.tests[0][0]
        for spoken, text in (other.tests[0] for other in men if other is not victim):
            take = engine.hear(degrade.mixed(spoken, np.resize(played, len(spoken)), -3))
            verdicts.append(engine.verify(take, text, voiceprint))

    assert any(verdict.voice.passed and verdict.words.passed for verdict in verdicts if verdict.voice)
    assert not any(verdicts)
