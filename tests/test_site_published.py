"""Publishing a study, and what runs/published may hold."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lane_temporal.core.files import InputError, write_json
from lane_temporal.report import published
from lane_temporal.report.example import invent_study
from lane_temporal.studies.assets import asset
from lane_temporal.studies.results import headline, read_results

PUBLISHED = asset("runs/published")


def with_frames(folder):
    """The notebooks in a folder that hold a photograph or a video."""
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*.ipynb")
        for cell in nbformat.read(path, 4).cells
        if any(map(published.shows_frames, cell.get("outputs", ())))
    }


def study_on(layout, folder):
    invent_study(folder, seeds=2, conditions=["clean"])
    for path in folder.glob("*/*/metrics.json"):
        record = json.loads(path.read_text())
        write_json(path, record | {"data": record["data"] | {"layout": layout}})
    shown = [{"image/jpeg": "AAAA"}, {"text/html": "<video src='data:,'></video>"}]
    for name, data in zip(
        ["memory/seed-1/run", "contamination", "showcase"], [shown[0], *shown], strict=True
    ):
        cell = new_code_cell(outputs=[new_output("display_data", data)])
        nbformat.write(new_notebook(cells=[cell]), folder / f"{name}.ipynb")
    (folder / "memory/seed-1/model.safetensors").touch()
    write_json(folder / "memory/seed-1/predictions/clean.jsonl", {})
    return folder


@pytest.mark.parametrize(
    "layout, kept", [("generated", {"contamination.ipynb", "showcase.ipynb"}), ("elas", set())]
)
def test_a_copy_has_every_figure_and_no_real_picture(tmp_path, monkeypatch, layout, kept):
    monkeypatch.setattr(published, "analyse", lambda folder: None)
    study = study_on(layout, tmp_path / "mine")
    copy = published.publish_study(study, tmp_path)
    assert copy == tmp_path / "published/mine" and headline(copy).equals(headline(study))
    assert with_frames(copy) == kept and len(with_frames(study)) == 3
    assert {path.suffix for path in copy.rglob("*.*")} == {".json", ".ipynb"}

    (study / "single/seed-2/metrics.json").unlink()
    published.publish_study(study, tmp_path)
    assert not (copy / "single/seed-2").exists() and (copy / "single/seed-1").exists()

    (copy / "single/seed-1/model.safetensors").touch()  # Someone has trained there
    with pytest.raises(InputError, match="holds weights"):
        published.publish_study(study, tmp_path)


@pytest.mark.slow
def test_the_commands(tmp_path, cli):
    study_on("generated", tmp_path / "my étude")
    cli("publish", tmp_path / "my étude", cwd=tmp_path)
    page = tmp_path / "runs/published/my étude/analysis.ipynb"
    assert "semente" in page.read_text("utf-8") and str(tmp_path) not in page.read_text("utf-8")
    page.unlink()
    cli("analyse", page.parent)
    assert page.exists() and "no study.json" in cli("analyse", tmp_path, ok=False).stderr


def test_the_published_runs_are_small_and_show_no_real_picture():
    assert 0 < sum(path.stat().st_size for path in PUBLISHED.rglob("*.*")) < 15_000_000
    for folder in (path for path in PUBLISHED.iterdir() if path.is_dir()):
        records = read_results(folder).records if (folder / "study.json").exists() else {}
        if {record.data.layout for record in records.values()} != {"generated"}:
            assert with_frames(folder) == set(), folder.name
        assert {path.suffix for path in folder.rglob("[!.]*.*")} <= {".json", ".ipynb", ".txt"}
