import math
from itertools import pairwise

import numpy as np
import pytest

from scripts.harness.wiki import PAGE, paragraphs
from skimlight import find_terms
from skimlight.arrays import unit
from skimlight.document.options import TermOptions
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.page.cti import BACK_OFF, authorities, keyword_scores, profiles, reference_cti
from skimlight.page.informativeness import CONTEXTS
from skimlight.papers import baselines, cti
from skimlight.papers.cti import measure_cti
from skimlight.papers.relatedness import encode
from skimlight.terms.explanation import explanation_of
from skimlight.terms.page_cache import page_of
from skimlight.text.vectors import embed


def jaccard(a, b):
    return len(a & b) / len(a | b)


def test_algorithm_1_on_a_worked_example():
    featured = [{"graph", "node"}, {"graph", "edge", "tree"}, {"node", "link", "graph"}, {"chart"}]
    expected = 2 / 3 + (1 / 5) / math.log2(2) + 1 / math.log2(3) + 0
    assert reference_cti({"graph", "node", "link"}, featured, jaccard) == pytest.approx(expected)


def test_keyword_score_weights_each_context_by_its_relatedness_to_the_document():
    scores = keyword_scores(np.array([0, 0, 1]), np.array([2.0, 1.0, 3.0]), np.array([0.5, 0.25, 0.5]), 2)
    assert scores.tolist() == [1.25, 1.5]


def test_profiles_agree_with_the_reference_loop():
    draw = np.random.default_rng(0)
    offsets = np.array([0, 20, 20, 21, 28])
    featured, context = unit(draw.normal(size=(28, 16))), unit(draw.normal(size=16))
    slow = [reference_cti(context, list(featured[a:b]), np.dot) for a, b in pairwise(offsets)]
    assert profiles(offsets, featured) @ context == pytest.approx(slow, abs=1e-5)


def each_pair(page, phrases, pairs):
    texts = page.analysis.texts(page.analysis.usual_runs(phrases))
    return [(texts[phrase], block) for phrase, block in zip(pairs.phrase, pairs.block, strict=True)]


def test_the_default_is_the_reference_loop_with_empty_slots_backed_off(index):
    page = page_of(PAGE, index)
    evidence = page.evidence
    pairs = zip(
        each_pair(page, evidence.phrases, evidence.pairs), evidence.informativeness.in_context, strict=True
    )
    for (term, block), fast in pairs:
        featured = list(
            page.knowledge.context_vectors(page.knowledge.context_rows(key_of(term), CONTEXTS).rows)
        )
        featured += [BACK_OFF * embed([term], ENGLISH)[0]] * (CONTEXTS - len(featured))
        assert fast == pytest.approx(
            reference_cti(page.analysis.block_vectors[block], featured, np.dot), abs=1e-3
        )


def key_of(term):
    return np.array([ENGLISH.phrase_key(term)], np.uint64)


@pytest.mark.parametrize("relatedness", ["tfidf", "jaccard"])
@pytest.mark.parametrize("k", [1, 20])
@pytest.mark.parametrize("literal", [True, False])
def test_the_papers_method_agrees_with_the_reference_loop(index, relatedness, k, literal):
    page = page_of(PAGE, index)
    analysis, phrases, knowledge = page.analysis, page.analysis.ngrams, page.knowledge
    options = TermOptions(relatedness=relatedness, k=k, literal=literal)
    measured = measure_cti(analysis, phrases, knowledge, options)
    featured = knowledge.context_texts(np.unique(knowledge.context_rows(phrases.keys, k).rows))
    terms = analysis.texts(analysis.usual_runs(phrases))
    encoded = encode(relatedness, analysis.layout.texts, featured, terms, [], ENGLISH.stop_words)
    texts, rows = (
        encoded.texts.toarray(),
        dict(zip(featured + terms, encoded.contexts.toarray(), strict=True)),
    )

    def kappa(text, slot):
        worth, row = slot
        is_cosine = relatedness == "tfidf"
        return worth * (text @ row if is_cosine else jaccard(set(text.nonzero()[0]), set(row.nonzero()[0])))

    def slow(term, text):
        slots = [(1, rows[context.text]) for context in knowledge.contexts(term, k)]
        return reference_cti(
            text, slots + [(0 if literal else BACK_OFF, rows[term])] * (k - len(slots)), kappa
        )

    in_context = [slow(term, texts[block]) for term, block in each_pair(page, phrases, measured.pairs)]
    assert max(in_context) > 0
    assert measured.in_context == pytest.approx(in_context, abs=1e-4)
    assert measured.in_page == pytest.approx([slow(term, texts[-1]) for term in terms], abs=1e-4)


@pytest.mark.parametrize("relatedness", ["esa", "tfidf", "jaccard", "vectors"])
def test_a_term_is_more_informative_where_its_subject_is_discussed(index, relatedness):
    page = page_of(
        paragraphs("The glacier left ice, rock debris and a moraine.", "Bakers make bread by a glacier."),
        index,
    )
    phrases = page.evidence.phrases
    measured = measure_cti(page.analysis, phrases, page.knowledge, TermOptions(relatedness=relatedness))
    pairs = zip(each_pair(page, phrases, measured.pairs), measured.in_context, strict=True)
    about_ice, about_bread = (value for (term, _), value in pairs if term == "glacier")
    assert about_ice > about_bread


def test_structure_weights_count_the_title_six_times_the_body():
    page = page_of(paragraphs("Magma.", title="Glacier"), KnowledgeBase())
    plain, structured = (
        rank(page, TermOptions(relatedness="vectors", ngrams=True)) for rank in (cti.rank, cti.rank_plus)
    )
    weights = dict(zip(page.analysis.texts(plain.usual), structured.cti / plain.cti, strict=True))
    assert weights == pytest.approx({"Glacier": 0.3, "Magma": 0.05})


def ranked(page, knowledge, **options):
    return {term.text: term for term in find_terms(page, top=50, knowledge=knowledge, **options).terms}


def test_a_phrase_that_the_index_lacks_has_no_cti_as_published_and_leads_with_back_off(index):
    page = paragraphs(*["Basal regelation is slow in a glacier."] * 3, title="Notes")
    assert ranked(page, index, method="cti", literal=True)["Basal regelation"].cti == 0
    assert next(iter(ranked(page, index, method="cti"))) == "Basal regelation"


def weights_in(text):
    page = page_of(paragraphs(text, title="Notes"), KnowledgeBase())
    ranking = cti.rank(page, TermOptions())
    return dict(zip(page.analysis.texts(ranking.usual), ranking.scores / ranking.cti, strict=True))


def test_a_score_is_cti_times_the_weights_of_the_term_and_its_uses():
    weights = weights_in(
        "Thick volcanic ash fell on the lava dome. It hid the lava dome from the town and the caldera."
    )
    whole = weights["Thick volcanic ash"]
    assert weights["volcanic ash"] / whole == pytest.approx(1 / 2)
    assert weights["lava dome"] / whole == pytest.approx(1 + math.log(2))
    assert weights["town"] < weights["caldera"] < whole


def test_a_phrase_that_only_occurs_inside_a_better_one_is_listed_only_as_published():
    page = paragraphs("Thick volcanic ash fell.", title="Notes")
    assert [
        "volcanic ash" in ranked(page, KnowledgeBase(), method="cti", literal=own) for own in (False, True)
    ] == [False, True]


@pytest.mark.parametrize(("literal", "later"), [(True, 1), (False, math.log2(4) / math.log2(5))])
def test_cti_plus_discounts_a_term_by_its_first_sentence(literal, later):
    page = paragraphs("Molten rock.", "Volcanic ash.", title="Volcano")
    terms = ranked(page, KnowledgeBase(), method="cti+", literal=literal, ngrams=True)
    first, second = (terms[text].score / terms[text].cti for text in ("Molten rock", "Volcanic ash"))
    assert second / first == pytest.approx(later, rel=0.01)


def test_a_snippet_gives_its_core_term_and_a_titled_text_its_keywords(knowledge):
    text = "A drumlin is a long low hill of glacial drift that was shaped under continental ice sheets."
    core, keyword = (
        next(iter(ranked(paragraphs(text, title=title), knowledge, method="cti"))) for title in ("", "Notes")
    )
    assert core == "drumlin"
    assert " " in keyword


def test_an_explanation_gives_the_passage_of_the_sense_meant(index):
    assert (
        explanation_of("Mercury", "The planet's orbit around the Sun", index).passages[0].title
        == "Mercury (planet)"
    )
    assert (
        explanation_of("mercury", "A toxic metal in thermometers", index).passages[0].title
        == "Mercury (element)"
    )


def test_discount():
    assert authorities(4) == pytest.approx([1, 1, 1 / math.log2(3), 0.5])


def test_baselines_on_a_worked_example():
    # Four documents use the word 3, 1, 0 and 0 times.
    counts = baselines.Counts(*(np.array([value], float) for value in (3, 2, 4, 10)), corpus_size=4)
    expected = {
        "tf": 3,
        "tfidf": 3,
        "variance": (4 + 0 + 1 + 1) / 3,
        "burstiness": 2,
        "ridf": 1 + math.log2(1 - math.exp(-1)),
        "gain": 0.5 * (0.5 - 1 - math.log(0.5)),
    }
    assert {name: formula(counts)[0] for name, formula in baselines.BASELINES.items()} == pytest.approx(
        expected
    )
