"""Decide what a card may state about a term on a page. One scorer judges articles and senses alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, best_first
from skimlight.dictionary.store import Entry
from skimlight.document.article import Article, qualifier
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.features import Columns, evidence
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import Candidate, Way
from skimlight.models.scorer import chance, load_network

LEAST_CHANCE = 0.6
"""The line from which an explanation is stated. Training counts the costly mistakes more."""
CLOSE_RIVAL = 0.7
"""If a second sense has this share of the best one's chance, the page does not say which is meant.

Articles need no such lead, as two likely ones are often about the same thing.
"""
# An article that the term does not name, such as a longer title, is not even a choice below this.
_WORTH_OFFERING = 0.1
_COMPARED = (
    *("lead_like_nearby", "like_nearby", "like_context", "like_subject", "like_setting", "like_usual_use"),
    *("shares_nearby", "shares_context", "shares_page", "shares_subject", "is_software", "hints_in_text"),
    *("length", "fame", "by_title", "goes_by_it"),
    *(
        "shared_names",
        "named_in_full",
        "case_agrees",
        "uses_alone",
        "same_letters",
        "suits_tag",
        "sense_share",
    ),
)
NEEDS_ENGLISH = re.compile("like_|software|usually_lower|plural|same_letters|same_capitals|writes_it")
"""Other languages have no vectors of meaning, and their inflections upset the tests of spelling."""


@dataclass(frozen=True, slots=True)
class Choices:
    """A term's explanations, likeliest first, and whether the first of each kind may be stated."""

    articles: Sequence[Candidate] = ()
    article_fits: bool = False
    senses: Sequence[Entry] = ()
    sense_fits: bool = False


def on_page(
    mention: Mention, found: Sequence[Candidate], entries: Sequence[Entry], knowledge: Encyclopedia
) -> Choices:
    """Order a term's articles and senses by their chance of being what the page means."""
    if not (found or entries):
        return Choices()
    columns = evidence(mention, found, entries, knowledge)
    columns = columns if mention.language.code == "en" else without(columns, NEEDS_ENGLISH)
    columns = dict.fromkeys(load_network("lookup").names, np.zeros_like(columns["length"])) | columns
    is_other_case, only_resembles = _is_other_case(mention, columns), _only_resembles(columns)
    likely = np.where(is_other_case, 0, chances(columns))
    order = best_first(likely).tolist()
    articles = [n for n in order if n < len(found) and (found[n].way.is_name or likely[n] >= _WORTH_OFFERING)]
    senses = [n for n in order if n >= len(found) and not is_other_case[n]]
    fits = (likely >= LEAST_CHANCE) & ~only_resembles
    is_close = len(senses) > 1 and likely[senses[1]] >= CLOSE_RIVAL * likely[senses[0]]
    return Choices(
        *([found[n] for n in articles], bool(fits[articles[:1]].any())),
        *([entries[n - len(found)] for n in senses], bool(fits[senses[:1]].any()) and not is_close),
    )


def chances(columns: Columns) -> Floats:
    """Each explanation's probability of being right. Several may be, or none."""
    network = load_network("lookup")
    return chance(network.logits(with_rivals(columns, network.names), len(columns["length"])))


def with_rivals(columns: Columns, names: Sequence[str]) -> Columns:
    """Complete the scorer's input, with each explanation's gap to the best of its kind.

    This is separate from `evidence` so that training can hide the right explanation first.
    """
    zeros = np.zeros_like(columns["length"])
    columns = dict.fromkeys((*names, *_COMPARED, "is_article"), zeros) | columns
    is_article = columns["is_article"] > 0
    for name in _COMPARED:
        values = columns[name]
        best = (values[kind].max(initial=values.min()) for kind in (is_article, ~is_article))
        columns[f"{name}_behind"] = values - np.where(is_article, *best)
    return columns | {
        "lacks_software": columns["page_is_software"].clip(0)
        * (columns["page_is_software"] - columns["is_software"]),
        "namesakes": zeros + np.log1p(columns["goes_by_it"].sum()),
        "senses": zeros + np.log1p((~is_article).sum()),
        "senses_of_this_part": zeros + np.log1p(columns["suits_tag"].sum()),
    }


def without(columns: Columns, names: re.Pattern[str]) -> Columns:
    """Zero the features whose names match."""
    return {name: values * (not names.search(name)) for name, values in columns.items()}


def _is_other_case(mention: Mention, columns: Columns) -> Bools:
    """A name is never a common noun, nor a common noun a band or a film."""
    as_name = mention.features["as_name"]
    is_common, is_work = columns["capitalised"] < 0.25, columns["is_work"] > 0
    return (is_common & (as_name == 1)) | (is_work & (as_name == 0))


def _only_resembles(columns: Columns) -> Bools:
    """Mark the explanations whose name the page does not give, though the term is much like it."""
    # A first name identifies nobody, even beside a famous bearer. The dictionary gives no full names.
    is_part = columns["rest_unnamed"] + columns["by_beginning"]
    is_stranger = columns["is_person"] * np.where(columns["is_article"], is_part, columns["one_word"])
    # "Siege of Paris" is not Paris, and "1998 World Cup" is only one of them.
    is_longer = columns["by_ending"] + columns["by_beginning"]
    is_aspect = is_longer * (columns["title_has_stop_word"] + columns["title_has_digit"])
    # A page that names the siege may still mean the city. Only people go by the end of such a title.
    is_place_in_it = columns["by_ending"] * columns["title_has_stop_word"] * (1 - columns["is_person"])
    # Williams is not William. "Vikings" is Viking only because that article writes it so.
    is_other_number = (columns["term_is_plural"] + columns["title_is_plural"]) * (1 - columns["same_letters"])
    is_name = (columns["as_name"] == 1) * (1 - columns["is_acronym"])
    is_stemmed = is_name * is_other_number * (1 - columns["writes_it"])
    signs: Floats = is_stranger + is_aspect * columns["rest_unnamed"] + is_place_in_it + is_stemmed
    return signs > 0


def as_linked(title: str, article: Article | None, mention: Mention, choices: Choices) -> Choices:
    """Follow the page, which ties the term to `title`. That title's `article` may be missing."""
    language, first = mention.language, choices.articles[0] if choices.article_fits else None
    # A link that only repeats the term may go through a redirect, which the index need not have.
    is_plain = not qualifier(title) and language.normal_form(title) == language.normal_form(mention.name)
    senses = choices.senses, choices.sense_fits and is_plain
    if article:
        others = [one for one in choices.articles if one.article.title != article.title]
        return Choices([Candidate(article, Way.TITLE), *others], True, *senses)
    is_namesake = (
        not first
        or first.way in (Way.QUALIFIED, Way.ENDING, Way.BEGINNING)
        or bool(qualifier(first.article.title))
        or first.article.title.lower() == title.lower()
    )
    return Choices(choices.articles, is_plain and not is_namesake, *senses)
