import json

import pytest

from sayso.errors import InputError
from sayso.evaluation.export import facts, write_facts, write_scores
from sayso.evaluation.report import write_report
from sayso.system import settings
from sayso.text.tables import read_table


@pytest.mark.parametrize("name", ["scores.tsv", "scores.CSV"])
def test_every_trial_has_a_row_and_no_name_is_a_formula(evaluation, tmp_path, name):
    write_scores(evaluation, tmp_path / name)
    write_scores(evaluation, tmp_path / name)  # an older table may be replaced
    rows = read_table(tmp_path / name, ("kind", "standard", "fused"))
    assert len(rows) == len(evaluation.scores)
    assert (rows[0]["kind"], rows[0]["speaker"], rows[0]["standard"]) == ("genuine", "'=<b>&Zoë", "accept")
    assert float(rows[0]["fused"]) == pytest.approx(evaluation.scores.values("fused", "genuine")[0], abs=1e-6)
    assert {(row["standard"], row["fused"]) for row in rows if "hiss" in row["audio"]} == {("retry", "")}


def test_the_manifest_is_never_overwritten(evaluation):
    manifest = evaluation.corpus.path / "utterances.tsv"
    before = manifest.read_bytes()
    with pytest.raises(InputError, match="not a table of scores"):
        write_scores(evaluation, manifest)
    assert manifest.read_bytes() == before


@pytest.mark.parametrize(
    ("write", "name"), [(write_scores, "a.csv"), (write_report, "a.html"), (write_facts, "a.json")]
)
def test_nothing_is_saved_over_a_file_of_saysos_own(evaluation, tmp_path, write, name):
    settings.save(settings.Settings())
    before = settings.settings_path().read_bytes()
    (tmp_path / name).symlink_to(settings.settings_path())
    with pytest.raises(InputError, match="never saves over"):
        write(evaluation, tmp_path / name)
    assert settings.settings_path().read_bytes() == before


def test_the_figures_are_strict_json(evaluation):
    found = json.loads(json.dumps(facts(evaluation), allow_nan=False))
    assert found["trials"]["genuine"] == 11
    assert found["voice"][0]["identified"]["value"] == pytest.approx(9 / 11)
