"""The rules of a live attempt. Verdicts are scripted here; test_recognizer.py answers aloud."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from sayso import Recognizer
from sayso.decision.verdict import Reason
from sayso.errors import InputError, LockedOut, SystemFault
from sayso.people.challenge import LIFETIME_S, Challenges, PromptExpired
from sayso.people.judge import Judge
from sayso.text.lexicon import words
from sayso.text.word_lists import vocabulary
from sayso.vault.locks import PROMPTS_ALLOWED
from sayso.vault.people import People
from sayso.vault.records import Lapse, Standing
from tests.support.vaults import ACCEPTED, SILENT, STRANGER, noise_take, run_sql, score, skip_ahead

REJECTED = replace(ACCEPTED, outcome="reject", reason=Reason.WRONG_VOICE)
CLOSE = replace(ACCEPTED, outcome="retry", reason=Reason.CLOSE_CALL)
ADA_NAMED = replace(STRANGER, name="Ada", outcome="accept", reason=Reason.MATCH)
ENROLMENT = "The curious Lovelace borrowed twelve purple candles"


@pytest.fixture
def judged(monkeypatch):
    """The (text, level, earlier verdict) of each claim. What is given as sound comes back as the result."""
    calls = []

    def scripted(result):
        if isinstance(result, BaseException):
            raise result
        return result

    def verify(_judge, _person, result, *claim):
        calls.append(claim)
        return scripted(result)

    def identify(judge, result, *_):
        return scripted(result), result.name and judge._people.named(result.name)

    monkeypatch.setattr(Judge, "verify", verify)
    monkeypatch.setattr(Judge, "identify", identify)
    monkeypatch.setattr(Challenges, "_prepare", lambda *_: None)
    return calls


@pytest.fixture
def vault(engine, judged):
    with Recognizer(engine=engine) as recognizer:
        People(recognizer._database).add("Ada", [noise_take(0, text=ENROLMENT)])
        yield recognizer


@pytest.fixture
def other(vault, engine):
    with Recognizer(engine=engine) as recognizer:
        yield recognizer


def fail(vault, times, name="Ada"):
    for _ in range(times):
        vault.challenge(name).answer(REJECTED) if name else vault.challenge_anyone().answer(STRANGER)


def reasons(vault):
    return [attempt.reason for attempt in reversed(vault.history())]


def test_a_prompt_is_judged_once_whoever_answers(vault, other, judged):
    asked = vault.challenge("Ada")
    copies = [asked] * 4 + [other.resume_challenge(asked.id) for _ in range(4)]
    assert {(each.text, each.name) for each in copies} == {(asked.text, "Ada")}

    def answer(challenge):
        with suppress(InputError):
            return challenge.answer(ACCEPTED)

    with ThreadPoolExecutor(8) as pool:
        (verdict,) = filter(None, pool.map(answer, copies))
    assert judged == [(asked.text, "standard", None)]
    assert [attempt.attempt_id for attempt in vault.history()] == [verdict.attempt_id] == [asked.id]
    for spent in (asked.id, "", "' OR 1 --", "\ud800", None):
        with pytest.raises(InputError, match="no such challenge"):
            other.resume_challenge(spent)


def test_another_process_cannot_answer_at_a_lower_level(vault, engine, judged):
    with Recognizer(level="strict", engine=engine) as strict:
        vault.resume_challenge(strict.challenge("Ada").id).answer(ACCEPTED)
        strict.resume_challenge(vault.challenge("Ada").id).answer(ACCEPTED)
    assert [level for _, level, _ in judged] == ["strict", "strict"]


@pytest.mark.parametrize(
    ("clock", "step_s"), [("time", LIFETIME_S), ("monotonic", LIFETIME_S), ("monotonic", -900)]
)
def test_a_prompt_expires_by_either_clock_and_at_a_reboot(vault, judged, monkeypatch, clock, step_s):
    asked, now = vault.challenge("Ada"), getattr(time, clock)
    assert vault.history() == []
    monkeypatch.setattr(time, clock, lambda: now() + step_s)
    for late in (lambda: asked.answer(ACCEPTED), lambda: vault.resume_challenge(asked.id)):
        with pytest.raises(PromptExpired):
            late()
    assert (judged, reasons(vault)) == ([], [Lapse.NO_ANSWER])
    vault.challenge("Ada")
    assert len(run_sql(vault.vault_path, "SELECT * FROM challenges")) == 1


@pytest.mark.parametrize(
    ("result", "after"),
    [
        (ACCEPTED, 0),
        (REJECTED, 2),
        (CLOSE, 2),
        (SILENT, 1),
        (replace(REJECTED, outcome="retry", reason=Reason.TOO_NOISY), 2),
        (replace(SILENT, outcome="reject", reason=Reason.WRONG_WORDS), 2),
        (replace(REJECTED, voice=score(math.nan)), 1),
        (STRANGER, 2),
        (replace(STRANGER, outcome="retry", reason=Reason.TOO_SHORT), 2),
        (replace(STRANGER, outcome="retry", reason=Reason.NO_SPEECH, candidates=()), 1),
    ],
)
def test_only_an_answer_that_was_never_scored_is_free(vault, result, after):
    name = None if hasattr(result, "candidates") else "Ada"
    fail(vault, 1, name)
    asked = vault.challenge(name) if name else vault.challenge_anyone()
    assert asked.answer(result).reason == result.reason
    assert asked.standing.failures == after


@pytest.mark.parametrize(
    "fault", [SystemFault("no model"), ZeroDivisionError(), replace(SILENT, reason=Reason.LOST_SOUND), None]
)
def test_no_fault_of_saysos_own_counts_toward_either_lock(vault, fault):
    fail(vault, 4)
    for _ in range(PROMPTS_ALLOWED):
        asked = vault.challenge("Ada")
        with suppress(SystemFault, ZeroDivisionError):
            asked.give_up(fault=True) if fault is None else asked.answer(fault)
    assert vault.standing("Ada") == Standing(4, 1, 0)
    assert len(vault.history(outcome="retry")) == PROMPTS_ALLOWED


def test_quitting_during_the_verdict_does_not_undo_the_attempt(vault):
    with pytest.raises(KeyboardInterrupt):
        vault.challenge("Ada").answer(KeyboardInterrupt())
    assert (vault.standing("Ada").failures, reasons(vault)) == (1, [Lapse.INTERRUPTED])


def test_every_live_attempt_has_one_row_with_its_purpose(vault):
    purpose = "Deploy to <b>production</b>"
    answered, dropped, unreadable, *failing, early = [
        vault.challenge("Ada", purpose=purpose) for _ in range(9)
    ]
    answered.answer(ACCEPTED)
    answered.give_up()
    dropped.give_up()
    for refused in (lambda: unreadable.answer(InputError("no such file")), lambda: dropped.answer(ACCEPTED)):
        with pytest.raises(InputError):
            refused()
    for asked in failing:
        asked.answer(REJECTED)
    for locked in (
        lambda: early.answer(ACCEPTED),
        lambda: vault.challenge("Ada", purpose=purpose),
        lambda: vault.require_unlocked("Ada", purpose),
        lambda: vault.challenge_anyone(purpose=purpose).answer(ADA_NAMED),
    ):
        with pytest.raises(LockedOut):
            locked()

    assert reasons(vault) == ["match", "no answer", "unreadable", *["wrong voice"] * 5, *["locked out"] * 4]
    assert {(row.name, row.kind, row.purpose) for row in vault.history()} == {("Ada", "challenge", purpose)}
    with pytest.raises(InputError, match="at most 500"):
        vault.challenge_anyone(purpose="x" * 501)


def test_the_tries_are_counted_down_and_the_lock_announced(vault, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 2e9)
    notices = [vault.standing("Ada").notice]
    for _ in range(5):
        fail(vault, 1)
        notices.append(vault.standing("Ada").notice)
    assert notices[:2] == ["", "4 tries left before a lock."]
    assert notices[4:] == ["1 try left before a lock.", "Locked for 30 s."]
    assert [entry.locked_for_s for entry in vault.roster()] == [30]
    skip_ahead(monkeypatch, 30)
    assert vault.standing("Ada") == Standing(5, 1, 0)


def test_strangers_do_not_shut_out_somebody_who_types_their_name(vault):
    fail(vault, 5, None)
    assert vault.challenge("Ada").answer(ACCEPTED)
    with pytest.raises(LockedOut):
        vault.challenge_anyone()
    assert vault.challenge_visitor(" ADA ").answer(ACCEPTED)
    assert vault.challenge_anyone().answer(ADA_NAMED)


@pytest.mark.parametrize("answer", [None, SILENT, InputError()], ids=["unanswered", "silent", "unreadable"])
def test_every_way_to_a_free_prompt_is_limited(vault, answer):
    for _ in range(PROMPTS_ALLOWED):
        asked = vault.challenge("Ada")
        with suppress(InputError):
            asked.give_up() if answer is None else asked.answer(answer)
    with pytest.raises(LockedOut, match="new sentences"):
        vault.challenge("Ada")


def test_each_prompt_holds_two_words_that_the_person_has_never_said(vault, other):
    seen = set(words(ENROLMENT))
    for turn in range(60):
        recognizer = (vault, other)[turn % 2]
        asked = recognizer.challenge("Ada") if turn % 3 else recognizer.challenge_anyone()
        assert len(set(words(asked.text)) - seen) >= 2, asked.text
        seen.update(words(asked.text))
        asked.answer(ACCEPTED if turn % 3 else ADA_NAMED)


def test_the_draw_is_told_what_was_shown_and_in_which_order(vault, monkeypatch):
    one, two, three, four = [word for word in vocabulary() if word not in words(ENROLMENT)][:4]
    texts, told = iter([f"{two} {one.upper()}", f"{three} {one}", four, four]), []
    monkeypatch.setattr("sayso.text.prompts.draw", lambda shown: told.append(shown) or next(texts))
    vault.challenge("Ada")
    vault.challenge_anyone().answer(ADA_NAMED)
    vault.challenge_anyone()
    vault.challenge("Ada")
    assert list(told[0]) == list(words(ENROLMENT))
    anyones, hers = (sorted(shown, key=shown.get) for shown in told[2:])
    assert hers == [*words(ENROLMENT), two, three, one]
    assert anyones == [word for word in hers if word in vocabulary()]
    assert "lovelace" not in anyones


@pytest.mark.parametrize(("second", "after"), [(ACCEPTED, 0), (REJECTED, 1), (SILENT, 1), (CLOSE, 1)])
def test_a_close_call_gets_one_more_sentence_within_the_same_attempt(vault, other, judged, second, after):
    first = vault.challenge("Ada")
    first.answer(CLOSE)
    with pytest.raises(InputError, match="used already"):
        other.resume_challenge(first.id).answer(ACCEPTED)
    follow_up = vault.resume_challenge(other.resume_challenge(first.id).follow_up().id)
    follow_up.answer(second)

    (_, _, none), (text, _, earlier) = judged
    assert (none, earlier.reason, earlier.voice) == (None, CLOSE.reason, CLOSE.voice)
    assert text == follow_up.text != first.text
    assert (vault.standing("Ada").failures, reasons(vault)) == (after, [CLOSE.reason, second.reason])
    for spent in (first, follow_up):
        with pytest.raises(InputError, match="only once"):
            spent.follow_up()
        assert not spent.can_follow_up


@pytest.mark.parametrize("result", [ACCEPTED, REJECTED, SILENT])
def test_nothing_else_can_be_followed_up(vault, result):
    asked = vault.challenge("Ada")
    asked.answer(result)
    with pytest.raises(InputError, match="Only a close call"):
        asked.follow_up()


def test_a_close_call_cannot_be_saved_for_later(vault, monkeypatch):
    asked = vault.challenge("Ada")
    asked.answer(CLOSE)
    skip_ahead(monkeypatch, LIFETIME_S)
    with pytest.raises(PromptExpired):
        asked.follow_up()
