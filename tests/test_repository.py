"""The repository keeps its own rules: requirements, pins, layers, notebooks and the export."""

import ast
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from markdown_it import MarkdownIt
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
LAYERS = ["core", "data metrics models", "training deploy", "studies", "report", "lab cli __main__"]


def requirements(text):
    return [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]


def declared(dev):
    """The requirements and the extras, with or without those for development."""
    settings = ConfigParser()
    settings.read(ROOT / "settings.ini")
    skipped = {"console_scripts"} if dev else {"console_scripts", "dev"}
    return requirements("\n".join(v for k, v in settings["extras"].items() if k not in skipped))


def imports(folder):
    """Each file under `folder` with each module that it imports."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = ".".join(path.parent.relative_to(ROOT).parts)
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path, f"{module}.{alias.name}") for alias in node.names)


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    pins = requirements((ROOT / "constraints.txt").read_text())
    assert all(not pin.url and str(pin.specifier).startswith("==") for pin in pins)
    for wanted in declared(dev=True):
        versions = [str(p.specifier)[2:] for p in pins if p.name == canonicalize_name(wanted.name)]
        assert versions and all(version in wanted.specifier for version in versions), wanted


@pytest.mark.parametrize("folder, dev", [("lane_temporal", False), ("tests", True)])
def test_every_library_that_is_imported_is_declared(folder, dev):
    names, owners = {canonicalize_name(r.name) for r in declared(dev)}, packages_distributions()
    names |= {"lane-temporal", "pydantic-core", "dask"}  # Pinned by pydantic and distributed
    names |= {"tensorrt-rtx-cu13"}  # Pinned by tensorrt-rtx
    used = {module.partition(".")[0] for _, module in imports(folder)} & owners.keys()
    assert "numpy" in used
    assert [m for m in used if not names & set(map(canonicalize_name, owners[m]))] == []


def test_imports_run_one_way():
    rank = {name: i for i, layer in enumerate(LAYERS) for name in layer.split()}
    for path, module in imports("lane_temporal"):
        here = path.relative_to(ROOT).with_suffix("").parts[1]
        there = module.removeprefix("lane_temporal.").partition(".")[0]
        if (
            module.startswith("lane_temporal.")
            and there in rank
            and here not in (there, "__main__")
        ):
            assert rank[there] < rank[here], f"{path} imports {module}"


def test_notebooks_hold_no_errors_and_no_paths_of_this_machine():
    notebooks = sorted((ROOT / "nbs").glob("**/[!.]*/[!.]*.ipynb"))
    outputs = {
        path.relative_to(ROOT).as_posix(): [
            output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", ())
        ]
        for path in notebooks
    }
    assert any(outputs.values())
    assert [p for p, found in outputs.items() if any(o.output_type == "error" for o in found)] == []
    assert [p for p, found in outputs.items() if f"{ROOT.as_posix()}/" in str(found)] == []


def markdown(path):
    """The inline tokens of a page, or of a notebook's text, each after the token that holds it."""
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, 4).cells
        text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    else:
        text = path.read_text(encoding="utf-8")
    tokens = MarkdownIt().enable("table").parse(text)
    return [(above, token) for above, token in pairwise(tokens) if token.type == "inline"]


def anchors(path):
    headings = (token.content for above, token in markdown(path) if above.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    pages = [*ROOT.glob("*.md"), ROOT / "data/README.md", *ROOT.glob("nbs/**/[!.]*/[!.]*.ipynb")]
    links = [
        (page, urlsplit(address))
        for page in pages
        for _, token in markdown(page)
        for child in token.children
        if (address := child.attrGet("href") or child.attrGet("src"))
    ]
    broken = []
    for page, link in links:
        target = page.parent / unquote(link.path) if link.path else page
        if (
            link.scheme
            or target.exists()
            and (not link.fragment or link.fragment in anchors(target))
        ):
            continue
        broken.append(f"{page.relative_to(ROOT).as_posix()}: {link.geturl()}")
    assert len(links) > 100 and broken == []


def test_nothing_needs_a_compiler():
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    assert listed and [n for n in listed if re.search(r"\.(c|cc|cpp|cu|pyx|rs|so|pyd)$", n)] == []


def test_experiments_keep_their_parameters_tag():
    for name in "run", "analysis":
        cells = nbformat.read(ROOT / f"nbs/experiments/{name}.ipynb", 4).cells
        assert sum("parameters" in cell.metadata.get("tags", ()) for cell in cells) == 1


def test_the_export_check_finds_every_kind_of_drift_and_changes_nothing(tmp_path):
    def chore(name):
        command = [sys.executable, ROOT / "scripts/notebooks.py", name]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    def tree():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    notebook, module = (
        tmp_path / "nbs/core/00_files.ipynb",
        tmp_path / "lane_temporal/core/files.py",
    )
    for name in "pyproject.toml", "lane_temporal/__init__.py", notebook.relative_to(tmp_path):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, tmp_path / name)
    assert chore("export").returncode == chore("check").returncode == 0
    clean = tree()

    shutil.copyfile(module, module.with_name("renamed.py"))
    module.write_bytes(clean[module] + b"edited = True\n")
    notebook.write_bytes(
        clean[notebook].replace(b'"execution_count": null', b'"execution_count": 1')
    )
    drifted, done = tree(), chore("check")
    assert done.returncode == 1 and tree() == drifted
    for fault in "files.py: does not match", "renamed.py: no notebook", "00_files.ipynb: not clean":
        assert fault in done.stdout
    assert chore("export").returncode == 0 and tree() == clean

    module.with_name("mine.py").write_text("by_hand = True\n")
    assert "written by hand" in chore("export").stderr and module.with_name("mine.py").exists()
