"""Following a reader who may pause, stumble, start again or stop: a sentence's model with filler states."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from sayso.acoustic.alignment import Alignment, Decoding, align, model_of
from sayso.acoustic.phoneme_network import STEP, TOPOLOGY
from sayso.arrays import Flags, Floats, Ints
from sayso.hmm.graph import Graph
from sayso.hmm.trellis import viterbi
from sayso.text.lexicon import Word
from sayso.text.phonemes import SILENCE

MOST_WORDS = 40  # a longer text must be read straight through
FILLER = -1  # the place of a step that the text does not explain

_SILENT_STATES = slice(SILENCE * TOPOLOGY.depth, (SILENCE + 1) * TOPOLOGY.depth)
# In nats: the cost of a step of filler, of leaving the text, and of each word that is passed over.
_FILLER_COST, _LEAVING_COST, _SKIP_COST = 1.0, 10.0, 5.0
# Nats by which a stumble, and an early stop, must explain a take better than a straight reading.
# A last word that is only swallowed loses less than the second.
_GAIN, _STOP_GAIN = 14.0, 32.0
_CREDIBLE_COST = 0.7  # nats a step
# In steps of 20 ms:
_CREDIBLE, _CREDIBLE_AFTER_FILLER = 12, 25  # of words in a row, which other speech seldom fits by chance
_MOST_FILLER, _BROKEN_WORD, _BRIEF_FILLER, _PAUSE = 100, 25, 10, 4
_MOST_REPAIRS = 2


@dataclass(frozen=True, eq=False)
class Trail:
    """The best path, which may end anywhere."""

    places: Ints  # (steps,): as in an Alignment, or FILLER
    costs: Floats  # (steps,): the log likelihood lost against the free path
    sounding: Flags  # (steps,): where there is speech

    @property
    def fillers(self) -> Ints:
        """(runs, 2): the first step of each, and the step after it."""
        return np.flatnonzero(np.diff(self.places == FILLER, prepend=False, append=False)).reshape(-1, 2)

    @property
    def furthest(self) -> int:
        """The last place that was ever reached."""
        return int(np.append(self.places, self.places[self.fillers[self.fillers[:, 0] > 0, 0] - 1] + 1).max())

    @property
    def credible_end(self) -> int:
        """The step after the last stretch of words that fits too well to be chance, or else 0."""
        edges = np.concatenate([[0], self.fillers.ravel(), [len(self.places)]]).reshape(-1, 2)
        for start, end in edges[::-1]:
            costs = self.costs[start:end][self.places[start:end] % 2 == 1]
            if (
                len(costs) >= (_CREDIBLE_AFTER_FILLER if start else _CREDIBLE)
                and costs.mean() < _CREDIBLE_COST
            ):
                return int(end)
        return 0

    @property
    def words_heard(self) -> int:
        """How many words are behind the reader. A filler follows a whole word."""
        end = self.credible_end
        return int(self.places[end - 1] + (end < len(self.places))) // 2 if end else 0


@lru_cache(64)
def _with_fillers(words: Sequence[Word]) -> tuple[Graph, Ints]:
    """Each gap gets a filler node, which leads to the start of any word. Returns each node's place too."""
    sentence, count = model_of(words), len(words)
    graph, places = sentence.graph, sentence.places
    fillers = len(places) + np.arange(count + 1)
    crossing = places[graph.sources] != places[graph.targets]
    lasts = np.unique(graph.sources[crossing & (places[graph.sources] % 2 == 1)])
    firsts = np.unique(graph.targets[crossing & (places[graph.targets] % 2 == 1)])
    skipped = np.maximum(places[firsts] // 2 - np.arange(count + 1)[:, None], 0)  # (fillers, firsts)
    leaving = np.exp(-_LEAVING_COST)
    extended = Graph(
        np.append(graph.states, np.full(count + 1, TOPOLOGY.stay.size)),
        np.concatenate([graph.starts, [leaving], np.zeros(count)]),
        np.ones(len(places) + count + 1),
        np.concatenate([graph.sources, fillers, lasts, fillers.repeat(len(firsts))]),
        np.concatenate(
            [graph.targets, fillers, fillers[(places[lasts] + 1) // 2], np.tile(firsts, count + 1)]
        ),
        np.concatenate(
            [
                graph.probabilities,
                np.full(count + 1, 0.5),
                np.full(len(lasts), leaving),
                np.exp(-_SKIP_COST * skipped.ravel()) / 2,
            ]
        ),
    )
    return extended, np.append(places, np.full(count + 1, FILLER))


def follow(scores: Floats, free: Floats, sounding: Flags, words: Sequence[Word]) -> Trail:
    """`scores` are the phoneme network's, (steps, states), and `free` their `free_scores`."""
    graph, places = _with_fillers(words)
    extended = np.column_stack([scores, free - _FILLER_COST * sounding])
    nodes = viterbi(graph, extended).nodes
    trail = Trail(places[nodes], free - extended[np.arange(len(nodes)), graph.states[nodes]], sounding)
    for start, end in trail.fillers[trail.fillers[:, 1] < len(nodes)]:
        gap = trail.places[start - 1] + 1 if start else 0
        if trail.places[end] == gap + 1 and sounding[start:end].sum() <= _BRIEF_FILLER:
            trail.places[start:end] = gap  # a breath or a drawn-out sound is no stumble
    return trail


def _abandoned(trail: Trail) -> Flags:
    """The steps of false starts, and of slips that were corrected after a pause."""
    abandoned, repairs = np.zeros(len(trail.places), bool), 0
    for start, end in trail.fillers[trail.fillers[:, 1] < len(trail.places)]:
        reached, resumed = trail.places[start - 1] + 1 if start else 0, trail.places[end] - 1
        paused = not trail.sounding[max(start, end - _PAUSE - 1) : end - 1].any()
        caught_up = trail.places[end:].max() >= reached - 1
        if (
            caught_up
            and trail.sounding[start:end].sum() <= _MOST_FILLER
            and (resumed < reached or (resumed == reached and paused))
        ):
            kept = np.flatnonzero((trail.places[:start] != FILLER) & (trail.places[:start] <= resumed))
            abandoned[kept.max(initial=-1) + 1 : end], repairs = True, repairs + 1
    return abandoned & (repairs <= _MOST_REPAIRS)


def _breaks_off(trail: Trail, count: int) -> bool:
    """The words are right as far as they go, and at most a part of the next one follows."""
    missing = count - trail.furthest // 2
    after = trail.sounding[trail.credible_end :].sum()
    if not trail.words_heard or not missing or after > (_BROKEN_WORD if missing > 1 else _BRIEF_FILLER):
        return False
    passed_over = np.setdiff1d(np.arange(1, trail.furthest, 2), trail.places)
    return len(passed_over) <= 1 and bool(trail.sounding[trail.places == FILLER].sum() <= _MOST_FILLER / 2)


def _align_without(decoding: Decoding, words: Sequence[Word], abandoned: Flags) -> Alignment | None:
    """As if those steps were silent."""
    kept = ~np.isin(np.arange(len(decoding.speech)) // STEP, decoding.steps[abandoned])
    scores, free = decoding.scores.copy(), np.where(abandoned, 0, decoding.free)
    scores[abandoned], scores[abandoned, _SILENT_STATES] = -100, 0
    alignment = align(replace(decoding, speech=decoding.speech & kept, scores=scores, free=free), words)
    return replace(alignment, cores=alignment.cores & kept) if alignment else None


def align_reading(decoding: Decoding, words: Sequence[Word]) -> tuple[Alignment | None, bool]:
    """The alignment of the complete reading, without false starts, and whether the reader stopped early."""
    strict = align(decoding, words)
    lost = strict.shortfalls.sum() if strict else np.inf
    if lost < _GAIN or len(words) > MOST_WORDS or not len(decoding.steps):
        return strict, False
    trail = follow(decoding.scores, decoding.free, decoding.speech[STEP * decoding.steps], words)
    abandoned, best = _abandoned(trail), strict
    repaired = _align_without(decoding, words, abandoned) if abandoned.any() else None
    if repaired and repaired.shortfalls.sum() <= lost - _GAIN:
        best, lost = repaired, repaired.shortfalls.sum()
    lost_so_far = trail.costs.sum() + _LEAVING_COST * len(trail.fillers)
    if _breaks_off(trail, len(words)) and lost - lost_so_far >= _STOP_GAIN:
        return strict, True
    return best, False
