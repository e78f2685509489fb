"""Split a batch of articles into passages, embed them, and count the phrases in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from skimlight.arrays import Floats, Ints, Records, group_sum, offsets_of, order_by, run_starts, shifted, unit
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
_UNSPACED_CHARACTERS = 320
TITLE_WEIGHT = 0.35
_NOT_SPACE = re.compile(r"\S")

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


Place = tuple[int, int]
"""Where a passage starts and ends, in its article's paragraphs joined end to end."""


@dataclass(frozen=True, eq=False)
class Digest:
    places: list[list[Place]]
    """At least one for each article."""
    tokens: Tokens
    """A block for each passage, and then one for each title."""
    mentions: Records

    def vectors(self) -> Floats:
        owner = np.repeat(np.arange(len(self.places)), list(map(len, self.places)))
        blocks = unit(block_vectors(self.tokens, word_vectors(self.tokens)))
        return unit(blocks[: len(owner)] + TITLE_WEIGHT * blocks[len(owner) :][owner])


def _passages(article: Article, longest: int) -> Iterator[tuple[str, Place]]:
    before = 0
    for paragraph in article.paragraphs:
        for start, end in _cut(paragraph, longest):
            if (text := paragraph[start:end]).strip():
                yield text, (before + start, before + end)
        before += len(paragraph)


def _cut(paragraph: str, longest: int) -> Iterator[Place]:
    """Split a long paragraph at sentence ends, or failing that at spaces."""
    start = 0
    while len(paragraph) - start > longest:
        window = start + longest // 3, start + longest * 3 // 4
        end = paragraph.rfind(". ", *window) + 1 or paragraph.rfind("。", *window) + 1
        end = end or paragraph.rfind(" ", start + 1, start + longest) + 1 or start + longest
        yield start, end
        start = after.start() if (after := _NOT_SPACE.search(paragraph, end)) else len(paragraph)
    yield start, len(paragraph)


def digest(articles: Sequence[Article], language: Language) -> Digest:
    longest = PASSAGE_CHARACTERS if language.spaced else _UNSPACED_CHARACTERS
    passages = [list(islice(_passages(a, longest), PASSAGES_PER_ARTICLE)) or [("", (0, 0))] for a in articles]
    texts = [text for own in passages for text, _ in own]
    tokens = tokenize(texts + [article.title for article in articles], language)
    places = [[place for _, place in own] for own in passages]
    return Digest(places, tokens, _mentions(articles, tokens, np.array(list(map(len, places)))))


def _mentions(articles: Sequence[Article], tokens: Tokens, counts: Ints) -> Records:
    """Count every n-gram, title and alias, giving one `MENTION` for each phrase in each article."""
    leads = offsets_of(counts)
    runs = word_ngrams(tokens, np.ones(len(tokens), bool), sentence_starts(tokens))
    block, content = tokens.block[runs.first], tokens.has(CONTENT)
    in_title = block >= leads[-1]
    named, name_keys, name_bonus = _names(articles, tokens.vocabulary)

    def with_names(values: np.ndarray, for_names: np.ndarray | int) -> np.ndarray:
        return np.concatenate([values, np.broadcast_to(for_names, len(named))])

    passage = with_names(np.where(in_title, leads[np.maximum(block - leads[-1], 0)], block), leads[named])
    keys = with_names(tokens.phrase_keys(runs.first, runs.stop), name_keys)
    order = order_by(keys, passage)
    owner = np.repeat(np.arange(len(counts)), counts)[passage[order]]
    starts = run_starts(keys[order], owner)
    group, owner = np.cumsum(starts) - 1, owner[starts]

    def total(values: np.ndarray, for_names: np.ndarray | int = 0) -> Floats:
        return group_sum(group, with_names(values, for_names)[order], len(owner))

    uses, bonus = total(~in_title), np.minimum(total(np.zeros(len(runs)), name_bonus), 8)
    in_lower_case = total(~tokens.has(CAPITAL)[runs.first] & ~in_title)
    free = total(~shifted(content, -1)[runs.first] & ~shifted(content, 1)[runs.stop - 1] & ~in_title)
    mentions = np.zeros(len(owner), MENTION)
    mentions["key"], mentions["passage"] = keys[order[starts]], passage[order[starts]]
    mentions["uses"] = np.minimum(uses, 255)
    mentions["marks"] = (
        CAPITALISED * (in_lower_case == 0) + FREE_STANDING * (free > 0) + NAMES_ARTICLE * (bonus > 0)
    )
    depth = mentions["passage"] - leads[owner]
    mentions["authority"] = authority(bonus, total(in_title) > 0, uses, depth, counts[owner])
    return mentions


def _names(articles: Sequence[Article], vocabulary: Vocabulary) -> tuple[Ints, np.ndarray, Floats]:
    """Return the article, key and bonus of each title and alias. A qualified name gets half the bonus."""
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
