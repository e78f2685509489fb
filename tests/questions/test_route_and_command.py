import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from click.testing import CliRunner

from skimlight import library
from skimlight.cli.root import skimlight
from skimlight.document.json_form import document_json
from skimlight.questions import answers

PAGES = [{"number": 1, "section": 0}, {"number": 2, "section": 1}]


def test_the_route_and_the_command_give_the_same_answer(client, page):
    body = document_json(page) | {"pages": PAGES, "id": "a"}
    answer = client.post("/v1/ask", json=body | {"question": "boulders", "top": 1}).json
    run = CliRunner().invoke(skimlight, ["ask", "-", "boulders", "--top", "1", "--json"], json.dumps(body))
    assert json.loads(run.stdout) == answer
    [passage] = answer["answers"]
    assert (answer["id"], passage["section"], passage["paragraph"], passage["page"]) == ("a", 1, 1, 2)


def test_the_command_shows_passages_under_their_headings(page):
    def shown(question):
        body = json.dumps(document_json(page) | {"pages": PAGES})
        return CliRunner().invoke(skimlight, ["ask", "-", question], body).stdout

    assert 'Deposits  (p. 2)\n  "Farmers seldom' in shown("boulders")
    assert "Nothing seems to answer" not in shown("boulders")
    assert "Nothing seems to answer" in shown("Who composed Carmen?")


def test_a_question_holds_up_no_other_route(client, page, monkeypatch):
    began, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(library, "answers_to", lambda *_: began.set() or (finish.wait(60) and {}))
    body = document_json(page) | {"question": "Why?", "term": "glacier"}
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(client.application.test_client().post, "/v1/ask", json=body)
        assert began.wait(60)
        others = [client.post(f"/v1/{route}", json=body) for route in ("terms", "sections", "lookup")]
        assert ([other.status_code for other in others], asked.done()) == ([200] * 3, False)
        finish.set()


def test_a_caller_that_hung_up_gets_no_work_done(client, page):
    body, has_left = (
        document_json(page) | {"question": "Why?"},
        {"waitress.client_disconnected": lambda: True},
    )
    assert client.post("/v1/ask", json=body, environ_base=has_left).json["error"]["code"] == "abandoned"


def test_a_later_question_does_not_analyse_the_page_again(client):
    with mock.patch.object(answers, "analyse", wraps=answers.analyse) as analyse:
        for question in ("What is firn?", "How old is it?"):
            client.post("/v1/ask", json={"paragraphs": ["Firn is old snow."], "question": question})
    assert analyse.call_count == 1
