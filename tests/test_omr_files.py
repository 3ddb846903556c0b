"""Importing OMR's checkpoints. The files are made here, with the released keys and shapes."""

import gzip
import io
import json
import math
import os
import pickle
import zipfile
from pathlib import Path

import cv2
import literal
import numpy as np
import pytest
import torch
from torch.testing import assert_close

from lane_temporal.core.files import InputError
from lane_temporal.models import omr_files
from lane_temporal.models.checkpoint import load, read_checkpoint, warm_start
from lane_temporal.models.eigen_layers import STYLES
from lane_temporal.models.omr_files import import_omr, our_name, read_basis, read_weights
from lane_temporal.models.table import build, card_of
from lane_temporal.studies.plan import Plan

KEYS = json.loads(gzip.decompress((Path(__file__).parent / "golden/omr-keys.json.gz").read_bytes()))
PARAMETERS = {
    "openlane-v": {"ILD_cls": 12_709_444, "ILD_reg": 1_802_833, "OMR": 7_133_779},
    "vil100": {"ILD_cls": 11_466_916, "ILD_reg": 385_105, "OMR": 719_443},
}
STRAY = {"criterion.weight": torch.ones(2), "classifier.9.bias": torch.ones(2), "step": 3}
ORTHONORMAL = torch.linalg.qr(torch.randn(100, 100, generator=torch.Generator().manual_seed(0))).Q


class Calls:
    """Pickled as a call."""

    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


def cuda_pickle(tensor, protocol=5, storage=None, size=None):
    """What `pickle.dumps` gives for this tensor on a GPU."""
    rebuild, (stored, offset, shape, *rest) = tensor.__reduce_ex__(protocol)
    opener, (data,) = stored.__reduce__()
    assert data.count(b"X\x03\0\0\0cpu") == 1
    data = storage or data.replace(b"X\x03\0\0\0cpu", b"X\x06\0\0\0cuda:0")
    return pickle.dumps(Calls(rebuild, Calls(opener, data), offset, size or shape, *rest), protocol)


def write(folder, style, kind, weights, **options):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"checkpoint_max_{'seg_fscore' if kind == 'ILD_cls' else 'F1'}_{style}_{kind}"
    optimiser = {"state": {0: {"step": torch.ones(())}}, "param_groups": [{"lr": np.float64(1)}]}
    stored = {"model": weights | STRAY, "optimizer": optimiser, "epoch": np.int64(7)}
    torch.save(stored | {"val_result": {"F1": np.float32(0.8), "all": np.ones(3)}}, path, **options)
    return path


def hollow(style, kind):
    """Weights of the released shapes that take no room."""
    return {key: torch.ones(()).expand(shape) for key, shape in KEYS[style][kind].items()}


@pytest.fixture(scope="module", params=STYLES)
def released(request, tmp_path_factory):
    """A download, its import, and the rebuilt OMR whose weights they hold."""
    style, folder = request.param, tmp_path_factory.mktemp("données OMR")
    grid = STYLES[style].geometry.model_copy(update={"width": 320, "height": 96})
    frames, targets = literal.generated(grid, 3)
    card = card_of("omr", geometry=grid, eigen={"style": style, "corners": True})
    rebuilt = literal.Omr.like(literal.posed(card, frames, targets))
    with torch.no_grad():  # The third file's head is its own
        rebuilt.files["OMR"].classifier[-1].bias[1] += 0.05
        rebuilt.files["OMR"].deform_conv2d.deform_conv2d.bias += 0.005
    for kind, net in rebuilt.files.items():
        write(folder / "pretrained" / kind, style, kind, net.state_dict())
    whole = torch.cat([torch.from_numpy(rebuilt.basis), torch.zeros(100, 94)], 1)
    (folder / "U.pickle").write_bytes(cuda_pickle(whole.T.contiguous().T))
    import_omr([folder], folder / "U.pickle", folder / "out")
    return style, folder, rebuilt, grid, frames


def test_the_rebuild_has_the_released_keys_shapes_and_parameters(released):
    style, _, rebuilt, *_ = released
    for kind, net in rebuilt.files.items():
        assert {key: list(v.shape) for key, v in net.state_dict().items()} == KEYS[style][kind]
        assert sum(p.numel() for p in net.parameters()) == PARAMETERS[style][kind]


@pytest.mark.parametrize("model", ["eigen", "omr"])
def test_every_released_weight_is_used_and_every_one_of_ours_is_filled(released, model):
    style, folder, rebuilt, *_ = released
    ours, card = read_checkpoint(folder / f"out/{model}.safetensors")
    expected = {}
    for net in list(rebuilt.files.values())[: 3 if model == "omr" else 2]:
        named = {our_name(key): value for key, value in net.state_dict().items()}
        assert None not in named and len(named) == len(net.state_dict())
        expected |= named
    counters = {name for name in ours if name.endswith("num_batches_tracked")}
    assert ours.keys() - expected.keys() - counters == {"head.basis", "head.fitted", "head.heights"}
    assert all(torch.equal(ours[name], expected[name]) for name in expected.keys() - counters)

    assert (card.model, card.eigen.style, card.eigen.corners) == (model, style, True)
    assert card.geometry == STYLES[style].geometry and ours["head.fitted"]
    assert np.array_equal(ours["head.basis"], rebuilt.basis)
    rows = np.linspace(54 if style == "vil100" else 114, 383, 100).astype(int)
    np.testing.assert_allclose(ours["head.heights"] * 384 - 0.5, rows, atol=1e-4)


def test_our_parameters_are_the_published_ones(released):
    style, folder, *_ = released
    detector, published = load(folder / "out/omr.safetensors"), PARAMETERS[style]

    def count(*parts):
        return sum(p.numel() for part in parts for p in part.parameters())

    frozen_norms = 9_600 * (style == "openlane-v")  # Buffers in OMR, and parameters here
    base = count(detector.encoder, detector.obstacles, detector.head.classifier)
    assert base == published["ILD_cls"] + frozen_norms
    assert count(detector.head.coefficients) == published["ILD_reg"]
    assert count(detector.head, detector.fusion) == published["OMR"]


@torch.no_grad()
def compare(detector, rebuilt, frames):
    """Maps, coefficients at every cell, and lanes. Both are given our last lane mask."""
    state, head, width = detector.start(1), detector.head, detector.card.geometry.width
    for n, frame in enumerate(literal.as_input(frames)[:, None]):
        theirs, (output, state) = rebuilt(frame), detector.step(frame, state, torch.zeros(1))
        rebuilt.lane_mask = mask = head.lane_mask(output)
        if state:
            both = torch.cat([theirs.features, theirs.obstacles], 1)
            assert_close(state[1][:, -1], both, atol=1e-4, rtol=0)
        if state and n == 0:
            continue  # OMR answers this frame with the base's head
        probability = head.parts(output)[0].sigmoid()
        assert_close(probability, theirs.probability, atol=1e-4, rtol=0)
        dense = head.coefficients.at(
            head.coefficients(probability), torch.arange(mask.numel())[None]
        )
        assert_close(dense, theirs.coefficients.flatten(2).mT, atol=1e-3, rtol=1e-4)
        lanes = literal.lanes_of(*(part[0].numpy() for part in head.decode(output)), width)
        assert literal.shared(lanes, theirs.lanes, width) >= 3  # Of the four painted lines


@pytest.mark.parametrize("model", ["eigen", "omr"])
def test_the_import_answers_as_the_rebuild_does(released, model):
    style, folder, rebuilt, grid, frames = released
    weights, card = read_checkpoint(folder / f"out/{model}.safetensors")
    detector = build(card.model_copy(update={"geometry": grid})).eval()
    detector.load_state_dict(weights)
    theirs = object.__new__(literal.Omr if model == "omr" else literal.Base)
    vars(theirs).update(vars(rebuilt))
    compare(detector, theirs, frames[: 3 if model == "omr" else 1])


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_a_basis_from_a_gpu_opens_on_a_cpu(tmp_path, protocol):
    for tensor in ORTHONORMAL, ORTHONORMAL.contiguous()[:, 3:20], ORTHONORMAL.double():
        (tmp_path / "U").write_bytes(cuda_pickle(tensor, protocol))
        assert torch.equal(read_basis(tmp_path / "U"), tensor[:, :6].float())


def test_checkpoints_from_older_torch_and_numpy_open(tmp_path):
    weights = hollow("vil100", "ILD_reg")
    path = write(tmp_path, "vil100", "ILD_reg", weights, _use_new_zipfile_serialization=False)
    assert b"numpy._core" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"numpy._core", b"numpy.core"))
    assert read_weights(path).keys() >= set(map(our_name, weights))


def test_nothing_in_a_file_is_run(tmp_path):
    path, marker = tmp_path / "file", tmp_path / "ran"
    payload, nested = Calls(os.mkdir, str(marker)), io.BytesIO()
    torch.save(payload, nested, _use_new_zipfile_serialization=False)
    for data in pickle.dumps(payload), cuda_pickle(ORTHONORMAL, storage=nested.getvalue()):
        path.write_bytes(data)
        with pytest.raises(InputError, match="mkdir, which could run code"):
            read_basis(path)
    for zipped in True, False:
        torch.save({"model": {}, "epoch": payload}, path, _use_new_zipfile_serialization=zipped)
        with pytest.raises(InputError, match="mkdir, which could run code"):
            read_weights(path)
    assert not marker.exists()


BAD_BASES = {
    "empty": (b"", "damaged"),
    "cut": (cuda_pickle(ORTHONORMAL)[:-300], "cut short"),
    "page": (b"<!DOCTYPE html>", "another kind"),
    "list": (pickle.dumps([1, 2, 3]), "another kind"),
    "rows": (cuda_pickle(ORTHONORMAL[:50]), r"shape is \(50, 100\)"),
    "nan": (cuda_pickle(ORTHONORMAL * math.nan), "not orthonormal"),
    "beyond its storage": (cuda_pickle(ORTHONORMAL, size=(100, 10**9)), "damaged"),
    "huge length": (b"\x80\x05\x96" + (2**40).to_bytes(8, "little"), "damaged"),
    "huge index": (b"\x80\x02Nr\xff\xff\xff\x7f.", "damaged"),
    "large": (bytes(17 << 20), "more than 16 MB"),
}


@pytest.mark.parametrize("case", BAD_BASES)
def test_a_bad_basis_is_refused(tmp_path, case):
    (tmp_path / "U.pickle").write_bytes(BAD_BASES[case][0])
    with pytest.raises(InputError, match="U.pickle: not OMR's U.pickle.*" + BAD_BASES[case][1]):
        read_basis(tmp_path / "U.pickle")


@pytest.fixture
def download(tmp_path):
    """VIL-100's three files and a basis, and a check that an import fails and leaves nothing."""
    files = {k: write(tmp_path / "in", "vil100", k, hollow("vil100", k)) for k in KEYS["vil100"]}
    files["U"] = tmp_path / "U.pickle"
    files["U"].write_bytes(cuda_pickle(ORTHONORMAL))

    def refused(cause, *sources, basis=files["U"]):
        with pytest.raises(InputError, match=cause):
            import_omr(sources or [tmp_path / "in"], basis, tmp_path / "out")
        assert not (tmp_path / "out").exists()

    return files, refused


def test_missing_and_mixed_up_files_are_named(download, tmp_path):
    files, refused = download
    refused("absent: no such file", tmp_path / "absent")
    refused("absent: no such file.*U.pickle", basis=tmp_path / "absent")
    refused("also needs …_ILD_cls and …_ILD_reg", files["OMR"])
    refused("not OMR's U.pickle", basis=files["OMR"])
    refused("U.pickle: not one of OMR's checkpoints", files["U"])
    (tmp_path / "empty").mkdir()
    refused("holds no checkpoint_max", tmp_path / "empty")
    refused("none of OMR's", write(tmp_path / "other", "vil100", "OMR", {}))
    copy = write(tmp_path / "copy", "vil100", "OMR", hollow("vil100", "OMR"))
    refused("are both OMR files", tmp_path / "in", copy)
    write(tmp_path / "in", "vil100", "ILD_reg", hollow("openlane-v", "ILD_reg"))
    refused("ILD_reg is for openlane-v, but .* is for vil100")


def test_a_cut_or_inflated_checkpoint_is_refused(download):
    files, refused = download
    whole = files["OMR"].read_bytes()
    for length in 0, 30, len(whole) // 2, len(whole) - 40:
        files["OMR"].write_bytes(whole[:length])
        refused("vil100_OMR: .*cut short")
    with zipfile.ZipFile(files["OMR"], "w") as archive:
        archive.writestr("archive/data.pkl", b"")
        archive.infolist()[0].file_size = 2**31
    refused("more than 1024 MB")


@pytest.mark.parametrize(
    "value, cause",
    [(None, "is missing"), (torch.ones(3), "shape"), (torch.full((2,), math.inf), "not finite")],
)
def test_the_base_never_stands_in_for_a_bad_weight(download, tmp_path, value, cause):
    write(tmp_path / "in", "vil100", "OMR", hollow("vil100", "OMR") | {"classifier.1.bias": value})
    download[1](f"vil100_OMR: .*head.classifier.1.bias .*{cause}")


def test_a_failed_write_leaves_neither_file(download, tmp_path, monkeypatch):
    def save(detector, path):
        path.write_bytes(b"weights")
        if detector.card.model == "omr":
            raise OSError("No space left on device")

    monkeypatch.setattr(omr_files, "save", save)
    with pytest.raises(OSError, match="No space"):
        import_omr([tmp_path / "in"], download[0]["U"], tmp_path / "out")
    assert not list((tmp_path / "out").iterdir())


def test_two_renamed_files_give_eigen_alone_and_nothing_is_overwritten(download, tmp_path):
    files, out = download[0], tmp_path / "out"
    sources = [files["ILD_reg"].rename(tmp_path / "b.pth"), files["ILD_cls"], files["ILD_cls"]]
    assert (
        import_omr(sources, files["U"], out) == list(out.iterdir()) == [out / "eigen.safetensors"]
    )
    with pytest.raises(InputError, match="eigen.safetensors exists"):
        import_omr(sources, files["U"], out)


@pytest.mark.slow
def test_imported_weights_detect_and_export(released, cli, tmp_path):
    folder = released[1]
    out = tmp_path / "models"
    done = cli("import-omr", folder / "pretrained", "--basis", folder / "U.pickle", "--out", out)
    assert done.stdout.splitlines() == [str(out / f"{m}.safetensors") for m in ("eigen", "omr")]
    cv2.imwrite(str(tmp_path / "road.png"), released[-1][0].numpy())
    cli("export", out / "omr.safetensors", "--out", tmp_path / "graph", "--frames", 4)
    for model in out / "eigen.safetensors", tmp_path / "graph":
        cli(
            "detect",
            tmp_path / "road.png",
            "--model",
            model,
            "--out",
            tmp_path / "lanes" / model.stem,
        )
        assert (tmp_path / "lanes" / model.stem / "lanes.jsonl").exists()


def test_a_study_starts_sigma_from_the_imported_base(released, tmp_path):
    style, folder, *_ = released
    grid, start = STYLES[style].geometry, folder / "out/eigen.safetensors"
    keys = {"start": str(start), "eigen": {"style": style, "corners": True}}
    keys |= {"geometry": {"crop": grid.crop, "top": grid.top}}
    keys |= {"recipe": {"frozen": ["encoder", "obstacles", "head"]}}
    (tmp_path / "study.yaml").write_text(json.dumps({"models": {"sigma": keys}}))
    run = Plan(tmp_path / "study.yaml", runs=tmp_path).run("sigma", 1)
    detector, (weights, card) = build(run.settings.card), read_checkpoint(start)
    assert set(warm_start(detector, run.checkpoint)) == {"encoder", "obstacles", "head"}
    assert (detector.card.geometry, detector.card.eigen) == (card.geometry, card.eigen)
    assert all(
        torch.equal(detector.state_dict()[name], weights[name])
        for name in ["head.basis", "head.heights", "head.fitted"]
    )
