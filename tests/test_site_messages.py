"""Every message of the results pages has its Portuguese, and the site's stored data is current."""

import ast
import json
import re
from string import Formatter

import jinja2
import nbformat
import pytest
import yaml

from lane_temporal.report.cards import families
from lane_temporal.report.claims import papers
from lane_temporal.report.language import PORTUGUESE, blocks, catalogue
from lane_temporal.studies.assets import asset
from lane_temporal.studies.study import built_in, read_study, with_base

FILES = sorted(asset(f"site/{PORTUGUESE}").glob("*.yaml"))


def literals(call, arguments):
    """The messages in a call of `say` or `counted`, given its constant arguments."""
    if call == "counted" and arguments[1]:
        return [arguments[1], arguments[1] + "s"]
    return [arguments[0]] if call == "say" and arguments[0] else []


def in_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            constants = [a.value if isinstance(a, ast.Constant) else None for a in node.args]
            yield from literals(node.func.id, constants)


def in_code():
    for path in sorted(asset("lane_temporal/report").glob("*.py")):
        yield from in_python(path.read_text(encoding="utf-8"))
    for path in sorted(asset("site").glob("*.html")):
        template = jinja2.Environment().parse(path.read_text(encoding="utf-8"))
        for node in template.find_all(jinja2.nodes.Call):
            constants = [getattr(argument, "value", None) for argument in node.args]
            yield from literals(getattr(node.node, "name", ""), constants)


def in_notebooks():
    for path in sorted(asset("nbs/experiments").glob("*.ipynb")):
        for cell in nbformat.read(path, 4).cells if path.stem != "run" else ():
            yield from (in_python if cell.cell_type == "code" else blocks)(cell.source)


def in_data():
    for paper in papers():
        yield from (paper[key] for key in ("paper", "source", "note"))
        yield from (text for claim in paper["claims"] for text in (claim.text, claim.note) if text)
    for family in families():
        yield from [family["name"], family["common"], *family["models"].values()]
    for path in built_in().values():
        for quote in with_base(path).get("quoted", ()):
            yield from [quote["source"], quote["note"]]
            yield from (name for name in quote["rows"] if " " in name or name.endswith("ated"))


def read(path):
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


def assert_translated(messages):
    missing = {text: "" for text in messages if not catalogue(PORTUGUESE).get(text)}
    assert not missing, "Add these to site/pt-BR:\n" + yaml.dump(missing, allow_unicode=True)


def test_no_message_lacks_its_translation_and_none_is_left_over():
    messages = {*in_code(), *in_notebooks(), *in_data()}
    assert {"Search", "seeds", "The answer", "The lite family"} <= messages
    assert_translated(messages)
    for name in "pages", "notebooks", "papers":  # The other files hold words met at run time too
        assert set(read(asset(f"site/{PORTUGUESE}/{name}.yaml"))) - messages == set()


def test_the_words_that_runs_record_are_translated():
    from typing import get_args

    from lane_temporal.data.corrupt import CORRUPTIONS
    from lane_temporal.data.generator.conditions import CONDITIONS
    from lane_temporal.data.generator.drives import Generated
    from lane_temporal.metrics.paired import Verdict
    from lane_temporal.metrics.walk import LEVELS
    from lane_temporal.report.claims import VERDICTS

    data = Generated().open()
    counts = data.counts()
    assert_translated([*CORRUPTIONS, *CONDITIONS, *LEVELS, *get_args(Verdict), *VERDICTS])
    assert_translated([*data.notes, *counts, *counts["test"]])


def test_a_translation_keeps_the_fields_and_links_of_its_message():
    def fields(text):
        return {part[1:3] for part in Formatter().parse(text) if part[1]}

    translations = catalogue(PORTUGUESE)
    for message in set(in_code()) & set(translations):
        assert fields(translations[message]) == fields(message), message
    for message, translation in (item for path in FILES for item in read(path).items()):
        assert translations[message] == translation, f"{message} is translated in two ways"
        assert len({tuple(re.findall(r"\]\((.*?)\)", t)) for t in (message, translation)}) == 1


@pytest.mark.parametrize("name", built_in())
def test_a_built_in_study_asks_its_question_in_portuguese_too(name):
    wording = read_study(built_in()[name]).translations[PORTUGUESE]
    assert wording.title and wording.question


@pytest.mark.slow
def test_the_stored_costs_are_the_models_own():
    from lane_temporal.models.cost import model_list

    stored = json.loads(asset("site/costs.json").read_text(encoding="utf-8"))
    assert stored == model_list(), "Run: lane-temporal models --json > site/costs.json"
