"""What an index keeps of a batch of articles: passages, their vectors, and the phrases in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from skimlight.arrays import Floats, Ints, Records, group_sum, offsets_of, run_starts, shifted, unit
from skimlight.document.article import Article, unqualified
from skimlight.text.candidates import word_ngrams
from skimlight.text.language import Language
from skimlight.text.sentences import sentence_starts
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vectors import block_vectors, word_vectors
from skimlight.text.vocabulary import Vocabulary
from skimlight.text.words import CAPITAL, CONTENT

PASSAGES_PER_ARTICLE = 20
PASSAGE_CHARACTERS = 800
TITLE_WEIGHT = 0.35

# One phrase in one article. `passage` is the first that holds it.
MENTION = np.dtype(
    [
        ("key", "<u8"),
        ("passage", "<u4"),
        ("authority", "<f2"),
        ("uses", "u1"),
        ("marks", "u1"),
    ]
)
CAPITALISED, FREE_STANDING, NAMES_ARTICLE = 1, 2, 4


@dataclass(frozen=True, eq=False)
class Digest:
    texts: list[str]
    counts: Ints
    """Passages in each article: at least one."""
    vectors: Floats
    mentions: Records


def passages_of(article: Article) -> list[str]:
    pieces = (piece for paragraph in article.paragraphs for piece in _cut(paragraph) if piece.strip())
    return list(islice(pieces, PASSAGES_PER_ARTICLE)) or [""]


def _cut(paragraph: str) -> list[str]:
    pieces: list[str] = []
    while len(paragraph) > PASSAGE_CHARACTERS and len(pieces) < PASSAGES_PER_ARTICLE:
        end = paragraph.rfind(". ", PASSAGE_CHARACTERS // 3, PASSAGE_CHARACTERS * 3 // 4) + 1
        end = end or paragraph.rfind(" ", 1, PASSAGE_CHARACTERS) + 1 or PASSAGE_CHARACTERS
        pieces.append(paragraph[:end])
        paragraph = paragraph[end:].lstrip()
    return [*pieces, paragraph]


def digest(articles: Sequence[Article], language: Language) -> Digest:
    passages = [passages_of(article) for article in articles]
    counts = np.array([len(own) for own in passages])
    texts = [text for own in passages for text in own]
    tokens = tokenize(texts + [article.title for article in articles], language)
    owner = np.repeat(np.arange(len(articles)), counts)
    blocks = unit(block_vectors(tokens, word_vectors(tokens)))
    vectors = unit(blocks[: len(texts)] + TITLE_WEIGHT * blocks[len(texts) :][owner])
    return Digest(texts, counts, vectors, _mentions(articles, tokens, counts))


def _mentions(articles: Sequence[Article], tokens: Tokens, counts: Ints) -> Records:
    leads = offsets_of(counts)
    runs = word_ngrams(tokens, np.ones(len(tokens), bool), sentence_starts(tokens))
    block, content = tokens.block[runs.first], tokens.has(CONTENT)
    in_title = block >= leads[-1]
    named, name_keys, name_bonus = _names(articles, tokens.vocabulary)

    def with_names(values: np.ndarray, for_names: np.ndarray | int) -> np.ndarray:
        return np.concatenate([values, np.broadcast_to(for_names, len(named))])

    passage = with_names(np.where(in_title, leads[np.maximum(block - leads[-1], 0)], block), leads[named])
    keys = with_names(tokens.phrase_keys(runs.first, runs.stop), name_keys)
    order = np.lexsort((passage, keys))
    owner = np.searchsorted(leads, passage[order], side="right") - 1
    starts = run_starts(keys[order], owner)
    group, owner = np.cumsum(starts) - 1, owner[starts]

    def total(values: np.ndarray, for_names: np.ndarray | int = 0) -> Floats:
        return group_sum(group, with_names(values, for_names)[order], len(owner))

    uses, bonus = total(~in_title), np.minimum(total(np.zeros(len(runs)), name_bonus), 8)
    in_lower_case = total(~tokens.has(CAPITAL)[runs.first] & ~in_title)
    free = total(~shifted(content, -1)[runs.first] & ~shifted(content, 1)[runs.stop - 1] & ~in_title)
    mentions = np.zeros(len(owner), MENTION)
    mentions["key"], mentions["passage"] = keys[order][starts], passage[order][starts]
    mentions["uses"] = np.minimum(uses, 255)
    mentions["marks"] = (
        CAPITALISED * (in_lower_case == 0) + FREE_STANDING * (free > 0) + NAMES_ARTICLE * (bonus > 0)
    )
    depth = mentions["passage"] - leads[owner]
    mentions["authority"] = authority(bonus, total(in_title) > 0, uses, depth, counts[owner])
    return mentions


def _names(articles: Sequence[Article], vocabulary: Vocabulary) -> tuple[Ints, np.ndarray, Floats]:
    """Each title and alias: its article, its key, and how surely it means that article."""
    rows = [
        (number, vocabulary.phrase_key(unqualified(name)), 8.0 if unqualified(name) == name else 4.0)
        for number, article in enumerate(articles)
        for name in (article.title, *article.aliases)
    ]
    numbers, keys, bonuses = zip(*rows, strict=True)
    return np.array(numbers), np.array(keys, np.uint64), np.array(bonuses)


def authority(name_bonus: Floats, in_title: np.ndarray, uses: Floats, depth: Ints, passages: Ints) -> Floats:
    """The order of a phrase's contexts (equation 9), standing in for Wikipedia's search ranking.

    The article that the phrase names comes first, then those that use it often, early or in their title.
    """
    score: Floats = (
        name_bonus + 1.5 * in_title + 1.5 * np.log1p(uses) + 1 / (1 + depth) + 0.1 * np.log(passages)
    )
    return score
