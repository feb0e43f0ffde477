"""From the analyses of a person's takes to their voiceprint."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso.acoustic.channels import Channel, banks_elsewhere, channel_of
from sayso.acoustic.excerpt import Excerpt
from sayso.acoustic.take import Take
from sayso.scorers import registry
from sayso.scorers.analysis import Analysis, VoiceAnalysis
from sayso.scorers.quality_measures import enrol_conditions, long_term_spectrum
from sayso.scorers.voiceprint import CONDITIONS, View, Voiceprint
from sayso.scorers.words import accent_of

_LEAST_WIDE_S = 6.0


def sources(analyses: Sequence[Analysis]) -> dict[Channel, Sequence[Analysis]]:
    """Every take serves the narrow view. The wide one needs enough speech that was recorded wide."""
    wide = [each for each in analyses if channel_of(each.take) == "wide"]
    if sum(each.take.quality.speech_s for each in wide) >= _LEAST_WIDE_S or len(wide) == len(analyses):
        return {"narrow": analyses, "wide": wide}
    return {"narrow": analyses}


def copies_of(take: Take, excerpt: Excerpt, seed: int) -> list[Excerpt]:
    """The excerpt as it might have sounded elsewhere."""
    elsewhere = banks_elsewhere(take, excerpt.channel, len(excerpt.banks), seed)
    return [replace(excerpt, banks=banks) for banks in elsewhere]


def view_of(voices: Sequence[VoiceAnalysis], copies: Sequence[Excerpt]) -> View:
    """The takes are repeated until they weigh as much as their degraded copies."""
    view = {CONDITIONS: enrol_conditions([voice.conditions for voice in voices])}
    for scorer in (scorer for scorer in registry.SCORERS if scorer.name in voices[0].extracts):
        extracts = [voice.extracts[scorer.name] for voice in voices]
        if scorer.enrols_copies and copies:
            extracts = extracts * (len(copies) // len(voices)) + [
                scorer.extract(each, None) for each in copies
            ]
        view[scorer.name] = scorer.enrol(extracts, len(extracts) / len(voices))
    return view


def voiceprint_of(analyses: Sequence[Analysis], views: dict[Channel, View]) -> Voiceprint:
    takes = [each.take for each in analyses]
    return Voiceprint(
        views,
        accent_of(each.alignment for each in analyses if each.alignment),
        np.array([long_term_spectrum(take) for take in takes]),
        np.array([(take.quality.bandwidth_hz, take.quality.snr_db) for take in takes]),
    )
