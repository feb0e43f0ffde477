"""Fit the fusion weights and thresholds, and report them cross-validated. See docs/training.md.

    python -m benchmarks.calibration CAMPPLUS.onnx CORPUS [CORPUS ...] [--write]

Every corpus is heard as recorded, with short enrolments and at random sites, and the first also under
simulated noise, rooms, the telephone and a mains buzz.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.unheard_sites import UNHEARD, drone
from sayso.audio.files import duration_s
from sayso.audio.sites import KINDS, Site, draw_site
from sayso.cli.progress import progress_bar
from sayso.decision.calibration import Calibration, setting
from sayso.decision.fusion import words_score
from sayso.engine import Engine
from sayso.evaluation.bench import Bench
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import by_speaker
from sayso.models.shipped import CALIBRATION
from sayso.progress import Progress
from sayso.training.fusion import fit
from sayso.training.trials import Group, ScoredClaim, scored_claims

FOLDS = 4
BUZZ = "mains buzz"
ALL_KINDS = (*KINDS, *UNHEARD)
SITES_A_KIND, AT_A_SITE, TESTS_AT_A_SITE = 4, 12, 4
ENROLLED_AT_A_SITE_S, SHORT_ENROLMENT_S = 18, 6

type Gathered = dict[str, list[ScoredClaim]]  # by corpus and condition, or by kind of site


def part_of(corpus: Corpus, names: Sequence[str], enrolled_s: float, tests_each: int) -> Corpus:
    """These speakers, each with their first takes and some tests from the same session."""
    enrolment = {}
    for name in names:
        begins_s = np.cumsum([0, *(duration_s(take.path) for take in corpus.enrolment[name])])
        enrolment[name] = corpus.enrolment[name][: np.searchsorted(begins_s, enrolled_s)]
    same = by_speaker(test for test in corpus.tests if corpus.session_of(test) != "other")
    tests = tuple(test for name in names for test in same.get(name, [])[:tests_each])
    return replace(corpus, enrolment=enrolment, tests=tests)


def sites(corpora: Sequence[Corpus], seed: int) -> Iterator[tuple[str, Site, Corpus]]:
    """Random sites of every kind, each with a few people of one sex from one corpus."""
    rng = np.random.default_rng(seed)
    for at, kind in enumerate(np.repeat(ALL_KINDS, SITES_A_KIND)):
        corpus, sex = corpora[max(0, at % (len(corpora) + 1) - 1)], rng.choice(["f", "m"])
        alike = rng.permutation([name for name, own in corpus.sexes.items() if own == sex]).tolist()
        people = part_of(corpus, alike[:AT_A_SITE], ENROLLED_AT_A_SITE_S, TESTS_AT_A_SITE)
        yield (
            kind,
            Site(f"{kind} {at}", UNHEARD[kind](rng) if kind in UNHEARD else draw_site(kind, rng)),
            people,
        )


def buzzing(corpus: Corpus, seed: int) -> Iterator[tuple[Site, Corpus]]:
    """A mains buzz repeats with the frames, so a full enrolment learns it better than any other noise."""
    rng = np.random.default_rng(seed)
    for sex, hertz in (("f", 50), ("m", 60), ("f", 120), ("m", 100)):
        alike = rng.permutation([name for name, own in corpus.sexes.items() if own == sex]).tolist()
        yield Site(f"{hertz} Hz", drone(rng, hertz)), part_of(corpus, alike[:AT_A_SITE], 30, TESTS_AT_A_SITE)


def gather(
    engine: Engine, corpora: Sequence[Corpus], progress: Progress, seed: int = 0
) -> Iterator[tuple[str, list[ScoredClaim]]]:
    pool = Pool(0, progress)
    for corpus in corpora:
        bench = Bench(engine, "clean", papers=False)
        yield corpus.name, scored_claims(bench, corpus, pool)
        for condition in list(CONDITIONS)[1:] if corpus is corpora[0] else ():
            yield (
                f"{corpus.name}, {condition}",
                scored_claims(bench.under(condition), replace(corpus, tests=corpus.tests[::4]), pool),
            )
        brief = part_of(corpus, list(corpus.enrolment), SHORT_ENROLMENT_S, 3)
        yield (
            "short enrolments",
            scored_claims(Bench(engine, "clean", papers=False), brief, pool, with_words=False),
        )
    for site, people in buzzing(corpora[0], seed):
        bench = Bench(engine, "clean", papers=False, site=site)
        yield BUZZ, scored_claims(bench, people, pool, with_words=False)
    for kind, site, people in sites(corpora, seed):
        bench = Bench(engine, "clean", papers=False, site=site)
        yield kind, scored_claims(bench, people, pool, with_words=False)
        yield (
            kind,
            scored_claims(
                bench.under("phone"), replace(people, tests=people.tests[::2]), pool, with_words=False
            ),
        )


def merged(parts: Iterator[tuple[str, list[ScoredClaim]]]) -> Gathered:
    gathered: Gathered = defaultdict(list)
    for name, trials in parts:
        gathered[name] += trials
    return gathered


def fitted(gathered: Gathered) -> Calibration:
    """Sites are pooled, as one pair of alike voices would decide the error rate of a single one."""
    first, *others = (trials for name, trials in gathered.items() if name not in (*ALL_KINDS, BUZZ))
    heard, unheard = (
        [each for kind in kinds for each in gathered.get(kind, ())] for kinds in (KINDS, UNHEARD)
    )
    return fit(
        [
            Group(first, weight=6, allowance=0.8),
            *(Group(trials, allowance=2) for trials in others),
            Group(gathered[BUZZ], allowance=1),  # its few voices hold no pair as alike as a real site may
            Group(heard, weight=6, allowance=1.2),
            Group(unheard, allowance=3),
        ]
    )


def passes(trial: ScoredClaim, calibration: Calibration) -> Mapping[str, bool]:
    kind, evidence, found = trial.claim.kind, trial.evidence, {}
    for neural in (True, False) if kind in ("genuine", "impostor") else ():
        fusion = calibration.voice[setting(evidence.channel, neural)]
        found[f"{kind} voices, {'with CAM++' if neural else 'built in'}"] = (
            fusion(evidence.voice) >= fusion.scale.standard
        )
    if evidence.words and kind != "impostor":
        found[f"{kind} words"] = words_score(evidence.words, calibration)[0] >= 0
    return found


def cross_validate(gathered: Gathered) -> None:
    """Print the share of claims that pass, by numbers fitted without their speaker or kind of site."""
    speakers = sorted({trial.test.speaker for trials in gathered.values() for trial in trials})
    passed: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))

    def tally(name: str, trials: Sequence[ScoredClaim], calibration: Calibration) -> None:
        for trial in trials:
            for what, flag in passes(trial, calibration).items():
                passed[name][what].append(flag)

    for held_out in (set(speakers[fold::FOLDS]) for fold in range(FOLDS)):
        calibration = fitted(
            {
                name: [t for t in own if held_out.isdisjoint((t.test.speaker, t.claim.claimed))]
                for name, own in gathered.items()
            }
        )
        for name in (name for name in gathered if name not in ALL_KINDS):
            tally(name, [trial for trial in gathered[name] if trial.test.speaker in held_out], calibration)
    for kind in ALL_KINDS:
        tally(kind, gathered[kind], fitted({name: own for name, own in gathered.items() if name != kind}))
    columns = sorted({what for row in passed.values() for what in row})
    print("| Passed, % |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, row in passed.items():
        print(
            f"| {name} |",
            " | ".join(f"{100 * np.mean(row[what]):.2f}" if row[what] else "" for what in columns),
            "|",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("campplus", type=Path)
    parser.add_argument("corpora", nargs="+", type=open_corpus)
    parser.add_argument("--write", action="store_true", help="replace the shipped calibration")
    args = parser.parse_args()
    # Enrolment screens its takes by the present numbers, whatever models they were fitted to.
    engine = Engine(args.campplus, Calibration.load(CALIBRATION))
    with progress_bar() as progress:
        gathered = merged(gather(engine, args.corpora, progress))
    if args.write:
        CALIBRATION.write_text(fitted(gathered).text(), encoding="utf-8")
    cross_validate(gathered)


if __name__ == "__main__":
    main()
