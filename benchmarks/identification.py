"""Open-set identification of free speech, with 20 people enrolled at a time. See docs/accuracy.md.

    python -m benchmarks.identification CORPUS

Nobody's text is given, at enrolment or after. SAYSO_VOICE_MODEL chooses the neural model.
"""

import argparse
import random
from collections import defaultdict

import numpy as np

from sayso.evaluation.corpus import open_corpus
from sayso.recognizer import installed_engine
from sayso.scorers.voiceprint import Gallery

ENROLLED = 20
DRAWS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=open_corpus)
    corpus, engine, rng = parser.parse_args().corpus, installed_engine(), random.Random(0)
    enrolment = {name: [(take.path, None) for take in own] for name, own in corpus.enrolment.items()}
    people = {name: engine.voiceprint(takes) for name, takes in enrolment.items()}
    draws = [rng.sample(sorted(people), ENROLLED) for _ in range(DRAWS)]
    galleries = [
        Gallery({name: people[name].sketch for name in names}, people.__getitem__) for names in draws
    ]
    tally = defaultdict(list)
    for test in corpus.tests:
        take = engine.analyse(test.path)
        session = "same" if test.session == corpus.enrolment[test.speaker][0].session else "other"
        for names, gallery in zip(draws, galleries, strict=True):
            named = engine.identify(take, gallery).name
            if test.speaker in names:
                tally[f"named rightly, {session} session"].append(named == test.speaker)
                tally["named wrongly"].append(named not in (None, test.speaker))
            else:
                tally["strangers named"].append(named is not None)
    for what, flags in sorted(tally.items()):
        print(f"{what:32}{100 * np.mean(flags):6.2f} % of {len(flags):,}")


if __name__ == "__main__":
    main()
