import pytest

from scripts.harness.wiki import article
from skimlight import look_up
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.live import with_live
from skimlight.languages.registry import NAMES, language_of
from skimlight.lookup.wiki import ask_wiki, wiki_to_ask
from skimlight.runtime.settings import ENGLISH_WIKIPEDIA, checked_wiki, wiki_for


@pytest.mark.parametrize(
    ("setting", "asked"),
    [
        (ENGLISH_WIKIPEDIA, "https://de.wikipedia.org/w/api.php"),
        ("https://simple.wikipedia.org", "https://de.wikipedia.org/w/api.php"),
        ("https://wiki.example.org/api.php", "https://wiki.example.org/api.php"),
        ("https://{language}.example.org/w", "https://de.example.org/w/api.php"),
    ],
)
def test_only_a_wikipedia_is_exchanged_for_that_of_the_language(setting, asked):
    assert wiki_for(checked_wiki(setting), "de") == asked


def test_each_wikipedia_is_named():
    assert [wiki_to_ask(code) for code in NAMES] == [f"{name} Wikipedia" for name in NAMES.values()]


def test_lookup_and_ranking_ask_the_wiki_of_their_language(wiki, connect):
    connect(wiki.address.replace("/w/", "/{language}/"))
    assert "/fr/index.php" in ask_wiki("firn", False, "fr").senses[0].url
    german = with_live(KnowledgeBase(), background=False).for_language(language_of("de"))
    assert german.consulting(["Firn"]).contexts("Firn")
    assert [request.path for request in wiki.requests] == ["/fr/api.php", "/de/api.php"]


def test_the_cache_keeps_languages_apart_even_on_one_wiki(wiki):
    wiki.articles = [article("Gift", "A gift is a present.")]
    ask_wiki("Gift", False, "nl")
    wiki.articles = [article("Gift", "Gift ist ein Stoff, der schadet.")]
    leads = [ask_wiki("Gift", False, code).senses[0].paragraphs[0][:6] for code in ("de", "nl")]
    assert (leads, len(wiki.requests)) == (["Gift i", "A gift"], 2)


@pytest.mark.parametrize(("context", "variant"), [("这是冰川。", "zh-hans"), ("這是冰川。", "zh-hant")])
def test_a_chinese_wiki_is_asked_for_the_pages_script(wiki, context, variant):
    look_up("冰川", context=context, language="zh", live=True, knowledge=KnowledgeBase())
    assert {request.parameters["variant"] for request in wiki.requests} == {variant}
