"""Speakers from the names of files alone, as in `Anna_01`, `01 Anna Smith`, `test-anna` and `p225_001`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from sayso.evaluation.naming.terms import PERSON, matches, meaning_of, tidy, words_of


def speakers_in(stems: Sequence[str]) -> tuple[list[str], str]:
    """Each file's speaker, empty if its name gives none; and why another reading is possible, if one is."""
    runs = [_first_words(tidy(stem)) for stem in stems]
    if not any(runs):
        doubt = "The files' names hold only numbers, and the first was taken for the speaker."
        return list(map(_first_number, stems)), doubt
    distinct = {frozenset(map(str.casefold, run)) for run in runs if run}
    everywhere = frozenset.intersection(*distinct)
    runs = [[word for word in run if word.casefold() not in everywhere] or run for run in runs]
    by_first_word = defaultdict(set)
    for run in filter(None, runs):
        by_first_word[run[0].casefold()].add(" ".join(run).casefold())
    several = [sorted(names) for names in by_first_word.values() if len(names) > 1]
    if not several:
        return [" ".join(run) for run in runs], ""
    # If most first words go on in several ways, what follows them is no surname.
    shortened = 2 * len(several) > len(by_first_word)
    taken = "one person" if shortened else "two people"
    doubt = f"In the files' names, “{several[0][0]}” and “{several[0][1]}” were taken for {taken}."
    return [" ".join(run[:1] if shortened else run) for run in runs], doubt


def _first_words(stem: str) -> list[str]:
    """The first run of words that are not numbers. `Anna01` is Anna's, but `p225_001` is p225's."""
    run: list[str] = []
    for word in takewhile(lambda word: not word.isdecimal(), dropwhile(str.isdecimal, meaning_of(stem).rest)):
        if (bare := word.rstrip("0123456789")) != word:
            numbered_again = re.search(r"\d", stem.partition(word)[2])
            return run or [word if numbered_again or matches(f"(?:{PERSON}|[fmps]) ?", bare) else bare]
        run.append(word)
    return run


def _first_number(stem: str) -> str:
    """A number that stands alone counts the takes."""
    meaning, words = meaning_of(stem), words_of(stem)
    leads = len(words) > 1 and words[:1] == meaning.rest[:1]
    return meaning.sex + meaning.rest[0] if leads or (meaning.sex and len(meaning.rest) > 1) else ""
