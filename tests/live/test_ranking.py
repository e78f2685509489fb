import numpy as np
import pytest

from scripts.harness.mock_wiki import Fault
from scripts.harness.wiki import PAGE, article, paragraphs
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.live import fetchers, with_live
from skimlight.knowledge.live.cache import AnswerCache
from skimlight.knowledge.live.shortlist import SHORTLIST
from skimlight.languages.english.language import ENGLISH
from skimlight.library import find_terms, look_up, summarise_sections
from tests.live.waiting import until

SHORT_PAGE = paragraphs("Firn is old snow. Deep firn turns to ice.")


def keys(*phrases):
    return np.array(list(map(ENGLISH.phrase_key, phrases)), np.uint64)


def firn_sources(knowledge):
    terms = find_terms(SHORT_PAGE, explain=True, knowledge=knowledge).terms
    return [passage.title for term in terms if term.key == "firn" for passage in term.passages]


def test_a_command_ranks_a_shortlist_and_reports_progress(wiki, knowledge):
    progress = []
    live = with_live(knowledge, background=False, progress=lambda *step: progress.append(step))
    wiki.articles.append(article("Till", "Till is clay from a glacier, heaped in a moraine."))
    before, after = (
        next(term for term in find_terms(PAGE, top=100, knowledge=source).terms if term.key == "moraine")
        for source in (knowledge, live)
    )
    assert after.cti != before.cti
    assert len(wiki.requests) == SHORTLIST
    assert progress == [(done, SHORTLIST) for done in range(SHORTLIST + 1)]


def test_live_and_local_rows_stand_side_by_side(wiki, index):
    view = with_live(index, background=False).without("Fjord").consulting(["firn", "zebra", "valley"])
    asked = keys("magma", "firn", "zebra", "valley", "lava")
    found = view.context_rows(asked)
    texts = view.context_texts(found.rows)
    assert np.diff(found.offsets).tolist() == [2, 1, 0, 1, 2]
    assert texts[2].startswith("Firn is")
    assert not any("fjord" in text for text in texts)
    vectors, local = view.context_vectors(found.rows), index.context_rows(keys("magma", "lava")).rows
    assert np.array_equal(vectors[[0, 1, 4, 5]], index.context_vectors(local))
    assert np.linalg.norm(vectors[2]) == pytest.approx(1, abs=1e-3)
    assert (view.size, view.usage(asked).tolist()) == (
        index.size,
        index.without("Fjord").usage(asked).tolist(),
    )


def test_the_pages_own_article_is_not_among_the_related_ones(wiki):
    view = with_live(KnowledgeBase(), background=False).without("magma").consulting(["lava"])
    assert [found.title for found in view.containing("lava", 1)] == ["Volcano"]
    assert [found.title for found in view.without("Volcano").containing("lava", 1)] == ["Magma"]


@pytest.mark.parametrize("method", ["default", "core", "cti", "cti+", "tfidf"])
def test_every_method_works_with_it(wiki, knowledge, method):
    found = find_terms(SHORT_PAGE, method=method, knowledge=with_live(knowledge, background=False))
    assert "firn" in [term.key for term in found.terms]


def test_sections_use_its_related_articles(wiki, knowledge):
    found = summarise_sections(PAGE, knowledge=with_live(knowledge, background=False))
    assert found.sections[1].phrases
    assert [r.parameters["gsrsearch"] for r in wiki.requests if "generator" in r.parameters] == ['"glacier"']


def test_a_failing_wiki_costs_one_request_and_leaves_the_local_ranking(wiki, knowledge):
    wiki.usual = Fault(403, "")
    found = find_terms(PAGE, knowledge=with_live(knowledge, background=False))
    assert found.terms == find_terms(PAGE, knowledge=knowledge).terms
    assert (found.notices[-1].code, len(wiki.requests)) == ("live-unavailable", 1)


def test_the_server_answers_at_once_and_knows_more_next_time(wiki, knowledge):
    wiki.faults = [Fault(delay=0.3)]
    live = with_live(knowledge, background=True)
    assert firn_sources(live) == []
    until(lambda: live.revision)
    asked = len(wiki.requests)
    assert firn_sources(live) == ["Firn"]
    assert len(wiki.requests) == asked == AnswerCache().count()


def test_the_server_recovers_after_a_failure(wiki, index, monkeypatch):
    monkeypatch.setattr(fetchers, "REST_SECONDS", 0.2)
    wiki.faults = [Fault(403, "")]
    live = with_live(index, background=True)
    firn_sources(live)
    until(lambda: live.revision)
    assert [notice.code for notice in live.notices()] == ["live-unavailable"]
    assert look_up("magma", knowledge=live).notices == ()
    until(lambda: firn_sources(live))
    assert live.notices() == ()


def test_a_lookup_goes_ahead_of_a_shortlist(wiki, index, pace):
    pace("RANKING", gap=0.15)
    live = with_live(index, background=True)
    live.consulting([f"term {number}" for number in range(10)])
    until(lambda: wiki.requests)
    assert look_up("firn", live=True, knowledge=live).results[0].title == "Firn"
    until(lambda: live.revision)
    assert wiki.searches.index("firn") < 8


def test_a_shortlist_leaves_part_of_each_minute_for_lookups(wiki, index, pace, monkeypatch):
    monkeypatch.delenv("SKIMLIGHT_CONTACT")
    pace("RANKING", patience=5)
    live = with_live(index, background=True)
    live.consulting([f"term {number}" for number in range(20)])
    until(lambda: live.revision)
    assert len(wiki.requests) == 6
    assert look_up("firn", live=True, knowledge=live).results[0].title == "Firn"
