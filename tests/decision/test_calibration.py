import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.decision.calibration import Calibration, Scale, shipped_calibration
from sayso.decision.site import SiteCalibration
from sayso.decision.verdict import FALSE_ACCEPTS, Gaussian
from sayso.engine import Engine
from sayso.errors import SystemFault
from sayso.models import shipped

SCALES = st.builds(
    Scale,
    st.just(Gaussian(9, 3)),
    st.just(Gaussian(-9, 3)),
    st.floats(-5, 15),
    st.floats(0.1, 9),
    st.floats(0.1, 9),
)


def thresholds(scale):
    return [scale.score(0, rate).threshold for rate in FALSE_ACCEPTS.values()]


def test_the_shipped_numbers_were_fitted_to_the_shipped_models():
    assert Calibration.load(shipped.CALIBRATION).models == shipped.fingerprint()


@pytest.mark.parametrize(
    ("change", "cause"), [({"voice": 3}, "cannot be read"), ({"models": "old"}, "retrained")]
)
def test_shipped_thresholds_that_do_not_fit_the_models_stop_all_judging(tmp_path, monkeypatch, change, cause):
    path = tmp_path / "calibration.json"
    path.write_text(json.dumps(json.loads(shipped.CALIBRATION.read_text()) | change))
    monkeypatch.setattr(shipped, "CALIBRATION", path)
    shipped_calibration.cache_clear()

    with pytest.raises(SystemFault, match=cause):
        Engine().warm_up()


@given(SCALES)
def test_an_outdated_site_lowers_no_threshold_of_its_own_or_of_the_shipped_ones(scale):
    calibration, site = shipped_calibration(), SiteCalibration({"wide": scale}, "older models")

    found = thresholds(site.applied_to(calibration).voice["wide"].scale)

    assert site.outdated
    for asked in (scale, calibration.voice["wide"].scale):
        assert all(now >= before - 1e-9 for now, before in zip(found, thresholds(asked), strict=True))


def test_a_current_site_sets_the_thresholds_of_its_own_engine_alone(engine):
    scale = replace(engine.calibration.voice["wide"].scale, standard=1.25)
    site = SiteCalibration.from_json(
        json.loads(json.dumps(SiteCalibration({"wide": scale}, shipped.fingerprint()).to_json()))
    )

    assert engine.at_site(site).calibration.voice["wide"].scale == scale
    assert engine.calibration == engine.at_site(site).at_site(None).calibration == shipped_calibration()
