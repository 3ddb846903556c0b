"Folders of obstacle masks, and the teacher that fills them."

import json
import shutil
import sys

import numpy as np
import PIL.Image
import pytest
import torch

from lane_temporal.core.files import InputError
from lane_temporal.core.geometry import Geometry
from lane_temporal.data.generate import generate
from lane_temporal.data.layouts import READERS
from lane_temporal.data.open import open_data, read_source
from lane_temporal.data.teacher import Teacher, write_masks
from lane_temporal.studies.plan import Reader
from lane_temporal.training.frames import Obstacles

LANES = [{"points": [[5, 47], [30, 20]]}, {"points": [[59, 47], [34, 20]]}]


def bright(image):
    return image[..., 0] > 100


def save(path, array):
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.fromarray(array).save(path)


def stills(root, names):
    for i, name in enumerate(names):
        save(root / name, np.tri(48, 64, 8 * i, np.uint8) * 255)
    splits = ["train", "val", "test"]
    lines = [{"image": n, "lanes": LANES, "split": s} for n, s in zip(names, splits, strict=False)]
    (root / "lanes.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return root


def masks_of(root, **options):
    labels = [d.labels[n] for d in read_source(root, **options).drives for n in d.labels]
    return [label.obstacles and label.obstacles() for label in labels]


@pytest.fixture
def road(tmp_path):
    return stills(tmp_path / "Praça 1", ["día/a.jpg", "día/b.jpg", "día/c.jpg"])


@pytest.fixture(scope="module")
def segformer(tmp_path_factory):
    transformers = pytest.importorskip("transformers")

    def make(classes=19, kind="SegformerForSemanticSegmentation"):
        tiny = {"depths": [1] * 4, "hidden_sizes": [8] * 4, "num_attention_heads": [1] * 4}
        config = transformers.SegformerConfig(num_labels=classes, decoder_hidden_size=8, **tiny)
        folder = tmp_path_factory.mktemp("segformer")
        getattr(transformers, kind)(config).save_pretrained(folder)
        return folder

    return make


@pytest.mark.parametrize("layout", READERS)
def test_every_layout_finds_the_masks_written_for_it(tmp_path, layout):
    root = tmp_path / "data"
    generate(root, layout, drives=10 if layout == "elas" else 3, frames=2, size=(160, 96))
    if layout == "jsonl":  # Its labels name masks of their own
        assert write_masks(root, bright).made == 0
        lines = map(json.loads, (root / "lanes.jsonl").read_text().splitlines())
        bare = [{k: v for k, v in line.items() if k != "obstacles"} for line in lines]
        (root / "lanes.jsonl").write_text("\n".join(map(json.dumps, bare)))
        shutil.rmtree(root / "obstacles")
    before = read_source(root)
    written, after = write_masks(root, bright), read_source(root)
    assert written.made == sum(len(d.labels) for d in after.drives) > 0 and written.found
    assert after.notes == before.notes and after.fingerprint != before.fingerprint
    assert read_source(root, masks=False).fingerprint == before.fingerprint
    for drive in after.drives:
        for number, label in drive.labels.items():
            np.testing.assert_array_equal(label.obstacles(), bright(drive.image(number)))


def test_writing_resumes_and_leaves_a_users_masks_alone(road):
    save(own := road / "Obstacles/DÍA/B.jpg.PNG", np.ones((4, 4), np.uint8))
    content, seen = own.read_bytes(), []

    def interrupted(image):
        if seen:
            raise KeyboardInterrupt
        seen.append(image)
        return bright(image)

    with pytest.raises(KeyboardInterrupt):
        write_masks(road, interrupted)
    assert "1 labelled frames have no mask, such as día/c.png" in read_source(road).notes[-1]
    assert write_masks(road, bright)[1:3] == (1, 2) and own.read_bytes() == content
    assert [mask.shape for mask in masks_of(road)] == [(48, 64), (4, 4), (48, 64)]
    assert write_masks(road, "never loaded").made == 0


def test_frames_with_like_names_or_outside_the_folder_get_masks_of_their_own(tmp_path):
    (tmp_path / "labels").mkdir()
    root = stills(tmp_path / "labels", ["a.bmp", "a.png", "../b.png"])
    assert write_masks(root, bright).made == 3
    assert len({mask.sum() for mask in masks_of(root)}) == 3
    assert len(list((root / "obstacles").iterdir())) == 3


def test_the_fingerprint_and_the_cache_follow_the_masks_and_not_their_place(road, tmp_path):
    def hidden():
        drives = open_data(road).splits["train"]
        return Obstacles(drives, Geometry(), 0).shares([(0, 0)]).mean()

    write_masks(road, bright)
    first, away = open_data(road).fingerprint, tmp_path / "my masks"
    shutil.copytree(road / "obstacles", away)
    assert 0.3 < hidden() < 0.5
    save(road / "obstacles/día/a.png", np.ones((48, 64), bool))
    assert open_data(road).fingerprint != first and hidden() == 1
    for masks in away, "../my masks", "..\\My Masks":
        assert open_data(road, masks=masks).fingerprint == first
    assert open_data(road, **Reader(masks=str(away)).model_dump()).fingerprint == first
    (road / "lane-temporal.yaml").write_text("masks: ../my masks\n")
    assert open_data(road).fingerprint == first and write_masks(road, bright).folder == away


def test_a_wrong_folder_is_named(road):
    with pytest.raises(InputError, match="cars is not a folder of masks"):
        open_data(road, masks="cars")
    save(road / "cars/a.jpg", np.ones((4, 4), np.uint8))
    with pytest.raises(InputError, match="such as día/a.png, and none has one"):
        open_data(road, masks="cars")
    for out in road, road / "lanes.jsonl":
        with pytest.raises(InputError, match="a folder of their own"):
            write_masks(road, bright, out)
    (road / "día/a.jpg").unlink()
    with pytest.raises(InputError, match="a.jpg is missing"):
        write_masks(road, bright)


def test_the_teacher_sums_classes_11_to_18_against_three_tenths(segformer):
    teacher, frame = Teacher(segformer()), np.zeros((30, 400, 3), np.uint8)
    classifier = teacher.network.decode_head.classifier.requires_grad_(False)
    classifier.weight.zero_()
    for classes, each, hidden in (
        ((11, 18), 0.16, True),
        ((11, 18), 0.14, False),
        ((10,), 0.9, False),
    ):
        chances = torch.full((19,), 1e-9)
        chances[list(classes)], chances[0] = each, 1 - each * len(classes)
        classifier.bias.copy_(chances.log())
        assert (teacher(frame) == hidden).all()


def test_other_models_and_a_missing_extra_are_refused(segformer, tmp_path, monkeypatch):
    for folder in segformer(150), segformer(kind="SegformerForImageClassification"):
        with pytest.raises(InputError, match="Cityscapes' 19 classes"):
            Teacher(folder)
    (folder / "model.safetensors").write_bytes(b"half")
    for broken in folder, tmp_path:
        with pytest.raises(InputError, match="cannot be loaded"):
            Teacher(broken)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match="`segformer` extra"):
        Teacher(folder)


@pytest.mark.slow
def test_the_command_says_how_to_use_a_folder_elsewhere(cli, road, segformer, tmp_path):
    done = cli("data", "masks", road, "--model", segformer(), "--out", tmp_path / "é: masks")
    assert "Wrote 3 masks" in done.stdout and not (road / "obstacles").exists()
    (road / "lane-temporal.yaml").write_text(done.stdout.split("`")[1], encoding="utf-8")
    assert [mask.shape for mask in masks_of(road)] == [(480, 640)] * 3
