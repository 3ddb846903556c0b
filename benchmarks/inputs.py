"""The inputs of features.py. Each function writes one, of a given size, into a new folder.

Four generated drives are rendered, and repeated until the input is large enough.
"""

import os
import random
import shutil
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import cv2
import nbformat
import numpy as np

from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.data.video import VideoWriter
from lane_temporal.report.example import invent_study
from lane_temporal.studies.assets import asset

SIZE, LENGTH, FPS = (640, 360), 20, 30


@cache
def scenes() -> list:
    """Each frame's picture and lanes, on roads that are drawn anew for every benchmark."""
    drives = generated_drives("train", 4, LENGTH, SIZE, FPS, random.randrange(5_000_000, 9_000_000))
    return [
        (image, drive.labels[n].lanes)
        for drive in drives
        for n, image in enumerate(drive.pictures.read(drive.numbers))
    ]


def nothing(folder: Path, size: int) -> None:
    """For a feature that makes its own input."""


def labelled(folder: Path, frames: int) -> None:
    """`data`, which holds JPEG files and their labels; noisy predictions; and a study of them."""
    labels, predictions, rng = [], [], np.random.default_rng()
    for k, (image, _) in enumerate(scenes()):
        cv2.imwrite(str(folder / f"{k}.jpg"), image[..., ::-1])
    for i, (k, (_, lanes)) in enumerate(islice(cycle(enumerate(scenes())), frames)):
        drive, frame = divmod(i, LENGTH)
        name = f"{drive}/{frame}.jpg"
        (folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        os.link(folder / f"{k}.jpg", folder / "data" / name)
        keys = {"drive": str(drive), "frame": frame, "time": frame / FPS, "image": name}
        moved = Lanes([Lane(lane.points + [rng.normal(0, 4), 0]) for lane in lanes], SIZE)
        labels.append(to_line(lanes, **keys))
        predictions.append(to_line(moved, **keys))
    write_jsonl(folder / "data/lanes.jsonl", labels)
    write_jsonl(folder / "predicted.jsonl", predictions)
    (folder / "study.yaml").write_text("{data: data, models: [sigma-lite], start: bundled}")


def video(folder: Path, frames: int) -> None:
    """`drive.mp4`."""
    with VideoWriter(folder / "drive.mp4", FPS) as writer:
        for image, _ in islice(cycle(scenes()), frames):
            writer.write(image)


def study(folder: Path, runs: int) -> None:
    """`runs/study`, with invented scores, and each page a differing copy of a published one."""
    seeds = min(7, runs // 2)
    made = invent_study(folder / "runs/study", [f"arm-{n}" for n in range(runs // seeds)], seeds)
    published = min(asset("runs/published").glob("*/analysis.ipynb")).parent
    shutil.copy(published / "analysis.ipynb", made)
    page = nbformat.read(min(published.glob("*/*/run.ipynb")), 4)
    page.cells.append(last := nbformat.v4.new_markdown_cell())
    for run in made.glob("*/seed-*"):
        last.source = f"{run.parent.name}, {run.name}"
        nbformat.write(page, run / "run.ipynb")
