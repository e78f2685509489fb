"""Rank a term's candidate articles, and decide whether the best one fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from skimlight.arrays import Bools, Floats, unit
from skimlight.document.article import Article, qualifier
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.choice import Columns, chances
from skimlight.lookup.features import evidence, with_rivals
from skimlight.lookup.meanings import Reading
from skimlight.lookup.mention import Mention, bags_of
from skimlight.lookup.names import Candidate, Way
from skimlight.lookup.summary import opening_of
from skimlight.lookup.vetoes import after_vetoes, are_works_named_by_word
from skimlight.models.scorer import load_network
from skimlight.models.weights import load_weights
from skimlight.text.language import Language
from skimlight.text.tokens import tokenize

LEAST_CHANCE = 0.4
# A common word has many senses with no article, so its threshold is higher.
LEAST_CHANCE_FOR_A_WORD = 0.5
# Outside English, similarity is only word overlap, which is low even for the right article.
LEAST_CHANCE_FOR_THE_TITLE = 0.3
_SHARING_A_WORD = (Way.TITLE, Way.QUALIFIED, Way.ENDING, Way.BEGINNING)
# A candidate that the term does not name is hidden below this probability.
_WORTH_OFFERING = 0.08
# It must be this many times as likely as one that the term does name to rank above it.
_PARTIAL_MATCH_ODDS = 3
_FAMOUS = 0.15
# The cosine between two leads from which they count as the same subject.
_SAME_SUBJECT = 0.35
# The exponent of the network's probability when namesakes are rescored.
_NETWORK_EXPONENT = 0.25


@dataclass(frozen=True, slots=True)
class Senses:
    offered: list[Candidate]
    """The likeliest first."""
    first_fits: bool


def senses_of(
    mention: Mention, reading: Reading, found: Sequence[Candidate], knowledge: Encyclopedia
) -> Senses:
    """Score the candidates with the network, apply the rules, and compare the best with its threshold."""
    if not found:
        return Senses([], False)
    options, shared = evidence(mention, reading, found, knowledge)
    likely = chances(with_rivals(options, shared), load_network(mention.language.weights("senses")))
    likely = after_vetoes(likely, mention, found, options)
    if mention.words and mention.reads_meanings:
        likely = _rescore_namesakes(likely, options)
    if qualifier(mention.name) or not (mention.context or mention.page_words):
        allowed = np.flatnonzero(~are_works_named_by_word(mention, options)).tolist()
        likely[_default_sense(mention.name, found, options, allowed)] = 1
    rows = [row for row, one in enumerate(found) if one.way.is_name or likely[row] >= _WORTH_OFFERING]
    rows.sort(
        key=lambda row: (
            -likely[row]
            / (1 if found[row].way.is_name or likely[row] >= LEAST_CHANCE else _PARTIAL_MATCH_ODDS)
        )
    )
    offered = [found[row] for row in rows]
    if not rows:
        return Senses([], False)
    least, chance = _threshold(mention, offered[0]), likely[rows[0]]
    if mention.is_common_word and offered[0].way.is_name and least / 2 <= chance < least:
        chance = likely[_on_same_subject(rows[0], found, mention)].sum()
    return Senses(offered, bool(chance >= least))


def _on_same_subject(row: int, found: Sequence[Candidate], mention: Mention) -> Bools:
    """Mark the candidates whose lead is like this row's, as "Tobacco industry" is like "Tobacco"."""
    openings = [opening_of(one.article, mention.language) for one in found]
    vectors = unit(bags_of(tokenize(openings, mention.language), mention.own_keys).sums)
    alike: Bools = vectors @ vectors[row] >= _SAME_SUBJECT
    alike[row] = True
    return alike


def _threshold(mention: Mention, candidate: Candidate) -> float:
    """The probability that a candidate needs in order to fit."""
    if not mention.reads_meanings and typed_form(candidate.article.title) == typed_form(mention.name):
        return LEAST_CHANCE_FOR_THE_TITLE
    is_word = mention.is_common_word and mention.features["one_word"] and candidate.way in _SHARING_A_WORD
    return LEAST_CHANCE_FOR_A_WORD if is_word else LEAST_CHANCE


def _default_sense(name: str, found: Sequence[Candidate], options: Columns, rows: list[int]) -> list[int]:
    """The row of the sense to choose with no context, judged by titles, as a list of one or none."""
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
    """Whether the name is the article's title. A capitalised one, as "Windows", must not be inflected."""
    is_as_typed = typed_form(name) in map(typed_form, candidate.article.names)
    return candidate.way == Way.TITLE and (is_as_typed or name.islower())


def _distance_in_name(term: str, article: Article) -> tuple[bool, ...]:
    """A sort key: the exact title, then an exact redirect, then another case, then another number."""
    title = term[:1].upper() + term[1:]
    return (
        article.title != title,
        title not in article.aliases,
        typed_form(term) != typed_form(article.title),
        typed_form(term) not in map(typed_form, article.names),
    )


def are_namesakes(options: Columns) -> Bools:
    """Mark the candidates whose title is the term, with or without a qualifier."""
    return options["by_title"] + options["by_qualified"] + options["by_respelt"] > 0


def _rescore_namesakes(likely: Floats, options: Columns) -> Floats:
    """Redistribute the namesakes' total probability among them with a linear model.

    The network favours the unqualified title, as most of its examples do. This model is fitted to pairs of
    namesakes, with qualified and unqualified titles weighted equally.
    """
    rows = are_namesakes(options)
    if rows.sum() < 2:
        return likely
    fit = np.sum([weight * options[name][rows] for name, weight in _namesake_weights().items()], axis=0)
    odds = np.exp(fit - fit.max()) * likely[rows] ** _NETWORK_EXPONENT
    shares = likely.copy()
    shares[rows] = likely[rows].sum() * odds / max(odds.sum(), 1e-30)
    return shares


@cache
def _namesake_weights() -> dict[str, float]:
    stored = load_weights("namesakes")
    return dict(zip(stored["names"].tolist(), stored["weights"].tolist(), strict=True))


def follow_title(
    title: str, article: Article | None, name: str, senses: Senses, language: Language
) -> Senses:
    """Override the ranking when the page ties the term to `title`, whose `article` may be missing."""
    if article:
        others = [one for one in senses.offered if one.article.title != article.title]
        return Senses([Candidate(article, Way.TITLE), *others], True)
    # A link that only repeats the term may go through a redirect, which the index need not have.
    may_redirect = not qualifier(title) and language.normal_form(title) == language.normal_form(name)
    first = senses.offered[0] if senses.first_fits else None
    is_namesake = (
        not first
        or first.way in (Way.QUALIFIED, Way.ENDING, Way.BEGINNING)
        or bool(qualifier(first.article.title))
        or first.article.title.lower() == title.lower()
    )
    return Senses(senses.offered, may_redirect and not is_namesake)
