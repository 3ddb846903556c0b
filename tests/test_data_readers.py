"""Every layout: round trips, files as people save them, and broken files."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lane_temporal.core.drive import Drive, Label
from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data import index, layouts
from lane_temporal.data.images import read_image
from lane_temporal.data.open import open_data, read_drives, read_source
from lane_temporal.data.pickles import read_pickle
from lane_temporal.data.video import VideoWriter
from lane_temporal.data.writers import LAYOUTS

SIZE = 320, 180
LABEL_FILES = {
    "jsonl": "lanes.jsonl",
    "elas": "*/groundtruth.xml",
    "culane": "*/*/*.lines.txt",
    "tusimple": "test_label.json",
    "vil100": "Json/*/*",
    "openlane": "lane3d_1000/*/*/*",
    "openlane-v": "OpenLane-V/label/*/*/*",
    "labelme": "test/*.json",
    "cvat": "*.xml",
    "yolo": "labels/*/*",
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


class Noise:
    def read(self, numbers):
        shape = SIZE[1], SIZE[0], 3
        return (np.random.default_rng(n).integers(0, 30, shape, np.uint8) for n in numbers)


def line(slot, bend=0.0):
    y = np.linspace(179, 60, 18)
    x = 160 + (slot - np.sign(slot) / 2) * 0.7 * (y - 45) + bend * ((179 - y) / 119) ** 2
    return Lane(np.c_[x, y], slot=slot)


ROAD = Lanes([line(-2), line(-1), line(1)], SIZE)


def write(root, layout, frames=(ROAD,) * 3, split="test"):
    numbers, chosen = range(len(frames)), LAYOUTS[layout]
    labels = dict(enumerate(map(Label, frames)))
    root.mkdir(parents=True, exist_ok=True)
    times = np.divide(numbers, chosen.fps).tolist()
    chosen.write(root, split, [Drive(split, numbers, times, Noise(), labels)])
    return root


def contents(path):
    return [(d.name, list(d.numbers), list(d.times), dict(d.labels)) for d in read_drives(path)]


def images(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(cv2.imencode(".png", next(Noise().read([0])))[1].tobytes())


@st.composite
def roads(draw):
    slots = [-2, -1, 1, 2][draw(st.integers(0, 1)) : draw(st.integers(2, 4))]
    bend = draw(st.floats(-25, 25))
    return Lanes([line(slot, bend) for slot in slots], SIZE)


@every_layout
@settings(max_examples=8)
@given(frames=st.lists(roads(), min_size=1, max_size=3))
def test_lanes_survive_a_round_trip(layout, frames):
    with tempfile.TemporaryDirectory() as scratch:
        data = open_data(write(Path(scratch), layout, frames))
        (drive,) = data.splits["test"]
        assert data.layout == layout and len(drive) == len(frames)
        assert drive.image(drive.numbers[0]).shape == (180, 320, 3)
        assert len(drive.labels) == (1 if layout == "tusimple" else len(frames))
        for label, lanes in zip([*drive.labels.values()][::-1], frames[::-1], strict=False):
            expected = [lane for lane in lanes if label.knows(lane.slot)]
            assert label.lanes.size == SIZE and label.ego_only == (layout == "elas")
            assert [lane.slot for lane in label.lanes] == [lane.slot for lane in expected]
            for back, lane in zip(label.lanes, expected, strict=True):
                rows = [115, 140, 170]
                np.testing.assert_allclose(back.x_at(rows), lane.x_at(rows), atol=0.8)


@every_layout
def test_a_lane_free_frame_is_labelled(layout, tmp_path):
    (drive,) = read_drives(write(tmp_path, layout, [ROAD, Lanes((), SIZE)]))
    last = drive.labels.get(drive.numbers[-1])
    assert last is None if layout == "elas" else len(last.lanes) == 0


@every_layout
def test_a_copy_saved_on_windows_reads_the_same(layout, tmp_path):
    clean = write(tmp_path / "clean", layout)
    copy = shutil.copytree(clean, tmp_path / "São João [1]" / layout)
    for path in list(copy.rglob("*.*")):
        if path.suffix in (".txt", ".json", ".jsonl", ".xml", ".yaml"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
            path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
        elif path.suffix in (".jpg", ".png", ".mp4"):
            path.rename(path.with_suffix(path.suffix.upper()))
    assert contents(copy.parent) == contents(copy) == contents(clean)
    assert open_data(copy).fingerprint == open_data(clean).fingerprint


@every_layout
def test_a_truncated_label_file_is_named(layout, tmp_path):
    path = min(write(tmp_path, layout).glob(LABEL_FILES[layout]))
    data = path.read_bytes()
    cut = b" ".join(data.split()[: 3 + (layout == "yolo")])
    path.write_bytes(cut if path.suffix == ".txt" else data[: len(data) // 2])
    with pytest.raises(InputError, match=path.name):
        read_drives(tmp_path)


@every_layout
@settings(max_examples=25)
@given(where=st.floats(0, 1), junk=st.sampled_from([b"", b"NaN", b"1e999", b"-", b"\xff", b'"']))
def test_a_damaged_label_file_never_crashes(layout, where, junk):
    with tempfile.TemporaryDirectory() as scratch:
        path = min(write(Path(scratch), layout, [ROAD]).glob(LABEL_FILES[layout]))
        data = path.read_bytes()
        at = int(where * len(data))
        path.write_bytes(data[:at] + junk + data[at + 3 :])
        try:
            found = contents(Path(scratch))
        except InputError as error:
            assert scratch in str(error)
        else:
            labels = [label for *_, each in found for label in each.values()]
            assert all(np.isfinite(a.points).all() for label in labels for a in label.lanes)


@every_layout
def test_a_missing_picture_stops_training_but_not_scoring(layout, tmp_path):
    write(tmp_path, layout)
    gone = max(p for p in tmp_path.rglob("*") if p.suffix in (".jpg", ".png", ".mp4"))
    gone = next(tmp_path.glob("*/*/*/*/20.jpg"), gone)
    gone.unlink()
    assert read_source(tmp_path).missing == [gone.relative_to(tmp_path).as_posix()]
    with pytest.raises(InputError, match=f"{gone.name} is missing"):
        open_data(tmp_path)


def test_missing_images_can_be_skipped(tmp_path):
    min(write(tmp_path, "culane").rglob("*.jpg")).unlink()
    (tmp_path / "lane-temporal.yaml").write_text("skip_missing: true")
    data = open_data(tmp_path)
    assert data.counts()["test"]["frames"] == 2 and "00000.jpg" in data.notes[0]


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".bmp", ".tif"])
@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.95])
def test_a_truncated_image_is_an_error(tmp_path, suffix, share):
    data = cv2.imencode(suffix, next(Noise().read([0])))[1].tobytes()
    (path := tmp_path / f"a{suffix}").write_bytes(data[: int(share * len(data))])
    with pytest.raises(InputError, match="damaged"):
        read_image(path)


def test_odd_lanes_are_kept_as_they_are(tmp_path):
    many = [Lane([[40 * i - 100, 400], [150 + i, 60]]) for i in range(12)]
    lanes = Lanes([*many, Lane([[5, 5]]), Lane([])], SIZE)
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(lanes, image="a.jpg")])
    back = read_drives(tmp_path)[0].labels[0].lanes
    assert [a.points.tolist() for a in back] == [a.points.tolist() for a in lanes]
    assert len({a.slot for a in back[:12]}) == 12 and back[12].slot is None


def test_a_pickle_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    path = min(write(tmp_path, "openlane-v").glob(LABEL_FILES["openlane-v"]))
    path.write_bytes(pickle.dumps({"lanes": [Trap()]}))
    with pytest.raises(InputError, match="mkdir, which could run code"):
        read_drives(tmp_path)
    assert not (tmp_path / "sprung").exists()
    path.write_bytes(b"\x80\x04]r\xff\xff\xff\x00.")
    with pytest.raises(InputError, match="damaged"):
        read_pickle(path)


def test_pickles_from_numpy_1_are_read(tmp_path):
    data = pickle.dumps([np.eye(2)], 2).replace(b"numpy._core", b"numpy.core")
    (tmp_path / "old.pickle").write_bytes(data)
    np.testing.assert_equal(read_pickle(tmp_path / "old.pickle"), [np.eye(2)])


def test_openlane_v_clips_follow_the_official_lists(tmp_path):
    lists = write(tmp_path, "openlane-v", [ROAD] * 5) / "OpenLane-V/list"
    names = read_pickle(lists / "datalist_validation.pickle")
    videos = {"one": names[:2], "two": names[2:]}
    (lists / "datalist_video_validation.pickle").write_bytes(pickle.dumps(videos))
    (tmp_path / f"OpenLane-V/label/validation/{names[3]}.pickle").unlink()
    for path in tmp_path, tmp_path / "OpenLane-V":
        first, second = read_drives(path)
        assert (first.numbers, second.numbers) == ([0, 1], [2, 3, 4])
        assert first.name == second.name and list(second.labels) == [2, 4]


def test_elas_joins_labels_and_frames_by_scene(tmp_path):
    clean = write(tmp_path / "clean", "elas")
    apart = tmp_path / "apart"
    shutil.copytree(clean / "BR_S02/images", apart / "frames/BR_S02/images/images")
    shutil.copytree(clean, apart / "labels", ignore=lambda *_: ["images"])
    assert contents(apart) == contents(clean) and not read_source(apart).missing


def test_culane_categories_become_conditions(tmp_path):
    normal = write(tmp_path, "culane") / "list/test_split/test0_normal.txt"
    *rows, last = normal.read_text().splitlines(keepends=True)
    normal.write_text("".join(rows))
    normal.with_name("test7_cross.txt").write_text(last)
    max(tmp_path.rglob("*.lines.txt")).unlink()
    first, second = read_drives(tmp_path / "list/test.txt")
    assert (first.tags, second.tags) == ({"normal"}, {"cross"})
    assert len(second.labels[60].lanes) == 0


def test_cvat_tracks_lie_on_their_video(tmp_path):
    with VideoWriter(tmp_path / "trip.mp4", fps=5) as video:
        for image in Noise().read(range(6)):
            video.write(image)
    (tmp_path / "annotations.xml").write_text(
        "<annotations><meta><task><source>trip.mp4</source></task></meta>"
        '<track id="3" label="lane"><polyline frame="4" points="9,170;150,60"/></track>'
        '<track id="5" label="pole"><polyline frame="4" points="300,90;300,9"/></track>'
        "</annotations>"
    )
    assert "lane, pole" in read_source(tmp_path).notes[0]
    (tmp_path / "lane-temporal.yaml").write_text("classes: [Lane]")
    (drive,) = read_drives(tmp_path)
    assert len(drive) == 6 and drive.times[4] == 0.8
    assert drive.labels[4].lanes == Lanes([Lane([[9, 170], [150, 60]], id=3, slot=-1)], SIZE)


def test_images_are_stills_until_a_rate_is_stated(tmp_path):
    images(tmp_path, *(f"f{n}.png" for n in (8, 9, 10, 11, 90)))
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(ROAD, image=f"f{n}.png") for n in (90, 10)])
    assert [len(drive) for drive in read_drives(tmp_path)] == [1, 1]
    (tmp_path / "lane-temporal.yaml").write_text("fps: 10")
    first, second = read_drives(tmp_path)
    assert (first.times, list(first.labels), second.numbers) == ([0.8, 0.9, 1, 1.1], [10], [90])


def test_everything_in_a_line_of_jsonl_arrives(tmp_path):
    images(tmp_path, "b.png", "a.png", "mask.png")
    keys = {"drive": "d", "region": [0, 9, 319, 99], "unknown": [2], "obstacles": "mask.png"}
    lines = [
        to_line(ROAD, image="a.png", time=7.5, tags=["rain"], ego_only=True, **keys),
        to_line(Lanes(), image="b.png", time=7.0, **keys),
    ]
    write_jsonl(tmp_path / "lanes.jsonl", lines)
    (drive,) = read_drives(tmp_path)
    assert (drive.times, drive.tags, drive.pictures.name(0)) == ([7, 7.5], {"rain"}, "b.png")
    assert drive.labels[0].lanes.size == SIZE and not drive.labels[0].ego_only
    label = drive.labels[1]
    assert (label.ego_only, label.region, label.unknown) == (True, (0, 9, 319, 99), (2,))
    assert label.obstacles().shape == (180, 320)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([{"frame": 9}], "has 3 frames, so no frame 9"),
        ([{"frame": 1, "drive": name} for name in ("test", " TEST")], "labelled twice"),
        ([{"frame": 1, "drive": name} for name in ("test", "test.mp4")], "are both test.mp4"),
        ([{"frame": 1, "split": "trian"}], "not train, val or test"),
        ([{"image": "a.png", "frame": n, "time": 0} for n in (0, 1)], "not later"),
        ([], "label no frame"),
    ],
)
def test_mistakes_in_jsonl_are_explained(tmp_path, keys, cause):
    write(tmp_path, "jsonl")
    write_jsonl(tmp_path / "lanes.jsonl", [to_line(ROAD, **each) for each in keys])
    with pytest.raises(InputError, match=cause):
        read_drives(tmp_path)


def test_a_wrong_folder_or_option_is_explained(tmp_path):
    images(tmp_path, "photos/a.png")
    (tmp_path / "notes.txt").write_text("1 egg")
    (tmp_path / "package.json").write_text("{}")
    with pytest.raises(InputError, match="found no lane labels"):
        open_data(tmp_path)
    with pytest.raises(InputError, match="no such file or folder"):
        open_data(tmp_path / "absent")
    with pytest.raises(InputError, match="blok: unknown key"):
        open_data(tmp_path, blok=30)
    (tmp_path / "lane-temporal.yaml").write_text("fsp: 30")
    with pytest.raises(InputError, match="fsp: unknown key"):
        open_data(tmp_path)


def test_the_index_is_reused_until_a_file_changes(tmp_path, monkeypatch):
    reader, calls = layouts.READERS["culane"], []
    monkeypatch.setitem(layouts.READERS, "culane", lambda r: calls.append(r) or reader(r))
    write(tmp_path, "culane")
    monkeypatch.setattr(index, "SETTLED_SECONDS", 3600)
    assert contents(tmp_path) == contents(tmp_path) and len(calls) == 2, "too young to trust"
    monkeypatch.setattr(index, "SETTLED_SECONDS", 0)
    before = read_source(tmp_path).fingerprint
    assert read_source(tmp_path).fingerprint == before and len(calls) == 3

    path = min(tmp_path.rglob("*.lines.txt"))
    status = path.stat()
    path.write_text(path.read_text().replace("179.000", "178.000"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns + 1000))
    edited = read_source(tmp_path)
    assert edited.drives[0].labels[0].lanes[0].points[0, 1] == 178
    images(tmp_path, min(tmp_path.rglob("*.jpg")))
    assert len({before, edited.fingerprint, read_source(tmp_path).fingerprint}) == 3

    for entry in Path(os.environ["LANE_TEMPORAL_CACHE"], "index").glob("*.labels"):
        entry.unlink()
    assert contents(tmp_path)[0][3] == dict(edited.drives[0].labels)


def test_readers_import_no_torch():
    code = "import sys, lane_temporal.data.open; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_real_label_files(shared):
    (clip,) = read_drives(shared / "formats/culane")
    assert clip.times == [0, 1, 2, 3, 4, 5]
    assert all([a.slot for a in label.lanes] == [-2, -1, 1, 2] for label in clip.labels.values())

    curve, crossroad = read_drives(shared / "formats/vil100")
    assert (curve.tags, crossroad.tags) == ({"curve"}, {"crossroad"})
    assert len(curve.labels) == len(crossroad.labels) == 100
    assert any(len(label.lanes) == 0 for label in crossroad.labels.values())

    (segment,) = read_drives(shared / "formats/openlane")
    raw = json.loads(min((shared / "formats/openlane").rglob("*.json")).read_text())
    assert segment.times == [0, pytest.approx(0.1, abs=1e-3)]
    assert [a.points.T.tolist() for a in segment.labels[0].lanes] == [
        each["uv"] for each in raw["lane_lines"]
    ]


def test_real_tusimple_scores_but_does_not_train(shared):
    data = open_data(shared / "real/tusimple")
    assert data.counts() == {"test": {"drives": 58, "frames": 96, "labelled": 58}}
    assert data.splits["test"][0].labels[20].region == (0, 160, 1279, 710)
    assert contents(shared / "real/tusimple/test_label.json") == contents(shared / "real/tusimple")
    with pytest.raises(InputError, match="no train split"):
        data.splits["train"]


def test_real_yolo_polygons_give_the_published_centre_lines(shared):
    forest, errors = shared / "real/forest", []
    for ours, theirs in zip(read_drives(forest / "labels"), read_drives(forest), strict=True):
        pairs = (sorted(d.labels[0].lanes, key=lambda a: a.slot) for d in (ours, theirs))
        for a, b in zip(*pairs, strict=True):
            assert a.slot == b.slot
            errors.append(np.nanmedian(np.abs(a.x_at(b.points[:, 1]) - b.points[:, 0])))
    assert len(errors) == 195 and np.median(errors) < 2
    assert open_data(forest, layout="yolo").splits["val"][0].labels[0].ego_only
