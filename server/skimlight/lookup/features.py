"""Features of a term's candidate articles. Counts from the index are ratios, so any size of index suits."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from skimlight.arrays import Floats, unit
from skimlight.document.article import Article, qualifier, unqualified
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.choice import Columns, columns_of, with_none
from skimlight.lookup.leads import lead_names, subject_and_description
from skimlight.lookup.meanings import Reading
from skimlight.lookup.mention import Mention, bags_of, on_topic, overlap
from skimlight.lookup.names import Candidate, Way
from skimlight.lookup.summary import opening_of
from skimlight.text.tokens import tokenize

_LEAD, _OPENING = 400, 2000
YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_BODY, _SOFTMAX_SCALE = 20_000, 12
_CAPITALISED = r"[^\W\d_a-z][\w'-]+"
_COMPARED = (
    *("lead_like_context", "body_like_context", "lead_like_nearby", "body_like_nearby", "shared_words"),
    *("body_like_terms", "body_like_subject", "like_usual_use", "length", "fame", "by_title", "goes_by_it"),
    *("named_in_full", "case_agrees", "lead_gives_it", "uses_alone", "same_letters"),
    *("on_topic", "on_nearby_topic", "hints_in_text", "sense_chance"),
)
_CROSSED_WITH_COMMON_WORD = (
    "body_like_context",
    "lead_like_nearby",
    "shared_words",
    "capitalised",
    "by_title",
    "on_topic",
    "is_concrete",
)


def with_rivals(options: Columns, shared: Mapping[str, float]) -> Columns:
    """Build the network's input, adding features that compare candidates.

    This is separate from `evidence` so that training can hide the right article first.
    """
    if not shared["case_tells"]:
        options = options | {name: options[name] * 0 + 0.5 for name in ("capitalised", "case_agrees")}
        shared = {
            **shared,
            "as_name": 0.5,
            "index_capitalises": 0.5,
            "in_longer_name": 0,
            "has_fuller_name": 0,
        }
        options["lacks_fuller_name"] = options["lacks_fuller_name"] * 0
    rivals = {
        "namesakes": float(np.log1p(options["goes_by_it"].sum())),
        "rivals": np.log(len(options["fame"])),
    }
    # Count a respelling as a title match, since there are too few to learn from. Do the same for the word
    # that a noun derives from, but not an adjective, which may modify anything.
    stands_in = options["by_respelt"] + options["by_derived"] * shared["is_noun"] * (1 - shared["modifies"])
    options = options | {"by_title": options["by_title"] + stands_in * (1 - options["has_qualifier"])}
    # Interaction features: a common word has senses with no article, so its context matters more.
    ordinary = shared["one_word"] * (1 - shared["as_name"])
    for_words = {f"{name}_if_ordinary": options[name] * ordinary for name in _CROSSED_WITH_COMMON_WORD}
    # Names do not inflect: "Windows" is not "Window".
    for_names = {
        "other_letters_if_name": (1 - options["same_letters"]) * options["by_title"] * shared["as_name"]
    }
    return with_none(options | for_words | for_names, _COMPARED, {**shared, **rivals, "ordinary": ordinary})


def evidence(
    mention: Mention, reading: Reading, found: Sequence[Candidate], knowledge: Encyclopedia
) -> tuple[Columns, dict[str, float]]:
    """Each candidate's features, and those of the term."""
    openings = [_opening(candidate.article, mention) for candidate in found]
    attested, fuller = knowledge.attestations(mention.name), _fuller_names(mention)
    rows = [
        _title_features(mention, candidate)
        | _lead_features(mention, candidate.article, opening)
        | _identity_features(mention, candidate, fuller)
        | _prominence_features(mention, candidate.article, opening, attested, knowledge)
        for candidate, opening in zip(found, openings, strict=True)
    ]
    shared = mention.features | {
        "index_capitalises": knowledge.capitalised_share(mention.name),
        "has_senses": float(bool(reading.entries)),
        "senses": float(np.log1p(len(reading.entries))),
        "some_sense_chance": float(reading.likely.sum()),
        "best_sense_chance": float(reading.likely.max(initial=0)),
        "has_fuller_name": float(bool(fuller)),
    }
    return columns_of(rows) | _similarity_features(mention, reading, found, openings), shared


def _opening(article: Article, mention: Mention) -> str:
    first = opening_of(article, mention.language)
    rest = (text for text in article.paragraphs[:30] if not text.startswith(first))
    return " ".join([first, *rest])[:_OPENING]


def _similarity_features(
    mention: Mention, reading: Reading, found: Sequence[Candidate], openings: list[str]
) -> Columns:
    """Cosines and word overlap of each article with the context and the page."""
    titles = [candidate.article.title for candidate in found]
    texts = [*titles, *(text[:_LEAD] for text in openings), *(text[_LEAD:] for text in openings)]
    bags, count = bags_of(tokenize(texts, mention.language), mention.own_keys), len(found)
    labels, leads, rests = bags.sums.reshape(3, count, -1)
    labels, leads, bodies = unit(labels), unit(leads), unit(labels + leads + rests)
    label_words, lead_words = bags.words[:count], bags.words[count : 2 * count]
    body_words = [lead | rest for lead, rest in zip(lead_words, bags.words[2 * count :], strict=True)]
    return {
        "lead_like_context": leads @ mention.around,
        "body_like_context": bodies @ mention.around,
        "lead_like_nearby": leads @ mention.nearby,
        "body_like_nearby": bodies @ mention.nearby,
        "label_like_context": labels @ mention.around,
        "label_like_terms": labels @ mention.terms,
        "body_like_subject": bodies @ mention.subject,
        "body_like_terms": bodies @ mention.terms,
        "like_usual_use": bodies @ unit(mention.uses.sum(axis=0)),
        "like_nearest_uses": bodies @ mention.nearest_uses,
        "shared_words": np.sqrt([overlap(mention.words, words) for words in body_words]),
        "shared_lead_words": np.sqrt([overlap(mention.words, words) for words in lead_words]),
        "shared_page_words": np.sqrt([overlap(mention.page_words, words) for words in body_words]),
        "label_in_context": np.array([_share_among(words, mention.words) for words in label_words]),
        "label_in_page": np.array([_share_among(words, mention.page_words) for words in label_words]),
        "label_rarity": np.array([max(words.values(), default=0) for words in label_words]),
        **on_topic(bodies, mention),
        **_dictionary_features(unit(leads + bodies), reading),
    }


def _dictionary_features(articles: Floats, reading: Reading) -> Columns:
    """Softly match each article to the dictionary's senses, and average their probability and frequency."""
    cosines = articles @ reading.vectors.T
    is_noun = np.array([entry.part == "noun" for entry in reading.entries])
    odds = np.exp(_SOFTMAX_SCALE * cosines) * (0.1 + is_noun)
    matches = odds / odds.sum(axis=1, keepdims=True).clip(1e-9)
    usual = np.array([(entry.uses + 1) / (entry.rank + 1) for entry in reading.entries])
    return {
        "like_a_sense": cosines.max(axis=1, initial=0),
        "sense_chance": matches @ reading.likely,
        "sense_share": matches @ usual / max(usual.sum(), 1e-9),
    }


def _fuller_names(mention: Mention) -> list[str]:
    """The words that the context or the page joins to a name: the "Fox" of "Kim Fox" for "Kim"."""
    name, text = re.escape(mention.name), f"{mention.context}; {mention.page}"
    joined = rf"(?<=[a-z,;] )({_CAPITALISED}) {name}(?!\w)|(?<!\w){name},? ({_CAPITALISED})"
    words = (
        (before or after for before, after in re.findall(joined, text)) if mention.name[:1].isupper() else ()
    )
    return [word for word in words if word[0].isupper() and word.lower() not in mention.language.stop_words]


def _identity_features(mention: Mention, candidate: Candidate, fuller: list[str]) -> dict[str, float]:
    """Signs that the article is about another person or place of the same name."""
    article = candidate.article
    text = " ".join([article.title, *article.paragraphs[:60]])[:_BODY]
    setting, lower = f"{mention.context} {mention.page}".lower(), text.lower()
    own_region, region = (unqualified(name).partition(", ")[2] for name in (article.title, mention.name))
    hints = [hint.lower() for hint in mention.hints]
    return {
        "lacks_fuller_name": float(bool(fuller) and not any(word in text[:_LEAD] for word in fuller)),
        "region_unnamed": float(own_region.lower() not in setting),
        "lacks_region": float(region not in text[:_OPENING]),
        "other_accents": float(not mention.name.isascii() and mention.name.lower() not in lower),
        "is_first_name": float(candidate.way == Way.BEGINNING and bool(YEAR.search(text[:120]))),
        "hints_in_text": sum(hint in lower for hint in hints) / (len(hints) + 2),
    }


def _share_among(words: dict[int, float], others: dict[int, float]) -> float:
    return len(words.keys() & others.keys()) / max(len(words), 1)


def _title_features(mention: Mention, candidate: Candidate) -> dict[str, float]:
    """How the term matches the article's title and other names."""
    language, article, name = mention.language, candidate.article, mention.name
    title = unqualified(article.title)
    names = [unqualified(one).partition(", ")[0] for one in article.names] + [title]
    names.append(language.cues.determiner.sub("", title))
    form, typed = language.normal_form(name), typed_form(name)
    is_longer = candidate.way in (Way.ENDING, Way.BEGINNING) or ", " in title
    signs = {f"by_{way.name.lower()}": candidate.way == way for way in Way} | {
        "goes_by_it": candidate.way.is_name,
        "has_qualifier": bool(qualifier(article.title)),
        "has_comma": ", " in title,
        "same_letters": typed in map(typed_form, names),
        "same_capitals": any(one[1:] == name[1:] for one in names),
        "title_is_plural": len(title) > len(name) and language.normal_form(title) == form,
        "term_is_plural": not typed.endswith(form[-2:]),
        "title_has_capitals": any(map(str.isupper, title[1:])),
        "title_has_stop_word": is_longer and not language.stop_words.isdisjoint(title.lower().split()),
        "title_has_digit": any(map(str.isdigit, article.title)),
        "lead_gives_it": form in lead_names(article, language),
        "named_in_full": title.count(" ") > name.count(" ")
        and title.lower() in f"{mention.context} {mention.page}".lower(),
    }
    return {key: float(sign) for key, sign in signs.items()} | {
        "extra_words": float(title.count(" ") - name.count(" ") if language.spaced else is_longer)
    }


def _lead_features(mention: Mention, article: Article, opening: str) -> dict[str, float]:
    """How the article itself writes the term, and what it says that its subject is."""
    naming = mention.language.wiki.naming
    stem = min(mention.name, mention.language.normal_form(mention.name) or mention.name, key=len)
    word = re.escape(stem.removesuffix("y"))
    uses = list(
        re.finditer(rf"(?<!\w){word}\w{{0,3}}(?!\w)" if mention.language.spaced else word, opening, re.I)
    )
    inner = [use[0] for use in uses if use.start() and opening[use.start() - 2 : use.start()] != ". "]
    lower, in_full = (
        sum(use[0].islower() for use in inner),
        opening.lower().count(unqualified(article.title).lower()),
    )
    _, description = subject_and_description(article, mention.language)
    is_kind = bool(naming.indefinite.match(opening))
    is_work = bool(naming.work.match(description) or naming.work.match(qualifier(article.title)))
    is_individual = bool(naming.individual.match(description))
    # A prior from the description, for articles that never use the term mid-sentence.
    guess = 0.0 if is_kind else 1.0 if is_work or is_individual else 0.4
    capitalised = (len(inner) - lower + guess) / (len(inner) + 1)
    return {
        "uses": float(np.log1p(len(uses))),
        "uses_alone": float(np.log1p(max(len(uses) - in_full, 0))),
        "opens_with_it": float(bool(uses) and uses[0].start() < 5),
        "capitalised": capitalised,
        "case_agrees": 1 - abs(capitalised - mention.features["as_name"]),
        "is_kind": float(is_kind),
        "is_work": float(is_work and not is_kind and capitalised > 0.5),
        "is_individual": float(is_individual),
        "is_mere_name": float(bool(naming.mere_name.match(description))),
        "has_dates": float(bool(YEAR.search(opening[:120]))),
    }


def _prominence_features(
    mention: Mention, article: Article, opening: str, attested: int, knowledge: Encyclopedia
) -> dict[str, float]:
    """How well known the article is, and how near its dates are to the context's."""
    years, its_years = (
        np.array(YEAR.findall(text)[:20], int) for text in (mention.context, opening[: 2 * _LEAD])
    )
    gaps = np.abs(years[:, None] - its_years)
    return {
        "length": float(np.log1p(min(sum(map(len, article.paragraphs)), 30_000))),
        "fame": float(np.log((knowledge.attestations(unqualified(article.title)) + 1) / (attested + 1))),
        "years_apart": float(np.log1p(gaps.min() / 10)) if gaps.size else 0.0,
        "shares_a_year": float((gaps == 0).any()),
    }
