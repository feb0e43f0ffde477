from dataclasses import replace
from types import SimpleNamespace

import pytest

from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.training.calibration import _hard_trials, calibrate
from sayso.training.trials import Group
from sayso_resources import FOLDER


def test_too_small_a_corpus_is_refused_before_any_work(engine):
    stages = []

    with pytest.raises(InputError, match=r"needs 8 speakers and 300 trials.*has 3 speakers"):
        calibrate(open_corpus(FOLDER / "demo"), engine, lambda *step: stages.append(step))
    assert stages == []


def test_a_small_site_cannot_lower_a_threshold(engine, shared):
    corpus = open_corpus(shared / "accents").limited(10, 4)
    unsexed = {name: tuple(replace(take, sex="") for take in own) for name, own in corpus.enrolment.items()}

    site, summary = calibrate(replace(corpus, enrolment=unsexed), engine, lambda *_: None)

    old, new = engine.calibration.voice["wide"].scale, site.scales["wide"]
    assert all(new.score(0, rate).threshold >= old.score(0, rate).threshold for rate in (1e-2, 1e-3, 1e-4))
    assert new.nontarget != old.nontarget
    assert "only with 30 speakers whose sex is given" in summary


@pytest.mark.parametrize(("sexes", "count"), [("ff", 32_000), ("fm", 16_000), (["", ""], 0), (["f", ""], 0)])
def test_only_impostors_known_to_be_of_one_sex_can_lower_a_threshold(sexes, count):
    trials = [
        SimpleNamespace(
            test=SimpleNamespace(speaker=speaker),
            claim=SimpleNamespace(claimed=claimed, kind="genuine" if speaker == claimed else "impostor"),
        )
        for speaker in range(40)
        for claimed in range(40)
    ]

    hard = _hard_trials(Group(trials * 20), {name: sexes[name % 2] for name in range(40)})
    assert len(hard.trials if hard else ()) == count
