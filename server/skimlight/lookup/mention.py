"""Describe a term in its context: the vectors, words and features that every candidate is compared with."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from skimlight.arrays import Bools, Floats, Keys, best_first, offsets_of, sum_rows, unit
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.models.weights import full_precision
from skimlight.text.language import Language
from skimlight.text.lexicon import UNKNOWN
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import visible
from skimlight.text.tagger import Tag, tag
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vectors import embed, word_vectors
from skimlight.text.words import CAPITAL, CONTENT, WORD

_NEARBY = 100
_COMMONEST_ZIPF = 6.5
_HINTS, _NEAREST_USES = 12, 3


@dataclass(frozen=True, eq=False)
class Bags:
    """Bags of content words for several texts. The term's own words are left out, as every sense has them."""

    sums: Floats
    """Each text's word vectors, added up."""
    words: list[dict[int, float]]
    """Each text's words by key, with their rarity."""


@dataclass(frozen=True, eq=False)
class Mention:
    name: str
    language: Language
    context: str
    page: str
    """The page's subject and its other terms."""
    own_keys: Keys
    around: Floats
    nearby: Floats
    subject: Floats
    terms: Floats
    """Unit vectors, or zero: of the context, the words next to the term, the subject and the other terms."""
    uses: Floats
    """A unit vector for each of the index's passages about the term."""
    words: dict[int, float]
    page_words: dict[int, float]
    hints: list[str]
    """The rarest words around it, for searching titles."""
    tag: Tag | None
    features: dict[str, float]
    is_page_term: bool
    """It is among the page's terms, and not just a word that the reader chose."""

    @property
    def reads_meanings(self) -> bool:
        """Whether the language has semantic word vectors. Only English does; others measure word overlap."""
        return not self.language.weights_prefix

    @property
    def is_common_word(self) -> bool:
        return self.features["as_name"] < 0.5

    @property
    def setting(self) -> Floats:
        """The context and the page together."""
        return unit(self.around + self.subject + self.terms)

    @property
    def nearest_uses(self) -> Floats:
        """The mean vector of the index's passages about the term that are most like the context."""
        nearest = self.uses[best_first(self.uses @ self.around)[:_NEAREST_USES]]
        return unit(nearest.sum(axis=0)) * self.features["has_context"]


def bags_of(tokens: Tokens, own_keys: Keys) -> Bags:
    kept = _content_mask(tokens, own_keys)
    rows, offsets = tokens.word[kept], offsets_of(kept)[tokens.block_offsets]
    pairs = list(zip(tokens.keys[kept].tolist(), _rarity(tokens)[rows].tolist(), strict=True))
    words = [dict(pairs[first:stop]) for first, stop in pairwise(offsets)]
    return Bags(sum_rows(word_vectors(tokens), rows, offsets), words)


def overlap(first: dict[int, float], second: dict[int, float]) -> float:
    """The cosine between two sets of words, each word weighted by its rarity."""
    shared = sum(first[key] ** 2 for key in first.keys() & second.keys())
    return shared / max(math.hypot(*first.values()) * math.hypot(*second.values()), 1e-6)


def mention_of(
    name: str, context: str, subject: str, terms: tuple[str, ...], knowledge: Encyclopedia
) -> Mention:
    """Find a name in its context, and compute its vectors and features."""
    language, context = knowledge.language, visible(context)
    other_terms = [term for term in terms if term.lower() != name.lower()]
    others, is_page_term = "; ".join(other_terms), 0 < len(other_terms) < len(terms)
    use = _find_in_context(name, context) if language.spaced else re.search(re.escape(name), context)
    before = context[max(use.start() - _NEARBY, 0) : use.start()] if use else ""
    nearby = before + context[use.start() : use.end() + _NEARBY] if use else context
    tokens = tokenize([name, nearby, context, subject, others], language)
    own_keys = tokens.keys[tokens.block == 0]
    bags = bags_of(tokens, own_keys)
    _, near, around, about, page = unit(bags.sums)
    written = use[0] if use else name
    features = _spelling_features(written, language) | {
        "has_context": float(bool(bags.words[2])),
        "context_size": float(np.log1p(len(bags.words[2]))),
        "has_subject": float(bool(bags.words[3])),
        "has_terms": float(bool(bags.words[4])),
    }
    part, syntax = _syntax_features(nearby, len(before), len(written), language) if use else (None, {})
    features |= dict.fromkeys(_SYNTAX_FEATURES, 0.0) | syntax
    features["case_tells"] = float(_is_case_informative(written, language))
    features["as_name"] = _name_score(written, features, bool(context)) if features["case_tells"] else 0.5
    uses = knowledge.uses(name)
    features |= _usage_features(uses, around, unit(around + about + page))
    features["word_like_setting"] = float(embed([name], language)[0] @ unit(around + about + page))
    return Mention(
        *(name, language, context, f"{subject}; {others}", own_keys, around, near, about, page, uses),
        *(bags.words[2], bags.words[3] | bags.words[4], _hints(tokens, own_keys), part, features),
        is_page_term,
    )


def _usage_features(uses: Floats, around: Floats, setting: Floats) -> dict[str, float]:
    """How similar the index's passages about the term are to each other and to this context."""
    affinities = _topic_vectors(uses) @ _topic_vectors(setting)
    return {
        "has_uses": len(uses) / 20,
        "uses_agree": float(np.linalg.norm(uses.sum(axis=0))) / max(len(uses), 1),
        "usual_use_like_context": float(unit(uses.sum(axis=0)) @ around),
        "nearest_use_like_context": float((uses @ around).max(initial=0)),
        "usual_use_on_topic": float(affinities.sum()) / max(len(uses), 1),
        "nearest_use_on_topic": float(affinities.max(initial=0)),
        "setting_is_concrete": float(_concreteness(setting)),
    }


def on_topic(vectors: Floats, mention: Mention) -> dict[str, Floats]:
    """Topic features: how likely the term's surroundings are to mention each text's subject."""
    affinities = (
        _topic_vectors(vectors)
        @ _topic_vectors(np.array([mention.nearby, mention.around, mention.setting])).T
    )
    names = ("on_nearby_topic", "on_context_topic", "on_topic")
    return dict(zip(names, affinities.T, strict=True)) | {"is_concrete": _concreteness(vectors)}


def _find_in_context(name: str, context: str) -> re.Match[str] | None:
    """Find the name, preferably mid-sentence, where its case is informative."""
    whole = rf"(?<!\w){re.escape(name)}(?!\w)"
    return (
        re.search(rf"(?<=[\w,] ){whole}", context)
        or re.search(whole, context)
        or re.search(rf"(?<!\w){re.escape(name)}", context, re.IGNORECASE)
    )


def _content_mask(tokens: Tokens, own_keys: Keys) -> Bools:
    return tokens.has(CONTENT) & ~np.isin(tokens.keys, own_keys)


def _rarity(tokens: Tokens) -> Floats:
    rarity: Floats = (_COMMONEST_ZIPF - tokens.words["zipf"]).clip(0.1)
    return rarity


def _hints(tokens: Tokens, own_keys: Keys) -> list[str]:
    kept = _content_mask(tokens, own_keys)
    # Nearby words are in two of the texts, so they count twice.
    weights = np.bincount(tokens.word[kept], minlength=len(tokens.spellings)) ** 0.5 * _rarity(tokens)
    return [tokens.spellings[row] for row in np.argsort(-weights, kind="stable")[:_HINTS] if weights[row]]


def _spelling_features(written: str, language: Language) -> dict[str, float]:
    words = written.split() or [""]
    entries = [language.entry_of(word.lower()) for word in words]
    return {
        "words": float(min(len(words), 4)),
        "one_word": float(len(words) == 1),
        "letters": float(np.log1p(len(written))),
        "zipf": min(entry.zipf for entry in entries),
        "usually_lower": min(1.0 if entry is UNKNOWN else entry.lower_share for entry in entries),
        "is_acronym": float(written.removesuffix("s").isupper() and len(words) == 1),
    }


_SYNTAX_FEATURES = (
    "opens_sentence",
    "in_longer_name",
    "modifies",
    "is_modified",
    "is_noun",
    "is_adjective",
    "after_article",
)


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
        tags[last] == Tag.ADJECTIVE,
        tokens.spellings[tokens.word[first - 1]].capitalize() in language.cues.opening_articles,
    )
    return Tag(tags[last]), dict(zip(_SYNTAX_FEATURES, map(float, signs), strict=True))


def _is_case_informative(written: str, language: Language) -> bool:
    """Whether case can mark a name. Chinese has no capitals, and German capitalises every noun."""
    if written.lower() == written.upper():
        return language.spaced
    return (
        written.islower() or written.isupper() or bool(language.form_of(written, CONTENT | CAPITAL) & CAPITAL)
    )


def _name_score(written: str, features: dict[str, float], has_context: bool) -> float:
    """How likely the term is to be a proper name, by its case or, where that says little, by the lexicon."""
    if any(map(str.isupper, written[1:])):
        return 1.0
    is_capital = written[:1].isupper()
    if features["opens_sentence"] if is_capital else not has_context:
        return 1 - features["usually_lower"]
    return float(is_capital)


def _topic_vectors(vectors: Floats) -> Floats:
    """Project text vectors into a space where a passage lies near the articles that it tends to mention."""
    weights = full_precision("affinity")
    hidden = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
    is_text = vectors.any(axis=-1, keepdims=True)
    return unit((vectors @ weights["direct"] + hidden @ weights["output"]) * is_text)


def _concreteness(vectors: Floats) -> Floats:
    """Score how tangible each text's subject is. Concrete senses are seldom meant outside their topic."""
    scores: Floats = vectors @ full_precision("affinity")["concrete"]
    return scores
