"""The rules of a live attempt. The judge is scripted here; test_recognizer.py answers challenges aloud."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.decision.verdict import Reason
from sayso.errors import InputError, LockedOut
from sayso.people.challenge import LIFETIME_S, Challenge, PromptExpired
from sayso.vault.database import Database
from sayso.vault.locks import PROMPTS_ALLOWED, Locks
from sayso.vault.schema import ANYONE
from tests.support.vaults import ACCEPTED, SILENT, STRANGER, skip_ahead

SOUND = np.zeros(RATE // 10, np.float32), RATE
REJECTED = replace(ACCEPTED, outcome="reject", reason=Reason.WRONG_VOICE)
CLOSE = replace(ACCEPTED, outcome="retry", reason=Reason.CLOSE_CALL)


@pytest.fixture
def locks():
    with closing(Database(None)) as database:
        yield Locks(database)


@pytest.fixture
def judged():
    """The (text, earlier verdict) of each call to the judge."""
    return []


@pytest.fixture
def challenge(engine, locks, judged):
    def ending_in(*results):
        remaining = iter(results)

        def judge(_take, text, earlier):
            judged.append((text, earlier))
            return next(remaining)

        return Challenge(engine, judge, locks, ANYONE)

    return ending_in


def failures(locks):
    return locks.read(ANYONE).failures


def test_a_prompt_is_judged_once_however_many_threads_answer(challenge, judged):
    asked = challenge(*[ACCEPTED] * 8)

    def answer(_):
        with suppress(InputError):
            return asked.answer(SOUND)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, range(8))).count(ACCEPTED) == 1
    assert judged == [(asked.text, None)]


@pytest.mark.parametrize("clock", ["time", "monotonic"])
def test_a_prompt_expires_by_either_clock(challenge, judged, monkeypatch, clock):
    asked, now = challenge(ACCEPTED), getattr(time, clock)
    monkeypatch.setattr(time, clock, lambda: now() + LIFETIME_S)
    with pytest.raises(PromptExpired):
        asked.answer(SOUND)
    assert judged == []


@pytest.mark.parametrize(
    ("result", "after"),
    [
        (ACCEPTED, 0),
        (REJECTED, 2),
        (CLOSE, 2),
        (SILENT, 1),
        (replace(REJECTED, outcome="retry", reason=Reason.TOO_NOISY), 2),
        (replace(SILENT, outcome="reject", reason=Reason.WRONG_WORDS), 2),
        (STRANGER, 2),
        (replace(STRANGER, outcome="retry", reason=Reason.TOO_SHORT), 2),
        (replace(STRANGER, outcome="retry", reason=Reason.NO_SPEECH, candidates=()), 1),
    ],
)
def test_only_an_answer_that_was_never_scored_is_free(challenge, locks, result, after):
    challenge(REJECTED).answer(SOUND)
    assert challenge(result).answer(SOUND) == result
    assert failures(locks) == after


def test_an_attempt_that_ends_in_a_crash_has_failed(challenge, locks):
    with pytest.raises(StopIteration):
        challenge().answer(SOUND)
    assert failures(locks) == 1


def test_prompts_collected_beforehand_do_not_outlast_the_lock(challenge, judged):
    *first, sixth = [challenge(REJECTED) for _ in range(5)] + [challenge(ACCEPTED)]
    for asked in first:
        asked.answer(SOUND)
    with pytest.raises(LockedOut):
        sixth.answer(SOUND)
    assert len(judged) == 5


@pytest.mark.parametrize(
    "answer", [None, SOUND, "no such file.wav"], ids=["unanswered", "silent", "unreadable"]
)
def test_every_way_to_a_free_prompt_is_limited(challenge, answer):
    for _ in range(PROMPTS_ALLOWED):
        asked = challenge(SILENT)
        with suppress(InputError):
            answer and asked.answer(answer)
    with pytest.raises(LockedOut, match="new sentences"):
        challenge()


@pytest.mark.parametrize(("second", "after"), [(ACCEPTED, 0), (REJECTED, 1), (SILENT, 1), (CLOSE, 1)])
def test_a_close_call_gets_one_more_sentence_within_the_same_attempt(challenge, locks, judged, second, after):
    first = challenge(CLOSE, second)
    first.answer(SOUND)
    follow_up = first.follow_up()
    follow_up.answer(SOUND)

    assert judged == [(first.text, None), (follow_up.text, CLOSE)]
    assert follow_up.text != first.text
    assert failures(locks) == after
    for spent in (first, follow_up):
        assert not spent.can_follow_up
        with pytest.raises(InputError, match="only once"):
            spent.follow_up()


@pytest.mark.parametrize("result", [ACCEPTED, REJECTED, SILENT])
def test_nothing_else_can_be_followed_up(challenge, result):
    asked = challenge(result)
    asked.answer(SOUND)
    with pytest.raises(InputError, match="Only a close call"):
        asked.follow_up()


def test_a_close_call_cannot_be_saved_for_later(challenge, monkeypatch):
    asked = challenge(CLOSE)
    asked.answer(SOUND)
    skip_ahead(monkeypatch, LIFETIME_S)
    with pytest.raises(PromptExpired):
        asked.follow_up()
