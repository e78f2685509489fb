"""A page's words beside those of its related articles (section 3.1), counted once for all sections."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from skimlight.arrays import Floats, Ints, best_first, rank_in_run, run_starts, unit
from skimlight.document.article import Article
from skimlight.text.analysis import Analysis
from skimlight.text.sentences import sentence_starts
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.words import CONTENT, LETTER

RELATED_PER_SECTION = 15
_POOL_WORDS = 60


@dataclass(frozen=True, slots=True)
class Bounds:
    """How much of the knowledge base one page may draw on."""

    articles: int
    sentences: int
    """Of each article; a multiple of 64."""


@dataclass(frozen=True, eq=False)
class Corpus:
    """Words are numbered by their normal form. Stop words have no number."""

    word: Ints
    """Each page token's word, or -1. Headings count as hidden."""
    spellings: list[str]
    section_counts: csr_array
    """Sections by words, for each section's own paragraphs."""
    page_counts: Floats
    sections_with: Ints
    idf: Floats
    pool_words: Ints
    """The commonest words of the related articles."""
    article_counts: Floats
    """Words by articles, like the next two."""
    article_tfidf: Floats
    article_sentences: NDArray[np.uint64]
    """One bit for each sentence that holds the word."""


def build_corpus(analysis: Analysis, articles: list[Article], bounds: Bounds) -> Corpus:
    page = analysis.tokens
    pool = tokenize([_opening(article, bounds.sentences * 150) for article in articles], analysis.language)
    keys, rows = np.unique(np.concatenate([page.words["key"], pool.words["key"]]), return_index=True)
    all_spellings = page.spellings + pool.spellings
    word = np.where(analysis.allowed & ~analysis.in_heading, _numbered(page, keys), -1)
    section = analysis.layout.section[page.block]
    section_counts = _counts(
        section[word >= 0], word[word >= 0], (len(analysis.document.sections), len(keys))
    )

    pool_word, opens = _numbered(pool, keys), sentence_starts(pool)
    sentence = rank_in_run(run_starts(pool.block[opens]))[np.cumsum(opens) - 1]
    kept = (pool_word >= 0) & (sentence < bounds.sentences)
    pool_word, article, sentence = pool_word[kept], pool.block[kept], sentence[kept]
    article_counts = _counts(article, pool_word, (len(articles), len(keys)))
    bits = np.zeros((len(keys), len(articles), bounds.sentences // 64), np.uint64)
    np.bitwise_or.at(
        bits, (pool_word, article, sentence // 64), np.uint64(1) << (sentence % 64).astype(np.uint64)
    )

    idf, by_article = smooth_idf(vstack([section_counts, article_counts], "csr")), article_counts.toarray()
    return Corpus(
        word,
        [all_spellings[row] for row in rows.tolist()],
        section_counts,
        section_counts.sum(axis=0),
        np.bincount(section_counts.indices, minlength=len(keys)),
        idf,
        best_first(article_counts.sum(axis=0))[:_POOL_WORDS],
        np.ascontiguousarray(by_article.T),
        np.ascontiguousarray(sublinear_tfidf(by_article, idf).T),
        bits,
    )


def smooth_idf(counts: csr_array) -> Floats:
    """This and the next are scikit-learn's formulas. Importing it would cost the server 60 MB for good."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    idf: Floats = (1 + np.log((1 + counts.shape[0]) / (1 + spread))).astype(np.float32)
    return idf


def sublinear_tfidf(counts: Floats, idf: Floats) -> Floats:
    return unit((np.log(np.maximum(counts, 1)) + (counts > 0)) * idf)


def _opening(article: Article, characters: int) -> str:
    return " ".join(article.paragraphs)[:characters]


def _numbered(tokens: Tokens, keys: NDArray[np.uint64]) -> Ints:
    numbers = np.searchsorted(keys, tokens.words["key"])[tokens.word]
    return np.where(tokens.has(CONTENT) & ~tokens.has(LETTER), numbers, -1)


def _counts(rows: Ints, words: Ints, shape: tuple[int, int]) -> csr_array:
    places = (rows.astype(np.int32), words.astype(np.int32))
    return csr_array((np.ones(len(words), np.float32), places), shape=shape)


def related_articles(corpus: Corpus, words: Ints, counts: Ints) -> Ints:
    """The articles closest to a section by TF-IDF cosine, best first."""
    cosines = ((1 + np.log(counts)) * corpus.idf[words]) @ corpus.article_tfidf[words]
    closest = best_first(cosines)[:RELATED_PER_SECTION]
    related: Ints = closest[cosines[closest] > 0]
    return related
