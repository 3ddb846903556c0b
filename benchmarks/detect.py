"""`LaneDetector` and the whole `detect` command, beside the 288×800 ResNet-18 UFLD network alone.

    python benchmarks/detect.py VIDEO [--model M]

Needs Linux and an idle machine. Each figure is the best of three interleaved rounds.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter, process_time

import av
import cv2
import numpy as np

from lane_temporal.data.video import VideoFile
from lane_temporal.deploy.overlap import cores
from lane_temporal.deploy.stream import LaneDetector

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def export_ufld(path):
    from lane_temporal.deploy.export import export
    from lane_temporal.models.rows import Grid
    from lane_temporal.models.table import build, card_of

    export(build(card_of("ufld", geometry=Grid(width=800, height=288, slots=4, rows=56))), path)


def network_alone(path, threads, runs=30):
    """Seconds and CPU seconds for a frame, with ONNX Runtime's own settings."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    given = {"frame": np.zeros((1, 288, 800, 3), np.uint8), "dt": np.ones(1, np.float32)}
    session.run(None, given)
    wall, cpu = perf_counter(), process_time()
    for _ in range(runs):
        session.run(None, given)
    return (perf_counter() - wall) / runs, (process_time() - cpu) / runs


def frame_to_lanes(video, model, laps=10):
    """Seconds for a frame that is already decoded, on one thread."""
    cv2.setNumThreads(1)
    detector, frames = LaneDetector(model, threads=1), list(islice(VideoFile(video), 100))
    detector(*frames[0])
    started = perf_counter()
    for image, time in frames * laps:
        detector(image, time)
    return (perf_counter() - started) / len(frames) / laps


def command(*words):
    """Seconds, CPU seconds and peak megabytes of one run, start-up included."""
    started, line = perf_counter(), [sys.executable, "-m", "lane_temporal", *map(str, words)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        errors = run.stderr.read()
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(errors.decode())
    return perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def repeat(video, times, path):
    """The same packets `times` over, without encoding them again."""
    with av.open(str(video)) as source, av.open(str(path), "w") as longer:
        stream = source.streams.video[0]
        copy = longer.add_stream_from_template(stream)
        for lap in range(times):
            source.seek(0)
            for packet in source.demux(stream):
                if packet.size:
                    packet.pts += lap * stream.duration
                    packet.dts += lap * stream.duration
                    packet.stream = copy
                    longer.mux(packet)
    return path


def main(video, model, folder):
    film, image, ufld = VideoFile(video), folder / "frame.jpg", folder / "ufld.onnx"
    frames, options = (
        len(film.times),
        ["--out", folder / "out", *(["--model", model] * bool(model))],
    )
    cv2.imwrite(str(image), next(film.read([0]))[..., ::-1])
    runs = defaultdict(list)
    # Another process holds the large network, since children inherit this one's peak memory.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        other.submit(export_ufld, ufld).result()
        for _ in range(3):
            runs["network, one thread"].append(other.submit(network_alone, ufld, 1).result()[0])
            runs["lanes"].append(other.submit(frame_to_lanes, video, model).result())
            runs["network"].append(other.submit(network_alone, ufld, cores()).result())
            runs["no overlay"].append(command("detect", video, *options, "--no-overlay"))
            runs["overlay"].append(command("detect", video, *options))
            runs["one image"].append(command("detect", image, *options))
            runs["--help"].append(command("--help"))
    best = {name: np.min(results, axis=0) for name, results in runs.items()}
    wall, cpu = best["network"]
    print(f"{frames} frames of {film.size[0]}×{film.size[1]}, {cores()} cores")
    ours, theirs = best["lanes"], best["network, one thread"]
    print(
        f"one thread: frame in, Lanes out {1000 * ours:.2f} ms, UFLD network alone "
        f"{1000 * theirs:.1f} ms, {theirs / ours:.1f}× as fast"
    )
    print(f"UFLD network alone: {1 / wall:.1f} frames/s, {1000 * cpu:.0f} ms of CPU a frame")
    for name in "no overlay", "overlay":
        seconds, used, peak = best[name]
        rate = frames / seconds
        print(
            f"{name}: {rate:.0f} frames/s, {rate * wall:.1f}× UFLD, {rate / film.fps:.1f}× real "
            f"time, {1000 * used / frames:.1f} ms of CPU a frame, {peak:.0f} MB"
        )
    for name in "one image", "--help":
        print(f"{name}: {best[name][0]:.2f} s")
    peak = command("detect", repeat(video, 10, folder / "long.mp4"), *options)[2]
    print(f"overlay, ten times as long: {peak:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("video", type=Path)
    parser.add_argument("--model")
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), folder=Path(scratch))
