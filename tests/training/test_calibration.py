from collections import defaultdict

import numpy as np
import pytest

from sayso.engine import Engine
from sayso.errors import InputError
from sayso.models.demo_voices import demo_voices
from sayso.models.embedding import SIZE
from sayso.text.tables import read_table
from sayso.training.calibration import calibrate


def test_three_speakers_are_too_few(tmp_path):
    enrolment = {voice.name: voice.enrolment for voice in demo_voices()}

    with pytest.raises(InputError, match="needs 8 speakers"):
        calibrate(enrolment, [], {}, None, tmp_path / "site.json", lambda *_: None)
    assert not list(tmp_path.iterdir())


def test_a_small_site_joins_the_cohort_and_cannot_lower_a_threshold(engine, shared, tmp_path):
    rows = read_table(shared / "accents" / "utterances.tsv", ())
    names, enrolment, tests = sorted({row["speaker"] for row in rows})[:9], defaultdict(list), []
    for row in (row for row in rows if row["speaker"] in names):
        path = shared / "accents" / row["audio"]
        if row["role"] == "enroll":
            enrolment[row["speaker"]].append((path, row["text"]))
        else:
            tests.append((path, row["speaker"]))

    summary = calibrate(enrolment, tests, {}, None, tmp_path / "site.json", lambda *_: None)

    before, after = engine.scales, Engine(calibration=tmp_path / "site.json").scales
    stranger, member = np.zeros((2, SIZE)), np.array(after.calibration.cohort["wide"][:1])
    shipped = len(before.cohort("wide", stranger))
    assert len(after.cohort("wide", stranger)) == shipped + 9
    assert len(after.cohort("wide", member)) == shipped + 8  # nobody is their own rival
    old, new = (scales.calibration.voice["wide"].scale for scales in (before, after))
    assert new.score(0, 1e-3).threshold >= old.score(0, 1e-3).threshold
    assert new.nontarget != old.nontarget
    assert "9 speakers" in summary
