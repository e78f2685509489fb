"""Describe a term on its page: the vectors, words and features that every explanation is compared with."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from skimlight.arrays import Floats, Keys, offsets_of, sum_rows, unit
from skimlight.text.language import Language
from skimlight.text.lexicon import UNKNOWN
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import visible
from skimlight.text.tagger import Tag, tag
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vectors import word_vectors
from skimlight.text.words import CAPITAL, CONTENT, WORD

_NEARBY = 100
_COMMONEST_ZIPF = 6.5
_HINTS = 12
_WORD_WITH_CAPITAL = re.compile(r"\b[^\W\d_a-z]\w+")
_SYNTAX = ("opens_sentence", "in_longer_name", "modifies", "is_modified", "is_noun", "after_article")


@dataclass(frozen=True, eq=False)
class Bag:
    """A text's content words. The term's own words are left out, as every sense has them."""

    total: Floats
    """Their vectors, added up."""
    words: dict[int, float]
    """Each word's rarity, by its key."""

    def __add__(self, other: "Bag") -> "Bag":
        return Bag(self.total + other.total, self.words | other.words)

    def overlap(self, other: "Bag") -> float:
        """The cosine between two sets of words, each word weighted by its rarity."""
        shared = sum(self.words[key] ** 2 for key in self.words.keys() & other.words.keys())
        return shared / max(math.hypot(*self.words.values()) * math.hypot(*other.words.values()), 1e-6)

    def share_in(self, other: "Bag") -> float:
        return len(self.words.keys() & other.words.keys()) / max(len(self.words), 1)


@dataclass(frozen=True, eq=False)
class Mention:
    name: str
    language: Language
    page: str
    """All that is known of the page: the context, the subject and the other terms. Empty if it was typed."""
    own_keys: Keys
    nearby: Bag
    """The words next to the term. A card sends the page's own definition, if it has one."""
    context: Bag
    subject: Bag
    terms: Bag
    hints: list[str]
    """The rarest words around it, for searching titles."""
    names: set[str]
    """The words of the page's other proper names."""
    tag: Tag | None
    features: dict[str, float]

    @property
    def setting(self) -> Floats:
        """A unit vector of the context and the page together."""
        return unit(unit(self.context.total) + unit(self.subject.total) + unit(self.terms.total))


def bags_of(tokens: Tokens, own_keys: Keys) -> list[Bag]:
    """A bag for each of the tokenised texts."""
    kept = tokens.has(CONTENT) & ~np.isin(tokens.keys, own_keys)
    rows, offsets = tokens.word[kept], offsets_of(kept)[tokens.block_offsets]
    pairs = list(zip(tokens.keys[kept].tolist(), _rarity(tokens)[rows].tolist(), strict=True))
    words = (dict(pairs[first:stop]) for first, stop in pairwise(offsets))
    return list(map(Bag, sum_rows(word_vectors(tokens), rows, offsets), words))


def mention_of(name: str, context: str, subject: str, terms: tuple[str, ...], language: Language) -> Mention:
    """Find a name in its context, and compute its vectors and features."""
    context, others = visible(context), "; ".join(term for term in terms if term.lower() != name.lower())
    use = _find_in_context(name, context) if language.spaced else re.search(re.escape(name), context)
    before = context[max(use.start() - _NEARBY, 0) : use.start()] if use else ""
    nearby = before + context[use.start() : use.end() + _NEARBY] if use else context
    tokens = tokenize([name, nearby, context, subject, others], language)
    own_keys, written = tokens.keys[tokens.block == 0], use[0] if use else name
    _, near, around, about, listed = bags_of(tokens, own_keys)
    part, syntax = _syntax_features(nearby, len(before), len(written), language) if use else (None, {})
    features = _spelling_features(written, language) | dict.fromkeys(_SYNTAX, 0.0) | syntax
    # A capital says little at the start of a sentence, unless the page's list of terms keeps it.
    is_unsure = features["opens_sentence"] and name not in terms if written[:1].isupper() else not context
    features |= {
        "as_name": _name_score(written, features["usually_lower"] if is_unsure else None, language),
        "context_size": math.log1p(len(around.words)),
        "repeats": math.log1p(context.lower().count(name.lower())),
    }
    page = "; ".join(filter(None, (context, subject, others)))
    hints = _hints(tokens, own_keys)
    names = {one for one in capitalised_words(page) if one not in name and _lower_share(one, language) < 0.5}
    return Mention(name, language, page, own_keys, near, around, about, listed, hints, names, part, features)


def capitalised_words(text: str) -> set[str]:
    return {word for word in set(_WORD_WITH_CAPITAL.findall(text)) if word[0].isupper()}


def _lower_share(word: str, language: Language) -> float:
    """How often a word is written in lower case. An unknown one is taken for a name."""
    entry = language.entry_of(word.lower())
    return 0.0 if entry is UNKNOWN else entry.lower_share


def _find_in_context(name: str, context: str) -> re.Match[str] | None:
    """Find the name, preferably mid-sentence, where its case is informative."""
    whole = rf"(?<!\w){re.escape(name)}(?!\w)"
    return (
        re.search(rf"(?<=[\w,] ){whole}", context)
        or re.search(whole, context)
        or re.search(rf"(?<!\w){re.escape(name)}", context, re.IGNORECASE)
    )


def _rarity(tokens: Tokens) -> Floats:
    rarity: Floats = (_COMMONEST_ZIPF - tokens.words["zipf"]).clip(0.1)
    return rarity


def _hints(tokens: Tokens, own_keys: Keys) -> list[str]:
    kept = tokens.has(CONTENT) & ~np.isin(tokens.keys, own_keys)
    # Nearby words are in two of the texts, so they count twice.
    weights = np.bincount(tokens.word[kept], minlength=len(tokens.spellings)) ** 0.5 * _rarity(tokens)
    return [tokens.spellings[row] for row in np.argsort(-weights, kind="stable")[:_HINTS] if weights[row]]


def _spelling_features(written: str, language: Language) -> dict[str, float]:
    words = written.split() or [""]
    entries = [language.entry_of(word.lower()) for word in words]
    return {
        "words": min(len(words), 4),
        "one_word": len(words) == 1,
        "letters": math.log1p(len(written)),
        "zipf": min(entry.zipf for entry in entries),
        "usually_lower": min(1.0 if entry is UNKNOWN else entry.lower_share for entry in entries),
        "is_acronym": written.removesuffix("s").isupper() and len(words) == 1,
    }


def _syntax_features(
    text: str, start: int, length: int, language: Language
) -> tuple[Tag | None, dict[str, float]]:
    """The part of speech of the term at `start`, and features of its neighbours."""
    tokens = tokenize([text, ""], language)
    starts = tokens.starts - tokens.block_starts[0]
    inside = np.flatnonzero((tokens.ends - tokens.block_starts[0] > start) & (starts < start + length))
    if not len(inside):
        return None, {}
    first, last = inside[0], inside[-1]
    tags, opens = tag(tokens, np.zeros(len(tokens), bool), language.tagger), sentence_starts(tokens)
    is_name = tokens.has(CAPITAL) & tokens.has(CONTENT) & (~opens | (tags == Tag.NAME))
    signs = (
        opens[first] or (opens[first - 1] and not tokens.has(WORD)[first - 1]),
        is_name[first - 1] or is_name[last + 1],
        tags[last + 1] in (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE),
        tags[first - 1] in (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE),
        tags[last] in (Tag.NOUN, Tag.NAME),
        tokens.spellings[tokens.word[first - 1]].capitalize() in language.cues.opening_articles,
    )
    return Tag(tags[last]), dict(zip(_SYNTAX, map(float, signs), strict=True))


def _name_score(written: str, usually_lower: float | None, language: Language) -> float:
    """How likely the term is to be a proper name: by its case, or by `usually_lower` if that is given."""
    if any(map(str.isupper, written[1:])):
        return 1.0
    # Chinese has no capitals, and German capitalises every noun.
    if not (
        written.islower() or (written.istitle() and language.form_of(written, CONTENT | CAPITAL) & CAPITAL)
    ):
        return 0.5
    return float(written[0].isupper()) if usually_lower is None else 1 - usually_lower
