"""Other extractors, with their default settings. They need the `peers` extra."""

import math
from collections import Counter
from functools import cache
from itertools import accumulate
from typing import Any

from scripts.harness.scores import stem, words
from skimlight.document import Document, Json, Section
from skimlight.languages.english.language import ENGLISH
from skimlight.text.analysis import analyse
from skimlight.text.candidates import PLAIN

JUDGE = "sentence-transformers/all-MiniLM-L6-v2"


def plain_text(record: Json) -> str:
    """The title, headings and paragraphs, each ended with a full stop."""
    blocks = [record.get("title", "")]
    blocks += [text for s in record["sections"] for text in (s.get("heading", ""), *s["paragraphs"])]
    return "\n".join(block if block.endswith((".", "!", "?")) else block + "." for block in blocks if block)


def yake_terms(text: str, top: int = 20, deduplicate: bool = True) -> list[str]:
    import yake

    extractor = yake.KeywordExtractor(n=3, top=top, **({} if deduplicate else {"dedup_lim": 1.0}))
    return [term for term, _ in extractor.extract_keywords(text)]


@cache
def minilm() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(JUDGE, device="cpu")


def keybert_terms(text: str, candidates: list[str] | None = None, top: int = 20) -> list[str]:
    """Single words by default; with noun phrases as `candidates`, the strongest peer on short texts."""
    from keybert import KeyBERT
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=lambda _: candidates) if candidates else None
    return [term for term, _ in KeyBERT(minilm()).extract_keywords(text, top_n=top, vectorizer=vectorizer)]


def tfidf_phrases(texts: list[str], top: int = 5) -> list[list[str]]:
    """For each text, its whole noun phrases by tf * log((N + 1) / df) over these texts; ties by position."""
    counts = [Counter(whole_noun_phrases(text)) for text in texts]
    holders = Counter(phrase for own in counts for phrase in own)
    return [
        sorted(own, key=lambda p: -own[p] * math.log((len(texts) + 1) / holders[p]))[:top] for own in counts
    ]


def whole_noun_phrases(text: str) -> list[str]:
    """Maximal runs of adjectives and nouns, of up to five words, in lower case and in reading order."""
    analysis = analyse(Document((Section(tuple(text.split("\n"))),)), ENGLISH)
    uses = analysis.grouped(ENGLISH.noun_phrases(analysis)).uses
    uses = uses[uses.whole & (uses.bond == PLAIN)]
    return [phrase.lower() for phrase in analysis.texts(uses[uses.first.argsort()])]


class _Words:
    """sumy's own tokenizer would download a model."""

    language = "english"

    @staticmethod
    def to_words(text: str) -> list[str]:
        return words(text)


def lexrank_sentence(sentences: list[str]) -> str:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer

    summariser = LexRankSummarizer(stem)
    summariser.stop_words = ENGLISH.stop_words
    document = ObjectDocumentModel([Paragraph([Sentence(text, _Words) for text in sentences])])
    return str(summariser(document, 1)[0])


def texttiling_starts(paragraphs: list[str]) -> list[int]:
    from nltk.tokenize import TextTilingTokenizer

    tiles = TextTilingTokenizer(stopwords=ENGLISH.stop_words).tokenize("\n\n".join(paragraphs))
    return list(accumulate((tile.strip().count("\n\n") + 1 for tile in tiles[:-1]), initial=0))
