"""`score` and `submit` on files, as users have them."""

import json
import pickle

import cv2
import numpy as np
import pytest
from test_metrics_official import COUNTS, CULANE, TUSIMPLE, VIDEO, official_tusimple

from lane_temporal.core.files import InputError
from lane_temporal.core.jsonl import read_jsonl, to_line, write_jsonl
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.generate import generate
from lane_temporal.studies.score import score
from lane_temporal.studies.submit import submit

ROAD = Lanes(
    [Lane([[300, 700], [450, 550], [600, 400]]), Lane([[980, 700], [680, 400]])], (1280, 720)
)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def as_text(lanes):
    return "".join(" ".join(f"{x} {y}" for x, y in lane) + "\n" for lane in lanes)


def as_records(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write_culane(folder, suite):
    """A golden suite as CULane's download and a detector's output. Returns the image names."""
    names = [
        f"driver_1_30frame/{n // 50}.MP4/{n % 50 * 30:05}" for n in range(len(suite["frames"]))
    ]
    (folder / "pred").mkdir()
    for name, frame in zip(names, suite["frames"], strict=True):
        for side in "gt", "pred":
            if frame[side] is not None:
                write(folder / side / f"{name}.lines.txt", as_text(frame[side]))
    write(folder / "gt/list/test.txt", "".join(f"/{name}.jpg\n" for name in names))
    return [f"{name}.jpg" for name in names]


@pytest.fixture(scope="module")
def culane(tmp_path_factory):
    folder, suite = tmp_path_factory.mktemp("culane"), CULANE["standard"]
    names = write_culane(folder, suite)
    for category, crossing in ("0_normal", False), ("7_cross", True):
        rows = [n for n, f in zip(names, suite["frames"], strict=True) if crossing != bool(f["gt"])]
        write(folder / f"gt/list/test_split/test{category}.txt", "\n".join(rows))
    write(folder / "gt/list/train.txt", "/driver_2_30frame/a.MP4/00000.jpg\n")
    write(folder / "gt/driver_2_30frame/a.MP4/00000.lines.txt", "1 590 800 300\n")
    return folder


def test_culane_by_category(culane, cli):
    done = cli(
        "score",
        culane / "gt",
        culane / "pred",
        "--protocol",
        "culane",
        "--json",
        "--by",
        "condition",
    )
    scores, total = json.loads(done.stdout), CULANE["standard"]["total"]["0.5"]
    assert [scores[key] for key in COUNTS] == [total[key] for key in COUNTS]
    assert scores["missing"] == 15 and "missing for 15 of 520" in done.stderr
    assert '"test" split' in done.stderr and "blank lines" in done.stderr
    cross, normal = scores["groups"]["cross"], scores["groups"]["normal"]
    assert cross["f1"] is None and cross["fp"] > 0 and cross["fp"] + normal["fp"] == total["fp"]


def test_the_table_for_people(culane, cli):
    text = cli("score", culane / "gt", culane / "pred", "--iou", "0.8", "--by", "condition").stdout
    lines = {line.split()[0]: line.split()[1:] for line in text.splitlines() if line}
    assert lines["f1"] == ["0.3275"] and lines["cross"][-1] == "undefined"


def test_splits_can_be_chosen(culane):
    sizes = {s: len(score(culane / "gt", culane / "pred", split=s).table) for s in ("train", "all")}
    assert sizes == {"train": 1, "all": 521}
    with pytest.raises(InputError, match="choose from test, train, all"):
        score(culane / "gt", culane / "pred", split="val")


@pytest.mark.parametrize("name", ["other_size", "no_predictions", "no_ground_truth"])
def test_other_culane_suites(tmp_path, name):
    suite = CULANE[name]
    write_culane(tmp_path, suite)
    options = {
        "size": (suite["image_width"], suite["image_height"]),
        "thickness": suite["lane_width"],
    }
    scores = score(tmp_path / "gt", tmp_path / "pred", **options).scores
    assert [scores[key] for key in COUNTS] == [suite["total"]["0.5"][key] for key in COUNTS]


def test_a_culane_submission_keeps_its_score(culane, tmp_path):
    submit(culane / "gt", culane / "pred", tmp_path / "out")
    before, after = (
        score(culane / "gt", path).scores for path in (culane / "pred", tmp_path / "out")
    )
    stubs = sum(len(lane) < 2 for f in CULANE["standard"]["frames"] for lane in f["pred"] or [])
    assert (after["tp"], after["fp"], after["missing"]) == (before["tp"], before["fp"] - stubs, 0)
    with pytest.raises(InputError, match="already exists"):
        submit(culane / "gt", culane / "pred", culane / "gt")


def check_video_totals(result, name):
    total = VIDEO[name]["total"]["0.5"]
    for key in *COUNTS, "miou", "flicker_rate", "missing_rate":
        assert result.scores[key] == pytest.approx(total[key], abs=1e-6), key
    assert result.protocol.name == name and len(result.notes) == (name == "vil100")


def test_vil100_files(tmp_path):
    for video in VIDEO["vil100"]["videos"]:
        info = {"width": video["image_width"], "height": video["image_height"]}
        for n, frame in enumerate(video["frames"]):
            name = f"{video['name']}/{3 * n:05}"
            label = {"annotations": {"lane": [{"points": p} for p in frame["gt"]]}, "info": info}
            write(tmp_path / f"gt/Json/{name}.jpg.json", json.dumps(label))
            write(tmp_path / f"pred/txt/{name}.lines.txt", as_text(frame["pred"]))
    check_video_totals(score(tmp_path / "gt", tmp_path / "pred"), "vil100")
    assert score(tmp_path / "gt", tmp_path / "gt").scores["f1"] > 0.99
    with pytest.raises(InputError, match="give --size"):
        score(tmp_path / "pred/txt", tmp_path / "pred/txt", "vil100")


def test_openlane_v_files(tmp_path):
    lines = []
    for video in VIDEO["openlane-v"]["videos"]:
        for n, frame in enumerate(video["frames"]):
            name = f"{video['name']}/{10**17 + n * 10**7}"
            label = pickle.dumps({"lanes": [np.array(lane) for lane in frame["gt"]]})
            write(tmp_path / f"gt/label/validation/{name}.pickle", label)
            write(tmp_path / f"text/{name}.lines.txt", as_text(frame["gt"]))
            lines.append({"image": f"{name}.jpg", "lanes": [{"points": p} for p in frame["pred"]]})
    predicted = write(tmp_path / "pred.jsonl", as_records(lines[::-1]))
    check_video_totals(score(tmp_path / "gt", predicted), "openlane-v")
    as_lines = score(tmp_path / "text", predicted, "openlane-v").scores
    assert as_lines["tp"] == VIDEO["openlane-v"]["total"]["0.5"]["tp"]


@pytest.fixture(scope="module")
def tusimple(tmp_path_factory):
    frames = TUSIMPLE["frames"]
    labels = [
        {"raw_file": f["raw_file"], "h_samples": f["h_samples"], "lanes": f["gt"]} for f in frames
    ]
    return write(
        tmp_path_factory.mktemp("tusimple") / "test_set/test_label.json", as_records(labels)
    )


def test_a_tusimple_submission_is_scored_as_written(tusimple, tmp_path):
    frames = TUSIMPLE["frames"]
    records = [
        {"raw_file": f["raw_file"], "run_time": f["run_time"], "lanes": f["pred"]} for f in frames
    ]
    result = score(tusimple, write(tmp_path / "pred.json", as_records(records[::-1])))
    ours = result.table[["accuracy_sum", "fp_rate_sum", "fn_rate_sum"]]
    np.testing.assert_allclose(ours, list(map(official_tusimple, frames)), atol=1e-9)
    totals = [result.scores[key] for key in ("accuracy", "fp_rate", "fn_rate")]
    assert totals == pytest.approx([TUSIMPLE["total"][key] for key in ("accuracy", "fp", "fn")])


@pytest.mark.parametrize(
    ("case", "cause"),
    list(
        zip(
            TUSIMPLE["rejected"],
            ["1 records for 2", "x.jpg is not", "no .run_time", "3 values"],
            strict=True,
        )
    ),
)
def test_what_tusimple_rejects_is_rejected(tmp_path, case, cause):
    truth = write(tmp_path / "gt.json", as_records(case["gt_records"]))
    with pytest.raises(InputError, match=cause):
        score(truth, write(tmp_path / "pred.json", as_records(case["pred_records"])))
    assert score(truth, truth).scores["accuracy"] >= 1


@pytest.mark.parametrize("step", [10, 20, 5])
def test_a_tusimple_submission_keeps_its_score(tmp_path, cli, step):
    rows = list(range(240, 701, step))
    lanes = np.nan_to_num([lane.x_at(rows) for lane in ROAD], nan=-2).tolist()
    labels = [
        {"raw_file": f"clips/0601/{n}/20.jpg", "h_samples": rows, "lanes": lanes} for n in range(2)
    ]
    truth = write(tmp_path / "data/test_set/test_label.json", as_records(labels)).parents[1]
    lines = [to_line(ROAD.resized((640, 360)), image=f"0601/0/{n}.jpg") for n in (19, 20)]
    write_jsonl(tmp_path / "lanes.jsonl", lines)
    cli("submit", truth, tmp_path / "lanes.jsonl", "--out", tmp_path / "out.json", "--run-time", 9)
    first, second = map(json.loads, (tmp_path / "out.json").read_text().splitlines())
    assert first == labels[0] | {"run_time": 9} and second["lanes"] == []
    for name in "lanes.jsonl", "out.json":
        assert score(truth, tmp_path / name).scores["accuracy"] == 0.5


def test_a_video_that_is_not_there(tmp_path, cli):
    """Sparse ego labels, against dense predictions with a third line, as Windows saves them."""
    write_jsonl(tmp_path / "truth.jsonl", [to_line(ROAD, frame=n) for n in (0, 20, 40)])
    lines = []
    for n in range(40):
        found = [Lane(a.points + [n % 2, 0]) for a in (*ROAD, Lane([[0, 500], [500, 400]]))]
        lines.append(to_line(Lanes(found), frame=n, time=n / 25).replace("\n", "\r\n\r\n"))
    predicted = write(tmp_path / "été 2.jsonl", "\ufeff" + "".join(lines))
    plain = score(tmp_path / "truth.jsonl", predicted)
    assert [plain.scores[key] for key in (*COUNTS, "missing")] == [4, 2, 2, 1]
    assert "frame 40" in plain.notes[0] and "--ego-only" in plain.notes[1]
    scores = json.loads(
        cli("score", tmp_path / "truth.jsonl", predicted, "--ego-only", "--json").stdout
    )
    assert scores["fp"] == 0 and scores["jitter"] == pytest.approx(1)


def test_occlusion_levels_come_from_mask_files(tmp_path):
    lines = []
    for n, rows in enumerate([0, 3, 12, 31]):
        mask = np.zeros((72, 128), np.uint8)
        mask[40 : 40 + rows, 64:] = 255
        cv2.imwrite(str(tmp_path / f"mask-{n}.png"), mask)
        lines.append(to_line(ROAD, frame=n, obstacles=f"mask-{n}.png"))
    write_jsonl(tmp_path / "lanes.jsonl", lines)
    write_jsonl(tmp_path / "found.jsonl", lines)
    levels = score(tmp_path, tmp_path / "found.jsonl").by("occlusion")["frames"]
    assert list(levels.items()) == [("none", 1), ("light", 1), ("moderate", 1), ("heavy", 1)]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no such file or folder"),
        ({"notes.md": "", "photo.jpg": ""}, "found no lane labels"),
        ({"lanes.jsonl": '{"frame": 0, "lanes": [{"poi'}, "line 1: Invalid JSON"),
        ({"lanes.jsonl": '{"frame": 0, "lanes": []}'.encode("utf-16")}, "not UTF-8"),
        ({"lanes.jsonl": to_line(ROAD, image="a/0.jpg") * 2}, "a/0.jpg is there twice"),
        ({"lanes.jsonl": to_line(ROAD, image="c/0.jpg", frame=0)}, "no prediction can be paired"),
        ({"0.lines.txt": "1 2 3 4\n"}, "each name must fit exactly one"),
        ({"a/0.lines.txt": "1 2 nan 4\n"}, "0.lines.txt, line 1: .* finite"),
        ({"a/0.lines.txt": "1 2 3\n"}, "odd count"),
        ({"a/0.pickle": pickle.dumps({"lanes": [range(3)]})}, "0.pickle.*range"),
    ],
)
def test_faulty_predictions_are_named(tmp_path, files, cause):
    write_jsonl(tmp_path / "gt/lanes.jsonl", [to_line(ROAD, image=f"{c}/0.jpg") for c in "ab"])
    for name, content in files.items():
        write(tmp_path / "pred" / name, content)
    with pytest.raises(InputError, match=cause):
        score(tmp_path / "gt", tmp_path / "pred")


def test_a_workers_error_reaches_the_user(tmp_path, cli):
    names = write_culane(tmp_path, CULANE["standard"])
    write(tmp_path / "pred" / names[400].replace(".jpg", ".lines.txt"), "1,5 590\n")
    done = cli("score", tmp_path / "gt", tmp_path / "pred", "--workers", 2, ok=False)
    assert "8.MP4" in done.stderr and len(done.stderr.splitlines()) == 1 and not done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seen", "frames"),
    [
        ("motorway", "drive.mp4", 44),
        ("overpass", "", 53),
        ("forest", "images", 100),
        ("tusimple", "", 58),
    ],
)
def test_detects_output_on_real_roads(shared, tmp_path, cli, name, seen, frames):
    truth, stills = shared / "real" / name, ["--stills"] * (name == "forest")
    cli("detect", truth / seen, "--out", tmp_path, "--no-overlay", "--threads", 1, *stills)
    scores = json.loads(cli("score", truth, tmp_path / "lanes.jsonl", "--json").stdout)
    assert (scores["frames"], scores["missing"]) == (frames, 0) and scores["ego_recall"] > 0.7
    assert (scores.get("jitter") is not None) == (name in ("motorway", "overpass"))


def test_real_labels_of_two_kinds_agree(shared):
    forest = shared / "real/forest"
    scores = score(forest, forest / "labels").scores
    assert scores["frames"] == len(list(read_jsonl(forest / "lanes.jsonl"))) and scores["f1"] > 0.97


def test_lane_changes_are_scored_apart(cli, tmp_path):
    def road(moved):
        sides = 2.6 * (np.array([-0.5, 0.5, 1.5]) - moved)
        return Lanes(
            [Lane([[640 + s * (y - 340), y] for y in (500, 360)]) for s in sides], ROAD.size
        )

    truth = [road(n / 10) for n in range(11)]
    found = [Lanes() if 3 <= n <= 7 else lanes for n, lanes in enumerate(truth)]
    for name, frames in ("truth.jsonl", truth), ("found.jsonl", found):
        write_jsonl(tmp_path / name, [to_line(lanes, frame=n) for n, lanes in enumerate(frames)])
    done = cli("score", "truth.jsonl", "found.jsonl", "--by", "manoeuvre", "--json", cwd=tmp_path)
    groups = json.loads(done.stdout)["groups"]
    assert {name: (g["frames"], g["f1"]) for name, g in groups.items()} == {
        "changing": (5, 0),
        "keeping": (6, 1),
    }


def test_vil100s_json_can_be_checked_against_its_anno_txt(tmp_path):
    generate(tmp_path, "vil100", drives=3, frames=2, size=(320, 180))
    for path in tmp_path.glob("Json/*/*.json"):
        lanes = [lane["points"] for lane in json.loads(path.read_text())["annotations"]["lane"]]
        name = path.name.replace(".jpg.json", ".lines.txt")
        write(tmp_path / "anno_txt" / path.parent.name / name, as_text(lanes))
    scores = score(tmp_path, tmp_path / "anno_txt", split="all").scores
    assert (scores["frames"], scores["missing"], scores["f1_80"]) == (6, 0, 1)
