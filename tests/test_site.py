"""The results site: its pages, users' text, its folder, fetching Quarto, and a browser's view."""

import base64
import errno
import io
import json
import re
import shutil
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lane_temporal.core.files import InputError, write_json
from lane_temporal.report import convert, quarto
from lane_temporal.report.example import invent_study
from lane_temporal.report.markup import bilingual, paragraph
from lane_temporal.report.published import analyse
from lane_temporal.report.site import render_site
from lane_temporal.report.staging import stage
from lane_temporal.studies.assets import asset
from lane_temporal.studies.results import comparisons

TYPED = '<b id="typed">é</b> **a** $x$ {{< env PATH >}} {{ 7*7 }} </pre><!--held 0-->\n\n---\nk: v'
STUDY = "runs/Étude #1"
PLAYS_H264 = "document.createElement('video').canPlayType('video/mp4; codecs=avc1.640016')"


def write_run(path, fails=False):
    """A notebook as papermill leaves it, with `TYPED` wherever a user's text can be."""
    picture = io.BytesIO()
    Image.effect_noise((900, 200), 99).save(picture, "png")
    shown = [
        new_output("stream", text=f"printed {TYPED}"),
        new_output("display_data", {"text/plain": f"shown {TYPED}"}),
        new_output("display_data", {"image/png": base64.b64encode(picture.getvalue()).decode()}),
    ]
    error = new_output(
        "error", ename="ValueError", evalue=TYPED, traceback=["line\n" * 30_000, TYPED]
    )
    cells = [
        new_markdown_cell("# A generic title\n\n- skip_exec: true"),
        new_code_cell(f"data = {TYPED!r}", metadata={"tags": ["injected-parameters"]}),
        new_markdown_cell("## Curves\n\nWith $x^2$."),
        new_code_cell("raise SystemExit('executed')", outputs=shown + [error] * fails),
    ]
    nbformat.write(new_notebook(cells=cells), path)


def write_page(path, opening, shown):
    """A notebook whose one output was made by `bilingual`."""
    data, metadata = bilingual(lambda: shown)[0]._repr_mimebundle_()
    cell = new_code_cell("show()", outputs=[new_output("display_data", data, metadata=metadata)])
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell(opening), cell]), path)


def film():
    from lane_temporal.report.showcase import video

    return video([np.full((96, 720, 3), 40 * i, np.uint8) for i in range(5)])


def edit_json(path, change):
    write_json(path, change(json.loads(path.read_text(encoding="utf-8"))))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A study with a run in every state and its pages, one with neither, and a measurement."""
    runs = tmp_path_factory.mktemp("site") / "my runs"
    study = invent_study(runs / Path(STUDY).name, seeds=2, conditions=("clean", "occluded"))
    edit_json(study / "study.json", lambda keys: keys | {"title": TYPED, "question": TYPED})
    for path in study.glob("*/*/metrics.json"):
        edit_json(path, lambda keys: keys | {"data": keys["data"] | {"name": TYPED}})
    write_run(study / "single/seed-1/run.ipynb")
    write_run(study / "memory/seed-1/run.ipynb")
    write_run(study / "single/seed-2/failed.ipynb", fails=True)
    write_run(study / "memory/seed-2/run.ipynb", fails=True)
    (study / "memory/seed-2/metrics.json").unlink()
    (study / "memory/seed-3").mkdir()
    analyse(study)
    write_page(study / "showcase.ipynb", "# Side by side", film())
    write_page(runs / "published/speed/cost.ipynb", "# Robustness\n\n> The data", paragraph(TYPED))
    write_json(runs / "published/speed/figures.json", {"data": TYPED, "latency_ms": {"ufld": 8.25}})
    for name in "published/theirs", "_old", ".hidden", "published/_draft":
        invent_study(runs / name, seeds=1)
    return render_site(runs).parent


@pytest.fixture
def runs(tmp_path):
    invent_study(tmp_path / "runs/example", seeds=1)
    return tmp_path / "runs"


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def broken_links(site):
    """Links that lead nowhere, or that would not survive moving the site."""
    pages, broken = {path: read(path) for path in site.rglob("*.html")}, []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            if tag.name == "a" and address.scheme == "https":
                continue
            target = (path.parent / unquote(address.path or path.name)).resolve()
            whole = not address.scheme and target.is_relative_to(site) and target.is_file()
            if not whole or (address.fragment and not pages[target].find(id=address.fragment)):
                broken.append(f"{path.relative_to(site)}: {address.geturl()}")
    return broken


def test_every_study_and_run_has_a_page_that_can_be_reached(site):
    analyses = {p.parent.relative_to(site).as_posix() for p in site.rglob("analysis.html")}
    assert analyses == {STUDY, "runs/published/theirs"}
    front = read(site / "index.html")
    assert [h.text for h in front.select("h2")][-2:] == ["Your studies", "Published studies"]
    rows = front.select_one(".study").select("td:first-child")
    assert [cell.text for cell in rows] == ["single", "single:kalman", "memory"]
    for study, count in (site / STUDY, 5), (site / "runs/published/theirs", 2):
        links = read(study / "analysis.html").select("main a[href$='run.html']")
        assert {study / a["href"] for a in links} == set(study.rglob("run.html"))
        assert len(links) == count
    assert broken_links(site) == []


def test_results_are_in_both_languages_and_link_within_their_own(site):
    english = [p for p in site.rglob("*.html") if p.name != "run.html" and ".pt." not in p.name]
    assert len(english) == 7
    for path in english:
        twin = path.with_suffix(".pt.html")
        page = read(twin)
        assert (read(path).html["lang"], page.html["lang"]) == ("en", "pt-BR")
        assert [a["href"] for a in page.select(".languages a")] == [path.name, twin.name]
        inner = [urlsplit(a["href"]).path for a in page.select("main a, .sidebar a")]
        assert [
            a for a in inner if a.endswith(".html") and not a.endswith((".pt.html", "run.html"))
        ] == []
        assert "em inglês:" not in page.text
    assert read(site / "runs/published/speed/cost.pt.html").h1.text == "Robustez"
    assert "8,2 ms" in read(site / "models.pt.html").find(id="ufld").parent.text
    run = read(site / STUDY / "memory/seed-1/run.html")
    assert "English only" in run.text
    assert run.select(".languages a")[1]["href"] == "../../analysis.pt.html"


def test_the_front_page_shows_the_leading_studys_video(site):
    source = read(site / "index.pt.html").video["src"]
    assert source.endswith(".mp4") and b"avc1" in (site / source).read_bytes()


@pytest.mark.parametrize(
    "sides, seeds, words",
    [
        (["single", "memory"], 7, "memory is better than single in F1 with occlusion"),
        (["memory", "single"], 7, "single is worse than memory"),
        (["single", "memory"], 2, "memory is ahead of single .* with 2 seeds nothing is concluded"),
    ],
)
def test_the_answer_follows_from_the_headline_studys_numbers(runs, sides, seeds, words):
    study = invent_study(runs / "published/main", seeds=seeds)
    declared = [{"baseline": sides[0], "candidate": sides[1], "metric": "occluded.f1"}]
    changes = {"title": "Main", "headline": True, "comparisons": declared}
    edit_json(study / "study.json", lambda keys: keys | changes)
    page = read(render_site(runs))
    assert page.h1.text == "Main" and re.match(words, page.select_one(".answer").text)
    gap = comparisons(study)["difference"][0]
    assert page.select_one(".tiles strong").text == f"{gap:+.3f}"
    assert len(page.select(".strips i")) == 3 * 2 * seeds
    assert page.select_one(".choices strong").text == "memory"


def test_what_earlier_versions_stored_still_renders(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "golden/released-0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    write_run(tmp_path / "bundled-generated-full/analysis.ipynb")  # In one language, as then
    site = render_site(tmp_path).parent
    english, portuguese = (
        read(site / f"runs/bundled-generated-full/analysis{end}.html") for end in ("", ".pt")
    )
    assert "em inglês" in portuguese.select_one(".caution").text and not english.select(".caution")
    assert "mobile" in read(site / "index.html").select_one(".strips").text
    assert broken_links(site) == []


def test_a_run_page_is_small_titled_and_folded(site):
    page = read(site / STUDY / "memory/seed-1/run.html")
    assert page.h1.text == "memory, seed 1" and "generic" not in page.text
    assert "skip_exec" not in page.text and page.select("math") and not page.select(".notice")
    assert "SystemExit" in page.select("main details:not([open])")[-1].text
    assert (site / STUDY / "memory/seed-1" / page.main.img["src"]).stat().st_size > 100_000
    assert max(path.stat().st_size for path in site.rglob("run.html")) < 70_000


@pytest.mark.parametrize(
    "run, chip, notice",
    [
        ("memory/seed-2", "seed 2: failed", "ValueError"),
        ("memory/seed-3", "seed 3: unfinished", "interrupted"),
        ("single/seed-2", "seed 2", "page failed"),
    ],
)
def test_runs_that_went_wrong_are_marked(site, run, chip, notice):
    page = read(site / STUDY / run / "run.html")
    assert page.select_one(".seeds [aria-current]").text == chip
    assert notice in page.select_one(".notice").text


@pytest.mark.parametrize(
    "path, places",
    [
        ("index.html", ["h1", ".question", ".tags", ".study h3", ".study > p", ".sidebar"]),
        ("index.pt.html", ["h1", ".question", ".tags", ".study h3", ".study > p", ".sidebar"]),
        ("runs/published/speed/cost.pt.html", [".tags", ".output"]),
        (f"{STUDY}/analysis.pt.html", ["title", "h1", ".output"]),
        (f"{STUDY}/analysis.html", ["title", "h1", ".output"]),
        (f"{STUDY}/memory/seed-2/run.html", [".above", ".notice", ".output .text", ".error"]),
    ],
)
def test_typed_text_stays_text(site, path, places):
    page = read(site / path)
    assert not page.find(id="typed")
    for place in places:
        assert " ".join(TYPED.split()) in " ".join(page.select_one(place).text.split()), place


def test_a_notebook_cannot_make_quarto_read_files_or_run_filters(tmp_path):
    (tmp_path / "private.md").write_text("classified")
    include = f"{{{{< include {tmp_path.as_posix()}/private.md >}}}}"
    cells = [
        new_markdown_cell("---\nfilters: [absent.lua]\n---"),
        new_markdown_cell(include),
        new_code_cell(f'"""\n{include}\n```\n"""  # {{{{< env PATH >}}}}'),
    ]
    (body,) = convert.convert([stage(new_notebook(cells=cells))])
    text = BeautifulSoup(body, "html.parser").text
    assert "classified" not in text and text.count(include) == 2 and "{{< env PATH >}}" in text


@pytest.mark.slow
def test_a_published_contamination_page_needs_no_weights(tmp_path):
    study = invent_study(tmp_path / "published/theirs", seeds=1)
    edit_json(study / "study.json", lambda keys: keys | {"contamination": {"arm": "memory"}})
    page = render_site(tmp_path).with_name("runs") / "published/theirs/contamination.html"
    assert "needs the trained weights" in read(page).select_one(".notice").text

    shutil.copy(asset("nbs/experiments/contamination.ipynb"), study)
    assert broken_links(render_site(tmp_path).parent) == []
    assert read(page).select("main a[href='analysis.html']") and read(page).select("math")
    assert not read(page).select(".notice")


def test_more_runs_need_no_more_of_quarto(site, runs, monkeypatch):
    write_run(runs / "example/single/seed-1/run.ipynb")
    monkeypatch.setattr(convert, "quarto", None)
    assert read(render_site(runs).parent / "runs/example/single/seed-1/run.html").select("math")


@pytest.mark.parametrize("name", ["study.json", "single/seed-1/metrics.json", "analysis.ipynb"])
@pytest.mark.parametrize("content", ['{"format": 1, "ce', '{"nbformat": 4, "cells": [{}]}', "[]"])
def test_a_damaged_file_spoils_only_its_own_page(runs, capsys, name, content):
    invent_study(runs / "other", seeds=1)
    (runs / "example" / name).write_text(content)
    site = render_site(runs).parent
    assert Path(name).name in capsys.readouterr().err
    assert Path(name).name in read(site / "runs/example/analysis.html").select_one(".notice").text
    assert read(site / "runs/other/analysis.html").select("main table")


def test_a_new_site_drops_stale_pages_and_keeps_the_users_files(runs):
    invent_study(runs / "gone", seeds=1)
    site = render_site(runs).parent
    (site / "CNAME").write_text("mine")
    shutil.rmtree(runs / "gone")
    render_site(runs)
    assert (site / "CNAME").read_text() == "mine" and not (site / "runs/gone").exists()


@pytest.mark.parametrize("out", [".", "runs", "runs/example", "runs/example/study.json"])
def test_other_folders_are_refused(runs, out):
    before = contents(runs.parent)
    with pytest.raises(InputError, match="not an earlier site"):
        render_site(runs, runs.parent / out)
    assert contents(runs.parent) == before


def test_a_failed_render_leaves_the_earlier_site_whole(runs, monkeypatch):
    site = render_site(runs).parent
    before = contents(site)
    edit_json(runs / "example/study.json", lambda keys: keys | {"title": "Changed"})
    write = Path.write_bytes

    def fill_the_disk(path, content):
        if b"searchIndex =" in content:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        render_site(runs)
    assert contents(site) == before

    nbformat.write(new_notebook(cells=[new_markdown_cell("New")]), runs / "example/analysis.ipynb")
    monkeypatch.setattr(convert, "quarto", lambda *_, cwd: quarto.quarto("render", "absent.qmd"))
    with pytest.raises(InputError, match="failed: .*input"):
        render_site(runs)
    assert contents(site) == before


def test_renders_at_the_same_time_take_turns(runs):
    with ThreadPoolExecutor(4) as pool:
        (front,) = set(pool.map(render_site, [runs] * 4))
    assert broken_links(front.parent) == []


def test_the_command(runs, cli):
    done = cli("report", "--no-manual", "--out", "my site", cwd=runs.parent)
    assert "An invented study" in read(runs.parent / done.stdout.strip()).text
    assert "is one study" in cli("report", "--runs", runs / "example", ok=False).stderr


def test_quarto_is_fetched_once_and_never_used_half_fetched(tmp_path, monkeypatch, capsys):
    faults, attempts = [OSError("no network"), KeyboardInterrupt()], []

    async def install(prefix, downloads):
        attempts.append(prefix)
        prefix.mkdir()  # Fails on what an earlier attempt left
        time.sleep(0.1)
        if faults:
            raise faults.pop(0)

    monkeypatch.setenv("LANE_TEMPORAL_CACHE", str(tmp_path))
    monkeypatch.setattr(quarto, "_install", install)
    with pytest.raises(InputError, match="no network.*lane-temporal report"):
        quarto.fetch_quarto()
    with pytest.raises(KeyboardInterrupt):
        quarto.fetch_quarto()
    with ThreadPoolExecutor(3) as pool:
        (prefix,) = {job.result() for job in [pool.submit(quarto.fetch_quarto) for _ in range(3)]}
    assert attempts == [prefix] * 3 and prefix.is_relative_to(tmp_path)
    assert capsys.readouterr().err.count("fetching conda-forge's") == 3


def test_a_quarto_on_the_path_is_preferred(tmp_path, monkeypatch):
    (tmp_path / "quarto").write_text("#!/bin/sh\necho mine\n")
    (tmp_path / "quarto").chmod(0o755)
    (tmp_path / "quarto.cmd").write_text("@echo mine\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert quarto.quarto("--version") == "mine\n"


@pytest.fixture(scope="module")
def whole(site):
    """Those studies, the published ones, the manual and the API, in a sub-folder of a server."""
    runs = shutil.copytree(
        site.parent, site.parents[1] / "all", ignore=shutil.ignore_patterns("_site")
    )
    shutil.copytree(asset("runs/published"), runs / "published", dirs_exist_ok=True)
    return render_site(runs, site.parents[1] / "www/some path", manual=True).parent


@pytest.mark.slow
def test_the_manual_and_the_api(site, whole):
    notebooks = {p.relative_to(asset("nbs")) for p in asset("nbs").glob("*/[!._]*.ipynb")}
    assert all((whole / "nbs" / path).with_suffix(".html").exists() for path in notebooks)
    page = read(whole / "nbs/core/00_files.html")
    assert page.find(id="atomic").find_next("pre").text.startswith("@contextmanager\ndef atomic(")
    assert "#|" not in page.text and "import pytest" not in page.text
    assert broken_links(whole) == []
    contents = read(whole / "nbs/guide/index.html")
    assert [s.text for s in contents.select(".sidebar nav summary")] == ["Tutorials", "Look-up"]
    listed = [
        [a["href"] for a in contents.select(f"{where} a")]
        for where in (".sidebar", "td:first-child")
    ]
    assert listed[0] == listed[1]

    render_site(site.parents[1] / "all", whole)  # As `run` does: it keeps its manual
    assert (whole / "api.html").exists() and not (site / "api.html").exists()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        names = ("chromium", "chromium-browser", "google-chrome", driver.chromium.executable_path)
        if not (program := next(filter(None, map(shutil.which, names)), None)):
            pytest.skip("needs Chromium: put it on the PATH, or run `playwright install chromium`")
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture(params=["file", "server"])
def address(request, whole):
    if request.param == "file":
        yield whole.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=whole.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/some%20path"
        server.shutdown()


@pytest.mark.slow
def test_in_a_browser(browser, whole, address):
    page, faults = browser.new_page(), []  # A file that fails to load is a console message too
    page.on("console", lambda message: faults.append(f"{page.url}: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on("request", lambda r: r.url.startswith(f"{address}/") or faults.append(r.url))
    pages = sorted(whole.rglob("*.html"))
    assert {"contamination.pt.html", "showcase.pt.html", "claims.html"} <= {p.name for p in pages}
    for path in pages:
        if path.parent.name.startswith("seed-") and "published" in path.parts:
            if path != next(
                p for p in pages if p.name == "run.html" and path.parents[2] in p.parents
            ):
                continue  # One of each published study's hundreds
        page.goto(path.as_uri().replace(whole.as_uri(), address))
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), path
        if page.locator("video").count() and page.evaluate(PLAYS_H264):
            page.wait_for_function("() => document.querySelector('video').videoWidth > 0")
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        for width in 360, 1300:
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path

    page.goto(f"{address}/claims.html")
    page.get_by_role("link", name="Português").click()
    page.wait_for_url(f"{address}/claims.pt.html")
    page.get_by_role("searchbox").fill("modelo incluido")
    page.locator(".search a[href$='models.pt.html#bundled']").wait_for()
    page.get_by_role("searchbox").fill("{{< env PATH")
    page.locator(".search strong", has_text='<b id="typed">').first.wait_for()
    page.get_by_role("searchbox").fill("InputError")
    page.locator(".search li:first-child", has_text="core.files").wait_for()
    page.keyboard.press("Enter")
    page.wait_for_url(f"{address}/nbs/core/00_files.html#InputError")
    assert faults == []
