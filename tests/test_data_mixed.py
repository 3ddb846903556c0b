"""Folders with labels of several kinds, splits or depths: nothing is dropped or swapped unsaid."""

import json
import shutil

import pytest
from test_data_readers import ROAD, images, write

from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import read_jsonl, to_line, write_jsonl
from lane_temporal.core.lanes import Lanes
from lane_temporal.data.folder import new_folder
from lane_temporal.data.open import open_data, read_source
from lane_temporal.deploy.outputs import staged
from lane_temporal.studies.check import check_data
from lane_temporal.studies.score import score


def names(data):
    return {split: [drive.name for drive in drives] for split, drives in data.splits.items()}


def detect(out, lines):
    with staged(out, ["lanes.jsonl"], inputs=[]) as stage:
        write_jsonl(stage / "lanes.jsonl", lines)
    return out / "lanes.jsonl"


def perfect(path, drives):
    frames = ((d, n, d.labels[n].lanes) for d in drives for n in d.labels)
    lines = (to_line(a, drive=d.name, frame=n, image=d.pictures.name(n)) for d, n, a in frames)
    write_jsonl(path, lines)
    return path


@pytest.mark.parametrize("out", ["", "lanes"])
@pytest.mark.parametrize("layout", ["labelme", "yolo", "culane", "cvat"])
def test_detects_output_never_replaces_labels(tmp_path, layout, out):
    (drive,) = read_source(write(tmp_path, layout)).drives
    lines = [to_line(Lanes(), image=drive.pictures.name(n)) for n in drive.labels]
    result = score(tmp_path, detect(tmp_path / out, lines))
    assert read_source(tmp_path).layout == layout and result.scores["fn"] == 9
    assert any("`detect`'s output" in n for n in result.notes)


def test_edited_output_is_labels_but_is_not_scored_against_itself(tmp_path):
    write(tmp_path, "labelme")
    path = detect(tmp_path, [to_line(ROAD, image="a.jpg")])
    assert "unedited" in read_source(path).notes[0]
    path.write_text(to_line(ROAD, image="b.jpg"))
    source = read_source(tmp_path)
    assert source.layout == "jsonl" and "labelme labels" in source.notes[0]
    with pytest.raises(InputError, match="against itself"):
        score(tmp_path, path)


@pytest.mark.parametrize("kind", ["jsonl", "cvat", "subset"])
def test_videos_take_the_split_of_their_folder(tmp_path, kind):
    homes = {s: str(i) if kind == "subset" else s for i, s in enumerate(["test", "train", "val"])}
    for split, home in homes.items():
        labels = write(tmp_path / home, "jsonl", split="a") / "lanes.jsonl"
        write_jsonl(labels, [to_line(ROAD, frame=1)])
        if kind != "jsonl":
            subset = split if kind == "subset" else "default"
            labels.rename(labels.with_name("annotations.xml")).write_text(
                f"<annotations><meta><task><subset>{subset}</subset></task></meta><track id='1' "
                "label='a'><polyline frame='1' points='9,170;150,60'/></track></annotations>"
            )
    assert names(open_data(tmp_path)) == {split: [f"{home}/a"] for split, home in homes.items()}


def test_elas_is_scored_on_its_held_out_scenes(tmp_path):
    root = write(tmp_path / "elas", "elas")
    held = perfect(tmp_path / "held.jsonl", read_source(root).drives)
    shutil.copytree(root / "BR_S02", root / "BR_S01")
    for split in None, "test":
        scores = score(root, held, split=split).scores
        assert (scores["frames"], scores["f1"]) == (3, 1)
    assert score(root, held, split="all").scores["missing"] == 3


@pytest.mark.parametrize("split", ["test", "val"])
def test_a_split_that_was_cut_can_be_scored(tmp_path, split):
    root = write(tmp_path / "road", "jsonl", split="a")
    images(root, *(f"{n}.png" for n in range(20)))
    write_jsonl(root / "lanes.jsonl", [to_line(ROAD, image=f"{n}.png") for n in range(20)])
    held = perfect(tmp_path / "held.jsonl", open_data(root).splits[split])
    result = score(root, held)
    assert (len(result.table), result.scores["f1"]) == (3, 1) and split in result.notes[0]
    most = perfect(tmp_path / "most.jsonl", read_source(root).drives[1:])
    assert [len(score(root, most, split=s).table) for s in (None, split)] == [20, 3]


def test_labels_in_sub_folders_are_read_or_named(tmp_path):
    deep = write(tmp_path / "labelme", "labelme")
    shutil.copytree(deep / "test", deep / "b/day/cam")
    assert sum(len(drive.labels) for drive in read_source(deep).drives) == 6
    both = write(tmp_path / "both", "jsonl")
    write(both / "more", "jsonl")
    assert "more/lanes.jsonl" in read_source(both).notes[0]


def test_predictions_are_not_rescaled_to_vil100s_stated_size(tmp_path):
    root = write(tmp_path / "vil", "vil100")
    found = perfect(tmp_path / "found.jsonl", read_source(root).drives)
    for path in root.glob("Json/*/*"):
        wrong = {"info": {"width": 1920, "height": 1080}}
        path.write_text(json.dumps(json.loads(path.read_text()) | wrong))
    shutil.rmtree(root / "JPEGImages")
    result = score(root, found)
    assert result.scores["f1"] == 1 and "`info`" in result.notes[-1]


def test_yolo_lists_give_the_splits(tmp_path):
    images(tmp_path, *(f"images/{n}.png" for n in range(3)))
    (tmp_path / "labels").mkdir()
    rows = {"test": "./images/0.png", "val": "D:\\old\\images\\1.PNG", "train": "/x/images/2.png"}
    for n, (split, row) in enumerate(rows.items()):
        (tmp_path / f"labels/{n}.txt").touch()
        (tmp_path / f"{split}.txt").write_bytes(f"\ufeff{row}\r\n\r\n".encode())
    assert names(open_data(tmp_path)) == {s: [f"images/{n}.png"] for n, s in enumerate(rows)}
    (tmp_path / "val.txt").write_text("images/0.png")
    with pytest.raises(InputError, match="in both test and val"):
        open_data(tmp_path)


@pytest.mark.parametrize(("layout", "line"), [("labelme", "linestrip"), ("cvat", "polyline")])
def test_polygons_alone_are_not_lane_free(tmp_path, layout, line):
    for path in write(tmp_path, layout).rglob("*"):
        if path.suffix in (".json", ".xml"):
            path.write_text(path.read_text().replace(line, "polygon"))
    with pytest.raises(InputError, match="none of the 9 shapes is a line"):
        read_source(tmp_path)


def test_openlane_v_may_hold_its_images_and_lack_a_label(tmp_path):
    inner = write(tmp_path, "openlane-v") / "OpenLane-V"
    (tmp_path / "images").rename(inner / "images")
    (gone := min(inner.glob("label/*/*/*"))).unlink()
    for source in map(read_source, (tmp_path, inner)):
        assert not source.missing and source.absent == [gone.relative_to(inner).as_posix()]


def test_labels_in_no_split_are_counted(tmp_path):
    listed = write(tmp_path / "vil", "vil100") / "data/test.txt"
    listed.write_text(listed.read_text().splitlines()[0])
    assert "2 labels are in no split" in open_data(tmp_path / "vil").notes[0]
    root = write(tmp_path / "elas", "elas")
    for scene in "VV_S03", "VV_S01":
        shutil.copytree(root / "BR_S02", root / scene)
    (root / "BR_S02/groundtruth.xml").write_text("<groundtruth/>")
    lacking, unused = open_data(root).notes
    assert "BR_S02" in lacking and "3 labels of scenes VV_S01" in unused


def test_labels_away_from_their_video_are_explained(tmp_path):
    (write(tmp_path, "jsonl") / "lanes.jsonl").unlink()
    detect(tmp_path / "lanes", [to_line(ROAD, frame=0)])
    report = str(check_data(tmp_path))
    assert "No video lies beside lanes/lanes.jsonl" in report and "lanes.mp4" not in report


def test_an_inverted_region_is_refused(tmp_path):
    write_jsonl(tmp_path / "a.jsonl", [to_line(ROAD, frame=0, region=[0, 170, 300, 0])])
    with pytest.raises(InputError, match="line 1: .*region"):
        list(read_jsonl(tmp_path / "a.jsonl"))


@pytest.mark.parametrize("name", ["", "new"])
def test_a_folder_is_made_whole_or_not_at_all(tmp_path, name):
    with pytest.raises(KeyboardInterrupt), new_folder(tmp_path / name) as partial:
        (partial / "half").touch()
        raise KeyboardInterrupt
    assert not any(tmp_path.iterdir())
    with new_folder(tmp_path / name) as partial:
        (partial / "whole").touch()
    assert [path.name for path in (tmp_path / name).iterdir()] == ["whole"]
