"""Which recordings enrol a speaker and which test them. None ever does both."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from sayso.evaluation.recording import LeftOut, Recording, by_speaker
from sayso.text.phrases import counted

ENOUGH_S = 30.0  # about what a live enrolment records
WANTED_S = 15.0  # enrols even if that leaves few tests
LEAST_S = 8.0  # of sound, which holds enough speech to enrol


@dataclass(frozen=True)
class Split:
    enrolment: Mapping[str, tuple[Recording, ...]]
    tests: tuple[Recording, ...]
    method: str  # in plain words
    left_out: tuple[LeftOut, ...]


def split(durations_s: Mapping[Recording, float]) -> Split:
    """By a speaker's roles if they have any; otherwise by session, or failing that in order."""
    spoken = by_speaker(durations_s)
    marked = {speaker: _marked(own) for speaker, own in spoken.items()}
    # If nobody both enrols and tests, `train` and `test` part the people, and not each one's recordings.
    has_roles = any(enrolling and testing for enrolling, testing in marked.values())
    enrolment: dict[str, tuple[Recording, ...]] = {}
    tests: list[Recording] = []
    left_out: list[LeftOut] = []
    ways: Counter[str] = Counter()
    for speaker, own in spoken.items():
        if has_roles and any(marked[speaker]):
            way, (enrolling, testing) = "role", marked[speaker]
            used = {*enrolling, *testing} if enrolling else set()
            why = "Its role is neither enroll nor test." if enrolling else f"No recording enrols {speaker}."
            left_out += [LeftOut(each.path, why, each.span) for each in own if each not in used]
        elif len(own) < 2:
            left_out.append(LeftOut(own[0].path, f"It is the only recording of {speaker}, and is short."))
            continue
        else:
            way, enrolling, testing = _divided(own, durations_s)
            ways["spare"] += len(own) - len(enrolling) - len(testing)
        if enrolling:
            enrolment[speaker] = tuple(enrolling)
            tests += testing
            ways[way] += 1
    method = _method(ways)
    if not has_roles and any(testing for _, testing in marked.values()):
        method = f"Nobody has recordings both to enrol and to test, so the roles were passed over. {method}"
    return Split(enrolment, tuple(tests), method, tuple(left_out))


def _marked(own: Sequence[Recording]) -> tuple[list[Recording], list[Recording]]:
    """Those that enrol and those that test. If only one role is named, the unmarked have the other."""
    enroll, train, test, unmarked = (
        [r for r in own if r.role == role] for role in ("enroll", "train", "test", "")
    )
    if not (enroll or train or test):
        return [], []
    return enroll or train or unmarked, test or (unmarked if enroll or train else [])


def _divided(
    own: Sequence[Recording], durations_s: Mapping[Recording, float]
) -> tuple[str, list[Recording], list[Recording]]:
    longest = _longest_session(own, durations_s)
    first = [recording for recording in own if recording.session == longest]
    later = [recording for recording in own if recording.session != longest]
    if later and sum(durations_s[recording] for recording in first) >= LEAST_S:
        return "session", first[: _lasting(first, durations_s, ENOUGH_S)], later
    first += later
    enough = min(_lasting(first, durations_s, ENOUGH_S), len(first) // 2)
    count = min(max(enough, _lasting(first, durations_s, WANTED_S)), len(first) - 1)
    return "order", first[:count], first[count:]


def _longest_session(own: Sequence[Recording], durations_s: Mapping[Recording, float]) -> str:
    lengths_ms: Counter[str] = Counter()
    for recording in own:
        lengths_ms[recording.session] += round(1000 * durations_s[recording])
    return lengths_ms.most_common(1)[0][0]


def _lasting(own: Sequence[Recording], durations_s: Mapping[Recording, float], wanted_s: float) -> int:
    """How many of the first recordings it takes to last `wanted_s`; all of them if they never do."""
    ends_s = accumulate(durations_s[recording] for recording in own)
    return next((count for count, end_s in enumerate(ends_s, 1) if end_s >= wanted_s), len(own))


def _method(ways: Counter[str]) -> str:
    unused = f", which leaves {counted(ways['spare'], 'recording')} unused" if ways["spare"] else ""
    methods = {
        "role": "Split by role for {}: the corpus says which recordings enrol and which test.",
        "session": f"Split by session for {{}}: up to about {ENOUGH_S:.0f} s of the longest session enrols "
        f"and only other sessions test{unused}.",
        "order": f"Split in order for {{}}, for want of separate sessions: the first {WANTED_S:.0f} to "
        f"{ENOUGH_S:.0f} s enrol and the remaining recordings test. Tests from the enrolment's own session "
        "give lower error rates than another day would.",
    }
    return " ".join(text.format(counted(ways[way], "speaker")) for way, text in methods.items() if ways[way])
