"""Who is speaking: the best of a shortlist, if they pass a threshold that rises with the number enrolled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso.decision import rules, wording
from sayso.decision.verdict import Candidate, Ranking, Reason, Verdict


def share_of_each(false_accepts: float, enrolled: int) -> float:
    """One person's part of the error rate. Everyone enrolled may be of a stranger's sex."""
    return false_accepts / max(enrolled, 1)


def ranking_of(candidates: Sequence[Candidate], best: Verdict, threshold: float) -> Ranking:
    """`best` is the verdict on the first candidate. A close call gets no second sentence here."""
    sound = np.isfinite([each.score for each in candidates]).all()
    nobody = best.reason in (Reason.WRONG_VOICE, Reason.CLOSE_CALL) or not sound
    if nobody:
        best = replace(rules.overruled(best, Reason.WRONG_VOICE), message=wording.NOBODY_KNOWN)
    return Ranking(
        candidates[0].name if best else None,
        best.outcome,
        best.reason,
        best.message,
        best.advice,
        best.quality,
        threshold,
        tuple(candidates) if best.voice else (),
        best.words,
        best.heard,
    )
