from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.evaluation.recording import Recording
from sayso.evaluation.split import split


def lasting(*rows):
    """From (speaker, session, role, seconds); each file is named by its row's number."""
    return {
        Recording(Path(str(number)), speaker, session=session, role=role): seconds
        for number, (speaker, session, role, seconds) in enumerate(rows)
    }


def numbers(recordings):
    return [int(each.path.name) for each in recordings]


def test_roles_are_obeyed_and_what_has_no_place_is_listed():
    rows = [("a", "", role, 5) for role in ("test", "enroll", "spare")] + [("b", "", "test", 5)]
    parts = split(lasting(*rows))
    assert (numbers(parts.enrolment["a"]), numbers(parts.tests), numbers(parts.left_out)) == (
        [1],
        [0],
        [2, 3],
    )


def test_with_sessions_no_test_shares_one_with_the_enrolment():
    parts = split(lasting(("a", "tue", "", 10), *[("a", "mon", "", 10)] * 5, ("a", "wed", "", 10)))
    assert (numbers(parts.enrolment["a"]), numbers(parts.tests)) == ([1, 2, 3], [0, 6])
    assert "by session" in parts.method
    assert "2 recordings unused" in parts.method


def test_without_sessions_the_first_recordings_enrol_and_the_method_warns():
    parts = split(lasting(*[("a", "", "", 4)] * 10, ("b", "", "", 60)))
    assert (numbers(parts.enrolment["a"]), numbers(parts.tests)) == ([0, 1, 2, 3, 4], [5, 6, 7, 8, 9])
    assert numbers(parts.left_out) == [10]
    assert "lower error rates than another day" in parts.method


@pytest.mark.parametrize("roles", [("enroll", "test"), ("train", "test"), ("enroll", ""), ("", "test")])
def test_roles_hold_even_when_the_tests_are_longer(roles):
    parts = split(lasting(("a", "1", roles[0], 6), *[("a", "2", roles[1], 20)] * 2))
    assert (numbers(parts.enrolment["a"]), numbers(parts.tests)) == ([0], [1, 2])


def test_train_and_test_that_hold_different_people_are_no_roles():
    parts = split(lasting(*[("a", "", "train", 20)] * 2, *[("b", "", "test", 20)] * 2))
    assert (list(parts.enrolment), numbers(parts.tests)) == (["a", "b"], [1, 3])
    assert "roles were passed over" in parts.method


def test_a_short_session_is_enough_to_enrol():
    parts = split(lasting(("a", "mon", "", 9), ("a", "tue", "", 4), ("a", "wed", "", 4)))
    assert numbers(parts.tests) == [1, 2]


@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sampled_from(["", "1", "2"]), st.just(""), st.floats(0.1, 40))
    )
)
def test_no_recording_both_enrols_and_tests_and_everyone_enrolled_is_tested(rows):
    parts = split(lasting(*rows))
    assert all(own and set(own).isdisjoint(parts.tests) for own in parts.enrolment.values())
    assert {test.speaker for test in parts.tests} == set(parts.enrolment)
