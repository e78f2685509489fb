"""Compute the features that the English grammar gives the networks, from a config's word classes."""

import re

import numpy as np

from skimlight.arrays import Bools, Ints, is_any_of, offsets_of, shifted
from skimlight.languages.multilingual.config import MARK, LanguageConfig
from skimlight.languages.multilingual.tagger import in_class
from skimlight.models.scorer import Features
from skimlight.text.candidates import Runs
from skimlight.text.language import Cues
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import CONTENT, WORD

_LONGEST_ASIDE, _MOST_MODIFIERS = 40, 4
_COMMAS, _BRACKETS, QUOTES = (",", "，", "、"), ("(", "（", "["), ('"', "“", "„", "«", "「", "『", "《")


def word_cues(config: LanguageConfig) -> Cues:
    listing, articles = (*_COMMAS, *config.spelled("and", "or")), config.spelled("the", "a")
    # Only the true articles, which a config lists first.
    determiners = (
        "|".join(map(re.escape, config.words.get("the", "").split()[:4])) if config.words.get("of") else ""
    )
    return Cues(
        before={
            "after_the": config.spelled("the"),
            "after_a": config.spelled("a"),
            "after_of": config.spelled("of"),
            "after_in": config.spelled("in"),
            "after_naming": (*config.spelled("called", "as"), *QUOTES),
            "after_bracket": _BRACKETS,
            "after_comma": listing,
        },
        after={
            "before_is": config.spelled("is", "means"),
            "before_bracket": _BRACKETS,
            "before_of": config.spelled("of"),
            "before_comma": listing,
            "before_citing": config.spelled("said"),
        },
        conjunctions=config.spelled("and", "or"),
        authors=config.spelled("we"),
        opening_articles=tuple(word for word in articles if word.istitle()),
        quantities=(),
        mentions=(),
        abstract_heading=re.compile(rf"\W*(?:{'|'.join(['abstract', *config.abstract.split()])})\W*", re.I),
        determiner=re.compile(rf"^(?:{determiners or '(?!)'})(?: |(?<='))(?=\S)", re.I),
    )


def _marks(tokens: Tokens, marks: str) -> Bools:
    """Mark these punctuation marks, and the others of their classes."""
    return is_any_of(tokens.words["rank"], [MARK[mark] for mark in marks])[tokens.word]


def definition_cues(syntax: Syntax, uses: Runs) -> Features:
    """Compute the definition pattern features of each use."""
    tokens, opens = syntax.tokens, syntax.opens
    comma, quote, article = _marks(tokens, ","), _marks(tokens, '"'), in_class(tokens, "the", "a")
    is_subject = opens | shifted(comma & (shifted(opens, -2) | shifted(opens, -3)), -1)
    is_subject |= shifted(is_subject & (article | quote), -1)
    called, named = in_class(tokens, "called"), in_class(tokens, "named")
    naming = called | (in_class(tokens, "as") & shifted(called, -1))
    # A dash does the work of "is" in Russian and Polish, and in many an encyclopaedia.
    copula = in_class(tokens, "is") | _marks(tokens, "-")
    leads_to_noun = is_any_of(syntax.tags, (Tag.NOUN, Tag.NAME)) | (not tokens.vocabulary.spaced)
    on_the_way = article | copula | is_any_of(syntax.tags, (Tag.ADJECTIVE, Tag.MODIFYING_VERB))
    for _ in range(_MOST_MODIFIERS):
        leads_to_noun |= on_the_way & shifted(leads_to_noun, 1)
    kind_follows = shifted(leads_to_noun, 1)
    after, stops = _past_asides(tokens)[uses.stop], np.append(np.flatnonzero(opens), len(tokens))
    restricted = offsets_of(in_class(tokens, "which", "of") | comma)

    # A Japanese topic is said to be something only if no other verb ends the sentence.
    last_word = np.maximum.accumulate(np.where(tokens.has(CONTENT), np.arange(len(tokens)), 0))
    acts = (syntax.tags[last_word[stops[np.searchsorted(stops, uses.stop)] - 1]] == Tag.VERB) & (
        not tokens.vocabulary.spaced
    )

    def next_is(holds: Bools) -> Bools:
        return np.append(holds, False)[after]

    return {
        "is_subject": is_subject[uses.first],
        "is_a": is_subject[uses.first] & next_is(copula & kind_follows) & ~acts,
        "is_judged": next_is(in_class(tokens, "is") & shifted(in_class(tokens, "other", "also"), 1)),
        "means": next_is(in_class(tokens, "means")),
        "is_defined": next_is(shifted(in_class(tokens, "means"), 1)),
        "is_named": shifted(naming | ((article | quote) & shifted(naming, -1)), -1)[uses.first]
        | next_is(named | (in_class(tokens, "as") & shifted(named, 1))),
        "apposition": next_is(comma & shifted(article | in_class(tokens, "or"), 1)),
        "dash": next_is(_marks(tokens, ":-")),
        "which_is": next_is(comma & shifted(in_class(tokens, "which"), 1) & shifted(copula, 2)),
        "is_complement": shifted(copula | (article & shifted(copula, -1)), -1)[uses.first],
        "ends_phrase": next_is(~tokens.has(WORD)),
        "is_quoted": shifted(quote, -1)[uses.first],
        "has_aside": after > uses.stop,
        "is_restricted": restricted[stops[np.searchsorted(stops, uses.stop)]] > restricted[uses.stop],
    }


def _past_asides(tokens: Tokens) -> Ints:
    """Map each position past the quotation mark or short bracket that starts there, or else to itself."""
    places = np.arange(len(tokens) + 1)
    openers = np.flatnonzero(_marks(tokens, "("))
    closers = np.append(np.flatnonzero(_marks(tokens, ")")), len(tokens) + _LONGEST_ASIDE)
    end = closers[np.searchsorted(closers, openers, side="right")]
    near = end - openers < _LONGEST_ASIDE
    places[openers[near]] = end[near] + 1
    quotes = np.flatnonzero(_marks(tokens, '"'))
    places[quotes] = places[quotes + 1]
    return places


def refers_back(syntax: Syntax, openings: Ints, terms: Ints) -> Bools:
    pointers = offsets_of(in_class(syntax.tokens, "this", "pronoun"))
    found: Bools = pointers[np.minimum(openings + 3, terms)] > pointers[openings]
    return found


def sentence_cues(syntax: Syntax, offsets: Ints) -> dict[str, Bools]:
    tokens, starts = syntax.tokens, offsets[:-1]
    start = np.repeat(starts, np.diff(offsets))
    place, nouns = np.arange(len(tokens)) - start, offsets_of(is_any_of(syntax.tags, (Tag.NOUN, Tag.NAME)))
    leans = in_class(tokens, "this", "pronoun") & ((nouns[:-1] == nouns[start]) | (place <= 2))
    leans |= (in_class(tokens, "however") & (place <= 3)) | (in_class(tokens, "and", "also") & (place == 0))
    signs = {
        "dangles": leans,
        "points_back": in_class(tokens, "this"),
        "adds": in_class(tokens, "also"),
        "is_example": in_class(tokens, "example"),
        "points_out": tokens.among("…"),
        "addresses": in_class(tokens, "we", "you"),
        "reports": in_class(tokens, "said"),
        "presents": in_class(tokens, "we") & shifted(syntax.tags == Tag.VERB, 1),
        "is_general": in_class(tokens, "is"),
        "lists": _marks(tokens, ":"),
    }
    return {name: np.logical_or.reduceat(holds, starts) for name, holds in signs.items()}


def is_oblique(config: LanguageConfig, syntax: Syntax, runs: Runs) -> Bools:
    """Mark runs that seem not to be nominative, by their first word's ending or the word before it."""
    if not config.oblique:
        return np.zeros(len(runs), bool)
    tokens, ending = syntax.tokens, re.compile(rf"\w{{3}}(?:{'|'.join(config.oblique.split())})$")
    words, firsts = np.unique(tokens.word[runs.first], return_inverse=True)
    marked = np.array([bool(ending.search(tokens.spellings[word])) for word in words.tolist()], bool)[firsts]
    if config.capital_nouns:
        is_genitive = shifted(
            tokens.among(*(word for word in config.spelled("the", "a") if word.endswith("es"))), -1
        )
        return np.where(syntax.tags[runs.first] == Tag.NOUN, is_genitive[runs.first], marked)
    # Many a name ends as a case does: Газпром, Зубков.
    marked &= syntax.tags[runs.first] != Tag.NAME
    governs = in_class(tokens, "in", "preposition") | (syntax.tags == Tag.NOUN)
    found: Bools = marked | (shifted(governs, -1) & ~syntax.opens)[runs.first]
    return found
