"""The download is tried against a stand-in on this machine, never against the hub."""

import random
import threading

import numpy as np
import pytest

from sayso import InputError, SystemFault
from sayso.models import voice_model as model
from sayso.system import settings
from tests.support.hub import pin, stand_in_hub

PUBLISHED = random.Random(0).randbytes(300_000)


@pytest.fixture(autouse=True)
def _no_override(monkeypatch):
    monkeypatch.delenv(model.VARIABLE)


def download(cancelled=lambda: False):
    steps = []
    return model.download(lambda *step: steps.append(step), cancelled), steps


def test_the_pinned_revision_is_fetched_with_progress(monkeypatch):
    pin(monkeypatch, PUBLISHED)
    assert model.current() is None
    with stand_in_hub(monkeypatch, PUBLISHED) as asked:
        path, steps = download()
    assert asked[0][1] == (
        "/csukuangfj/speaker-embedding-models/resolve/0743f301363dec56491a490f6d6cbc9d67f9a3bf"
        "/3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx"
    )
    assert path == model.current()
    assert path.read_bytes() == PUBLISHED
    assert len(steps) > 1
    assert steps == sorted(steps)
    assert steps[-1] == (300_000, 300_000)


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        ({"status": 403}, "403"),
        ({"status": 404}, "404"),
        ({"content": PUBLISHED[::-1]}, "checksum"),
        ({"content": PUBLISHED * 2}, "longer than"),
        ({"content": b"<html>Sign in to this network</html>"}, "checksum"),
    ],
    ids=["refused", "gone", "altered", "too long", "a portal's page"],
)
def test_a_failed_download_says_why_and_keeps_the_model_in_place(monkeypatch, served, cause):
    pin(monkeypatch, PUBLISHED)
    model.installed_path().write_bytes(b"the one before")
    with stand_in_hub(monkeypatch, **served), pytest.raises(SystemFault, match=cause):
        download()
    assert [path.read_bytes() for path in settings.data_folder().iterdir()] == [b"the one before"]


def test_a_cut_download_is_resumed_with_a_token_and_no_telemetry(monkeypatch):
    pin(monkeypatch, PUBLISHED)
    with stand_in_hub(monkeypatch, PUBLISHED, cut_at=2**17) as asked:
        path, steps = download()
    assert (path.read_bytes(), steps[-1]) == (PUBLISHED, (300_000, 300_000))
    assert [headers["Range"] for *_, headers in asked] == [None, None, f"bytes={2**17}-"]
    assert asked[0][2]["Authorization"] == "Bearer a-test-token"
    assert [part.split("/")[0] for part in asked[0][2]["User-Agent"].split("; ")][1:] == ["hf_hub", "python"]


def test_a_server_that_is_gone_is_said_to_be(monkeypatch):
    with stand_in_hub(monkeypatch):
        pass
    with pytest.raises(SystemFault, match=r"not downloaded: the connection failed .*refused"):
        download()


@pytest.mark.parametrize("stall", [None, threading.Event()], ids=["flowing", "stalled"])
def test_a_cancelled_download_leaves_nothing(monkeypatch, stall):
    pin(monkeypatch, PUBLISHED)
    steps = []
    with stand_in_hub(monkeypatch, PUBLISHED, stall=stall) as asked:
        path = model.download(lambda *step: steps.append(step), lambda: len(asked) > 1 if stall else steps)
        assert path is None
    for thread in threading.enumerate():
        if thread.name == "sayso-download":
            thread.join()
    assert not any(settings.data_folder().iterdir())


def test_a_model_damaged_after_installing_is_not_used(monkeypatch, tmp_path):
    pin(monkeypatch, PUBLISHED)
    (tmp_path / "copy.onnx").write_bytes(PUBLISHED)
    model.install(tmp_path / "copy.onnx").write_bytes(PUBLISHED[:-1])
    with pytest.raises(SystemFault, match="sayso model remove"):
        model.current()
    assert model.remove()
    assert model.current() is None


def test_the_variable_overrides_what_is_installed(monkeypatch, tmp_path):
    pin(monkeypatch, PUBLISHED)
    named = tmp_path / "named.onnx"
    named.write_bytes(PUBLISHED)
    model.install(named)
    for value, expected in [(str(named), named), ("None", None), ("", model.installed_path())]:
        monkeypatch.setenv(model.VARIABLE, value)
        assert model.current() == expected


def test_another_export_of_the_model_is_trusted_by_its_scores(voice_model):
    assert model.install(voice_model).read_bytes() == voice_model.read_bytes()


@pytest.mark.parametrize(
    "embedding",
    [
        lambda _: np.ones(192),
        lambda banks: np.random.default_rng(banks.view(np.uint32)[50]).normal(size=192),
        lambda _: np.full(192, np.nan),
    ],
    ids=["all alike", "all unlike", "NaN"],
)
def test_a_model_that_runs_but_scores_otherwise_is_refused(monkeypatch, tmp_path, embedding):
    monkeypatch.setattr("sayso.models.voice_model.Network", lambda _: lambda banks: [embedding(banks)])
    (tmp_path / "other.onnx").write_bytes(b"some other network")
    with pytest.raises(InputError, match="does not score the demo voices"):
        model.install(tmp_path / "other.onnx")
    assert model.current() is None


def test_a_runtime_that_pools_wrongly_never_runs_the_model(monkeypatch):
    pin(monkeypatch, PUBLISHED)
    model.installed_path().write_bytes(PUBLISHED)
    monkeypatch.setattr("onnxruntime.__version__", "1.29.0")
    assert model.current()
    monkeypatch.setattr("onnxruntime.__version__", "1.28.1")
    with pytest.raises(SystemFault, match=r"install 1\.29 or later"):
        model.current()
