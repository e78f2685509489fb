"""A word's dictionary senses, and which of them is meant, if any."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from skimlight.arrays import best_first, unit
from skimlight.dictionary.store import Entry, PartOfSpeech, headword
from skimlight.document.fields import about
from skimlight.lookup.choice import Columns, chances, columns_of, with_none
from skimlight.lookup.mention import Mention, bags_of, overlap
from skimlight.models.scorer import load_network
from skimlight.text.tagger import Tag
from skimlight.text.tokens import tokenize

# Senses are so finely divided that the second likeliest often says much the same as the first.
LEAST_CHANCE = 0.4
MOST_MEANINGS = 8
_NAME_IS_MEANT = 0.25
_PARTS_BY_TAG = {
    Tag.NOUN: ("noun",),
    Tag.NAME: ("noun",),
    Tag.ADJECTIVE: ("adjective",),
    Tag.MODIFYING_VERB: ("adjective", "verb"),
    Tag.VERB: ("verb",),
    Tag.GERUND: ("verb", "noun"),
    Tag.OTHER: ("adverb", "verb"),
}
_COMPARED = ("like_context", "like_nearby", "related_like_context", "shared_words", "like_terms", "suits_tag")


@dataclass(frozen=True, slots=True)
class Meaning:
    word: Annotated[str, about("The dictionary's form of the term.")]
    part_of_speech: PartOfSpeech
    text: str
    fits: Annotated[bool, about("This is the sense meant. At most one fits, and it comes first.")]
    source: str = "WordNet"


def meanings_of(mention: Mention, entries: Sequence[Entry], may_fit: bool = True) -> tuple[Meaning, ...]:
    if not entries:
        return ()
    options, shared = evidence(mention, entries)
    likely = chances(with_rivals(options, shared), load_network("meanings"))
    if mention.features["has_context"]:
        likely *= [not _is_in_another_case(entry, mention) for entry in entries]
    order = best_first(likely)[:MOST_MEANINGS].tolist()
    first = order[0]
    # WordNet has a few bearers of each name, and a page is seldom about one of those.
    is_namesake = entries[first].is_name and mention.words and options["like_context"][first] < _NAME_IS_MEANT
    is_a_guess = mention.features["is_acronym"] and len(entries) > 1 and not mention.words
    fitting = first if may_fit and likely[first] >= LEAST_CHANCE and not (is_namesake or is_a_guess) else None
    return tuple(Meaning(entries[n].word, entries[n].part, entries[n].text, n == fitting) for n in order)


def _is_in_another_case(entry: Entry, mention: Mention) -> bool:
    """'Rust' inside a sentence is no oxide, and 'bush' no president."""
    as_name = mention.features["as_name"]
    is_capitalised = as_name == 1 and not (
        mention.features["opens_sentence"] or mention.features["is_acronym"]
    )
    return is_capitalised if entry.word.islower() else entry.is_name and mention.name.islower()


def with_rivals(options: Columns, shared: dict[str, float]) -> Columns:
    return with_none(options, _COMPARED, shared | {"rivals": float(np.log(len(options["rank"])))})


def evidence(mention: Mention, entries: Sequence[Entry]) -> tuple[Columns, dict[str, float]]:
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
        "shared_words": np.sqrt([overlap(mention.words, one) for one in words]),
    }, mention.features
