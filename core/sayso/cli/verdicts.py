"""Printing a verdict or a ranking: the answer first, then the evidence."""

from collections.abc import Mapping

from sayso.cli.output import fields_of, print_json, say
from sayso.cli.status import FOR_OUTCOME, Status
from sayso.decision.verdict import Ranking, Score, Verdict

_HEADLINES = {"accept": "Accepted: this is {}.", "reject": "Rejected.", "retry": "Could not judge."}
_CANDIDATES_SHOWN = 5


def report(
    result: Verdict | Ranking, name: str | None, as_json: bool, more: Mapping[str, object] | None = None
) -> Status:
    """Print the result for the person claimed or identified, and return the exit status that it earns.

    `more` holds further fields for the JSON.
    """
    if as_json:
        print_json({"name": name, **fields_of(result), **(more or {})})
    else:
        for line in describe(result, name):
            say(line)
    return FOR_OUTCOME[result.outcome]


def summary(result: Verdict | Ranking, name: str | None) -> str:
    unknown = isinstance(result, Ranking) and result.outcome == "reject"
    headline = "Unknown." if unknown else _HEADLINES[result.outcome].format(name)
    return f"{headline} {result.message} {result.advice}".rstrip()


def describe(result: Verdict | Ranking, name: str | None) -> list[str]:
    lines = [summary(result, name)]
    if isinstance(result, Verdict):
        lines += _against_threshold("voice", result.voice)
    elif result.candidates:
        lines.append(f"  voice, where {result.threshold:.2f} is needed:")
        lines += [f"  {one.score:8.2f}  {one.name}" for one in result.candidates[:_CANDIDATES_SHOWN]]
    lines += _against_threshold("words", result.words)
    if missed := [word.word for word in result.heard if not word.passed]:
        lines.append(f"  not heard: {', '.join(missed)}")
    return lines


def _against_threshold(what: str, score: Score | None) -> list[str]:
    if score is None:
        return []
    return [f"  {what} {score.value:7.2f}  {'passes' if score.passed else 'misses'} {score.threshold:.2f}"]
