"""The whole path: the quickstart learns, every layout trains, and the bundled model sees lanes."""

import json

import numpy as np
import pytest
import torch
import yaml
from torch.nn.functional import adaptive_avg_pool2d

from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.metrics.summary import protocol_for, score_drives
from lane_temporal.models.card import WEIGHTS
from lane_temporal.models.checkpoint import load
from lane_temporal.studies.assets import asset
from lane_temporal.studies.plan import Plan, RunSettings
from lane_temporal.training.batches import Batches


def records(study):
    return [json.loads(path.read_text()) for path in sorted(study.glob("*/seed-*/metrics.json"))]


@torch.no_grad()
def obstacle_iou(detector):
    """How well the obstacle head finds what hides the road in the quickstart's test drives."""
    run = Plan("quickstart").run("sigma-lite", 1)
    recipe = run.settings.recipe.model_copy(update={"batch": 24, "epochs": 0})
    batches = Batches(run.data.splits["test"][:50], detector.card, recipe, 1)
    (batch,) = batches.pieces(batches.load(*batches.clips(0)))
    found = detector.obstacle_logits(detector.see(batch.clips[:, -1]))[:, 0] > 0
    hidden = adaptive_avg_pool2d(batch.obstacles[:, -1], found.shape[1:]) > 0.5
    return (found & hidden).sum() / (found | hidden).sum()


def test_the_bundled_model_finds_generated_lanes_alike_on_both_back_ends():
    drives = generated_drives("test", 30, 1)
    scores = []
    for backend in "onnxruntime", "torch":
        detector = LaneDetector(backend=backend)
        found = {drive.name: {0: detector.fork()(drive.image(0))} for drive in drives}
        scores.append(score_drives(drives, found)["f1"])
    assert min(scores) > 0.8 and abs(scores[0] - scores[1]) < 0.02
    assert detector.card.geometry.slots == 6 and detector.card.provenance["data"] == "generated"
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 4e6


def test_the_published_runs_are_the_bundled_models_and_its_card_quotes_them():
    study, plan = asset("runs/published/bundled-generated-full"), Plan("bundled")
    for run in plan.runs():
        stored = (study / run.name / "settings.json").read_text()
        assert RunSettings.model_validate_json(stored) == run.settings
    record = json.loads((study / "sigma-lite/seed-1/metrics.json").read_text())
    assert record["model"]["decoding"] == LaneDetector().card.decoding.model_dump()
    control = json.loads((study / "mobile/seed-1/metrics.json").read_text())
    tracked = control["variants"]["kalman-weighted"]
    card = asset("nbs/guide/bundled-model.ipynb").read_text("utf-8")
    for condition in "clean", *plan.study.conditions:
        assert f"{record['scores'][condition]['f1']:.3f}, {tracked[condition]['f1']:.3f}" in card


@pytest.mark.parametrize("shade", [0, 128, 255])
def test_the_bundled_model_finds_nothing_in_a_blank_frame(shade):
    assert not LaneDetector()(np.full((720, 1280, 3), shade, np.uint8))


@pytest.mark.parametrize(
    "source, truth, protocol, score, least",
    [
        ("motorway/drive.mp4", "motorway", "lanes", "ego_recall", 0.99),
        ("tusimple", "tusimple", "tusimple", "accuracy", 0.95),
    ],
)
def test_the_bundled_model_on_real_roads(
    source, truth, protocol, score, least, cli, shared, tmp_path
):
    cli("detect", shared / "real" / source, "--out", tmp_path, "--no-overlay")
    sides = shared / "real" / truth, tmp_path / "lanes.jsonl"
    scores = json.loads(cli("score", *sides, "--protocol", protocol, "--json").stdout)
    assert scores["missing"] == 0 and scores[score] >= least


@pytest.mark.slow
def test_the_quickstart_learns_on_generated_drives_and_then_on_a_real_video(cli, shared, tmp_path):
    done = cli("run", "quickstart", cwd=tmp_path)
    first = tmp_path / "runs/quickstart-generated-small"
    assert "sigma-lite" in done.stdout and (tmp_path / "runs/_site/index.html").exists()
    assert len(records(first)) == 4
    for record in records(first):
        assert record["scores"]["clean"]["f1"] > 0.7
        assert record["curve"][0]["val_f1"] < record["curve"][-1]["val_f1"] - 0.5
    assert all(page.stat().st_size < 70_000 for page in tmp_path.glob("runs/**/seed-*/run.*"))
    assert obstacle_iou(load(first / "sigma-lite/seed-1")) > 0.5

    before = {path: path.stat().st_mtime_ns for path in first.rglob("*")}
    cli("run", "quickstart", "--data", shared / "real/motorway", cwd=tmp_path)
    real = records(tmp_path / "runs/quickstart-motorway-small")
    assert len(real) == 4 and all(record["scores"]["clean"]["f1"] > 0.7 for record in real)
    assert before == {path: path.stat().st_mtime_ns for path in first.rglob("*")}


def learns_from(data, cli, folder, **keys):
    """A new head finds lanes only if its targets match the pictures."""
    recipe = {"epochs": 1, "steps": 150, "batch": 4, "clip": 2, "rate": 0.01, "warmup": 10}
    recipe |= {"frozen": ["encoder"], "fusion_rate": 0.001}
    study = {"models": ["mobile-convgru"], "start": "bundled-encoder", "recipe": recipe, **keys}
    study["geometry"] = {"width": 256, "height": 160}  # The size at which that encoder learned
    (folder / "fit.yaml").write_text(yaml.safe_dump(study))
    cli("run", "fit.yaml", "--data", data, "--no-site", cwd=folder)
    (record,) = records(next((folder / "runs").iterdir()))
    assert record["curve"][0]["val_f1"] == 0 and record["scores"]["clean"]["f1"] > 0.2
    return record


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout", ["elas", "culane", "tusimple", "vil100", "openlane", "openlane-v"]
)
def test_a_study_trains_and_scores_from_every_layout(layout, cli, tmp_path):
    amount = {"elas": ["--frames", 130]}.get(layout, ["--drives", 24, "--frames", 4])
    cli("data", "generate", tmp_path / "data", "--layout", layout, *amount)
    record = learns_from(tmp_path / "data", cli, tmp_path)
    assert record["data"]["layout"] == layout and record["data"]["protocol"] == protocol_for(layout)
    assert ("seen" in record["scores"]) == (layout == "elas")


@pytest.mark.slow
def test_a_study_trains_and_scores_from_yolo_labels(cli, shared, tmp_path):
    record = learns_from(shared / "real/forest", cli, tmp_path, reader={"layout": "yolo"})
    assert record["data"]["layout"] == "yolo" and record["scores"]["clean"]["ego_recall"] > 0.6
