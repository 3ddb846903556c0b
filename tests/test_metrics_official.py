"""Every protocol against the recorded outputs of its official evaluator."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest

from lane_temporal.core.drive import Drive, Label
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.metrics.matching import culane_pairs, iou_matrix
from lane_temporal.metrics.protocols import PROTOCOLS
from lane_temporal.metrics.rows import tusimple_accuracy
from lane_temporal.metrics.summary import breakdown, frame_table, summarise


def golden(name):
    return json.loads(
        gzip.decompress((Path(__file__).parent / f"golden/{name}.json.gz").read_bytes())
    )


CULANE = {suite["name"]: suite for suite in golden("culane")["suites"]}
VIDEO = {suite["name"].replace("_", "-"): suite for suite in golden("video")["suites"]}
TUSIMPLE = golden("tusimple")
DEFINED = [name for name in CULANE if name != "degenerate"]
COUNTS = ["tp", "fp", "fn"]


def size_of(suite):
    return suite["image_width"], suite["image_height"]


def lanes(lines, size):
    return Lanes(map(Lane, lines or []), size)


def job(videos):
    drives, predictions = [], {}
    for video in videos:
        frames, size = dict(enumerate(video["frames"])), size_of(video)
        labels = {n: Label(lanes(frame["gt"], size)) for n, frame in frames.items()}
        drives.append(Drive(video["name"], list(frames), list(frames), None, labels))
        given = {n: frame["pred"] for n, frame in frames.items() if frame["pred"] is not None}
        predictions[video["name"]] = {n: lanes(lines, size) for n, lines in given.items()}
    return drives, predictions


def culane(suite):
    return PROTOCOLS["culane"].at(thickness=suite["lane_width"])


def expected(frames, iou, keys):
    return [[frame["expected"][str(iou)].get(key, 0) for key in keys] for frame in frames]


@pytest.mark.parametrize("name", DEFINED)
def test_culane_overlaps_and_pairs(name):
    suite = CULANE[name]
    pen = culane(suite).rules.pen
    for frame in suite["frames"]:
        iou = iou_matrix(*pen.paint([lanes(frame[k], size_of(suite)) for k in ("gt", "pred")]))
        if iou.size:
            np.testing.assert_allclose(iou, frame["iou"], atol=1e-8, rtol=0, err_msg=frame["id"])
            hits = {i: j for i, j in culane_pairs(iou) if iou[i, j] > 0.5}
            assert [hits.get(i, -1) for i in range(len(iou))] == frame["expected"]["0.5"]["match"]


@pytest.mark.parametrize("iou", [0.5, 0.8])
@pytest.mark.parametrize("name", DEFINED)
def test_culane_counts(name, iou):
    suite = CULANE[name]
    table = frame_table(*job([suite]), culane(suite), iou)
    assert table[COUNTS].values.tolist() == expected(suite["frames"], iou, COUNTS)
    scores, total = summarise(table, "culane"), suite["total"][str(iou)]
    assert scores["missing"] == sum(frame["pred"] is None for frame in suite["frames"])
    for key in *COUNTS, "precision", "recall":
        assert scores[key] == (None if total[key] == -1 else pytest.approx(total[key], abs=1e-6))
    f1 = None if name == "no_ground_truth" else pytest.approx(total["f1"] or 0, abs=1e-6)
    assert scores["f1"] == f1


def test_degenerate_lanes_have_defined_answers():
    """A repeated point is dropped, and lanes outside the image match nothing but spoil nothing."""
    suite = CULANE["degenerate"]
    table = frame_table(*job([suite]), "culane")
    for frame, counts in zip(suite["frames"], table[COUNTS].values.tolist(), strict=True):
        outside = int(frame["tags"] == ["both_off_image"])
        assert counts == [len(frame["gt"]) - outside, outside, outside]


@pytest.mark.parametrize("iou", [0.5, 0.8])
@pytest.mark.parametrize("name", VIDEO)
def test_video_benchmarks(name, iou):
    suite = VIDEO[name]
    frames = [frame for video in suite["videos"] for frame in video["frames"]]
    table = frame_table(*job(suite["videos"]), name, iou)
    ours = table[[*COUNTS, "stable_links", "flicker_links", "missed_links"]].values.tolist()
    assert ours == expected(frames, iou, [*COUNTS, "stable", "flicker", "missing"])
    scores, total = summarise(table, name), suite["total"][str(iou)]
    for key in "precision", "recall", "f1", "miou", "flicker_rate", "missing_rate":
        assert scores[key] == pytest.approx(total[key], abs=1e-6), key
    assert scores["f1_80"] == pytest.approx(suite["total"]["0.8"]["f1"])
    if name == "vil100":
        points = [list(frame["point_accuracy"].values()) for frame in frames]
        np.testing.assert_allclose(table[["accuracy_sum", "fp_rate_sum", "fn_rate_sum"]], points)
        assert scores["accuracy"] == pytest.approx(suite["total"]["point_accuracy"]["accuracy"])
        videos = [video["miou"] for video in suite["videos"]]
        np.testing.assert_allclose(breakdown(table, "drive", name)["miou"], videos, atol=1e-6)


def official_tusimple(frame):
    return [frame["expected"][key] for key in ("accuracy", "fp", "fn")]


def test_tusimple_from_rows():
    for frame in TUSIMPLE["frames"]:
        rows = np.array(frame["h_samples"], float)
        true, guess = (np.reshape(frame[key], (-1, len(rows))) for key in ("gt", "pred"))
        scores = tusimple_accuracy(true, guess, rows, frame["run_time"])
        assert list(scores) == pytest.approx(official_tusimple(frame), abs=1e-9), frame["raw_file"]


def test_tusimple_from_lanes():
    """As `Lanes`, there is no run time, no points are no lane, and two points are a segment."""

    def convert(lines, rows):
        points = ([(x, y) for x, y in zip(xs, rows, strict=True) if x >= 0] for xs in lines)
        return Lanes(map(Lane, points), (1280, 720))

    frames = [f for f in TUSIMPLE["frames"] if f["run_time"] <= 200]
    frames = [f for f in frames if all(sum(x >= 0 for x in xs) not in (0, 2) for xs in f["pred"])]
    assert len(frames) > 550
    labels, predicted = {}, {}
    for n, frame in enumerate(frames):
        rows = frame["h_samples"]
        labels[n] = Label(convert(frame["gt"], rows), region=(0, rows[0], 1279, rows[-1]))
        predicted[n] = convert(frame["pred"], rows)
    table = frame_table(
        [Drive("a", list(labels), list(labels), None, labels)], {"a": predicted}, "tusimple"
    )
    ours = table[["accuracy_sum", "fp_rate_sum", "fn_rate_sum"]]
    np.testing.assert_allclose(ours, list(map(official_tusimple, frames)), atol=1e-9)
