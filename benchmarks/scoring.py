"""CULane scoring beside the official method, and `score` on a test set of CULane's size.

    python benchmarks/scoring.py [--frames 35000]

The lanes are the generated ones of tests/golden. Linux or macOS.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from lane_temporal.core.drive import Drive, Label
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.metrics.curves import natural
from lane_temporal.metrics.matching import culane_pairs
from lane_temporal.metrics.summary import score_drives

GOLDEN = Path(__file__).parents[1] / "tests/golden/culane.json.gz"
FRAMES = json.loads(gzip.decompress(GOLDEN.read_bytes()))["suites"][0]["frames"]
SIZE = (1640, 590)
CANVASES = np.zeros((3, 590, 1640), np.uint8)


def on_canvases(truth, predicted, segments):
    """Hits by the official method: both lanes of every pair are drawn on blank images.

    The C++ program draws `segments`, each a line with two caps. One polyline gives the same pixels
    sooner. Either way, splines and canvases are made once here, which that program does not do.
    """

    def paths(lanes):
        return [np.ascontiguousarray(natural([a.points])[0].T) for a in lanes if len(a.points) > 1]

    def draw(path, canvas):
        canvas.fill(0)
        lines = np.stack([path[:-1], path[1:]], 1) if segments else [path]
        return cv2.polylines(canvas, lines, False, 1, 30)

    def overlap(a, b):
        a, b = draw(a, CANVASES[0]), draw(b, CANVASES[1])
        both = cv2.countNonZero(cv2.bitwise_and(a, b, CANVASES[2]))
        return both / max(cv2.countNonZero(a) + cv2.countNonZero(b) - both, 1)

    true, guessed = paths(truth), paths(predicted)
    iou = np.reshape([overlap(a, b) for a in true for b in guessed], (len(true), len(guessed)))
    return sum(iou[pair] > 0.5 for pair in culane_pairs(iou))


def side_by_side():
    truth, predicted = (
        [Lanes(map(Lane, f[k] or []), SIZE) for f in FRAMES] for k in ("gt", "pred")
    )
    numbers = range(len(FRAMES))
    drive = Drive("a", numbers, numbers, None, dict(enumerate(map(Label, truth))))

    def ours():
        return score_drives([drive], {"a": dict(enumerate(predicted))}, "culane")["tp"]

    def official(segments):
        return lambda: sum(
            map(partial(on_canvases, segments=segments), truth, predicted, strict=True)
        )

    methods = {
        "canvases, segments": official(True),
        "canvases, polylines": official(False),
        "runs, first call": ours,
        "runs": ours,
    }
    rates = []
    for name, method in methods.items():
        start = time.process_time()
        hits = method()
        rates.append(len(FRAMES) / (time.process_time() - start))
        print(f"{name:20}{rates[-1]:6.0f} frames/CPU-s {rates[-1] / rates[0]:5.1f}x  {hits} hits")


def write_test_set(folder, count):
    names = [f"driver_1_30frame/{n // 100:04}.MP4/{n % 100 * 30:05}" for n in range(count)]
    for side in "gt", "pred":
        for n, name in enumerate(names):
            path = folder / side / f"{name}.lines.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            # Each repeat is shifted, so that no frame is seen twice.
            shift = n // len(FRAMES) * 0.37
            lanes = FRAMES[n % len(FRAMES)][side] or []
            path.write_text(
                "".join(" ".join(f"{x + shift:.2f} {y}" for x, y in a) + "\n" for a in lanes)
            )
    (folder / "gt/list").mkdir()
    (folder / "gt/list/test.txt").write_text("".join(f"/{name}.jpg\n" for name in names))


def command(count):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_test_set(folder, count)
        words = ["score", folder / "gt", folder / "pred", "--protocol", "culane", "--json"]
        environment = os.environ | {"LANE_TEMPORAL_CACHE": str(folder / "cache")}
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", "lane_temporal", *words], stdout=subprocess.PIPE, env=environment
        )
        frames = json.load(child.stdout)["frames"]
        usage = os.wait4(child.pid, 0)[2]
        wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"score, {frames:6} frames: {wall:5.1f} s, {cpu:5.1f} CPU-s, peak {peak:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--frames", type=int, default=35000, help="0 skips the command")
    frames = parser.parse_args().frames
    cv2.setNumThreads(1)
    for count in (frames // 10, frames) if frames else ():
        command(count)
    side_by_side()
