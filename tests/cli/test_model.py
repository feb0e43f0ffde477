import pytest

from sayso.models.voice_model import installed_path
from tests.cli.running import CORI, claim, sayso
from tests.support.hub import pin, stand_in_hub


@pytest.fixture(autouse=True)
def _no_override(monkeypatch):
    monkeypatch.delenv("SAYSO_VOICE_MODEL")


def methods_used():
    result = claim("Cori", CORI.tests[0], "--json")
    assert result.status == 0
    return set(result.json["methods"])


def test_people_gain_a_downloaded_model_without_enrolling_again(enrolled, voice_model, monkeypatch):
    content = voice_model.read_bytes()
    pin(monkeypatch, content)
    with stand_in_hub(monkeypatch, content):
        result = sayso("model", "download", "--json")
    assert (result.status, result.json["installed"]) == (0, True)
    assert "Rebuilding voiceprints" in result.err
    assert "neural" in methods_used()
    assert sayso("model", "remove").status == 0
    assert "neural" not in methods_used()


def test_a_refused_download_leaves_a_working_product(enrolled, monkeypatch):
    with stand_in_hub(monkeypatch, status=403):
        result = sayso("model", "download")
    assert result.status == 5
    assert "403" in result.err
    assert sayso("model", "--json").json == {"in_use": None, "installed": False, "overridden": False}
    assert "neural" not in methods_used()


def test_a_file_that_is_no_model_is_refused():
    assert sayso("model", "install", __file__).status == 2
    assert "No neural voice model" in sayso("model").out


def test_a_named_model_that_is_missing_stops_verdicts(enrolled, monkeypatch):
    monkeypatch.setenv("SAYSO_VOICE_MODEL", "gone.onnx")
    result = claim("Cori", CORI.tests[0])
    assert result.status == 5
    assert "SAYSO_VOICE_MODEL" in result.err


@pytest.mark.parametrize("detour", ["none", "flag", "variable"])
def test_changing_the_model_needs_the_passphrase_whatever_vault_is_named(
    guarded, monkeypatch, tmp_path, detour
):
    pin(monkeypatch, b"published")
    (tmp_path / "new.onnx").write_bytes(b"published")
    installed_path().write_bytes(b"the one before")
    flags = ["--vault", tmp_path / "other.sayso"] if detour == "flag" else []
    if detour == "variable":
        monkeypatch.setenv("SAYSO_VAULT", str(tmp_path / "other.sayso"))
    with stand_in_hub(monkeypatch, b"published") as asked:
        for action in (["install", tmp_path / "new.onnx"], ["remove"], ["download"]):
            result = sayso("model", *action, *flags)
            assert (result.status, "operator passphrase" in result.err) == (2, True)
    assert sayso("model", "remove", *flags, stdin="a wrong guess\n").status == 2
    assert (asked, installed_path().read_bytes()) == ([], b"the one before")
    assert sayso("model", "remove", *flags, stdin=guarded).status == 0
    assert not installed_path().exists()
