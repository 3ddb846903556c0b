"""Streaming `sigma` beside a literal eager reading of its paper, `omr` and `eigen`, NMS included.

    python benchmarks/sigma.py [--model CHECKPOINT]

All take turns on the same generated frames. Each figure is the median of the frames after the
first eight, when the memory is full. It needs an idle machine, but for `--threads 1`, which counts
CPU time. The exit status is 1 if the lanes differ.

Without a checkpoint the size is 384×640 and the weights are random, but for two layers that are
fitted to four lines painted on these very frames; see `posed` in tests/literal.py. A `sigma`
checkpoint runs at its own size, without `snap` and `pool`, which the paper does not have. The
other models get its base, and `omr` an aggregator that is random and turned down.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pandas as pd
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from lane_temporal.deploy.backends import OnnxRuntime
from lane_temporal.deploy.export import export
from lane_temporal.deploy.overlap import cores
from lane_temporal.deploy.pytorch import Torch
from lane_temporal.models.checkpoint import load
from lane_temporal.models.table import build, card_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import literal  # noqa: E402

COLUMNS = ["GFLOPs", "network fps", "end-to-end fps", "M after the encoder", "M in the aggregator"]
QUOTED = {"omr": [54.6, 215.96, 141.15, 7.15, 3.54], "sigma": [27.1, 118.79, 96.74, 3.96, 0.35]}


def family(source):
    """The models to compare, on the weights of one `sigma`."""
    card, models = source.card, {}
    base = {"geometry": card.geometry, "eigen": card.eigen.model_copy(update={"snap": 0})}
    for name, scan in ("sigma", "window"), ("sigma, carried", "carried"):
        options = card.sigma.model_copy(update={"scan": scan, "pool": 1})
        models[name] = build(card_of("sigma", **base, window=card.window, sigma=options))
    models |= {name: build(card_of(name, **base)) for name in ("omr", "eigen")}
    for model in models.values():
        model.eval().requires_grad_(False).load_state_dict(source.state_dict(), strict=False)
    for weights in models["omr"].fusion.lstm[-1].parameters():
        weights.mul_(0.02)
    return models


def streamed(backend):
    state = backend.start

    def step(frame):
        nonlocal state
        results, state = backend.step(frame.numpy(), 1 / 30, state)
        return literal.lanes_of(results["points"], results["presence"], frame.shape[1])

    return step


def timed(function, clock, seconds):
    """`function`, adding the time of each call to the list `seconds`."""

    def call(*arguments):
        started, result = clock(), function(*arguments)
        seconds.append(clock() - started)
        return result

    return call


def gflops(detector, frame):
    """Twice the multiply-adds of one step, after the encoder and the obstacle head."""
    frame = literal.as_input(frame[None])
    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        detector.obstacle_logits(maps := detector.see(frame))
        before, obstacles = counter.get_total_flops(), counter.get_flop_counts()["Classifier"]
        detector.remember(maps, detector.start(1), torch.zeros(1))
    return (counter.get_total_flops() - before - sum(obstacles.values())) / 1e9


def table_3(models, frame, whole, suppression):
    rows = {}
    for name in "omr", "sigma", "sigma, carried":
        model, seconds = models[name], whole[name, "PyTorch"]
        aggregator = model.fusion.lstm if name == "omr" else model.fusion
        parts = [model.fusion, model.head], [aggregator]
        sizes = [sum(p.numel() for m in part for p in m.parameters()) / 1e6 for part in parts]
        rows[name] = [gflops(model, frame), 1 / (seconds - suppression[name]), 1 / seconds, *sizes]
    rows |= {f"{name}, as quoted (RTX 4090)": row for name, row in QUOTED.items()}
    return pd.DataFrame(rows, COLUMNS).T.round(2).to_string()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", type=Path, help="a checkpoint of sigma")
    parser.add_argument("--frames", type=int, default=13, help="9 or more")
    parser.add_argument("--threads", type=int, default=cores())
    parser.add_argument("--no-onnx", action="store_true", help="skip ONNX Runtime and its exports")
    given = parser.parse_args()
    source = given.model and load(given.model)
    if given.frames < 9 or (source and source.card.model != "sigma"):
        parser.error("give a checkpoint of sigma, and 9 frames or more")
    torch.set_num_threads(given.threads)
    clock = process_time if given.threads == 1 else perf_counter
    card = source.card if source else card_of("sigma")
    frames, targets = literal.generated(card.geometry, given.frames, painted=not source)
    models = family(source or literal.posed(card, frames[::3], targets[::3]))

    reading, suppressing = literal.Sigma.like(models["sigma"]), defaultdict(list)
    runs = {("literal", "PyTorch"): lambda frame: reading(literal.as_input(frame[None])).lanes}
    for name, model in models.items():
        backend = Torch(model, given.threads, "cpu")
        head = backend._module.detector.head
        head.suppress = timed(head.suppress, clock, suppressing[name])
        runs[name, "PyTorch"] = streamed(backend)
        if not given.no_onnx:
            with tempfile.TemporaryDirectory() as folder:
                export(model, path := Path(folder) / "model.onnx")
                runs[name, "ONNX Runtime"] = streamed(OnnxRuntime(path, given.threads))
    seconds, lanes = defaultdict(list), defaultdict(list)
    for frame in frames:
        for key, run in runs.items():
            lanes[key].append(timed(run, clock, seconds[key])(frame))
    whole, nms = ({k: np.median(v[8:]) for k, v in d.items()} for d in (seconds, suppressing))

    width, slow, same = card.geometry.width, ("literal", "PyTorch"), True
    print(f"{card.geometry.height}×{width}, {given.threads} CPU threads, generated frames")
    for (name, engine), time in whole.items():
        found = sum(map(len, lanes[name, engine])) / len(frames)
        print(f"{name:15}{engine:13}{1000 * time:7.1f} ms a frame, {found:.1f} lanes")
    for name, engine in (key for key in runs if key[0].startswith("sigma")):
        ratios = [whole[key] / whole[name, engine] for key in (slow, ("omr", engine))]
        print(f"\n{name}, {engine}: {ratios[0]:.2f} times the literal reading's speed (target 2),")
        print(f"  {ratios[1]:.2f} times omr's (target 1; the paper's is 0.69)")
        if name == "sigma":  # The carried form is another model
            pairs = list(zip(lanes[name, engine], lanes[slow], strict=True))
            total = sum(max(map(len, pair)) for pair in pairs)
            exact, near = (sum(literal.shared(*p, width, px) for p in pairs) for px in (0.1, 2))
            print(f"  Of {total} lanes, {exact} are the literal's to 0.1 px, and {near} to 2 px")
            same &= near >= 0.9 * total > 0
    print(f"\nTable 3, in PyTorch\n{table_3(models, frames[0], whole, nms)}")
    print("Our speeds include the encoder, and our GFLOPs the attention.")
    sys.exit(None if same else "Fewer than nine lanes in ten are the same, or there are none.")


if __name__ == "__main__":
    main()
