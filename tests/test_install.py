"""Installed outside the checkout, from a wheel and from a git URL, the product works."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.data.video import VideoFile, VideoWriter

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]


def call(*words, cwd):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def wheel(source):
    """Built from the sdist, so both must be whole."""
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", source.parent, cwd=source)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]:
        call(*git, *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def scripts(request, tmp_path):
    """The scripts of a new environment that holds the working tree, and borrows the libraries."""
    source, home = tmp_path / "source", tmp_path / "environment"
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, source / name)
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    pip = (sys.executable, "-m", "pip", "--python", python)
    call(*pip, "install", "--no-deps", "--no-cache-dir", request.param(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    found = call(python, "-c", "import lane_temporal; print(lane_temporal.__file__)", cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(home)
    return paths["scripts"]


def test_run_report_and_detect(scripts, tmp_path):
    command, work = shutil.which("lane-temporal", path=scripts), tmp_path / "my work"
    work.mkdir()

    call(command, "run", "quickstart", "--size", "tiny", cwd=work)
    study = "runs/quickstart-generated-tiny"
    assert len(list((work / study).glob("*/seed-1/metrics.json"))) == 2

    front = work / call(command, "report", "--out", "site", cwd=work).strip()
    assert "sigma-lite" in front.read_text(encoding="utf-8")
    page = front.parent / study / "mobile/seed-1/run.html"
    assert "<table" in page.read_text(encoding="utf-8") and page.stat().st_size < 70_000
    assert list(page.parent.glob("*.png")) and not (front.parent / "api.html").exists()

    (drive,) = generated_drives("val", count=1, frames=8, size=(640, 360))
    with VideoWriter(work / "drive.mp4") as writer:
        for image in drive.pictures.read(drive.numbers):
            writer.write(image)
    call(command, "detect", "drive.mp4", "--out", "lanes", cwd=work)
    lines = (work / "lanes/lanes.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == len(list(VideoFile(work / "lanes/overlay.mp4"))) == 8
    assert any(json.loads(line)["lanes"] for line in lines)
