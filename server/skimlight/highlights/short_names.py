"""Find the names on a page that are short for others, as "Kane" and "Paul" are for "Paul Kane"."""

from collections.abc import Iterator

import numpy as np

from skimlight.arrays import Bools
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis

_FAMILIAR_ZIPF = 4.2


def shortened(texts: dict[int, str], analysis: Analysis, evidence: Evidence) -> Iterator[tuple[int, int]]:
    """Pair each name with the one to highlight in its place. `texts` has the likeliest phrase first.

    That is the full name if the page plainly introduces someone by it. Otherwise it is the likelier of the
    two, since the longer may be more than a name: "Christian Igbo", "Director Mohamed ElBaradei".
    """
    by_text, order = {text: row for row, text in texts.items()}, {row: n for n, row in enumerate(texts)}
    phrases, short_forms = evidence.phrases, analysis.language.wiki.naming.short_forms
    first = phrases.uses.first[phrases.best_uses(~analysis.in_heading[phrases.uses.first])]
    is_known, has_article = np.asarray(evidence.features["index_knows"]), _has_article(evidence)
    stands_alone, may_stand_alone = _standing_alone(evidence)
    for full, text in texts.items():
        usual = short_forms(text)
        for form in filter(by_text.__contains__, usual + _ends_of(text)):
            short = by_text[form]
            follows = " " in form or first[full] <= first[short]
            # A headline or a caption may have the surname first.
            is_short = follows or (is_known[short] and text.endswith(form))
            if is_short and not (stands_alone if form in usual else may_stand_alone)[short]:
                is_plain = follows and (form in usual or text.count(" ") == 1)
                is_attested = phrases.counts[full] > 1 or not has_article[short]
                is_full_better = has_article[full] or (is_plain and is_attested)
                yield (short, full) if is_full_better or order[full] < order[short] else (full, short)


def _ends_of(name: str) -> list[str]:
    """Return the first and last word of a name of several capitalised words, but no acronym."""
    words = name.split()
    is_name = len(words) > 1 and all(word[0].isupper() for word in words)
    return [word for word in (words[0], words[-1]) if is_name and not word.isupper()]


def _has_article(evidence: Evidence) -> Bools:
    """The index leaves out the page's own article, so the page's title counts too."""
    found: Bools = np.logical_or(evidence.features["index_title"], evidence.features["is_the_title"])
    return found


def _standing_alone(evidence: Evidence) -> tuple[Bools, Bools]:
    """Mark the phrases that name something alone, and those that may: "Africa" beside "South Africa".

    Such a name is the page's title, or has an article and mostly stands alone in the index. Where the index
    does not know a word, it may be one if it is familiar.
    """
    names = ("is_the_title", "index_knows", "index_title", "index_free_standing", "zipf_head")
    is_title, is_known, has_article, alone, zipf = (np.asarray(evidence.features[name]) for name in names)
    stands_alone = is_title | (has_article & (alone >= 0.5))
    return stands_alone, stands_alone | (~is_known & (zipf >= _FAMILIAR_ZIPF))
