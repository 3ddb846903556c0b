"""Make a finished `bundled` study the package's default model, and publish its runs.

lane-temporal run bundled && python scripts/bundle.py
"""

import shutil
from pathlib import Path

from lane_temporal.deploy.export import export
from lane_temporal.models.card import BUNDLED
from lane_temporal.models.checkpoint import load, save

STUDY = Path("runs/bundled-generated-full")
PUBLISHED = Path("runs/published") / STUDY.name
CHECKPOINT = BUNDLED.with_suffix(".safetensors")

save(load(STUDY / "sigma-lite/seed-1"), CHECKPOINT, half=True)
export(load(CHECKPOINT), BUNDLED.with_suffix(".onnx"), half=True)
shutil.rmtree(PUBLISHED, ignore_errors=True)
shutil.copytree(
    STUDY, PUBLISHED, ignore=shutil.ignore_patterns("*.safetensors", "predictions", ".*")
)
