import numpy as np
import pytest
from scipy import signal

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.checks import whisper
from sayso.decision.verdict import Reason
from sayso.evaluation.corpus import open_corpus


def with_sharp_formants_and_no_voicing(samples, rng):
    """The source-filter model of a whisper: each frame's all-pole envelope, on noise."""
    stft = signal.ShortTimeFFT(signal.windows.hann(512, sym=False), 128, RATE)
    lags = np.fft.irfft(abs(stft.stft(samples)) ** 2, axis=0)[:21].T + np.eye(1, 21) * 1e-9
    poles = np.linalg.solve(lags[:, abs(np.arange(20) - np.arange(20)[:, None])], lags[:, 1:, None])[..., 0]
    gains = np.sqrt(lags[:, 0] - np.vecdot(poles, lags[:, 1:]))
    envelopes = gains / abs(np.fft.rfft(np.insert(-poles, 0, 1, axis=1), 512)).T
    return stft.istft(envelopes * stft.stft(rng.normal(0, 0.05, len(samples))), k1=len(samples))


@pytest.mark.parametrize("corpus", ["books", "children"])
def test_resonances_are_not_taken_for_voicing(engine, shared, corpus):
    rng = np.random.default_rng(0)
    for takes in list(open_corpus(shared / corpus).enrolment.values())[:6]:
        aloud = read(takes[0].path)
        whispered = with_sharp_formants_and_no_voicing(aloud, rng)

        assert whisper.check(engine.analyse((aloud, RATE)), enrolling=True) is None
        assert whisper.check(engine.analyse((whispered, RATE)), enrolling=True) == Reason.WHISPERED
