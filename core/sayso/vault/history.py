"""The record of attempts: scores and outcomes, never sound."""

import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from numbers import Integral
from typing import NamedTuple, get_args

from sayso.decision.verdict import Level, Outcome, Ranking, Reason, Score, Verdict
from sayso.errors import InputError
from sayso.vault.people import People
from sayso.vault.policy import change_policy, read_policy
from sayso.vault.records import Attempt, AttemptKind, Attendance, Lapse, Person, RecordedScore, Task
from sayso.vault.tickets import Tickets

MAX_DAYS = 36_500
DAYS_TO_BELIEVE = 3  # of attempts, before the clock's word is taken that time has passed
_MAX_ERROR = 500  # characters
_DAY_US = 86_400_000_000
_END_US = 2**63 - 1
_EPOCH = datetime.fromtimestamp(0, UTC)
_REASONS: Mapping[str, Reason | Lapse] = {each.value: each for each in Reason} | {
    each.value: each for each in Lapse
}


def new_attempt_id() -> str:
    return str(uuid.uuid4())


@dataclass(frozen=True)
class Occasion:
    """What is known of an attempt before it is judged."""

    task: Task
    kind: AttemptKind
    prompt: str | None
    level: Level
    purpose: str | None = None
    id: str = field(default_factory=new_attempt_id)


class AttemptDetails(NamedTuple):
    """The sealed part of a row. Scores are (value, threshold)."""

    task: Task
    kind: AttemptKind
    prompt: str | None
    outcome: Outcome
    reason: str
    level: Level
    voice: Sequence[float] | None = None
    words: Sequence[float] | None = None
    methods: Mapping[str, Sequence[float]] | None = None
    purpose: str | None = None
    action_error: str | None = None


@dataclass(frozen=True)
class AttemptRow:
    id: str
    at_us: int
    owner: str | None  # a person's id
    details: AttemptDetails


class History:
    def __init__(self, people: People) -> None:
        self._people, self._database, self._seal = people, people.database, people.database.seal

    def add(self, person: Person | None, result: Verdict | Ranking | Lapse, occasion: Occasion) -> None:
        """Write the attempt's row, over any that it has so far."""
        details = _details(result, occasion)
        with self._database.writing("log"):
            owner = self._people.again(person).id if person else None
            if days := read_policy(self._database).history_days:
                self.put(AttemptRow(occasion.id, _now_us(), owner, details))
                self._prune(days)

    def put(self, row: AttemptRow) -> None:
        sealed = self._seal.close_json(row.details, _place(row.id, row.at_us, row.owner))
        with self._database.writing("log") as sql:
            sql.execute("REPLACE INTO attempts VALUES (?, ?, ?, ?)", (row.id, row.at_us, row.owner, sealed))

    def merge(self, rows: Iterable[AttemptRow]) -> int:
        """Add those rows that are not here yet, and count them."""
        with self._database.writing() as sql:
            query = "SELECT 1 FROM attempts WHERE id = ?"
            new = [row for row in rows if not sql.execute(query, (row.id,)).fetchone()]
            for row in new:
                self.put(row)
        return len(new)

    def record_action_error(self, attempt_id: str, error: str) -> None:
        """Does nothing if the history does not hold the attempt."""
        with self._database.writing("log"):
            with self._rows("id = ?", attempt_id) as rows:
                row = next(rows, None)
            if row:
                self.put(replace(row, details=row.details._replace(action_error=error[:_MAX_ERROR])))

    def read(
        self,
        person: Person | None = None,
        outcome: Outcome | None = None,
        since: date | None = None,
        until: date | None = None,
        limit: int | None = None,
    ) -> list[Attempt]:
        if outcome not in (None, *get_args(Outcome.__value__)):
            raise InputError(
                f"There is no outcome {outcome!r}. Choose from {', '.join(get_args(Outcome.__value__))}."
            )
        if limit is not None and not (isinstance(limit, Integral) and limit >= 0):
            raise InputError(f"The number of attempts cannot be {limit!r}.")
        bounds = -_END_US if since is None else _us(since), _END_US if until is None else _us(until)
        condition = f"at_us BETWEEN ? AND ? AND {self._kept()}" + (" AND person = ?" if person else "")
        with self._rows(condition, *bounds, *([person.id] if person else [])) as every:
            pending = Tickets(self._database).awaiting_answer()  # their rows say "no answer" in advance
            found = (row for row in every if outcome in (None, row.details.outcome) and row.id not in pending)
            rows = list(islice(found, limit))
            owners = {owner: self._people.with_id(owner) for owner in {row.owner for row in rows} if owner}
        return [_attempt(row, owners.get(row.owner or "")) for row in rows]

    def everything(self) -> list[AttemptRow]:
        """Oldest first, with what is past its time but not erased yet, as the clock may be wrong."""
        with self._rows("1") as rows:
            return list(rows)[::-1]

    def attendance(self, day: date) -> list[Attendance]:
        """In order of arrival. A file shows nobody's presence, so only challenges count."""
        start = _midnight(day)
        times: dict[str, list[datetime]] = {}
        for each in reversed(self.read(None, "accept", start, start + timedelta(days=1, microseconds=-1))):
            if each.live and each.name:
                times.setdefault(each.name, []).append(each.at)
        return [Attendance(name, at[0], at[-1], len(at)) for name, at in times.items()]

    def last_accepted(self, person_ids: Iterable[str]) -> dict[str, datetime]:
        with self._database.reading():
            condition, found = f"person = ? AND {self._kept()}", {}
            for owner in person_ids:
                with self._rows(condition, owner) as rows:
                    if row := next((row for row in rows if row.details.outcome == "accept"), None):
                        found[owner] = _moment(row.at_us)
        return found

    def keep_for(self, days: int) -> None:
        if not isinstance(days, int) or not 0 <= days <= MAX_DAYS:
            raise InputError(f"The history can be kept for 0 to {MAX_DAYS:,} days, not {days!r}.")
        with self._database.writing() as sql:
            shorter = days < read_policy(self._database).history_days
            change_policy(self._database, history_days=days)
            if shorter or not days:
                sql.execute(f"DELETE FROM attempts WHERE NOT {self._kept()}")

    def _kept(self) -> str:
        days = read_policy(self._database).history_days
        return self._within(days, _now_us()) if days else "0"

    def _within(self, days: int, now_us: int) -> str:
        """The SQL condition for the attempts of the last `days`, and those written after any of them.

        The latter were dated by a clock that had fallen back.
        """
        oldest_us = now_us - days * _DAY_US
        query = "SELECT rowid FROM attempts WHERE +at_us BETWEEN ? AND ? ORDER BY rowid LIMIT 1"
        with self._database.reading() as sql:
            first = sql.execute(query, (oldest_us, now_us)).fetchone()
        return f"(+at_us >= {oldest_us} OR +rowid > {first[0]})" if first else f"(+at_us >= {oldest_us})"

    def _prune(self, days: int) -> None:
        """Erase what was already past its time some days of use ago, which no jump of the clock fakes."""
        query = "SELECT max(at_us) FROM attempts WHERE at_us <= ?"
        with self._database.writing("log") as sql:
            believed_us = _now_us()
            for _ in range(DAYS_TO_BELIEVE):
                (believed_us,) = sql.execute(query, (believed_us - _DAY_US,)).fetchone()
                if believed_us is None:
                    return
            sql.execute(
                f"DELETE FROM attempts WHERE at_us < ? AND NOT {self._within(days, believed_us)}",
                (believed_us - days * _DAY_US,),
            )

    @contextmanager
    def _rows(self, condition: str, *values: object) -> Iterator[Iterator[AttemptRow]]:
        """Newest first, each opened only when it is reached."""
        query = f"SELECT * FROM attempts WHERE {condition} ORDER BY at_us DESC, rowid DESC"
        with self._database.reading() as sql, closing(sql.execute(query, values)) as cursor:
            yield (self._opened(*row) for row in cursor)

    def _opened(self, attempt_id: str, at_us: int, owner: str | None, sealed: bytes) -> AttemptRow:
        details = self._seal.open_json(sealed, _place(attempt_id, at_us, owner))
        return AttemptRow(attempt_id, at_us, owner, AttemptDetails(*details))


def _details(result: Verdict | Ranking | Lapse, occasion: Occasion) -> AttemptDetails:
    reason = result if isinstance(result, Lapse) else result.reason
    details = AttemptDetails(
        occasion.task,
        occasion.kind,
        occasion.prompt,
        result.outcome,
        reason,
        occasion.level,
        purpose=occasion.purpose,
    )
    if isinstance(result, Verdict):
        methods = {name: (score.value, score.threshold) for name, score in result.methods.items()}
        return details._replace(voice=_pair(result.voice), words=_pair(result.words), methods=methods)
    if isinstance(result, Ranking) and result.candidates:
        return details._replace(
            voice=(result.candidates[0].score, result.threshold), words=_pair(result.words)
        )
    return details


def _attempt(row: AttemptRow, person: Person | None) -> Attempt:
    details = row.details
    return Attempt(
        at=_moment(row.at_us),
        name=person.name if person else None,
        task=details.task,
        live=details.kind == "challenge",
        prompt=details.prompt,
        outcome=details.outcome,
        reason=_REASONS[details.reason],
        level=details.level,
        voice=RecordedScore(*details.voice) if details.voice else None,
        words=RecordedScore(*details.words) if details.words else None,
        methods={method: RecordedScore(*pair) for method, pair in (details.methods or {}).items()},
        attempt_id=row.id,
        kind=details.kind,
        purpose=details.purpose,
        action_error=details.action_error,
    )


def _place(attempt_id: str, at_us: int, owner: str | None) -> str:
    return f"attempt/{owner}/{at_us}/{attempt_id}"


def _pair(score: Score | None) -> tuple[float, float] | None:
    return None if score is None else (score.value, score.threshold)


def _now_us() -> int:
    return round(time.time() * 1e6)


def _moment(at_us: int) -> datetime:
    return _EPOCH + timedelta(microseconds=at_us)


def _midnight(day: date) -> datetime:
    if not isinstance(day, date):
        raise InputError(f"A day or a time must be a date or a datetime, not {day!r}.")
    return datetime(day.year, day.month, day.day)


def _us(moment: date) -> int:
    """A naive datetime is local time, and a date is the start of that day."""
    moment = moment if isinstance(moment, datetime) else _midnight(moment)
    try:
        return round(moment.timestamp() * 1e6)
    except ValueError, OverflowError, OSError:  # beyond the system's calendar, as datetime.min is
        return _END_US if moment.year > _EPOCH.year else -_END_US
