"""An evaluation for other programs: its figures as plain data, and a table of every trial."""

import csv
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import TextIO

import numpy as np

from sayso.errors import InputError
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.layouts import list_recordings
from sayso.evaluation.manifest import manifest_text
from sayso.evaluation.pieces import timed
from sayso.evaluation.results import Evaluation
from sayso.evaluation.scores import KINDS, LEVELS, OUTCOMES
from sayso.evaluation.summary import summary
from sayso.system.own_files import require_not_own, saved_draft
from sayso.system.paths import user_path
from sayso.text.tables import csv_cell

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_LEADING = ("kind", "audio", "speaker", "claimed", "sex", "session", "prompt")


def corpus_facts(corpus: Corpus) -> dict[str, object]:
    return {
        "path": str(corpus.path),
        "layout": corpus.layout,
        "split": corpus.split,
        "doubt": corpus.doubt,
        "speakers": len(corpus.enrolment),
        "tests": len(corpus.tests),
        "left_out": [{"path": str(each.path), "reason": each.reason} for each in corpus.left_out],
    }


def facts(evaluation: Evaluation) -> dict[str, object]:
    """Everything but the single trials, as JSON can hold it."""
    return {
        "summary": summary(evaluation),
        "corpus": corpus_facts(evaluation.corpus),
        "condition": evaluation.condition,
        "site": evaluation.site,
        "refused": dict(evaluation.refused),
        "fingerprint": evaluation.fingerprint,
        "trials": {kind: int(evaluation.scores.of_kind(kind).sum()) for kind in KINDS},
        "decisions": [asdict(each) for each in evaluation.decisions],
        "speakers": [asdict(each) for each in evaluation.speakers],
        "voice": [asdict(each) for each in evaluation.voice],
        "words": {kind: asdict(error) for kind, error in evaluation.words.items()},
        "spotting": {name: asdict(each) for name, each in evaluation.spotting.items()},
        "steps": [asdict(each) for each in evaluation.steps],
        "notes": list(evaluation.notes),
    }


def write_facts(evaluation: Evaluation, path: Path) -> None:
    with writing(path) as file:
        json.dump(facts(evaluation), file, indent=1)


def write_scores(evaluation: Evaluation, path: str | PathLike[str]) -> None:
    """A row for each trial, with its outcome at each level and every score. Empty means not judged."""
    path, scores, sexes = check_scores_path(path), evaluation.scores, evaluation.corpus.sexes
    with writing(path) as file:
        table = csv.writer(file, delimiter=_DELIMITERS[path.suffix.lower()], lineterminator="\n")
        table.writerow([*_LEADING, *LEVELS, *scores.measures])
        for row in range(len(scores)):
            trial = scores.trial(row)
            test = trial.recording
            texts = (
                trial.kind,
                f"{test.path}{timed(test.span)}",
                test.speaker,
                trial.claimed,
                sexes[test.speaker],
            )
            table.writerow(
                [
                    *map(csv_cell, (*texts, evaluation.corpus.session_of(test), trial.prompt)),
                    *(OUTCOMES[outcome] for outcome in scores.outcomes[row]),
                    *(round(value, 6) if np.isfinite(value) else "" for value in trial.scores.values()),
                ]
            )


def write_manifest(corpus: str | PathLike[str], path: str | PathLike[str]) -> None:
    """A corpus as Sayso reads it, for its owner to correct. It need not be fit to evaluate yet."""
    path = check_path(path, tuple(_DELIMITERS))
    if path.exists():
        raise InputError(f"{path} exists, and may hold corrections. Choose another name.")
    recordings = list_recordings(user_path(corpus).resolve()).recordings
    if not recordings:
        raise InputError(f"There are no recordings in {corpus}.")
    with writing(path) as file:
        file.write(manifest_text(recordings, path.parent.resolve(), _DELIMITERS[path.suffix.lower()]))


def check_scores_path(path: str | PathLike[str]) -> Path:
    """An older table of scores may be replaced, but no other file: it might be the manifest."""
    path = check_path(path, tuple(_DELIMITERS))
    header = _DELIMITERS[path.suffix.lower()].join(_LEADING).encode()
    if path.exists():
        try:
            with path.open("rb") as file:
                start = file.read(len(header))
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error
        if not header.startswith(start):
            raise InputError(f"{path} exists and is not a table of scores. Choose another name.")
    return path


def check_path(path: str | PathLike[str], suffixes: tuple[str, ...]) -> Path:
    """What can be known to be wrong before a long run."""
    path = user_path(path)
    require_not_own(path)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"The name {path.name} must end in {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} in which to write {path.name}.")
    return path


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    with (
        saved_draft(path) as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file
