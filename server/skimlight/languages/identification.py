"""Identify a document's language from its text. The declared language only decides close calls."""

import re
from collections import Counter
from itertools import compress
from typing import Any

import numpy as np

from skimlight.arrays import group_sum, offsets_of
from skimlight.document import Document
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.registry import NAMES, language_of
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.analysis import Analysis
from skimlight.text.language import Language
from skimlight.text.tokens import tokenize

_SAMPLES, _SAMPLE_LENGTH = 10, 160
# Thresholds of English evidence, in which a typically English word scores about 1.
_DOUBTFUL_BELOW, _OUTWEIGHS_A_HINT = -0.9, 2.0
_FOREIGN_SHARE = 0.25
# How much likelier a language is taken to be if Skimlight reads it, and if the page declares it.
_SUPPORTED, _DECLARED = 3.0, 3.0
# A few foreign references or quotations are not worth a notice.
_NOTICED_SHARE, _SHORTEST_NOTICED = 0.05, 20
_WRITTEN_AS = {"wuu": "zh", "yue": "zh"}


def language_of_document(document: Document) -> Language:
    """Return the document's language. An unsupported one gives English, which then finds no blocks."""
    blocks = [text for section in document.sections for text in section.paragraphs if text]
    blocks = blocks or [text for text in (document.title, *(s.heading for s in document.sections)) if text]
    samples, declared = _samples(blocks), re.split("[-_]", document.language.strip().lower())[0]
    tokens = tokenize(samples, ENGLISH)
    evidence = group_sum(tokens.block, tokens.words["native"][tokens.word], len(samples))
    lengths = np.fromiter(map(len, samples), np.int64, len(samples))
    english, foreign = lengths[evidence > 0].sum(), lengths[evidence < _DOUBTFUL_BELOW].sum()
    is_disputed = declared in NAMES and declared != "en" and evidence.sum() < _OUTWEIGHS_A_HINT
    if not samples or (foreign <= _FOREIGN_SHARE * english and not is_disputed):
        return ENGLISH
    # A page's English references should not blur what the rest is.
    kept = samples if english >= foreign else compress(samples, (evidence <= 0).tolist())
    code = _likeliest(" ".join(kept), declared)
    # In a mixed text, the smaller part can be the more distinctive one.
    votes = _votes(blocks, code)
    [(commonest, most)] = votes.most_common(1)
    if commonest in NAMES and most > 2 * votes[code] and most > _SAMPLES / 2:
        code = commonest
    return language_of(code if code in NAMES else "en")


def skipped_languages(analysis: Analysis) -> tuple[list[str], float]:
    """Return the supported languages of the paragraphs that were not read, and their share of the text."""
    texts = analysis.layout.texts
    skipped = list(compress(texts, (~analysis.native).tolist()))
    size, total = sum(map(len, skipped)), sum(map(len, texts))
    if size < max(_NOTICED_SHARE * total, _SHORTEST_NOTICED):
        return [], 0.0
    shares = {code: votes / _SAMPLES * size / total for code, votes in _votes(skipped, "").most_common()}
    others = NAMES.keys() - {analysis.language.code}
    codes = [code for code, share in shares.items() if code in others and share >= _NOTICED_SHARE]
    return codes, sum(shares[code] for code in codes)


def _votes(blocks: list[str], expected: str) -> Counter[str]:
    """Identify the language at each of several evenly spaced places in the text."""
    offsets = offsets_of(np.fromiter(map(len, blocks), np.int64, len(blocks)))
    places = (2 * np.arange(_SAMPLES) + 1) * offsets[-1] // (2 * _SAMPLES)
    votes = Counter[str]()
    for place, block in zip(places.tolist(), np.searchsorted(offsets, places, "right") - 1, strict=True):
        start = max(min(place - offsets[block], len(blocks[block]) - _SAMPLE_LENGTH), 0)
        votes[_likeliest(blocks[block][start : start + _SAMPLE_LENGTH], expected)] += 1
    return votes


def _samples(blocks: list[str]) -> list[str]:
    """Take short samples of whole words, evenly spaced through the text."""
    offsets = offsets_of(np.fromiter(map(len, blocks), np.int64, len(blocks)))
    places = np.arange(0, offsets[-1], max(offsets[-1] // _SAMPLES, _SAMPLE_LENGTH))
    samples = []
    for place, block in zip(places.tolist(), np.searchsorted(offsets, places, "right") - 1, strict=True):
        text, start = blocks[block], place - offsets[block]
        words = text[start : start + _SAMPLE_LENGTH].split(" ")
        is_cut = start + _SAMPLE_LENGTH < len(text)
        samples.append(" ".join(words[bool(start) : len(words) - is_cut] if len(words) > 8 else words))
    return samples


def _likeliest(text: str, declared: str) -> str:
    """Return py3langid's best language code, favouring supported languages and the declared one."""
    chances: dict[str, float] = {}
    for label, chance in _identifier().rank(text):
        code = _WRITTEN_AS.get(label, label)
        chances[code] = chances.get(code, 0) + chance * _SUPPORTED ** (code in NAMES) * _DECLARED ** (
            code == declared
        )
    return max(chances, key=chances.__getitem__)


@idle_cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
