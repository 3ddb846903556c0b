"""The README and the manual stay true: their blocks run, and their lists are complete.

The manual's code cells are run by `scripts/notebooks.py guide`. This runs its fenced blocks, a page
at a time, in a copy of the repository with generated stand-ins for what a reader would bring.
"""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple, get_args

import cv2
import nbformat
import pytest
import yaml
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

from lane_temporal.cli.app import app
from lane_temporal.core.jsonl import Record
from lane_temporal.data.augment import Augment
from lane_temporal.data.corrupt import CORRUPTIONS
from lane_temporal.data.generate import generate
from lane_temporal.data.generator.drives import Generated, generated_drives
from lane_temporal.data.index import Options
from lane_temporal.data.layouts import READERS
from lane_temporal.data.video import VideoWriter
from lane_temporal.deploy.detect import detect
from lane_temporal.metrics.protocols import PROTOCOLS
from lane_temporal.metrics.summary import GROUPS, score_drives
from lane_temporal.models.card import EigenOptions, HeadOptions, SigmaOptions
from lane_temporal.models.checkpoint import save
from lane_temporal.models.decode import Decoding
from lane_temporal.models.rows import Grid
from lane_temporal.models.table import MODELS
from lane_temporal.report.example import invent_study
from lane_temporal.studies.checks import check_plan
from lane_temporal.studies.plan import Plan, Reader
from lane_temporal.studies.study import (
    TRAINED,
    Arm,
    Comparison,
    Search,
    Study,
    Tampering,
    Variant,
    built_in,
    find_study,
    read_study,
)
from lane_temporal.training.recipe import Recipe

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "CONTRIBUTING.md", "data/README.md"]
PAGES += [f"nbs/guide/{path.name}" for path in sorted(ROOT.glob("nbs/guide/*.ipynb"))]

# A block that holds one of these is not run, and its section must say that it is untried.
UNTRIED = {
    "--backend tensorrt": "needs an NVIDIA GPU",
    "nvidia-jetpack": "needs a Jetson",
    "SLURMCluster": "needs SLURM",
    ".venv\\Scripts": "needs Windows",
    "scripts\\notebooks.py": "needs Windows",
}
# Added to a command that starts so, to keep it short. Other studies are run dry.
SHORTER = {
    "lane-temporal run finetune": "--no-site",
    "lane-temporal report": "--no-manual",  # test_site.py renders the manual
    "lane-temporal export": "--frames 8",
    "lane-temporal bench": "--frames 5",
    "lane-temporal data generate": "--drives 3 --frames 1",
    "lane-temporal data masks": "--model segformer",  # In place of a licensed download
    "python benchmarks/features.py": "score --size small --only command --out timings.json",
    "lane-temporal detect drive.mp4 --model": "--backend torch",  # Spares an export
    "lane-temporal detect drive.mp4 --out better": "--backend torch",
}


class Block(NamedTuple):
    language: str
    text: str
    section: str  # All the Markdown under its heading


def cells(page):
    return nbformat.read(ROOT / page, 4).cells if page.endswith(".ipynb") else []


def prose(page):
    markdown = [cell.source for cell in cells(page) if cell.cell_type == "markdown"]
    return "\n\n".join(markdown) or (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    lines, tokens = prose(page).splitlines(), MarkdownIt().parse(prose(page))
    headings = [0, *(t.map[0] for t in tokens if t.type == "heading_open"), len(lines)]
    for token in tokens:
        if token.type in ("fence", "code_block"):
            start = max(n for n in headings if n <= token.map[0])
            stop = min(n for n in headings if n > token.map[0])
            yield Block(token.info.strip(), token.content, "\n".join(lines[start:stop]))


def untried(block):
    return any(sign in block.text for sign in UNTRIED)


def commands(group=None, words=()):
    for name, command in (group or get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def flags(command):
    names = (name for p in command.params for name in (*p.opts, *p.secondary_opts))
    return {name for name in names if name.startswith("--")}


def test_every_block_is_run_or_called_untried():
    found = [(page, block) for page in PAGES for block in blocks(page)]
    for page, block in found:
        if untried(block):
            assert "untried" in block.section, f"{page}: {block.text}"
        else:
            assert block.language in (*RUNNERS, "text"), f"{page}: {block.text}"
    assert [s for s in (*UNTRIED, *SHORTER) if not any(s in b.text for _, b in found)] == []


@pytest.mark.parametrize("page", PAGES)
def test_commands_in_the_text_exist_with_their_options(page):
    known = dict(commands())
    for quoted in re.findall(r"(?:^|`)lane-temporal ([a-z][^`#&\n]*)", prose(page), re.MULTILINE):
        names = [name for name in known if f"{quoted} ".startswith(f"{name} ")]
        assert names, quoted
        assert set(re.findall(r"--[a-z-]+", quoted)) <= flags(known[names[0]]), quoted


def test_the_stored_tables_of_commands_are_todays():
    page = cells("nbs/guide/commands.ipynb")
    tables = {c.source: c.outputs[0].data["text/markdown"] for c in page if c.get("outputs")}
    for name, command in commands():
        (table,) = (text for source, text in tables.items() if f'describe("{name}")' in source)
        listed = re.findall(r"--[a-z-]+", " ".join(re.findall(r"^\| `(.*?)`", table, re.MULTILINE)))
        assert set(listed) == flags(command), f"run commands.ipynb again, for {name}"


def keys(*models):
    return {field.alias or name for model in models for name, field in model.model_fields.items()}


LISTS = {
    "studies": {
        *keys(Study, Arm, Comparison, Search, Recipe, Augment, Generated) - {"name"},
        *keys(Grid, HeadOptions, Decoding),
        *(*built_in(), *TRAINED, *get_args(Variant), *get_args(Tampering), *CORRUPTIONS),
    },
    "datasets": {*keys(Options, Reader), *READERS},
    "formats": keys(Record),
    "metrics": {*PROTOCOLS, *GROUPS, *(key for p in PROTOCOLS for key in score_drives([], {}, p))},
    "models": {term for row in MODELS.values() for term in row.losses},
    "sigma-lane": keys(EigenOptions, SigmaOptions),
}


@pytest.mark.parametrize("name", LISTS)
def test_a_look_up_page_names_everything_of_its_kind(name):
    quoted = re.findall(r"`([^`\n]+)`", prose(f"nbs/guide/{name}.ipynb"))
    assert LISTS[name] - set(re.findall(r"[\w-]+", " ".join(quoted))) == set()


def test_the_contents_list_every_page_once():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", prose("nbs/guide/index.ipynb"), re.MULTILINE)
    assert sorted(f"nbs/guide/{name}" for name in [*listed, "index.ipynb"]) == PAGES[3:]


def bring_footage(folder):
    (drive,) = generated_drives("val", 1, 6, (320, 180))
    with VideoWriter(folder / "drive.mp4") as writer:
        for image in drive.pictures.read(drive.numbers):
            writer.write(image)
    cv2.imwrite(str(folder / "frame.jpg"), image[..., ::-1])
    generate(folder / "road", "labelme", 4, 4, (160, 96))
    for name, layout in ("CULane", "culane"), ("TuSimple", "tusimple"), ("VIL100", "vil100"):
        generate(folder / "data" / name, layout, 4, 2, (160, 96))
    generate(folder / "data/ELAS", "elas", 10, 130, (64, 64))


def bring_downloads(folder):
    import test_omr_files as omr
    import transformers

    for kind in omr.KEYS["vil100"]:
        zeros = {key: 0 * weight for key, weight in omr.hollow("vil100", kind).items()}
        omr.write(folder / "downloads/vil100", "vil100", kind, zeros)
    (folder / "downloads/U.pickle").write_bytes(omr.cuda_pickle(omr.ORTHONORMAL))
    tiny = {"depths": [1] * 4, "hidden_sizes": [8] * 4, "num_attention_heads": [1] * 4}
    config = transformers.SegformerConfig(num_labels=19, decoder_hidden_size=8, **tiny)
    transformers.SegformerForSemanticSegmentation(config).save_pretrained(folder / "segformer")


def bring_results(folder):
    from test_models import stirred

    for study in folder.glob("runs/published/*/"):  # Analysing them all would take minutes
        if not study.name.startswith("bundled"):
            shutil.rmtree(study)
    invent_study(folder / "runs/quickstart-generated-small", seeds=1)
    for name in "mobile", "eigen", "sigma":
        save(stirred(name), folder / f"runs/a-study/{name}/seed-1/model.safetensors")
    detect(folder / "drive.mp4", folder / "lanes", progress=False)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What git would hand out, with this environment as its own."""
    folder = tmp_path_factory.mktemp("clone")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    (folder / ".venv/bin").mkdir(parents=True)
    scripts = shlex.quote(sysconfig.get_path("scripts"))
    (folder / ".venv/bin/activate").write_text(f"export PATH={scripts}:$PATH\n")
    bring_footage(folder)
    bring_downloads(folder)
    bring_results(folder)
    study = yaml.safe_load((path := folder / "studies/finetune.yaml").read_text(encoding="utf-8"))
    study["sizes"]["published"] = {"recipe": study["sizes"]["tiny"]["recipe"]}
    path.write_text(yaml.safe_dump(study, sort_keys=False), encoding="utf-8")
    return folder


def call(script, clone):
    environment = os.environ | {"PYTHONPATH": str(clone), "OMP_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = ["bash", "-ec", f"source .venv/bin/activate\n{script}"]
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stdout[-1500:]}\n{done.stderr[-1500:]}"


def run_command(line, clone):
    words = shlex.split(line)
    more = next((m for start, m in SHORTER.items() if f"{line} ".startswith(f"{start} ")), "")
    if words[0] == "make":  # Its targets install everything, or run this very test
        more = "--dry-run"
    if more or words[:2] != ["lane-temporal", "run"]:
        return call(f"{line} {more}", clone)
    if words[2] in built_in():
        size = words[words.index("--size") + 1] if "--size" in words else None
        read_study(find_study(words[2]), size)
        words += ["--size", "tiny"]
    with chdir(clone):  # In this process, which has imported torch already
        done = CliRunner().invoke(app, [*words[1:], "--dry-run"], catch_exceptions=False)
    assert done.exit_code == 0 and "to run" in done.output, done.output


def run_shell(text, page, clone):
    for line in text.replace("\\\n", " ").splitlines():
        if command := re.sub(r"(^|\s)#.*", "", line).strip():
            run_command(command, clone)


def run_python(text, page, clone):
    """As a cell after the page's imports. A view is waited for, which raises its errors."""
    code = "\n".join(cell.source for cell in cells(page) if cell.cell_type == "code")
    imports = re.findall(r"^from lane_temporal\S* import \w.*", code, re.MULTILINE)
    shown = ast.parse(text.replace("frame=300", "frame=3")).body
    steps = [
        f"getattr({ast.unparse(step)}, 'wait', str)()"
        if isinstance(step, ast.Expr)
        else ast.unparse(step)
        for step in shown
    ]
    given = re.findall(r"^detector = LaneDetector\(\)$", code, re.MULTILINE)
    call(shlex.join(["python", "-c", "\n".join([*imports, *given, *steps])]), clone)


def run_yaml(text, page, clone):
    """A study file, or some keys of one."""
    if not {"models", "extends"} & yaml.safe_load(text).keys():
        text += "models: [ufld, sigma-lite]\nconditions: [occluded, occluded-episode]\n"
    (path := clone / "snippet.yaml").write_text(text, encoding="utf-8")
    plan = Plan(path, "generated", runs=clone / "runs")
    check_plan(plan, plan.runs(seeds=[1]))


def run_json(text, page, clone):
    assert Record.model_validate(json.loads(text)).lanes


RUNNERS = {"sh": run_shell, "python": run_python, "yaml": run_yaml, "json": run_json}


def runnable(page):
    return [block for block in blocks(page) if block.language in RUNNERS and not untried(block)]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the manual's commands are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(runnable, PAGES)))
def test_the_blocks_of_a_page_run(page, clone):
    for cell in cells(page):
        if saved := re.match(r"%%writefile (\S+)\n(.*)", cell.source, re.DOTALL):
            (clone / saved[1]).write_text(saved[2], encoding="utf-8")
    for block in runnable(page):
        RUNNERS[block.language](block.text, page, clone)
