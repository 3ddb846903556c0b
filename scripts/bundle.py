"""Make a finished `bundled` study the package's default model, and publish its run.

lane-temporal run bundled && python scripts/bundle.py
"""

import shutil
from pathlib import Path

from lane_temporal.deploy.export import export
from lane_temporal.models.card import WEIGHTS
from lane_temporal.models.checkpoint import load, save

STUDY = Path("runs/bundled-generated-full")
PUBLISHED = Path("runs/published") / STUDY.name

save(load(STUDY / "mobile/seed-1"), WEIGHTS / "mobile.safetensors", half=True)
export(load(WEIGHTS / "mobile.safetensors"), WEIGHTS / "mobile.onnx", half=True)
shutil.rmtree(PUBLISHED, ignore_errors=True)
shutil.copytree(
    STUDY, PUBLISHED, ignore=shutil.ignore_patterns("*.safetensors", "predictions", ".*")
)
