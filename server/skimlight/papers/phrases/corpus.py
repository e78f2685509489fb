"""Word counts of a page and its related articles (section 3.1), and the paper's target sections."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from skimlight.arrays import Floats, Ints, best_first, offsets_of, rank_in_run, run_starts, unit
from skimlight.document.article import Article, unqualified
from skimlight.page.page import Page
from skimlight.papers.phrases.topics import fit_topics
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases
from skimlight.text.sentences import sentence_starts
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.words import CONTENT, LETTER

RELATED_PER_SECTION = 15
_COMMON_ARTICLE_WORDS = 60


@dataclass(frozen=True, slots=True)
class Limits:
    """How much of the knowledge base one page may draw on."""

    articles: int
    sentences: int
    """Of each article; a multiple of 64."""


@dataclass(frozen=True, eq=False)
class Corpus:
    """The counts that all sections of a page share. Words are numbered by their normal form."""

    analysis: Analysis
    word: Ints
    """Each page token's word number, or -1 for a stop word or a token in a heading."""
    spellings: list[str]
    section_counts: csr_array
    """Sections by words, for each section's own paragraphs."""
    page_counts: Floats
    sections_with: Ints
    idf: Floats
    common_article_words: Ints
    """The commonest words of the related articles."""
    article_counts: Floats
    """Words by articles, like the next two."""
    article_tfidf: Floats
    article_sentences: NDArray[np.uint64]
    """One bit for each sentence that holds the word."""
    topics: Floats
    subtree_ends: list[int]
    token_offsets: Ints
    """Each section's first token, then the number of tokens."""
    nonempty_before: Ints
    """For each section, how many earlier ones have words of their own."""


def title_corpus(page: Page) -> Corpus:
    """Build the corpus from the articles that contain the page's title, as the paper does."""
    limits = Limits(articles=60, sentences=256)
    articles = page.knowledge.containing(unqualified(page.analysis.document.title), limits.articles)
    return build_corpus(page.analysis, articles, limits)


def build_corpus(analysis: Analysis, articles: list[Article], limits: Limits) -> Corpus:
    page = analysis.tokens
    pool = tokenize(
        [" ".join(article.paragraphs)[: limits.sentences * 150] for article in articles], analysis.language
    )
    keys, rows = np.unique(np.concatenate([page.words["key"], pool.words["key"]]), return_index=True)
    all_spellings = page.spellings + pool.spellings
    word = np.where(analysis.allowed & ~analysis.in_heading, _numbered(page, keys), -1)
    section = analysis.layout.section[page.block]
    section_counts = _counts(
        section[word >= 0], word[word >= 0], (len(analysis.document.sections), len(keys))
    )

    pool_word, opens = _numbered(pool, keys), sentence_starts(pool)
    sentence = rank_in_run(run_starts(pool.block[opens]))[np.cumsum(opens) - 1]
    kept = (pool_word >= 0) & (sentence < limits.sentences)
    pool_word, article, sentence = pool_word[kept], pool.block[kept], sentence[kept]
    article_counts = _counts(article, pool_word, (len(articles), len(keys)))
    bits = np.zeros((len(keys), len(articles), limits.sentences // 64), np.uint64)
    np.bitwise_or.at(
        bits, (pool_word, article, sentence // 64), np.uint64(1) << (sentence % 64).astype(np.uint64)
    )

    idf, by_article = smooth_idf(vstack([section_counts, article_counts], "csr")), article_counts.toarray()
    by_word, ends = np.ascontiguousarray(by_article.T), analysis.document.subtree_ends()
    return Corpus(
        analysis,
        word,
        [all_spellings[row] for row in rows.tolist()],
        section_counts,
        section_counts.sum(axis=0),
        np.bincount(section_counts.indices, minlength=len(keys)),
        idf,
        best_first(article_counts.sum(axis=0))[:_COMMON_ARTICLE_WORDS],
        by_word,
        np.ascontiguousarray(sublinear_tfidf(by_article, idf).T),
        bits,
        fit_topics(section_counts, by_word),
        ends,
        page.block_offsets[np.searchsorted(analysis.layout.section, np.arange(len(ends) + 1))],
        offsets_of(np.diff(section_counts.indptr) > 0),
    )


def smooth_idf(counts: csr_array) -> Floats:
    """Compute scikit-learn's smoothed IDF, without the 60 MB that importing it would cost."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    idf: Floats = (1 + np.log((1 + counts.shape[0]) / (1 + spread))).astype(np.float32)
    return idf


def sublinear_tfidf(counts: Floats, idf: Floats) -> Floats:
    """Compute scikit-learn's sublinear TF-IDF, as unit rows."""
    return unit((np.log(np.maximum(counts, 1)) + (counts > 0)) * idf)


def _numbered(tokens: Tokens, keys: NDArray[np.uint64]) -> Ints:
    numbers = np.searchsorted(keys, tokens.words["key"])[tokens.word]
    return np.where(tokens.has(CONTENT) & ~tokens.has(LETTER), numbers, -1)


def _counts(rows: Ints, words: Ints, shape: tuple[int, int]) -> csr_array:
    places = (rows.astype(np.int32), words.astype(np.int32))
    return csr_array((np.ones(len(words), np.float32), places), shape=shape)


def related_articles(corpus: Corpus, words: Ints, counts: Ints) -> Ints:
    """Return the articles closest to a section by TF-IDF cosine, best first."""
    cosines = ((1 + np.log(counts)) * corpus.idf[words]) @ corpus.article_tfidf[words]
    closest = best_first(cosines)[:RELATED_PER_SECTION]
    related: Ints = closest[cosines[closest] > 0]
    return related


@dataclass(frozen=True, eq=False)
class Target:
    """A section with its subsections, and the articles most related to it."""

    sections: range
    tokens: slice
    words: Ints
    """Its distinct words, sorted, with their `counts`."""
    counts: Ints
    related: Ints


def target_of(corpus: Corpus, section: int) -> Target:
    end = corpus.subtree_ends[section]
    tokens = slice(int(corpus.token_offsets[section]), int(corpus.token_offsets[end]))
    numbered = corpus.word[tokens]
    words, counts = np.unique(numbered[numbered >= 0], return_counts=True)
    return Target(range(section, end), tokens, words, counts, related_articles(corpus, words, counts))


class PhraseUses:
    """Finds the uses of a page's phrases within a range of tokens, leaving out headings."""

    def __init__(self, analysis: Analysis, phrases: Phrases) -> None:
        in_text = np.flatnonzero(~analysis.in_heading[phrases.uses.first])
        self._uses = in_text[np.argsort(phrases.uses.first[in_text], kind="stable")]
        self._firsts = phrases.uses.first[self._uses]

    def within(self, tokens: slice) -> Ints:
        start, stop = np.searchsorted(self._firsts, (tokens.start, tokens.stop))
        return self._uses[start:stop]
