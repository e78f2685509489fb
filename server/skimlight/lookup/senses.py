"""Which of a term's articles is meant, if any."""

from collections.abc import Sequence
from dataclasses import dataclass

from skimlight.document.article import Article, qualifier
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.choice import chances
from skimlight.lookup.features import evidence, with_rivals
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import Candidate, Way
from skimlight.models.scorer import load_network

LEAST_CHANCE = 0.5
# An article that does not go by the term is not even offered below this.
_WORTH_OFFERING = 0.08
# Nor does it come before those that do, unless it is this many times as likely.
_STRANGERS_ODDS = 3


@dataclass(frozen=True, slots=True)
class Senses:
    offered: list[Candidate]
    """The likeliest first."""
    first_fits: bool


def senses_of(mention: Mention, found: Sequence[Candidate], knowledge: Encyclopedia) -> Senses:
    if not found:
        return Senses([], False)
    options, shared = evidence(mention, found, knowledge)
    likely = chances(with_rivals(options, shared), load_network("senses"))
    borrows_the_word = options["is_work"] * mention.is_common_word > 0
    likely[borrows_the_word] = 0
    rows = [row for row, one in enumerate(found) if one.way.is_name or likely[row] >= _WORTH_OFFERING]
    if qualifier(mention.name) or not (mention.context or mention.page_words):
        # With nothing else to go by, the wiki's editors have said which sense is the usual one.
        titled = [row for row in rows if _is_titled(found[row], mention.name) and not borrows_the_word[row]]
        if titled:
            likely[min(titled, key=lambda row: _distance_in_name(mention.name, found[row].article))] = 1
    rows.sort(
        key=lambda row: (
            -likely[row] / (1 if found[row].way.is_name or likely[row] >= LEAST_CHANCE else _STRANGERS_ODDS)
        )
    )
    return Senses([found[row] for row in rows], bool(rows and likely[rows[0]] >= LEAST_CHANCE))


def _is_titled(candidate: Candidate, name: str) -> bool:
    """A capital on a plural may make another name of it, as in "Windows"."""
    is_as_typed = typed_form(name) in map(typed_form, candidate.article.names)
    return candidate.way == Way.TITLE and (is_as_typed or name.islower())


def _distance_in_name(term: str, article: Article) -> tuple[bool, ...]:
    """The title as typed, then a redirect as typed, then either in another case, then in another number."""
    title = term[:1].upper() + term[1:]
    return (
        article.title != title,
        title not in article.aliases,
        typed_form(term) != typed_form(article.title),
        typed_form(term) not in map(typed_form, article.names),
    )
