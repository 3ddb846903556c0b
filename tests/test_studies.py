"""Studies through the command line: running, skipping, failing, resuming and scaling out."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import nbformat
import psutil
import pytest
import torch
import yaml

from lane_temporal.core.files import InputError
from lane_temporal.models.card import BUNDLED
from lane_temporal.models.checkpoint import load, read_tensors, save
from lane_temporal.models.table import build
from lane_temporal.report.run_page import provenance
from lane_temporal.studies.assets import asset
from lane_temporal.studies.checks import check_plan
from lane_temporal.studies.execute import check_parameters
from lane_temporal.studies.experiment import Experiment
from lane_temporal.studies.jobs import RUN
from lane_temporal.studies.plan import Plan
from lane_temporal.studies.runner import run_study
from lane_temporal.studies.study import built_in, merged, read_study
from lane_temporal.training.batches import Batches
from lane_temporal.training.trainer import Trainer

BRIEF = {
    "models": ["mobile"],
    "start": "random",
    "geometry": {"width": 64, "height": 64},
    "recipe": {"epochs": 1, "steps": 2, "batch": 2, "tune": {}},
    "generated": {split: {"drives": 2, "frames": 5} for split in ("train", "val", "test")},
}
LONGER = {"recipe": {"epochs": 12, "steps": 8, "patience": None}, "models": ["mobile-convgru"]}
OWN_FUSIONS = """
from lane_temporal.models.fusions import Fusion

class Average(Fusion):
    def __init__(self, shape, card):
        super().__init__(shape, card)
        self.shapes = (shape,)

    def forward(self, features, state, dt):
        mean = (features + state[0]) / 2
        return mean, (mean,)

class Broken(Fusion):
    def forward(self, features, state, dt):
        return features / (not self.training), state
"""


def write_study(folder, **changes):
    folder.mkdir(exist_ok=True)
    (folder / "brief.yaml").write_text(yaml.safe_dump(merged(BRIEF, changes), sort_keys=False))
    return folder / "runs" / "brief-generated-full"


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def result(run):
    record = json.loads((run / "metrics.json").read_text())
    return record["curve"], record["scores"], read_tensors(run / "model.safetensors")[0]


def assert_same_result(a, b):
    (*numbers, weights), (*other_numbers, other_weights) = result(a), result(b)
    assert numbers == other_numbers
    torch.testing.assert_close(weights, other_weights, atol=0, rtol=0)


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return found


@contextmanager
def started(*words, cwd, module="lane_temporal"):
    command = [sys.executable, "-m", module, *words]
    with subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """Results are reproducible to the bit for a given number of threads."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


def test_a_failure_is_kept_apart_and_nothing_finished_is_redone_or_overwritten(cli, tmp_path):
    home = tmp_path / "mes études"
    models = {
        "broken": {"model": "mobile", "fusion": "own.py:Broken"},
        "orphan": {"model": "mobile", "start": "broken"},
        "mine": {"model": "mobile", "fusion": "own.py:Average"},
    }
    study = write_study(home, models=models)
    (home / "own.py").write_text(OWN_FUSIONS)
    run = ["run", "brief.yaml", "--no-site", "--jobs", "2"]

    done = cli(*run, cwd=home, ok=False)
    assert "broken/seed-1 failed: Diverged: 'rows' is nan at step 0, on road-" in done.stderr
    assert "orphan/seed-1 failed: Not started" in done.stderr and "mine" in done.stdout
    assert "Diverged" in (study / "broken/seed-1/run.ipynb").read_text()
    page = study / "mine/seed-1/run.ipynb"
    assert page.stat().st_size < 70_000 and str(tmp_path) not in page.read_text()
    assert (study / "analysis.ipynb").exists()

    before = stamps(study / "mine")
    assert "0 to run, 1 finished" in cli(*run, "--models", "mine", cwd=home).stderr
    (home / "own.py").write_text(OWN_FUSIONS.replace("/ 2", "/ 3"))
    with pytest.raises(InputError, match="made with other settings.*files.fusion was"):
        run_study(home / "brief.yaml", runs=home / "runs")
    assert stamps(study / "mine") == before


def test_a_notebook_that_would_ignore_its_parameters_is_refused(tmp_path):
    notebook = nbformat.read(asset(RUN), 4)
    write_study(tmp_path, parameters={"colour": "red"})
    with pytest.raises(InputError, match="does not define colour"):
        run_study(tmp_path / "brief.yaml", runs=tmp_path / "runs")
    for cell in notebook.cells:
        cell.metadata.pop("tags", None)
    nbformat.write(notebook, tmp_path / "own.ipynb")
    write_study(tmp_path, notebook="own.ipynb")
    with pytest.raises(InputError, match="no cell is tagged `parameters`"):
        run_study(tmp_path / "brief.yaml", runs=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()
    check_parameters(asset("nbs/experiments/analysis.ipynb"), {"folder": ""})


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"models": ["mobil"]}, "no model 'mobil'"),
        ({"recipe": {"augment": {"flop": 1}}}, "augment.flop: unknown key"),
        ({"recipe": {"tune": {"treshold": [0.5]}}}, "treshold: unknown key"),
        ({"geometry": {"width": 100}}, "width: Input should be a multiple of 32"),
        ({"generated": {"train": {"drives": 0}}}, "train.drives"),
        ({"conditions": ["rain"]}, "no condition 'rain'"),
        ({"start": "nowhere"}, "start: nowhere is not"),
        ({"data": "absent"}, "absent"),
        ({"models": {"../up": {"model": "mobile"}}}, "should match pattern"),
        ({"search": {"space": {"speed": {"low": 0, "high": 1}}}}, "speed: unknown key"),
        ({"search": {"space": {"batch": {"low": 2, "high": 8}}}}, "batch: Input should be"),
        ({"reader": {"path": "x"}}, "path: unknown key"),
        ({"recipe": {"accumulate": 3}}, "cannot be split 3 ways"),
        ({"recipe": {"losses": {"foacl": 1}}}, "no term 'foacl'"),
        ({"extends": "brief.yaml"}, "extends itself"),
    ],
)
def test_a_faulty_study_is_refused_before_anything_runs(changes, cause, tmp_path):
    write_study(tmp_path, **changes)
    with pytest.raises(InputError, match=cause):
        run_study(tmp_path / "brief.yaml", runs=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()


def test_a_run_never_starts_from_weights_other_than_those_it_records(tmp_path):
    def planned(arm, **changes):
        write_study(
            tmp_path, models={"mobile": {}, "mobile-convgru": {"start": "mobile"}}, **changes
        )
        return Plan(tmp_path / "brief.yaml", runs=tmp_path / "runs").run(arm, 1)

    parent = Experiment(planned("mobile"))
    parent.train()
    with pytest.raises(InputError, match="starts from mobile/seed-1; run that first"):
        Experiment(planned("mobile-convgru", recipe={"rate": 0.01}))
    child = Experiment(planned("mobile-convgru")).run
    assert not child.changes()
    save(build(parent.detector.card), child.checkpoint)
    assert child.changes() == ["the weights that it started from have changed"]


def finished(folder, **changes):
    """The one run of a study, carried out but for its page."""
    write_study(folder, **changes)
    run = Plan(folder / "brief.yaml", runs=folder / "runs").run("mobile", 1)
    experiment = Experiment(run)
    experiment.train(), experiment.evaluate()
    (run.folder / "run.ipynb").touch()
    return run, experiment.finish()


def test_weights_are_borrowed_only_from_a_run_that_was_trained_alike(tmp_path, monkeypatch):
    lender, record = finished(tmp_path)
    assert record["borrowed"] is None
    lender.folder.parents[1].rename(tmp_path / "runs/first-generated-full")
    lent = tmp_path / "runs/first-generated-full/mobile/seed-1"

    with monkeypatch.context() as patch:
        patch.delattr(Trainer, "update")
        run, record = finished(tmp_path, borrow="first", conditions=["dark"])
    assert record["borrowed"] == "first-generated-full" and "dark" in record["scores"]
    assert "first-generated-full" in provenance(record).markup
    (curve, scores, weights), (their_curve, their_scores, theirs) = result(run.folder), result(lent)
    assert (curve, scores["clean"]) == (their_curve, their_scores["clean"])
    torch.testing.assert_close(weights, theirs, atol=0, rtol=0)

    def lends(**changes):
        write_study(tmp_path, borrow="first", **changes)
        return Plan(tmp_path / "brief.yaml", runs=tmp_path / "runs").run("mobile", 1).borrowed

    assert lends() == lent
    assert lends(recipe={"rate": 0.01}) is None
    assert lends(generated={"train": {"drives": 3}}) is None
    (lent / "model.safetensors").unlink()
    assert lends() is None


def test_a_study_file_reads_the_same_however_it_was_saved(tmp_path):
    text = built_in()["quickstart"].read_text()
    (tmp_path / "quickstart.YML").write_bytes(
        ("\n\n" + text).replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert read_study(tmp_path / "quickstart.YML") == read_study(built_in()["quickstart"])


@pytest.mark.parametrize("name", built_in())
def test_every_size_of_a_built_in_study_is_sound(name):
    own = {"quickstart": ["small"], "bundled": [], "headline": ["development"]}
    sizes = own.get(name, ["small", "published"])
    if name.startswith(("elas", "sigma")) and name != "elas-lite-long":
        sizes += ["development", "sealed"]
    for size in ["tiny", *sizes]:
        if size == "published":
            with pytest.raises(InputError, match="pass --data"):
                Plan(name)
        plan = Plan(name, "generated", size)
        runs = plan.runs(seeds=[1])
        check_plan(plan, runs)
        assert {run.settings.arm for run in runs} == set(plan.study.models)


def test_the_quickstart_gives_both_models_the_same_batches():
    batches = []
    for run in Plan("quickstart", size="tiny").runs():
        source = Batches(run.data.splits["train"], run.settings.card, run.settings.recipe, 1)
        batches += source.pieces(source.load(*source.clips(0)))
    plain, remembering = ((batch.clips, batch.dts, batch.targets) for batch in batches)
    torch.testing.assert_close(plain, remembering, atol=0, rtol=0, equal_nan=True)
    assert batches[1].obstacles.max() > 0.5


def test_fine_tuning_starts_as_the_bundled_model_and_keeps_what_labels_do_not_cover(tmp_path):
    bundled = load(BUNDLED.with_suffix(".safetensors"))
    untouched = Plan("finetune", size="tiny", runs=tmp_path).run("as-bundled", 1).settings
    assert untouched.recipe.epochs == 0 and not untouched.recipe.tune
    assert untouched.card.decoding == bundled.card.decoding, "copy it into studies/finetune.yaml"
    assert untouched.card.geometry.anchors == pytest.approx(bundled.card.geometry.anchors)

    run = Plan("finetune", size="tiny", runs=tmp_path).run("tuned", 1)
    detector, before = Experiment(run).detector, bundled.state_dict()
    torch.testing.assert_close(detector.state_dict(), before, atol=0, rtol=0)
    stills = Batches(run.data.splits["train"], detector.card, run.settings.recipe, 1)
    Trainer(detector, stills).update()
    moved = [key for key, value in detector.state_dict().items() if (value != before[key]).any()]
    assert {key.split(".")[0] for key in moved} == {"head", "fusion"}
    assert not [key for key in moved if "running" in key]


def test_controls_differ_from_their_candidate_in_memory_alone():
    plan = Plan("elas-full", "generated", "published")
    candidate = plan.run("lite-warped", 2).settings.model_dump()
    for arm, memory in ("lite-warped+equal", "none"), ("lite-warped+static", "static"):
        changes = {
            "arm": arm,
            "card": {"memory": memory},
            "variants": ("kalman", "kalman-weighted"),
        }
        assert plan.run(arm, 2).settings.model_dump() == merged(candidate, changes)


@pytest.mark.slow
@pytest.mark.parametrize("name", built_in())
def test_every_built_in_study_runs_to_its_analysis(name, cli, tmp_path):
    cli("run", name, "--size", "tiny", "--no-site", "--jobs", "2", cwd=tmp_path)
    plan = Plan(name, size="tiny", runs=tmp_path / "runs")
    for run in plan.runs():
        record = json.loads((run.folder / "metrics.json").read_text())
        assert set(record["variants"]) == set(run.settings.variants)
        assert bool(record["tuning"]) == (name == "elas-full")
        assert (run.folder / "run.ipynb").stat().st_size < 70_000
    analysis = (plan.folder / "analysis.ipynb").read_text()
    assert all(f"{arm}/seed-1/run.html" in analysis for arm in plan.study.models)


@pytest.mark.slow
def test_replace_sets_the_old_run_aside(cli, tmp_path):
    study = write_study(tmp_path)
    cli("run", "brief.yaml", "--no-site", cwd=tmp_path)
    old = (study / "mobile/seed-1/metrics.json").read_text()
    write_study(tmp_path, recipe={"steps": 3})
    assert "recipe.steps was 2, is 3" in cli("run", "brief.yaml", cwd=tmp_path, ok=False).stderr
    cli("run", "brief.yaml", "--no-site", "--replace", cwd=tmp_path)
    assert (study / ".replaced/mobile/seed-1-1/metrics.json").read_text() == old
    assert result(study / "mobile/seed-1")[0][-1]["step"] == 3


@pytest.fixture(scope="module")
def unbroken(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    study = write_study(folder, **merged(LONGER, {"recipe": {"accumulate": 2}}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        cli("run", "brief.yaml", "--no-site", cwd=folder)
    return study / "mobile-convgru/seed-1"


def step_reached(run):
    path = run / "resume.safetensors"
    return json.loads(read_tensors(path)[1]["progress"])[0] if path.exists() else 0


@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_killed_study_resumes_to_the_same_result(how, cli, unbroken, tmp_path):
    keys = merged(LONGER, {"recipe": {"accumulate": 2}})
    run = write_study(tmp_path, **keys) / "mobile-convgru/seed-1"
    with started("run", "brief.yaml", "--no-site", cwd=tmp_path) as process:
        wait_for(lambda: step_reached(run))
        kernels = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, how))
        assert process.wait(30) != 0
    wait_for(lambda: all(not k.is_running() or k.status() == "zombie" for k in kernels), 30)
    assert 0 < step_reached(run) < 96 and not (run / "metrics.json").exists()
    cli("run", "brief.yaml", "--no-site", cwd=tmp_path)
    assert_same_result(run, unbroken)


@pytest.mark.slow
def test_two_gloo_ranks_agree_with_one_process(cli, unbroken, tmp_path):
    run = write_study(tmp_path, **LONGER) / "mobile-convgru/seed-1"
    with started("run", "brief.yaml", "--no-site", "--ranks", "2", cwd=tmp_path) as process:
        wait_for(lambda: step_reached(run))
        family = psutil.Process(process.pid).children(recursive=True)
        assert sum("RANK" in child.environ() for child in family) == 2
        sockets = [c for child in family for c in child.net_connections() if c.status == "LISTEN"]
        assert sockets and {c.laddr.ip for c in sockets} <= {"127.0.0.1", "::1"}
        assert process.wait(300) == 0
    (curve, _, weights), (expected, _, expected_weights) = result(run), result(unbroken)
    assert [e["loss"] for e in curve[1:]] == pytest.approx(
        [e["loss"] for e in expected[1:]], rel=1e-4
    )
    for key in [key for key in weights if key.endswith("num_batches_tracked")]:  # Never read
        del weights[key], expected_weights[key]
    torch.testing.assert_close(weights, expected_weights, atol=1e-5, rtol=1e-4)


@pytest.mark.slow
def test_a_dask_study_survives_losing_a_worker(unbroken, tmp_path):
    from distributed import Client

    study = write_study(tmp_path, **merged(LONGER, {"recipe": {"accumulate": 2}}), seeds=[1, 2])
    run, contact = study / "mobile-convgru/seed-1", tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", str(contact)]
    with ExitStack() as stack:

        def dask(*words):
            return stack.enter_context(started(*words, *local, cwd=tmp_path.parent, module="dask"))

        dask("scheduler", "--port", "0")
        workers = {n: dask("worker", "--no-nanny", "--nthreads", "1", "--name", n) for n in "ab"}
        client = stack.enter_context(Client(scheduler_file=contact, timeout=120))
        client.wait_for_workers(2, timeout=120)
        words = "run", "brief.yaml", "--no-site", "--scheduler", client.scheduler.address
        process = stack.enter_context(started(*words, cwd=tmp_path))

        wait_for(lambda: step_reached(run))
        (address,) = [a for a, tasks in client.processing().items() if "seed-1" in str(tasks)]
        workers[client.scheduler_info()["workers"][address]["name"]].kill()
        assert not (run / "metrics.json").exists()
        assert process.wait(400) == 0
    assert_same_result(run, unbroken)
    assert (study / "mobile-convgru/seed-2/metrics.json").exists()
