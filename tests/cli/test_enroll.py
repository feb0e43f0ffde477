from contextlib import nullcontext

import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.cli import enroll
from sayso.models import voice_model
from tests.cli.running import CORI, JOHN, LJ, claim, names_enrolled, recordings_of, sayso
from tests.support.hub import pin, stand_in_hub


def takes_of(name):
    return sayso("people", "show", name, "--json").json["recordings"]


def test_nothing_is_stored_without_consent(tmp_path):
    vault = tmp_path / "new.sayso"
    result = sayso("enroll", "LJ", *recordings_of(LJ, tmp_path), "--vault", vault)
    assert result.status == 2
    assert "--consent" in result.err
    assert not vault.exists()


@pytest.mark.parametrize("is_expanded", [True, False])
def test_a_forgotten_name_enrols_nobody_under_a_files_name(tmp_path, is_expanded):
    files = recordings_of(LJ, tmp_path)
    result = sayso("enroll", *(files if is_expanded else [tmp_path / "*.opus"]), "--consent")
    assert (result.status, names_enrolled()) == (2, [])
    assert "name comes first" in result.err


def test_a_folder_as_people_leave_it_enrols_by_a_wildcard(tmp_path):
    texts = [audio.with_suffix(".txt") for audio in recordings_of(LJ, tmp_path)]
    said = [text for _, text in LJ.enrolment]
    texts[0].write_text(f"{said[0]}\r\n", encoding="utf-8-sig", newline="")
    texts[1].rename(texts[1].with_suffix(".opus.txt"))
    texts[2].rename(texts[2].with_suffix(".TXT"))
    texts[3].unlink()
    texts[4].write_text("the flibbertyx", encoding="utf-8")
    result = sayso("enroll", "LJ", "--consent", "--json", *sorted(tmp_path.iterdir()))
    assert (result.status, result.json["takes_used"]) == (0, 6)
    assert "flibbertyx" in result.err
    assert [take["text"] for take in takes_of("LJ")] == [*said[:3], None, None, said[5]]
    assert claim("LJ", LJ.tests[0]).status == 0


@pytest.mark.parametrize(("files", "cause"), [([LJ.tests[0][0]], "s of speech"), (["gone.wav"], "gone.wav")])
def test_too_little_or_a_missing_file_enrols_nobody(files, cause):
    result = sayso("enroll", "LJ", *files, "--consent")
    assert result.status == 2
    assert cause in result.err
    assert names_enrolled() == []


def test_a_name_in_use_is_never_taken_over(enrolled, tmp_path):
    result = sayso("enroll", "CORI", *recordings_of(LJ, tmp_path), "--consent")
    assert result.status == 2
    assert "--add" in result.err
    assert len(takes_of("Cori")) == 6


def test_added_takes_must_be_in_the_same_voice(enrolled):
    refused = sayso("enroll", "Cori", JOHN.tests[0][0], "--add")
    assert refused.status == 2
    assert "--trust-voice" in refused.err
    assert sayso("enroll", "Cori", CORI.tests[0][0], "--add").out.startswith("Added 1 take to Cori")
    assert sayso("enroll", "Cori", JOHN.tests[0][0], "--add", "--trust-voice").status == 0
    assert len(takes_of("Cori")) == 8


@pytest.fixture
def read_aloud(monkeypatch):
    """Enrols LJ at a stand-in microphone, which hears nothing of the sentences with the numbers in `lost`."""
    recordings, asked = {text: path for path, text in LJ.enrolment}, []
    monkeypatch.setattr(enroll, "Microphone", nullcontext)
    monkeypatch.setattr(enroll, "enrolment_prompts", lambda count, _: list(recordings)[:count])

    def read_aloud(*options, lost=(), **terminal):
        def record(recognizer, _microphone, text, _limit_s):
            asked.append(list(recordings).index(text) + 1)
            return recognizer.analyse((np.zeros(RATE), RATE) if asked[-1] in lost else recordings[text], text)

        monkeypatch.setattr(enroll, "record_sentence", record)
        return sayso("enroll", "LJ", "--consent", *options, **terminal), asked

    return read_aloud


def test_a_sentence_that_cannot_be_recorded_is_left_out_and_the_reading_goes_on(read_aloud):
    result, asked = read_aloud("--sentences", 5, lost={1, 3})
    assert (result.status, asked) == (0, [1, 1, 1, 2, 3, 3, 3, 4, 5])
    assert [take["text"] for take in takes_of("LJ")] == [LJ.enrolment[index][1] for index in (1, 3, 4)]


def test_two_lost_sentences_in_a_row_end_the_reading_and_keep_what_suffices(read_aloud):
    result, asked = read_aloud(lost={4, 5})
    assert (result.status, max(asked), len(takes_of("LJ"))) == (0, 5, 3)
    assert "--add" in result.err


@pytest.mark.parametrize("sentences", [1, 8])
def test_a_muted_microphone_is_named_as_the_cause(read_aloud, sentences):
    result, _ = read_aloud("--sentences", sentences, lost=range(9))
    assert (result.status, names_enrolled()) == (2, [])
    assert "not muted" in result.err.splitlines()[-1]


@pytest.mark.parametrize(
    ("typed", "said"), [("", "sayso model download"), ("y\n", "enrolment itself is saved")]
)
def test_a_declined_or_failed_download_leaves_the_enrolment(read_aloud, monkeypatch, typed, said):
    monkeypatch.delenv(voice_model.VARIABLE)
    with stand_in_hub(monkeypatch, status=403):
        result, _ = read_aloud("--sentences", 3, stdin=typed, at_terminal=True)
    assert (result.status, names_enrolled()) == (0, ["LJ"])
    assert said in result.err
    assert not voice_model.installed_path().exists()


def test_a_yes_at_the_terminal_fetches_the_neural_model(read_aloud, monkeypatch, request):
    content = request.getfixturevalue("voice_model").read_bytes()
    pin(monkeypatch, content)
    monkeypatch.delenv(voice_model.VARIABLE)
    with stand_in_hub(monkeypatch, content):
        result, _ = read_aloud("--sentences", 3, stdin="y\n", at_terminal=True)
    assert "CAM++ is in use" in result.err
    assert voice_model.installed_path().read_bytes() == content


@pytest.mark.parametrize("at_terminal", [True, False])
def test_enrolling_files_never_waits_for_an_answer(monkeypatch, tmp_path, at_terminal):
    monkeypatch.delenv(voice_model.VARIABLE)
    result = sayso("enroll", "LJ", "--consent", *recordings_of(LJ, tmp_path)[:3], at_terminal=at_terminal)
    assert "[y/N]" not in result.err
    assert ("sayso model download" in result.err) == at_terminal
