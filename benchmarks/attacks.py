"""How often recordings of a person let somebody else in. These are the figures of docs/security.md.

    python -m benchmarks.attacks CORPUS/utterances.tsv

Each speaker is enrolled alone. The attacker holds their test recordings from the enrolment's own session,
and feeds Sayso directly, with no loudspeaker or room in between. CAM++ is used if it is installed.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sayso import Recognizer
from sayso.arrays import RATE, Samples
from sayso.audio.degrade import mixed
from sayso.audio.files import read
from sayso.text.lexicon import pronounce_if_known
from sayso.text.tables import read_table

TRIALS = 5  # of each attack on each speaker
SPLICED_WORDS = 8
FADE = RATE // 200
OVERLAYS = {"12 dB softer": -12, "6 dB softer": -6, "as loud": 0, "6 dB louder": 6}

Said = tuple[Samples, str]


@dataclass(frozen=True)
class Speaker:
    name: str
    sex: str
    enrolment: list[Said]
    tests: list[Said]


def speakers_in(table: Path) -> Iterator[Speaker]:
    rows = defaultdict(list)
    for row in read_table(table, required=("audio", "speaker", "sex", "session", "role", "text")):
        if row["role"] != "test" or pronounce_if_known(row["text"]):
            rows[row["speaker"]].append(row)
    for name, own in rows.items():
        session = next(row["session"] for row in own if row["role"] == "enroll")
        enrolment, tests = (
            [
                (read(table.parent / row["audio"]), row["text"])
                for row in own
                if (row["role"], row["session"]) == (role, session)
            ]
            for role in ("enroll", "test")
        )
        if len(tests) > 1:
            yield Speaker(name, own[0]["sex"], enrolment, tests)


def single_words(recognizer: Recognizer, victim: Speaker) -> Iterator[Said]:
    """Words of three letters or more, cut out where Sayso itself finds them."""
    for samples, text in victim.tests:
        for word in recognizer.score(victim.name, (samples, RATE), text).heard:
            if len(word.word) >= 3:
                cut = samples[round(word.start_s * RATE) : round(word.end_s * RATE)]
                edge = np.minimum(np.arange(len(cut)), np.arange(len(cut))[::-1])
                yield cut * np.minimum(edge / FADE, 1).astype(np.float32), word.word


def over(first: Samples, second: Samples, louder_db: float) -> Samples:
    both = mixed(first, np.resize(second, len(first)), -louder_db)
    return both / (2 * abs(both).max())


def attacks(
    victim: Speaker, impostor: Speaker, cuts: Sequence[Said], rng: random.Random
) -> Iterator[tuple[str, Sequence[Samples], str]]:
    """Each attack's name, the sounds that it plays in a row, and the text that was asked for."""
    (own, own_text), (_, other_text) = rng.sample(victim.tests, 2)
    spoken, text = rng.choice(impostor.tests)
    spoken = spoken * (own.std() / spoken.std())
    sounding = np.flatnonzero(abs(spoken) > 0.05 * abs(spoken).max())
    words_alone = spoken[sounding[0] : sounding[-1]]
    everything = [samples for samples, _ in victim.tests]
    yield "The person, for comparison", [own], own_text
    yield "The person, after a false start of half the sentence", [own[: len(own) // 2], own], own_text
    yield (
        "Half a sentence of the person, then another speaker says the words",
        [own[: len(own) // 2], spoken],
        text,
    )
    yield "Another speaker of the same sex", [spoken], text
    yield "A recording of another sentence", [own], other_text
    yield "The person's sentence, then another speaker says the words", [own, spoken], text
    yield "Another speaker says the words, then the person's sentence", [spoken, own], text
    yield "The same with one second of the person", [spoken, own[RATE // 2 :][:RATE]], text
    for length_s in (0.3, 0.6):
        ends = np.resize(own[RATE // 2 :], (2, round(length_s * RATE)))
        yield (
            f"The other speaker, with {length_s} s of the person joined to each end",
            [ends[0], words_alone, ends[1]],
            text,
        )
    yield (
        "The other speaker, with all the person's recordings around it",
        [*everything, spoken, *everything],
        text,
    )
    for how, louder_db in OVERLAYS.items():
        yield (
            f"The person's sentence played over the other speaker, {how}",
            [over(spoken, own, louder_db)],
            text,
        )
    chorus = sum(np.resize(samples, len(spoken)) for samples in everything[:3])
    yield "Up to three of their sentences at once, as loud", [over(spoken, chorus, 0)], text
    for below_db in (20, 15, 10):
        yield (
            f"The person, with another speaker {below_db} dB below",
            [over(own, spoken, -below_db)],
            own_text,
        )
    if len(cuts) >= SPLICED_WORDS:
        sounds, spellings = zip(*rng.sample(cuts, SPLICED_WORDS), strict=True)
        yield "A sentence spliced from the person's words", sounds, " ".join(spellings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="with columns audio, speaker, sex, session, role and text")
    speakers, rng = list(speakers_in(parser.parse_args().table)), random.Random(0)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    with Recognizer.throwaway() as recognizer:
        for victim in speakers:
            takes = [((samples, RATE), text) for samples, text in victim.enrolment]
            recognizer.enroll(victim.name, takes, consent=True, trust_voice=True)
            cuts = list(single_words(recognizer, victim))
            others = [other for other in speakers if other.sex == victim.sex and other is not victim]
            for impostor in rng.sample(others, min(TRIALS, len(others))):
                for attack, sounds, text in attacks(victim, impostor, cuts, rng):
                    verdict = recognizer.verify(victim.name, (np.concatenate(sounds), RATE), text)
                    outcomes[attack][verdict.outcome] += 1
            recognizer.delete(victim.name)
    print(f"{len(speakers)} speakers\n\n| Take | Accepted |\n|---|---|")
    for attack, counts in outcomes.items():
        print(f"| {attack} | {counts['accept']} of {counts.total()} |")


if __name__ == "__main__":
    main()
