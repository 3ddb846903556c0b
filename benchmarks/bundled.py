"""The figures of the bundled model's card that no study gives.

    python benchmarks/bundled.py REAL [--model M] [--only roads,covered,roadless,cuts,drift]

REAL holds the folders tusimple, motorway, overpass and forest. Every setting is a default.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from lane_temporal.core.lanes import Lanes
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.data.open import read_drives
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.metrics.summary import score_drives
from lane_temporal.studies.transfer import REAL, on_real


def roads(real, model):
    """What `detect` and then `score` give."""
    for name in REAL:
        found = on_real(real / name, model)
        scores = (f"{key} {value:.3f}" for key, value in found["scores"].items())
        print(name, *scores, f"of {found['frames']} frames")


def occluder(lines, side, kind, rng):
    """A function that hides all of `lines` in a frame. None of this is the training's code."""
    points = np.concatenate(lines)
    (left, top), right = points.min(0) - rng.uniform(25, 60, 2), points[:, 0].max() + 30
    mask = np.zeros((720, 1280), np.uint8)
    if kind % 3 == 0:  # A block, out to the frame's side
        x = (0, right) if side < 0 else (left, 1280)
        mask[int(top - rng.uniform(0, 300)) :, max(0, int(x[0])) : int(x[1])] = 1
    else:  # The lines' hull with a narrow or a wide margin, which is lopsided
        margins = rng.uniform(35, 70 if kind % 3 == 1 else 220, 2) * [-1, 1]
        taper = 0.4 + 0.6 * (points[:, 1:] - top) / (720 - top)
        spread = [points + [m, dy] * np.c_[taper, taper**0] for m in margins for dy in (-25, 40)]
        cv2.fillConvexPoly(mask, cv2.convexHull(np.concatenate(spread).astype(np.int32)), 1)
    colour = rng.integers(0, 256, 3)
    patches = cv2.resize(rng.integers(0, 256, (24, 40, 3), np.uint8), (1280, 720))
    grain = rng.integers(0, 256, (720, 1280, 3), np.uint8)
    fills = [
        lambda frame: np.full_like(frame, 15),
        lambda frame: np.full_like(frame, 235),
        lambda frame: np.zeros_like(frame) + colour.astype(np.uint8),
        lambda frame: np.zeros_like(frame) + frame[600, 640],  # The road's own colour
        lambda frame: patches,
        lambda frame: grain,
        lambda frame: cv2.resize(frame[150:430], (1280, 720)),  # Hills and sky
    ]
    return lambda frame: cv2.copyTo(fills[kind % 7](frame), mask, frame.copy())


def covered(real, model):
    """Recall of an ego line that has been wholly hidden for 1 to 2 s, after 1 s in view."""
    (drive,) = read_drives(real / "motorway")
    detector, rng, tries, recent = LaneDetector(model), np.random.default_rng(0), [], {}
    for n, frame in zip(drive.numbers, drive.pictures.read(drive.numbers), strict=True):
        recent[n] = frame, detector(frame, drive.times[n])
        recent.pop(n - 76, None)
        for line in drive.labels[n].lanes if n in drive.labels else ():
            since = max(1, n - rng.integers(25, 51))
            then = [
                a.points for k in range(since, n + 1) for a in recent[k][1] if a.slot == line.slot
            ]
            hide = occluder([line.points, *then], line.slot, len(tries), rng)
            blind = detector.fork()
            for k in range(max(0, since - 25), n + 1):
                lanes = blind(recent[k][0] if k < since else hide(recent[k][0]), drive.times[k])
            label = replace(drive.labels[n], lanes=Lanes([line], lanes.size))
            one = replace(drive.cut(n, n + 1), labels={n: label})
            tries.append(score_drives([one], {drive.name: {n: lanes}})["ego_recall"])
    print(f"covered line: recall {np.mean(tries):.3f} of {len(tries)} lines")
    return tries


def labelled_frames(real):
    for name in REAL:
        for drive in read_drives(real / name):
            yield from ((name, frame) for frame in drive.pictures.read(list(drive.labels)))


def roadless(real, model):
    """The share of pictures without a road that get a lane."""
    rng, detector = np.random.default_rng(0), LaneDetector(model)
    pictures = {
        "skies": [frame[: len(frame) // 4] for _, frame in labelled_frames(real)],
        "blank": [np.full((360, 640, 3), rng.integers(0, 256, 3), np.uint8) for _ in range(50)],
        "noise": [
            cv2.resize(rng.integers(0, 256, (360 // s, 640 // s, 3), np.uint8), (640, 360))
            for s in (1, 2, 4, 10, 30) * 10
        ],
    }
    for name, images in pictures.items():
        count = sum(bool(detector.fork()(image)) for image in images)
        print(f"roadless, {name}: {count} of {len(images)} get a lane")


def cuts(real, model):
    """F1 on the first frame after a cut between generated drives, and on that frame alone."""
    drives, detector = generated_drives("test", 300, 4, (640, 360)), LaneDetector(model)
    after, alone = {}, {}
    for drive in drives:
        first, *rest = drive.pictures.read(drive.numbers)
        after[drive.name], alone[drive.name] = {0: detector(first)}, {0: detector.fork()(first)}
        for frame in rest:
            detector(frame)
    firsts = [drive.cut(0, 1) for drive in drives]
    scores = (score_drives(firsts, found)["f1"] for found in (after, alone))
    print("first frame after a cut: F1 {:.3f}; as a still: {:.3f}".format(*scores))


def drift(real, model):
    """F1 with one state for 10,000 frames, and with a reset every 100, on generated drives."""
    drives = generated_drives("test", 2, 10_000, (256, 160))
    kept, reset = ({drive.name: {} for drive in drives} for _ in range(2))
    for drive in drives:
        long, short = LaneDetector(model), LaneDetector(model)
        for n, frame in enumerate(drive.pictures.read(drive.numbers)):
            if n % 100 == 0:
                short.reset()
            kept[drive.name][n], reset[drive.name][n] = long(frame), short(frame)
    scores = (score_drives(drives, found)["f1"] for found in (kept, reset))
    print("state carried: F1 {:.4f}; reset every 100 frames: {:.4f}".format(*scores))


PARTS = {part.__name__: part for part in (roads, covered, roadless, cuts, drift)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--only", default=",".join(PARTS))
    given = parser.parse_args()
    for part in given.only.split(","):
        PARTS[part](given.real, given.model)
