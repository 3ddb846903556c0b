"""The views' logic, without a kernel: what they show is what the models gave."""

import json
import shutil
import subprocess
import sys
import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter
from lab_study import brief_study

from lane_temporal.core.drive import DataSet
from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lanes
from lane_temporal.data.conditions import Condition
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.data.video import VideoFile, VideoWriter
from lane_temporal.deploy.detect import detect
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.lab.browser import TABS, RunBrowser, find_studies
from lane_temporal.lab.footage import open_drives
from lane_temporal.lab.occluder import Occluder
from lane_temporal.lab.occlusion import OcclusionLab
from lane_temporal.lab.panes import open_panes, single_frame
from lane_temporal.lab.reel import Reel
from lane_temporal.lab.runs import SavedRun
from lane_temporal.lab.trial import Trial
from lane_temporal.lab.viewer import DriveViewer
from lane_temporal.models.card import BUNDLED
from lane_temporal.models.checkpoint import load
from lane_temporal.models.rows import Grid
from lane_temporal.models.table import build, card_of
from lane_temporal.report.example import invent_study
from lane_temporal.studies.assets import asset
from lane_temporal.studies.results import read_results
from lane_temporal.studies.runner import Outcome

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def no_thread_is_left():
    yield
    assert [t for t in threading.enumerate() if t.name == "lane-temporal lab"] == []


@pytest.fixture(scope="module")
def drive():
    return generated_drives("val", 1, 40, (256, 144), fps=20, first=51)[0]


@pytest.fixture(scope="module")
def video(drive, tmp_path_factory):
    path = tmp_path_factory.mktemp("vidéo files") / "Drive.MP4"
    with VideoWriter(path, 20, threads=1) as writer:
        for image in drive.pictures.read(drive.numbers):
            writer.write(image)
    return path


@pytest.fixture(scope="module")
def detector():
    return LaneDetector(threads=1)


@pytest.fixture(scope="module")
def streamed(video, detector):
    camera = detector.fork()
    return [to_line(camera(image, time)) for image, time in VideoFile(video)]


@pytest.fixture
def short_sighted(monkeypatch):
    """Makes forty frames a long drive."""
    for name, value in {"warm": 2, "keep": 8, "ahead": 3}.items():
        monkeypatch.setattr(Reel, name, value)


def test_lanes_after_any_jump_are_the_streamed_ones(video, detector, streamed, short_sighted):
    models = {"memory": detector, "alone": single_frame(detector)}
    with DriveViewer(video, models) as viewer:
        for frame in 33, 5, 39, 20:
            viewer.slider.value = frame
            lanes = viewer.lanes()
            assert to_line(lanes["memory"]) == streamed[frame] != to_line(lanes["alone"])
            assert to_line(lanes["alone"]) == to_line(
                detector.fork()(viewer.drives[0].image(frame))
            )
            assert "catching up" not in viewer.status.value


@settings(max_examples=6)
@given(st.lists(st.tuples(st.integers(0, 39), st.integers(1, 9)), min_size=1, max_size=6))
def test_a_reel_never_calls_other_lanes_exact(video, detector, streamed, moves):
    drives = open_drives(video)
    reel = Reel(drives[0], open_panes(detector, drives))
    reel.warm, reel.keep, reel.ahead = 2, 8, 3
    for reel.cursor, steps in moves:
        for _ in range(steps):
            reel.step()
        shots = {n: shot for n in range(40) if (shot := reel.shot(n))}
        assert len(shots) <= reel.keep
        assert all(to_line(s.lanes[0]) == streamed[n] for n, s in shots.items() if s.exact)
    while reel.step():
        pass
    assert reel.shot(reel.cursor).exact
    assert cv2.absdiff(reel.shot(reel.cursor).image, drives[0].image(reel.cursor)).mean() < 5


def test_provisional_lanes_are_marked(video, detector, short_sighted, monkeypatch):
    monkeypatch.setattr("lane_temporal.lab.worker.Worker.wake", lambda self: None)
    with DriveViewer(video, detector, frame=30) as viewer:
        while viewer.reel.stage(30) < 2:
            viewer.step()
        assert "catching up" in viewer.status.value and not viewer.ready
        assert list(viewer.lanes()) == ["sigma-lite (catching up)"]


def test_a_seek_shows_glimpses_and_can_be_abandoned(video, monkeypatch):
    monkeypatch.setattr("lane_temporal.lab.worker.Worker.wake", lambda self: None)
    monkeypatch.setattr(Reel, "warm", 2)
    with DriveViewer(video, [], frame=39) as viewer:
        before = viewer.image
        viewer.step(), viewer.step()
        assert viewer.reel.stage(12) and not np.array_equal(viewer.image, before)
        assert "seeking" in viewer.status.value
        viewer.slider.value = 1
        for _ in range(4):
            viewer.step()
        assert viewer.ready and not viewer.reel.stage(24)


def test_detects_output_lines_up_with_its_input(video, drive, tmp_path):
    for folder in "b", "a":
        (tmp_path / "frames" / folder).mkdir(parents=True)
        for n in range(3):
            image = drive.image(n + 20 * (folder == "b"))
            cv2.imwrite(str(tmp_path / "frames" / folder / f"{n}.png"), image[..., ::-1])
    for footage, last in (video, 0), (tmp_path / "frames", 1):
        found = detect(footage, tmp_path / f"out{last}", threads=1, overlay=False, progress=False)
        with DriveViewer(footage, {"read": found.lanes, "run": "bundled"}, frame=2) as viewer:
            viewer.chooser.index, viewer.slider.value = last, 2
            read, run = viewer.lanes().values()
            assert len(read) and to_line(read) == to_line(run)


def test_a_labelled_folder_shows_its_labels(video, drive, tmp_path):
    shutil.copy(video, tmp_path)
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(drive.labels[3].lanes, frame=3)])
    with DriveViewer(tmp_path, [], frame=3) as viewer:
        labelled = viewer.wait().image
        viewer.labels.value = False
        assert len(viewer.drives[0]) == 40 and not np.array_equal(viewer.image, labelled)


def test_an_error_in_the_thread_is_shown_as_text(drive):
    class Broken:
        def read(self, numbers):
            raise InputError(HOSTILE)
            yield

    with DriveViewer([replace(drive, pictures=Broken()), drive.cut(0, 2)], []) as viewer:
        with pytest.raises(InputError, match="onerror"):
            viewer.wait()
        shown = viewer.widget.children[1].value
        assert "&lt;img" in shown and "<img" not in shown
        viewer.chooser.index = 1
        assert viewer.wait().ready and not viewer.widget.children[1].value


@pytest.mark.parametrize(
    "opening, cause",
    [
        (lambda d: DriveViewer(d, ["bundled"] * 10), "At most 9"),
        (lambda d: DriveViewer(d, [3]), "not a int"),
        (lambda d: DriveViewer(d, drive="other"), "No drive 'other'"),
        (lambda d: DriveViewer(["a.mp4", "b.mp4"]), "one path"),
        (lambda d: OcclusionLab(d, frame=39), "needs 2 to"),
        (lambda d: OcclusionLab(d, BUNDLED.with_suffix(".onnx")), "needs a checkpoint"),
        (lambda d: OcclusionLab(d, build("mobile")), "no memory"),
        (lambda d: RunBrowser(asset("studies")), "holds no study"),
    ],
)
def test_mistakes_get_a_message(drive, opening, cause):
    with pytest.raises(InputError, match=cause):
        opening(drive)


def test_the_trial_is_the_model_streamed_over_painted_frames(drive):
    drive, occluder = drive.cut(0, 8), Occluder(start=0.15, seconds=0.15, speed=0.2)
    trial = Trial(drive, load(BUNDLED.with_suffix(".safetensors")))
    list(trial.run(Occluder(start=0.3)))  # Leaves a later place to resume from
    next(iter(trial.run(Occluder(start=0.05, x=0.8))))
    camera = LaneDetector(backend="torch")
    frames = zip(trial.run(occluder), drive.pictures.read(drive.numbers), drive.times, strict=True)
    for moment, image, time in frames:
        painted = occluder.paint(image, time)
        answers = camera.fork()(painted), camera(painted, time)
        for ours, theirs in zip(moment.lanes[::2], answers, strict=True):
            assert len(ours) == len(theirs) > 0
            for a, b in zip(ours, theirs, strict=True):
                np.testing.assert_allclose(a.points, b.points, atol=0.05)


@pytest.mark.parametrize(
    "name, mask, gates",
    [
        ("sigma", True, True),
        ("omr", True, False),
        ("mobile-convgru", False, False),
        ("lite-warped", False, False),
    ],
)
def test_the_lab_shows_the_parts_that_a_model_has(video, name, mask, gates):
    torch.manual_seed(0)
    small = {"eigen": {"channels": 16, "width": 8}} if mask else {}
    model = build(card_of(name, geometry=Grid(width=96, height=64), **small))
    with OcclusionLab(video, model, seconds=0.2) as lab:
        assert lab.table()["occluded"].tolist() == [False, True, True, False, False]
        moment, before = lab.moments[2], lab.image
        assert (moment.mask is not None, moment.gates is not None) == (mask, gates)
        assert lab.moments[0].state_error < 1e-5 and moment.state_error > 0
        lab.controls["x"].value = 0.7
        assert not np.array_equal(lab.image, before)
    assert model.training


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return brief_study(tmp_path_factory.mktemp("project"))


@pytest.mark.parametrize("condition", ["clean", "covered-episode"])
def test_a_runs_frames_add_up_to_its_scores(study, condition):
    run = SavedRun(study / "sigma-lite/seed-1")
    counts = ["tp", "fp", "fn"]
    assert (
        run.frames(condition)[counts].sum().tolist() == run.scores.loc[condition, counts].tolist()
    )
    assert run.worst(condition)["f1"].is_monotonic_increasing


def test_a_damaged_drive_is_what_the_network_saw(study):
    run, grid = SavedRun(study / "sigma-lite/seed-1"), card_of("sigma-lite").geometry
    clean, damaged = run.drives()[0], run.drives("covered-episode")[0]
    pixels = torch.tensor(grid.prepare(clean.image(5))).permute(2, 0, 1)[None] / 255
    seen = Condition.named("covered-episode").apply(pixels, [(clean, 5)])
    shown = torch.tensor(grid.prepare(damaged.image(5))).permute(2, 0, 1)[None] / 255
    assert (shown - seen).abs().mean() < (pixels - seen).abs().mean() / 4


def test_each_worst_frame_opens_in_the_viewer(study):
    with RunBrowser(study.parent, "worst frames") as browser:
        worst = browser.wait().worst
        worst.condition.value = "covered-episode"
        rows = browser.wait().worst.worst
        worst.frames.index = len(rows) - 1
        name, frame = rows[["drive", "frame"]].iloc[-1]
        assert len(rows) > 1 and worst.viewer.reel.drive.name == name
        stored = worst.run.value.predictions("covered-episode").lanes[name][frame]
        assert worst.viewer.lanes() == {"sigma-lite/seed-1": stored}


def test_a_moved_project_finds_its_data_and_a_changed_one_says_so(study, tmp_path):
    moved = shutil.copytree(study.parents[1], tmp_path / "moved")
    folder, file = moved / "runs" / study.name / "sigma-lite/seed-1", moved / "brief.yaml"
    assert len(SavedRun(folder).drives()) == 8
    file.rename(file := tmp_path / "elsewhere.yaml")
    with pytest.raises(InputError, match="data was not found.*study="):
        SavedRun(folder).drives()
    assert len(SavedRun(folder, study=file).drives()) == 8
    file.write_text(file.read_text().replace("drives: 8", "drives: 9"))
    with pytest.raises(InputError, match="has changed"):
        SavedRun(folder, study=file).drives()


def test_sealed_roads_are_not_opened_unasked(study, monkeypatch):
    development = range(15_000_000, 20_000_000)
    monkeypatch.setattr("lane_temporal.lab.runs.SEEDS", {"sealed": development})
    with pytest.raises(InputError, match="sealed=True"):
        SavedRun(study / "sigma-lite/seed-1").drives()
    assert SavedRun(study / "sigma-lite/seed-1", sealed=True).drives()


def test_a_published_study_shows_all_but_its_frames():
    (folder,) = find_studies(asset("runs/published/bundled-generated-full/mobile/seed-1")).values()
    with RunBrowser(folder) as browser:
        for browser.tabs.selected_index in range(len(TABS)):
            browser.wait()
        assert all(chart.value for chart in browser.charts)
        assert "Published runs keep only their scores" in browser.still()


def test_a_study_without_a_finished_run_opens(tmp_path):
    shutil.rmtree(invent_study(tmp_path, ["only"], seeds=1) / "only")
    with RunBrowser(tmp_path) as browser:
        assert "1 not started" in browser.wait().about.value
    assert "1 not started" in read_results(tmp_path)._repr_html_()


def test_a_study_that_cannot_be_read_leaves_no_picture_of_the_one_before(tmp_path):
    invent_study(tmp_path / "good", seeds=1)
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/study.json").write_text("{")
    with RunBrowser(tmp_path) as browser:
        browser.chooser.label = "good"
        assert browser.still().png
        browser.chooser.label = "damaged"
        assert "study.json" in browser.still()


def test_models_of_one_name_keep_their_own_lanes(drive, detector):
    with DriveViewer(drive, [detector, detector.fork((0, 0, 0.5, 1))]) as viewer:
        assert list(viewer.lanes()) == ["1: sigma-lite", "2: sigma-lite"]


def test_everything_displays_and_names_stay_text(drive, detector, tmp_path):
    folder = invent_study(tmp_path, seeds=1)
    declared = json.loads((folder / "study.json").read_text())
    (folder / "study.json").write_text(json.dumps(declared | {"title": HOSTILE}))
    tables = [
        DataSet(HOSTILE, "jsonl", {HOSTILE: [drive]}, "0", (HOSTILE,)),
        read_results(folder),
        Outcome(folder, [], [], {"a/seed-1": HOSTILE}),
        SavedRun((folder / "memory").rename(folder / "<img src=x>") / "seed-1"),
    ]
    formatted = DisplayFormatter().format
    for thing in tables:
        html = formatted(thing)[0]["text/html"]
        assert "&lt;img" in html and "<img" not in html
    assert all("256×160" in formatted(m)[0]["text/html"] for m in (detector, build("sigma-lite")))
    for thing in drive, drive.labels[0].lanes, Lanes():
        assert "image/jpeg" in formatted(thing)[0]


def test_at_exit_a_viewers_thread_stops_before_its_pictures_go():
    """Closing SQLite under a running query crashes the interpreter."""
    script = """
from lane_temporal.lab.viewer import DriveViewer

class Busy(DriveViewer):
    def step(self):
        self.reel.stage(0)
        return True

    def close(self):
        self.reel.stage(0)  # Raises if the pictures have gone already
        super().close()
        print("closed")

Busy(models=[])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "closed\n"), done.stderr
