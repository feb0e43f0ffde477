import numpy as np
import pytest

from sayso.audio.files import read
from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.evaluation.experiments.matsui_furui import adapt_all, rerun
from sayso.features.lpc import lpc_cepstra
from sayso.hmm.adaptation import adapt
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.models.demo_voices import demo_voices
from sayso.text.lexicon import pronounce
from tests.evaluation.corpora import hiss


def test_sharing_steps_gives_the_same_models():
    path, text = demo_voices()[0].tests[0]
    universal, spoken = (
        PhonemeModels.universal("lpc", "tied"),
        [Utterance(lpc_cepstra(read(path)), pronounce(text))],
    )
    series = ["D^2", "D(ID)^1", "ID"]
    for shared, each in zip(adapt_all(universal, spoken, series), series, strict=True):
        assert np.array_equal(shared.mixtures.means, adapt(universal, spoken, each).mixtures.means)


def test_a_corpus_without_transcripts_is_refused(tmp_path):
    for name in ("a/1", "a/2", "b/1", "b/2"):
        hiss(tmp_path / f"{name}.wav")
    with pytest.raises(InputError, match="needs its transcript"):
        rerun(open_corpus(tmp_path))


def test_normalisation_helps_on_real_speech_as_the_paper_finds(shared):
    results = rerun(open_corpus(shared / "timit").limited(5, 3))
    errors = results.errors["D(ID)^2"]["all"]
    assert errors.normalised.value < 0.1 < errors.raw.value
    assert results.findings["Normalisation helps PDI"].value == errors.raw.value - errors.normalised.value
