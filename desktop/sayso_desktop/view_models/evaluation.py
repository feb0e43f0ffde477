"""An evaluation with everything that the page shows of it, worked out away from the window's thread."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sayso.arrays import Ints
from sayso.evaluation.results import Evaluation
from sayso.evaluation.scores import KINDS, Kind, Trial
from sayso.evaluation.summary import summary
from sayso.evaluation.tables import TextTable, tables
from sayso_desktop.view_models.tradeoff import Contest, TradeOff, trade_offs

_WORST = 50


@dataclass(frozen=True, eq=False)
class EvaluationDigest:
    evaluation: Evaluation
    sentences: Sequence[str]
    tables: Sequence[TextTable]
    trade_offs: Mapping[Contest, TradeOff]
    worst: Mapping[Kind, Sequence[Trial]]
    confusion: Ints

    @classmethod
    def of(cls, evaluation: Evaluation) -> EvaluationDigest:
        scores = evaluation.scores
        sentences = [*summary(evaluation), evaluation.corpus.split, *evaluation.notes]
        worst = {kind: scores.worst(kind, _WORST) for kind in KINDS}
        return cls(evaluation, sentences, tables(evaluation), trade_offs(scores), worst, scores.confusion())


def cell_order(place: int) -> Callable[[Sequence[str]], tuple[float, str]]:
    """Sorts rows by one cell, and "9 of 20" before "10 of 20"."""

    def key(cells: Sequence[str]) -> tuple[float, str]:
        number = re.match(r"[+-]?\d+(\.\d+)?", cells[place].replace(",", ""))
        return float(number[0]) if number else 0.0, cells[place].casefold()

    return key
