"""Every model exports faithfully, and `export` writes only what it has checked."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import numpy as np
import onnx
import pytest
import torch
from test_models import stirred

from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.data.video import VideoWriter
from lane_temporal.deploy import convert as converting
from lane_temporal.deploy.backends import PRECISIONS, OnnxRuntime
from lane_temporal.deploy.clips import clips_of
from lane_temporal.deploy.convert import REPORT, Report, convert, in_precision
from lane_temporal.deploy.engine import build_engine
from lane_temporal.deploy.export import graph_of, write_graph
from lane_temporal.deploy.gather import gathered
from lane_temporal.deploy.parity import differences, sketches
from lane_temporal.deploy.pytorch import Torch
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.models.card import BUNDLED
from lane_temporal.models.checkpoint import load
from lane_temporal.models.table import MODELS

FAMILIES = [("ufld-aligned", "int8"), ("lite-shift", "fp32"), ("sigma", "fp16")]
FAMILIES += [("sigma-lite", precision) for precision in PRECISIONS]


def traced(name):
    """A model's graph, whose making has left the model as it was."""
    torch.set_num_threads(1)
    detector = stirred(name)
    before = {key: value.clone() for key, value in detector.state_dict().items()}
    model = graph_of(detector)
    torch.testing.assert_close(detector.state_dict(), before, rtol=0, atol=0)
    return model.SerializeToString()


@pytest.fixture(scope="module")
def graph(request):
    """Graphs by name. Tracing is slow, so two processes trace those of the selected tests."""
    tests = (test for test in request.session.items if test.module is request.module)
    names = [test.callspec.params["name"] for test in tests if "graph" in test.fixturenames]
    pool = ProcessPoolExecutor(2, get_context("spawn"))
    jobs = {name: pool.submit(traced, name) for name in dict.fromkeys(names)}
    yield lambda name: onnx.ModelProto.FromString(jobs[name].result())
    pool.shutdown(cancel_futures=True)


def written(model, folder):
    write_graph(model, folder / "model.onnx")
    return folder / "model.onnx"


def clip(frames):
    """A swaying road whose colours drift, at an uneven rate."""
    time = 0
    for n, (image, _) in enumerate(sketches(frames, (192, 128))):
        time += (0.033, 0.04, 0.1)[n % 3]
        yield (image * (0.75 + 0.25 * np.sin(n / np.array([3, 5, 7])))).astype(np.uint8), time


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    with VideoWriter(tmp_path_factory.mktemp("drive") / "Férias 1.MP4", 30) as writer:
        for image, _ in sketches(30, (480, 270)):
            writer.write(image)
    return writer.path


@pytest.fixture
def bundled(monkeypatch):
    """The bundled detector, which is traced only once for all tests."""
    detector = load(BUNDLED.with_suffix(".safetensors"))
    monkeypatch.setattr(converting, "graph_of", lambda *_, **__: copy_of(with_logits()))
    return detector


@cache
def with_logits():
    return graph_of(load(BUNDLED.with_suffix(".safetensors")), logits=True)


def copy_of(model):
    return onnx.ModelProto.FromString(model.SerializeToString())


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_fp32_follows_pytorch_over_200_frames_of_carried_state(name, graph, tmp_path):
    exported = OnnxRuntime(written(graph(name), tmp_path), 1)
    found = differences(Torch(stirred(name), 1, "cpu"), exported, clip(200))
    gaps = found.largest()
    assert gaps["pixels"] < 0.05 and gaps["presence"] < 1e-3 and gaps.get("markings", 0) < 1e-3
    assert ("markings" in gaps) == (name == "sigma-lite")
    assert np.count_nonzero(found.frames["pixels"]) > 20, "rounding shows that lines were compared"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ufld-aligned", "sigma", "sigma-lite"])
def test_gathers_give_what_grid_sample_does(name, graph, tmp_path):
    plain = OnnxRuntime(written(graph(name), tmp_path), 1)
    other = gathered(graph(name))
    assert [
        "GridSample" in str([n.op_type for n in m.graph.node]) for m in (graph(name), other)
    ] == [1, 0]
    gaps = differences(plain, OnnxRuntime(written(other, tmp_path), 1), clip(12)).largest()
    assert gaps["pixels"] < 0.01 and gaps["presence"] < 1e-4


@pytest.mark.slow
@pytest.mark.parametrize(("name", "precision"), FAMILIES)
def test_each_family_runs_and_builds_an_engine(name, precision, graph, video, tmp_path):
    model = in_precision(graph(name), precision, clips_of(video, 1)[1])
    path = written(model, tmp_path)
    onnx.checker.check_model(path)
    network = OnnxRuntime(path, 1)
    assert network.precision == precision
    assert {part.type.tensor_type.elem_type for part in model.graph.output} == {1}, "all FP32"
    kinds = {tensor.data_type for tensor in model.graph.initializer}
    assert (onnx.TensorProto.FLOAT16 in kinds) == (precision == "fp16")
    assert (onnx.TensorProto.INT8 in kinds) == (precision == "int8")
    gaps = differences(Torch(stirred(name), 1, "cpu"), network, clip(6)).frames
    if precision != "int8":  # Random weights do not survive it; the bundled ones are tried below
        assert np.median(gaps["presence"]) < 0.05
    trt = pytest.importorskip("tensorrt_rtx", reason="`make test-full` installs tensorrt-rtx")
    assert len(build_engine(trt, path)) > path.stat().st_size / 8


@pytest.mark.slow
def test_the_command_writes_an_int8_file_that_detect_takes(video, tmp_path, cli):
    done = cli("export", "bundled", "--out", tmp_path / "é 1", "--precision", "INT8")
    (path,) = (tmp_path / "é 1").iterdir()
    assert done.stdout.splitlines()[-1] == str(path) and path.name == f"{BUNDLED.name}-int8.onnx"
    model = onnx.load(path)
    report = json.loads({entry.key: entry.value for entry in model.metadata_props}[REPORT])
    assert (report["data"], report["frames"]) == ("generated drives", 240)
    assert report["f1"] >= report["f1_torch"] - 0.01 > 0.5 and report["largest"]["logits"] > 0
    assert "logits" not in [output.name for output in model.graph.output]
    assert b"site-packages" not in path.read_bytes()
    tensors = {
        tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in model.graph.initializer
    }
    zeros = [tensors[node.input[2]] for node in model.graph.node if "uantizeLinear" in node.op_type]
    assert len(zeros) > 20 and all(zero.dtype == np.int8 and not zero.any() for zero in zeros)
    cli("detect", video, "--out", tmp_path / "lanes", "--model", path.parent, "--no-overlay")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mobile-convgru"])
def test_calibration_sees_the_states_of_a_sequence(name, graph, video, monkeypatch):
    monkeypatch.setattr(converting, "quantised", lambda model, steps: seen.extend(steps) or model)
    seen, (sequence,) = [], clips_of(video, 1)[1]
    in_precision(graph(name), "int8", [sequence, sequence])
    assert [bool(step["state_0"].any()) for step in seen] == [False, True, True, True, True] * 2
    assert [step["dt"].item() for step in seen[:2]] == pytest.approx([0, 1 / 30], abs=1e-4)


def test_labels_decide_the_loss_where_there_are_any(bundled, video, tmp_path):
    (tmp_path / "drive.mp4").write_bytes(video.read_bytes())
    camera = LaneDetector(threads=1)
    found = (camera(*frame) for frame in sketches(30, (480, 270)))
    write_jsonl(tmp_path / "lanes.jsonl", (to_line(a, frame=n) for n, a in enumerate(found)))
    report = convert(bundled.train(), tmp_path / "out" / "model.onnx", "fp16", tmp_path)
    assert report.f1 > 0.8 and report.loss == report.f1_torch - report.f1 and bundled.training


def test_an_export_that_loses_lanes_is_refused(bundled, video, tmp_path, monkeypatch):
    def spoiled(model):
        kernel = next(tensor for tensor in model.graph.initializer if len(tensor.dims) == 4)
        kernel.raw_data = bytes(len(kernel.raw_data))
        return model

    monkeypatch.setattr(converting, "halved", spoiled)
    (path := tmp_path / "model.onnx").write_text("earlier")
    with pytest.raises(InputError, match=r"loses (0\.[1-9]|1\.0).*nothing was written"):
        convert(bundled, path, "fp16", video)
    assert path.read_text() == "earlier" and list(tmp_path.iterdir()) == [path]


def test_data_without_lanes_proves_nothing(bundled, tmp_path):
    with VideoWriter(tmp_path / "black.mp4") as writer:
        for _ in range(6):
            writer.write(np.zeros((90, 160, 3), np.uint8))
    with pytest.raises(InputError, match="finds no lanes in black.mp4"):
        convert(bundled, tmp_path / "model.onnx", "fp16", writer.path)


@pytest.mark.parametrize(
    ("f1_torch", "f1", "agreement", "loss"),
    [(0.9, 0.88, 1, 0.02), (0.9, 0.91, 0.9, -0.01), (0.008, 0, 0.7, 0.3), (None, None, 0.7, 0.3)],
)
def test_the_loss(f1_torch, f1, agreement, loss):
    rest = {"precision": "int8", "data": "x", "frames": 1, "lines": 1, "largest": {}}
    assert Report(f1_torch=f1_torch, f1=f1, agreement=agreement, **rest).loss == pytest.approx(loss)


def test_mistakes_are_refused_before_any_work(tmp_path, cli):
    (tmp_path / "file").touch()
    for words, cause in [
        (("bundled", "--out", tmp_path, "--precision", "int4"), "choose from fp32, fp16, int8"),
        ((BUNDLED.with_suffix(".onnx"), "--out", tmp_path), "needs a checkpoint"),
        (("bundled", "--out", tmp_path / "file"), "must be a folder"),
    ]:
        assert cause in cli("export", *words, ok=False).stderr
    (tmp_path / "one.jpg").touch()
    for name, cause in {
        "absent": "no such",
        "file": "not a video",
        "one.jpg": "few",
        "": "few",
    }.items():
        with pytest.raises(InputError, match=cause):
            clips_of(tmp_path / name, 240)
