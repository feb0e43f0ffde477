import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from sayso.errors import InputError
from sayso.evaluation.report import write_report
from sayso.evaluation.results import Estimate
from sayso.evaluation.summary import headlines, summary
from sayso.scorers.registry import SCORERS


@pytest.fixture(scope="module")
def page(evaluation, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(evaluation, path)
    return ElementTree.parse(path).getroot()


def plot(page, title):
    return next(svg for svg in page.iter("svg") if svg.get("aria-label") == title)


def test_the_headline_figures_come_first_and_then_the_summary(page, evaluation):
    cards = page.find("body")[1]
    assert {card[0].text: card[1].text for card in cards} == {
        name: figure.percent.split()[0] for name, figure in headlines(evaluation).items()
    }
    assert next(page.iter("h2")).text == "Summary"
    assert next(page.iter("p")).text.startswith("Sayso enrolled 3 speakers and judged 11 recordings")


def test_it_needs_no_other_file_and_names_stay_text(page):
    assert not [
        each for each in page.iter() if {"src", "href"} & set(each.attrib) or each.tag in ("b", "script")
    ]
    assert "=<b>&Zoë" in [cell.text for cell in page.iter("td")]
    assert not re.search(r"\b(nan|inf)\b", ElementTree.tostring(page, "unicode"))


def test_genuine_scores_are_drawn_right_of_the_threshold_and_impostors_left(page):
    fused = plot(page, "All methods fused")
    standard = float(re.match(r"M([\d.]+)", fused.findall("path[@class='rule']")[1].get("d"))[1])
    up, down = (
        [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for line in fused.iter("polyline")
    )
    floor = up[0][1]
    genuine, impostors = [x for x, y in up if y < floor], [x for x, y in down if y > floor]
    assert genuine
    assert impostors
    assert sum(impostors) / len(impostors) < standard < sum(genuine) / len(genuine)


def test_there_are_det_curves_a_confusion_matrix_and_the_files_left_out(page):
    assert len(plot(page, "Voice").findall("polyline")) == 4
    assert "LJ taken for LJ: 3 of 3" in [tip.text for tip in plot(page, "Confusion matrix").iter("title")]
    assert any(cell.text.endswith("missing.wav") for cell in page.iter("td") if cell.text)


@pytest.mark.parametrize(
    ("impostors", "said"),
    [((0, 0, 0.0009), "holds here"), ((0, 0, 0.002), "too few"), ((0.02, 0.01, 0.03), "does not hold")],
)
def test_the_summary_claims_no_more_than_the_interval_shows(evaluation, impostors, said):
    decisions = [replace(each, accepted={"impostor": Estimate(*impostors)}) for each in evaluation.decisions]
    assert said in summary(replace(evaluation, decisions=decisions))[2]


def test_each_curve_has_a_mark_at_each_level(page, evaluation):
    fused = next(each for each in evaluation.voice if (each.method, each.group) == ("fused", "all"))
    tips = [tip.text for tip in plot(page, "Voice").iter("title")]
    for level, rejects in fused.false_rejects.items():
        accepts = fused.false_accepts[level].value
        assert (
            f"All methods fused, {level}: {accepts:.2%} false accepts, {rejects.value:.2%} false rejects"
            in tips
        )


def test_methods_go_by_their_scorers_labels(page):
    labels = {scorer.label for scorer in SCORERS if scorer.name != "neural"}
    assert labels <= {text.text for text in plot(page, "Voice").iter("text")}
    assert labels <= {cell.text for cell in page.iter("td")}


def test_the_confusion_matrix_shows_names_and_counts(page):
    texts = [text.text for text in plot(page, "Confusion matrix").iter("text")]
    assert (texts.count("John"), texts.count("3")) == (2, 3)


@pytest.mark.parametrize(
    ("threshold", "neural", "offered"), [(1e9, False, True), (1e9, True, False), (None, False, False)]
)
def test_the_neural_model_is_offered_only_where_it_would_have_helped(evaluation, threshold, neural, offered):
    scores = evaluation.scores
    right = np.where(scores.of_kind("genuine"), -1e9, 1e9)[:, None] * np.ones(3)
    fused = replace(
        scores.measures["fused"], thresholds=right if threshold is None else 0 * right + threshold
    )
    changed = replace(evaluation, neural=neural, scores=replace(scores, measures={"fused": fused}))
    assert ("sayso model download" in " ".join(summary(changed))) == offered


def test_a_report_is_html(evaluation, tmp_path):
    with pytest.raises(InputError, match=r"must end in \.html"):
        write_report(evaluation, tmp_path / "ada.wav")
