"""What do long clips cost? CPU milliseconds a frame, on one thread, for generated drives.

python benchmarks/clips.py
"""

import os
import tempfile
import time

import cv2
import torch

from lane_temporal.data.augment import Augment
from lane_temporal.data.generator.drives import CPU, generated_drives
from lane_temporal.models.rows import Grid
from lane_temporal.models.table import card_of
from lane_temporal.training.batches import Batches
from lane_temporal.training.frames import fetch
from lane_temporal.training.recipe import Recipe


def milliseconds(work, frames: int) -> float:
    work()
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began) / frames


def loading(drives, losses=(), **augment) -> float:
    "Reading, labelling and augmenting 48-frame clips from the cache."
    settings = {"clip": 48, "truncate": 16, "strides": (1,), "whole": True, "supervise": "all"}
    recipe = Recipe(augment=Augment(**augment), losses=dict.fromkeys(losses, 1), **settings)
    batches = Batches(drives, card_of("mobile", geometry=Grid(width=256, height=160)), recipe, 1)

    def steps() -> None:
        for step in range(4):
            list(batches.pieces(batches.load(*batches.clips(step))))

    return milliseconds(steps, 4 * recipe.batch * 48)


if __name__ == "__main__":
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as os.environ["LANE_TEMPORAL_CACHE"]:
        drives, stills = generated_drives("train", 4, 70), generated_drives("train", 16, 1)
        plain = loading(drives)
        for name, cost in {
            "plain": plain,
            "occluders": loading(drives, occluders=1),
            "occluders, both targets": loading(drives, ("obstacles", "markings"), occluders=1),
            "travelling stills": loading(stills, travel=1),
        }.items():
            print(f"256x160, {name:<26}{cost:6.2f} ms{cost / plain:6.2f} times plain")

    lower, places = Grid(width=256, height=96, crop=(0, 0.5, 1, 1)), [(0, p) for p in range(30)]
    cut = milliseconds(lambda: fetch(drives, places, lower, CPU), 30)
    full = milliseconds(lambda: [*map(lower.prepare, drives[0].pictures.read(range(30)))], 30)
    print(
        f"Rendering a lower half at 256x96: {cut:.1f} ms, {full / cut:.1f} times full size's speed"
    )
