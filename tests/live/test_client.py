import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from itertools import pairwise

import pytest

from scripts.harness.mock_wiki import Fault
from scripts.harness.support import free_port
from skimlight.knowledge.live import pacer, queries
from skimlight.knowledge.live.cache import AnswerCache
from skimlight.knowledge.live.failures import Unavailable
from skimlight.knowledge.live.pacer import History
from skimlight.languages.english.language import ENGLISH
from skimlight.runtime.retries import retry_after
from skimlight.runtime.user_agent import user_agent

PUBLISHED = (pacer.LOOKUP, pacer.RANKING)


def api_error(code, **headers):
    return Fault(body={"error": {"code": code, "info": "No."}}, headers=headers)


def test_contexts_are_one_quoted_search_that_is_then_cached(wiki, live):
    assert [c.title for c in live().contexts("Ice Sheet")] == ["Ice age", "Ice sheet", "Sea level"]
    assert [c.title for c in live().contexts("ice sheet", 1)] == ["Ice age"]
    [request] = wiki.requests
    assert (request.parameters["srsearch"], request.parameters["srlimit"]) == ('"ice sheet"', "20")
    assert "gzip" in request.headers["Accept-Encoding"]
    assert request.headers["User-Agent"].startswith("Skimlight/")
    assert "(reader@example.org) python-requests/" in request.headers["User-Agent"]


def test_the_user_agent_has_no_contact_but_the_users_own():
    assert "(" not in user_agent("")
    assert "(wikipedia:en; User:Zo%C3%AB %28x%29)" in user_agent("wikipedia:en; User:Zoë (x)")


@pytest.mark.parametrize(
    ("term", "query"),
    [
        ("insource:/x/ intitle:Y", '"insource x intitle y"'),
        ('a" OR "b', '"a or b"'),
        ("-cats +dogs !mice well-known C++", '"cats dogs mice well-known c++"'),
        ("File:a* b~2 c\\ d? e || f && g", '"file a b 2 c d e f g"'),
        ('"*"', ""),
        ("x" * 999, '"' + "x" * 298 + '"'),
    ],
)
def test_a_term_is_never_search_syntax(term, query):
    assert queries.quoted(term) == query


def test_a_term_is_never_title_syntax():
    assert queries.possible_titles("a|b", ENGLISH) == queries.possible_titles("C#", ENGLISH) == []
    assert "Black hole" in queries.possible_titles("BLACK HOLES", ENGLISH)


def test_an_empty_query_is_not_sent(wiki, live):
    assert (live().contexts("*"), live().containing("?", 5)) == ([], [])
    assert not wiki.requests


@pytest.mark.parametrize(
    "fault",
    [
        api_error("missingparam"),
        Fault(403, "Forbidden"),
        Fault(302, "", {"Location": "/elsewhere"}),
        Fault(body="<html>Sign in to this network</html>"),
        Fault(body={}),
        Fault(body=[]),
        Fault(body={"query": {"search": [{"title": 7}]}}),
        Fault(body='{"query": ', headers={"Content-Length": 999}),
        Fault(body=" " * 5_000_000 + '{"query": {}}'),
        Fault(body={"warnings": {"search": {"warnings": "Timed out"}}, "query": {"search": []}}),
    ],
)
def test_a_failure_is_never_cached_as_no_hits(wiki, live, fault):
    wiki.faults = [fault]
    with pytest.raises(Unavailable):
        live().contexts("magma")
    assert (len(wiki.requests), AnswerCache().count()) == (1, 0)
    assert len(live().contexts("magma")) == 2


def test_a_true_answer_of_no_hits_is_cached(wiki, live):
    assert live().contexts("zebra") == live().contexts("zebra") == []
    assert len(wiki.requests) == 1


def test_a_search_that_timed_out_gives_its_hits_but_is_not_cached(wiki, live):
    partial = wiki.answer({"srsearch": "magma"}) | {"warnings": {"search": {"warnings": "Timed out"}}}
    wiki.usual = Fault(body=partial)
    assert live().contexts("magma")
    assert AnswerCache().count() == 0


@pytest.mark.parametrize(
    "code", ["cirrussearch-too-busy-error", "cirrussearch-backend-error", "ratelimited", "maxlag"]
)
def test_a_passing_error_is_retried_twice(wiki, live, code):
    wiki.faults = [api_error(code, **{"Retry-After": "0"})] * 5
    with pytest.raises(Unavailable, match=code):
        live().contexts("magma")
    assert len(live().contexts("magma")) == 2
    assert len(wiki.requests) == 6


def test_a_short_retry_after_is_waited_out(wiki, live):
    wiki.faults = [Fault(429, "Too many requests", {"Retry-After": "1"})]
    assert len(live().contexts("magma")) == 2
    assert wiki.requests[1].time - wiki.requests[0].time >= 0.98


@pytest.mark.parametrize("fault", [Fault(429, "Slow down"), Fault(503, "", {"Retry-After": "45"})])
def test_a_long_retry_after_binds_later_clients_without_keeping_them_waiting(wiki, live, fault):
    wiki.faults = [fault]
    for term in ("magma", "bread"):
        with pytest.raises(Unavailable, match=r"Try again in [3-6]\d s"):
            live().contexts(term)
    assert len(wiki.requests) == 1


def test_retry_after_may_be_a_date_or_nonsense():
    assert retry_after(formatdate(time.time() + 100, usegmt=True), 60) == pytest.approx(100, abs=5)
    assert retry_after("soon", 60) == retry_after("-1", 60) == retry_after("²", 60) == 60


@pytest.mark.parametrize("fault", [Fault(delay=3), Fault(trickle=0.1)])
def test_a_slow_wiki_is_given_up_on(wiki, live, pace, fault):
    pace("LOOKUP", timeout=0.3)
    wiki.usual = fault
    with pytest.raises(Unavailable, match="too long"):
        live().contexts("glacier")


def test_a_wiki_that_is_down(connect, live):
    connect(f"http://127.0.0.1:{free_port()}/api.php")
    with pytest.raises(Unavailable, match="Cannot reach") as failure:
        live().contexts("glacier")
    assert "glacier" not in str(failure.value)


def test_offline_mode_reads_only_the_cache(wiki, live, monkeypatch):
    live().contexts("magma")
    monkeypatch.setenv("SKIMLIGHT_OFFLINE", "1")
    assert len(live().contexts("magma")) == 2
    with pytest.raises(Unavailable, match="offline"):
        live().contexts("bread")
    assert len(wiki.requests) == 1


def test_requests_go_one_at_a_time_with_a_gap(wiki, live, pace):
    pace("LOOKUP", gap=0.05)
    wiki.usual = Fault(delay=0.03)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: live().contexts(f"term {number}"), range(6)))
    assert (len(wiki.requests), wiki.most_at_once) == (6, 1)
    assert all(b.time - a.time > 0.07 for a, b in pairwise(wiki.requests))


def test_ten_requests_a_minute_unless_there_is_a_contact(wiki, live, monkeypatch):
    monkeypatch.delenv("SKIMLIGHT_CONTACT")
    for number in range(10):
        live().contexts(f"term {number}")
    with pytest.raises(Unavailable, match="contact"):
        live().contexts("magma")
    monkeypatch.setenv("SKIMLIGHT_CONTACT", "reader@example.org")
    assert len(live().contexts("magma")) == 2


@pytest.mark.parametrize("published", PUBLISHED)
@pytest.mark.parametrize(("rate", "limit"), [("without_contact", 10), ("with_contact", 200)])
def test_no_minute_and_no_second_passes_the_published_limits(published, rate, limit):
    history, now, times = History(), 1000.0, []
    for _ in range(500):
        now += max(history.wait(now, getattr(published, rate), published.gap), 0)
        history = history.after(now, now)
        times.append(now)
    assert min(later - first for first, later in zip(times, times[limit:], strict=False)) > 60
    assert min(later - first for first, later in pairwise(times)) > 1 / 5


def test_a_slow_answer_is_followed_by_a_pause():
    assert History().after(1000, 1001.5).wait(1001.5, 10, 0) == 5
    assert History().after(1000, 1000.5).wait(1000.5, 10, 0) == 0


@pytest.mark.parametrize("stored", ["{broken", '{"recent": [9e9], "quiet_until": 9e9}'])
def test_neither_a_damaged_history_nor_a_changed_clock_blocks_requests(wiki, live, home, stored):
    live().contexts("bread")
    (home / "live" / "pace.json").write_text(stored, "utf-8")
    assert len(live().contexts("magma")) == 2


def test_cookies_are_not_sent_back(wiki, live):
    wiki.usual = Fault(headers={"Set-Cookie": "visitor=1; Path=/"})
    live().contexts("bread")
    live().contexts("magma")
    assert "Cookie" not in wiki.requests[1].headers
