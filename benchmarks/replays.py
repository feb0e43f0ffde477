"""Sayso's own prompts in synthetic voices, offered for other prompts of the same shape. See docs/accuracy.md.

    python -m benchmarks.replays

The voices are espeak-ng's, and the bundled demo voices. Each is enrolled, so only the words can stop it.
"""

import random
import re
from collections.abc import Iterator

import numpy as np

from sayso.arrays import Samples
from sayso.audio.files import read
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.models.demo_voices import demo_voices
from sayso.text import prompts
from sayso.training import synthetic

ENROLLED, REPLAYED = 6, 4  # sentences of each espeak-ng voice
OFFERS = 100  # of each recording

_Said = list[tuple[Samples, str]]


def voices(rng: random.Random) -> Iterator[tuple[_Said, _Said]]:
    """Each voice's enrolment, and its recordings to replay."""
    for voice in demo_voices():
        yield [(read(p), text) for p, text in voice.enrolment], [(read(p), text) for p, text in voice.tests]
    count = len(synthetic.VARIANTS)
    texts = [prompts.draw(rng) for _ in range(count * (ENROLLED + REPLAYED))]
    spoken = synthetic.spoken(texts, np.random.default_rng(1), lambda *_: None)
    for first in range(count):
        own = [(recording.samples, recording.text) for recording in spoken[first::count]]
        yield own[:ENROLLED], own[ENROLLED:]


def shape_of(text: str) -> str:
    return next(shape for shape in prompts.SHAPES if re.fullmatch(prompts.SLOT.sub(r"\\w+", shape), text))


def main() -> None:
    engine, rng = Engine(), random.Random(1)
    genuine, replays = [], []
    for enrolment, recordings in voices(rng):
        try:
            voiceprint = engine.voiceprint([(engine.hear(samples), text) for samples, text in enrolment])
        except InputError:  # some synthetic voices are too unlike a person's
            continue
        for samples, text in recordings:
            take = engine.hear(samples)
            genuine.append(bool(engine.verify(take, text, voiceprint)))
            for _ in range(OFFERS):
                other = prompts.SLOT.sub(lambda slot: rng.choice(prompts.word_list(slot[1])), shape_of(text))
                replays.append(bool(engine.verify(take, other, voiceprint)))
    print(f"accepted for their own prompt: {sum(genuine)} of {len(genuine)}")
    print(f"accepted for another: {sum(replays)} of {len(replays):,}")


if __name__ == "__main__":
    main()
