"""What a Markdown sheet holds, and how it is cut to a length. The sidebar and the notebook each fill one."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import chain, zip_longest
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from skimlight.notebook.changes import Reference

# Once a part is too long, so many of those after it are still tried, since a shorter one may fit.
_FURTHER_TRIES = 50

_Part = tuple[str, int, int]


class PageLink(Struct, frozen=True):
    title: str
    url: str = ""


class BriefPoint(Struct, frozen=True):
    text: str
    label: str = ""
    page: str = ""


class OutlineRow(Struct, frozen=True):
    heading: str
    depth: Annotated[int, Meta(ge=0)] = 0
    page: str = ""
    sentences: tuple[str, ...] = ()
    main: str | None = None
    """The best of its sentences."""


class ExplainedTerm(Struct, frozen=True):
    term: str
    pages: str = ""
    quote: str | None = None
    defines: bool = False
    source: PageLink | None = None
    """Where the quote is from, unless that is the sheet's only page."""
    explanation: Reference | None = None
    own: bool = False
    """Whether the reader ticked, added or explained it."""


class MarkedPassage(Struct, frozen=True):
    exact: str
    note: str = ""
    lost: bool = False
    heading: str = ""


class Exercise(Struct, frozen=True):
    question: str
    """A sentence with "_____" for each gap."""
    answers: tuple[str, ...]
    fact: bool = False
    """Whether it is for a mark, a date or a figure, and not for a term."""


class Handout(Struct, frozen=True):
    title: str
    sources: tuple[PageLink, ...] = ()
    brief: tuple[BriefPoint, ...] = ()
    outline: tuple[OutlineRow, ...] = ()
    terms: tuple[ExplainedTerm, ...] = ()
    """The best first."""
    unexplained: tuple[str, ...] = ()
    marks: tuple[MarkedPassage, ...] = ()
    blanks: tuple[Exercise, ...] = ()
    text_length: Annotated[int, Meta(ge=0)] | None = None
    """The page's length in characters, if the sheet is to be cut to half of it."""


def shortened(whole: Handout, fits: Callable[[Handout], bool]) -> Handout:
    """Start from the reader's own terms and marks, and add the other parts in turn while there is room."""
    if fits(whole):
        return whole
    parts = _by_usefulness(whole)
    first_misfit = bisect_left(range(len(parts)), True, key=lambda n: not fits(_with(whole, parts[: n + 1])))
    taken = parts[:first_misfit]
    for part in parts[first_misfit + 1 :][:_FURTHER_TRIES]:
        if fits(_with(whole, [*taken, part])):
            taken.append(part)
    return _with(whole, taken)


def _by_usefulness(whole: Handout) -> list[_Part]:
    """Name each part by its kind, its number and, for a sentence, its place in its row."""
    sentences = [("row", n, at) for n, row in enumerate(whole.outline) for at in range(len(row.sentences))]
    mains = [(kind, n, at) for kind, n, at in sentences if (r := whole.outline[n]).sentences[at] == r.main]
    terms = [n for n, term in enumerate(whole.terms) if not term.own]
    ordered = chain(
        filter(None, chain.from_iterable(zip_longest(mains, [("term", n, 0) for n in terms]))),
        (("point", n, 0) for n in range(len(whole.brief))),
        (("blank", n, 0) for n, blank in enumerate(whole.blanks) if blank.fact),
        (("second explanation", n, 0) for n in terms),
        sentences,
        (("blank", n, 0) for n in range(len(whole.blanks))),
    )
    return list(dict.fromkeys(ordered))


def _with(whole: Handout, parts: Iterable[_Part]) -> Handout:
    taken = set(parts)
    return replace(
        whole,
        brief=tuple(point for n, point in enumerate(whole.brief) if ("point", n, 0) in taken),
        outline=tuple(
            replace(row, sentences=tuple(s for at, s in enumerate(row.sentences) if ("row", n, at) in taken))
            for n, row in enumerate(whole.outline)
        ),
        terms=tuple(
            term if term.own or ("second explanation", n, 0) in taken else _with_one_explanation(term)
            for n, term in enumerate(whole.terms)
            if term.own or ("term", n, 0) in taken
        ),
        blanks=tuple(blank for n, blank in enumerate(whole.blanks) if ("blank", n, 0) in taken),
    )


def _with_one_explanation(term: ExplainedTerm) -> ExplainedTerm:
    """Keep the text's own definition, or else the reference's meaning, or else the text's sentence."""
    has_only_quote = term.quote and (term.defines or not term.explanation)
    return replace(term, explanation=None) if has_only_quote else replace(term, quote=None)
