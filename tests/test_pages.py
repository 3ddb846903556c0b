"""Reading a study's folder back, its analysis, and a run's page."""

import json
import re
import subprocess
import sys
from base64 import b64encode
from html import unescape
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from lane_temporal.core.drive import Drive, Label
from lane_temporal.core.files import InputError, write_json
from lane_temporal.core.geometry import Geometry
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.report import analysis
from lane_temporal.report.example import invent_study, invented_record
from lane_temporal.report.language import ENGLISH, PORTUGUESE, speaking
from lane_temporal.report.markup import Html, Parts
from lane_temporal.report.quoted import quoted
from lane_temporal.report.stability import stability, tampering
from lane_temporal.studies.assets import asset
from lane_temporal.studies.execute import check_parameters, execute
from lane_temporal.studies.results import comparisons, headline, headline_text, read_results
from lane_temporal.studies.study import built_in, read_study

RUN, ANALYSIS = (asset(f"nbs/experiments/{name}.ipynb") for name in ("run", "analysis"))
INSIDE, SHOWCASE = (
    asset(f"nbs/experiments/{name}.ipynb") for name in ("contamination", "showcase")
)
TYPED = '<img src=x onerror="f()"> **bold** [a](b) $x$ \\(y\\) ``` {{< env HOME >}} é中'
KINDS = "occluded", "blurred", "dark", "noisy", "shadow", "glare"
CONDITIONS = ["clean", *(kind + how for how in ("", "-always", "-episode") for kind in KINDS)]


def edit(folder, pattern, change):
    for path in folder.glob(pattern):
        content = json.loads(path.read_text())
        change(content)
        write_json(path, content)


def fail(notebook, message):
    error = nbformat.v4.new_output("error", ename="InputError", evalue=message, traceback=[])
    notebook.parent.mkdir(exist_ok=True)
    cell = nbformat.v4.new_code_cell(outputs=[error])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), notebook)


def shown(folder, language=ENGLISH):
    """The HTML and the charts of the analysis notebook, whose cells are run in this process."""
    names, outputs = {}, []

    def collect(section, results):
        output = section(results)
        outputs.extend(output if isinstance(output, Parts) else [output])

    with speaking(language):
        for cell in nbformat.read(ANALYSIS, 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
                names |= {"folder": folder, "bilingual": collect}
    markup = "".join(o.markup for o in outputs if isinstance(o, Html))
    return markup, [o for o in outputs if not isinstance(o, Html)]


def test_the_headline_has_the_published_mean_and_deviation(tmp_path):
    invent_study(tmp_path, seeds=2)
    for seed, f1 in (1, 0.877), (2, 0.627):  # The ELAS study's static control: 0.752 ± 0.177
        record = invented_record("memory", seed, 1)
        record["scores"]["clean"] |= {"f1": f1, "accuracy": 0.9}
        write_json(tmp_path / f"memory/seed-{seed}/metrics.json", record)
    table = headline(tmp_path)
    assert list(table.index) == ["single", "single:kalman", "memory"]
    assert table.loc["memory", ["seeds", "clean.accuracy"]].tolist() == [2, 0.9]
    assert re.search(r"memory +2 +0\.752±0\.177", headline_text(tmp_path))


def test_the_terminal_gets_every_cell_in_80_columns(tmp_path):
    invent_study(tmp_path, ["a" * 64, *(f"arm-{i}" for i in range(19))], 2, ["clean", "occluded"])
    edit(tmp_path, "*/*/metrics.json", lambda r: r["data"].update(name="\x1b[2J" + "road " * 40))
    text = headline_text(tmp_path)
    assert max(map(len, text.splitlines())) <= 80 and "\x1b" not in text
    assert len(re.findall(r"\d±\d", text)) == 21 * 5


def test_every_run_is_accounted_for(tmp_path):
    invent_study(tmp_path, seeds=3)
    edit(tmp_path, "study.json", lambda s: s.update(seeds=[1, 2], models=[*s["models"], "later"]))
    for name in "memory/seed-1", "memory/seed-2":
        (tmp_path / name / "metrics.json").unlink()
    fail(tmp_path / "memory/seed-1/run.ipynb", "/home/someone/my roads/a.mp4: cannot be decoded.")
    (tmp_path / "memory/seed-2/run.ipynb").write_text('{"cells": [')
    fail(tmp_path / "single/seed-2/failed.ipynb", "No ink.")
    (tmp_path / "single/seed-1/run.ipynb").write_text("{}")
    for name in "dropped/seed-1", ".replaced/seed-1", "single/seed-1 copy":
        write_json(tmp_path / name / "metrics.json", {})
    results = read_results(tmp_path)
    assert results.runs.groupby("arm")["state"].agg(list).to_dict() == {
        "single": ["finished"] * 3,
        "memory": ["failed", "unfinished", "finished"],
        "later": ["not started"] * 2,
        "dropped": ["not declared"],
    }
    assert headline(results)["seeds"].tolist() == [3, 3, 1, 0]
    assert "1 failed" in " ".join(headline_text(results).split())
    markup = analysis.runs(results).markup
    linked = ["single/seed-1", "memory/seed-1", "memory/seed-2"]
    assert re.findall('href="./(.*?)/run.html"', markup) == linked and "seed 1 (failed)" in markup
    assert "a.mp4: cannot be" in markup and "No ink" in markup and "someone" not in markup


def test_a_study_without_results_has_a_table(tmp_path):
    for path in invent_study(tmp_path, seeds=1).glob("*/*/metrics.json"):
        path.unlink()
    assert headline(tmp_path)["seeds"].tolist() == [0, 0]
    assert "No run has finished" in headline_text(tmp_path)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("study.json", {"format": 2, "models": None}, "newer"),
        ("study.json", {"models": ["../elsewhere"]}, "damaged .models.0"),
        ("single/seed-1/metrics.json", {"format": 2, "scores": None}, "newer"),
        ("single/seed-1/metrics.json", {"scores": {}}, "damaged .scores"),
        ("single/seed-1/metrics.json", {"scores": {"clean": {"f1": "high"}}}, "scores.clean.f1"),
        ("single/seed-1/metrics.json", {"drives": {"counts": {"clean": [[1, 2, 3]]}}}, "each name"),
        ("single/seed-1/metrics.json", {"episodes": {"dark": {"after": [[1]]}}}, "episodes.dark"),
    ],
)
def test_a_bad_file_is_one_clear_error(tmp_path, name, change, cause):
    edit(invent_study(tmp_path, seeds=1), name, lambda content: content.update(change))
    with pytest.raises(InputError, match=cause) as caught:
        read_results(tmp_path)
    assert str(caught.value).startswith(str(tmp_path / name))
    with pytest.raises(InputError, match="no study.json"):
        read_results(tmp_path / "single")


def test_holm_stays_within_a_family_and_pairs_go_by_seed(tmp_path):
    invent_study(tmp_path, seeds=7)
    (tmp_path / "single/seed-3/metrics.json").unlink()
    pair = {"candidate": "memory", "baseline": "single", "metric": "occluded.f1"}
    declared = [
        pair | {"family": "other", "metric": "occluded.jitter"},
        pair | {"baseline": "single:kalman"},
        pair | {"family": "other", "baseline": "single:window"},
    ]
    edit(tmp_path, "study.json", lambda study: study.update(comparisons=declared))
    results = read_results(tmp_path)
    judged = comparisons(results)
    assert judged["seeds"].tolist() == [6, 6, 0] and judged["p_holm"].tolist() == [
        1 / 16,
        1 / 32,
        1,
    ]
    assert judged["verdict"].tolist() == ["underpowered", "better", "underpowered"]
    gaps = [
        results.records["memory", seed].scores["occluded"]["f1"]
        - results.records["single", seed].variants["kalman"]["occluded"]["f1"]
        for seed in (1, 2, 4, 5, 6, 7)
    ]
    assert judged["difference"][1] == pytest.approx(np.mean(gaps))
    assert judged["drives_low"][1] < np.mean(gaps) < judged["drives_high"][1]
    assert analysis.verdicts(results)[0].markup.count("nothing is concluded") == 2
    assert "memory is better than single:kalman" in analysis.found(results).markup

    edit(tmp_path, "memory/*/metrics.json", lambda record: record["drives"]["names"].reverse())
    assert comparisons(tmp_path)["drives_low"].isna().all()  # Other drives cannot be paired


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_one_arm_one_seed_and_no_defined_score(tmp_path):
    def undefine(record):
        record["scores"] = {"clean": dict.fromkeys(record["scores"]["clean"])}
        record |= {"curve": record["curve"][:1], "best_epoch": 0, "model": {"parameters": 1}}
        record["breakdowns"] = {"condition": {}, "occlusion": {}}
        del record["variants"], record["drives"], record["episodes"], record["tuning"]

    edit(invent_study(tmp_path, ["only"], 1), "*/*/metrics.json", undefine)
    markup, _ = shown(tmp_path)
    assert "<td>only</td><td>1</td></tr>" in markup and "nan" not in markup.lower()
    assert markup.count("nothing is concluded") == 2


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_what_users_typed_stays_text(tmp_path):
    def retype(record):
        record["data"] |= {"name": TYPED, "notes": [TYPED]}
        record["breakdowns"]["condition"] = {TYPED: record["scores"]["clean"]}
        record["tuning"]["best"] = {TYPED: TYPED}

    edit(invent_study(tmp_path, seeds=1), "*/*/metrics.json", retype)
    edit(tmp_path, "study.json", lambda study: study.update(title=TYPED, question=TYPED))
    edit(tmp_path, "study.json", lambda study: study["comparisons"][0].update(family=TYPED))
    quote = dict.fromkeys(["source", "data", "note"], TYPED) | {"ours": {TYPED: ["memory"]}}
    quote |= {"columns": {TYPED: "clean.f1"}, "rows": {TYPED: [1]}}
    edit(tmp_path, "study.json", lambda study: study.update(quoted=[quote]))
    fail(tmp_path / "memory/seed-9/run.ipynb", TYPED)
    markup, _ = shown(tmp_path)
    assert unescape(markup).count(TYPED) == 17
    assert "<img" not in markup and not set(markup) & set("{}$`\\\n")
    assert "in a single seed" in markup and "is better than" not in markup


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_twenty_arms_under_every_condition(tmp_path):
    invent_study(tmp_path, [f"arm-{i}" for i in range(20)], 7, CONDITIONS)
    markup, charts = shown(tmp_path)
    assert "arm-19 is better" in markup and "8 of 21 arms are drawn" in markup
    assert len(charts[0].axes[0].get_yticklabels()) == 21
    assert sum("episodes" in chart.description for chart in charts) == len(KINDS)


def test_both_languages_give_the_same_figures(tmp_path):
    invent_study(tmp_path, seeds=2, conditions=["clean", "occluded-episode"])
    wording = {PORTUGUESE: {"question": "A memória ajuda?"}}
    edit(tmp_path, "study.json", lambda study: study.update(translations=wording))
    (english, _), (portuguese, charts) = (shown(tmp_path, name) for name in (ENGLISH, PORTUGUESE))
    figures = [re.findall(r"\d+[.,]\d+", markup) for markup in (english, portuguese)]
    assert len(figures[0]) > 100
    assert [f.translate(str.maketrans(".,", ",.")) for f in figures[0]] == figures[1]
    assert "A memória ajuda?" in portuguese and "Does memory help?" in english
    assert not re.search(r"\b(the|seeds?|with|frames)\b(?!-)", re.sub("<.*?>", " ", portuguese))
    for chart in charts:
        words = " ".join(t.get_text() for t in chart.figure.findobj(Text) if t.get_visible())
        assert not re.search(r"\d\.\d|occluded|clean|epoch|seconds", words), chart


def rows_of(markup):
    rows = re.findall("<tr>(.*?)</tr>", re.sub("</?strong>", "", markup))
    return [[unescape(cell) for cell in re.findall("<t[dh]>(.*?)</t[dh]>", row)] for row in rows]


@pytest.fixture
def occlusion(tmp_path):
    """The built-in study's folder, with the paper's missing rates in place of measured ones."""
    study = read_study(built_in()["sigma-occlusion"], "small")
    declared = study.model_dump(mode="json") | {"format": 1, "models": list(study.models)}
    write_json(tmp_path / "study.json", declared)
    rates = {"sigma": (0.162, 0.182), "sigma-ungated": (0.236, 0.368)}
    for name in study.models:
        arm, (rate, perturbed) = study.arm(name), rates.get(name, (0.3, None))
        record = invented_record(name, 1, 1, ["clean", "traffic-episode"])
        for scores in record["scores"].values():
            scores["missing_rate"] = rate
        worse = {c: row | {"missing_rate": perturbed} for c, row in record["scores"].items()}
        record |= {"variants": dict.fromkeys(arm.variants(), worse), "tuning": None}
        gates = {"input_gate": True, "output_gate": True} | arm.sigma
        record["settings"]["card"] = {"model": arm.model, "sigma": gates}
        if name == "maps":
            record["curve"] = [epoch | {"val_f1": None} for epoch in record["curve"]]
            record["scores"]["clean"] |= {"f1": 0, "miou": None}
        else:
            record["settings"]["parent"] = {"arm": arm.start}
        write_json(tmp_path / name / "seed-1/metrics.json", record)
    return tmp_path


def test_controls_are_changes_from_their_own_arm(occlusion):
    results = read_results(occlusion)
    (section,) = tampering(results)
    rows = rows_of(section.markup)
    assert rows[0] == ["control", "Δ F1 ↑", "Δ mIoU ↑", "Δ flicker rate ↓", "Δ missing rate ↓"]
    assert ["sigma:no-gates", *["+0.0000"] * 3, "+0.0200"] in rows
    assert ["sigma-ungated:perturbed-memory", *["+0.0000"] * 3, "+0.1320"] in rows
    assert section.markup.count("0.2360 to 0.3680 for sigma-ungated: the loss without") == 2
    assert "is 6.6 times" in section.markup
    arms = [row[0] for row in rows_of(stability(results)[0].markup)]
    assert arms == ["arm", "eigen", "eigen-tuned", "omr", "sigma", "sigma-ungated"] * 2


def test_ours_stand_under_the_quoted_rows(occlusion):
    results = read_results(occlusion)
    markup = quoted(results)[0].markup
    rows = rows_of(markup)
    assert rows[1] == ["No gates", "quoted", "-0.0180", "-0.0150", "+0.0362", "+0.0740"]
    assert [(row[0], row[1], row[-1]) for row in rows[2:4]] == [
        ("sigma:no-gates minus sigma", "ours", "+0.0200"),
        ("sigma-ungated minus sigma", "ours", "+0.0740"),
    ]
    ours, omr = (results.records[a, 1].breakdowns["occlusion"]["heavy"] for a in ("sigma", "omr"))
    assert rows[-1][-2:] == ["-", f"{ours['miou'] - omr['miou']:+z.3f}"]
    assert markup.count("Not comparable") == 3

    edit(occlusion, "*/*/metrics.json", lambda record: record["data"].update(layout="openlane-v"))
    markup = quoted(read_results(occlusion))[0].markup
    assert "Not comparable" not in markup and markup.count("compare only if") == 3


def test_a_lower_missing_rate_is_better(tmp_path):
    invent_study(tmp_path, seeds=7)
    pair = {"candidate": "memory", "baseline": "single"}
    declared = [pair | {"metric": f"occluded.{rate}_rate"} for rate in ("missing", "flicker")]
    edit(tmp_path, "study.json", lambda study: study.update(comparisons=declared))
    judged = comparisons(tmp_path)
    assert (judged["difference"] < 0).all() and judged["ahead"].tolist() == [7, 7]
    assert judged["verdict"].tolist() == ["better", "better"]


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_an_early_stage_stays_out_of_the_results(occlusion):
    from lane_temporal.report import run_page

    markup, charts = shown(occlusion)
    assert "maps" not in headline_text(occlusion) and "<tr><td>maps</td>" not in markup
    assert "stage of training: maps" in markup and "<tr><td>maps<br>" in markup  # The legend
    assert [a.get_title() for a in charts[-1].figure.axes][:2] == ["eigen", "eigen-tuned"]
    record = json.loads((occlusion / "maps/seed-1/metrics.json").read_text())
    assert "<table" not in run_page.scores(record).markup
    assert len(run_page.curves(record["curve"]).axes) == 1

    for path in occlusion.glob("[!m]*/*/metrics.json"):  # Nothing has started from it yet
        path.unlink()
    markup, _ = shown(occlusion)
    assert "<td>maps</td><td>1</td>" in markup


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rows": {"A": [1, 2]}}, "row A needs 1 values"),
        ({"rows": {"A": ["high"]}}, "rows.A.0"),
        ({"ours": {"B": ["lite"]}}, "names B, which is not in `rows`"),
        ({"ours": {"A": ["lite:kalman"]}}, "names lite:kalman, which is no arm"),
        ({"minus": "lit"}, "names lit, which is no arm"),
        ({"sorce": "x"}, "sorce: unknown key"),
        ({"columns": {"F1": "clean.fl"}}, "fl is not one of"),
        ({"columns": {"F1": "dark.f1"}}, "dark is not one of"),
    ],
)
def test_a_bad_quote_is_refused_before_anything_runs(tmp_path, change, cause):
    from lane_temporal.studies.runner import run_study

    quote = {"source": "A paper", "data": "B", "columns": {"F1": "clean.f1"}, "rows": {"A": [1]}}
    write_json(tmp_path / "a.yaml", {"models": ["lite"], "quoted": [quote | change]})
    with pytest.raises(InputError, match=f"a.yaml: .*{cause}"):
        run_study(tmp_path / "a.yaml", runs=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()


@pytest.mark.slow
def test_a_real_studys_further_pages_outlast_its_weights_and_predictions(tmp_path, cli):
    arguments = "run", "sigma-occlusion", "--size", "tiny", "--no-site", "--jobs", "1"
    cli(*arguments, "--models", "sigma,sigma-ungated", cwd=tmp_path)
    page = tmp_path / "runs/sigma-occlusion-generated-tiny/contamination.ipynb"
    text = page.read_text(encoding="utf-8")
    assert page.stat().st_size < 250_000 and str(tmp_path) not in text
    assert text.count('"image/jpeg": "') == 2 and "Against sigma-ungated" in text
    video = page.with_name("showcase.ipynb").read_text(encoding="utf-8")
    assert "data:video/mp4" in video and "da amostra" in video and str(tmp_path) not in video

    for path in [*page.parent.rglob("*.safetensors"), *page.parent.rglob("*.jsonl")]:
        path.unlink()  # As in a published study
    cli(*arguments, "--models", "sigma", cwd=tmp_path)
    assert page.read_text(encoding="utf-8") == text
    assert page.with_name("showcase.ipynb").read_text(encoding="utf-8") == video


def test_the_analysis_needs_no_torch():
    modules = ", ".join(f"lane_temporal.report.{name}" for name in ("quoted", "site", "published"))
    code = f"import sys, {modules}; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_notebooks_are_templates():
    check_parameters(RUN, dict.fromkeys(["study", "model", "seed", "data", "size", "runs"]))
    check_parameters(ANALYSIS, {"folder": ""})
    check_parameters(INSIDE, dict.fromkeys(["study", "seed", "data", "size", "runs"]))
    check_parameters(SHOWCASE, dict.fromkeys(["study", "data", "size", "runs"]))
    for path in RUN, ANALYSIS, INSIDE, SHOWCASE:
        assert not any(cell.get("outputs") for cell in nbformat.read(path, 4).cells)


def test_the_largest_run_page_fits():
    """Every section overflows at once, and the frames are noise, which JPEG cannot shrink."""
    from IPython.core.formatters import DisplayFormatter

    from lane_temporal.report import run_page as page

    rng, long = np.random.default_rng(0), [f"{i} {TYPED * 9}" for i in range(200)]
    record = invented_record(conditions=CONDITIONS)
    for row in record["scores"].values():
        row |= dict.fromkeys("accuracy miou f1_80 flicker_rate".split(), 0.5)
    record["variants"] = {f"variant-{i}": record["scores"] for i in range(6)}
    groups = {f"{i} road": record["scores"]["clean"] for i in range(200)}
    record["breakdowns"] = {"condition": groups, "occlusion": groups}
    record["tuning"]["best"] = dict.fromkeys(long[:3], 1)
    lanes = Lanes([Lane([[0, 900], [300, 400]])], (540, 960))
    counts = {split: {"drives": 10**5, "frames": 10**7} for split in long}
    about = dict(name=long[0], layout="jsonl", fingerprint="0" * 16, notes=long)
    given = dict(arm="a" * 64, seed=1, start="random", parent=None, data="", parameters=long)
    given |= dict(recipe={"augment": {}, "frozen": ["encoder.layer"] * 99})
    given |= dict(card={"format": 1, "model": "m", "decoding": {}, "geometry": long[0][:60]})
    table = pd.DataFrame({"drive": ["<" * 300], "frame": 0, "tp": 1, "fp": 0, "fn": 0})
    experiment = SimpleNamespace(
        settings=SimpleNamespace(model_dump=lambda mode: given, conditions=CONDITIONS),
        data=SimpleNamespace(
            **about,
            counts=lambda: counts,
            splits={"test": [Drive("<" * 300, [0], [0], None, {0: Label(lanes)})]},
        ),
        protocol="vil100",
        curve=record["curve"],
        scoring=SimpleNamespace(record=record),
        detector=SimpleNamespace(card=SimpleNamespace(geometry=Geometry())),
        tables=dict.fromkeys(CONDITIONS, table),
        predictions=dict.fromkeys(CONDITIONS, {}),
        seen=lambda *_: rng.integers(0, 256, (384, 512, 3), np.uint8),
    )
    curve = [
        {"epoch": e, **dict(zip(("loss", "val_loss", "val_f1"), rng.random(3), strict=True))}
        for e in range(101)
    ]
    outputs = [page.settings(experiment), page.data(experiment), page.curves(curve)]
    outputs += [page.scores(record), *page.examples(experiment), page.provenance(record)]
    notebook = nbformat.read(RUN, 4)
    for output in outputs:
        data, metadata = DisplayFormatter().format(output)
        data = {k: b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}
        output = nbformat.v4.new_output("display_data", data, metadata=metadata)
        notebook.cells[-1].outputs.append(output)
    assert len(nbformat.writes(notebook).encode()) < 69_000  # The rest is for the parameters


@pytest.mark.slow
def test_a_real_run_and_its_analysis(tmp_path, cli):
    """The pages are executed on what a study really writes, under every condition."""
    amounts = {split: {"drives": 3, "frames": 8} for split in ("train", "val", "test")}
    study = {"models": ["mobile-convgru"], "start": "random", "generated": amounts}
    amounts["test"] = {"drives": 2, "frames": 30, "fps": 5}  # Long enough for episodes
    study |= {"conditions": CONDITIONS[1:], "question": TYPED, "controls": ["kalman", "window"]}
    study |= {"geometry": {"width": 160, "height": 96}}
    study["search"] = {"trials": 2, "epochs": 1, "frames": 2}
    study["search"]["space"] = {"rate": {"low": 0.0001, "high": 0.001}}
    study["comparisons"] = [{"candidate": "mobile-convgru", "baseline": "mobile-convgru:kalman"}]
    study |= {"recipe": {"epochs": 2, "steps": 2, "batch": 2}}
    write_json(tmp_path / "pages.yaml", study)
    cli("run", "pages.yaml", cwd=tmp_path)
    folder = tmp_path / "runs/pages-generated-full"
    page = folder / "mobile-convgru/seed-1/run.ipynb"
    assert page.stat().st_size < 70_000
    assert read_results(folder).conditions == CONDITIONS
    for path, kinds in (page, {"image/png", "image/jpeg"}), (folder / ANALYSIS.name, {"image/png"}):
        text = path.read_text(encoding="utf-8")
        outputs = [o for cell in nbformat.reads(text, 4).cells for o in cell.get("outputs", ())]
        assert {kind for o in outputs for kind in o.data} == {"text/plain", "text/html", *kinds}
        assert "Generated drives" in text and "{{<" not in text
        assert str(tmp_path) not in text and sys.prefix not in text
    for words in (
        "convgru/seed-1/run.html",
        "convgru:window",
        "Episodes:",
        "were tuned",
        "in a single",
    ):
        assert words in text

    # Stepping through a finished run shows it again, and leaves its results alone.
    before = page.with_name("metrics.json").read_bytes()
    given = {"study": str(tmp_path / "pages.yaml"), "runs": str(tmp_path / "runs")}
    assert execute(RUN, tmp_path / "again.ipynb", given | {"model": "mobile-convgru"}) is None
    assert page.with_name("metrics.json").read_bytes() == before
