"""The two experiments that are not studies: each measures, and then words its page."""

import json

import pytest

from lane_temporal.studies.assets import asset
from lane_temporal.studies.execute import execute

pytestmark = pytest.mark.slow


def measured(name, folder, environment, **parameters):
    source, page = asset(f"nbs/experiments/{name}.ipynb"), folder / "page.ipynb"
    assert execute(source, page, {"out": str(folder), **parameters}, environment) is None
    return json.loads((folder / "figures.json").read_text()), page.read_text(encoding="utf-8")


def test_a_model_is_timed_and_the_bundled_one_is_exported_in_each_precision(tmp_path):
    figures, page = measured("deployment", tmp_path, {}, models=["mobile"], frames=8, arms=[])
    (timing,) = figures["timings"]
    assert figures["latency_ms"] == {"mobile": timing["median"]["lanes"]} and timing["frames"] == 8
    fp32, fp16, int8 = figures["exports"]
    assert fp32["agreement"] == 1 and fp32["accepted"] and fp32["largest"]["pixels"] < 0.05
    assert int8["largest"]["pixels"] > fp32["largest"]["pixels"] and fp16["precision"] == "fp16"
    assert "Orin Nano" in page and "quadros" in page


def test_fine_tuning_is_scored_on_the_other_real_sets_and_leaves_only_figures(shared, tmp_path):
    environment = {"LANE_TEMPORAL_TEST_DATA": str(shared)}
    figures, page = measured(
        "real-frames", tmp_path, environment, sources=["motorway"], seeds=[1], size="tiny"
    )
    assert figures["before"]["tusimple"]["scores"]["accuracy"] > 0.95
    (run,) = figures["after"]
    assert set(run["sets"]) == {"tusimple", "overpass", "forest"}
    assert {path.name for path in tmp_path.iterdir()} == {"figures.json", "page.ipynb"}
    assert "image/" not in page and str(shared) not in page and "finetune-" not in page
