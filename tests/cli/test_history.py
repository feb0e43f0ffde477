import csv

from sayso import Recognizer
from tests.cli.running import CORI, JOHN, claim, sayso


def test_attempts_are_listed_newest_first_and_filtered(enrolled):
    claim("Cori", CORI.tests[0])
    claim("John", CORI.tests[1])
    sayso("identify", JOHN.tests[0][0])

    def listed(*options):
        return [(row["name"], row["kind"], row["outcome"]) for row in sayso("history", *options).rows]

    everything = listed()
    assert everything == [
        ("John", "identify file", "accept"),
        ("John", "verify file", "reject"),
        ("Cori", "verify file", "accept"),
    ]
    assert listed("cori") == everything[2:]
    assert listed("--outcome", "reject") == everything[1:2]
    assert listed("--limit", 1) == everything[:1]
    assert listed("--since", "2000-01-01") == everything
    assert listed("--until", "2000-01-01 14:00") == []


def test_csv_holds_the_verdicts_scores_and_no_formula(enrolled):
    sayso("people", "rename", "Cori", '=SUM(1,"2")')
    verdict = claim('=SUM(1,"2")', CORI.tests[0], "--json").json
    (row,) = csv.DictReader(sayso("history", "--csv").out.splitlines())
    assert row["name"] == '\'=SUM(1,"2")'
    assert row["voice"] == f"{verdict['voice']['value']:.4f}"
    assert row["attempt_id"] == verdict["attempt_id"]


def test_a_day_lists_who_passed_a_challenge(enrolled, monkeypatch):
    monkeypatch.setattr("sayso.text.prompts.draw", lambda **_: CORI.tests[0][1])
    claim("John", JOHN.tests[0])
    with Recognizer() as recognizer:
        recognizer.challenge("Cori", purpose="the door").answer(CORI.tests[0][0])
    (latest,) = sayso("history", "--limit", 1).rows
    assert (latest["kind"], latest["purpose"]) == ("verify challenge", "the door")
    assert sayso("people").rows[0]["last accepted"] == latest["time"]

    day, expected = (
        latest["time"][:10],
        [{"name": "Cori", "first": latest["time"], "last": latest["time"], "count": "1"}],
    )
    assert sayso("history", "--day", day).rows == expected
    assert list(csv.DictReader(sayso("history", "--day", day, "--csv").out.splitlines())) == expected
    assert sayso("history", "John", "--day", day).rows == sayso("history", "--day", "2000-01-01").rows == []
