"""Streaming and `detect`, on a tiny model whose lanes report what it was given."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import cv2
import numpy as np
import onnx
import onnx.parser
import PIL.Image
import pytest

from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import read_jsonl
from lane_temporal.data.images import read_image
from lane_temporal.data.video import VideoFile, VideoWriter
from lane_temporal.deploy.detect import detect
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.models.card import KEY, Card
from lane_temporal.models.decode import Decoding
from lane_temporal.models.rows import Grid

# Four upright lines, at the frame's redness, a hundredth of the frames remembered, dt and a half.
PROBE = """
<ir_version: 9, opset_import: ["": 18]>
probe (uint8[1, 32, 32, 3] frame, float[1] dt, float[1] state_0)
=> (float[1, 4, 3, 2] points, float[1, 4, 3] presence, float[1] next_state_0)
<float[1] one = {1}, float[1] half = {0.5}, float[4] scale = {255, 100, 1, 1},
 int64[1] red = {0}, int64[3] pixel_axes = {0, 1, 2}, int64[4] slots = {1, 4, 1, 1},
 float[2] only_x = {1, 0}, float[3, 2] rows = {0, 0.25, 0, 0.5, 0, 0.75},
 int64[3] shape = {1, 4, 3}>
{
    pixels = Cast<to = 1>(frame)
    colour = ReduceMean<keepdims = 0>(pixels, pixel_axes)
    redness = Gather(colour, red)
    readings = Concat<axis = 0>(redness, state_0, dt, half)
    fractions = Div(readings, scale)
    x = Reshape(fractions, slots)
    columns = Mul(x, only_x)
    points = Add(columns, rows)
    presence = Expand(one, shape)
    next_state_0 = Add(state_0, one)
}
"""
GRID = Grid(width=32, height=32, slots=4, rows=3)
CARD = Card(model="probe", memory="carried", geometry=GRID, decoding=Decoding(apart=0))


def probe(path, text=PROBE, card=CARD):
    graph = onnx.parser.parse_model(text)
    onnx.helper.set_model_props(graph, {KEY: card.model_dump_json()} if card else {})
    onnx.save(graph, path)
    return path


def readings(lanes):
    redness, remembered, dt, _ = ((lane.points[0, 0] + 0.5) / lanes.size[0] for lane in lanes)
    return {"red": round(255 * redness), "memory": round(100 * remembered), "dt": round(dt, 3)}


def column(out, key):
    return [readings(record.lanes)[key] for record in read_jsonl(out / "lanes.jsonl")]


def red(level, size=(400, 120)):
    return np.full((size[1], size[0], 3), (level, 0, 0), np.uint8)


def save(path, image, mode="RGB"):
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.fromarray(image).convert(mode).save(path)
    return path


def film(path, frames, size=(400, 120)):
    with VideoWriter(path) as writer:
        for number in range(frames):
            writer.write(red(20 + 5 * (number % 40), size))
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return probe(tmp_path_factory.mktemp("model") / "probe é.ONNX")


@pytest.fixture
def detector(model):
    return LaneDetector(model, threads=1)


@pytest.fixture
def video(tmp_path):
    return film(tmp_path / "drive.mp4", 40)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.mark.parametrize("size", [(1280, 720), (333, 101), (1080, 1920), (8, 5)])
def test_lanes_are_in_source_pixels(detector, size):
    lanes = detector(red(100, size))
    assert lanes.size == size and lanes[3].points[0, 0] == pytest.approx((size[0] - 1) / 2)


def test_the_model_is_told_the_elapsed_time(detector):
    seen = [readings(detector(red(9), moment)) for moment in (1e9, 1e9 + 0.1, 1e9 + 0.6, None)]
    assert [s["dt"] for s in seen[1:]] == [0.1, 0.5, 0.033]
    assert [s["memory"] for s in seen] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("image", "moment", "memory"),
    [(red(9), 5.5, 2), (red(9), 4.9, 0), (red(9), 6.2, 0), (red(9, (402, 120)), 5.2, 0)],
)
def test_memory_ends_with_a_jump_in_time_or_size(detector, image, moment, memory):
    detector(red(9), 5.0)
    detector(red(9), 5.1)
    assert readings(detector(image, moment))["memory"] == memory
    detector.reset()
    assert readings(detector(image, moment))["memory"] == 0


def test_ids_last_until_a_cut_and_start_anew_with_the_memory(detector):
    def ids(level, moment):
        return sorted(a.id for a in detector(np.full((120, 400, 3), level, np.uint8), moment))

    assert ids(90, 0) == ids(92, 0.03) == ids(91, 0.06) == [0, 1, 2, 3]
    assert ids(200, 0.09) == ids(200, 0.12) == [4, 5, 6, 7]
    assert ids(200, 9) == [0, 1, 2, 3]


def test_markings_reach_the_lanes_and_the_overlay(tmp_path, out):
    text = PROBE.replace(
        "float[1] next_state_0)", "float[1] next_state_0, float[1, 4, 2] markings)"
    )
    text = text.replace("<float[1] one", "<float[1, 4, 2] m = {0,0, 1,0, 1,1, 0,1}, float[1] one")
    marked = probe(tmp_path / "marked.onnx", text.replace("\n}", "\nmarkings = Identity(m) }"))
    detect(save(tmp_path / "road.png", red(60, (1200, 400))), out, marked)
    (record,) = read_jsonl(out / "lanes.jsonl")
    kinds = ["white-solid", "white-dashed", "yellow-dashed", "yellow-solid"]
    assert [lane.marking for lane in record.lanes] == kinds
    core = read_image(out / "overlay.jpg")[110:290, round(record.lanes[0].points[0, 0])]
    assert core.min() > 190


@pytest.mark.parametrize("size", [(400, 120), (120, 400)])
@pytest.mark.parametrize("crop", [None, (0.5, 0, 1, 1)])
def test_the_overlay_does_not_change_the_lanes(model, tmp_path, size, crop):
    image = red(200, size)
    image[: size[1] // 4], image[:, : size[0] // 2] = 120, 20
    with VideoWriter(tmp_path / "drive.mp4") as writer:
        writer.write(image)
    runs = (detect(writer.path, tmp_path / "out", model, crop=crop, overlay=o) for o in (1, 0))
    drawn, plain = (next(read_jsonl(run.lanes)).lanes for run in runs)
    assert drawn.size == plain.size == size
    np.testing.assert_allclose(*([a.points for a in side] for side in (drawn, plain)), atol=1)


def test_a_folder_of_one_export_names_it(tmp_path):
    probe(tmp_path / "a-fp32.onnx")
    assert LaneDetector(tmp_path).card == CARD
    probe(tmp_path / "a-int8.onnx")
    with pytest.raises(InputError, match="name one of a-fp32.onnx, a-int8.onnx"):
        LaneDetector(tmp_path)


def test_cameras_share_a_model_but_not_its_memory(detector):
    def watch(level):
        camera = detector.fork()
        return [readings(camera(red(level))) for _ in range(50)]

    detector(red(9))
    with ThreadPoolExecutor(3) as pool:
        for level, seen in zip((50, 100, 150), pool.map(watch, (50, 100, 150)), strict=True):
            assert [(s["red"], s["memory"]) for s in seen] == [(level, n) for n in range(50)]
    assert readings(detector(red(9)))["memory"] == 1


@pytest.mark.parametrize("crop", [(0.5, 0.5, 1, 1), (200, 60, 400, 120)])
def test_a_crop_is_fractions_or_pixels(detector, crop):
    image = red(0)
    image[60:, 200:] = 51
    lanes = detector.fork(crop)(image)
    np.testing.assert_allclose(lanes[0].points[1], (199.5 + 200 * 0.2, 89.5), atol=1e-3)


@pytest.mark.parametrize(
    "crop", [(0, 0, 1), (0.5, 0, 0.5, 1), (0, 0, 401, 99), (0, 0.3, 400, 0.9), (0, 0, np.nan, 1)]
)
def test_a_wrong_crop_is_refused(detector, crop):
    with pytest.raises(InputError, match="crop"):
        detector.fork(crop)(red(9))


def test_arrays_in_any_layout_give_the_same(detector):
    grey = np.full((120, 400), 77, np.uint8)
    layouts = grey, grey[..., None], np.dstack([grey] * 3 + [0 * grey]), red(77)[::-1, ::-1]
    assert [readings(detector(image))["red"] for image in layouts] == [77] * 4
    for wrong in None, red(9) / 255, red(9).transpose(2, 0, 1), red(9)[None], red(9)[:0]:
        with pytest.raises(InputError, match="uint8 RGB"):
            detector(wrong)
    with pytest.raises(InputError, match="seconds"):
        detector(red(9), np.nan)


def test_a_wrong_model_or_back_end_is_refused(model, tmp_path):
    (tmp_path / "text.onnx").write_text("version https://git-lfs")
    (tmp_path / "model.pth").touch()
    (tmp_path / "run").mkdir()
    for arguments, cause in [
        ((model, "tensorflow"), "no back end 'tensorflow'"),
        ((model, "torch"), "needs a checkpoint"),
        ((model, None, 0), "threads"),
        ((tmp_path / "run",), "model.safetensors: no such file"),
        ((tmp_path / "model.pth",), "not a model"),
        ((tmp_path / "text.onnx",), "cannot load"),
        ((probe(tmp_path / "foreign.onnx", card=None),), "no model card"),
        ((probe(tmp_path / "renamed.onnx", PROBE.replace("frame", "image")),), "export it again"),
        ((probe(tmp_path / "nan.onnx", PROBE.replace("{255,", "{0,")),), "not finite"),
    ]:
        with pytest.raises(InputError, match=cause):
            LaneDetector(*arguments)(red(0))


def test_a_video_keeps_every_frame_and_its_times(model, tmp_path, out, cli):
    times = np.cumsum([0] + [0.04] * 20 + [0.1] * 19)
    with VideoWriter(tmp_path / "Férias 1.MP4") as writer:
        for number, moment in enumerate(times):
            writer.write(red(20 + 5 * number), moment)
    done = cli("detect", writer.path, "--out", out, "--model", model)
    assert done.stdout.splitlines() == [str(out / "lanes.jsonl"), str(out / "overlay.mp4")]
    records, overlay = list(read_jsonl(out / "lanes.jsonl")), VideoFile(out / "overlay.mp4")
    assert [record.frame for record in records] == column(out, "memory") == list(range(40))
    assert [record.time for record in records] == overlay.times == pytest.approx(times)
    assert column(out, "red") == pytest.approx(20 + 5 * np.arange(40), abs=4)
    for record, (image, _) in zip(records, overlay, strict=True):
        green = image[:, round(record.lanes[0].points[0, 0]), 1]
        assert green[60] > 40 and green[5] < 20


def test_sub_folders_are_drives_in_natural_order(model, tmp_path, out):
    names = ["0.png", "day 2/frame2.PNG", "day 2/frame10.png", "day 10/é/1.BMP", "day 10/é/2.png"]
    for n, (name, mode) in enumerate(zip(names, ["RGB", "RGBA", "L", "RGB", "P"], strict=True)):
        size = (201, 301) if n == 4 else (400, 120)
        save(tmp_path / "in" / name, red(51 * n + 51, size)[..., [0] * 3], mode)
    (tmp_path / "in/day 2/._frame2.PNG").write_text("resource fork")
    (tmp_path / "in/day 2/loop").symlink_to(tmp_path / "in")
    done = detect(tmp_path / "in", out, model, fps=10)
    records = list(read_jsonl(done.lanes))
    assert [record.image for record in records] == names
    assert [(r.drive, r.frame, r.time) for r in records[:3]] == [
        (None, 0, 0),
        ("day 2", 0, 0),
        ("day 2", 1, 0.1),
    ]
    assert column(out, "memory") == [0, 0, 1, 0, 0]
    assert column(out, "red") == pytest.approx([51, 102, 153, 204, 255], abs=1)
    assert VideoFile(done.overlay).times == pytest.approx(np.arange(5) / 10)


def test_stills_have_no_memory_and_overlays_are_never_read_back(model, tmp_path):
    for name in "a.jpg", "a.png", "b/a.TIF":
        save(tmp_path / name, red(99))
    for out in tmp_path, tmp_path, tmp_path / "again":
        assert detect(tmp_path, out, model, stills=True).frames == 3
        assert column(out, "memory") == [0, 0, 0]
        assert {record.lanes[0].id for record in read_jsonl(out / "lanes.jsonl")} == {0}
        assert read_image(out / "overlay/b/a.TIF")[60, 200, 1] > 40


def test_one_image_previews_a_crop(model, tmp_path, out, cli):
    image = save(tmp_path / "road.JPEG", red(200))
    cli("detect", image, "--out", out, "--model", model, "--crop", "0, 0, 1, 0.8")
    (record,) = read_jsonl(out / "lanes.jsonl")
    assert (record.image, record.frame, record.time) == ("road.JPEG", 0, 0)
    assert read_image(out / "overlay.jpg")[[10, 110], 100, 0] == pytest.approx([200, 100], abs=4)


@pytest.mark.parametrize("name", ["absent.mp4", "text.mp4", "text.jpg", "empty", "header.mp4"])
def test_unreadable_input_writes_nothing(model, tmp_path, out, video, name):
    (tmp_path / "empty").mkdir()
    (tmp_path / "text.mp4").write_text("no")
    (tmp_path / "text.jpg").write_text("no")
    (tmp_path / "header.mp4").write_bytes(video.read_bytes().partition(b"mdat")[0] + b"mdat")
    with pytest.raises(InputError, match=name):
        detect(tmp_path / name, out, model)
    assert not out.exists()


def test_a_truncated_video_keeps_what_was_done(model, video, out, cli):
    video.write_bytes(video.read_bytes()[:-200])
    message = cli("detect", video, "--out", out, "--model", model, ok=False).stderr
    frames = len(column(out, "red"))
    assert 10 < frames < 40 and len(list(VideoFile(out / "overlay.mp4"))) == frames
    assert f"after frame {frames - 1} " in message and f"{frames} frames" in message


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("kind", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_what_was_done(model, tmp_path, out, kind):
    video = film(tmp_path / "long.mp4", 3000, (64, 32))
    command = [sys.executable, "-m", "lane_temporal", "detect", video, "--out", out]
    with subprocess.Popen([*command, "--model", model], stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and not any(p.stat().st_size for p in out.glob(".*/lanes.jsonl")):
            time.sleep(0.002)
        run.send_signal(kind)
        message = run.communicate()[1]
    frames = len(column(out, "red"))
    assert run.returncode == 130 and f"after frame {frames - 1} " in message
    assert 0 < frames < 3000 and len(list(VideoFile(out / "overlay.mp4"))) == frames
    assert {path.name for path in out.iterdir()} == {".detect.json", "lanes.jsonl", "overlay.mp4"}


def test_a_second_run_replaces_only_its_own_results(model, video, out):
    detect(video, out, model)
    (out / "notes.txt").write_text("mine")
    assert detect(video, out, model, overlay=False).overlay is None
    assert {path.name for path in out.iterdir()} == {".detect.json", "lanes.jsonl", "notes.txt"}


def test_labels_corrections_and_inputs_are_never_overwritten(model, video, tmp_path, out):
    def refused(source, folder, cause):
        before = contents(tmp_path)
        with pytest.raises(InputError, match=cause):
            detect(source, folder, model)
        assert contents(tmp_path) == before

    (tmp_path / "lanes.jsonl").write_text('{"frame": 0, "lanes": []}\n')
    refused(video, tmp_path, "did not write this")
    refused(video, video, "must be a folder")
    detect(video, out, model)
    refused(out / "overlay.mp4", out, "would replace the input")
    detect(out / "overlay.mp4", out, model, overlay=False)
    assert (out / "overlay.mp4").exists()
    (out / "lanes.jsonl").write_text((out / "lanes.jsonl").read_text().replace("59.5", "58.5", 1))
    refused(video, out, "edited since")


def test_labels_saved_during_a_run_survive_and_so_do_its_results(model, video, out, monkeypatch):
    step = LaneDetector.step

    def meanwhile(*arguments):
        (out / "lanes.jsonl").write_text("mine")
        return step(*arguments)

    monkeypatch.setattr(LaneDetector, "step", meanwhile)
    with pytest.raises(InputError, match="results are in"):
        detect(video, out, model)
    (rescued,) = out.glob("results-*")
    assert (out / "lanes.jsonl").read_text() == "mine" and len(column(rescued, "red")) == 40


def test_a_failed_write_leaves_the_earlier_results(model, video, out, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    detect(video, out, model)
    before, threads = contents(out), threading.active_count()
    monkeypatch.setattr(VideoWriter, "write", full)
    with pytest.raises(OSError, match="No space"):
        detect(video, out, model)
    assert contents(out) == before and threading.active_count() == threads


class Camera:
    """Stands in for OpenCV's capture: after the first, frames come only when they are asked for."""

    def __init__(self, connected=True):
        self.levels, self.sent, self.released = queue.Queue(), 0, False
        self.isOpened, self.index = lambda: connected, None
        self.levels.put(1)

    def __call__(self, index):
        self.index = index
        return self

    def read(self):
        if self.sent:
            self.levels.task_done()
        self.sent = self.levels.get(timeout=30)
        return self.sent is not None, red(self.sent or 0)[..., ::-1].copy()

    def release(self):
        self.released = True


@pytest.mark.parametrize("unplugged", [False, True])
def test_a_camera_gives_its_newest_frame_until_it_is_stopped(model, out, monkeypatch, unplugged):
    camera, step = Camera(), LaneDetector.step

    def slow(*arguments):
        """Five frames arrive while the network works on one."""
        if camera.sent < 16:
            for level in range(camera.sent + 1, camera.sent + 6):
                time.sleep(0.01)
                camera.levels.put(level)
            camera.levels.join()
        else:
            if not unplugged:
                signal.raise_signal(signal.SIGINT)
            camera.levels.put(None)
        return step(*arguments)

    monkeypatch.setattr(cv2, "VideoCapture", camera)
    monkeypatch.setattr(LaneDetector, "step", slow)
    with pytest.raises(InputError, match="stopped.* 4 frames") if unplugged else nullcontext():
        detect("2", out, model)
    assert column(out, "red") == [1, 6, 11, 16] and camera.index == 2 and camera.released
    times = VideoFile(out / "overlay.mp4").times
    assert column(out, "dt")[1:] == pytest.approx(np.diff(times), abs=2e-3)
    assert min(np.diff(times)) >= 0.05


def test_a_missing_camera_is_an_error(model, out, monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", Camera(connected=False))
    with pytest.raises(InputError, match="Camera 0 cannot be opened"):
        detect(0, out, model)
    assert not out.exists()


def inspected(expression, *words):
    """The value of `expression` in a process that has just run the command line."""
    script = (
        "import atexit, json, os, pathlib, sys\n"
        "from lane_temporal.cli.app import main\n"
        f"atexit.register(lambda: print(json.dumps({expression})))\n"
        "main()"
    )
    clean = {key: value for key, value in os.environ.items() if key != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", script, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=clean)
    return json.loads(done.stdout.splitlines()[-1])


def test_nothing_heavy_is_imported_and_telemetry_is_off(model, tmp_path, video, out):
    heavy = "sorted({'av', 'numpy', 'torch'} & set(sys.modules))"
    both = f"[{heavy}, os.environ.get('ORT_DISABLE_TELEMETRY')]"
    image, options = save(tmp_path / "road.jpg", red(9)), ("--out", out, "--model", model)
    assert inspected(heavy, "detect", "--help") == []
    assert inspected(both, "detect", image, *options) == [["numpy"], "1"]
    assert inspected(both, "detect", video, *options) == [["av", "numpy"], "1"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_with_the_video(model, tmp_path, out):
    peak = "pathlib.Path('/proc/self/status').read_text().partition('VmHWM:')[2].split()[0]"
    videos = (film(tmp_path / f"{frames}.mp4", frames, (1280, 720)) for frames in (200, 2000))
    short, long = (
        int(inspected(peak, "detect", v, "--out", out, "--model", model)) for v in videos
    )
    assert long < 1.15 * short and long < 400_000


@pytest.mark.slow
def test_a_run_folder_gives_the_same_on_both_back_ends(tmp_path):
    import torch

    from lane_temporal.models.checkpoint import save as save_checkpoint
    from lane_temporal.models.table import build, card_of

    torch.manual_seed(0)
    every_row = Decoding(threshold=1e-9, apart=0)
    card = card_of("mobile-convgru", geometry=Grid(width=64, height=64), decoding=every_row)
    save_checkpoint(build(card), tmp_path / "model.safetensors")
    exported, eager = (LaneDetector(tmp_path, name, 1) for name in ("onnxruntime", "torch"))
    for image in np.random.default_rng(0).integers(0, 256, (5, 90, 160, 3), np.uint8):
        ours, theirs = ([lane.points for lane in d(image)] for d in (exported, eager))
        assert len(ours) == 6
        np.testing.assert_allclose(ours, theirs, atol=0.05)
