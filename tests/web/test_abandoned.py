"""A job ends soon after its caller has hung up."""

import sys
import threading
from unittest import mock

import pytest

from skimlight.errors import SkimlightError
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.papers.phrases import reported_measures
from skimlight.readers import isolation
from skimlight.runtime.cancellation import checkpoint, working_for
from skimlight.terms import page_cache as page
from skimlight.web.app import create_app


def sections(topic, count):
    text = "A glacier is a mass of ice. It leaves a moraine in the valley, near the {} {}."
    return {"sections": [{"heading": "Ice", "paragraphs": [text.format(topic, n)]} for n in range(count)]}


def post(index, route, body, has_left):
    client = create_app(KnowledgeProvider(index)).test_client()
    return client.post(f"/v1/{route}", json=body, environ_base={"waitress.client_disconnected": has_left})


def test_sections_stop_at_the_next_batch_and_the_page_is_unharmed(index, monkeypatch):
    monkeypatch.setattr(reported_measures, "_BATCH", 4)
    body = sections("lake", 9)
    with mock.patch.object(reported_measures, "measure_many", wraps=reported_measures.measure_many) as step:
        answer = post(index, "sections", body, lambda: step.call_count >= 2)
    assert (answer.json["error"]["code"], step.call_count) == ("abandoned", 2)
    assert len(post(index, "sections", body, bool).json["sections"]) == 9


def test_terms_stop_between_stages(index):
    with (
        mock.patch.object(page, "analyse", wraps=page.analyse) as first,
        mock.patch.object(page, "gather_evidence") as second,
    ):
        answer = post(index, "terms", sections("fjord", 2), lambda: first.called)
    assert (answer.json["error"]["code"], second.called) == ("abandoned", False)


def test_a_reader_that_says_nothing_is_ended(monkeypatch, tmp_path):
    began = tmp_path / "began"
    stuck = f"import pathlib, time; pathlib.Path({str(began)!r}).touch(); time.sleep(600)"
    monkeypatch.setattr(isolation, "WORKER", (sys.executable, "-c", stuck))
    with working_for(began.exists), pytest.raises(SkimlightError, match="hung up"):
        isolation.read_in_isolation("pdf", b"", lambda *_: None)


def test_one_callers_leaving_ends_no_other_job():
    passed = []
    with working_for(lambda: True):
        other = threading.Thread(target=lambda: passed.append(checkpoint()))
        other.start()
        other.join()
    assert (passed, checkpoint()) == ([None], None)
