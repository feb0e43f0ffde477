"""A whole evaluation: enrol, judge, count."""

import operator
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from os import PathLike
from typing import Any

import numpy as np

from sayso.audio.sites import SITES
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.evaluation.bench import SPOTTERS, Bench, Harvest
from sayso.evaluation.claims import MOST_IMPOSTORS, Claims
from sayso.evaluation.columns import Judged, stack
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.departures import CHANGES
from sayso.evaluation.figures import Figures
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import LeftOut, Recording
from sayso.evaluation.results import AblationStep, Evaluation
from sayso.evaluation.scores import FUSED, Scores
from sayso.evaluation.spotting import spotting_figures
from sayso.progress import Progress
from sayso.recognizer import Recognizer, installed_engine

_COUNTING_STEPS = 9  # at most: for the progress of a run before its methods are known


def evaluate(
    corpus: Corpus | str | PathLike[str],
    *,
    condition: str = "clean",
    site: str | None = None,
    papers: bool = False,
    engine: Engine | Recognizer | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Evaluation:
    """Error rates on a corpus, by the installed models or those of `engine`. Nobody is enrolled in a vault.

    A `condition` changes the tests alone, and a `site` enrolments and tests alike. `papers` adds the
    published systems and each step from them to Sayso's, on the same trials. `progress` and `cancelled`
    are called on the caller's thread; once `cancelled` is true, Cancelled is raised.
    """
    if condition not in CONDITIONS:
        raise InputError(f"There is no condition {condition!r}. Choose from {', '.join(CONDITIONS)}.")
    if site is not None and site not in SITES:
        raise InputError(f"There is no site {site!r}. Choose from {', '.join(SITES)}.")
    corpus = corpus if isinstance(corpus, Corpus) else open_corpus(corpus)
    engine = engine.engine if isinstance(engine, Recognizer) else engine or installed_engine()
    pool = Pool(2 + len(corpus.enrolment) + len(corpus.tests) + _COUNTING_STEPS, progress, cancelled)
    bench = Bench(engine, condition, papers, site)
    _, claims = _together(pool, "Loading", engine.warm_up, partial(Claims, corpus.tests, corpus.sexes))

    longest_first = sorted(corpus.enrolment.values(), key=len, reverse=True)
    enrolments = list(pool.map("Enrolling", bench.enrol, longest_first))
    corpus, refused = _after_enrolling(corpus, [left for each in enrolments for left in each.left_out])
    tests = list(pool.map("Judging", partial(_judge, bench, claims, refused), corpus.tests))
    corpus = corpus.without(left for each in tests for left in each.left_out)

    scores = stack([each.judged for each in tests if each.judged], list(corpus.enrolment))
    if site is None and not scores.any_judged:
        first = next(iter(refused.values()), scores.messages[0])
        raise InputError(f"No test recording could be judged. The first: {first}")
    figures = Figures(corpus, scores)
    tallies = [pair for each in (*enrolments, *tests) for pair in each.tallies]
    counting: list[Callable[[], object]] = [
        lambda: tuple(_steps(tests, scores, figures, refused)),
        lambda: (tuple(figures.decisions()), tuple(figures.speakers()), figures.words()),
        lambda: {name: spotting_figures([pair[at] for pair in tallies]) for at, name in enumerate(SPOTTERS)},
        *(partial(figures.voice, method) for method in scores.methods),
    ]
    pool.total = pool.done + len(counting)
    steps, (decisions, speakers, words), spotting, *voice = _together(pool, "Counting", *counting)
    return Evaluation(
        corpus=corpus,
        condition=condition,
        site=site,
        refused=refused,
        neural=engine.voice_model is not None,
        fingerprint=engine.fingerprint,
        scores=scores,
        voice=tuple(chain.from_iterable(voice)),
        decisions=decisions,
        speakers=speakers,
        words=words,
        spotting={name: found for name, found in spotting.items() if found},
        steps=steps,
        notes=tuple(_notes(corpus, claims, scores)),
    )


def _together(pool: Pool, stage: str, *tasks: Callable[[], Any]) -> list[Any]:
    return list(pool.map(stage, operator.call, tasks))


def _after_enrolling(corpus: Corpus, left_out: Sequence[LeftOut]) -> tuple[Corpus, dict[str, str]]:
    """The corpus less the takes that were left out, and why anyone was refused. Those people stay in it."""
    reasons = {(each.path, each.span): each.reason for each in left_out}
    refused, theirs = {}, set()
    for name, own in corpus.enrolment.items():
        if (takes := {(each.path, each.span) for each in own}) <= reasons.keys():
            refused[name] = reasons[own[0].path, own[0].span]
            theirs |= takes
    rest = corpus.without(each for each in left_out if (each.path, each.span) not in theirs)
    return replace(rest, left_out=(*corpus.left_out, *left_out)), refused


def _judge(bench: Bench, claims: Claims, refused: Container[str], test: Recording) -> Harvest:
    """Whoever was refused is never accepted, and still tries to pass as the others.

    Nobody can pass as them, so such trials would flatter the level. They stay only if there are no others.
    """
    offered = claims.of(test)
    possible = [claim for claim in offered if claim.claimed not in refused]
    harvest = bench.judge(test, possible) if possible else Harvest()
    if len(possible) == len(offered) or (possible and not harvest.judged):
        return harvest
    if any(claim.kind == "impostor" for claim in possible):
        offered = [claim for claim in offered if claim.kind == "genuine" or claim.claimed not in refused]
    return replace(harvest, judged=Judged.among(test, offered, harvest.judged))


def _steps(
    tests: Sequence[Harvest], scores: Scores, figures: Figures, refused: Container[str]
) -> Iterator[AblationStep]:
    departed = np.array([bool(each.departures) for each in tests if each.judged])
    if not departed.any():
        return
    enrolled = np.array([speaker not in refused for speaker in scores.speakers])
    voices = scores.of_kind("genuine") | scores.of_kind("impostor")
    scored = voices & departed[scores.test] & enrolled[scores.claimed]
    for method, changes in CHANGES.items():
        columns = np.full((len(changes) - 1, len(scores)), -np.inf)
        columns[:, scored] = np.vstack([each.departures[method] for each in tests if each.departures]).T
        systems = zip(changes, [*columns, scores.measures[method].values], strict=True)
        yield from figures.steps(method, dict(systems))


def _notes(corpus: Corpus, claims: Claims, scores: Scores) -> Iterator[str]:
    if corpus.doubt:
        yield f"{corpus.doubt.splitlines()[0]} If that is wrong, so is every figure."
    rivals = [len(claims.same_sex(speaker)) for speaker in corpus.enrolment]
    if unknown := list(corpus.sexes.values()).count(""):
        yield (
            f"The sex of {unknown} of the speakers is not known, so their impostors are of either sex. "
            "That is an easier test than the one for which the levels are set."
        )
    if alone := rivals.count(0):
        yield f"For {alone} of the speakers there is nobody else of their sex, so the other sex stands in."
    if max(rivals) > MOST_IMPOSTORS:
        yield f"Each recording meets a random {MOST_IMPOSTORS} other speakers, and is identified among them."
    judged = np.isfinite(scores.values(FUSED, "genuine"))
    if unread := int((scores.prompts[scores.of_kind("genuine")][judged] == "").sum()):
        yield (
            f"Only the voice was judged in {unread:,} of the test recordings, for want of a transcript "
            "whose words are all in the lexicon."
        )
    if unjudged := int((~judged).sum()):
        yield f"No voice score was given to {unjudged:,} of the test recordings. Each counts as not accepted."
    if all(corpus.session_of(test) != "other" for test in corpus.tests):
        yield "No test is known to be from another session than its enrolment: expect more errors in use."
