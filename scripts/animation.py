"""Make the README's animation: the bundled model without and with its memory, on a generated drive.

    python scripts/animation.py [FILE.webp]

The drive is not picked by eye. The first nine development drives on a clear motorway each have one
side of the road covered for a while, and the one on which the memory gains the median F1 is shown.
"""

import sys
from pathlib import Path

import PIL.Image

from lane_temporal.core.draw import draw, sheet
from lane_temporal.core.files import atomic
from lane_temporal.data.conditions import Condition
from lane_temporal.data.generator.drives import CPU, generated_drives, render_frames
from lane_temporal.deploy.pytorch import Torch
from lane_temporal.deploy.stream import LaneDetector
from lane_temporal.metrics.summary import score_drives
from lane_temporal.models.card import BUNDLED
from lane_temporal.models.checkpoint import load, warm_start
from lane_temporal.models.table import build

SIZE, FPS, FRAMES, DRIVES = (400, 224), 12, 54, 9
TARGET = Path(__file__).parents[1] / "nbs/guide/memory.webp"


def detectors():
    """The same weights and post-processing on both sides."""
    weights = BUNDLED.with_suffix(".safetensors")
    remembering = load(weights)
    single = build(remembering.card.model_copy(update={"memory": "none"}))
    warm_start(single, weights)
    models = {"without memory": single, "with memory": remembering}
    return {name: LaneDetector(backend=Torch(m, device="cpu")) for name, m in models.items()}


def trial(drive, sides):
    """The memory's gain in F1 over the whole drive, and the frames side by side."""
    pixels = render_frames([(drive.pictures, n) for n in drive.numbers], SIZE, CPU) / 255
    pixels = Condition.named("covered-episode").apply(pixels, [(drive, n) for n in drive.numbers])
    images = (pixels * 255).round().byte().permute(0, 2, 3, 1).contiguous().numpy()
    found = [
        list(map(detector.fork(), images, drive.times, strict=True)) for detector in sides.values()
    ]
    single, remembering = (
        score_drives([drive], {drive.name: dict(enumerate(lanes))})["f1"] for lanes in found
    )
    print(f"{drive.name}: F1 {single:.2f} without memory, {remembering:.2f} with")
    captions = [f"Generated drive, {name}" for name in sides]
    frames = [
        sheet([draw(image, lanes, drive.labels[n].lanes) for lanes in both], 2, SIZE[0], captions)
        for n, image, *both in zip(drive.numbers, images, *found, strict=True)
    ]
    return remembering - single, drive.name, frames


def main(target):
    drives, sides = generated_drives("test", 400, FRAMES, SIZE, FPS), detectors()
    plain = [drive for drive in drives if drive.tags == {"motorway", "clear"}][:DRIVES]
    _, name, frames = sorted(trial(drive, sides) for drive in plain)[DRIVES // 2]
    first, *rest = map(PIL.Image.fromarray, frames)
    with atomic(target) as partial:
        for quality in 50, 40, 30, 20:
            film = {"save_all": True, "append_images": rest, "duration": 1000 // FPS}
            first.save(partial, quality=quality, **film)
            if partial.stat().st_size < 700_000:
                break
    print(f"{target.name}: {name}, {target.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else TARGET)
