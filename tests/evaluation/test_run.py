import json
import runpy

import numpy as np
import pytest

import sayso
from sayso.audio.sites import SITES, Site
from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.evaluation.export import facts, write_scores
from sayso.evaluation.pool import Cancelled
from sayso.evaluation.report import write_report
from sayso.evaluation.run import evaluate
from sayso.evaluation.scores import KINDS
from sayso.evaluation.summary import headlines, summary
from sayso.models.demo_voices import demo_voices
from sayso.text.tables import read_table
from tests.evaluation.corpora import DEMO


def test_the_demo_voices_are_told_apart_and_the_hiss_counts_as_a_failure(evaluation):
    standard = next(each for each in evaluation.decisions if (each.level, each.group) == ("standard", "all"))
    assert standard.not_accepted.value == standard.retried.value == pytest.approx(2 / 11)
    assert (standard.accepted["impostor"].value, standard.accepted["replay"].value) == (0, 0)
    assert evaluation.scores.methods == ["fused", "phoneme", "vowel", "embedding"]
    assert evaluation.scores.confusion().tolist() == np.diag([3, 3, 3, 0]).tolist()


def test_nothing_is_dropped_in_silence(evaluation):
    reasons = {each.path.name: each.reason for each in evaluation.corpus.left_out}
    assert set(reasons) == {"missing.wav", "mute-1.wav"}
    assert "Mute could not be enrolled" in reasons["mute-1.wav"]
    notes = " ".join(evaluation.notes)
    assert "Only the voice was judged in 1 of" in notes
    assert "No voice score was given to 2 of" in notes


def test_whoever_cannot_be_enrolled_is_not_accepted_and_flatters_no_rate(evaluation):
    errors = {each.speaker: each for each in evaluation.speakers}
    assert list(evaluation.refused) == ["Mute"]
    assert (errors["Mute"].not_accepted, errors["Mute"].impersonating) == ((1, 1), (0, 1))
    assert errors["LJ"].impersonated == (0, 3)
    assert "1 speaker could not be enrolled" in summary(evaluation)[1]


def test_a_site_at_which_nobody_can_enrol_is_a_result(engine, monkeypatch, tmp_path):
    monkeypatch.setitem(SITES, "dead", Site("unplugged", lambda samples, _: 0 * samples))
    found = evaluate(open_corpus(DEMO).limited(2, 1), site="dead", engine=engine)
    assert len(found.refused) == 2
    assert {name: each.value for name, each in headlines(found).items()} == {"Right people not accepted": 1}
    write_report(found, tmp_path / "report.html")
    assert "nobody was accepted" in (tmp_path / "report.html").read_text("utf-8")
    json.dumps(facts(found), allow_nan=False)


def test_a_trial_scores_as_a_real_enrolment_and_attempt_do(evaluation, engine):
    lj = demo_voices()[2]
    with sayso.Recognizer.throwaway(engine=engine) as recognizer:
        recognizer.enroll("LJ", lj.enrolment, consent=True)
        verdict = recognizer.verify("LJ", *lj.tests[0])
    trials = map(evaluation.scores.trial, np.flatnonzero(evaluation.scores.of_kind("genuine")))
    trial = next(each for each in trials if each.recording.path.name == lj.tests[0][0].name)
    assert (trial.scores["fused"], trial.scores["words"]) == pytest.approx(
        (verdict.voice.value, verdict.words.value)
    )


def test_each_ladder_leads_from_the_paper_to_saysos_own_method(evaluation):
    for method, first in (("phoneme", "Matsui"), ("vowel", "Fakotakis")):
        steps = [step for step in evaluation.steps if step.method == method]
        own = next(each for each in evaluation.voice if (each.method, each.group) == (method, "all"))
        assert steps[0].change.startswith(first)
        assert steps[-1].equal_error["all"] == own.equal_error
        assert all(step.equal_error["same session"].value < 0.25 for step in steps[1:])


@pytest.mark.usefixtures("evaluation")
def test_progress_only_rises_and_ends_full(progress):
    shares = [done / total for _, done, total in progress]
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_it_can_be_cancelled(engine):
    with pytest.raises(Cancelled):
        sayso.evaluate(DEMO, engine=engine, cancelled=lambda: True)


def test_an_unknown_condition_is_refused():
    with pytest.raises(InputError, match="clean, noise, room, phone"):
        evaluate(DEMO, condition="storm")
    with pytest.raises(InputError, match=r"no site 'moon'.*hall"):
        evaluate(DEMO, site="moon")


def test_the_figures_agree_with_the_yardsticks_on_the_same_trials(shared, engine, tmp_path):
    yardstick = runpy.run_path(str(shared.parent / "tools" / "yardstick.py"))
    corpus = open_corpus(shared / "books").limited(6, 4)
    found = evaluate(corpus, condition="noise", engine=engine)
    write_scores(found, tmp_path / "scores.tsv")
    rows = read_table(tmp_path / "scores.tsv", ("kind",))
    assert {row["kind"] for row in rows} == set(KINDS)
    theirs = yardstick["measure"](
        [row | {"other": row["session"] == "other"} for row in rows],
        [
            {"outcome": row["standard"], "score": row["fused"], "voice": row["fused"], "words": row["words"]}
            | {f"voice_{method}": row[method] for method in found.scores.methods}
            for row in rows
        ],
    )
    ours = {f"words.eer.{kind}": error.value for kind, error in found.words.items()}
    for each in found.voice:
        if "session" in each.group:
            name = f"voice_{each.method}.{{}}.{each.group.replace(' ', '_')}"
            ours |= {name.format("eer"): each.equal_error.value}
            ours |= {name.format("misidentified"): 1 - each.identified.value}
    for each in found.decisions:
        if each.level == "standard" and "session" in each.group:
            ours[f"genuine.not_accepted.{each.group.replace(' ', '_')}"] = each.not_accepted.value
            ours |= {f"{kind}.accepted": share.value for kind, share in each.accepted.items()}
    ours["genuine.not_judged"] = np.isinf(found.scores.values("fused", "genuine")).mean()
    theirs = {name: value for name, value in theirs.items() if not name.startswith(("joint.", "voice."))}
    assert {name: 100 * share for name, share in ours.items()} == pytest.approx(theirs, abs=0.001)
    assert sum(value > 0 for value in theirs.values()) > 5


def test_spotting_is_measured_where_there_are_phone_labels(shared, engine):
    found = evaluate(open_corpus(shared / "timit").limited(2, 1), engine=engine).spotting
    assert list(found) == ["Sayso's network", "the published HMMs"]
    assert all(each.found.value > 0.7 > 0.2 > each.false.value for each in found.values())
