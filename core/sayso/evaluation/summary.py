"""An evaluation in a few plain sentences."""

from collections.abc import Iterator

from sayso.decision.verdict import FALSE_ACCEPTS
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.results import Estimate, Evaluation, percent
from sayso.evaluation.scores import FUSED

_FEW_SPEAKERS = 20


def summary(evaluation: Evaluation) -> list[str]:
    return list(_sentences(evaluation))


def _sentences(evaluation: Evaluation) -> Iterator[str]:
    corpus, scores = evaluation.corpus, evaluation.scores
    standard = {each.group: each for each in evaluation.decisions if each.level == "standard"}
    fused = next(each for each in evaluation.voice if (each.method, each.group) == (FUSED, "all"))
    accepted = standard["all"].accepted
    yield (
        f"Sayso enrolled {len(scores.speakers):,} speakers and judged {len(scores.tests):,} recordings, "
        f"{CONDITIONS[evaluation.condition]}, in {len(scores):,} trials, "
        f"{'with' if 'neural' in scores.methods else 'without'} the neural model. "
        "Brackets hold 95% intervals."
    )
    yield (
        f"At the standard level, {standard['all'].not_accepted.percent} of genuine attempts were not "
        f"accepted, and {accepted['impostor'].percent} of impostors were. {_promise(accepted['impostor'])}"
    )
    if "same session" in standard and "other session" in standard:
        same, other = (standard[f"{session} session"].not_accepted.percent for session in ("same", "other"))
        yield f"Of genuine attempts from the enrolment's session {same} failed, and from another {other}."
    if "replay" in accepted:
        yield f"Of replays, the right person saying another sentence, {accepted['replay'].percent} got in."
    yield (
        f"By voice alone the equal error is {fused.equal_error.percent}, and the right speaker scores "
        f"highest in {fused.identified.percent} of the recordings."
    )
    if len(scores.speakers) < _FEW_SPEAKERS:
        yield f"With fewer than {_FEW_SPEAKERS} speakers, even the intervals are rough."
    if corpus.left_out:
        yield f"Files left out: {len(corpus.left_out):,}."


def _promise(impostors: Estimate) -> str:
    limit = FALSE_ACCEPTS["standard"]
    promise = f"The level allows {percent(limit)}% of impostors"
    if impostors.low > limit:
        return f"{promise}, so it does not hold here: use `sayso calibrate`, or the strict level."
    if impostors.high <= limit:
        return f"{promise}, and holds here."
    return f"{promise}; these trials are too few to say for sure whether it holds."
