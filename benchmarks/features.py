"""Every feature as a function, in a notebook and as a command, at a small size and a large one.

    python benchmarks/features.py [FEATURE ...] [--size small|large] [--only kernel|command]

It needs Linux or macOS, a checkout and an idle machine. The results replace their like in
features.json, which nbs/guide/performance.ipynb shows.

A function is timed inside a warm kernel. The notebook's time is that of the whole cell, with the
result displayed, as the client sees it. A command starts a new Python. Each has an empty cache.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from pathlib import Path

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from lane_temporal import __version__
from lane_temporal.core.files import cache_folder, write_json

HERE = Path(__file__).resolve().parent
ANALYSIS = HERE.parent / "nbs/experiments/analysis.ipynb"


@dataclass(frozen=True)
class Feature:
    """Code and commands run in the input's folder. They may use `size`, and `out` to write to."""

    input: str  # A function of inputs.py
    small: int
    large: int
    unit: str
    setup: str  # Not timed
    call: str
    command: str  # What follows `python -m`
    shown: str = "display(result)"
    until: bytes = b""  # The command is stopped once it has printed this
    slow: bool = False  # Gets no warming call, and unless asked its large size is only a command


TRAINING = """
from lane_temporal.report import run_page
from lane_temporal.studies.experiment import Experiment
from lane_temporal.studies.plan import Plan

def stop(stage, done, total):
    if stage.startswith("epoch"):
        raise StopIteration

def first_update(runs):
    experiment = Experiment(Plan("study.yaml", runs=runs).run("sigma-lite", 1))
    with contextlib.suppress(StopIteration):
        experiment.fit(experiment.detector, experiment.recipe, progress=stop)
    return experiment
"""
ANALYSING = f"""
from lane_temporal.studies.execute import read_notebook
from lane_temporal.studies.results import headline_text

def analyse(folder):
    get_ipython().push({{"folder": folder}})
    for cell in read_notebook(Path({str(ANALYSIS)!r})).cells:
        if cell.cell_type == "code" and "parameters" not in cell.metadata.get("tags", ()):
            get_ipython().run_cell(cell.source).raise_error()
"""
FEATURES = {
    "check": Feature(
        *("labelled", 200, 12_800, "labelled frames"),
        "from lane_temporal.studies.check import check_data",
        "check_data(Path('data'))",
        "lane_temporal data check data",
    ),
    "generate": Feature(
        *("nothing", 12, 120, "frames"),
        "from lane_temporal.data.generate import generate",
        "generate(out, drives=3, frames=size // 3)",
        "lane_temporal data generate {out} --drives 3 --frames {third}",
    ),
    "score": Feature(
        *("labelled", 200, 12_800, "labelled frames"),
        "from lane_temporal.studies.score import score",
        "score('data', 'predicted.jsonl', 'culane')",
        "lane_temporal score data predicted.jsonl --protocol culane",
    ),
    "detect": Feature(
        *("video", 30, 3000, "frames"),
        "from lane_temporal.deploy.detect import detect",
        "detect('drive.mp4', out)",
        "lane_temporal detect drive.mp4 --out {out}",
    ),
    "export": Feature(
        *("nothing", 24, 2400, "frames checked"),
        "from lane_temporal.deploy.convert import convert\n"
        "from lane_temporal.models.card import BUNDLED\n"
        "from lane_temporal.models.checkpoint import load",
        "convert(load(BUNDLED.with_suffix('.safetensors')), out / 'model.onnx', frames=size)",
        "lane_temporal export bundled --out {out} --frames {size}",
        slow=True,
    ),
    "training": Feature(
        *("labelled", 200, 3000, "labelled frames"),
        TRAINING,
        "first_update(out)",
        "lane_temporal run study.yaml --runs {out} --no-site",
        "display(run_page.settings(result), run_page.data(result))",
        until=b"epoch 1",
    ),
    "analysis": Feature(
        *("study", 4, 140, "runs"),
        ANALYSING,
        "headline_text(Path('runs/study'))",
        "lane_temporal analyse runs/study",
        "analyse('runs/study')",
    ),
    "site": Feature(
        *("study", 4, 140, "runs"),
        "from lane_temporal.report.site import render_site",
        "render_site(Path('runs'), out, manual=False)",
        "lane_temporal report --runs runs --out {out} --no-manual",
        slow=True,
    ),
}


class Bench:
    """A kernel, and a scratch folder for inputs, outputs and caches."""

    def __init__(self, scratch: Path) -> None:
        self.scratch, self.turns, self.quarto = scratch, count(), cache_folder("quarto")
        self.manager = KernelManager(
            transport="ipc",
            ip=str(scratch / "kernel"),
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        )
        self.manager.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready()

    def run(self, code: str, **expressions: str) -> dict:
        """Execute a cell, take in its outputs, and then evaluate some expressions."""
        asked = {name: f"__import__('json').dumps({text})" for name, text in expressions.items()}
        reply = self.client.execute_interactive(
            code, user_expressions=asked, output_hook=lambda message: None
        )["content"]
        if reply["status"] != "ok":
            sys.exit("\n".join(reply["traceback"]))
        found = reply["user_expressions"].items()
        return {name: json.loads(value["data"]["text/plain"][1:-1]) for name, value in found}

    def input(self, name: str, size: int) -> Path:
        """Made in the kernel, since a command's peak memory would start from this process's."""
        if not (folder := self.scratch / f"{name}-{size}").exists():
            folder.mkdir()
            self.run(f"inputs.{name}(Path({str(folder)!r}), {size})")
        return folder

    def fresh(self) -> tuple[Path, Path]:
        """Where to write, and a cache that holds nothing but Quarto."""
        cache = self.scratch / str(next(self.turns)) / "cache"
        cache.mkdir(parents=True)
        (cache / "quarto").symlink_to(self.quarto)
        return cache.with_name("out"), cache

    def in_kernel(self, feature: Feature, size: int) -> dict[str, dict]:
        folder, (out, cache) = self.input(feature.input, size), self.fresh()
        self.run(
            f"os.chdir({str(folder)!r}); os.environ['LANE_TEMPORAL_CACHE'] = {str(cache)!r}\n"
            f"size, out = {size}, Path({str(out)!r})"
        )
        cell = f"t0 = clocks()\nresult = {feature.call}\nt1 = clocks()\n{feature.shown}\n"
        began = time.perf_counter()
        t0, t1, t2 = self.run(cell, times="[t0, t1, clocks()]")["times"]
        whole = time.perf_counter() - began
        return {
            "function": {"seconds": t1[0] - t0[0], "cpu": t1[1] - t0[1]},
            "notebook": {"seconds": whole, "cpu": t2[1] - t0[1]},
        }

    def as_command(self, feature: Feature, size: int) -> dict:
        folder, (out, cache) = self.input(feature.input, size), self.fresh()
        names = {"out": out, "size": size, "third": size // 3}
        words = [word.format(**names) for word in feature.command.split()]
        began, printed = time.perf_counter(), b""
        with subprocess.Popen(
            [sys.executable, "-m", *words],
            cwd=folder,
            env=os.environ | {"LANE_TEMPORAL_CACHE": str(cache)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            while not (reached := feature.until and feature.until in printed):
                if not (more := process.stdout.read1()):
                    break
                printed += more
            seconds = time.perf_counter() - began
            if reached:
                process.send_signal(signal.SIGINT)
            _, status, usage = os.wait4(process.pid, 0)
        if not reached and (status or feature.until):
            sys.exit(printed.decode(errors="replace"))
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return {"seconds": seconds, "cpu": usage.ru_utime + usage.ru_stime, "megabytes": megabytes}

    def rows(self, name: str, sizes: list[str], only: str | None):
        """A feature's results, as they come."""
        if name == "widgets":
            (out, cache), scales = self.fresh(), [1 if size == "small" else 10 for size in sizes]
            self.run(f"import widgets; os.environ['LANE_TEMPORAL_CACHE'] = {str(cache)!r}")
            self.run(f"Path({str(out)!r}).write_text(json.dumps(widgets.measure(scales={scales})))")
            yield from json.loads(out.read_text())
            return
        feature = FEATURES[name]
        if only != "command":
            self.run(feature.setup)
        if only != "command" and not feature.slow:
            self.in_kernel(feature, feature.small)  # Warms the kernel
        for size in (getattr(feature, size) for size in sizes):
            spared = feature.slow and size == feature.large and not only
            found = {} if only == "command" or spared else self.in_kernel(feature, size)
            found |= {} if only == "kernel" else {"command": self.as_command(feature, size)}
            for interface, figures in found.items():
                about = {
                    "feature": name,
                    "interface": interface,
                    "size": f"{size:,} {feature.unit}",
                }
                yield about | {key: round(value, 3) for key, value in figures.items()}


START = f"""
import contextlib, json, os, sys, time
from pathlib import Path
sys.path.insert(0, {str(HERE)!r})
import inputs, torch
from lane_temporal.studies.experiment import hardware

def clocks():
    return time.perf_counter(), sum(os.times()[:4])
"""


def main(names: list[str], sizes: list[str], only: str | None, out: Path) -> None:
    earlier = json.loads(out.read_text()) if out.exists() else {}
    about = {"version": __version__, "cores": os.cpu_count()}
    busy = psutil.cpu_percent(1) > 20
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        try:
            about |= bench.run(START, hardware="hardware(torch.device('cpu'))")
            kept = earlier["rows"] if earlier.get("about") == about else []
            key = itemgetter("feature", "size", "interface")
            rows = {key(row): row for row in kept}
            for row in (row for name in names for row in bench.rows(name, sizes, only)):
                print(*(f"{name} {value}" for name, value in row.items()), sep=", ", flush=True)
                rows[key(row)] = row | {"busy": busy}
                write_json(out, {"about": about, "rows": list(rows.values())})
        finally:
            bench.manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    every = [*FEATURES, "widgets"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(every))
    parser.add_argument("--size", choices=["small", "large"])
    parser.add_argument("--only", choices=["kernel", "command"])
    parser.add_argument("--out", type=Path, default=HERE / "features.json")
    given = parser.parse_args()
    if unknown := set(given.features) - set(every):
        parser.error(f"there is no feature {min(unknown)}; choose from {', '.join(every)}")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it
    sizes = [given.size] if given.size else ["small", "large"]
    chosen = given.features or (list(FEATURES) if given.only == "command" else every)
    main(chosen, sizes, given.only, given.out)
