"""Does input hold training back? Frames a second from disk, against one constant batch.

    python benchmarks/training.py [--drives N] [MODEL ...]

The data is generated, and written as JPEG files in TuSimple's layout. The constant batch is
augmented once beforehand, so that its loop does nothing but the model's update. The two loops take
turns, at each model's published size, with the ELAS study's augmentation.
"""

import argparse
import copy
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch

from lane_temporal.data.open import open_data
from lane_temporal.models.table import build
from lane_temporal.studies.experiment import hardware
from lane_temporal.training.batches import Batches
from lane_temporal.training.recipe import Recipe
from lane_temporal.training.trainer import Trainer

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def seconds(work, steps: int) -> float:
    began = time.perf_counter()
    for _ in range(steps):
        work()
    return time.perf_counter() - began


def compare(name: str, drives) -> None:
    detector = build(name).to(DEVICE)
    # A tiny rate: a batch learned by heart gives denormal gradients, which would slow its loop.
    batches = Batches(drives, detector.card, Recipe(epochs=1000, rate=1e-9), 1, DEVICE)
    first_pass = len(batches.frames.places) / seconds(batches.frames.fill, 1)
    from_disk = Trainer(detector, batches)

    fixed, loaded = copy.copy(batches), batches.load(*batches.clips(0))
    pieces = list(batches.pieces(loaded))
    fixed.pieces = lambda _: pieces
    constant = Trainer(copy.deepcopy(detector), fixed)

    loops = from_disk.update, lambda: constant.learn([loaded])
    steps = max(1, round(1 / min(seconds(loop, 1) for loop in loops * 2)))
    times = [[seconds(loop, steps) for loop in loops] for _ in range(6)]
    disk, ideal = (
        6 * steps * 8 * batches.length / sum(column) for column in zip(*times, strict=True)
    )
    print(f"{name:<16}{disk:>10.1f}{ideal:>10.1f}{disk / ideal:>7.0%}{first_pass:>12.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "models", nargs="*", default=["mobile", "mobile-convgru", "lite", "lite-warped", "ufld"]
    )
    parser.add_argument("--drives", default="40")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        generate = [
            "data",
            "generate",
            data,
            "--layout",
            "tusimple",
            "--drives",
            given.drives,
            "--frames",
            "5",
        ]
        subprocess.run(
            [sys.executable, "-m", "lane_temporal", *generate], check=True, capture_output=True
        )
        print(hardware(DEVICE))
        print("frames a second  from disk  constant  ratio  first pass")
        for model in given.models:
            os.environ["LANE_TEMPORAL_CACHE"] = f"{scratch}/{model}"
            compare(model, open_data(data).splits["train"])
