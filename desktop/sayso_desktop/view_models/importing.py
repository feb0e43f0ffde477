"""Turns recordings that a user brings into takes for an enrolment."""

from collections.abc import Sequence
from pathlib import Path

from sayso.errors import InputError
from sayso.progress import Progress
from sayso.recognizer import Recognizer
from sayso.text.sidecar import words_beside
from sayso.vault.people import MAX_TAKES
from sayso_desktop.view_models.draft import DraftTake


def import_takes(
    recognizer: Recognizer, paths: Sequence[Path], progress: Progress
) -> tuple[list[DraftTake], list[str]]:
    """The takes that are fit to enrol, and why each of the others is not."""
    recordings = [path for path in paths if path.suffix.lower() != ".txt"]  # those come with their recordings
    if not 0 < len(recordings) <= MAX_TAKES:
        raise InputError(f"Choose 1 to {MAX_TAKES} recordings, not {len(recordings)}.")
    entries, problems = [], []
    for done, path in enumerate(recordings):
        progress(f"Reading {path.name}", done, len(recordings))
        try:
            entry = DraftTake(recognizer.analyse(path), words_beside(path), path.name)
        except InputError as error:
            problems.append(str(error))
            continue
        review = recognizer.review(entry.analysis, None)
        if review.problem is None:
            entries.append(entry)
        else:
            problems.append(f"{path.name}: {review.message}")
    return entries, problems
