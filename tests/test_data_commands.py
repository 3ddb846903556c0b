"""`data generate` and `data check`."""

import json

import numpy as np
import pytest

from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data import generate as generation
from lane_temporal.data.generate import generate
from lane_temporal.data.images import read_image
from lane_temporal.data.open import open_data, read_source
from lane_temporal.data.video import VideoWriter
from lane_temporal.data.writers import LAYOUTS
from lane_temporal.studies.check import check_data


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_generated_layout_passes_its_check(layout, tmp_path):
    drives = None if layout == "elas" else 4
    total = generate(tmp_path, layout, drives, frames=1, size=(256, 144))
    findings = check_data(tmp_path)
    assert findings.usable and findings.layout == layout and findings.sheet
    assert findings.counts["frames"] == total and findings.best_f1["mobile"] > 0.8


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_default_amount_is_ready_for_a_study(layout, tmp_path):
    generate(tmp_path, layout, size=(96, 64))
    counts = open_data(tmp_path).counts()
    assert all(counts[split]["labelled"] >= 8 for split in ("train", "val", "test"))


def test_seeds_repeat_and_differ(tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        generate(tmp_path / name, "culane", 3, 1, (64, 64), seed)
    a, b, c = (read_source(tmp_path / name).fingerprint for name in "abc")
    assert a == b != c


def test_an_interrupted_generation_leaves_nothing(tmp_path, monkeypatch):
    drives = generation._drives

    def interrupted(split, *arguments):
        if split == "test":
            raise KeyboardInterrupt
        return drives(split, *arguments)

    monkeypatch.setattr(generation, "_drives", interrupted)
    with pytest.raises(KeyboardInterrupt):
        generate(tmp_path, "jsonl", 3, 1, (64, 64))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "wrong",
    [{"layout": "kitti"}, {"drives": 2}, {"frames": 0}, {"size": (65, 64)}, {"seed": -1}],
)
def test_wrong_amounts_are_refused_before_writing(tmp_path, wrong):
    with pytest.raises(InputError):
        generate(tmp_path / "new", **wrong)
    assert not (tmp_path / "new").exists()


def test_more_lanes_than_slots_lower_the_ceiling_and_are_named(tmp_path):
    lanes = Lanes([Lane([[x, 359], [200 + x / 3, 150]]) for x in range(5, 640, 90)], (640, 360))
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(lanes, image="wide.jpg")])
    findings = check_data(tmp_path)
    assert findings.suspects == {"a lane beyond the model's 6 slots": ["wide.jpg"]}
    assert findings.best_f1["mobile"] == pytest.approx(12 / 14)
    assert findings.missing == ["wide.jpg"] and findings.sheet is None


@pytest.mark.slow
def test_the_commands(cli, tmp_path):
    folder, sheet = tmp_path / "my data", tmp_path / "sheet.jpg"
    cli("data", "generate", folder, "--layout", "vil100", "--drives", 4, "--frames", 2)
    assert "not empty" in cli("data", "generate", folder, ok=False).stderr
    found = json.loads(cli("data", "check", folder, "--json", "--sheet", sheet).stdout)
    assert found["sizes"] == {"1920x1080": 8} and read_image(sheet).shape[1] == 1600

    broken = max(folder.rglob("*.jpg"))
    broken.write_bytes(broken.read_bytes()[:5000])
    assert broken.name in cli("data", "check", folder, ok=False).stdout
    assert "found no lane labels" in cli("data", "check", folder / "data", ok=False).stderr


def test_a_check_counts_and_names_but_changes_nothing(tmp_path):
    line = Lane([[100, 700], [600, 400]])
    labels = {0: [line], 1: [], 3: [line, line]}
    with VideoWriter(tmp_path / "drive.mp4") as writer:
        for _ in range(4):
            writer.write(np.zeros((720, 1280, 3), np.uint8))
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(Lanes(a), frame=n) for n, a in labels.items()])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    findings = check_data(tmp_path)
    assert [findings.counts[kind] for kind in ("labelled", "lane-free", "unlabelled")] == [3, 1, 1]
    assert findings.usable and findings.suspects["the same lane twice"] == ["drive, frame 3"]
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(read_source(tmp_path).drives[0].labels[3].lanes) == 2


def test_a_size_is_read_alike_by_every_command(cli, tmp_path):
    for command in ["data", "generate", tmp_path], ["score", tmp_path, tmp_path]:
        assert "such as 1920x1080" in cli(*command, "--size", "HD", ok=False).stderr
