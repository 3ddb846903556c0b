"""Execute one of the experiments that are not studies, into a folder that the site shows.

Figures that the folder already has are kept: delete its figures.json to measure again.
"""

import argparse
import sys
from pathlib import Path

from lane_temporal.studies.assets import asset
from lane_temporal.studies.execute import execute

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["deployment", "real-frames"])
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    given = parser.parse_args()
    out, notebook = given.runs / given.name, f"{given.name}.ipynb"
    sys.exit(execute(asset("nbs/experiments") / notebook, out / notebook, {"out": out.as_posix()}))
