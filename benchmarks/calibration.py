"""Fit the fusion weights and thresholds, and report them cross-validated by speaker. See docs/training.md.

    python -m benchmarks.calibration CAMPPLUS.onnx CORPUS [CORPUS ...] [--write]

The first corpus is also heard under simulated noise, rooms and the telephone, and at simulated sites.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.audio import degrade
from sayso.audio.files import read
from sayso.audio.noises import coloured
from sayso.cli.progress import progress_bar
from sayso.decision.calibration import Calibration, setting
from sayso.decision.verdict import FALSE_ACCEPTS
from sayso.decision.weighing import words_score
from sayso.engine import Engine
from sayso.evaluation.conditions import CONDITIONS, heard
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import Recording
from sayso.models.shipped import CALIBRATION
from sayso.progress import Progress
from sayso.scorers.voiceprint import Voiceprint
from sayso.text.lexicon import pronounce_if_known
from sayso.training.fusion import fit
from sayso.training.trials import Enrolment, Trial, WordTrial, enrol_all, voice_trials, word_trials

FOLDS = 4
# Each site's speech in dB above its noise, and whether its room echoes.
SITES = ((14, False), (20, False), (27, False), (17, True), (34, False), (25, True), (50, True), (20, True))
AT_A_SITE = 13  # people

Gathered: TypeAlias = dict[str, tuple[list[Trial], list[WordTrial]]]  # by corpus and condition


def voices_of(
    engine: Engine, corpus: Corpus, people: Mapping[str, Voiceprint], test: Recording, take: Take
) -> list[Trial]:
    sexes = corpus.sexes
    claims = {name: own for name, own in people.items() if sexes[name] == test.sex}
    return list(voice_trials(engine, take, test.speaker, test.text, claims, engine.scales))


def takes_of(corpus: Corpus, names: Iterable[str]) -> Enrolment:
    return {name: [(take.path, take.text) for take in corpus.enrolment[name]] for name in names}


def gather(engine: Engine, corpus: Corpus, conditions: Sequence[str], progress: Progress) -> Gathered:
    """Enrolment as recorded, and tests under each condition."""
    people = enrol_all(engine, takes_of(corpus, corpus.enrolment), progress)
    tests = [test for test in corpus.tests if test.speaker in people]
    texts = sorted({test.text for test in tests if pronounce_if_known(test.text)})

    def trials_of(condition: str, test: Recording) -> tuple[list[Trial], list[WordTrial]]:
        take, accent = engine.hear(heard(test, condition)), people[test.speaker].accent
        words = word_trials(
            engine, take, test.speaker, test.text, accent, texts, random.Random(test.path.name)
        )
        voices = voices_of(engine, corpus, people, test, take)
        return voices, list(words) if pronounce_if_known(test.text) else []

    gathered: Gathered = {}
    for condition in conditions:
        name, chosen = f"{corpus.name}, {condition}", tests if condition == "clean" else tests[::2]
        found = list(Pool(len(chosen), progress).map(name, partial(trials_of, condition), chosen))
        gathered[name] = [t for voices, _ in found for t in voices], [t for _, words in found for t in words]
    return gathered


def at_one_site(engine: Engine, corpus: Corpus, site: int) -> list[Trial]:
    """A few people who all enrol and are tested in the same noise and room, as at a kiosk."""
    rng, (snr_db, echoing) = np.random.default_rng(site), SITES[site]
    din = coloured(rng.standard_normal(60 * RATE).astype(np.float32), rng.uniform(-7, 1), 4, rng)
    room = degrade.room_response(rng) if echoing else np.ones(1)

    def load(path: Path) -> Samples:
        samples = degrade.convolved(read(path), room)
        return degrade.mixed(samples, np.resize(np.roll(din, rng.integers(len(din))), len(samples)), snr_db)

    alike = [name for name, sex in corpus.sexes.items() if sex == "fm"[site % 2]]
    people = enrol_all(
        engine, takes_of(corpus, rng.permutation(alike)[:AT_A_SITE].tolist()), lambda *_: None, load
    )
    trials = []
    for test in [test for test in corpus.tests if test.speaker in people][::3]:
        samples = load(test.path)
        for sound in (samples, degrade.telephone(samples)):
            trials += voices_of(engine, corpus, people, test, engine.hear(sound))
    return trials


def gather_all(engine: Engine, corpora: Sequence[Corpus], progress: Progress) -> Gathered:
    gathered = gather(engine, corpora[0], list(CONDITIONS), progress)
    sites = Pool(len(SITES), progress).map(
        "Sites", partial(at_one_site, engine, corpora[0]), range(len(SITES))
    )
    gathered[f"{corpora[0].name}, one site"] = [trial for trials in sites for trial in trials], []
    for corpus in corpora[1:]:
        gathered |= gather(engine, corpus, ["clean"], progress)
    return gathered


def fitted(gathered: Gathered, without: set[str]) -> Calibration:
    return fit(
        [[t for t in voices if not without & {t.speaker, t.claimed}] for voices, _ in gathered.values()],
        [[t for t in words if t.speaker not in without] for _, words in gathered.values() if words],
    )


def cross_validate(gathered: Gathered) -> None:
    """Print the share of each kind of claim that passes, by numbers fitted without its speaker."""
    speakers = sorted({trial.speaker for voices, _ in gathered.values() for trial in voices})
    passed: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for fold in range(FOLDS):
        held_out = set(speakers[fold::FOLDS])
        calibration = fitted(gathered, held_out)
        for name, (voices, words) in gathered.items():
            for trial in (trial for trial in voices if trial.speaker in held_out):
                for neural in (True, False):
                    fusion = calibration.voice[setting(trial.channel, neural)]
                    score = fusion.scale.score(fusion(trial.measures), FALSE_ACCEPTS["standard"])
                    passed[f"{trial.kind} voices, {'with CAM++' if neural else 'built in'}"][name].append(
                        score.passed
                    )
            for said in (trial for trial in words if trial.speaker in held_out):
                value = words_score(calibration.word.each(said.each), calibration.sentence(said.measures))
                passed[f"{said.kind} words"][name].append(value >= 0)
    print("| Passed, % |", " | ".join(gathered), "|\n" + "|---" * (len(gathered) + 1) + "|")
    for kind, groups in sorted(passed.items()):
        print(
            f"| {kind} |",
            " | ".join(f"{100 * np.mean(groups[name]):.2f}" if groups[name] else "" for name in gathered),
            "|",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("campplus", type=Path)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the shipped calibration")
    args = parser.parse_args()
    with progress_bar() as progress:
        gathered = gather_all(Engine(args.campplus), list(map(open_corpus, args.corpora)), progress)
    cross_validate(gathered)
    if args.write:
        CALIBRATION.write_text(fitted(gathered, set()).text(), encoding="utf-8")


if __name__ == "__main__":
    main()
