"""Which of a term's articles is meant, if any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, unit
from skimlight.document.article import Article, qualifier
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.choice import Columns, chances
from skimlight.lookup.features import evidence, with_rivals
from skimlight.lookup.meanings import Reading
from skimlight.lookup.mention import Mention, bags_of
from skimlight.lookup.names import Candidate, Way
from skimlight.lookup.namesakes import shared_out
from skimlight.lookup.summary import opening_of
from skimlight.lookup.vetoes import after_vetoes, borrow_the_word
from skimlight.models.scorer import load_network
from skimlight.text.tokens import tokenize

LEAST_CHANCE = 0.4
# An ordinary word has many senses with no article, so an article that shares the word must be surer.
LEAST_CHANCE_FOR_A_WORD = 0.5
# Where likeness is only shared words, few are shared even with the right article.
LEAST_CHANCE_FOR_THE_TITLE = 0.3
_SHARING_A_WORD = (Way.TITLE, Way.QUALIFIED, Way.ENDING, Way.BEGINNING)
# An article that does not go by the term is not even offered below this.
_WORTH_OFFERING = 0.08
# Nor does it come before those that do, unless it is this many times as likely.
_STRANGERS_ODDS = 3
_FAMOUS = 0.15
# A cosine between two openings.
_SAME_SUBJECT = 0.35


@dataclass(frozen=True, slots=True)
class Senses:
    offered: list[Candidate]
    """The likeliest first."""
    first_fits: bool


def senses_of(
    mention: Mention, reading: Reading, found: Sequence[Candidate], knowledge: Encyclopedia
) -> Senses:
    if not found:
        return Senses([], False)
    options, shared = evidence(mention, reading, found, knowledge)
    likely = chances(with_rivals(options, shared), load_network(mention.language.weights("senses")))
    likely = after_vetoes(likely, mention, found, options)
    if mention.words and mention.reads_meanings:
        likely = shared_out(likely, options)
    if qualifier(mention.name) or not (mention.context or mention.page_words):
        allowed = np.flatnonzero(~borrow_the_word(mention, options)).tolist()
        likely[_usual(mention.name, found, options, allowed)] = 1
    rows = [row for row, one in enumerate(found) if one.way.is_name or likely[row] >= _WORTH_OFFERING]
    rows.sort(
        key=lambda row: (
            -likely[row] / (1 if found[row].way.is_name or likely[row] >= LEAST_CHANCE else _STRANGERS_ODDS)
        )
    )
    offered = [found[row] for row in rows]
    if not rows:
        return Senses([], False)
    least, chance = _least_chance(mention, offered[0]), likely[rows[0]]
    if mention.is_common_word and offered[0].way.is_name and least / 2 <= chance < least:
        chance = likely[_much_the_same(rows[0], found, mention)].sum()
    return Senses(offered, bool(chance >= least))


def _much_the_same(row: int, found: Sequence[Candidate], mention: Mention) -> Bools:
    """If "Tobacco industry" is meant, "Tobacco" is still a true card, as "Memory" is not for a computer's."""
    openings = [opening_of(one.article, mention.language) for one in found]
    vectors = unit(bags_of(tokenize(openings, mention.language), mention.own_keys).sums)
    alike: Bools = vectors @ vectors[row] >= _SAME_SUBJECT
    alike[row] = True
    return alike


def _least_chance(mention: Mention, candidate: Candidate) -> float:
    if not mention.reads_meanings and typed_form(candidate.article.title) == typed_form(mention.name):
        return LEAST_CHANCE_FOR_THE_TITLE
    is_word = mention.is_common_word and mention.features["one_word"] and candidate.way in _SHARING_A_WORD
    return LEAST_CHANCE_FOR_A_WORD if is_word else LEAST_CHANCE


def _usual(name: str, found: Sequence[Candidate], options: Columns, rows: list[int]) -> list[int]:
    """With nothing else to go by, the row of the sense that titles show to be the usual one, if they do."""
    if titled := [row for row in rows if _is_titled(found[row], name)]:
        return [min(titled, key=lambda row: _distance_in_name(name, found[row].article))]
    # "Windows" is "Microsoft Windows", if a good share of the word's uses are of that title.
    is_famous = (options["fame"] > np.log(_FAMOUS)) & (options["capitalised"] > 0.5)
    is_famous |= options["by_respelt"] > options["has_qualifier"]
    ending = [row for row in rows if is_famous[row] and found[row].article.title.endswith(f" {name}")]
    if ending and options["by_title"].any():
        return [max(ending, key=lambda row: options["fame"][row])]
    return [] if options["goes_by_it"].any() else [row for row in rows if found[row].way == Way.DERIVED][:1]


def _is_titled(candidate: Candidate, name: str) -> bool:
    """A capital on a plural may make another name of it, as in "Windows"."""
    is_as_typed = typed_form(name) in map(typed_form, candidate.article.names)
    return candidate.way == Way.TITLE and (is_as_typed or name.islower())


def _distance_in_name(term: str, article: Article) -> tuple[bool, ...]:
    """The title as typed, then a redirect as typed, then either in another case, then in another number."""
    title = term[:1].upper() + term[1:]
    return (
        article.title != title,
        title not in article.aliases,
        typed_form(term) != typed_form(article.title),
        typed_form(term) not in map(typed_form, article.names),
    )
