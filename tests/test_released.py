"""What a released version wrote, and the study files that its manual allowed, still open."""

import json
import zipfile
from pathlib import Path

import pytest

from lane_temporal.models.card import read_card
from lane_temporal.models.table import build
from lane_temporal.studies.plan import Plan, RunSettings
from lane_temporal.studies.results import headline
from lane_temporal.studies.study import read_study


@pytest.fixture
def study(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "golden/released-0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "bundled-generated-full"


def test_a_run_and_its_model_card_open(study):
    run = study / "mobile/seed-1"
    record = json.loads((run / "metrics.json").read_text())
    assert headline(study).loc["mobile", "clean.f1"] == record["scores"]["clean"]["f1"]
    settings = RunSettings.model_validate_json((run / "settings.json").read_text())
    card = read_card(json.dumps(record["settings"]["card"]), run)
    assert card == settings.card
    assert sum(p.numel() for p in build(card).parameters()) == record["model"]["parameters"]


def test_a_study_may_extend_the_quickstart_with_the_models_that_it_used_to_have(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: quickstart\nmodels: [mobile, mobile-convgru]\n")
    runs = Plan(tmp_path / "mine.yaml").runs(seeds=[1])
    assert [run.settings.card.geometry.width for run in runs] == [320, 320]


def test_an_extension_keeps_only_the_comparisons_that_its_own_arms_and_controls_allow(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: elas-pilot\nmodels: [ufld, ufld-convgru]\ncontrols: []\n")
    pairs = {(c.candidate, c.baseline) for c in read_study(path).comparisons}
    assert pairs == {("ufld-convgru", "ufld")}
