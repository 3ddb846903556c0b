"""The GPU back ends against stand-ins that keep the rules of CUDA and TensorRT, and on a GPU."""

import ctypes
import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from enum import IntEnum
from importlib.util import find_spec
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import numpy as np
import pytest
import torch
from test_detect import probe, readings, red
from test_models import stirred
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from lane_temporal.core.files import InputError, cache_folder
from lane_temporal.deploy.backends import OnnxRuntime, import_onnxruntime, open_backend
from lane_temporal.deploy.doctor import checks, examine
from lane_temporal.deploy.export import Streaming
from lane_temporal.deploy.parity import differences, sketches, verify
from lane_temporal.deploy.pytorch import Torch, halve_encoder
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.models.table import MODELS

Status = IntEnum("Status", {"cudaSuccess": 0, "cudaErrorNoDevice": 100, "cudaErrorCapture": 901})
OK = Status.cudaSuccess


class Cuda:
    """CUDA's runtime on host memory. As on a GPU, nothing happens until the stream is awaited."""

    cudaStreamNonBlocking = 1
    cudaMemcpyKind = SimpleNamespace(cudaMemcpyDefault=4)
    cudaStreamCaptureMode = SimpleNamespace(cudaStreamCaptureModeThreadLocal=1)

    def __init__(self):
        self.gpu, self.memory, self.queue, self.capture = b"Stand-in", {}, [], None
        self.launches = self.transferred = 0
        self.cudaStreamDestroy = self.cudaGraphDestroy = lambda _: (OK,)
        self.cudaGraphExecDestroy = self.cudaGetLastError = lambda *_: (OK,)
        self.cudaStreamCreateWithFlags = lambda flags: (OK, 7)
        self.cudaGraphInstantiate = lambda graph, flags: (OK, graph)

    def holds(self, address, size):
        return any(a <= address and address + size <= a + n for a, (n, _) in self.memory.items())

    def put(self, stream, work):
        assert stream == 7
        (self.queue if self.capture is None else self.capture).append(work)
        return (OK,)

    def cudaGetDeviceProperties(self, device):
        found = SimpleNamespace(name=self.gpu, major=8, minor=7)
        return (OK, found) if self.gpu else (Status.cudaErrorNoDevice, None)

    def cudaMalloc(self, size):
        junk = np.full(size + 256, 255, np.uint8)
        address = -(-junk.ctypes.data // 256) * 256
        self.memory[address] = size, junk
        return OK, address

    def cudaFree(self, address):
        del self.memory[address]

    def cudaMemsetAsync(self, address, value, size, stream):
        assert self.holds(address, size)
        return self.put(stream, lambda: ctypes.memset(address, value, size))

    def cudaMemcpyAsync(self, target, source, size, kind, stream):
        sides = self.holds(target, size) + self.holds(source, size)
        assert sides
        self.transferred += sides == 1
        return self.put(stream, lambda: ctypes.memmove(target, source, size))

    def cudaStreamSynchronize(self, stream):
        assert self.capture is None
        while self.queue:
            self.queue.pop(0)()
        return (OK,)

    def cudaStreamBeginCapture(self, stream, mode):
        self.capture = []
        return (OK,)

    def cudaStreamEndCapture(self, stream):
        graph, self.capture = self.capture, None
        return (OK, graph) if graph else (Status.cudaErrorCapture, None)

    def cudaGraphLaunch(self, graph, stream):
        self.launches += 1
        return self.put(stream, lambda: [work() for work in graph])


class Engine:
    """An engine and its context: ONNX Runtime, on the memory at the addresses that it was given."""

    device_memory_size_v2 = 1000

    def __init__(self, plan, cuda, trt):
        self.session, self.cuda, self.trt = import_onnxruntime().InferenceSession(plan), cuda, trt
        parts = *self.session.get_inputs(), *self.session.get_outputs()
        self.shapes = {part.name: tuple(part.shape) for part in parts}
        self.get_tensor_name, self.num_io_tensors = list(self.shapes).__getitem__, len(parts)
        self.create_execution_context, self.tensors = lambda: self, {}

    def set_tensor_address(self, name, address):
        kind = np.dtype((np.uint8 if name == "frame" else np.float32, self.shapes[name]))
        assert address % 256 == 0 and self.cuda.holds(address, kind.itemsize)
        memory = (ctypes.c_char * kind.itemsize).from_address(address)
        self.tensors[name] = np.frombuffer(memory, kind)[0]

    def run(self):
        given = {part.name: self.tensors[part.name] for part in self.session.get_inputs()}
        results = self.session.run(None, given)
        for part, result in zip(self.session.get_outputs(), results, strict=True):
            self.tensors[part.name][...] = result + self.trt.error * (part.name == "points")

    def execute_async_v3(self, stream):
        if self.cuda.capture is not None and not self.trt.capturable:
            return False
        return self.cuda.put(stream, self.run) == (OK,)


@pytest.fixture
def gpu(monkeypatch, tmp_path):
    """Stand-ins in place of both modules. A plan is the ONNX file itself, after a header."""
    cuda, trt = Cuda(), MagicMock(__version__="10.3.0", error=0, capturable=True)
    trt.NetworkDefinitionCreationFlag = SimpleNamespace()
    trt.Builder().build_serialized_network.side_effect = lambda *_: (
        b"plan" + trt.OnnxParser().parse.call_args.args[0]
    )
    trt.Runtime().deserialize_cuda_engine = lambda plan: (
        Engine(plan[4:], cuda, trt) if plan.startswith(b"plan") else None
    )
    monkeypatch.setitem(sys.modules, "tensorrt", trt)
    monkeypatch.setitem(sys.modules, "cuda.bindings.runtime", cuda)
    monkeypatch.setenv("LANE_TEMPORAL_CACHE", str(tmp_path / "cache"))
    model = probe(tmp_path / "probe.onnx")
    return SimpleNamespace(cuda=cuda, trt=trt, open=lambda: LaneDetector(model, "tensorrt"))


@pytest.mark.parametrize("capturable", [True, False])
def test_tensorrt_keeps_each_cameras_state_on_the_device(gpu, capturable):
    def watch(level):
        camera = detector.fork()
        return [readings(camera(red(level), n / 10)) for n in range(30)]

    gpu.trt.capturable = capturable
    with nullcontext() if capturable else pytest.warns(UserWarning, match="no CUDA graph"):
        detector = gpu.open()
    gpu.cuda.transferred = gpu.cuda.launches = 0
    with ThreadPoolExecutor(3) as pool:
        for level, seen in zip((50, 100, 150), pool.map(watch, (50, 100, 150)), strict=True):
            assert seen[1:] == [{"red": level, "memory": n, "dt": 0.1} for n in range(1, 30)]
    assert (gpu.cuda.transferred, gpu.cuda.launches) == (2 * 90, 90 * capturable)
    assert len(gpu.cuda.memory) <= 5 + 2 * 3


def test_tensorrt_frees_its_memory(gpu):
    gpu.open()(red(9))
    gc.collect()
    assert not gpu.cuda.memory


def test_engines_are_cached_by_gpu_and_version(gpu):
    def builds():
        assert readings(gpu.open()(red(9)))["red"] == 9
        return gpu.trt.Builder().build_serialized_network.call_count

    assert builds() == builds() == 1
    next(cache_folder("engines").iterdir()).write_text("damaged")
    assert builds() == builds() == 2
    gpu.cuda.gpu = b"Another"
    assert builds() == 3
    gpu.trt.__version__ = "11.4.0"
    assert builds() == builds() == 4


@pytest.mark.parametrize(("flags", "expected"), [({"STRONGLY_TYPED": 1}, 2), ({}, 0)])
def test_networks_are_strongly_typed_without_precision_flags(gpu, flags, expected):
    gpu.trt.NetworkDefinitionCreationFlag = SimpleNamespace(**flags)
    gpu.open()
    gpu.trt.Builder().create_network.assert_called_once_with(expected)
    gpu.trt.Builder().create_builder_config().set_flag.assert_not_called()


def test_an_engine_that_computes_wrongly_is_refused_and_not_kept(gpu):
    gpu.trt.error = 0.02
    with pytest.raises(InputError, match="engine differs from the CPU's result by 0.64 px"):
        gpu.open()
    assert not list(cache_folder("engines").iterdir())


def test_a_missing_gpu_or_tensorrt_is_an_error(gpu, monkeypatch):
    gpu.cuda.gpu = None
    with pytest.raises(InputError, match="cudaErrorNoDevice"):
        gpu.open()
    monkeypatch.setitem(sys.modules, "tensorrt", None)
    with pytest.raises(InputError, match=r"lane-temporal\[tensorrt\]"):
        gpu.open()


def test_doctor_runs_the_bundled_model_on_tensorrt(gpu):
    gpu.trt.__spec__ = SimpleNamespace()
    (finding,) = examine({"TensorRT": checks()["TensorRT"]})
    assert finding.status == "ok" and "10.3.0 on the Stand-in; within 0 px" in finding.detail


def test_the_stand_in_is_called_as_the_real_runtime_can_be(gpu, monkeypatch):
    monkeypatch.delitem(sys.modules, "cuda.bindings.runtime")
    real = pytest.importorskip("cuda.bindings.runtime")
    assert [
        name for name in dir(Cuda()) if name.startswith("cuda") and not hasattr(real, name)
    ] == []
    assert real.cudaMemcpyKind.cudaMemcpyDefault == 4 and not real.cudaError_t.cudaSuccess
    assert real.cudaStreamCaptureMode.cudaStreamCaptureModeThreadLocal == 1


class Tape(TorchDispatchMode):
    """A CUDA graph on the CPU: it repeats the recorded kernels on the recorded memory."""

    def __init__(self):
        super().__init__()
        self.kernels = []

    def __torch_dispatch__(self, kernel, types, arguments=(), keys=None):
        name = kernel.__name__.partition(".")[0]
        assert name not in ("_local_scalar_dense", "nonzero", "lift_fresh"), "needs the host"
        result = kernel(*arguments, **keys or {})
        if not kernel.is_view:
            self.kernels.append((kernel, arguments, keys or {}, result))
        return result

    def replay(self):
        for kernel, arguments, keys, result in self.kernels:
            fresh = tree_leaves(kernel(*arguments, **keys))
            for fixed, value in zip(tree_leaves(result), fresh, strict=True):
                fixed.copy_(value)


@pytest.fixture
def taped(monkeypatch):
    @contextmanager
    def recording(graph, **_):
        with monkeypatch.context() as patch, graph:
            patch.setattr(torch.Tensor, "is_cpu", False)
            yield

    monkeypatch.setattr(torch.cuda, "CUDAGraph", Tape)
    monkeypatch.setattr(torch.cuda, "graph", recording)
    monkeypatch.setattr(torch.cuda, "stream", nullcontext)
    for name in "Stream", "current_stream", "get_sync_debug_mode", "set_sync_debug_mode":
        monkeypatch.setattr(torch.cuda, name, MagicMock())


@pytest.mark.parametrize(
    "name",
    [
        name if name == "sigma-lite" else pytest.param(name, marks=pytest.mark.slow)
        for name in MODELS
    ],
)
def test_a_recorded_step_repeats_the_eager_one_for_each_camera(name, taped):
    eager, fast = Torch(stirred(name), 1, "cpu"), Torch(stirred(name), 1, "cpu", fast=True)
    halve_encoder(eager._module.detector.to(memory_format=torch.channels_last))
    states = {(side, camera): side.start for side in (eager, fast) for camera in (0, 1)}
    for n, (image, _) in enumerate(sketches(4, (96, 64))):
        found, view = [], np.roll(image, 20 * n, 1)
        for side in eager, fast:
            results, states[side, n % 2] = side.step(view, 0.03 * n, states[side, n % 2])
            found.append(results)
        for key, expected in found[0].items():
            np.testing.assert_allclose(found[1][key], expected, atol=1e-4)
    assert all(part.dtype == torch.float32 for part in states[fast, 0])


def test_a_step_that_waits_for_the_host_runs_unrecorded(taped, monkeypatch):
    def waiting(*arguments):
        if torch.cuda.set_sync_debug_mode.call_args == call("error"):
            raise RuntimeError("called a synchronizing CUDA operation")
        return step(*arguments)

    step = Streaming.step
    monkeypatch.setattr(Streaming, "step", waiting)
    with pytest.warns(UserWarning, match="no CUDA graph"):
        detector = LaneDetector(backend=Torch(stirred("lite"), 1, "cpu", fast=True))
    assert detector(red(9)).size == (400, 120)


def test_the_fast_path_keeps_the_bundled_models_lanes(taped):
    slow, fast = Torch(None, 1, "cpu"), Torch(None, 1, "cpu", fast=True)
    gaps = differences(slow, fast, sketches(2)).largest()
    assert 0 < gaps["pixels"] < 0.5 and gaps["presence"] < 0.05


@pytest.mark.slow
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("backend", ["torch", "tensorrt"])
def test_on_a_gpu_the_bundled_model_follows_the_cpu(backend):
    if not find_spec(backend):
        pytest.skip("needs the tensorrt extra")
    assert verify(OnnxRuntime(None), open_backend(None, backend, None), backend)
