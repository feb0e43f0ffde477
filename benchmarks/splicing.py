"""How often an eavesdropper passes by splicing overheard words. These are figures of docs/security.md.

    python -m benchmarks.splicing [--overheard 300] [--voices 10] [--trials 20]

Each espeak-ng voice enrols and answers so many prompts. The attacker holds clean recordings of all of it,
enrolment included, cuts out the words where Sayso itself finds them, and feeds Sayso directly. For a word
that they lack they play the overheard word that sounds nearest.
"""

import argparse
import random
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from benchmarks.attacks import FADE
from sayso import Recognizer
from sayso.arrays import RATE, Samples
from sayso.audio.files import read
from sayso.text import prompts
from sayso.text.lexicon import words
from sayso.text.phonetic_distance import distances
from sayso.vault.locks import PROMPTS_ALLOWED

VOICES = ("m1", "f2", "m3", "f4", "m7")


class Victim:
    """An enrolled voice with a past. Only the recordings that an attack uses are ever made."""

    def __init__(self, recognizer: Recognizer, voice: str, overheard: int, rng: random.Random) -> None:
        self.voice, self._recognizer = voice, recognizer
        self.shown: dict[str, int] = {}
        self.source: dict[str, str] = {}  # a sentence in which each word was overheard
        self.cuts = cache(self._cuts)
        enrolment = prompts.enrolment_prompts()
        recognizer.enroll(voice, [((self.say(text), RATE), text) for text in enrolment], consent=True)
        for number in range(-len(enrolment), overheard):
            text = enrolment[number] if number < 0 else prompts.draw(rng, self.shown)
            self.shown |= dict.fromkeys(words(text), number)
            self.source = dict.fromkeys(words(text), text) | self.source

    def say(self, text: str) -> Samples:
        command = ["espeak-ng", "-v", f"en-us+{self.voice}", "-s", "150", "--stdout", text]
        return read(subprocess.run(command, capture_output=True, check=True).stdout)

    def _cuts(self, text: str) -> dict[str, Samples]:
        samples, cuts = self.say(text), {}
        for word in self._recognizer.score(self.voice, (samples, RATE), text).heard:
            cut = samples[round(word.start_s * RATE) : round(word.end_s * RATE)]
            ramp = np.minimum(np.arange(len(cut), dtype=np.float32) / FADE, 1)
            cuts[word.word] = cut * ramp * ramp[::-1]
        return cuts

    def stand_ins(self, text: str) -> tuple[list[str], float]:
        """The overheard word to play for each of the text's, and how far they are from it in all."""
        known, said = list(self.source), words(text)
        apart = distances(said, known)
        chosen = [w if w in self.source else known[row.argmin()] for w, row in zip(said, apart, strict=True)]
        return chosen, float(apart.min(axis=1).sum())

    def spliced(self, text: str) -> Samples:
        return np.concatenate([self.cuts(self.source[word])[word] for word in self.stand_ins(text)[0]])


def attacks(victim: Victim, rng: random.Random) -> Iterator[tuple[str, Samples, str]]:
    """Each attack's name, its sound, and the text that was asked for."""
    text = prompts.draw(rng, victim.shown)
    yield "The person, for comparison", victim.say(text), text
    complete = np.concatenate([victim.cuts(victim.source.get(word, text))[word] for word in words(text)])
    yield "Spliced with every word to hand, for comparison", complete, text
    yield "Spliced, with the nearest words in the gaps", victim.spliced(text), text
    shown, offered = dict(victim.shown), []
    for _ in range(PROMPTS_ALLOWED):
        offered.append(prompts.draw(rng, shown))
        shown |= dict.fromkeys(words(offered[-1]), max(shown.values()) + 1)
    easiest = min(offered, key=lambda prompt: victim.stand_ins(prompt)[1])
    yield f"The same, for the easiest of {PROMPTS_ALLOWED} prompts", victim.spliced(easiest), easiest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--overheard", type=int, default=300, help="prompts")
    parser.add_argument("--voices", type=int, default=len(VOICES), choices=range(1, len(VOICES) + 1))
    parser.add_argument("--trials", type=int, default=20, help="of each attack on each voice")
    args, rng = parser.parse_args(), random.Random(0)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    with Recognizer.throwaway() as recognizer:
        for voice in VOICES[: args.voices]:
            victim = Victim(recognizer, voice, args.overheard, rng)
            for _ in range(args.trials):
                for attack, samples, text in attacks(victim, rng):
                    outcomes[attack][recognizer.verify(voice, (samples, RATE), text).outcome] += 1
            recognizer.delete(voice)
    print(f"{args.voices} voices, {args.overheard} prompts overheard\n\n| Take | Accepted |\n|---|---|")
    for attack, counts in outcomes.items():
        print(f"| {attack} | {counts['accept']} of {counts.total()} |")


if __name__ == "__main__":
    main()
