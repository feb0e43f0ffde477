"""Sayso's HMM core against hmmlearn on one and the same model of a prompt, Gaussians included."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from statistics import median

import numpy as np
from hmmlearn.hmm import GMMHMM

from benchmarks.speed import figures
from benchmarks.speed.figures import Row, compared, seconds
from benchmarks.speed.material import Material
from sayso.arrays import Floats
from sayso.audio.files import read
from sayso.features.cepstra import mfcc
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.graph import Graph
from sayso.hmm.phoneme_models import PhonemeModels
from sayso.hmm.reestimation import gather, reestimated
from sayso.hmm.trellis import forward, forward_backward, viterbi
from sayso.text.lexicon import pronounce

HEADER = figures.HEADER


class _Peer(GMMHMM):  # type: ignore[misc]
    def _init(self, *_: object) -> None:
        """Spare hmmlearn the k-means that it runs even when it is given every parameter."""


def rows(material: Material) -> Iterator[Row]:
    models = PhonemeModels.universal("mfcc", "continuous")
    takes = [speaker.takes[0] for speaker in material.speakers[:5]]
    times_s = [_race(models, mfcc(read(audio)), text) for audio, text in takes]
    for algorithm in times_s[0]:
        own_s, peer_s = map(median, zip(*(race[algorithm] for race in times_s), strict=True))
        yield compared(f"{algorithm}, against hmmlearn", own_s, peer_s, 10)


def _race(models: PhonemeModels, frames: Floats, text: str) -> dict[str, tuple[float, float]]:
    sentence, mixtures = models.graph(pronounce(text)), models.mixtures
    # hmmlearn's models may stop anywhere, so their rows of transitions sum to one.
    transitions = np.zeros((len(sentence.states),) * 2)
    np.add.at(transitions, (sentence.sources, sentence.targets), sentence.probabilities)
    transitions /= transitions.sum(axis=1, keepdims=True)
    graph = replace(Graph.dense(sentence.starts, transitions), states=sentence.states)
    peers = [_peer(graph, transitions, mixtures, kind) for kind in ("log", "scaling")]

    def own_forward() -> float:
        return forward(graph, mixtures.emissions(frames))

    def own_viterbi() -> float:
        return viterbi(graph, mixtures.emissions(frames).log).log_likelihood

    def own_baum_welch() -> Mixtures:
        densities = mixtures.densities(frames)
        occupancy = forward_backward(graph, mixtures.mix(densities)).occupancy
        return reestimated(mixtures, gather(mixtures, frames, occupancy, densities), 1e-3)

    own_baum_welch()
    np.testing.assert_allclose(own_forward(), peers[0].score(frames), rtol=1e-3)
    np.testing.assert_allclose(own_viterbi(), peers[0].decode(frames)[0], rtol=1e-3)
    with np.errstate(all="ignore"):  # hmmlearn divides by the zero count of an unused pronunciation
        return {
            name: (seconds(own), min(seconds(getattr(deepcopy(peer), method), frames) for peer in peers))
            for name, own, method in (
                ("Forward", own_forward, "score"),
                ("Viterbi", own_viterbi, "decode"),
                ("One round of Baum-Welch", own_baum_welch, "fit"),
            )
        }


def _peer(graph: Graph, transitions: Floats, mixtures: Mixtures, implementation: str) -> _Peer:
    weights = mixtures.weights[graph.states].astype(float)
    own = np.nonzero(weights)[1].reshape(len(weights), -1)  # (nodes, Gaussians a state)
    peer = _Peer(*own.shape, n_iter=1, params="mcw", init_params="", implementation=implementation)
    peer.startprob_, peer.transmat_ = graph.starts, transitions
    peer.means_, peer.covars_ = mixtures.means[own].astype(float), mixtures.variances[own].astype(float)
    peer.weights_ = np.take_along_axis(weights, own, axis=1) / weights.sum(axis=1, keepdims=True)
    return peer
