import random

import pytest

from sayso.acoustic.evidence import HeardPhoneme, HeardWord
from sayso.decision.verdict import Gaussian, Reason, Score, Verdict
from sayso_desktop.view_models.evidence import (
    against_threshold,
    contributions,
    phoneme_tier,
    word_tier,
)
from sayso_desktop.view_models.numbers import number
from tests.support.vaults import QUALITY


@pytest.mark.parametrize(
    ("value", "threshold", "words"),
    [
        (5, 4.35, "✓ 5.00, needs 4.35"),
        (0.2691, 0.2703, "✗ 0.269, needs 0.270"),
        (-0.001, 0, "✗ −0.001, needs 0.000"),
        (0.27, 0.27, "✓ 0.27, needs 0.27"),
    ],
)
def test_a_failure_never_reads_as_its_own_threshold(value, threshold, words):
    assert against_threshold(Score(value, threshold, Gaussian(1, 1), Gaussian(-1, 1))) == words


def test_the_steps_as_printed_sum_to_the_score_as_printed():
    rng = random.Random(0)
    for _ in range(300):
        added = {name: rng.gauss(0, 3) for name in ("conditions", "b", "a")}
        steps = contributions(added, {"a": "A", "b": "B", "absent": "C"})
        printed = [float(number(step.end - step.start, 2).replace("−", "-")) for step in steps]
        assert sum(printed) == pytest.approx(round(sum(added.values()), 2))
        assert printed == pytest.approx([added["a"], added["b"], added["conditions"]], abs=0.011)


def test_words_and_phonemes_say_which_way_they_spoke():
    words = HeardWord("see", 0, 0.3, 2, True), HeardWord("saw", 0.3, 0.6, -2, False)
    phonemes = HeardPhoneme(0, 0.1, "s", 0, -0.5), HeardPhoneme(0.1, 0.3, "i", 0, 2)
    verdict = Verdict("reject", Reason.WRONG_WORDS, "", "", QUALITY, heard=words, phonemes=phonemes)
    assert [each.explanation for each in phoneme_tier(verdict, "Ada") + word_tier(verdict, "Ada")] == [
        "/s/ in “see” speaks against Ada (log likelihood ratio −0.5).",
        "/i/ in “see” speaks for Ada (log likelihood ratio +2.0).",
        "“see” was heard. Its sounds /si/ together speak for Ada (log likelihood ratio +1.5).",
        "“saw” was not heard.",
    ]
