import numpy as np
import pytest

from sayso.audio.degrade import telephone
from sayso.audio.files import read
from sayso.hmm.phoneme_models import PhonemeModels
from sayso.models.demo_voices import demo_voices
from sayso.papers.spotter import load_spotter
from sayso.text.phonemes import UNITS
from sayso.training.alignment import LabelledClip
from sayso.training.clips import Clip
from sayso.training.spotters import phones, train_spotters


def test_an_alignment_becomes_phones_with_their_classes():
    units = [UNITS.index(name) for name in ("SIL", "M", "IY", "IY", "L")]
    states = np.array([3 * unit + state for unit in units for state in (0, 0, 1, 2)])
    found = phones(LabelledClip(None, (), states, states, states > 0))
    assert [phone.label for phone in found] == ["other", "nasal", "vowel", "vowel", "semivowel"]
    assert (found[2].start_s, found[2].end_s) == pytest.approx((0.0875, 0.1275))


def test_all_four_spotters_are_trained_from_words_alone(tmp_path):
    voices = demo_voices()
    recordings = [Clip(each.name, text, read(path)) for each in voices for path, text in each.enrolment[:3]]
    train_spotters(recordings, PhonemeModels.universal("mfcc", "continuous"), tmp_path, lambda *_: None)
    unseen = read(voices[0].tests[0][0])  # of 13 syllables
    for classes in (2, 4):
        for by_telephone, samples in ((False, unseen), (True, telephone(unseen))):
            found = load_spotter(tmp_path, classes, by_telephone).spot(samples)
            assert 8 <= sum(segment.label == "vowel" for segment in found) <= 18
