from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.evaluation.naming.folders import read_names

ROOT = Path("/corpus")
PEOPLE = {"Anna": "female", "Ben": "male", "Zoë Smith": "female"}


def read(*paths):
    return read_names(ROOT, [ROOT / f"{path}.wav" for path in paths])


def speakers(*paths):
    return [each.speaker for each in read(*paths).recordings]


@pytest.mark.parametrize(
    "pattern",
    [
        "{role}/{name}/{n}",
        "{name}/{role}/{n}",
        "{name}/{role}_{n}",
        "{name}/{name}-{role}{n}",
        "{name}_{role}/{n}",
        "{role}_audio/{name}_{n}",
        "{role}/{sex}/{name}/rec{n}",
        "{sex}/{role}/{name} ({n})",
        "{sex}/{name}/{role}/{n}",
        "my study/wav/{role}/{name}/{n}",
        "class A/{name}/{role} {n}/take",
        "{name}_{role}{n}",
        "{role}-{name}-0{n}",
        "{name}_{sex}_{role}_{n}",
        "2024-03-0{n}_{name}_{role}",
        "study_{name}_{role}_{n}_16k",
    ],
)
@pytest.mark.parametrize(
    "roles",
    [{"enroll": "enroll", "test": "test"}, {"Enrolment": "enroll", "TRAIN": "train", "Probe": "test"}],
)
def test_people_roles_and_sexes_are_found_wherever_they_are_written(pattern, roles):
    truth = {
        pattern.format(name=name, sex=sex, role=word, n=n): (name, role, sex[0] if "sex" in pattern else "")
        for name, sex in PEOPLE.items()
        for word, role in roles.items()
        for n in (1, 2)
    }
    naming = read(*truth)
    assert [(each.speaker, each.role, each.sex) for each in naming.recordings] == list(truth.values())
    assert not naming.doubt


@pytest.mark.parametrize(
    "pattern",
    ["{name}/day{n}/a", "day {n}/{name}/a", "2024-05-0{n}/{name}", "{name}_session_{n}", "{name}/place{n}/a"],
)
def test_sessions_are_told_from_people(pattern):
    found = read(*(pattern.format(name=name, n=n) for name in PEOPLE for n in (1, 2))).recordings
    assert [each.speaker for each in found] == [name for name in PEOPLE for _ in (1, 2)]
    assert len({each.session for each in found}) == 2


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("Anna01 anna02 Ben1", "Anna Anna Ben"),
        ("01_Anna 02_Ben 03_Anna", "Anna Ben Anna"),
        ("0_jackson_1 1_jackson_1 0_theo_1", "jackson jackson theo"),
        ("p225_001 p225_002 p226_001", "p225 p225 p226"),
        ("speaker_1 speaker_2", "speaker_1 speaker_2"),
        ("A01_test1 A02_test1", "A01 A02"),
        ("li-sr-1 li-test-sr-1 wu-sr-1", "li li wu"),
        ("Anna Ben", "Anna Ben"),
        ("unzipped/Anna_1 unzipped/Anna_2 unzipped/Ben_1", "Anna Anna Ben"),
        ("enroll/Anna/1 enroll/Ben/1 test/anna_1 test/ben_1", "Anna Ben Anna Ben"),
        ("train/Anna/1 val/Anna/1 test/Ben/1 extra/Ben/1", "Anna Anna Ben Ben"),
        ("york/Anna/Anna_1 york/Ben/Ben_1 hull/Cal/Cal_1", "Anna Ben Cal"),
        ("Val/1 Sunday/1 M/1 Ada/1 Bo/1 Cy/1", "Val Sunday M Ada Bo Cy"),
        ("voice1/a voice2/a 19/a", "voice1 voice2 19"),
        ("Ada/hello Ada/goodbye", "Ada Ada"),
    ],
)
def test_who_speaks(paths, names):
    assert speakers(*paths.split()) == names.split()
    assert not read(*paths.split()).doubt


@pytest.mark.parametrize(
    "paths", ["enroll/001 test/002", "female/take1 male/take1", "Recording_1 Recording_2", "20240105_1015"]
)
def test_nobody_is_made_up_where_no_name_is_given(paths):
    assert set(speakers(*paths.split())) == {""}


@pytest.mark.parametrize(
    ("paths", "names", "doubt"),
    [
        ("Anna_hello Anna_bye Ben_hello Ben_bye", "Anna Anna Ben Ben", "one person"),
        ("Al_Ng_1 Al_Wu_1 Bo_Li_1 Cy_Ma_1", "Al Ng Al Wu Bo Li Cy Ma", "two people"),
        ("19-198-1 19-227-1 26-495-1", "19 19 26", "only numbers"),
        ("york/Anna/1 york/Ben/1 hull/Cal/1", "york york hull", "inner ones might be the people"),
    ],
)
def test_a_guess_is_owned_up_to(paths, names, doubt):
    assert " ".join(speakers(*paths.split())) == names
    assert doubt in read(*paths.split()).doubt


PARTS = st.sampled_from(["test", "enroll", "f", "day1", "Ada", "Bo_test", "1", "_", "wav", "é 2", "²"])


@given(st.lists(st.lists(PARTS, min_size=1, max_size=4).map("/".join), max_size=6, unique=True))
def test_any_tree_is_read_and_no_role_becomes_a_person(paths):
    found = speakers(*paths)
    assert len(found) == len(paths)
    assert not {"test", "enroll"} & set(found)
