import numpy as np
import pytest

from sayso.errors import InputError
from sayso.models.shipped import MODELS
from sayso.training import pipeline, synthetic
from sayso_resources import FOLDER


def test_a_part_is_rebuilt_from_the_manifest_and_the_rest_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(synthetic, "spoken", lambda *_: [])
    stages = set()

    pipeline.train(
        [FOLDER / "demo" / "utterances.tsv"],
        tmp_path,
        ["backgrounds"],
        pipeline.Plan(),
        lambda stage, *_: stages.add(stage),
    )

    rebuilt = np.load(tmp_path / "ubm-phonemes-wide.npz")
    assert (
        len(rebuilt["cohort"]) == len(np.load(tmp_path / "cohort-wide.npz")["members"]) == 3 * 3
    )  # as recorded, and at two sites
    assert (tmp_path / "voice.onnx").read_bytes() == (MODELS / "voice.onnx").read_bytes()
    assert "Training the backgrounds" in stages


def test_too_little_speech_is_refused_before_anything_is_written(tmp_path):
    manifest = tmp_path / "one.tsv"
    manifest.write_text(f"audio\tspeaker\ttext\n{FOLDER / 'demo' / 'lj-test-1.opus'}\tLJ\tthe penguin\n")

    with pytest.raises(InputError, match="needs 60 s"):
        pipeline.train([manifest], tmp_path / "models", ["universal"], pipeline.Plan(), lambda *_: None)
    assert not (tmp_path / "models").exists()


def test_the_resources_stay_under_30_mb():
    assert sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file()) < 30e6
