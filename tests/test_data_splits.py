"""Splits never leak, and follow the ELAS study."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_data_readers import ROAD, SIZE, images, line, write

from lane_temporal.core.drive import Drive
from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lanes
from lane_temporal.data.images import ImageFiles
from lane_temporal.data.index import Source
from lane_temporal.data.open import Splitting, open_data, read_source, split_source


def labelled(data):
    return {split: counts["labelled"] for split, counts in data.counts().items()}


@given(
    films=st.lists(st.tuples(st.integers(1, 400), st.integers(1, 15)), min_size=1, max_size=6),
    history=st.integers(0, 40),
)
def test_no_split_sees_another(films, history):
    pictures = ImageFiles(Path(), {})
    drives = [
        Drive(str(i), range(n), range(n), pictures, dict.fromkeys(range(0, n, every)))
        for i, (n, every) in enumerate(films)
    ]
    source = Source(Path(), "jsonl", drives, {}, "", (), [], [])
    try:
        data = split_source(source, Splitting(history=history))
    except InputError as error:
        assert "too few" in str(error) and max(n for n, _ in films) < 250
        return
    assert list(data.splits) == ["train", "val", "test"] and min(labelled(data).values()) > 0
    blocks = [(split, block) for split, each in data.splits.items() for block in each]
    assert all(b.numbers[0] <= max(0, min(b.labels) - history) for _, b in blocks)
    for (one, a), (other, b) in combinations(blocks, 2):
        if one != other and a.name == b.name:
            assert not set(a.numbers) & set(b.numbers)
            distance = np.abs(np.subtract.outer(list(a.labels), list(b.labels))).min()
            assert distance > max(10, history)


@pytest.fixture(scope="module")
def elas(tmp_path_factory):
    """Labels for scenes of the real lengths, and empty images."""
    root = tmp_path_factory.mktemp("elas")
    config = (write(root / "BR_S02", "elas") / "BR_S02/config.xml").read_text()
    sides = "".join(f"<{s}><p1>150</p1><p4>90</p4></{s}>" for s in ("left", "right"))
    for scene, count in {"BR_S01": 1201, "GRI_S01": 901, "ROD_S03": 351, "VIX_S11": 451}.items():
        (root / scene / "images").mkdir(parents=True)
        (root / scene / "config.xml").write_text(config)
        frames = "".join(
            f'<frame id="{n}"><position>{sides}</position></frame>' for n in range(count)
        )
        truth = f"<groundtruth><frames>{frames}</frames></groundtruth>"
        (root / scene / "groundtruth.xml").write_text(truth)
        for n in range(count):
            (root / scene / f"images/lane_{n}.png").touch()
    return root


def test_elas_files_give_the_published_counts(elas):
    data = open_data(elas)
    train, val, seen = np.sum([[710, 240, 160], [550, 180, 110], [191, 60, 60], [231, 120, 50]], 0)
    assert labelled(data) == {"train": train, "val": val, "test": 3, "seen": seen}
    blocks = {n // 60 for d in data.splits["val"] if d.name == "BR_S01" for n in d.labels}
    assert blocks == {6, 10, 18, 19}
    assert "VIX_S03" in data.notes[0] and "missing" in data.notes[0]


def test_the_elas_protocol_can_be_changed(elas):
    scenes = {"train_scenes": ["BR_S01"], "held_out": ["ROD_S03"]}
    data = open_data(elas, history=60, block=180, gap=60, **scenes)
    assert labelled(data)["test"] == 351 and {d.name for d in data.splits["train"]} == {"BR_S01"}
    assert all(min(d.labels) % 180 == 0 for d in data.splits["val"])
    with pytest.raises(InputError, match="both trained on and held out"):
        open_data(elas, train_scenes=["BR_S01"], held_out=["BR_S01"])
    with pytest.raises(InputError, match="no scene BR_S1"):
        open_data(elas, held_out=["BR_S1"])


def test_stated_splits_that_touch_are_refused(tmp_path):
    write(tmp_path, "jsonl", [ROAD] * 60)
    stated = {5: "train", 30: "Validation", 45: "test"}
    lines = [to_line(ROAD, frame=n, split=split) for n, split in stated.items()]
    write_jsonl(tmp_path / "lanes.jsonl", lines)
    assert labelled(open_data(tmp_path, history=14)) == {"train": 1, "val": 1, "test": 1}
    with pytest.raises(InputError, match="both val and test, history included"):
        open_data(tmp_path, history=15)


def test_one_image_in_two_splits_is_refused(tmp_path):
    images(tmp_path, "a.png", "b.png")
    stated = ("a.png", "train"), ("b.png", "val"), ("A.png", "test")
    lines = [to_line(ROAD, image=image, drive=split, split=split) for image, split in stated]
    write_jsonl(tmp_path / "lanes.jsonl", lines)
    with pytest.raises(InputError, match="a.png would be in both test and train"):
        open_data(tmp_path)


def test_a_benchmark_list_that_repeats_a_test_frame_is_refused(tmp_path):
    lists = write(tmp_path, "culane") / "list"
    (lists / "train.txt").write_text((lists / "test.txt").read_text())
    with pytest.raises(InputError, match="in both train and test"):
        open_data(tmp_path)


def test_ego_only_is_inferred_declared_and_overruled(tmp_path):
    images(tmp_path, "a.png")

    def ego_only(lanes, asked=None, **keys):
        write_jsonl(tmp_path / "lanes.jsonl", [to_line(lanes, image="a.png", **keys)])
        return read_source(tmp_path, asked, infer=True).drives[0].labels[0].ego_only

    two = Lanes([line(-1), line(1)], SIZE)
    assert ego_only(two) and not ego_only(ROAD)
    assert not ego_only(two, ego_only=False) and not ego_only(two, asked=False)
    (tmp_path / "lane-temporal.yaml").write_text("ego_only: true")
    assert ego_only(ROAD) and not ego_only(ROAD, asked=False)


def test_repeats_leave_only_the_training_set(tmp_path):
    for split in "train", "val", "test":
        write(tmp_path, "culane", split=split)
    for clip in tmp_path.glob("driver*/*"):
        (clip / "00030.jpg").write_bytes((clip / "00000.jpg").read_bytes())
    data = open_data(tmp_path, repeats=0.5)
    assert labelled(data) == {"train": 2, "val": 3, "test": 3}
    assert data.counts()["train"]["frames"] == 3 and "1 of 3 training labels" in data.notes[-1]
    assert data.fingerprint != open_data(tmp_path).fingerprint


def test_real_sparse_labels_are_shared_fairly(shared):
    data = open_data(shared / "real/motorway")
    assert labelled(data) == {"train": 31, "val": 7, "test": 6}
    for (block,) in data.splits.values():
        assert min(block.labels) - block.numbers[0] == 10
        assert all(label.ego_only for label in block.labels.values())
    runs = read_source(shared / "real/overpass").drives
    assert [len(run) for run in runs] == [22, 19, 12]
