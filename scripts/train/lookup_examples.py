"""Terms on pages, with each possible explanation's features and whether it is right.

A label is 1, 0, or NaN where nothing is known.
"""

import random
import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby

import numpy as np
from joblib import Parallel, delayed

from scripts.harness import indexes, likeness, mentions
from scripts.harness.corpora import BUILD, keyphrase_set, named_pages, paragraphs_of
from scripts.harness.mentions import Case, sample
from scripts.train.labels import label_rows
from skimlight.dictionary.store import Entry, dictionary_path, entries_for
from skimlight.document.article import qualifier, unqualified
from skimlight.document.options import LookupQuery
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup.features import Columns, evidence
from skimlight.lookup.leads import is_person, lead_names
from skimlight.lookup.names import Candidate, Way, candidates
from skimlight.lookup.query import prepared
from skimlight.lookup.summary import summary_of
from skimlight.text.vectors import embed

FOLDER = BUILD / "lookup-examples"
WITH_TERMS, WITH_SUBJECT, ONE_SENTENCE = 0.5, 0.6, 0.3
# Cosines with the authors' meaning. Between the first two, an explanation is neither right nor wrong.
WRONG, RIGHT, RIGHT_BY_ANOTHER_NAME, AS_GOOD, WORSE = 0.27, 0.36, 0.65, 0.1, 0.2
OTHER_SUBJECT = 0.25
LEVELS = ("simple", "shared")
LONGER = (Way.ENDING, Way.BEGINNING)


@dataclass(frozen=True, eq=False)
class Seen:
    case: Case
    found: list[Candidate]
    entries: list[Entry]
    columns: Columns

    def labels(self, articles: Iterable[float] | float, senses: Iterable[float] | float) -> np.ndarray:
        return np.append(np.full(len(self.found), articles, float), np.full(len(self.entries), senses, float))

    def texts(self) -> list[str]:
        """Each explanation as a card shows it. A longer title is seldom right, so only one is read."""
        closest = self.columns["like_context"][: len(self.found)].argmax() if self.found else -1
        summaries = [
            summary_of(one.article, ENGLISH) if one.way not in LONGER or row == closest else ""
            for row, one in enumerate(self.found)
        ]
        return summaries + [entry.text for entry in self.entries]


Labelled = Iterator[tuple[Seen, np.ndarray]]


def query_of(case: Case) -> LookupQuery:
    """Callers send more or less of the page, so the examples do too."""
    draw = random.Random(case.term + case.context)
    share, context = draw.random(), case.context
    if draw.random() < ONE_SENTENCE:
        context = mentions.sentences_around(context, context.find(case.term))
    # Terms by frequency stand in for key terms, so that no other ranker's weights matter here.
    terms = mentions.page_terms(case.page, "tf") if share < WITH_TERMS else ()
    return LookupQuery(case.term, context, subject=case.page["title"] * (share < WITH_SUBJECT), terms=terms)


def seen(cases: Iterable[Case], level: str) -> Iterator[Seen]:
    """Look each case up. The large index holds most of the pages, so each is left out for its own cases."""
    for title, own in groupby(sorted(cases, key=_title), _title):
        knowledge = indexes.knowledge(level).without(title * (level == "shared"))
        for case in own:
            mention = prepared(query_of(case), knowledge)[0]
            found = candidates(mention.name, mention.hints, knowledge)
            entries = entries_for(mention.name, dictionary_path())
            if found or entries:
                yield Seen(case, found, entries, evidence(mention, found, entries, knowledge))


def _title(case: Case) -> str:
    return "" if "book" in case.page else case.page["title"]


def linked(cases: Iterable[Case], level: str, is_sure: bool = False) -> Labelled:
    """Editors link words to narrower topics, and wikis differ in titles. Unless `is_sure`, such doubts go."""
    for one in seen(cases, level):
        target, form = one.case.answer, ENGLISH.normal_form(one.case.answer)
        right = [each.article.title == target for each in one.found]
        if target and not any(right) and not indexes.knowledge(level).article(target):
            # The link went through a redirect.
            right = [_goes_by(each, form) for each in one.found]
        is_namesake = ENGLISH.normal_form(unqualified(target)) == ENGLISH.normal_form(one.case.term)
        if any(right) or is_sure or is_namesake or all(each.way != Way.TITLE for each in one.found):
            yield one, one.labels(right, np.nan)


def _goes_by(candidate: Candidate, form: str) -> bool:
    names = {ENGLISH.normal_form(candidate.article.title), *lead_names(candidate.article, ENGLISH)}
    return candidate.way not in (Way.QUALIFIED, *LONGER) and form in names


def glossed(cases: Iterable[Case], level: str) -> Labelled:
    """The right explanations of each kind are those most like the case's meaning, if any is like it."""
    every = [(one, one.texts()) for one in seen(cases, level)]
    cosines = iter(likeness.cosines([(text, one.case.answer) for one, texts in every for text in texts]))
    for one, texts in every:
        alike = np.array([next(cosines) * bool(text) for text in texts])
        is_longer = one.labels([each.way in LONGER for each in one.found], 0) > 0
        alike[is_longer & (alike < RIGHT_BY_ANOTHER_NAME)] = 0
        is_article = one.labels(1, 0) > 0
        best = np.where(is_article, alike[is_article].max(initial=0), alike[~is_article].max(initial=0))
        is_right, is_wrong = (
            alike >= np.maximum(best - AS_GOOD, RIGHT),
            alike < np.maximum(best - WORSE, WRONG),
        )
        yield one, np.select([is_right, is_wrong], [1, 0], np.nan)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _on_pages(rows: list[tuple[str, str, str]]) -> list[Case]:
    """Cases from rows of a page's name, a word's place, and its labels."""
    pages, places = named_pages({row[0] for row in rows}), (row[1].split() for row in rows)
    return [
        Case(word, pages[name]["sections"][int(section)]["paragraphs"][int(paragraph)], labels, pages[name])
        for (name, _, labels), (section, paragraph, word) in zip(rows, places, strict=True)
    ]


def jargon() -> Labelled:
    """Everyday words on pages of special fields, with every right article and sense."""
    cases = _on_pages(
        [(name, place, f"{titles}; {senses}") for name, place, titles, senses in label_rows("jargon")]
    )
    for one in (*seen(cases, "simple"), *seen(cases, "shared")):
        titles = [each.article.title in one.case.answer.split("; ") for each in one.found]
        yield one, one.labels(titles, [_checksum(entry.text) in one.case.answer for entry in one.entries])


def cards() -> Labelled:
    """Highlighted words, each with a verdict on one explanation."""
    rows = [
        (name, *card.rsplit(" ", 1)) for name, some in label_rows("suitability") for card in some.split("; ")
    ]
    for one in seen(_on_pages(rows), "simple"):
        sign, checksum = one.case.answer[0], one.case.answer[1:]
        yield one, np.where([_checksum(text) == checksum for text in one.texts()], sign == "+", np.nan)


def everyday(settings: list[Case]) -> Labelled:
    """WordNet's own examples, set in textbook pages. These are words in ordinary use, of every class."""
    draw, cases = random.Random(0), []
    for case in mentions.dictionary_examples(2000):
        entries, setting = entries_for(case.term, dictionary_path()), draw.choice(settings)
        # Every sense has about one example, however rare it is. Text favours the common ones.
        shares = {entry.text[:40]: (entry.uses + 1) / (entry.rank + 1) for entry in entries}
        if draw.random() < (shares.get(case.answer[:40], 0) / max(shares.values(), default=1)) ** 0.5:
            context = f"{case.context} {setting.context[: draw.choice((0, 300))]}"
            cases.append(replace(case, context=context, page=setting.page))
    for one in seen(cases, "none"):
        yield one, one.labels(np.nan, [entry.text[:40] == one.case.answer[:40] for entry in one.entries])


def hard_words(settings: list[Case]) -> Labelled:
    """Rare words of one sense, in prose that is not about them. That sense is taken to be right."""
    uses = {
        word: replace(setting, term=word)
        for setting in settings
        for word in setting.context.split()
        if word.isalpha()
        and word.islower()
        and ENGLISH.entry_of(word).zipf < 3.7
        and word not in setting.term
    }
    cases = [
        case for case in sample(uses.values(), 1200) if len(entries_for(case.term, dictionary_path())) == 1
    ]
    return ((one, one.labels(np.nan, 1)) for one in seen(cases, "simple"))


def misplaced(terms: list[Case], settings: list[Case], level: str) -> Labelled:
    """A word or name in another's place, on another subject, stands for a namesake that no source has."""
    moved = [
        replace(setting, term=term.term, context=setting.context.replace(setting.term, term.term))
        for term, setting in zip(terms, reversed(settings), strict=False)
        if np.vecdot(*embed([term.context, setting.context], ENGLISH)) < OTHER_SUBJECT
    ]
    return ((one, one.labels(0, 0)) for one in seen(moved, level))


def people(links: list[Case], level: str) -> list[Case]:
    """Links from a full name to a person's article, one for each person."""
    knowledge, full = indexes.knowledge(level), {case.term: case for case in links if " " in case.term}
    held = ((case, knowledge.article(case.answer)) for case in sample(full.values(), 4000))
    return sample([case for case, article in held if article and is_person(article, ENGLISH)], 350)


def strangers(links: list[Case], level: str) -> Labelled:
    """A person in the place of one from the most similar other page: a namesake in the same field."""
    vectors, pages = embed([case.context for case in links], ENGLISH), np.array([*map(_title, links)])
    nearest = np.where(pages[:, None] == pages, -1, vectors @ vectors.T).argmax(axis=1)
    moved = [
        replace(setting, term=links[row].term, context=setting.context.replace(setting.term, links[row].term))
        for setting, row in zip(links, nearest, strict=True)
        if links[row].term not in " ".join(setting.page["paragraphs"])
    ]
    return ((one, one.labels(0, 0)) for one in seen(moved, level))


def repurposed(words: list[Case]) -> Labelled:
    """Words of other fields in the place of a noun in FOLDOC, as software takes "crate" and "importer"."""
    slots = [
        Case(noun[1], text, "", record)
        for record in keyphrase_set("foldoc.dev")
        for text in paragraphs_of(record)
        if len(text) > 200 and (noun := re.search(r" (?:the|a) ([a-z]{4,})(?:[,.]| is| to| of| in)\W", text))
    ]
    for one, labels in misplaced(words, slots, "simple"):
        # A sense from computing might be right there.
        yield one, np.where(one.columns["is_software"] > OTHER_SUBJECT, np.nan, labels)


def borrowed(level: str) -> Labelled:
    """No band, film or album is the right article for a common noun."""
    for one in seen(sample(mentions.common_nouns("dev", indexes.knowledge(level)), 100), level):
        yield one, one.labels([0 if mentions.is_work(each.article) else np.nan for each in one.found], np.nan)


@cache
def example_sets() -> dict[str, Callable[[], Labelled]]:
    """Each set of examples, by name."""
    mentions.use_dictionary()
    shared, form = indexes.knowledge("shared"), ENGLISH.normal_form
    links, terms = list(mentions.editors_links()), list(mentions.glossary_terms("dev"))
    # Most links repeat their target's title, and teach little.
    plain = [case for case in links if form(case.term) == form(case.answer)]
    short = [case for case in links if form(case.term) != form(case.answer) and case.term.count(" ") < 2]
    qualified = [case for case in short if qualifier(case.answer) and shared.article(case.answer)]
    words = [c for c in plain + terms if c.term.islower() and ENGLISH.entry_of(c.term).zipf >= 3.3]
    names = [case for case in plain if case.term.istitle()]
    renamed = mentions.renamed_links(sample(plain, 3000), shared)
    return {
        "repurposed": lambda: repurposed(
            sample({c.term: c for c in plain if c.term.islower()}.values(), 700)
        ),
        "wiki-fair": lambda: linked(mentions.wiki_fair("dev"), "shared", is_sure=True),
        "links": lambda: linked([*sample(plain, 800), *sample(short, 600), *sample(renamed, 250)], "shared"),
        "simple links": lambda: linked(sample(plain, 300) + sample(short, 300), "simple"),
        "namesakes": lambda: linked(qualified, "shared"),
        "glossary": lambda: glossed(sample(terms, 1500), "simple"),
        "jargon": jargon,
        "cards": cards,
        "everyday": lambda: everyday(terms),
        "hard words": lambda: hard_words(sample(links + terms, 1500)),
        "misplaced words": lambda: misplaced(sample(words, 300), sample(words, 2000), "simple"),
        "misplaced names": lambda: misplaced(sample(names, 300), sample(names, 2000), "simple"),
        "people": lambda: chain(*(linked(people(names, level), level) for level in LEVELS)),
        "strangers": lambda: chain(*(strangers(people(names, level), level) for level in LEVELS)),
        "borrowed": lambda: borrowed("shared"),
        "fields": lambda: glossed(
            [*sample(mentions.field_terms(), 700), *mentions.computing_terms()], "simple"
        ),
    }


def _store(place: int) -> None:
    name, examples = list(example_sets().items())[place]
    every = list(examples())
    names = list(dict.fromkeys(name for one, _ in every for name in one.columns))
    rows = [[one.columns.get(name, np.zeros(len(labels))) for name in names] for one, labels in every]
    np.savez(
        FOLDER / f"{name}.npz",
        names=names,
        columns=np.hstack(rows).astype(np.float32),
        labels=np.hstack([labels for _, labels in every]),
        counts=[len(labels) for _, labels in every],
        pages=[one.case.page.get("id", one.case.page["title"]) for one, _ in every],
    )


def store_examples() -> None:
    """Write each set's features and labels under build/, with each example's page for cross-validation."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    Parallel(n_jobs=4, batch_size=1)(map(delayed(_store), range(len(example_sets()))))
