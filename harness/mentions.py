"""Terms in context with what they mean, for fitting and evaluating lookup."""

import bz2
import os
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from harness.corpora import BUILD, DATA, paragraphs_of, records
from skimlight.document import Json
from skimlight.document.article import qualifier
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
    """The XML excerpt's links, less any with the text and target, or the paragraph, of an ambiguous link."""
    import mwparserfromhell

    held_out = list(ambiguous_links())
    pairs = {(case.term.lower(), case.answer) for case in held_out}
    places = {(case.page["title"], case.context[:40]) for case in held_out}
    with bz2.open(DATA / "wikipedia" / "dumps" / "enwiki-pages-articles-shortened.xml.bz2") as dump:
        pages = ElementTree.parse(dump).findall("{*}page")
    for element in pages:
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
                is_held_out = (shown.lower(), title) in pairs or (page["title"], text[:40]) in places
                if use and 1 < len(use[0]) < 60 and not re.search("[#:]", title) and not is_held_out:
                    yield Case(use[0], text, title, page)


def textbooks(split: str) -> list[Json]:
    return list(records(DATA / "textbooks" / f"openstax.{split}.jsonl.xz"))


def glossary_terms(split: str) -> Iterator[Case]:
    """Each marked term that the glossary has, in its paragraph, with the glossary's meaning."""
    for module in textbooks(split):
        meanings = {entry["term"].lower(): entry["meaning"] for entry in module["glossary"]}
        for mark in module["definitions"]:
            variants = (name.lower() for name in (mark["term"], *module["gold"][mark["gold"]]))
            if meaning := next(filter(None, map(meanings.get, variants)), None):
                context = module["sections"][mark["section"]]["paragraphs"][mark["paragraph"]]
                yield Case(mark["term"], context, meaning, module)


def common_nouns(split: str, knowledge: KnowledgeBase) -> Iterator[Case]:
    """Lower-case words after "the", "a" or "of" whose only articles are works. Each once a module."""

    @cache
    def is_borrowed(word: str) -> bool:
        senses = knowledge.senses(word)
        return bool(senses) and all(is_work(article.title) for article in senses)

    for module in textbooks(split):
        found = {
            word: Case(word, text, "", module)
            for text in reversed(paragraphs_of(module))
            for word in re.findall(r"\b(?:the|a|of) ([a-z]{3,})\b(?!-)", text)
            if is_borrowed(word)
        }
        yield from found.values()


def is_work(title: str) -> bool:
    return bool(_WORK.search(qualifier(title)))


def sample(cases: Iterator[Case] | list[Case], size: int) -> list[Case]:
    every = list(cases)
    return random.Random(0).sample(every, min(size, len(every)))


_page_terms: dict[str, tuple[str, ...]] = {}


def page_terms(page: Json) -> tuple[str, ...]:
    from skimlight import find_terms

    name = page.get("id", page["title"])
    if name not in _page_terms:
        _page_terms[name] = tuple(
            term.text for term in find_terms(page, top=20, knowledge=KnowledgeBase()).terms
        )
    return _page_terms[name]


def use_dictionary() -> Path:
    """Points SKIMLIGHT_HOME at a folder with WordNet in it. nltk's data must hold that the first time."""
    from skimlight.dictionary.download import get_dictionary
    from skimlight.dictionary.store import dictionary_path

    os.environ["SKIMLIGHT_HOME"] = str(BUILD / "homes" / "wordnet")
    get_dictionary()
    return dictionary_path()
