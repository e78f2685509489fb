"""Terms in context with what they mean, for fitting and evaluating lookup."""

import bz2
import os
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from scripts.harness.corpora import (
    BUILD,
    DATA,
    fitting_articles,
    keyphrase_set,
    paragraphs_of,
    records,
    textbooks,
)
from skimlight.document import Json
from skimlight.document.article import Article, qualifier, unqualified
from skimlight.knowledge.base import KnowledgeBase

_ASIDES = re.compile(
    r"<ref[^>]*/>|<ref.*?</ref>|<math.*?</math>|^\{\|.*?^\|\}|^\[\[(?:File|Image):[^\n]*", re.S | re.M
)
_WORK = re.compile(r"\b(?:band|film|movie|album|EP|song|single|series|novel|magazine|game|play)\b")


@dataclass(frozen=True, eq=False)
class Case:
    term: str
    context: str
    answer: str
    """An article's title, or a glossary's meaning. Empty if no article is right."""
    page: Json
    """The document that it is from."""


def wiki_fair(split: str) -> Iterator[Case]:
    """Each distinct mention text of an article once, less nested ones and the article's own subject."""
    for record in records(DATA / "links" / f"wiki-fair.{split}.jsonl.xz"):
        text, seen = record["text"], set()
        page = {"title": record["title"], "paragraphs": text.splitlines()}
        for mention in record["mentions"]:
            start, end = mention["start"], mention["end"]
            if not (mention["nested"] or text[start:end] in seen or mention["article"] == record["title"]):
                seen.add(text[start:end])
                line = text[:start].rpartition("\n")[2] + text[start:].partition("\n")[0]
                yield Case(text[start:end], line, mention["article"] or "", page)


def ambiguous_links() -> Iterator[Case]:
    for record in records(DATA / "wikipedia" / "senses.jsonl"):
        yield Case(record["term"], record["context"], record["title"], {"title": record["article"]})


def editors_links() -> Iterator[Case]:
    """The XML excerpt's links, less any with the page and target, or the paragraph, of an ambiguous link."""
    import mwparserfromhell

    held_out = list(ambiguous_links())
    pairs = {(case.page["title"], case.answer) for case in held_out}
    places = {(case.page["title"], case.context[:40]) for case in held_out}
    for element in _linking_pages():
        source = _ASIDES.sub("", element.findtext("{*}revision/{*}text"))
        lines = (mwparserfromhell.parse(line) for line in source.splitlines() if len(line) > 150)
        prose = [(code, text) for code in lines if (text := code.strip_code().strip()).endswith(".")]
        page = {"title": element.findtext("{*}title"), "paragraphs": [text for _, text in prose]}
        for code, text in prose:
            for link in code.filter_wikilinks(recursive=False):
                target, shown = (
                    str(link.title).replace("_", " ").strip(),
                    (link.text or link.title).strip_code(),
                )
                title, use = (
                    target[:1].upper() + target[1:],
                    re.search(rf"{re.escape(shown.strip())}[a-z]*", text),
                )
                is_held_out = (page["title"], title) in pairs or (page["title"], text[:40]) in places
                if use and 1 < len(use[0]) < 60 and not re.search("[#:]", title) and not is_held_out:
                    yield Case(use[0], text, title, page)


def portuguese_links(split: str) -> Iterator[Case]:
    """Each distinct link text of an article, in its first paragraph. Articles are dealt in turn."""
    articles = list(records(DATA / "languages" / "wikipedia" / "articles.pt.jsonl.xz"))
    for record in articles[split == "test" :: 2]:
        for shown, target in dict(reversed(record["links"])).items():
            use = re.compile(rf"(?<!\w){re.escape(shown)}(?!\w)")
            is_plain = len(shown) > 2 and not re.search(r"[\d:#]", target)
            if is_plain and (text := next(filter(use.search, paragraphs_of(record)), None)):
                yield Case(shown, text, target[:1].upper() + target[1:], {"title": record["title"]})


def _linking_pages() -> list[ElementTree.Element]:
    with bz2.open(DATA / "wikipedia" / "dumps" / "enwiki-pages-articles-shortened.xml.bz2") as dump:
        return ElementTree.parse(dump).findall("{*}page")


def field_terms() -> Iterator[Case]:
    """Words with a sense of their own in some field, as "Ring (mathematics)", used later in that article.

    The answer is what the first sentence says that it is. No article that an evaluation asks for is used.
    """
    held_out = _asked_for()
    for record in fitting_articles():
        title, field = record["title"], qualifier(record["title"])
        if field.islower() and not _WORK.search(field) and title not in held_out:
            opening, *later = paragraphs_of(record) or [""]
            meaning = re.search(r" (?:is|are|refers to) ([^.]{30,250})", opening[:500])
            if meaning and (use := _first_use(unqualified(title).lower(), later)):
                yield Case(*use, meaning[1], {"id": title, "title": field, "paragraphs": later[:10]})


def computing_terms() -> Iterator[Case]:
    """FOLDOC's terms, used later in their own entry, with its first sentences as the answer."""
    for record in keyphrase_set("foldoc.dev"):
        (opening, *later), term = paragraphs_of(record), record["gold"][0][0]
        if use := _first_use(term, [*later, opening]):
            yield Case(*use, sentences_around(opening, 0, 80)[:300], record)


def _first_use(term: str, paragraphs: list[str]) -> tuple[str, str] | None:
    """The term as it is written, and the first paragraph that has it mid-sentence."""
    uses = (re.search(rf"(?<=[a-z,] ){re.escape(term)}s?\b", text) for text in paragraphs)
    return next(((use[0], use.string) for use in uses if use), None)


def renamed_links(links: list[Case], knowledge: KnowledgeBase) -> Iterator[Case]:
    """Links whose full title is swapped for a shorter name that the linked article itself uses."""
    held_out = _asked_for()
    for case in links:
        article = knowledge.article(case.answer) if " " in case.answer else None
        if article and article.title == case.answer and case.answer not in held_out:
            opening, words = " ".join(article.paragraphs)[:3000], case.answer.split()
            acronym = re.search(rf"\(({case.answer[0]}[A-Z]{{1,4}})[),;]", opening[:150])
            alone = [
                word
                for word in (words[0], words[-1])
                if word.istitle()
                and len(
                    re.findall(
                        rf"(?:[a-z]{{2}}|[.,]) {re.escape(word)}(?:'s|,| [a-z])",
                        opening.replace(case.answer, ""),
                    )
                )
                >= 2
            ]
            shorter = [
                case.answer.partition(", ")[0],
                case.answer.removeprefix("The "),
                *(acronym.groups() if acronym else ()),
                *alone,
            ]
            if name := next((name for name in shorter if name != case.answer), None):
                yield Case(name, case.context.replace(case.term, name), case.answer, case.page)


def _asked_for() -> set[str]:
    written = (r for name in ("cards", "cases") for r in records(DATA / "cases" / f"{name}.jsonl"))
    return {case.answer for case in ambiguous_links()} | {record.get("title") for record in written}


def sentences_around(text: str, place: int, reach: int = 0) -> str:
    start, end = text.rfind(". ", 0, max(place - reach, 0)), text.find(". ", place + reach)
    return text[start + 2 if start >= 0 else 0 : end + 1 if end >= 0 else None]


def glossary_terms(split: str) -> Iterator[Case]:
    """Each marked term that the glossary has, in its paragraph, with the glossary's meaning."""
    for module in textbooks(split):
        meanings = {entry["term"].lower(): entry["meaning"] for entry in module["glossary"]}
        for mark in module["definitions"]:
            variants = (name.lower() for name in (mark["term"], *module["gold"][mark["gold"]]))
            if meaning := next(filter(None, map(meanings.get, variants)), None):
                context = module["sections"][mark["section"]]["paragraphs"][mark["paragraph"]]
                yield Case(mark["term"], context, meaning, module)


def dictionary_examples(count: int) -> Iterator[Case]:
    """WordNet's own examples, from nltk's data, each with its sense's definition. Lookup never reads them."""
    from skimlight.dictionary.wordnet import nltk_copy, reader_of

    wordnet, found = reader_of(nltk_copy(BUILD)), 0
    lemmas = sorted(wordnet.all_lemma_names())
    for lemma in random.Random(0).sample(lemmas, len(lemmas)):
        if found >= count:
            return
        for meaning, example in ((m, text) for m in wordnet.synsets(lemma) for text in m.examples()[:1]):
            words = "|".join(re.escape(name.replace("_", " ")) for name in meaning.lemma_names())
            if example.count(" ") > 2 and (use := re.search(rf"\b(?:{words})(?:s|e?d|ing)?\b", example)):
                found += 1
                yield Case(use[0], f"{example[0].upper()}{example[1:]}.", meaning.definition(), {})


def common_nouns(split: str, knowledge: KnowledgeBase) -> Iterator[Case]:
    """Lower-case words after "the", "a" or "of" whose only articles are works. Each once a module."""

    @cache
    def is_borrowed(word: str) -> bool:
        senses = knowledge.senses(word)
        return bool(senses) and all(map(is_work, senses))

    for module in textbooks(split):
        found = {
            word: Case(word, text, "", module)
            for text in reversed(paragraphs_of(module))
            for word in re.findall(r"\b(?:the|a|of) ([a-z]{3,})\b(?!-)", text)
            if is_borrowed(word)
        }
        yield from found.values()


def is_work(article: Article) -> bool:
    """By its qualifier, or by an opening such as "Harvest is a 1967 film"."""
    opening = rf"\W?{re.escape(article.title)}\W?(?: \([^)]*\))? (?:is|was|are|were) an? (?:[\w-]+ ){{1,4}}"
    described = re.match(rf"{opening}{_WORK.pattern}(?! (?:of|genre))", next(iter(article.paragraphs), ""))
    return bool(described or _WORK.search(qualifier(article.title)))


def sample(cases: Iterable[Case], size: int) -> list[Case]:
    every = list(cases)
    return random.Random(0).sample(every, min(size, len(every)))


_page_terms: dict[tuple[str, str], tuple[str, ...]] = {}


def page_terms(page: Json, method: str = "default") -> tuple[str, ...]:
    from skimlight import find_terms

    key = page.get("id", page["title"]), method
    if key not in _page_terms:
        found = find_terms(page, top=20, method=method, knowledge=KnowledgeBase())
        _page_terms[key] = tuple(term.text for term in found.terms)
    return _page_terms[key]


def use_dictionary() -> Path:
    """Points SKIMLIGHT_HOME at a folder with WordNet in it. nltk's data must hold that the first time."""
    from skimlight.dictionary.download import get_dictionary
    from skimlight.dictionary.store import dictionary_path

    os.environ["SKIMLIGHT_HOME"] = str(BUILD / "homes" / "wordnet")
    get_dictionary()
    return dictionary_path()
