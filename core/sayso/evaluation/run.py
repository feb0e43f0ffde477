"""A whole evaluation: enrol, judge, count."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike

import numpy as np

from sayso.engine import Engine
from sayso.errors import InputError
from sayso.evaluation.bench import SPOTTERS, Bench, Harvest
from sayso.evaluation.claims import MOST_IMPOSTORS, Claims
from sayso.evaluation.columns import stack
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.departures import CHANGES
from sayso.evaluation.figures import Figures
from sayso.evaluation.pool import Pool
from sayso.evaluation.results import AblationStep, Evaluation
from sayso.evaluation.scores import FUSED, Scores
from sayso.evaluation.spotting import spotting_figures
from sayso.progress import Progress
from sayso.recognizer import installed_engine

_MOST_METHODS = 5  # fused and its parts: for counting the steps of a run before their number is known


def evaluate(
    corpus: Corpus | str | PathLike[str],
    *,
    condition: str = "clean",
    papers: bool = False,
    engine: Engine | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Evaluation:
    """Error rates on a corpus, by the installed models unless an `engine` is given. No vault is opened.

    `papers` adds the published systems and each step from them to Sayso's, on the same trials. `progress`
    and `cancelled` are called on the caller's thread; once `cancelled` is true, Cancelled is raised.
    """
    if condition not in CONDITIONS:
        raise InputError(f"There is no condition {condition!r}. Choose from {', '.join(CONDITIONS)}.")
    corpus = corpus if isinstance(corpus, Corpus) else open_corpus(corpus)
    engine = engine or installed_engine()
    engine.warm_up()
    pool = Pool(len(corpus.enrolment) + len(corpus.tests) + _MOST_METHODS, progress, cancelled)
    bench = Bench(engine, condition, papers)

    enrolments = list(pool.map("Enrolling", bench.enrol, corpus.enrolment.values()))
    corpus = corpus.without(left for each in enrolments for left in each.left_out)
    claims = Claims(corpus.tests, corpus.sexes)
    tests = list(pool.map("Judging", lambda test: bench.judge(test, claims.of(test)), corpus.tests))
    corpus = corpus.without(left for each in tests for left in each.left_out)

    scores = stack([each.judged for each in tests if each.judged], list(corpus.enrolment))
    if not np.isfinite(scores.measures[FUSED].values).any():
        raise InputError(f"No test recording could be judged. The first: {scores.messages[0]}")
    figures = Figures(corpus, scores)
    pool.total = pool.done + len(scores.methods)
    voice = tuple(row for rows in pool.map("Counting", figures.voice, scores.methods) for row in rows)
    tallies = [pair for each in (*enrolments, *tests) for pair in each.tallies]
    spotting = {name: spotting_figures([pair[at] for pair in tallies]) for at, name in enumerate(SPOTTERS)}
    return Evaluation(
        corpus,
        condition,
        engine.fingerprint,
        scores,
        voice,
        tuple(figures.decisions()),
        figures.words(),
        {name: found for name, found in spotting.items() if found},
        tuple(_steps(tests, scores, figures)) if papers else (),
        tuple(_notes(corpus, claims, scores)),
    )


def _steps(tests: Sequence[Harvest], scores: Scores, figures: Figures) -> Iterator[AblationStep]:
    scored = (scores.of_kind("genuine") | scores.of_kind("impostor")) & np.isin(
        scores.test, np.flatnonzero([bool(each.departures) for each in tests if each.judged])
    )
    for method, changes in CHANGES.items():
        columns = np.full((len(changes) - 1, len(scores)), -np.inf)
        columns[:, scored] = np.vstack([each.departures[method] for each in tests if each.departures]).T
        systems = zip(changes, [*columns, scores.measures[method].values], strict=True)
        yield from figures.steps(method, dict(systems))


def _notes(corpus: Corpus, claims: Claims, scores: Scores) -> Iterator[str]:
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
    if unread := int((scores.of_kind("genuine") & (scores.prompts == "")).sum()):
        yield (
            f"Only the voice was judged in {unread:,} of the test recordings, as they have no transcript "
            "or one with a word that the lexicon lacks."
        )
    if unjudged := int(np.isneginf(scores.values(FUSED, "genuine")).sum()):
        yield f"No voice score was given to {unjudged:,} of the test recordings. They count as rejected."
    if all(corpus.session_of(test) != "other" for test in corpus.tests):
        yield "No test is known to be from another session than its enrolment: expect more errors in use."
