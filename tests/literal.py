"""OMR and SIGMA-Lane read literally, in eager PyTorch: the oracle of the tests and the benchmark.

Nothing here shares a layer with the library. `Base` and `Omr` have the key names of OMR's released
files. `Sigma` is the paper's equations over our weights, with the readings that our notebooks
state. Each takes one video, a frame at a time. `posed` makes weights that decode to lanes.
"""

import math
from collections import OrderedDict
from dataclasses import dataclass

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torchvision.models import resnet18
from torchvision.ops import DeformConv2d, FrozenBatchNorm2d, deform_conv2d
from torchvision.transforms.functional import normalize

from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.models.omr_files import our_name
from lane_temporal.models.rows import ABSENT
from lane_temporal.models.table import build


def block(inputs, outputs, kernel=3, dilation=1):
    conv = nn.Conv2d(inputs, outputs, kernel, 1, dilation * (kernel // 2), dilation, bias=False)
    return nn.Sequential(OrderedDict(conv=conv, norm=nn.BatchNorm2d(outputs), act=nn.ReLU(True)))


def position_code(channels, height, width):
    half = channels // 2
    periods = 10_000 ** (2 * (torch.arange(half) // 2) / half)

    def along(size):
        angles = 2 * math.pi * (torch.arange(size)[:, None] + 0.5) / size / periods
        return torch.where(torch.arange(half) % 2 == 0, angles.sin(), angles.cos()).T

    y, x = along(height)[:, :, None], along(width)[:, None, :]
    return torch.cat([y.expand(half, height, width), x.expand(half, height, width)])


def classifier(c, blocks):
    return nn.Sequential(*(block(c, c, 1) for _ in range(blocks)), nn.Conv2d(c, 2, 1))


class Features(nn.Module):
    """The first file, `ILD_cls`."""

    def __init__(self, vil, c):
        super().__init__()
        self.vil, net = vil, resnet18(norm_layer=None if vil else FrozenBatchNorm2d)
        del net.fc, net.avgpool
        self.backbone = net if vil else nn.ModuleDict({"body": net})
        squeeze = nn.ModuleList(nn.Sequential(block(n, c)) for n in (128, 256, 512))
        combine = nn.Sequential(block(3 * c, c), nn.Conv2d(c, c, 1))
        self.pixel_decoder = nn.ModuleDict({"feat_squeeze": squeeze, "feat_combine": combine})
        self.classifier, self.classifier_occ = classifier(c, 1), classifier(c, 2)

    def forward(self, frame):
        x, stages = normalize(frame, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]), []
        for layer in (self.backbone if self.vil else self.backbone.body).children():
            x = layer(x)
            stages.append(x)
        levels = [
            F.interpolate(squeeze(x), stages[-3].shape[2:], mode="bilinear", align_corners=False)
            for squeeze, x in zip(self.pixel_decoder.feat_squeeze, stages[-3:], strict=True)
        ]
        x = self.pixel_decoder.feat_combine(torch.cat(levels, 1))
        return F.interpolate(x, scale_factor=2, mode="bilinear") if self.vil else x


class Regressor(nn.Module):
    """The second file, `ILD_reg`."""

    def __init__(self, vil, k):
        super().__init__()

        def tower(blocks, *last):
            return nn.Sequential(*(block(k, k, 3, 2) for _ in range(blocks)), *last)

        dilation, depth, self.code = *((1, 3) if vil else (2, 4)), None
        self.feat_embedding = nn.Sequential(block(1, k, 3, dilation), block(k, k, 3, dilation))
        self.regressor = tower(depth)
        self.offset_regression = tower(depth, nn.Conv2d(k, 50, 1))
        self.mask_regression = tower(3, nn.Conv2d(k, 25, 1))
        self.deform_conv2d = nn.ModuleDict({"deform_conv2d": DeformConv2d(k, 6, 5, padding=2)})

    def forward(self, probability):
        x = self.feat_embedding(probability)
        if self.code is None:
            self.code = position_code(*x.shape[1:])
        x = x + self.code
        deform = self.deform_conv2d.deform_conv2d
        return deform(self.regressor(x), self.offset_regression(x), self.mask_regression(x))


class Refiner(Regressor):
    """The third file, `OMR`."""

    def __init__(self, vil, c, k):
        super().__init__(vil, k)
        cells = (nn.ModuleDict({"conv": nn.Conv2d(2 * c, 4 * c, 3, padding=1)}) for _ in range(3))
        self.conv_lstm = nn.ModuleDict({"cell_list": nn.ModuleList(cells)})
        self.lane_feat_embedding = nn.Sequential(block(1, c), block(c, c))
        self.obj_feat_embedding = nn.Sequential(block(1, c), block(c, c))
        self.combined_feat_embedding = nn.Sequential(block(4 * c, 2 * c), block(2 * c, c))
        self.classifier = classifier(c, 1)


@dataclass
class Answer:
    """One frame. `lanes` is (n, rows) columns, from -1 to 1."""

    features: torch.Tensor
    obstacles: torch.Tensor
    probability: torch.Tensor
    coefficients: torch.Tensor
    lanes: np.ndarray = None
    mask: torch.Tensor = None


class Base:
    """The single-frame detector. With `corners` it draws as OMR does; otherwise as our own do."""

    def __init__(self, style, basis, corners=True, channels=None, width=None):
        self.vil, self.basis, self.corners = style == "vil100", basis.numpy(), corners
        self.c, self.k = channels or (32 if self.vil else 128), width or (64 if self.vil else 128)
        self.files = {
            "ILD_cls": Features(self.vil, self.c).eval(),
            "ILD_reg": Regressor(self.vil, self.k).eval(),
        }
        self.rows = (np.linspace(54 if self.vil else 114, 383, 100) + 0.5) / 384
        self.lane_mask = None  # Of the previous frame

    @classmethod
    def like(cls, detector):
        """With the weights of one of ours."""
        ours, weights = detector.card.eigen, detector.state_dict()
        self = cls(ours.style, weights["head.basis"], ours.corners, ours.channels, ours.width)
        self.rows = detector.card.geometry.anchors
        for net in self.files.values():
            net.load_state_dict({key: weights[our_name(key)] for key in net.state_dict()})
        return self

    def refine(self, features, obstacles):
        return features

    def decode(self, features):
        probability = self.files["ILD_cls"].classifier(features).softmax(1)[:, 1:]
        return probability, self.files["ILD_reg"](probability)

    def network(self, frame):
        features = self.files["ILD_cls"](frame)
        obstacles = self.files["ILD_cls"].classifier_occ(features).softmax(1)[:, 1:]
        features = self.refine(features, obstacles)
        return Answer(features, obstacles, *self.decode(features))

    def draw(self, x, shape, thickness=1):
        (height, width), stride = shape, 4 if self.vil else 8
        if self.corners:
            y = np.floor(self.rows * height * stride - 0.499) * (height - 1) / (height * stride - 1)
            points = np.c_[(x + 1) / 2 * (width - 1), y]
        else:
            y, pixels = self.rows * height - 0.5, (x + 1) / 2 * (width * stride - 1)
            points = np.c_[(pixels + 0.5) / stride - 0.5, y].round()
        return cv2.polylines(np.zeros(shape, np.uint8), [np.int32(points)], False, 1, thickness)

    def suppress(self, original, coefficients):
        """The lanes of a (height, width) map, and their mask."""
        most, enough, thickness = (6, 0.4, 7) if self.vil else (4, 0.3, 3)
        thickness = round(thickness * original.shape[1] / (160 if self.vil else 80))
        rows = np.flatnonzero((original > 0.5).sum(1) >= (3 if self.vil else 1))
        inside = np.zeros(original.shape, np.uint8)
        if len(rows):
            inside[rows[0] : rows[-1] + 1 if self.vil else None] = 1
        left, lanes, mask = original.copy(), [], np.zeros_like(inside)
        for _ in range(2 * most):
            row, column = np.unravel_index(left.argmax(), left.shape)
            if left[row, column] <= 0.5 or len(lanes) == most:
                break
            x = self.basis @ coefficients[:, row, column]
            line = self.draw(x, left.shape)
            along = (original if self.vil else left)[line * inside > 0]
            left[row, column] = 0
            if along.size and along.mean() >= enough:
                left[self.draw(x, left.shape, thickness) > 0] = 0
                lanes.append(x)
                mask |= line
        if self.vil:
            mask[1:] = mask[1:] | mask[:-1]
        return np.reshape(lanes, (-1, len(self.rows))), mask * inside

    def finish(self, answer):
        maps = answer.probability[0, 0].numpy(), answer.coefficients[0].numpy()
        answer.lanes, mask = self.suppress(*maps)
        answer.mask = self.lane_mask = torch.from_numpy(mask).float()[None, None]
        return answer

    @torch.no_grad()
    def __call__(self, frame):
        """The answer for the next (1, 3, height, width) frame, in 0..1."""
        return self.finish(self.network(frame))


class Omr(Base):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files["OMR"], self.previous = Refiner(self.vil, self.c, self.k).eval(), None

    def refine(self, features, obstacles):
        net = self.files["OMR"]
        if self.lane_mask is None:
            self.lstm = [(torch.zeros_like(features),) * 2] * 3
        else:
            lanes = net.lane_feat_embedding(self.lane_mask)
            hidden = net.obj_feat_embedding((obstacles > 0.3).float())
            x = net.combined_feat_embedding(torch.cat([features, self.previous, lanes, hidden], 1))
            for n, cell in enumerate(net.conv_lstm.cell_list):
                h, c = self.lstm[n]
                i, f, o, g = cell.conv(torch.cat([x, h], 1)).split(self.c, 1)
                c = f.sigmoid() * c + i.sigmoid() * g.tanh()
                x = o.sigmoid() * c.tanh()
                self.lstm[n] = x, c
            features = features + x
        self.previous = features
        return features

    def decode(self, features):
        if self.lane_mask is None:
            return super().decode(features)
        probability = self.files["OMR"].classifier(features).softmax(1)[:, 1:]
        return probability, self.files["OMR"](probability)


def tokens(maps):
    """(..., channels, height, width) to (cells, ..., channels)."""
    return maps.flatten(-2).movedim(-1, 0)


class Aggregator:
    """SIGMA-Lane's, over our weights. Numbers in brackets are the paper's equations."""

    def __init__(self, weights, options, window):
        self.w, self.options, self.window, self.bank, self.masks = weights, options, window, [], []

    def linear(self, name, x):
        return F.linear(x, self.w[name + ".weight"], self.w.get(name + ".bias"))

    def conv(self, name, x, **options):
        return F.conv2d(x, self.w[name + ".weight"], self.w[name + ".bias"], **options)

    def norm(self, name, x):
        return F.layer_norm(x, x.shape[-1:], self.w[name + ".weight"], self.w[name + ".bias"])

    def mamba(self, name, u):
        """Mamba2 over (cells, time, channels), from a zero state."""
        w = {key.removeprefix(name): v for key, v in self.w.items() if key.startswith(name)}
        (cells, length, _), inner, heads, n = u.shape, len(w["norm.weight"]), len(w["D"]), 16
        z, xbc, dt = F.linear(u, w["in_proj.weight"]).split([inner, inner + 2 * n, heads], -1)
        xbc = F.conv1d(xbc.mT, w["conv1d.weight"], w["conv1d.bias"], 1, 3, 1, inner + 2 * n)
        x, b, c = F.silu(xbc[..., :length].mT.contiguous()).split([inner, n, n], -1)
        x, delta = x.unflatten(-1, (heads, -1)), F.softplus(dt + w["dt_bias"])
        decay, written = torch.exp(-delta * w["A_log"].exp()), delta[..., None] * x
        state, ys = u.new_zeros(cells, heads, inner // heads, n), []
        for t in range(length):
            state.mul_(decay[:, t, :, None, None])
            state.addcmul_(written[:, t, ..., None], b[:, t, None, None])
            ys.append(torch.einsum("chpn,cn->chp", state, c[:, t]))
        y = (torch.stack(ys, 1) + w["D"][:, None] * x).flatten(2) * F.silu(z)
        return F.linear(F.rms_norm(y, (inner,), w["norm.weight"], 1e-5), w["out_proj.weight"])

    def gated(self, name, x, m):
        """The last frame's output as a map, from (time, channels, height, width) maps and masks."""
        size, x, m = x.shape[2:], tokens(x), tokens(m)
        sequence = x * (1 - m) if self.options.input_gate else x  # (2)
        if self.options.token:  # (19)
            places = F.affine_grid(torch.eye(2, 3)[None], (1, 1, *size), align_corners=False)
            places = self.linear("temporal.token.place", places.view(-1, 1, 2).flip(-1))
            sequence = torch.cat([self.w["temporal.token.shared"] + places, sequence], 1)
        out, given, hidden = self.mamba(f"{name}.mamba.", sequence)[:, -1], x[:, -1], m[:, -1]
        mixed = given + out
        if self.options.output_gate:  # (10 to 12)
            r = self.linear(f"{name}.gates.retention.0", m.mean()[None]).relu()
            r = self.linear(f"{name}.gates.retention.2", r).sigmoid()
            mixed = (1 - hidden) * mixed + hidden * (r * given + out)
        return mixed.T.unflatten(1, size)[None]

    def temporal(self, frames, masks):
        x = self.norm("temporal.before", torch.cat(frames).movedim(1, -1)).movedim(-1, 1)
        m = torch.cat(masks)
        out = self.gated("temporal.fine", x, m)
        if self.options.pyramid:  # (13)
            low = self.gated("temporal.coarse", F.avg_pool2d(x, 2), F.avg_pool2d(m, 2))
            out = out + self.w["temporal.alpha"] * F.interpolate(low, x.shape[2:], mode="bilinear")
        return self.norm("temporal.after", tokens(out[0]))

    def align(self, now, lanes):
        """(14 to 16)"""
        before = self.bank[-1]
        pooled = (before * lanes).sum((2, 3)) / lanes.sum() if lanes.any() else before.mean((2, 3))
        p = self.linear("motion.mlp.0", torch.cat([pooled, now.mean((2, 3))], 1)).relu()
        theta = torch.eye(2, 3) + torch.tanh(0.05 * self.linear("motion.mlp.2", p)).view(1, 2, 3)
        grid = F.affine_grid(theta, now.shape, align_corners=False)
        self.bank, self.masks, (lanes,) = (
            [F.grid_sample(x, grid, padding_mode="border", align_corners=False) for x in maps]
            for maps in (self.bank, self.masks, [lanes])
        )
        return lanes

    def retrieve(self, now, before, lanes):
        """(17, 18)"""
        marks = self.conv("retrieval.embed.0", lanes, padding=1).relu()
        marks = self.norm("retrieval.norms.2", tokens(self.conv("retrieval.embed.2", marks)[0]))
        past = self.norm("retrieval.norms.1", tokens(before[0])) + marks
        q = self.linear("retrieval.query", self.norm("retrieval.norms.0", tokens(now[0])))
        k, v = self.linear("retrieval.key", past), self.linear("retrieval.value", past)
        heads = zip(*(x.chunk(self.options.heads, 1) for x in (q, k, v)), strict=True)
        found = [torch.softmax(q / math.sqrt(q.shape[1]) @ k.T, 1) @ v for q, k, v in heads]
        return self.linear("retrieval.out", torch.cat(found, 1))

    def __call__(self, features, obstacles, lanes):
        if self.bank and self.options.warp:
            lanes = self.align(features, lanes)
        frames, masks = [*self.bank, features], [*self.masks, obstacles]
        x = tokens(features[0]) + self.temporal(frames, masks)
        if self.bank and self.options.retrieval:
            x = x + self.retrieve(features, self.bank[-1], lanes)
        x = self.norm("joined", x)
        x = x + self.linear("forward_block.2", F.gelu(self.linear("forward_block.0", x)))
        refined = features + self.norm("final", x).T.reshape(features.shape)
        self.bank, self.masks = [*self.bank, refined][1 - self.window :], masks[1 - self.window :]
        return refined


class Sigma(Base):
    @classmethod
    def like(cls, detector):
        self, card = super().like(detector), detector.card
        self.aggregator = Aggregator(detector.fusion.state_dict(), card.sigma, card.window)
        return self

    def refine(self, features, obstacles):
        return self.aggregator(features, obstacles, self.lane_mask)


def generated(grid, count, painted=True):
    """A generated drive with four drifting lines painted on it: frames as bytes, and targets."""
    (drive,) = generated_drives("val", 1, count, (grid.width, grid.height), first=1)
    frames = np.stack([grid.prepare(image) for image in drive.pictures.read(range(count))])
    down, targets = np.linspace(0, 1, grid.rows), np.full((count, grid.slots, grid.rows), ABSENT)
    fan = np.outer([-0.43, -0.15, 0.13, 0.42], 0.5 + 0.5 * down) + 0.04 * (1 - down) ** 2
    targets[:, :4] = 0.5 + fan + np.linspace(0, 0.004, count)[:, None, None]
    for frame, lanes in zip(frames, targets[:, :4], strict=True):
        lines = [np.int32(np.c_[x * grid.width, grid.anchors * grid.height]) for x in lanes]
        cv2.polylines(frame, lines if painted else [], False, (0, 255, 0), 3)
    return torch.from_numpy(frames), torch.from_numpy(targets).float()


def as_input(frames):
    return frames.permute(0, 3, 1, 2) / 255


@torch.no_grad()
def shake(module, scale=0.1):
    """Leave no bias, gain or last layer at the zero or one that would hide a mistake."""
    for name, weights in module.named_parameters():
        if weights.ndim <= 1 or not weights.any():
            weights.add_(torch.randn_like(weights), alpha=scale / (3 if "motion" in name else 1))
    return module.eval().requires_grad_(False)


def _calibrate(module, *inputs):
    """Give its batch norms the statistics of these inputs, and return its output."""

    def take(norm, given):
        variance, mean = torch.var_mean(given[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance + 0.1 * variance.mean())

    norms = [m for m in module.modules() if isinstance(m, nn.BatchNorm2d)]
    hooks = [norm.register_forward_pre_hook(take) for norm in norms]
    output = module(*inputs)
    for hook in hooks:
        hook.remove()
    return output


def _fit_classifier(layers, features, wanted, steps=80):
    cells, wanted = (x.movedim(1, -1).flatten(0, 2) for x in (features, wanted[:, None]))
    optimiser = torch.optim.Adam(layers.requires_grad_().parameters(), 0.02, fused=True)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / steps)
        chosen = torch.randint(len(cells), (1024,))
        logits = layers(cells[chosen].T[None, :, None]).view(-1, 1)
        optimiser.zero_grad()
        F.binary_cross_entropy_with_logits(
            logits, wanted[chosen], 1 + 2 * wanted[chosen]
        ).backward()
        optimiser.step()
    layers.requires_grad_(False)


def _fit_deformable(branch, probability, near, wanted):
    """Ridge regression of (lanes, 6) coefficients, at the cells that are `near` each lane."""
    x, deform = branch.embedding(probability) + branch.code, branch.deform
    each_tap = torch.eye(25).view(25, 1, 5, 5).repeat(x.shape[1], 1, 1, 1)
    inputs = branch.values(x), branch.offsets(x), each_tap
    taps = deform_conv2d(*inputs, padding=2, mask=branch.modulation(x))[0, :, near.any(0)]
    wanted = wanted[near.byte().argmax(0)[near.any(0)]] - deform.bias
    taps, wanted = taps.double(), wanted.double()
    gram = taps.T @ taps
    fit = taps @ torch.linalg.solve(gram + 1e-4 * gram.diag().diag(), wanted)
    deform.weight.copy_(fit.T.reshape(deform.weight.shape))


@torch.enable_grad()
def posed(card, frames, targets):
    """One of our detectors that finds the lanes of these very frames, and has learned nothing else.

    Its weights are random, with the batch norms' statistics taken from the frames. Then the lane
    classifier and the last layer of the coefficient branch alone are fitted to the painted lines.
    The aggregator stays random, and is turned down so as not to drown the lanes.
    """
    torch.manual_seed(0)
    detector = shake(build(card))
    head, branch = detector.head, detector.head.coefficients
    for layer, gain in (branch.embedding[1][1], 0.01), (branch.offsets[-1], 0.3):
        layer.weight.mul_(gain)  # A cell's position must outweigh the map's noise
    (features,) = _calibrate(detector.encoder, as_input(frames))
    _calibrate(detector.obstacles, features)
    detector.obstacles[-1].weight.mul_(3)
    detector.obstacles[-1].bias.mul_(0.5)

    wanted, _, curves = head.targets(targets)
    _calibrate(head.classifier, features)
    _fit_classifier(head.classifier, features, 0.9 * wanted)  # A map of ones would be all ties
    middle = len(frames) // 2
    probability = head.classifier(features[middle, None]).sigmoid()
    _calibrate(branch, probability)
    near = head.cells.band(curves[middle, :4], 2) & (head.cells.spanned > 0)[:, None]
    _fit_deformable(branch, probability, near, curves[middle, :4] @ head.basis)
    for name, weights in detector.fusion.named_parameters():
        if name.startswith(("final.", "lstm.2.")):
            weights.mul_(0.1)
    return detector


def lanes_of(points, presence, width):
    """Our (slots, rows, ...) results in the form of `Answer.lanes`."""
    return (2 * points[presence.any(1), :, 0] - 1) / (1 - 1 / width)


def shared(ours, theirs, width, pixels=0.05):
    """How many of `theirs` are also `ours`, to within `pixels` of the input."""
    return int((distances(ours, theirs, width) < pixels).sum())


def distances(ours, theirs, width):
    """From each of `theirs` to the nearest of `ours`: pixels of the input, in the worst row."""
    return np.abs(theirs[:, None] - ours).max(2).min(1, initial=np.inf) * (width - 1) / 2
