import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sayso.acoustic.evidence import Quality
from sayso.decision.calibration import Fusion, Scale
from sayso.decision.fusion import FusedVoice, FusedWords
from sayso.decision.rules import decide
from sayso.decision.verdict import FALSE_ACCEPTS, Gaussian, Reason, Score

RIGHT, WRONG = Gaussian(6, 1), Gaussian(0, 1)
NORMAL = Scale(RIGHT, WRONG, 3.0902323061678132, 1, 1)  # thresholds of 2.33, 3.09 and 3.72


def verdict(voice, words, level="standard", earlier=None, stray_s=0.0, overlap=-8.0):
    said = FusedWords(Score(words, 0, RIGHT, WRONG), (), stray_s)
    return decide(
        FusedVoice(voice, Fusion({}, 0, NORMAL), {}, {}, overlap),
        said,
        Quality(3, -20, 40, 0, 8000),
        FALSE_ACCEPTS[level],
        earlier,
    )


@pytest.mark.parametrize(
    ("voice", "words", "outcome", "reason"),
    [
        (3.1, 0, "accept", Reason.MATCH),
        (3.08, 9, "retry", Reason.CLOSE_CALL),
        (2.5, 9, "reject", Reason.WRONG_VOICE),
        (99, -0.01, "reject", Reason.WRONG_WORDS),
        (3.08, -1, "reject", Reason.WRONG_WORDS),
    ],
)
def test_voice_and_words_must_each_pass(voice, words, outcome, reason):
    result = verdict(voice, words)

    assert (result.outcome, result.reason) == (outcome, reason)
    assert (result.score >= 0) == (outcome == "accept")


@pytest.mark.parametrize(
    ("level", "threshold"), [("convenient", 2.326), ("standard", 3.090), ("strict", 3.719)]
)
def test_a_level_is_a_quantile_of_the_impostors(level, threshold):
    assert verdict(0, 1, level).voice.threshold == pytest.approx(threshold, abs=1e-3)


@given(st.floats(), st.floats())
@example(math.inf, 1)
@example(9, math.inf)
@example(math.nan, 1)
@example(9, math.nan)
def test_nothing_but_two_finite_passing_scores_is_accepted(voice, words):
    assert bool(verdict(voice, words)) == (3.0902323061678132 <= voice < math.inf and 0 <= words < math.inf)


def test_speech_beside_the_sentence_is_refused():
    assert verdict(9, 9, stray_s=0.6)
    assert verdict(9, 9, stray_s=1.5).reason == Reason.TWO_VOICES


@pytest.mark.parametrize(
    ("overlap", "voice", "words", "reason"),
    [
        (-2, 3.1, 0, Reason.MATCH),
        (1, 9.2, 3.1, Reason.MATCH),
        (1, 9.0, 9, Reason.TALKED_OVER),
        (1, 99, 2.9, Reason.TALKED_OVER),
        (1, 3.08, 9, Reason.TALKED_OVER),
        (1, 0, 9, Reason.WRONG_VOICE),
        (math.nan, 99, 99, Reason.TALKED_OVER),
        (math.inf, 99, 99, Reason.TALKED_OVER),
    ],
)
def test_the_likelier_a_second_voice_the_further_both_scores_must_pass(overlap, voice, words, reason):
    result = verdict(voice, words, overlap=overlap)

    assert result.reason == reason
    assert bool(result) == (reason == Reason.MATCH)


def test_a_second_sentence_must_make_up_for_the_first():
    close = verdict(2.8, 1)

    assert verdict(3.5, 1, earlier=close)
    assert verdict(3.2, 1, earlier=close).reason == Reason.WRONG_VOICE
    assert verdict(9, -1, earlier=close).reason == Reason.WRONG_WORDS
    with pytest.raises(ValueError, match="close call"):
        verdict(9, 1, earlier=verdict(0, 1))
