"""How fast the three views open and answer, at a usual size and at ten times that.

    python benchmarks/widgets.py [--video FILE] [--cpu] [--usual-only]

An answer is timed in the kernel, from a control's change to the encoded picture; sending and
painting it are not included. The video is 1280×720 H.264 with a key frame every 250 frames, unless
one is named; it is repeated or cut to length. Needs an idle machine, or --cpu for CPU seconds.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

import av
import cv2
import nbformat
import numpy as np

from lane_temporal.core.files import write_json
from lane_temporal.core.jsonl import to_line, write_jsonl
from lane_temporal.core.lanes import Lanes
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.data.video import VideoWriter
from lane_temporal.lab.browser import RunBrowser
from lane_temporal.lab.occlusion import OcclusionLab
from lane_temporal.lab.viewer import DriveViewer
from lane_temporal.report.example import invent_study
from lane_temporal.studies.plan import Plan

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def generated_video(path):
    (drive,) = generated_drives("val", 1, 26, (640, 360), fps=25, first=110)
    images = [cv2.resize(image, (1280, 720)) for image in drive.pictures.read(drive.numbers)]
    with VideoWriter(path) as writer:
        for n in range(250):
            writer.write(images[abs(n % 50 - 25)])
    return path


def repeated(source, path, frames):
    """The packets of a video, again and again, without encoding them anew."""
    with av.open(source) as given, av.open(path, "w") as made:
        stream = made.add_stream_from_template(given.streams.video[0])
        packets = [packet for packet in given.demux(video=0) if packet.size]
        length = max(p.pts + p.duration for p in packets) - min(p.pts for p in packets)
        for n in range(frames):
            turn, original = n // len(packets), packets[n % len(packets)]
            packet = av.Packet(bytes(original))
            packet.pts, packet.dts = original.pts + turn * length, original.dts + turn * length
            packet.time_base, packet.duration = original.time_base, original.duration
            packet.is_keyframe, packet.stream = original.is_keyframe, stream
            made.mux(packet)
    return path


def study_with_predictions(folder, arms, drives):
    """Invented scores. The first run has predictions: the labels, less one line."""
    folder.mkdir()
    test = {"drives": drives, "frames": 20}
    (file := folder / "study.yaml").write_text(
        json.dumps({"models": ["mobile"], "generated": {"test": test}})
    )
    planned = Plan(file).run("mobile", 1)
    study = invent_study(folder / "runs/invented", ["mobile", *(f"arm{n}" for n in range(1, arms))])
    run = study / "mobile/seed-1"
    record = json.loads((run / "metrics.json").read_text())
    record["data"]["fingerprint"] = planned.data.fingerprint
    write_json(run / "metrics.json", record)
    cell = nbformat.v4.new_code_cell("study = 'study.yaml'")
    cell.metadata.tags = ["injected-parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), run / "run.ipynb")
    lines = (
        to_line(Lanes(label.lanes.lanes[1:], label.lanes.size), drive=drive.name, frame=number)
        for drive in planned.data.splits["test"]
        for number, label in drive.labels.items()
    )
    write_jsonl(run / "predictions/clean.jsonl", lines)
    return study


class Timer:
    def __init__(self, clock):
        self.clock, self.rows, self.size = clock, [], ""

    def add(self, feature, seconds):
        row = {"feature": feature, "interface": "notebook", "size": self.size}
        self.rows.append(row | {"seconds": float(seconds)})

    def once(self, feature, action):
        began, result = self.clock(), action()
        self.add(feature, self.clock() - began)
        return result

    def moves(self, feature, control, values, until=lambda: True, trait="value"):
        seconds = []
        for value in values:
            began = self.clock()
            setattr(control, trait, value)
            while not until():
                time.sleep(0.002)
            seconds.append(self.clock() - began)
        self.add(f"{feature}, median", np.median(seconds))
        self.add(f"{feature}, p95", np.quantile(seconds, 0.95))

    def scrub(self, name, view, frames):
        jumps = np.random.default_rng(0).permutation(frames)[:40].tolist()
        self.moves(f"{name}: next frame", view.slider, range(1, min(frames, 41)))
        self.moves(f"{name}: jump", view.slider, jumps)


def time_viewer(timer, video, frames):
    timer.size = f"{frames:,} frames"
    with timer.once("drive viewer: open", lambda: DriveViewer(video).wait()) as viewer:

        def pictured():
            return viewer.failure or "seeking" not in viewer.status.value

        def glimpsed():
            return pictured() or viewer._shown != "seeking"

        far = np.random.default_rng(0).integers(frames // 4, frames, 16).tolist()
        timer.moves("drive viewer: unread frame, first picture", viewer.slider, far[:8], glimpsed)
        timer.moves("drive viewer: unread frame, its own picture", viewer.slider, far[8:], pictured)
        viewer.slider.value = 0
        while viewer.reel.streamed < 300 and viewer.busy:
            time.sleep(0.05)
        timer.scrub("drive viewer", viewer.wait(), 300)  # While the rest is still being read


def time_lab(timer, seconds):
    timer.size = f"{seconds} s"
    with timer.once("occlusion lab: open", lambda: OcclusionLab(seconds=seconds).wait()) as lab:
        timer.scrub("occlusion lab", lab, len(lab.moments))
        timer.moves("occlusion lab: move the occluder", lab.controls["x"], np.linspace(0, 1, 20))
        timer.once("occlusion lab: all answers after a move", lab.wait)


def time_browser(timer, study, size):
    timer.size = size
    with timer.once("run browser: open", lambda: RunBrowser(study)) as browser:
        timer.moves("run browser: another chart", browser.metric, browser.metric.options[1:4])
        browser.tabs.selected_index = 3
        viewer = timer.once("run browser: rank the frames", browser.wait).worst.viewer
        places = range(1, min(len(browser.worst.frames.options), 9))
        feature = "run browser: open a frame"
        timer.moves(feature, browser.worst.frames, places, lambda: viewer.ready, "index")
        timer.scrub("run browser", viewer.wait(whole=True), 20)


def measure(video=None, clock=time.perf_counter, scales=(1, 10)):
    """Rows with the keys feature, interface, size and seconds."""
    timer = Timer(clock)
    with tempfile.TemporaryDirectory() as scratch:
        video = video or generated_video(Path(scratch, "source.mp4"))
        for scale in scales:
            frames, place = 1250 * scale, Path(scratch, str(scale))
            time_viewer(timer, repeated(video, place.with_suffix(".mp4"), frames), frames)
            time_lab(timer, 4 * scale)
            study = study_with_predictions(place, 2 * scale, 20 * scale)
            time_browser(timer, study, f"{14 * scale} runs, {400 * scale:,} frames")
    return timer.rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--video", type=Path)
    parser.add_argument("--cpu", action="store_true")
    parser.add_argument("--usual-only", action="store_true")
    given = parser.parse_args()
    clock = time.process_time if given.cpu else time.perf_counter
    for row in measure(given.video, clock, (1,) if given.usual_only else (1, 10)):
        print(f"{row['feature']:52}{row['size']:>24}{1000 * row['seconds']:10,.0f} ms")
