"""Decide what a typed term means. With no page to go by, that is what the index speaks of most."""

from collections.abc import Sequence

from skimlight.dictionary.store import Entry, headword
from skimlight.document.article import unqualified
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.features import uses_in
from skimlight.lookup.grounds import Choices
from skimlight.lookup.leads import is_person, is_work
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import Candidate, Way

# A longer title is meant by its part only if it accounts for this share of the part's uses.
_FAMOUS = 0.15
# How much less an article counts if its name is in another case or number: Window for "Windows".
_OTHER_FORM = 0.1


def as_typed(
    mention: Mention, found: Sequence[Candidate], entries: Sequence[Entry], knowledge: Encyclopedia
) -> Choices:
    """Order articles by how many others use their title, times their length. Senses go by frequency."""
    name, all_uses = mention.name, knowledge.attestations(mention.name)
    uses = {one: knowledge.attestations(unqualified(one.article.title)) for one in found}
    longer = [one for one in found if one.way in (Way.ENDING, Way.BEGINNING)]
    namesakes = [one for one in found if one.way in (Way.TITLE, Way.QUALIFIED)]
    # Articles of that very name share the uses that longer titles leave.
    left = max(all_uses - sum(uses[one] for one in longer), all_uses * _FAMOUS) / max(len(namesakes), 1)
    # A wiki gives the plain title to the usual meaning.
    has_plain_title = any(one.way == Way.TITLE for one in found)

    is_word = name.islower() and mention.features["as_name"] < 0.5

    def standing(one: Candidate) -> int:
        """2 if the term is a name of the article, 1 if it is a second best, 0 if it is only a choice."""
        if one in longer:
            return 2 * (not is_word and uses[one] >= _FAMOUS * all_uses and _goes_by_part(one, mention))
        if is_word and one.way == Way.QUALIFIED and is_work(one.article, mention.language):
            return 0
        return 1 + (one.way.is_name and not (has_plain_title and one.way == Way.QUALIFIED))

    def prominence(one: Candidate) -> float:
        count = left * (len(namesakes) if one.way == Way.TITLE else 1) if one in namesakes else uses[one]
        return (count + 1) * sum(map(len, one.article.paragraphs)) * _likeness(name, one)

    ranked = sorted(found, key=lambda one: (standing(one), prominence(one)), reverse=True)
    fits = bool(ranked and standing(ranked[0]))
    senses = sorted(entries, key=lambda entry: (headword(entry.word) != headword(name), -entry.uses))
    is_only_sense = (
        len(senses) == 1
        and senses[0].word.islower()
        and (name.islower() or mention.features["as_name"] < 0.5)
    )
    return Choices([one for one in ranked if fits or one.way.is_name], fits, senses, is_only_sense)


def _goes_by_part(candidate: Candidate, mention: Mention) -> bool:
    """Whether a name is short for a longer title: a person's, or one whose article mostly uses the part."""
    article, text = candidate.article, " ".join(candidate.article.paragraphs[:30])
    is_usual = len(uses_in(text, mention)) > 2 * text.lower().count(unqualified(article.title).lower()) + 1
    return is_usual or is_person(article, mention.language)


def _likeness(name: str, candidate: Candidate) -> float:
    """How well a title keeps the term's number, and any capitals that were typed."""
    titles = [unqualified(title) for title in candidate.article.names]
    same_letters = any(f" {typed_form(name)} " in f" {typed_form(title)} " for title in titles)
    if candidate.way in (Way.ACRONYM, Way.INITIALS) or any(
        name[1:] in title for title in titles if same_letters
    ):
        return 1
    return _OTHER_FORM ** (0.5 if same_letters and name.islower() else 1)
