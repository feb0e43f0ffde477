import numpy as np

from sayso.arrays import RATE
from sayso.evaluation.corpus import open_corpus


def in_a_buzz(recording):
    samples = recording.read()
    orders = np.arange(1, 20)[:, None]
    buzz = (np.sin(2 * np.pi * 50 * orders * np.arange(len(samples)) / RATE) / orders).sum(axis=0)
    return (samples + 0.4 * samples.std() * buzz / buzz.std()) / 2, RATE


def test_a_loud_buzz_that_everyone_shares_lets_no_impostor_in(engine, shared):
    corpus, names = open_corpus(shared / "books"), ("ls1462", "ls1988", "ls1993", "ls2035")
    tests = [test for name in names for test in [t for t in corpus.tests if t.speaker == name][:2]]
    analyses = [engine.analyse(in_a_buzz(test), test.text) for test in tests]
    for name in ("ls1462", "ls1993"):
        voiceprint = engine.voiceprint([(in_a_buzz(take), take.text) for take in corpus.enrolment[name]])
        accepted = {
            test.speaker
            for test, analysis in zip(tests, analyses, strict=True)
            if engine.verify(analysis, test.text, voiceprint)
        }
        assert accepted == {name}
