"""How a take's sound differs from that of a person's enrolment, in words that say what to do."""

import numpy as np

from sayso.acoustic.channels import NARROW_HZ
from sayso.acoustic.take import Take
from sayso.scorers.quality_measures import long_term_spectrum
from sayso.scorers.voiceprint import Voiceprint

_NOISIER_DB, _QUIET_DB = 10, 25
_OTHER_SPECTRUM = 7.0  # the distance between long-term spectra that one microphone seldom exceeds


def mismatch(take: Take, voiceprint: Voiceprint, resembles: bool) -> str:
    """Empty if some enrolment take was recorded much like this one.

    Another voice has another spectrum too, so the microphone is blamed only if the voice `resembles` theirs.
    """
    (bandwidths_hz, snrs_db), quality = voiceprint.qualities.T, take.quality
    if quality.bandwidth_hz < NARROW_HZ <= bandwidths_hz.min():
        return (
            "This microphone has telephone quality, unlike the enrolment's. Adding takes from it would help."
        )
    if bandwidths_hz.max() < NARROW_HZ <= quality.bandwidth_hz:
        return "The enrolment has telephone quality, unlike this microphone. Adding takes from it would help."
    if quality.snr_db < min(_QUIET_DB, snrs_db.min() - _NOISIER_DB):
        return "It is noisier here than at enrolment. Move closer to the microphone, or add takes from here."
    distances = np.linalg.norm(voiceprint.spectra - long_term_spectrum(take), axis=1)
    if resembles and distances.min() > _OTHER_SPECTRUM:
        return (
            "This sounds like another microphone or room than at enrolment. Adding takes from it would help."
        )
    return ""
