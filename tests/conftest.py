"""Fixtures that every test file shares."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests never read or fill the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANE_TEMPORAL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real images and labels, whose terms keep them out of the repository."""
    folder = os.environ.get("LANE_TEMPORAL_TEST_DATA")
    if not folder:
        pytest.skip("needs real data: set LANE_TEMPORAL_TEST_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def cli():
    """Runs the command line as a user does, and checks that it never shows a traceback."""

    def call(*words, ok=True, cwd=None):
        command = [sys.executable, "-m", "lane_temporal", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return call
