"""The evidence that an article is the one meant. What comes from the index is a ratio, to suit any index."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from skimlight.arrays import Floats, unit
from skimlight.document.article import Article, qualifier, unqualified
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.choice import Columns, columns_of, with_none
from skimlight.lookup.mention import Mention, bags_of, overlap
from skimlight.lookup.names import Candidate, Way, lead_names, subject_and_description
from skimlight.lookup.summary import opening_of
from skimlight.text.tokens import tokenize

_LEAD, _OPENING = 400, 2000
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_NEAREST_USES = 3
_COMPARED = (
    *("lead_like_context", "body_like_context", "lead_like_nearby", "body_like_nearby", "shared_words"),
    *("body_like_terms", "body_like_subject", "like_usual_use", "length", "fame", "by_title", "goes_by_it"),
    *("named_in_full", "case_agrees", "lead_gives_it", "uses_alone", "same_letters"),
)
_MORE_FOR_WORDS = ("body_like_context", "lead_like_nearby", "shared_words", "capitalised", "by_title")


def with_rivals(options: Columns, shared: Mapping[str, float]) -> Columns:
    """What the network reads. It is apart from `evidence` so that fitting can hide the right article."""
    rivals = {
        "namesakes": float(np.log1p(options["goes_by_it"].sum())),
        "rivals": np.log(len(options["fame"])),
    }
    # Too few examples are respelt to learn from, and such a title is the term's as much as any other.
    options = options | {
        "by_title": options["by_title"] + options["by_respelt"] * (1 - options["has_qualifier"])
    }
    # An ordinary word has senses that no article covers, so its likeness to the context counts for more.
    ordinary = shared["one_word"] * (1 - shared["as_name"])
    for_words = {f"{name}_if_ordinary": options[name] * ordinary for name in _MORE_FOR_WORDS}
    # A name keeps its number: "Windows" is not "Window".
    for_names = {
        "other_letters_if_name": (1 - options["same_letters"]) * options["by_title"] * shared["as_name"]
    }
    return with_none(options | for_words | for_names, _COMPARED, {**shared, **rivals, "ordinary": ordinary})


def evidence(
    mention: Mention, found: Sequence[Candidate], knowledge: Encyclopedia
) -> tuple[Columns, dict[str, float]]:
    """Each candidate's features, and those of the term."""
    openings = [_opening(candidate.article, mention) for candidate in found]
    attested, uses = knowledge.attestations(mention.name), knowledge.uses(mention.name)
    rows = [
        _naming(mention, candidate)
        | _writing(mention, candidate.article, opening)
        | _standing(mention, candidate.article, opening, attested, knowledge)
        for candidate, opening in zip(found, openings, strict=True)
    ]
    shared = mention.features | {
        "index_capitalises": knowledge.capitalised_share(mention.name),
        "has_uses": len(uses) / 20,
        "uses_agree": float(np.linalg.norm(uses.sum(axis=0))) / max(len(uses), 1),
        "usual_use_like_context": float(unit(uses.sum(axis=0)) @ mention.around),
        "nearest_use_like_context": float((uses @ mention.around).max(initial=0)),
    }
    return columns_of(rows) | _likeness(mention, found, openings, uses), shared


def _opening(article: Article, mention: Mention) -> str:
    first = opening_of(article, mention.language)
    rest = (text for text in article.paragraphs[:30] if not text.startswith(first))
    return " ".join([first, *rest])[:_OPENING]


def _likeness(mention: Mention, found: Sequence[Candidate], openings: list[str], uses: Floats) -> Columns:
    titles = [candidate.article.title for candidate in found]
    texts = [*titles, *(text[:_LEAD] for text in openings), *(text[_LEAD:] for text in openings)]
    bags, count = bags_of(tokenize(texts, mention.language), mention.own_keys), len(found)
    labels, leads, rests = bags.sums.reshape(3, count, -1)
    labels, leads, bodies = unit(labels), unit(leads), unit(labels + leads + rests)
    label_words, lead_words = bags.words[:count], bags.words[count : 2 * count]
    body_words = [lead | rest for lead, rest in zip(lead_words, bags.words[2 * count :], strict=True)]
    # The passages that use the term in a setting most like this one say more than a short context does.
    nearest = uses[np.argsort(-(uses @ mention.around), kind="stable")[:_NEAREST_USES]]
    return {
        "lead_like_context": leads @ mention.around,
        "body_like_context": bodies @ mention.around,
        "lead_like_nearby": leads @ mention.nearby,
        "body_like_nearby": bodies @ mention.nearby,
        "label_like_context": labels @ mention.around,
        "label_like_terms": labels @ mention.terms,
        "body_like_subject": bodies @ mention.subject,
        "body_like_terms": bodies @ mention.terms,
        "like_usual_use": bodies @ unit(uses.sum(axis=0)),
        "like_nearest_uses": bodies @ unit(nearest.sum(axis=0)) * mention.features["has_context"],
        "shared_words": np.sqrt([overlap(mention.words, words) for words in body_words]),
        "shared_lead_words": np.sqrt([overlap(mention.words, words) for words in lead_words]),
        "shared_page_words": np.sqrt([overlap(mention.page_words, words) for words in body_words]),
        "label_in_context": np.array([_share_among(words, mention.words) for words in label_words]),
        "label_in_page": np.array([_share_among(words, mention.page_words) for words in label_words]),
        "label_rarity": np.array([max(words.values(), default=0) for words in label_words]),
    }


def _share_among(words: dict[int, float], others: dict[int, float]) -> float:
    return len(words.keys() & others.keys()) / max(len(words), 1)


def _naming(mention: Mention, candidate: Candidate) -> dict[str, float]:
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
        "extra_words": float(title.count(" ") - name.count(" "))
    }


def _writing(mention: Mention, article: Article, opening: str) -> dict[str, float]:
    """How the article itself writes the term, and what it says that its subject is."""
    naming = mention.language.wiki.naming
    stem = min(mention.name, mention.language.normal_form(mention.name) or mention.name, key=len)
    uses = list(re.finditer(rf"(?<!\w){re.escape(stem.removesuffix('y'))}\w{{0,3}}(?!\w)", opening, re.I))
    inner = [use[0] for use in uses if use.start() and opening[use.start() - 2 : use.start()] != ". "]
    lower, in_full = (
        sum(use[0].islower() for use in inner),
        opening.lower().count(unqualified(article.title).lower()),
    )
    _, description = subject_and_description(article, mention.language)
    is_kind = bool(naming.indefinite.match(opening))
    is_work = bool(naming.work.match(description) or naming.work.match(qualifier(article.title)))
    is_individual = bool(naming.individual.match(description))
    # With no use inside a sentence to go by, the description decides.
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
        "has_dates": float(bool(_YEAR.search(opening[:120]))),
    }


def _standing(
    mention: Mention, article: Article, opening: str, attested: int, knowledge: Encyclopedia
) -> dict[str, float]:
    """How well known the article is, and whether it is of the context's time."""
    years, its_years = (
        np.array(_YEAR.findall(text)[:20], int) for text in (mention.context, opening[: 2 * _LEAD])
    )
    gaps = np.abs(years[:, None] - its_years)
    return {
        "length": float(np.log1p(min(sum(map(len, article.paragraphs)), 30_000))),
        "fame": float(np.log((knowledge.attestations(unqualified(article.title)) + 1) / (attested + 1))),
        "years_apart": float(np.log1p(gaps.min() / 10)) if gaps.size else 0.0,
        "shares_a_year": float((gaps == 0).any()),
    }
