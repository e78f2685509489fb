import numpy as np
import pytest

from scripts.harness.wiki import ARTICLES, PAGE, article
from skimlight import Section
from skimlight.document.article import Article
from skimlight.indexes.mapped import release_pages
from skimlight.indexes.passages import PASSAGE_CHARACTERS
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.registry import language_of
from skimlight.text.analysis import analyse
from skimlight.text.vectors import embed


def keys_of(*phrases):
    return np.array([ENGLISH.phrase_key(phrase) for phrase in phrases], np.uint64)


def test_the_article_that_a_term_names_is_its_first_context_and_each_article_gives_one(index):
    titles = [context.title for context in index.contexts("Glaciers")]
    assert titles[0] == "Glacier"
    assert sorted(titles) == ["Fjord", "Glacier", "Ice age", "Ice sheet", "Moraine"]
    assert len(index.contexts("glacier", 2)) == 2


@pytest.mark.parametrize("phrase", ["glacier", "ice sheet", "meltwater", "rock", "lava", "sea level"])
def test_the_phrase_table_agrees_with_a_plain_scan(index, phrase):
    counts = [f" {ENGLISH.normal_form(' . '.join(a.paragraphs))} ".count(f" {phrase} ") for a in ARTICLES]
    usage = index.usage(keys_of(phrase))[0]
    assert (usage["articles"], usage["uses"]) == (np.count_nonzero(counts), sum(counts))
    assert index.count(phrase) == usage["articles"]


def test_leaving_an_article_out_equals_never_having_indexed_it(index, tmp_path):
    write_index(ARTICLES[1:], tmp_path, "rest")
    view, rest, keys = index.without("Glacier"), LocalIndex(tmp_path), analyse(PAGE, ENGLISH).ngrams.keys
    assert view.usage(keys).tolist() == rest.usage(keys).tolist() != index.usage(keys).tolist()
    for k in (1, 20):
        assert view.context_texts(view.context_rows(keys, k).rows) == rest.context_texts(
            rest.context_rows(keys, k).rows
        )
    assert view.count("glacier", "ice") == rest.count("glacier", "ice") == 3
    assert view.article("Glacier") is None
    assert "Glacier" not in [found.title for found in view.containing("glacier", 10)]


def test_whole_articles_by_title_or_alias(index):
    assert index.article("Glacier") == index.article("ice River") == ARTICLES[0]
    assert index.article("Desert") is None


def test_stored_vectors_are_close_to_their_passages(index):
    rows = index.context_rows(keys_of("glacier")).rows
    assert np.vecdot(index.context_vectors(rows), embed(index.context_texts(rows), ENGLISH)).min() > 0.9


@pytest.mark.parametrize(
    ("code", "sentence", "gap"), [("en", "Sentence {} is about ice.", " "), ("ja", "文{}は氷の話だ。", "")]
)
def test_a_long_paragraph_is_cut_at_sentences_and_loses_nothing(tmp_path, code, sentence, gap):
    paragraph = gap.join(map(sentence.format, range(90)))
    manifest = write_index([article("Long", paragraph)], tmp_path, "long", language_of(code))
    passages = LocalIndex(tmp_path).context_texts(np.arange(manifest.passages))
    assert (gap.join(passages), len(passages) > 2) == (paragraph, True)
    assert all(passage[-1] == sentence[-1] and len(passage) <= PASSAGE_CHARACTERS for passage in passages)


def test_an_article_comes_back_whole_whatever_it_holds(tmp_path):
    odd = ("", " two\nlines ", "half a pair \ud83d and a whole 🧊", *(f"Paragraph {n}." for n in range(30)))
    given = Article(
        "Odd\nname", (Section((), "", 1), Section(odd, "H\nü", 3)), "https://x.example", ("Alias",)
    )
    write_index([ARTICLES[0], given], tmp_path, "odd")
    assert LocalIndex(tmp_path).article("Alias") == given


def test_counts_too_large_for_a_byte_are_exact(tmp_path):
    articles = [article(f"Page {n}", "A glacier. " * 3 + "Some firn. " * (n < 255)) for n in range(300)]
    write_index(articles, tmp_path, "many")
    usage = LocalIndex(tmp_path).usage(keys_of("glacier", "firn", "page 7 a"))
    assert usage[["articles", "uses", "squared_uses"]].tolist() == [(300, 900, 2700), (255,) * 3, (0,) * 3]


def test_an_index_answers_as_before_once_its_pages_are_given_back(index):
    rows = index.context_rows(keys_of("glacier")).rows
    before = index.context_vectors(rows)
    release_pages()
    assert np.array_equal(index.context_vectors(rows), before)
