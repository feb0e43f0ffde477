"""A few steps of each network's training. They need torch: `uv sync --group train`."""

import shutil

import numpy as np
import pytest

from sayso.audio.files import read
from sayso.features.levelling import centred
from sayso.features.mel import filter_banks
from sayso.models.demo_voices import demo_voices
from sayso.models.network import Network
from sayso.models.shipped import MODELS
from sayso.training import pipeline, synthetic
from sayso_resources import FOLDER

pytest.importorskip("torch", reason="needs the train group")

NETWORKS = {"phoneme-network": "phonemes", "voice-network": "voice", "overlap-network": "overlap"}


def trained(part, folder, **plan):
    steps = []
    pipeline.train(
        [FOLDER / "demo" / "utterances.tsv"],
        folder,
        [part],
        pipeline.Plan(**plan),
        lambda stage, done, _: steps.append(done) if "network" in stage else None,
    )
    return steps


def likeness(first, second):
    banks = centred(filter_banks(read(demo_voices()[0].tests[0][0]))) / 4
    return np.corrcoef(*(Network(path)(banks)[0].ravel() for path in (first, second)))[0, 1]


@pytest.fixture(autouse=True)
def _without_espeak(monkeypatch):
    monkeypatch.setattr(synthetic, "spoken", lambda *_: [])


@pytest.mark.parametrize(("part", "name"), NETWORKS.items())
def test_a_run_resumes_from_its_checkpoint_and_exports_a_network_that_runs(tmp_path, part, name):
    kept = tmp_path / "checkpoints"
    assert trained(part, tmp_path, checkpoints=kept, steps=2) == [1, 2]
    before = shutil.copy(tmp_path / f"{name}.onnx", tmp_path / "before.onnx")

    assert trained(part, tmp_path, checkpoints=kept, steps=3) == [3]
    banks = np.random.default_rng(0).normal(size=(120, 80))
    old, new, shipped = (
        Network(path)(banks) for path in (before, tmp_path / f"{name}.onnx", MODELS / f"{name}.onnx")
    )
    assert [np.shape(each) for each in new] == [np.shape(each) for each in shipped]
    assert all(np.isfinite(each).all() for each in new)
    assert not np.array_equal(old[0], new[0])


def test_a_warm_start_begins_as_the_present_network(tmp_path):
    trained("phoneme-network", tmp_path / "warm", steps=30, warm_start=True)

    assert likeness(tmp_path / "warm" / "phonemes.onnx", MODELS / "phonemes.onnx") > 0.7
