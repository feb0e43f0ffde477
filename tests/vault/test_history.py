import csv
import io
import math
from datetime import UTC, date, datetime, timedelta

import pytest

from sayso.decision.verdict import Reason, Verdict
from sayso.errors import InputError, SystemFault
from sayso.vault.history import DAYS_TO_BELIEVE, History
from sayso.vault.history_csv import attendance_csv, to_csv
from sayso.vault.records import RecordedScore
from tests.support.vaults import (
    ACCEPTED,
    QUALITY,
    SILENT,
    STRANGER,
    bytes_on_disk,
    occasion,
    run_sql,
    score,
    skip_ahead,
)

DAY_S = 86_400


@pytest.fixture
def history(people):
    return History(people)


def test_attempts_come_back_newest_first_under_the_present_name(people, history):
    history.add(people.add("Ada", []), ACCEPTED, occasion("red spoons", level="strict"))
    history.add(None, STRANGER, occasion(None, "free speech", task="identify"))
    people.rename("Ada", "Ada King")

    stranger, ada = history.read()
    assert (ada.name, ada.task, ada.live, ada.prompt) == ("Ada King", "verify", True, "red spoons")
    assert (ada.outcome, ada.reason, ada.level) == ("accept", Reason.MATCH, "strict")
    assert (ada.voice, ada.words, ada.methods) == (
        RecordedScore(4, 1.5),
        RecordedScore(3, 1.5),
        {"vowel": RecordedScore(2, 1.5)},
    )
    assert (stranger.name, stranger.task, stranger.voice) == (None, "identify", RecordedScore(-1, 2))
    assert abs(datetime.now(UTC) - ada.at) < timedelta(minutes=10)


def test_filters_combine(people, history, monkeypatch):
    ada, bob = people.add("Ada", []), people.add("Bob", [])
    for day, (person, verdict) in enumerate(
        [(ada, ACCEPTED), (bob, ACCEPTED), (ada, SILENT), (ada, ACCEPTED)]
    ):
        history.add(person, verdict, occasion(str(day)))
        skip_ahead(monkeypatch, DAY_S)

    def days(**filters):
        return "".join(attempt.prompt for attempt in history.read(**filters))

    start = datetime.now(UTC)
    assert days(person=ada) == "320"
    assert days(person=ada, outcome="accept") == "30"
    assert days(outcome="accept", limit=2) == "31"
    assert days(since=start + timedelta(days=0.5), until=start + timedelta(days=2.5)) == "21"
    for bad in ({"outcome": "accepted"}, {"limit": -1}):
        with pytest.raises(InputError):
            days(**bad)


def test_old_attempts_are_erased(path, people, history, monkeypatch):
    history.add(people.add("Ada", []), ACCEPTED, occasion("old"))
    ((sealed,),) = run_sql(path, "SELECT sealed FROM attempts")
    skip_ahead(monkeypatch, 89 * DAY_S)
    assert len(history.read()) == 1
    skip_ahead(monkeypatch, 2 * DAY_S)
    assert history.read() == []
    assert sealed in bytes_on_disk(path)
    for _ in range(DAYS_TO_BELIEVE + 1):
        history.add(None, STRANGER, occasion())
        skip_ahead(monkeypatch, DAY_S)
    people.database.close()
    assert sealed not in bytes_on_disk(path)
    assert len(run_sql(path, "SELECT * FROM attempts")) == DAYS_TO_BELIEVE + 1


@pytest.mark.parametrize("jump_days", [91, 365, 20_000, -91, -20_000])
def test_a_jump_of_the_clock_costs_no_history(history, monkeypatch, jump_days):
    def use(days):
        for _ in range(2 * days):
            history.add(None, STRANGER, occasion())
            skip_ahead(monkeypatch, DAY_S / 2)

    use(10)
    skip_ahead(monkeypatch, jump_days * DAY_S)
    use(2)
    history.keep_for(100)
    skip_ahead(monkeypatch, -jump_days * DAY_S)
    use(10)
    assert len(history.read()) == 44


def test_attendance_is_the_first_and_last_accepted_challenge_of_a_local_day(people, history, monkeypatch):
    ada, bob, cy = (people.add(name, []) for name in ("=Ada", "Bob", "Cy"))
    midnight = datetime(2030, 5, 6)
    for hour, person, result, kind in [
        (-0.01, cy, ACCEPTED, "challenge"),
        (0, bob, ACCEPTED, "challenge"),
        (8, ada, SILENT, "challenge"),
        (9, ada, ACCEPTED, "challenge"),
        (10, cy, ACCEPTED, "file"),
        (17.5, ada, ACCEPTED, "challenge"),
        (24, ada, ACCEPTED, "challenge"),
        (25, bob, SILENT, "challenge"),
    ]:
        monkeypatch.setattr("time.time", (midnight + timedelta(hours=hour)).timestamp)
        history.add(person, result, occasion(kind=kind))

    assert attendance_csv(history.attendance(midnight.date())).splitlines() == [
        "name,first,last,count",
        "Bob,2030-05-06 00:00:00,2030-05-06 00:00:00,1",
        "'=Ada,2030-05-06 09:00:00,2030-05-06 17:30:00,2",
    ]
    assert history.last_accepted([bob.id, "nobody"]) == {bob.id: midnight.astimezone()}


def test_a_failed_action_is_noted_beside_its_attempt(history):
    first, second = occasion(), occasion()
    for each in (first, second):
        history.add(None, ACCEPTED, each)
    history.record_action_error(first.id, "=door exited 3")
    history.record_action_error("no such attempt", "ignored")
    rows = csv.DictReader(io.StringIO(to_csv(history.read())))
    assert [(row["attempt_id"], row["outcome"], row["action_error"]) for row in rows] == [
        (second.id, "accept", ""),
        (first.id, "accept", "'=door exited 3"),
    ]


def test_a_retention_of_zero_keeps_nothing(path, history):
    history.add(None, STRANGER, occasion(None, "free speech", task="identify"))
    history.keep_for(0)
    history.add(None, STRANGER, occasion(None, "free speech", task="identify"))
    assert run_sql(path, "SELECT * FROM attempts") == []
    with pytest.raises(InputError, match="0 to 36,500 days"):
        history.keep_for(-1)


def test_deleting_a_person_deletes_their_attempts(people, history):
    for name in ("Ada", "Bob"):
        history.add(people.add(name, []), ACCEPTED, occasion("words"))
    people.delete("Ada")
    assert [attempt.name for attempt in history.read()] == ["Bob"]


@pytest.mark.parametrize("edit", ["person = NULL", "at_us = at_us - 1", "id = 'another'"])
def test_an_attempt_cannot_be_moved_to_another_person_or_time(path, people, history, edit):
    history.add(people.add("Ada", []), ACCEPTED, occasion("words"))
    run_sql(path, f"UPDATE attempts SET {edit}")
    with pytest.raises(SystemFault, match="altered"):
        history.read()


def test_csv_keeps_text_as_text(people, history):
    broken = Verdict("reject", Reason.WRONG_VOICE, "", "", QUALITY, score(math.nan), score(-2.25))
    history.add(people.add("=1+1", []), broken, occasion('say "this",\nplease'))

    (row,) = csv.DictReader(io.StringIO(to_csv(history.read())))
    assert (row["name"], row["prompt"], row["reason"]) == ("'=1+1", 'say "this",\nplease', "wrong voice")
    assert (row["voice"], row["words"], row["words_threshold"], row["neural"]) == (
        "nan",
        "-2.2500",
        "1.5000",
        "",
    )


def test_a_date_or_an_end_of_the_calendar_bounds_the_history(people, history):
    history.add(people.add("Ada", []), ACCEPTED, occasion("red spoons"))
    (attempt,) = history.read(since=datetime.min, until=datetime.max)
    day = attempt.at.astimezone().date()
    assert history.read(since=day) == [attempt]
    assert history.read(since=day + timedelta(1)) == history.read(until=date.min) == []
    assert history.attendance(date.min) == history.attendance(date.max) == []


@pytest.mark.parametrize("wrong", [{"since": "2026-03-31"}, {"until": 0}, {"limit": "20"}])
def test_a_bound_of_another_type_is_named(history, wrong):
    with pytest.raises(InputError, match=repr(*wrong.values())):
        history.read(**wrong)
