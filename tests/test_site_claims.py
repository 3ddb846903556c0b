"""The papers' claims: the data that declares them, the rule, and the page."""

import json
import shlex

import numpy as np
import pytest
from bs4 import BeautifulSoup

from lane_temporal.core.files import write_json
from lane_temporal.report.claims import (
    Claim,
    Outcome,
    Trial,
    by_cost,
    by_export,
    by_runs,
    command,
    overall,
    papers,
)
from lane_temporal.report.example import invented_record
from lane_temporal.report.pages import Page
from lane_temporal.report.site import render_site
from lane_temporal.report.stored import Figures, read_studies
from lane_temporal.studies.study import built_in, read_study

CLAIMS = [claim for paper in papers() for claim in paper["claims"]]
GATED = Trial("ufld-gated", "ufld", "occluded.f1", (0.875, 0.761))
WOBBLE = np.array([-3, 1, -2, 4, 2.5, -1.5, 0.5]) / 1000


def write_study(folder, gaps, name="elas-full", layout="generated", clean=0.8, declared=True):
    """Invented runs in which the candidate leads by just these gaps."""
    pair = dict(zip(("candidate", "baseline", "metric"), GATED, strict=False))
    about = {"format": 1, "name": name, "size": "small", "models": list(GATED[:2]), "seeds": []}
    write_json(folder / "study.json", about | {"comparisons": [pair] * declared})
    for seed, gap in enumerate(gaps):
        for arm, f1 in (GATED.candidate, 0.6 + gap), (GATED.baseline, 0.6):
            record = invented_record(arm, seed)
            record["scores"]["occluded"]["f1"], record["scores"]["clean"]["f1"] = f1, clean
            record["data"]["layout"] = layout
            write_json(folder / arm / f"seed-{seed}/metrics.json", record)


@pytest.mark.parametrize(
    "expect, gaps, options, verdict",
    [
        ("better", 0.1 + WOBBLE, {}, "held"),
        ("better", 0.01 + WOBBLE, {}, "held"),
        ("better", -0.1 + WOBBLE, {}, "failed"),
        ("better", WOBBLE, {}, "failed"),  # Not significant, and far short of the quoted gain
        ("better", 50 * WOBBLE, {}, "inconclusive"),
        ("better", 0.3 + WOBBLE[:5], {}, "inconclusive"),
        ("better", -0.3 + WOBBLE[:5], {}, "inconclusive"),
        ("better", [0.3], {}, "inconclusive"),
        ("better", 0.1 + WOBBLE, {"declared": False}, "untested"),
        ("better", 0.1 + WOBBLE, {"clean": 0.2}, "untested"),
        ("better", 0.1 + WOBBLE, {"name": "mine"}, "untested"),
        ("better", 0.1 + WOBBLE, {"layout": "culane"}, "untested"),
        ("better", 0.1 + WOBBLE, {"layout": "elas"}, "held"),
        ("worse", -0.1 + WOBBLE, {}, "held"),
        ({"at_least": -0.02, "at_most": 0.02}, WOBBLE, {"declared": False}, "held"),
        ({"at_least": -0.02, "at_most": 0.02}, WOBBLE[:5], {}, "inconclusive"),
        ({"at_least": -0.02, "at_most": 0.02}, 0.02 + WOBBLE, {}, "inconclusive"),
        ({"at_least": -0.02}, -0.1 + WOBBLE, {}, "failed"),
    ],
)
def test_the_rule(tmp_path, expect, gaps, options, verdict):
    write_study(tmp_path / "a", gaps, **options)
    claim = Claim(text="", data="ELAS", studies=["elas-full"], expect=expect)
    assert by_runs(claim, GATED, read_studies(tmp_path)[0]).verdict == verdict


def test_a_claim_needs_all_of_its_tests():
    cases = [], ["held"] * 2, ["held", "untested"], ["held", "failed"], ["untested"]
    verdicts = [overall([Outcome(verdict) for verdict in case]) for case in cases]
    assert verdicts == ["untested", "held", "inconclusive", "failed", "untested"]


def test_the_page_names_its_data_and_prefers_the_benchmark(tmp_path):
    def first_claim(name="claims.html"):
        text = render_site(tmp_path).with_name(name).read_text(encoding="utf-8")
        page = BeautifulSoup(text, "html.parser")
        assert len(page.select(".claims tbody")) == len(CLAIMS)
        assert sum("†" in th.text for th in page.select(".claims tbody th")) == 7
        return page.select_one(".claims tbody")

    write_study(tmp_path / "a", 0.1 + WOBBLE)
    row = first_claim()
    assert row["data-verdict"] == "held" and "generated drives, small, 7 seeds" in row.text
    assert "0.875 against 0.761" in row.text and "0.700 against 0.600" in row.text
    assert "0,700 contra 0,600" in first_claim("claims.pt.html").text
    write_study(tmp_path / "b", -0.1 + WOBBLE[:6], layout="elas")
    assert first_claim()["data-verdict"] == "failed"


def test_each_command_runs_a_study_that_can_decide_its_claim():
    studies = {name: read_study(built_in()[name]) for claim in CLAIMS for name in claim.studies}
    for claim in (claim for claim in CLAIMS if claim.studies and claim.tests):
        line, lacking = command(claim)
        words, study = shlex.split(line), studies[claim.studies[0]]
        sides = {f"{a}:{v}" for a in study.models for v in study.arm(a).variants()} | {
            *study.models
        }
        assert set(words[words.index("--models") + 1].split(",")) <= set(study.models), line
        assert {side for trial in claim.tests for side in trial[:2]} <= sides, line
        known = {"clean", "light", "moderate", "heavy", *study.conditions}
        assert {trial.metric.partition(".")[0] for trial in claim.tests} <= known, line
        assert words[-1].count(",") >= 5 and set(lacking) <= set(claim.tests)


def test_quoted_figures_agree_with_the_studies_tables():
    compared = 0
    for claim in (claim for claim in CLAIMS if claim.studies):
        for quote in read_study(built_in()[claim.studies[0]]).quoted:
            cells = {
                (arm, metric): value
                for row, arms in quote.ours.items()
                for arm in arms
                for metric, value in zip(quote.columns.values(), quote.rows[row], strict=True)
            }
            for trial in (t for t in claim.tests if len(t.quoted) == 2 and not quote.minus):
                theirs = tuple(cells.get((side, trial.metric)) for side in trial[:2])
                assert None in theirs or theirs == trial.quoted, json.dumps(trial)
                compared += None not in theirs
    assert compared > 12


def timing(**figures):
    return Page("timing.html", "measurement.html", facts={"figures": Figures(**figures)})


@pytest.mark.parametrize("ours, verdict", [(90, "held"), (99, "inconclusive"), (110, "failed")])
def test_times_within_the_noise_decide_nothing(ours, verdict):
    claim, trial = (
        Claim(text="", data="", expect={"at_most": 1}),
        Trial("omr", "sigma", "latency", ()),
    )
    assert by_cost(claim, trial, timing(latency_ms={"omr": ours, "sigma": 100})).verdict == verdict


@pytest.mark.parametrize(
    "exports, verdict",
    [
        ([("int8", 0.79), ("fp16", 0.5)], "held"),
        ([("int8", 0.8), ("int8", 0.7)], "failed"),
        ([("fp16", 0.8)], "untested"),
        ([("int8", None)], "untested"),
    ],
)
def test_an_export_claim_goes_by_the_worst_export(exports, verdict):
    rows = [{"precision": precision, "f1": f1, "f1_torch": 0.8} for precision, f1 in exports]
    claim = Claim(text="", data="", expect={"at_least": -0.02, "at_most": 0.02})
    assert (
        by_export(claim, Trial("int8", "fp32", "export", ()), timing(exports=rows)).verdict
        == verdict
    )


def test_a_slight_mean_is_not_said_to_agree(tmp_path):
    claim, reasons = Claim(text="", data="ELAS", studies=["elas-full"]), []
    for gap in 0.1, 0.01:
        write_study(tmp_path / "a", gap + WOBBLE[:3])
        reasons.append(by_runs(claim, GATED, read_studies(tmp_path)[0]).reason)
    assert "agrees" in reasons[0] and "under half of the quoted size" in reasons[1]
