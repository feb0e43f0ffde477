"""`sayso score`: many claims at once, each judged as if that person alone were enrolled."""

import math
import re
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from sayso.acoustic.take import Take
from sayso.cli.output import note, plain, print_json
from sayso.cli.parser import add_json, add_level, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.decision.verdict import Verdict
from sayso.engine import Audio
from sayso.errors import InputError
from sayso.evaluation.pool import Pool
from sayso.recognizer import Recognizer
from sayso.scorers.registry import SCORERS
from sayso.text.phrases import counted
from sayso.text.tables import Sheet, read_sheet, tabbed_cell
from sayso.vault.names import fold

type _Row = dict[str, str]
type _Answer = dict[str, str | float]

_LEADING, _TRAILING = ("outcome", "score", "voice", "words"), ("reason", "error")
_PROBLEMS_SHOWN = 10


def define_score(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("enrolment", metavar="ENROLL.tsv", type=user_path, help="columns: speaker, audio and, if known, text")
    add(
        "trials", metavar="TRIALS.tsv", type=user_path, help="columns: speaker (claimed), audio, text (asked)"
    )
    add_level(parser)
    add_json(parser)
    parser.set_defaults(run=_score)


def _score(args: Namespace) -> Status:
    enrolment = read_sheet(args.enrolment, ("speaker", "audio"), ("text",)).records()
    sheet = read_sheet(args.trials, ("speaker", "audio", "text"))
    trials = sheet.records()
    for path, rows in ((args.enrolment, enrolment), (args.trials, trials)):
        if not rows:
            raise InputError(f"{path} has no rows.")
    speakers = _grouped(enrolment, lambda row: fold(row["speaker"])).values()
    recordings = _grouped(trials, lambda row: row["audio"])
    answers: dict[int, _Answer] = {}
    with Recognizer.throwaway(level=args.level) as recognizer, progress_bar() as progress:
        recognizer.warm_up()
        pool = Pool(len(speakers) + len(recordings), progress)
        enrol = partial(_enrol, recognizer, args.enrolment)
        problems = [line for lines in pool.map("Enrolling", enrol, speakers) for line in lines]
        for judged in pool.map("Scoring", partial(_judge, recognizer, args.trials), recordings.values()):
            answers |= judged
        methods = [each.name for each in SCORERS if each.name != "neural" or recognizer.voice_model]
    _print(sheet, [answers[index] for index in range(len(trials))], methods, args.json)
    _sum_up(problems, answers.values())
    return Status.OK


def _grouped[Key: Hashable](rows: Sequence[_Row], by: Callable[[_Row], Key]) -> dict[Key, dict[int, _Row]]:
    groups: dict[Key, dict[int, _Row]] = defaultdict(dict)
    for index, row in enumerate(rows):
        groups[by(row)][index] = row
    return groups


def _heard(recognizer: Recognizer, table: Path, row: _Row) -> Take:
    if not row["audio"]:
        raise InputError("The audio cell is empty.")
    return recognizer.hear(table.parent / row["audio"].replace("\\", "/"))


def _enrol(recognizer: Recognizer, table: Path, rows: dict[int, _Row]) -> list[str]:
    """Enrol one speaker from those of their recordings that can be read, and return what went wrong."""
    name, takes, problems = next(iter(rows.values()))["speaker"], [], []
    for row in rows.values():
        try:
            takes.append((_heard(recognizer, table, row), row.get("text")))
        except InputError as error:
            problems.append(f"{name}: {error}")
    try:
        notes = recognizer.enroll(name, takes, consent=True).notes
    except InputError as error:
        return [*problems, f"{name} was not enrolled: {' '.join(str(error).splitlines())}"]
    return problems + [f"{name}: {remark.message}" for remark in notes if remark.left_out]


def _judge(recognizer: Recognizer, table: Path, claims: dict[int, _Row]) -> dict[int, _Answer]:
    """Every claim on one recording, which is analysed once for each text and then let go."""
    try:
        audio: Audio = _heard(recognizer, table, next(iter(claims.values())))
    except InputError as error:
        return dict.fromkeys(claims, _unjudged(error))
    answers, analysed_for = {}, None
    for index, claim in sorted(claims.items(), key=lambda item: item[1]["text"]):
        try:
            if claim["text"] != analysed_for:
                audio, analysed_for = recognizer.analyse(audio, claim["text"]), claim["text"]
            answers[index] = _answer(recognizer.score(claim["speaker"], audio, claim["text"]))
        except InputError as error:
            answers[index] = _unjudged(error)
    return answers


def _answer(verdict: Verdict) -> _Answer:
    scores = {"voice": verdict.voice, "words": verdict.words}
    scores |= {f"voice_{method}": score for method, score in verdict.methods.items()}
    values = {"score": verdict.score} | {name: score.value for name, score in scores.items() if score}
    finite = {name: round(float(v), 6) for name, v in values.items() if v is not None and math.isfinite(v)}
    return {"outcome": verdict.outcome, "reason": verdict.reason, **finite}


def _unjudged(error: InputError) -> _Answer:
    return {"outcome": "retry", "reason": "bad input", "error": str(error)}


def _print(sheet: Sheet, answers: Sequence[_Answer], methods: Sequence[str], as_json: bool) -> None:
    added = _added(methods)
    given = _given(sheet)
    rows = (
        {name: cells[place] for name, place in given.items()} | {name: answer.get(name) for name in added}
        for cells, answer in zip(sheet.rows, answers, strict=True)
    )
    if as_json:
        print_json(list(rows))
        return
    for cells in chain([[*given, *added]], (row.values() for row in rows)):
        texts = (tabbed_cell("" if cell is None else str(cell), sheet.quotes_quotes) for cell in cells)
        print(re.sub(r"[^\t\n]+", lambda found: plain(found[0]), "\t".join(texts)))


def _added(methods: Iterable[str]) -> list[str]:
    return [*_LEADING, *(f"voice_{method}" for method in methods), *_TRAILING]


def _given(sheet: Sheet) -> dict[str, int]:
    """The place of each of the user's columns, by a name that no other column of the output has."""
    ours = _added([each.name for each in SCORERS])
    scored_before = {*_LEADING, *_TRAILING} <= set(sheet.header)
    known = {place: name for name, place in sheet.places.items()}
    given: dict[str, int] = {}
    for place, title in enumerate(sheet.header):
        if (scored_before and title in ours) or not (title or any(row[place] for row in sheet.rows)):
            continue
        name = known.get(place) or title or f"column_{place + 1}"
        while name in ours or name in given:
            name = f"input_{name}"
        given[name] = place
    return given


def _sum_up(problems: Sequence[str], answers: Iterable[_Answer]) -> None:
    errors = Counter(answer["error"] for answer in answers if "error" in answer)
    for problem in problems:
        note(problem)
    if errors:
        note(
            f"{counted(errors.total(), 'trial')} could not be judged; the error column says why. Most often:"
        )
    for error, count in errors.most_common(_PROBLEMS_SHOWN):
        note(f"{count:7,}  {error}")
