"""Whether cards are right or silent. The rows on glossaries and jargon need the `fit` extra and WordNet.

python -m scripts.evaluate.lookup [--split dev] [--errors] [--jargon FILE]

It exits with 1 if a measure is under its target.
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scripts.evaluate.tables import Table
from scripts.harness import indexes, likeness, mentions
from scripts.harness.corpora import DATA, records
from scripts.harness.mentions import Case
from skimlight import look_up, suggest_titles
from skimlight.document import Json
from skimlight.lookup.results import Results

LOOKUPS = DATA / "lookups"
JARGON = LOOKUPS / "jargon.dev.jsonl.xz"
Row = tuple[str, float, list[bool], list[str]]
"""A measure, its target as a share (0 for none), each case's verdict, and a line about each case."""


@dataclass
class Cards:
    with_page: bool
    jargon: Path
    seconds: list[float] = field(default_factory=list)

    def of(self, cases: Sequence[Case], level: str) -> list[Results]:
        answers, knowledge = [], indexes.knowledge(level)
        for case in cases:
            has_text = self.with_page and ("sections" in case.page or "paragraphs" in case.page)
            page = (
                {"subject": case.page["title"], "terms": mentions.page_terms(case.page)} if has_text else {}
            )
            start = time.process_time()
            asked = {"context": case.context, "language": knowledge.language.code, **page}
            answers.append(look_up(case.term, knowledge=knowledge, **asked))
            self.seconds.append(time.process_time() - start)
        return answers


def shown(found: Results) -> str:
    return next((result.title for result in found.results if result.fits), "")


def stated(found: Results) -> str:
    """The explanation that a card states: the article's that fits, or else the dictionary's."""
    texts = [*(r.summary for r in found.results if r.fits), *(m.text for m in found.dictionary if m.fits)]
    return texts[0] if texts else ""


def first(found: Results) -> str:
    return found.results[0].title if found.results else ""


def _lines(cases: Sequence[Case], given: Sequence[str]) -> list[str]:
    return [
        f"{case.term}: {one or None}, not {case.answer or None}"
        for case, one in zip(cases, given, strict=True)
    ]


def _agreement(name: str, target: float, cases: Sequence[Case], given: Sequence[str]) -> Row:
    verdicts = [case.answer == title for case, title in zip(cases, given, strict=True)]
    return name, target, verdicts, _lines(cases, given)


def right_or_silent(cards: Cards, split: str) -> Iterator[Row]:
    def is_held(case: Case) -> bool:
        article = indexes.knowledge("shared").article(case.answer) if case.answer else None
        return bool(article and article.title == case.answer)

    cases = list(mentions.wiki_fair(split))
    held, absent = [c for c in cases if is_held(c)], [c for c in cases if not is_held(c)]
    given = list(map(shown, cards.of(held, "shared")))
    yield _agreement("Wiki-Fair: the right article, where the index has it", 0.82, held, given)
    given = list(map(shown, cards.of(absent, "shared")))
    yield "Wiki-Fair: no card, where it has not", 0.905, [not title for title in given], _lines(absent, given)


def common_nouns(cards: Cards, split: str) -> Iterator[Row]:
    cases = list(mentions.common_nouns(split, indexes.knowledge("shared")))
    given = list(map(shown, cards.of(cases, "shared")))
    verdicts = [
        not (title and mentions.is_work(indexes.knowledge("shared").article(title))) for title in given
    ]
    yield "Common nouns not taken for a band, film or album", 0, verdicts, _lines(cases, given)


def ambiguous_links(cards: Cards, _split: str) -> Iterator[Row]:
    cases = list(mentions.ambiguous_links())
    found = cards.of(cases, "shared")
    yield _agreement("Ambiguous links: the first result is right", 0, cases, list(map(first, found)))
    yield _agreement("Ambiguous links: the card is right", 0, cases, list(map(shown, found)))


def _are_alike(given: Sequence[str], meanings: Sequence[str], model: str) -> list[bool]:
    pairs = [pair for pair in zip(given, meanings, strict=True) if pair[0]]
    alike = dict(zip(pairs, likeness.cosines(pairs, model) >= likeness.ALIKE[model], strict=True))
    return [bool(alike.get(pair)) for pair in zip(given, meanings, strict=True)]


def jargon(cards: Cards, _split: str) -> Iterator[Row]:
    """Uses of a manual's glossary terms, each looked up with its page's title and key terms."""
    uses, index = list(records(cards.jargon)), indexes.knowledge("simple")
    asked = ({name: use[name] for name in ("term", "context", "subject", "terms")} for use in uses)
    given = [stated(look_up(**query, knowledge=index)) for query in asked]
    alike = _are_alike(given, [use["meaning"] for use in uses], likeness.CAREFUL)
    lines = [f"{use['term']}: {text}" for use, text in zip(uses, given, strict=True)]
    verdicts = [right or not text for text, right in zip(given, alike, strict=True)]
    yield "Jargon: not given another sense as fact", 0.97, verdicts, lines
    yield "Jargon: explained as its authors do", 0, alike, []


def misspellings(_cards: Cards, _split: str) -> Iterator[Row]:
    cases = [Case(r["typed"], "", r["meant"], {}) for r in records(LOOKUPS / "typos.dev.jsonl")]
    answers = (look_up(case.term, knowledge=indexes.knowledge("simple")) for case in cases)
    yield _agreement(
        "Misspellings corrected", 0.82, cases, [(one.correction or "").lower() for one in answers]
    )


def typed_cases(_cards: Cards, _split: str) -> Iterator[Row]:
    index, cases = indexes.knowledge("simple"), list(records(LOOKUPS / "cases.jsonl"))

    def passes(case: Json) -> bool:
        if case["check"] == "suggest":
            return case["title"] in suggest_titles(case["query"], knowledge=index)[:3]
        page = {name: case[name] for name in ("context", "subject", "terms") if name in case}
        found = look_up(case["query"], knowledge=index, **page)
        if case["check"] == "card":
            return not any(text in shown(found) + stated(found) for text in case["must_not_contain"])
        return (shown if case.get("fits") else first)(found) == case["title"]

    name = "Typed names, typos, prefixes and namesakes (model-labelled)"
    yield name, 29 / 32, list(map(passes, cases)), [case["id"] for case in cases]


def glossaries(cards: Cards, split: str) -> Iterator[Row]:
    cases = mentions.sample(mentions.glossary_terms(split), 2000)
    given = list(map(stated, cards.of(cases, "simple")))
    alike = _are_alike(given, [case.answer for case in cases], likeness.QUICK)
    yield "Glossary terms: explained as their authors do", 0.42, alike, []
    kept, lines = [row for row, text in enumerate(given) if text], _lines(cases, given)
    yield (
        "Glossary terms: the same, of the cards shown",
        0,
        [alike[n] for n in kept],
        [lines[n] for n in kept],
    )


def portuguese(cards: Cards, split: str) -> Iterator[Row]:
    """Most links lead outside so small an index. Those that some title could be taken for are the test."""
    index, cases = indexes.knowledge("portuguese"), list(mentions.portuguese_links(split))
    held = mentions.sample([c for c in cases if (a := index.article(c.answer)) and a.title == c.answer], 400)
    absent = [c for c in cases if not index.article(c.answer) and index.titles_with(c.term, [], 1)]
    absent = mentions.sample(absent, 400)
    given = list(map(shown, cards.of(held, "portuguese")))
    yield _agreement("Portuguese links: the right article, where the index has it", 0, held, given)
    given = list(map(shown, cards.of(absent, "portuguese")))
    yield (
        "Portuguese links: no card, where it has not",
        0,
        [not title for title in given],
        _lines(absent, given),
    )


def written_cases(cards: Cards, _split: str) -> Iterator[Row]:
    made = [
        Case(r["term"], r["context"], r["title"] or "", {}) for r in records(DATA / "cases" / "cards.jsonl")
    ]
    lookups = (r for r in records(DATA / "cases" / "cases.jsonl") if r["check"] == "lookup")
    asked = [Case(r["query"], r["context"], r["title"], {}) for r in lookups]
    given = [*map(shown, cards.of(made, "shared")), *map(first, cards.of(asked, "shared"))]
    yield _agreement("Written cases (model-labelled)", 0, made + asked, given)


MEASURES = {
    f.__name__: f
    for f in (
        *(right_or_silent, common_nouns, ambiguous_links, glossaries, jargon),
        *(portuguese, written_cases, misspellings, typed_cases),
    )
}
SLOWEST_MEDIAN = 0.05
LOOKUP = Table("lookup", "Measure", "%", "Cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=list(MEASURES))
    parser.add_argument("--page", action="store_true", help="also send each page's title and 20 key terms")
    parser.add_argument("--jargon", type=Path, default=JARGON, help="another manual's uses, in that format")
    parser.add_argument("--errors", action="store_true", help="list the wrong answers")
    arguments = parser.parse_args()
    mentions.use_dictionary()
    cards, errors, is_met = Cards(arguments.page, arguments.jargon), [], True
    Table.saving = arguments.split == "test" and not arguments.page and arguments.jargon == JARGON
    for measure in arguments.only:
        for name, target, verdicts, lines in MEASURES[measure](cards, arguments.split):
            LOOKUP.row(name, 100 * statistics.fmean(verdicts), f"{sum(verdicts):,} of {len(verdicts):,}")
            is_met &= statistics.fmean(verdicts) >= target
            errors += [
                f"\n{name}",
                *(line for line, right in zip(lines, verdicts, strict=False) if not right),
            ]
    seconds = cards.seconds or [0, 0]
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(
        f"\nProcessor time: {1000 * median:.0f} ms at the median, {1000 * slow:.0f} ms at the 95th percentile"
    )
    if arguments.errors:
        print(*errors, sep="\n")
    raise SystemExit(not is_met or median > SLOWEST_MEDIAN)


if __name__ == "__main__":
    main()
