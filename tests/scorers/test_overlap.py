from itertools import pairwise

import numpy as np
import pytest

from sayso.audio import degrade
from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices
from sayso.text.tables import read_table


def overlap_of(engine, samples):
    return engine.analyse(engine.hear(samples)).spoken.conditions.overlap


def together(first, second, below_db):
    return degrade.mixed(first, np.resize(second, len(first)), below_db)


@pytest.fixture(scope="module")
def sentences():
    """Two sentences, in two women's voices."""
    cori, _, lj = demo_voices()
    return read(cori.tests[0][0]), read(lj.tests[1][0])


def test_a_second_voice_counts_for_more_the_louder_it_is(engine, sentences):
    far, near, equal = (overlap_of(engine, together(*sentences, below_db)) for below_db in (40, 15, 0))

    assert far < near < equal
    assert far < -2 < 0 < equal


@pytest.mark.parametrize("seed", range(3))
def test_noise_and_echo_are_no_second_voice(engine, sentences, seed):
    rng = np.random.default_rng(seed)

    assert overlap_of(engine, degrade.noisy(degrade.reverberant(sentences[0], rng), 12, rng)) < 0


def test_voices_that_take_turns_do_not_overlap_however_long(engine, sentences):
    assert overlap_of(engine, np.concatenate(sentences * 6)) < -2


def test_real_readers_alone_and_in_pairs(engine, shared):
    rows = read_table(shared / "books" / "utterances.tsv", ())
    one_each = {row["speaker"]: row["audio"] for row in rows if row["sex"] == "m"}
    takes = [read(shared / "books" / audio) for audio in one_each.values()]

    alone = [overlap_of(engine, take) for take in takes]
    paired = [overlap_of(engine, together(one, other, 3)) for one, other in pairwise(takes)]
    assert max(alone) < min(paired)
