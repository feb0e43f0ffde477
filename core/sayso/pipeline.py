"""The one way from a take to a verdict: `analyse`, `score`, `decide`. `enrol` makes the voiceprints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from sayso.acoustic.alignment import decode
from sayso.acoustic.channels import Channel, channel_of
from sayso.acoustic.disfluency import align_reading
from sayso.acoustic.excerpt import Excerpt, excerpt_of
from sayso.acoustic.take import Take
from sayso.decision import fusion, rules
from sayso.decision.calibration import Calibration
from sayso.decision.fusion import Evidence
from sayso.decision.verdict import Verdict
from sayso.models.network import Network
from sayso.scorers import enrolling, registry
from sayso.scorers.analysis import Analysis, VoiceAnalysis
from sayso.scorers.quality_measures import conditions_of, quality_measures
from sayso.scorers.voiceprint import CONDITIONS, View, Voiceprint
from sayso.scorers.words import measure_words
from sayso.system.cores import in_parallel
from sayso.text.lexicon import Word

__all__ = ["Analysis", "analyse", "decide", "enrol", "score", "score_all", "through"]

_MOST_SHORTFALL = 8.0  # nats a phoneme: beyond this the take is of some other sentence, in any accent


def analyse(
    take: Take,
    words: Sequence[Word] | None,
    campplus: Network | None,
    earlier: Analysis | None = None,
    channel: Channel | None = None,
) -> Analysis:
    """Run every network that a verdict needs. An `earlier` analysis is reused where it still holds."""
    same = earlier if earlier and earlier.take is take else None
    decoding = same.decoding if same else decode(take)
    if same and same.words == words:
        alignment, unfinished = same.alignment, same.unfinished
    else:
        alignment, unfinished = align_reading(decoding, words) if words else (None, False)
    plausible, voice = alignment if alignment and alignment.shortfall <= _MOST_SHORTFALL else None, None
    if (take.speech & plausible.cores if plausible else take.speech).any():
        excerpt = excerpt_of(take, channel or channel_of(take), plausible)
        voice = _voice(take, excerpt, campplus, earlier.voice if earlier else None)
    return Analysis(take, words, decoding, alignment, unfinished, voice)


def _voice(
    take: Take, excerpt: Excerpt, campplus: Network | None, earlier: VoiceAnalysis | None
) -> VoiceAnalysis:
    same = (
        earlier
        if earlier and earlier.made_with is campplus and earlier.excerpt.sounds_like(excerpt)
        else None
    )
    extracts = {
        scorer.name: same.extracts.get(scorer.name)
        if same and (not scorer.reads_words or same.excerpt.words == excerpt.words)
        else scorer.extract(excerpt, campplus)
        for scorer in registry.SCORERS
    }
    extracts = {name: extract for name, extract in extracts.items() if extract is not None}
    return VoiceAnalysis(
        excerpt, same.conditions if same else conditions_of(take, excerpt), extracts, campplus
    )


def through(analysis: Analysis, channel: Channel) -> Analysis:
    """The same take and text, heard through `channel`."""
    if analysis.spoken.excerpt.channel == channel:
        return analysis
    return analyse(analysis.take, analysis.words, analysis.spoken.made_with, analysis, channel)


def enrol(analyses: Sequence[Analysis]) -> Voiceprint:
    """Each take must hold speech."""

    def view(source: tuple[Channel, Sequence[Analysis]]) -> tuple[Channel, View]:
        channel, used = source
        voices = [through(each, channel).spoken for each in used]
        copies = map(
            enrolling.copies_of, [each.take for each in used], [each.excerpt for each in voices], count()
        )
        return channel, enrolling.view_of(voices, list(chain.from_iterable(copies)))

    return enrolling.voiceprint_of(analyses, dict(in_parallel(view, enrolling.sources(analyses).items())))


def score(analysis: Analysis, voiceprint: Voiceprint) -> Evidence:
    """Compare a take that holds speech with one person. It is heard through a channel that they have."""
    voice = through(analysis, voiceprint.channel_for(analysis.spoken.excerpt.channel)).spoken
    view, by_frame = voiceprint.views[voice.excerpt.channel], None
    measures: dict[str, float] = {}
    for scorer in (scorer for scorer in registry.SCORERS if scorer.name in voice.extracts):
        compared = scorer.score(voice.extracts[scorer.name], view[scorer.name])
        measures.update(compared.measures)
        by_frame = by_frame if compared.by_frame is None else compared.by_frame
    measures.update(
        quality_measures(analysis.take, voice.conditions, view[CONDITIONS], measures["distortion"])
    )
    words = measure_words(analysis.alignment, voiceprint.accent) if analysis.alignment else None
    return Evidence(voice.excerpt.channel, measures, words, voice.conditions.overlap, by_frame)


def score_all(analysis: Analysis, voiceprints: Sequence[Voiceprint]) -> list[Evidence]:
    """The same for several people, hearing the take through each channel once."""
    channels = [each.channel_for(analysis.spoken.excerpt.channel) for each in voiceprints]
    heard = {channel: through(analysis, channel) for channel in set(channels)}
    return [score(heard[channel], each) for channel, each in zip(channels, voiceprints, strict=True)]


def decide(
    analysis: Analysis,
    evidence: Evidence,
    calibration: Calibration,
    false_accepts: float,
    earlier: Verdict | None = None,
) -> Verdict:
    """Admitting the share `false_accepts` of impostors. `earlier` is a close call before this take."""
    voice, words = (
        fusion.fuse_voice(evidence, calibration),
        fusion.fuse_words(analysis, evidence.words, calibration),
    )
    verdict = rules.decide(voice, words, analysis.take.quality, false_accepts, earlier)
    return replace(verdict, phonemes=fusion.phonemes_of(analysis, evidence)) if verdict.voice else verdict
