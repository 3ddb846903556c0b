"""A study of one step from the bundled weights, for the views to browse."""

import contextlib

import nbformat

from lane_temporal.core.files import write_json
from lane_temporal.studies.experiment import Experiment
from lane_temporal.studies.plan import Plan

STUDY = """
models: [sigma-lite]
seeds: [1]
start: bundled
conditions: [clean, covered-episode]
recipe: {epochs: 1, steps: 1, batch: 1, clip: 2, strides: [1], tune: {}}
generated:
  size: [256, 160]
  train: {drives: 1, frames: 3}
  val: {drives: 1, frames: 2}
  test: {drives: 8, frames: 6, fps: 4}
"""


def brief_study(project):
    """Its folder, as the runner leaves it, but made without starting a kernel."""
    (project / "brief.yaml").write_text(STUDY)
    with contextlib.chdir(project):
        plan = Plan("brief.yaml")
        experiment = Experiment(run := plan.run("sigma-lite", 1))
        experiment.train(), experiment.evaluate(), experiment.finish()
        given = "\n".join(f"{name} = {value!r}" for name, value in run.parameters.items())
        cell = nbformat.v4.new_code_cell(given, metadata={"tags": ["injected-parameters"]})
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), run.folder / "run.ipynb")
        declared = {"name": "brief", "size": "full", "models": ["sigma-lite"], "seeds": [1]}
        write_json(plan.folder / "study.json", {"format": 1, **declared})
    return project / plan.folder
