"""Training speech as it might have sounded elsewhere."""

from collections.abc import Sequence

import numpy as np

from sayso.arrays import RATE, Floats, Samples
from sayso.audio import degrade
from sayso.audio.noises import coloured, noise
from sayso.audio.sites import KINDS, NOISE_MARGIN, draw_site
from sayso.features.cepstra import cepstra
from sayso.features.mel import BANDS, centres_hz


class Augmenter:
    """Draws rooms, noises and channels from stocks made once, as making them costs more than using them."""

    def __init__(
        self,
        speech: Sequence[Samples],
        rng: np.random.Generator,
        stock: int = 1500,
        babble_share: float = 0.09,
        site_share: float = 0,
    ) -> None:
        self._rng, self._babble_share, self._site_share = rng, babble_share, site_share
        self._sites = [draw_site(kind, rng) for kind in KINDS for _ in range(round(stock * site_share))]
        self._rooms = [degrade.room_response(rng) for _ in range(stock)]
        self._noises = [noise(4 * RATE, rng) for _ in range(stock)]
        self._babbles = [self._babble(speech) for _ in range(stock // 10)]

    def _babble(self, speech: Sequence[Samples]) -> Samples:
        chosen = self._rng.integers(len(speech), size=self._rng.integers(3, 8))
        voices = [np.resize(speech[index], 4 * RATE) for index in chosen]
        babble: Samples = np.sum([voice / (voice.std() + 1e-6) for voice in voices], axis=0)
        return babble

    def noise(self, length: int, babble: bool = False) -> Samples:
        stock = self._babbles if babble else self._noises
        return np.resize(np.roll(stock[self._rng.integers(len(stock))], self._rng.integers(4 * RATE)), length)

    def __call__(self, samples: Samples, harshness: float = 1) -> Samples:
        """`harshness` scales the chance of each kind of damage."""
        rng = self._rng
        if rng.random() < self._site_share * harshness:
            heard = self._sites[rng.integers(len(self._sites))](samples, rng)
            spare = len(heard) - len(samples)
            if spare in (
                0,
                2 * NOISE_MARGIN,
            ):  # any other site has changed the pace
                return heard[spare // 2 :][: len(samples)]
        room, din, channel, colour = rng.random(4) / harshness
        if room < 0.35:
            samples = degrade.convolved(samples, self._rooms[rng.integers(len(self._rooms))])
        if din < 0.55:
            sound = self.noise(len(samples), babble=rng.random() < self._babble_share)
            samples = degrade.mixed(samples, sound, rng.triangular(2, 10, 35))
        if channel < 0.15:
            narrow = degrade.band_limited(samples, rng.uniform(80, 400), rng.uniform(3000, 4000))
            gain = np.float32(rng.uniform(0.05, 1) / (abs(narrow).max() + 1e-9))
            samples = degrade.resampled_through(narrow * gain, 8000, mu_law=rng.random() < 0.6)
        elif channel < 0.3:
            low_hz, high_hz = rng.uniform(30, 300), rng.uniform(4000, 8000)
            samples = degrade.band_limited(samples, low_hz, high_hz, int(rng.integers(2, 16)))
        elif colour < 0.6:
            samples = coloured(samples, rng.normal(0, 1.2), rng.uniform(0, 4), rng)
        return samples


def repitching(factor: float) -> Floats:
    """A matrix for filter banks that moves the harmonics by `factor` and leaves the formants alone."""
    cosines, bands, hertz = cepstra(np.eye(BANDS), 22), np.eye(BANDS), centres_hz()
    envelope = cosines @ cosines.T
    shift = np.array([np.interp(hertz / factor, hertz, band) for band in bands])
    return np.asarray(envelope + (bands - envelope) @ shift @ (bands - envelope), np.float32)


def masked(inputs: Floats, rng: np.random.Generator) -> Floats:
    """SpecAugment: one run of bands and one of frames replaced by the mean, in place."""
    band, frame = rng.integers(inputs.shape[1]), rng.integers(len(inputs))
    inputs[:, band : band + rng.integers(10)] = inputs[frame : frame + rng.integers(8)] = inputs.mean()
    return inputs
