from datetime import UTC, datetime

import pytest

from sayso.acoustic.evidence import Quality
from sayso.text.phonemes import PHONEMES
from sayso.vault.records import Person, Profile, StoredTake
from sayso_desktop.view_models.profile import assessment


def profile(snr_db=35, bandwidth_hz=8000, speech_s=28, phonemes=39):
    now = datetime.now(UTC)
    take = StoredTake("1", None, now, 30, Quality(speech_s, -20, snr_db, 0, bandwidth_hz))
    return Profile(Person("1", "Ada", now, ("1",), speech_s), (take,), frozenset(PHONEMES[:phonemes]), 0, 0)


@pytest.mark.parametrize(
    ("fault", "headline"),
    [
        ({}, "A good enrolment"),
        ({"snr_db": 14, "phonemes": 20}, "Noisy takes"),
        ({"bandwidth_hz": 3800}, "Telephone quality"),
        ({"speech_s": 12}, "A short enrolment"),
        ({"phonemes": 0}, "Words unknown"),
        ({"phonemes": 25}, "Some sounds are missing"),
    ],
)
def test_names_the_worst_fault_of_an_enrolment(fault, headline):
    assert assessment(profile(**fault)).headline == headline
