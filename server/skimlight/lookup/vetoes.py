"""Rules that reject candidate articles, whatever the network scores them."""

import re
from collections.abc import Sequence

import numpy as np

from skimlight.arrays import Bools, Floats
from skimlight.document.article import qualifier, unqualified
from skimlight.lookup.choice import Columns
from skimlight.lookup.features import YEAR
from skimlight.lookup.leads import any_of, subject_and_description
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import Candidate, Way

_DECADES_APART = 5
_WORDS_TO_ITS_KIND = 2


def after_vetoes(likely: Floats, mention: Mention, found: Sequence[Candidate], options: Columns) -> Floats:
    """Drop candidates that only share the name. Renormalise after dropping subtopics."""
    is_compound = _are_compound_titles(mention, found, options)
    is_namesake = (
        are_works_named_by_word(mention, options)
        | _are_of_another_time(mention, options)
        | _differ_in_number(mention, found, options)
        | np.array([_is_another_edition(mention, one) for one in found])
    )
    is_subtopic = _are_subtypes(mention, options) | _are_named_after_a_person(mention, found)
    if options["by_title"].any():
        is_subtopic |= is_compound | (options["by_shortened"] > 0)
    else:
        is_namesake |= is_compound & ~is_subtopic
    kept = likely * ~is_namesake
    shares: Floats = kept * ~is_subtopic / max(1 - kept[is_subtopic].sum(), 1e-6)
    return shares


def are_works_named_by_word(mention: Mention, options: Columns) -> Bools:
    """Mark the bands, films and other works, if the term is written as a common word."""
    found: Bools = options["is_work"] * mention.is_common_word > 0
    return found


def _are_of_another_time(mention: Mention, options: Columns) -> Bools:
    """Mark articles far from a year that comes with the name, as in "the Treaty of Paris of 1763"."""
    of = any_of(mention.language.cues.before["after_of"])
    is_dated = re.search(rf"{re.escape(mention.name)} (?:\(|(?:{of}) )1\d{{3}}\b", mention.context)
    may_be_dated = bool(is_dated) and not mention.is_common_word
    found: Bools = (options["years_apart"] > np.log1p(_DECADES_APART)) & (options["by_title"] == 0)
    return found & may_be_dated


def _is_another_edition(mention: Mention, candidate: Candidate) -> bool:
    """Whether the title has a year that the page lacks, as "1984 Davis Cup" for "Davis Cup"."""
    recurs = candidate.way == Way.ENDING and mention.name.rpartition(" ")[2][:1].isupper()
    year = YEAR.match(candidate.article.title) if recurs else None
    return bool(year and year[0] not in f"{mention.name} {mention.context} {mention.page}")


def _differ_in_number(mention: Mention, found: Sequence[Candidate], options: Columns) -> Bools:
    """Mark proper names that differ from the term in number: "Briggs" is not Brigg. English only."""
    is_other_form = (options["title_is_plural"] + options["term_is_plural"]) * (1 - options["same_letters"])
    is_namesake = options["by_title"] + options["by_qualified"]
    is_outdone = options["has_qualifier"] * (is_namesake * options["same_letters"]).any()
    is_one_thing = is_namesake * np.maximum(options["is_individual"], is_outdone)
    gives_the_singular = [
        one.way == Way.GIVEN and mention.name not in subject_and_description(one.article, mention.language)[0]
        for one in found
    ]
    is_one_thing += options["term_is_plural"] * (1 - options["is_kind"]) * gives_the_singular
    differ: Bools = is_other_form * is_one_thing * (options["capitalised"] > 0.5) > 0
    return differ & mention.reads_meanings


def _are_subtypes(mention: Mention, options: Columns) -> Bools:
    """Mark longer titles that begin with a count noun or an acronym: "a file" is not "File system"."""
    is_counted = mention.is_common_word * np.maximum(
        mention.features["after_article"], options["term_is_plural"]
    )
    if not mention.reads_meanings:
        # Word overlap cannot tell "Africa" from "History of Africa", so only surnames are kept.
        return np.maximum(options["by_beginning"], options["by_ending"] * options["title_has_stop_word"]) > 0
    found: Bools = options["by_beginning"] * (is_counted + options["by_acronym"].any()) > 0
    return found


def _are_compound_titles(mention: Mention, found: Sequence[Candidate], options: Columns) -> Bools:
    """Mark titles that join the name to another, as "Music of Peru" and "Peru and Chile" do for "Peru"."""
    if mention.is_common_word:
        return np.zeros(len(found), bool)
    cues, name = mention.language.cues, re.escape(mention.name)
    of, joining = any_of(cues.before["after_of"]), any_of((*cues.conjunctions, *cues.before["after_in"]))
    titles = [unqualified(one.article.title) for one in found]
    goes_on = [bool(re.match(rf"{name} (?:{joining}) ", title)) for title in titles]
    is_owner = [bool(re.search(rf" (?:{of}|{joining}) {name}$", title)) for title in titles]
    # Exceptions: "Gaunt" on a page that has "John of Gaunt", and "the Enlightenment" for the Age of it.
    is_short_for_it = np.maximum(
        options["named_in_full"] * [_is_a_person(one, mention) for one in found],
        mention.features["after_article"],
    )
    joined: Bools = (
        options["by_beginning"] * goes_on + options["by_ending"] * is_owner * (1 - is_short_for_it) > 0
    )
    return joined


def _are_named_after_a_person(mention: Mention, found: Sequence[Candidate]) -> Bools:
    """Mark works named after a person who is also a candidate, such as a singer's self-titled album."""
    namesakes = [one for one in found if one.way in (Way.TITLE, Way.QUALIFIED)]
    is_a_persons_name = " " in mention.name and any(_is_a_person(one, mention) for one in namesakes)
    return np.array(
        [is_a_persons_name and one in namesakes and _is_unmentioned_work(one, mention) for one in found]
    )


def _is_unmentioned_work(candidate: Candidate, mention: Mention) -> bool:
    """Whether this is a work that the context neither puts in quotes nor calls an album, film or the like."""
    label = qualifier(candidate.article.title)
    _, description = subject_and_description(candidate.article, mention.language)
    if not (mention.language.wiki.naming.work.match(label) and mention.name in description):
        return False
    name, kind = re.escape(mention.name), re.escape(label.split()[-1])
    gap = rf"(?:\W+\w+){{0,{_WORDS_TO_ITS_KIND}}}\W+"
    is_called = re.search(rf"{kind}{gap}{name}|{name}{gap}{kind}|[\"“]{name}\W?[\"”]", mention.context)
    return bool(mention.context) and not is_called


def _is_a_person(candidate: Candidate, mention: Mention) -> bool:
    """Whether the first sentence has a year before its verb, as a biography's does."""
    return bool(YEAR.search(subject_and_description(candidate.article, mention.language)[0]))
