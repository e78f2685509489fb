import json

import pytest
from click.testing import CliRunner

from scripts.harness.mock_wiki import Fault
from scripts.harness.wiki import article
from skimlight.cli.root import skimlight
from skimlight.knowledge.live.cache import AnswerCache
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app


@pytest.fixture
def ask(wiki, index):
    client = create_app(KnowledgeProvider(index)).test_client()

    def post(term, **fields):
        answer = client.post("/v1/lookup", json={"term": term, "live": True, **fields}).json
        results = [(result["title"], result["match"]) for result in answer["results"]]
        return results, [notice["code"] for notice in answer["notices"]]

    return post


@pytest.mark.parametrize("term", ["firn", "FIRNS", "“Névé,”"])
def test_a_plain_server_asks_in_one_request(ask, wiki, term):
    assert ask(term) == ([("Firn", "exact")], [])
    assert len(wiki.requests) == 1


def test_senses_replace_a_disambiguation_page(ask):
    results, _ = ask("mercury", context="Its orbit around the Sun is short.")
    assert results == [("Mercury (planet)", "exact"), ("Mercury (element)", "sense")]


def test_it_admits_when_wikipedia_has_nothing(ask):
    assert ask("thermometers") == ([("Mercury (element)", "search")], ["not-found"])


def test_local_results_stand_in_when_the_wiki_fails(ask, wiki):
    wiki.usual = Fault(429, "Too many requests")
    assert ask("magma") == ([("Magma", "exact")], ["live-unavailable"])
    assert ask("firn")[1] == ["live-unavailable", "not-found"]


def test_the_article_is_kept_if_its_other_senses_cannot_be_fetched(ask, wiki):
    wiki.articles.append(article("Firn (band)", "Firn is a band."))
    wiki.faults = [Fault(), Fault(429, "Too many requests")]
    assert ask("firn") == ([("Firn", "exact")], ["live-unavailable"])


def test_a_bad_setting_is_a_notice(ask, wiki, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_CONTACT", "nobody")
    assert ask("magma") == ([("Magma", "exact")], ["live-unavailable"])
    assert not wiki.requests


def test_a_damaged_cache_is_reported_once(ask):
    ask("firn")
    AnswerCache().path.write_bytes(b"damage" * 1000)
    assert ask("firn") == ([("Firn", "exact")], ["cache-repaired"])
    assert ask("firn") == ([("Firn", "exact")], [])


def run(*arguments):
    outcome = CliRunner().invoke(skimlight, ["lookup", *arguments])
    assert outcome.exit_code == 0
    return outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "asks"),
    [(["magma"], False), (["magma", "--live"], True), (["firn"], True), (["firn", "--local"], False)],
)
def test_the_command_asks_when_the_index_has_nothing(wiki, index, monkeypatch, arguments, asks):
    monkeypatch.setattr("skimlight.knowledge.store.open_knowledge", lambda: index)
    run(*arguments)
    assert bool(wiki.requests) == asks


def test_the_command_credits_the_wiki_and_lets_it_steer_nothing(wiki):
    wiki.articles.append(article("Trap", "A trap \x1b[2Jis [red]set[/red] in <b>text</b>."))
    printed = run("trap")
    assert "\x1b" not in printed
    assert "[red]set[/red] in <b>text</b>." in printed
    url = json.loads(run("trap", "--json"))["results"][0]["url"]
    assert url == wiki.address.replace("api.php", "index.php?title=Trap")
    assert url in printed
