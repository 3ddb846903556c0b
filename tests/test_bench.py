"""`bench` and `doctor`. No test here depends on how long anything takes."""

import json
import os
import sys

import numpy as np
import pytest
from test_detect import CARD, film, probe
from test_models import stirred

from lane_temporal.core.files import InputError
from lane_temporal.deploy.bench import bench
from lane_temporal.deploy.parity import differences, sketches
from lane_temporal.deploy.power import gpu_watts
from lane_temporal.deploy.pytorch import Torch
from lane_temporal.deploy.timing import STAGES, Recomputing
from lane_temporal.models.checkpoint import save


def test_an_export_is_timed_by_stage_and_the_simulation_is_labelled(tmp_path, cli):
    model = probe(tmp_path / "é 1.onnx", card=CARD.model_copy(update={"memory": "cached"}))
    options = "--model", model, "--data", film(tmp_path / "a.mp4", 4), "--backend", "onnxruntime"
    measured, simulated = cli("bench", *options, "--frames", 5).stdout.split("Simulated, not")
    assert all(word in measured for word in (*STAGES, "p99", "cached", "recomputed"))
    assert [simulated.count(name) for name in ("desktop  ", "AGX Orin", "Orin Nano")] == [2, 2, 2]


@pytest.mark.slow
def test_a_checkpoint_is_timed_on_each_back_end_and_precision(tmp_path, cli):
    save(stirred("lite"), tmp_path / "model.safetensors")
    options = "--backend", "onnxruntime,torch", "--frames", 3, "--threads", 1, "--json"
    rows = json.loads(cli("bench", "--model", tmp_path, *options).stdout)
    ways = [(row["backend"], row["precision"]) for row in rows]
    assert ways[:4] == [*(("onnxruntime", p) for p in ("fp32", "fp16", "int8")), ("torch", "fp32")]
    assert rows[0]["timing"]["memory_mb"] < rows[3]["timing"]["memory_mb"], "only one loads torch"
    assert all(row["timing"]["p99"][stage] > 0 for row in rows for stage in STAGES)


def test_recomputed_history_gives_the_cached_answer():
    network = Torch(stirred("lite-convgru"), 1, "cpu")
    frames = [(np.roll(image, 9 * n, 1), t) for n, (image, t) in enumerate(sketches(8, (96, 64)))]
    assert differences(network, Recomputing(network), frames).largest()["pixels"] < 0.01


def test_what_cannot_be_timed_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorrt", None)
    model = probe(tmp_path / "probe.onnx")
    for options, cause in [
        ({"backends": ["tensorrt"]}, "cannot be imported"),
        ({"backends": ["onnxruntime", "torch"]}, "cannot be timed with torch"),
        ({"backends": ["tpu"]}, "no back end"),
        ({"precisions": ["fp32", "int4"]}, "no precision"),
        ({"frames": 0}, "from 1 to"),
        ({"data": tmp_path / "absent.mp4"}, "no such file"),
    ]:
        with pytest.raises(InputError, match=cause):
            bench(model, **options)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
def test_power_comes_from_each_gpu_that_tells_it(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho '[N/A]'; echo 71.25\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert gpu_watts() == {"GPU 1": 71.25}


@pytest.mark.slow
def test_doctor_tells_working_from_absent_and_broken(tmp_path, cli):
    (tmp_path / "broken.onnx").write_text("no")
    done = cli("doctor", "--json", "--model", tmp_path / "broken.onnx", ok=False)
    status = {finding["name"]: finding["status"] for finding in json.loads(done.stdout)}
    assert (status["video"], status["PyTorch"], status["ONNX Runtime"]) == ("ok", "ok", "failed")
    assert {status[name] for name in ("CUDA", "power", "Quarto")} <= {"ok", "absent"}
