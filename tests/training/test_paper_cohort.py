import numpy as np
import pytest

from sayso.audio.files import read
from sayso.errors import InputError
from sayso.features.lpc import lpc_cepstra
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.models.demo_voices import demo_voices
from sayso.papers.normalisation import load_cohort
from sayso.training.clips import Clip
from sayso.training.paper_cohort import train_paper_cohort

UNIVERSAL = PhonemeModels.universal("lpc", "tied")


def test_each_training_speaker_becomes_a_member(tmp_path):
    voices = demo_voices()
    recordings = [Clip(each.name, text, read(path)) for each in voices for path, text in each.enrolment[:2]]
    train_paper_cohort(recordings, UNIVERSAL, tmp_path, lambda *_: None)
    cohort = load_cohort(UNIVERSAL, tmp_path)
    unseen = [Utterance(lpc_cepstra(read(voice.tests[0][0])), None) for voice in voices]
    nearest = [np.argmax([member.log_likelihood(each) for member in cohort]) for each in unseen]
    assert sorted(nearest) == [0, 1, 2]


def test_it_needs_transcripts(tmp_path):
    with pytest.raises(InputError, match="transcript"):
        train_paper_cohort([Clip("Ada", "", np.zeros(16_000))], UNIVERSAL, tmp_path, lambda *_: None)
