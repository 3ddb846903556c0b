"""Opening a large data set: the first time, again from the index, and by parsing its labels.

    python benchmarks/reading.py [FRAMES]

The labels are made up and the images are empty files, since opening decodes none.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from lane_temporal.core.jsonl import read_jsonl, to_line, write_jsonl
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.culane import read_lines
from lane_temporal.data.index import SETTLED_SECONDS
from lane_temporal.data.open import open_data

ROWS = np.arange(590.0, 280, -10)
LANES = Lanes(
    [Lane(np.c_[820 + s * (ROWS - 270), ROWS]) for s in (-2.9, -1.1, 1.1, 2.9)], (1640, 590)
)


def touch(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()


def culane(root: Path, frames: int):
    """Writes clips of 100 frames, and returns a function that parses every label."""
    text = "".join(" ".join(f"{v:g}" for v in lane.points.ravel()) + "\n" for lane in LANES)
    stems = [f"driver_0_30frame/{i // 100}.MP4/{i % 100 * 30:05}" for i in range(frames)]
    for stem in stems:
        touch(root / f"{stem}.jpg")
        (root / f"{stem}.lines.txt").write_text(text)
    touch(root / "list/train.txt")
    cut = frames // 400 * 300
    for split, part in ("train", stems[:cut]), ("test", stems[cut:]):
        (root / f"list/{split}.txt").write_text("".join(f"/{stem}.jpg\n" for stem in part))
    return lambda: sum(len(read_lines(root / f"{stem}.lines.txt")) for stem in stems)


def stills(root: Path, frames: int):
    """The worst case: every frame is a drive of its own."""
    names = [f"images/{i}.jpg" for i in range(frames)]
    for name in names:
        touch(root / name)
    write_jsonl(root / "lanes.jsonl", (to_line(LANES, image=name) for name in names))
    return lambda: sum(len(record.lanes) for record in read_jsonl(root / "lanes.jsonl"))


def seconds(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main(frames: int) -> None:
    print(f"{frames:,} frames, CPU seconds")
    for write in culane, stills:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["LANE_TEMPORAL_CACHE"] = f"{scratch}/cache"
            root = Path(scratch, "data")
            parsing = seconds(write(root, frames))
            time.sleep(SETTLED_SECONDS)
            first, again = seconds(open_data, root), seconds(open_data, root)
        print(
            f"{write.__name__:7} first {first:.2f}, again {again:.2f}; "
            f"parsing alone {parsing:.2f}, {parsing / again:.1f} times as long as reopening"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
