"""An evaluation in a few plain sentences."""

from collections.abc import Iterator

import numpy as np

from sayso.audio.sites import SITES
from sayso.decision.verdict import FALSE_ACCEPTS
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.results import DecisionFigures, Estimate, Evaluation, VoiceFigures, percent
from sayso.evaluation.scores import FUSED
from sayso.text.phrases import counted

HEADLINES = ("Right people not accepted", "Impostors accepted", "Voice equal error", "Identified correctly")
_FEW_SPEAKERS = 20


def summary(evaluation: Evaluation) -> list[str]:
    return list(_sentences(evaluation))


def headlines(evaluation: Evaluation) -> dict[str, Estimate]:
    """The figures with which the window and the report open. Only the first if no voice was judged."""
    voice, ends = _overall(evaluation)
    figures = ends.not_accepted, ends.accepted["impostor"], voice.equal_error, voice.identified
    return dict(zip(HEADLINES, figures if evaluation.scores.any_judged else figures[:1], strict=False))


def neural_would_help(evaluation: Evaluation) -> bool:
    """Whether the built-in methods alone mistook a voice. No model mends what could not be judged."""
    scores = evaluation.scores
    fused = scores.measures[FUSED]
    passed, judged = fused.passed("standard"), np.isfinite(fused.values)
    mistaken = (scores.of_kind("genuine") & judged & ~passed) | (scores.of_kind("impostor") & passed)
    return not evaluation.neural and bool(mistaken.any())


def _overall(evaluation: Evaluation) -> tuple[VoiceFigures, DecisionFigures]:
    return (
        next(each for each in evaluation.voice if (each.method, each.group) == (FUSED, "all")),
        next(each for each in evaluation.decisions if (each.level, each.group) == ("standard", "all")),
    )


def _setting(evaluation: Evaluation) -> str:
    tests = CONDITIONS[evaluation.condition]
    if evaluation.site is None:
        return tests
    site = f"at the simulated site “{evaluation.site}” (all {SITES[evaluation.site].description})"
    return site if evaluation.condition == "clean" else f"{site} and {tests}"


def _sentences(evaluation: Evaluation) -> Iterator[str]:
    corpus, scores, refused = evaluation.corpus, evaluation.scores, evaluation.refused
    standard = {each.group: each for each in evaluation.decisions if each.level == "standard"}
    fused, ends = _overall(evaluation)
    accepted = ends.accepted
    yield (
        f"Sayso enrolled {counted(len(scores.speakers) - len(refused), 'speaker')} and judged "
        f"{counted(len(scores.tests), 'recording')}, {_setting(evaluation)}, in {len(scores):,} trials, "
        f"{'with' if evaluation.neural else 'without'} the neural model. Brackets hold 95% intervals."
    )
    if refused:
        yield (
            f"{counted(len(refused), 'speaker')} could not be enrolled, so none of their attempts was "
            f"accepted. The first: {next(iter(refused.values()))}"
        )
    if not scores.any_judged:
        why = "" if refused else f" The first attempt: {scores.messages[0]}"
        yield f"No voice could be judged here, so nobody was accepted.{why}"
        return
    yield (
        f"At the standard level, {ends.not_accepted.percent} of genuine attempts were not "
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
    if neural_would_help(evaluation):
        yield (
            "The neural model (CAM++) mistakes fewer voices than the built-in methods did here. Get it in "
            "Settings or with `sayso model download`, and evaluate again."
        )
    if len(scores.speakers) < _FEW_SPEAKERS:
        yield f"With fewer than {_FEW_SPEAKERS} speakers, even the intervals are rough."
    if corpus.left_out:
        yield f"Left out: {counted(len(corpus.left_out), 'recording')}."


def _promise(impostors: Estimate) -> str:
    limit = FALSE_ACCEPTS["standard"]
    promise = f"The level allows {percent(limit)}% of impostors"
    if impostors.low > limit:
        return f"{promise}, so it does not hold here: use `sayso calibrate`, or the strict level."
    if impostors.high <= limit:
        return f"{promise}, and holds here."
    return f"{promise}; these trials are too few to say for sure whether it holds."
