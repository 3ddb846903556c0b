"""The README's headline figures and limits are those of runs/published."""

import json

from lane_temporal.report.names import seed_counts
from lane_temporal.report.real_frames import transfer
from lane_temporal.report.sentences import collapsed, judged, overfitted
from lane_temporal.studies.assets import asset
from lane_temporal.studies.results import read_results

PUBLISHED = asset("runs/published")
README = " ".join(asset("README.md").read_text("utf-8").split())


def figures(name):
    return json.loads((PUBLISHED / name / "figures.json").read_text("utf-8"))


def test_the_headline_table():
    results = read_results(PUBLISHED / "headline-generated-full")
    ((broken, seed),) = collapsed(results)
    for arm in "sigma-lite", "mobile:kalman-weighted", "ufld":
        kept = [s for s in results.study.seeds if (arm, s) != (broken, seed)]
        means = (
            results.by_seed(f"{condition}.f1").loc[kept, arm].mean(skipna=False)
            for condition in ("occluded-episode", "traffic-episode", "clean")
        )
        size = results.record(arm).model.parameters / 1e6
        assert f"| {size:.1f} M | {' | '.join(f'{mean:.3f}' for mean in means)} |" in README
    everything = results.by_seed("occluded-episode.f1")[broken].mean()
    assert f"One `{broken}` run collapsed" in README and f"is {everything:.3f}" in README


def test_the_headlines_verdicts_and_size():
    results = read_results(PUBLISHED / "headline-generated-full")
    primary = [row for row in judged(results) if row["family"] == "primary"]
    assert [(row["verdict"], row["ahead"]) for row in primary] == [("better", 7)] * 2
    assert f"Holm-adjusted p = {max(row['p_holm'] for row in primary):.3f}" in README
    pairs = {(row["baseline"], row["metric"]): row["verdict"] for row in judged(results)}
    assert pairs["sigma-lite-ungated", "occluded-episode.f1"] == "worse"
    ungated = results.by_seed("occluded-episode.f1")["sigma-lite-ungated"].mean()
    assert f"without them, F1 under the boxes is {ungated:.3f}" in README
    record = results.record("sigma-lite")
    assert any("sealed" in note for note in record.data.notes)
    assert f"{record.data.counts['test']['drives']} sealed generated drives" in README
    assert "{width}×{height}".format(**record.settings.card.geometry) in README


def test_the_elas_studys_comparison():
    results = read_results(PUBLISHED / "elas-pilot-generated-sealed")
    assert set(results.runs["state"]) == {"finished"}
    f1, rows = results.by_seed("occluded.f1").mean(), judged(results)
    (primary,) = (row for row in rows if row["family"] == "primary")
    assert (primary["verdict"], primary["ahead"]) == ("better", 7)
    gain = f"from {f1['ufld']:.3f} to {f1['ufld-gated']:.3f}"
    assert f"{gain}, in all seven seeds (p = {primary['p_holm']:.3f})" in README
    (tracked,) = (row for row in rows if row["baseline"] == "ufld:kalman-weighted")
    assert (tracked["seeds"], tracked["ahead"]) == (7, 0)
    assert f"tracker reaches {f1['ufld:kalman-weighted']:.3f}" in README
    clean = results.by_seed("clean.f1")[["ufld", "ufld-gated"]].mean().mean()
    assert f"only about {clean:.1f} on clean frames" in README
    record = results.record("ufld")
    size = "{width}×{height}".format(**record.settings.card.geometry)
    assert f"{record.data.counts['test']['drives']} sealed generated drives at {size}" in README


def test_the_elas_studys_ablations():
    recipes, windows = (
        read_results(PUBLISHED / f"elas-{name}-generated-sealed")
        for name in ("augmentation", "history")
    )
    assert {*recipes.runs["state"], *windows.runs["state"]} == {"finished"}
    roads = recipes.record("photometric").data.counts["train"]["drives"]
    assert f"Trained on {roads} roads, UFLD overfits" in README
    assert "photometric" in overfitted(recipes)
    f1 = recipes.by_seed("clean.f1").mean()
    assert f"its F1 from {f1['photometric']:.3f} to {f1['geometric']:.3f}" in README
    f1 = windows.by_seed("clean.f1").mean()
    gaps = (f1.drop("ufld") - f1["ufld"]).abs()
    assert len(gaps) == 4 and f"on clean frames by more than {gaps.max():.3f}" in README


def test_sigma_lanes_figures():
    results = read_results(PUBLISHED / "sigma-occlusion-generated-sealed")
    f1, record = results.by_seed("traffic-episode.f1").mean(), results.record("sigma")
    told = "{eigen:.3f} for `eigen`, {omr:.3f} for `omr`, {sigma:.3f} for `sigma`".format(**f1)
    assert f"{told} and {f1['sigma-ungated']:.3f} without its gates" in README
    assert {row["verdict"] for row in judged(results)} == {"underpowered"}
    size = "{width}×{height}".format(**record.settings.card.geometry)
    assert f"{record.data.counts['test']['drives']} sealed generated drives at {size}" in README


def test_the_real_frames():
    real = figures("real-frames")["before"]["tusimple"]
    accuracy, frames = real["scores"]["accuracy"], real["frames"]
    assert f"{accuracy:.3f} TuSimple accuracy on {frames} real frames" in README
    assert "Gains of more than 0.005: 0." in transfer(figures("real-frames")).markup
    assert "did not help on another" in README


def test_the_limits():
    studies = [read_results(path.parent) for path in PUBLISHED.glob("*/study.json")]
    records = [record for study in studies for record in study.records.values()]
    assert {record.data.layout for record in records} == {"generated"}
    assert "no study has been run on a whole real data set" in README
    assert not any(record.hardware["gpu"] for record in records) and "GPUs" in README
    ablations = [s for s in studies if s.study.name in ("elas-augmentation", "elas-history")]
    assert [seed_counts(study) for study in ablations] == [[2], [2]]
    assert "The ELAS study's ablations have two seeds" in README
    assert "SIGMA-Lane's studies have three seeds" in README
    assert all(seed_counts(s) == [3] for s in studies if s.study.name.startswith("sigma"))
