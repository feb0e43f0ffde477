"""How good a person's enrolment is, and what would improve it."""

from statistics import median

from sayso.acoustic.channels import NARROW_HZ
from sayso.text.phonemes import PHONEMES
from sayso.vault.records import Profile
from sayso_desktop.view_models.wording import CLEAR_DB, Statement

_AMPLE_S = 20.0  # of speech: about what the Enrol page collects
_MOST_LACKING = 6  # the rarest phonemes are missing from most reading


def assessment(profile: Profile, needs_takes: bool = False) -> Statement:
    """The one thing that would help most, if anything would."""
    if needs_takes:
        return Statement(
            "warning", "Takes are needed", "The present models cannot use those that are stored."
        )
    if median(take.quality.snr_db for take in profile.takes) < CLEAR_DB:
        return Statement("warning", "Noisy takes", "Takes from a quieter place would help.")
    if max(take.quality.bandwidth_hz for take in profile.takes) < NARROW_HZ:
        return Statement("warning", "Telephone quality", "Takes from a better microphone would help.")
    if profile.person.speech_s < _AMPLE_S:
        return Statement("warning", "A short enrolment", "A few more takes would help.")
    if not profile.phonemes:
        return Statement("accent", "Words unknown", "Takes of prompted sentences would help.")
    if len(PHONEMES) - len(profile.phonemes) > _MOST_LACKING:
        return Statement("accent", "Some sounds are missing", "A few more takes would cover them.")
    return Statement("good", "A good enrolment", "Add takes for any other microphone that will be used.")
