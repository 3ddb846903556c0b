"""The metrics' invariants, and what they make of labels that are partial or odd."""

import json
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lane_temporal.core.drive import Drive, Label, Lazy
from lane_temporal.core.files import InputError
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.generator.labels import lanes_of
from lane_temporal.data.generator.road import Road
from lane_temporal.metrics import walk
from lane_temporal.metrics.curves import crop, fitpack, natural, polyline
from lane_temporal.metrics.manoeuvres import manoeuvre
from lane_temporal.metrics.matching import best_pairs, culane_pairs
from lane_temporal.metrics.protocols import PROTOCOLS
from lane_temporal.metrics.raster import area, overlaps, strokes, union
from lane_temporal.metrics.summary import (
    breakdown,
    frame_table,
    protocol_for,
    score_drives,
    summarise,
)

SIZE = (1280, 720)
every_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


def line(slot, shift=0.0, top=350, bottom=719, named=True):
    y = np.linspace(bottom, top, 12)
    x = 640 + np.sign(slot) * (2 * abs(slot) - 1) * 0.7 * (y - 320) + shift
    return Lane(np.c_[x, y], slot=slot if named else None)


def road(slots=(-1, 1), **options):
    return Lanes([line(slot, **options) for slot in slots], SIZE)


def drive(labels, numbers=None, name="a", tags=()):
    numbers = numbers or sorted(labels)
    return Drive(name, numbers, [n / 25 for n in numbers], None, labels, frozenset(tags))


def score(label, predicted, protocol="lanes", **options):
    return score_drives([drive({0: label})], {"a": {0: predicted}}, protocol, **options)


def counts(scores):
    return scores["tp"], scores["fp"], scores["fn"]


def polylines(low, high, fewest=2):
    point = st.tuples(*[st.floats(low, high, width=32)] * 2)
    return st.lists(point, min_size=fewest, max_size=6).map(lambda p: np.reshape(p, (-1, 2)))


wild = st.lists(polylines(-500, 1800, 0).map(Lane), max_size=4).map(lambda a: Lanes(a, SIZE))


@settings(max_examples=200)
@given(
    st.lists(polylines(-12, 110), min_size=2, max_size=3),
    st.sampled_from([polyline, natural, fitpack]),
    st.integers(2, 33),
)
def test_runs_are_opencvs_pixels(lanes, curve, thickness):
    pixels, lengths = curve(lanes)
    # OpenCV's versions differ on lines from further off the canvas than they are thick.
    pixels = pixels.clip(-thickness, [[99 + thickness], [79 + thickness]]).astype(np.int32)
    sets, masks = strokes((pixels, lengths), (100, 80), thickness), []
    for path, runs in zip(np.split(pixels.T, lengths.cumsum()[:-1]), sets, strict=True):
        path = np.ascontiguousarray(np.vstack([path, path[-1:]]))
        masks.append(cv2.polylines(np.zeros((80, 100), np.uint8), [path], False, 1, thickness))
        assert np.array_equal(runs.searchsorted(np.arange(8000), "right") % 2, masks[-1].ravel())
    both, either = overlaps(sets[:1], sets[1:2])
    assert both == (masks[0] & masks[1]).sum()
    assert either == (masks[0] | masks[1]).sum() == area(union(sets[:2]))


@given(st.integers(0, 6), st.integers(0, 6), st.integers(0, 999))
def test_culanes_pairs_are_nearly_the_best(rows, columns, seed):
    iou = np.random.default_rng(seed).random((rows, columns)).round(seed % 3 + 1)
    pairs, size = culane_pairs(iou), min(rows, columns)
    assert len(dict(pairs)) == len({j for _, j in pairs}) == len(pairs) == size
    assert sum(iou[p] for p in pairs) >= sum(iou[p] for p in best_pairs(iou)) - 0.01 * size - 1e-6


@given(polylines(-100, 200))
def test_a_cropped_lane_ends_in_its_box(points):
    cut = crop(Lane(points), (0, 10, 100, 90)).points
    if ((points > [0, 10]) & (points < [100, 90])).all(1).any():
        assert len(cut) > 1
    if len(cut):
        assert (abs(cut[[0, -1]] - 50) <= np.array([50, 40]) + 1e-9).all()


@every_protocol
@settings(max_examples=15)
@given(truth=wild, predicted=wild)
def test_any_lanes_are_all_accounted_for(protocol, truth, predicted):
    scores = score(Label(truth), predicted, protocol)
    json.dumps(scores, allow_nan=False)
    fewest = 0 if PROTOCOLS[protocol].rules.stubs else 2
    true, guessed = (sum(len(a.points) >= fewest for a in side) for side in (truth, predicted))
    assert scores["tp"] + scores["fn"] == true and scores["tp"] + scores["fp"] == guessed
    assert score(Label(truth), predicted, protocol, iou=0.8)["tp"] <= scores["tp"]
    for key in "precision", "recall", "f1", "miou", "pixel_f1", "anchor_f1":
        assert 0 <= (scores.get(key) or 0) <= 1


@given(st.lists(st.floats(-25, 25), min_size=4, max_size=4), st.permutations(range(4)))
def test_order_is_immaterial_and_the_sides_mirror(shifts, order):
    truth = road((-2, -1, 1))
    guesses = [line(slot, shift) for slot, shift in zip((-1, 1, 1, 2), shifts, strict=True)]
    tp, fp, fn = counts(score(Label(truth), Lanes(guesses, SIZE)))
    assert counts(score(Label(truth), Lanes([guesses[i] for i in order], SIZE))) == (tp, fp, fn)
    assert counts(score(Label(Lanes(guesses, SIZE)), truth)) == (tp, fn, fp)


@every_protocol
def test_the_truth_scores_perfectly_and_silence_scores_nothing(protocol):
    truth = {n: road((-2, -1, 1), shift=n, named=False) for n in range(4)}
    drives = [drive({n: Label(lanes) for n, lanes in truth.items()})]
    scores, silence = (score_drives(drives, p, protocol) for p in ({"a": truth}, {}))
    for key in "f1", "f1_35", "f1_80", "pixel_f1", "anchor_f1", "ego_recall", "miou", "accuracy":
        assert scores.get(key, 1) == pytest.approx(1) and not silence.get(key)
    for key in "jitter_truth", "flicker_rate", "missing_rate", "fp_rate", "fn_rate", "missing":
        assert scores.get(key, 0) == 0
    assert silence["missing"] == 4 and silence["precision"] is None and silence["f1"] == 0
    assert scores.keys() == silence.keys() == score_drives([], {}, protocol).keys()
    assert breakdown(frame_table([], {}, protocol), "condition", protocol).empty


@every_protocol
def test_unlabelled_slots_count_neither_way(protocol):
    for claim in {"ego_only": True}, {"unknown": (-2, 2)}:
        scores = score(Label(road(), **claim), road((-2, -1, 1, 2), named=False), protocol)
        assert counts(scores) == (2, 0, 0) and not scores.get("fp_rate")
        assert scores.get("pixel_f1", 1) == scores.get("miou", 1) == 1
    wrong = Lanes([line(-1), line(1, shift=150), line(2)], SIZE)
    assert counts(score(Label(road(), ego_only=True), wrong, protocol)) == (1, 1, 1)
    assert counts(score(Label(road([-1]), unknown=(1, 2)), wrong, protocol)) == (1, 0, 0)


@every_protocol
def test_short_labels_and_regions(protocol):
    short = road(top=600)
    assert counts(score(Label(short), road(), protocol)) == (0, 2, 2)
    assert counts(score(Label(short, ego_only=True), road(), protocol)) == (2, 0, 0)
    beyond = Lanes([*road(), line(2, bottom=500)], SIZE)
    scores = score(Label(short, region=(0, 600, 1279, 719)), beyond, protocol)
    assert counts(scores) == (2, 0, 0)
    assert scores.get("anchor_f1", 1) == scores.get("accuracy", 1) == 1


def test_an_ego_line_in_the_wrong_slot_is_still_found():
    misnumbered = Lanes([replace(line(-1), slot=-2), line(1)], SIZE)
    scores = score(Label(road(), ego_only=True), misnumbered)
    assert counts(scores) == (2, 0, 0) and scores["ego_recall"] == 1
    assert score(Label(road((-2, -1, 1, 2), named=False)), road((-2, 1, 2)))["ego_recall"] == 0.5


def test_the_pen_follows_the_images_width():
    for shift, hits in (8, 2), (18, 0):
        for size in SIZE, (640, 360), (3840, 2160):
            assert score(Label(road().resized(size)), road(shift=shift))["tp"] == hits


def test_elas_measures_agree_with_plain_drawing():
    truth, predicted = (lanes.resized((640, 480)) for lanes in (road(), road(shift=14)))

    def mask(lanes):
        paths = [lane.points.round().astype(np.int32) for lane in lanes]
        return cv2.polylines(np.zeros((480, 640), np.uint8), paths, False, 1, 12)

    a, b = mask(truth), mask(predicted)
    scores = score(Label(truth), predicted, "elas")
    assert scores["pixel_f1"] == pytest.approx(2 * (a & b).sum() / (a.sum() + b.sum()))
    assert (scores["f1"], scores["f1_35"], scores["anchor_f1"]) == (0, 1, 1)
    assert score(Label(truth), road(shift=42), "elas")["anchor_f1"] == 0

    a, b = mask([truth[0]]), mask([predicted[0]])
    exactly = (a & b).sum() / (a | b).sum()
    one = [Lanes([side[0]], side.size) for side in (truth, predicted)]
    assert score(Label(one[0]), one[1], "elas", iou=exactly)["tp"] == 1


@pytest.mark.parametrize("protocol", ["lanes", "elas", "openlane-v"])
def test_jitter_rewards_a_frozen_line_and_jitter_against_the_truth_does_not(protocol):
    moving = {n: road(shift=2 * n) for n in range(5)}
    drives = [drive({n: Label(lanes) for n, lanes in moving.items()})]
    for predicted, expected in (moving, (2, 0)), (dict.fromkeys(moving, road()), (0, 2)):
        scores = score_drives(drives, {"a": predicted}, protocol)
        assert (scores["jitter"], scores["jitter_truth"]) == pytest.approx(expected)


def test_jitter_takes_neighbours_only():
    labels = {n: Label(road()) for n in (0, 30, 60)}
    predicted = {n: road(shift=3 * (n % 2)) for n in range(61)}
    sparse = score_drives([drive(labels)], {"a": predicted})
    assert sparse["jitter"] == pytest.approx(3)
    assert sparse["jitter_truth"] is None and sparse["flicker_rate"] is None
    assert score_drives([drive(labels)], {"a": {n: road() for n in labels}})["jitter"] is None

    whole = drive({n: Label(road()) for n in range(8)})
    stepped = {"a": {n: road(shift=4 * (n >= 4)) for n in range(8)}}
    assert score_drives([whole], stepped)["jitter"] == pytest.approx(4 / 7)
    assert score_drives([whole.cut(0, 4), whole.cut(4, 8)], stepped)["jitter"] == 0


def test_renumbered_slots_are_no_jitter():
    renumbered = Lanes([replace(lane, slot=lane.slot * 2) for lane in reversed(road())], SIZE)
    drives = [drive({0: Label(road()), 1: Label(road())})]
    assert score_drives(drives, {"a": {0: road(), 1: renumbered}})["jitter"] == 0


@pytest.fixture(scope="module")
def noisy():
    """Drives whose labels are closures, as readers make them, and an unsteady detector."""
    random, drives, predictions = np.random.default_rng(0), [], {}
    for name, length, tags in ("a", 150, ["rain"]), ("b", 1, []), ("c", 420, ["rain", "night"]):
        labels = Lazy(range(length), lambda n: Label(road(shift=n % 5)))
        drives.append(drive(labels, name=name, tags=tags))
        predictions[name] = {n: road(shift=random.normal(0, 12)) for n in range(length)}
    return drives, predictions, frame_table(drives, predictions)


def test_counts_add_up_over_any_rows(noisy):
    drives, predictions, table = noisy
    assert summarise(table[table.drive == "a"]) == score_drives(drives[:1], predictions)
    assert table[["stable_links", "flicker_links", "missed_links"]].values.sum() == 2 * (149 + 419)
    once, twice = summarise(table), summarise(pd.concat([table, table]))
    assert twice["tp"] == 2 * once["tp"] and twice["jitter"] == pytest.approx(once["jitter"])
    assert breakdown(table, "drive")["tp"].sum() == once["tp"]
    conditions = breakdown(pd.concat([table, table]), "condition")
    assert conditions["frames"].to_dict() == {"night": 840, "rain": 1140}
    assert breakdown(table, "occlusion").empty


@pytest.mark.parametrize("fork", [walk.FORK, pytest.param(False, marks=pytest.mark.slow)])
def test_workers_change_nothing(noisy, fork, monkeypatch):
    drives, predictions, table = noisy
    pools, pool, chunks = [], walk.ProcessPoolExecutor, walk.Walk.chunks
    monkeypatch.setattr(walk, "FORK", fork)
    monkeypatch.setattr(walk, "ProcessPoolExecutor", lambda *a: pools.append(a) or pool(*a))
    score_drives(drives[:2], predictions, workers=8)
    assert not pools
    monkeypatch.setattr(walk.Walk, "chunks", lambda self: chunks(self, 7))
    pd.testing.assert_frame_equal(frame_table(drives, predictions, workers=2), table)
    assert len(pools) == 1


def test_totals_never_load_masks():
    assert score(Label(road(), obstacles=lambda: 1 / 0), road())["f1"] == 1


@every_protocol
def test_lanes_from_very_far_away(protocol):
    across = Lanes([Lane([[-9e5, 500], [9e5, 500]])], SIZE)
    absurd = Lanes([*across, Lane([[1e30, -1e30], [-1e12, 1e30], [1e30, 1e9]])], SIZE)
    assert counts(
        score(Label(Lanes([Lane([[-50, 500], [1400, 500]])], SIZE)), absurd, protocol)
    ) == (1, 1, 0)


def test_mistakes_are_named():
    bare = Lanes(road().lanes)
    assert score(Label(bare), road())["f1"] == score(Label(road()), bare)["f1"] == 1
    for cause, call in {
        "size of the image is unknown": lambda: score(Label(bare), bare),
        "between 0 and 1": lambda: score(Label(road()), road(), iou=50),
        "100,000 points": lambda: score(Label(road()), Lanes([Lane(np.ones((100_001, 2)))])),
        "16,384 pixels": lambda: score(Label(Lanes(size=(20000, 10))), bare),
        "not made by the elas": lambda: summarise(frame_table([], {}), "elas"),
        "not by 'weather'": lambda: breakdown(frame_table([], {}), "weather"),
    }.items():
        with pytest.raises(InputError, match=cause):
            call()


def test_layouts_choose_their_protocols():
    layouts = ["elas", "vil100", "openlane", "openlane-v", "jsonl"]
    assert list(map(protocol_for, layouts)) == [
        "elas",
        "vil100",
        "openlane-v",
        "openlane-v",
        "lanes",
    ]


def test_scoring_imports_no_torch():
    code = "import sys, lane_temporal.metrics.summary; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_lane_changes_are_told_from_the_labels_as_the_generator_knows_them():
    roads = Road(range(5000), 0, 16 / 9)
    nearest = (abs(roads.lines - roads.lateral) / roads.lane_width).min(1)
    for truth, chosen in ("changing", nearest < 0.2), ("keeping", nearest > 0.3):
        labels = (lanes_of(Road([s], 0, 16 / 9), (640, 360)) for s in np.flatnonzero(chosen)[:400])
        told = [manoeuvre(lanes) for lanes in labels if {-1, 1} <= {a.slot for a in lanes}]
        assert len(told) >= 40 and told.count(truth) >= 0.95 * len(told)
