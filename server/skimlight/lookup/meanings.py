"""Rank a word's dictionary senses, and decide whether the best one fits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from skimlight.arrays import Floats, best_first, unit
from skimlight.dictionary.store import Entry, PartOfSpeech, headword
from skimlight.document.fields import about
from skimlight.lookup.choice import Columns, chances, columns_of, with_none
from skimlight.lookup.mention import Mention, bags_of, on_topic, overlap
from skimlight.lookup.suitability import suits_the_page
from skimlight.models.encoder import DIMENSIONS
from skimlight.models.scorer import load_network
from skimlight.text.tagger import Tag
from skimlight.text.tokens import tokenize

# Below a half, because WordNet's senses are so fine-grained that the top two often agree.
LEAST_CHANCE = 0.4
# On a page, an everyday word may be jargon, which the dictionary lacks.
LEAST_CHANCE_FOR_AN_EVERYDAY_WORD, _EVERYDAY_ZIPF = 0.55, 3.5
MOST_MEANINGS = 8
_LEAST_COSINE_FOR_A_NAME = 0.25
_PARTS_BY_TAG = {
    Tag.NOUN: ("noun",),
    Tag.NAME: ("noun",),
    Tag.ADJECTIVE: ("adjective",),
    Tag.MODIFYING_VERB: ("adjective", "verb"),
    Tag.VERB: ("verb",),
    Tag.GERUND: ("verb", "noun"),
    Tag.OTHER: ("adverb", "verb"),
}
_COMPARED = (
    "like_context",
    "like_nearby",
    "related_like_context",
    "shared_words",
    "like_terms",
    "suits_tag",
    "on_topic",
    "on_nearby_topic",
    "like_nearest_uses",
)


@dataclass(frozen=True, slots=True)
class Meaning:
    word: Annotated[str, about("The dictionary's form of the term.")]
    part_of_speech: PartOfSpeech
    text: str
    fits: Annotated[bool, about("This is the sense meant. At most one fits, and it comes first.")]
    source: str = "WordNet"


@dataclass(frozen=True, eq=False)
class Reading:
    """A word's dictionary senses, with a probability and a vector for each."""

    entries: Sequence[Entry] = ()
    likely: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    vectors: Floats = field(default_factory=lambda: np.zeros((0, DIMENSIONS), np.float32))


def reading_of(mention: Mention, entries: Sequence[Entry]) -> Reading:
    """Score a word's dictionary senses in its context."""
    if not entries:
        return Reading()
    options, shared = evidence(mention, entries)
    likely = chances(with_rivals(options, shared), load_network("meanings"))
    if mention.features["has_context"]:
        likely *= [not _is_in_another_case(entry, mention) for entry in entries]
    texts = tokenize([f"{entry.text}; {entry.related}" for entry in entries], mention.language)
    return Reading(entries, likely, unit(bags_of(texts, mention.own_keys).sums))


def meanings_of(mention: Mention, reading: Reading, may_fit: bool = True) -> tuple[Meaning, ...]:
    """List the likeliest senses, and mark the first if it fits."""
    entries, order = reading.entries, best_first(reading.likely)[:MOST_MEANINGS].tolist()
    fitting = order[0] if order and may_fit and _fits(order[0], reading, mention) else None
    return tuple(Meaning(entries[n].word, entries[n].part, entries[n].text, n == fitting) for n in order)


def _fits(row: int, reading: Reading, mention: Mention) -> bool:
    if not (mention.words or mention.page_words):
        is_a_guess = mention.features["is_acronym"] and len(reading.entries) > 1
        return not is_a_guess and bool(reading.likely[row] >= LEAST_CHANCE)
    # WordNet lists a few people and places for each name, and a page is seldom about one of those.
    is_namesake = (
        reading.entries[row].is_name and reading.vectors[row] @ mention.around < _LEAST_COSINE_FOR_A_NAME
    )
    is_everyday = mention.features["one_word"] and mention.features["zipf"] >= _EVERYDAY_ZIPF
    least = LEAST_CHANCE_FOR_AN_EVERYDAY_WORD if is_everyday else LEAST_CHANCE
    is_likely = not is_namesake and bool(reading.likely[row] >= least)
    return is_likely and suits_the_page(mention, reading.entries[row].text, is_article=False)


def _is_in_another_case(entry: Entry, mention: Mention) -> bool:
    """Whether case rules a sense out: 'Rust' mid-sentence is not the oxide, nor 'DOS' a plural of 'do'."""
    if mention.features["is_acronym"] and mention.name.isupper() and not mention.context.isupper():
        return entry.word.replace(".", "") != mention.name.replace(".", "")
    is_capitalised = mention.features["as_name"] == 1 and not (
        mention.features["opens_sentence"] or mention.features["is_acronym"]
    )
    return is_capitalised if entry.word.islower() else entry.is_name and mention.name.islower()


def with_rivals(options: Columns, shared: dict[str, float]) -> Columns:
    """Build the network's input, adding features that compare senses."""
    return with_none(options, _COMPARED, shared | {"rivals": float(np.log(len(options["rank"])))})


def evidence(mention: Mention, entries: Sequence[Entry]) -> tuple[Columns, dict[str, float]]:
    """Each sense's features, and those of the term."""
    texts = [*(entry.text for entry in entries), *(entry.related for entry in entries)]
    bags, count = bags_of(tokenize(texts, mention.language), mention.own_keys), len(entries)
    own, related = unit(bags.sums[:count]), unit(bags.sums[count:])
    both = unit(own + related)
    words = [first | second for first, second in zip(bags.words[:count], bags.words[count:], strict=True)]
    senses, uses = Counter(entry.part for entry in entries), sum(entry.uses for entry in entries)
    rows = [
        {
            "rank": np.log1p(entry.rank),
            "is_first": entry.rank == 0,
            "uses": np.log1p(entry.uses),
            "share_of_uses": (entry.uses + 1) / (uses + count),
            "senses_as_this_part": np.log(senses[entry.part]),
            "as_written": headword(entry.word) == headword(mention.name),
            "sense_is_noun": entry.part == "noun",
            "sense_is_verb": entry.part == "verb",
            "suits_tag": 0.5 if mention.tag is None else entry.part in _PARTS_BY_TAG[mention.tag],
            "is_name": entry.is_name,
            "case_agrees": 1 - abs((not entry.word.islower()) - mention.features["as_name"]),
            "length": np.log1p(len(entry.text)),
        }
        for entry in entries
    ]
    return columns_of(rows) | {
        "like_context": own @ mention.around,
        "like_nearby": both @ mention.nearby,
        "related_like_context": related @ mention.around,
        "like_subject": both @ mention.subject,
        "like_terms": both @ mention.terms,
        "like_usual_use": both @ unit(mention.uses.sum(axis=0)),
        "like_nearest_uses": both @ mention.nearest_uses,
        "shared_words": np.sqrt([overlap(mention.words, one) for one in words]),
        "shared_page_words": np.sqrt([overlap(mention.page_words, one) for one in words]),
        **on_topic(both, mention),
    }, mention.features
