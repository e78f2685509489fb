"""Find the names on a page that are short for others, as "Kane" and "Paul" are for "Paul Kane"."""

from collections.abc import Iterator

import numpy as np

from skimlight.arrays import Bools
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis

_FAMILIAR_ZIPF = 4.2


def shortened(texts: dict[int, str], analysis: Analysis, evidence: Evidence) -> Iterator[tuple[int, int]]:
    """Pair each name with the one to highlight in its place. `texts` has the likeliest phrase first."""
    by_text, order = {text: row for row, text in texts.items()}, {row: n for n, row in enumerate(texts)}
    phrases, short_forms = evidence.phrases, analysis.language.wiki.naming.short_forms
    first = phrases.uses.first[phrases.best_uses(~analysis.in_heading[phrases.uses.first])]
    is_a_thing, may_be_a_thing = _things(evidence)
    # A caption or a headline may have the surname first.
    is_a_part = np.logical_and(evidence.features["index_knows"], ~is_a_thing)
    for full, text in texts.items():
        usual = short_forms(text)
        for form in filter(by_text.__contains__, usual + _ends_of(text)):
            short = by_text[form]
            stands_alone = (is_a_thing if form in usual else may_be_a_thing)[short]
            is_short = first[full] <= first[short] or (is_a_part[short] and text.endswith(form))
            if (" " in form or is_short) and not stands_alone:
                # A long run of capitals may be more than a name: "Director Mohamed ElBaradei".
                is_sound = (
                    form in usual or text.count(" ") == 1 or order[full] < order[short] or is_a_thing[full]
                )
                yield (short, full) if is_sound else (full, short)


def _ends_of(name: str) -> list[str]:
    """Return the first and last word of a name of several capitalised words, but no acronym."""
    words = name.split()
    is_name = len(words) > 1 and all(word[0].isupper() for word in words)
    return [word for word in (words[0], words[-1]) if is_name and not word.isupper()]


def _things(evidence: Evidence) -> tuple[Bools, Bools]:
    """Mark the phrases that name something by themselves, and those that may: "Africa" beside "South Africa".

    Such a name is the page's title, or has an article and mostly stands alone in the index. Where the index
    does not know a word, it may be one if it is familiar.
    """
    names = ("is_the_title", "index_knows", "index_title", "index_free_standing", "zipf_head")
    is_title, is_known, has_article, alone, zipf = (np.asarray(evidence.features[name]) for name in names)
    is_a_thing = is_title | (has_article & (alone >= 0.5))
    return is_a_thing, is_a_thing | (~is_known & (zipf >= _FAMILIAR_ZIPF))
