import json

import pytest

from sayso.decision.calibration import Calibration
from sayso.engine import Engine
from sayso.errors import SystemFault
from sayso.models import shipped


def test_the_shipped_numbers_were_fitted_to_the_shipped_models():
    assert Calibration.load(shipped.CALIBRATION).models == shipped.fingerprint()


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 2}, "format 2"), ({"voice": 3}, "cannot be read"), ({"models": "old"}, "other models")],
)
def test_a_calibration_that_does_not_fit_stops_all_judging(tmp_path, change, cause):
    path = tmp_path / "calibration.json"
    path.write_text(json.dumps(json.loads(shipped.CALIBRATION.read_text()) | change))

    with pytest.raises(SystemFault, match=cause):
        Engine(calibration=path).warm_up()
