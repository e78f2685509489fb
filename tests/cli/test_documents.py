import json
import lzma
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from scripts.harness.wiki import PAGE
from skimlight.cli import terminal
from skimlight.cli.batch import for_each_document
from skimlight.cli.reports import page_ranges
from skimlight.cli.root import skimlight
from skimlight.document.json_form import document_json
from skimlight.errors import SkimlightError
from skimlight.knowledge import base, live, store
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app
from tests.outline.test_brief import PAPER
from tests.readers.producers import FOLDER

RECORD = document_json(PAGE)
SKIMLIGHT = (sys.executable, "-m", "skimlight")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch, index):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(store, "open_knowledge", lambda: index)
    Path("page.json").write_text(json.dumps(RECORD, indent=2))


def run(*arguments, **options):
    return CliRunner().invoke(skimlight, arguments, catch_exceptions=False, **options)


def lines_of(*identifiers):
    return "".join(json.dumps(RECORD | {"id": identifier}) + "\n" for identifier in identifiers)


def ids(result):
    return [json.loads(line)["id"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("command", "options", "body"),
    [
        ("terms", "", {}),
        ("terms", "--top 3 --explain", {"top": 3, "explain": True}),
        (
            "terms",
            "--method cti --relatedness esa --k 2 --ngrams --literal",
            {"method": "cti", "relatedness": "esa", "k": 2, "ngrams": True, "literal": True},
        ),
        ("sections", "--top 2 --only 3 --only 5", {"top": 2, "only": [3, 5]}),
        ("sections", "--method paper", {"method": "paper"}),
    ],
)
def test_json_is_the_routes_answer(index, command, options, body):
    answer = (
        create_app(KnowledgeProvider(index)).test_client().post(f"/v1/{command}", json=RECORD | body).json
    )
    assert json.loads(run(command, "page.json", "--json", *options.split()).stdout) == answer


def test_live_knowledge_is_used_only_when_chosen(monkeypatch):
    asked = []
    monkeypatch.setattr(
        live, "with_live", lambda local, **options: asked.append(options["background"]) or local
    )
    run("terms", "page.json")
    assert asked == []
    run("sections", "page.json", "page.json", "--knowledge", "live")
    assert asked == [False]


def test_the_table_has_acronyms_and_pages():
    text = "The equilibrium line altitude (ELA) is the height at which snow lasts.\fIce flows.\fThe ELA rose."
    rows = run("terms", "-", input=text).stdout.splitlines()
    assert rows[1].split() == ["#", "Term", "Score", "Uses", "Pages"]
    assert next(row for row in rows if "equilibrium line altitude (ELA)" in row).endswith("  1, 3")


def test_explain_shows_wikipedias_passages():
    text = " ".join(PAGE.sections[0].paragraphs)
    assert "Glacier (0." in run("terms", "-", "--explain", input=text).stdout
    assert "Glacier (0." not in run("terms", "-", input=text).stdout


def test_the_outline_has_levels_pages_phrases_and_sentences():
    rows = run("sections", str(FOLDER / "latex.pdf"), "--top", "2").stdout.splitlines()
    place = next(place for place, row in enumerate(rows) if row.startswith("  2.1 Boreholes  (p. 2, "))
    assert rows[place + 1].count(";") == 1
    abstract = next(place for place, row in enumerate(rows) if row.startswith("Abstract  (p. 1, "))
    assert rows[abstract + 2].startswith('  "')


def test_the_outline_opens_with_the_brief():
    rows = run("sections", "-", input=json.dumps(document_json(PAPER))).stdout.splitlines()
    assert rows[2] == "In brief"
    assert rows[3].startswith('  Problem: "However, existing surveys')


@pytest.mark.parametrize(
    ("pages", "text"),
    [
        ([3, 1, 2, 2, 7], "1-3, 7"),
        ([0, 1], "front, 1"),
        (range(1, 20, 2), "1, 3, 5, 7, 9, 11, ..."),
        ([], ""),
    ],
)
def test_page_ranges(pages, text):
    assert page_ranges(pages) == text


@pytest.mark.parametrize("command", ["terms --explain", "sections", "terms --json"])
def test_a_files_text_never_steers_the_terminal(command):
    nasty = "\x1b]0;x\x07\x1b[2J\x9b2J\r\u202e\ud800[bold]"
    section = {
        "heading": f"Ice{nasty}",
        "paragraphs": [f"A glacier is a large mass{nasty} of ice that moves slowly."],
    }
    record = json.dumps({"title": nasty, "sections": [section]})
    result = run(*command.split(), "-", "gone\x1b[2J", input=record, color=True)
    assert not set(result.output) & set("\x1b\x07\x9b\r\u202e")
    assert "[bold]" in result.stdout or "--json" in command


def test_a_bad_file_or_line_is_reported_and_the_rest_go_on():
    Path("many.JSONL.XZ").write_bytes(lzma.compress(f"{lines_of('a')}{{oops\n\n{lines_of('b')}".encode()))
    result = run(
        "terms", "--json", "gone.pdf", "many.JSONL.XZ", "-", input=lines_of("c", "d").encode("utf-16")
    )
    assert (result.exit_code, ids(result)) == (1, ["a", "b", "c", "d"])
    errors = [line for line in result.stderr.splitlines() if line.startswith("Error") or "failed" in line]
    assert errors[0].startswith("Error: gone.pdf: There is no such file")
    assert errors[1].startswith("Error: many.JSONL.XZ, line 2: This is not valid JSON")
    assert errors[2:] == ["2 of 6 failed."]


def test_a_json_list_holds_several_documents():
    result = run("terms", "--json", "-", input=json.dumps([RECORD | {"id": 1}, 5, RECORD | {"id": 2}]))
    assert (result.exit_code, ids(result)) == (1, [1, 2])
    assert "standard input, item 2: Expected a JSON object" in result.stderr


def test_a_job_that_refuses_one_document_still_gets_the_others(capsys):
    Path("many.jsonl").write_text(lines_of(1, 2, 3))
    seen = []

    def job(_name, document):
        if document.id == 2:
            raise SkimlightError("too-large", "Too long.")
        seen.append(document.id)

    with pytest.raises(click.exceptions.Exit):
        for_each_document(["many.jsonl"], job)
    assert seen == [1, 3]
    assert "many.jsonl, line 2: Too long." in capsys.readouterr().err


def test_progress_goes_to_standard_error(monkeypatch):
    monkeypatch.setattr(terminal, "LOG_EVERY_SECONDS", 0)
    result = run("terms", "--json", str(FOLDER / "groff.pdf"))
    assert "Reading page 2 of 4" in result.stderr
    assert (result.exit_code, bool(json.loads(result.stdout)["terms"])) == (0, True)


def test_a_notice_is_given_once_for_a_batch(monkeypatch):
    monkeypatch.setattr(store, "open_knowledge", base.KnowledgeBase)
    assert run("terms", "page.json", "page.json").stderr.count("skimlight kb get") == 1


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_closed_pipe_is_quiet(options):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*SKIMLIGHT, "terms", "page.json", *options], stdout=writer, stderr=subprocess.PIPE, text=True
    )
    os.close(writer)
    assert not [word for word in ("Traceback", "Error", "Exception") if word in result.stderr]


def test_help_has_examples_and_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *SKIMLIGHT[1:], "terms", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "skimlight terms paper.pdf" in result.stdout
    assert not [name for name in ("numpy", "lxml", "pypdfium2", "flask") if name in result.stderr]
