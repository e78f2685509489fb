import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from skimlight import library
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.terms.key_terms import KeyTerms
from skimlight.web.app import create_app
from skimlight.web.queues import MAX_WAITING

BODY = {"paragraphs": ["A glacier is a mass of ice."], "term": "glacier"}


def test_a_full_queue_refuses_one_more_and_holds_up_no_other_route(index, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(library, "key_terms", lambda *_: finish.wait(60) and KeyTerms((), (), ()))
    app = create_app(KnowledgeProvider(index))

    def post(route):
        return app.test_client().post(f"/v1/{route}", json=BODY)

    with ThreadPoolExecutor(MAX_WAITING + 2) as pool:
        asked = [pool.submit(post, "terms") for _ in range(MAX_WAITING + 2)]
        refused = next(as_completed(asked)).result()
        others = [post("lookup"), post("sections"), app.test_client().get("/v1/status")]
        assert sum(request.done() for request in asked) == 1
        finish.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert [answer.status_code for answer in others] == [200] * 3
    assert [request.result().status_code for request in asked].count(200) == MAX_WAITING + 1


def test_no_work_is_done_for_a_caller_that_has_hung_up(index):
    client = create_app(KnowledgeProvider(index)).test_client()
    answer = client.post("/v1/terms", json=BODY, environ_base={"waitress.client_disconnected": lambda: True})
    assert answer.json["error"]["code"] == "abandoned"


def test_a_crash_is_logged_without_the_page_and_frees_the_queue(index, monkeypatch, capsys, caplog):
    def crash(document, *_):
        raise KeyError(document.sections[0].paragraphs[0])

    monkeypatch.setattr(library, "key_terms", crash)
    client = create_app(KnowledgeProvider(index)).test_client()
    answers = [client.post("/v1/terms", json=BODY) for _ in range(MAX_WAITING + 2)]
    assert {answer.json["error"]["code"] for answer in answers} == {"internal"}
    logged = capsys.readouterr().err + caplog.text
    assert "KeyError" in logged
    assert "glacier" not in logged + answers[0].text
