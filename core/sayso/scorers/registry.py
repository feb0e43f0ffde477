"""The voice scorers. Enrolment, fusion, history, tables and plots all read this tuple."""

from typing import Any

from sayso.scorers import campplus, embedding, phonemes, vowels
from sayso.scorers.scorer import Scorer

SCORERS: tuple[Scorer[Any], ...] = (
    phonemes.SCORER,
    vowels.SCORER,
    embedding.SCORER,
    campplus.SCORER,
)
