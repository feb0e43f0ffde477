"""Who is speaking: the likeliest few by embedding, weighed in full against a threshold for the crowd."""

from collections.abc import Sequence

import numpy as np

from sayso.acoustic.channels import channel_of
from sayso.acoustic.take import Take
from sayso.decision import rules, wording
from sayso.decision.calibration import setting
from sayso.decision.verdict import Candidate, Ranking, Reason
from sayso.decision.weighing import Scales, Words
from sayso.scorers.findings import Findings
from sayso.scorers.voiceprint import Gallery, Voiceprint
from sayso.text.lexicon import Word

SHORTLIST = 8
_RIVALS = 2
_NEAR = 0.1  # of a cosine


def best_rival(
    scales: Scales, findings: Findings, words: Words | None, claimed: Voiceprint, others: Gallery
) -> float:
    """The highest voice score among those others whose embeddings come near the claimed person's."""
    channel = channel_of(findings.take)
    embeddings = findings.probe(channel, words.confirmed if words else None).embeddings
    own = np.vecdot(embeddings, claimed.views[claimed.channel_for(channel)].embeddings)
    rivals = others.nearest(embeddings, channel, _RIVALS, own.sum() - _NEAR * np.count_nonzero(own))
    return float(
        np.max([scales.voice(findings, others.load(name), words).value for name in rivals], initial=-np.inf)
    )


def _share(false_accepts: float, gallery: Gallery) -> float:
    """One person's part of the error rate. A stranger has a chance with the half who are of their sex."""
    return false_accepts / ((len(gallery) + 1) / 2)


def rank(
    scales: Scales, findings: Findings, gallery: Gallery, false_accepts: float, asked: Sequence[Word] | None
) -> Ranking:
    channel = channel_of(findings.take)
    shortlist = gallery.nearest(findings.probe(channel).embeddings, channel, SHORTLIST)
    voices = {name: scales.voice(findings, gallery.load(name), None) for name in shortlist}
    names = sorted(voices, key=lambda name: -voices[name].value)
    words = None
    if asked:
        voices[names[0]], words = scales.weigh(findings, asked, gallery.load(names[0]))
    voice = voices[names[0]].score(_share(false_accepts, gallery))
    sound = np.isfinite([other.value for other in voices.values()]).all()
    reason = rules.reason_for(voices[names[0]].overlap, voice, words) if sound else Reason.WRONG_VOICE
    heard = words.heard if words else ()
    return Ranking(
        names[0] if reason == Reason.MATCH else None,
        rules.outcome_of(reason),
        reason,
        wording.NOBODY_KNOWN if reason == Reason.WRONG_VOICE else wording.message(reason, heard),
        wording.advice(reason),
        findings.take.quality,
        voice.threshold,
        tuple(sorted((Candidate(name, voices[name].value) for name in names), key=lambda c: -c.score)),
        words.score if words else None,
        heard,
    )


def unranked(
    scales: Scales, problem: Reason, take: Take, neural: bool, gallery: Gallery, false_accepts: float
) -> Ranking:
    """For a take that cannot be judged."""
    scale = scales.calibration.voice[setting(channel_of(take), neural)].scale
    threshold = scale.score(0, _share(false_accepts, gallery)).threshold
    message, advice = wording.message(problem), wording.advice(problem)
    return Ranking(None, "retry", problem, message, advice, take.quality, threshold)
