"""Phoneme models joined into the graph of one sentence, or into a free network of all sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.graph import Graph
from sayso.text.lexicon import Word
from sayso.text.phonemes import SILENCE, UNITS

PAUSE = 0.3  # the chance of a pause between two words
HESITATION = 0.02  # and of a hesitation, where they are allowed
_HESITATIONS = [[UNITS.index(name) for name in sound.split()] for sound in ("AH M", "AH", "ER", "M", "HH")]

type _Exits = list[tuple[int, float]]  # units to come from, and with what probability; -1 is the start


@dataclass(frozen=True, eq=False)
class Sentence:
    graph: Graph
    places: Ints  # (nodes,): 2i + 1 within word i, and 2i in the gap before it


@dataclass(frozen=True, eq=False)
class Topology:
    """Left-to-right units without skips. State k of unit u is number u * depth + k."""

    stay: Floats  # (units, depth): the probability of each state's self-loop

    @property
    def depth(self) -> int:
        return int(self.stay.shape[1])

    def _graph(self, units: Ints, links: Floats, starts: Floats, ends: Floats) -> Graph:
        """Spell `units` out as nodes. `links` is (3, n): from which of them, to which, how likely."""
        depth, stay = self.depth, self.stay[units].ravel().astype(float)
        nodes = np.arange(len(stay))
        inner, lasts = nodes[nodes % depth < depth - 1], nodes[depth - 1 :: depth]
        leaving, entering = lasts[links[0].astype(int)], links[1].astype(int) * depth
        node_starts, node_ends = np.zeros((2, len(nodes)))
        node_starts[::depth], node_ends[lasts] = starts, ends * (1 - stay[lasts])
        return Graph(
            (units[:, None] * depth + np.arange(depth)).ravel(),
            node_starts,
            node_ends,
            np.concatenate([nodes, inner, leaving]),  # self-loops first, which training relies on
            np.concatenate([nodes, inner + 1, entering]),
            np.concatenate([stay, 1 - stay[inner], (1 - stay[leaving]) * links[2]]),
        )

    def network(self, follows: Floats) -> Graph:
        """Any unit after any other, with probability `follows[before, after]`."""
        before, after = np.nonzero(follows)
        links = np.stack([before, after, follows[before, after]])
        evenly = np.full(len(follows), 1 / len(follows))
        return self._graph(np.arange(len(follows)), links, evenly, np.ones(len(follows)))

    @cached_property
    def free(self) -> Graph:
        """The paper's parallel phoneme network, in which every unit is equally likely to come next."""
        return self.network(np.full((len(self.stay), len(self.stay)), 1 / len(self.stay)))

    def sentence(self, words: Sequence[Word], hesitant: bool = False) -> Sentence:
        """The words in order, each in any of its pronunciations, with an optional pause around each.

        If `hesitant`, a gap may also hold any number of breaths and "um"s.
        """
        units: list[int] = []
        places: list[int] = []
        links: list[tuple[int, int, float]] = []

        def join(exits: _Exits, unit: int, share: float) -> None:
            links.extend((before, unit, share * chance) for before, chance in exits)

        def branch(exits: _Exits, choices: Sequence[Sequence[int]], share: float, place: int) -> _Exits:
            ends = []
            for choice in choices:
                first = len(units)
                join(exits, first, share / len(choices))
                links.extend((at, at + 1, 1.0) for at in range(first, first + len(choice) - 1))
                units.extend(choice)
                places.extend([place] * len(choice))
                ends.append((len(units) - 1, 1.0))
            return ends

        def gap(exits: _Exits, place: int) -> _Exits:
            pause = branch(exits, [[SILENCE]], PAUSE, place)
            onward = [(before, (1 - PAUSE) * chance) for before, chance in exits] + pause
            if hesitant:
                sounds = branch(onward, _HESITATIONS, HESITATION, place)
                join(sounds, pause[0][0], 0.5)
                return onward + [(sound, 0.5) for sound, _ in sounds]
            return onward

        exits = gap([(-1, 1.0)], 0)
        for index, word in enumerate(words):
            exits = gap(branch(exits, word.pronunciations, 1, 2 * index + 1), 2 * index + 2)
        table = np.array(links).T
        opening = table[0] < 0
        starts = np.bincount(table[1, opening].astype(int), table[2, opening], len(units)).astype(float)
        ends = np.zeros(len(units))
        for unit, chance in exits:
            ends[unit] += chance
        graph = self._graph(np.array(units), table[:, ~opening], starts, ends)
        return Sentence(graph, np.repeat(places, self.depth))
