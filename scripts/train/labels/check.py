"""Match each label to the text that it is about. Nothing here depends on what a fitted model proposes."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from scripts.harness.corpora import DATA, keyphrase_set, named_pages, records, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.mentions import use_dictionary
from scripts.harness.salience import salience_set
from scripts.harness.scores import stemmed, words
from scripts.harness.summaries import articles_without_leads, with_lead
from scripts.train.labels import label_rows
from skimlight.dictionary.store import entries_for
from skimlight.document import Document, Json
from skimlight.document.json_form import parse_document
from skimlight.errors import SkimlightError
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup.names import candidates
from skimlight.lookup.summary import summary_of
from skimlight.text.spelling import visible

# The words of `stemmed`, with their places.
_WORD = re.compile(r"[^\W_]+[+#]*")
_CHECKSUMMED_CHARACTERS = 60
_EXCERPT_REACH = 120


class Label(NamedTuple):
    page: str
    verdict: str
    term: str
    text: str | None
    """What the label is about, or None if it matches nothing."""


Row = list[str]


def check() -> None:
    """Check every label file, and exit with the labels that match nothing, if there are any."""
    report(FILES)


def report(names: Iterable[str], page: str | None = None, show: bool = False) -> None:
    """Print each file's counts, and with `show` its labels. Exit if a label matches nothing."""
    failures, total = [], 0
    for name in names:
        read, column = FILES[name]
        labels = [label for row in label_rows(name) if page in (None, row[column]) for label in read(row)]
        if show:
            for label in labels:
                print(name, *label[:3], " ".join((label.text or "MATCHES NOTHING").split()), sep=" | ")
        unmatched = [" | ".join((name, *label[:3])) for label in labels if label.text is None]
        print(f"{name}: {len(labels)} labels, {len(unmatched)} unmatched")
        failures += unmatched
        total += len(labels)
    if failures:
        raise SystemExit("\n".join(["These labels match nothing:", *failures]))
    if not total:
        raise SystemExit(f"No labels for the page {page!r}." if page else "No labels.")


def _definitions(row: Row) -> Iterator[Label]:
    name, uses = row
    places: dict[str, tuple[str, int]] = {}
    for block in _blocks(_page(name)):
        for start in _token_starts(block):
            places.setdefault(_checksum(block[start : start + _CHECKSUMMED_CHARACTERS]), (block, start))
    for use in uses.split():
        checksum, length = use[1:].split(":")
        block, start = places.get(checksum, ("", 0))
        end = start + int(length)
        if end <= len(block):
            yield Label(name, use[0], block[start:end], _excerpt(block, start, end))
        else:
            yield Label(name, use[0], use[1:], None)


def _highlights(row: Row) -> Iterator[Label]:
    _, name, terms = row
    find = _phrase_finder(_blocks(_page(name)))
    for term in terms.split("; "):
        verdict, phrase = (term[0], term[1:]) if term[0] in "~!" else ("+", term)
        yield Label(name, verdict, phrase, find(phrase))


def _key_sentences(row: Row) -> Iterator[Label]:
    source, name, _, places = row
    article = _articles().get(name) if source == "wikipedia" else None
    page = _document(with_lead(article) if article else _corpus_pages().get(name))
    for rank, place in enumerate(places.split()):
        section, paragraph, offset = map(int, place.lstrip("~!").split("."))
        text = _paragraph(page, section, paragraph)
        # The offset counts UTF-16 units, as a span's does.
        start = len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le", "ignore"))
        excerpt = _cut(text, start, start + 3 * _EXCERPT_REACH) if start in _token_starts(text) else None
        yield Label(
            name, place[0] if place[0] in "~!" else "+" if rank else "best", place.lstrip("~!"), excerpt
        )


def _section_phrases(row: Row) -> Iterator[Label]:
    name, section, phrases = row
    page, first = _document(_articles().get(name)), int(section)
    tree = page.sections[first : page.subtree_ends()[first]] if first < len(page.sections) else ()
    find = _phrase_finder([block for part in tree for block in (*part.paragraphs, part.heading)])
    for phrase in phrases.split("; "):
        yield Label(name, "+", f"{section} {phrase}", find(phrase))


def _suitability(row: Row) -> Iterator[Label]:
    name, cards = row
    for card in cards.split("; "):
        place, verdict = card.rsplit(" ", 1)
        word = place.split()[-1]
        explanation = _senses(word).get(verdict[1:]) or _summaries(word, name).get(verdict[1:])
        yield Label(name, verdict[0], f"{place} {verdict[1:]}", _explained(_use(name, place), explanation))


def _jargon(row: Row) -> Iterator[Label]:
    name, place, titles, senses = row
    use = _use(name, place)
    if titles == senses == "-":
        yield Label(name, "none", place, use)
    for title in titles.split("; ") if titles != "-" else ():
        yield Label(name, "article", f"{place} {title}", _explained(use, _summary(title)))
    for checksum in senses.split() if senses != "-" else ():
        sense = _senses(place.split()[-1]).get(checksum)
        yield Label(name, "sense", f"{place} {checksum}", _explained(use, sense))


# Each file's reader, and the column that names the page.
FILES: dict[str, tuple[Callable[[Row], Iterator[Label]], int]] = {
    "definitions": (_definitions, 0),
    "highlights": (_highlights, 1),
    "highlights_articles": (_highlights, 1),
    "highlights_news": (_highlights, 1),
    "highlights_biographies": (_highlights, 1),
    "highlights_sel": (_highlights, 1),
    "key_sentences": (_key_sentences, 1),
    "results": (_key_sentences, 1),
    "section_phrases": (_section_phrases, 0),
    "suitability": (_suitability, 0),
    "jargon": (_jargon, 0),
}


@cache
def _corpus_pages() -> dict[str, Json]:
    sets = (keyphrase_set(f"{name}.dev") for name in ("duc2001", "kpcrowd", "semeval2010"))
    pages = (*(page for own in sets for page in own), *textbooks("dev"), *salience_set("sel.dev"))
    return {page["id"]: page for page in (*pages, *records(DATA / "questions" / "covidqa.dev.jsonl.xz"))}


@cache
def _named_pages() -> dict[str, Json]:
    """The articles and saved web pages that any file names."""
    names = {row[column] for name, (_, column) in FILES.items() for row in label_rows(name)}
    try:
        return named_pages(names - _corpus_pages().keys())
    except SkimlightError as error:
        raise SystemExit(f"A labelled page is neither an article nor a readable web page. {error}") from None


@cache
def _articles() -> dict[str, Json]:
    return {article["id"]: article for article in articles_without_leads("dev")}


def _page(name: str) -> Document:
    return _document(_corpus_pages().get(name) or _named_pages().get(name))


def _document(record: Json | None) -> Document:
    """Parse a page. A missing one is empty, so that its labels match nothing."""
    return parse_document(record or {"sections": []})


def _blocks(page: Document) -> list[str]:
    paragraphs = [text for section in page.sections for text in section.paragraphs]
    return [*paragraphs, *(section.heading for section in page.sections), page.title]


def _paragraph(page: Document, section: int, paragraph: int) -> str:
    try:
        return page.sections[section].paragraphs[paragraph]
    except IndexError:
        return ""


def _token_starts(text: str) -> list[int]:
    return list(accumulate(map(len, ENGLISH.splitter.split(text))))[:-1:2]


def _phrase_finder(blocks: list[str]) -> Callable[[str], str | None]:
    """Make a function that gives an excerpt around the first run of words with a phrase's stems."""
    stems = {block: f" {stemmed(block)} " for block in map(visible, blocks)}

    def find(phrase: str) -> str | None:
        wanted = stemmed(phrase)
        for block, own in stems.items():
            if wanted and (place := own.find(f" {wanted} ")) >= 0:
                run = list(_WORD.finditer(block.lower()))[own.count(" ", 0, place) :]
                return _excerpt(block, run[0].start(), run[wanted.count(" ")].end())
        return None

    return find


def _use(name: str, place: str) -> str | None:
    """Find a form of the word in its paragraph, given 'section paragraph word'."""
    section, paragraph, word = place.split()
    return _phrase_finder([_paragraph(_page(name), int(section), int(paragraph))])(word)


def _senses(word: str) -> dict[str, str]:
    """The dictionary's senses of a word, by checksum."""
    return {_checksum(entry.text): entry.text for entry in entries_for(word, _dictionary())}


def _summaries(word: str, page: str) -> dict[str, str]:
    """The summaries of the Simple English articles that a word may name on a page, by checksum."""
    found = candidates(word, words(page), knowledge("simple"))
    texts = (summary_of(one.article, ENGLISH) for one in found)
    return {_checksum(text): text for text in texts}


def _summary(title: str) -> str | None:
    """The summary of the article with exactly this title, in either index."""
    articles = (knowledge(level).article(title) for level in ("shared", "simple"))
    return next((summary_of(one, ENGLISH) for one in articles if one and one.title == title), None)


_dictionary = cache(use_dictionary)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _excerpt(text: str, start: int, end: int) -> str:
    before, after = max(start - _EXCERPT_REACH, 0), end + 2 * _EXCERPT_REACH
    return f"{'…' * (before > 0)}{text[before:start]}[{text[start:end]}]{_cut(text, end, after)}"


def _cut(text: str, start: int, end: int) -> str:
    return text[start:end] + "…" * (end < len(text))


def _explained(use: str | None, explanation: str | None) -> str | None:
    return None if use is None or explanation is None else f"{use} => {explanation}"
