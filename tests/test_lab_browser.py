"""The views in real JupyterLab, driven by headless Chromium."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from lab_study import brief_study

from lane_temporal.report.outputs import outputs_html

WAIT = 120_000  # Milliseconds
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
CELLS = [
    "from lane_temporal.lab.viewer import DriveViewer\nDriveViewer()",
    "from lane_temporal.lab.occlusion import OcclusionLab\nOcclusionLab(seconds=1)",
    "from lane_temporal.lab.browser import RunBrowser\nRunBrowser()",
    "from lane_temporal.lab.view import _OPEN\n"
    "print(sum(type(view) is OcclusionLab for view in _OPEN), 'lab open')",
]


@contextmanager
def jupyterlab(folder):
    """A server on the loopback interface, with settings of its own. Gives its address and token."""
    home, token = folder / ".jupyter", secrets.token_hex()
    places = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR IPYTHONDIR".split()
    places += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    environment = os.environ | {name: str(home / name) for name in places}
    settings = {
        "apputils-extension/notification": {"fetchNews": "false"},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    for name, values in settings.items():
        file = home / f"JUPYTERLAB_SETTINGS_DIR/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    command = [sys.executable, "-m", "jupyterlab", "--ip=127.0.0.1", "--port=0", "--allow-root"]
    command += ["--no-browser", "--expose-app-in-browser", *OFFLINE]
    with (home / "log").open("w") as log:
        options = {"cwd": folder, "env": environment | {"JUPYTER_TOKEN": token}, "stderr": log}
        server = subprocess.Popen(command, **options)
    try:
        for _ in range(1200):
            assert server.poll() is None, (home / "log").read_text()
            if list(home.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")):
                break
            time.sleep(0.1)
        (about,) = home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")
        yield f"http://127.0.0.1:{json.loads(about.read_text())['port']}", token
    finally:
        server.terminate()
        server.wait(60)


@contextmanager
def notebook_page(folder, cells):
    """A notebook of these cells, open and with its kernel idle. No request may leave the server."""
    from playwright.sync_api import expect, sync_playwright

    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "views.ipynb")
    expect.set_options(timeout=WAIT)
    with sync_playwright() as driver:
        names = ("chromium", "chromium-browser", "google-chrome", driver.chromium.executable_path)
        if not (program := next(filter(None, map(shutil.which, names)), None)):
            pytest.skip("needs Chromium: put it on the PATH, or run `playwright install chromium`")
        with jupyterlab(folder) as (address, token):
            browser, outside = driver.chromium.launch(executable_path=program), []
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            page.set_default_timeout(WAIT)
            page.route(
                lambda url: not url.startswith(f"{address}/"),
                lambda route: (outside.append(route.request.url), route.abort()),
            )
            page.goto(f"{address}/lab/tree/views.ipynb?token={token}")
            page.get_by_text("| Idle").wait_for()
            yield page
            browser.close()
    assert outside == []


def command(page, name):
    page.evaluate("name => { window.jupyterapp.commands.execute(name) }", name)


def run_cell(page, number):
    """Runs a cell to its end, and gives its outputs."""
    from playwright.sync_api import expect

    cell = page.locator(".jp-Notebook .jp-CodeCell").nth(number)
    before = (prompt := cell.locator(".jp-InputPrompt")).inner_text()
    cell.locator(".cm-content").click()
    command(page, "notebook:run-cell")
    expect(prompt).not_to_have_text(before)
    expect(prompt).not_to_contain_text("*")
    return cell.locator(".jp-OutputArea")


PIXELS = """image => {
  const canvas = Object.assign(document.createElement('canvas'), {width: 96, height: 54});
  if (!image.complete || !image.naturalWidth) return null;
  canvas.getContext('2d').drawImage(image, 0, 0, 96, 54);
  return canvas.toDataURL();
}"""


@contextmanager
def changing(view):
    """What is done in the block changes the pixels of a view's picture, for good."""
    from playwright.sync_api import expect

    def pixels():
        for waiting in view.locator(".lane-wait").all():
            expect(waiting).to_be_empty()
        return view.locator("img:visible").evaluate(PIXELS)

    before, end = None, time.monotonic() + 120
    while not before:
        before = pixels()
        assert time.monotonic() < end, "there is no picture"
    yield
    while pixels() in (before, None):
        assert time.monotonic() < end, "the picture stayed as it was"
        view.page.wait_for_timeout(200)
    expect(view.locator(".lane-error")).to_have_count(0)


def slide(slider, share):
    track = slider.locator(".noUi-base")
    track.click(position={"x": share * track.bounding_box()["width"], "y": 1})


@pytest.mark.slow
def test_each_view_answers_and_leaves_a_still(tmp_path):
    from playwright.sync_api import expect

    brief_study(tmp_path)
    with notebook_page(tmp_path, CELLS) as page:
        viewer = run_cell(page, 0)
        with changing(viewer):
            viewer.locator(".widget-play button").first.click()
            expect(viewer).not_to_contain_text("frame 0 of")
            viewer.locator(".widget-play button").first.click()
        with changing(viewer):
            slide(viewer.locator(".lane-position"), 1 / 2)
            expect(viewer).to_contain_text(re.compile("frame (59|60) of"))
        page.screenshot(path=tmp_path / "viewer.png")

        run_cell(page, 1)
        lab = run_cell(page, 1)
        with changing(lab):
            slide(lab.locator(".widget-slider", has_text="across"), 0.7)
        page.screenshot(path=tmp_path / "lab.png")
        expect(run_cell(page, 3)).to_contain_text("1 lab open")

        browser = run_cell(page, 2)
        with changing(browser):
            browser.locator("select:visible").last.select_option("covered-episode.f1")
        page.screenshot(path=tmp_path / "scores.png")
        browser.get_by_text("Worst frames").click()
        browser.get_by_label("condition").select_option("covered-episode")
        frames = browser.locator(".widget-select select")
        expect(frames.locator("option")).not_to_have_count(0)
        with changing(browser):
            frames.select_option(index=frames.locator("option").count() - 1)
        page.screenshot(path=tmp_path / "worst.png")

        expect(page.locator(".lane-still:visible")).to_have_count(0)
        page.wait_for_timeout(2000)  # The stills follow once the controls have rested
        page.evaluate("window.jupyterapp.commands.execute('docmanager:save').then(() => 0)")
        page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
        page.reload()
        expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(3)
        expect(page.locator(".lane-still:visible")).to_have_count(3)
        expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(7)  # No dead widget
        page.screenshot(path=tmp_path / "reopened.png")

    for cell in nbformat.read(tmp_path / "views.ipynb", 4).cells[:3]:
        assert outputs_html(cell.outputs).count('<img src="data:image/jpeg') == 1
