"""Features of a term's possible explanations: its candidate articles, and then its dictionary senses.

Counts from the index are ratios, so any size of index suits.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from skimlight.arrays import Floats, unit
from skimlight.dictionary.store import Entry, headword
from skimlight.document.article import Article, qualifier, unqualified
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.leads import YEAR, is_person, is_work, lead_names, subject_and_description
from skimlight.lookup.mention import Bag, Mention, bags_of, capitalised_words
from skimlight.lookup.names import Candidate, Way
from skimlight.lookup.summary import opening_of
from skimlight.text.tagger import Tag
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import embed

Columns = dict[str, Floats]
"""Each feature's values, one for each explanation."""

_LEAD, _OPENING, _BODY = 400, 2000, 20_000
_CAPITALISED = r"[^\W\d_a-z][\w'-]+"
# Software gives new senses to more everyday words than any other field, and the sources lack most of them.
_SOFTWARE = "software programming code function file server compiler API module interface data"
_PARTS_BY_TAG = {
    Tag.NOUN: "noun",
    Tag.NAME: "noun",
    Tag.ADJECTIVE: "adjective",
    Tag.MODIFYING_VERB: "adjective verb",
    Tag.VERB: "verb",
    Tag.GERUND: "verb noun",
    Tag.OTHER: "adverb verb",
}


def evidence(
    mention: Mention, found: Sequence[Candidate], entries: Sequence[Entry], knowledge: Encyclopedia
) -> Columns:
    """The features of each explanation on its own. One that only the other kind has is left out."""
    openings = [_opening(one.article, mention) for one in found]
    rows = [
        _title_features(mention, one)
        | _lead_features(mention, one.article, opening)
        | _identity_features(mention, one.article, opening, knowledge)
        for one, opening in zip(found, openings, strict=True)
    ] + [_sense_features(mention, entry, entries) for entry in entries]
    texts = [
        (one.article.title, text[:_LEAD], text[_LEAD:]) for one, text in zip(found, openings, strict=True)
    ]
    texts += [("", entry.text, entry.related) for entry in entries]
    bags = bags_of(tokenize([text for three in texts for text in three], mention.language), mention.own_keys)
    columns = {name: [row.get(name, 0) for row in rows] for name in {**rows[0], **rows[-1]}}
    shared = mention.features | {"index_capitalises": knowledge.capitalised_share(mention.name)}
    every = columns | shared | _agreement(mention, bags[::3], bags[1::3], bags[2::3], knowledge)
    return {name: np.full(len(rows), values, np.float32) for name, values in every.items()}


def _opening(article: Article, mention: Mention) -> str:
    first = opening_of(article, mention.language)
    rest = (text for text in article.paragraphs[:30] if not text.startswith(first))
    return " ".join([first, *rest])[:_OPENING]


def _agreement(
    mention: Mention, titles: list[Bag], leads: list[Bag], rests: list[Bag], knowledge: Encyclopedia
) -> Columns:
    """Cosines and word overlap of each explanation with the page, and with the index's uses of the term."""
    wholes = [title + lead + rest for title, lead, rest in zip(titles, leads, rests, strict=True)]
    title, lead, whole = (unit(np.array([bag.total for bag in bags])) for bags in (titles, leads, wholes))
    nearby, context, subject = (unit(bag.total) for bag in (mention.nearby, mention.context, mention.subject))
    setting, page = mention.setting, mention.context + mention.subject + mention.terms
    word, software = embed([mention.name, _SOFTWARE], mention.language)
    uses = knowledge.uses(mention.name)
    usual = unit(uses.sum(axis=0))
    return {
        "title_like_setting": title @ setting,
        "lead_like_nearby": lead @ nearby,
        "lead_like_setting": lead @ setting,
        "like_nearby": whole @ nearby,
        "like_context": whole @ context,
        "like_subject": whole @ subject,
        "like_setting": whole @ setting,
        "like_word": whole @ word,
        "like_usual_use": whole @ usual,
        "shares_nearby": np.sqrt([mention.nearby.overlap(bag) for bag in leads]),
        "shares_context": np.sqrt([mention.context.overlap(bag) for bag in wholes]),
        "shares_page": np.sqrt([page.overlap(bag) for bag in wholes]),
        "shares_subject": np.array([mention.subject.share_in(bag) for bag in wholes]),
        "title_in_page": np.array([bag.share_in(page) for bag in titles]),
        "title_rarity": np.array([max(bag.words.values(), default=0) for bag in titles]),
        "is_software": whole @ software,
        "page_is_software": setting @ software,
        "word_like_setting": word @ setting,
        "usual_use_like_setting": usual @ setting,
        "nearest_use_like_setting": (uses @ setting).max(initial=0),
        "like_each_use": (uses @ usual).sum() / max(len(uses), 1),
        "has_uses": np.log1p(len(uses)),
    }


def _sense_features(mention: Mention, entry: Entry, entries: Sequence[Entry]) -> dict[str, float]:
    return {
        "length": math.log1p(len(entry.text)),
        "rank": math.log1p(entry.rank),
        "sense_uses": math.log1p(entry.uses),
        "sense_share": (entry.uses + 1) / sum(other.uses + 1 for other in entries),
        "same_letters": headword(entry.word) == headword(mention.name),
        "sense_is_noun": entry.part == "noun",
        "suits_tag": mention.tag is None or entry.part in _PARTS_BY_TAG[mention.tag].split(),
        "is_individual": entry.is_name,
        "is_person": entry.is_name and bool(re.search(r"\d-\d", entry.text)),
        "capitalised": not entry.word.islower(),
        "case_agrees": 1 - abs((not entry.word.islower()) - mention.features["as_name"]),
    }


def _title_features(mention: Mention, candidate: Candidate) -> dict[str, float]:
    """How the term matches the article's title and other names."""
    language, article, name, way = mention.language, candidate.article, mention.name, candidate.way
    title = unqualified(article.title)
    names = [unqualified(one).partition(", ")[0] for one in article.names]
    names += [title, language.cues.determiner.sub("", title)]
    form, typed = language.normal_form(name), typed_form(name)
    is_longer = way in (Way.ENDING, Way.BEGINNING)
    # The words that a longer title adds, at either end: "Albert" for "Einstein".
    words = names[0].split()
    added = {*words[:1], *words[-1:]} - {*name.split()} if {*name.split()} < {*words} else set()
    return {f"by_{each.name.lower()}": way == each for each in Way} | {
        # There are too few respellings to learn from, so they count as titles.
        "by_title": way in (Way.TITLE, Way.RESPELT) and not qualifier(article.title),
        "is_article": True,
        "goes_by_it": way.is_name,
        "has_qualifier": bool(qualifier(article.title)) or ", " in title,
        "same_letters": typed in map(typed_form, names),
        "same_capitals": any(one[1:] == name[1:] for one in names),
        "title_is_plural": len(title) > len(name) and language.normal_form(title) == form,
        "term_is_plural": not typed.endswith(form[-2:]),
        "title_has_stop_word": is_longer and not language.stop_words.isdisjoint(title.lower().split()),
        "title_has_digit": any(map(str.isdigit, article.title)),
        "lead_gives_it": form in lead_names(article, language),
        "extra_words": title.count(" ") - name.count(" ") if language.spaced else is_longer,
        "named_in_full": len(title) > len(name) + 2 and title.lower() in mention.page.lower(),
        "rest_unnamed": not all(re.search(rf"\b{re.escape(word)}", mention.page) for word in added),
    }


def uses_in(text: str, mention: Mention) -> list[re.Match[str]]:
    """Where a text has the term, in any case or inflection."""
    stem = min(mention.name, mention.language.normal_form(mention.name) or mention.name, key=len)
    word = re.escape(stem.removesuffix("y"))
    return list(
        re.finditer(rf"(?<!\w){word}\w{{0,3}}(?!\w)" if mention.language.spaced else word, text, re.I)
    )


def _lead_features(mention: Mention, article: Article, opening: str) -> dict[str, float]:
    """How the article itself writes the term, and what it says that its subject is."""
    naming, uses = mention.language.wiki.naming, uses_in(opening, mention)
    inner = [use[0] for use in uses if use.start() and opening[use.start() - 2 : use.start()] != ". "]
    _, description = subject_and_description(article, mention.language)
    is_kind = bool(naming.indefinite.match(opening))
    is_a_work = is_work(article, mention.language)
    is_individual = bool(naming.individual.match(description))
    # A prior from the description, for articles that never use the term mid-sentence.
    guess = 0.0 if is_kind else 1.0 if is_a_work or is_individual else 0.5
    capitalised = (sum(not use.islower() for use in inner) + guess) / (len(inner) + 1)
    return {
        "uses_alone": math.log1p(
            max(len(uses) - opening.lower().count(unqualified(article.title).lower()), 0)
        ),
        "opens_with_it": bool(uses) and uses[0].start() < 5,
        "capitalised": capitalised,
        "case_agrees": 1 - abs(capitalised - mention.features["as_name"]),
        "is_kind": is_kind,
        "is_work": is_a_work and capitalised > 0.5,
        "is_individual": is_individual,
        "is_person": is_person(article, mention.language),
    }


def _identity_features(
    mention: Mention, article: Article, opening: str, knowledge: Encyclopedia
) -> dict[str, float]:
    """How well known the article is, and signs that it is about another bearer of the name."""
    body = " ".join([article.title, *article.paragraphs[:60]])[:_BODY]
    text, name = body.lower(), re.escape(mention.name)
    shared_names = len(mention.names & capitalised_words(body))
    # The words that the page joins to a name: the "Fox" of "Kim Fox" for "Kim".
    joined = re.findall(
        rf"(?<=[a-z,;] )({_CAPITALISED}) {name}(?!\w)|(?<!\w){name},? ({_CAPITALISED})", mention.page
    )
    fuller = {
        "".join(pair).lower() for pair in joined if mention.name.istitle()
    } - mention.language.stop_words
    own_region, region = (
        unqualified(one).lower().partition(", ")[2] for one in (article.title, mention.name)
    )
    years, its_years = (np.array(YEAR.findall(one)[:20], int) for one in (mention.page, opening[: 2 * _LEAD]))
    gaps = np.abs(years[:, None] - its_years)
    attested, all_uses = (
        knowledge.attestations(one) + 1 for one in (unqualified(article.title), mention.name)
    )
    return {
        "length": math.log1p(len(text)),
        "fame": math.log(attested / all_uses),
        "lacks_fuller_name": bool(fuller) and not any(word in text[:_LEAD] for word in fuller),
        "other_region": own_region not in mention.page.lower() or region not in text[:_OPENING],
        "hints_in_text": sum(hint.lower() in text for hint in mention.hints) / (len(mention.hints) + 2),
        "shared_names": math.log1p(shared_names),
        "shares_no_name": 0 if shared_names else math.log1p(len(mention.names)),
        "writes_it": bool(re.search(rf"{name.lower()}(?!\w)", text)),
        "years_apart": math.log1p(gaps.min() / 10) if gaps.size else 0,
        "shares_a_year": bool((gaps == 0).any()),
    }
