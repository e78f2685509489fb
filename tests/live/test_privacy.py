"""What docs/privacy.md promises."""

import logging
import socket
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from scripts.harness.mock_wiki import Fault
from scripts.harness.wiki import PAGE
from skimlight.document.json_form import document_json
from skimlight.knowledge.live import with_live
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.library import find_terms, look_up
from skimlight.runtime.settings import change_settings
from skimlight.web.app import create_app
from tests.live.waiting import until

SECRET = "Zanzibar"
BODY = document_json(replace(PAGE, title=f"{SECRET} field notes"))
CONTEXT = {"context": f"The {SECRET} survey found firn.", "exclude": f"{SECRET} field notes"}


def client_of(knowledge):
    return create_app(KnowledgeProvider(knowledge)).test_client()


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.fixture
def contacted(wiki, monkeypatch):
    """Every name that is resolved and every address that is dialled. Only loopback is let through."""
    seen = []

    def watched(real, host_of):
        def call(*arguments, **options):
            seen.append(host_of(arguments))
            assert seen[-1] == "127.0.0.1"
            return real(*arguments, **options)

        return call

    monkeypatch.setattr(socket, "getaddrinfo", watched(socket.getaddrinfo, lambda values: values[0]))
    monkeypatch.setattr(socket.socket, "connect", watched(socket.socket.connect, lambda values: values[1][0]))
    return seen


def hover_and_type(client):
    for term in ("glacier", "firn", "glacer"):
        for route in ("lookup", "explain", "suggest"):
            assert (
                client.post(f"/v1/{route}", json={"term": term, "prefix": term, **CONTEXT}).status_code == 200
            )
    assert client.get("/v1/status").status_code == 200


def test_by_default_only_a_submitted_term_leaves_the_machine(wiki, contacted, knowledge, home):
    client = client_of(knowledge)
    for route in ("terms", "sections"):
        assert client.post(f"/v1/{route}", json=BODY).status_code == 200
    hover_and_type(client)
    assert (contacted, stored(home)) == ([], {})

    client.post("/v1/lookup", json={"term": "firn", "live": True, **CONTEXT})
    assert contacted
    assert wiki.searches == ["firn"]
    assert SECRET.lower() not in repr(wiki.requests).lower()


@st.composite
def lookups(draw):
    """A term, its link if any, and page fields that often name the term, as a real page's do."""
    term = draw(st.sampled_from(["Biopsy", "glaciers", "Ice river", "mercury", "the firn", "“Magma,”"]))
    names = st.sampled_from([term, term.strip("“,”").removeprefix("the ").capitalize(), "Notes"])
    forms = st.sampled_from(["", "{0}", "{0} ({1})", "{0}, {1}", "{1} {0}", "{0} (planet)", "Glacier"])
    texts = st.builds(str.format, forms, names, st.text("abZé 19-", min_size=1).map(SECRET.__add__))
    page = st.fixed_dictionaries(
        {"subject": texts, "exclude": texts, "context": texts, "terms": st.lists(texts, max_size=3)}
    )
    return term, draw(st.sampled_from(["", "", "Ice_age#Causes", "Mercury (element)"])), draw(page)


def sent_by(wiki, knowledge, term, **fields):
    """The requests of one live lookup. It is private, so that the cache hides none of the next one's."""
    wiki.requests.clear()
    look_up(term, live=True, private=True, knowledge=knowledge, **fields)
    return [(request.path, request.parameters, request.headers) for request in wiki.requests]


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(lookups())
@example(("Biopsy", "", {"subject": "Biopsy (Jane Roe, born 1970-01-02)"}))
@example(("Biopsy", "", {"exclude": "Biopsy (Jane Roe, born 1970-01-02)"}))
def test_a_lookups_requests_depend_only_on_its_term_and_link(wiki, pace, knowledge, lookup):
    pace("LOOKUP", with_contact=10_000)
    term, link, page = lookup
    expected = sent_by(wiki, knowledge, term, link=link)
    assert expected
    assert sent_by(wiki, knowledge, term, link=link, **page) == expected


@pytest.mark.parametrize("field", ["subject", "exclude"])
@pytest.mark.parametrize("link", ["Biopsy (Jane Roe)", "biopsy_(Jane_Roe)#Result"])
def test_a_link_to_the_page_itself_is_not_sent(wiki, index, field, link):
    """On a wiki, the extension links a page's own subject to the page's title."""
    sent_by(wiki, index, "Biopsy", link=link, **{field: "Biopsy (Jane Roe)"})
    assert wiki.searches == ["biopsy"]
    assert "jane" not in repr(wiki.requests).lower()


def test_a_link_to_another_article_is_sent_in_place_of_the_term(wiki, index):
    sent_by(wiki, index, "cold spell", link="Ice_age#Causes", exclude="Glacier")
    assert wiki.searches == ["ice age"]


def test_the_pages_own_article_still_fits_a_live_lookup(wiki):
    first = look_up("mercury", subject="Mercury (element)", live=True).results[0]
    assert (first.title, first.fits) == ("Mercury (element)", True)


def test_hovering_stays_local_even_with_live_ranking(contacted, knowledge, home):
    hover_and_type(client_of(with_live(knowledge, background=True)))
    assert (contacted, stored(home)) == ([], {})


def test_live_ranking_never_sends_a_term_that_only_the_title_has(wiki, index):
    page = {"title": f"Firn ({SECRET} field notes)", "paragraphs": ["Firn is old snow. Firn turns to ice."]}
    terms = find_terms(page, top=50, knowledge=with_live(index, background=False)).terms
    assert any(SECRET in term.text for term in terms)
    assert '"firn"' in map(str.lower, wiki.searches)
    assert SECRET.lower() not in " ".join(wiki.searches).lower()


def test_live_ranking_sends_only_the_terms_it_was_given(wiki, index):
    live = with_live(index, background=True)
    view = live.without(BODY["title"]).consulting(["firn"])
    view.containing(BODY["title"], 5)
    view.contexts(SECRET)
    view.count(SECRET)
    until(lambda: live.revision)
    assert wiki.searches == ['"firn"']


def test_a_private_lookup_leaves_no_trace_of_its_term(wiki, index, home):
    client, private = client_of(index), {"term": "firn", "live": True, "private": True}
    assert client.post("/v1/lookup", json=private).json["results"][0]["title"] == "Firn"
    assert {path.name for path in stored(home)} <= {"pace.json", "pace.lock"}
    assert b"firn" not in b"".join(stored(home).values()).lower()

    client.post("/v1/lookup", json=private | {"private": False})
    before = stored(home)
    client.post("/v1/lookup", json=private)
    assert stored(home) == before


@pytest.mark.parametrize("fault", [Fault(500, ""), Fault(body="<html>"), Fault(headers={"Bad Header": "x"})])
def test_no_term_reaches_a_log(wiki, index, fault, caplog, capfd):
    caplog.set_level(logging.INFO)
    wiki.usual = fault
    client_of(index).post("/v1/lookup", json={"term": SECRET, "live": True})
    assert SECRET.lower() not in (caplog.text + "".join(capfd.readouterr())).lower()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the whole profile private instead")
def test_stored_files_are_private(wiki, index, home):
    change_settings({"contact": "reader@example.org"})
    client_of(index).post("/v1/lookup", json={"term": "firn", "live": True})
    assert {"answers.sqlite", "settings.json", "pace.json"} <= {path.name for path in stored(home)}
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []
